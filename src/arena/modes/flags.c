// MODE-CTF.
#include "arena/arena.h"

#define RETURN_S 30.0f

static void send_home(Arena *arena, int team) {
    arena->match.flags[team] = (Flag){.carrier = NOBODY, .drop.position = cell_floor(arena->layout.bases[team].flag)};
}

void flags_start(Arena *arena) {
    for (int team = 0; team < TEAMS; team++)
        send_home(arena, team);
}

bool carries_flag(const Arena *arena, const Player *player) {
    return arena->match.flags[!player->team].carrier == player->id;
}

static void announce(Arena *arena, EventKind kind, int team, int actor) {
    world_emit(&arena->world, (Event){.kind = (int)kind,
                                      .what = team,
                                      .actor = actor,
                                      .target = NOBODY,
                                      .position = arena->match.flags[team].drop.position});
}

static void touch(Arena *arena, int team, Player *player) {
    Flag *flag = &arena->match.flags[team];
    int id = player->id;
    if (player->team != team) {
        flag->state = FLAG_CARRIED;
        flag->carrier = id;
        announce(arena, EVENT_FLAG_TAKEN, team, id);
    } else if (flag->state == FLAG_DROPPED) {
        announce(arena, EVENT_FLAG_RETURNED, team, id);
        send_home(arena, team);
    } else if (carries_flag(arena, player)) {
        announce(arena, EVENT_FLAG_CAPTURED, !team, id);
        send_home(arena, !team);
        arena->match.score[team]++;
        player->record.captures++;
        player->record.score += OBJECTIVE_SCORE;
    }
}

void flags_drop(Arena *arena, const Player *carrier) {
    Flag *flag = &arena->match.flags[!carrier->team];
    if (!carries_flag(arena, carrier))
        return;
    announce(arena, EVENT_FLAG_DROPPED, !carrier->team, flag->carrier);
    flag->state = FLAG_DROPPED;
    flag->carrier = NOBODY;
    flag->return_ticks = ticks_in(RETURN_S);
}

static void follow_carrier(Arena *arena, int team) {
    Flag *flag = &arena->match.flags[team];
    const Player *carrier = &arena->players[flag->carrier];
    flag->drop = (Drop){.position = carrier->mover.position};
    if (!player_is_alive(carrier))
        flags_drop(arena, carrier);
}

static void lie(Arena *arena, int team) {
    const FrayGrid *terrain = world_terrain(&arena->world);
    Flag *flag = &arena->match.flags[team];
    drop_tick(&flag->drop, terrain);
    if (flag->state == FLAG_DROPPED && (--flag->return_ticks <= 0 || is_in_sea(flag->drop.position))) {
        announce(arena, EVENT_FLAG_RETURNED, team, NOBODY);
        send_home(arena, team);
    }
    FOR_EACH_PLAYER (Player, player, arena)
        if (flag->state != FLAG_CARRIED && drop_is_touched(&flag->drop, terrain, player))
            touch(arena, team, player);
}

void flags_tick(Arena *arena) {
    for (int team = 0; team < TEAMS; team++)
        (arena->match.flags[team].state == FLAG_CARRIED ? follow_carrier : lie)(arena, team);
}
