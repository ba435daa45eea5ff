// Parts: making them from joined cells, measuring them, and keeping them within their budgets.
#include "structure/structures.h"

#include <string.h>

#define CRUMB_M3 14.0f
#define CLOSEST_PROBES_M 2.0f

enum { PROBES_A_SIDE = 16, MOST_AT_ONCE = 48 };

/// Sums over a mass's cells, in cells.
typedef struct Mass {
    Part *part; ///< NULL if it crumbles, or stands.
    uint32_t root;
    double cells, first[3], second[3][3];
    CellBox box;
    FrayCell buckets;
    float *scores;
} Mass;

void fray_part_wake(FrayStructures *all, Part *part) {
    part->stamp = ++all->stamp;
    part->age_s = part->info.motion.resting ? 0 : part->age_s;
    part->still_s = 0;
    part->info.motion.resting = false;
}

static void release(Part *part) {
    part->structure->slots[part->info.owner] = 0;
    part->structure->part_count--;
    free(part->probes);
    *part = (Part){0};
}

void fray_part_crumble(FrayStructures *all, Part *part, FrayShockKind kind) {
    Structure *structure = part->structure;
    size_t cells = fray_clear(all, structure, part, part_box(structure, part), v3(0, 0, 0), v3(0, 0, 0));
    fray_structures_shock(all, (FrayShock){kind, &structure->info, part->info.motion.pose.position,
                                           part->info.motion.velocity, part->info.radius_m,
                                           (float)cells * cell_m3(structure)});
    release(part);
    fray_structure_make_busy(all, structure);
}

Part *fray_part_add(FrayStructures *all, Structure *structure, const Part *like) {
    int owner = FRAY_CELL_STANDING + 1, slot = 0;
    while (owner < OWNERS && structure->slots[owner])
        owner++;
    while (slot < all->part_end && all->parts[slot].structure)
        slot++;
    if (owner == OWNERS || slot == FRAY_MAX_PARTS)
        return NULL;
    Part *part = &all->parts[slot];
    all->part_end = max_int(all->part_end, slot + 1);
    *part = (Part){{&structure->info, (uint8_t)owner, {.pose.rotation = NO_ROTATION}, .low = structure->info.size},
                   structure,
                   .is_stale = true};
    if (like) {
        part->info.motion = like->info.motion;
        part->info.origin = like->info.origin;
        part->shatters = like->shatters;
    }
    structure->slots[owner] = (uint16_t)(slot + 1);
    structure->part_count++;
    fray_part_wake(all, part);
    return part;
}

void fray_part_take(FrayStructures *all, Structure *structure, Part *part, size_t cell) {
    size_t across = (size_t)structure->info.size.x, deep = (size_t)structure->info.size.z;
    FrayCell at = {(int)(cell % across), (int)(cell / across / deep), (int)(cell / across % deep)};
    fray_cells_give(all, structure, cell, 1, part ? part->info.owner : FRAY_CELL_GONE, true);
    structure->changed_low =
        structure->changed_low > structure->changed_high ? at.y : min_int(structure->changed_low, at.y);
    structure->changed_high = max_int(structure->changed_high, at.y);
    structure->standing_cells--;
    if (!part)
        return;
    part->info.low = cell_min(part->info.low, at);
    part->info.high = cell_max(part->info.high, at);
}

static void add_run(Mass *mass, const Run *run) {
    double count = run->x1 - run->x0, middle[3] = {(run->x0 + run->x1) / 2.0, run->y + 0.5, run->z + 0.5};
    mass->box = mass->cells > 0 ? mass->box : (CellBox){{run->x0, run->y, run->z}, {0, 0, 0}};
    mass->box = (CellBox){cell_min(mass->box.low, (FrayCell){run->x0, run->y, run->z}),
                          cell_max(mass->box.high, (FrayCell){run->x1 - 1, run->y, run->z})};
    mass->cells += count;
    for (int a = 0; a < 3; a++) {
        mass->first[a] += count * middle[a];
        for (int b = 0; b < 3; b++)
            mass->second[a][b] += count * (middle[a] * middle[b] + (a != b   ? 0
                                                                    : a == 0 ? count * count / 12
                                                                             : 1.0 / 12));
    }
}

/// Its cells stay where they are in the world, and move as they did.
static void weigh(Part *part, const Mass *mass) {
    const Structure *structure = part->structure;
    FrayStructurePart *info = &part->info;
    float spread[3][3];
    for (int a = 0; a < 3; a++)
        for (int b = 0; b < 3; b++)
            spread[a][b] = (float)((mass->second[a][b] - mass->first[a] * mass->first[b] / mass->cells) / mass->cells) *
                           v3_part(structure->info.cell_m, a) * v3_part(structure->info.cell_m, b);
    float trace = spread[0][0] + spread[1][1] + spread[2][2];
    part->inertia = (FrayMatrix){{trace - spread[0][0], -spread[0][1], -spread[0][2]},
                                 {-spread[1][0], trace - spread[1][1], -spread[1][2]},
                                 .z = {-spread[2][0], -spread[2][1], trace - spread[2][2]}};
    Vec3 origin =
        grid_to_built(structure, v3((float)(mass->first[0] / mass->cells), (float)(mass->first[1] / mass->cells),
                                    (float)(mass->first[2] / mass->cells)));
    Vec3 position = part_to_world(part, origin);
    info->motion.velocity = motion_at(&info->motion, position);
    info->motion.pose.position = position;
    info->origin = origin;
    info->low = mass->box.low;
    info->high = mass->box.high;
    info->mass_kg = (float)mass->cells * structure->cell_kg;
    Vec3 below = v3_sub(origin, grid_to_built(structure, cell_as_vector(info->low))),
         above = v3_sub(part_size_m(part), below);
    info->radius_m =
        v3_length(v3(max_float(below.x, above.x), max_float(below.y, above.y), max_float(below.z, above.z)));
    part->cells = (size_t)mass->cells;
    part->is_stale = false;
}

/// Its box is divided into buckets, each of which gives its outermost cell.
static bool lay_buckets(Mass *mass) {
    Part *part = mass->part;
    Vec3 size = part_size_m(part);
    int count = MOST_PROBES + 1;
    part->spacing_m = max_float(cbrtf(size.x * size.y * size.z / 80), CLOSEST_PROBES_M) / 1.15f;
    while (count > MOST_PROBES) {
        part->spacing_m *= 1.15f;
        mass->buckets = cell_min(cell_max(cell_under(v3_add(v3_scale(size, 1 / part->spacing_m), v3(0.5f, 0.5f, 0.5f))),
                                          (FrayCell){2, 2, 2}),
                                 (FrayCell){PROBES_A_SIDE, PROBES_A_SIDE, PROBES_A_SIDE});
        count = mass->buckets.x * mass->buckets.y * mass->buckets.z;
    }
    free(part->probes);
    part->probes = malloc((size_t)count * sizeof(Vec3));
    part->probe_count = 0;
    mass->scores = calloc((size_t)count, sizeof(float));
    return part->probes && mass->scores;
}

static void offer_probes(Mass *mass, const Run *run) {
    FrayCell low = mass->box.low, size = cell_add(cell_sub(mass->box.high, low), (FrayCell){1, 1, 1}),
             buckets = mass->buckets;
    int row = ((run->y - low.y) * buckets.y / size.y * buckets.z + (run->z - low.z) * buckets.z / size.z) * buckets.x;
    float y = ((float)(run->y - low.y) + 0.5f) / (float)size.y - 0.5f,
          z = ((float)(run->z - low.z) + 0.5f) / (float)size.z - 0.5f;
    int stride = max_int(size.x / buckets.x / 2, 1);
    for (int at = run->x0; at < run->x1; at = at == run->x1 - 1 ? run->x1 : min_int(at + stride, run->x1 - 1)) {
        float x = ((float)(at - low.x) + 0.5f) / (float)size.x - 0.5f, score = 1 + x * x + y * y + z * z;
        int bucket = row + (at - low.x) * buckets.x / size.x;
        if (score > mass->scores[bucket]) {
            mass->scores[bucket] = score;
            mass->part->probes[bucket] = cell_middle(mass->part->structure, (FrayCell){at, run->y, run->z});
        }
    }
}

static void keep_probes(Mass *mass) {
    Part *part = mass->part;
    for (int i = 0; i < mass->buckets.x * mass->buckets.y * mass->buckets.z; i++)
        if (mass->scores[i] > 0)
            part->probes[part->probe_count++] = v3_sub(part->probes[i], part->info.origin);
}

enum { STANDS = -1, CRUMBLES = -2 };

/// Puts each root's fate in its `top`: one of those two, or its place among the masses, of which the first is largest.
static int choose_masses(FrayStructures *all, Structure *structure, const Part *part, Mass *masses) {
    Run *runs = all->runs.items;
    double least = fmin(CRUMB_M3 / cell_m3(structure), fmax((double)structure->intact_cells / 8, 2));
    int count = 0;
    for (size_t i = all->runs.count; !part && i-- > 0 && runs[i].y == 0;)
        runs[runs[i].parent].top = STANDS;
    for (uint32_t i = 0; i < all->runs.count; i++) {
        if (runs[i].parent != i || runs[i].top == STANDS)
            continue;
        runs[i].top = CRUMBLES;
        int at = runs[i].cells < least ? MOST_AT_ONCE : count;
        for (count += at < MOST_AT_ONCE;
             runs[i].cells >= least && at > 0 && runs[masses[at - 1].root].cells < runs[i].cells; at--)
            masses[at].root = masses[at - 1].root;
        masses[at].root = i;
    }
    for (int i = 0; i < count; i++)
        runs[masses[i].root].top = i;
    return count;
}

static void hand_out(FrayStructures *all, Structure *structure, const Part *part, Mass *masses) {
    size_t standing = 0;
    int top = -1;
    FOR_EACH (const Run, run, all->runs) {
        const Run *root = &all->runs.items[run->parent];
        Mass *mass = root->top >= 0 && masses[root->top].part ? &masses[root->top] : NULL;
        int owner = mass ? mass->part->info.owner : root->top == STANDS ? FRAY_CELL_STANDING : FRAY_CELL_GONE;
        if (mass)
            add_run(mass, run);
        if (owner != part_owner(part))
            fray_cells_give(all, structure, cell_index(structure, run->x0, run->y, run->z), run->x1 - run->x0, owner,
                            !mass);
        if (owner == FRAY_CELL_GONE && root == run) {
            Vec3 point = part_to_world(part, cell_middle(structure, (FrayCell){run->x0, run->y, run->z}));
            float volume_m3 = (float)run->cells * cell_m3(structure);
            fray_structures_shock(all, (FrayShock){FRAY_SHOCK_CRUMB, &structure->info, point,
                                                   part ? motion_at(&part->info.motion, point) : v3(0, 0, 0),
                                                   cbrtf(volume_m3), volume_m3});
        }
        standing += owner == FRAY_CELL_STANDING ? (size_t)(run->x1 - run->x0) : 0;
        top = owner == FRAY_CELL_STANDING ? max_int(top, run->y) : top;
    }
    if (part)
        return;
    structure->standing_cells = standing;
    structure->info.standing_share = (float)standing / (float)(structure->intact_cells + !structure->intact_cells);
    structure->info.height_m = min_float((float)(top + 1) * structure->info.cell_m.y, structure->info.box.high.y);
}

static void measure(FrayStructures *all, Mass *masses, int count) {
    for (Mass *mass = masses; mass < masses + count; mass++) {
        if (!mass->part)
            continue;
        weigh(mass->part, mass);
        fray_part_file(all, mass->part);
        if (!structures_got(all, lay_buckets(mass))) {
            fray_part_crumble(all, mass->part, FRAY_SHOCK_CRUMB);
            mass->part = NULL;
        }
    }
    FOR_EACH (const Run, run, all->runs)
        if (all->runs.items[run->parent].top >= 0 && masses[all->runs.items[run->parent].top].part)
            offer_probes(&masses[all->runs.items[run->parent].top], run);
    for (Mass *mass = masses; mass < masses + count; mass++) {
        if (mass->part)
            keep_probes(mass);
        free(mass->scores);
    }
}

Part *fray_parts_separate(FrayStructures *all, Structure *structure, Part *part) {
    Mass masses[MOST_AT_ONCE + 1] = {0};
    int count = choose_masses(all, structure, part, masses);
    for (int i = 0; i < count; i++)
        masses[i].part = part && i == 0 ? part : fray_part_add(all, structure, part);
    hand_out(all, structure, part, masses);
    measure(all, masses, count);
    if (part && count == 0) {
        release(part);
        fray_structure_make_busy(all, structure);
    }
    return masses[0].part;
}

void fray_part_review(FrayStructures *all, Part *part) {
    if (fray_sweep(all, part->structure, part->info.owner, part_box(part->structure, part), NULL, NULL))
        fray_parts_separate(all, part->structure, part);
    else
        fray_part_crumble(all, part, FRAY_SHOCK_CRUMB);
}

bool fray_structures_throw(FrayStructures *all, uint32_t number, FrayVec3 built, const FrayMotion *motion,
                           FrayError *error) {
    if (!(v3_length(built) + v3_length(motion->pose.position) < 4 * STRUCTURES_M) ||
        !(v3_length(motion->velocity) + v3_length(motion->spin) < 1000) ||
        !is_within(quat_dot(motion->pose.rotation, motion->pose.rotation), 0.99f, 1.01f))
        return fray_fail(error,
                         "a structure must be thrown within the scene, with a unit rotation and at under 1000 m/s");
    if (!fray_structures_wake(all, number, error))
        return false;
    Structure *structure = all->all.items[number];
    Part *part =
        structure->phase == AWAKE && structure->standing_cells > 0 ? fray_part_add(all, structure, NULL) : NULL;
    if (!part)
        return fray_fail(error, "nothing stands of structure %u, or there is no room for another part", number);
    for (size_t cell = 0; cell < cell_count(structure); cell++)
        if (structure->owners[cell] == FRAY_CELL_STANDING)
            fray_part_take(all, structure, part, cell);
    part->info.origin = built;
    part->info.motion = (FrayMotion){motion->pose, motion->velocity, motion->spin, false};
    fray_part_review(all, part);
    fray_structure_make_busy(all, structure);
    return true;
}
