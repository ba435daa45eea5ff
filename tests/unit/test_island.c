// MAP-3.
#include "support.h"

#include "arena/maps/island.h"

static void check_island(const FrayMap *map) {
    const FrayGrid *grid = map->grid;
    const int last = FRAY_MAP_SIDE - 1;
    int land = 0, roofed = 0, highest = 0, finishes = 0;
    for (int i = 0; i < FRAY_MAP_SIDE * FRAY_MAP_SIDE; i++) {
        int x = i % FRAY_MAP_SIDE, z = i / FRAY_MAP_SIDE, height = fray_grid_height(grid, x, z);
        Column column = grid_column(grid, x, z);
        FrayBlock top;
        assert_true(column == grid_column(grid, last - x, last - z));
        assert_true(fray_grid_block(grid, (FrayCell){x, height - 1, z}, &top));
        land += height > 1;
        roofed += column != column_rooted(column);
        highest = max_int(highest, height);
        finishes |= 1 << top.finish;
    }
    assert_in_range(land, 50000, 150000);
    assert_true(roofed > 2000);
    assert_in_range(highest, 40, FRAY_VXL_HEIGHT);
    assert_true(finishes >> FRAY_FINISH_ICING & finishes >> FRAY_FINISH_BERRY & finishes >> FRAY_FINISH_WAFER & 1);
    assert_int_equal(count_floating(grid), 0);
    FrayZone zone = map->info.teams[0].spawn;
    for (int z = zone.z0; z <= zone.z1; z++)
        for (int x = zone.x0; x <= zone.x1; x++)
            assert_int_equal(fray_grid_height(grid, x, z), map->info.teams[0].flag.y);
}

TEST(islands_are_fair_grounded_and_their_seed_s_own) {
    uint64_t previous = 0;
    for (int seed = 0; seed < rounds(3, 150); seed++) {
        FrayMap map, again;
        assert_ok(island_generate((uint32_t)seed, &map, &error) && island_generate((uint32_t)seed, &again, &error));
        check_island(&map);
        assert_true(fray_grid_hash(map.grid) == fray_grid_hash(again.grid) && fray_grid_hash(map.grid) != previous);
        previous = fray_grid_hash(map.grid);
        fray_map_free(&map);
        fray_map_free(&again);
    }
}

TEST(a_cut_shows_sponge_jam_and_chocolate) {
    uint32_t reddest = 0, darkest = 255, sponge = 0;
    for (int y = 1; y < 17; y++) {
        FrayBlock block = fray_strata_block(100, y, 200);
        uint32_t red = block.colour >> 16, green = block.colour >> 8 & 255;
        reddest = red - green > reddest ? red - green : reddest;
        darkest = red < darkest ? red : darkest;
        sponge += block.finish == FRAY_FINISH_SPONGE;
    }
    assert_true(reddest > 150 && darkest < 100 && sponge > 8);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(islands_are_fair_grounded_and_their_seed_s_own),
        cmocka_unit_test(a_cut_shows_sponge_jam_and_chocolate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
