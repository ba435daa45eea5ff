#include "hunt.h"

/// Until its next blow of one kind lands, and returns the damage. What came before is mended.
static float next_blow(Host *host, PloyId ploy) {
    const Hostile *scorpion = hunted(host, "m");
    UNTIL(host, 20, scorpion->assault.ploy == ploy && scorpion->assault.pulses == 0);
    hunter(host)->ap = 1000;
    hunter(host)->ailing.venom_s = 0;
    return hunt_next_hit(host, 1);
}

// MON-8, MON-9, MON-10
TEST(it_runs_in_and_strikes_every_second_and_a_half_with_what_is_drawn) {
    Host *host = host_running(FLAT "spawn berserker m 0 0 -100\ntick 120");
    const Hostile *scorpion = hunted(host, "m");
    FrayMatrix body = hostile_matrix(scorpion);
    Vec3 tail[TAIL_SEGMENTS + 2];
    float top_m = 0;
    assert_near(scorpion->velocity.z, 17, 0.1f);
    scorpion_tail(scorpion, &body, tail);
    for (int i = 0; i < TAIL_SEGMENTS + 2; i++)
        top_m = max_float(top_m, tail[i].y);
    assert_near(top_m, MECH_HEIGHT_M, 3);
    assert_near(next_blow(host, PLOY_PINCER), 12, 0);
    assert_near(scorpion->assault.time_s, 0.5f, 0.02f);
    body = hostile_matrix(scorpion);
    assert_true(prey_distance(host->sandbox, scorpion_claw(scorpion, &body, scorpion->strikes % 2).tip) < 1.2f);
    int tick = host->sandbox->world.tick;
    hunt_next_hit(host, 2);
    assert_in_range(host->sandbox->world.tick - tick, 89, 91);
    assert_near(next_blow(host, PLOY_STING), 30, 0);
    assert_near(scorpion->assault.time_s, 0.8f, 0.02f);
    body = hostile_matrix(scorpion);
    scorpion_tail(scorpion, &body, tail);
    assert_true(prey_distance(host->sandbox, tail[TAIL_SEGMENTS + 1]) < 1.2f && tail[3].y > 8);
    host_end(host);
}

// MON-11
TEST(a_dash_in_the_wind_up_dodges_and_the_shield_stops_the_venom) {
    for (int shields = 0; shields < 2; shields++) {
        Host *host = host_running(FLAT "spawn venomtail m 0 0 -30\ninput a alt=1");
        UNTIL(host, 20, hunted(host, "m")->assault.ploy == PLOY_STING);
        host_run(host, "input a alt=%d dash=%d forward=%d", shields, !shields, shields - 1);
        hunt.signs[SIGN_PULSED] = 0;
        hunt_wait(host, 1);
        assert_true(hunt.signs[SIGN_PULSED] > 0 && hunter(host)->ap == 1000 && hunter(host)->ailing.venom_s == 0);
        host_end(host);
    }
}

// MON-12, MON-EX10
TEST(it_climbs_only_30_m_and_crosses_what_is_lower) {
    Host *host = host_running(FLAT "structure t 0 0 40 40 100\nplace a 0 101 0\nspawn berserker m 0 0 -90");
    const Hostile *scorpion = hunted(host, "m");
    float highest_m = 0;
    hunt = (Hunt){0};
    for (int tick = 0; tick < 20 * TICK_HZ; tick++) {
        hunt_tick(host);
        FrayMatrix body = hostile_matrix(scorpion);
        highest_m = max_float(highest_m, affine_point(&body, v3(0, 0, 3.6f)).y);
    }
    assert_near(highest_m, 30, 0.7f);
    assert_true(hunt.signs[SIGN_SLIPPED] > 4 && hunt.hits == 0 && scorpion->hold.y > 15);
    host_run(host, "place a 0 0 -90");
    assert_true(hunt_next_hit(host, 12) > 0);
    host_end(host);
    host = host_running(FLAT "structure t 0 -60 300 40 22\nspawn berserker m 0 0 -120");
    UNTIL(host, 6, hunted(host, "m")->hold.y > 21);
    assert_true(hunt_next_hit(host, 10) > 0);
    host_end(host);
}

// MON-BURROWER
TEST(a_burrower_tunnels_under_a_tower_and_erupts_after_its_ring) {
    for (int leaves = 0; leaves < 2; leaves++) {
        Host *host = host_running(FLAT "structure t 0 -80 200 40 100\nspawn burrower m 0 0 -160");
        const Hostile *scorpion = hunted(host, "m");
        UNTIL(host, 9, scorpion->state == IS_BURROWED && fabsf(scorpion->hold.z + 80) < 5);
        assert_false(hostile_target(scorpion, &(Target){0}));
        UNTIL(host, 5, scorpion->state == IS_ERUPTING);
        host_run(host, "input a dash=%d", leaves);
        hunt = (Hunt){0};
        hunt_wait(host, 0.55f);
        assert_int_equal(hunt.signs[SIGN_ERUPTED], 0);
        hunt_wait(host, 0.1f);
        assert_true(hunt.signs[SIGN_ERUPTED] == 1 && hunt.damage == (leaves ? 0 : 24) &&
                    hostile_target(scorpion, &(Target){0}));
        host_end(host);
    }
}

// MON-PROWLER, MON-VENOMTAIL, MON-EX5
TEST(a_prowler_strikes_from_behind_and_venom_burns_on) {
    Host *host = host_running(FLAT "spawn prowler m 0 0 -100\naim a 0 3 -100\ninput a lock=1\ntick 5");
    assert_true(hunter(host)->lock == NOBODY && hunter(host)->missile_lock_count == 0);
    assert_near(next_blow(host, PLOY_STING), 45, 0);
    assert_true(hunted(host, "m")->position.z > 2);
    host_end(host);
    host = host_running(FLAT "spawn venomtail m 0 0 -30");
    next_blow(host, PLOY_PINCER);
    assert_near(hunter(host)->ailing.venom_s, 1.5f, 0);
    next_blow(host, PLOY_STING);
    host_run(host, "hurt m 99");
    hunt_wait(host, 6);
    assert_near(1000 - hunter(host)->ap, 72, 0.05f);
    assert_near(hunter(host)->ailing.venom_s, 0, 0);
    host_run(host, "structure t 300 0 30 30 60\nplace a 300 61 -13\nspawn venomtail n 300 0 -110");
    UNTIL(host, 8, host->sandbox->fight.swarm.dart_count == 2);
    UNTIL(host, 4, hunter(host)->ailing.venom_s >= 2);
    host_end(host);
}

// MON-BERSERKER
TEST(a_wounded_berserker_is_faster_at_everything) {
    Host *host = host_running(FLAT "spawn berserker m 0 0 -150\nhurt m 30\ntick 120");
    assert_near(hunted(host, "m")->velocity.z, 25.5f, 0.1f);
    hunt_next_hit(host, 8);
    int tick = host->sandbox->world.tick;
    hunt_next_hit(host, 2);
    assert_in_range(host->sandbox->world.tick - tick, 44, 47);
    host_end(host);
}

// MON-SHOCKTAIL
TEST(a_shocktail_drains_boost_near_and_far) {
    Host *host = host_running(FLAT "spawn shocktail m 0 0 -150");
    const Mech *mech = hunter(host);
    assert_near(hunt_next_hit(host, 8), 10, 0);
    assert_near(mech->boost, 80, 0);
    next_blow(host, PLOY_STING);
    hunt_wait(host, 1.9f);
    assert_near(mech->boost, 55, 0);
    hunt_wait(host, 0.3f);
    assert_true(mech->boost > 58);
    host_end(host);
}

// MON-SCORCHER
TEST(a_scorcher_s_flame_leaves_fires) {
    Host *host = host_running(FLAT "spawn scorcher m 0 0 -100");
    const Hostile *scorpion = hunted(host, "m");
    UNTIL(host, 8, scorpion->assault.ploy == PLOY_FLAME);
    assert_true(v3_length(scorpion->position) < 51);
    assert_near(hunt_next_hit(host, 1), 3, 0);
    UNTIL(host, 3, !scorpion->assault.ploy);
    assert_true(is_within(1000 - hunter(host)->ap, 27, 45));
    host_run(host, "hurt m 99");
    hunt = (Hunt){0};
    hunt_wait(host, 3);
    assert_true(hunt.hits > 3);
    hunt_wait(host, 1.1f);
    hunt.hits = 0;
    hunt_wait(host, 2);
    assert_int_equal(hunt.hits, 0);
    host_end(host);
}

// MON-EMPEROR, MON-EX6
TEST(an_emperor_pins_and_stings_unless_the_frame_dashes) {
    for (int dashes = 0; dashes < 2; dashes++) {
        Host *host = host_running(FLAT "spawn emperor m 0 0 -60");
        const Mech *mech = hunter(host);
        assert_near(next_blow(host, PLOY_PINCER), 18, 0);
        host_run(host, "input a forward=-1 dash=%d", dashes);
        int ticks = 0;
        for (hunt = (Hunt){0}; mech->ailing.pin_s > 0; ticks++) {
            assert_true(mech->walker.feet.z < 0.01f);
            hunt_tick(host);
        }
        assert_int_equal(ticks, dashes ? 36 : 108);
        hunt_wait(host, 0.6f);
        assert_near(hunt.damage, dashes ? 0 : 45, 0);
        host_end(host);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_runs_in_and_strikes_every_second_and_a_half_with_what_is_drawn),
        cmocka_unit_test(a_dash_in_the_wind_up_dodges_and_the_shield_stops_the_venom),
        cmocka_unit_test(it_climbs_only_30_m_and_crosses_what_is_lower),
        cmocka_unit_test(a_burrower_tunnels_under_a_tower_and_erupts_after_its_ring),
        cmocka_unit_test(a_prowler_strikes_from_behind_and_venom_burns_on),
        cmocka_unit_test(a_wounded_berserker_is_faster_at_everything),
        cmocka_unit_test(a_shocktail_drains_boost_near_and_far),
        cmocka_unit_test(a_scorcher_s_flame_leaves_fires),
        cmocka_unit_test(an_emperor_pins_and_stings_unless_the_frame_dashes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
