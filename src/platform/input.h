// The keyboard, mouse and gamepad, as one list of keys; and the fingers on a screen.
#pragma once

#include "base/error.h"

/// Keyboard keys are positions, named as on a US keyboard, so bindings suit any layout.
/// The mouse's and the gamepad's buttons are in SDL's order.
typedef enum Key {
    // clang-format off
    KEY_NONE,
    KEY_A, KEY_B, KEY_C, KEY_D, KEY_E, KEY_F, KEY_G, KEY_H, KEY_I, KEY_J, KEY_K, KEY_L, KEY_M, KEY_N, KEY_O, KEY_P,
    KEY_Q, KEY_R, KEY_S, KEY_T, KEY_U, KEY_V, KEY_W, KEY_X, KEY_Y, KEY_Z, KEY_1, KEY_2, KEY_3, KEY_4, KEY_5, KEY_6,
    KEY_7, KEY_8, KEY_9, KEY_0, KEY_SPACE, KEY_TAB, KEY_ENTER, KEY_ESCAPE, KEY_BACKSPACE, KEY_CAPS_LOCK,
    KEY_LEFT_SHIFT, KEY_RIGHT_SHIFT, KEY_LEFT_CTRL, KEY_RIGHT_CTRL, KEY_LEFT_ALT, KEY_RIGHT_ALT, KEY_UP, KEY_DOWN,
    KEY_LEFT, KEY_RIGHT, KEY_INSERT, KEY_DELETE, KEY_HOME, KEY_END, KEY_PAGE_UP, KEY_PAGE_DOWN, KEY_GRAVE,
    KEY_MINUS, KEY_EQUALS, KEY_LEFT_BRACKET, KEY_RIGHT_BRACKET, KEY_BACKSLASH, KEY_SEMICOLON, KEY_APOSTROPHE,
    KEY_COMMA, KEY_PERIOD, KEY_SLASH, KEY_ISO, KEY_F1, KEY_F2, KEY_F3, KEY_F4, KEY_F5, KEY_F6, KEY_F7, KEY_F8,
    KEY_F9, KEY_F10, KEY_F11, KEY_F12, KEY_KEYPAD_0, KEY_KEYPAD_1, KEY_KEYPAD_2, KEY_KEYPAD_3, KEY_KEYPAD_4,
    KEY_KEYPAD_5, KEY_KEYPAD_6, KEY_KEYPAD_7, KEY_KEYPAD_8, KEY_KEYPAD_9, KEY_KEYPAD_ENTER, KEY_KEYPAD_PLUS,
    KEY_KEYPAD_MINUS,
    KEY_MOUSE_LEFT, KEY_MOUSE_MIDDLE, KEY_MOUSE_RIGHT, KEY_MOUSE_4, KEY_MOUSE_5, KEY_WHEEL_UP, KEY_WHEEL_DOWN,
    KEY_PAD_A, KEY_PAD_B, KEY_PAD_X, KEY_PAD_Y, KEY_PAD_BACK, KEY_PAD_GUIDE, KEY_PAD_START, KEY_PAD_LEFT_STICK,
    KEY_PAD_RIGHT_STICK, KEY_PAD_LEFT_BUMPER, KEY_PAD_RIGHT_BUMPER, KEY_PAD_UP, KEY_PAD_DOWN, KEY_PAD_LEFT,
    KEY_PAD_RIGHT, KEY_PAD_LEFT_TRIGGER, KEY_PAD_RIGHT_TRIGGER,
    KEY_COUNT
    // clang-format on
} Key;

typedef struct KeyDef {
    const char *name;  ///< For settings.
    int scancode;      ///< Its USB usage number; 0 off the keyboard.
    const char *label; ///< Off the keyboard.
} KeyDef;

extern const KeyDef key_defs[KEY_COUNT];

/// What is printed on the key in the user's own layout. It lasts until the next call.
const char *key_label(Key key);

static inline bool key_is_on_pad(Key key) {
    return key >= KEY_PAD_A;
}

enum { MAX_FINGERS = 6 };

/// In pixels of the picture. It keeps its slot until the frame after it lifts.
typedef struct Finger {
    int64_t id;
    bool down, pressed; ///< The second holds for the frame in which it landed, even if it has since lifted.
    bool is_pointer;    ///< It stands in for the mouse and its left button.
    float x, y, start_x, start_y, motion_x, motion_y;
} Finger;

/// The state of the controls, and what they did since the last frame.
typedef struct Input {
    bool down[KEY_COUNT];
    bool pressed[KEY_COUNT];              ///< Even if it has since been released.
    bool repeated[KEY_COUNT];             ///< Pressed, or held long enough to repeat.
    float pointer_x, pointer_y;           ///< In pixels of the picture.
    float press_x, press_y;               ///< Where the left button last went down,
    float stray;                          ///< and the farthest from there that the pointer got while it was held.
    float motion_x, motion_y;             ///< In the mouse's own counts.
    float move_x, move_y, look_x, look_y; ///< The sticks, from -1 to 1; y is down.
    char typed[256];                      ///< Or pasted.
    bool uses_pad;                        ///< The gamepad was touched last.
    bool uses_touch;                      ///< The screen was.
    Finger fingers[MAX_FINGERS];
    bool lost_focus, quit;
    bool lost_context;        ///< The GL context is a new one, with nothing in it.
    bool is_hidden;           ///< The window is minimised, its tab is behind another, or a phone is held upright.
    const char *dropped_file; ///< It lasts until the next frame.
} Input;

/// For a window to call. This forgets what happened in the last frame, and keeps what is held.
void input_begin_frame(Input *input);
void input_set_key(Input *input, Key key, bool down);
void input_move_pointer(Input *input, float x, float y);

/// The left stick is 0, and the right 1. Both ways go from -1 to 1.
void input_set_stick(Input *input, int stick, float across, float down);

typedef enum FingerPhase { FINGER_LANDS, FINGER_MOVES, FINGER_LIFTS } FingerPhase;

/// With `may_point`, a finger that lands while no other points also works the mouse.
void input_set_finger(Input *input, int64_t id, FingerPhase phase, float x, float y, bool may_point);

/// A frame's input has no order, so after some keys the rest must wait for the next frame.
bool input_is_full(const Input *input);
