// MODE-KOTH.
#include "arena/arena.h"

#define HILL_S 180.0f
#define NOTICE_S 15.0f

enum { SECONDS_AN_OBJECTIVE = 20 };

/// The first is midway, and the rest lean to each side in turn.
static Vec3 choose_hill(Arena *arena, int number) {
    float lean = number == 0 ? 0 : (number + arena->seed) % 2 ? 0.08f : -0.08f;
    return match_random_place(arena, 0.47f + lean, 0.53f + lean);
}

void hill_start(Arena *arena) {
    arena->match.hill = (Hill){choose_hill(arena, 0), .ticks_left = ticks_in(HILL_S)};
}

bool hill_holds(const Hill *hill, Vec3 point) {
    return v3_length(v3_level(v3_sub(point, hill->position))) <= HILL_RADIUS_M;
}

static void score(Arena *arena, int team) {
    Hill *hill = &arena->match.hill;
    arena->match.score[team] = ++hill->held_ticks[team] / TICK_HZ;
    FOR_EACH_PLAYER (Player, player, arena)
        if (hill->held_ticks[team] % (SECONDS_AN_OBJECTIVE * TICK_HZ) == 0 && player_is_alive(player) &&
            hill_holds(hill, player->mover.position))
            player->record.score += OBJECTIVE_SCORE;
}

void hill_tick(Arena *arena) {
    Hill *hill = &arena->match.hill;
    if (--hill->ticks_left == ticks_in(NOTICE_S)) {
        hill->next = choose_hill(arena, 1 + arena->world.tick / ticks_in(HILL_S));
        match_tell(arena, NEWS_HILL_SHOWN, 0, NOBODY, hill->next);
    } else if (hill->ticks_left == 0) {
        hill->position = hill->next;
        hill->next = v3(0, 0, 0);
        hill->ticks_left = ticks_in(HILL_S);
        match_tell(arena, NEWS_HILL_MOVED, 0, NOBODY, hill->position);
    }
    int before = hill->holders;
    hill->holders = 0;
    FOR_EACH_PLAYER (const Player, player, arena)
        hill->holders |= (player_is_alive(player) && hill_holds(hill, player->mover.position)) << player->team;
    if (hill->holders != 1 && hill->holders != 2)
        return;
    if (!(before & hill->holders))
        match_tell(arena, NEWS_HILL_TAKEN, hill->holders >> 1, NOBODY, hill->position);
    score(arena, hill->holders >> 1);
}
