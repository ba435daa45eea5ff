// LIQ-1, against a twin that goes cell by cell.
#include "support.h"

enum { SIDE = 14, TOP = 12, LOW = 100, TALL = TOP + 1 + LIQUID_COVER };

/// With a ring of the outside.
typedef struct Twin {
    bool wet[SIDE + 2][SIDE + 2][TALL + 1];
} Twin;

static const FrayCell around[6] = {{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}, {0, 1, 0}, {0, -1, 0}};
static const CellBox whole = {{0, 1, 0}, {SIDE + 1, TALL - 1, SIDE + 1}}, inner = {{1, 1, 1}, {SIDE, TOP, SIDE}};
static const FrayGrid *terrain;

static bool is_in(CellBox box, FrayCell cell) {
    return cell_equal(cell_min(cell_max(cell, box.low), box.high), cell);
}

static FrayCell in_map(FrayCell cell) {
    return cell_add(cell, (FrayCell){LOW - 1, 0, LOW - 1});
}

static bool is_solid(FrayCell cell) {
    return fray_grid_is_solid(terrain, in_map(cell));
}

static bool has(const Twin *twin, FrayCell cell) {
    return is_in(whole, cell) && twin->wet[cell.x][cell.z][cell.y];
}

static bool rests(const Twin *twin, FrayCell cell) {
    for (; has(twin, cell); cell.y--) {
        FrayCell below = cell_add(cell, around[5]);
        if (is_solid(below) || cell.x % (SIDE + 1) == 0 || cell.z % (SIDE + 1) == 0)
            return true;
        for (int side = 0; side < 4; side++)
            if (!has(twin, cell_add(below, around[side])) && !is_solid(cell_add(below, around[side])))
                return false;
    }
    return false;
}

static void join(const Twin *twin, Twin *joined) {
    for (bool grew = true; grew;) {
        grew = false;
        FOR_EACH_CELL (cell, whole) {
            bool touches = !is_in(inner, cell);
            for (int side = 0; side < 6; side++)
                touches |= has(joined, cell_add(cell, around[side]));
            if (touches && has(twin, cell) && !has(joined, cell))
                grew = joined->wet[cell.x][cell.z][cell.y] = true;
        }
    }
}

static void step(Twin *twin, bool rises) {
    Twin joined = {0};
    FOR_EACH_CELL (cell, whole)
        twin->wet[cell.x][cell.z][cell.y] = (has(twin, cell) || !is_in(inner, cell)) && !is_solid(cell);
    Twin before = *twin;
    if (rises)
        join(&before, &joined);
    FOR_EACH_CELL (cell, inner) {
        bool fills = has(&before, cell_add(cell, around[4])) || has(&joined, cell_add(cell, around[5]));
        for (int side = 0; side < 4; side++)
            fills |= rests(&before, cell_add(cell, around[side]));
        twin->wet[cell.x][cell.z][cell.y] |= fills && !is_solid(cell);
    }
}

static void set(FrayGrid *grid, FrayEditOp op, FrayCell from, FrayCell to) {
    assert_ok(fray_grid_apply(grid, &(FrayEdit){op, in_map(from), in_map(to), .owner = 0}, &(FrayEditResult){0}, NULL,
                              &error));
}

static FrayCell any_cell(FrayRandom *random) {
    return (FrayCell){fray_random_int(random, 1, SIDE), fray_random_int(random, 1, TOP),
                      fray_random_int(random, 1, SIDE)};
}

TEST(it_spreads_as_its_twin_does_while_blocks_come_and_go) {
    for (int seed = 0; seed < rounds(6, 300); seed++) {
        FrayRandom random = {(uint64_t)seed};
        FrayGrid *grid = fray_grid_create_flat(128, 128, 0, &error);
        Liquid liquid;
        Twin twin = {0};
        size_t most = 0;
        terrain = grid;
        set(grid, FRAY_EDIT_FILL, inner.low, inner.high);
        assert_ok(liquid_init(&liquid, (CellBox){in_map(inner.low), in_map(inner.high)}, &error));
        for (int turn = 0; turn < 80; turn++) {
            FrayCell from = any_cell(&random), to = cell_along(from, around[fray_random_int(&random, 0, 5)], 5);
            set(grid, turn % 5 == 4 ? FRAY_EDIT_FILL : FRAY_EDIT_CLEAR, from,
                cell_min(cell_max(cell_add(to, (FrayCell){1, 1, 0}), inner.low), inner.high));
            liquid_step(&liquid, grid, turn % 4 == 0);
            step(&twin, turn % 4 == 0);
            FOR_EACH_CELL (cell, inner)
                assert_true(liquid_has(&liquid, in_map(cell)) == has(&twin, cell));
            most = fray_grid_block_count(liquid.cells) > most ? fray_grid_block_count(liquid.cells) : most;
        }
        assert_true(most > 50);
        liquid_free(&liquid);
        fray_grid_destroy(grid);
    }
}

TEST(it_falls_four_blocks_a_second_rises_one_and_stops_rising_once_sealed) {
    // Down one shaft, along a drain, and up another. A hull's corner is solid cake.
    Host *host =
        host_running("arena generated mode=fort bots=0\nfill 170 4 310 170 40 310 air\nfill 170 4 310 174 4 310 air\n"
                     "fill 174 4 310 174 28 310 air\ntick 60\nmode\nexpect flooded == 4\ntick 720");
    const Liquid *liquid = &host->arena->liquid;
    int level = column_highest(liquid_column(liquid, 174, 310) & column_span(0, 29));
    size_t before = fray_grid_block_count(liquid->cells);
    host_run(host, "tick 180\nmode\nexpect flooded == %zu", before + 3);
    assert_true(liquid_has(liquid, (FrayCell){174, level + 3, 310}));
    host_run(host, "fill 172 4 310 172 4 310 placed\ntick 180\nmode\nexpect flooded == %zu", before + 2);
    host_end(host);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_spreads_as_its_twin_does_while_blocks_come_and_go),
        cmocka_unit_test(it_falls_four_blocks_a_second_rises_one_and_stops_rising_once_sealed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
