// A structure in the shape of a voxel model (STR-7).
#include "structure/structures.h"

#define COARSEST_M 1.25f
#define FINEST_M 0.02f

/// Each voxel becomes this many cells a side.
static int split_of(const Structure *structure, const FrayVox *model) {
    return (structure->info.size.y - 1) / model->size.y;
}

bool fray_structure_measure_model(Structure *structure, FrayVolume *volume, const FrayVox *model, FrayError *error) {
    FrayCell size = model->size;
    if (model->voxels.count == 0 || min_int(size.x, min_int(size.y, size.z)) < 1 ||
        max_int(size.x, max_int(size.y, size.z)) > UINT16_MAX)
        return fray_fail(error, "the model has no voxels");
    FOR_EACH (const FrayVoxel, voxel, model->voxels)
        if (voxel->x >= size.x || voxel->y >= size.y || voxel->z >= size.z)
            return fray_fail(error, "the model has a voxel outside its size");
    float voxel_m = volume->size.y / (float)size.y;
    int split = (int)ceilf(voxel_m / COARSEST_M);
    if (voxel_m < FINEST_M)
        return fray_fail(error, "at %g m tall, the model's voxels would be under %g m", volume->size.y, FINEST_M);
    FrayStructure *info = &structure->info;
    *volume = (FrayVolume){v3_level(volume->base), v3_scale(cell_as_vector(size), voxel_m), volume->fabric,
                           volume->paint, .interior = volume->interior};
    info->cell_m = v3_scale(v3(1, 1, 1), voxel_m / (float)split);
    info->size = (FrayCell){size.x * split + 2, size.y * split + 1, size.z * split + 2};
    info->corner = v3_level(v3_sub(v3_along(volume->base, volume->size, -0.5f), info->cell_m));
    info->storey_layers = max_int(round_int(3.6f / info->cell_m.y), 3);
    return fray_volume_check(volume, error) || fray_fail_at(error, "the model at that height");
}

static int colour_gap(uint32_t a, uint32_t b) {
    return abs((int)(a >> 16 & 255) - (int)(b >> 16 & 255)) + abs((int)(a >> 8 & 255) - (int)(b >> 8 & 255)) +
           abs((int)(a & 255) - (int)(b & 255));
}

/// When the coats run out, the nearest serves.
static int coat_for(Structure *structure, uint32_t colour) {
    int best = 1;
    for (int coat = 1; coat < structure->coat_count; coat++)
        best = colour_gap(structure->coats[coat].paint, colour) < colour_gap(structure->coats[best].paint, colour)
                   ? coat
                   : best;
    if (structure->coat_count > KIND_COAT || (best < structure->coat_count && structure->coats[best].paint == colour))
        return best;
    structure->coats[structure->coat_count] = (Coat){structure->info.volumes->fabric, colour};
    return structure->coat_count++;
}

bool fray_structure_shape_model(FrayStructures *all, Structure *structure, const FrayVox *model) {
    if (!fray_structure_allocate(all, structure, KIND_COAT + 1))
        return false;
    int split = split_of(structure, model), coat = 0;
    structure->coat_count = 1;
    FOR_EACH (const FrayVoxel, voxel, model->voxels) {
        FrayCell low = {voxel->x * split + 1, voxel->y * split, voxel->z * split + 1};
        coat = coat && structure->coats[coat].paint == voxel->colour ? coat : coat_for(structure, voxel->colour);
        FOR_EACH_CELL (cell, ((CellBox){low, cell_add(low, (FrayCell){split - 1, split - 1, split - 1})})) {
            size_t at = cell_index(structure, cell.x, cell.y, cell.z);
            structure->owners[at] = FRAY_CELL_STANDING;
            structure->kinds[at] = (uint16_t)(coat | (structure->info.volumes->interior ? KIND_ROOMY : 0));
        }
    }
    structure->phase = SHAPING;
    structure->cursor = structure->info.volume_count;
    return true;
}
