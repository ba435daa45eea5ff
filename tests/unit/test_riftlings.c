#include "hunt.h"

#define FOR_EACH_RIFTLING(riftling, host)                                                                              \
    for (Hostile * (riftling) = swarm_of((host)->sandbox)->hostiles + FIRST_RIFTLING;                                  \
         (riftling) < swarm_of((host)->sandbox)->hostiles + HEAD_SLOT; (riftling)++)                                   \
        if ((riftling)->state != IS_ABSENT)

static int count_in(Host *host, HostileState state) {
    int count = 0;
    FOR_EACH_RIFTLING (riftling, host)
        count += riftling->state == state;
    return count;
}

// MON-13
TEST(a_summons_splits_into_packs_whose_first_screams_as_it_lands) {
    for (HostileKind kind = ACID_RIFTLING; kind <= SPIRE_RIFTLING; kind++) {
        Host *host = host_running(FLAT "summon %s 101", hostile_defs[kind].name);
        int sizes[MAX_HOSTILES] = {0}, packs = 0;
        FOR_EACH_RIFTLING (riftling, host) {
            assert_true(riftling->mate <= hostile_slot(host->sandbox, riftling));
            packs += sizes[riftling->mate]++ == 0;
        }
        for (int i = 0; i < MAX_HOSTILES; i++)
            assert_true(sizes[i] == 0 ||
                        (sizes[i] >= hostile_defs[kind].least_pack - 1 && sizes[i] <= hostile_defs[kind].most_pack));
        hunt = (Hunt){0};
        UNTIL(host, 12, hunt.signs[SIGN_LANDED] == 101);
        hunt_tick(host);
        assert_int_equal(hunt.signs[SIGN_SCREAMED], packs);
        host_end(host);
    }
}

/// A blind alley opens towards it, and the prey is behind the alley's end.
#define ALLEY FLAT "structure end 0 -50 120 14 40\nstructure left -53 -97 14 80 40\nstructure right 53 -97 14 80 40\n"

typedef struct Course {
    float highest_m, widest_m, deepest_z;
} Course;

static Course run_to_the_prey(Host *host, const char *name) {
    const Hostile *riftling = hunted(host, name);
    Course route = {.deepest_z = -INFINITY};
    for (int tick = 0; riftling->state != IS_CROUCHING; tick++) {
        assert_true(tick < 25 * TICK_HZ);
        hunt_tick(host);
        route.highest_m = max_float(route.highest_m, riftling->hold.y);
        route.widest_m = max_float(route.widest_m, fabsf(riftling->hold.x));
        route.deepest_z = route.widest_m < 45 ? max_float(route.deepest_z, riftling->hold.z) : route.deepest_z;
    }
    return route;
}

// MON-14
TEST(the_flow_goes_round_dead_ends_through_breaches_and_not_through_heaps) {
    Host *host = host_running(ALLEY "spawn acid m 0 0 -220");
    Course route = run_to_the_prey(host, "m");
    assert_true(route.highest_m == 0 && route.widest_m > 60 && route.deepest_z < -130);
    host_run(host, "cut -9 0 -60 9 9 -40\ntick 150\nspawn acid n 0 0 -220");
    route = run_to_the_prey(host, "n");
    assert_true(route.highest_m < 3 && route.widest_m < 15);
    host_run(host, "structure heap 0 -66 40 16 20 solid=1\ntick 150\nspawn acid o 0 0 -220");
    assert_true(run_to_the_prey(host, "o").widest_m > 60);
    host_end(host);
}

// MON-14
TEST(they_cross_low_buildings_climb_to_a_roof_and_keep_apart) {
    Host *host = host_running(FLAT "structure low 0 -90 400 20 8\nspawn acid m 0 0 -160");
    Course route = run_to_the_prey(host, "m");
    assert_true(route.highest_m > 7 && route.widest_m < 15);
    host_run(host, "structure t 0 100 50 50 80\nplace a 0 81 100\nspawn acid n 0 0 220");
    assert_true(run_to_the_prey(host, "n").highest_m > 66);
    host_run(host, "place a 0 0 0\nspawn acid o 200 0 0\nspawn acid p 200 0 0\ntick 120");
    assert_true(v3_distance(hunted(host, "o")->hold, hunted(host, "p")->hold) > 1.5f);
    host_end(host);
}

// MON-14
TEST(they_hop_cars) {
    Host *host = host_running(CITY "place player -63 0 39\nspawn acid m -63 0 150\ntick 90");
    const Hostile *riftling = hunted(host, "m");
    Vec3 ahead = v3_along(riftling->hold, riftling->heading, 12);
    loose_place(&host->sandbox->town->cars[DRIVERS].body, ahead, PI / 2);
    UNTIL(host, 1, level_distance(riftling->position, ahead) < 1);
    assert_true(riftling->state == IS_LEAPING && riftling->position.y > 2.2f);
    host_end(host);
}

// MON-15, MON-ACID
TEST(it_leaps_at_a_walker_rides_the_hull_and_bursts) {
    Host *host = host_running(FLAT "spawn acid m 0 0 -120\ninput a right=1\ntick 120");
    const Hostile *riftling = hunted(host, "m");
    assert_near(v3_length(riftling->velocity), 25.6f, 0.2f);
    UNTIL(host, 6, riftling->state == IS_CROUCHING);
    assert_near(v3_distance(riftling->position, hunter(host)->walker.feet), 36, 2.5f);
    UNTIL(host, 2, riftling->state == IS_LATCHED);
    hunt = (Hunt){0};
    hunt_wait(host, 0.9f);
    assert_true(prey_distance(host->sandbox, riftling->position) < 0.6f && riftling->ahead.y > 0.99f &&
                !hostile_target(riftling, &(Target){0}));
    UNTIL(host, 0.15f, riftling->state == IS_ABSENT);
    assert_true(hunt.hits == 3 && hunt.damage == 4.5f && hunter(host)->ailing.venom_s == 1.5f);
    host_run(host, "input a right=0\nspawn acid n %g 0 -60", hunter(host)->walker.feet.x);
    UNTIL(host, 6, hunted(host, "n")->state == IS_POUNCING);
    host_run(host, "input a right=1 dash=1");
    UNTIL(host, 3, hunted(host, "n")->state == IS_CRAWLING);
    host_end(host);
}

static void latch_on(Host *host, HostileKind kind, int count) {
    hunt_tick(host);
    for (int i = 0; i < count; i++)
        riftling_latch(host->sandbox, hostile_spawn(host->sandbox, kind, NULL,
                                                    v3_along(v3(0, 5, 0), v3_right_of((float)i), 3), &error));
    hunt = (Hunt){0};
}

// MON-EX11, MON-15
TEST(five_splats_are_six_seconds_of_venom_and_their_claws_are_one_hit) {
    Host *host = host_running(FLAT);
    latch_on(host, ACID_RIFTLING, 5);
    UNTIL(host, 1.1f, count_in(host, IS_LATCHED) == 0);
    assert_true(hunt.hits == 3 && hunt.last_hit == 7.5f && hunter(host)->ailing.venom_s == 6);
    float before = hunter(host)->ap;
    hunt_wait(host, 7);
    assert_near(before - hunter(host)->ap, 42, 0.05f);
    host_end(host);
}

// MON-16, MON-EX3
TEST(they_are_shot_squashed_and_bowled_over) {
    Host *host = host_running(FLAT "spawn acid m 0 0 -200");
    assert_int_equal(
        hunt_shots_for(host, ARM_MACHINE_GUN, v3(0, 1, -100), hunted(host, "m")->position, &hunted(host, "m")->hp), 2);
    host_run(host, "spawn acid n 0 0 -10\ninput a forward=1");
    Hostile *riftling = hunted(host, "n");
    hostile_become(riftling, IS_SCREAMING, 99);
    riftling->strikes = 1;
    UNTIL(host, 2, riftling->state == IS_ABSENT);
    host_run(host, "input a forward=0\nplace a 0 30 0\nspawn acid near 9 0 0\nspawn acid far -13 0 0");
    FOR_EACH_RIFTLING (other, host) {
        hostile_become(other, IS_SCREAMING, 99);
        other->strikes = 1;
    }
    UNTIL(host, 3, hunter(host)->walker.grounded);
    assert_true(hunted(host, "near")->hp == 0 && hunted(host, "far")->hp > 0 && hunter(host)->kills == 3);
    host_run(host, "place a -12 0 40\ninput a forward=1 dash=1");
    UNTIL(host, 1.5f, hunted(host, "far")->state == IS_FALLING);
    assert_true(v3_length(hunted(host, "far")->velocity) > 20);
    host_end(host);
}

// MON-BLAST
TEST(blasts_ripple_through_their_clump_and_clear_the_hull) {
    Host *host = host_running(FLAT "summon blast 8\ntick 600");
    const Hostile *leader = hunted(host, "blast1");
    FOR_EACH_RIFTLING (riftling, host)
        assert_true(v3_distance(riftling->hold, leader->hold) < 12);
    host_run(host, "hurt blast1 99");
    assert_int_equal(fight_hostiles(&host->sandbox->fight), 7);
    UNTIL(host, 1, fight_hostiles(&host->sandbox->fight) == 0);
    latch_on(host, BLAST_RIFTLING, 1);
    hunt_wait(host, 0.9f);
    latch_on(host, ACID_RIFTLING, 4);
    UNTIL(host, 0.2f, hunt.signs[SIGN_BURST] > 0);
    assert_true(hunt.last_hit == 21 && fight_hostiles(&host->sandbox->fight) == 0);
    host_end(host);
}

// MON-SHADE
TEST(shades_ring_the_prey_unlocked_and_pounce_as_one) {
    Host *host = host_running(FLAT "summon shade 8\ninput a alt=1");
    const Hostile *leader = hunted(host, "shade1");
    UNTIL(host, 30,
          (assert_int_equal(hunter(host)->missile_lock_count + count_in(host, IS_POUNCING), 0), leader->is_roused));
    FOR_EACH_RIFTLING (riftling, host) {
        assert_near(v3_length(riftling->hold), 41, 4);
        assert_true(fabsf(v3_yaw(riftling->hold)) > 0.15f);
    }
    hunt = (Hunt){0};
    UNTIL(host, 0.6f, count_in(host, IS_POUNCING) == 7);
    hunt_wait(host, 2.5f);
    assert_true(hunt.signs[SIGN_DEFLECTED] > 0 && hunt.signs[SIGN_LATCHED] > 0);
    host_end(host);
}

// MON-SPIRE
TEST(spires_come_over_the_roofs_and_leap_at_a_frame_in_the_air) {
    Host *host = host_running(FLAT "structure t 0 -170 300 40 36\nstructure u 0 -80 300 60 36\nspawn spire m 0 0 -230");
    const Hostile *riftling = hunted(host, "m");
    UNTIL(host, 12, riftling->state == IS_LEAPING);
    assert_true(riftling->hold.y > 35);
    UNTIL(host, 4, (assert_true(riftling->position.y > 35), riftling->state == IS_CRAWLING));
    UNTIL(host, 5, (host_run(host, "place a 0 60 0"), riftling->state == IS_POUNCING));
    assert_true(v3_distance(riftling->position, v3(0, 66, 0)) > 65);
    UNTIL(host, 3, (host_run(host, "place a 0 60 0"), riftling->state == IS_LATCHED));
    assert_true(hunter(host)->boost == 91 && hunter(host)->ailing.stall_s > 1);
    host_end(host);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_summons_splits_into_packs_whose_first_screams_as_it_lands),
        cmocka_unit_test(the_flow_goes_round_dead_ends_through_breaches_and_not_through_heaps),
        cmocka_unit_test(they_cross_low_buildings_climb_to_a_roof_and_keep_apart),
        cmocka_unit_test(they_hop_cars),
        cmocka_unit_test(it_leaps_at_a_walker_rides_the_hull_and_bursts),
        cmocka_unit_test(five_splats_are_six_seconds_of_venom_and_their_claws_are_one_hit),
        cmocka_unit_test(they_are_shot_squashed_and_bowled_over),
        cmocka_unit_test(blasts_ripple_through_their_clump_and_clear_the_hull),
        cmocka_unit_test(shades_ring_the_prey_unlocked_and_pounce_as_one),
        cmocka_unit_test(spires_come_over_the_roofs_and_leap_at_a_frame_in_the_air),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
