#include "client/opening/opening.h"

#include "client/opening/fans.h"
#include "client/opening/loading.h"
#include "client/screens/screens.h"

#define THEME_SLICE_S 0.05
#define LONGEST_FRAME_S 0.3f ///< A longer stall holds the logo still, where catching up would make it jump.
#define LONGEST_STEP_S 0.04f

struct Opening {
    Logo logo;
    Fans fans;
    bool has_logo;
    int steps_done;
    bool is_dismissed, has_waited; ///< The second: that was before the menu was ready.
    bool uses_touch;
    float veil; ///< From 0 to 1: how far the logo is covered.
};

static bool load_bodies(Client *client, FrayError *error) {
    return host_bodies(client->host, error);
}

static bool build_models(Client *client, FrayError *error) {
    return (client->models = models_create(error));
}

static bool open_armoury(Client *client, FrayError *error) {
    return (client->armoury = dress_open_armoury(host_bodies(client->host, error), client->mods_folder.text,
                                                 (FrayNotes){client_take_note, client}, error));
}

/// Listing it meshes it. The list itself is thrown away.
static bool mesh_island(Client *client, FrayError *error) {
    static const Input no_input;
    if (!client_open_stage(client, error))
        return false;
    client_compose(client, client->frame.width, client->frame.height, &no_input);
    client->view->shadow_due_s = 0;
    return true;
}

/// What the menu needs, one a frame.
static bool (*const steps[])(Client *, FrayError *) = {load_bodies, build_models, open_armoury, client_show_title,
                                                       mesh_island};

bool opening_begin(Client *client, FrayError *error) {
    if ((!client->ui.font && !(client->ui.font = font_create(error))) || !(client->opening = FRAY_NEW(Opening, error)))
        return false;
    client->opening->veil = 1;
    client->opening->uses_touch = client->is_handheld;
    return true;
}

void opening_destroy(Opening *opening) {
    if (opening)
        logo_free(&opening->logo);
    free(opening);
}

static bool is_any_pressed(const Input *input) {
    bool is_pressed = input->dropped_file;
    for (Key key = 0; key < KEY_COUNT; key++)
        is_pressed |= input->pressed[key] && key != KEY_WHEEL_UP && key != KEY_WHEEL_DOWN;
    for (int i = 0; i < MAX_FINGERS; i++)
        is_pressed |= input->fingers[i].pressed;
    return is_pressed;
}

/// The boot screen is on show before any work is done.
static bool boot(Client *client, FrayError *error) {
    Opening *opening = client->opening;
    bool wants_music = client->audio && client->options.music && client->jukebox.playing < 0;
    if (client->frame.width == 0 || (wants_music && !jukebox_ready_next(&client->jukebox, THEME_SLICE_S)))
        return true;
    return opening->has_logo = logo_init(&opening->logo, error);
}

static void animate(Client *client, float seconds) {
    Opening *opening = client->opening;
    int count = 1 + (int)(seconds / LONGEST_STEP_S);
    for (int i = 0; i < count; i++) {
        logo_advance(&opening->logo, client->audio, seconds / (float)count);
        if (client->stage)
            fans_advance(&opening->fans, client->stage, &opening->logo, seconds / (float)count);
    }
}

bool opening_advance(Client *client, const Input *input, float seconds, FrayError *error) {
    Opening *opening = client->opening;
    client->menus.notice_until_s += client->menus.notice_until_s > 0 ? seconds : 0; // It waits for the menu.
    opening->uses_touch |= input->uses_touch;
    if (input->dropped_file)
        fray_path_format(&client->early_drop, "%s", input->dropped_file);
    if (!opening->is_dismissed && is_any_pressed(input)) {
        opening->is_dismissed = true;
        audio_play(client->audio, (Cue){.sound = SOUND_PRESS});
    }
    if (!opening->has_logo)
        return boot(client, error);
    opening->has_waited |= opening->is_dismissed && opening->steps_done < COUNT_OF(steps);
    if (opening->steps_done < COUNT_OF(steps) && opening_has_time(opening) &&
        !steps[opening->steps_done++](client, error))
        return false;
    opening->veil = saturate(opening->veil + (opening->is_dismissed ? seconds : -seconds) / FADE_S);
    if (opening->veil < 1)
        animate(client, min_float(seconds, LONGEST_FRAME_S));
    return true;
}

static void draw_words(const Opening *opening, Ui *ui) {
    float time_s = opening->logo.time_s, shown = smoothstep(0.8f, 1.5f, time_s);
    const char *prompt = opening->uses_touch ? "Tap to start" : "Press any key";
    float size = max_float(28, 20 / ui->scale), y = ui->height - 2.1f * size;
    TextStyle style = {.size = size, .colour = with_alpha(PAPER, shown), .align = ALIGN_CENTRE, .bold = true};
    if (shown < 0.01f)
        return;
    float width = ui_text_width(ui, style, prompt) + 2.6f * size, pulse = 0.5f + 0.5f * sinf(3.5f * time_s);
    Rect pill = {(ui->width - width) / 2, y - size, width, 2 * size};
    ui_box(ui, pill, size, with_alpha(PANEL, 0.88f * shown));
    ui_outline(ui, pill, size, 2 + 1.5f * pulse, with_alpha(ACCENT, shown * (0.5f + 0.5f * pulse)));
    ui_text(ui, ui->width / 2, y, style, prompt);
    style.size = 0.8f * size;
    style.colour = with_alpha(0xffdce8, shown);
    ui_text(ui, ui->width / 2, 0.075f * ui->height, style, "Build it. Dig it. Knock it down.");
}

void opening_compose(Client *client, int width, int height) {
    static const Input no_input;
    Opening *opening = client->opening;
    Frame *frame = &client->frame;
    const Track *theme = &client->jukebox.next;
    client_choose_quality(client, width, height);
    if (client->options.graphics == GRAPHICS_AUTO ||
        (client->is_handheld && frame->quality == QUALITY_LOW)) // So small a scene can bloom there.
        frame->quality = QUALITY_HIGH;
    if (opening->veil < 1)
        logo_draw(&opening->logo, frame, width, height);
    else
        frame_begin_flat(frame, width, height);
    if (opening->veil < 1 && client->stage)
        fans_draw(&opening->fans, client->stage, frame);
    ui_begin(&client->ui, frame, &no_input, 1);
    if (opening->veil < 1)
        draw_words(opening, &client->ui);
    if (!opening->is_dismissed && opening->logo.time_s < FADE_S)
        loading_draw(&client->ui, "Tuning up", opening->veil,
                     opening->has_logo ? 1 : (float)theme->ready_frames / (float)max_int(theme->frames, 1));
    else
        loading_draw(&client->ui, opening->has_waited || !opening->has_logo ? "Baking the island" : NULL, opening->veil,
                     (float)opening->steps_done / (float)COUNT_OF(steps));
}

bool opening_has_time(const Opening *opening) {
    return opening->has_logo && (opening->is_dismissed ? opening->veil == 1 : logo_is_at_rest(&opening->logo));
}

bool opening_is_booting(const Opening *opening) {
    return !opening->has_logo || (!opening->is_dismissed && opening->veil > 0);
}

bool opening_is_dismissed(const Opening *opening) {
    return opening->is_dismissed;
}

bool opening_is_over(const Opening *opening) {
    return opening->is_dismissed && opening->veil == 1 && opening->steps_done == COUNT_OF(steps);
}
