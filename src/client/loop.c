// The window's loop: input, as many ticks as are due, and a frame.
#include "client/client.h"

#include "base/system.h"
#include "client/opening/loading.h"
#include "client/sandbox/tools.h"
#include "client/screens/screens.h"

#define LONGEST_FRAME_S 0.5   ///< A longer stall slows the game, where catching up would stall it again.
#define LONGEST_UNSEEN_S 2.0f ///< A hidden page is woken about once a second, and must keep up with its host.
#define PREPARING_S 0.002
#define SURF_PERIOD_S 4.3f
#define LEAST_FPS 45.0f
#define SLOW_FOR_S 4.0f

enum { WINDOW_WIDTH = 1280, WINDOW_HEIGHT = 720 };

/// For the errands that make a map.
static const char *const loading_captions[ERRAND_TITLE + 1] = {
    [ERRAND_PLAY] = "Baking the island",     [ERRAND_HOST] = "Baking the island",
    [ERRAND_TITLE] = "Baking the island",    [ERRAND_SANDBOX] = "Building",
    [ERRAND_REDEPLOY] = "Building the city", [ERRAND_QUICKLOAD] = "Loading your game",
    [ERRAND_REPLAY] = "Loading the replay",
};

static void load_options(Client *client) {
    FrayError error;
    if (!fray_path_of_user(FRAY_FOLDER_CONFIG, "settings.ini", &client->options_path, &error) ||
        !settings_load(options_settings(&client->options), client->options_path.text, &error))
        client_notify(client, "%s", error.message);
    client->saved_options = client->options;
}

void client_save_options(Client *client) {
    FrayError error;
    if (*client->options_path.text &&
        !settings_save(options_settings(&client->options), &client->saved_options, client->options_path.text, &error))
        client_notify(client, "Your settings last only until you quit. %s", error.message);
}

bool client_open_window(Client *client, FrayError *error) {
    client->window = window_open("Fray", WINDOW_WIDTH, WINDOW_HEIGHT, error);
    client->renderer = client->window ? renderer_create(error) : NULL;
    if (!client->renderer)
        return false;
    client->is_software = renderer_is_software();
    client->is_handheld = window_is_handheld(client->window);
    FrayError silence;
    client->audio = audio_open(AUDIO_SPEAKERS, sound_recipes, SOUNDS, &silence);
    if (!client->audio)
        client_notify(client, "Playing in silence: %s.", silence.message);
    load_options(client);
    jukebox_init(&client->jukebox, fray_fresh_seed(), (FrayNotes){client_take_note, client});
    client_load_music(client);
    client_load_images(client);
    client->host->human_name = client->options.name;
    terminal_attach(client);
    title_prepare(client);
    return true;
}

bool client_play(Client *client, const MatchRequest *request, FrayError *error) {
    if (!host_start(client->host, request, error))
        return false;
    client->controls.lies = false;
    controls_release(&client->controls, &client_human(client)->command);
    return true;
}

bool client_play_sandbox(Client *client, const char *map, int seed, FrayError *error) {
    if (!host_start_sandbox_on(client->host, map, seed, error))
        return false;
    Mech *mech = sandbox_mech(client->host->sandbox);
    if (mech)
        mech_rebuild(mech, tools_build(&client->options));
    controls_release(&client->controls, &client->host->sandbox->pilot.command);
    return true;
}

bool client_show_title(Client *client, FrayError *error) {
    host_go_offline(client->host);
    *client->menus.seed = '\0';
    bool started = title_preview(client, error);
    if (!started) { // The chosen map will not open.
        client->menus.map = 0;
        started = title_preview(client, error);
    }
    screens_show(client, SCREEN_TITLE);
    return started;
}

static Command *own_command(const Client *client) {
    return client->show ? client->show->command(client) : NULL;
}

static void steer(Client *client, const Input *input, float seconds, bool has_controls) {
    Command *command = own_command(client);
    if (command && has_controls)
        controls_read(&client->controls, &client->options, input, seconds, command);
    else if (command)
        controls_release(&client->controls, command);
    client->show->steer(client, input, seconds, has_controls);
}

/// A lost connection or a broken replay leads back to the menu, with the reason.
static bool recover(Client *client, FrayError *error) {
    client_notify(client, "%s", error->message);
    return client->menus.screen == SCREEN_JOIN || client_show_title(client, error);
}

/// Runs the ticks that are due. One that waits for a job stays due.
static bool simulate(Client *client, float seconds, float *due_s, FrayError *error) {
    for (*due_s += seconds; *due_s >= TICK_S && client->show->is_ready(client); *due_s -= TICK_S) {
        if (own_command(client))
            controls_commit(&client->controls, own_command(client));
        if ((!host_tick(client->host, error) && !recover(client, error)) || !client_open_stage(client, error))
            return false;
    }
    *due_s = min_float(*due_s, TICK_S);
    client->show->advance(client, min_float(seconds, LONGEST_FRAME_S), *due_s / TICK_S);
    return true;
}

static void play_sounds(Client *client, bool is_hidden, float seconds) {
    audio_set_volume(client->audio, is_hidden ? 0 : client->options.volume);
    jukebox_advance(&client->jukebox, client->audio,
                    is_hidden || !client->options.music                         ? MUSIC_PAUSED
                    : client->opening && !opening_is_dismissed(client->opening) ? MUSIC_FULL
                                                                                : MUSIC_BEHIND,
                    seconds);
    if (is_hidden || client->opening)
        return;
    if (!client->workshop && (client->surf_s += seconds) > SURF_PERIOD_S) {
        client->surf_s = 0;
        audio_play(client->audio, (Cue){.sound = SOUND_SURF});
    }
    if (client->ui.sound != UI_SILENT)
        audio_play(client->audio, (Cue){.sound = client->ui.sound == UI_PRESS ? SOUND_PRESS : SOUND_HOVER});
}

void pace_note(Pacing *pace, float frame_s) {
    pace->slow_s = frame_s > 1 / LEAST_FPS ? pace->slow_s + frame_s : max_float(pace->slow_s - 4 * frame_s, 0);
    if (pace->slow_s > SLOW_FOR_S)
        *pace = (Pacing){min_int(pace->tiers_dropped + 1, QUALITY_ULTRA), 0};
}

static bool run_frame(Client *client, const Input *input, float seconds, float *due_s, FrayError *error) {
    const Host *host = client->host;
    bool was_typing = client->terminal.is_open || client->talk.is_open;
    if (!client->terminal.is_open && client->menus.screen == SCREEN_PLAY && !client->menus.edited &&
        (host->service || host->remote))
        chat_take_input(client, input);
    else
        client->talk.is_open = false;
    terminal_take_input(client, input);
    if ((!host->arena && !host->sandbox && !client_show_title(client, error)) || !client_open_stage(client, error))
        return false;
    bool is_playing = client->menus.screen == SCREEN_PLAY, is_typing = client->terminal.is_open || client->talk.is_open;
    bool has_controls = is_playing && !is_typing && !screens_show_results(client);
    window_set_mode(client->window,
                    (WindowMode){client->options.fullscreen, client->options.vsync,
                                 has_controls && (own_command(client) || client_is_watching(client) ||
                                                  (client->sandbox_stage && client->sandbox_stage->is_flying)),
                                 is_typing || client->menus.edited});
    steer(client, input, seconds, has_controls && !was_typing);
    if (has_controls && client_is_watching(client) && !watching_steer(client, input, seconds, error) &&
        !recover(client, error))
        return false;
    // Only a match that is the player's alone stops for a menu.
    bool is_running = is_playing || client->menus.screen == SCREEN_SUMMON || client->menus.screen == SCREEN_BUILD ||
                      host->service || host->remote || !(own_command(client) || host->sandbox || host->playback);
    if (!client_open_stage(client, error) ||
        (is_running && !simulate(client, seconds * watching_speed(client), due_s, error)))
        return false;
    const Input no_input = {.uses_pad = input->uses_pad, .uses_touch = input->uses_touch};
    int width, height;
    window_picture_size(client->window, &width, &height);
    client->ui.is_compact = client->is_handheld || ui_wants_compact(width, height);
    client_compose(client, width, height, was_typing ? &no_input : input);
    touch_draw(client);
    Errand errand = screens_draw(client);
    terminal_draw(client);
    client->unveiling_s = max_float(client->unveiling_s - seconds, 0);
    loading_draw(&client->ui, loading_captions[errand], loading_captions[errand] ? 1 : client->unveiling_s / FADE_S, 0);
    client->draw_calls = renderer_draw(client->renderer, &client->frame).draw_calls;
    if (is_playing && client->options.graphics == GRAPHICS_AUTO)
        pace_note(&client->pace, seconds);
    window_present(client->window);
    // A browser shows nothing until the step is over.
    if (loading_captions[errand])
        client->errand = (int)errand;
    else
        screens_run_errand(client, errand);
    return true;
}

static bool run_opening(Client *client, const Input *input, float seconds, FrayError *error) {
    int width, height;
    window_set_mode(client->window,
                    (WindowMode){.fullscreen = client->options.fullscreen, .vsync = client->options.vsync});
    client->terminal.is_open ^= input->pressed[KEY_F1]; // It shows once the title has gone.
    if (!opening_advance(client, input, seconds, error))
        return false;
    window_picture_size(client->window, &width, &height);
    opening_compose(client, width, height);
    client->draw_calls = renderer_draw(client->renderer, &client->frame).draw_calls;
    window_present(client->window);
    if (opening_is_over(client->opening)) {
        opening_destroy(client->opening);
        client->opening = NULL;
        client->unveiling_s = FADE_S;
    }
    return true;
}

/// A game that is the player's alone pauses, and a match with others in it goes on.
static bool run_unseen(Client *client, float seconds, FrayError *error) {
    const Host *host = client->host;
    Screen screen = client->menus.screen;
    bool is_shared = host->service || host->remote;
    if (client->opening || !(host->arena || host->sandbox))
        return true;
    if (!client_open_stage(client, error))
        return false;
    if (own_command(client))
        controls_release(&client->controls, own_command(client));
    if (is_shared)
        return simulate(client, seconds, &client->due_s, error);
    if (screen != SCREEN_PLAY && screen != SCREEN_SUMMON)
        return true;
    if (host->sandbox && sandbox_mech(host->sandbox))
        hangar_open(client, HANGAR_FIGHT);
    else if (!screens_show_results(client))
        screens_show(client, SCREEN_PAUSE);
    return true;
}

/// Sounds and shaders that have not yet been needed, a few each frame.
static void prepare_ahead(Client *client) {
    double until_s = fray_clock_s() + PREPARING_S;
    bool is_done = false;
    if (client->opening && !opening_has_time(client->opening))
        return;
    while (!is_done && fray_clock_s() < until_s)
        is_done = renderer_prepare(client->renderer, client->quality) && audio_prepare(client->audio);
}

bool client_advance(Client *client, const Input *input, float seconds, FrayError *error) {
    Input rest = *input;
    if (input->lost_context && !client_reopen_renderer(client, error))
        return false;
    // Not until now, because a context that is lost during a step refuses shaders too. It is then hidden until
    // restored.
    if (!input->is_hidden && !renderer_is_sound(client->renderer, error))
        return false;
    if (input->dropped_file && client_take_media(client, input->dropped_file))
        rest.dropped_file = NULL;
    FrayPath early_drop;
    if (*client->early_drop.text && !client->opening && !input->is_hidden && !rest.dropped_file) {
        early_drop = client->early_drop;
        rest.dropped_file = early_drop.text;
        *client->early_drop.text = '\0';
    }
    screens_run_errand(client, (Errand)client->errand);
    client->errand = ERRAND_NONE;
    float shown_s = min_float(seconds, LONGEST_FRAME_S);
    bool ran = true;
    client->host->console.quit |= input->quit && !client->workshop; // That asks first.
    if (client->workshop && (!input->is_hidden || input->quit))
        client_run_workshop(client, &rest, shown_s);
    else if (input->is_hidden)
        ran = run_unseen(client, min_float(seconds, LONGEST_UNSEEN_S), error);
    else if (client->opening)
        ran = run_opening(client, &rest, shown_s, error);
    else
        ran = run_frame(client, &rest, shown_s, &client->due_s, error);
    play_sounds(client, input->is_hidden, seconds);
    if (!input->is_hidden)
        prepare_ahead(client);
    return ran;
}

bool client_step(Client *client, FrayError *error) {
    const Input *input = touch_read(client, window_poll(client->window));
    double now_s = fray_clock_s(), last_s = client->stepped_s > 0 ? client->stepped_s : now_s;
    client->stepped_s = now_s;
    client->frame_s = lerp(client->frame_s, (float)(now_s - last_s), 0.1f);
    return client_advance(client, input, (float)(now_s - last_s), error);
}

static bool step_until_quit(void *context) {
    Client *client = context;
    client->has_failed = !client->host->console.quit && !client_step(client, &client->failure);
    return !client->has_failed && !client->host->console.quit;
}

bool client_run(Client *client, FrayError *error) {
    window_run(client->window, step_until_quit, client);
    client_save_options(client);
    return !client->has_failed || fray_fail(error, "%s", client->failure.message);
}
