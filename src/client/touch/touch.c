// From fingers to actions, a stick, the mouse's motion and its wheel.
#include "client/client.h"

#include <string.h>

#define STICK_SHARE 0.42f  ///< Of the picture's width.
#define SLACK 8.0f         ///< A thumb may miss a button by this many units.
#define COUNTS_A_UNIT 2.6f ///< A drag across half a phone turns the view by about a third of a circle.
#define PINCH_STEP 1.18f

/// Capturing or freeing the mouse can make it jump, which is no sign that anyone holds it.
enum { MOUSE_IN_USE_FRAMES = 5 };

static bool is_there(const Finger *finger) {
    return finger->down || finger->pressed || finger->is_pointer || finger->motion_x != 0 || finger->motion_y != 0;
}

/// Keys that come while text is typed may be a phone's own.
static bool is_wanted(Touch *touch, const Input *input, bool is_handheld, bool is_typing) {
    bool has_finger = false, has_key = input->uses_pad;
    for (int i = 0; i < MAX_FINGERS; i++)
        has_finger |= is_there(&input->fingers[i]);
    for (Key key = KEY_A; key < KEY_COUNT; key++)
        has_key |= input->pressed[key] && !(is_typing && key < KEY_MOUSE_LEFT);
    touch->mouse_frames = has_finger ? 0 : touch->mouse_frames + (input->motion_x != 0 || input->motion_y != 0);
    touch->was_touched |= has_finger;
    touch->was_dismissed =
        !has_finger && (touch->was_dismissed || has_key || touch->mouse_frames >= MOUSE_IN_USE_FRAMES);
    return (is_handheld || touch->was_touched) && !touch->was_dismissed;
}

/// From its edge, and below 0 inside it.
static float distance_to(Rect rect, bool is_round, float x, float y) {
    float across = fabsf(x - rect_middle_x(rect)), down = fabsf(y - rect_middle_y(rect));
    return is_round ? hypotf(across, down) - rect.width / 2
                    : max_float(across - rect.width / 2, down - rect.height / 2);
}

static Grip take_hold(const Touch *touch, const Ui *ui, const TouchLayout *layout, const Finger *finger) {
    float x = finger->start_x / ui->scale, y = finger->start_y / ui->scale, least = SLACK;
    Grip grip = {0};
    for (int i = 0; i < layout->count; i++) {
        float distance = distance_to(layout_place(ui, layout->buttons[i]), layout->buttons[i]->icon, x, y);
        if (distance < least)
            grip = (Grip){DUTY_BUTTON, .button = layout->buttons[i]};
        least = min_float(least, distance);
    }
    if (grip.button || !layout->gestures)
        return grip;
    bool is_stick = layout->gestures & GESTURE_POINT ? distance_to(touch_stick_home(ui), true, x, y) < SLACK
                                                     : x < STICK_SHARE * ui->width;
    for (int i = 0; i < MAX_FINGERS; i++)
        is_stick &= touch->grips[i].duty != DUTY_STICK;
    return (Grip){.duty = is_stick && layout->gestures & GESTURE_STEER ? DUTY_STICK : DUTY_LOOK};
}

static bool has_button(const TouchLayout *layout, const TouchButton *button) {
    for (int i = 0; i < layout->count; i++)
        if (layout->buttons[i] == button)
            return true;
    return false;
}

static void press(Touch *touch, const TouchButton *button, const Finger *finger) {
    Input *input = &touch->input;
    if (button->knacks & KNACK_OPENS) {
        touch->shows_tools ^= finger->pressed;
    } else if (button->knacks & KNACK_LATCHES) {
        if (finger->pressed)
            touch->latched = touch->latched == button ? NULL : button;
        action_touch(input, button->action, false, finger->pressed && touch->latched);
    } else if (button->key) {
        input->pressed[button->key] |= finger->pressed;
        input->repeated[button->key] |= finger->pressed;
    } else {
        action_touch(input, button->action, finger->down, finger->pressed);
    }
}

static void push_stick(Touch *touch, const Finger *finger, float scale, bool may_sprint) {
    float across = (finger->x - finger->start_x) / scale, down = (finger->y - finger->start_y) / scale;
    touch->stick = (Finger){.down = true,
                            .x = finger->x / scale,
                            .y = finger->y / scale,
                            .start_x = finger->start_x / scale,
                            .start_y = finger->start_y / scale};
    input_set_stick(&touch->input, 0, across / STICK_RADIUS, down / STICK_RADIUS);
    touch->is_sprinting = may_sprint && hypotf(across, down) > SPRINT_RADIUS && -down > fabsf(across) / 2;
    action_touch(&touch->input, ACTION_SPRINT, touch->is_sprinting, false);
}

/// Two fingers that are on nothing turn the wheel, a notch at a time, and do no more until they lift.
static void pinch(Touch *touch, const Finger *fingers) {
    int pair[2], count = 0;
    for (int i = 0; i < MAX_FINGERS && count < 2; i++)
        if (touch->grips[i].duty == DUTY_LOOK && fingers[i].down)
            pair[count++] = i;
    if (count < 2) {
        touch->pinch_span = 0;
        return;
    }
    float span = max_float(hypotf(fingers[pair[0]].x - fingers[pair[1]].x, fingers[pair[0]].y - fingers[pair[1]].y), 1);
    touch->grips[pair[0]].has_pinched = touch->grips[pair[1]].has_pinched = true;
    touch->pinch_span = touch->pinch_span > 0 ? touch->pinch_span : span;
    int step = (span > touch->pinch_span * PINCH_STEP) - (span < touch->pinch_span / PINCH_STEP);
    touch->pinch_span *= powf(PINCH_STEP, (float)step);
    touch->input.pressed[KEY_WHEEL_UP] |= step > 0;
    touch->input.pressed[KEY_WHEEL_DOWN] |= step < 0;
}

/// The window lends the mouse to the first finger, but that one may be on the stick.
static void point(Input *input, const Finger *finger, Grip *grip) {
    bool has_pinched = grip->has_pinched;
    grip->stray = max_float(grip->stray, hypotf(finger->x - finger->start_x, finger->y - finger->start_y));
    input->pressed[KEY_MOUSE_LEFT] = finger->pressed && !has_pinched;
    input->down[KEY_MOUSE_LEFT] = finger->down && !has_pinched;
    input->press_x = finger->start_x;
    input->press_y = finger->start_y;
    if (!has_pinched || !finger->pressed) { // The second of a pinch must not drag the pointer to itself.
        input->pointer_x = finger->x;
        input->pointer_y = finger->y;
    }
    input->stray = has_pinched ? INFINITY : grip->stray; // A pinch ends in no click.
}

static void use_finger(Touch *touch, Grip *grip, const Finger *finger, float scale, unsigned gestures) {
    if (grip->duty == DUTY_BUTTON)
        press(touch, grip->button, finger);
    if (grip->duty == DUTY_STICK && finger->down)
        push_stick(touch, finger, scale, gestures & GESTURE_SPRINT);
    if (grip->duty == DUTY_LOOK && gestures & GESTURE_POINT) {
        point(&touch->input, finger, grip);
    } else if (grip->duty == DUTY_LOOK ? !grip->has_pinched : grip->button && grip->button->knacks & KNACK_AIMS) {
        touch->input.motion_x += finger->motion_x / scale * COUNTS_A_UNIT;
        touch->input.motion_y += finger->motion_y / scale * COUNTS_A_UNIT;
    }
    if (!finger->down)
        *grip = (Grip){0};
}

static void use_fingers(Touch *touch, const Ui *ui, const TouchLayout *layout, const Finger *fingers) {
    Input *input = &touch->input;
    memset(input->fingers, 0, sizeof input->fingers);
    input->down[KEY_MOUSE_LEFT] = input->pressed[KEY_MOUSE_LEFT] = false;
    input->motion_x = input->motion_y = 0;
    for (int i = 0; i < MAX_FINGERS; i++) {
        Grip *grip = &touch->grips[i];
        if (fingers[i].pressed)
            *grip = take_hold(touch, ui, layout, &fingers[i]);
        else if (grip->button && !has_button(layout, grip->button))
            *grip = (Grip){0};
    }
    if (layout->gestures & GESTURE_PINCH)
        pinch(touch, fingers);
    for (int i = 0; i < MAX_FINGERS; i++)
        use_finger(touch, &touch->grips[i], &fingers[i], ui->scale, layout->gestures);
    if (touch->is_sprinting || action_was_touched(input, ACTION_JUMP) || !has_button(layout, touch->latched))
        touch->latched = NULL;
    if (touch->latched)
        action_touch(input, touch->latched->action, true, false);
}

const Input *touch_read(Client *client, const Input *input) {
    Touch *touch = &client->touch;
    TouchLayout layout = layout_of(client);
    bool is_shown = is_wanted(touch, input, client->is_handheld, client->talk.is_open || client->menus.edited);
    touch->input = *input;
    touch->stick.down = touch->is_sprinting = false;
    if (is_shown && layout.count > 0 && client->ui.scale > 0) {
        use_fingers(touch, &client->ui, &layout, input->fingers);
    } else {
        memset(touch->grips, 0, sizeof touch->grips);
        touch->latched = NULL;
    }
    client->ui.uses_touch = touch->input.uses_touch = is_shown;
    touch->input.uses_pad &= !is_shown;
    return &touch->input;
}
