// Storing blocks: the masks, and the pool of records beside them.
#include "voxel/grid.h"

#include "voxel/undermine.h"

#include <string.h>
#include <xxhash.h>

int fray_block_durability(FrayBlockKind kind) {
    static const int durability[FRAY_BLOCK_KINDS] = {
        [FRAY_BLOCK_MAP] = 100, [FRAY_BLOCK_PLACED] = 200, [FRAY_BLOCK_STALK] = 50, [FRAY_BLOCK_ROOT] = UINT8_MAX};
    return (unsigned)kind < FRAY_BLOCK_KINDS ? durability[kind] : 0;
}

FrayGrid *fray_grid_create(int size_x, int size_z, FrayError *error) {
    if (size_x < 1 || size_z < 1 || size_x > FRAY_GRID_MAX_SIDE || size_z > FRAY_GRID_MAX_SIDE) {
        fray_fail(error, "a grid of %d by %d: each side must be from 1 to %d", size_x, size_z, FRAY_GRID_MAX_SIDE);
        return NULL;
    }
    FrayGrid *grid = FRAY_NEW(FrayGrid, error);
    if (!grid)
        return NULL;
    grid->size_x = size_x;
    grid->size_z = size_z;
    grid->stride = size_x + 2;
    grid->chunks_x = (size_x + FRAY_CHUNK_SIDE - 1) / FRAY_CHUNK_SIDE;
    grid->chunks_z = (size_z + FRAY_CHUNK_SIDE - 1) / FRAY_CHUNK_SIDE;
    grid->columns = calloc(grid_column_count(grid), sizeof(Column) + sizeof(Shelf));
    grid->shelves = grid->columns ? (Shelf *)(grid->columns + grid_column_count(grid)) : NULL;
    grid->revisions = calloc((size_t)grid->chunks_x * (size_t)grid->chunks_z, sizeof *grid->revisions);
    grid->undermining = fray_undermining_create();
    if (!grid->columns || !grid->revisions || !grid->undermining || !fray_list_reserve(&grid->pool, 1)) {
        fray_grid_destroy(grid);
        fray_fail_memory(error);
        return NULL;
    }
    return grid;
}

FrayGrid *fray_grid_create_flat(int size_x, int size_z, int top_y, FrayError *error) {
    if (top_y < 0 || top_y >= FRAY_GRID_HEIGHT) {
        fray_fail(error, "a flat grid through layer %d: it must be from 0 to %d", top_y, FRAY_GRID_HEIGHT - 1);
        return NULL;
    }
    FrayGrid *grid = fray_grid_create(size_x, size_z, error);
    for (int z = 0; grid && z < size_z; z++)
        for (int x = 0; x < size_x; x++)
            grid_adopt_column(grid, grid_index(grid, x, z), column_span(0, top_y + 1), 0);
    return grid;
}

void fray_grid_destroy(FrayGrid *grid) {
    if (!grid)
        return;
    fray_undermining_destroy(grid->undermining);
    free(grid->columns);
    free(grid->pool.items);
    free(grid->revisions);
    free(grid);
}

FrayCell fray_grid_size(const FrayGrid *grid) {
    return (FrayCell){grid->size_x, FRAY_GRID_HEIGHT, grid->size_z};
}

size_t fray_grid_block_count(const FrayGrid *grid) {
    return grid->block_count;
}

size_t fray_grid_memory_bytes(const FrayGrid *grid) {
    return grid_column_count(grid) * (sizeof(Column) + sizeof(Shelf)) + grid->pool.capacity * sizeof(FrayBlock);
}

bool fray_grid_is_solid(const FrayGrid *grid, FrayCell cell) {
    return column_has(grid_column(grid, cell.x, cell.z), cell.y);
}

bool fray_grid_block(const FrayGrid *grid, FrayCell cell, FrayBlock *block) {
    if (!fray_grid_is_solid(grid, cell))
        return false;
    const FrayBlock *record = grid_find_record(grid, grid_index(grid, cell.x, cell.z), cell.y);
    *block = record ? *record : fray_strata_block(cell.x, cell.y, cell.z);
    return true;
}

int fray_grid_height(const FrayGrid *grid, int x, int z) {
    return column_height(grid_column(grid, x, z));
}

uint64_t fray_grid_hash(const FrayGrid *grid) {
    _Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "masks and records are hashed as they lie in memory");
    uint64_t hash = XXH3_64bits(grid->columns, grid_column_count(grid) * sizeof(Column));
    for (int index = 0; index < (int)grid_column_count(grid); index++)
        if (grid->shelves[index].count)
            hash = XXH3_64bits_withSeed(grid_records(grid, index), grid->shelves[index].count * sizeof(FrayBlock),
                                        hash + (uint64_t)index);
    return hash;
}

uint32_t fray_grid_chunk_revision(const FrayGrid *grid, int chunk_x, int chunk_z) {
    bool inside = (unsigned)chunk_x < (unsigned)grid->chunks_x && (unsigned)chunk_z < (unsigned)grid->chunks_z;
    return inside ? grid->revisions[chunk_z * grid->chunks_x + chunk_x] | 1 : 1;
}

void fray_grid_touch(FrayGrid *grid, int x0, int z0, int x1, int z1) {
    int last_x = min_int(x1 + 1, grid->size_x - 1) / FRAY_CHUNK_SIDE;
    int last_z = min_int(z1 + 1, grid->size_z - 1) / FRAY_CHUNK_SIDE;
    for (int z = max_int(z0 - 1, 0) / FRAY_CHUNK_SIDE; z <= last_z; z++)
        for (int x = max_int(x0 - 1, 0) / FRAY_CHUNK_SIDE; x <= last_x; x++)
            grid->revisions[z * grid->chunks_x + x] += 2;
}

/// A shelf that outgrows its place moves to the pool's end at twice the size, so the gaps never exceed what is in use.
static bool widen_shelf(FrayGrid *grid, Shelf *shelf, int needed) {
    if (needed <= shelf->capacity)
        return true;
    int capacity = clamp_int(2 * shelf->capacity, needed, FRAY_GRID_HEIGHT);
    if (!fray_list_reserve(&grid->pool, capacity))
        return false;
    memcpy(grid->pool.items + grid->pool.count, grid->pool.items + shelf->first, shelf->count * sizeof(FrayBlock));
    shelf->first = (uint32_t)grid->pool.count;
    shelf->capacity = (uint8_t)capacity;
    grid->pool.count += (size_t)capacity;
    return true;
}

bool fray_grid_set_column(FrayGrid *grid, int index, Column column, const FrayBlock *records, int count) {
    Shelf *shelf = &grid->shelves[index];
    size_t size = (size_t)count * sizeof *records;
    if (column == grid->columns[index] && count == shelf->count &&
        memcmp(grid_records(grid, index), records, size) == 0)
        return true;
    if (!widen_shelf(grid, shelf, count))
        return false;
    memcpy(grid_records(grid, index), records, size);
    shelf->count = (uint8_t)count;
    grid->block_count += (size_t)column_count(column) - (size_t)column_count(grid->columns[index]);
    grid->columns[index] = column;
    FrayCell at = grid_place(grid, index);
    fray_grid_touch(grid, at.x, at.z, at.x, at.z);
    return true;
}

bool fray_grid_put(FrayGrid *grid, int index, Column cells, FrayBlock block) {
    Shelf *shelf = &grid->shelves[index];
    const FrayBlock *old = grid_records(grid, index);
    bool plain_cake = !block.kind && !block.damage && !block.finish && !block.colour;
    Column unwritten = plain_cake ? 0 : cells;
    FrayBlock merged[FRAY_GRID_HEIGHT];
    int count = 0;
    for (int i = 0; i < shelf->count || unwritten;) {
        int y = column_height(unwritten) - 1;
        if (i < shelf->count && old[i].y >= y) {
            if (!column_has(cells, old[i].y))
                merged[count++] = old[i];
            i++;
        } else {
            block.y = (uint8_t)y;
            merged[count++] = block;
            unwritten ^= column_bit(y);
        }
    }
    if (!widen_shelf(grid, shelf, count))
        return false;
    memcpy(grid_records(grid, index), merged, (size_t)count * sizeof *merged);
    shelf->count = (uint8_t)count;
    grid->block_count += (size_t)column_count(cells & ~grid->columns[index]);
    grid->columns[index] |= cells;
    return true;
}

/// Rubble is only for show, so what does not fit is left out.
static void keep_rubble(FrayRubble *rubble, FrayRubbleRun run, const FrayBlock *records) {
    if (!fray_list_reserve(&rubble->runs, 1) || !fray_list_reserve(&rubble->blocks, run.block_count + 1))
        return;
    run.first_block = (uint32_t)rubble->blocks.count;
    rubble->runs.items[rubble->runs.count++] = run;
    memcpy(rubble->blocks.items + rubble->blocks.count, records, run.block_count * sizeof *records);
    rubble->blocks.count += run.block_count;
}

void fray_grid_take(FrayGrid *grid, int index, Column run, bool fell, FrayRubble *rubble) {
    int bottom = column_lowest(run), top = column_height(run);
    Shelf *shelf = &grid->shelves[index];
    FrayBlock *records = grid_records(grid, index);
    int first = 0;
    while (first < shelf->count && records[first].y >= top)
        first++;
    int end = min_int(first + top - bottom, shelf->count);
    while (end > first && records[end - 1].y < bottom)
        end--;
    if (rubble_has_room(rubble))
        keep_rubble(rubble,
                    (FrayRubbleRun){.x = (uint16_t)grid_place(grid, index).x,
                                    .z = (uint16_t)grid_place(grid, index).z,
                                    .bottom = (uint8_t)bottom,
                                    .top = (uint8_t)top,
                                    .block_count = (uint8_t)(end - first),
                                    .fell = fell},
                    records + first);
    if (end > first && end < shelf->count)
        memmove(records + first, records + end, (size_t)(shelf->count - end) * sizeof *records);
    shelf->count = (uint8_t)(shelf->count - (end - first));
    grid->columns[index] &= ~run;
    grid->block_count -= (size_t)(top - bottom);
}

void fray_grid_tidy(FrayGrid *grid, int index) {
    Shelf *shelf = &grid->shelves[index];
    FrayBlock *records = grid_records(grid, index), *kept = records;
    Column column = grid->columns[index];
    for (const FrayBlock *record = records, *end = records + shelf->count; column && record < end; record++)
        if (column_has(column, record->y))
            *kept++ = *record;
    shelf->count = (uint8_t)(kept - records);
    shelf->untidy = false;
}

void fray_rubble_free(FrayRubble *rubble) {
    fray_list_free(&rubble->runs);
    fray_list_free(&rubble->blocks);
}

FrayBlock fray_rubble_block(const FrayRubble *rubble, const FrayRubbleRun *run, int y) {
    for (uint32_t i = run->first_block; i < run->first_block + run->block_count; i++)
        if (rubble->blocks.items[i].y == y)
            return rubble->blocks.items[i];
    return fray_strata_block(run->x, y, run->z);
}
