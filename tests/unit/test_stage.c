// What is seen and heard of a match, short of the graphics driver. Sound is mixed into memory.
#include "support.h"

#include "client/client.h"

static Client client;

static Host *watching(const char *script) {
    Host *host = host_running("arena flat mode=tdm bots=0\nspawn hellion a 30.3 6 60.3\ntick 1");
    client_init(&client, host);
    client.audio = audio_open(AUDIO_MEMORY, sound_recipes, SOUNDS, &error);
    assert_ok(client.audio);
    host_run(host, "camera a\ntick 1\n%s", script);
    return host;
}

static void stop_watching(Host *host) {
    client_free(&client);
    host_end(host);
}

/// The loudness of the next half second in each ear, as a share of the most.
static void listen_for(float ears[2]) {
    static int16_t pairs[SAMPLE_HZ];
    audio_render(client.audio, pairs, SAMPLE_HZ / 2);
    ears[0] = ears[1] = 0;
    for (int i = 0; i < SAMPLE_HZ; i++)
        ears[i % 2] = max_float(ears[i % 2], fabsf((float)pairs[i]) / INT16_MAX);
    audio_stop(client.audio, 0);
}

TEST(every_sound_is_audible_and_ends_without_a_click) {
    Samples samples = {0};
    for (int sound = SOUND_NONE + 1; sound < SOUNDS; sound++) {
        int peak = 0;
        assert_true(synth_render(&sound_recipes[sound], &samples));
        for (size_t i = 0; i < samples.count; i++)
            peak = max_int(peak, abs(samples.items[i]));
        assert_in_range(peak, 1000, 30000);
        assert_true(abs(samples.items[0]) < 100 && abs(samples.items[samples.count - 1]) < 100);
    }
    fray_list_free(&samples);
}

TEST(a_blast_is_heard_from_its_side_and_fainter_from_afar) {
    float quiet[2], right[2], left[2], far[2];
    Host *host = watching("");
    listen_for(quiet);
    host_run(host, "blast 42 9 60.3 1");
    listen_for(right);
    host_run(host, "blast 18 9 60.3 1");
    listen_for(left);
    host_run(host, "blast 150 9 60.3 1");
    listen_for(far);
    assert_true(quiet[0] + quiet[1] < 0.001f);
    assert_true(right[1] > 2 * right[0] && left[0] > 2 * left[1]);
    assert_true(far[1] > 0.01f && far[1] < right[1] / 3);
    stop_watching(host);
}

TEST(every_weapon_and_tool_makes_a_sound) {
    for (int weapon = 0; weapon < WEAPON_COUNT; weapon++) {
        float ears[2];
        Host *host = watching("aim a 30.3 6 58");
        host_run(host, "hold a %s\ninput a fire=1\ntick 2\ninput a fire=0\ntick 2", weapon_defs[weapon].name);
        listen_for(ears);
        assert_true(ears[0] > 0.02f);
        stop_watching(host);
    }
}

TEST(what_is_undermined_is_gone_at_once_but_is_seen_to_drop_and_crumble) {
    Host *host = watching("fill 50 10 80 50 19 80 map\nfill 47 20 77 53 24 83 map\nfill 50 10 80 50 19 80 air");
    const View *view = client.stage->view;
    assert_int_equal(fray_grid_height(world_terrain(&host->arena->world), 48, 78), 10);
    assert_int_equal(fray_grid_block_count(view->falls[0].grid), 7 * 7 * 5);
    host_run(host, "tick 50");
    assert_true(view->falls[0].drop_m > 2);
    host_run(host, "tick 45");
    assert_null(view->falls[0].grid);
    assert_true(view->particles.count > 80);
    stop_watching(host);
}

// DMG-1
TEST(damage_tears_the_knit_and_a_frag_is_announced) {
    Host *host = watching(
        "spawn hellion b 30.3 6 55 team=1\nhold a boomball\naim a 30.3 7 55\ninput a fire=1\ntick 55\ninput a fire=0");
    client_compose(&client, 640, 360, &(Input){0});
    assert_true(client.frame.dolls.draws.items[0].look.tears == 0 && client.frame.dolls.draws.items[1].look.tears > 0);
    host_run(host, "tick 120");
    Vec3 chest = mover_chest(&host->arena->players[1].mover);
    host_run(host, "aim a %f %f %f\ninput a fire=1\ntick 100", chest.x, chest.y, chest.z);
    assert_true(client.stage->feed[0].victim == 1 && client.stage->feed[0].cause == WEAPON_BOOMBALL);
    assert_string_equal(client.stage->aside.text, "You unravelled b");
    stop_watching(host);
}

static const DollDraw *doll_in(Pass pass) {
    client_compose(&client, 640, 360, &(Input){0});
    for (size_t i = 0; i < client.frame.dolls.draws.count; i++)
        if (client.frame.dolls.draws.items[i].passes & pass)
            return &client.frame.dolls.draws.items[i];
    return NULL;
}

// LOOK-1
TEST(own_hands_tear_at_each_quarter_and_a_frag_leaves_yarn) {
    Host *host = watching("");
    for (int stage = 0; stage <= 3; stage++) {
        assert_int_equal(doll_in(PASS_HANDS)->look.tears, stage);
        host_run(host, "hurt a 37");
        assert_int_equal(doll_in(PASS_HANDS)->look.tears, stage);
        host_run(host, "hurt a 0.5");
    }
    host_run(host, "camera 30 8 66 30 7 60\ntick 60");
    assert_true(doll_in(PASS_WORLD)->look.unravelled_s > 0.4f);
    host_run(host, "tick 240");
    assert_null(doll_in(PASS_WORLD));
    stop_watching(host);
}

TEST(a_steady_camera_stays_level_and_outside_through_a_tumble_and_the_other_goes_with_the_head) {
    for (int is_steady = 0; is_steady < 2; is_steady++) {
        float most_turn = 0;
        Host *host = watching(is_steady ? "set shake off" : "set shake off\nset steady_camera off");
        host_run(host, "push a 4 3 0\nhurt a 70 kinetic\ntick 20");
        assert_int_equal(doll_in(PASS_WORLD) != NULL, is_steady);
        for (int tick = 0; tick < 180; tick++) {
            host_run(host, "tick 1");
            doll_in(PASS_WORLD);
            Camera camera = client.frame.camera;
            most_turn = max_float(most_turn, fabsf(camera.roll) + fabsf(camera.pitch) + fabsf(camera.yaw));
            assert_true(camera.position.y > 6.08f);
        }
        assert_true(is_steady ? most_turn == 0 : most_turn > 1);
        assert_null(doll_in(PASS_WORLD));
        stop_watching(host);
    }
}

TEST(a_kick_a_stagger_a_tumble_and_lying_down_are_heard) {
    static const char *const deeds[] = {"input a kick=1", "hurt a 1 kinetic", "hurt a 70 kinetic", "input a prone=1"};
    for (int i = 0; i < COUNT_OF(deeds); i++) {
        float ears[2];
        Host *host = watching(deeds[i]);
        host_run(host, "tick 2");
        listen_for(ears);
        assert_true(ears[0] > 0.01f);
        stop_watching(host);
    }
}

TEST(watching_changes_nothing_and_a_new_map_starts_with_a_clean_stage) {
    const char *match = "arena generated bots=16 seed=4\ntick 1";
    Host *unseen = host_running("%s\ntick 1200", match), *host = watching("blast 30 6 55 3");
    host_run(host, "%s\ncamera Purl", match);
    assert_true(client.stage->hurt == 0 && client.stage->shake == 0 && client.stage->feed[0].time_s == 0);
    for (int tick = 0; tick < 1200; tick++) {
        assert_ok(host_tick(host, &error));
        client_compose(&client, 640, 360, &(Input){.down[KEY_TAB] = tick % 2, .down[KEY_M] = true});
    }
    assert_true(arena_hash(host->arena) == arena_hash(unseen->arena));
    stop_watching(host);
    host_end(unseen);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_sound_is_audible_and_ends_without_a_click),
        cmocka_unit_test(a_blast_is_heard_from_its_side_and_fainter_from_afar),
        cmocka_unit_test(every_weapon_and_tool_makes_a_sound),
        cmocka_unit_test(what_is_undermined_is_gone_at_once_but_is_seen_to_drop_and_crumble),
        cmocka_unit_test(damage_tears_the_knit_and_a_frag_is_announced),
        cmocka_unit_test(own_hands_tear_at_each_quarter_and_a_frag_leaves_yarn),
        cmocka_unit_test(a_steady_camera_stays_level_and_outside_through_a_tumble_and_the_other_goes_with_the_head),
        cmocka_unit_test(a_kick_a_stagger_a_tumble_and_lying_down_are_heard),
        cmocka_unit_test(watching_changes_nothing_and_a_new_map_starts_with_a_clean_stage),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
