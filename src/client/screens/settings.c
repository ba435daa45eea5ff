// The settings screen. Its rows are made from the same table as the file and the console.
#include "client/screens/screens.h"

#include <stdio.h>

typedef enum Tab { TAB_GAME, TAB_DISPLAY, TAB_KEYS, TAB_PAD, TABS } Tab;

typedef struct Row {
    Tab tab;
    const char *setting, *title;
    float step; ///< Of a slider.
    const char *unit;
} Row;

static const Row rows[] = {
    {TAB_GAME, "fov", "Field of view", 1, "°"},
    {TAB_GAME, "sensitivity", "Mouse sensitivity", 0.05f, ""},
    {TAB_GAME, "pad_sensitivity", "Stick sensitivity", 0.1f, ""},
    {TAB_GAME, "invert_look", .title = "Invert look"},
    {TAB_GAME, "shake", .title = "Camera shake"},
    {TAB_GAME, "steady_camera", .title = "Steady camera: watch a tumble from outside"},
    {TAB_GAME, "hints", .title = "Hints"},
    {TAB_GAME, "volume", "Volume", 0.05f, "%"},
    {TAB_GAME, "music", .title = "Menu music"},
    {TAB_GAME, "gore", .title = "What creatures are full of"},
    {TAB_DISPLAY, "graphics", .title = "Graphics"},
    {TAB_DISPLAY, "resolution", "Render resolution", 0.05f, "%"},
    {TAB_DISPLAY, "ui_scale", "Size of menus and HUD", 0.05f, "%"},
    {TAB_DISPLAY, "fullscreen", .title = "Full screen"},
    {TAB_DISPLAY, "vsync", .title = "Wait for the screen (vsync)"},
    {TAB_DISPLAY, "baked_poses", .title = "Creatures keep to the voxel grid"},
    {TAB_DISPLAY, "outlines", .title = "Ink outlines on frames"},
    {TAB_DISPLAY, "show_fps", .title = "Show frame rate"},
    {TAB_DISPLAY, "director_overlay", .title = "Show the bots' routes and commands"},
};

static void draw_row(Ui *ui, Rect rect, Settings settings, const Row *row) {
    const SettingDef *def = settings_find(settings, row->setting);
    void *value = (char *)settings.values + def->offset;
    if (def->type == SETTING_BOOL) {
        ui_toggle(ui, rect, row->title, value);
    } else if (def->type == SETTING_CHOICE) {
        int *choice = value, step = ui_stepper(ui, rect, row->title, settings_get(settings, def).text);
        *choice = (*choice + step + def->choice_count) % def->choice_count;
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

static void draw_bindings(Client *client, Rect area) {
    enum { ROWS = (ACTION_LOCK + 2) / 3 };
    Menus *menus = &client->menus;
    const int *keys = menus->tab == TAB_PAD ? client->options.pad_keys : client->options.keys;
    int first = menus->binds_sandbox ? ACTION_LOCK : 0,
        column = menus->binds_sandbox ? (ACTIONS - ACTION_LOCK + 2) / 3 : ROWS;
    for (int action = first; action < (first ? ACTIONS : ACTION_LOCK); action++) {
        Rect cell = rect_column(area, (action - first) / column, 3, 10);
        cell = (Rect){cell.x, cell.y + (float)((action - first) % column) * 43, cell.width, 38};
        bool waits = menus->binding == action;
        if (ui_field(&client->ui, cell, action_titles[action], waits ? "Press…" : key_label((Key)keys[action]), waits))
            menus->binding = action;
    }
    ui_text(&client->ui, rect_middle_x(area), area.y + ROWS * 43 + 14,
            (TextStyle){.size = 14, .colour = FAINT, .align = ALIGN_CENTRE},
            "Choose an action, then press its new key. Delete clears it, and Escape leaves it.");
}

void settings_screen_draw(Client *client) {
    static const char *const tabs[TABS] = {"Game", "Display", "Keys", "Gamepad"};
    Ui *ui = &client->ui;
    Menus *menus = &client->menus;
    if (menus->binding >= 0)
        capture_key(client);
    Rect card = ui_centred(ui, 860, 630), area = rect_inset(card, 26);
    ui_panel(ui, card);
    Rect top = rect_take(&area, 46, 18), bottom = {area.x, area.y + area.height - 48, area.width, 48};
    for (int tab = 0; tab < TABS; tab++)
        if (ui_button(ui, rect_column(top, tab, TABS, 10), tabs[tab],
                      menus->tab == tab ? EMPHASIS_CHOSEN : EMPHASIS_NONE))
            menus->tab = tab;
    if (menus->tab == TAB_GAME)
        screens_text_field(client, rect_take(&area, 38, 4), "Name", client->options.name, sizeof client->options.name);
    if (menus->tab >= TAB_KEYS)
        draw_bindings(client, area);
    for (const Row *row = rows; row < rows + COUNT_OF(rows); row++)
        if ((int)row->tab == menus->tab)
            draw_row(ui, rect_take(&area, 38, 4), options_settings(&client->options), row);
    if (ui_button(ui, rect_column(bottom, 0, 4, 10), "Reset all", EMPHASIS_NONE))
        settings_reset(options_settings(&client->options));
    if (menus->tab >= TAB_KEYS)
        menus->binds_sandbox ^= ui_button(ui, rect_column(bottom, 1, 4, 10),
                                          menus->binds_sandbox ? "Show the rest" : "Show Sandbox's", EMPHASIS_NONE);
    if (ui_button(ui, rect_column(bottom, 3, 4, 10), "Done", EMPHASIS_MAIN) || ui->backed) {
        if (!*client->options.name)
            fray_text_copy(client->options.name, sizeof client->options.name, client->saved_options.name);
        screens_show(client, menus->behind);
    }
}
