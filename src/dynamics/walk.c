// Walking. The body is a capsule that floats a step above the feet, and a ball cast down from it finds the ground:
// so stairs, kerbs and rubble need no rules of their own.
#include "dynamics/state.h"

enum { PUSHES = 5, MOST_STRIDES = 16 };

#define FASTEST_MPS 100.0f

static Capsule body_of(const FrayWalker *walker, float clearance_m) {
    return (Capsule){v3_above(walker->feet, (walker->height_m + clearance_m) / 2), walker->radius_m,
                     walker->height_m - clearance_m};
}

/// To structures, the capsule is a stack of balls.
static Vec3 way_out(const FrayDynamics *dynamics, const FrayWalker *walker) {
    Capsule body = body_of(walker, walker->step_m);
    Vec3 out = fray_physics_way_out(dynamics->physics, body);
    float reach_m = body.height_m / 2 - body.radius_m;
    for (int ball = -1; ball <= 1; ball++) {
        Vec3 own =
            fray_structures_way_out(fray_scene_structures(dynamics->scene),
                                    v3_above(body.middle, (float)ball * reach_m), body.radius_m, !walker->tramples);
        out = v3_length(own) > v3_length(out) ? own : out;
    }
    return out;
}

/// The highest point of a structure under the middle or the rim of the feet; or -INFINITY.
static float footing_m(const FrayDynamics *dynamics, const FrayWalker *walker, float drop_m) {
    float highest = -INFINITY;
    for (int i = 0; i < 5; i++) {
        Vec3 from = v3_along(v3_above(walker->feet, walker->step_m), v3_right_of(PI / 2 * (float)i),
                             i < 4 ? 0.7f * walker->radius_m : 0);
        FrayStructureHit hit;
        if (fray_structures_trace(fray_scene_structures(dynamics->scene), from, v3(0, -1, 0), walker->step_m + drop_m,
                                  &hit) &&
            hit.distance_m > 0 && !(walker->tramples && hit.structure->standing == FRAY_FLIMSY))
            highest = max_float(highest, from.y - hit.distance_m);
    }
    return highest;
}

/// One who is buried, and has no way out to the side, climbs.
static void get_clear(FrayDynamics *dynamics, FrayWalker *walker) {
    Vec3 out = {0};
    for (int i = 0; i < PUSHES; i++) {
        out = way_out(dynamics, walker);
        if (v3_length(out) < 1e-4f)
            return;
        if (walker->grounded && fabsf(out.y) < 0.9f * v3_length(out)) // A slanted wall is still a wall.
            out = v3_scale(v3_unit(v3_level(out)), v3_length(out));
        Vec3 normal = v3_unit(out);
        walker->feet = v3_add(walker->feet, out);
        walker->feet.y = max_float(walker->feet.y, 0);
        walker->velocity = v3_along(walker->velocity, normal, max_float(-v3_dot(walker->velocity, normal), 0));
    }
    if (v3_length(out) > walker->radius_m) {
        walker->feet.y += walker->height_m;
        walker->velocity.y = 0;
    }
}

static void find_ground(FrayDynamics *dynamics, FrayWalker *walker) {
    float radius_m = 0.7f * walker->radius_m, drop_m = walker->grounded ? walker->step_m : 0.01f;
    Vec3 from = v3_above(walker->feet, walker->step_m + radius_m), to = v3_above(walker->feet, radius_m - drop_m);
    RigidHit hit;
    float ground_m = walker->velocity.y > 0 ? -INFINITY : footing_m(dynamics, walker, drop_m);
    if (walker->velocity.y <= 0 && fray_physics_cast(dynamics->physics, from, to, radius_m, &hit))
        ground_m = max_float(ground_m, hit.id == RIGID_GROUND ? 0 : lerp(from.y, to.y, hit.share) - radius_m);
    walker->grounded = ground_m > -INFINITY;
    if (!walker->grounded)
        return;
    walker->feet.y = ground_m;
    walker->velocity.y = 0;
}

static bool check(const FrayWalker *walker, FrayError *error) {
    if (!is_within(walker->radius_m, 0.05f, 20) || !is_within(walker->step_m, 0, 20) ||
        !is_within(walker->height_m, walker->step_m + 2 * walker->radius_m, 100))
        return fray_fail(error,
                         "a walker needs a radius from 0.05 to 20 m, and a height of at least its step and two radii");
    return (is_within(v3_length(walker->feet), 0, 2 * FRAY_SCENE_MAX_M) && isfinite(v3_length(walker->velocity))) ||
           fray_fail(error, "a walker must be within the scene, with a finite velocity");
}

bool fray_dynamics_walk(FrayDynamics *dynamics, FrayWalker *walker, float seconds, FrayError *error) {
    if (!dynamics_check_seconds(seconds, error) || !check(walker, error) ||
        !fray_tiles_lay(dynamics, walker->feet,
                        walker->radius_m + min_float(v3_length(walker->velocity), FASTEST_MPS) * seconds, error))
        return false;
    walker->grounded &= walker->velocity.y <= 0;
    float gravity_mps2 = is_within(walker->gravity_mps2, 1e-3f, 100) ? walker->gravity_mps2 : dynamics->gravity_mps2;
    float speed_mps = v3_length(walker->velocity), fall_mps = walker->grounded ? 0 : gravity_mps2 * seconds;
    if (speed_mps > FASTEST_MPS)
        walker->velocity = v3_scale(walker->velocity, FASTEST_MPS / speed_mps);
    int strides = min_int(1 + (int)(2 * min_float(speed_mps, FASTEST_MPS) * seconds / walker->radius_m), MOST_STRIDES);
    walker->velocity.y -= fall_mps / 2;
    for (int i = 0; i < strides; i++) {
        walker->feet = v3_along(walker->feet, walker->velocity, seconds / (float)strides);
        walker->feet.y = max_float(walker->feet.y, 0);
        get_clear(dynamics, walker);
        find_ground(dynamics, walker);
    }
    walker->velocity.y -= walker->grounded ? 0 : fall_mps / 2;
    fray_physics_drive_walker(dynamics->physics, body_of(walker, 0));
    return true;
}
