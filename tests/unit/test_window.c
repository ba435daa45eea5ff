// The client in a real window, on a pretended high-DPI display and with a virtual gamepad.
#include "viewer.h"

#include "client/screens/screens.h"

#include <SDL.h>

static uint8_t corners[4][4];

/// Stands in for SDL's own: the window is half as many units across as it is pixels.
void SDL_GetWindowSize(SDL_Window *window, int *w, int *h) {
    SDL_GL_GetDrawableSize(window, w, h);
    *w /= 2;
    *h /= 2;
}

/// Stands in for SDL's own, to look at the picture before it is shown.
void SDL_GL_SwapWindow(SDL_Window *window) {
    int width, height;
    SDL_GL_GetDrawableSize(window, &width, &height);
    for (int i = 0; i < 4; i++)
        glReadPixels(i % 2 * (width - 1), i / 2 * (height - 1), 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, corners[i]);
    glClear(GL_COLOR_BUFFER_BIT);
}

static bool draws_all;

DrawTally __real_renderer_draw(Renderer *renderer, Frame *frame); // NOLINT
/// With no graphics card a frame takes long, and a click needs only its lists. So each screen is drawn once.
DrawTally __wrap_renderer_draw(Renderer *renderer, Frame *frame) { // NOLINT
    static bool was_drawn[UINT8_MAX];
    bool is_due = draws_all || !was_drawn[client.menus.screen];
    was_drawn[client.menus.screen] = true;
    return is_due ? __real_renderer_draw(renderer, frame) : (DrawTally){0};
}

/// So that the menu leads to the same island and city each time.
int __wrap_fray_fresh_seed(void) { // NOLINT
    return 1;
}

static void run_frames(int count) {
    // A loading screen has a frame of its own, and so has what follows some keys.
    for (int i = 0; i < count || client.errand || SDL_HasEvents(SDL_KEYDOWN, SDL_DROPFILE); i++)
        assert_ok(client_advance(&client, window_poll(client.window), 0.1f, &error));
}

/// At a place in the picture.
static void click(int x, int y) {
    for (int down = 1; down >= 0; down--)
        SDL_PushEvent(&(SDL_Event){.button = {down ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP, .button = SDL_BUTTON_LEFT,
                                              .state = (Uint8)down, .x = x / 2, .y = y / 2}});
    run_frames(1);
}

static void press(SDL_Scancode position) {
    for (int down = 1; down >= 0; down--)
        SDL_PushEvent(
            &(SDL_Event){.key = {down ? SDL_KEYDOWN : SDL_KEYUP, .state = (Uint8)down, .keysym.scancode = position}});
    run_frames(1);
}

static int set_up(void **state) {
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    open_client_in_window(state);
    assert_ok(opening_begin(&client, &error));
    return 0;
}

static void advance(Input input, float seconds) {
    assert_ok(client_advance(&client, &input, seconds, &error));
}

// PRES-1, PRES-2
TEST(the_theme_comes_first_then_the_logo_and_a_tap_leads_by_a_loading_screen_to_the_menu) {
    client.options.resolution = 0.25f;
    do {
        advance((Input){0}, 0);
        assert_true(!client.frame.land && client.frame.quads.count > 0 && !client.host->arena);
    } while (client.jukebox.playing != THEME);
    advance((Input){0}, 0); // The theme may have begun at the end of a frame.
    while (!client.host->arena) {
        advance((Input){0}, 0.5f);
        assert_true(client.frame.land && client.frame.atmosphere.dusk == 1 && client.frame.quality == QUALITY_HIGH);
    }
    assert_int_equal(client.host->arena->world.tick, 0);
    advance((Input){.fingers[0].pressed = true}, 0.1f);
    assert_true(client.frame.land && client.opening);
    while (client.opening)
        advance((Input){0}, 0.3f);
    assert_null(client.frame.land);
    client.options.resolution = 1;
    advance((Input){0}, 0.5f);
    assert_true(client.frame.land && client.frame.atmosphere.dusk == 0 && client.menus.screen == SCREEN_TITLE);
}

TEST(a_high_dpi_window_is_filled_and_clicks_land_where_they_look) {
    run_frames(1);
    draws_all = true;
    run_frames(1);
    draws_all = false;
    assert_int_equal(client.frame.width, 1280);
    for (int i = 0; i < 4; i++)
        assert_true(corners[i][0] + corners[i][1] + corners[i][2] > 40);
    click(243, 652);
    assert_int_equal(client.menus.screen, SCREEN_SETTINGS);
}

TEST(a_key_is_rebound_from_the_menu_and_saved) {
    click(740, 95);
    click(330, 155);
    press(SDL_SCANCODE_UP);
    assert_int_equal(client.options.keys[ACTION_FORWARD], KEY_UP);
    press(SDL_SCANCODE_ESCAPE);
    assert_int_equal(client.menus.screen, SCREEN_TITLE);
    char *text = fray_text_load(client.options_path.text, 999, &error);
    assert_ok(text);
    assert_non_null(strstr(text, "key_forward = up\n"));
    free(text);
}

TEST(a_dropped_file_that_is_no_map_is_explained_and_the_menu_stays) {
    SDL_Event drop = {.drop.type = SDL_DROPFILE};
    SDL_asprintf(&drop.drop.file, "README.md");
    SDL_PushEvent(&drop);
    run_frames(2);
    assert_int_equal(client.menus.screen, SCREEN_TITLE);
    assert_non_null(strstr(client.menus.notice.message, "README.md: "));
    title_choose_map(&client, "flat");
}

TEST(a_class_and_a_colour_are_chosen_in_the_wardrobe_and_saved) {
    click(125, 652);
    click(550, 160);
    click(520, 347);
    click(330, 402);
    assert_true(client.frame.dolls.draws.items[client.frame.dolls.draws.count - 1].passes == PASS_HANDS);
    press(SDL_SCANCODE_ESCAPE);
    char *text = fray_text_load(client.options_path.text, 999, &error);
    assert_ok(text);
    assert_true(strstr(text, "class = mender\n") && strstr(text, "flair_hue = -4"));
    free(text);
}

TEST(a_dropped_model_is_given_a_slot_and_is_saved_and_worn) {
    SDL_PushEvent(&(SDL_Event){.drop = {SDL_DROPFILE, .file = SDL_strdup("tests/samples/spike.gltf")}});
    run_frames(1); // NOLINT(clang-analyzer-unix.Malloc): the window frees the name
    assert_int_equal(client.menus.screen, SCREEN_FITTING);
    click(725, 368);
    run_frames(1);
    assert_int_equal(client.menus.screen, SCREEN_WARDROBE);
    assert_ok(client_kit(&client).worn[FRAY_SLOT_MAINHAND]);
    assert_string_equal(client_kit(&client).worn[FRAY_SLOT_MAINHAND]->path.text, scratch("/fray/mods/spike.item").text);
    press(SDL_SCANCODE_ESCAPE);
    char *text = fray_text_load(client.options_path.text, 999, &error);
    assert_ok(text);
    assert_non_null(strstr(text, "wear_mainhand = \"spike\"\n"));
    free(text);
}

static void tap(SDL_Joystick *pad, SDL_GameControllerButton button) {
    for (int down = 1; down >= 0; down--) {
        SDL_JoystickSetVirtualButton(pad, button, (Uint8)down);
        run_frames(1);
    }
}

static void drag(int from_x, int to_x, int y) {
    SDL_PushEvent(&(SDL_Event){
        .button = {SDL_MOUSEBUTTONDOWN, .button = SDL_BUTTON_LEFT, .state = 1, .x = from_x / 2, .y = y / 2}});
    SDL_PushEvent(&(SDL_Event){.motion = {SDL_MOUSEMOTION, .x = to_x / 2, .y = y / 2}});
    float yaw = client.sandbox_stage->orbit.yaw;
    run_frames(1);
    assert_true(fabsf(client.sandbox_stage->orbit.yaw - yaw) > 0.2f);
    SDL_PushEvent(&(SDL_Event){.button = {SDL_MOUSEBUTTONUP, .button = SDL_BUTTON_LEFT, .x = from_x / 2, .y = y / 2}});
    run_frames(1);
}

static int hits_taken(void) {
    int hits = 0;
    FOR_EACH_CRITTER (const Critter, critter, &client.host->sandbox->critters)
        hits += critter->figure->hits;
    return hits;
}

// FRAC-14
TEST(the_street_is_reached_from_the_menu_and_q_swaps_the_guns) {
    assert_ok(client_show_title(&client, &error));
    click(240, 590);
    click(640, 290);
    assert_true(client.host->sandbox && client.host->sandbox->map == SANDBOX_STREET);
    press(SDL_SCANCODE_Q);
    assert_int_equal(client.host->sandbox->pilot.command.slot, GUN_RIFLE);
    press(SDL_SCANCODE_Q);
    assert_int_equal(client.host->sandbox->pilot.command.slot, GUN_ROCKET_LAUNCHER);
    assert_ok(client_show_title(&client, &error));
}

/// Runs a frame with a key down, and gives the buttons that it holds for the frame.
static unsigned buttons_for(SDL_Scancode position) {
    SDL_PushEvent(&(SDL_Event){.key = {SDL_KEYDOWN, .state = 1, .keysym.scancode = position}});
    run_frames(1);
    unsigned held = client.controls.held;
    SDL_PushEvent(&(SDL_Event){.key = {SDL_KEYUP, .keysym.scancode = position}});
    run_frames(1);
    return held;
}

/// The key is down for a frame, for some ticks in which the game holds what it gave, and then up.
static void hold_for(SDL_Scancode position, int ticks) {
    SDL_PushEvent(&(SDL_Event){.key = {SDL_KEYDOWN, .state = 1, .keysym.scancode = position}});
    run_frames(1);
    controls_commit(&client.controls, client.show->command(&client));
    host_run(client.host, "tick %d", ticks);
    SDL_PushEvent(&(SDL_Event){.key = {SDL_KEYUP, .keysym.scancode = position}});
    run_frames(2);
    controls_commit(&client.controls, client.show->command(&client));
    host_run(client.host, "tick 1");
}

// MECH-17, MECH-18, MECH-19, INS-6, PILOT-3
TEST(from_the_title_the_frame_is_flown_in_and_its_pilot_steals_a_car) {
    host_run(client.host, "set resolution 0.25");
    run_frames(2);
    click(240, 590);
    click(640, 186);
    const Mech *mech = sandbox_mech(client.host->sandbox);
    assert_true(mech && client.menus.screen == SCREEN_HANGAR);
    click(260, 372); // Launch
    click(260, 366); // Hornet
    assert_int_equal(client.host->sandbox->fight.mechs[client.sandbox_stage->followed_mech].form, FORM_HORNET);
    click(260, 258); // Obsidian
    assert_true(mech->ap == 1450);
    click(360, 610); // Loadout
    click(310, 240); // The third preset
    click(490, 612); // Deploy
    assert_true(client.menus.screen == SCREEN_PLAY && mech->build.arms[HAND_RIGHT] == ARM_BAZOOKA);
    host_run(client.host, "allies 0\ntick 1500");
    run_frames(1);
    assert_true(client.host->sandbox->insertion.stage == INSERTION_HOLDING && mech->walker.feet.y > 6);
    press(SDL_SCANCODE_RETURN);
    host_run(client.host, "tick 150");
    while (client.sandbox_stage->showing > 0)
        run_frames(1);
    hold_for(SDL_SCANCODE_G, 40);
    assert_true(sandbox_stage_is_in_first_person(client.sandbox_stage) && client.frame.camera.position.y < 2);
    SDL_PushEvent(&(SDL_Event){.wheel = {SDL_MOUSEWHEEL, .y = -1, .preciseY = -1}});
    run_frames(1);
    assert_false(sandbox_stage_is_in_first_person(client.sandbox_stage));
    Vec3 parked = client.host->sandbox->town->cars[DRIVERS + 1000].body.position;
    host_run(client.host, "set key_forward w\nplace player %g 0 %g", parked.x + 1.5f, parked.z + 1.5f);
    hold_for(SDL_SCANCODE_G, 40);
    host_run(client.host, "place player 984 0 0");
    hold_for(SDL_SCANCODE_W, 40);
    const Mech *car = sandbox_player(client.host->sandbox);
    assert_true(car->form == FORM_CAR && v3_dot(car->walker.velocity, v3_from_angles(car->heading, 0)) > 7);
    press(SDL_SCANCODE_TAB);
    int tick = client.host->sandbox->world.tick;
    run_frames(2);
    assert_true(client.menus.screen == SCREEN_HANGAR && client.host->sandbox->world.tick == tick);
    press(SDL_SCANCODE_ESCAPE);
    host_run(client.host, "hurt player 2000\ntick 160");
    run_frames(4);
    assert_int_equal(client.menus.hangar, HANGAR_LOSS);
    click(540, 388); // Redeploy
    assert_true(client.menus.screen == SCREEN_PLAY && mech->ap == 1450);
    host_run(client.host, "allies 0\ntick 1400");
    press(SDL_SCANCODE_RETURN);
    host_run(client.host, "tick 150");
    assert_true(mech->walker.grounded);
}

// KEY-10, SUM-1, SUM-2
TEST(the_summon_menu_frees_the_pointer_and_the_fight_goes_on) {
    const Sandbox *sandbox = client.host->sandbox;
    assert_int_equal(fight_hostiles(&sandbox->fight), 0);
    press(SDL_SCANCODE_GRAVE);
    run_frames(4);
    float age_s = client.sandbox_stage->age_s;
    click(272, 87);
    click(376, 87);
    click(376, 87);
    assert_true(client.menus.screen == SCREEN_SUMMON && !SDL_GetRelativeMouseMode() &&
                client.sandbox_stage->age_s > age_s);
    assert_true(fight_hostiles(&sandbox->fight) == 18 && sandbox->fight.swarm.cooldowns_s[STALKER] > 40);
    press(SDL_SCANCODE_DOWN);
    press(SDL_SCANCODE_RIGHT);
    press(SDL_SCANCODE_RETURN);
    assert_int_equal(fight_hostiles(&sandbox->fight), 24);
    for (int way = 0; way < 4; way++) {
        assert_int_equal(client.menus.screen, SCREEN_SUMMON);
        if (way < 2)
            press(way ? SDL_SCANCODE_ESCAPE : SDL_SCANCODE_GRAVE);
        else
            click(way == 2 ? 900 : 376, 38); // The scene, and Close.
        assert_int_equal(client.menus.screen, SCREEN_PLAY);
        if (way < 3)
            press(SDL_SCANCODE_GRAVE);
    }
    sandbox_redeploy(client.host->sandbox);
    assert_int_equal(fight_hostiles(&sandbox->fight), 0);
}

// WEB-2
TEST(leaving_the_page_in_a_fight_pauses_into_the_hangar) {
    int tick = client.host->sandbox->world.tick;
    advance((Input){.is_hidden = true}, 1);
    assert_true(client.menus.screen == SCREEN_HANGAR && client.host->sandbox->world.tick == tick);
    screens_show(&client, SCREEN_PLAY);
}

// KEY-1, KEY-2, KEY-3, KEY-5, KEY-6, KEY-7, KEY-8, KEY-9, STR-15
TEST(the_frame_and_the_tools_answer_their_keys) {
    assert_int_equal(buttons_for(SDL_SCANCODE_T), BUTTON_LOCK);
    assert_true(buttons_for(SDL_SCANCODE_F) & BUTTON_CANNON);
    assert_true(buttons_for(SDL_SCANCODE_Q) & BUTTON_MISSILE);
    assert_true(buttons_for(SDL_SCANCODE_E) & BUTTON_SALVO);
    assert_true(buttons_for(SDL_SCANCODE_R) & BUTTON_RELOAD);
    assert_true(buttons_for(SDL_SCANCODE_SPACE) & BUTTON_JUMP);
    assert_true(buttons_for(SDL_SCANCODE_LSHIFT) & BUTTON_SPRINT);
    const Command *command = &sandbox_mech(client.host->sandbox)->command;
    float yaw = command->yaw, zoom_m = client.sandbox_stage->zoom_m;
    host_run(client.host, "set key_forward w");
    SDL_PushEvent(&(SDL_Event){.wheel = {SDL_MOUSEWHEEL, .y = -1, .preciseY = -1}});
    SDL_PushEvent(&(SDL_Event){.key = {SDL_KEYDOWN, .state = 1, .keysym.scancode = SDL_SCANCODE_W}});
    buttons_for(SDL_SCANCODE_LEFT);
    assert_true(command->forward == 1);
    assert_true(command->yaw > yaw);
    assert_true(client.sandbox_stage->zoom_m > zoom_m);
    press(SDL_SCANCODE_W);
    press(SDL_SCANCODE_O);
    int tick = client.host->sandbox->world.tick;
    press(SDL_SCANCODE_B);
    press(SDL_SCANCODE_F5);
    press(SDL_SCANCODE_P);
    assert_true(client.host->sandbox->world.tick == tick && client.sandbox_stage->is_flying);
    host_run(client.host, "detonate\ntick 5");
    assert_int_equal(client.host->sandbox->charge_count, 0);
    press(SDL_SCANCODE_F9);
    assert_int_equal(client.host->sandbox->charge_count, 1);
    press(SDL_SCANCODE_M);
    assert_int_equal(client.menus.screen, SCREEN_HANGAR);
    host_run(client.host, "set resolution 1");
    assert_ok(client_show_title(&client, &error));
}

// CRE-13, CRE-15
TEST(in_the_field_a_click_hits_a_drag_only_turns_and_a_dropped_model_walks_in) {
    run_frames(2);
    click(240, 590);
    click(640, 395);
    assert_true(client.host->sandbox && client.host->sandbox->map == SANDBOX_FIELD);
    host_run(client.host, "camera rat1");
    run_frames(1);
    float yaw = client.sandbox_stage->orbit.yaw;
    drag(640, 700, 360); // There and back again.
    assert_true(hits_taken() == 0 && fabsf(client.sandbox_stage->orbit.yaw - yaw) < 0.01f);
    host_run(client.host, "spawn rat still 9 0 9\ncamera still");
    run_frames(1);
    click(640, 360);
    run_frames(1);
    assert_int_equal(hits_taken(), 1);

    FrayPath model = scratch("my rat.VOX");
    host_run(client.host, "export rat2 \"%s\"", model.text);
    SDL_PushEvent(&(SDL_Event){.drop = {SDL_DROPFILE, .file = SDL_strdup(model.text)}});
    run_frames(1); // NOLINT(clang-analyzer-unix.Malloc): the window frees the name
    assert_ok(critter_named(client.host->sandbox, "creature9", &error));
    assert_ok(client_show_title(&client, &error));
}

// CLS-1, CLS-3
TEST(a_loadout_is_chosen_in_a_match_and_saved_and_a_gardener_swaps_prefabs) {
    assert_ok(client_play(&client, &(MatchRequest){"flat", 0, MODE_TDM, 1}, &error));
    Player *human = client_human(&client);
    press(SDL_SCANCODE_B);
    assert_int_equal(client.menus.screen, SCREEN_LOADOUT);
    run_frames(2);
    click(600, 68);  // Gardener
    click(305, 175); // Secondary
    click(400, 307); // Burdock
    press(SDL_SCANCODE_B);
    run_frames(1);
    host_run(client.host, "tick 500");
    assert_true(human->class == CLASS_GARDENER && human->carried[SLOT_SECONDARY] == WEAPON_BURDOCK);
    char *text = fray_text_load(client.options_path.text, 999, &error);
    assert_ok(text);
    assert_non_null(strstr(text, "gardener_secondary = burdock\n"));
    free(text);
    press(SDL_SCANCODE_B);
    assert_true(client.menus.only_prefabs);
    run_frames(2);
    click(330, 322); // The wall
    run_frames(1);
    host_run(client.host, "tick 30\nget player\nexpect weapon == wall\nset class mender");
    assert_ok(client_show_title(&client, &error));
}

TEST(a_gamepad_starts_a_match_and_plays_and_pauses) {
    SDL_Joystick *pad = SDL_JoystickOpen(SDL_JoystickAttachVirtual(
        SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0));
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERLEFT, INT16_MIN);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, INT16_MIN);
    run_frames(1);
    tap(pad, SDL_CONTROLLER_BUTTON_A);
    const Player *human = client_human(&client);
    assert_ok(human);
    tap(pad, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTY, INT16_MIN);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, INT16_MAX);
    run_frames(1);
    assert_true(human->command.forward == 1 && human->command.slot == SLOT_SECONDARY &&
                client.controls.held == BUTTON_FIRE && human->next_loadout.class == CLASS_MENDER);
    tap(pad, SDL_CONTROLLER_BUTTON_START);
    assert_int_equal(client.menus.screen, SCREEN_PAUSE);
}

TEST(hidden_it_draws_nothing_and_pauses_unless_the_match_is_shared) {
    screens_show(&client, SCREEN_PLAY);
    int tick = client.host->arena->world.tick;
    unsigned frame = client.frame.number;
    advance((Input){.is_hidden = true}, 1);
    assert_true(client.menus.screen == SCREEN_PAUSE && client.host->arena->world.tick == tick);
    assert_true(client.frame.number == frame);

    assert_ok(host_listen(client.host, "127.0.0.1", 0, &error));
    client.host->workers = 0;
    assert_ok(client_play(&client, &(MatchRequest){"flat", 0, MODE_TDM, 1}, &error));
    advance((Input){.is_hidden = true}, 1);
    assert_in_range(client.host->arena->world.tick, TICK_HZ - 1, TICK_HZ + 1);
    assert_true(client.menus.screen == SCREEN_PLAY && client.frame.number == frame);
}

TEST(a_map_is_made_only_after_its_loading_screen_has_been_shown) {
    client.options.resolution = 0.25f;
    assert_ok(client_show_title(&client, &error));
    advance((Input){.dropped_file = "tests/samples/tone.ogg"}, 0);
    assert_true(client.jukebox.songs.count == 1 && !client.errand); // No screen took it for a map.
    draws_all = true;
    advance((Input){.dropped_file = "tests/samples/map-v1.fray"}, 0);
    assert_true(client.errand == ERRAND_PLAY && !client_human(&client));
    assert_true(corners[2][0] < 0x20 && corners[2][1] < 0x20 && corners[2][2] > 0x28);
    advance((Input){.lost_context = true}, 0);
    assert_true(client_human(&client) && corners[2][0] + corners[2][1] + corners[2][2] > 150);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_theme_comes_first_then_the_logo_and_a_tap_leads_by_a_loading_screen_to_the_menu),
        cmocka_unit_test(a_high_dpi_window_is_filled_and_clicks_land_where_they_look),
        cmocka_unit_test(a_key_is_rebound_from_the_menu_and_saved),
        cmocka_unit_test(a_dropped_file_that_is_no_map_is_explained_and_the_menu_stays),
        cmocka_unit_test(a_class_and_a_colour_are_chosen_in_the_wardrobe_and_saved),
        cmocka_unit_test(a_dropped_model_is_given_a_slot_and_is_saved_and_worn),
        cmocka_unit_test(the_street_is_reached_from_the_menu_and_q_swaps_the_guns),
        cmocka_unit_test(from_the_title_the_frame_is_flown_in_and_its_pilot_steals_a_car),
        cmocka_unit_test(the_summon_menu_frees_the_pointer_and_the_fight_goes_on),
        cmocka_unit_test(leaving_the_page_in_a_fight_pauses_into_the_hangar),
        cmocka_unit_test(the_frame_and_the_tools_answer_their_keys),
        cmocka_unit_test(in_the_field_a_click_hits_a_drag_only_turns_and_a_dropped_model_walks_in),
        cmocka_unit_test(a_loadout_is_chosen_in_a_match_and_saved_and_a_gardener_swaps_prefabs),
        cmocka_unit_test(a_gamepad_starts_a_match_and_plays_and_pauses),
        cmocka_unit_test(hidden_it_draws_nothing_and_pauses_unless_the_match_is_shared),
        cmocka_unit_test(a_map_is_made_only_after_its_loading_screen_has_been_shown),
    };
    return cmocka_run_group_tests(tests, set_up, close_client);
}
