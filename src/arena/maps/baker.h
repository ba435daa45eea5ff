// The island generator's tools. Whatever they make is made twice: once more on the other side, turned half round.
#pragma once

#include "base/random.h"
#include "fray/formats.h"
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
#define PAVING ((Flavour){.finish = FRAY_FINISH_WAFER, .colour = 0xd29a5c})

/// Corners included. Nothing is made above the 64 layers of a .vxl, so that every island can be saved as one.
void bake_box(Baker *baker, FrayCell from, FrayCell to, Flavour flavour);
void bake_cylinder(Baker *baker, FrayCell foot, float radius, int height, Flavour flavour);
void bake_ellipsoid(Baker *baker, Vec3 centre, Vec3 radii, Flavour flavour);

/// Sets a lamp in whatever roof is over a cave.
void bake_lamp(Baker *baker, FrayCell in_cave, uint32_t colour);

/// Gives the map its name and bases; or frees it, and returns false, if the baker failed.
bool baker_finish(const Baker *baker, uint32_t seed, FrayCell flag, const char *place, FrayMap *map);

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
void bake_dais(Baker *baker, FrayCell flag);
void bake_candle(Baker *baker, FrayCell foot);
void bake_strawberry(Baker *baker, FrayCell foot);
void bake_watchtower(Baker *baker, FrayCell foot);
