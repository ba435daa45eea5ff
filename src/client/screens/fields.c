// Rows that text is typed into.
#include "client/screens/screens.h"

#include <stdio.h>
#include <string.h>

static SettingText as_shown(const char *text, bool is_secret) {
    SettingText shown;
    fray_text_copy(shown.text, sizeof shown.text, text);
    if (is_secret)
        memset(shown.text, '*', strlen(shown.text));
    return shown;
}

static bool leaves_field(const Ui *ui) {
    const bool *pressed = ui->input->pressed;
    return ui->confirmed || ui->backed || pressed[KEY_MOUSE_LEFT] || pressed[KEY_TAB] || pressed[KEY_UP] ||
           pressed[KEY_DOWN] || pressed[KEY_PAD_UP] || pressed[KEY_PAD_DOWN];
}

static void draw_field(Client *client, Rect rect, const char *label, char *text, size_t size, bool is_secret) {
    Ui *ui = &client->ui;
    Menus *menus = &client->menus;
    bool was_editing = menus->edited == text, is_next = menus->edits_next && ui->focus == ui->widget_count;
    char shown[SETTING_LONG_TEXT_SIZE + sizeof "—"];
    if (was_editing)
        ui_edit_text(ui->input, text, size);
    snprintf(shown, sizeof shown, "%s%s", as_shown(text, is_secret).text, was_editing ? "|" : *text ? "" : "—");
    bool pressed = ui_field(ui, rect, label, shown, was_editing);
    if (was_editing && leaves_field(ui)) {
        menus->edited = NULL;
        menus->edits_next = ui->input->pressed[KEY_TAB];
        ui->focus = menus->edits_next ? ui->widget_count : ui->focus;
    } else if (pressed || is_next || was_editing) {
        menus->edited = text;
        menus->edited_label = label;
        menus->edits_secret = is_secret;
    }
    ui->backed &= !was_editing;
}

void screens_text_field(Client *client, Rect rect, const char *label, char *text, size_t size) {
    draw_field(client, rect, label, text, size, false);
}

void screens_secret_field(Client *client, Rect rect, const char *label, char *text, size_t size) {
    draw_field(client, rect, label, text, size, true);
}

void screens_draw_typing(Ui *ui, float width, const char *label, const char *text) {
    Rect bar = {8, 8, width - 16, 44};
    float x = bar.x + 16, y = rect_middle_y(bar);
    ui_box(ui, bar, 12, PANEL | 0xff000000);
    ui_outline(ui, bar, 12, 2, ACCENT);
    x += ui_text(ui, x, y, (TextStyle){.size = 17, .colour = FAINT}, label) + 12;
    TextStyle style = {.size = 17, .bold = true, .max_width = bar.x + bar.width - 20 - x};
    x += ui_text(ui, x, y, style, ui_text_tail(ui, style, text));
    ui_box(ui, (Rect){x + 2, y - 11, 2, 22}, 1, ACCENT);
}

void screens_finish_fields(Client *client) {
    Menus *menus = &client->menus;
    menus->edits_next = false;
    if (menus->edited && menus->edited_label && client->ui.uses_touch)
        screens_draw_typing(&client->ui, client->ui.width, menus->edited_label,
                            as_shown(menus->edited, menus->edits_secret).text);
}
