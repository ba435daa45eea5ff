// Whole columns move at once, as masks, so a step costs the same however much is flooding.
#include "arena/liquid.h"

#include "fray/formats.h"

static const FrayCell sides[4] = {{-1, 0, 0}, {1, 0, 0}, {0, 0, -1}, {0, 0, 1}};

/// The scratch masks cover the hull, and a ring of the outside.
static int width_of(const Liquid *liquid) {
    return liquid->hull.high.x - liquid->hull.low.x + 3;
}

static int area_of(const Liquid *liquid) {
    return width_of(liquid) * (liquid->hull.high.z - liquid->hull.low.z + 3);
}

static FrayCell place_of(const Liquid *liquid, int index) {
    return (FrayCell){liquid->hull.low.x - 1 + index % width_of(liquid), 0,
                      liquid->hull.low.z - 1 + index / width_of(liquid)};
}

static bool is_inside(const Liquid *liquid, FrayCell at) {
    CellBox hull = liquid->hull;
    return at.x >= hull.low.x && at.x <= hull.high.x && at.z >= hull.low.z && at.z <= hull.high.z;
}

bool liquid_init(Liquid *liquid, CellBox hull, FrayError *error) {
    *liquid = (Liquid){.hull = hull};
    if (hull.high.x < hull.low.x || hull.high.z < hull.low.z || liquid_surface(liquid) >= FRAY_GRID_HEIGHT)
        return fray_fail(error, "the fortress's hull is inside out, or too tall");
    liquid->cells = fray_grid_create(FRAY_MAP_SIDE, FRAY_MAP_SIDE, error);
    liquid->scratch = fray_allocate(2 * (size_t)area_of(liquid), sizeof *liquid->scratch, error);
    liquid->queue = fray_allocate((size_t)area_of(liquid), sizeof *liquid->queue, error);
    if (liquid->cells && liquid->scratch && liquid->queue)
        return true;
    liquid_free(liquid);
    return false;
}

void liquid_free(Liquid *liquid) {
    fray_grid_destroy(liquid->cells);
    free(liquid->scratch);
    free(liquid->queue);
    *liquid = (Liquid){0};
}

/// The runs of `cells` that have any of `seeds` in them.
static Column runs_with(Column cells, Column seeds) {
    Column found = 0;
    for (Column run; cells & seeds; cells &= ~run) {
        run = column_first_run(cells);
        found |= run & seeds ? run : 0;
    }
    return found;
}

/// Which of `wet` has a path to the outside. Layer 0 of a mask marks a column that is in the queue.
static void find_joined(const Liquid *liquid, const Column *wet, Column *joined) {
    const int area = area_of(liquid), steps[4] = {-1, 1, -width_of(liquid), width_of(liquid)};
    int head = 0, count = 0;
    Column above = column_bit(liquid->hull.high.y + 1);
    for (int i = 0; i < area; i++) {
        bool is_outside = !is_inside(liquid, place_of(liquid, i));
        joined[i] = is_outside ? wet[i] : runs_with(wet[i], above);
        if (joined[i] & (above - 1)) {
            joined[i] |= 1;
            liquid->queue[count++] = i;
        }
    }
    for (; count > 0; head = (head + 1) % area, count--) {
        int at = liquid->queue[head];
        joined[at] &= ~(Column)1;
        for (int side = 0; side < 4; side++) {
            int next = at + steps[side];
            Column seeds = next < 0 || next >= area ? 0 : joined[at] & wet[next] & ~joined[next];
            if (!seeds || !is_inside(liquid, place_of(liquid, next)))
                continue;
            if (!(joined[next] & 1))
                liquid->queue[(head + count++) % area] = next;
            joined[next] |= runs_with(wet[next], seeds) | 1;
        }
    }
}

/// What rests on a block, or on liquid that has nowhere else to go.
static Column resting(const Liquid *liquid, const FrayGrid *terrain, const Column *wet, int index) {
    const int steps[4] = {-1, 1, -width_of(liquid), width_of(liquid)};
    FrayCell at = place_of(liquid, index);
    Column penned = wet[index];
    if (!is_inside(liquid, at))
        return penned;
    for (int side = 0; side < 4; side++)
        penned &= wet[index + steps[side]] | grid_column(terrain, at.x + sides[side].x, at.z + sides[side].z);
    Column floors = (grid_column(terrain, at.x, at.z) | 1) << 1 & wet[index];
    return wet[index] & (floors | (penned & ~(penned + (floors & penned))) << 1);
}

void liquid_step(Liquid *liquid, const FrayGrid *terrain, bool rises) {
    const int area = area_of(liquid), width = width_of(liquid);
    const Column within = column_span(1, liquid->hull.high.y + 1);
    Column *wet = liquid->scratch, *gained = wet + area;
    for (int i = 0; i < area; i++) {
        FrayCell at = place_of(liquid, i);
        wet[i] = liquid_column(liquid, at.x, at.z) & ~grid_column(terrain, at.x, at.z);
    }
    if (rises)
        find_joined(liquid, wet, gained);
    for (int i = 0; i < area; i++)
        gained[i] = rises ? gained[i] << 1 : 0;
    for (int i = 0; i < area; i++) {
        Column spill = wet[i] & within ? resting(liquid, terrain, wet, i) : 0;
        const int around[4] = {i - (i % width > 0), i + (i % width < width - 1), i >= width ? i - width : i,
                               i + width < area ? i + width : i};
        for (int side = 0; spill && side < 4; side++)
            gained[around[side]] |= spill;
    }
    for (int i = 0; i < area; i++) {
        FrayCell at = place_of(liquid, i);
        if (!is_inside(liquid, at))
            continue;
        Column now = (wet[i] | wet[i] >> 1 | gained[i]) & within & ~grid_column(terrain, at.x, at.z);
        int index = grid_index(liquid->cells, at.x, at.z);
        if (now != liquid->cells->columns[index]) // With no records, this needs no memory.
            (void)fray_grid_set_column(liquid->cells, index, now, &(FrayBlock){0}, 0);
    }
}
