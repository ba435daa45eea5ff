// Making, sharing and describing creatures.
#include "creature/creature.h"

#include <string.h>
#include <xxhash.h>

static size_t flesh_bytes(FrayCell size) {
    return sizeof(Flesh) + (size_t)(size.x * size.y * size.z) * sizeof(FrayTissue);
}

FrayCreature *fray_creature_create(CellBox box, float voxel_m, FrayError *error) {
    FrayCell size = {box.high.x - box.low.x + 3, box.high.y - box.low.y + 3, box.high.z - box.low.z + 3};
    FrayCreature *creature = FRAY_NEW(FrayCreature, error);
    Breed *breed = FRAY_NEW(Breed, error);
    Flesh *flesh = fray_allocate(1, flesh_bytes(size), error);
    if (!creature || !breed || !flesh) {
        free(creature);
        free(breed);
        free(flesh);
        return NULL;
    }
    breed->users = flesh->users = 1;
    breed->rig.clips = breed->clips;
    flesh->size = size;
    flesh->corner = cell_add(box.low, (FrayCell){-1, -1, -1});
    *creature = (FrayCreature){{.rig = &breed->rig, voxel_m}, breed, flesh};
    return creature;
}

FrayCreature *fray_creature_copy(const FrayCreature *creature, uint64_t id, FrayError *error) {
    FrayCreature *copy = FRAY_NEW(FrayCreature, error);
    if (!copy)
        return NULL;
    *copy = *creature;
    copy->breed->users++;
    copy->flesh->users++;
    if (copy->info.damage_count) // Its wounds make it a variant of its own.
        fray_creature_name_variant(copy);
    copy->info.id = id;
    return copy;
}

void fray_creature_destroy(FrayCreature *creature) {
    if (!creature)
        return;
    if (--creature->flesh->users == 0)
        free(creature->flesh);
    if (--creature->breed->users == 0) {
        free(creature->breed->frames);
        free(creature->breed);
    }
    free(creature);
}

bool fray_creature_own_flesh(FrayCreature *creature, FrayError *error) {
    if (creature->flesh->users == 1)
        return true;
    Flesh *own = malloc(flesh_bytes(creature->flesh->size));
    if (!own)
        return fray_fail_memory(error);
    memcpy(own, creature->flesh, flesh_bytes(creature->flesh->size));
    own->users = 1;
    creature->flesh->users--;
    creature->flesh = own;
    return true;
}

void fray_creature_name_variant(FrayCreature *creature) {
    const Breed *breed = creature->breed;
    const FraySkeleton *skeleton = &breed->rig.skeleton;
    const float scale[] = {creature->info.voxel_m, (float)creature->flesh->size.x, (float)creature->flesh->size.y,
                           creature->info.is_plant};
    uint64_t hash = XXH3_64bits(creature->flesh->cells, (size_t)flesh_cell_count(creature->flesh) * sizeof(FrayTissue));
    hash = XXH3_64bits_withSeed(scale, sizeof scale, XXH3_64bits_withSeed(breed->palette, sizeof breed->palette, hash));
    for (const FrayBone *bone = skeleton->bones; bone < skeleton->bones + skeleton->count; bone++)
        hash = XXH3_64bits_withSeed(bone, offsetof(FrayBone, is_limb), hash);
    creature->info.variant = hash + (uint64_t)breed->rig.clip_count;
}

/// Seams past the limit are left out: they would need a rig in which nearly every bone touches every other.
static void note_seam(Flesh *flesh, int a, int b, FrayCell here, FrayCell there) {
    Seam *seam = flesh->seams;
    while (seam < flesh->seams + flesh->seam_count &&
           (seam->bones[0] != min_int(a, b) || seam->bones[1] != max_int(a, b)))
        seam++;
    if (seam == flesh->seams + MAX_SEAMS)
        return;
    if (seam == flesh->seams + flesh->seam_count)
        flesh->seams[flesh->seam_count++] = (Seam){{min_int(a, b), max_int(a, b)}, NO_CELLS};
    seam->box = cells_with(cells_with(seam->box, here), there);
}

void fray_creature_survey(FrayCreature *creature) {
    Flesh *flesh = creature->flesh;
    FrayCreatureInfo *info = &creature->info;
    CellBox whole = NO_CELLS, inner = {{1, 1, 1}, cell_add(flesh->size, (FrayCell){-2, -2, -2})};
    info->voxel_count = info->bones = 0;
    flesh->seam_count = 0;
    for (int bone = 0; bone < FRAY_CREATURE_MAX_BONES; bone++)
        flesh->boxes[bone] = NO_CELLS;
    FOR_EACH_CELL (cell, inner) {
        const FrayTissue *tissue = &flesh->cells[flesh_index(flesh, cell)];
        if (!tissue->shade)
            continue;
        info->voxel_count++;
        info->bones |= (uint64_t)1 << tissue->bone;
        whole = cells_with(whole, cell);
        flesh->boxes[tissue->bone] = cells_with(flesh->boxes[tissue->bone], cell);
        for (int axis = 0; axis < 3; axis++) {
            const FrayTissue *next = tissue + grid_step(flesh->size, axis);
            if (next->shade && next->bone != tissue->bone)
                note_seam(flesh, tissue->bone, next->bone, cell, cell_add(cell, cell_of_side(axis)));
        }
    }
    info->low = info->voxel_count ? cell_add(whole.low, flesh->corner) : (FrayCell){0};
    info->high = info->voxel_count ? cell_add(whole.high, flesh->corner) : (FrayCell){-1, -1, -1};
}

/// Bone lies along each of the skeleton's bones, under at least the fur.
static FrayTissueRole layer_at(const FrayCreature *creature, int index, int depth) {
    const FrayBone *bone = &creature->breed->rig.skeleton.bones[creature->flesh->cells[index].bone];
    float core_m = max_float(0.9f * creature->info.voxel_m, 0.24f * bone->radius_m);
    if (depth > 1 &&
        distance_to_line(bone->from, bone->to, creature_point(creature, flesh_cell(creature->flesh, index))) < core_m)
        return FRAY_TISSUE_BONE;
    return depth == 1 ? FRAY_TISSUE_FUR : depth == 2 ? FRAY_TISSUE_FAT : FRAY_TISSUE_FLESH;
}

bool fray_creature_finish(FrayCreature *creature, FrayError *error) {
    Flesh *flesh = creature->flesh;
    int total = flesh_cell_count(flesh), count = 0;
    int *queue = fray_allocate(2 * (size_t)total, sizeof *queue, error);
    if (!queue)
        return false;
    int *depths = queue + total;
    for (int index = 0; index < total; index++)
        for (int side = 0; flesh->cells[index].shade && !depths[index] && side < 6; side++)
            if (!flesh->cells[index + grid_step(flesh->size, side)].shade)
                depths[queue[count++] = index] = 1;
    for (int next = 0; next < count; next++) {
        FrayTissue *tissue = &flesh->cells[queue[next]];
        tissue->role = tissue->layer = (uint8_t)layer_at(creature, queue[next], depths[queue[next]]);
        for (int side = 0; side < 6; side++) {
            int other = queue[next] + grid_step(flesh->size, side);
            if (!flesh->cells[other].shade || depths[other])
                continue;
            flesh->cells[other].shade = tissue->shade;
            depths[queue[count++] = other] = depths[queue[next]] + 1;
        }
    }
    free(queue);
    fray_creature_survey(creature);
    fray_creature_name_variant(creature);
    return true;
}

const FrayCreatureInfo *fray_creature_info(const FrayCreature *creature) {
    return &creature->info;
}

FrayTissue fray_creature_tissue(const FrayCreature *creature, FrayCell cell) {
    const Flesh *flesh = creature->flesh;
    if (!cell_equal(cell_min(cell_max(cell, creature->info.low), creature->info.high), cell) ||
        !creature->info.voxel_count)
        return (FrayTissue){0};
    return flesh->cells[flesh_index(flesh, cell_sub(cell, flesh->corner))];
}

static uint32_t halfway(uint32_t a, uint32_t b) {
    return (a >> 1 & 0x7f7f7f) + (b >> 1 & 0x7f7f7f);
}

/// A cut shows the layer that it went through, under a wash of blood.
uint32_t fray_creature_colour(const FrayCreature *creature, FrayTissue tissue, FrayGore gore) {
    static const uint32_t insides[][FRAY_TISSUE_BLOOD + 1] = {
        [FRAY_GORE_STUFFING] = {0, 0xffffff, 0xf07898, 0xf8d060, 0xfff4ec},
        [FRAY_GORE_BLOOD] = {0, 0xf0cc94, 0xb02834, 0xfff8e8, 0x980c14},
        [FRAY_GORE_OFF] = {0, 0x989090, 0x787070, 0xb8b0b0, 0x888080}};
    static const uint32_t plant[] = {0, 0xe0c040, 0xb8e070, 0xf4f0d0, 0xc8d838};
    uint32_t own = creature->breed->palette[tissue.shade];
    if (tissue.role == FRAY_TISSUE_FUR)
        return own;
    const uint32_t *inside = creature->info.is_plant ? plant : insides[(unsigned)gore % COUNT_OF(insides)];
    uint32_t layer = tissue.layer == FRAY_TISSUE_FUR ? halfway(own, inside[FRAY_TISSUE_BLOOD])
                                                     : inside[tissue.layer % FRAY_TISSUE_BLOOD];
    if (tissue.role != FRAY_TISSUE_BLOOD)
        return layer;
    uint32_t washed = halfway(layer, inside[FRAY_TISSUE_BLOOD]);
    return tissue.layer == FRAY_TISSUE_FUR ? washed : halfway(layer, washed);
}

bool fray_creature_to_vox(const FrayCreature *creature, FrayGore gore, FrayVox *vox, FrayError *error) {
    const FrayCreatureInfo *info = &creature->info;
    *vox = (FrayVox){.size = cell_add(cell_sub(info->high, info->low), (FrayCell){1, 1, 1})};
    if (!fray_list_reserve(&vox->voxels, info->voxel_count))
        return fray_fail_memory(error);
    FOR_EACH_CELL (cell, ((CellBox){info->low, info->high})) {
        FrayTissue tissue = fray_creature_tissue(creature, cell);
        FrayCell at = cell_sub(cell, info->low);
        if (tissue.shade && vox->voxels.count < info->voxel_count)
            vox->voxels.items[vox->voxels.count++] = (FrayVoxel){(uint16_t)at.x, (uint16_t)at.y, (uint16_t)at.z,
                                                                 fray_creature_colour(creature, tissue, gore)};
    }
    return true;
}
