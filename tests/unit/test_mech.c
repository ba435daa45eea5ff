// The frames' weapons, and how they walk.
#include "support.h"

#include "client/client.h"
#include "client/mech/troupe.h"
#include "client/sandbox/stage.h"

static Host *armed_with(ArmId arm, Hardpoint hardpoint, const char *more) {
    Host *host = host_running("sandbox flat\nspawn vanguard a 0 0 0\n%s", more);
    Build build = {0};
    build.arms[hardpoint] = (int)arm;
    mech_rebuild(host->sandbox->fight.mechs, build);
    return host;
}

typedef struct Expected {
    ArmId arm;
    Hardpoint hardpoint;
    const char *button;
    float damage, per_s;
    int load;
    float reload_s, hole_m;
} Expected;

static const Expected weapons[] = {
    {ARM_RIFLE, HAND_RIGHT, "fire", 30, 3, 16, 1.8f, 3},             // WPN-RIFLE
    {ARM_BAZOOKA, HAND_RIGHT, "fire", 130, 0.8f, 5, 3, 9},           // WPN-BAZOOKA, WPN-CRATER
    {ARM_MACHINE_GUN, HAND_LEFT, "alt", 10, 12, 120, 2.5f, 1.5f},    // WPN-MG
    {ARM_SHOTGUN, HAND_RIGHT, "fire", 80, 1.2f, 8, 2.5f, 0},         // WPN-SHOTGUN
    {ARM_GRENADES, HAND_RIGHT, "fire", 90, 1.4f, 6, 3, 7},           // WPN-GL
    {ARM_VULCAN, SHOULDER_LEFT, "cannon", 6, 20, 200, 3, 1.5f},      // WPN-VULCAN
    {ARM_MISSILES, SHOULDER_RIGHT, "missile", 45, 8, 6, 4, 6},       // WPN-MP
    {ARM_HEAVY_MISSILES, SHOULDER_LEFT, "missile", 90, 5, 8, 7, 10}, // WPN-HMP
    {ARM_MICRO_MISSILES, LEG_RIGHT, "missile", 16, 20, 24, 6, 4},    // WPN-MICRO
};

// MECH-EX7
TEST(each_weapon_does_its_damage_at_its_rate_and_reloads_itself) {
    for (const Expected *weapon = weapons; weapon < weapons + COUNT_OF(weapons); weapon++) {
        Host *host = armed_with(weapon->arm, weapon->hardpoint, "spawn obsidian b 0 0 -20\naim a 0 7 -20");
        const Mech *mechs = host->sandbox->fight.mechs;
        const Mount *mount = &mechs->mounts[weapon->hardpoint];
        host_run(host, "input a %s=1\ntick 1\ninput a %s=0\ntick 200", weapon->button, weapon->button);
        if (fabsf(1450 - mechs[1].ap - weapon->damage) > 0.01f || mount->rounds != weapon->load - 1)
            fail_msg("%s did %g", arm_defs[weapon->arm].name, 1450 - mechs[1].ap);
        int ticks = 0;
        host_run(host, "input a %s=1", strcmp(weapon->button, "missile") == 0 ? "salvo" : weapon->button);
        for (; mount->rounds > 0; ticks++)
            host_run(host, "tick 1");
        assert_true(abs(ticks - 1 - ticks_in((float)(weapon->load - 2) / weapon->per_s)) <= 1);
        host_run(host, "input a fire=0 alt=0 cannon=0\ntick %d", ticks_in(weapon->reload_s) - 1);
        assert_int_equal(mount->rounds, 0);
        host_run(host, "tick 1");
        assert_true(mount->rounds == weapon->load && mechs->ap == 1000);
        host_end(host);
    }
}

// MECH-EX7
TEST(a_blast_fades_with_distance) {
    Host *host = armed_with(ARM_BAZOOKA, HAND_RIGHT, "spawn target near 0 20 -60\nspawn target far 0 20 -200");
    Fight *fight = &host->sandbox->fight;
    Target target;
    assert_true(target_get(fight, MAX_MECHS, &target));
    for (int i = 0; i < 2; i++) {
        Drone *drone = &fight->drones[i];
        float before = drone->ap;
        drone->home.y = drone->position.y = target.radius_m + (i ? 9 : 4.2f);
        shot_launch(host->sandbox,
                    (MechShot){{0, 0.5f, drone->position.z}, {0, -160, 0}, ARM_BAZOOKA, .target = NOBODY});
        host_run(host, "tick 1");
        assert_true(fabsf(before - drone->ap - (i ? 0 : 30)) < 0.1f);
    }
    host_end(host);
}

/// The width of a round hole with the area that the south wall has lost.
static float hole_m(const Host *host) {
    const FrayStructure *wall = sandbox_landmark(host->sandbox, "wall");
    int gone = 0;
    for (int y = 0; y < wall->size.y; y++)
        for (int x = 0; x < wall->size.x; x++)
            gone += wall->owners[(y * wall->size.z + wall->size.z - 2) * wall->size.x + x] == FRAY_CELL_GONE;
    return 2 * sqrtf((float)gone * wall->cell_m.x * wall->cell_m.y / PI);
}

#define WALL "structure wall 0 -70 60 20 29\naim a 3 12.5 -60"

// STR-EX1, MECH-EX9
TEST(each_weapon_makes_its_hole) {
    for (const Expected *weapon = weapons; weapon < weapons + COUNT_OF(weapons); weapon++) {
        Host *host = armed_with(weapon->arm, weapon->hardpoint, WALL);
        host_run(host, "input a %s=1\ntick 1\ninput a %s=0\ntick 200", weapon->button, weapon->button);
        if (weapon->hole_m > 0 ? fabsf(hole_m(host) - weapon->hole_m) > 0.3f + 0.08f * weapon->hole_m
                               : hole_m(host) < 2.5f)
            fail_msg("%s made %g m", arm_defs[weapon->arm].name, hole_m(host));
        host_end(host);
    }
}

// WPN-BEAM
TEST(the_beam_charges_and_then_burns_and_digs_on) {
    Host *host = armed_with(ARM_BEAM, HAND_RIGHT, "spawn obsidian b 0 0 -40\naim a 0 7 -40\ninput a fire=1");
    host_run(host, "tick 60\nget b\nexpect hp == 1450\ntick 120\nget b\nexpect hp == 1150 8");
    host_end(host);
    host = armed_with(ARM_BEAM, SHOULDER_RIGHT, WALL "\nstructure behind 0 -120 60 20 29\ninput a cannon=1");
    host_run(host, "tick 75\nget behind\nexpect hp == 100");
    assert_float_equal(hole_m(host), 4.5f, 0.8f); // It wanders a little, as the crosshair falls on what lies deeper.
    host_run(host, "tick 170\nget behind\nexpect hp < 100");
    host_end(host);
}

// MECH-14, MECH-EX6
TEST(a_salvo_is_shared_among_the_locks) {
    Host *host = armed_with(ARM_MISSILES, SHOULDER_RIGHT,
                            "spawn target p -20 13 -300\nspawn target q 7 30 -300\n"
                            "spawn target r 40 13 -300\nspawn target outside 90 13 -300");
    const Fight *fight = &host->sandbox->fight;
    int shares[4] = {0};
    host_run(host, "input a salvo=1\ntick 45");
    for (int i = 0; i < fight->shot_count; i++)
        shares[fight->shots[i].target - MAX_MECHS]++;
    assert_memory_equal(shares, ((int[]){2, 2, 2, 0}), sizeof shares);
    host_end(host);
}

// MECH-20
TEST(every_preset_fits_its_hardpoints) {
    for (int preset = 0; preset < PRESETS; preset++)
        for (Hardpoint hardpoint = 0; hardpoint < HARDPOINTS; hardpoint++)
            assert_true(arm_defs[presets[preset].arms[hardpoint]].hardpoints >> hardpoint & 1);
    assert_memory_equal(
        build_of(FRAME_VANGUARD, 0).arms,
        ((int[]){ARM_RIFLE, ARM_SHIELD, ARM_MISSILES, ARM_VULCAN, ARM_MICRO_MISSILES, ARM_MICRO_MISSILES}),
        sizeof(int[HARDPOINTS]));
}

// MECH-6, MECH-EX1
TEST(a_planted_foot_never_slides) {
    static Client client;
    for (FrameId frame = 0; frame < FRAME_KINDS; frame++) {
        Host *host = host_running("sandbox flat");
        client_init(&client, host);
        host_run(host, "spawn %s a 0 0 0\ncamera a\ninput a forward=1\ntick 120", frame_defs[frame].name);
        const MechPose *pose = &troupe_of(client.sandbox_stage)->mechs->pose;
        int planted = 0, footfalls = 0;
        for (int tick = 0; tick < 540; tick++) {
            FrayFoot before = pose->feet[0];
            host_run(host, "tick 1");
            planted += pose->feet[0].swing == 0;
            footfalls += before.swing > 0 && pose->feet[0].swing == 0;
            if (before.swing == 0 && pose->feet[0].swing == 0)
                assert_memory_equal(&before.position, &pose->feet[0].position, sizeof(Vec3));
        }
        assert_in_range(planted, 300, 345);
        assert_in_range(footfalls, 8, 12);
        client_free(&client);
        host_end(host);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_weapon_does_its_damage_at_its_rate_and_reloads_itself),
        cmocka_unit_test(a_blast_fades_with_distance),
        cmocka_unit_test(each_weapon_makes_its_hole),
        cmocka_unit_test(the_beam_charges_and_then_burns_and_digs_on),
        cmocka_unit_test(a_salvo_is_shared_among_the_locks),
        cmocka_unit_test(every_preset_fits_its_hardpoints),
        cmocka_unit_test(a_planted_foot_never_slides),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
