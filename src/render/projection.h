// From the world to a camera's or a shadow's clip space. Whatever only places a thing is a FrayMatrix.
#pragma once

#include "base/affine.h"

#include <cglm/struct/mat4.h>

typedef mat4s Projection;

static inline vec4s projected(Projection projection, Vec3 point) {
    return glms_mat4_mulv(projection, (vec4s){{point.x, point.y, point.z, 1}});
}
