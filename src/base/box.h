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
