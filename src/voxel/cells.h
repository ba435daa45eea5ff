// Cells, and boxes of them.
#pragma once

#include "base/maths.h"
#include "fray/voxel.h"

#include <stdlib.h>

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

/// `count` steps of `way` from a cell.
static inline FrayCell cell_along(FrayCell cell, FrayCell way, int count) {
    return (FrayCell){cell.x + way.x * count, cell.y + way.y * count, cell.z + way.z * count};
}

/// The next cell of a face-connected line: a step along the axis that lags most.
static inline FrayCell cell_next_on_line(FrayCell start, FrayCell end, FrayCell at) {
    const int done[3] = {abs(at.x - start.x), abs(at.y - start.y), abs(at.z - start.z)};
    const int whole[3] = {end.x - start.x, end.y - start.y, end.z - start.z};
    int axis = -1;
    for (int i = 0; i < 3; i++)
        if (done[i] < abs(whole[i]) &&
            (axis < 0 || (2 * done[i] + 1) * abs(whole[axis]) < (2 * done[axis] + 1) * abs(whole[i])))
            axis = i;
    int step = axis >= 0 && whole[axis] < 0 ? -1 : 1;
    return cell_add(at, (FrayCell){axis == 0 ? step : 0, axis == 1 ? step : 0, axis == 2 ? step : 0});
}

static inline bool cell_touches_block(const FrayGrid *terrain, FrayCell cell) {
    for (FraySide side = 0; side < FRAY_SIDES; side++)
        if (fray_grid_is_solid(terrain, cell_add(cell, fray_side_axes(side).normal)))
            return true;
    return false;
}

/// Corners included.
typedef struct CellBox {
    FrayCell low, high;
} CellBox;

#define FOR_EACH_CELL(cell, box)                                                                                       \
    for (FrayCell(cell) = (box).low; (cell).z <= (box).high.z; (cell).z++)                                             \
        for ((cell).x = (box).low.x; (cell).x <= (box).high.x; (cell).x++)                                             \
            for ((cell).y = (box).low.y; (cell).y <= (box).high.y; (cell).y++)
