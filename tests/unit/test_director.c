// The director, and its seven commands. On the flat map the flags are at x = 131 and 379.
#include "support.h"

#include "arena/bots/bots.h"
#include "arena/bots/brain.h"

static const Director *director_of(const Host *host) {
    return bots_director(host->arena);
}

/// One Orange bot of a class, which is never given anything to fight.
static Host *lone(const char *map, ClassId class, const char *more) {
    Host *host = host_running("arena %s mode=ctf bots=1 seed=1\n%s", map, more);
    Player *bot = &host->arena->players[0];
    bot->next_loadout = class_default_loadout(class);
    player_place(host->arena, bot, bot->mover.position);
    return host;
}

static void run_until(Host *host, TaskKind kind, int count, int most_s) {
    for (int tick = 0; director_of(host)->finished[kind] < count; tick++) {
        if (tick == most_s * TICK_HZ)
            fail_because(__FILE__, __LINE__, task_names[kind]);
        host_run(host, "tick 1");
    }
}

static const Work *find_work(const Plan *plan, WorkKind kind, bool is_upper) {
    const Work *work = plan->works;
    while (work->kind != kind || work->team != 0 || work->is_upper != is_upper)
        work++;
    return work;
}

/// Leaves the plan one kind of work, and the bot near it.
static const Work *send_to(Host *host, WorkKind kind) {
    Plan *plan = &host->arena->plan;
    const Work *work = find_work(plan, kind, false);
    memmove(plan->works, work, 2 * sizeof *work);
    plan->work_count = kind == WORK_RAMP ? 2 : 1;
    FrayCell start = cell_along(plan->works->from, work_way(plan->works), kind == WORK_BRIDGE ? -4 : -6);
    player_move_to(&host->arena->players[0], cell_floor((FrayCell){start.x, ISLAND_GROUND, start.z}));
    return plan->works;
}

// CMD-1, BOT-3
TEST(ramps_are_dragged_in_tiers_once_the_command_arrives) {
    Host *host = lone("generated", CLASS_GARDENER, "set max_lag_comp_ms 800");
    const Work *tiers = send_to(host, WORK_RAMP);
    const Task *task = bots_task(host->arena, &host->arena->players[0]);
    while (!task->is_given)
        host_run(host, "tick 1");
    assert_true(task->kind == TASK_RAMP && task->start_tick == host->arena->world.tick + 48);
    host_run(host, "tick 47\nstats\nexpect blocks_placed == 0");
    run_until(host, TASK_RAMP, 1, 30);
    assert_true(work_is_done(world_terrain(&host->arena->world), tiers) &&
                !work_is_done(world_terrain(&host->arena->world), tiers + 1));
    run_until(host, TASK_RAMP, 2, 40);
    assert_true(work_is_done(world_terrain(&host->arena->world), tiers + 1) &&
                work_length(tiers + 1) > work_length(tiers));
    host_end(host);
}

// CMD-1
TEST(a_ramp_goes_over_a_built_wall_and_out_of_a_pit_but_a_mender_lays_none) {
    Host *host = lone("flat", CLASS_GARDENER, "fill 160 10 0 162 14 511 placed");
    host->arena->plan.work_count = 0;
    run_until(host, TASK_RAMP, 1, 40);
    host_end(host);
    host = lone("flat", CLASS_KUNOICHI, "fill 200 4 250 212 9 262 air");
    player_move_to(&host->arena->players[0], cell_floor((FrayCell){206, 4, 256}));
    run_until(host, TASK_RAMP, 1, 30);
    host_end(host);
    host = lone("flat", CLASS_MENDER, "fill 160 10 0 162 14 511 placed");
    for (int tick = 0; tick < 30 * TICK_HZ; tick++) {
        if (tick < 10 * TICK_HZ) // It would fly over before the director thought of it.
            player_move_to(&host->arena->players[0], cell_floor((FrayCell){152, 10, 256}));
        host_run(host, "tick 1");
        const Task *task = bots_task(host->arena, &host->arena->players[0]);
        assert_false(task->is_given && task->kind == TASK_RAMP);
    }
    host_end(host);
}

// CMD-2
TEST(a_hole_in_the_zone_is_filled) {
    Host *host = lone("flat", CLASS_HELLION, "fill 140 8 258 142 9 260 air");
    run_until(host, TASK_REPAIR, 1, 40);
    FOR_EACH_CELL (cell, ((CellBox){{140, 9, 258}, {142, 9, 260}}))
        assert_true(fray_grid_is_solid(world_terrain(&host->arena->world), cell));
    host_end(host);
}

// CMD-4
TEST(a_ladle_or_an_axe_digs_the_bypass) {
    static const ClassId classes[] = {CLASS_WRECKER, CLASS_HELLION, CLASS_KUNOICHI};
    for (int i = 0; i < COUNT_OF(classes); i++) {
        Host *host = lone("generated", classes[i], "");
        const Work *tunnel = send_to(host, WORK_TUNNEL);
        host_run(host, "tick 2400\nstats\nexpect bot_commands.tunnel == %d", i < 2);
        assert_true(work_is_done(world_terrain(&host->arena->world), tunnel) == (i < 2));
        host_end(host);
    }
}

// CMD-6
TEST(a_sky_bridge_outlasts_any_two_of_its_supports_and_is_camped_on) {
    Host *host = lone("generated", CLASS_HELLION, "");
    const Work *bridge = send_to(host, WORK_BRIDGE);
    const Player *bot = &host->arena->players[0];
    run_until(host, TASK_BRIDGE, 1, 110);
    assert_true(host->arena->world.tick > 30 * TICK_HZ && bots_task(host->arena, bot)->lobs);
    run_until(host, TASK_CAMP, 1, 45);
    assert_int_equal(mover_cell(&bot->mover).y, bridge->from.y + 1);
    FrayCell foot = cell_along(bridge->from, work_way(bridge), -1),
             end = cell_along(foot, work_way(bridge), -DECK_APPROACH);
    host_run(host, "fill %d %d %d %d %d %d air", foot.x - 1, ISLAND_GROUND, foot.z, end.x + 1, foot.y, end.z);
    for (int i = 0; i < 3; i++) {
        assert_true(fray_grid_is_solid(world_terrain(&host->arena->world), bridge->to));
        foot = work_support(bridge, i);
        host_run(host, "fill %d %d %d %d %d %d air", foot.x, foot.y, foot.z, foot.x, foot.y, foot.z);
    }
    assert_false(fray_grid_is_solid(world_terrain(&host->arena->world), bridge->to));
    host_end(host);
}

// CMD-5
TEST(siege_weapons_are_used_only_on_command) {
    for (int is_directed = 0; is_directed < 2; is_directed++) {
        Host *host = lone("flat", CLASS_WRECKER, is_directed ? "" : "set director none");
        player_move_to(&host->arena->players[0], cell_floor((FrayCell){331, 10, 256}));
        host_run(host,
                 "spawn hellion b 200 6 140 team=1\nhurt b 149\ntick 2400\nstats\nexpect bot_commands.destroy %s "
                 "0\nexpect blocks_destroyed %s",
                 is_directed ? ">" : "==", is_directed ? "> 1000" : "< 50");
        host_end(host);
    }
}

static void note_frags(Host *host, Vec3 from, Vec3 at, int count) {
    Player *victim = player_named(host->arena, "b"), *attacker = player_named(host->arena, "a");
    for (int i = 0; i < count; i++) {
        attacker->mover.position = v3_add(from, v3((float)i, 0, 0));
        victim->mover.position = at;
        bots_note_frag(host->arena, victim, attacker->id);
    }
    player_move_to(victim, v3(9, 6, 9));
}

// CMD-3, BOT-7
TEST(three_frags_from_one_place_make_a_camp) {
    Host *host = lone("flat", CLASS_MENDER, "spawn hellion a 9 6 9\nspawn hellion b 9 6 9 team=1");
    const Vec3 post = {90.3f, 6, 160.5f}, watched = {90.3f, 6, 180};
    const Player *bot = &host->arena->players[0];
    FragPair camp;
    note_frags(host, post, watched, 2);
    note_frags(host, v3_add(post, v3(0, 0, 7)), watched, 1);
    assert_false(scent_find_camp(&director_of(host)->scent, 0, post, 30, &camp));
    note_frags(host, post, watched, 1);
    run_until(host, TASK_CAMP, 1, 40);
    assert_true(v3_distance(bot->mover.position, post) < 1.3f && fabsf(wrap_angle(bot->command.yaw - PI)) < 0.2f);
    host_end(host);
}

/// Blueberry's scripted players run down the middle route, while the bot is kept out of the way.
static void tread_route(Host *host) {
    Player *bot = &host->arena->players[0];
    Vec3 home = bot->mover.position;
    bot->control = CONTROL_SCRIPT;
    for (int i = 0; i < 6; i++)
        host_run(host, "spawn hellion r%d 118 6 153.3 team=1\naim r%d 0 7.5 153.3\ninput r%d forward=1", i, i, i);
    host_run(host, "tick 400");
    for (int i = 1; i <= 6; i++)
        player_leave(host->arena, &host->arena->players[i]);
    bot->control = CONTROL_BOT;
    host->arena->plan.work_count = 0;
    player_move_to(bot, home);
}

// CMD-7, BOT-5
TEST(an_ambush_is_laid_where_enemies_pass_one_way_and_marks_fade) {
    for (ClassId class = CLASS_WRECKER; class <= CLASS_KUNOICHI; class ++) {
        Host *host = lone("flat", class, "");
        const Player *bot = &host->arena->players[0];
        const float *marks = director_of(host)->scent.marks[1][0][2];
        tread_route(host);
        float fresh = marks[1];
        int tick = host->arena->world.tick;
        assert_true(fresh > 10 && marks[0] == 0);
        run_until(host, TASK_AMBUSH, 1, 50);
        assert_true(class == CLASS_WRECKER ? bot->hands.is_charging && bot->hands.weapon == WEAPON_SPARKBURST &&
                                                 bot->mover.position.y < 5.9f
                    : class == CLASS_GARDENER ? host->arena->fixtures[0].kind == FIXTURE_SPARK_FLOWER
                                              : bot->guise.disguise.is_on);
        host_run(host, "tick %d", tick + 120 * TICK_HZ - host->arena->world.tick);
        assert_float_equal(marks[1], fresh / 2, 0.1f);
        host_end(host);
    }
}

// BOT-4, BOT-6
TEST(a_bot_keeps_to_its_team_s_route_and_three_failures_change_that) {
    Host *host = lone("generated", CLASS_HELLION, "set respawn_s 0");
    const Scent *scent = &director_of(host)->scent;
    const Plan *plan = &host->arena->plan;
    host->arena->plan.work_count = 0;
    for (int lives = 0, first = scent->routes[0]; lives < 3 * plan->route_count; lives++) {
        int route = (first + lives / 3) % plan->route_count;
        assert_int_equal(scent->routes[0], route);
        host_run(host, "tick 600");
        Vec3 at = v3_scale(host->arena->players[0].mover.position, 1 / FRAY_BLOCK_M);
        assert_true(plan_nearest(plan, route, at).aside < 8 && plan_nearest(plan, route, at).leg > 0);
        host_run(host, "hurt Purl 999 kinetic");
    }
    host_end(host);
}

// BOT-8
TEST(after_a_third_of_a_match_a_team_that_is_not_ahead_is_desperate) {
    for (ModeId mode = 0; mode < MODE_COUNT; mode++) {
        Host *host = host_running("arena flat mode=%s bots=1", mode_defs[mode].name);
        Arena *arena = host->arena;
        const Bot bot = {.arena = arena, .player = &arena->players[0]};
        arena->world.tick = ticks_in(6 * 60 - 1);
        assert_false(team_is_desperate(&bot));
        arena->world.tick = ticks_in(6 * 60 + 1);
        assert_int_equal(team_is_desperate(&bot), mode == MODE_CTF || mode == MODE_FORT);
        arena->match.score[bot.player->team]++;
        assert_false(team_is_desperate(&bot));
        host_end(host);
    }
}

// BOT-2
TEST(the_director_s_turns_are_shared_out_at_a_fixed_rate) {
    static const char *const skills[] = {"easy", "normal", "hard"};
    for (int skill = 0; skill < SKILLS; skill++) {
        Host *host = host_running("set bot_skill %s\narena flat bots=32\ntick 60", skills[skill]);
        int before = director_of(host)->turn;
        host_run(host, "tick 60");
        assert_int_equal((director_of(host)->turn - before + 32) % 32, ((int[]){3, 10, 20})[skill]);
        host_end(host);
    }
}

TEST(a_loaded_map_is_given_routes_and_works) {
    FrayPath path = scratch("island.vxl");
    Host *host = host_running("arena generated bots=0 seed=2\nsave %s\narena %s bots=2", path.text, path.text);
    const Plan *plan = &host->arena->plan;
    unsigned kinds = 0;
    assert_int_equal(plan->route_count, 3);
    for (const Route *route = plan->routes; route < plan->routes + plan->route_count; route++)
        for (int i = 0; i < ROUTE_POINTS; i++)
            assert_true(fray_grid_is_solid(world_terrain(&host->arena->world),
                                           cell_sub(route->points[i], (FrayCell){0, 1, 0})));
    assert_true(v3_distance(cell_floor(plan->routes[1].points[5]), cell_floor(plan->routes[2].points[5])) > 30);
    for (int i = 0; i < plan->work_count; i++)
        kinds |= 1u << plan->works[i].kind;
    assert_true(kinds >> WORK_BRIDGE & 1 && kinds & (1 << WORK_RAMP | 1 << WORK_TUNNEL));
    host_end(host);
}

// BOT-6
TEST(ten_seconds_stuck_count_as_a_failure) {
    Host *host = lone("flat", CLASS_MENDER, "tick 30");
    Player *bot = &host->arena->players[0];
    Vec3 mire = v3_above(bot->mover.position, 30); // With no block in reach, which would be progress.
    int tick = 0;
    for (; tick < 11 * TICK_HZ && director_of(host)->scent.failures[0] == 0; tick++) {
        player_move_to(bot, mire);
        host_run(host, "tick 1");
    }
    assert_in_range(tick, 10 * TICK_HZ, 10 * TICK_HZ + 2);
    host_end(host);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ramps_are_dragged_in_tiers_once_the_command_arrives),
        cmocka_unit_test(a_ramp_goes_over_a_built_wall_and_out_of_a_pit_but_a_mender_lays_none),
        cmocka_unit_test(a_hole_in_the_zone_is_filled),
        cmocka_unit_test(a_ladle_or_an_axe_digs_the_bypass),
        cmocka_unit_test(a_sky_bridge_outlasts_any_two_of_its_supports_and_is_camped_on),
        cmocka_unit_test(siege_weapons_are_used_only_on_command),
        cmocka_unit_test(three_frags_from_one_place_make_a_camp),
        cmocka_unit_test(an_ambush_is_laid_where_enemies_pass_one_way_and_marks_fade),
        cmocka_unit_test(a_bot_keeps_to_its_team_s_route_and_three_failures_change_that),
        cmocka_unit_test(after_a_third_of_a_match_a_team_that_is_not_ahead_is_desperate),
        cmocka_unit_test(the_director_s_turns_are_shared_out_at_a_fixed_rate),
        cmocka_unit_test(a_loaded_map_is_given_routes_and_works),
        cmocka_unit_test(ten_seconds_stuck_count_as_a_failure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
