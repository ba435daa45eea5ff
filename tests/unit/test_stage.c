// What is seen and heard of a match, short of the graphics driver. Sound is mixed into memory.
#include "support.h"

#include "client/arena/hud.h"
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

/// A Mender in the air, tied to an ally, can use everything.
TEST(every_weapon_and_tool_makes_a_sound_and_has_a_model) {
    Host *host = watching("spawn mender m 60.3 6.9 60.3\nspawn hellion friend 60.3 6 57.3\naim m 60.3 7 57.3\ninput m "
                          "jump=1\ntick 1\ninput m jump=0 fire=1\n"
                          "tick 62\ninput m fire=0\ncamera m");
    Player *mender = player_named(host->arena, "m");
    for (WeaponId weapon = 0; weapon < WEAPON_COUNT; weapon++) {
        float ears[2];
        WeaponLook look = weapon_look(weapon);
        for (WeaponId other = 0; other < weapon && !weapon_defs[weapon].prefab.box_count; other++)
            assert_ptr_not_equal(look.parts, weapon_look(other).parts);
        if (weapon_defs[weapon].perk || weapon == WEAPON_MENDING)
            continue;
        mender->blocks = 900;
        Player before = *mender;
        host_run(host, "hold m %s\naim m 62.3 6 60.3\ninput m fire=1", weapon_defs[weapon].name);
        for (int i = 0; i < 2; i++)
            listen_for(ears);
        mender->mover.flight = weapon == WEAPON_SHIELD ? FLIGHT_HOVER : FLIGHT_NONE; // Or the wings would be heard.
        client.stage->beat_due_s = 1;
        client.stage->aside.text[0] = '\0';
        host_run(host, "tick 2\ninput m fire=0\ntick 1");
        client.stage->beat_due_s = 0;
        listen_for(ears);
        if (ears[0] < 0.01f || *client.stage->aside.text)
            fail_msg("%s is silent, or refused: %s", weapon_defs[weapon].name, client.stage->aside.text);
        *mender = before;
        host_run(host, "fill 101 10 90 130 30 110 air");
        host->arena->shot_count = 0;
    }
    stop_watching(host);
}

/// The loudest in each ear while someone, 35 m to the right, does something.
static void overhear(Host *host, const char *class, const char *script, int ticks, float ears[2]) {
    float loudest[2] = {0};
    host_run(host, "spawn %s b 65.3 6 60.3 team=1\naim b 65.3 6 58\n%s", class, script);
    for (int tick = 0; tick < ticks; tick += 30) {
        static int16_t pairs[SAMPLE_HZ];
        host_run(host, "tick 30");
        audio_render(client.audio, pairs, SAMPLE_HZ / 2);
        for (int i = 0; i < SAMPLE_HZ; i++)
            loudest[i % 2] = max_float(loudest[i % 2], fabsf((float)pairs[i]) / INT16_MAX);
    }
    memcpy(ears, loudest, sizeof loudest);
    player_leave(host->arena, player_named(host->arena, "b"));
    audio_stop(client.audio, 0);
}

// FLY-1, WPN-BREACHER, TOT-NUKE, SPC-SANDALS, SPC-HENGE-1, MEL-WAKIZASHI, WPN-AIRBLAST, ABL-INVIS, CLS-4
TEST(what_is_called_loud_is_heard_from_its_side_at_35_m_and_a_kunoichi_is_not) {
    static const struct {
        const char *class, *script;
    } loud[] = {
        {"mender", "push b 0 5 0\ntick 5\ninput b jump=1"},
        {"wrecker", "hold b breacher\ninput b fire=1"},
        {"wrecker", "hold b nuke-totem\ninput b fire=1"},
        {"kunoichi", "hold b iron-sandals\ninput b forward=1"},
        {"kunoichi", "hold b henge\ninput b fire=1"},
        {"kunoichi", "hold b wakizashi\naim b 65 99 0\ninput b fire=1"},
        {"gardener", "hold b airblast\ninput b fire=1"},
        {"kunoichi", "hold b invisibility\ninput b fire=1\ntick 5\nhold b mini-scissors\naim b 65 99 0\ninput b "
                     "fire=0\ntick 1\ninput b fire=1"},
    };
    Host *host = watching("");
    float ears[2], steps[2];
    overhear(host, "hellion", "input b forward=1 sprint=1", 90, steps);
    for (int i = 0; i < COUNT_OF(loud); i++) {
        overhear(host, loud[i].class, loud[i].script, 90, ears);
        if (ears[1] < 0.03f || ears[1] < 2 * steps[1] || ears[1] < 2 * ears[0])
            fail_msg("%s: %f and %f, against steps of %f", loud[i].script, ears[0], ears[1], steps[1]);
    }
    host_run(host, "spawn kunoichi near 32.3 6 63.3 team=1\ntick 120");
    listen_for(ears);
    listen_for(ears); // What was stopped takes a moment to fade.
    host_run(host, "input near forward=1 sprint=1 jump=1\ntick 80");
    listen_for(ears);
    assert_true(ears[0] + ears[1] < 0.001f);
    stop_watching(host);
}

static bool is_drawn(ClassId class) {
    client_compose(&client, 640, 360, &(Input){0});
    FOR_EACH (const DollDraw, draw, client.frame.dolls.draws)
        if (draw->mesh == &client.stage->dolls[class] && (draw->passes & PASS_WORLD))
            return true;
    return false;
}

// ABL-INVIS, ABL-MIMIC, SPC-HENGE-2
TEST(playing_alone_shows_no_more_of_a_kunoichi_than_a_server_would_send) {
    Host *host = watching(
        "spawn kunoichi k 30.3 6 55.5 team=1\nspawn gardener friend 30.3 6 90\nspawn wrecker theirs 30.3 6 58 team=1\n"
        "hold k invisibility\ntick 1");
    assert_true(is_drawn(CLASS_KUNOICHI));
    host_run(host, "input k fire=1\ntick 3\ninput k fire=0");
    assert_false(is_drawn(CLASS_KUNOICHI));
    host_run(host, "camera theirs");
    assert_true(is_drawn(CLASS_KUNOICHI) && client.frame.dolls.draws.items[1].look.fade == 0.66f);
    host_run(host, "camera a\ntick 40\ninput k fire=1\ntick 3\nhold k mimicry\ninput k fire=0 crouch=1");
    assert_true(is_drawn(CLASS_KUNOICHI));
    size_t chunks = client.frame.faces.count;
    host_run(host, "tick 100");
    assert_true(!is_drawn(CLASS_KUNOICHI) && client.frame.faces.count == chunks + 1);
    host_run(host, "hold k henge\naim k 30.3 7 90\nfill 45 10 96 55 11 96 air\ninput k crouch=0\nhurt a 999 "
                   "kinetic\ntick 5\ninput k fire=1\ntick 3\ncamera friend\naim friend 30.3 7 0");
    assert_true(is_drawn(CLASS_GARDENER) && !is_drawn(CLASS_KUNOICHI));
    stop_watching(host);
}

// LOOK-5
TEST(the_announcer_calls_a_big_demolition_and_hums_it) {
    float ears[2];
    Host *host = watching(
        "fill 50 10 90 50 19 90 map\nfill 45 20 80 55 24 90 map\nhold a boomball\naim a 30.3 8 54.3\ninput a fire=1\n"
        "tick 110\ninput a fire=0\ntick 10");
    assert_non_null(strstr(client.stage->banner.text, "You brought down 6"));
    assert_int_equal(client.stage->banner.spoken > 0, false);
    host_run(host, "tick 120");
    listen_for(ears);
    assert_true(client.stage->banner.spoken > 20 && ears[0] > 0.02f);
    stop_watching(host);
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

TEST(a_plant_monster_is_a_voxel_creature_that_loses_limbs_and_at_last_its_head) {
    static const Input no_input;
    Host *host = watching("spawn creeper m 30.3 6 56\ntick 5");
    const Herd *herd = &client.stage->herd;
    client_compose(&client, 640, 360, &no_input);
    const FrayCreatureInfo *info =
        fray_creature_info(fray_scene_figure(herd->scene, herd->sprouts[1].id, NULL)->creature);
    size_t whole = info->voxel_count;
    assert_true(info->is_plant && client.frame.crowd && herd->cutting_count == 0);
    host_run(host, "hurt m 110\ntick 5");
    assert_true(herd->cutting_count == 2 && info->voxel_count < whole);
    host_run(host, "hurt m 110\ntick 5");
    assert_true(herd->cutting_count == 4 && client.stage->remnant_count == 0);
    host_run(host, "tick 480");
    assert_null(fray_scene_next_figure(herd->scene, NULL));
    stop_watching(host);
}

TEST(every_mode_shows_its_goal_and_ends_in_a_time_lapse) {
    static const Input no_input;
    Host *host = watching("set director_overlay on");
    for (ModeId mode = 0; mode < MODE_COUNT; mode++) {
        Marker markers[MOST_MARKERS];
        host_run(host, "arena flat mode=%s bots=2\ncamera Purl\ntick 5", mode_defs[mode].name);
        client_compose(&client, 1280, 720, &no_input);
        int count =
            hud_list_markers(&(Hud){&client.ui, client.stage, &client.options, &host->arena->players[0]}, markers);
        assert_true((count > 0) == (mode != MODE_TDM && !mode_defs[mode].has_horde));
    }
    host_run(host, "set director_overlay off\nblast 153 6 153 6\ntick 60");
    match_end(host->arena, 0);
    host_run(host, "tick 362");
    client_compose(&client, 1280, 720, &no_input);
    size_t early = client.frame.quads.count;
    host_run(host, "tick 420");
    client_compose(&client, 1280, 720, &no_input);
    assert_true(client.frame.quads.count > early + 50);
    stop_watching(host);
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

static bool is_drawn_in(Colour colour) {
    FOR_EACH (const MeshDraw, draw, client.frame.meshes)
        if (!draw->look.in_hands && (draw->look.tint & 0xffffff) == (colour & 0xffffff) &&
            client.frame.bones.items[draw->first_bone].origin.z < 56)
            return true;
    return false;
}

// PLANT-2
TEST(a_plant_wears_its_owners_colour_and_a_wild_one_neither) {
    static const char *const owners[] = {"a", "b", ""};
    for (int i = 0; i < COUNT_OF(owners); i++) {
        Host *host = watching("spawn gardener b 130 6 160 team=1");
        host_run(host, "plant wonder-tree 50 10 88 %s\ntick 150", owners[i]);
        client_compose(&client, 640, 360, &(Input){0});
        for (int team = 0; team < TEAMS; team++)
            assert_int_equal(is_drawn_in(team_colour(team)), team == i);
        stop_watching(host);
    }
}

// SKIN-1
TEST(the_second_pass_of_skinning_reaches_seven_metres) {
    Host *host = watching("set graphics low");
    for (int is_near = 0; is_near < 2; is_near++) {
        host_run(host, "camera 30.3 7 %f 30.3 7 60.3\ntick 1", is_near ? 66.9 : 67.7);
        client_compose(&client, 640, 360, &(Input){0});
        assert_int_equal(client.frame.dolls.draws.count, 1);
        assert_int_equal(client.frame.dolls.draws.items->first_flesh >= 0, is_near);
    }
    stop_watching(host);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_sound_is_audible_and_ends_without_a_click),
        cmocka_unit_test(a_blast_is_heard_from_its_side_and_fainter_from_afar),
        cmocka_unit_test(every_weapon_and_tool_makes_a_sound_and_has_a_model),
        cmocka_unit_test(what_is_called_loud_is_heard_from_its_side_at_35_m_and_a_kunoichi_is_not),
        cmocka_unit_test(playing_alone_shows_no_more_of_a_kunoichi_than_a_server_would_send),
        cmocka_unit_test(the_announcer_calls_a_big_demolition_and_hums_it),
        cmocka_unit_test(what_is_undermined_is_gone_at_once_but_is_seen_to_drop_and_crumble),
        cmocka_unit_test(damage_tears_the_knit_and_a_frag_is_announced),
        cmocka_unit_test(own_hands_tear_at_each_quarter_and_a_frag_leaves_yarn),
        cmocka_unit_test(a_steady_camera_stays_level_and_outside_through_a_tumble_and_the_other_goes_with_the_head),
        cmocka_unit_test(a_kick_a_stagger_a_tumble_and_lying_down_are_heard),
        cmocka_unit_test(a_plant_monster_is_a_voxel_creature_that_loses_limbs_and_at_last_its_head),
        cmocka_unit_test(every_mode_shows_its_goal_and_ends_in_a_time_lapse),
        cmocka_unit_test(watching_changes_nothing_and_a_new_map_starts_with_a_clean_stage),
        cmocka_unit_test(a_plant_wears_its_owners_colour_and_a_wild_one_neither),
        cmocka_unit_test(the_second_pass_of_skinning_reaches_seven_metres),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
