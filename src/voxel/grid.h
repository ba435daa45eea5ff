// The inside of a grid, for the code that needs its masks: edits, meshing, file formats, path finding.
#pragma once

#include "base/maths.h"
#include "base/memory.h"
#include "voxel/cells.h"
#include "voxel/column.h"

/// Where a column's block records lie in the pool, highest block first.
typedef struct Shelf {
    uint32_t first;
    uint8_t count, capacity;
    bool untidy; ///< It still has the records of blocks that are gone. Only within an edit.
} Shelf;

typedef struct Undermining Undermining;

/// Only a block with a colour, kind or damage of its own has a record. The rest are plain cake and cost one bit.
struct FrayGrid {
    int size_x, size_z;
    int stride; ///< A ring of empty columns surrounds the grid, so that neighbours need no bounds check.
    int chunks_x, chunks_z;
    Column *columns;
    Shelf *shelves; ///< In the same allocation as the columns.
    FRAY_LIST(FrayBlock) pool;
    uint32_t *revisions; ///< By chunk.
    size_t block_count;
    Undermining *undermining;
};

static inline size_t grid_column_count(const FrayGrid *grid) {
    return (size_t)grid->stride * (size_t)(grid->size_z + 2);
}

static inline int grid_index(const FrayGrid *grid, int x, int z) {
    return (z + 1) * grid->stride + x + 1;
}

/// The x and z of a column's index.
static inline FrayCell grid_place(const FrayGrid *grid, int index) {
    return (FrayCell){index % grid->stride - 1, 0, index / grid->stride - 1};
}

static inline bool grid_contains(const FrayGrid *grid, int x, int z) {
    return (unsigned)x < (unsigned)grid->size_x && (unsigned)z < (unsigned)grid->size_z;
}

/// Empty outside the grid.
static inline Column grid_column(const FrayGrid *grid, int x, int z) {
    return grid_contains(grid, x, z) ? grid->columns[grid_index(grid, x, z)] : 0;
}

/// Never NULL, even for a column with no records.
static inline FrayBlock *grid_records(const FrayGrid *grid, int index) {
    return grid->pool.items + grid->shelves[index].first;
}

/// The blocks of a column that touch air, or the outside.
static inline Column grid_exposed(const FrayGrid *grid, int index) {
    const Column *column = grid->columns + index;
    return *column &
           ~(*column >> 1 & (*column << 1 | 1) & column[-1] & column[1] & column[-grid->stride] & column[grid->stride]);
}

/// For loading: sets a column that is still empty. Its `count` records must already lie just past the pool's end.
static inline void grid_adopt_column(FrayGrid *grid, int index, Column column, int count) {
    grid->columns[index] = column;
    grid->shelves[index] = (Shelf){(uint32_t)grid->pool.count, (uint8_t)count, (uint8_t)count, false};
    grid->pool.count += (size_t)count;
    grid->block_count += (size_t)column_count(column);
}

/// Replaces a column, and marks its meshes if that changed it. False if out of memory.
bool fray_grid_set_column(FrayGrid *grid, int index, Column column, const FrayBlock *records, int count);

static inline bool block_is_valid(FrayBlock block) {
    return block.damage < fray_block_durability(block.kind) && block.finish < FRAY_FINISHES;
}

/// Makes `cells` of a column copies of `block`, with no regard for the ground or for meshes. False if out of memory.
bool fray_grid_put(FrayGrid *grid, int index, Column cells, FrayBlock block);

static inline bool rubble_has_room(const FrayRubble *rubble) {
    return rubble && rubble->runs.count < FRAY_RUBBLE_MAX_RUNS;
}

/// Empties one run of a column, adding it to `rubble` if there is one. It does not look for what falls.
void fray_grid_take(FrayGrid *grid, int index, Column run, bool fell, FrayRubble *rubble);

/// Drops the records of an untidy shelf that have no block.
void fray_grid_tidy(FrayGrid *grid, int index);

/// The record of a block; NULL if it has none.
static inline FrayBlock *grid_find_record(const FrayGrid *grid, int index, int y) {
    FrayBlock *records = grid_records(grid, index);
    for (int i = 0; i < grid->shelves[index].count && records[i].y >= y; i++)
        if (records[i].y == y)
            return &records[i];
    return NULL;
}

/// Marks the meshes that show these columns, corners included, as out of date.
void fray_grid_touch(FrayGrid *grid, int x0, int z0, int x1, int z1);

/// The block that a cell has if it has no record.
FrayBlock fray_strata_block(int x, int y, int z);
