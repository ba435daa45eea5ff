// Points and boxes in double precision, which keeps cuts exact to far below a micrometre anywhere in a scene.
#pragma once

#include "base/maths.h"

typedef struct Point {
    double x, y, z;
} Point;

typedef struct Aabb {
    Point low, high;
} Aabb;

#define EMPTY_AABB ((Aabb){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})

static inline Point point_of(Vec3 a) {
    return (Point){a.x, a.y, a.z};
}

static inline Vec3 point_to_v3(Point a) {
    return v3((float)a.x, (float)a.y, (float)a.z);
}

static inline double point_axis(Point a, int axis) {
    return axis == 0 ? a.x : axis == 1 ? a.y : a.z;
}

static inline Point point_along(Point from, Point direction, double amount) {
    return (Point){from.x + direction.x * amount, from.y + direction.y * amount, from.z + direction.z * amount};
}

static inline Point point_sub(Point a, Point b) {
    return (Point){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline Point point_scale(Point a, double scale) {
    return (Point){a.x * scale, a.y * scale, a.z * scale};
}

static inline Point point_lerp(Point from, Point to, double share) {
    return point_along(from, point_sub(to, from), share);
}

static inline double point_dot(Point a, Point b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline Point point_cross(Point a, Point b) {
    return (Point){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double point_length(Point a) {
    return sqrt(point_dot(a, a));
}

/// A vector with no length gives zero.
static inline Point point_unit(Point a) {
    double length = point_length(a);
    return point_scale(a, length > 1e-12 ? 1 / length : 0);
}

static inline double min_double(double a, double b) {
    return a < b ? a : b;
}

static inline double max_double(double a, double b) {
    return a > b ? a : b;
}

static inline Aabb aabb_union(Aabb a, Aabb b) {
    return (Aabb){{min_double(a.low.x, b.low.x), min_double(a.low.y, b.low.y), min_double(a.low.z, b.low.z)},
                  {max_double(a.high.x, b.high.x), max_double(a.high.y, b.high.y), max_double(a.high.z, b.high.z)}};
}

static inline Aabb aabb_with(Aabb box, Point point) {
    return aabb_union(box, (Aabb){point, point});
}

static inline Aabb aabb_grown(Aabb box, double by) {
    return (Aabb){point_along(box.low, (Point){1, 1, 1}, -by), point_along(box.high, (Point){1, 1, 1}, by)};
}

static inline Point aabb_size(Aabb box) {
    return point_sub(box.high, box.low);
}

static inline Point aabb_middle(Aabb box) {
    return point_lerp(box.low, box.high, 0.5);
}

static inline double box_volume(Aabb box) {
    Point size = aabb_size(box);
    return size.x * size.y * size.z;
}

static inline bool aabb_overlaps(Aabb a, Aabb b) {
    return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.y <= b.high.y && b.low.y <= a.high.y &&
           a.low.z <= b.high.z && b.low.z <= a.high.z;
}
