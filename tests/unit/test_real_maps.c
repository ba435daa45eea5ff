// Real Ace of Spades maps, which are not ours to ship. Without them these tests are skipped.
#include "support.h"

#include "formats/codecs.h"

static size_t figure(const cJSON *entry, const char *name) {
    return (size_t)cJSON_GetNumberValue(cJSON_GetObjectItem(entry, name));
}

static void check_figures(const FrayGrid *grid, const cJSON *entry) {
    size_t coloured = 0, overhangs = 0, bottomless = 0;
    for (int i = 0; i < FRAY_MAP_SIDE * FRAY_MAP_SIDE; i++) {
        int index = grid_index(grid, i % FRAY_MAP_SIDE, i / FRAY_MAP_SIDE);
        coloured += grid->shelves[index].count;
        overhangs += grid->columns[index] != column_first_run(grid->columns[index]);
        bottomless += !column_has(grid->columns[index], 0);
    }
    assert_int_equal(fray_grid_block_count(grid), figure(entry, "solid"));
    assert_int_equal(coloured, figure(entry, "coloured"));
    assert_int_equal(overhangs, figure(entry, "overhang_columns"));
    assert_int_equal(bottomless, figure(entry, "columns_without_bottom"));
    assert_int_equal(count_floating(grid), figure(entry, "floating"));
}

static void check_round_trip(FrayMap *map) {
    static const char *const names[] = {"trip.fray", "trip.vxl"};
    uint64_t hash = fray_grid_hash(map->grid);
    for (int i = 0; i < COUNT_OF(names); i++) {
        FrayPath path = scratch(names[i]);
        assert_ok(fray_map_save(path.text, map->grid, &map->info, &error));
        fray_map_free(map);
        assert_ok(fray_map_load(path.text, map, &error));
        assert_true(fray_grid_hash(map->grid) == hash);
    }
}

TEST(each_gives_its_figures_or_refusal_and_survives_a_round_trip) {
    char *text = fray_text_load(REAL_MAPS "/../expected.json", 1 << 20, &error);
    cJSON *expected = cJSON_Parse(text), *maps = cJSON_GetObjectItem(expected, "maps");
    assert_true(cJSON_GetArraySize(maps) >= 6);
    for (const cJSON *entry = maps->child; entry; entry = entry->next) {
        FrayPath path;
        FrayMap map;
        fray_path_format(&path, REAL_MAPS "/%s", entry->string);
        if (cJSON_GetObjectItem(entry, "refuse")) {
            assert_refused(fray_map_load(path.text, &map, &error), "Command & Conquer");
            continue;
        }
        assert_ok(fray_map_load(path.text, &map, &error));
        check_figures(map.grid, entry);
        check_round_trip(&map);
        fray_map_free(&map);
    }
    cJSON_Delete(expected);
    free(text);
}

TEST(on_triangle_hell_both_teams_start_in_their_rectangles_and_meet) {
    static const FrayZone zones[TEAMS] = {{224, 1, 288, 20}, {224, 491, 288, 511}};
    Host *host = host_running("arena " REAL_MAPS "/Triangle_Hell.vxl bots=16 mode=tdm");
    FOR_EACH_PLAYER (const Player, player, host->arena) {
        FrayCell cell = mover_cell(&player->mover);
        assert_in_range(cell.x, zones[player->team].x0, zones[player->team].x1);
        assert_in_range(cell.z, zones[player->team].z0, zones[player->team].z1);
    }
    host_run(host, "tick 7200\nstats\nexpect score.0 > 0\nexpect score.1 > 0");
    host_end(host);
}

// MAP-6: these two have no spawns of their own.
TEST(bases_are_found_dry_and_far_apart_and_the_bots_meet) {
    static const char *const names[] = {"harbor2.vxl", "Title.vxl.gz"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        Host *host = host_running("arena " REAL_MAPS "/%s bots=16", names[i]);
        const Base *bases = host->arena->layout.bases;
        assert_true(v3_distance(cell_floor(bases[0].flag), cell_floor(bases[1].flag)) > 100);
        FOR_EACH_PLAYER (const Player, player, host->arena)
            assert_false(is_in_sea(player->mover.position));
        host_run(host, "tick 7200\nstats\nexpect frags > 3");
        host_end(host);
    }
}

TEST(bots_finish_a_match_on_mesa_with_captures_and_the_same_hash_twice) {
    for (int seed = 1; seed <= rounds(1, 8); seed++) {
        uint64_t hashes[2];
        for (int run = 0; run < 2; run++) {
            Host *host =
                host_running("set workers %d\narena " REAL_MAPS "/mesa.vxl mode=ctf bots=16 seed=%d", run, seed);
            hashes[run] = host_play_out(host);
            assert_true(host->arena->match.score[0] + host->arena->match.score[1] > 0);
            host_end(host);
        }
        assert_true(hashes[0] == hashes[1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_gives_its_figures_or_refusal_and_survives_a_round_trip),
        cmocka_unit_test(on_triangle_hell_both_teams_start_in_their_rectangles_and_meet),
        cmocka_unit_test(bases_are_found_dry_and_far_apart_and_the_bots_meet),
        cmocka_unit_test(bots_finish_a_match_on_mesa_with_captures_and_the_same_hash_twice),
    };
    return fray_file_exists(REAL_MAPS) ? cmocka_run_group_tests(tests, NULL, NULL) : SKIPPED;
}
