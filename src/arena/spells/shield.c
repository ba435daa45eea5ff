#include "arena/spells/shield.h"

#define SECTOR (120 * DEGREES)
#define PUSH_MPS_PER_POINT 0.08f
#define THROW_MPS_PER_POINT 0.3f
#define TURN_PER_POINT (0.15f * DEGREES) ///< At its very rim.
#define BUMP_M 0.35f

bool shield_begin(Arena *arena, Player *player, const AttackDef *attack) {
    (void)attack;
    return (player->mover.flight != FLIGHT_NONE && !player->mover.is_stalled) ||
           hands_deny(arena, player, DENIED_FLIGHT);
}

bool shield_holds(Arena *arena, Player *player, const AttackDef *attack) {
    (void)attack;
    const Mover *mover = &player->mover;
    FOR_EACH_PLAYER (const Player, other, arena)
        if (other->team != player->team && other->life != LIFE_GHOST &&
            v3_distance(box_nearest(player_box(other, player->rewind_ticks), mover_chest(mover)), mover_chest(mover)) <
                BUMP_M)
            return false;
    return mover->flight != FLIGHT_NONE && !mover->is_stalled && mover->stagger_ticks == 0 &&
           (player->mp > 0 || player->reflected <= FREE_REFLECTION);
}

/// It is a cap of a ball round the body.
float shield_distance(const Player *player, FrayBox box, Vec3 origin, Vec3 direction) {
    const float radius_m = SHIELD_RADIUS_M / sinf(SECTOR / 2);
    Vec3 offset = v3_sub(origin, box_middle(box));
    float along = -v3_dot(offset, direction), spare = radius_m * radius_m - v3_dot(offset, offset) + along * along;
    if (spare < 0 || along < sqrtf(spare))
        return INFINITY;
    float distance_m = along - sqrtf(spare);
    return v3_dot(v3_along(offset, direction, distance_m), player_look(player)) >= radius_m * cosf(SECTOR / 2)
               ? distance_m
               : INFINITY;
}

float shield_cover(const Player *player, Vec3 point) {
    if (!shield_is_up(player))
        return 0;
    float off = acosf(clamp(v3_dot(v3_toward(box_middle(player_box(player, 0)), point), player_look(player)), -1, 1));
    return 1 - smoothstep(SECTOR / 2 - 15 * DEGREES, SECTOR / 2 + 15 * DEGREES, off);
}

void shield_reflect(Arena *arena, Player *player, Shot *shot) {
    Vec3 way = shot->direction;
    float damage = max_float(shot->to_players, 5);
    float aside =
        v3_dot(v3_sub(shot->position, player->mover.position), v3_right_of(player->command.yaw)) / SHIELD_RADIUS_M;
    world_emit(&arena->world,
               (Event){EVENT_REFLECT, 0, player->id, NOBODY, shot->position, .direction = v3_scale(way, -1)});
    shot->direction = v3_scale(way, -1);
    shot->position = v3_along(shot->position, way, -0.02f);
    shot->owner = player->id;
    shot->range_m += shot->flown_m;
    shot->quarry = NOBODY;
    shot->rewind_ticks = 0;
    shot->steered = shot->meets_owner = false;
    shot->spiral.radius_m = 0;
    if (arena->is_replica)
        return;
    player->reflected += damage;
    mover_push(&player->mover, v3_scale(way, damage * PUSH_MPS_PER_POINT));
    player->hands.yaw = wrap_angle(player->hands.yaw - aside * damage * TURN_PER_POINT);
}

void shield_take_siege(Player *player, const Shot *shot) {
    mover_push(&player->mover, v3_scale(shot->direction, shot->to_players * THROW_MPS_PER_POINT));
}
