// Keeping a stage in step with the host's match, and drawing it.
#include "client/client.h"

#include "base/system.h"
#include "client/screens/screens.h"
#include "server/replica/remote.h"

#include <stdarg.h>
#include <stdio.h>

#define NOTICE_S 9

enum { SCREENSHOT_WIDTH = 1280, SCREENSHOT_HEIGHT = 720, MIN_PICTURE_SIDE = 16 };

Player *client_human(const Client *client) {
    return client->host->own == NOBODY ? NULL : &client->host->arena->players[client->host->own];
}

bool client_is_watching(const Client *client) {
    return client->host->own == NOBODY && client->host->arena && client->host->arena->is_replica;
}

void client_notify(Client *client, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(client->menus.notice.message, sizeof client->menus.notice.message, format, arguments);
    va_end(arguments);
    client->menus.notice_until_s = fray_clock_s() + NOTICE_S;
    fprintf(stderr, "fray: %s\n", client->menus.notice.message);
}

void client_take_note(void *context, const char *sentence) {
    client_notify(context, "%s", sentence);
}

Kit client_kit(const Client *client) {
    Kit kit = {0};
    for (FraySlot slot = 0; slot < FRAY_SLOTS; slot++) {
        Gear *gear =
            *client->options.worn[slot] ? armoury_find(client->armoury, client->options.worn[slot], NULL) : NULL;
        if (gear)
            kit_wear(&kit, gear, slot, NULL);
    }
    return kit;
}

/// A name whose item is missing stays, in case it comes back.
void client_choose_kit(Client *client, const Kit *kit) {
    Kit before = client_kit(client);
    for (FraySlot slot = 0; slot < FRAY_SLOTS; slot++)
        if (kit->worn[slot] != before.worn[slot])
            fray_text_copy(client->options.worn[slot], SETTING_TEXT_SIZE,
                           kit->worn[slot] ? kit->worn[slot]->item.name : "");
}

bool client_open_stage(Client *client, FrayError *error) {
    if (client->show)
        return true;
    const World *world = host_world(client->host, error);
    const Show *show = client->host->sandbox ? &sandbox_show : &arena_show;
    if (!world || (!client->ui.font && !(client->ui.font = font_create(error))) ||
        !(client->view = show->open(client, error)))
        return false;
    client->show = show;
    client->staged_tick = world->tick;
    return true;
}

static void close_stage(Client *client) {
    if (client->show)
        client->show->close(client);
    client->show = NULL;
    client->view = NULL;
}

static void on_match_began(void *context) {
    Client *client = context;
    bool was_watching = client->show || client->window;
    close_stage(client);
    audio_stop(client->audio, 0);
    client->menus.edited = NULL;
    client->touch.shows_tools = false;
    if (!client->host->service && !client->host->remote)
        client->talk.count = 0;
    if (client->host->remote)
        join_remember(client, client->host->remote->address);
    client->host->draw_calls = client->host->triangles = 0;
    client->menus.screen = SCREEN_PLAY;
    if (was_watching)
        client_open_stage(client, NULL); // Whoever next needs it tries again, and reports.
}

static void on_news(void *context) {
    Client *client = context;
    if (!client->show)
        return;
    view_set_style(client->view, (FrayGore)client->options.gore, client->options.baked_poses);
    client->show->observe(client);
    int tick = host_world(client->host, NULL)->tick;
    if (!client->window && tick != client->staged_tick) // With no window, the ticks are the only clock.
        client->show->advance(client, TICK_S, 1);
    client->staged_tick = tick;
}

void client_choose_quality(Client *client, int width, int height) {
    const Options *options = &client->options;
    Frame *frame = &client->frame;
    bool is_modest = options->graphics == GRAPHICS_AUTO && client->is_software;
    frame->quality = options->graphics == GRAPHICS_POTATO ? QUALITY_POTATO
                     : options->graphics != GRAPHICS_AUTO ? (Quality)(options->graphics - GRAPHICS_LOW)
                     : is_modest                          ? QUALITY_LOW
                                                          : (Quality)(QUALITY_ULTRA - client->pace.tiers_dropped);
    client->quality = frame->quality;
    frame->resolution = min_float(options->resolution * (is_modest ? min_float(400.0f / (float)height, 1) : 1),
                                  (float)MAX_PICTURE_SIDE / (float)max_int(width, height));
}

float client_ui_zoom(const Client *client) {
    return client->menus.screen == SCREEN_PLAY ? client->options.ui_scale : min_float(client->options.ui_scale, 1);
}

void client_compose(Client *client, int width, int height, const Input *input) {
    const Options *options = &client->options;
    client_choose_quality(client, width, height);
    Lens lens = {2 * atanf(tanf(options->fov * DEGREES / 2) * 9 / 16), options->shake, options->steady_camera};
    view_set_style(client->view, (FrayGore)options->gore, options->baked_poses);
    client->show->compose(client, width, height, lens, input);
    if (client->shows_perf)
        perf_draw(client);
}

bool client_reopen_renderer(Client *client, FrayError *error) {
    renderer_destroy(client->renderer);
    if (!(client->renderer = renderer_create(error)))
        return false;
    if (client->view)
        client->view->shadow_due_s = 0;
    if (client->uses_own_images)
        client_load_images(client);
    return true;
}

static bool ready_to_draw(Client *client, FrayError *error) {
    return client_open_stage(client, error) &&
           (client->window || client->offscreen || (client->offscreen = offscreen_open(error))) &&
           (client->renderer || (client->renderer = renderer_create(error)));
}

static void compose_aside(Client *client, int width, int height) {
    static const Input no_input;
    Ui ui = client->ui; // A screenshot from the console comes in the middle of a frame.
    bool is_software = client->is_software;
    client->is_software = false; // One picture may take its time.
    client_compose(client, width, height, &no_input);
    client->is_software = is_software;
    client->ui = ui;
}

bool client_screenshot(Client *client, const char *path, int width, int height, FrayError *error) {
    if (!ready_to_draw(client, error))
        return false;
    client->view->shadow_due_s = 0;
    client->view->has_time = true;
    compose_aside(client, width, height);
    DrawTally tally = {0};
    bool is_saved = renderer_save(client->renderer, &client->frame, path, &tally, error);
    client->host->draw_calls = tally.draw_calls;
    client->host->triangles = tally.triangles;
    return is_saved;
}

static bool parse_size(Call *call, int first, int *width, int *height) {
    return fray_parse_int(call->words[first], "W", MIN_PICTURE_SIDE, MAX_PICTURE_SIDE, width, call->error) &&
           fray_parse_int(call->words[first + 1], "H", MIN_PICTURE_SIDE, MAX_PICTURE_SIDE, height, call->error);
}

static bool run_screenshot(void *context, Call *call) {
    int width = SCREENSHOT_WIDTH, height = SCREENSHOT_HEIGHT;
    if (call->count == 2)
        return fray_fail(call->error, "give both W and H, or neither");
    if (!fray_text_ends_with(call->words[0], ".png"))
        return fray_fail(call->error, "%s: the name must end in .png", call->words[0]);
    return (call->count == 1 || parse_size(call, 1, &width, &height)) &&
           client_screenshot(context, call->words[0], width, height, call->error);
}

static bool run_rehearse(void *context, Call *call) {
    Client *client = context;
    int width, height;
    if (!parse_size(call, 0, &width, &height) || !ready_to_draw(client, call->error))
        return false;
    compose_aside(client, width, height);
    DrawTally tally = renderer_rehearse(client->renderer, &client->frame);
    answer_number(call->answer, "draw_calls", tally.draw_calls);
    answer_number(call->answer, "triangles", tally.triangles);
    return renderer_is_sound(client->renderer, call->error);
}

static bool run_camera(void *context, Call *call) {
    Client *client = context;
    if (call->count != 1 && call->count != 6)
        return fray_fail(call->error, "usage: camera X Y Z TX TY TZ, or camera NAME");
    if (!client_open_stage(client, call->error))
        return false;
    if (call->count == 1)
        return client->show->follow(client, call->words[0], call->error);
    Vec3 from, to;
    if (!call_point(call, 0, &from) || !call_point(call, 3, &to))
        return false;
    if (v3_distance(from, to) < 1e-3f)
        return fray_fail(call->error, "the camera cannot look at its own position");
    client->show->fix_camera(client, from, to);
    return true;
}

void client_init(Client *client, Host *host) {
    static const ConsoleCommand commands[] = {
        {"camera", "X Y Z TX TY TZ | NAME", "a free camera looking at a point, or a player's view", 1, 6, run_camera},
        {"screenshot", "FILE.png [W H]", "draws the match to a file", 1, 3, run_screenshot},
        {"rehearse", "W H", "draws a frame as play would, and counts its draw calls and triangles", 2, 2, run_rehearse},
    };
    static const SettingDef unsaved[] = {{"perf", offsetof(Client, shows_perf), "off", .type = SETTING_BOOL},
                                         {"stress", offsetof(Client, shows_stress), "off", .type = SETTING_BOOL}};
    *client = (Client){.host = host,
                       .menus = {.binding = -1, .bind_address = "0.0.0.0", .search_address = "255.255.255.255"}};
    settings_reset(options_settings(&client->options));
    client->saved_options = client->options;
    console_add_settings(&host->console, options_settings(&client->options));
    console_add_settings(&host->console, (Settings){unsaved, COUNT_OF(unsaved), client});
    console_add_commands(&host->console, commands, COUNT_OF(commands), client);
    client_add_gear_commands(client);
    fray_path_of_user(FRAY_FOLDER_DATA, "mods", &client->mods_folder, NULL);
    host->observer = (Observer){on_match_began, on_news, chat_hear, client};
    host->own_name = client->options.name;
    host->human_loadout = &client->options.loadout;
}

void client_free(Client *client) {
    client->host->observer = (Observer){0};
    client->host->human_name = client->host->own_name = NULL;
    client->host->human_loadout = NULL;
    opening_destroy(client->opening);
    jukebox_free(&client->jukebox);
    close_stage(client);
    workshop_close(client->workshop);
    models_destroy(client->models);
    armoury_destroy(client->armoury);
    palette_free(&client->wardrobe_wings.palette);
    font_destroy(client->ui.font);
    frame_free(&client->frame);
    renderer_destroy(client->renderer);
    audio_close(client->audio);
    offscreen_close(client->offscreen);
    window_close(client->window);
    search_end(&client->menus.search);
    fray_list_free(&client->menus.maps);
}
