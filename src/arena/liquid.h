// The liquid round a fortress, and whatever of it has got in (LIQ-1).
#pragma once

#include "voxel/grid.h"

enum { LIQUID_STEP_TICKS = 15, LIQUID_COVER = 8 };

typedef struct Liquid {
    FrayGrid *cells; ///< Those of the hull's box, a bit each; NULL on a map with no liquid.
    CellBox hull;
    Column *scratch;
    int *queue;
} Liquid;

bool liquid_init(Liquid *liquid, CellBox hull, FrayError *error);
void liquid_free(Liquid *liquid);

/// One step of spreading. With `rises`, what is joined to the outside also gains a layer.
void liquid_step(Liquid *liquid, const FrayGrid *terrain, bool rises);

/// The first layer over the outside.
static inline int liquid_surface(const Liquid *liquid) {
    return liquid->hull.high.y + 1 + LIQUID_COVER;
}

/// The outside's included, though blocks may have displaced that.
static inline Column liquid_column(const Liquid *liquid, int x, int z) {
    CellBox hull = liquid->hull;
    if (!liquid->cells)
        return 0;
    if (x < hull.low.x || x > hull.high.x || z < hull.low.z || z > hull.high.z)
        return column_span(1, liquid_surface(liquid));
    return liquid->cells->columns[grid_index(liquid->cells, x, z)] |
           column_span(hull.high.y + 1, liquid_surface(liquid));
}

static inline bool liquid_has(const Liquid *liquid, FrayCell cell) {
    return column_has(liquid_column(liquid, cell.x, cell.z), cell.y);
}
