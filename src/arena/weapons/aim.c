#include "arena/weapons/aim.h"

#include "arena/spells/shield.h"

#define LARGEST_BOX_M 3.4f ///< From corner to corner.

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

float aim_distance_to_box(FrayBox box, const Probe *probe) {
    Vec3 offset = v3_sub(box.low, probe->origin);
    float near_m = probe->reach_m + 2 * probe->radius_m + LARGEST_BOX_M;
    if (v3_dot(offset, offset) > near_m * near_m)
        return INFINITY;
    float enters = 0, leaves = probe->reach_m, margin = probe->radius_m;
    clip(probe->origin.x, probe->direction.x, box.low.x - margin, box.high.x + margin, &enters, &leaves);
    clip(probe->origin.y, probe->direction.y, box.low.y - margin, box.high.y + margin, &enters, &leaves);
    clip(probe->origin.z, probe->direction.z, box.low.z - margin, box.high.z + margin, &enters, &leaves);
    return enters <= leaves ? enters : INFINITY;
}

static bool is_near(const Probe *probe, Vec3 point) {
    Vec3 offset = v3_sub(point, probe->origin);
    float near_m = probe->reach_m + probe->radius_m + 2 * LARGEST_BOX_M;
    return v3_dot(offset, offset) < near_m * near_m;
}

static void meet(Contact *contact, const Probe *probe, float distance_m, Contact what) {
    if (distance_m >= contact->hit.distance_m)
        return;
    *contact = what;
    contact->hit = (FrayHit){.normal = v3_scale(probe->direction, -1), .distance_m = distance_m};
}

Contact aim_probe(const Arena *arena, Probe probe) {
    Contact contact = {.player = NOBODY, .fixture = NOBODY, .hit.distance_m = probe.reach_m};
    contact.met = fray_scene_trace(arena->world.scene, probe.origin, probe.direction, probe.reach_m, &contact.hit);
    FOR_EACH_PLAYER (const Player, player, arena) {
        if ((probe.rewind_ticks == 0 && !is_near(&probe, player->mover.position)) ||
            !player_can_be_harmed(arena, player, probe.owner) || (player->id == probe.owner && !probe.meets_owner))
            continue;
        FrayBox box = player_box(player, probe.rewind_ticks);
        if (probe.is_shot && shield_is_up(player))
            meet(&contact, &probe, shield_distance(player, box, probe.origin, probe.direction),
                 (Contact){true, player->id, NOBODY, .is_shield = true});
        meet(&contact, &probe, aim_distance_to_box(box, &probe), (Contact){true, player->id, .fixture = NOBODY});
    }
    FOR_EACH_FIXTURE (const Fixture, fixture, arena) {
        if (probe.passes_fixtures || !is_near(&probe, fixture->position) ||
            !fixture_can_be_hit(arena, fixture, probe.owner))
            continue;
        float distance_m = aim_distance_to_box(fixture_box(fixture), &probe);
        if (distance_m > 0 || !probe.is_shot)
            meet(&contact, &probe, distance_m, (Contact){true, NOBODY, .fixture = (int)(fixture - arena->fixtures)});
    }
    contact.hit.point = v3_along(probe.origin, probe.direction, contact.hit.distance_m);
    return contact;
}

Probe aim_of(const Player *player, float reach_m) {
    return (Probe){mover_eye(&player->mover),           player_aim(player), reach_m, 0, player->id,
                   .rewind_ticks = player->rewind_ticks};
}

bool aim_can_see(const Arena *arena, Vec3 eye, Vec3 point) {
    Probe probe = {eye, v3_toward(eye, point), .reach_m = v3_distance(eye, point)};
    FOR_EACH_FIXTURE (const Fixture, fixture, arena) {
        float distance_m = fixture_is_opaque(fixture) ? aim_distance_to_box(fixture_box(fixture), &probe) : 0;
        if (distance_m > 0 && distance_m < probe.reach_m)
            return false;
    }
    return world_is_in_sight(&arena->world, eye, point);
}

const Player *aim_pick(const Arena *arena, const Player *player, float reach_m, float cone, bool only_allies) {
    const Player *best = NULL;
    Vec3 eye = mover_eye(&player->mover), look = player_look(player);
    float least = cone / 2;
    FOR_EACH_PLAYER (const Player, other, arena) {
        if (other->id == player->id || !player_is_alive(other) ||
            (other->team != player->team && (only_allies || guise_hides_from(other, player->team))))
            continue;
        FrayBox box = player_box(other, player->rewind_ticks);
        Vec3 middle = box_middle(box);
        float distance_m = v3_distance(eye, middle);
        Vec3 nearest = box_nearest(box, v3_along(eye, look, distance_m));
        float off = acosf(clamp(v3_dot(look, v3_toward(eye, nearest)), -1, 1));
        if (distance_m <= reach_m && off < least && aim_can_see(arena, eye, v3_above(middle, 0.2f))) {
            least = off;
            best = other;
        }
    }
    return best;
}

Vec3 aim_lob(Vec3 from, Vec3 to, float speed_mps) {
    Vec3 offset = v3_sub(to, from);
    float level_m = v3_length(v3_level(offset)), squared = speed_mps * speed_mps;
    float spare = squared * squared - GRAVITY_MPS2 * (GRAVITY_MPS2 * level_m * level_m + 2 * offset.y * squared);
    return v3_from_angles(v3_yaw(offset), spare > 0 ? atan2f(squared - sqrtf(spare), GRAVITY_MPS2 * level_m) : PI / 4);
}
