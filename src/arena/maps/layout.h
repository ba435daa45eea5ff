// Where the bases and items of a map are: as it says, or else as its terrain suggests (MAP-6).
#pragma once

#include "arena/items.h"
#include "fray/formats.h"

enum { ZONE_SIDE = 32 };

static inline bool zone_holds(FrayZone zone, int x, int z) {
    return x >= zone.x0 && x <= zone.x1 && z >= zone.z0 && z <= zone.z1;
}

typedef struct Base {
    FrayZone zone;
    int floor_y; ///< The commonest height to stand at in the zone.
    FrayCell flag;
} Base;

typedef struct Layout {
    Base bases[FRAY_MAP_TEAMS];
    FrayCell item_spots[ITEM_SPOTS];
    int roof_y; ///< Of a fortress, inside which all play is; otherwise 0.
} Layout;

/// `roof_y` must be set already.
bool layout_find(const FrayMap *map, Layout *layout, FrayError *error);

/// Where to stand in a column: on top, unless that is the roof of the world or of the hull, and there is a room below.
int layout_floor(const Layout *layout, const FrayGrid *terrain, int x, int z);
