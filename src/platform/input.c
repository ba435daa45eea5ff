#include "platform/input.h"

#include "base/maths.h"

#include <string.h>

#define DEAD_ZONE 0.18f

void input_begin_frame(Input *input) {
    Input fresh = {.pointer_x = input->pointer_x,
                   .pointer_y = input->pointer_y,
                   .press_x = input->press_x,
                   .press_y = input->press_y,
                   .stray = input->stray,
                   .uses_pad = input->uses_pad,
                   .uses_touch = input->uses_touch,
                   .is_hidden = input->is_hidden};
    memcpy(fresh.down, input->down, sizeof fresh.down);
    for (int i = 0; i < MAX_FINGERS; i++)
        if (input->fingers[i].down) {
            fresh.fingers[i] = input->fingers[i];
            fresh.fingers[i].pressed = false;
            fresh.fingers[i].motion_x = fresh.fingers[i].motion_y = 0;
        }
    *input = fresh;
}

void input_set_key(Input *input, Key key, bool down) {
    if (key == KEY_MOUSE_LEFT && down && !input->down[key]) {
        input->press_x = input->pointer_x;
        input->press_y = input->pointer_y;
        input->stray = 0;
    }
    input->pressed[key] |= down && !input->down[key];
    input->repeated[key] |= down;
    input->down[key] = down;
    if (down) {
        input->uses_pad = key_is_on_pad(key);
        input->uses_touch = false;
    }
}

void input_move_pointer(Input *input, float x, float y) {
    input->pointer_x = x;
    input->pointer_y = y;
    if (input->down[KEY_MOUSE_LEFT])
        input->stray = max_float(input->stray, hypotf(x - input->press_x, y - input->press_y));
}

/// The dead zone is round, and the rest of the travel is stretched to begin at zero.
void input_set_stick(Input *input, int stick, float across, float down) {
    float tilt = hypotf(across, down);
    float scale = tilt > DEAD_ZONE ? saturate((tilt - DEAD_ZONE) / (1 - DEAD_ZONE)) / tilt : 0;
    *(stick == 0 ? &input->move_x : &input->look_x) = across * scale;
    *(stick == 0 ? &input->move_y : &input->look_y) = down * scale;
    input->uses_pad |= scale > 0;
}

static Finger *find_finger(Input *input, int64_t id, FingerPhase phase) {
    for (Finger *finger = input->fingers; finger < input->fingers + MAX_FINGERS; finger++)
        if (phase == FINGER_LANDS ? !finger->down && !finger->pressed : finger->down && finger->id == id)
            return finger;
    return NULL;
}

void input_set_finger(Input *input, int64_t id, FingerPhase phase, float x, float y, bool may_point) {
    Finger *finger = find_finger(input, id, phase);
    if (!finger)
        return;
    if (phase == FINGER_LANDS)
        *finger = (Finger){id, true, true, may_point && !input->down[KEY_MOUSE_LEFT], x, y, x, y, 0, 0};
    finger->motion_x += x - finger->x;
    finger->motion_y += y - finger->y;
    if (finger->is_pointer) {
        input->motion_x += x - finger->x;
        input->motion_y += y - finger->y;
        input_move_pointer(input, x, y);
        if (phase != FINGER_MOVES)
            input_set_key(input, KEY_MOUSE_LEFT, phase == FINGER_LANDS);
    }
    finger->x = x;
    finger->y = y;
    finger->down = phase != FINGER_LIFTS;
    input->uses_touch = true;
    input->uses_pad = false;
}

bool input_is_full(const Input *input) {
    return input->pressed[KEY_ENTER] || input->pressed[KEY_ESCAPE] || input->pressed[KEY_F1] ||
           input->repeated[KEY_BACKSPACE];
}
