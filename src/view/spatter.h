// Droplets that fly from whatever is hurt, and the stains that they leave on what they meet.
#pragma once

#include "fray/scene.h"
#include "render/frame.h"

enum { MAX_DROPLETS = 600, MAX_STAINS = 9000, LIGHT_STAINS = 2500 };

/// How a kind of droplet flies, and what it leaves.
typedef struct Stuff {
    SpriteShape shape, stain_shape;
    float weight; ///< 1 falls freely.
    float trail_s;
} Stuff;

typedef struct Droplet {
    Vec3 position, velocity;
    float radius_m, stain_radius_m;
    Colour colour;
    const Stuff *stuff; ///< It must outlive the spatter. NULL in a free slot.
} Droplet;

/// One on a falling part is in that part's space.
typedef struct Stain {
    Vec3 point, normal;
    float turn, radius_m; ///< The second is 0 in a free slot.
    Colour colour;
    SpriteShape shape;
    const FrayStructure *structure;
    uint8_t owner;
} Stain;

typedef struct Spatter {
    const FrayScene *scene;
    Droplet droplets[MAX_DROPLETS]; ///< A ring, like the next.
    Stain stains[MAX_STAINS];
    int droplet_count, stain_count; ///< Of all that there have been.
    int checked;
    bool is_light; ///< It keeps only LIGHT_STAINS.
} Spatter;

void spatter_throw(Spatter *spatter, Droplet droplet);
void spatter_wipe(Spatter *spatter);

/// A stain goes soon after what it lay on.
void spatter_advance(Spatter *spatter, float seconds);
void spatter_draw(const Spatter *spatter, Frame *frame);
