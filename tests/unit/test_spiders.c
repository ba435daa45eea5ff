// Spiders, and the crawler and legs that all legged monsters share.
#include "hunt.h"

static int shots_to_kill(const char *kind, ArmId arm, float from_z) {
    Host *host = host_running(FLAT "spawn %s m 0 0 -200", kind);
    const Hostile *monster = hunted(host, "m");
    int shots = hunt_shots_for(host, arm, v3(0, monster->position.y, -200 + from_z), monster->position, &monster->hp);
    assert_true(hunter(host)->kills == 1 && fight_hostiles(&host->sandbox->fight) == 0);
    host_end(host);
    return shots;
}

// MON-EX1, MON-EX2
TEST(each_takes_its_number_of_shots) {
    static const char *const kinds[] = {"stalker", "lancer",      "bombardier", "berserker",
                                        "emperor", "broodmother", "mender",     "bulwark"};
    static const int bolts[] = {1, 2, 2, 2, 6, 11, 6, 10};
    for (int i = 0; i < COUNT_OF(kinds); i++)
        assert_int_equal(shots_to_kill(kinds[i], ARM_RIFLE, 60), bolts[i]);
    assert_int_equal(shots_to_kill("bulwark", ARM_RIFLE, -60), 40);
    assert_int_equal(shots_to_kill("mender", ARM_BAZOOKA, 60), 2);
    assert_int_equal(shots_to_kill("bulwark", ARM_BAZOOKA, 60), 3);
    assert_int_equal(shots_to_kill("bulwark", ARM_BAZOOKA, -60), 6);
}

/// With no mind of its own.
static void walk(Host *host, Hostile *monster, Vec3 goal) {
    monster->previous = monster->position;
    monster->state_s += TICK_S;
    host->sandbox->world.tick++;
    crawl(host->sandbox, monster, goal, hostile_def(monster)->speed_mps, INFINITY);
    hostile_turn_body(monster);
    legs_tick(host->sandbox, monster);
    assert_int_equal(monster->state, IS_CRAWLING);
}

// MON-2, MON-3
TEST(a_crawler_goes_over_a_tower_on_feet_that_never_slide) {
    static const char *const kinds[] = {"stalker", "skitterer", "weaver", "bulwark", "berserker"};
    for (int kind = 0; kind < COUNT_OF(kinds); kind++) {
        Host *host = host_running("sandbox flat\nstructure t 0 -80 60 50 72\nspawn %s m 0 0 0", kinds[kind]);
        Hostile *monster = hunted(host, "m");
        int faces = 0, planted = 0, seen = 0, legs = hostile_family(monster)->legs;
        const Vec3 normals[] = {{0, 0, 1}, SKYWARD, {0, 0, -1}, SKYWARD};
        for (int tick = 0; monster->hold.z > -150; tick++) {
            Hostile before = *monster;
            walk(host, monster, v3(0, 0, -200));
            assert_true(tick < 3600 && v3_distance(before.position, monster->position) < 3);
            faces += faces < 4 && v3_dot(monster->up, normals[faces]) > 0.99f;
            FrayMatrix body = hostile_matrix(monster), earlier = hostile_matrix(&before);
            unsigned swinging = 0;
            for (int leg = 0; leg < legs; leg++, seen++) {
                LegPose pose = leg_pose(monster, &body, leg);
                swinging |= (unsigned)(monster->legs[leg].foot.swing > 0) << leg;
                if (!before.legs[leg].grips || before.legs[leg].foot.swing > 0 || !monster->legs[leg].grips ||
                    monster->legs[leg].foot.swing > 0)
                    continue;
                planted++;
                assert_true(v3_distance(pose.foot, leg_pose(&before, &earlier, leg).foot) == 0);
                assert_true(pose.foot.y == 0 ||
                            v3_length(fray_structures_way_out(fray_scene_structures(host->sandbox->world.scene),
                                                              pose.foot, 0.05f, false)) > 0);
                assert_true(v3_dot(v3_sub(pose.knee, nearest_on_line(pose.hip, pose.foot, pose.knee)), monster->up) >
                                -0.01f ||
                            faces > 0);
            }
            assert_true(!(swinging & 0x99) || !(swinging & 0x66));
        }
        assert_int_equal(faces, 4);
        assert_in_range(100 * planted / max_int(seen, 1), 35, 75);
        host_end(host);
    }
}

// MON-2
TEST(one_whose_wall_goes_falls_and_one_on_a_toppling_tower_rides_it) {
    Host *host =
        host_running("sandbox flat\nstructure t 0 -80 24 24 120\nspawn stalker m 0 0 -40\nspawn stalker n 0 120 -80");
    Hostile *climber = hunted(host, "m"), *rider = hunted(host, "n");
    while (climber->hold.y < 14)
        walk(host, climber, v3(0, 0, -200));
    host_run(host, "cut -20 0 -85 20 28 -60");
    UNTIL(host, 1, climber->state == IS_FALLING);
    UNTIL(host, 20, v3_distance(rider->hold, v3(0, 120, -80)) > 8);
    assert_true(rider->state == IS_CRAWLING && v3_length(rider->drift) > 1);
    UNTIL(host, 20, rider->state == IS_CRAWLING && rider->hold.y < 40 && v3_length(rider->drift) == 0);
    host_end(host);
}

#define TWO_TOWERS FLAT "structure t -45 -70 30 60 110\nstructure u 45 -70 30 60 110\n"

static void keep_alive(Host *host) {
    hunter(host)->ap = 1000;
}

// MON-STALKER, MON-4, MON-5
TEST(stalkers_perch_in_sight_and_leap_from_wall_to_wall) {
    Host *host = host_running(TWO_TOWERS "spawn stalker m 0 0 -120");
    const Hostile *spider = hunted(host, "m");
    unsigned ploys = 0;
    int perches = 0, leaps = 0;
    for (int tick = 0; tick < 120 * TICK_HZ && (leaps < 2 || perches < 2 || !(ploys >> PLOY_LASER & 1)); tick++) {
        Hostile before = *spider;
        hunt_tick(host);
        keep_alive(host);
        ploys |= 1u << spider->assault.ploy;
        assert_true(spider->assault.ploy != PLOY_LASER || spider->state == IS_PERCHED || spider->state == IS_FALLING);
        if (spider->state == IS_PERCHED && before.state != IS_PERCHED && spider->hold.y > 8) {
            perches++;
            assert_true(is_within(v3_distance(spider->hold, v3(0, 6, 0)), 30, 130) &&
                        is_within(spider->due_s, 3.5f, 10));
            assert_true(sandbox_is_clear(host->sandbox, spider->position, v3(0, 6, 0)));
        }
        if (spider->state == IS_LEAPING && before.state != IS_LEAPING)
            assert_true(before.state == IS_CROUCHING && before.hold.y > 7);
        if (before.state != IS_LEAPING || spider->state == IS_LEAPING)
            continue;
        int grips = 0;
        for (int leg = 0; leg < 6; leg++)
            grips += spider->legs[leg].grips;
        leaps++;
        assert_true(v3_distance(spider->hold, spider->goal) < 12 && v3_dot(spider->up, spider->normal) > 0.8f &&
                    grips >= 3);
    }
    assert_true(leaps >= 2 && perches >= 2 && ploys == (1u | 1u << PLOY_PLASMA | 1u << PLOY_LASER));
    host_end(host);
}

/// What one attack does to a frame with some controls held.
static float damage_of(const char *kind, PloyId ploy, const char *controls, float after_s) {
    Host *host =
        host_running(FLAT "spawn %s m 0 0 -120\ninput a %s\ntick 30", kind, after_s == 0 ? controls : "right=0");
    Hostile *spider = hunted(host, "m");
    hunt = (Hunt){0};
    ploy_begin(host->sandbox, spider, ploy);
    hunt_wait(host, after_s);
    host_run(host, "input a %s", controls);
    UNTIL(host, 12, !spider->assault.ploy);
    assert_true(is_within(spider->reload_s, 3, 5));
    spider->reload_s = 100;
    UNTIL(host, 12, host->sandbox->fight.swarm.dart_count == 0);
    host_end(host);
    return hunt.damage;
}

// MON-1, MON-LANCER, MON-BULWARK, MON-QUARRIER, MON-BOMBARDIER
TEST(attacks_lead_a_walk_and_a_timed_dash_escapes) {
    assert_near(damage_of("stalker", PLOY_PLASMA, "right=1", 0), 18, 0);
    assert_near(damage_of("stalker", PLOY_LASER, "right=0", 0), 25, 0);
    assert_near(damage_of("stalker", PLOY_LASER, "right=1 dash=1", 0.8f), 0, 0);
    assert_near(damage_of("lancer", PLOY_LANCE, "right=1", 0), 60, 0);
    assert_near(damage_of("lancer", PLOY_LANCE, "right=1 dash=1", 1.4f), 0, 0);
    assert_near(damage_of("bulwark", PLOY_GATLING, "right=1", 0), 36, 0);
    assert_near(damage_of("quarrier", PLOY_BOULDER, "right=1", 0), 57, 0);
    assert_near(damage_of("bombardier", PLOY_MORTAR, "right=1", 0), 35, 0);
    assert_near(damage_of("bombardier", PLOY_MORTAR, "right=1", 1), 0, 0);
}

// MON-LANCER, MON-BOMBARDIER, MON-QUARRIER
TEST(the_heavy_ones_keep_to_their_places) {
    Host *host = host_running(FLAT "structure t 0 -170 200 40 150\nspawn lancer m 0 0 -100");
    const Hostile *spider = hunted(host, "m");
    UNTIL(host, 60, (keep_alive(host), spider->state == IS_PERCHED));
    assert_true(spider->hold.y > 40 && is_within(v3_length(spider->hold), 94, 291));
    host_end(host);
    host = host_running(
        FLAT "structure t 0 -150 240 110 22\nspawn bombardier m 60 21.6 -150\nspawn quarrier n -60 21.6 -110");
    hunt = (Hunt){0};
    for (int tick = 0; tick < 20 * TICK_HZ; tick++) {
        hunt_tick(host);
        assert_true(hunted(host, "m")->hold.y > 20);
    }
    assert_true(hunt.damage >= 35 && sandbox_landmark(host->sandbox, "t")->standing_share < 1);
    host_end(host);
}

// MON-SKITTERER
TEST(a_skitterer_pounces_from_afar_and_bursts_on_friend_and_foe) {
    Host *host = host_running(FLAT "spawn skitterer m 0 0 -200");
    const Hostile *spider = hunted(host, "m");
    UNTIL(host, 8, (assert_int_not_equal(spider->state, IS_PERCHED), spider->state == IS_POUNCING));
    assert_near(v3_length(spider->position), 100, 5);
    assert_near(hunt_next_hit(host, 3), 25, 0);
    assert_int_equal(spider->state, IS_ABSENT);
    host_run(host, "spawn skitterer n 0 0 -200\nspawn stalker near 10 0 -200\nspawn stalker far 30 0 -200\nhurt n 10\n"
                   "get near\nexpect hp == 3\nget far\nexpect hp == 28");
    host_end(host);
}

// MON-WEAVER
TEST(webs_halve_a_walk_and_the_refill_until_they_are_torn) {
    for (int dashes = 0; dashes < 2; dashes++) {
        Host *host = host_running(FLAT "spawn weaver m 0 0 -100\ninput a forward=-1");
        Mech *mech = hunter(host);
        UNTIL(host, 12, mech->ailing.slow_s > 0);
        assert_int_equal(hunt.last[SIGN_STRUCK].seed, PLOY_WEBS);
        host_run(host, "hurt m 100\ninput a dash=%d", dashes);
        mech->boost = 30;
        int ticks = 0;
        for (; mech->ailing.slow_s > 0; ticks++) {
            hunt_tick(host);
            assert_true(
                dashes || ticks != 59 ||
                (fabsf(mech->walker.velocity.z - 46 / 3.6f / 2) < 0.1f && fabsf(mech->boost - 30 - 100 / 6.0f) < 0.5f));
        }
        assert_near((float)ticks * TICK_S, dashes ? 1 : 3, 0.06f);
        host_end(host);
    }
}

// MON-BROODMOTHER
TEST(a_broodmother_fires_fans_and_lays_pairs) {
    Host *host = host_running(FLAT "spawn broodmother m 0 0 -250");
    const Swarm *swarm = &host->sandbox->fight.swarm;
    UNTIL(host, 6, swarm->dart_count > 0);
    assert_int_equal(swarm->dart_count, 5);
    for (int brood = 0; brood < 2; brood++) {
        int since = brood * host->sandbox->world.tick, before = 0;
        hunt.signs[SIGN_LAID] = 0;
        UNTIL(host, 11, (before = hunt.signs[SIGN_LAID] ? before : swarm->count, hunt.signs[SIGN_LAID] > 0));
        assert_in_range(host->sandbox->world.tick - since, 7 * TICK_HZ, 10 * TICK_HZ + 1);
        assert_true(swarm->count == before + 2 && hunted(host, "skitterer2")->kind == SKITTERER);
    }
    host_end(host);
}

// MON-7
TEST(a_medium_stretches_over_a_narrow_gap_and_climbs_down_to_a_street) {
    for (int is_wide = 0; is_wide < 2; is_wide++) {
        Host *host =
            host_running("sandbox flat\nstructure t 0 0 60 60 54\nstructure u 0 %d 60 60 59\nspawn bulwark m 0 54 0",
                         is_wide ? -100 : -76);
        Hostile *spider = hunted(host, "m");
        float lowest_m = 54;
        bool straddles = false;
        for (int tick = 0; spider->hold.y < 55 || spider->hold.z > (is_wide ? -90 : -66); tick++) {
            walk(host, spider, v3(0, 58, -110));
            assert_true(tick < 60 * TICK_HZ);
            lowest_m = min_float(lowest_m, spider->hold.y);
            straddles |= spider->legs[0].grips && spider->legs[0].foot.position.z < -45 && spider->legs[4].grips &&
                         spider->legs[4].foot.position.z > -31;
        }
        assert_true(is_wide ? lowest_m == 0 : lowest_m > 53 && straddles);
        host_end(host);
    }
}

// MON-MENDER
TEST(a_mender_heals_the_worst_hurt_in_reach_and_otherwise_shoots) {
    Host *host =
        host_running(FLAT "spawn mender m 0 0 -200\nspawn bulwark bad 50 0 -200\nspawn bulwark worse -50 0 -200\n"
                          "spawn bulwark far 0 0 -600\nhurt bad 50\nhurt worse 200\nhurt far 290\ntick 15");
    float before = hunted(host, "worse")->hp;
    hunt_wait(host, 2);
    assert_near(hunted(host, "worse")->hp - before, 64, 0.1f);
    assert_true(hunted(host, "bad")->hp == 250 && hunted(host, "far")->hp == 10 && !hunted(host, "m")->assault.ploy);
    host_run(host, "hurt bad 999\nhurt worse 999\nhurt far 999");
    assert_near(hunt_next_hit(host, 10), 6, 0);
    host_end(host);
}

// MON-WARDEN, MON-EX8
TEST(a_dome_keeps_out_shots_blasts_and_locks_until_it_breaks) {
    Host *host = host_running(FLAT "spawn warden m 0 0 -120\naim a 0 8 -120\ntick 2");
    const Hostile *warden = hunted(host, "m");
    assert_int_equal(hunter(host)->missile_lock_count, 0);
    hunt_shoot(host, ARM_RIFLE, v3_above(warden->position, 20), warden->position);
    assert_true(warden->hp == 190 && warden->dome_hp == DOME_HP);
    assert_int_equal(hunt_shots_for(host, ARM_RIFLE, v3(0, 8, -20), warden->position, &warden->dome_hp), 8);
    assert_near(warden->hp, 190, 0);
    hunt_wait(host, 0.1f);
    assert_true(hunter(host)->missile_lock_count > 0);
    host_run(host, "hurt a 2000");
    hunt_wait(host, 7.85f);
    assert_near(warden->dome_hp, 0, 0);
    hunt_wait(host, 0.1f);
    assert_near(warden->dome_hp, DOME_HP, 0);
    const Hostile *ward = hostile_spawn(host->sandbox, STALKER, "n", v3_add(warden->hold, v3(29, 0, 0)), &error);
    assert_int_equal(hunt_shoot(host, ARM_BAZOOKA, v3_lerp(warden->position, ward->position, 3), ward->position).part,
                     STRUCK_DOME);
    assert_true(ward->hp == 28 && warden->dome_hp == DOME_HP - 130);
    host_end(host);
}

// MON-MAGNETAR
TEST(a_tractor_beam_beats_a_walk_and_not_a_dash) {
    for (int dashes = 0; dashes < 2; dashes++) {
        Host *host = host_running(FLAT "spawn magnetar m 0 0 -150\ninput a forward=-1");
        UNTIL(host, 8, hunted(host, "m")->assault.pulses > 0);
        host_run(host, "input a dash=%d", dashes);
        hunt_wait(host, 1.5f);
        assert_near(hunter(host)->walker.velocity.z, dashes ? 54 : -0.15f * 46 / 3.6f, dashes ? 8 : 0.3f);
        hunt_wait(host, 2);
        assert_true(hunter(host)->walker.velocity.z > 12);
        host_end(host);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_takes_its_number_of_shots),
        cmocka_unit_test(a_crawler_goes_over_a_tower_on_feet_that_never_slide),
        cmocka_unit_test(one_whose_wall_goes_falls_and_one_on_a_toppling_tower_rides_it),
        cmocka_unit_test(stalkers_perch_in_sight_and_leap_from_wall_to_wall),
        cmocka_unit_test(attacks_lead_a_walk_and_a_timed_dash_escapes),
        cmocka_unit_test(the_heavy_ones_keep_to_their_places),
        cmocka_unit_test(a_skitterer_pounces_from_afar_and_bursts_on_friend_and_foe),
        cmocka_unit_test(webs_halve_a_walk_and_the_refill_until_they_are_torn),
        cmocka_unit_test(a_broodmother_fires_fans_and_lays_pairs),
        cmocka_unit_test(a_medium_stretches_over_a_narrow_gap_and_climbs_down_to_a_street),
        cmocka_unit_test(a_mender_heals_the_worst_hurt_in_reach_and_otherwise_shoots),
        cmocka_unit_test(a_dome_keeps_out_shots_blasts_and_locks_until_it_breaks),
        cmocka_unit_test(a_tractor_beam_beats_a_walk_and_not_a_dash),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
