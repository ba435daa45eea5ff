// Rotations and poses by value.
#pragma once

#include "base/maths.h"

#define NO_ROTATION ((FrayQuat){0, 0, 0, 1})

static inline Vec3 quat_rotate(FrayQuat rotation, Vec3 vector) {
    Vec3 axis = v3(rotation.x, rotation.y, rotation.z), twice = v3_scale(v3_cross(axis, vector), 2);
    return v3_add(v3_along(vector, twice, rotation.w), v3_cross(axis, twice));
}

static inline FrayQuat quat_inverse(FrayQuat rotation) {
    return (FrayQuat){-rotation.x, -rotation.y, -rotation.z, rotation.w};
}

static inline float quat_dot(FrayQuat a, FrayQuat b) {
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

static inline FrayQuat quat_unit(FrayQuat a) {
    if (!(quat_dot(a, a) > 1e-20f))
        return NO_ROTATION;
    float scale = 1 / sqrtf(quat_dot(a, a));
    return (FrayQuat){a.x * scale, a.y * scale, a.z * scale, a.w * scale};
}

/// `inner`, and then `outer`.
static inline FrayQuat quat_mul(FrayQuat outer, FrayQuat inner) {
    Vec3 a = v3(outer.x, outer.y, outer.z), b = v3(inner.x, inner.y, inner.z);
    Vec3 axis = v3_along(v3_along(v3_cross(a, b), b, outer.w), a, inner.w);
    return (FrayQuat){axis.x, axis.y, axis.z, outer.w * inner.w - v3_dot(a, b)};
}

/// A turn about `axis`, by as many radians as it is long.
static inline FrayQuat quat_about(Vec3 axis) {
    float half = v3_length(axis) / 2;
    Vec3 scaled = v3_scale(v3_unit(axis), sinf(half));
    return quat_unit((FrayQuat){scaled.x, scaled.y, scaled.z, cosf(half)});
}

/// From three square unit axes. The largest part is found first, for precision.
static inline FrayQuat quat_from_axes(Vec3 x, Vec3 y, Vec3 z) {
    if (x.x + y.y + z.z > 0)
        return quat_unit((FrayQuat){y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z});
    if (x.x > y.y && x.x > z.z)
        return quat_unit((FrayQuat){1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y});
    if (y.y > z.z)
        return quat_unit((FrayQuat){x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z});
    return quat_unit((FrayQuat){z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x});
}

/// By the shorter way. Its pace is even only over small turns.
static inline FrayQuat quat_lerp(FrayQuat from, FrayQuat to, float share) {
    float sign = quat_dot(from, to) < 0 ? -1.0f : 1.0f;
    return quat_unit((FrayQuat){lerp(from.x, to.x * sign, share), lerp(from.y, to.y * sign, share),
                                lerp(from.z, to.z * sign, share), lerp(from.w, to.w * sign, share)});
}

static inline Vec3 pose_to_world(FrayPose pose, Vec3 point) {
    return v3_add(pose.position, quat_rotate(pose.rotation, point));
}

static inline Vec3 pose_to_local(FrayPose pose, Vec3 point) {
    return quat_rotate(quat_inverse(pose.rotation), v3_sub(point, pose.position));
}

static inline FrayPose pose_lerp(FrayPose from, FrayPose to, float share) {
    return (FrayPose){v3_lerp(from.position, to.position, share), quat_lerp(from.rotation, to.rotation, share)};
}

/// How fast a point of a moving thing goes.
static inline Vec3 motion_at(const FrayMotion *motion, Vec3 point) {
    return v3_add(motion->velocity, v3_cross(motion->spin, v3_sub(point, motion->pose.position)));
}
