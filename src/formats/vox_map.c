// Between a .vox scene and a map.
#include "formats/codecs.h"

#include "voxel/grid.h"

FrayGrid *fray_vox_to_grid(const FrayVox *vox, FrayError *error) {
    FrayCell size = vox->size;
    if (size.x > FRAY_MAP_SIDE || size.z > FRAY_MAP_SIDE || size.y > FRAY_GRID_HEIGHT) {
        fray_fail(error, "it is %d by %d and %d high, and a map is at most %d by %d and %d high", size.x, size.z,
                  size.y, FRAY_MAP_SIDE, FRAY_MAP_SIDE, FRAY_GRID_HEIGHT);
        return NULL;
    }
    FrayGrid *grid = fray_grid_create(FRAY_MAP_SIDE, FRAY_MAP_SIDE, error);
    if (!grid || !(fray_list_reserve(&grid->pool, vox->voxels.count) || fray_fail_memory(error))) {
        fray_grid_destroy(grid);
        return NULL;
    }
    // They come column by column and upward, and records go downward.
    for (size_t end = vox->voxels.count; end > 0;) {
        FrayVoxel top = vox->voxels.items[end - 1];
        Column column = 0;
        int count = 0;
        for (; end > 0 && vox->voxels.items[end - 1].x == top.x && vox->voxels.items[end - 1].z == top.z; end--) {
            const FrayVoxel *voxel = &vox->voxels.items[end - 1];
            column |= (Column)1 << voxel->y;
            grid->pool.items[grid->pool.count + (size_t)count++] =
                (FrayBlock){.y = (uint8_t)voxel->y, .colour = voxel->colour};
        }
        grid_adopt_column(grid,
                          grid_index(grid, top.x + (FRAY_MAP_SIDE - size.x) / 2, top.z + (FRAY_MAP_SIDE - size.z) / 2),
                          column, count);
    }
    return grid;
}

bool fray_vox_from_grid(const FrayGrid *grid, FrayVox *vox, FrayError *error) {
    FrayCell low = fray_grid_size(grid), high = {0};
    *vox = (FrayVox){0};
    if (grid->block_count > FRAY_VOX_MAX_VOXELS)
        return fray_fail(error, "a .vox may have %d voxels, and this map has %zu blocks", FRAY_VOX_MAX_VOXELS,
                         grid->block_count);
    if (!fray_list_reserve(&vox->voxels, grid->block_count))
        return fray_fail_memory(error);
    for (FrayCell cell = {0}; cell.z < grid->size_z; cell.z++)
        for (cell.x = 0; cell.x < grid->size_x; cell.x++)
            for (cell.y = fray_grid_height(grid, cell.x, cell.z) - 1; cell.y >= 0; cell.y--) {
                FrayBlock block;
                if (!fray_grid_block(grid, cell, &block))
                    continue;
                vox->voxels.items[vox->voxels.count++] =
                    (FrayVoxel){(uint16_t)cell.x, (uint16_t)cell.y, (uint16_t)cell.z, block.colour & 0xffffff};
                low = cell_min(low, cell);
                high = cell_max(high, cell);
            }
    for (size_t i = 0; i < vox->voxels.count; i++) {
        FrayVoxel *voxel = &vox->voxels.items[i];
        *voxel = (FrayVoxel){(uint16_t)(voxel->x - low.x), (uint16_t)(voxel->y - low.y), (uint16_t)(voxel->z - low.z),
                             voxel->colour};
    }
    if (vox->voxels.count)
        vox->size = (FrayCell){high.x - low.x + 1, high.y - low.y + 1, high.z - low.z + 1};
    return true;
}
