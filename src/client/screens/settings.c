// The settings screen. Its rows are made from the same table as the file and the console.
#include "client/screens/screens.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

typedef enum Tab { TAB_GAME, TAB_DISPLAY, TAB_KEYS, TAB_PAD, TABS } Tab;

typedef struct Row {
    Tab tab;
    const char *setting, *title;
    float step; ///< Of a slider. A number that has none is switched between 0 and its default.
    const char *unit, *note;
} Row;

static const Row rows[] = {
    {TAB_GAME, "fov", "Field of view", 1, "°", "Across a 16:9 picture. Wider pictures see more."},
    {TAB_GAME, "sensitivity", "Look sensitivity", 0.05f, "", "For the mouse, and for fingers."},
    {TAB_GAME, "pad_sensitivity", "Stick sensitivity", 0.1f, "", "For a gamepad's right stick."},
    {TAB_GAME, "invert_look", .title = "Invert look"},
    {TAB_GAME, "shake", .title = "Camera shake"},
    {TAB_GAME, "steady_camera", .title = "Watch a tumble from outside",
     .note = "Off, the camera rolls with your head."},
    {TAB_GAME, "hints", .title = "Hints", .note = "Keys and tips, over the first moments of play."},
    {TAB_GAME, "volume", "Volume", 0.05f, .unit = "%"},
    {TAB_GAME, "music", .title = "Music"},
    {TAB_GAME, "volume", .title = "Sound"},
    {TAB_DISPLAY, "graphics", .title = "Graphics",
     .note = "Auto steps down from Ultra while play is slow. Potato is for the slowest machines."},
    {TAB_DISPLAY, "resolution", "Render resolution", 0.05f, "%", "Lower is faster. Text stays sharp."},
    {TAB_DISPLAY, "shadows", .title = "Shadows", .note = "Potato has none."},
    {TAB_DISPLAY, "ui_scale", "Menu and HUD size", 0.05f, "%", "Past 100%, only the HUD grows."},
    {TAB_DISPLAY, "fullscreen", .title = "Full screen"},
    {TAB_DISPLAY, "vsync", .title = "Wait for the screen (vsync)",
     .note = "Off, the picture answers sooner, but may tear."},
    {TAB_DISPLAY, "show_fps", .title = "Show frame rate"},
    {TAB_DISPLAY, "gore", .title = "Gore", .note = "What creatures and townsfolk are full of."},
    {TAB_DISPLAY, "baked_poses", .title = "Creatures keep to the voxel grid", .note = "They move like stop motion."},
    {TAB_DISPLAY, "outlines", .title = "Ink outlines on frames", .note = "A frame is Sandbox's mech."},
    {TAB_DISPLAY, "director_overlay", .title = "Show the bots' routes and orders"},
};

/// A page always waits for the screen.
static bool is_offered(const Row *row) {
    return !window_is_browser() || !fray_text_equal(row->setting, "vsync");
}

/// A compact screen has two columns, read across.
static Rect place_row(const Ui *ui, Rect area, int index) {
    int columns = 1 + ui->is_compact, line = index / columns;
    Rect row = {area.x, area.y + (float)line * ui_either(ui, 42, 49), area.width, ui_either(ui, 38, 44)};
    return rect_column(row, index % columns, columns, 8);
}

static void draw_row(Ui *ui, Rect rect, Settings settings, const Row *row) {
    const SettingDef *def = settings_find(settings, row->setting);
    void *value = (char *)settings.values + def->offset;
    if (def->type == SETTING_BOOL) {
        ui_toggle(ui, rect, row->title, value);
    } else if (def->type == SETTING_CHOICE) {
        SettingText shown = settings_get(settings, def);
        *shown.text = (char)toupper(*shown.text);
        int *choice = value, step = ui_stepper(ui, rect, row->title, shown.text);
        *choice = (*choice + step + def->choice_count) % def->choice_count;
    } else if (row->step == 0) {
        bool is_on = *(float *)value > 0;
        if (ui_toggle(ui, rect, row->title, &is_on))
            settings_set(settings, def, is_on ? def->initial : "0", NULL);
    } else {
        float *number = value, range = def->high - def->low, share = (*number - def->low) / range;
        char shown[24];
        snprintf(shown, sizeof shown, "%.3g%s", *number * (*row->unit == '%' ? 100 : 1), row->unit);
        if (ui_slider(ui, rect, row->title, shown, row->step / range, &share))
            *number = clamp(roundf((def->low + share * range) / row->step) * row->step, def->low, def->high);
    }
}

/// Takes the next key for the action that waits for one. Escape cancels, and Delete unbinds.
static void capture_key(Client *client) {
    Menus *menus = &client->menus;
    bool for_pad = menus->tab == TAB_PAD;
    for (Key key = KEY_A; key < KEY_COUNT && menus->binding >= 0; key++) {
        if (!client->ui.input->pressed[key])
            continue;
        if (key == KEY_DELETE)
            (for_pad ? client->options.pad_keys : client->options.keys)[menus->binding] = KEY_NONE;
        else if (key != KEY_ESCAPE && key != KEY_F1 && key != KEY_PAD_START && key_is_on_pad(key) == for_pad)
            options_bind(&client->options, (Action)menus->binding, key);
        menus->binding = -1;
    }
    ui_ignore_input(&client->ui);
}

static void draw_bindings(Client *client, Rect area, Rect pager) {
    enum { ROWS = (ACTION_LOCK + 2) / 3, COMPACT_ROWS = 6 };
    Ui *ui = &client->ui;
    Menus *menus = &client->menus;
    const int *keys = menus->tab == TAB_PAD ? client->options.pad_keys : client->options.keys;
    int first = menus->binds_sandbox ? ACTION_LOCK : 0, end = first ? ACTIONS : ACTION_LOCK,
        column = ui->is_compact ? COMPACT_ROWS : (end - first + 2) / 3;
    ui_pager(ui, pager, (end - first - 1) / (3 * column) + 1);
    first += ui->page * 3 * column;
    for (int action = first; action < min_int(end, first + 3 * column); action++) {
        Rect cell = rect_column(area, (action - first) / column, 3, 10);
        cell = (Rect){cell.x, cell.y + (float)((action - first) % column) * 43, cell.width, 38};
        bool waits = menus->binding == action;
        if (ui_field(ui, cell, action_titles[action], waits ? "Press…" : key_label((Key)keys[action]), waits))
            menus->binding = action;
    }
    ui_text(ui, rect_middle_x(area), area.y + ui_either(ui, ROWS, COMPACT_ROWS) * 43 + 14,
            (TextStyle){.size = 14, .colour = FAINT, .align = ALIGN_CENTRE},
            "Choose an action, then press its new key. Delete clears it, and Escape leaves it.");
}

/// Only what the tab shows, so that a name, an outfit and favourites are safe.
static void reset_tab(Client *client) {
    Options *options = &client->options, fresh = *options;
    settings_reset(options_settings(&fresh));
    options_adapt(&fresh, client->is_handheld, window_is_browser());
    if (client->menus.tab == TAB_KEYS)
        memcpy(options->keys, fresh.keys, sizeof fresh.keys);
    if (client->menus.tab == TAB_PAD)
        memcpy(options->pad_keys, fresh.pad_keys, sizeof fresh.pad_keys);
    for (const Row *row = rows; row < rows + COUNT_OF(rows); row++) {
        const SettingDef *def = settings_find(options_settings(options), row->setting);
        if ((int)row->tab == client->menus.tab)
            settings_set(options_settings(options), def, settings_get(options_settings(&fresh), def).text, NULL);
    }
}

static void draw_note(Ui *ui, Rect bottom, const char *note) {
    TextStyle style = {14, FAINT, ALIGN_CENTRE, .max_width = bottom.width / 2 - 20};
    float lines = (float)ui_paragraph(ui, 0, 0, style, note, false);
    ui_paragraph(ui, rect_middle_x(bottom), rect_middle_y(bottom) - 9.5f * (lines - 1), style, note, true);
}

void settings_screen_draw(Client *client) {
    static const char *const tabs[TABS] = {"Game", "Display", "Keys", "Gamepad"};
    Ui *ui = &client->ui;
    Menus *menus = &client->menus;
    if (menus->binding >= 0)
        capture_key(client);
    Rect card = ui->is_compact ? ui_centred(ui, COMPACT_CARD_WIDTH, COMPACT_CARD_HEIGHT) : ui_centred(ui, 860, 630),
         area = rect_inset(card, ui_either(ui, 26, 12));
    ui_panel(ui, card);
    Rect top = rect_take(&area, 46, ui_either(ui, 18, 12)),
         bottom = {area.x, area.y + area.height - 48, area.width, 48};
    for (int tab = 0; tab < TABS; tab++)
        if (ui_button(ui, rect_column(top, tab, TABS, 10), tabs[tab],
                      menus->tab == tab ? EMPHASIS_CHOSEN : EMPHASIS_NONE))
            menus->tab = tab;
    int count = 0;
    if (menus->tab == TAB_GAME)
        screens_text_field(client, place_row(ui, area, count++), "Name", client->options.name,
                           sizeof client->options.name);
    if (menus->tab >= TAB_KEYS)
        draw_bindings(client, area, rect_column(bottom, 2, 4, 10));
    for (const Row *row = rows; row < rows + COUNT_OF(rows); row++) {
        if ((int)row->tab != menus->tab || !is_offered(row))
            continue;
        if (row->note && ui->focus == ui->widget_count)
            draw_note(ui, bottom, row->note);
        draw_row(ui, place_row(ui, area, count++), options_settings(&client->options), row);
    }
    if (ui_button(ui, rect_column(bottom, 0, 4, 10), "Reset these", EMPHASIS_NONE))
        reset_tab(client);
    if (menus->tab >= TAB_KEYS)
        menus->binds_sandbox ^= ui_button(ui, rect_column(bottom, 1, 4, 10),
                                          menus->binds_sandbox ? "Arena's keys" : "Sandbox's keys", EMPHASIS_NONE);
    if (ui_button(ui, rect_column(bottom, 3, 4, 10), "Done", EMPHASIS_MAIN) || ui->backed) {
        if (!*client->options.name)
            fray_text_copy(client->options.name, sizeof client->options.name, client->saved_options.name);
        screens_show(client, menus->behind);
    }
}
