// A frame of the Workshop: the bar at the top, the page, and the keys that work everywhere.
#include "workshop/editor/editor.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define MESSAGE_S 5.0f

static const struct {
    const char *title;
    void (*overlay)(Workshop *);
    void (*panel)(Workshop *, Rect);
    bool needs_doll;
    const char *hint;
} pages[PAGES] = {
    {"Pose", pose_overlay, pose_panel, false, "Drag a dot to pose, then press K to keep it"},
    {"Shape", shape_overlay, shape_panel, true, "Click a part, then drag its dots"},
    {"Bones", bones_overlay, bones_panel, true, "Drag a joint, or the chosen bone's tip"},
    {"Cloth", cloth_overlay, cloth_panel, true, "Cloth is lifted from the trunk, and hangs from there"},
    {"Gear", NULL, gear_panel, false, "Drop an .item file here to fit it"},
    {"Creature", creature_overlay, creature_panel, false, "Drag a joint to rig it. Click the creature to wound it"},
};

void workshop_say(Workshop *workshop, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(workshop->message.message, sizeof workshop->message.message, format, arguments);
    va_end(arguments);
    workshop->message_s = MESSAGE_S;
    workshop->is_warning = false;
}

void workshop_warn(Workshop *workshop, const FrayError *error) {
    workshop_say(workshop, "%s", error->message);
    workshop->message_s *= 2;
    workshop->is_warning = true;
}

void workshop_ask(Workshop *workshop, Dialog dialog) {
    workshop->dialog = dialog;
    *workshop->typed = '\0';
    workshop->viewport.grasp.kind = GRASP_NONE;
    if (workshop->ui)
        ui_reset_focus(workshop->ui);
}

static bool is_held(const Input *input, Key left) {
    return input->down[left] || input->down[left + 1] || input->pressed[left] || input->pressed[left + 1];
}

bool was_typed(const Workshop *workshop, char letter, bool with_ctrl) {
    const Input *input = workshop->ui->input;
    for (Key key = KEY_A; key <= KEY_ISO; key++)
        if (input->repeated[key] && key_label(key)[0] == letter && !key_label(key)[1])
            return is_held(input, KEY_LEFT_CTRL) == with_ctrl;
    return false;
}

static void take_note(void *context, const char *sentence) {
    workshop_say(context, "%s", sentence);
}

static bool stock_armoury(Workshop *workshop, FrayError *error) {
    const Stock *first = workshop->def.stock;
    FrayDoll *doll = fray_doll_parse(first->text, workshop->def.base, error);
    const Wearer *dummy = doll ? armoury_doll(workshop->armoury, doll, first->name, error) : NULL;
    bool is_stocked = dummy && armoury_add_set(workshop->armoury, dummy->wearer, error);
    armoury_forget_doll(workshop->armoury, doll);
    fray_doll_destroy(doll);
    armoury_load_folder(workshop->armoury, workshop->def.mods_folder.text);
    return is_stocked;
}

/// One whose file is damaged is passed over, with the reason.
static bool show_stock(Workshop *workshop, FrayError *error) {
    const WorkshopDef *def = &workshop->def;
    for (int i = 0; i < def->stock_count; i++) {
        FrayPath path;
        fray_path_format(&path, "%s/%s.body", fray_path_absolute(def->bodies_folder.text).text, def->stock[i].name);
        if (!fray_list_push(&workshop->subjects, path))
            return fray_fail_memory(error);
    }
    for (int i = 0; i < def->stock_count; i++) {
        if (files_show_subject(workshop, (def->first_stock + i) % def->stock_count, error))
            return true;
        workshop_warn(workshop, error);
    }
    return false;
}

Workshop *workshop_open(const WorkshopDef *def, FrayError *error) {
    Workshop *workshop = FRAY_NEW(Workshop, error);
    if (!workshop)
        return NULL;
    workshop->def = *def;
    workshop->posing.shows_onion = workshop->rigging.shows_bones = true;
    workshop->base = fray_json_parse(def->base, error);
    workshop->armoury = workshop->base ? armoury_create((FrayNotes){take_note, workshop}, error) : NULL;
    if (!workshop->armoury || !stock_armoury(workshop, error) || !viewport_init(&workshop->viewport, error) ||
        !desk_open(&workshop->desk, DRAFT, cJSON_CreateObject(), error) || !show_stock(workshop, error)) {
        workshop_close(workshop);
        return NULL;
    }
    autosave_find(workshop);
    return workshop;
}

void workshop_close(Workshop *workshop) {
    if (!workshop)
        return;
    subject_destroy(workshop->subject);
    armoury_destroy(workshop->armoury);
    creature_free(&workshop->rigging);
    viewport_free(&workshop->viewport);
    desk_free(&workshop->desk);
    for (int i = 0; i < COUNT_OF(workshop->palettes); i++)
        palette_free(&workshop->palettes[i]);
    palette_free(&workshop->tailoring.wings.palette);
    cJSON_Delete(workshop->base);
    cJSON_Delete(workshop->exports);
    cJSON_Delete(workshop->recovered);
    free(workshop->tailoring.items.items);
    free(workshop->subjects.items);
    free(workshop);
}

bool workshop_takes_text(const Workshop *workshop) {
    return workshop->dialog == DIALOG_OPENING || workshop->dialog == DIALOG_NAMING;
}

static void travel(Workshop *workshop, int way) {
    if (!desk_travel(&workshop->desk, way, &workshop->place)) {
        workshop_say(workshop, "There is nothing to %s.", way < 0 ? "undo" : "redo");
        return;
    }
    workshop->posing.is_playing = workshop->posing.is_limp = false;
    files_follow(workshop);
}

/// Work that was found, and has not been answered for, stays where it is.
static void leave(Workshop *workshop, WishKind kind) {
    workshop->pending_wish = kind;
    if (desk_unsaved(&workshop->desk))
        workshop_ask(workshop, DIALOG_CLOSING);
    else
        workshop->wish.kind = kind;
}

static void try_out(Workshop *workshop) {
    bool is_creature = workshop->place.page == PAGE_CREATURE;
    if (is_creature ? !*workshop->rigging.path.text : workshop->place.subject >= workshop->def.stock_count)
        workshop_say(workshop, is_creature ? "Open a .vox model first." : "Only a class's own body plays in Arena.");
    else if (files_save(workshop))
        workshop->wish = (Wish){is_creature ? WISH_TO_TRY_CREATURE : WISH_TO_TRY_BODY, workshop->place.subject,
                                workshop->rigging.path};
}

static void draw_bar(Workshop *workshop) {
    enum { UNDO, REDO, OPEN, SAVE, EXPORT, TRY, CLOSE, BUTTONS };
    static const char *const labels[BUTTONS] = {"Undo", "Redo", "Open", "Save", "Export", "Try it", "Close"};
    Ui *ui = workshop->ui;
    Rect tabs = {18, 14, 560, 34}, buttons = {ui->width - 558, 14, 540, 34};
    bool is_unsaved = desk_unsaved(&workshop->desk), is_shifted = is_held(ui->input, KEY_LEFT_SHIFT), pressed[BUTTONS];
    ui_panel(ui, (Rect){8, 8, ui->width - 16, BAR_HEIGHT - 12});
    for (int page = 0; page < PAGES; page++)
        if (ui_button(ui, rect_column(tabs, page, PAGES, GAP), pages[page].title,
                      page == workshop->place.page ? EMPHASIS_CHOSEN : EMPHASIS_NONE)) {
            workshop->place.page = page;
            workshop->message_s = 0;
            workshop->posing.is_limp = false;
            workshop->posing.is_playing &= page != PAGE_SHAPE && page != PAGE_BONES;
        }
    for (int i = 0; i < BUTTONS; i++)
        pressed[i] = ui_button(ui, rect_column(buttons, i, BUTTONS, GAP), labels[i],
                               i == SAVE && is_unsaved ? EMPHASIS_MAIN : EMPHASIS_NONE);
    if (pressed[UNDO] || (was_typed(workshop, 'Z', true) && !is_shifted))
        travel(workshop, -1);
    else if (pressed[REDO] || was_typed(workshop, 'Y', true) || was_typed(workshop, 'Z', true))
        travel(workshop, 1);
    else if (pressed[OPEN] || was_typed(workshop, 'O', true))
        workshop_ask(workshop, DIALOG_OPENING);
    else if (pressed[SAVE] || was_typed(workshop, 'S', true))
        files_save(workshop);
    else if (pressed[EXPORT])
        files_export(workshop);
    else if (pressed[TRY])
        try_out(workshop);
    else if (pressed[CLOSE] || ui->backed)
        leave(workshop, WISH_TO_LEAVE);
}

static void choose_subject(Workshop *workshop, Rect *area) {
    const Subject *subject = workshop->subject;
    int count = (int)workshop->subjects.count, now = workshop->place.subject;
    int step = ui_stepper(workshop->ui, rect_take(area, ROW + 4, 3 * GAP), "Body",
                          subject->doll && *subject->doll->name ? subject->doll->name : subject->name);
    FrayError error;
    for (int i = 1; step && i < count && !files_show_subject(workshop, (now + i * step + count) % count, &error); i++)
        workshop_warn(workshop, &error);
}

static bool can_show_page(const Workshop *workshop) {
    return workshop->subject->doll || !pages[workshop->place.page].needs_doll;
}

static void draw_panel(Workshop *workshop) {
    Rect card = {8, BAR_HEIGHT + 4, PANEL_WIDTH, workshop->ui->height - BAR_HEIGHT - 12}, area = rect_inset(card, 12);
    ui_panel(workshop->ui, card);
    if (workshop->place.page != PAGE_CREATURE)
        choose_subject(workshop, &area);
    if (can_show_page(workshop))
        pages[workshop->place.page].panel(workshop, area);
    else
        row_note(workshop, &area, "A glTF keeps its own mesh and bones. It can be posed, animated and dressed.");
}

static void draw_words(Workshop *workshop, Rect view) {
    Ui *ui = workshop->ui;
    TextStyle style = {.size = 15, .align = ALIGN_CENTRE, .bold = true};
    const char *hint = can_show_page(workshop) ? pages[workshop->place.page].hint : "Drag to look round";
    float width = ui_text_width(ui, style, hint) + 32, y = view.y + view.height - 24;
    ui_box(ui, (Rect){rect_middle_x(view) - width / 2, y - 15, width, 30}, 15, PANEL);
    ui_text(ui, rect_middle_x(view), y, style, hint);
    if ((workshop->message_s -= workshop->seconds) <= 0)
        return;
    style = (TextStyle){.size = 15, .max_width = view.width - 80};
    width = min_float(ui_text_width(ui, style, workshop->message.message), style.max_width) + 36;
    Rect card = {rect_middle_x(view) - width / 2, view.y + 6, width,
                 20 + 20 * (float)ui_paragraph(ui, 0, 0, style, workshop->message.message, false)};
    ui_box(ui, card, 12, PANEL | 0xff000000);
    ui_outline(ui, card, 12, 1.5f, workshop->is_warning ? WARNING : GOLD);
    ui_paragraph(ui, card.x + 18, card.y + 20, style, workshop->message.message, true);
}

static void run_page(Workshop *workshop) {
    Ui *ui = workshop->ui;
    Rect view = {PANEL_WIDTH + 16, BAR_HEIGHT + 4, ui->width - PANEL_WIDTH - 24, ui->height - BAR_HEIGHT - 12};
    viewport_press(workshop);
    if (can_show_page(workshop) && pages[workshop->place.page].overlay)
        pages[workshop->place.page].overlay(workshop);
    viewport_steer(workshop);
    draw_bar(workshop);
    draw_panel(workshop);
    if (workshop->place.page != PAGE_CREATURE) {
        view.height -= TIMELINE_HEIGHT;
        timeline_draw(workshop, (Rect){view.x, view.y + view.height, view.width, TIMELINE_HEIGHT});
    }
    draw_words(workshop, view);
}

/// The page shows behind a dialog, but does not answer.
static void run_ui(Workshop *workshop) {
    Ui *ui = workshop->ui, live = *ui;
    if (!workshop->dialog) {
        run_page(workshop);
        return;
    }
    ui_ignore_input(ui);
    ui->focus = -1;
    run_page(workshop);
    *ui = live;
    dialog_draw(workshop);
}

const Wish *workshop_advance(Workshop *workshop, WorkshopFrame now) {
    FrayError error;
    workshop->ui = now.ui;
    workshop->frame = now.frame;
    workshop->seconds = now.seconds;
    workshop->clock_s += now.seconds;
    viewport_begin(workshop, now.width, now.height);
    now.frame->redraws_far_shadow |= now.input->lost_context;
    ui_begin(now.ui, now.frame, now.input, 1);
    now.ui->screen = "workshop";
    if (now.input->dropped_file && !workshop->recovered) {
        workshop_ask(workshop, DIALOG_NONE);
        if (!workshop_load(workshop, now.input->dropped_file, &error))
            workshop_warn(workshop, &error);
    }
    if (now.input->quit)
        leave(workshop, WISH_TO_QUIT);
    figure_pose(workshop);
    run_ui(workshop);
    files_follow(workshop);
    if (!now.input->down[KEY_MOUSE_LEFT] && !desk_end_step(&workshop->desk, workshop->place, &error))
        workshop_warn(workshop, &error);
    autosave_tend(workshop);
    (workshop->place.page == PAGE_CREATURE ? creature_draw : figure_draw)(workshop);
    return &workshop->wish;
}
