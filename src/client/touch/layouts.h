// Which buttons the fingers have, for each way of playing.
#pragma once

#include "client/options.h"
#include "client/show.h"
#include "ui/ui.h"

enum { MAX_TOUCH_BUTTONS = 32 };

#define TYPING_TABS_WIDTH 240.0f ///< At the top right, while a line of chat is typed.

/// The corner that a button is measured from. Those at the top are tabs, and the rest are round.
typedef enum Corner { BOTTOM_RIGHT, BOTTOM_LEFT, TOP_RIGHT, BESIDE_MAP } Corner;

typedef enum Knack {
    KNACK_AIMS = 1 << 0,    ///< The finger that holds it also turns the view.
    KNACK_LATCHES = 1 << 1, ///< It stays down until it is pressed again, or the player jumps or sprints.
    KNACK_OPENS = 1 << 2,   ///< It opens and shuts the drawer of tools, and does nothing else.
} Knack;

typedef struct TouchButton {
    const char *label; ///< NULL ends a table.
    Action action;
    /// Strokes, parted by spaces. Each is a run of points, and a point is two digits: across and down, from 0 to 8.
    const char *icon;
    float x, y, radius; ///< In units. A tab's radius is half its width.
    unsigned knacks;
    Corner corner;
    Key key;                                    ///< In place of the action, for what cannot be rebound.
    Rect (*place)(const Ui *ui, Action action); ///< For one that the HUD draws.
} TouchButton;

typedef enum Gesture {
    GESTURE_STEER = 1 << 0,  ///< A stick on the left, and a drag on the right to aim.
    GESTURE_SPRINT = 1 << 1, ///< By pushing the stick past its rim.
    GESTURE_PINCH = 1 << 2,
    GESTURE_POINT = 1 << 3, ///< A finger that is on nothing works the mouse, and so the stick stays in its corner.
} Gesture;

typedef struct TouchLayout {
    const TouchButton *buttons[MAX_TOUCH_BUTTONS];
    int count;
    unsigned gestures;
} TouchLayout;

/// It is empty while a menu has the screen.
TouchLayout layout_of(const Client *client);

Rect layout_place(const Ui *ui, const TouchButton *button);
