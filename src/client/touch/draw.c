// The stick and the buttons.
#include "client/client.h"

#define GLASS 0x70181420u
#define RIM 0x78fff6eau
#define ICE 0xff9ce8ffu

static void draw_icon(Ui *ui, const char *strokes, float x, float y, float size, Colour colour) {
    float step = size / 8, last_x = 0, last_y = 0;
    for (bool is_joined = false; *strokes; strokes += 2, is_joined = true) {
        is_joined &= *strokes != ' ';
        strokes += *strokes == ' ';
        float next_x = x + step * (float)(strokes[0] - '4'), next_y = y + step * (float)(strokes[1] - '4');
        if (is_joined || strokes[2] <= ' ') // A point on its own is a dot.
            ui_line(ui, is_joined ? last_x : next_x, is_joined ? last_y : next_y, next_x, next_y, 1.2f + size / 16,
                    colour);
        last_x = next_x;
        last_y = next_y;
    }
}

static bool is_lit(const Touch *touch, const TouchButton *button) {
    bool is_held = touch->latched == button || (button->knacks & KNACK_OPENS && touch->shows_tools);
    for (int i = 0; i < MAX_FINGERS; i++)
        is_held |= touch->grips[i].button == button;
    return is_held;
}

/// One that is held swells, so that it shows round the thumb.
static void draw_button(Ui *ui, const TouchButton *button, bool is_held, Colour accent) {
    Rect rect = layout_place(ui, button);
    ui_note_spot(ui, rect, button->label);
    if (button->place)
        return;
    bool is_main = button->action == ACTION_FIRE;
    rect = rect_inset(rect, !is_held ? 0 : button->icon ? -5.0f : -1.0f);
    float x = rect_middle_x(rect), y = rect_middle_y(rect), corner = button->icon ? rect.height / 2 : 12;
    Colour ink = is_held ? INK : PAPER;
    ui_box(ui, rect, corner, is_held ? with_alpha(accent, 0.85f) : button->icon ? GLASS : with_alpha(GLASS, 0.7f));
    ui_outline(ui, rect, corner, is_main ? 3 : 1.5f, is_held ? PAPER : is_main ? with_alpha(accent, 0.85f) : RIM);
    if (button->icon)
        draw_icon(ui, button->icon, x, y - 0.22f * button->radius, 0.64f * button->radius, ink);
    ui_text(ui, x, y + (button->icon ? 0.46f * button->radius : 0),
            (TextStyle){button->icon ? 6 + button->radius / 5.5f : 14, ink, ALIGN_CENTRE, true, .shadow = !is_held},
            button->label);
}

static void draw_stick(Ui *ui, const Touch *touch, bool may_sprint, Colour accent) {
    const Finger *stick = &touch->stick;
    Rect home = touch_stick_home(ui);
    float x = stick->down ? stick->start_x : rect_middle_x(home),
          y = stick->down ? stick->start_y : rect_middle_y(home);
    float across = stick->down ? stick->x - x : 0, down = stick->down ? stick->y - y : 0;
    float share =
        min_float((touch->is_sprinting ? SPRINT_RADIUS : STICK_RADIUS) / max_float(hypotf(across, down), 1), 1);
    ui_note_spot(ui, home, "stick");
    ui_note_spot(ui, (Rect){0.6f * ui->width, 0.55f * ui->height, 0, 0}, "look");
    ui_disc(ui, x, y, STICK_RADIUS, with_alpha(GLASS, stick->down ? 0.35f : 0.2f));
    ui_arc(ui, x, y, STICK_RADIUS, 1.5f, 0, TAU, RIM);
    if (stick->down && may_sprint)
        ui_arc(ui, x, y, SPRINT_RADIUS, 4, -0.9f, 1.8f, touch->is_sprinting ? accent : RIM);
    ui_disc(ui, x + across * share, y + down * share, 26, with_alpha(GLASS, 0.25f));
    ui_disc(ui, x + across * share, y + down * share, 24,
            with_alpha(touch->is_sprinting ? accent : PAPER, stick->down ? 0.85f : 0.4f));
}

void touch_draw(Client *client) {
    Ui *ui = &client->ui;
    if (!ui->uses_touch)
        return;
    TouchLayout layout = layout_of(client);
    Colour accent = client->sandbox_stage ? ICE : ACCENT;
    bool is_covered = action_is_down(&client->options, &client->touch.input, ACTION_SCORES); // By the scoreboard.
    if (layout.gestures & GESTURE_STEER && !is_covered)
        draw_stick(ui, &client->touch, layout.gestures & GESTURE_SPRINT, accent);
    for (int i = 0; i < layout.count; i++)
        if (!is_covered || !layout.buttons[i]->icon)
            draw_button(ui, layout.buttons[i], is_lit(&client->touch, layout.buttons[i]), accent);
}
