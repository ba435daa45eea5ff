// The flight in, and the allies.
#include "hunt.h"

#include "client/client.h"

static bool touches_a_building(const Sandbox *sandbox, Vec3 point, float radius_m) {
    return v3_length(fray_structures_way_out(fray_scene_structures(sandbox->world.scene), point, radius_m, false)) > 0;
}

// INS-1, INS-2, INS-3
TEST(the_flight_in_clears_every_building_and_eases_every_change) {
    for (int seed = 1; seed <= 20; seed++) {
        Host *host = host_running("sandbox city seed=%d\ndeploy frame", seed);
        const Insertion *insertion = &host->sandbox->insertion;
        Cradle last = insertion_at(insertion, 0);
        float turned[2] = {0, 0}, slowest_turn_mps = INFINITY, fastest_mps = 0;
        assert_true(last.feet.y > 245 && last.feet.z > 900 && last.yaw == 0);
        for (int tick = 1; tick <= ticks_in(INSERTION_S); tick++) {
            Cradle now = insertion_at(insertion, (float)tick * TICK_S);
            FrayQuat bank = quat_mul(quat_about(v3(0, now.yaw, 0)), quat_about(v3(0, 0, now.roll)));
            for (int side = -1; side <= 1; side++) // The wings' tips, and the frame.
                if (touches_a_building(host->sandbox,
                                       side ? v3_add(v3_above(now.feet, CRADLE_M - 2),
                                                     quat_rotate(bank, v3(8.85f * (float)side, 5.5f, 0)))
                                            : v3_above(now.feet, 2),
                                       side ? 1.7f : 3))
                    fail_msg("seed %d: it touches something at %g %g %g", seed, now.feet.x, now.feet.y, now.feet.z);
            assert_true(v3_distance(now.velocity, last.velocity) < 2.2f && (now.feet.z > 600 || now.feet.y < 45));
            turned[now.yaw < last.yaw] += fabsf(now.yaw - last.yaw);
            slowest_turn_mps =
                fabsf(now.roll) > 0.3f ? min_float(slowest_turn_mps, v3_length(now.velocity)) : slowest_turn_mps;
            fastest_mps = max_float(fastest_mps, v3_length(now.velocity));
            last = now;
        }
        assert_true(fabsf(turned[0] - PI) < 0.02f && fabsf(turned[1] - PI) < 0.02f &&
                    slowest_turn_mps < 0.6f * fastest_mps);
        assert_true(v3_distance(last.feet, v3(0, 7, 0)) < 1 && fabsf(last.yaw) < 0.01f);
        host_end(host);
    }
}

// INS-1, INS-5, INS-6, ALLY-1
TEST(the_frame_is_held_until_it_is_asked_for_and_never_dropped_in_the_sea) {
    Host *host = host_running("sandbox city seed=1\ndeploy frame\ninput player forward=1 right=1");
    Insertion *insertion = &host->sandbox->insertion;
    const Mech *mech = hunter(host);
    hunt_wait(host, 25);
    assert_true(insertion->stage == INSERTION_HOLDING && v3_distance(mech->walker.feet, v3(0, 7, 0)) < 0.5f);
    host_run(host, "input player jump=1\ntick 1\ninput player jump=0");
    UNTIL(host, 2, mech->walker.grounded);
    assert_true(mech->walker.feet.x > 1);
    host_run(host, "input player forward=0 right=0");
    hunt_wait(host, 8);
    Cradle lifter = insertion_at(insertion, insertion->time_s);
    assert_true(lifter.feet.y > 200 && lifter.feet.z < -100 && fight_allies(&host->sandbox->fight) == 0);
    hunt_wait(host, 6.5f);
    assert_in_range(fight_allies(&host->sandbox->fight), 6, 20);
    host_run(host, "deploy frame\ninput player jump=1\ntick 1\ninput player jump=0");
    UNTIL(host, 8, insertion->stage == INSERTION_LEAVING);
    hunt_tick(host);
    assert_true(is_within(mech->walker.feet.z, 560, 625) && mech->walker.velocity.z < -60);
    UNTIL(host, 4, mech->walker.grounded);
    assert_near(mech->sunk_s, 0, 0);
    host_end(host);
}

// INS-4
TEST(the_camera_goes_from_the_flank_to_behind_and_then_to_the_shoulder) {
    static Client client;
    Host *host = host_running("# nothing yet");
    client_init(&client, host);
    host_run(host, CITY "camera player\ntick 5");
    Vec3 in_play = v3_sub(sandbox_stage_camera(client.sandbox_stage, (Lens){0}).position, hunter(host)->walker.feet),
         offsets[3];
    host_run(host, "deploy frame");
    for (int i = 0; i < 3; i++) {
        host_run(host, "tick %d", (const int[]){40, 330, 1100}[i]);
        offsets[i] = v3_sub(sandbox_stage_camera(client.sandbox_stage, (Lens){0}).position, hunter(host)->walker.feet);
    }
    assert_true(offsets[0].x > 40 && fabsf(offsets[1].x) < 1 && offsets[1].z > 30 &&
                v3_distance(offsets[2], in_play) < 1);
    client_free(&client);
    host_end(host);
}

static Mech *named(Host *host, const char *name) {
    Mech *mech = host_mech(host, name, &error);
    assert_ok(mech);
    return mech;
}

// ALLY-1, ALLY-2, ALLY-7
TEST(a_pack_flies_in_over_the_roofs_sets_its_tanks_down_apart_and_leaves) {
    Host *host = host_running(CITY "allies 12\nallies 12\nallies 0\nstats\nexpect allies == 24");
    const Fight *fight = &host->sandbox->fight;
    int landed = 0;
    AllyStage stages[MAX_MECHS] = {0};
    assert_true(v3_distance(named(host, "lifter2")->walker.feet, named(host, "lifter1")->walker.feet) ==
                v3_distance(named(host, "lifter3")->walker.feet, named(host, "lifter1")->walker.feet));
    for (int tick = 0; fight_allies(fight) > 12; tick++) {
        assert_true(tick < 80 * TICK_HZ);
        hunt_tick(host);
        for (const Mech *ally = fight->mechs; ally < fight->mechs + fight->mech_count; ally++) {
            assert_false(ally->orders.is_ally && ally->form == FORM_KESTREL && tick % 6 == 0 &&
                         touches_a_building(host->sandbox, ally->walker.feet, 6));
            if (ally->orders.stage == ALLY_DRIVING && stages[ally - fight->mechs] == ALLY_SLUNG) {
                landed++;
                assert_true(ally->walker.feet.y < 0.5f && is_within(v3_length(ally->walker.feet), 38, 262) &&
                            ally->ap == 150);
                assert_near(wrap_angle(ally->heading - v3_yaw(compass_way(ally->orders.way))), 0, 0.05f);
            }
            stages[ally - fight->mechs] = ally->orders.stage;
        }
    }
    assert_int_equal(landed, 12);
    host_run(host, "allies 12\nstats\nexpect allies == 20");
    host_end(host);
}

// ALLY-2
TEST(a_lifter_fires_short_bursts_and_only_while_it_is_low) {
    Host *host = host_running(CITY "allies 1\nallies 0");
    Mech *lifter = (Mech *)named(host, "lifter1"), *tank = (Mech *)named(host, "tank1");
    tank->build.arms[HAND_RIGHT] = ARM_NONE;
    UNTIL(host, 80, lifter->orders.stage == ALLY_DESCENDING);
    Vec3 near = v3_along(v3_level(lifter->walker.feet), compass_way(tank->orders.way), 40);
    Hostile *emperor = hostile_spawn(host->sandbox, EMPEROR, "m", near, &error);
    int hits = 0, burst = 0, bursts = 0;
    for (int tick = 0; lifter->orders.stage != ALLY_LEAVING; tick++) {
        assert_true(tick < 40 * TICK_HZ);
        emperor->hold = near;
        emperor->position = v3_above(near, hostile_ride_m(emperor));
        emperor->hp = 160;
        hunt_tick(host);
        bool fires = lifter->command.buttons & BUTTON_FIRE;
        assert_true(!fires || lifter->walker.feet.y < 70);
        bursts += fires && burst == 0;
        burst = fires ? burst + 1 : 0;
        hits += emperor->hp < 160;
        assert_true(burst < 80);
    }
    assert_true(bursts >= 2 && hits > 0);
    host_end(host);
}

/// One that has just been set down at a junction, facing along a road.
static Mech *tank_at(Host *host, Vec3 point, Compass way) {
    host_run(host, "allies 1\nallies 0");
    Mech *tank = &host->sandbox->fight.mechs[host->sandbox->fight.mech_count - 1];
    mech_discharge(&host->sandbox->fight.mechs[tank->orders.mate]);
    tank->orders = (Orders){true, ALLY_DRIVING, .mate = NOBODY, junction_beyond(junction_nearest(point), way), way};
    tank->walker = mech_walker(FORM_BASTION, point);
    tank->heading = v3_yaw(compass_way(way));
    return tank;
}

// ALLY-3, ALLY-4, ALLY-7
TEST(a_tank_keeps_right_goes_round_a_shut_block_and_halts_to_fire) {
    Host *host = host_running(CITY "structure wall 63 156 40 6 6 solid=1");
    const Mech *tank = tank_at(host, v3(63, 0, 273), NORTH);
    Car *car = &host->sandbox->town->cars[DRIVERS];
    loose_place(&car->body, v3(66, 0, 230), 0);
    hunt_wait(host, 5);
    assert_true(fabsf(tank->walker.feet.x - 66.2f) < 0.5f && fabsf(tank->walker.velocity.z + 12) < 0.1f &&
                car->state == CAR_FLAT);
    UNTIL(host, 70, v3_length(tank->walker.feet) < 71);
    assert_true(host->sandbox->fight.shut_roads[junction_nearest(v3(63, 0, 195))] >> NORTH & 1);
    Vec3 beyond = v3_along(tank->walker.feet, v3_from_angles(tank->heading, 0), 120);
    const Hostile *emperor =
        hostile_spawn(host->sandbox, EMPEROR, "m", footing_from_the_sky(host->sandbox, beyond).point, &error);
    UNTIL(host, 8, emperor->hp < 160);
    assert_true(emperor->hp == 156 && v3_length(tank->walker.velocity) < 1 && emperor->rival == 0);
    UNTIL(host, 15, emperor->hp == 0);
    assert_int_equal(hunter(host)->kills + tank->kills, 0);
    host_end(host);
}

// ALLY-5, ALLY-6
TEST(monsters_turn_on_a_nearer_ally_whose_wreck_burns_a_while) {
    Host *host = host_running(CITY);
    Mech *tank = tank_at(host, v3(63, 0, 273), NORTH);
    tank->build.arms[HAND_RIGHT] = ARM_NONE;
    host_run(host, "spawn berserker near 63 0 235\nspawn berserker far 63 0 140");
    UNTIL(host, 8, tank->ap < 150);
    assert_true(hunted(host, "near")->rival > 0 && hunted(host, "far")->rival == 0);
    host_run(host, "hurt far 99\nhurt near 99\nhurt tank1 150\nallies 1\nallies 0\ntick 700\nhurt lifter2 300\ntick "
                   "1\nget tank2\nexpect alive == false");
    const Mech *lifter = named(host, "lifter2");
    UNTIL(host, 15, lifter->walker.grounded);
    assert_true(*tank->name && tank->unhit_s < 30);
    UNTIL(host, 19, !*tank->name);
    host_end(host);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_flight_in_clears_every_building_and_eases_every_change),
        cmocka_unit_test(the_frame_is_held_until_it_is_asked_for_and_never_dropped_in_the_sea),
        cmocka_unit_test(the_camera_goes_from_the_flank_to_behind_and_then_to_the_shoulder),
        cmocka_unit_test(a_pack_flies_in_over_the_roofs_sets_its_tanks_down_apart_and_leaves),
        cmocka_unit_test(a_lifter_fires_short_bursts_and_only_while_it_is_low),
        cmocka_unit_test(a_tank_keeps_right_goes_round_a_shut_block_and_halts_to_fire),
        cmocka_unit_test(monsters_turn_on_a_nearer_ally_whose_wreck_burns_a_while),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
