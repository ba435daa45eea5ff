// Saving and loading structures: see docs/formats.md. They must have been flushed, so that none is half awake.
#include "structure/structures.h"

#include <limits.h>

static void keep_volume(Archive *archive, FrayVolume *volume) {
    fray_keep_vector(archive, &volume->base, KEEP_LIMIT);
    fray_keep_vector(archive, &volume->size, KEEP_LIMIT);
    KEEP_INT(archive, volume->fabric, 0, FRAY_FABRICS - 1);
    KEEP_BITS(archive, volume->paint);
    KEEP_INT(archive, volume->interior, 0, FRAY_ROOMS_AND_CORE);
    KEEP_INT(archive, volume->sides, 0, FRAY_MAX_CORNERS);
    KEEP_FLOATS(archive, KEEP_LIMIT, &volume->yaw, &volume->twist, &volume->taper_x, &volume->taper_z,
                &volume->lean_x_m, &volume->lean_z_m);
    fray_archive_require(archive, fray_volume_check(volume, NULL), "a structure's volume");
}

static void keep_info(Archive *archive, Structure *structure) {
    FrayStructure *info = &structure->info;
    KEEP_BITS(archive, info->tag);
    KEEP_INT(archive, info->standing, 0, FRAY_STAND_IN);
    KEEP_BOOL(archive, info->is_model);
    int longest = info->standing >= FRAY_UNBREAKABLE ? 10000 : FRAY_MAX_STRUCTURE_SIDE;
    fray_keep_vector(archive, &info->corner, KEEP_LIMIT);
    KEEP_REAL(archive, info->cell_m.x, 0.01, 10);
    KEEP_REAL(archive, info->cell_m.y, 0.01, 10);
    KEEP_REAL(archive, info->cell_m.z, 0.01, 10);
    KEEP_INT(archive, info->size.x, 3, longest);
    KEEP_INT(archive, info->size.y, 2, longest);
    KEEP_INT(archive, info->size.z, 3, longest);
    KEEP_INT(archive, info->storey_layers, 3, 400);
    fray_archive_require(archive,
                         info->standing >= FRAY_UNBREAKABLE || cell_count(structure) <= FRAY_MAX_STRUCTURE_CELLS,
                         "a structure's size");
    KEEP_FLOATS(archive, KEEP_LIMIT, &info->height_m, &info->utilisation, &info->standing_share);
    KEEP_BOOL(archive, info->has_fallen);
    fray_keep_vector(archive, &info->fallen_centre, KEEP_LIMIT);
}

static void keep_cells(Archive *archive, Structure *structure) {
    int top = structure->info.size.y - 1;
    for (Coat *coat = structure->coats; coat < structure->coats + structure->coat_count; coat++) {
        KEEP_INT(archive, coat->fabric, 0, FRAY_FABRICS - 1);
        KEEP_BITS(archive, coat->paint);
    }
    for (int y = 0; y <= top; y++) {
        Level *level = &structure->levels[y];
        KEEP_FLOATS(archive, 1e9f, &level->intact_area, &level->intact_slenderness, &structure->utilisations[y]);
        KEEP_REAL(archive, level->load_share, 0, 2);
    }
    KEEP_REAL(archive, structure->strength, 1e-6, 1e15);
    KEEP_AS(structure->intact_cells, fray_keep_count(archive, structure->intact_cells, cell_count(structure), 0));
    KEEP_INT(archive, structure->changed_low, 0, top + 1);
    KEEP_INT(archive, structure->changed_high, 0, top);
    KEEP_INT(archive, structure->worst_layer, 0, top);
    KEEP_INT(archive, structure->due_step, 0, INT_MAX);
    KEEP_INT(archive, structure->groan_step, 0, INT_MAX);
    fray_keep_bytes(archive, structure->owners, cell_count(structure));
    _Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "kinds are kept as they lie in memory");
    fray_keep_bytes(archive, structure->kinds, cell_count(structure) * sizeof *structure->kinds);
}

static void keep_structure(Archive *archive, FrayStructures *all, size_t number) {
    Structure *structure = archive->out ? all->all.items[number] : NULL;
    int count =
        (int)fray_keep_int(archive, structure ? structure->info.volume_count : 0, 1, FRAY_MAX_VOLUMES, "volumes");
    if (!structure && !fray_archive_got(archive, (structure = fray_structure_create(all, count, NULL)))) {
        free(structure);
        return;
    }
    for (int i = 0; i < count; i++)
        keep_volume(archive, (FrayVolume *)&structure->info.volumes[i]);
    keep_info(archive, structure);
    if (!archive->out && (archive->has_failed || !fray_archive_got(archive, fray_structure_enlist(all, structure)))) {
        free(structure);
        return;
    }
    bool is_gone = fray_keep_int(archive, structure->phase == GONE, 0, 1, "is_gone");
    int coats = (int)fray_keep_count(archive, (size_t)structure->coat_count, KIND_COAT + 1, 8);
    fray_archive_require(archive,
                         coats ? !is_gone && structure->info.standing < FRAY_UNBREAKABLE &&
                                     3 * cell_count(structure) <= fray_reader_left(&archive->in)
                               : is_gone || !structure->info.is_model,
                         "a structure's cells");
    if (archive_is_loading(archive) && is_gone)
        fray_structure_remove(all, structure);
    if (archive_is_loading(archive) && coats &&
        fray_archive_got(archive, fray_structure_allocate(all, structure, coats)))
        fray_structure_finish_waking(all, structure);
    if (coats && !archive->has_failed)
        keep_cells(archive, structure);
}

static Structure *keep_awake(Archive *archive, FrayStructures *all, const Structure *structure) {
    size_t number = (size_t)fray_keep_int(archive, structure ? structure->info.number : 0, 0,
                                          (int64_t)all->all.count - 1, "a structure's number");
    return !archive->has_failed &&
                   fray_archive_require(archive, all->all.items[number]->phase == AWAKE, "a structure sleeps")
               ? all->all.items[number]
               : NULL;
}

/// Its mass, inertia and probes follow from its cells.
static void keep_part(Archive *archive, FrayStructures *all, int slot) {
    Part *part = &all->parts[slot];
    Structure *structure = keep_awake(archive, all, part->structure);
    KEEP_INT(archive, part->info.owner, FRAY_CELL_STANDING + 1, OWNERS - 1);
    if (!structure || !fray_archive_require(archive, !structure->slots[part->info.owner], "two parts have one owner"))
        return;
    if (archive_is_loading(archive)) {
        *part = (Part){{&structure->info, part->info.owner, .low = structure->info.size}, .structure = structure};
        structure->slots[part->info.owner] = (uint16_t)(slot + 1);
        structure->part_count++;
    }
    fray_keep_motion(archive, &part->info.motion);
    fray_keep_vector(archive, &part->info.origin, KEEP_LIMIT);
    KEEP_BITS(archive, part->stamp);
    KEEP_INT(archive, part->shatters, 0, 100);
    KEEP_INT(archive, part->fall, 0, FALL_PANCAKE);
    fray_keep_vector(archive, &part->pivot, KEEP_LIMIT);
    fray_keep_vector(archive, &part->axis, 1.01f);
    KEEP_INT(archive, part->front, -1, structure->info.size.y);
    KEEP_FLOATS(archive, 1000, &part->angle, &part->snap_angle, &part->rate, &part->eaten, &part->crushed_m);
    KEEP_FLOATS(archive, 1e9f, &part->least_m, &part->age_s, &part->still_s, &part->calm_s);
    for (Support *support = part->supports; support < part->supports + SUPPORTS; support++) {
        KEEP_INT(archive, support->structure, 0, (int64_t)all->all.count - 1);
        KEEP_BITS(archive, support->stamp);
        KEEP_INT(archive, support->owner, 0, OWNERS - 1);
    }
}

/// Whether every cell has an owner and a coat that exist, and the border is empty.
static bool survey(FrayStructures *all, Structure *structure) {
    FrayCell last = whole_grid(structure).high;
    size_t at = 0;
    for (int y = 0; y <= last.y; y++)
        for (int z = 0; z <= last.z; z++)
            for (int x = 0; x <= last.x; x++, at++) {
                int owner = structure->owners[at];
                Part *part = part_of(all, structure, owner);
                if (owner == FRAY_CELL_OUTSIDE || owner == FRAY_CELL_GONE)
                    continue;
                if (x == 0 || z == 0 || x == last.x || y == last.y || z == last.z ||
                    (structure->kinds[at] & KIND_COAT) >= structure->coat_count ||
                    (!part && owner != FRAY_CELL_STANDING && owner != FRAY_CELL_ROOM))
                    return false;
                structure->standing_cells += owner == FRAY_CELL_STANDING;
                if (part) {
                    part->info.low = cell_min(part->info.low, (FrayCell){x, y, z});
                    part->info.high = cell_max(part->info.high, (FrayCell){x, y, z});
                }
            }
    return true;
}

void fray_structures_keep(Archive *archive, FrayStructures *all) {
    size_t count = fray_keep_count(archive, all->all.count, FRAY_MAX_STRUCTURES, 100);
    for (size_t number = 0; number < count && !archive->has_failed; number++)
        keep_structure(archive, all, number);
    KEEP_BITS(archive, all->random.state);
    KEEP_BITS(archive, all->stamp);
    KEEP_INT(archive, all->step, 0, INT_MAX / 2);
    KEEP_INT(archive, all->part_end, 0, all->parts ? FRAY_MAX_PARTS : 0);
    for (int slot = 0; slot < all->part_end; slot++)
        if (fray_keep_int(archive, all->parts[slot].structure != NULL, 0, 1, "a part's slot"))
            keep_part(archive, all, slot);
    size_t busy = fray_keep_count(archive, all->busy.count, count, 4);
    for (size_t i = 0; i < busy; i++) {
        Structure *structure = keep_awake(archive, all, archive->out ? all->busy.items[i] : NULL);
        if (structure)
            fray_structure_make_busy(all, structure);
    }
    FOR_EACH (Structure *, structure, all->all)
        if (archive_is_loading(archive) && (*structure)->phase == AWAKE)
            fray_archive_require(archive, survey(all, *structure), "a structure's cells");
    FOR_EACH_PART (part, all)
        if (archive_is_loading(archive) && fray_archive_require(archive, part->info.high.x > 0, "a part has no cells"))
            fray_part_review(all, part);
    fray_archive_got(archive, !all->is_starved);
}
