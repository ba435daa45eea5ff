// A step: what touched what, which bodies have come to rest, and the flight of those over the budget.
// Bullet's piles never fall asleep, so rest is decided here, by how far a body gets and not by its speed.
#include "dynamics/state.h"

#include <string.h>

/// A body rests once no part of it has got farther than this for a while. The longer it has been awake, and the
/// fuller the budget, the more is let pass as jitter.
#define STILL_M 0.012f
#define SHARD_STILL_S 0.25f
#define PART_STILL_S 0.8f

/// Bullet lets a small rod roll for ever. After a while, a shard's spin is braked whenever it touches.
#define ROLLING_S 1.5f
#define ROLLING_DRAG 14.0f

/// What lies on a body wakes once that has moved this far. Were it less, a pile would keep itself awake.
#define GIVES_WAY_M 0.12f

#define LEAST_IMPACT_MPS 1.5f
#define IMPACT_PAUSE_S 0.12f
#define FASTEST_MPS 150.0f

static float loudness(const FrayImpact *impact) {
    return impact->speed_mps * sqrtf(impact->mass_kg);
}

static void note_impact(FrayDynamics *dynamics, FrayImpact impact) {
    FrayImpact *faintest = dynamics->impacts;
    if (dynamics->impact_count < MAX_IMPACTS) {
        dynamics->impacts[dynamics->impact_count++] = impact;
        return;
    }
    for (FrayImpact *other = dynamics->impacts; other < dynamics->impacts + MAX_IMPACTS; other++)
        faintest = loudness(other) < loudness(faintest) ? other : faintest;
    *faintest = loudness(&impact) > loudness(faintest) ? impact : *faintest;
}

const FrayImpact *fray_dynamics_impacts(const FrayDynamics *dynamics, size_t *count) {
    *count = dynamics->impact_count;
    return dynamics->impacts;
}

static void note_support(Body *body, FrayPieceId support) {
    int at = 0;
    while (at < SUPPORTS - 1 && body->supports[at] != support)
        at++;
    memmove(body->supports + 1, body->supports, (size_t)at * sizeof support);
    body->supports[0] = support;
}

static void take_contact(FrayDynamics *dynamics, const RigidContact *contact, int side) {
    Body *body = dynamics_body(dynamics, contact->ids[side]), *other = dynamics_body(dynamics, contact->ids[!side]);
    if (!body || body->state != BODY_LIVE || contact->ids[!side] == RIGID_WALKER)
        return;
    body->is_touching = true;
    if (other && (!other->is_shard || other->anchor.position.y < body->anchor.position.y)) // So none holds up its own.
        note_support(body, other->id);
    if (!body->hardest || contact->speed_mps > body->hardest->speed_mps)
        body->hardest = contact;
}

static bool take_impact(FrayDynamics *dynamics, Body *body, const RigidContact *contact, FrayError *error) {
    const FrayPiece *piece = fray_scene_piece(dynamics->scene, body->id, NULL);
    float speed_mps = contact ? min_float(contact->speed_mps, FASTEST_MPS) : 0;
    if (!contact || speed_mps < LEAST_IMPACT_MPS ||
        (body->unheard_s < IMPACT_PAUSE_S && speed_mps < 1.5f * body->heard_mps))
        return true;
    body->unheard_s = 0;
    body->heard_mps = speed_mps;
    note_impact(dynamics, (FrayImpact){contact->point, speed_mps, piece->mass_kg, piece->solid});
    return body->is_shard || v3_length(contact->point) > FRAY_SCENE_MAX_M ||
           fray_scene_crash_piece(dynamics->scene, body->id, contact->point, speed_mps, error);
}

static void rest(FrayDynamics *dynamics, Body *body, FrayMotion *motion) {
    *motion = (FrayMotion){.pose = motion->pose, .resting = true};
    fray_body_enter(dynamics, body, BODY_FIXED, motion);
    for (int i = 0; i < SUPPORTS; i++) {
        Body *support = dynamics_body(dynamics, body->supports[i]);
        if (support && !support->bears) {
            support->bears = true;
            support->bearing = support->anchor;
        }
    }
}

static float strayed_m(const Body *body, FrayPose from, FrayPose to) {
    FrayQuat turn = quat_mul(to.rotation, quat_inverse(from.rotation));
    return v3_distance(from.position, to.position) + 2 * v3_length(v3(turn.x, turn.y, turn.z)) * body->radius_m;
}

static void tumble(FrayDynamics *dynamics, Body *body, FrayMotion *motion, float seconds) {
    float patience =
        1 + max_float(body->awake_s - 3, 0) + (dynamics->live_shards * 5 > dynamics->budget * 4 ? 3.0f : 0);
    *motion = fray_rigid_motion(body->rigid);
    if (body->is_shard && body->is_touching && body->awake_s > ROLLING_S) {
        motion->spin = v3_scale(motion->spin, expf(-ROLLING_DRAG * seconds));
        fray_rigid_set(dynamics->physics, body->rigid, RIGID_MOVING, motion);
    }
    body->awake_s += seconds;
    body->still_s += seconds;
    if (strayed_m(body, body->anchor, motion->pose) > STILL_M * min_float(patience, 15)) {
        body->anchor = motion->pose;
        body->still_s = 0;
    } else if (body->is_touching && body->still_s > (body->is_shard ? SHARD_STILL_S : PART_STILL_S)) {
        rest(dynamics, body, motion);
    }
}

static void coast(FrayDynamics *dynamics, Body *body, FrayMotion *motion, float seconds) {
    FrayPose *pose = &motion->pose;
    motion->velocity.y -= dynamics->gravity_mps2 * seconds;
    Vec3 heading = v3_unit(motion->velocity);
    float stride_m = v3_length(motion->velocity) * seconds;
    RigidHit hit;
    if (!fray_physics_cast(dynamics->physics, pose->position,
                           v3_along(pose->position, heading, stride_m + body->clearance_m), 0, &hit)) {
        pose->position = v3_along(pose->position, heading, stride_m);
        pose->rotation = quat_unit(quat_mul(quat_about(v3_scale(motion->spin, seconds)), pose->rotation));
        return;
    }
    float closing_mps = v3_dot(motion->velocity, hit.normal);
    motion->velocity = v3_scale(v3_along(motion->velocity, hit.normal, -1.3f * closing_mps), 0.6f);
    if (dynamics->live_shards < dynamics->budget) {
        fray_body_enter(dynamics, body, BODY_LIVE, motion);
    } else if (closing_mps > -2 && heading.y < 0 && hit.normal.y > 0.2f) {
        note_support(body, hit.id);
        rest(dynamics, body, motion);
    }
}

static Vec3 limited(Vec3 a, float limit) {
    return v3(clamp(a.x, -limit, limit), clamp(a.y, -limit, limit), clamp(a.z, -limit, limit));
}

static bool advance(FrayDynamics *dynamics, Body *body, float seconds, FrayError *error) {
    const FrayPiece *piece = fray_scene_piece(dynamics->scene, body->id, NULL);
    if (!piece) // A crash made the scene land its cuts early. The news will say so.
        return true;
    FrayMotion motion = piece->motion;
    (body->state == BODY_LIVE ? tumble : coast)(dynamics, body, &motion, seconds);
    if (body->bears && strayed_m(body, body->bearing, motion.pose) > GIVES_WAY_M)
        fray_body_give_way(dynamics, body);
    body->is_touching = false;
    body->unheard_s += seconds;
    motion.pose.position = limited(motion.pose.position, FRAY_SCENE_MAX_M);
    motion.velocity = limited(motion.velocity, 10 * FASTEST_MPS);
    motion.spin = limited(motion.spin, 10 * FASTEST_MPS);
    return fray_scene_move_piece(dynamics->scene, body->id, &motion, error) &&
           take_impact(dynamics, body, body->hardest, error);
}

/// Lays the terrain that the moving bodies could reach in a step.
static bool pave(FrayDynamics *dynamics, float seconds, FrayError *error) {
    for (size_t i = 0; fray_scene_terrain(dynamics->scene) && i < dynamics->moving.count; i++) {
        const FrayPiece *piece =
            fray_scene_piece(dynamics->scene, dynamics->bodies.items[dynamics->moving.items[i]].id, NULL);
        if (piece && !fray_tiles_lay(dynamics, piece->motion.pose.position,
                                     piece->radius_m + v3_length(piece->motion.velocity) * seconds, error))
            return false;
    }
    return true;
}

bool fray_dynamics_step(FrayDynamics *dynamics, float seconds, FrayError *error) {
    if (!dynamics_check_seconds(seconds, error) || !fray_dynamics_observe(dynamics, error) ||
        !pave(dynamics, seconds, error))
        return false;
    size_t count = 0;
    const RigidContact *contacts =
        dynamics->moving.count ? fray_physics_step(dynamics->physics, seconds, &count) : NULL;
    bool is_well = true;
    dynamics->impact_count = 0;
    for (size_t i = 0; i < 2 * count; i++)
        take_contact(dynamics, &contacts[i / 2], (int)(i % 2));
    size_t left = 0;
    for (size_t i = 0; i < dynamics->moving.count; i++) {
        Body *body = &dynamics->bodies.items[dynamics->moving.items[i]];
        if (is_well && body->state != BODY_FIXED)
            is_well = advance(dynamics, body, seconds, error);
        body->hardest = NULL;
        body->is_listed = body->state != BODY_FIXED;
        if (body->is_listed)
            dynamics->moving.items[left++] = dynamics->moving.items[i];
    }
    dynamics->moving.count = left;
    return is_well && fray_dynamics_wake(dynamics, error);
}
