// Building with solids in a frame of one's own. After a failure the rest is skipped, so a builder checks once.
#pragma once

#include "base/pose.h"
#include "base/random.h"
#include "fray/scene.h"

typedef struct Site {
    FrayScene *scene;
    FrayRandom *random;
    FrayError *error;
    bool has_failed;
} Site;

typedef struct Mason {
    Site *site;
    FrayPose pose;
} Mason;

typedef struct Stuff {
    int material;
    FrayPattern pattern;
    uint32_t colour;
} Stuff;

/// A mason whose origin is at a point of this one's, turned about y.
Mason mason_at(Mason mason, Vec3 origin, float yaw);

void mason_add(Mason mason, Stuff stuff, FrayShape shape);
void mason_box(Mason mason, Stuff stuff, Vec3 low, Vec3 high);
void mason_rod(Mason mason, Stuff stuff, Vec3 from, Vec3 to, float radius_m, int sides);

/// An upright cylinder or cone on the origin.
void mason_drum(Mason mason, Stuff stuff, float bottom_m, float top_m, float bottom_radius_m, float top_radius_m,
                int sides);
void mason_carve(Mason mason, FrayShape shape);

/// The same stuff, a little lighter or darker.
Stuff mason_weathered(Mason mason, Stuff stuff, float amount);
