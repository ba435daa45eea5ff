// Flat drawing and widgets, in units that grow with the picture: it is at least 1180 by 720 of them, or on a
// handheld or in a small window 800 by 450.
// Widgets are called each frame. They answer the mouse, and take the keyboard's or gamepad's focus in calling order,
// but for buttons that stand in a row: left and right go along it.
#pragma once

#include "platform/input.h"
#include "ui/font.h"

#define INK 0xff2b1622u
#define PAPER 0xfffff6eau
#define FAINT 0xb0fff6eau
#define PANEL 0xd8241426u
#define WELL 0x26ffffffu
#define ACCENT 0xffff5c8du
#define WARNING 0xffff5a4du

#define COMPACT_CARD_WIDTH 784.0f
#define COMPACT_CARD_HEIGHT 434.0f

typedef struct Rect {
    float x, y, width, height;
} Rect;

typedef enum Align { ALIGN_LEFT, ALIGN_CENTRE, ALIGN_RIGHT } Align;

typedef struct TextStyle {
    float size;
    Colour colour; ///< 0 for PAPER.
    Align align;
    bool bold, shadow;
    float max_width; ///< If set, longer text ends in an ellipsis.
} TextStyle;

typedef enum UiSound { UI_SILENT, UI_HOVER, UI_PRESS } UiSound;

enum { MAX_SPOTS = 96, MAX_STOPS = 96 };

/// Where something can be pressed, in units.
typedef struct Spot {
    char label[48];
    Rect rect;
} Spot;

/// Where the focus can rest.
typedef struct Stop {
    float x, y;
    bool is_button;
} Stop;

typedef struct Ui {
    Font *font;
    Frame *frame;
    const Input *input;
    bool is_compact; ///< The screen is small, so there are fewer units, and layouts must fit them.
    bool uses_touch; ///< Fingers play, so no hint may name a key.
    float scale, width, height;
    float pointer_x, pointer_y;
    bool pointer_moved;
    int focus, widget_count;
    Stop stops[MAX_STOPS];
    int stop_count; ///< In the last frame.
    int page;       ///< Of a screen that is too long to be shown at once.
    int dragged;    ///< The slider that the mouse holds, or -1.
    int nudge;      ///< -1, 0 or 1: left or right was pressed.
    bool confirmed, backed;
    int stick_direction;
    UiSound sound; ///< What this frame's widgets want heard.
    Spot spots[MAX_SPOTS];
    int spot_count;
    const char *screen; ///< The name of the one that those are on, or NULL.
} Ui;

void ui_begin(Ui *ui, Frame *frame, const Input *input, float zoom);

/// Where a point of the world is, in the UI's units. False if it is behind.
bool ui_locate(const Ui *ui, Vec3 point, float *x, float *y);

/// Whether a picture is so small that the roomy layouts could not be read.
static inline bool ui_wants_compact(int width, int height) {
    return height < 490 || width < 802;
}

/// The rest of this frame's widgets answer to nothing.
void ui_ignore_input(Ui *ui);

/// Call when the screen changes.
void ui_reset_focus(Ui *ui);

/// Lists something that can be pressed. Widgets do it themselves, if they have a label.
void ui_note_spot(Ui *ui, Rect rect, const char *label);

/// A quad whose lengths are in units.
void ui_quad(Ui *ui, Quad quad);
void ui_box(Ui *ui, Rect rect, float corner, Colour colour);
void ui_outline(Ui *ui, Rect rect, float corner, float stroke, Colour colour);
void ui_disc(Ui *ui, float x, float y, float radius, Colour colour);
void ui_line(Ui *ui, float x0, float y0, float x1, float y1, float thickness, Colour colour);

/// Part of a ring, from `start` clockwise from straight up.
void ui_arc(Ui *ui, float x, float y, float radius, float stroke, float start, float sweep, Colour colour);

/// A dark card with a shadow.
void ui_panel(Ui *ui, Rect rect);

/// A dashed line round a rectangle, like a seam.
void ui_stitches(Ui *ui, Rect rect, Colour colour);

/// `y` is the middle of the line. Returns the width.
float ui_text(Ui *ui, float x, float y, TextStyle style, const char *text);
float ui_print(Ui *ui, float x, float y, TextStyle style, const char *format, ...) FRAY_PRINTF(5, 6);
float ui_text_width(Ui *ui, TextStyle style, const char *text);

/// As much of the end of a text as fits in `style.max_width`.
const char *ui_text_tail(Ui *ui, TextStyle style, const char *text);

/// Breaks text into lines of `style.max_width`, and returns how many. With `draws` false it only counts.
int ui_paragraph(Ui *ui, float x, float y, TextStyle style, const char *text, bool draws);

/// A key's name on a cap, with its left edge at `x`. Returns the width.
float ui_keycap(Ui *ui, float x, float y, const char *label);

typedef enum Emphasis { EMPHASIS_NONE, EMPHASIS_CHOSEN, EMPHASIS_MAIN } Emphasis;

bool ui_button(Ui *ui, Rect rect, const char *label, Emphasis emphasis);

/// A labelled value that is pressed to change it.
bool ui_field(Ui *ui, Rect rect, const char *label, const char *value, bool is_active);

/// A labelled value between two arrows. Returns the step asked for: -1, 0 or 1.
int ui_stepper(Ui *ui, Rect rect, const char *label, const char *value);

/// These return whether the value changed. A slider's goes from 0 to 1, by `step` for keys.
bool ui_slider(Ui *ui, Rect rect, const char *label, const char *shown, float step, float *share);
bool ui_toggle(Ui *ui, Rect rect, const char *label, bool *value);

/// Turns `ui->page`, if there is more than one.
void ui_pager(Ui *ui, Rect rect, int pages);

/// A thin row with a count from 1 to `most`, and a button. Returns whether that was pressed.
bool ui_order(Ui *ui, Rect rect, const char *label, int *count, int most, const char *button, bool is_enabled);

/// Applies this frame's typing to a text.
void ui_edit_text(const Input *input, char *text, size_t size);

/// Cuts a row off the top of an area.
static inline Rect rect_take(Rect *area, float height, float gap) {
    Rect row = {area->x, area->y, area->width, height};
    area->y += height + gap;
    area->height -= height + gap;
    return row;
}

static inline Rect rect_inset(Rect rect, float by) {
    return (Rect){rect.x + by, rect.y + by, rect.width - 2 * by, rect.height - 2 * by};
}

static inline Rect rect_column(Rect rect, int index, int count, float gap) {
    float width = (rect.width - gap * (float)(count - 1)) / (float)count;
    return (Rect){rect.x + (width + gap) * (float)index, rect.y, width, rect.height};
}

static inline Rect ui_slider_track(Rect rect) {
    float length = rect.width < 400 ? 120 : 190;
    return (Rect){rect.x + rect.width - 80 - length, rect.y + rect.height / 2 - 3, length, 6};
}

static inline float ui_either(const Ui *ui, float roomy, float compact) {
    return ui->is_compact ? compact : roomy;
}

/// Whether the HUD must leave the bottom corners to the thumbs, or has no room to spread into them.
static inline bool ui_is_tight(const Ui *ui) {
    return ui->is_compact || ui->uses_touch;
}

static inline Rect ui_centred(const Ui *ui, float width, float height) {
    return (Rect){(ui->width - width) / 2, (ui->height - height) / 2, width, height};
}

static inline float rect_middle_x(Rect rect) {
    return rect.x + rect.width / 2;
}

static inline float rect_middle_y(Rect rect) {
    return rect.y + rect.height / 2;
}
