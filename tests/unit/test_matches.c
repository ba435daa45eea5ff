// Whole matches of bots.
#include "support.h"

// MODE-CTF
TEST(bots_finish_a_match_with_captures_and_the_same_hash_with_any_workers) {
    int captures = 0;
    for (int seed = 2; seed < 2 + rounds(1, 8); seed++) {
        uint64_t hashes[2];
        for (int run = 0; run < 2; run++) {
            Host *host = host_running("set score_limit %d\nset workers %d\narena generated mode=ctf bots=16 seed=%d",
                                      rounds(1, 3), run * 3, seed);
            const Match *match = &host->arena->match;
            const FrayGrid *terrain = world_terrain(&host->arena->world);
            size_t blocks = fray_grid_block_count(terrain);
            hashes[run] = host_play_out(host);
            captures += match->score[0] + match->score[1];
            assert_true(match->frags > 10 && match->blocks_placed > 0 && match->blocks_destroyed > 0);
            assert_int_equal(fray_grid_block_count(terrain), blocks + match->blocks_placed - match->blocks_destroyed);
            assert_int_equal(count_floating(terrain), 0);
            host_end(host);
        }
        assert_true(hashes[0] == hashes[1]);
    }
    assert_true(captures >= 2 * rounds(1, 8));
}

// MODE-TDM
TEST(a_deathmatch_ends_at_75) {
    for (int seed = 1; seed <= rounds(1, 6); seed++) {
        Host *host = host_running("arena generated mode=tdm bots=32 seed=%d", seed);
        host_play_out(host);
        assert_int_equal(host->arena->match.score[host->arena->match.winner % TEAMS], 75);
        host_end(host);
    }
}

TEST(bots_fight_every_mode_to_its_end) {
    for (int round = 0; round < rounds(1, 4); round++)
        for (ModeId mode = MODE_KOTH; mode < MODE_COUNT; mode++) {
            Host *host = host_running("set match_minutes %d\narena generated mode=%s bots=%d seed=%d", round ? 18 : 5,
                                      mode_defs[mode].name, round ? 16 : 6, round + 1);
            const Match *match = &host->arena->match;
            host_play_out(host);
            assert_true(match->frags > 3 && match->winner != WINNER_DRAW);
            assert_int_equal(count_floating(world_terrain(&host->arena->world)), 0);
            host_end(host);
        }
}

TEST(nothing_of_one_map_survives_into_the_next) {
    const char *second = "arena generated bots=8 seed=2\ntick 2400";
    Host *fresh = host_running("%s", second);
    Host *used =
        host_running("arena flat mode=tdm bots=20 seed=9\nspawn hellion a 9 6 9\nblast 9 6 9 5\ntick 1900\n%s", second);
    assert_null(player_named(used->arena, "a"));
    assert_true(arena_hash(used->arena) == arena_hash(fresh->arena));
    assert_int_equal(used->arena->match.blocks_destroyed, fresh->arena->match.blocks_destroyed);
    host_run(used, "tick 1");
    assert_true(arena_hash(used->arena) != arena_hash(fresh->arena));
    host_end(fresh);
    host_end(used);
}

TEST(a_map_that_fails_to_load_leaves_the_match_running) {
    Host *host = host_running("arena flat bots=2\ntick 5");
    assert_refused(console_run_line(&host->console, "arena missing.vxl", &error), "missing.vxl: cannot be opened");
    host_run(host, "tick 5\nstats\nexpect tick == 10");
    host_end(host);
}

/// One flavour of awkward column for the whole map.
static Column odd_column(int flavour, int x, int z) {
    const Column flavours[] = {
        0,                                                                      // Nothing at all.
        1,                                                                      // Nothing but water.
        column_span(0, 64),                                                     // Solid to the very top.
        column_span(0, 4) | column_span(30, 32) * (x % 9 < 3) | column_bit(63), // Floating bars, and a roof.
        x % 3 == 0 && z % 3 == 0 ? 0 : column_span(0, 3),                       // Holes right through.
    };
    return flavours[flavour];
}

TEST(awkward_maps_load_and_play) {
    for (int flavour = 0; flavour < 5; flavour++) {
        FrayGrid *grid = fray_grid_create(FRAY_MAP_SIDE, FRAY_MAP_SIDE, &error);
        for (int i = 0; i < FRAY_MAP_SIDE * FRAY_MAP_SIDE; i++) {
            int x = i % FRAY_MAP_SIDE, z = i / FRAY_MAP_SIDE;
            grid_adopt_column(grid, grid_index(grid, x, z), odd_column(flavour, x, z), 0);
        }
        FrayPath path = scratch("odd.vxl");
        assert_ok(fray_map_save(path.text, grid, &(FrayMapInfo){0}, &error));
        Host *host =
            host_running("arena %s bots=6\nstats\nexpect blocks == %zu", path.text, fray_grid_block_count(grid));
        Vec3 start = host->arena->players[0].mover.position;
        host_run(host, "tick 600");
        assert_true(v3_distance(host->arena->players[0].mover.position, start) > 3);
        FOR_EACH_PLAYER (const Player, player, host->arena) {
            assert_true(player_is_alive(player) && player->mover.position.y >= FRAY_BLOCK_M - 0.01f);
            assert_false(fray_grid_is_solid(world_terrain(&host->arena->world), mover_cell(&player->mover)));
        }
        host_end(host);
        fray_grid_destroy(grid);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bots_finish_a_match_with_captures_and_the_same_hash_with_any_workers),
        cmocka_unit_test(a_deathmatch_ends_at_75),
        cmocka_unit_test(bots_fight_every_mode_to_its_end),
        cmocka_unit_test(nothing_of_one_map_survives_into_the_next),
        cmocka_unit_test(a_map_that_fails_to_load_leaves_the_match_running),
        cmocka_unit_test(awkward_maps_load_and_play),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
