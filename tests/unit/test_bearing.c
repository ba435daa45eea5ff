// How a frame carries itself, and what its thrusters show, short of the graphics driver.
#include "viewer.h"

#include "base/affine.h"
#include "client/sandbox/stage.h"

enum { CYCLE_TICKS = 54 };

/// A Vanguard that faces -z, so that its right is +x.
static const MechPose *vanguard(const char *commands) {
    host_run(client.host, "sandbox flat\nspawn vanguard a 0 0 0\ncamera 30 10 30 0 6 0\ntick 30\n%s", commands);
    return &client.sandbox_stage->troupe->mechs[0].pose;
}

static Vec3 feet(void) {
    return client.host->sandbox->fight.mechs[0].walker.feet;
}

static float lead_m(const MechPose *pose, MechBone left) {
    return pose->bones[left + 1].origin.z - pose->bones[left].origin.z;
}

// MECH-7
TEST(a_walker_dips_after_each_footfall_leans_over_the_planted_leg_and_swings_against_its_hips) {
    const MechPose *pose = vanguard("input a forward=1\ntick 150");
    float after_footfall_m = 0, passing_m = 0, closest_m = INFINITY, lean = 0, arms = 0, torso = 0;
    for (int tick = 0, since = -1; tick < 2 * CYCLE_TICKS; tick++) {
        host_run(client.host, "tick 1");
        const FrayMatrix *hips = &pose->bones[MECH_HIPS];
        since = pose->footfalls ? 0 : since + (since >= 0);
        after_footfall_m = since == 4 ? hips->origin.y : after_footfall_m;
        passing_m = fabsf(lead_m(pose, MECH_FOOT)) < closest_m ? hips->origin.y : passing_m;
        closest_m = min_float(closest_m, fabsf(lead_m(pose, MECH_FOOT)));
        lean += (hips->origin.x - feet().x) * (float)((pose->feet[0].swing > 0) - (pose->feet[1].swing > 0));
        arms += lead_m(pose, MECH_HAND) * lead_m(pose, MECH_FOOT);
        torso += hips->z.x * pose->bones[MECH_CHEST].z.x;
    }
    assert_true(after_footfall_m > 0 && passing_m > after_footfall_m + 0.2f);
    assert_true(lean > 10 && arms < -100 && torso < -0.2f);
}

// MECH-8
TEST(idle_feet_are_staggered_shuffle_in_a_turn_and_come_back_after_a_jump) {
    const MechPose *pose = vanguard("");
    int footfalls = 0;
    assert_true(lead_m(pose, MECH_FOOT) > 1.5f);
    host_run(client.host, "aim a 1000 10 0");
    for (int tick = 0; tick < 180; tick++) {
        host_run(client.host, "tick 1");
        footfalls |= pose->footfalls;
    }
    assert_true(footfalls == 3 && v3_length(feet()) < 0.01f && fabsf(wrap_angle(pose->feet[0].yaw + PI / 2)) < 0.5f);
    host_run(client.host, "input a jump=1\ntick 60");
    assert_true(pose->feet[0].position.y > pose->feet[1].position.y + 1);
    host_run(client.host, "input a jump=0\ntick 400");
    assert_true(pose->flight < 0.01f && fabsf(pose->feet[0].position.y - pose->feet[1].position.y) < 0.01f);
}

/// The way that a nozzle blows, in the chest's own axes: up is y, and back is -z.
static Vec3 exhaust(const MechPose *pose) {
    return affine_seen(&pose->bones[MECH_CHEST], v3_scale(pose->bones[MECH_NOZZLE].y, -1));
}

static bool covers_are_open(const MechPose *pose) {
    return v3_dot(pose->bones[MECH_UPPER_COVER].y, pose->bones[MECH_LOWER_COVER].y) < 0.5f;
}

// MECH-9
TEST(nozzles_swing_back_to_dash_and_down_to_climb_and_calves_open) {
    MechPose idle = *vanguard(""), climbing = *vanguard("input a jump=1\ntick 60");
    MechPose dashing = *vanguard("input a forward=1 dash=1\ntick 25");
    assert_true(exhaust(&dashing).z < exhaust(&idle).z - 0.3f && exhaust(&climbing).y < -0.98f &&
                exhaust(&idle).y > -0.95f);
    assert_true(v3_length(idle.bones[MECH_RAM].y) > v3_length(climbing.bones[MECH_RAM].y) + 0.05f);
    assert_true(!covers_are_open(&idle) && covers_are_open(&climbing) && covers_are_open(&dashing));
}

// MECH-10
TEST(a_climb_shows_plumes_a_light_and_a_glow_on_the_ground) {
    static const Input no_input;
    const Frame *frame = &client.frame;
    for (int climbs = 0; climbs < 2; climbs++) {
        const MechPose *pose = vanguard(climbs ? "input a jump=1\ntick 40" : "");
        int jets = 0, glows = 0;
        client_compose(&client, 160, 90, &no_input);
        FOR_EACH (const Sprite, sprite, frame->sprites[1]) {
            jets += !sprite->lies_flat && v3_distance(sprite->point, pose->bones[MECH_NOZZLE].origin) < 6;
            glows += sprite->lies_flat && sprite->point.y < 0.2f && sprite->shape == SPRITE_GLEAM;
        }
        assert_in_range(jets, climbs ? 4 : 0, climbs ? 1000 : 0);
        assert_int_equal(glows, climbs);
        assert_int_equal(frame->lamps[0].reach_m > 0, climbs);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_walker_dips_after_each_footfall_leans_over_the_planted_leg_and_swings_against_its_hips),
        cmocka_unit_test(idle_feet_are_staggered_shuffle_in_a_turn_and_come_back_after_a_jump),
        cmocka_unit_test(nozzles_swing_back_to_dash_and_down_to_climb_and_calves_open),
        cmocka_unit_test(a_climb_shows_plumes_a_light_and_a_glow_on_the_ground),
    };
    return cmocka_run_group_tests(tests, open_client, close_client);
}
