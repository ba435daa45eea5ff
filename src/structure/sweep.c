// One pass from the top down finds both what is joined and what each layer carries: just before a layer is joined on,
// the masses above it are exactly those that must find their own way down through it.
#include "structure/structures.h"

#include <string.h>

typedef struct Sweep {
    FrayStructures *all;
    const Structure *structure;
    LoadVisitor *visit;
    void *context;
} Sweep;

static uint32_t root_of(Run *runs, uint32_t run) {
    while (runs[run].parent != run)
        run = runs[run].parent = runs[runs[run].parent].parent;
    return run;
}

static void join(Run *runs, uint32_t a, uint32_t b) {
    a = root_of(runs, a);
    b = root_of(runs, b);
    Run *first = &runs[a < b ? a : b], *second = &runs[a < b ? b : a];
    if (a == b)
        return;
    second->parent = first->parent;
    first->cells += second->cells;
    first->x += second->x;
    first->z_moment += second->z_moment;
}

static bool list_row(Sweep *sweep, int owner, CellBox box, int y, int z) {
    const uint8_t *row = sweep->structure->owners + cell_index(sweep->structure, 0, y, z), *end = row + box.high.x + 1;
    for (const uint8_t *at = row + box.low.x; at < end && (at = memchr(at, owner, (size_t)(end - at)));) {
        int x0 = (int)(at - row);
        while (at < end && *at == owner)
            at++;
        int x1 = (int)(at - row);
        double cells = x1 - x0;
        Run run = {
            (uint16_t)x0, (uint16_t)x1,          (uint16_t)y,      (uint16_t)z, (uint32_t)sweep->all->runs.count, y,
            cells,        cells * (x0 + x1) / 2, cells * (z + 0.5)};
        if (!fray_list_push(&sweep->all->runs, run))
            return false;
    }
    return true;
}

typedef struct Range {
    uint32_t first, end;
} Range;

typedef enum Meeting { MEET_TO_JOIN, MEET_TO_BEAR } Meeting;

/// Goes through the overlaps of two sorted lists of runs, with the first taken to be `shift` rows further on.
static bool meet(Sweep *sweep, Range upper, Range lower, int shift, Meeting meeting) {
    Run *runs = sweep->all->runs.items;
    for (uint32_t a = upper.first, b = lower.first; a < upper.end && b < lower.end;) {
        int ahead = runs[a].z + shift - runs[b].z, x0 = max_int(runs[a].x0, runs[b].x0),
            x1 = min_int(runs[a].x1, runs[b].x1);
        if (ahead == 0 && x0 < x1 && meeting == MEET_TO_JOIN)
            join(runs, a, b);
        else if (ahead == 0 && x0 < x1 &&
                 !fray_list_push(&sweep->all->bearings,
                                 (Bearing){{(float)x0, (float)x1, runs[b].z, (float)runs[b].z + 1}, root_of(runs, a)}))
            return false;
        if (ahead < 0 || (ahead == 0 && runs[a].x1 < runs[b].x1))
            a++;
        else
            b++;
    }
    return true;
}

/// Each mass's bearings in turn, in metres from the grid's corner.
static bool visit_loads(Sweep *sweep, int layer) {
    FrayStructures *all = sweep->all;
    Vec3 cell = sweep->structure->info.cell_m;
    if (!fray_list_reserve(&all->strips, all->bearings.count))
        return false;
    while (all->bearings.count) {
        uint32_t root = all->bearings.items[0].root;
        size_t left = 0, count = 0;
        FOR_EACH (const Bearing, bearing, all->bearings) {
            FrayStrip strip = bearing->strip;
            if (bearing->root == root)
                all->strips.items[count++] =
                    (FrayStrip){strip.x0 * cell.x, strip.x1 * cell.x, strip.z0 * cell.z, strip.z1 * cell.z};
            else
                all->bearings.items[left++] = *bearing;
        }
        all->bearings.count = left;
        sweep->visit(sweep->context, &(Load){layer, &all->runs.items[root], all->strips.items, count});
    }
    return true;
}

static bool sweep_down(Sweep *sweep, int owner, CellBox box) {
    FrayStructures *all = sweep->all;
    Range above = {0, 0};
    for (int y = box.high.y; y >= box.low.y; y--) {
        for (int z = box.low.z; z <= box.high.z; z++)
            if (!list_row(sweep, owner, box, y, z))
                return false;
        Range own = {above.end, (uint32_t)all->runs.count};
        if (sweep->visit && !(meet(sweep, above, own, 0, MEET_TO_BEAR) && visit_loads(sweep, y + 1)))
            return false;
        meet(sweep, own, own, 1, MEET_TO_JOIN);
        meet(sweep, above, own, 0, MEET_TO_JOIN);
        above = own;
    }
    return !sweep->visit || (meet(sweep, above, above, 0, MEET_TO_BEAR) && visit_loads(sweep, box.low.y));
}

bool fray_sweep(FrayStructures *all, const Structure *structure, int owner, CellBox box, LoadVisitor *visit,
                void *context) {
    all->runs.count = all->bearings.count = 0;
    if (!structures_got(all, sweep_down(&(Sweep){all, structure, visit, context}, owner, box)))
        return false;
    FOR_EACH (Run, run, all->runs) // A parent comes before its children.
        run->parent = all->runs.items[run->parent].parent;
    return true;
}
