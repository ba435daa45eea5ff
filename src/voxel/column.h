// A column of cells as a 128-bit mask: bit y is set where there is a block.
#pragma once

#include "fray/voxel.h"

__extension__ typedef unsigned __int128 Column;

static inline Column column_bit(int y) {
    return (Column)1 << (y & 127);
}

/// Cells from `bottom` up to but not including `top`; 0 <= bottom < top <= 128.
static inline Column column_span(int bottom, int top) {
    return ((Column)2 << (top - 1)) - column_bit(bottom);
}

/// As column_span, for any numbers: what lies outside the grid is left out.
static inline Column column_span_clipped(int bottom, int top) {
    bottom = bottom < 0 ? 0 : bottom;
    top = top > FRAY_GRID_HEIGHT ? FRAY_GRID_HEIGHT : top;
    return bottom < top ? column_span(bottom, top) : 0;
}

static inline bool column_has(Column column, int y) {
    return (unsigned)y < FRAY_GRID_HEIGHT && (column >> y & 1);
}

static inline int column_count(Column column) {
    return __builtin_popcountll((uint64_t)column) + __builtin_popcountll((uint64_t)(column >> 64));
}

/// The column must not be empty.
static inline int column_lowest(Column column) {
    return (uint64_t)column ? __builtin_ctzll((uint64_t)column) : 64 + __builtin_ctzll((uint64_t)(column >> 64));
}

/// The column must not be empty.
static inline int column_highest(Column column) {
    return column >> 64 ? 127 - __builtin_clzll((uint64_t)(column >> 64)) : 63 - __builtin_clzll((uint64_t)column);
}

static inline int column_height(Column column) {
    return column ? column_highest(column) + 1 : 0;
}

/// The blocks that stand on layer 0 in one unbroken run.
static inline Column column_rooted(Column column) {
    return column & ~(column + 1);
}

/// The lowest unbroken run of blocks.
static inline Column column_first_run(Column column) {
    return column & ~(column + (column & -column));
}
