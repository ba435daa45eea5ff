// The questions that stop everything else.
#include "workshop/editor/editor.h"

#include <string.h>

static void answer_closing(Workshop *workshop, int button) {
    if (button == 1)
        autosave_discard(workshop);
    if (button == 1 || (button == 0 && files_save(workshop)))
        workshop->wish.kind = workshop->pending_wish;
}

static void answer_recovered(Workshop *workshop, int button) {
    if (button == 0)
        autosave_recover(workshop);
    else
        autosave_discard(workshop);
}

static void answer_opening(Workshop *workshop, int button) {
    FrayError error;
    if (button == 0 && !workshop_load(workshop, workshop->typed, &error))
        workshop_warn(workshop, &error);
}

static void answer_naming(Workshop *workshop, int button) {
    if (button != 0)
        return;
    if (!*workshop->typed || strlen(workshop->typed) > FRAY_NAME_SIZE - 2)
        workshop_say(workshop, "A clip needs a name of 1 to %d bytes.", FRAY_NAME_SIZE - 2);
    else if (clips_write(workshop, workshop->typed))
        workshop_say(workshop, "It is now also the clip \"%s\".", workshop->typed);
}

/// Escape presses the last button, where that loses nothing.
static const struct {
    const char *title, *text, *buttons;
    int escape;
    void (*answer)(Workshop *, int button);
} dialogs[] = {
    [DIALOG_CLOSING] = {"Save your changes?", "Some of your work has not been saved.", "Save|Discard|Cancel", 2,
                        answer_closing},
    {"Unsaved work was found", "The Workshop stopped before it was saved.", "Recover|Discard", -1, answer_recovered},
    {"Open a file", "Type the path of a .body, .glb, .gltf, .vox or .item file, or drop one on the window.",
     "Open|Cancel", 1, answer_opening},
    {"Copy this clip", "Type a new name; or that of a clip to replace, such as idle, jog or cheer, to see it in Arena.",
     "Copy|Cancel", 1, answer_naming},
};

static void draw_typing(Workshop *workshop, Rect row) {
    Ui *ui = workshop->ui;
    TextStyle style = {.size = 17};
    const char *shown = workshop->typed;
    ui_edit_text(ui->input, workshop->typed, sizeof workshop->typed);
    while (*shown && ui_text_width(ui, style, shown) > row.width - 32)
        fray_utf8_next(&shown);
    ui_box(ui, row, 10, WELL);
    float width = ui_text(ui, row.x + 12, rect_middle_y(row), style, shown);
    ui_box(ui, (Rect){row.x + 14 + width, row.y + 8, 2, row.height - 16}, 1, ACCENT);
}

void dialog_draw(Workshop *workshop) {
    Ui *ui = workshop->ui;
    Dialog dialog = workshop->dialog;
    bool is_typed = workshop_takes_text(workshop);
    Rect card = ui_centred(ui, 560, is_typed ? 240 : 180), area = rect_inset(card, 24);
    ui_box(ui, (Rect){-2, -2, ui->width + 4, ui->height + 4}, 0, 0x80241426);
    ui_panel(ui, card);
    ui_box(ui, card, 18, PANEL);
    ui_text(ui, area.x, rect_middle_y(rect_take(&area, 34, 8)), (TextStyle){.size = 26, .bold = true},
            dialogs[dialog].title);
    row_note(workshop, &area, dialogs[dialog].text);
    if (is_typed) {
        draw_typing(workshop, rect_take(&area, 40, 0));
        ui->focus = ui->confirmed ? 0 : ui->focus;
    }
    area.y = card.y + card.height - 24 - ROW;
    int button = row_buttons(workshop, &area, dialogs[dialog].buttons, -1);
    button = ui->backed ? dialogs[dialog].escape : button;
    if (button < 0)
        return;
    dialogs[dialog].answer(workshop, button);
    workshop_ask(workshop, DIALOG_NONE);
}
