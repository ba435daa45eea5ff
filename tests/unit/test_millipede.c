#include "hunt.h"

#define LYING FLAT "spawn millipede m 200 0 -100\n"

static Millipede *millipede_of(Host *host) {
    return &swarm_of(host->sandbox)->millipede;
}

/// From outside the armour, straight at a core through a plate of its middle ring.
static Vec3 over_core(const Hostile *section) {
    FrayMatrix body = hostile_matrix(section);
    return affine_point(&body, v3_scale(plate_middle(PLATE_RINGS / 2 * PLATE_SECTORS + 1), 4));
}

// MON-EX3, MON-EX4, MON-EX9, MIL-8
TEST(a_core_is_dug_out_layer_by_layer) {
    Host *host = host_running(LYING);
    const Hostile *first = hunted(host, "core2"), *second = hunted(host, "core5"), *third = hunted(host, "core8"),
                  *turret = hunted(host, "turret3");
    const float *plate = &millipede_of(host)->plates[1][PLATE_RINGS / 2 * PLATE_SECTORS + 1];
    for (int layer = 0; layer < PLATE_LAYERS; layer++, plate += LAYER_PLATES) {
        assert_true(*plate == 20 + 5 * (float)layer && !armour_bares_core(millipede_of(host), 1));
        assert_int_equal(hunt_shots_for(host, ARM_MACHINE_GUN, over_core(first), first->position, plate),
                         layer ? 3 : 2);
    }
    assert_true(first->hp == 120 && armour_bares_core(millipede_of(host), 1));
    assert_int_equal(hunt_shoot(host, ARM_RIFLE, v3_above(first->position, -13), first->position).part, STRUCK_KEEL);
    assert_int_equal(hunt_shots_for(host, ARM_BAZOOKA, v3_above(turret->position, 30), turret->position, &turret->hp),
                     1);
    assert_int_equal(hunt_shots_for(host, ARM_BAZOOKA, over_core(second), second->position, &second->hp), 4);
    for (int missile = 1; missile <= 6; missile++) {
        hunt_shoot(host, ARM_MISSILES, over_core(third), third->position);
        assert_true(armour_bares_core(millipede_of(host), 7) == (missile >= 3));
        assert_near(third->hp, max_float(120 - 45 * (float)max_int(missile - 3, 0), 0), 0);
    }
    host_run(host, "get m\nexpect cores == 8");
    host_end(host);
}

// MIL-7
TEST(a_blast_is_weaker_under_each_layer) {
    Host *host = host_running(LYING "get m\nexpect plates == 1260");
    const Hostile *section = hunted(host, "core5");
    const float *plate = &millipede_of(host)->plates[4][PLATE_RINGS / 2 * PLATE_SECTORS + 1];
    hunt = (Hunt){0};
    hunt_shoot(host, ARM_BAZOOKA, over_core(section), section->position);
    assert_true(plate[0] == 0 && plate[PLATE_SECTORS] == 0 && hunt.signs[SIGN_PLATE_LOST] > 4);
    assert_near(plate[LAYER_PLATES], 25 - 60 / 3.0f, 0.01f);
    assert_near(plate[2 * (size_t)LAYER_PLATES], 30 - 60 / 9.0f, 0.01f);
    host_end(host);
}

// MIL-6
TEST(its_turrets_fire_with_a_clear_line_and_can_be_locked) {
    Host *host = host_running(FLAT "spawn millipede m 120 0 -60\nstructure wall 60 0 10 700 150");
    const Swarm *swarm = swarm_of(host->sandbox);
    int fired[PLOYS] = {0};
    hunt = (Hunt){0};
    hunt_wait(host, 5.5f);
    assert_int_equal(hunt.signs[SIGN_WOUND_UP], 0);
    host_run(host, "place a 240 0 0");
    for (int turret = 0; turret < TURRETS; turret++) {
        const Hostile *gun = &swarm->hostiles[FIRST_TURRET + turret];
        UNTIL(host, 8, gun->assault.ploy);
        fired[gun->assault.ploy]++;
        assert_true(gun->hp == 85 && hostile_can_be_locked(swarm, gun, v3(0, 0, 0)));
        hunter(host)->ap = 1000;
    }
    assert_true(fired[PLOY_PLASMA] == 2 && fired[PLOY_GATLING] == 2 && fired[PLOY_FAN] == 3);
    assert_true(hunt_next_hit(host, 6) > 0);
    host_end(host);
}

// MIL-2
TEST(it_comes_out_of_an_upright_portal_behind_which_it_cannot_be_hit) {
    Host *host = host_running("sandbox city seed=2\naim player -200 10 100\nsummon millipede 1\ntick 300");
    const Hostile *head = hunted(host, "millipede"), *tail = hunted(host, "core10");
    Vec3 portal = tail->portal, normal = tail->portal_normal, side = v3_cross(normal, SKYWARD);
    Strike strike = {.target = NOBODY};
    assert_true(normal.y == 0 && is_within(v3_length(portal), 64, 430) && portal.y > 27);
    assert_true(sandbox_is_clear(host->sandbox, v3(0, 12, 0), portal));
    assert_true(sandbox_is_clear(host->sandbox, v3_along(portal, side, 27), v3_along(portal, side, -27)));
    assert_true(hostile_target(head, &(Target){0}) && !hostile_target(tail, &(Target){0}));
    swarm_trace(swarm_of(host->sandbox), v3_above(tail->position, 30), v3(0, -1, 0), &(float){99}, &strike);
    assert_int_equal(strike.target, NOBODY);
    UNTIL(host, 40, v3_length(tail->portal_normal) == 0);
    swarm_trace(swarm_of(host->sandbox), v3_above(tail->position, 30), v3(0, -1, 0), &(float){99}, &strike);
    assert_int_not_equal(strike.target, NOBODY);
    host_end(host);
}

// MIL-1, MIL-3, MIL-4, MIL-5
TEST(it_roams_over_the_roofs_and_holes_them) {
    for (int seed = 1; seed <= rounds(1, 6); seed++) {
        Host *host = host_running(
            "sandbox city seed=%d\nallies 0\naim player -200 10 100\nsummon millipede 1\ntick 100\nhurt player 2000",
            seed);
        const Millipede *millipede = millipede_of(host);
        const Hostile *head = hunted(host, "millipede");
        int ticks = rounds(45, 150) * TICK_HZ, aloft = 0, in_the_band = 0;
        hunt = (Hunt){0};
        for (int tick = 0; tick < ticks; tick++) {
            hunt_tick(host);
            assert_true(is_within(v3_length(head->velocity), 4, 24));
            aloft += head->position.y > 22;
            in_the_band += is_within(v3_length(v3_level(head->position)), 80, 330);
            for (const Hostile *part = head; part < head + SECTIONS; part++)
                assert_near(v3_distance(part->position, part[1].position), 21, 4);
            assert_in_range(millipede->trail_count - (int)millipede->along, 21, 23);
            const TrailPoint *at = &millipede->trail[(int)millipede->along];
            Vec3 step = v3_sub(at[1].point, at->point), next = v3_sub(at[2].point, at[1].point);
            assert_true(is_within(step.y / 6.15f, -1.301f, 1.001f));
            assert_true(fabsf(wrap_angle(v3_yaw(next) - v3_yaw(step))) < 6.15f / 55 + 0.001f);
        }
        assert_true(aloft > ticks / 3 && in_the_band > ticks * 2 / 3);
        assert_in_range(hunt.signs[SIGN_LANDED], 10, 9 * ticks / TICK_HZ);
        host_end(host);
    }
}

// MIL-4, MIL-5
TEST(it_bites_what_it_meets_and_bores_slowly_through_what_it_cannot_climb) {
    Host *host = host_running(FLAT "structure wall 0 -60 160 24 200\nspawn millipede m 0 0 40");
    const Hostile *head = hunted(host, "m");
    for (int turret = 1; turret <= TURRETS; turret++)
        host_run(host, "hurt turret%d 99", turret);
    assert_near(hunt_next_hit(host, 4), 60, 0);
    UNTIL(host, 8, head->position.z < -45);
    assert_near(v3_length(head->velocity), 7, 0.2f);
    UNTIL(host, 8, head->position.z < -75);
    assert_true(head->position.y < 26 && sandbox_landmark(host->sandbox, "wall")->standing_share < 0.999f);
    host_end(host);
}

static void kill_cores(Host *host) {
    for (int core = 1; core <= SECTIONS; core++)
        host_run(host, "hurt core%d 120", core);
}

// MIL-9, MIL-10, MON-EX4
TEST(the_head_is_immune_until_it_tears_off_and_hunts_with_its_eyes) {
    Host *host = host_running(LYING "hurt m 500\nget m\nexpect hp == 1900");
    const Hostile *head = hunted(host, "m"), *section = hunted(host, "core1");
    kill_cores(host);
    host_run(host, "hurt turret1 99\nhurt turret2 99");
    Vec3 lying = section->position;
    UNTIL(host, 8, millipede_of(host)->phase == RAMPAGE_HUNTING);
    assert_true(head->position.y > 50 && v3_length(head->position) > 330 && v3_distance(section->position, lying) == 0);
    for (int dashes = 0; dashes < 2; dashes++) {
        UNTIL(host, 30, !head->assault.ploy);
        UNTIL(host, 30, head->assault.ploy && head->assault.time_s > 0.7f);
        Vec3 aside = v3_add(hunter(host)->walker.feet, v3_scale(v3_cross(head->ahead, SKYWARD), 500));
        host_run(host, "aim a %g 9 %g\ninput a forward=1 dash=%d", aside.x, aside.z, dashes);
        hunt = (Hunt){0};
        UNTIL(host, 3.4f, !head->assault.ploy);
        assert_true(dashes ? hunt.damage == 0 : is_within(hunt.damage, 96, 120));
        host_run(host, "input a forward=0 dash=0");
    }
    assert_int_equal(hunt_shots_for(host, ARM_BAZOOKA, v3_above(head->position, 40), head->position, &head->hp), 15);
    host_end(host);
}

// MIL-11
TEST(dying_it_tunnels_through_the_town_and_then_all_of_it_blows) {
    Host *host = host_running("sandbox city seed=1\nspawn millipede m -380 40 -200\nhurt player 2000");
    const Millipede *millipede = millipede_of(host);
    const FrayStructures *structures = fray_scene_structures(host->sandbox->world.scene);
    kill_cores(host);
    host_run(host, "tick 2\nhurt m 1900");
    hunt = (Hunt){0};
    UNTIL(host, 50, millipede->phase == RAMPAGE_SPINNING);
    assert_in_range(millipede->tunnelled_count, 20, 30);
    for (int i = 0; i < millipede->tunnelled_count; i++)
        assert_true(fray_structures_at(structures, millipede->tunnelled[i])->standing_share < 1);
    UNTIL(host, 4, hunt.signs[SIGN_HEAD_BLOWN] == 1);
    assert_true(hunt.last[SIGN_HEAD_BLOWN].position.y > 120 && millipede->roll > 4 * TAU);
    for (int section = 0; section < SECTIONS; section++) {
        UNTIL(host, 1, hunt.signs[SIGN_SECTION_BLOWN] == section + 1);
        assert_int_equal(hunt.last[SIGN_SECTION_BLOWN].actor, FIRST_HOSTILE + FIRST_SECTION + section);
    }
    UNTIL(host, 1, fight_hostiles(&host->sandbox->fight) == 0);
    host_run(host, "summon millipede 1\nstats\nexpect hostiles == 1");
    host_end(host);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_core_is_dug_out_layer_by_layer),
        cmocka_unit_test(a_blast_is_weaker_under_each_layer),
        cmocka_unit_test(its_turrets_fire_with_a_clear_line_and_can_be_locked),
        cmocka_unit_test(it_comes_out_of_an_upright_portal_behind_which_it_cannot_be_hit),
        cmocka_unit_test(it_roams_over_the_roofs_and_holes_them),
        cmocka_unit_test(it_bites_what_it_meets_and_bores_slowly_through_what_it_cannot_climb),
        cmocka_unit_test(the_head_is_immune_until_it_tears_off_and_hunts_with_its_eyes),
        cmocka_unit_test(dying_it_tunnels_through_the_town_and_then_all_of_it_blows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
