// Bone matrices by value.
#pragma once

#include "base/pose.h"
#include "fray/body.h"

static inline Vec3 bone_direction(const FrayMatrix *matrix, Vec3 a) {
    return v3_along(v3_along(v3_scale(matrix->x, a.x), matrix->y, a.y), matrix->z, a.z);
}

static inline Vec3 bone_point(const FrayMatrix *matrix, Vec3 a) {
    return v3_add(bone_direction(matrix, a), matrix->origin);
}

/// A direction in a matrix's own axes.
static inline Vec3 bone_seen(const FrayMatrix *matrix, Vec3 a) {
    return v3(v3_dot(matrix->x, a), v3_dot(matrix->y, a), v3_dot(matrix->z, a));
}

/// Of a matrix that only turns and moves.
static inline FrayMatrix bone_inverse(const FrayMatrix *m) {
    FrayMatrix inverse = {{m->x.x, m->y.x, m->z.x}, {m->x.y, m->y.y, m->z.y}, {m->x.z, m->y.z, m->z.z}, {0, 0, 0}};
    inverse.origin = v3_scale(bone_direction(&inverse, m->origin), -1);
    return inverse;
}

/// Square unit axes, with x as given and y as near as it can be. Axes that cancel out give the model's own.
static inline FrayMatrix bone_axes(Vec3 x, Vec3 y) {
    Vec3 z = v3_cross(x, y);
    float xx = v3_dot(x, x), zz = v3_dot(z, z);
    if (!(zz > 1e-12f))
        return (FrayMatrix){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}};
    x = v3_scale(x, 1 / sqrtf(xx));
    z = v3_scale(z, 1 / sqrtf(zz));
    return (FrayMatrix){x, v3_cross(z, x), z, {0, 0, 0}};
}
