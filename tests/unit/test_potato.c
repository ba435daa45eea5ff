// The Potato tier, in its frames' lists and through the real renderer.
#include "viewer.h"

#include "client/arena/stage.h"

enum { WIDTH = 160, HEIGHT = 90, PIXELS = WIDTH * HEIGHT };

typedef struct Photo {
    uint8_t pixels[4 * PIXELS];
} Photo;

static Frame *const frame = &client.frame;

static int set_up(void **state) {
    open_client(state);
    host_run(client.host, "set graphics potato\nset hints off\narena flat mode=ctf bots=0\nspawn kunoichi a 100 6 100");
    return !photograph(WIDTH, HEIGHT);
}

static void compose(const char *commands) {
    static const Input no_input;
    host_run(client.host, "%s", commands);
    client_compose(&client, WIDTH, HEIGHT, &no_input);
}

/// Draws the frame as its lists now stand.
static Photo shoot(DrawTally *tally) {
    Photo shot;
    memcpy(shot.pixels, photograph_again(tally)->pixels, sizeof shot.pixels);
    return shot;
}

/// How many pixels of the frame differ from a shot's by more than so many levels.
static int changed_from(const Photo *before, int levels) {
    Photo now = shoot(NULL);
    int count = 0;
    for (int i = 0; i < 4 * PIXELS; i += 4)
        count += abs(now.pixels[i] - before->pixels[i]) > levels ||
                 abs(now.pixels[i + 1] - before->pixels[i + 1]) > levels ||
                 abs(now.pixels[i + 2] - before->pixels[i + 2]) > levels;
    return count;
}

/// Looks at the mitten from this far to its right, with time for that to tell.
static void watch(float distance_m) {
    for (int i = 0; i < 2; i++) {
        Vec3 at = v3_above(client.host->arena->players[0].mover.position, 0.9f);
        host_run(client.host, "camera %f %f %f %f %f %f", at.x + 0.4f, at.y, at.z + distance_m, at.x, at.y, at.z);
        compose(i ? "" : "tick 2");
    }
}

static DollDraw *mitten(void) {
    assert_int_equal(frame->dolls.draws.count, 1);
    return frame->dolls.draws.items;
}

// LOW-2
TEST(a_running_mitten_is_drawn_from_baked_frames_just_where_its_bones_are) {
    compose("aim a 130 20 100\ninput a forward=1\ntick 50");
    watch(2.2f);
    DollDraw *draw = mitten(), own = *draw;
    assert_true(draw->first_baked >= 0 && draw->first_flesh < 0 && draw->first_cloth >= 0 && frame->gear.count > 0);
    Photo baked = shoot(NULL);
    draw->first_baked = -1;
    int from_skinned = changed_from(&baked, 60);
    *draw = own;
    draw->baked.live_bones = 0;
    int from_unarmed = changed_from(&baked, 60);
    draw->passes = 0;
    int covered = changed_from(&baked, 60);
    assert_in_range(covered, 300, PIXELS);
    assert_in_range(from_skinned, 0, covered / 12);
    assert_in_range(from_unarmed, 2 * from_skinned, covered);

    *draw = own;
    offscreen_close(client.offscreen);
    assert_ok((client.offscreen = offscreen_open(&error)) && client_reopen_renderer(&client, &error));
    assert_int_equal(changed_from(&baked, 2), 0);
}

// LOW-2
TEST(cloth_moves_only_within_20_m_and_a_ragdoll_keeps_to_its_bones) {
    compose("input a forward=0\ntick 90");
    watch(19);
    assert_true(mitten()->first_baked >= 0 && mitten()->first_cloth >= 0);
    uint32_t near_bones = mitten()->baked.live_bones;
    watch(21);
    assert_true(mitten()->first_baked >= 0 && mitten()->first_cloth < 0 && (near_bones & ~mitten()->baked.live_bones));
    compose("hurt a 70 kinetic\ntick 10");
    watch(8);
    assert_true(mover_is_ragdoll(&client.host->arena->players[0].mover) && mitten()->first_baked < 0);
    compose("tick 600");
}

TEST(any_tier_can_draw_a_moment_of_a_clip) {
    compose("set graphics low\ncamera 60 7 63 60 7 60");
    DollMesh *mesh = &client.stage->dolls[CLASS_HELLION];
    FrayMatrix place = affine_facing(v3(60, 6, 60), 1, 0, 0);
    int clip = fray_rig_find_clip(&mesh->doll->rig, "sprint");
    assert_null(puppet_draw_baked(frame, mesh, place, (DollLook){0}, mesh->doll->rig.clip_count, 0));
    frame->dolls.draws.count = 0;
    assert_non_null(puppet_draw_baked(frame, mesh, place, (DollLook){0}, clip, 0.1f));
    Photo baked = shoot(NULL);
    mitten()->baked.blend = fray_frames_blend(mesh->frames, clip, 0.25f);
    int from_later = changed_from(&baked, 60);
    mitten()->first_baked = -1;
    assert_in_range(from_later, 30 + 3 * changed_from(&baked, 60), PIXELS);
    host_run(client.host, "set graphics potato");
}

// LOW-1, GFX-POTATO
TEST(potato_draws_no_shadows_and_under_half_as_much_as_low) {
    DrawTally low, potato;
    compose("set graphics low\ncamera 60 9 153 200 6 153");
    shoot(NULL);
    compose("tick 1"); // The far shadow is now drawn.
    shoot(&low);
    compose("set graphics potato");
    shoot(&potato);
    FOR_EACH (const FacesDraw, draw, frame->faces)
        assert_true(draw->passes == PASS_WORLD && draw->distance_m < 105);
    assert_in_range(potato.triangles, 1, low.triangles / 2);
    assert_in_range(potato.draw_calls, 1, low.draw_calls / 2);
}

// GFX-POTATO
TEST(a_wall_fades_wholly_into_the_sky_before_it_is_dropped_and_a_far_flag_still_shows) {
    compose("camera 10 9 30 200 25 30");
    Photo open = shoot(NULL);
    compose("fill 168 10 0 168 80 100 map"); // 91 m off, in chunks that begin nearer than 90 m.
    assert_int_equal(changed_from(&open, 3), 0);
    compose("fill 150 10 0 150 80 100 map");
    int faint = changed_from(&open, 3), strong = changed_from(&open, 100);
    compose("fill 100 10 25 100 50 75 map");
    assert_true(faint > 100 && strong == 0 && changed_from(&open, 100) > 100);

    compose("camera 110 9 153.3 227.7 15 153.3");
    Photo marked = shoot(NULL);
    frame->sprites[0].count = frame->sprites[1].count = 0;
    assert_true(changed_from(&marked, 3) > 0);
}

// GFX-POTATO
TEST(being_hurt_still_reddens_the_edges) {
    DrawTally calm, hurt;
    compose("camera 60 9 153 200 6 153");
    Photo before = shoot(&calm);
    frame->edge_tint = 0xc0ff0000;
    Photo after = shoot(&hurt);
    int middle = 4 * (PIXELS + WIDTH) / 2;
    assert_true(after.pixels[2] < before.pixels[2] / 2 && after.pixels[middle + 2] == before.pixels[middle + 2]);
    assert_int_equal(hurt.draw_calls, calm.draw_calls + 1);
}

// GFX-POTATO
TEST(a_blast_throws_fewer_particles) {
    int counts[2];
    for (int i = 0; i < 2; i++) {
        compose(i ? "set graphics potato" : "set graphics low");
        client.view->particles.count = 0;
        host_run(client.host, "blast %d 6 200 2\ntick 1", 100 + 20 * i);
        counts[i] = client.view->particles.count;
    }
    assert_in_range(counts[1], 1, counts[0] * 2 / 3);
}

// GFX-5
TEST(clouds_drift_over_a_blue_sky_on_every_tier) {
    static const char *const tiers[] = {"set graphics high", "set graphics low", "set graphics potato"};
    for (int i = rounds(1, 0); i < COUNT_OF(tiers); i++) { // With no graphics card, High's shaders take seconds.
        host_run(client.host, "camera 200 9 150 220 17 150");
        compose(tiers[i]);
        frame->time_s = 0;
        Photo sky = shoot(NULL);
        int white = 0, blue = 0;
        for (const uint8_t *pixel = sky.pixels; pixel < sky.pixels + sizeof sky.pixels * 2 / 3; pixel += 4) {
            white += pixel[0] > 215 && pixel[2] > 215;
            blue += pixel[2] > pixel[0] + 60;
        }
        frame->time_s = 60;
        assert_true(white > PIXELS / 100 && blue > PIXELS / 50 && changed_from(&sky, 20) > PIXELS / 50);
    }
}

TEST(a_rehearsal_counts_a_frame_of_play_without_the_far_shadow_of_a_screenshot) {
    host_run(client.host, "set graphics low\nscreenshot %s 16 16", scratch("far.png").text);
    host_run(client.host, "rehearse 16 16\nexpect draw_calls > 0\nexpect triangles < %d", client.host->triangles);
    host_run(client.host, "set graphics potato");
}

TEST(every_shader_builds) {
    while (!renderer_prepare(client.renderer, QUALITY_POTATO))
        continue;
    assert_ok(renderer_is_sound(client.renderer, &error));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_running_mitten_is_drawn_from_baked_frames_just_where_its_bones_are),
        cmocka_unit_test(cloth_moves_only_within_20_m_and_a_ragdoll_keeps_to_its_bones),
        cmocka_unit_test(any_tier_can_draw_a_moment_of_a_clip),
        cmocka_unit_test(potato_draws_no_shadows_and_under_half_as_much_as_low),
        cmocka_unit_test(a_wall_fades_wholly_into_the_sky_before_it_is_dropped_and_a_far_flag_still_shows),
        cmocka_unit_test(being_hurt_still_reddens_the_edges),
        cmocka_unit_test(a_blast_throws_fewer_particles),
        cmocka_unit_test(clouds_drift_over_a_blue_sky_on_every_tier),
        cmocka_unit_test(a_rehearsal_counts_a_frame_of_play_without_the_far_shadow_of_a_screenshot),
        cmocka_unit_test(every_shader_builds),
    };
    return cmocka_run_group_tests(tests, set_up, close_client);
}
