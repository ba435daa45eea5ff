// The pilot and the rides.
#include "hunt.h"

#define ON_FOOT "sandbox flat seed=1\nspawn pilot a 0 0 0\n"

static void hold_the_key(Host *host) {
    host_run(host, "input player board=1\ntick 37\ninput player board=0\ntick 20");
}

// PILOT-1, PILOT-2, RIDE-1, RIDE-2
TEST(the_pilot_leaves_a_still_frame_and_boards_what_is_near) {
    Host *host = host_running(
        CITY "hurt player 100\ninput player board=1 forward=1\ntick 60\nget player\nexpect form == frame\n"
             "input player board=0 forward=0\ntick 30\nplace player 0 0 0\ninput player board=1\ntick 35\n"
             "get player\nexpect form == frame\ntick 1\nget player\nexpect form == pilot\nexpect hp == 60\n"
             "tick 60\nget player\nexpect form == pilot\nget frame\nexpect hp == 900\ninput player board=0\ntick 1");
    for (FormId form = FORM_KESTREL; form < FORM_CAR; form++) {
        Vec3 parked = craft_of(host->sandbox, form)->walker.feet;
        assert_true(fabsf(parked.x) < 45 && fabsf(parked.z) < 25);
        host_run(host, "place player %g 0 %g", parked.x + 4, parked.z);
        hold_the_key(host);
        host_run(host, "get player\nexpect form == %s\nexpect hp == %g\nget pilot\nexpect alive == false",
                 form_defs[form].name, form_defs[form].ap);
        hold_the_key(host);
    }
    host_run(host, "place player 8 0 -14");
    hold_the_key(host);
    host_run(host, "get player\nexpect form == pilot\nplace player 5 0 0");
    hold_the_key(host);
    host_run(host, "get player\nexpect form == frame\ndeploy hornet\ntick 120\nget player\nexpect form == hornet");
    assert_true(v3_distance(sandbox_player(host->sandbox)->walker.feet, v3(63, 45, 625)) < 0.1f &&
                v3_length(hunter(host)->walker.feet) == 0);
    host_run(
        host,
        "deploy bastion\ntick 60\nhurt player 500\nget player\nexpect alive == false\nget frame\nexpect hp == 1000");
    assert_true(sandbox_player(host->sandbox)->walker.feet.x > 960 && host->sandbox->insertion.stage == INSERTION_NONE);
    host_end(host);
}

// PILOT-4, MECH-EX8
TEST(the_pilot_runs_jumps_jets_and_dashes) {
    Host *host = host_running(ON_FOOT "input a forward=1\ntick 60");
    const Mech *pilot = hunter(host);
    float top_m = 0;
    assert_near(pilot->walker.velocity.z, -7, 0.01f);
    host_run(host, "input a jump=1\ntick 2");
    UNTIL(host, 2, (top_m = max_float(top_m, pilot->walker.feet.y), pilot->walker.grounded));
    assert_true(fabsf(top_m - 1.5f) < 0.03f && pilot->boost == 100);
    host_run(host, "input a jump=0\ntick 1\ninput a jump=1\ntick 5\ninput a jump=0\ntick 1\ninput a jump=1");
    int tick = host->sandbox->world.tick;
    UNTIL(host, 7, pilot->boost == 0);
    assert_true(abs(host->sandbox->world.tick - tick - 384) <= 2 && fabsf(pilot->walker.velocity.y - 12) < 0.01f);
    host_run(host, "input a jump=0");
    UNTIL(host, 12, pilot->boost == 100);
    host_run(host, "input a dash=1\ntick 30\nget a\nexpect hp == 60");
    assert_near(pilot->walker.velocity.z, -25, 0.01f);
    host_run(host, "input a dash=0 forward=0\nplace a 0 0 0\nspawn target t 0 1.65 -40\ninput a fire=1\ntick 55\ninput "
                   "a fire=0\ntick 20\nget t\nexpect hp == 160");
    host_end(host);
}

// PILOT-5, PILOT-6
TEST(the_grapple_reels_swings_hangs_and_lets_go) {
    Host *host = host_running(ON_FOOT "structure t 0 -80 40 40 72\nstructure u 0 160 40 40 72\naim a 0 30 140\ninput a "
                                      "alt=1\ntick 2\nget a\nexpect hook == stowed\n"
                                      "input a alt=0\ntick 1\naim a 0 40 -60\ninput a alt=1\ntick 20");
    Mech *pilot = hunter(host);
    pilot->walker.velocity.x = 20;
    float rope_m = v3_distance(pilot->walker.feet, pilot->hook_point);
    hunt_wait(host, 0.5f);
    assert_near(rope_m - v3_distance(pilot->walker.feet, pilot->hook_point), 17.5f, 1);
    assert_true(pilot->walker.feet.x > 5);
    UNTIL(host, 2, pilot->hook == HOOK_HANGING);
    hunt_wait(host, 2);
    assert_true(v3_distance(pilot->walker.feet, v3(0, 38.8f, -59.4f)) < 0.3f &&
                v3_length(pilot->walker.velocity) < 0.01f);
    host_run(host, "input a alt=0\ntick 1\naim a 0 0 0\ninput a alt=1\ntick 30\nget a\nexpect hook == reeling\ninput a "
                   "jump=1\ntick 2\nget a\nexpect hook == stowed");
    assert_near(v3_length(pilot->walker.velocity), 35, 1.5f);
    host_run(host, "input a alt=0 jump=0\nplace a 0 90 -40\naim a 0 72 -80\ntick 1\ninput a alt=1\ntick 100\nget "
                   "a\nexpect grounded == true\nexpect hook == stowed");
    assert_true(v3_distance(pilot->walker.feet, v3(0, 72, -80)) < 1.5f);
    host_end(host);
}

// PILOT-7
TEST(a_grenade_sticks_blinks_and_takes_out_one_square) {
    Host *host =
        host_running(ON_FOOT "structure t 0 -30 30 30 36\naim a 1.5 4.5 -15\ninput a salvo=1\ntick 1\ninput a salvo=0");
    Sandbox *sandbox = host->sandbox;
    UNTIL(host, 1, sandbox->charge_count == 1);
    hunt_wait(host, 1.4f);
    assert_true(sandbox->charge_count == 1 && sandbox->charges->position.z > -15.1f);
    hunt_wait(host, 1);
    for (int i = 0; i < 9; i++) {
        Vec3 corner = {1.5f + 1.1f * (float)(i % 2 ? 1 : -1) * (i < 4 ? 1 : 1.8f), 4.5f + (i & 2 ? 1.1f : -0.5f), -14};
        assert_true(sandbox_is_clear(sandbox, corner, v3_add(corner, v3(0, 0, -2.2f))) == (i < 4));
    }
    host_run(host, "spawn obsidian b 20 0 0\naim a 20 6 0\ninput a missile=1\ntick 1\ninput a missile=0\ntick "
                   "60\ninput b forward=-1\ntick 100\nget b\nexpect hp == 1410");
    host_end(host);
}

/// The shots of a weapon while a control is held.
static int shots_in(Host *host, const char *control, ArmId arm, float seconds) {
    hunt = (Hunt){0};
    host_run(host, "input a %s=1", control);
    hunt_wait(host, seconds);
    host_run(host, "input a %s=0", control);
    hunt_tick(host);
    return hunt.shots[arm];
}

// RIDE-3, RIDE-KESTREL
TEST(a_kestrel_hovers_flies_and_fires) {
    Host *host = host_running(
        "sandbox flat\nspawn kestrel a 0 60 0\nspawn target near 8 69 -200\nspawn target aside 70 69 -150\ntick 120");
    const Mech *ride = hunter(host);
    assert_true(v3_distance(ride->walker.feet, v3(0, 60, 0)) < 0.05f && ride->ap == 600);
    host_run(host,
             "input a missile=1\ntick 240\ninput a missile=0\nget near\nexpect hp == 155\nget aside\nexpect hp == 200");
    assert_int_equal(shots_in(host, "fire", ARM_PLASMA, 2), 12);
    assert_int_equal(shots_in(host, "alt", ARM_BARRAGE, 5.9f), 24);
    assert_int_equal(shots_in(host, "salvo", ARM_KESTREL_MISSILES, 2.5f), 17);
    hunt_wait(host, 6);
    assert_int_equal(ride->mounts[SHOULDER_RIGHT].rounds, 18);
    host_run(host, "aim a 900 69 0\ninput a forward=1\ntick 300");
    assert_true(fabsf(ride->walker.velocity.x - 45) < 0.2f && fabsf(ride->heading + PI / 2) < 0.02f);
    host_run(host, "input a sprint=1 jump=1\ntick 300");
    assert_true(fabsf(ride->walker.velocity.x - 81) < 0.3f && ride->walker.velocity.y > 20);
    host_run(host, "input a sprint=0 jump=0 forward=0 walk=1");
    UNTIL(host, 20, ride->walker.grounded);
    host_end(host);
}

// RIDE-HORNET
TEST(a_hornet_spins_up_its_heavy_vulcan_and_changes_its_pods) {
    static const ArmId pods[] = {ARM_HEAVY_MISSILES, ARM_MICRO_MISSILES, ARM_ROCKET_POD, ARM_MISSILES};
    Host *host = host_running("sandbox flat\nspawn hornet a 0 60 0\ninput a forward=1\ntick 300");
    const Mech *ride = hunter(host);
    assert_near(ride->walker.velocity.z, -55, 0.2f);
    assert_int_equal(shots_in(host, "fire", ARM_VULCAN, 1), 20);
    assert_int_equal(shots_in(host, "alt", ARM_HEAVY_VULCAN, 0.58f), 0);
    assert_in_range(shots_in(host, "alt", ARM_HEAVY_VULCAN, 1.6f), 23, 25);
    assert_int_equal(shots_in(host, "salvo", ARM_ROCKET_POD, 1.5f), 24);
    for (int i = 0; i < COUNT_OF(pods); i++) {
        shots_in(host, "mount2", ARM_NONE, 0.1f);
        assert_true(ride->build.arms[SHOULDER_LEFT] == (int)pods[i] &&
                    ride->build.arms[SHOULDER_RIGHT] == ARM_MISSILES);
    }
    host_end(host);
}

// RIDE-BASTION
TEST(a_bastion_drives_one_way_and_shoots_another) {
    Host *host = host_running("sandbox flat\nspawn bastion a 0 0 0\nspawn target t 80 20 -40\ninput a forward=1\ntick "
                              "120\naim a 80 20 -40\ntick 1");
    const Mech *ride = hunter(host);
    assert_true(fabsf(ride->walker.velocity.z + 20) < 0.01f && ride->heading == 0);
    host_run(host, "input a forward=0 right=1\ntick 63\naim a 80 20 -40\ninput a right=0 fire=1\ntick 100\nget "
                   "t\nexpect alive == false");
    assert_near(ride->heading, -PI / 2, 0.02f);
    host_end(host);
}

// RIDE-CAR
TEST(any_car_can_be_stolen_and_the_last_is_left_behind) {
    Host *host = host_running(CITY);
    Town *town = host->sandbox->town;
    hold_the_key(host);
    for (int moves = 1; moves >= 0; moves--) {
        const Car *car = &town->cars[moves ? 3 : DRIVERS + 700];
        int skin = car->skin;
        host_run(host, "input player board=1");
        UNTIL(host, 1,
              (sandbox_player(host->sandbox)->form != FORM_CAR &&
               (sandbox_player(host->sandbox)->walker.feet = v3_above(car->body.position, 1.5f), false)) ||
                  sandbox_player(host->sandbox)->form == FORM_CAR);
        const Mech *ride = sandbox_player(host->sandbox);
        assert_true(ride->skin == skin && ride->ap == 80 && car->state == (moves ? CAR_GONE : CAR_PARKED));
        host_run(host, "input player board=0\nplace player 984 0 500");
        sandbox_player(host->sandbox)->heading = 0;
        host_run(host, "input player forward=1\ntick 180");
        assert_near(ride->walker.velocity.z, -25, 0.01f);
        host_run(host, "input player sprint=1\ntick 120");
        assert_near(ride->walker.velocity.z, -40, 0.01f);
        host_run(host, "input player sprint=0 forward=0 right=-1\ntick 20\ninput player right=0\ntick 220");
        assert_true(ride->heading > 0.2f);
        hold_the_key(host);
    }
    host_end(host);
}

TEST(what_falls_crushes_a_ride_and_monsters_hunt_whatever_the_player_is_in) {
    Host *host = host_running(CITY "place hornet 63 0 -300\nstructure slab 63 -300 20 20 30 solid=1\ncut 50 0 -312 76 "
                                   "14 -288\ntick 240\nget hornet\nexpect alive == false");
    hold_the_key(host);
    host_run(host, "place player -60 0 39\nspawn venomtail m -110 0 39");
    UNTIL(host, 12, sandbox_player(host->sandbox)->ap == 0);
    assert_near(hunter(host)->ap, 1000, 0);
    host_end(host);
}

// RIDE-3
TEST(a_flyer_that_is_left_in_the_air_sinks_to_the_ground) {
    Host *host =
        host_running(CITY "spawn kestrel left 63 40 0\ntick 120\nget left\nexpect vel.y < -3\nexpect pos.y > 20\n"
                          "tick 420\nget left\nexpect pos.y == 0 0.1\nexpect hp == 600");
    host_end(host);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_pilot_leaves_a_still_frame_and_boards_what_is_near),
        cmocka_unit_test(the_pilot_runs_jumps_jets_and_dashes),
        cmocka_unit_test(the_grapple_reels_swings_hangs_and_lets_go),
        cmocka_unit_test(a_grenade_sticks_blinks_and_takes_out_one_square),
        cmocka_unit_test(a_kestrel_hovers_flies_and_fires),
        cmocka_unit_test(a_hornet_spins_up_its_heavy_vulcan_and_changes_its_pods),
        cmocka_unit_test(a_bastion_drives_one_way_and_shoots_another),
        cmocka_unit_test(any_car_can_be_stolen_and_the_last_is_left_behind),
        cmocka_unit_test(what_falls_crushes_a_ride_and_monsters_hunt_whatever_the_player_is_in),
        cmocka_unit_test(a_flyer_that_is_left_in_the_air_sinks_to_the_ground),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
