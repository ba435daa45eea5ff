// Matrices that turn, scale and move, by value.
#pragma once

#include "base/pose.h"
#define NO_CHANGE ((FrayMatrix){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}})

static inline Vec3 affine_direction(const FrayMatrix *matrix, Vec3 a) {
    return v3_along(v3_along(v3_scale(matrix->x, a.x), matrix->y, a.y), matrix->z, a.z);
}

static inline Vec3 affine_point(const FrayMatrix *matrix, Vec3 a) {
    return v3_add(affine_direction(matrix, a), matrix->origin);
}

/// A direction in a matrix's own axes.
static inline Vec3 affine_seen(const FrayMatrix *matrix, Vec3 a) {
    return v3(v3_dot(matrix->x, a), v3_dot(matrix->y, a), v3_dot(matrix->z, a));
}

/// Of a matrix that only turns and moves.
static inline FrayMatrix affine_rigid_inverse(const FrayMatrix *m) {
    FrayMatrix inverse = {{m->x.x, m->y.x, m->z.x}, {m->x.y, m->y.y, m->z.y}, {m->x.z, m->y.z, m->z.z}, {0, 0, 0}};
    inverse.origin = v3_scale(affine_direction(&inverse, m->origin), -1);
    return inverse;
}

/// Square unit axes, with x as given and y as near as it can be. Axes that cancel out give the model's own.
static inline FrayMatrix affine_axes(Vec3 x, Vec3 y) {
    Vec3 z = v3_cross(x, y);
    float xx = v3_dot(x, x), zz = v3_dot(z, z);
    if (!(zz > 1e-12f))
        return (FrayMatrix){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}};
    x = v3_scale(x, 1 / sqrtf(xx));
    z = v3_scale(z, 1 / sqrtf(zz));
    return (FrayMatrix){x, v3_cross(z, x), z, {0, 0, 0}};
}

/// `inner`, and then `outer`.
static inline FrayMatrix affine_mul(FrayMatrix outer, FrayMatrix inner) {
    return (FrayMatrix){affine_direction(&outer, inner.x), affine_direction(&outer, inner.y),
                        affine_direction(&outer, inner.z), affine_point(&outer, inner.origin)};
}

/// Scales, then turns, then moves.
static inline FrayMatrix affine_of(Vec3 origin, FrayQuat rotation, Vec3 scale) {
    return (FrayMatrix){quat_rotate(rotation, v3(scale.x, 0, 0)), quat_rotate(rotation, v3(0, scale.y, 0)),
                        quat_rotate(rotation, v3(0, 0, scale.z)), origin};
}

/// Something at `origin` whose -z looks along a yaw and pitch, rolled about that line.
static inline FrayMatrix affine_facing(Vec3 origin, float yaw, float pitch, float roll) {
    Vec3 back = v3_scale(v3_from_angles(yaw, pitch), -1), level = v3_right_of(yaw);
    Vec3 right = v3_along(v3_scale(level, cosf(roll)), v3_cross(back, level), sinf(roll));
    return (FrayMatrix){right, v3_cross(back, right), back, origin};
}

/// Something at `from` whose y points at `to`, and whose x is as near to `side` as it can be.
static inline FrayMatrix affine_limb(Vec3 from, Vec3 to, Vec3 side) {
    Vec3 y = v3_toward(from, to), z = v3_unit(v3_cross(side, y));
    return (FrayMatrix){v3_cross(y, z), y, z, from};
}

/// Along its own axes.
static inline FrayMatrix affine_scaled(FrayMatrix m, Vec3 scale) {
    return (FrayMatrix){v3_scale(m.x, scale.x), v3_scale(m.y, scale.y), v3_scale(m.z, scale.z), m.origin};
}

static inline FrayMatrix affine_grown(FrayMatrix matrix, float scale) {
    return affine_scaled(matrix, v3(scale, scale, scale));
}

static inline FrayMatrix affine_move(Vec3 offset) {
    return affine_of(offset, NO_ROTATION, v3(1, 1, 1));
}

static inline FrayMatrix affine_grow(float scale) {
    return affine_of(v3(0, 0, 0), NO_ROTATION, v3(scale, scale, scale));
}

/// The same change, with `pivot` for its centre.
static inline FrayMatrix affine_about(FrayMatrix matrix, Vec3 pivot) {
    matrix.origin = v3_add(matrix.origin, v3_sub(pivot, affine_direction(&matrix, pivot)));
    return matrix;
}

/// Negative for a reflection.
static inline float affine_volume(const FrayMatrix *m) {
    return v3_dot(m->x, v3_cross(m->y, m->z));
}

/// The inverse, transposed: what takes normals along. One that flattens space gives NO_CHANGE.
static inline FrayMatrix affine_for_normals(const FrayMatrix *m) {
    float scale = 1 / affine_volume(m);
    if (!isfinite(scale))
        return NO_CHANGE;
    return (FrayMatrix){v3_scale(v3_cross(m->y, m->z), scale), v3_scale(v3_cross(m->z, m->x), scale),
                        .z = v3_scale(v3_cross(m->x, m->y), scale)};
}

static inline FrayMatrix affine_inverse(FrayMatrix matrix) {
    FrayMatrix rows = affine_for_normals(&matrix);
    rows.origin = matrix.origin;
    return affine_rigid_inverse(&rows);
}

/// Adds a share of a matrix to a sum of them.
static inline void affine_add(FrayMatrix *sum, const FrayMatrix *m, float share) {
    *sum = (FrayMatrix){v3_along(sum->x, m->x, share), v3_along(sum->y, m->y, share), v3_along(sum->z, m->z, share),
                        v3_along(sum->origin, m->origin, share)};
}

/// Whether no number differs by more than `slack`.
static inline bool affine_is_near(FrayMatrix a, const FrayMatrix *b, float slack) {
    affine_add(&a, b, -1);
    return max_float(max_float(v3_length(a.x), v3_length(a.y)), max_float(v3_length(a.z), v3_length(a.origin))) <=
           slack;
}

/// In degrees: about z, then y, then x.
static inline FrayQuat quat_from_euler(Vec3 degrees) {
    return quat_mul(quat_about(v3(degrees.x * DEGREES, 0, 0)),
                    quat_mul(quat_about(v3(0, degrees.y * DEGREES, 0)), quat_about(v3(0, 0, degrees.z * DEGREES))));
}

static inline float v3_part(Vec3 a, int axis) {
    return axis == 0 ? a.x : axis == 1 ? a.y : a.z;
}

static inline Vec3 v3_axis(int axis) {
    return v3(axis == 0, axis == 1, axis == 2);
}

static inline int v3_longest_axis(Vec3 a) {
    return fabsf(a.x) >= max_float(fabsf(a.y), fabsf(a.z)) ? 0 : fabsf(a.y) >= fabsf(a.z) ? 1 : 2;
}
