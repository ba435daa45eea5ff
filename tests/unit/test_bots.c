// BOT-1: one bot on the flat map, whose flags are at x = 131 and 379.
#include "support.h"

/// Leaves the director one straight route, and no works.
static void simplify(Plan *plan) {
    plan->routes[1] = plan->routes[2] = plan->routes[0];
    plan->work_count = 0;
}

/// Changes the terrain under a running bot, and returns its record once it has captured.
static Record capture_despite(const char *changes, int seconds) {
    Host *host = host_running("set score_limit 1\narena flat bots=1");
    simplify(&host->arena->plan);
    host_run(host, "tick 60\n%s", changes);
    for (int tick = 0; tick < seconds * TICK_HZ && !host->arena->match.is_over; tick++)
        assert_ok(host_tick(host, &error));
    Record record = host->arena->players[0].record;
    assert_int_equal(record.captures, 1);
    assert_int_equal(record.unravelled, 0);
    host_end(host);
    return record;
}

TEST(it_sprints_there_and_back_and_touches_nothing) {
    Record record = capture_despite("", 65);
    assert_int_equal(record.placed + record.destroyed, 0);
}

TEST(it_digs_through_a_wall) {
    assert_in_range(capture_despite("fill 250 10 0 253 100 511 placed", 120).destroyed, 12, 80);
}

TEST(it_goes_round_a_wall_that_has_an_end) {
    assert_int_equal(capture_despite("fill 170 10 250 171 30 262 placed", 70).destroyed, 0);
}

TEST(it_bridges_a_toxic_strait) {
    assert_in_range(capture_despite("fill 250 1 0 259 9 511 air", 120).placed, 10, 60);
}

TEST(it_gets_out_of_a_pit) {
    Record record = capture_despite("fill 100 2 220 165 9 290 air", 150);
    assert_true(record.placed + record.destroyed >= 5);
}

TEST(it_climbs_a_shaft_without_digging_away_its_own_steps) {
    Host *host = host_running("arena flat bots=1\nfill 215 2 255 215 9 255 air");
    Player *bot = &host->arena->players[0];
    simplify(&host->arena->plan);
    bot->next_loadout = class_default_loadout(CLASS_WRECKER);
    player_place(host->arena, bot, cell_floor((FrayCell){215, 2, 255}));
    host_run(host, "tick 1200");
    assert_true(mover_cell(&bot->mover).x > 220);
    assert_int_equal(bot->record.destroyed, 0);
    host_end(host);
}

TEST(it_reaches_a_flag_that_is_buried_or_up_a_pillar) {
    assert_true(capture_despite("fill 374 10 250 384 16 260 placed", 150).destroyed >= 10);
    FrayPath path = scratch("pillar.vxl");
    Host *host = host_running("arena flat bots=0\nfill 379 10 255 379 20 255 map\nsave %s", path.text);
    scratch_file("pillar.json", "{\"team1_flag\": [330, 255], \"team2_flag\": [379, 255]}");
    host_run(host, "arena %s bots=1\nstats\nexpect flags.1.pos.y == 12.6", path.text);
    simplify(&host->arena->plan);
    host_run(host, "tick 5400\nstats\nexpect score.0 > 0");
    host_end(host);
}

TEST(it_waits_a_moment_and_then_fights) {
    Host *host = host_running("arena flat mode=tdm bots=1\ntick 30");
    const Player *bot = &host->arena->players[0];
    Vec3 ahead = v3_along(bot->mover.position, v3_from_angles(bot->command.yaw, 0), 14);
    host_run(host, "spawn hellion target %f 6 %f team=1", ahead.x, ahead.z);
    int ticks = 0;
    for (; !bot->hands.is_charging && ticks < 600; ticks++)
        assert_ok(host_tick(host, &error));
    assert_in_range(ticks, ticks_in(0.3f), ticks_in(1));
    host_run(host, "tick 900\nget target\nexpect alive == false\nstats\nexpect score.0 == 1");
    host_end(host);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_sprints_there_and_back_and_touches_nothing),
        cmocka_unit_test(it_digs_through_a_wall),
        cmocka_unit_test(it_goes_round_a_wall_that_has_an_end),
        cmocka_unit_test(it_bridges_a_toxic_strait),
        cmocka_unit_test(it_gets_out_of_a_pit),
        cmocka_unit_test(it_climbs_a_shaft_without_digging_away_its_own_steps),
        cmocka_unit_test(it_reaches_a_flag_that_is_buried_or_up_a_pillar),
        cmocka_unit_test(it_waits_a_moment_and_then_fights),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
