#include "arena/weapons/aim.h"

/// Narrows the stretch of a ray that is inside a box to where it is between two of the box's walls.
static void clip(float origin, float direction, float low, float high, float *enters, float *leaves) {
    if (fabsf(direction) < 1e-9f) {
        *leaves = origin < low || origin > high ? -1 : *leaves;
        return;
    }
    float a = (low - origin) / direction, b = (high - origin) / direction;
    *enters = max_float(*enters, min_float(a, b));
    *leaves = min_float(*leaves, max_float(a, b));
}

float aim_distance_to(const Player *player, const Probe *probe) {
    Box box = player_box(player, probe->rewind_ticks);
    Vec3 offset = v3_sub(box.low, probe->origin);
    float near_m = probe->reach_m + probe->radius_m + 2 * BODY_STANDING_M;
    if (v3_dot(offset, offset) > near_m * near_m)
        return INFINITY;
    float enters = 0, leaves = probe->reach_m, margin = probe->radius_m;
    clip(probe->origin.x, probe->direction.x, box.low.x - margin, box.high.x + margin, &enters, &leaves);
    clip(probe->origin.y, probe->direction.y, box.low.y - margin, box.high.y + margin, &enters, &leaves);
    clip(probe->origin.z, probe->direction.z, box.low.z - margin, box.high.z + margin, &enters, &leaves);
    return enters <= leaves ? enters : INFINITY;
}

Contact aim_probe(const Arena *arena, Probe probe) {
    Contact contact = {.player = NOBODY, .hit.distance_m = probe.reach_m};
    contact.met = fray_scene_trace(arena->world.scene, probe.origin, probe.direction, probe.reach_m, &contact.hit);
    int team = arena->players[probe.owner].team;
    FOR_EACH_PLAYER (const Player, player, arena) {
        float distance =
            player->team != team && player->life != LIFE_GHOST ? aim_distance_to(player, &probe) : INFINITY;
        if (distance < contact.hit.distance_m)
            contact = (Contact){
                true, player_id(arena, player), {.point = probe.origin, v3_scale(probe.direction, -1), distance}};
    }
    contact.hit.point = v3_along(probe.origin, probe.direction, contact.hit.distance_m);
    return contact;
}

Probe aim_of(const Arena *arena, const Player *player, float reach_m) {
    return (Probe){mover_eye(&player->mover), player_aim(player),  reach_m, 0,
                   player_id(arena, player),  player->rewind_ticks};
}
