// Adding and finding structures, and the stream of their changes.
#include "structure/structures.h"

#include <string.h>

#define USUAL_STOREY_M 3.6f
#define FINEST_M 0.5f
#define COARSEST_M 1.25f
#define WANTED_CELLS 500000.0f

enum { MAX_SHOCKS = 512 };

FrayStructures *fray_structures_create(FrayError *error) {
    FrayStructures *all = FRAY_NEW(FrayStructures, error);
    if (all)
        all->land = box_round(v3(0, 0, 0), STRUCTURES_M);
    return all;
}

static void free_grid(Structure *structure) {
    void *blocks[] = {structure->owners, structure->planes,       structure->kinds, structure->coats,
                      structure->levels, structure->utilisations, structure->slots};
    for (int i = 0; i < COUNT_OF(blocks); i++)
        free(blocks[i]);
    *structure = (Structure){structure->info, structure->boxes, .phase = GONE, .changed_low = 1};
    structure->info.owners = NULL;
    structure->info.utilisations = NULL;
}

void fray_structures_destroy(FrayStructures *all) {
    if (!all)
        return;
    FOR_EACH_PART (part, all)
        free(part->probes);
    FOR_EACH (Structure *, structure, all->all) {
        free_grid(*structure);
        free(*structure);
    }
    void *blocks[] = {all->all.items,  all->placings.items, all->busy.items,   all->waiting.items,
                      all->parts,      all->edits.items,    all->shocks.items, all->trampled.items,
                      all->runs.items, all->bearings.items, all->strips.items, all->contacts.items};
    for (int i = 0; i < COUNT_OF(blocks); i++)
        free(blocks[i]);
    free(all);
}

void fray_structure_remove(FrayStructures *all, Structure *structure) {
    free_grid(structure);
    structure->info.is_gone = true;
    structure->info.height_m = structure->info.utilisation = structure->info.standing_share = 0;
    fray_cells_give(all, structure, 0, 0, FRAY_CELL_GONE, false);
}

static float snapped(float value, float from, float step) {
    return from + step * roundf((value - from) / step);
}

static void snap_rooms(const FrayStructure *info, FrayVolume *volume) {
    if (volume->interior == FRAY_SOLID_THROUGH)
        return;
    Vec3 corner = info->corner, cell = info->cell_m;
    float top = snapped(volume->base.y + volume->size.y, 0, cell.y);
    volume->base.y = snapped(volume->base.y, 0, cell.y);
    volume->size.y = max_float(top - volume->base.y, cell.y);
    if (volume->sides || volume->yaw != 0 || volume->twist != 0)
        return;
    float x = snapped(volume->base.x - volume->size.x / 2, corner.x, cell.x),
          z = snapped(volume->base.z - volume->size.z / 2, corner.z, cell.z);
    volume->size.x = max_float(snapped(volume->base.x + volume->size.x / 2, corner.x, cell.x) - x, cell.x);
    volume->size.z = max_float(snapped(volume->base.z + volume->size.z / 2, corner.z, cell.z) - z, cell.z);
    volume->base = v3(x + volume->size.x / 2, volume->base.y, z + volume->size.z / 2);
}

static void measure_volumes(Structure *structure) {
    FrayStructure *info = &structure->info;
    info->box = EMPTY_BOX;
    for (int i = 0; i < info->volume_count; i++) {
        structure->boxes[i] = fray_volume_box(&info->volumes[i]);
        box_add(&info->box, structure->boxes[i].low);
        box_add(&info->box, structure->boxes[i].high);
    }
}

static float spacing_for(float width_m, float wanted_m) {
    return width_m < wanted_m ? wanted_m : width_m / roundf(width_m / wanted_m);
}

/// There is a border of empty cells on every side but the bottom.
static void lay_grid(Structure *structure, FrayVolume *volumes, float storey_m) {
    FrayStructure *info = &structure->info;
    measure_volumes(structure);
    Vec3 size = box_size(info->box);
    float wanted_m = clamp(cbrtf(size.x * info->box.high.y * size.z / WANTED_CELLS), FINEST_M, COARSEST_M);
    info->storey_layers = max_int(round_int(storey_m / wanted_m), 3);
    Vec3 cell = info->cell_m = v3(spacing_for(volumes->size.x, wanted_m), storey_m / (float)info->storey_layers,
                                  spacing_for(volumes->size.z, wanted_m));
    info->corner = v3(volumes->base.x - max_float(volumes->size.x, cell.x) / 2, 0,
                      volumes->base.z - max_float(volumes->size.z, cell.z) / 2);
    for (int i = 0; i < info->volume_count; i++)
        snap_rooms(info, &volumes[i]);
    measure_volumes(structure);
    FrayCell low = cell_under(v3_add(built_to_grid(structure, info->box.low), v3(-0.99f, 0, -0.99f)));
    info->corner = grid_to_built(structure, v3((float)low.x, 0, (float)low.z));
    info->size = cell_under(v3_add(built_to_grid(structure, info->box.high), v3(1.99f, 1.99f, 1.99f)));
}

static int bucket_at(float value) {
    return clamp_int(floor_int(clamp(value, -STRUCTURES_M, STRUCTURES_M) / BUCKET_M) + BUCKETS_ACROSS / 2, 0,
                     BUCKETS_ACROSS - 1);
}

static CellBox buckets_under(FrayBox box) {
    return (CellBox){{bucket_at(box.low.x), 0, bucket_at(box.low.z)},
                     {bucket_at(box.high.x), 0, bucket_at(box.high.z)}};
}

/// With room for the cells that stand proud of its volumes.
static FrayBox reach_of(const Structure *structure) {
    return (FrayBox){structure->info.corner, grid_to_built(structure, cell_as_vector(structure->info.size))};
}

bool fray_structure_enlist(FrayStructures *all, Structure *structure) {
    measure_volumes(structure);
    CellBox under = buckets_under(reach_of(structure));
    if (!fray_list_reserve(&all->placings, (under.high.x - under.low.x + 1) * (under.high.z - under.low.z + 1)) ||
        !fray_list_push(&all->all, structure))
        return false;
    FOR_EACH_CELL (bucket, under) {
        uint32_t *first = &all->buckets[bucket.z * BUCKETS_ACROSS + bucket.x];
        all->placings.items[all->placings.count++] = (Placing){structure->info.number, *first};
        *first = (uint32_t)all->placings.count;
    }
    return true;
}

static bool check(const FrayStructures *all, const FrayStructureDef *def, FrayError *error) {
    if (all->all.count == FRAY_MAX_STRUCTURES)
        return fray_fail(error, "a scene has at most %d structures", FRAY_MAX_STRUCTURES);
    if (def->volume_count < 1 || def->volume_count > (def->model ? 1 : FRAY_MAX_VOLUMES) ||
        (unsigned)def->standing > FRAY_STAND_IN || !(def->storey_m == 0 || is_within(def->storey_m, 1.5f, 20)))
        return fray_fail(error, "a structure has 1 to %d volumes, or one and a model; and storeys of 1.5 to 20 m",
                         FRAY_MAX_VOLUMES);
    for (int i = 0; i < def->volume_count; i++)
        if (!fray_volume_check(&def->volumes[i], error))
            return def->volume_count == 1 ? fray_fail_at(error, "the structure") : fray_fail_at(error, "volume %d", i);
    return true;
}

static bool check_grid(const Structure *structure, FrayError *error) {
    FrayCell size = structure->info.size;
    return structure->info.standing >= FRAY_UNBREAKABLE ||
           (max_int(size.x, max_int(size.y, size.z)) <= FRAY_MAX_STRUCTURE_SIDE &&
            cell_count(structure) <= FRAY_MAX_STRUCTURE_CELLS) ||
           fray_fail(error, "the structure would have %d by %d by %d cells: the most is %d a side, and %d in all",
                     size.x, size.y, size.z, FRAY_MAX_STRUCTURE_SIDE, FRAY_MAX_STRUCTURE_CELLS);
}

Structure *fray_structure_create(const FrayStructures *all, int volume_count, FrayError *error) {
    Structure *structure =
        fray_allocate(1, sizeof *structure + (size_t)volume_count * (sizeof(FrayVolume) + sizeof(FrayBox)), error);
    if (!structure)
        return NULL;
    FrayVolume *volumes = (FrayVolume *)(structure + 1);
    *structure = (Structure){{(uint32_t)all->all.count, .volumes = volumes, volume_count,
                              .utilisation = 1 / FRAY_SAFETY_FACTOR, .standing_share = 1},
                             (FrayBox *)(volumes + volume_count),
                             .changed_low = 1};
    return structure;
}

const FrayStructure *fray_structures_add(FrayStructures *all, const FrayStructureDef *def, FrayError *error) {
    Structure *structure = check(all, def, error) ? fray_structure_create(all, def->volume_count, error) : NULL;
    if (!structure)
        return NULL;
    FrayVolume *volumes = memcpy(structure + 1, def->volumes, (size_t)def->volume_count * sizeof *volumes);
    structure->info.tag = def->tag;
    structure->info.standing = def->model ? FRAY_BREAKABLE : def->standing;
    structure->info.is_model = def->model;
    if (!def->model)
        lay_grid(structure, volumes, def->storey_m > 0 ? def->storey_m : USUAL_STOREY_M);
    bool is_sound = (!def->model || fray_structure_measure_model(structure, volumes, def->model, error)) &&
                    check_grid(structure, error);
    if (is_sound)
        measure_volumes(structure);
    structure->info.height_m = structure->info.box.high.y;
    if (!is_sound || !(((!def->model || fray_structure_shape_model(all, structure, def->model)) &&
                        fray_structure_enlist(all, structure)) ||
                       fray_fail_memory(error))) {
        all->is_starved = false;
        free_grid(structure);
        free(structure);
        return NULL;
    }
    while (def->model && structure->phase < AWAKE)
        fray_structure_stir(all, structure);
    return &structure->info;
}

const FrayStructure *fray_structures_at(const FrayStructures *all, uint32_t number) {
    return number < all->all.count ? &all->all.items[number]->info : NULL;
}

const FrayStructurePart *fray_structures_next_part(const FrayStructures *all, const FrayStructurePart *after) {
    for (int slot = after ? (int)((const Part *)after - all->parts) + 1 : 0; slot < all->part_end; slot++)
        if (all->parts[slot].structure)
            return &all->parts[slot].info;
    return NULL;
}

const FrayStructurePart *fray_structures_part(const FrayStructures *all, const FrayStructure *structure, int owner) {
    const Part *part =
        structure && owner > FRAY_CELL_STANDING ? part_of(all, all->all.items[structure->number], owner) : NULL;
    return part ? &part->info : NULL;
}

/// Each is visited from the first bucket that it shares with the box.
void fray_structures_visit(const FrayStructures *all, FrayBox box,
                           void (*visit)(void *context, const FrayStructure *structure), void *context) {
    CellBox under = buckets_under(box);
    FOR_EACH_CELL (bucket, under)
        for (uint32_t at = all->buckets[bucket.z * BUCKETS_ACROSS + bucket.x]; at;
             at = all->placings.items[at - 1].next) {
            const Structure *structure = all->all.items[all->placings.items[at - 1].structure];
            FrayBox reach = reach_of(structure);
            if (structure->phase != GONE && boxes_meet(reach, box) &&
                cell_equal(cell_max(buckets_under(reach).low, under.low), bucket))
                visit(context, &structure->info);
        }
}

void fray_structures_set_land(FrayStructures *all, FrayBox land) {
    all->land = land;
}

void fray_cells_give(FrayStructures *all, Structure *structure, size_t first, int count, int owner, bool opens_faces) {
    FrayCellEdit edit = {structure->info.number, (uint32_t)first, (uint16_t)count, (uint8_t)owner, opens_faces};
    FrayCellEdit *last = all->edits.count ? &all->edits.items[all->edits.count - 1] : NULL;
    if (count)
        memset(structure->owners + first, owner, (size_t)count);
    if (count && last && last->count && last->first + last->count == first && last->structure == edit.structure &&
        last->owner == owner && last->opens_faces == opens_faces)
        last->count += edit.count; // The grid's border ends it with its row.
    else
        structures_got(all, fray_list_push(&all->edits, edit));
}

void fray_structures_shock(FrayStructures *all, FrayShock shock) {
    if (all->shocks.count < MAX_SHOCKS)
        structures_got(all, fray_list_push(&all->shocks, shock));
}

void fray_structure_make_busy(FrayStructures *all, Structure *structure) {
    FOR_EACH (Structure *, busy, all->busy)
        if (*busy == structure)
            return;
    structures_got(all, fray_list_push(&all->busy, structure));
}

FrayStructureChanges fray_structures_changes(const FrayStructures *all) {
    return (FrayStructureChanges){all->edits.items, all->edits.count, all->shocks.items, all->shocks.count};
}

void fray_structures_forget_changes(FrayStructures *all) {
    all->edits.count = all->shocks.count = 0;
}
