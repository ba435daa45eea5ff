// cglm's matrices, with our vectors.
#pragma once

#include "base/maths.h"

#include <cglm/struct/affine.h>
#include <cglm/struct/mat4.h>

typedef mat4s Matrix;

static inline vec3s to_glm(Vec3 a) {
    return (vec3s){{a.x, a.y, a.z}};
}

static inline Vec3 matrix_point(Matrix matrix, Vec3 point) {
    vec3s moved = glms_mat4_mulv3(matrix, to_glm(point), 1);
    return v3(moved.x, moved.y, moved.z);
}

static inline Vec3 matrix_axis(Matrix matrix, int axis) {
    return v3(matrix.col[axis].x, matrix.col[axis].y, matrix.col[axis].z);
}

static inline Matrix matrix_from_axes(Vec3 origin, Vec3 x, Vec3 y, Vec3 z) {
    return (Matrix){{{x.x, x.y, x.z, 0}, {y.x, y.y, y.z, 0}, {z.x, z.y, z.z, 0}, {origin.x, origin.y, origin.z, 1}}};
}

/// Something at `origin` whose -z looks along a yaw and pitch, rolled about that line.
static inline Matrix matrix_pose(Vec3 origin, float yaw, float pitch, float roll) {
    Vec3 back = v3_scale(v3_from_angles(yaw, pitch), -1), level = v3_right_of(yaw);
    Vec3 right = v3_along(v3_scale(level, cosf(roll)), v3_cross(back, level), sinf(roll));
    return matrix_from_axes(origin, right, v3_cross(back, right), back);
}

/// Something at `from` whose y points at `to`, and whose x is as near to `side` as it can be.
static inline Matrix matrix_limb(Vec3 from, Vec3 to, Vec3 side) {
    Vec3 y = v3_toward(from, to), z = v3_unit(v3_cross(side, y));
    return matrix_from_axes(from, v3_cross(y, z), y, z);
}

static inline Matrix matrix_of(FrayMatrix matrix) {
    return matrix_from_axes(matrix.origin, matrix.x, matrix.y, matrix.z);
}

static inline Matrix matrix_scaled(Matrix matrix, Vec3 scale) {
    return glms_scale(matrix, to_glm(scale));
}

static inline Matrix matrix_grown(Matrix matrix, float scale) {
    return matrix_scaled(matrix, v3(scale, scale, scale));
}

static inline Matrix matrix_mul(Matrix outer, Matrix inner) {
    return glms_mat4_mul(outer, inner);
}
