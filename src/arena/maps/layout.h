// Where the bases and items of a map are: as it says, or else as its terrain suggests (MAP-6).
#pragma once

#include "arena/items.h"
#include "fray/formats.h"

typedef struct Base {
    FrayZone zone;
    int floor_y; ///< The commonest height to stand at in the zone.
    FrayCell flag;
} Base;

typedef struct Layout {
    Base bases[FRAY_MAP_TEAMS];
    FrayCell item_spots[ITEM_SPOTS];
} Layout;

bool layout_find(const FrayMap *map, Layout *layout, FrayError *error);

/// Where to stand in a column: on top, unless that is the roof of the world and there is a room below.
int layout_floor(const FrayGrid *terrain, int x, int z);
