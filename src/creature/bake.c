// Baking a pose into voxels.
//
// Each bone looks its posed cells up in the rest model, which leaves no holes in it. Each voxel is also carried forward
// to its own cell, which keeps thin parts in one piece. Where a joint has opened, the voxels of its seam are laid
// across the gap. Last, whatever has come to the surface is given fur.
#include "creature/creature.h"

#include <string.h>

enum { MOST_CELLS = 1 << 26, FARTHEST = 30000, MOST_SEAM_STEPS = 12, BLOCK = 8 };

/// A seam is two voxels thick, so copies this far apart overlap.
#define SEAM_STEP 1.2f

typedef struct Oven {
    const Flesh *flesh;
    FrayMatrix matrices[FRAY_CREATURE_MAX_BONES]; ///< From the flesh's cells to the grid's.
    FrayTissue *grid;
    FrayCell size, corner;
} Oven;

/// The inner loops take tissue as one word, and choose with masks: their branches could not be foreseen.
static inline uint32_t word_at(const FrayTissue *tissue) {
    uint32_t word;
    memcpy(&word, tissue, sizeof word);
    return word;
}

/// 0 unless the tissue is of a bone. Empty space is all zero, so it may pass for any.
static inline uint32_t word_of(const FrayTissue *tissue, int bone) {
    return word_at(tissue) & -(uint32_t)(tissue->bone == (uint8_t)bone);
}

/// The first to come to a cell keeps it.
static inline void put(FrayTissue *cell, uint32_t word) {
    uint32_t there = word_at(cell);
    there |= word & -(uint32_t)(there == 0);
    memcpy(cell, &there, sizeof there);
}

/// In 65536ths of a cell.
static inline FrayCell fixed(Vec3 a) {
    return (FrayCell){(int)(a.x * 65536), (int)(a.y * 65536), (int)(a.z * 65536)};
}

static inline uint32_t index_in(FrayCell size, FrayCell fixed_point) {
    return (uint32_t)(((fixed_point.z >> 16) * size.y + (fixed_point.y >> 16)) * size.x + (fixed_point.x >> 16));
}

static void posed_bounds(const FrayMatrix *m, CellBox box, Vec3 *low, Vec3 *high) {
    Vec3 half = v3_scale(v3_sub(cell_middle(box.high), v3_sub(cell_as_vector(box.low), v3(0.5f, 0.5f, 0.5f))), 0.5f);
    Vec3 middle = affine_point(m, v3_add(cell_as_vector(box.low), half));
    Vec3 reach = v3(fabsf(m->x.x) * half.x + fabsf(m->y.x) * half.y + fabsf(m->z.x) * half.z,
                    fabsf(m->x.y) * half.x + fabsf(m->y.y) * half.y + fabsf(m->z.y) * half.z,
                    fabsf(m->x.z) * half.x + fabsf(m->y.z) * half.y + fabsf(m->z.z) * half.z);
    *low = v3_sub(middle, reach);
    *high = v3_add(middle, reach);
}

static float safe_inverse(float value) {
    return 1 / (fabsf(value) > 1e-6f ? value : 1e-6f);
}

static inline unsigned is_of(const FrayTissue *tissue, int bone) {
    return (tissue->shade != 0) & (tissue->bone == bone);
}

/// A bit for each side on which a cell touches a bone.
static inline unsigned sides_on(const Flesh *flesh, const FrayTissue *at, int bone) {
    const int across = flesh->size.x, deep = across * flesh->size.y;
    return is_of(at + 1, bone) | is_of(at + across, bone) << 1 | is_of(at + deep, bone) << 2 |
           is_of(at - 1, bone) << 3 | is_of(at - across, bone) << 4 | is_of(at - deep, bone) << 5;
}

static bool is_on_seam(const Flesh *flesh, const FrayTissue *tissue, const Seam *seam) {
    int other = tissue->bone == seam->bones[0] ? seam->bones[1] : tissue->bone == seam->bones[1] ? seam->bones[0] : -1;
    return other >= 0 && sides_on(flesh, tissue, other);
}

static inline Vec3 times(Vec3 a, Vec3 b) {
    return v3(a.x * b.x, a.y * b.y, a.z * b.z);
}

/// Cells of the grid, with where the first lies in the flesh and how far on the next does.
typedef struct Row {
    FrayTissue *cell, *end;
    FrayCell rest, step;
} Row;

static inline void fill_bone(const Flesh *flesh, Row row, int bone) {
    const FrayCell size = flesh->size;
    for (; row.cell < row.end; row.cell++, row.rest = cell_add(row.rest, row.step))
        put(row.cell, word_of(&flesh->cells[index_in(size, row.rest)], bone));
}

static inline void fill_seam(const Flesh *flesh, Row row, const Seam *seam) {
    const FrayCell size = flesh->size;
    for (; row.cell < row.end; row.cell++, row.rest = cell_add(row.rest, row.step)) {
        const FrayTissue *tissue = &flesh->cells[index_in(size, row.rest)];
        if (((row.cell->shade == 0) & (tissue->shade != 0)) && is_on_seam(flesh, tissue, seam))
            *row.cell = *tissue;
    }
}

/// Fills the cells that a matrix puts a bone's voxels in; or, given a seam, that seam's.
__attribute__((always_inline)) static inline void look_up(Oven *oven, const FrayMatrix *matrix, CellBox box, int bone,
                                                          const Seam *seam) {
    const Flesh *flesh = oven->flesh;
    FrayMatrix back = affine_rigid_inverse(matrix);
    Vec3 low, high, inverse = v3(safe_inverse(back.x.x), safe_inverse(back.x.y), safe_inverse(back.x.z));
    posed_bounds(matrix, box, &low, &high);
    FrayCell from = cell_max(cell_under(low), (FrayCell){1, 1, 1}),
             span = cell_sub(cell_min(cell_under(high), cell_add(oven->size, (FrayCell){-2, -2, -2})), from);
    // A row is within the box, on each of its axes, for `half` a stretch either side of a middle.
    Vec3 reach = v3_scale(v3_add(cell_as_vector(cell_sub(box.high, box.low)), v3(1, 1, 1)), 0.5f);
    Vec3 half = times(reach, v3(fabsf(inverse.x), fabsf(inverse.y), fabsf(inverse.z))), rise = times(back.y, inverse);
    const FrayCell step = fixed(back.x), up = fixed(back.y), grid_size = oven->size;
    for (int z = from.z; z <= from.z + span.z; z++) {
        Vec3 start = affine_point(&back, cell_middle((FrayCell){from.x, from.y, z}));
        Vec3 middle = times(v3_sub(v3_add(cell_as_vector(box.low), reach), start), inverse);
        FrayCell row_start = fixed(start);
        FrayTissue *row = oven->grid + (z * grid_size.y + from.y) * grid_size.x + from.x;
        for (int y = 0; y <= span.y;
             y++, row += grid_size.x, middle = v3_sub(middle, rise), row_start = cell_add(row_start, up)) {
            Vec3 in = v3_sub(middle, half), out = v3_add(middle, half);
            float first = max_float(max_float(in.x, in.y), max_float(in.z, 0)),
                  last = min_float(min_float(out.x, out.y), min_float(out.z, (float)span.x));
            if (first > last)
                continue;
            int x = (int)(first + 0.9999f);
            Row cells = {row + x, row + (int)last + 1, cell_along(row_start, step, x), step};
            if (seam)
                fill_seam(flesh, cells, seam);
            else
                fill_bone(flesh, cells, bone);
        }
    }
}

static void carry_forward(Oven *oven, int bone) {
    const Flesh *flesh = oven->flesh;
    const FrayMatrix own = oven->matrices[bone], *matrix = &own;
    const CellBox box = flesh->boxes[bone];
    const FrayCell step = fixed(matrix->x), size = oven->size;
    FrayTissue *grid = oven->grid;
    for (int z = box.low.z; z <= box.high.z; z++)
        for (int y = box.low.y; y <= box.high.y; y++) {
            const FrayCell first = {box.low.x, y, z};
            const FrayTissue *row = &flesh->cells[flesh_index(flesh, first)], *tissue = row,
                             *last = row + box.high.x - box.low.x;
            while (tissue <= last && !word_of(tissue, bone))
                tissue++;
            if (tissue > last)
                continue;
            while (!word_of(last, bone))
                last--;
            FrayCell posed = cell_along(fixed(affine_point(matrix, cell_middle(first))), step, (int)(tissue - row));
            for (; tissue <= last; tissue++, posed = cell_add(posed, step))
                put(&grid[index_in(size, posed)], word_of(tissue, bone));
        }
}

/// Joins each pair of voxels that touch at rest with a line, and returns the widest gap.
static float stitch(Oven *oven, const Seam *seam) {
    const Flesh *flesh = oven->flesh;
    const FrayMatrix *far = &oven->matrices[seam->bones[0]];
    const Vec3 steps[] = {far->x, far->y, far->z, v3_scale(far->x, -1), v3_scale(far->y, -1), v3_scale(far->z, -1)};
    float widest = 0;
    FOR_EACH_CELL (cell, seam->box) {
        const FrayTissue *tissue = &flesh->cells[flesh_index(flesh, cell)];
        unsigned sides = is_of(tissue, seam->bones[1]) ? sides_on(flesh, tissue, seam->bones[0]) : 0;
        if (!sides)
            continue;
        Vec3 from = affine_point(&oven->matrices[seam->bones[1]], cell_middle(cell));
        for (Vec3 gap = v3_sub(affine_point(far, cell_middle(cell)), from); sides; sides &= sides - 1) {
            Vec3 line = v3_add(gap, steps[__builtin_ctz(sides)]);
            float length = max_float(max_float(fabsf(line.x), fabsf(line.y)), fabsf(line.z));
            for (int i = 1, count = 1 + (int)(length - 1e-3f); i < count; i++)
                put(&oven->grid[index_in(oven->size, fixed(v3_along(from, line, (float)i / (float)count)))],
                    word_at(tissue));
            widest = max_float(widest, length);
        }
    }
    return widest;
}

static void close_seam(Oven *oven, const Seam *seam) {
    const FrayMatrix *a = &oven->matrices[seam->bones[0]], *b = &oven->matrices[seam->bones[1]];
    Vec3 middle = v3_lerp(cell_middle(seam->box.low), cell_middle(seam->box.high), 0.5f);
    float gap = stitch(oven, seam);
    int steps = gap < 1.001f ? 0 : min_int(1 + (int)((gap - 1) / SEAM_STEP), MOST_SEAM_STEPS);
    for (int step = 1; step <= steps; step++) {
        float share = (float)step / (float)(steps + 1);
        FrayMatrix between = affine_axes(v3_lerp(a->x, b->x, share), v3_lerp(a->y, b->y, share));
        between.origin = v3_sub(v3_lerp(affine_point(a, middle), affine_point(b, middle), share),
                                affine_direction(&between, middle));
        look_up(oven, &between, seam->box, 0, seam);
    }
}

static bool is_rigid(const FrayMatrix *m) {
    float error = fabsf(v3_dot(m->x, m->x) - 1) + fabsf(v3_dot(m->y, m->y) - 1) + fabsf(v3_dot(m->x, m->y)) +
                  v3_distance(v3_cross(m->x, m->y), m->z);
    return error < 1e-3f && v3_length(m->origin) < FARTHEST;
}

static bool heat(Oven *oven, const FrayCreature *creature, const FrayMatrix *matrices, FrayBake *bake,
                 FrayError *error) {
    CellBox all = NO_CELLS;
    for (uint64_t bones = creature->info.bones; bones; bones &= bones - 1) {
        int bone = __builtin_ctzll(bones);
        FrayMatrix *own = &oven->matrices[bone];
        Vec3 low, high;
        *own = matrices[bone];
        own->origin = v3_add(v3_scale(own->origin, 1 / creature->info.voxel_m),
                             affine_direction(own, cell_as_vector(oven->flesh->corner)));
        if (!is_rigid(own))
            return fray_fail(error, "the matrix of bone %d must only turn, and move by less than %d voxels", bone,
                             FARTHEST);
        posed_bounds(own, oven->flesh->boxes[bone], &low, &high);
        all = cells_with(cells_with(all, cell_under(low)), cell_under(high));
    }
    oven->corner = cell_add(all.low, (FrayCell){-2, -2, -2});
    oven->size = cell_add(cell_sub(all.high, all.low), (FrayCell){5, 5, 5});
    oven->size.x += -oven->size.x & (BLOCK - 1);
    size_t cells = (size_t)oven->size.x * (size_t)oven->size.y * (size_t)oven->size.z;
    if (cells > MOST_CELLS || max_int(max_int(oven->size.x, oven->size.y), oven->size.z) > FARTHEST)
        return fray_fail(error, "the bones are too far apart to bake: %d by %d by %d voxels", oven->size.x,
                         oven->size.y, oven->size.z);
    for (int bone = 0; bone < FRAY_CREATURE_MAX_BONES; bone++)
        oven->matrices[bone].origin = v3_sub(oven->matrices[bone].origin, cell_as_vector(oven->corner));
    if (cells > bake->room_cells) {
        free(bake->room);
        bake->room = fray_allocate(cells + cells / 2, sizeof(FrayTissue), error);
        bake->room_cells = bake->room ? cells + cells / 2 : 0;
    }
    oven->grid = bake->room ? memset(bake->room, 0, cells * sizeof(FrayTissue)) : NULL;
    return oven->grid;
}

/// Whether it is of an inner layer, and has come to the surface.
static inline bool is_laid_bare(const FrayTissue *at, FrayCell size) {
    const int across = size.x, deep = across * size.y;
    // A shade less 1 is negative only where there is air.
    int air = (at[-1].shade - 1) | (at[1].shade - 1) | (at[-across].shade - 1) | (at[across].shade - 1) |
              (at[-deep].shade - 1) | (at[deep].shade - 1);
    return (air & -((at->role != FRAY_TISSUE_FUR) & (at->role != FRAY_TISSUE_BLOOD))) < 0;
}

/// It becomes fur, or by a cut, blood.
static FrayTissue as_seen(const FrayTissue *at, FrayCell size) {
    for (int side = 0; side < 6; side++)
        if (at[grid_step(size, side)].role == FRAY_TISSUE_BLOOD)
            return (FrayTissue){at->shade, at->bone, FRAY_TISSUE_BLOOD, at->layer};
    return (FrayTissue){at->shade, at->bone, FRAY_TISSUE_FUR, FRAY_TISSUE_FUR};
}

static inline bool is_air(const FrayTissue cells[BLOCK]) {
    uint64_t words[BLOCK / 2];
    memcpy(words, cells, sizeof words);
    return !(words[0] | words[1] | words[2] | words[3]);
}

/// Only their places. A block's are all written, and the empty ones then written over.
static bool list_voxels(const Oven *oven, FrayBake *bake) {
    const FrayCell size = oven->size, corner = oven->corner;
    for (int z = 1; z < size.z - 1; z++) {
        for (int y = 1; y < size.y - 1; y++) {
            const FrayTissue *row = oven->grid + (z * size.y + y) * size.x;
            if (!fray_list_reserve(bake, size.x))
                return false;
            FrayBakedVoxel *out = bake->items + bake->count;
            for (int x = 0; x < size.x; x += BLOCK) {
                if (is_air(row + x))
                    continue;
#pragma GCC unroll 8
                for (int i = 0; i < BLOCK; i++) {
                    out->x = (int16_t)(x + i + corner.x);
                    out->y = (int16_t)(y + corner.y);
                    out->z = (int16_t)(z + corner.z);
                    out += row[x + i].shade != 0;
                }
            }
            bake->count = (size_t)(out - bake->items);
        }
    }
    return true;
}

static void paint_voxels(const Oven *oven, const FrayCreature *creature, FrayGore gore, FrayBake *bake) {
    const FrayCell size = oven->size, corner = oven->corner;
    const FrayTissue *grid = oven->grid;
    const uint32_t *palette = creature->breed->palette;
    uint32_t insides[FRAY_TISSUE_BLOOD + 1];
    for (int layer = 0; layer < FRAY_TISSUE_BLOOD; layer++)
        insides[layer] = fray_creature_colour(creature, (FrayTissue){1, 0, (uint8_t)layer, (uint8_t)layer}, gore);
    for (FrayBakedVoxel *voxel = bake->items, *end = voxel + bake->count; voxel < end; voxel++) {
        const FrayTissue *at =
            grid + ((voxel->z - corner.z) * size.y + voxel->y - corner.y) * size.x + voxel->x - corner.x;
        if (is_laid_bare(at, size))
            voxel->tissue = as_seen(at, size);
        else
            voxel->tissue = *at;
        insides[FRAY_TISSUE_FUR] = palette[at->shade];
        if (voxel->tissue.role == FRAY_TISSUE_BLOOD)
            insides[FRAY_TISSUE_BLOOD] = fray_creature_colour(creature, voxel->tissue, gore);
        voxel->colour = insides[voxel->tissue.role];
    }
}

bool fray_creature_bake(const FrayCreature *creature, const FrayMatrix *matrices, FrayGore gore, FrayBake *bake,
                        FrayError *error) {
    Oven oven = {.flesh = creature->flesh};
    bake->count = 0;
    if (creature->info.voxel_count == 0)
        return true;
    if (!heat(&oven, creature, matrices, bake, error))
        return false;
    for (uint64_t bones = creature->info.bones; bones; bones &= bones - 1) {
        int bone = __builtin_ctzll(bones);
        look_up(&oven, &oven.matrices[bone], oven.flesh->boxes[bone], bone, NULL);
        carry_forward(&oven, bone);
    }
    for (int i = 0; i < oven.flesh->seam_count; i++)
        close_seam(&oven, &oven.flesh->seams[i]);
    if (!list_voxels(&oven, bake)) {
        bake->count = 0;
        return fray_fail_memory(error);
    }
    paint_voxels(&oven, creature, gore, bake);
    return true;
}

void fray_bake_free(FrayBake *bake) {
    free(bake->items);
    free(bake->room);
    *bake = (FrayBake){0};
}
