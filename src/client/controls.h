// From the state of the controls to a command.
#pragma once

#include "client/options.h"

typedef struct Controls {
    unsigned held;
    unsigned tapped;  ///< Pressed since the last tick, so that a click between two ticks is not lost.
    unsigned ignored; ///< Still down from a menu.
    bool lies;        ///< The key for lying down is a toggle.
    bool pad_sprint;  ///< A click of the stick sprints until the stick is let go.
} Controls;

bool action_is_down(const Options *options, const Input *input, Action action);
bool action_was_pressed(const Options *options, const Input *input, Action action);

/// Works an action from the screen, whatever keys it has. It takes the place of one of the input's fingers.
void action_touch(Input *input, Action action, bool is_down, bool was_pressed);
bool action_was_touched(const Input *input, Action action);

/// The key to name in a hint, on whichever device was touched last. For fingers it is the action's own title. A
/// gamepad reaches the loadout and the slots that have no button by the pause menu and the next slot.
const char *action_label(const Options *options, const Input *input, Action action);

/// Call once a frame. The mouse turns by its distance, and a stick by its time, so neither depends on the frame rate.
void controls_read(Controls *controls, const Options *options, const Input *input, float seconds, Command *command);

/// Lets go of everything, as when a menu opens.
void controls_release(Controls *controls, Command *command);

/// Call before each tick.
void controls_commit(Controls *controls, Command *command);
