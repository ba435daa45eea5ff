// Whether a structure still stands, and if not, how it gives way.
#include "structure/structures.h"

#include <string.h>

#define EVEN_SHARE 0.62f ///< If the mean stress is more of the peak than this, a level is crushed and does not tip.
#define SLENDEREST 9.0f
#define TALL_REMNANT_M 12.0f
#define LEAST_LEAN 0.11f ///< A hinge lies at least this far behind the weight, for each metre that the weight is above.

/// Weights are in cells.
typedef struct Verdict {
    Structure *structure;
    float excess; ///< Of the worst failure: its utilisation, times its weight so that the greater goes first.
    int layer;
    FrayStrip extent;
    Vec3 centre, direction; ///< Of the weight; and that it tips in, or zero.
    float edge_m;           ///< How far the section reaches that way, from the weight.
} Verdict;

static Vec3 centre_of(const Structure *structure, const Load *load) {
    Vec3 at = {(float)(load->above->x / load->above->cells), (float)(load->layer + load->above->top + 1) / 2,
               (float)(load->above->z_moment / load->above->cells)};
    return v3_times(at, structure->info.cell_m);
}

static FraySection solve(const Structure *structure, const Load *load, float tensile) {
    Vec3 centre = centre_of(structure, load);
    return fray_section_solve(load->strips, load->strip_count, (float)load->above->cells, centre.x, centre.z, tensile);
}

static float height_above(const Structure *structure, const Load *load) {
    return (float)(load->above->top + 1 - load->layer) * structure->info.cell_m.y;
}

static void calibrate(void *context, const Load *load) {
    Structure *structure = context;
    FraySection section = solve(structure, load, INFINITY);
    Level *level = &structure->levels[load->layer];
    level->intact_area += section.area;
    level->intact_slenderness =
        max_float(level->intact_slenderness, height_above(structure, load) / section.thinnest_m);
    level->load_share += (float)load->above->cells;
    structure->utilisations[load->layer] = max_float(structure->utilisations[load->layer], section.peak);
    // What is built to overhang is also built not to crack.
    structure->strength = max_float(
        structure->strength, max_float(FRAY_SAFETY_FACTOR * section.peak, -1.5f * section.least / FRAY_TENSILE_SHARE));
}

static size_t drop_loose_cells(FrayStructures *all, Structure *structure) {
    size_t dropped = 0;
    for (size_t i = all->runs.count; i-- > 0 && all->runs.items[i].y == 0;)
        all->runs.items[all->runs.items[i].parent].top = -1;
    FOR_EACH (const Run, run, all->runs)
        if (all->runs.items[run->parent].top >= 0) {
            memset(structure->owners + cell_index(structure, run->x0, run->y, run->z), FRAY_CELL_OUTSIDE,
                   (size_t)(run->x1 - run->x0));
            dropped += (size_t)(run->x1 - run->x0);
        } else {
            structure->intact_cells += (size_t)(run->x1 - run->x0);
        }
    return dropped;
}

static void find_worst(Structure *structure) {
    structure->worst_layer = 0;
    for (int y = 0; y < structure->info.size.y; y++)
        structure->worst_layer =
            structure->utilisations[y] > structure->utilisations[structure->worst_layer] ? y : structure->worst_layer;
    structure->info.utilisation = structure->utilisations[structure->worst_layer];
}

void fray_structure_weigh(FrayStructures *all, Structure *structure) {
    size_t layers = (size_t)structure->info.size.y;
    for (size_t dropped = 1; dropped > 0; structure->info.loose_cells += dropped) {
        memset(structure->levels, 0, layers * sizeof(Level));
        memset(structure->utilisations, 0, layers * sizeof(float));
        structure->strength = 1e-6f;
        structure->intact_cells = 0;
        dropped = fray_sweep(all, structure, FRAY_CELL_STANDING, whole_grid(structure), calibrate, structure)
                      ? drop_loose_cells(all, structure)
                      : 0;
    }
    structure->standing_cells = structure->intact_cells;
    for (size_t y = 0; y < layers; y++) {
        structure->levels[y].load_share /= (float)structure->intact_cells + 1;
        structure->utilisations[y] /= structure->strength;
    }
    find_worst(structure);
}

static void sentence(Verdict *verdict, const Load *load, FraySection whole, bool is_even) {
    const Structure *structure = verdict->structure;
    Vec3 centre = centre_of(structure, load), off = v3(centre.x - whole.x, 0, centre.z - whole.z);
    verdict->layer = load->layer;
    verdict->centre = v3_add(structure->info.corner, centre);
    verdict->direction = is_even                  ? v3(0, 0, 0)
                         : v3_length(off) > 0.01f ? v3_unit(off)
                                                  : v3_from_angles((float)load->above->cells, 0);
    verdict->edge_m = -INFINITY;
    verdict->extent = *load->strips;
    for (const FrayStrip *strip = load->strips; strip < load->strips + load->strip_count; strip++) {
        Vec3 corner = {verdict->direction.x > 0 ? strip->x1 : strip->x0, 0,
                       verdict->direction.z > 0 ? strip->z1 : strip->z0};
        verdict->edge_m = max_float(verdict->edge_m, v3_dot(v3_level(v3_sub(corner, centre)), verdict->direction));
        verdict->extent =
            (FrayStrip){min_float(verdict->extent.x0, strip->x0), max_float(verdict->extent.x1, strip->x1),
                        min_float(verdict->extent.z0, strip->z0), max_float(verdict->extent.z1, strip->z1)};
    }
}

static void judge(void *context, const Load *load) {
    Verdict *verdict = context;
    Structure *structure = verdict->structure;
    const Level *level = &structure->levels[load->layer];
    float tensile = FRAY_TENSILE_SHARE * structure->strength, height_m = height_above(structure, load);
    FraySection whole = solve(structure, load, INFINITY);
    Verdict tried = *verdict;
    bool is_unbraced = height_m > TALL_REMNANT_M && whole.area < 0.9f * level->intact_area &&
                       height_m / whole.thinnest_m > max_float(SLENDEREST, 1.5f * level->intact_slenderness);
    if (is_unbraced || whole.least < -tensile || whole.peak > structure->strength)
        sentence(&tried, load, whole, !is_unbraced && (float)load->above->cells / whole.area > EVEN_SHARE * whole.peak);
    float utilisation =
        min_float((whole.least < -tensile ? solve(structure, load, tensile) : whole).peak / structure->strength, 99);
    structure->utilisations[load->layer] = max_float(structure->utilisations[load->layer], utilisation);
    tried.excess = utilisation > 1 || is_unbraced ? (float)load->above->cells * clamp(utilisation, 1, 3) : 0;
    if (tried.excess > verdict->excess)
        *verdict = tried;
}

/// Takes out the failing level, where this weight bore on it.
static void give_way(FrayStructures *all, Structure *structure, const Verdict *verdict) {
    Vec3 cell = structure->info.cell_m;
    bool is_even = v3_length(verdict->direction) == 0;
    int lowest = max_int(verdict->layer - 1, 0);
    CellBox box = {{round_int(verdict->extent.x0 / cell.x), lowest, round_int(verdict->extent.z0 / cell.z)},
                   {round_int(verdict->extent.x1 / cell.x) - 1,
                    lowest + (is_even ? structure->info.storey_layers - 1 : 0),
                    round_int(verdict->extent.z1 / cell.z) - 1}};
    size_t crushed = fray_clear(all, structure, NULL, box, v3(0, 0, 0), v3(0, 0, 0));
    Vec3 point = v3(verdict->centre.x, (float)lowest * cell.y, verdict->centre.z);
    fray_structures_shock(
        all, (FrayShock){FRAY_SHOCK_FAILED, &structure->info, point, verdict->direction,
                         hypotf(verdict->extent.x1 - verdict->extent.x0, verdict->extent.z1 - verdict->extent.z0) / 2,
                         (float)crushed * cell_m3(structure)});
    Part *part = fray_sweep(all, structure, FRAY_CELL_STANDING, whole_grid(structure), NULL, NULL)
                     ? fray_parts_separate(all, structure, NULL)
                     : NULL;
    if (part && is_even)
        fray_part_pancake(part);
    else if (part)
        fray_part_hinge(all, part,
                        v3_along(point, verdict->direction,
                                 min_float(verdict->edge_m, -LEAST_LEAN * (part->info.origin.y - point.y))),
                        verdict->direction);
}

typedef struct Shedding {
    FrayStructures *all;
    Structure *structure;
    Part *part;
    bool has_begun;
} Shedding;

static void shed(void *context, size_t cell) {
    Shedding *shedding = context;
    if (!shedding->has_begun)
        shedding->part = fray_part_add(shedding->all, shedding->structure, NULL);
    shedding->has_begun = true;
    fray_part_take(shedding->all, shedding->structure, shedding->part, cell);
}

/// Each way of failing changes what the next would find, so one that does anything leaves the rest for the next check.
void fray_structure_check(FrayStructures *all, Structure *structure) {
    int low = structure->changed_low, high = structure->changed_high, storey = structure->info.storey_layers;
    Verdict verdict = {.structure = structure};
    size_t standing = structure->standing_cells;
    memset(structure->utilisations, 0, (size_t)structure->info.size.y * sizeof(float));
    if (!fray_sweep(all, structure, FRAY_CELL_STANDING, whole_grid(structure), judge, &verdict))
        return;
    find_worst(structure);
    Part *island = fray_parts_separate(all, structure, NULL);
    if (island)
        fray_part_pancake(island);
    if (island && structure->info.standing == FRAY_FLIMSY) // Or a pole would land on its end, and stay so.
        island->info.motion.spin = v3_from_angles(fray_random_float(&all->random, 0, TAU), 0);
    if (standing - structure->standing_cells > standing / 50)
        return;
    if (verdict.excess > 0) {
        give_way(all, structure, &verdict);
        return;
    }
    Shedding shedding = {all, .structure = structure};
    structure->changed_low = 1;
    structure->changed_high = 0;
    fray_overreach(all, structure, max_int(low - 2 * storey, 0), high + 2 * storey, shed, &shedding);
    if (shedding.part)
        fray_part_review(all, shedding.part);
}
