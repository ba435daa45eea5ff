// Controls for fingers, drawn over the game.
#pragma once

#include "client/touch/layouts.h"

#define STICK_RADIUS 56.0f
#define SPRINT_RADIUS 84.0f

typedef enum Duty { DUTY_NONE, DUTY_BUTTON, DUTY_STICK, DUTY_LOOK } Duty;

/// What a finger took hold of when it landed. It keeps that until it lifts, wherever it goes.
typedef struct Grip {
    Duty duty;
    const TouchButton *button;
    bool has_pinched;
    float stray; ///< The farthest that it has been from where it landed, in pixels.
} Grip;

typedef struct Touch {
    Input input;
    Grip grips[MAX_FINGERS];
    Finger stick; ///< In units.
    bool is_sprinting;
    const TouchButton *latched;
    float pinch_span; ///< In pixels, at the last step of zoom; 0 with no pinch.
    bool was_touched, was_dismissed;
    int mouse_frames; ///< In which the mouse has moved since the last touch.
    bool shows_tools;
    bool shows_queue; ///< The summon menu is over the hangar (SUM-4).
} Touch;

/// The frame's input, with what the fingers do to the controls added. It lasts until the next call.
const Input *touch_read(Client *client, const Input *input);

void touch_draw(Client *client);

/// Where the stick waits for a thumb.
static inline Rect touch_stick_home(const Ui *ui) {
    return (Rect){112 - STICK_RADIUS, ui->height - 104 - STICK_RADIUS, 2 * STICK_RADIUS, 2 * STICK_RADIUS};
}
