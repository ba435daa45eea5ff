// The Workshop, driven through a real window. With FRAY_PICTURES naming a folder, it leaves the manual's pictures
// there.
#include "viewer.h"

#include "base/box.h"
#include "client/screens/screens.h"
#include "workshop/editor/editor.h"

#include <SDL.h>
#include <unistd.h>

static bool is_drawing;

DrawTally __real_renderer_draw(Renderer *renderer, Frame *frame); // NOLINT
/// Most frames are only listed, which is all that a click needs.
DrawTally __wrap_renderer_draw(Renderer *renderer, Frame *frame) { // NOLINT
    return is_drawing ? __real_renderer_draw(renderer, frame) : (DrawTally){0};
}

static void run_for(float seconds) {
    for (int frames = max_int(round_int(seconds * 20), 1); frames > 0; frames--)
        assert_ok(client_advance(&client, window_poll(client.window), 0.05f, &error));
}

static void take_picture(const char *name) {
    const char *folder = getenv("FRAY_PICTURES");
    FrayPath path;
    client.options.resolution = folder ? 1 : 0.25f;
    client.options.graphics = folder ? GRAPHICS_HIGH : GRAPHICS_LOW;
    client.workshop->message_s = 0;
    run_for(folder ? 0.5f : 0);
    client.frame.redraws_far_shadow = true;
    is_drawing = true;
    if (folder && fray_path_format(&path, "%s/workshop-%s.png", folder, name))
        assert_ok(renderer_save(client.renderer, &client.frame, path.text, &(DrawTally){0}, &error));
    else
        run_for(0);
    is_drawing = false;
}

static Rect spot(const char *label) {
    for (int i = 0; i < client.ui.spot_count; i++)
        if (strcmp(client.ui.spots[i].label, label) == 0)
            return client.ui.spots[i].rect;
    fail_msg("nothing is labelled \"%s\"", label);
    return (Rect){0};
}

static void set_button(float x, float y, bool down) {
    SDL_PushEvent(&(SDL_Event){.button = {down ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP, .button = SDL_BUTTON_LEFT,
                                          .state = down, .x = round_int(x), .y = round_int(y)}});
    run_for(0);
}

static void drag(float x, float y, float across, float down) {
    enum { STEPS = 8 };
    set_button(x, y, true);
    for (int i = 1; i <= STEPS; i++) {
        SDL_PushEvent(&(SDL_Event){.motion = {SDL_MOUSEMOTION, .x = round_int(x + across * (float)i / STEPS),
                                              round_int(y + down * (float)i / STEPS), round_int(across / STEPS),
                                              round_int(down / STEPS)}});
        run_for(0);
    }
    set_button(x + across, y + down, false);
    run_for(0);
}

static void drag_from(const char *label, float across, float down) {
    drag(rect_middle_x(spot(label)), rect_middle_y(spot(label)), across, down);
}

static void click_at(float x, float y) {
    set_button(x, y, true);
    set_button(x, y, false);
    run_for(0);
}

static void click(const char *label) {
    Rect rect = spot(label);
    click_at(rect.x + 0.8f * rect.width, rect_middle_y(rect));
}

static void slide(const char *label, float share) {
    Rect track = ui_slider_track(spot(label));
    click_at(track.x + share * track.width, rect_middle_y(track));
}

static void press(SDL_Scancode key, bool with_ctrl) {
    for (int down = 1; down >= 0; down--) {
        if (with_ctrl)
            SDL_PushEvent(&(SDL_Event){
                .key = {down ? SDL_KEYDOWN : SDL_KEYUP, .state = (Uint8)down, .keysym.scancode = SDL_SCANCODE_LCTRL}});
        SDL_PushEvent(
            &(SDL_Event){.key = {down ? SDL_KEYDOWN : SDL_KEYUP, .state = (Uint8)down, .keysym.scancode = key}});
    }
    run_for(0.1f);
}

static void type(const char *text) {
    SDL_Event event = {.type = SDL_TEXTINPUT};
    fray_text_copy(event.text.text, sizeof event.text.text, text);
    SDL_PushEvent(&event);
    run_for(0);
}

static void drop(const char *path) {
    SDL_PushEvent(&(SDL_Event){.drop = {SDL_DROPFILE, .file = SDL_strdup(path)}});
    run_for(0.1f); // NOLINT(clang-analyzer-unix.Malloc): the window frees the name
}

/// As if it had been killed: nothing is asked or saved.
static void reopen(void) {
    workshop_close(client.workshop);
    client.options.loadout.class = CLASS_HELLION;
    assert_ok(client_open_workshop(&client, &error));
    run_for(0);
}

static Vec3 tip_of(const char *name) {
    const FraySkeleton *skeleton = client.workshop->subject->skeleton;
    int bone = fray_skeleton_find(skeleton, name);
    assert_true(bone >= 0);
    return affine_point(&client.workshop->matrices[bone], skeleton->bones[bone].to);
}

static void assert_near(Vec3 one, Vec3 other, float slack_m) {
    if (!(v3_distance(one, other) <= slack_m))
        fail_msg("%g %g %g is not within %g of %g %g %g", one.x, one.y, one.z, slack_m, other.x, other.y, other.z);
}

static void write_text(const char *path, const char *text) {
    assert_ok(fray_folder_create(fray_path_folder(path).text, &error) &&
              fray_file_write(path, text, strlen(text), &error));
}

static bool file_has(const char *path, const char *words) {
    char *text = fray_text_load(path, 1 << 20, NULL);
    bool has = text && strstr(text, words);
    free(text);
    return has;
}

static int set_up(void **state) {
    open_client_in_window(state);
    client.options.music = false;
    client.menus.map = 1;
    return 0;
}

static Vec3 raised;

// TOOL-1
TEST(a_hand_is_dragged_and_the_body_follows_and_the_pose_is_kept_undone_saved_and_reopened) {
    run_for(0.1f);
    click("Workshop");
    assert_ok(client.workshop);
    Vec3 hand = tip_of("LeftHand"), head = tip_of("Head"), foot = tip_of("LeftFoot"), other = tip_of("RightHand");
    Rect from = spot("LeftHand");
    drag_from("LeftHand", 70, -235);
    raised = tip_of("LeftHand");
    assert_true(raised.y > hand.y + 0.8f);
    assert_true(hypotf(spot("LeftHand").x - from.x - 70, spot("LeftHand").y - from.y + 235) < 25);
    assert_true(is_within(v3_distance(tip_of("Head"), head), 0.01f, 0.5f));
    assert_near(tip_of("LeftFoot"), foot, 0.005f);
    take_picture("pose");

    press(SDL_SCANCODE_K, false);
    assert_false(client.workshop->posing.has_draft);
    assert_near(tip_of("LeftHand"), raised, 0.01f);
    click("Key 2");
    assert_true(tip_of("LeftHand").y < hand.y + 0.1f);
    assert_int_equal(client.frame.dolls.draws.count, 2); // With its onion skin.
    click("Mirror");
    drag_from("LeftHand", 110, -90);
    assert_true(tip_of("RightHand").y > other.y + 0.15f);
    press(SDL_SCANCODE_K, false);
    take_picture("onion");

    for (int i = 0; i < 3; i++)
        press(SDL_SCANCODE_Z, true);
    assert_true(client.workshop->place.key == 0 && client.workshop->posing.has_draft);
    press(SDL_SCANCODE_Z, true);
    assert_near(tip_of("LeftHand"), hand, 1e-4f);
    assert_null(desk_unsaved(&client.workshop->desk));
    press(SDL_SCANCODE_Y, true);
    press(SDL_SCANCODE_Y, true);
    press(SDL_SCANCODE_S, true);
    click("Close");
    assert_true(!client.workshop && client.menus.screen == SCREEN_TITLE);
    click("Workshop");
    assert_near(tip_of("LeftHand"), raised, 0.01f);
}

TEST(the_clip_plays_in_arena_and_goes_with_the_export) {
    click("Export");
    FrayModel *model = fray_gltf_load(scratch("/fray/workshop/exports/hellion.glb").text, NULL, &error);
    assert_ok(model);
    assert_int_equal(model->animations.count, CLIPS);
    FrayMatrix *pose = fray_model_pose(model, fray_model_find_animation(model, "idle", &error), 0, &error);
    int hand = fray_skeleton_find(client.workshop->subject->skeleton, "LeftHand");
    Vec3 rest = client.workshop->subject->skeleton->bones[hand].to;
    assert_near(affine_point(&pose[hand], v3(-rest.x, rest.y, -rest.z)), v3(-raised.x, raised.y, -raised.z), 0.01f);
    free(pose);
    fray_model_destroy(model);

    client.menus.bots = 0;
    click("Try it");
    assert_true(!client.workshop && client_human(&client));
    assert_ok(console_run_line(&client.host->console, "spawn hellion waver 150 6 150", &error) &&
              console_run_line(&client.host->console, "camera 150 7 146 150 7 150", &error));
    float highest_m = 0, lowest_m = INFINITY;
    for (int i = 0; i < 50; i++) {
        run_for(0);
        const FrayMatrix *bones = stage_actor(client.stage, player_named(client.host->arena, "waver"))->puppet.bones;
        highest_m = max_float(highest_m, affine_point(&bones[hand], rest).y - 6);
        lowest_m = min_float(lowest_m, affine_point(&bones[hand], rest).y - 6);
    }
    assert_true(fabsf(highest_m - raised.y) < 0.15f && lowest_m < raised.y - 0.6f);
    reopen();
    click("Revert clip");
    click("Save");
    assert_false(fray_file_exists(scratch("/fray/bodies/hellion.body").text));
}

TEST(the_hips_carry_the_body_over_feet_that_stay) {
    Vec3 foot = tip_of("LeftFoot"), head = tip_of("Head");
    drag_from("Hips", 0, 45);
    assert_true(tip_of("Head").y < head.y - 0.15f);
    assert_near(tip_of("LeftFoot"), foot, 0.04f);
    click("Undo");
}

// TOOL-2, for clips and previews
TEST(keys_are_added_and_removed_and_clips_copied_blended_and_previewed) {
    Posing *posing = &client.workshop->posing;
    press(SDL_SCANCODE_N, false);
    assert_true(posing->reel.count == 3 && client.workshop->place.key == 1);
    click("Remove key");
    assert_int_equal(posing->reel.count, 2);
    click("Copy clip");
    type("wave");
    press(SDL_SCANCODE_RETURN, false);
    assert_string_equal(client.workshop->subject->clips[client.workshop->place.clip].name, "wave");
    float standing_m = tip_of("Head").y;
    for (int i = 0; i < CLIP_CROUCH; i++)
        click("Blend with");
    slide("Blend", 0.5f);
    float blended_m = tip_of("Head").y;
    assert_true(blended_m < standing_m - 0.1f);
    click("Key 1");
    blended_m = tip_of("Head").y;
    click("Keep blend");
    assert_true(posing->blend == 0 && fabsf(tip_of("Head").y - blended_m) < 0.03f);
    click("Play");
    run_for(0.5f);
    assert_true(posing->time_s > 0.5f);
    click("Pause");

    slide("Tears", 1);
    click("Ragdoll");
    run_for(2.5f);
    assert_true(tip_of("Head").y < 0.7f && client.frame.dolls.draws.items[0].look.tears == TEAR_STAGES);
    take_picture("ragdoll");
    click("Ragdoll");
    slide("Tears", 0);
    click("Baked frames");
    assert_ok(client.workshop->subject->mesh.frames);
    take_picture("baked");
    click("Baked frames");
    while (client.workshop->desk.done > 0)
        click("Undo");
}

// TOOL-2, for meshes, weights, tetrahedra, bones and springs
TEST(parts_and_bones_are_added_and_changed_and_a_change_that_would_not_play_is_refused) {
    Workshop *workshop = client.workshop;
    click("Shape");
    int parts = workshop->subject->doll->part_count, flesh = workshop->subject->doll->flesh_count;
    float width_m = entry_number(workshop, entry_named("parts", "trunk"), "outline", 5, 1, 0);
    drag_from("Point 6", 14, 0);
    assert_true(entry_number(workshop, entry_named("parts", "trunk"), "outline", 5, 1, 0) > width_m + 0.04f);
    click("Weights");
    slide("Weights blend", 0);
    assert_true(entry_number(workshop, entry_named("parts", "trunk"), "blend", -1, -1, 1) < 0.01f);
    click("Undo");
    take_picture("shape");
    click("Tetrahedra");
    assert_true(workshop->subject->doll->flesh_count < flesh);
    click("Tetrahedra");
    click("Flesh");
    take_picture("flesh");
    click("Add tube");
    assert_int_equal(workshop->subject->doll->part_count, parts + 1);
    Rect point = spot("Point 3");
    drag_from("Point 3", -40, 30);
    assert_true(hypotf(spot("Point 3").x - point.x + 40, spot("Point 3").y - point.y - 30) < 3);
    click("Point 1");
    click("Add point");
    assert_true(fabsf(spot("Point 4").x - point.x + 40) < 3);
    click("Follows");
    click("Undo");
    float x, y;
    assert_true(ui_locate(workshop->ui, v3(0.145f, 0.12f, -0.13f), &x, &y));
    click_at(x, y);
    assert_string_equal(workshop->subject->doll->part_names[workshop->modelling.part], "shoe");

    click("Bones");
    int bones = workshop->subject->skeleton->count;
    point = spot("RightForeArm");
    drag_from("RightForeArm", -30, 0);
    assert_true(fabsf(spot("RightForeArm").x - point.x + 30) < 3);
    slide("Muscle, Hz", 0.5f);
    assert_true(workshop->subject->doll->ragdoll.bones[BONE_FOREARM].tone_hz == 10);
    take_picture("bones");
    click("Remove");
    assert_true(workshop->is_warning && workshop->subject->skeleton->count == bones);
    click("Add one that jiggles");
    assert_int_equal(workshop->subject->skeleton->count, bones + 2);
    click("Pose");
    press(SDL_SCANCODE_K, false);
    click("Bones");
    click("Remove"); // Though a clip now names it.
    assert_int_equal(workshop->subject->skeleton->count, bones);
}

// TOOL-2, for cloth
TEST(cloth_is_extruded_and_creased_and_let_through_a_collider) {
    Workshop *workshop = client.workshop;
    FrayClothVertex plain[FRAY_DOLL_MAX_CLOTH], creased[FRAY_DOLL_MAX_CLOTH];
    click("Cloth");
    click("Extrude");
    run_for(1);
    int middle = workshop->subject->doll->cloth_count / 2 - 5;
    FrayCloth cloth = workshop->puppet.cloth;
    fray_cloth_shape(&cloth, workshop->subject->doll, workshop->matrices, plain);
    click("Paint creases");
    float x, y;
    assert_true(ui_locate(workshop->ui, cloth.points[middle], &x, &y));
    drag(x, y - 30, 0, 70);
    fray_cloth_shape(&cloth, workshop->subject->doll, workshop->matrices, creased);
    assert_true(creased[middle].stretch[0] < 0.8f * plain[middle].stretch[0] &&
                creased[middle].stretch[1] == plain[middle].stretch[1]);
    take_picture("cloth");
    click("Passes through it");
    assert_int_equal(((const Doll *)workshop->subject->doll)->garments->colliders & 3, 2);
}

TEST(closing_asks_and_unsaved_work_outlives_a_kill) {
    SDL_PushEvent(&(SDL_Event){.type = SDL_QUIT});
    run_for(1.2f);
    assert_true(client.workshop->dialog == DIALOG_CLOSING && !client.host->console.quit);
    click("Cancel");
    click("Pose");
    drag_from("RightHand", 0, -120);
    Vec3 hand = tip_of("RightHand");
    int cloth = client.workshop->subject->doll->cloth_count;
    run_for(1.2f);
    reopen();
    assert_true(client.workshop->dialog == DIALOG_RECOVERED && client.workshop->subject->doll->cloth_count == 0);
    click("Recover");
    assert_int_equal(client.workshop->subject->doll->cloth_count, cloth);
    assert_near(tip_of("RightHand"), hand, 0.005f);
    click("Close");
    click("Discard");
    assert_null(client.workshop);
    assert_false(fray_file_exists(scratch("/fray/bodies/hellion.body").text) ||
                 fray_file_exists(scratch("/fray/workshop/autosave-1.json").text));
}

TEST(the_first_version_of_the_autosave_is_recovered) {
    char *text = fray_text_load("tests/samples/autosave-v1.json", 9999, &error);
    assert_ok(text);
    write_text(scratch("/fray/workshop/autosave-1.json").text, text);
    free(text);
    reopen();
    click("Recover");
    const FrayItem *sword = &armoury_find(client.workshop->armoury, "sword", NULL)->item;
    assert_true(fray_item_row(sword, "mender", FRAY_FIT_BASE, "")->scale.y == 1.5f);
    click("Close");
    click("Discard");
}

TEST(a_damaged_file_is_refused_and_left_and_a_failed_save_loses_nothing) {
    FrayPath body = scratch("/fray/bodies/hellion.body"), kept = scratch("/fray/workshop/autosave-1.json"),
             other = scratch("/bad.body");
    write_text(body.text, "{\"version\": 1,\n oops");
    write_text(kept.text, "{\"version\": 7}");
    write_text(other.text, "{\"version\": 1, \"based\": true, \"bones\": {\"Head\": {\"mass\": -4}}}");
    reopen();
    assert_string_equal(client.workshop->subject->name, "mender");
    assert_non_null(strstr(client.workshop->message.message, "autosave-1.json: it needs \"version\": 1"));
    drop(body.text);
    assert_non_null(strstr(client.workshop->message.message, "hellion.body: line 2"));
    drop(other.text);
    assert_non_null(strstr(client.workshop->message.message, "bad.body: bone \"Head\": \"mass\" must be"));
    assert_ok(fray_folder_create(scratch("/fray/bodies/mender.body").text, &error));
    click("Rest");
    click("Save");
    assert_true(client.workshop->is_warning && desk_unsaved(&client.workshop->desk));
    run_for(1.2f);
    assert_true(file_has(body.text, "oops") && file_has(kept.text, "7") &&
                file_has(scratch("/fray/workshop/autosave-2.json").text, "LeftArm"));
    assert_true(rmdir(scratch("/fray/bodies/mender.body").text) == 0 && unlink(body.text) == 0 &&
                unlink(kept.text) == 0 && unlink(scratch("/fray/workshop/autosave-2.json").text) == 0);
    reopen();
}

TEST(a_skinned_gltf_is_posed_and_saved_with_its_old_clips_and_its_new) {
    FrayPath path = scratch("/guest.glb"), saved = scratch("/fray/workshop/exports/guest.glb");
    assert_int_equal(rename(scratch("/fray/workshop/exports/hellion.glb").text, path.text), 0);
    drop(path.text);
    assert_true(!client.workshop->subject->doll && client.workshop->subject->clip_count == CLIPS);
    Vec3 hand = tip_of("RightHand");
    drag_from("RightHand", -70, -160);
    Vec3 lifted = tip_of("RightHand");
    assert_true(lifted.y > hand.y + 0.5f);
    click("Save");
    drop(saved.text);
    assert_string_equal(subject_path(client.workshop), saved.text);
    assert_int_equal(client.workshop->subject->clip_count, CLIPS);
    assert_near(tip_of("RightHand"), lifted, 0.01f);
    take_picture("guest");
    reopen();
    drop(path.text);
    click("Export"); // Which must not replace that earlier work.
    assert_true(fray_file_exists(scratch("/fray/workshop/exports/guest-2.glb").text));
    reopen();
}

// GEAR-31
TEST(gear_is_fitted_by_sliders_and_saved_into_its_file) {
    Workshop *workshop = client.workshop;
    click("Gear");
    const Gear *gear = workshop->armoury->gears.items[0];
    FrayPath path;
    fray_path_format(&path, "%s/%s.item", client.mods_folder.text, gear->item.name);
    float length_m = box_longest(fray_model_box(client.frame.gear.items->mesh->model, NULL));
    click("Keep it on");
    click("This body");
    slide("Size", 0.75f);
    assert_true(box_longest(fray_model_box(client.frame.gear.items->mesh->model, NULL)) > 1.5f * length_m);
    click("Save");
    assert_true(file_has(path.text, "fit hellion = scale=2"));
    click("Undo");
    click("Save");
    assert_false(file_has(path.text, "fit hellion"));
    click("Item");
    click("Keep it on");
    click("Item");
    assert_int_equal(client.frame.gear.count, 3);
    click("Body");
    take_picture("gear");
    while (workshop->armoury->gears.items[workshop->tailoring.gear]->item.kind != FRAY_GEAR_WING)
        click("Item");
    click("Report");
    click("Flying");
    run_for(1);
    assert_true(workshop->tailoring.wings.state.shares[FRAY_WING_CLIP_FLAP] +
                    workshop->tailoring.wings.state.shares[FRAY_WING_CLIP_SOAR] >
                0.5f);
    take_picture("report");
}

TEST(after_any_clicks_and_drags_undo_leads_back_to_where_it_began) {
    static const SDL_Scancode keys[] = {SDL_SCANCODE_K, SDL_SCANCODE_N, SDL_SCANCODE_SPACE, SDL_SCANCODE_DELETE,
                                        SDL_SCANCODE_PERIOD};
    FrayRandom random = {15};
    reopen();
    for (int round = 0; round < rounds(150, 4000); round++) {
        Spot chosen = client.ui.spots[fray_random_int(&random, 0, client.ui.spot_count - 1)];
        float across = (float)fray_random_int(&random, -150, 150), down = (float)fray_random_int(&random, -150, 150);
        if (round % 2000 == 120)
            drop(scratch("/guest.glb").text);
        else if (!client.workshop->dialog && chosen.rect.y < BAR_HEIGHT && chosen.rect.x >= spot("Open").x)
            press(keys[round % COUNT_OF(keys)], false);
        else if (chosen.rect.width > 0)
            click_at(chosen.rect.x + chosen.rect.width * (0.5f + across / 320), rect_middle_y(chosen.rect));
        else if (is_within(chosen.rect.y, BAR_HEIGHT, 700))
            drag(chosen.rect.x, chosen.rect.y, across, down);
        assert_true(
            client.workshop &&
            isfinite(v3_length(client.workshop->matrices[client.workshop->subject->skeleton->count - 1].origin)));
    }
    workshop_ask(client.workshop, DIALOG_NONE);
    assert_true(client.workshop->desk.done > 5);
    while (client.workshop->desk.done > 0)
        press(SDL_SCANCODE_Z, true);
    assert_null(desk_unsaved(&client.workshop->desk));
    run_for(1.2f);
    reopen();
}

TEST(a_creature_is_rigged_wounded_and_tried_in_the_field) {
    Rigging *rigging = &client.workshop->rigging;
    click("Creature");
    click("Start with a rat");
    drag(1100, 150, -110, 25);
    Rect from = spot("head");
    drag_from("head", 0, -25);
    assert_true(hypotf(spot("head").x - from.x, spot("head").y - from.y + 25) < 2);
    take_picture("creature");
    size_t voxels = fray_creature_info(rigging->creature)->voxel_count;
    click("Cut it off");
    assert_true(fray_creature_info(rigging->creature)->voxel_count < voxels);
    click("Heal");
    assert_int_equal(fray_creature_info(rigging->creature)->voxel_count, voxels);
    click("Try it");
    assert_true(file_has(scratch("/fray/workshop/rat.rig.json").text, "\"name\":\"head\""));
    assert_true(client.host->sandbox && strstr(client.menus.notice.message, "rat.vox is here"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hand_is_dragged_and_the_body_follows_and_the_pose_is_kept_undone_saved_and_reopened),
        cmocka_unit_test(the_clip_plays_in_arena_and_goes_with_the_export),
        cmocka_unit_test(the_hips_carry_the_body_over_feet_that_stay),
        cmocka_unit_test(keys_are_added_and_removed_and_clips_copied_blended_and_previewed),
        cmocka_unit_test(parts_and_bones_are_added_and_changed_and_a_change_that_would_not_play_is_refused),
        cmocka_unit_test(cloth_is_extruded_and_creased_and_let_through_a_collider),
        cmocka_unit_test(closing_asks_and_unsaved_work_outlives_a_kill),
        cmocka_unit_test(the_first_version_of_the_autosave_is_recovered),
        cmocka_unit_test(a_damaged_file_is_refused_and_left_and_a_failed_save_loses_nothing),
        cmocka_unit_test(a_skinned_gltf_is_posed_and_saved_with_its_old_clips_and_its_new),
        cmocka_unit_test(gear_is_fitted_by_sliders_and_saved_into_its_file),
        cmocka_unit_test(after_any_clicks_and_drags_undo_leads_back_to_where_it_began),
        cmocka_unit_test(a_creature_is_rigged_wounded_and_tried_in_the_field),
    };
    return cmocka_run_group_tests(tests, set_up, close_client);
}
