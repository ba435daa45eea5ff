#include "arena/spawn.h"

#define EXIT_HEIGHT_M 0.25f
#define INVULNERABLE_S 8.0f
#define CLEAR_RUN_M 16.0f
#define SPAWN_OVERHEAL 0.3f
#define REGROWTH_SHARE 0.5f ///< Of the wait, for a monster.
#define BESIEGED_SHARE 2.0f ///< For a defender, who comes back where the bombs are bound.

enum { SPOT_TRIES = 24, OUTLOOK_TURNS = 18 };

/// The best of a few random spots: dry, near the zone's own level, and clear of the other exits.
static void move_portal(Arena *arena, int team, int portal) {
    const Base *base = &arena->layout.bases[team];
    Vec3 *exits = arena->portals[team], best = {0};
    float least = INFINITY;
    for (int attempt = 0; attempt < SPOT_TRIES && least > 2; attempt++) {
        FrayCell spot = {.x = fray_random_int(&arena->world.random, base->zone.x0, base->zone.x1)};
        spot.z = fray_random_int(&arena->world.random, base->zone.z0, base->zone.z1);
        spot.y = layout_floor(&arena->layout, world_terrain(&arena->world), spot.x, spot.z);
        Vec3 feet = cell_floor(spot);
        float fault = (float)abs(spot.y - base->floor_y) + (is_in_sea(feet) ? 200.0f : 0);
        for (int other = 0; other < PORTALS; other++)
            fault += v3_distance(feet, exits[other]) < 3 ? 3.0f : 0;
        fault += v3_distance(feet, cell_floor(base->flag)) < 3 ? 3.0f : 0;
        if (fault < least) {
            least = fault;
            best = feet;
        }
    }
    exits[portal] = v3_above(best, EXIT_HEIGHT_M);
}

void spawn_open_portals(Arena *arena) {
    for (int i = 0; i < TEAMS * PORTALS; i++)
        move_portal(arena, i / PORTALS, i % PORTALS);
}

static void tend_portal(Arena *arena, int team, int portal) {
    FrayCell spot = cell_at(arena->portals[team][portal]);
    if (spot.y != layout_floor(&arena->layout, world_terrain(&arena->world), spot.x, spot.z))
        move_portal(arena, team, portal);
}

void spawn_tend_portals(Arena *arena) {
    int turn = arena->world.tick % (TEAMS * PORTALS);
    tend_portal(arena, turn / PORTALS, turn % PORTALS);
}

float spawn_wait_s(const Arena *arena, const Player *player) {
    bool is_besieged = arena->match.mode == MODE_AD && player->team == DEFENDERS;
    return arena->rules->respawn_s * (player->strain ? REGROWTH_SHARE : is_besieged ? BESIEGED_SHARE : 1);
}

int spawn_ticks_left(const Arena *arena, const Player *player) {
    if (!team_can_spawn(arena, player->team))
        return INT32_MAX;
    return player->lives == 0 ? 0 : max_int(ticks_in(spawn_wait_s(arena, player)) - player->life_ticks, 0);
}

void spawn_through(Arena *arena, Player *player, int portal) {
    tend_portal(arena, player->team, portal);
    player_place(arena, player, arena->portals[player->team][portal]);
    player->hp *= player->strain ? 1 : 1 + SPAWN_OVERHEAL;
    player->invulnerable_ticks = player->strain ? 0 : ticks_in(INVULNERABLE_S);
    // A used exit floats elsewhere, so that none can be camped; but not from under a ghost who is looking through it.
    FOR_EACH_PLAYER (const Player, other, arena)
        if (other->control != CONTROL_BOT && other->life == LIFE_GHOST && other->team == player->team &&
            other->command.portal == portal)
            return;
    move_portal(arena, player->team, portal);
}

bool spawn_can_teleport(Arena *arena, Player *player, const AttackDef *attack) {
    (void)attack;
    return !is_laden(arena, player) || hands_deny(arena, player, DENIED_FLAG);
}

void spawn_teleport(Arena *arena, Player *player, const AttackDef *attack) {
    if (arena->is_replica)
        return;
    int portal = fray_random_int(&arena->world.random, 0, PORTALS - 1);
    tend_portal(arena, player->team, portal);
    tether_untie(arena, player, attack);
    arena_emit(arena, player, EVENT_TELEPORT, 0, 0);
    player_move_to(player, arena->portals[player->team][portal]);
    arena_emit(arena, player, EVENT_TELEPORT, 0, 0);
}

void spawn_wait(Arena *arena, Player *player) {
    if (spawn_ticks_left(arena, player) == 0 && (player->command.buttons & (BUTTON_FIRE | BUTTON_JUMP)))
        spawn_through(arena, player, player->command.portal);
}

float spawn_facing(const Arena *arena, int team) {
    const Base *bases = arena->layout.bases;
    return v3_yaw(v3_sub(cell_floor(bases[!team].flag), cell_floor(bases[team].flag)));
}

static float clear_run_m(const Arena *arena, const Player *player, float yaw) {
    float run_m = CLEAR_RUN_M;
    for (int side = -1; side <= 1; side++) {
        Vec3 chest = v3_along(v3_above(player->mover.position, 0.8f), v3_right_of(yaw), 0.4f * (float)side);
        FrayHit hit;
        if (fray_scene_trace(arena->world.scene, chest, v3_from_angles(yaw, 0), run_m, &hit))
            run_m = hit.distance_m;
    }
    return run_m;
}

float spawn_outlook(const Arena *arena, const Player *player) {
    float facing = spawn_facing(arena, player->team), best = facing, longest_m = 0;
    for (int i = 1; i <= 2 * OUTLOOK_TURNS + 1; i++) {
        int turns = i % 2 ? i / 2 : -i / 2;
        float yaw = facing + PI / 2 * (float)turns / OUTLOOK_TURNS, run_m = clear_run_m(arena, player, yaw);
        if (run_m > longest_m) {
            longest_m = run_m;
            best = yaw;
        }
    }
    return best;
}
