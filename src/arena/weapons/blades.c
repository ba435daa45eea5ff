#include "arena/weapons/blades.h"

#include "arena/weapons/aim.h"

#define BLADE_RADIUS_M 0.15f
#define CHOP_HIGHEST_AIM (30 * DEGREES)
#define CHOP_SECTOR (60 * DEGREES)

static void wound(Arena *arena, const Player *player, Player *target, float amount, Vec3 point, Vec3 direction) {
    player_harm(arena, target,
                (Harm){amount, player_id(arena, player), (int)player->hands.weapon, point, .direction = direction});
}

void blade_strike(Arena *arena, Player *player, const AttackDef *attack) {
    Probe probe = aim_of(arena, player, attack->range_m);
    probe.radius_m = BLADE_RADIUS_M;
    Contact contact = aim_probe(arena, probe);
    if (contact.player != NOBODY) {
        wound(arena, player, &arena->players[contact.player], attack->to_players, contact.hit.point, probe.direction);
        return;
    }
    FrayHit hit;
    if (!fray_scene_trace(arena->world.scene, probe.origin, probe.direction, attack->range_m + DIG_REACH_M, &hit))
        return;
    world_emit(&arena->world, (Event){EVENT_STRIKE, (int)player->hands.weapon, probe.owner, NOBODY, hit.point,
                                      hit.normal, .amount = 0});
    // Cuts are squared to the grid, so that one on the edge of a block does not take its neighbour too.
    Vec3 middle = cell_centre(cell_at(v3_along(hit.point, hit.normal, -0.01f)));
    world_damage(&arena->world, &(FrayDamage){.shape = FRAY_DAMAGE_CAPSULE,
                                              .from = v3_above(middle, -attack->cut_m),
                                              .to = v3_above(middle, attack->cut_m),
                                              .radius_m = BLADE_RADIUS_M,
                                              .strength = attack->to_blocks,
                                              .owner = probe.owner});
}

/// A fan of piercing rays, a block apart at the rim, from `first` turning `arc` towards `second`.
/// Each player is cut once, if a ray gets as far as them.
static void sweep(Arena *arena, Player *player, const AttackDef *attack, Vec3 first, Vec3 second, float arc) {
    bool cut[MAX_PLAYERS] = {false};
    int rays = (int)ceilf(arc * attack->range_m / FRAY_BLOCK_M);
    for (int ray = 0; ray < rays; ray++) {
        float angle = arc * ((float)ray + 0.5f) / (float)rays;
        Probe probe = {mover_chest(&player->mover),
                       v3_along(v3_scale(first, cosf(angle)), second, sinf(angle)),
                       0,
                       BLADE_RADIUS_M,
                       player_id(arena, player),
                       player->rewind_ticks};
        probe.reach_m =
            world_damage(&arena->world, &(FrayDamage){.shape = FRAY_DAMAGE_RAY,
                                                      .from = probe.origin,
                                                      .to = v3_along(probe.origin, probe.direction, attack->range_m),
                                                      .strength = attack->to_blocks,
                                                      .pierces = true,
                                                      .owner = probe.owner})
                .reach_m;
        FOR_EACH_PLAYER (Player, target, arena) {
            bool *done = &cut[player_id(arena, target)];
            if (*done || target->team == player->team || target->life == LIFE_GHOST ||
                aim_distance_to(target, &probe) > probe.reach_m)
                continue;
            *done = true;
            wound(arena, player, target, attack->to_players, mover_chest(&target->mover), probe.direction);
        }
    }
}

void blade_spin(Arena *arena, Player *player, const AttackDef *attack) {
    float yaw = player->command.yaw;
    sweep(arena, player, attack, v3_from_angles(yaw, 0), v3_right_of(yaw), TAU);
}

void blade_chop(Arena *arena, Player *player, const AttackDef *attack) {
    float yaw = player->command.yaw, arc = attack->cone_deg * DEGREES;
    Vec3 heading = v3_level(player->mover.velocity);
    if (v3_length(heading) > 1)
        yaw = v3_yaw(heading) + clamp(wrap_angle(yaw - v3_yaw(heading)), -CHOP_SECTOR / 2, CHOP_SECTOR / 2);
    float top = min_float(player->command.pitch, CHOP_HIGHEST_AIM) + arc / 2;
    sweep(arena, player, attack, v3_from_angles(yaw, top), v3_from_angles(yaw, top - PI / 2), arc);
    player->mover.velocity = v3(0, 0, 0);
}
