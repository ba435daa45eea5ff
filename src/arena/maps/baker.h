// The island generator's tools. Whatever they make is made twice: once more on the other side, turned half round.
#pragma once

#include "base/random.h"
#include "voxel/grid.h"

typedef struct Baker {
    FrayGrid *grid;
    FrayRandom random;
    bool failed;
    FrayError *error;
} Baker;

typedef struct Flavour {
    FrayFinish finish;
    uint32_t colour;
    bool by_team; ///< Takes the colour of the team on whose side it is.
    bool air;     ///< Carves.
} Flavour;

#define AIR ((Flavour){.air = true})

/// Corners included. Nothing is made above the 64 layers of a .vxl, so that every island can be saved as one.
void bake_box(Baker *baker, FrayCell from, FrayCell to, Flavour flavour);
void bake_cylinder(Baker *baker, FrayCell foot, float radius, int height, Flavour flavour);
void bake_ellipsoid(Baker *baker, Vec3 centre, Vec3 radii, Flavour flavour);

/// Something that stands on the island. `foot` is the first empty cell over its middle.
typedef struct Prop {
    void (*bake)(Baker *baker, FrayCell foot);
    int radius;    ///< Of the level ground that it needs.
    int roughness; ///< How far from level that ground may be.
    int count;     ///< On each side.
} Prop;

enum { PROP_KINDS = 9 };

/// The largest come first.
extern const Prop props[PROP_KINDS];

void bake_base(Baker *baker, FrayCell flag);
void bake_candle(Baker *baker, FrayCell foot);
void bake_strawberry(Baker *baker, FrayCell foot);
void bake_watchtower(Baker *baker, FrayCell foot);
