// A phone, played with fingers and with no window: each frame is the client's own, short of drawing it.
#include "support.h"

#include "client/screens/screens.h"
#include "sandbox/craft/craft.h"
#include "sandbox/monsters/swarm.h"
#include "sandbox/town/life.h"

#define FINGERTIP 34.0f ///< In units: 28 CSS pixels on the smallest phone.

enum { WIDTH = 2 * 667, HEIGHT = 2 * 375 };
enum { LEFT_THUMB, RIGHT_THUMB, FOREFINGER };

typedef struct Point {
    float x, y;
} Point;

static Client client;
static Input input;
static bool is_browser;

bool __wrap_window_is_browser(void) {
    return is_browser;
}

static Command *own_command(void) {
    return client.menus.screen == SCREEN_PLAY ? client.show->command(&client) : NULL;
}

static void run_frames(int count) {
    for (int i = 0; i < count; i++) {
        const Input *read = touch_read(&client, &input);
        if (client.host->service)
            chat_take_input(&client, read);
        Command *command = own_command();
        if (command)
            controls_read(&client.controls, &client.options, read, TICK_S, command);
        client.show->steer(&client, read, TICK_S, client.menus.screen == SCREEN_PLAY);
        if (command)
            controls_commit(&client.controls, command);
        if (client.menus.screen == SCREEN_PLAY)
            assert_ok(host_tick(client.host, &error));
        client_compose(&client, WIDTH, HEIGHT, read);
        touch_draw(&client);
        screens_run_errand(&client, screens_draw(&client));
        assert_ok(client_open_stage(&client, &error));
        input_begin_frame(&input);
    }
}

/// With no map of Sandbox's, it is a match of Arena.
static void begin(bool is_handheld, const char *map) {
    client_init(&client, host_running("# nothing yet"));
    client.is_handheld = is_handheld;
    client.options_path = scratch("settings.ini");
    client.host->human_name = client.options.name;
    void (*quiet)(void *, const char *) = client.host->console.print;
    terminal_attach(&client);
    client.host->console.print = quiet;
    title_prepare(&client);
    input = (Input){0};
    assert_ok(map ? client_play_sandbox(&client, map, 1, &error)
                  : client_play(&client, &(MatchRequest){"flat", .seed = 1}, &error));
    assert_ok(client_open_stage(&client, &error));
    run_frames(2);
}

static int end(void **state) {
    (void)state;
    Host *host = client.host;
    is_browser = false;
    remove(client.options_path.text);
    client_free(&client);
    host_end(host);
    return 0;
}

static const cJSON *ask_for(const char *label) {
    host_run(client.host, "buttons");
    return cJSON_GetObjectItemCaseSensitive(client.host->console.last_answer, label);
}

static Point place_of(const char *label) {
    const cJSON *place = ask_for(label);
    assert_ok(place || fray_fail(&error, "%s has no button called %s", screens_name(&client), label));
    return (Point){(float)cJSON_GetArrayItem(place, 0)->valuedouble, (float)cJSON_GetArrayItem(place, 1)->valuedouble};
}

/// As in a window, a finger works the mouse unless that is captured.
static void put(int finger, FingerPhase phase, Point point, float across, float down) {
    input_set_finger(&input, finger, phase, point.x + across, point.y + down, !own_command());
}

static void hold(const char *label, int frames) {
    Point point = place_of(label);
    put(FOREFINGER, FINGER_LANDS, point, 0, 0);
    run_frames(frames);
    put(FOREFINGER, FINGER_LIFTS, point, 0, 0);
    run_frames(1);
}

static void tap(const char *label) {
    hold(label, 1);
}

/// For a touch that comes and goes between two frames.
static unsigned buttons_from(const char *label) {
    hold(label, 0);
    return own_command()->buttons;
}

static void spread(Point middle, float from, float to) {
    put(RIGHT_THUMB, FINGER_LANDS, middle, 0, -from);
    put(FOREFINGER, FINGER_LANDS, middle, 0, from);
    run_frames(1);
    put(RIGHT_THUMB, FINGER_MOVES, middle, 0, -to);
    put(FOREFINGER, FINGER_MOVES, middle, 0, to);
    run_frames(3);
    put(RIGHT_THUMB, FINGER_LIFTS, middle, 0, -to);
    put(FOREFINGER, FINGER_LIFTS, middle, 0, to);
    run_frames(1);
}

static bool holds(Rect rect, float x, float y) {
    return x > rect.x && x < rect.x + rect.width && y > rect.y && y < rect.y + rect.height;
}

/// On the narrower of the two phones, which has the fewest units.
static void check_screen(const char *name) {
    const Ui *ui = &client.ui;
    run_frames(2);
    assert_string_equal(ask_for("screen")->valuestring, name);
    assert_true(ui->spot_count > 1 && ui->spot_count < MAX_SPOTS);
    for (const Spot *spot = ui->spots; spot < ui->spots + ui->spot_count; spot++) {
        Rect rect = spot->rect;
        bool is_good = rect.x >= 0 && rect.y >= 0 && rect.x + rect.width <= ui->width &&
                       rect.y + rect.height <= ui->height &&
                       (min_float(rect.width, rect.height) >= FINGERTIP || fray_text_equal(spot->label, "look"));
        for (const Spot *other = ui->spots; other < ui->spots + ui->spot_count; other++)
            is_good &= (other->rect.x == rect.x && other->rect.y == rect.y) ||
                       !holds(other->rect, rect_middle_x(rect), rect_middle_y(rect));
        assert_ok(is_good || fray_fail(&error, "%s: %s is off the screen, small or covered", name, spot->label));
    }
}

static void visit(const char *label, const char *screen) {
    tap(label);
    check_screen(screen);
}

TEST(the_controls_come_with_a_touch_and_go_with_a_key_a_pad_or_the_mouse) {
    begin(false, "flat");
    for (int device = 0; device < 3; device++) {
        assert_null(ask_for("FIRE"));
        put(FOREFINGER, FINGER_LANDS, (Point){700, 300}, 0, 0);
        put(FOREFINGER, FINGER_LIFTS, (Point){700, 300}, 0, 0);
        run_frames(3);
        assert_non_null(ask_for("FIRE"));
        input_set_key(&input, KEY_J, device == 0);
        for (int i = 0; i < 6; i++) {
            input_set_stick(&input, 1, device == 1, 0);
            input.motion_x = device == 2;
            run_frames(1);
        }
    }
    assert_null(ask_for("FIRE"));
}

TEST(a_mitten_runs_aims_and_fires_at_once_with_no_key_bound) {
    begin(true, NULL);
    memset(client.options.keys, 0, sizeof client.options.keys);
    memset(client.options.pad_keys, 0, sizeof client.options.pad_keys);
    check_screen("play");
    const Command *command = own_command();
    Point anywhere = {420, 480}, fire = place_of("FIRE");
    float yaw = command->yaw;
    put(LEFT_THUMB, FINGER_LANDS, anywhere, 0, 0);
    put(RIGHT_THUMB, FINGER_LANDS, fire, 0, 0);
    run_frames(1);
    assert_true(command->forward == 0 && command->buttons == BUTTON_FIRE && command->yaw == yaw);
    put(LEFT_THUMB, FINGER_MOVES, anywhere, 0, -100);
    put(RIGHT_THUMB, FINGER_MOVES, fire, -200, -50);
    run_frames(1);
    assert_true(command->forward == 1 && command->buttons == BUTTON_FIRE);
    assert_true(wrap_angle(command->yaw - yaw) > 0.4f && command->pitch > 0.1f);
    put(LEFT_THUMB, FINGER_MOVES, anywhere, 0, -160);
    put(RIGHT_THUMB, FINGER_LIFTS, fire, -200, -50);
    run_frames(1);
    assert_int_equal(command->buttons, BUTTON_SPRINT);
    put(LEFT_THUMB, FINGER_LIFTS, anywhere, 0, -160);
    run_frames(1);
    assert_true(command->forward == 0 && command->buttons == 0);

    assert_int_equal(buttons_from("ALT"), BUTTON_ALT);
    tap("DUCK");
    run_frames(2);
    assert_int_equal(command->buttons, BUTTON_CROUCH);
    assert_int_equal(buttons_from("JUMP"), BUTTON_JUMP);
    assert_null(ask_for("TURN"));
    tap("Prefab 1");
    run_frames(40);
    check_screen("play");
    tap("TURN");
    assert_true(command->slot == SLOT_PREFAB_A && command->turns == 1);
    assert_int_equal(buttons_from("KICK"), BUTTON_KICK);

    client_human(&client)->life = LIFE_GHOST;
    check_screen("play");
    int portal = command->portal;
    tap("NEXT");
    assert_int_equal(command->portal, (portal + 1) % PORTALS);
}

// WEB-2
TEST(arenas_menus_fit_a_phone) {
    begin(true, NULL);
    visit("Loadout", "loadout");
    for (ClassId class = 0; class < CLASS_COUNT; class ++) {
        visit(class_defs[class].title, "loadout");
        visit(class % 2 ? "Secondary" : "Prefab 2", "loadout");
    }
    visit("Colours", "wardrobe");
    visit("More", "wardrobe");
    visit("Gear", "wardrobe");
    visit("Done", "play");
    visit("Menu", "pause");
    visit("Settings", "settings");
    visit("Display", "settings");
    visit("Keys", "settings");
    visit("More", "settings");
    assert_non_null(ask_for(action_titles[ACTION_LOADOUT]));
    visit("Done", "pause");
    visit("How to play", "help");
    visit("Modes", "help");
    visit("Done", "pause");
    visit("Resume", "play");
    visit("Menu", "pause");
    client.menus.map = 1;
    visit("Leave match", "title");
    visit("Help", "help");
    visit("Done", "title");
    visit("Host", "host");
    visit("Back", "title");
    for (int i = 0; i < REMEMBERED; i++)
        join_remember(&client, (char[]){(char)('a' + i), '\0'});
    visit("Join", "join");
    visit("Back", "title");
    visit("Sandbox", "sandbox");
}

// KEY-1, KEY-2, KEY-3, KEY-4, KEY-5, KEY-6, KEY-7, KEY-8, KEY-9, KEY-10, PILOT-1
TEST(a_frame_and_its_pilot_answer_to_fingers) {
    static const struct {
        const char *label;
        Button button;
    } buttons[] = {{"FIRE", BUTTON_FIRE},   {"L", BUTTON_ALT},         {"CNN", BUTTON_CANNON},
                   {"MSL", BUTTON_MISSILE}, {"SALVO", BUTTON_SALVO},   {"LOCK", BUTTON_LOCK},
                   {"JUMP", BUTTON_JUMP},   {"Reload", BUTTON_RELOAD}, {"DASH", BUTTON_SPRINT}};
    begin(true, "city");
    Sandbox *sandbox = client.host->sandbox;
    const Mech *mech = sandbox_mech(sandbox);
    check_screen("play");
    hold("EXIT", ticks_in(BOARDING_S) + 2);
    assert_int_equal(sandbox_player(sandbox)->form, FORM_PILOT);
    check_screen("play");
    hold("BOARD", ticks_in(BOARDING_S) + 2);
    assert_ptr_equal(sandbox_player(sandbox), mech);

    for (int by_mouse = 0; by_mouse < 2; by_mouse++) {
        int rounds = mech->mounts[HAND_RIGHT].rounds;
        for (int i = 0; i < 2; i++) {
            Point point = by_mouse ? (Point){0} : place_of(i ? "FIRE" : "L");
            for (int is_down = 1; is_down >= 0; is_down--) {
                if (by_mouse)
                    input_set_key(&input, i ? KEY_MOUSE_LEFT : KEY_MOUSE_RIGHT, is_down);
                else
                    put(FOREFINGER, is_down ? FINGER_LANDS : FINGER_LIFTS, point, 0, 0);
                run_frames(is_down ? 20 : 1);
                assert_int_equal(mech->is_shielding, is_down && i == 0);
            }
            assert_int_equal(mech->mounts[HAND_RIGHT].rounds < rounds, i);
        }
    }

    float zoom_m = client.sandbox_stage->zoom_m, pitch = mech->command.pitch;
    spread((Point){800, 400}, 120, 60);
    assert_true(client.sandbox_stage->zoom_m > 1.3f * zoom_m && mech->command.pitch == pitch);
    Point look = place_of("look");
    put(RIGHT_THUMB, FINGER_LANDS, look, 0, 0);
    put(RIGHT_THUMB, FINGER_LIFTS, look, 0, -80);
    run_frames(1);
    assert_true(mech->command.pitch > pitch + 0.1f && mech->command.buttons == 0);
    Point stick = place_of("stick");
    put(LEFT_THUMB, FINGER_LANDS, stick, 0, 0);
    put(LEFT_THUMB, FINGER_MOVES, stick, 0, -200);
    run_frames(1);
    assert_true(mech->command.forward > 0.99f && mech->command.buttons == 0);
    put(LEFT_THUMB, FINGER_LIFTS, stick, 0, -200);
    run_frames(1);

    for (int i = 0; i < COUNT_OF(buttons); i++)
        assert_int_equal(buttons_from(buttons[i].label), buttons[i].button);
    visit("Tools", "play");
    tap("Freeze");
    assert_true(client.sandbox_stage->speed == 0);
    visit("Summon", "summon");
    visit("Close", "play");
    visit("Hangar", "hangar");
    visit("Resume", "play");
    sandbox_deploy(sandbox, FORM_HORNET);
    client.sandbox_stage->followed_mech = sandbox->fight.player;
    check_screen("play");
    assert_int_equal(buttons_from("DOWN"), BUTTON_CROUCH);
    assert_int_equal(buttons_from("Pod 2"), BUTTON_MOUNT << 1);
}

// SUM-4, WEB-2
TEST(monsters_are_queued_in_the_hangar_and_come_at_release) {
    begin(true, "city");
    Sandbox *sandbox = client.host->sandbox;
    hangar_open(&client, HANGAR_INTRO);
    check_screen("hangar");
    visit("Launch", "hangar");
    visit("Loadout", "hangar");
    visit("Weapons", "hangar");
    visit("Debug", "hangar");
    tap(hostile_defs[0].title);
    tap(hostile_defs[1].title);
    tap(hostile_defs[1].title);
    int wanted = client.menus.summon_counts[0];
    for (int page = 0; page < 8 && !ask_for(hostile_defs[SUMMONABLE - 1].title); page++)
        visit("More", "hangar");
    assert_non_null(ask_for(hostile_defs[SUMMONABLE - 1].title));
    tap("Close");
    visit("Deploy", "play");
    assert_true(insertion_holds_frame(&sandbox->insertion) && sandbox->fight.swarm.count == 0);
    sandbox->insertion.time_s = INSERTION_S;
    run_frames(2);
    check_screen("play");
    tap("Okay");
    assert_int_equal(sandbox->fight.swarm.count, 0);
    run_frames(TICK_HZ / 2);
    assert_true(wanted > 0 && sandbox->fight.swarm.count == wanted);

    tap("Hangar");
    visit("Debug", "summon");
    tap(hostile_defs[1].title);
    assert_true(sandbox->fight.swarm.count > wanted);
}

TEST(in_the_field_a_drag_looks_a_pinch_zooms_and_the_stick_leaves_the_view_alone) {
    begin(true, "field");
    const Orbit *orbit = &client.sandbox_stage->orbit;
    Orbit before = *orbit;
    check_screen("play");
    Point stick = place_of("stick"), left = {300, 300};
    put(LEFT_THUMB, FINGER_LANDS, stick, 0, 0);
    put(LEFT_THUMB, FINGER_MOVES, stick, 90, 0);
    run_frames(5);
    assert_true(orbit->yaw == before.yaw && v3_distance(orbit->centre, before.centre) > 0.01f);
    put(RIGHT_THUMB, FINGER_LANDS, left, 0, 0);
    put(RIGHT_THUMB, FINGER_LIFTS, left, 100, 0);
    run_frames(1);
    assert_true(wrap_angle(orbit->yaw - before.yaw) < -0.3f);
    before = *orbit;
    spread(left, 60, 120);
    assert_true(orbit->distance_m < before.distance_m / 1.3f && orbit->pitch == before.pitch);
    visit("Menu", "pause");
}

// PRES-9
TEST(the_hangar_leads_to_every_setting_and_they_are_saved) {
    static const struct {
        const char *tab, *label, *setting;
    } rows[] = {{"Game", "Sound", "volume"},
                {"Game", "Music", "music"},
                {"Game", "Look sensitivity", "sensitivity"},
                {"Game", "Invert look", "invert_look"},
                {"Display", "Graphics", "graphics"},
                {"Display", "Shadows", "shadows"},
                {"Display", "Ink outlines on frames", "outlines"},
                {"Display", "Render resolution", "resolution"},
                {"Display", "Gore", "gore"}};
    begin(true, "city");
    Options before = client.options, loaded = before;
    Vec3 feet = sandbox_mech(client.host->sandbox)->walker.feet;
    assert_true(fabsf(projected(client.frame.near_shadow, feet).x) < 1);
    tap("Hangar");
    tap("Frame");
    tap("Settings");
    for (int i = 0; i < COUNT_OF(rows); i++) {
        tap(rows[i].tab);
        Point point = place_of(rows[i].label);
        put(FOREFINGER, FINGER_LANDS, point, 150, 0);
        put(FOREFINGER, FINGER_LIFTS, point, 150, 0);
        run_frames(1);
    }
    tap("Done");
    assert_true(fabsf(projected(client.frame.near_shadow, feet).x) > 1);
    assert_ok(settings_load(options_settings(&loaded), client.options_path.text, &error));
    for (int i = 0; i < COUNT_OF(rows); i++) {
        const SettingDef *def = settings_find(options_settings(&loaded), rows[i].setting);
        assert_string_not_equal(settings_get(options_settings(&loaded), def).text,
                                settings_get(options_settings(&before), def).text);
    }
    assert_int_not_equal(loaded.build.frame, before.build.frame);
}

// CITY-PPL-3, CITY-PPL-6, ALLY-7, FRAC-12
TEST(a_handheld_has_fewer_people_splatters_allies_and_shards) {
    begin(true, "city");
    Sandbox *sandbox = client.host->sandbox;
    Spatter *spatter = &client.view->spatter;
    spatter->stain_count = 2500;
    person_kill(sandbox, sandbox->town->people, v3(0, 0, 0), 1);
    host_run(client.host, "allies 12\nallies 12\nallies 0\nstats\nexpect allies == 16\ntick 150");
    assert_in_range(town_people(sandbox->town), 300, 399);
    assert_true(spatter->stains[0].radius_m > 0 && spatter->stains[2500].radius_m == 0);

    host_run(client.host, "sandbox flat\nsolid box stone -45 0 -20.4 45 5 -20");
    int most = 0;
    for (int i = 0; i < 28; i++) {
        host_run(client.host, "blast %d 3 -20 1\ntick 1", 3 * i - 42);
        most = max_int(most, fray_dynamics_live_shards(client.host->sandbox->world.dynamics));
    }
    assert_int_equal(most, 150);
}

// GFX-LOW
TEST(a_handhelds_defaults_give_way_to_the_players_choices) {
    begin(true, "flat");
    assert_int_equal(client.frame.quality, QUALITY_LOW);
    client_save_options(&client);
    char *text = fray_text_load(client.options_path.text, 999, NULL);
    assert_true(!text || !strstr(text, "graphics"));
    free(text);
    client.options.graphics = GRAPHICS_AUTO;
    client_save_options(&client);
    title_prepare(&client);
    assert_int_equal(client.options.graphics, GRAPHICS_AUTO);
}

// RIDE-3
TEST(a_browser_is_offered_nothing_that_it_cannot_do) {
    begin(true, NULL);
    for (int pass = 0; pass < 2; pass++) {
        is_browser = pass;
        screens_show(&client, SCREEN_PAUSE);
        check_screen("pause");
        assert_int_equal(!ask_for("Quit"), is_browser);
        screens_show(&client, SCREEN_JOIN);
        check_screen("join");
        assert_int_equal(!ask_for("Search"), is_browser);
        screens_show(&client, SCREEN_TITLE);
        client.menus.edited = client.menus.seed; // So that no other island is baked.
        check_screen("title");
        assert_true(!ask_for("Quit") == is_browser && !ask_for("Host") == is_browser);
        visit("Settings", "settings");
        visit("Display", "settings");
        assert_int_equal(!ask_for("Wait for the screen (vsync)"), is_browser);
    }
    host_run(client.host, "set name Purl\nset fov 77\nset shadows off\nset key_crouch x");
    tap("Reset these");
    assert_true(client.options.shadows && client.options.keys[ACTION_CROUCH] == KEY_X);
    tap("Keys");
    tap("Reset these");
    assert_int_equal(client.options.keys[ACTION_CROUCH], KEY_C);
    assert_true(client.options.fov == 77 && strcmp(client.options.name, "Purl") == 0);
    for (Action action = 0; action < ACTIONS; action++) {
        int key = client.options.keys[action];
        assert_true(key != KEY_LEFT_CTRL && key != KEY_RIGHT_CTRL && (key != KEY_C || action == ACTION_CROUCH));
    }
}

static void press(Key key) {
    input_set_key(&input, key, true);
    input_set_key(&input, key, false);
    run_frames(1);
}

static void type(const char *text) {
    fray_text_copy(input.typed, sizeof input.typed, text);
    run_frames(1);
}

TEST(a_phone_chats_and_its_own_keyboard_leaves_the_controls_up) {
    begin(true, NULL);
    assert_null(ask_for("Chat"));
    assert_ok(host_listen(client.host, "127.0.0.1", 0, &error));
    assert_ok(client_play(&client, &(MatchRequest){"flat", .seed = 1}, &error));
    check_screen("play");
    visit("Chat", "play");
    type("dig here");
    tap("All/team");
    press(KEY_BACKSPACE);
    tap("Send");
    const Chat *last = &client.talk.lines[(client.talk.count + CHAT_LINES - 1) % CHAT_LINES];
    assert_true(!client.talk.is_open && last->is_for_team && strcmp(last->text, "dig her") == 0);
    tap("Chat");
    press(KEY_ENTER);
    assert_true(!client.talk.is_open && client.ui.uses_touch);
}

TEST(bare_ground_has_a_menu_of_things_that_stand_apart) {
    begin(true, "flat");
    const Sandbox *sandbox = client.host->sandbox;
    visit("Build", "build");
    for (int i = 0; i < 7; i++)
        tap("Brick flats");
    const FrayStructures *structures = fray_scene_structures(sandbox->world.scene);
    assert_int_equal(sandbox->landmarks.count, 7);
    for (uint32_t i = 0; i < 7; i++)
        for (uint32_t other = 0; other < i; other++) {
            FrayBox a = fray_structures_at(structures, i)->box, b = fray_structures_at(structures, other)->box;
            assert_true(a.low.x > b.high.x || b.low.x > a.high.x || a.low.z > b.high.z || b.low.z > a.high.z);
        }
    tap("Crates");
    tap("Chimney");
    FrayTally tally = fray_scene_tally(sandbox->world.scene);
    assert_true(tally.built_m3 > 10 && tally.standing_m3 > 0.99 * tally.built_m3);
    visit("Knock it down", "play");
}

TEST(arrows_follow_the_layout_and_tab_goes_from_field_to_field) {
    begin(false, NULL);
    screens_show(&client, SCREEN_SETTINGS);
    run_frames(1);
    press(KEY_DOWN); // Past the other tabs.
    press(KEY_ENTER);
    assert_ptr_equal(client.menus.edited, client.options.name);
    Point done = place_of("Done");
    input_move_pointer(&input, done.x, done.y);
    input.motion_x = 9;
    run_frames(1);
    press(KEY_ENTER);
    assert_true(!client.menus.edited && client.menus.screen == SCREEN_SETTINGS);

    screens_show(&client, SCREEN_ACCOUNT);
    run_frames(1);
    press(KEY_ENTER);
    press(KEY_TAB);
    type("Purl");
    press(KEY_TAB);
    type("two");
    assert_true(strcmp(client.options.account_name, "Purl") == 0 && strcmp(client.menus.account_password, "two") == 0);

    screens_show(&client, SCREEN_HOST);
    run_frames(1);
    for (int i = 0; i < 4; i++)
        press(KEY_DOWN);
    press(KEY_LEFT); // From Start to Back, which is drawn after it.
    press(KEY_ENTER);
    assert_int_equal(client.menus.screen, SCREEN_TITLE);
}

TEST(tab_completes_commands_and_settings_in_the_console) {
    static const char *const cases[][2] = {{"scre", "screenshot "},
                                           {"spaw", "spawn "},
                                           {"set body_", "set body_"},
                                           {"set sens", "set sensitivity "},
                                           {"help quicks", "help quicksave "},
                                           {"quic", "quick"},
                                           {"zz", "zz"}};
    begin(false, NULL);
    client.terminal.is_open = true;
    for (int i = 0; i < COUNT_OF(cases); i++) {
        fray_text_copy(client.terminal.typed, TERMINAL_WIDTH, cases[i][0]);
        terminal_take_input(&client, &(Input){.pressed[KEY_TAB] = true});
        assert_string_equal(client.terminal.typed, cases[i][1]);
    }
    assert_non_null(strstr(client.terminal.lines[client.terminal.line_count - 1], "quickload"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(the_controls_come_with_a_touch_and_go_with_a_key_a_pad_or_the_mouse, end),
        cmocka_unit_test_teardown(a_mitten_runs_aims_and_fires_at_once_with_no_key_bound, end),
        cmocka_unit_test_teardown(arenas_menus_fit_a_phone, end),
        cmocka_unit_test_teardown(a_frame_and_its_pilot_answer_to_fingers, end),
        cmocka_unit_test_teardown(monsters_are_queued_in_the_hangar_and_come_at_release, end),
        cmocka_unit_test_teardown(in_the_field_a_drag_looks_a_pinch_zooms_and_the_stick_leaves_the_view_alone, end),
        cmocka_unit_test_teardown(the_hangar_leads_to_every_setting_and_they_are_saved, end),
        cmocka_unit_test_teardown(a_handheld_has_fewer_people_splatters_allies_and_shards, end),
        cmocka_unit_test_teardown(a_handhelds_defaults_give_way_to_the_players_choices, end),
        cmocka_unit_test_teardown(a_browser_is_offered_nothing_that_it_cannot_do, end),
        cmocka_unit_test_teardown(a_phone_chats_and_its_own_keyboard_leaves_the_controls_up, end),
        cmocka_unit_test_teardown(bare_ground_has_a_menu_of_things_that_stand_apart, end),
        cmocka_unit_test_teardown(arrows_follow_the_layout_and_tab_goes_from_field_to_field, end),
        cmocka_unit_test_teardown(tab_completes_commands_and_settings_in_the_console, end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
