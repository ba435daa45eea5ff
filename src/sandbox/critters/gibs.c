// A gib flies and tumbles as a box, and rolls onto its flattest side to rest.
#include "sandbox/sandbox.h"

#include "base/pose.h"

#define BOUNCE 0.35f
#define LEAST_BOUNCE_MPS 0.7f
#define ROLL_RATE 9.0f

/// How far its box reaches below its middle. A gib is rounder than its box, so corners count for less.
static float depth_m(FrayQuat rotation, Vec3 half) {
    Vec3 up = quat_rotate(quat_inverse(rotation), V3_UP);
    return 0.9f * v3_length(v3(up.x * half.x, up.y * half.y, up.z * half.z));
}

/// The turn that would lay it flat.
static Vec3 tilt_of(FrayQuat rotation, Vec3 half) {
    Vec3 thin = half.y <= min_float(half.x, half.z) ? V3_UP : half.x <= half.z ? v3(1, 0, 0) : v3(0, 0, 1);
    thin = quat_rotate(rotation, thin);
    return v3_cross(thin, v3(0, thin.y < 0 ? -1.0f : 1.0f, 0));
}

void gib_tick(Sandbox *sandbox, Critter *gib) {
    FrayPose *pose = &gib->figure->pose;
    Vec3 half, middle = critter_middle(gib, &half), centre = pose_to_world(*pose, middle);
    if (!gib->is_airborne) {
        gib->is_airborne = sandbox->world.tick % TICK_HZ == 0 &&
                           centre.y - critter_ground_m(&sandbox->world, centre) > depth_m(pose->rotation, half) + 0.02f;
        return;
    }
    FrayHit hit;
    gib->velocity.y -= GRAVITY_MPS2 * TICK_S;
    Vec3 level = v3_level(gib->velocity);
    if (fray_scene_trace_cover(sandbox->world.scene, centre, v3_unit(level), v3_length(level) * TICK_S + 0.02f, &hit))
        gib->velocity = v3(-BOUNCE * level.x, gib->velocity.y, -BOUNCE * level.z);
    float ground_m = critter_ground_m(&sandbox->world, centre);
    centre = v3_along(centre, gib->velocity, TICK_S);
    pose->rotation = quat_unit(quat_mul(quat_about(v3_scale(gib->spin, TICK_S)), pose->rotation));
    float lowest_m = ground_m + depth_m(pose->rotation, half), fall_mps = -gib->velocity.y;
    if (centre.y <= lowest_m && fall_mps > 0) {
        Vec3 tilt = tilt_of(pose->rotation, half);
        bool bounces = fall_mps > LEAST_BOUNCE_MPS;
        centre.y = lowest_m;
        gib->velocity = v3_above(v3_scale(v3_level(gib->velocity), 0.7f), bounces ? BOUNCE * fall_mps : 0);
        gib->spin = bounces ? v3_scale(gib->spin, 0.6f) : v3_scale(tilt, ROLL_RATE);
        gib->is_airborne = bounces || v3_length(tilt) > 0.03f || v3_length(gib->velocity) > 0.02f;
        gib->velocity = gib->is_airborne ? gib->velocity : v3(0, 0, 0);
        if (bounces)
            world_emit(&sandbox->world, (Event){SANDBOX_GIB_LANDED, .position = centre, .amount = fall_mps});
    }
    pose->position = v3_sub(centre, quat_rotate(pose->rotation, middle));
}
