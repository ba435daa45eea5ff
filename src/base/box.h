// Boxes that are square to the axes.
#pragma once

#include "base/affine.h"

#define EMPTY_BOX ((FrayBox){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})

static inline void box_add(FrayBox *box, Vec3 point) {
    box->low = v3(min_float(box->low.x, point.x), min_float(box->low.y, point.y), min_float(box->low.z, point.z));
    box->high = v3(max_float(box->high.x, point.x), max_float(box->high.y, point.y), max_float(box->high.z, point.z));
}

static inline bool box_is_empty(FrayBox box) {
    return !(box.low.x <= box.high.x);
}

static inline Vec3 box_size(FrayBox box) {
    return v3_sub(box.high, box.low);
}

static inline Vec3 box_middle(FrayBox box) {
    return v3_lerp(box.low, box.high, 0.5f);
}

static inline float box_longest(FrayBox box) {
    return v3_part(box_size(box), v3_longest_axis(box_size(box)));
}

static inline FrayBox box_round(Vec3 centre, float radius_m) {
    Vec3 reach = v3(radius_m, radius_m, radius_m);
    return (FrayBox){v3_sub(centre, reach), v3_add(centre, reach)};
}

static inline bool boxes_meet(FrayBox a, FrayBox b) {
    return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.y <= b.high.y && b.low.y <= a.high.y &&
           a.low.z <= b.high.z && b.low.z <= a.high.z;
}

static inline Vec3 box_nearest(FrayBox box, Vec3 point) {
    return v3(clamp(point.x, box.low.x, box.high.x), clamp(point.y, box.low.y, box.high.y),
              clamp(point.z, box.low.z, box.high.z));
}
