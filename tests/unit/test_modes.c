// The modes' rules. On the flat map the ground is at 6 m, and the flags are at x = 131 and 379 in blocks.
#include "support.h"

#include "arena/spawn.h"

static Player *named(const Host *host, const char *name) {
    Player *player = player_named(host->arena, name);
    assert_non_null(player);
    return player;
}

static void put(Host *host, const char *name, Vec3 feet) {
    player_move_to(named(host, name), feet);
}

static int count_strain(const Arena *arena, Strain strain) {
    int count = 0;
    FOR_EACH_PLAYER (const Player, player, arena)
        count += player->strain == strain;
    return count;
}

static void frag_monsters(Arena *arena) {
    FOR_EACH_PLAYER (Player, player, arena)
        if (player->strain && player_is_alive(player))
            player_unravel(arena, player);
}

// MODE-KOTH
TEST(a_newcomer_faces_the_enemy_or_else_the_way_round_a_wall) {
    Host *host = host_running("arena flat bots=0\nspawn hellion a 60.3 6 150.3");
    Player *player = named(host, "a");
    assert_true(spawn_outlook(host->arena, player) == spawn_facing(host->arena, 0));
    host_run(host, "fill 106 10 200 106 13 253 map");
    Vec3 way = v3_from_angles(spawn_outlook(host->arena, player), 0);
    assert_true(is_within(way.z / way.x, 0.65f, 1)); // The wall ends 3.3 m ahead and 2.1 m aside.
    host_end(host);
}

TEST(a_team_alone_in_the_hill_scores_and_the_hill_moves) {
    Host *host = host_running("arena flat mode=koth bots=0\nspawn hellion a 9 6 9\nspawn hellion b 9 6 19 team=1");
    const Hill *hill = &host->arena->match.hill;
    Vec3 first = hill->position;
    put(host, "a", v3_add(first, v3(4.7f, 0, 0)));
    put(host, "b", v3_add(first, v3(-4.9f, 0, 0)));
    host_run(host, "tick 600\nstats\nexpect score.0 == 10\nexpect score.1 == 0");
    put(host, "b", v3_above(first, 0.5f));
    host_run(host, "tick 600\nstats\nexpect score.0 == 10\nexpect score.1 == 0");
    put(host, "a", v3(9, 6, 9));
    host_run(host, "tick %d", 145 * TICK_HZ - 1);
    assert_true(hill->next.y == 0);
    host_run(host, "tick 1");
    Vec3 next = hill->next;
    assert_true(next.y > 0 && v3_distance(next, first) > 0 && v3_distance(hill->position, first) == 0);
    host_run(host, "tick 900\nstats\nexpect score.1 == 160 1");
    assert_true(v3_distance(hill->position, next) == 0);
    while (!host->arena->match.is_over) {
        put(host, "b", hill->position);
        host_run(host, "tick 60");
    }
    host_run(host, "stats\nexpect score.1 == 400\nexpect winner == 1");
    host_end(host);
}

// MODE-DEMO
TEST(only_a_zone_s_own_cells_count_and_a_tenth_loses) {
    Host *host = host_running("arena flat mode=demo bots=0\nstats\nexpect score.0 == 9216\nexpect score.1 == 9216");
    host_run(host, "fill 360 8 240 365 9 249 air\ntick 6\nstats\nexpect score.1 == 9176\nexpect score.0 == 9216");
    host_run(
        host,
        "fill 364 8 240 364 30 249 placed\nfill 370 10 250 380 20 260 placed\ntick 6\nstats\nexpect score.1 == 9196");
    host_run(host, "fill 364 2 240 395 40 271 air\ntick 6\nstats\nexpect score.1 == 1024\nexpect winner == null");
    host_run(host, "fill 364 1 240 367 1 271 air\ntick 6\nstats\nexpect winner == 0");
    host_end(host);
    host = host_running("set match_minutes 5\narena flat mode=demo bots=0\nfill 120 9 250 120 9 250 air");
    host_play_out(host);
    host_run(host, "stats\nexpect tick == 18000\nexpect winner == 1");
    host_end(host);
}

static void deliver(Host *host, const Bomb *bomb) {
    while (bomb->state != BOMB_LYING)
        host_run(host, "tick 1");
    put(host, "a", bomb->drop.position);
    host_run(host, "tick 1");
    assert_int_equal(bomb->state, BOMB_DRAGGED);
    put(host, "a", v3(220 + 8 * (float)host->arena->match.score[0], 6, 146));
    host_run(host, "tick 1");
    assert_int_equal(bomb->state, BOMB_LIT);
    put(host, "a", v3(9, 6, 9));
}

// MODE-AD
TEST(bombs_are_dragged_go_off_unattended_and_three_win) {
    Host *host =
        host_running("arena flat mode=ad bots=0\nspawn hellion a 9 6 9\nspawn hellion b 9 6 19 team=1\ntick 1");
    const Bomb *bombs = host->arena->match.bombs;
    put(host, "b", bombs[1].drop.position);
    put(host, "a", bombs[0].drop.position);
    host_run(host, "input a forward=1\ntick 120\nget a\nexpect vel.z == -0.9 0.01\ninput a forward=0");
    assert_true(bombs[0].state == BOMB_DRAGGED && bombs[1].state == BOMB_LYING);
    assert_true(v3_distance(bombs[0].drop.position, named(host, "a")->mover.position) < 1.4f);
    put(host, "a", v3(9, 6, 9));
    host_run(host, "tick 2279\nstats\nexpect blocks_destroyed == 0\ntick 2\nstats\nexpect blocks_destroyed > 1500\n"
                   "expect score.0 == 0\nget b\nexpect alive == false");
    assert_true(bombs[0].state == BOMB_DRAGGED && bombs[1].state == BOMB_AWAY);
    assert_in_range(spawn_ticks_left(host->arena, named(host, "b")), 19 * TICK_HZ, 20 * TICK_HZ);
    host_run(host, "tick 895\nmode\nexpect bombs.1.state == away\ntick 6\nmode\nexpect bombs.1.state == lying");
    host_run(host, "input a kick=1\ntick 2\ninput a kick=0\nmode\nexpect bombs.0.state == lying");
    put(host, "a", v3(29, 6, 9));
    host_run(host, "tick 70");
    for (int blasts = 0; blasts < 3; blasts++) {
        deliver(host, &bombs[0]);
        host_run(host, "tick 298\nstats\nexpect score.0 == %d\ntick 3\nstats\nexpect score.0 == %d", blasts,
                 blasts + 1);
    }
    host_run(host, "stats\nexpect winner == 0");
    host_end(host);
    host = host_running("set match_minutes 5\narena flat mode=ad bots=0");
    host_play_out(host);
    host_run(host, "stats\nexpect winner == 1");
    host_end(host);
}

// MODE-ZOMBIE
TEST(a_fragged_survivor_replaces_a_shambler_and_the_last_loses) {
    Host *host = host_running("arena flat mode=zombie bots=0\nspawn hellion a 9 6 9\nspawn mender b 9 6 19\ntick 70");
    Arena *arena = host->arena;
    assert_true(count_strain(arena, STRAIN_SHAMBLER) == 8 && count_strain(arena, STRAIN_NONE) == 2);
    assert_int_equal(match_ticks_left(arena), 10 * 60 * TICK_HZ - 70);
    host_run(host,
             "hurt b 999 kinetic\ninput b fire=1\ntick 295\nget b\nexpect alive == false\nexpect team == 1\ntick 10\n"
             "get b\nexpect alive == true\nexpect hp == 200\nexpect weapon == claws\nexpect invulnerable == false");
    assert_true(count_strain(arena, STRAIN_SHAMBLER) == 7 && named(host, "b")->strain == STRAIN_CREEPER);
    frag_monsters(arena);
    host_run(host, "tick 305\nget \"Shambler 2\"\nexpect alive == true\nstats\nexpect winner == null");
    host_run(host, "hurt a 999 kinetic\ntick 1\nstats\nexpect winner == 1");
    host_end(host);
    host = host_running("set match_minutes 9\narena flat mode=zombie bots=0\nspawn hellion a 9 6 9");
    named(host, "a")->invulnerable_ticks = INT32_MAX;
    host_play_out(host);
    host_run(host, "stats\nexpect tick == 18000\nexpect winner == 0");
    host_end(host);
}

// MODE-TD, HORDE-3
TEST(ten_waves_come_from_the_sea_with_their_bosses) {
    Host *host = host_running("arena generated mode=td bots=0\nspawn hellion a 153 40 153");
    Arena *arena = host->arena;
    named(host, "a")->invulnerable_ticks = INT32_MAX;
    put(host, "a", cell_floor(arena->layout.bases[1].flag));
    for (int wave = 1; wave <= WAVES; wave++) {
        int start_tick = arena->world.tick, wet = 0, bosses = wave == 10 ? 2 : wave % 3 == 0;
        while (arena->match.horde.wave < wave)
            host_run(host, "tick 1");
        assert_in_range(arena->world.tick - start_tick, 30 * TICK_HZ - 1, 30 * TICK_HZ);
        do {
            host_run(host, "tick 1");
            FOR_EACH_PLAYER (const Player, player, arena)
                wet += player->strain && player->life_ticks == 0 && is_in_sea(player->mover.position);
        } while (arena->match.horde.owed > 0);
        assert_true(count_strain(arena, STRAIN_CREEPER) == 4 + 2 * wave && count_strain(arena, STRAIN_BOSS) == bosses);
        assert_true(wet > wave);
        FOR_EACH_PLAYER (const Player, boss, arena)
            if (boss->strain == STRAIN_BOSS)
                assert_true(player_max_hp(boss) == 2000 &&
                            weapon_defs[boss->carried[SLOT_PRIMARY]].attacks[0].effect == EFFECT_SHOOT);
        frag_monsters(arena);
        host_run(host, "tick 1\nstats\nexpect score.0 == %d\nexpect winner == %s", wave, wave == WAVES ? "0" : "null");
    }
    host_end(host);
    host = host_running("arena flat mode=td bots=0\nspawn hellion a 9 6 9\nspawn hellion b 9 6 19\ntick 90\n"
                        "hurt a 999 kinetic\ntick 5\nstats\nexpect winner == null\nhurt b 999 kinetic\ntick "
                        "1\nstats\nexpect winner == 1");
    host_end(host);
}

// MODE-FORT
TEST(a_team_with_no_heart_cannot_spawn_and_loses_with_its_last_life) {
    Host *host = host_running(
        "arena generated mode=fort bots=0\nspawn hellion a 153 5.4 153\nspawn hellion b 153 5.4 155 team=1\n"
        "spawn hellion c 153 5.4 154 team=1");
    Arena *arena = host->arena;
    Vec3 heart = box_middle(box_of_cells(heart_box(arena, 1)));
    put(host, "b", v3_add(heart, v3(0, -0.9f, 2)));
    put(host, "a", v3_add(heart, v3(-2, -0.9f, 0)));
    host_run(
        host,
        "hold b pickaxe\naim b %f %f %f\ninput b fire=1\ntick 100\nmode\nexpect hearts.1.hp == 10000\n"
        "input b fire=0\nhold a pickaxe\naim a %f %f %f\ninput a fire=1\ntick 20\nmode\nexpect hearts.1.hp == 9800",
        heart.x, heart.y, heart.z, heart.x, heart.y, heart.z);
    host_run(host, "tick 2400\ninput a fire=0\nmode\nexpect hearts.1.hp == 0\nexpect hearts.0.hp == 10000");
    assert_false(fray_grid_is_solid(world_terrain(&arena->world), cell_at(heart)));
    host_run(
        host,
        "hurt c 999 kinetic\ninput c jump=1\ntick 700\nget c\nexpect alive == false\nstats\nexpect winner == null\n"
        "hurt b 999 kinetic\ntick 1\nstats\nexpect winner == 0");
    host_end(host);
}

// MODE-FORT
TEST(a_hole_in_the_roof_drowns_both_hearts_and_at_time_the_healthier_wins) {
    Host *host =
        host_running("arena generated mode=fort bots=0\nspawn hellion a 9 40 9\nspawn hellion b 9 40 19 team=1\n"
                     "tick 120\nmode\nexpect flooded == 0\nfill 255 20 255 255 40 255 air");
    named(host, "a")->invulnerable_ticks = named(host, "b")->invulnerable_ticks = INT32_MAX;
    host_run(host, "tick 2400\nmode\nexpect hearts.0.submerged == true\nexpect hearts.1.submerged == true");
    assert_false(team_can_spawn(host->arena, 0) || team_can_spawn(host->arena, 1));
    host_run(host, "hurt a 999 kinetic\ntick 1\nstats\nexpect winner == 1");
    host_end(host);
    host = host_running("set match_minutes 5\narena flat mode=fort bots=0\nblast 231.3 8 153.3 1");
    host_play_out(host);
    host_run(host, "stats\nexpect tick == 18000\nexpect score.1 == 9800\nexpect winner == 0");
    host_end(host);
}

// LIQ-2
TEST(a_swimmer_goes_any_way_slowly_and_is_burnt_but_not_by_a_fall) {
    Host *host = host_running(
        "arena generated mode=fort bots=0\nspawn mender m 20 15 30\nspawn hellion a 30 15 30\ntick 60\n"
        "get a\nexpect pos.y == 15 0.01\nexpect hp == 140\naim a 30 999 29\ninput a forward=1\n"
        "input m jump=1\ntick 30\nget a\nexpect vel.y == 1.02 0.01\nget m\nexpect flight == none\n"
        "spawn hellion b 40 60 30\ntick 240\nget b\nexpect kinetic == 0\nexpect alive == true\nexpect pos.y < 24");
    host_end(host);
}

static void end_awkwardly(ModeId mode, const char *trouble) {
    Host *host = host_running("set match_minutes 5\narena flat mode=%s %s", mode_defs[mode].name, trouble);
    while (!host->arena->match.is_over && host->arena->world.tick < 30 * 60 * TICK_HZ)
        host_run(host, "tick 60");
    assert_true(host->arena->match.is_over);
    host_end(host);
}

TEST(a_match_ends_with_no_team_one_team_or_its_zones_and_flags_in_the_sea) {
    for (ModeId mode = 0; mode < MODE_COUNT; mode++) {
        if (rounds(mode_defs[mode].has_horde, 1))
            end_awkwardly(mode, "bots=0");
        if (rounds(mode == MODE_FORT, 1))
            end_awkwardly(mode, "bots=1");
        if (rounds(mode == MODE_CTF, 1))
            end_awkwardly(mode, "bots=2\nfill 100 1 220 160 99 290 air\nfill 350 1 220 410 99 290 air");
    }
}

// MODE-TD
TEST(a_wave_that_is_not_cleared_is_followed_in_two_minutes_and_withers_in_four) {
    Host *host = host_running("arena flat mode=td bots=0\nspawn hellion a 9 6 9\ntick 1800");
    Arena *arena = host->arena;
    named(host, "a")->invulnerable_ticks = INT32_MAX;
    assert_int_equal(arena->match.horde.wave, 1);
    while (arena->match.horde.wave == 1)
        host_run(host, "tick 1");
    assert_int_equal(arena->world.tick, 150 * TICK_HZ);
    Player *elder = arena->players;
    while (!elder->strain || !player_is_alive(elder))
        elder++;
    elder->life_ticks = 239 * TICK_HZ;
    host_run(host, "tick 55");
    assert_true(player_is_alive(elder));
    host_run(host, "tick 10");
    assert_false(player_is_alive(elder));
    host_end(host);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_newcomer_faces_the_enemy_or_else_the_way_round_a_wall),
        cmocka_unit_test(a_team_alone_in_the_hill_scores_and_the_hill_moves),
        cmocka_unit_test(only_a_zone_s_own_cells_count_and_a_tenth_loses),
        cmocka_unit_test(bombs_are_dragged_go_off_unattended_and_three_win),
        cmocka_unit_test(a_fragged_survivor_replaces_a_shambler_and_the_last_loses),
        cmocka_unit_test(ten_waves_come_from_the_sea_with_their_bosses),
        cmocka_unit_test(a_team_with_no_heart_cannot_spawn_and_loses_with_its_last_life),
        cmocka_unit_test(a_hole_in_the_roof_drowns_both_hearts_and_at_time_the_healthier_wins),
        cmocka_unit_test(a_swimmer_goes_any_way_slowly_and_is_burnt_but_not_by_a_fall),
        cmocka_unit_test(a_match_ends_with_no_team_one_team_or_its_zones_and_flags_in_the_sea),
        cmocka_unit_test(a_wave_that_is_not_cleared_is_followed_in_two_minutes_and_withers_in_four),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
