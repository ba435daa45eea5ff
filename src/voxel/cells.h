// Cells, and boxes of them.
#pragma once

#include "base/maths.h"
#include "fray/voxel.h"

static inline FrayCell cell_add(FrayCell a, FrayCell b) {
    return (FrayCell){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline bool cell_equal(FrayCell a, FrayCell b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static inline FrayCell cell_min(FrayCell a, FrayCell b) {
    return (FrayCell){min_int(a.x, b.x), min_int(a.y, b.y), min_int(a.z, b.z)};
}

static inline FrayCell cell_max(FrayCell a, FrayCell b) {
    return (FrayCell){max_int(a.x, b.x), max_int(a.y, b.y), max_int(a.z, b.z)};
}

static inline Vec3 cell_as_vector(FrayCell cell) {
    return v3((float)cell.x, (float)cell.y, (float)cell.z);
}

static inline FrayCell cell_sub(FrayCell a, FrayCell b) {
    return (FrayCell){a.x - b.x, a.y - b.y, a.z - b.z};
}

/// Corners included.
typedef struct CellBox {
    FrayCell low, high;
} CellBox;

#define FOR_EACH_CELL(cell, box)                                                                                       \
    for (FrayCell(cell) = (box).low; (cell).z <= (box).high.z; (cell).z++)                                             \
        for ((cell).x = (box).low.x; (cell).x <= (box).high.x; (cell).x++)                                             \
            for ((cell).y = (box).low.y; (cell).y <= (box).high.y; (cell).y++)
