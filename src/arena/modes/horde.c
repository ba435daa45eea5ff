// MODE-ZOMBIE and MODE-TD.
#include "arena/bots/bots.h"
#include "arena/monsters.h"
#include "arena/spawn.h"

#define LULL_S 30.0f
#define LONGEST_WAVE_S 120.0f ///< After which the next comes anyway.
#define WITHER_S 240.0f       ///< So that a monster who can reach nobody does not hold the match up for ever.

enum { SHAMBLERS = 8, ARRIVAL_TICKS = TICK_HZ / 3, NEAREST_SHORE = 48, FURTHEST_SHORE = 110 };

typedef struct Headcount {
    int present[TEAMS], standing[TEAMS]; ///< One who is yet to have the map counts as standing.
    int shamblers;
} Headcount;

static Headcount count_heads(const Arena *arena) {
    Headcount count = {0};
    FOR_EACH_PLAYER (const Player, player, arena) {
        count.present[player->team]++;
        count.standing[player->team] += player->life != LIFE_GHOST || player->lives == 0;
        count.shamblers += player->strain == STRAIN_SHAMBLER;
    }
    return count;
}

/// Nothing is decided in the first second, after which bots stand in whenever there is nobody.
static bool has_begun(Arena *arena) {
    bool is_empty = arena->world.tick >= TICK_HZ && count_heads(arena).present[SURVIVORS] == 0;
    for (int i = 0; is_empty && arena->match.horde.turned == 0 && i < STAND_INS; i++)
        bots_add(arena, NULL);
    return arena->world.tick >= TICK_HZ;
}

/// The first open sea along a bearing from the base; or land, if there is none for a long way.
static FrayCell find_shore(const Arena *arena, float bearing) {
    FrayCell at = {0};
    for (int reach = NEAREST_SHORE; reach <= FURTHEST_SHORE && at.y != 1; reach += 2) {
        at = cell_at(v3_along(cell_floor(arena->layout.bases[SURVIVORS].flag), v3_from_angles(bearing, 0),
                              (float)reach * FRAY_BLOCK_M));
        at = (FrayCell){clamp_int(at.x, 0, FRAY_MAP_SIDE - 1), 0, clamp_int(at.z, 0, FRAY_MAP_SIDE - 1)};
        at.y = layout_floor(&arena->layout, world_terrain(&arena->world), at.x, at.z);
    }
    return at;
}

static void come_ashore(Arena *arena, Player *monster, float bearing) {
    monster->command.yaw = wrap_angle(bearing + PI);
    player_place(arena, monster, cell_floor(find_shore(arena, bearing)));
}

static void turn(Arena *arena, Player *victim) {
    Player *replaced = NULL;
    FOR_EACH_PLAYER (Player, other, arena)
        if (other->strain == STRAIN_SHAMBLER && (!replaced || other->life == LIFE_GHOST))
            replaced = other;
    if (replaced)
        player_leave(arena, replaced);
    player_let_go(arena, victim);
    victim->team = MONSTERS;
    victim->strain = STRAIN_CREEPER;
    arena->match.horde.turned++;
    match_tell(arena, NEWS_TURNED, MONSTERS, victim->id, victim->mover.position);
}

void zombies_tick(Arena *arena) {
    Match *match = &arena->match;
    FOR_EACH_PLAYER (Player, player, arena)
        if (player->team == SURVIVORS && player->life == LIFE_GHOST && player->lives > 0)
            turn(arena, player);
    if (count_heads(arena).shamblers < SHAMBLERS - match->horde.turned)
        monster_join(arena, STRAIN_SHAMBLER, WEAPON_CLAWS);
    // They come from all round, just before they would step through a portal.
    FOR_EACH_PLAYER (Player, player, arena)
        if (player->strain == STRAIN_SHAMBLER && player->life == LIFE_GHOST && spawn_ticks_left(arena, player) <= 1)
            come_ashore(arena, player, fray_random_float(&arena->world.random, -PI, PI));
    bool may_end = has_begun(arena);
    Headcount count = count_heads(arena);
    for (int team = 0; team < TEAMS; team++)
        match->score[team] = count.present[team];
    if (may_end && count.present[SURVIVORS] == 0)
        match_end(arena, MONSTERS);
}

void waves_start(Arena *arena) {
    arena->match.horde.wave_ticks = ticks_in(LULL_S);
}

static void send_wave(Arena *arena) {
    Horde *horde = &arena->match.horde;
    horde->wave++;
    horde->wave_ticks = ticks_in(LONGEST_WAVE_S);
    horde->owed += 4 + 2 * horde->wave;
    horde->owed_bosses += horde->wave == WAVES ? 2 : horde->wave % 3 == 0;
    for (int attempt = 0; attempt == 0 || (attempt < 16 && find_shore(arena, horde->bearing).y != 1); attempt++)
        horde->bearing = fray_random_float(&arena->world.random, -PI, PI);
    match_tell(arena, NEWS_WAVE, MONSTERS, NOBODY, cell_floor(find_shore(arena, horde->bearing)));
}

static void land_monster(Arena *arena) {
    static const WeaponId arsenal[] = {WEAPON_BOOMBALL, WEAPON_SPARKSWARM, WEAPON_SKULL_STORM, WEAPON_VENOM,
                                       WEAPON_SIEGEBREAKER};
    FrayRandom *random = &arena->world.random;
    Horde *horde = &arena->match.horde;
    bool is_boss = horde->owed_bosses > 0;
    Player *monster = monster_join(arena, is_boss ? STRAIN_BOSS : STRAIN_CREEPER,
                                   is_boss ? arsenal[fray_random_int(random, 0, COUNT_OF(arsenal) - 1)] : WEAPON_CLAWS);
    if (!monster)
        return;
    *(is_boss ? &horde->owed_bosses : &horde->owed) -= 1;
    come_ashore(arena, monster, horde->bearing + fray_random_float(random, -0.3f, 0.3f));
}

void waves_tick(Arena *arena) {
    Match *match = &arena->match;
    Horde *horde = &match->horde;
    FOR_EACH_PLAYER (Player, player, arena) {
        if (player->strain && player->life == LIFE_GHOST && player->life_ticks > TICK_HZ)
            player_leave(arena, player);
        else if (player->strain && player_is_alive(player) && player->life_ticks > ticks_in(WITHER_S))
            player_unravel(arena, player);
    }
    if (horde->wave < WAVES && --horde->wave_ticks <= 0)
        send_wave(arena);
    if (horde->owed + horde->owed_bosses > 0 && arena->world.tick % ARRIVAL_TICKS == 0)
        land_monster(arena);
    bool may_end = has_begun(arena);
    Headcount count = count_heads(arena);
    match->score[MONSTERS] = count.standing[MONSTERS] + horde->owed + horde->owed_bosses;
    if (match->score[MONSTERS] == 0 && match->score[SURVIVORS] < horde->wave) {
        match->score[SURVIVORS] = horde->wave;
        horde->wave_ticks = ticks_in(LULL_S);
        match_tell(arena, NEWS_WAVE_CLEARED, SURVIVORS, NOBODY, v3(0, 0, 0));
        FOR_EACH_PLAYER (Player, player, arena)
            player->record.score += player->team == SURVIVORS ? OBJECTIVE_SCORE : 0;
    }
    if (match->score[SURVIVORS] == WAVES || (may_end && count.standing[SURVIVORS] == 0))
        match_end(arena, match->score[SURVIVORS] == WAVES ? SURVIVORS : MONSTERS);
}
