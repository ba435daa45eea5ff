// Focus, and the things that take it.
#include "ui/ui.h"

#include "base/text.h"

#include <stdio.h>
#include <string.h>

#define LABEL_SIZE 17
#define PADDING 16.0f

typedef enum Direction { NOWHERE, UP, DOWN, LEFT, RIGHT } Direction;

/// A push of the stick counts once, like a key press.
static Direction read_direction(Ui *ui) {
    const Input *input = ui->input;
    Direction stick = input->move_y < -0.6f   ? UP
                      : input->move_y > 0.6f  ? DOWN
                      : input->move_x < -0.6f ? LEFT
                      : input->move_x > 0.6f  ? RIGHT
                                              : NOWHERE;
    bool is_new = (int)stick != ui->stick_direction;
    ui->stick_direction = (int)stick;
    for (int i = 0; i < 4; i++)
        if (input->repeated[KEY_UP + i] || input->pressed[KEY_PAD_UP + i])
            return (Direction)(UP + i);
    return is_new ? stick : NOWHERE;
}

static bool share_a_row(Stop a, Stop b) {
    return a.is_button && b.is_button && fabsf(a.y - b.y) < 4;
}

/// Up or down: past the rest of a row of buttons, and from a button to the nearest in the next row.
static int focus_beyond(const Ui *ui, int step) {
    int count = ui->stop_count, next = (ui->focus + step + count) % count;
    if (step == 0 || ui->focus < 0 || ui->focus >= count || count > MAX_STOPS)
        return next;
    Stop from = ui->stops[ui->focus];
    int first = next;
    while (first != ui->focus && share_a_row(from, ui->stops[first]))
        first = (first + step + count) % count;
    if (first == ui->focus)
        return next;
    int best = first;
    for (int i = first; from.is_button && i >= 0 && i < count && share_a_row(ui->stops[first], ui->stops[i]); i += step)
        best = fabsf(ui->stops[i].x - from.x) < fabsf(ui->stops[best].x - from.x) ? i : best;
    return best;
}

/// Left or right from a button: along its row, and at the end of that to the last or next widget.
static int focus_beside(const Ui *ui, int step) {
    int best = max_int(ui->focus + step, 0);
    float least = INFINITY;
    for (int i = 0; ui->focus < MAX_STOPS && i < min_int(ui->stop_count, MAX_STOPS); i++) {
        float ahead = (ui->stops[i].x - ui->stops[ui->focus].x) * (float)step;
        if (ahead > 0 && ahead < least && share_a_row(ui->stops[i], ui->stops[ui->focus])) {
            least = ahead;
            best = i;
        }
    }
    return best;
}

void ui_begin(Ui *ui, Frame *frame, const Input *input, float zoom) {
    font_tidy(ui->font);
    frame->glyphs = font_image(ui->font);
    ui->frame = frame;
    ui->input = input;
    ui->scale =
        min_float((float)frame->height / ui_either(ui, 720, 450), (float)frame->width / ui_either(ui, 1180, 800)) *
        ui_either(ui, zoom, min_float(zoom, 1)); // Compact layouts have nothing to spare.
    ui->width = (float)frame->width / ui->scale;
    ui->height = (float)frame->height / ui->scale;
    ui->pointer_x = input->pointer_x / ui->scale;
    ui->pointer_y = input->pointer_y / ui->scale;
    ui->pointer_moved = input->motion_x != 0 || input->motion_y != 0 || input->pressed[KEY_MOUSE_LEFT];
    ui->dragged = input->down[KEY_MOUSE_LEFT] ? ui->dragged : -1;
    ui->confirmed = input->pressed[KEY_ENTER] || input->pressed[KEY_KEYPAD_ENTER] || input->pressed[KEY_PAD_A];
    ui->backed = input->pressed[KEY_ESCAPE] || input->pressed[KEY_PAD_B];
    Direction direction = read_direction(ui);
    int step = (direction == DOWN) - (direction == UP);
    ui->nudge = (direction == RIGHT) - (direction == LEFT);
    ui->sound = step && ui->widget_count ? UI_HOVER : UI_SILENT;
    ui->stop_count = ui->widget_count;
    if (ui->stop_count)
        ui->focus = focus_beyond(ui, step);
    ui->widget_count = ui->spot_count = 0;
    ui->screen = NULL;
}

void ui_ignore_input(Ui *ui) {
    static const Input no_input;
    ui->input = &no_input;
    ui->confirmed = ui->backed = ui->pointer_moved = false;
    ui->nudge = 0;
}

void ui_reset_focus(Ui *ui) {
    ui->focus = ui->page = 0;
    ui->dragged = -1;
    ui_ignore_input(ui);
}

void ui_note_spot(Ui *ui, Rect rect, const char *label) {
    if (!*label || ui->spot_count == MAX_SPOTS)
        return;
    Spot *spot = &ui->spots[ui->spot_count++];
    fray_text_copy(spot->label, sizeof spot->label, label);
    spot->rect = rect;
}

typedef struct Touch {
    int id;
    bool focused, clicked, confirmed;
} Touch;

static Touch touch(Ui *ui, Rect rect) {
    int id = ui->widget_count++;
    if (id < MAX_STOPS)
        ui->stops[id] = (Stop){rect_middle_x(rect), rect_middle_y(rect), false};
    bool hovered = ui->pointer_x >= rect.x && ui->pointer_x < rect.x + rect.width && ui->pointer_y >= rect.y &&
                   ui->pointer_y < rect.y + rect.height;
    if (hovered && ui->pointer_moved && ui->focus != id && ui->dragged < 0) {
        ui->focus = id;
        ui->sound = UI_HOVER;
    }
    Touch touched = {id, ui->focus == id, hovered && ui->input->pressed[KEY_MOUSE_LEFT],
                     ui->focus == id && ui->confirmed};
    if (touched.clicked || touched.confirmed)
        ui->sound = UI_PRESS;
    return touched;
}

static Touch row(Ui *ui, Rect rect, const char *label) {
    Touch touched = touch(ui, rect);
    ui_note_spot(ui, rect, label);
    ui_box(ui, rect, 12, touched.focused ? 0x40ffffff : 0x18ffffff);
    if (touched.focused)
        ui_outline(ui, rect, 12, 2, PAPER);
    ui_text(ui, rect.x + PADDING, rect_middle_y(rect),
            (TextStyle){.size = LABEL_SIZE, .colour = touched.focused ? PAPER : FAINT}, label);
    return touched;
}

bool ui_button(Ui *ui, Rect rect, const char *label, Emphasis emphasis) {
    Touch touched = row(ui, rect, "");
    ui_note_spot(ui, rect, label);
    TextStyle style = {.size = min_float(rect.height * 0.42f, ui->is_compact && rect.height < 56 ? 17 : 30),
                       .align = ALIGN_CENTRE,
                       .bold = true};
    if (touched.id < MAX_STOPS)
        ui->stops[touched.id].is_button = true;
    style.size *= clamp((rect.width - ui_either(ui, 12, 18)) / max_float(ui_text_width(ui, style, label), 1), 0.7f, 1);
    style.max_width = rect.width - 8;
    if (emphasis == EMPHASIS_MAIN) {
        ui_quad(ui, (Quad){rect_middle_x(rect), rect_middle_y(rect), rect.width / 2, rect.height / 2, .corner = 12,
                           .top = touched.focused ? 0xffff7aa3 : ACCENT,
                           .bottom = touched.focused ? 0xfff43f77 : 0xffdf3269});
        ui_stitches(ui, rect_inset(rect, 7), touched.focused ? PAPER : 0x70fff6ea);
    } else if (emphasis == EMPHASIS_CHOSEN) {
        ui_box(ui, rect_inset(rect, touched.focused ? 4 : 0), 10, PAPER);
        style.colour = INK;
    }
    ui_text(ui, rect_middle_x(rect), rect_middle_y(rect), style, label);
    if (touched.focused && ui->nudge) {
        ui->focus = focus_beside(ui, ui->nudge);
        ui->nudge = 0;
    }
    return touched.clicked || touched.confirmed;
}

bool ui_field(Ui *ui, Rect rect, const char *label, const char *value, bool is_active) {
    Touch touched = row(ui, rect, label);
    float room = rect.width - 2.5f * PADDING - ui_text_width(ui, (TextStyle){.size = LABEL_SIZE}, label);
    TextStyle style = {LABEL_SIZE, is_active ? ACCENT : PAPER, ALIGN_RIGHT, .bold = true,
                       .max_width = max_float(room, 1)};
    ui_text(ui, rect.x + rect.width - PADDING, rect_middle_y(rect), style,
            is_active ? ui_text_tail(ui, style, value) : value);
    return touched.clicked || touched.confirmed;
}

static void chevron(Ui *ui, float x, float y, float direction, Colour colour) {
    ui_line(ui, x - 3 * direction, y - 6, x + 3 * direction, y, 2.5f, colour);
    ui_line(ui, x - 3 * direction, y + 6, x + 3 * direction, y, 2.5f, colour);
}

int ui_stepper(Ui *ui, Rect rect, const char *label, const char *value) {
    Touch touched = row(ui, rect, label);
    float right = rect.x + rect.width - PADDING - 4,
          left = right - min_float(rect.width * 0.62f, ui_either(ui, 250, 220)), y = rect_middle_y(rect);
    Colour arrows = touched.focused ? ACCENT : 0xffb9a598;
    chevron(ui, left, y, -1, arrows);
    chevron(ui, right, y, 1, arrows);
    ui_text(ui, (left + right) / 2, y,
            (TextStyle){.size = LABEL_SIZE, .align = ALIGN_CENTRE, .bold = true, .max_width = right - left - 24},
            value);
    if (touched.clicked)
        return ui->pointer_x < left + (right - left) / 4 ? -1 : 1;
    if (touched.focused && ui->nudge)
        ui->sound = UI_PRESS;
    return touched.confirmed ? 1 : touched.focused ? ui->nudge : 0;
}

void ui_pager(Ui *ui, Rect rect, int pages) {
    char shown[32];
    ui->page = clamp_int(ui->page, 0, max_int(pages - 1, 0));
    snprintf(shown, sizeof shown, "More  %d/%d", ui->page + 1, pages);
    if (pages < 2)
        return;
    ui_note_spot(ui, rect, "More");
    ui->page = (ui->page + ui_button(ui, rect, shown, EMPHASIS_NONE)) % pages;
}

bool ui_slider(Ui *ui, Rect rect, const char *label, const char *shown, float step, float *share) {
    Touch touched = row(ui, rect, label);
    float before = *share, y = rect_middle_y(rect);
    Rect track = ui_slider_track(rect);
    if (touched.clicked && ui->pointer_x > track.x - PADDING)
        ui->dragged = touched.id;
    if (ui->dragged == touched.id)
        *share = roundf((ui->pointer_x - track.x) / track.width / step) * step;
    *share = saturate(*share + (touched.focused ? (float)ui->nudge * step : 0));
    ui_box(ui, track, 3, WELL);
    track.width *= *share;
    ui_box(ui, track, 3, ACCENT);
    ui_disc(ui, track.x + track.width, y, 9, PAPER);
    ui_text(ui, rect.x + rect.width - PADDING, y, (TextStyle){.size = LABEL_SIZE, .align = ALIGN_RIGHT, .bold = true},
            shown);
    return *share != before;
}

bool ui_order(Ui *ui, Rect rect, const char *label, int *count, int most, const char *button, bool is_enabled) {
    Touch touched = touch(ui, rect);
    float y = rect_middle_y(rect), indent = ui_either(ui, 132, 160);
    Rect pad = {rect.x + rect.width - 82, rect.y + 1, 80, rect.height - 2},
         track = {rect.x + indent, y - 2, rect.width - indent - 130, 4};
    int step = most > 100 ? 10 : 1;
    ui_note_spot(ui, pad, label);
    if (touched.clicked && is_within(ui->pointer_x, track.x - 10, track.x + track.width + 10))
        ui->dragged = touched.id;
    if (ui->dragged == touched.id)
        *count = round_int(lerp(1, (float)most, (ui->pointer_x - track.x) / track.width));
    if (touched.focused && ui->nudge)
        *count = (*count + (ui->nudge > 0 ? step : -1)) / step * step;
    *count = clamp_int(*count, 1, most);
    ui_box(ui, rect, 7, touched.focused ? 0x40ffffff : 0x14ffffff);
    ui_text(ui, rect.x + 26, y, (TextStyle){.size = ui_either(ui, 14, 15), .bold = touched.focused}, label);
    if (most > 1) {
        ui_box(ui, track, 2, WELL);
        track.width *= (float)(*count - 1) / (float)(most - 1);
        ui_box(ui, track, 2, ACCENT);
        ui_disc(ui, track.x + track.width, y, ui_either(ui, 6, 9), PAPER);
    }
    ui_print(ui, pad.x - 10, y, (TextStyle){.size = 14, .align = ALIGN_RIGHT, .bold = true}, "%d", *count);
    ui_box(ui, pad, 6, !is_enabled ? WELL : touched.focused ? ACCENT : 0xffb02c58);
    ui_text(ui, rect_middle_x(pad), y,
            (TextStyle){ui_either(ui, 13, 15), is_enabled ? PAPER : FAINT, ALIGN_CENTRE, .bold = is_enabled}, button);
    return is_enabled && (touched.confirmed || (touched.clicked && ui->pointer_x >= pad.x));
}

bool ui_toggle(Ui *ui, Rect rect, const char *label, bool *value) {
    Touch touched = row(ui, rect, label);
    bool flipped = touched.clicked || touched.confirmed || (touched.focused && ui->nudge);
    *value ^= flipped;
    Rect track = {rect.x + rect.width - PADDING - 46, rect_middle_y(rect) - 12, 46, 24};
    ui_box(ui, track, 12, *value ? ACCENT : WELL);
    ui_disc(ui, track.x + (*value ? 34.0f : 12.0f), rect_middle_y(rect), 9, PAPER);
    return flipped;
}

void ui_edit_text(const Input *input, char *text, size_t size) {
    size_t length = strlen(text);
    fray_text_copy(text + length, size - length, input->typed);
    if (!input->repeated[KEY_BACKSPACE])
        return;
    for (length = strlen(text); length > 0 && (text[--length] & 0xc0) == 0x80;) {
    }
    text[length] = '\0';
}
