// Feet that are planted in the world, for anything that walks by itself.
#include "fray/body.h"

#include "base/maths.h"

FrayVec3 fray_limb_joint(FrayVec3 root, FrayVec3 end, float upper_m, float lower_m, FrayVec3 bend) {
    Vec3 along = v3_toward(root, end), outward = v3_unit(v3_along(bend, along, -v3_dot(bend, along)));
    float span = clamp(v3_distance(root, end), fabsf(upper_m - lower_m) + 1e-3f, upper_m + lower_m);
    float forward = (span * span + upper_m * upper_m - lower_m * lower_m) / (2 * span);
    return v3_along(v3_along(root, along, forward), outward,
                    sqrtf(max_float(upper_m * upper_m - forward * forward, 0)));
}

bool fray_foot_step(FrayFoot *foot, float swing, FrayVec3 landing, float yaw, float lift_m) {
    bool was_swinging = foot->swing > 0;
    if (!was_swinging) {
        foot->lifted_from = foot->position;
        foot->lifted_yaw = foot->yaw;
    }
    foot->swing = max_float(swing, 0);
    if (!was_swinging && swing <= 0)
        return false;
    float share = swing > 0 ? smoothstep(0, 1, swing) : 1;
    foot->position = v3_above(v3_lerp(foot->lifted_from, landing, share), lift_m * sinf(PI * powf(foot->swing, 0.8f)));
    foot->yaw = foot->lifted_yaw + wrap_angle(yaw - foot->lifted_yaw) * share;
    return swing <= 0;
}
