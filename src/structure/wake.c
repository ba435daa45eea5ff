// From volumes to cells, in slices (STR-2, STR-3, STR-6). A cell that a volume touches at all is in it, so that however
// a wall slants, its cells share faces.
#include "structure/structures.h"

#include <string.h>

#define COLUMNS_M 7.0f
#define CORE_SHARE 0.36f
#define GRAZE 0.02f ///< A smaller share of a cell is no overlap.

enum { SLICE_CELLS = 60000 };

/// Layers of one byte a column, for while it wakes. The first three take turns.
enum { POSTS = 3, SCRATCH, PLANES };

static size_t plane_size(const Structure *structure) {
    return (size_t)structure->info.size.x * (size_t)structure->info.size.z;
}

static uint8_t *plane(const Structure *structure, int which) {
    return structure->planes + (size_t)which * plane_size(structure);
}

bool fray_structure_allocate(FrayStructures *all, Structure *structure, int coat_count) {
    size_t layers = (size_t)structure->info.size.y;
    Structure made = *structure;
    all->parts = all->parts ? all->parts : calloc(FRAY_MAX_PARTS, sizeof(Part));
    void *blocks[] = {made.owners = malloc(cell_count(structure)),
                      made.kinds = calloc(cell_count(structure), sizeof(uint16_t)),
                      made.planes = calloc(PLANES, plane_size(structure)),
                      made.coats = calloc((size_t)coat_count, sizeof(Coat)),
                      made.levels = calloc(layers, sizeof(Level)),
                      made.utilisations = calloc(layers, sizeof(float)),
                      made.slots = calloc(OWNERS, sizeof(uint16_t))};
    bool has_room = all->parts;
    for (int i = 0; i < COUNT_OF(blocks); i++)
        has_room = has_room && blocks[i];
    for (int i = 0; !has_room && i < COUNT_OF(blocks); i++)
        free(blocks[i]);
    if (!structures_got(all, has_room))
        return false;
    const FrayVolume *first = structure->info.volumes;
    memset(made.owners, FRAY_CELL_OUTSIDE, cell_count(structure));
    made.coat_count = coat_count;
    made.cell_kg = fray_fabric_def(first->fabric)->density_kg_m3 * cell_m3(structure) *
                   (first->interior ? 0.4f : 1); // Cells are thicker than walls.
    *structure = made;
    return true;
}

void fray_structure_rouse(FrayStructures *all, Structure *structure) {
    if (structure->phase != ASLEEP || !structures_got(all, fray_list_reserve(&all->busy, 1)) ||
        !fray_structure_allocate(all, structure, structure->info.volume_count + 1))
        return;
    for (int i = 0; i < structure->info.volume_count; i++)
        structure->coats[i + 1] = (Coat){structure->info.volumes[i].fabric, structure->info.volumes[i].paint};
    structure->phase = SHAPING;
    fray_structure_make_busy(all, structure);
}

typedef struct Interval {
    float low, high;
} Interval;

/// Widens an interval of x by the part of an edge that lies in a row.
static void meet_row(Vec3 a, Vec3 b, float z, Interval *xs) {
    float low = max_float(min_float(a.z, b.z), z + GRAZE / 2), high = min_float(max_float(a.z, b.z), z + 1 - GRAZE / 2);
    for (int end = 0; low <= high && end < 2; end++) {
        float x = lerp(a.x, b.x, fabsf(b.z - a.z) < 1e-6f ? (float)end : ((end ? high : low) - a.z) / (b.z - a.z));
        *xs = (Interval){min_float(xs->low, x), max_float(xs->high, x)};
    }
}

/// The first and last cells of an interval; at least one.
static void cells_of(float low, float high, int size, int cells[2]) {
    cells[0] = clamp_int(floor_int(min_float(low + GRAZE, (low + high) / 2)), 0, size - 2);
    cells[1] = clamp_int(floor_int(high - GRAZE), cells[0], size - 2);
}

static size_t shape_layer(Structure *structure, int index, int y, uint16_t kind) {
    const FrayVolume *volume = &structure->info.volumes[index];
    Vec3 rings[2][FRAY_MAX_CORNERS];
    FrayBox box = EMPTY_BOX;
    int corners = 0, rows[2], xs[2];
    size_t cells = 0;
    for (int end = 0; end < 2; end++) {
        corners = fray_volume_outline(
            volume, saturate(((float)(y + end) * structure->info.cell_m.y - volume->base.y) / volume->size.y),
            rings[end]);
        for (int i = 0; i < corners; i++)
            box_add(&box, rings[end][i] = built_to_grid(structure, rings[end][i]));
    }
    cells_of(box.low.z, box.high.z, structure->info.size.z, rows);
    for (int z = max_int(rows[0], 1); z <= rows[1]; z++) {
        Interval row = {INFINITY, -INFINITY};
        for (int i = 0; i < corners; i++) {
            meet_row(rings[0][i], rings[0][(i + 1) % corners], (float)z, &row);
            meet_row(rings[1][i], rings[1][(i + 1) % corners], (float)z, &row);
            meet_row(rings[0][i], rings[1][i], (float)z, &row);
        }
        if (row.low > row.high)
            continue;
        cells_of(row.low, row.high, structure->info.size.x, xs);
        for (size_t at = cell_index(structure, max_int(xs[0], 1), y, z); at <= cell_index(structure, xs[1], y, z);
             at++, cells++) {
            structure->owners[at] = FRAY_CELL_STANDING;
            structure->kinds[at] = kind;
        }
    }
    return cells + 20 * (size_t)(rows[1] - rows[0] + 1);
}

static size_t shape_volume(Structure *structure, int index) {
    const FrayVolume *volume = &structure->info.volumes[index];
    bool is_plumb = volume->twist == 0 && volume->taper_x == 0 && volume->taper_z == 0 && volume->lean_x_m == 0 &&
                    volume->lean_z_m == 0;
    int layers[2];
    size_t work = 0;
    cells_of(volume->base.y / structure->info.cell_m.y, (volume->base.y + volume->size.y) / structure->info.cell_m.y,
             structure->info.size.y, layers);
    for (int y = layers[0]; y <= layers[1]; y++)
        work +=
            shape_layer(structure, index, y,
                        (uint16_t)((index + 1) | (volume->interior ? KIND_ROOMY | (is_plumb ? KIND_PLUMB : 0) : 0)));
    return work / 4;
}

static void mark_ring(Structure *structure, FrayCell low, FrayCell high) {
    FOR_EACH_CELL (cell, cell_box_meet((CellBox){{low.x, 0, low.z}, {high.x, 0, high.z}}, whole_grid(structure)))
        plane(structure, POSTS)[cell_index(structure, cell.x, 0, cell.z)] |=
            cell.x == low.x || cell.x == high.x || cell.z == low.z || cell.z == high.z;
}

/// Columns divide the first volume evenly, and go on beyond it at the same pitch.
static void mark_posts(Structure *structure) {
    const FrayStructure *info = &structure->info;
    Vec3 size = info->volumes->size, from = v3_along(info->volumes->base, size, -0.5f);
    Vec3 pitch = v3(size.x < COLUMNS_M ? COLUMNS_M : size.x / ceilf(size.x / COLUMNS_M - 0.1f), 1,
                    size.z < COLUMNS_M ? COLUMNS_M : size.z / ceilf(size.z / COLUMNS_M - 0.1f));
    int extra = info->cell_m.x < 0.75f && info->box.high.y > 30;
    Vec3 inward = v3_scale(info->cell_m, (float)extra / 2);
    CellBox bays = {cell_under(v3_level(v3_over(v3_sub(info->box.low, from), pitch))),
                    cell_under(v3_level(v3_over(v3_sub(info->box.high, from), pitch)))};
    FOR_EACH_CELL (bay, bays) {
        Vec3 at = v3_add(from, v3_times(cell_as_vector(bay), pitch));
        FrayCell cell = cell_under(built_to_grid(structure, v3_sub(at, inward)));
        mark_ring(structure, cell, cell_add(cell, (FrayCell){extra, 0, extra}));
    }
    for (const FrayVolume *volume = info->volumes; volume < info->volumes + info->volume_count; volume++)
        if (volume->interior == FRAY_ROOMS_AND_CORE)
            mark_ring(structure,
                      cell_under(built_to_grid(structure, v3_along(volume->base, volume->size, -CORE_SHARE / 2))),
                      cell_under(built_to_grid(structure, v3_along(volume->base, volume->size, CORE_SHARE / 2))));
}

/// Marks the cells of a layer that have rooms' cells on all eight sides.
static void find_inner(Structure *structure, int y) {
    size_t across = (size_t)structure->info.size.x, count = plane_size(structure);
    const uint16_t *kinds = structure->kinds + (size_t)y * count;
    uint8_t *rows = plane(structure, SCRATCH), *inner = plane(structure, y % 3);
    for (size_t at = 1; at + 1 < count; at++)
        rows[at] = (kinds[at - 1] & kinds[at] & kinds[at + 1] & KIND_ROOMY) != 0;
    for (size_t at = across; at + across < count; at++)
        inner[at] = rows[at - across] & rows[at] & rows[at + across];
}

/// From the top down, so that a plumb wall is carried on through the rooms below it.
static void furnish_layer(Structure *structure, int y) {
    size_t count = plane_size(structure);
    bool is_slab = (y + 1) % structure->info.storey_layers == 0;
    if (y > 0)
        find_inner(structure, y - 1);
    const uint8_t *above = plane(structure, (y + 1) % 3), *own = plane(structure, y % 3),
                  *below = y > 0 ? plane(structure, (y - 1) % 3) : own;
    uint8_t *posts = plane(structure, POSTS), *owners = structure->owners + (size_t)y * count;
    uint16_t *kinds = structure->kinds + (size_t)y * count;
    for (size_t at = 0; at < count; at++) {
        if (!(kinds[at] & KIND_ROOMY))
            continue;
        posts[at] |= !own[at] && kinds[at] & KIND_PLUMB;
        if (!(above[at] & own[at] & below[at]))
            continue;
        bool is_under_another = (kinds[at + count] & KIND_COAT) && ((kinds[at + count] ^ kinds[at]) & KIND_COAT) &&
                                !structure->info.is_model;
        if (is_slab || posts[at] || is_under_another)
            kinds[at] &= ~KIND_COAT;
        else
            owners[at] = FRAY_CELL_ROOM;
    }
}

static void tie(void *context, size_t cell) {
    ((Structure *)context)->kinds[cell] |= KIND_TIED;
}

void fray_structure_finish_waking(FrayStructures *all, Structure *structure) {
    free(structure->planes);
    structure->planes = NULL;
    structure->phase = AWAKE;
    structure->info.owners = structure->owners;
    structure->info.utilisations = structure->utilisations;
    fray_cells_give(all, structure, 0, 0, FRAY_CELL_STANDING, false);
}

size_t fray_structure_stir(FrayStructures *all, Structure *structure) {
    size_t work = 0;
    int layers = structure->info.size.y;
    while (work < SLICE_CELLS && structure->phase < AWAKE) {
        int *cursor = &structure->cursor;
        if (structure->phase == SHAPING && *cursor < structure->info.volume_count) {
            work += shape_volume(structure, (*cursor)++);
        } else if (structure->phase == SHAPING) {
            mark_posts(structure);
            find_inner(structure, *cursor = layers - 2);
            structure->phase = FURNISHING;
        } else if (structure->phase == FURNISHING) {
            furnish_layer(structure, *cursor);
            structure->phase = (*cursor)-- > 0 ? FURNISHING : WEIGHING;
            work += plane_size(structure);
        } else if (structure->phase == WEIGHING) {
            fray_structure_weigh(all, structure);
            structure->phase = TYING;
            work += cell_count(structure);
        } else {
            fray_overreach(all, structure, 0, layers, tie, structure);
            fray_structure_finish_waking(all, structure);
            work += cell_count(structure);
        }
    }
    return work;
}

bool fray_structures_wake(FrayStructures *all, uint32_t number, FrayError *error) {
    Structure *structure = number < all->all.count ? all->all.items[number] : NULL;
    if (!structure || structure->info.standing >= FRAY_UNBREAKABLE)
        return fray_fail(error, "there is no structure %u that can wake", number);
    fray_structure_rouse(all, structure);
    while (structure->phase > ASLEEP && structure->phase < AWAKE)
        fray_structure_stir(all, structure);
    bool was_starved = all->is_starved;
    all->is_starved = false;
    return !was_starved || fray_fail_memory(error);
}
