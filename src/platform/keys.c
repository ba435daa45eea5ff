#include "platform/input.h"

#include <SDL.h>

#define BOARD(key, name, position) [KEY_##key] = {name, SDL_SCANCODE_##position, NULL}
#define OTHER(key, name, label) [KEY_##key] = {name, 0, label}

// clang-format off
const KeyDef key_defs[KEY_COUNT] = {
    OTHER(NONE, "none", "—"),
    BOARD(A, "a", A), BOARD(B, "b", B), BOARD(C, "c", C), BOARD(D, "d", D), BOARD(E, "e", E), BOARD(F, "f", F),
    BOARD(G, "g", G), BOARD(H, "h", H), BOARD(I, "i", I), BOARD(J, "j", J), BOARD(K, "k", K), BOARD(L, "l", L),
    BOARD(M, "m", M), BOARD(N, "n", N), BOARD(O, "o", O), BOARD(P, "p", P), BOARD(Q, "q", Q), BOARD(R, "r", R),
    BOARD(S, "s", S), BOARD(T, "t", T), BOARD(U, "u", U), BOARD(V, "v", V), BOARD(W, "w", W), BOARD(X, "x", X),
    BOARD(Y, "y", Y), BOARD(Z, "z", Z), BOARD(1, "1", 1), BOARD(2, "2", 2), BOARD(3, "3", 3), BOARD(4, "4", 4),
    BOARD(5, "5", 5), BOARD(6, "6", 6), BOARD(7, "7", 7), BOARD(8, "8", 8), BOARD(9, "9", 9), BOARD(0, "0", 0),
    BOARD(SPACE, "space", SPACE), BOARD(TAB, "tab", TAB), BOARD(ENTER, "enter", RETURN),
    BOARD(ESCAPE, "escape", ESCAPE), BOARD(BACKSPACE, "backspace", BACKSPACE),
    BOARD(CAPS_LOCK, "caps-lock", CAPSLOCK), BOARD(LEFT_SHIFT, "left-shift", LSHIFT),
    BOARD(RIGHT_SHIFT, "right-shift", RSHIFT), BOARD(LEFT_CTRL, "left-ctrl", LCTRL),
    BOARD(RIGHT_CTRL, "right-ctrl", RCTRL), BOARD(LEFT_ALT, "left-alt", LALT), BOARD(RIGHT_ALT, "right-alt", RALT),
    BOARD(UP, "up", UP), BOARD(DOWN, "down", DOWN), BOARD(LEFT, "left", LEFT), BOARD(RIGHT, "right", RIGHT),
    BOARD(INSERT, "insert", INSERT), BOARD(DELETE, "delete", DELETE), BOARD(HOME, "home", HOME),
    BOARD(END, "end", END), BOARD(PAGE_UP, "page-up", PAGEUP), BOARD(PAGE_DOWN, "page-down", PAGEDOWN),
    BOARD(GRAVE, "grave", GRAVE), BOARD(MINUS, "minus", MINUS), BOARD(EQUALS, "equals", EQUALS),
    BOARD(LEFT_BRACKET, "left-bracket", LEFTBRACKET), BOARD(RIGHT_BRACKET, "right-bracket", RIGHTBRACKET),
    BOARD(BACKSLASH, "backslash", BACKSLASH), BOARD(SEMICOLON, "semicolon", SEMICOLON),
    BOARD(APOSTROPHE, "apostrophe", APOSTROPHE), BOARD(COMMA, "comma", COMMA), BOARD(PERIOD, "period", PERIOD),
    BOARD(SLASH, "slash", SLASH), BOARD(ISO, "iso", NONUSBACKSLASH), BOARD(F1, "f1", F1), BOARD(F2, "f2", F2),
    BOARD(F3, "f3", F3), BOARD(F4, "f4", F4), BOARD(F5, "f5", F5), BOARD(F6, "f6", F6), BOARD(F7, "f7", F7),
    BOARD(F8, "f8", F8), BOARD(F9, "f9", F9), BOARD(F10, "f10", F10), BOARD(F11, "f11", F11),
    BOARD(F12, "f12", F12), BOARD(KEYPAD_0, "keypad-0", KP_0), BOARD(KEYPAD_1, "keypad-1", KP_1),
    BOARD(KEYPAD_2, "keypad-2", KP_2), BOARD(KEYPAD_3, "keypad-3", KP_3), BOARD(KEYPAD_4, "keypad-4", KP_4),
    BOARD(KEYPAD_5, "keypad-5", KP_5), BOARD(KEYPAD_6, "keypad-6", KP_6), BOARD(KEYPAD_7, "keypad-7", KP_7),
    BOARD(KEYPAD_8, "keypad-8", KP_8), BOARD(KEYPAD_9, "keypad-9", KP_9),
    BOARD(KEYPAD_ENTER, "keypad-enter", KP_ENTER), BOARD(KEYPAD_PLUS, "keypad-plus", KP_PLUS),
    BOARD(KEYPAD_MINUS, "keypad-minus", KP_MINUS),
    OTHER(MOUSE_LEFT, "mouse-left", "Left click"), OTHER(MOUSE_MIDDLE, "mouse-middle", "Middle click"),
    OTHER(MOUSE_RIGHT, "mouse-right", "Right click"), OTHER(MOUSE_4, "mouse-4", "Mouse 4"),
    OTHER(MOUSE_5, "mouse-5", "Mouse 5"), OTHER(WHEEL_UP, "wheel-up", "Wheel up"),
    OTHER(WHEEL_DOWN, "wheel-down", "Wheel down"), OTHER(PAD_A, "pad-a", "A"), OTHER(PAD_B, "pad-b", "B"),
    OTHER(PAD_X, "pad-x", "X"), OTHER(PAD_Y, "pad-y", "Y"), OTHER(PAD_BACK, "pad-back", "Back"),
    OTHER(PAD_GUIDE, "pad-guide", "Guide"), OTHER(PAD_START, "pad-start", "Start"),
    OTHER(PAD_LEFT_STICK, "pad-left-stick", "L3"), OTHER(PAD_RIGHT_STICK, "pad-right-stick", "R3"),
    OTHER(PAD_LEFT_BUMPER, "pad-left-bumper", "LB"), OTHER(PAD_RIGHT_BUMPER, "pad-right-bumper", "RB"),
    OTHER(PAD_UP, "pad-up", "D-pad up"), OTHER(PAD_DOWN, "pad-down", "D-pad down"),
    OTHER(PAD_LEFT, "pad-left", "D-pad left"), OTHER(PAD_RIGHT, "pad-right", "D-pad right"),
    OTHER(PAD_LEFT_TRIGGER, "pad-left-trigger", "LT"), OTHER(PAD_RIGHT_TRIGGER, "pad-right-trigger", "RT"),
};
// clang-format on

const char *key_label(Key key) {
    const KeyDef *def = &key_defs[key];
    if (def->label)
        return def->label;
    const char *printed = SDL_WasInit(SDL_INIT_VIDEO) ? SDL_GetKeyName(SDL_GetKeyFromScancode(def->scancode)) : "";
    return *printed ? printed : SDL_GetScancodeName(def->scancode);
}
