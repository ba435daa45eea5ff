// Posing from the outside in: by where a bone should point, or where a hand should be.
#include "fray/body.h"

#include "base/affine.h"

void fray_posture_point(FrayPosture *posture, const FraySkeleton *skeleton, const FrayMatrix *matrices, int bone,
                        FrayVec3 x, FrayVec3 y) {
    int parent = skeleton->bones[bone].parent;
    posture->bones[bone].x = parent < 0 ? x : affine_seen(&matrices[parent], x);
    posture->bones[bone].y = parent < 0 ? y : affine_seen(&matrices[parent], y);
}

/// The turn that takes a bone lying along `rest` to `along`, with its x near `pin`.
static FrayMatrix laid(Vec3 rest, Vec3 along, Vec3 pin) {
    FrayMatrix from = affine_axes(rest, v3(1, 0, 0)), to = affine_axes(along, pin);
    return (FrayMatrix){affine_direction(&to, affine_seen(&from, v3(1, 0, 0))),
                        affine_direction(&to, affine_seen(&from, V3_UP)),
                        .z = affine_direction(&to, affine_seen(&from, v3(0, 0, 1)))};
}

static void settle(FrayBonePose *pose, const FrayMatrix *parent, const FrayMatrix *own, float share) {
    pose->x = v3_lerp(pose->x, affine_seen(parent, own->x), share);
    pose->y = v3_lerp(pose->y, affine_seen(parent, own->y), share);
}

void fray_posture_reach(FrayPosture *posture, const FraySkeleton *skeleton, const FrayMatrix *matrices,
                        FrayReach reach) {
    const FrayBone *bones = skeleton->bones;
    int lower = reach.end < 0 ? -1 : bones[reach.end].parent, upper = lower < 0 ? -1 : bones[lower].parent;
    if (upper < 0 || bones[upper].parent < 0)
        return;
    Vec3 first = v3_sub(bones[lower].from, bones[upper].from),
         second = v3_sub(bones[reach.end].from, bones[lower].from);
    Vec3 root = affine_point(&matrices[upper], bones[upper].from), along = v3_toward(root, reach.target);
    float a = v3_length(first), b = v3_length(second);
    float span = clamp(v3_distance(root, reach.target), fabsf(a - b) + 1e-3f, (a + b) * 0.999f + 1e-6f);
    Vec3 outward = v3_unit(v3_along(reach.bend, along, -v3_dot(reach.bend, along)));
    Vec3 joint = fray_limb_joint(v3(0, 0, 0), v3_scale(along, span), a, b, reach.bend);
    Vec3 pin = reach.is_knee ? v3_cross(along, outward) : v3_cross(outward, along);
    FrayMatrix upper_axes = laid(first, joint, pin),
               lower_axes = laid(second, v3_sub(v3_scale(along, span), joint), pin);
    settle(&posture->bones[upper], &matrices[bones[upper].parent], &upper_axes, reach.share);
    settle(&posture->bones[lower], &upper_axes, &lower_axes, reach.share);
}
