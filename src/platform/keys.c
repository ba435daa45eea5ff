#include "platform/input.h"

#define BOARD(key, name, scancode) [KEY_##key] = {name, scancode, NULL}
#define OTHER(key, name, label) [KEY_##key] = {name, 0, label}

// clang-format off
const KeyDef key_defs[KEY_COUNT] = {
    OTHER(NONE, "none", "—"),
    BOARD(A, "a", 4), BOARD(B, "b", 5), BOARD(C, "c", 6), BOARD(D, "d", 7), BOARD(E, "e", 8), BOARD(F, "f", 9),
    BOARD(G, "g", 10), BOARD(H, "h", 11), BOARD(I, "i", 12), BOARD(J, "j", 13), BOARD(K, "k", 14), BOARD(L, "l", 15),
    BOARD(M, "m", 16), BOARD(N, "n", 17), BOARD(O, "o", 18), BOARD(P, "p", 19), BOARD(Q, "q", 20), BOARD(R, "r", 21),
    BOARD(S, "s", 22), BOARD(T, "t", 23), BOARD(U, "u", 24), BOARD(V, "v", 25), BOARD(W, "w", 26), BOARD(X, "x", 27),
    BOARD(Y, "y", 28), BOARD(Z, "z", 29), BOARD(1, "1", 30), BOARD(2, "2", 31), BOARD(3, "3", 32), BOARD(4, "4", 33),
    BOARD(5, "5", 34), BOARD(6, "6", 35), BOARD(7, "7", 36), BOARD(8, "8", 37), BOARD(9, "9", 38), BOARD(0, "0", 39),
    BOARD(SPACE, "space", 44), BOARD(TAB, "tab", 43), BOARD(ENTER, "enter", 40), BOARD(ESCAPE, "escape", 41),
    BOARD(BACKSPACE, "backspace", 42), BOARD(CAPS_LOCK, "caps-lock", 57), BOARD(LEFT_SHIFT, "left-shift", 225),
    BOARD(RIGHT_SHIFT, "right-shift", 229), BOARD(LEFT_CTRL, "left-ctrl", 224), BOARD(RIGHT_CTRL, "right-ctrl", 228),
    BOARD(LEFT_ALT, "left-alt", 226), BOARD(RIGHT_ALT, "right-alt", 230), BOARD(UP, "up", 82), BOARD(DOWN, "down", 81),
    BOARD(LEFT, "left", 80), BOARD(RIGHT, "right", 79), BOARD(INSERT, "insert", 73), BOARD(DELETE, "delete", 76),
    BOARD(HOME, "home", 74), BOARD(END, "end", 77), BOARD(PAGE_UP, "page-up", 75), BOARD(PAGE_DOWN, "page-down", 78),
    BOARD(GRAVE, "grave", 53), BOARD(MINUS, "minus", 45), BOARD(EQUALS, "equals", 46),
    BOARD(LEFT_BRACKET, "left-bracket", 47), BOARD(RIGHT_BRACKET, "right-bracket", 48),
    BOARD(BACKSLASH, "backslash", 49), BOARD(SEMICOLON, "semicolon", 51), BOARD(APOSTROPHE, "apostrophe", 52),
    BOARD(COMMA, "comma", 54), BOARD(PERIOD, "period", 55), BOARD(SLASH, "slash", 56), BOARD(ISO, "iso", 100),
    BOARD(F1, "f1", 58), BOARD(F2, "f2", 59), BOARD(F3, "f3", 60), BOARD(F4, "f4", 61), BOARD(F5, "f5", 62),
    BOARD(F6, "f6", 63), BOARD(F7, "f7", 64), BOARD(F8, "f8", 65), BOARD(F9, "f9", 66), BOARD(F10, "f10", 67),
    BOARD(F11, "f11", 68), BOARD(F12, "f12", 69), BOARD(KEYPAD_0, "keypad-0", 98), BOARD(KEYPAD_1, "keypad-1", 89),
    BOARD(KEYPAD_2, "keypad-2", 90), BOARD(KEYPAD_3, "keypad-3", 91), BOARD(KEYPAD_4, "keypad-4", 92),
    BOARD(KEYPAD_5, "keypad-5", 93), BOARD(KEYPAD_6, "keypad-6", 94), BOARD(KEYPAD_7, "keypad-7", 95),
    BOARD(KEYPAD_8, "keypad-8", 96), BOARD(KEYPAD_9, "keypad-9", 97), BOARD(KEYPAD_ENTER, "keypad-enter", 88),
    BOARD(KEYPAD_PLUS, "keypad-plus", 87), BOARD(KEYPAD_MINUS, "keypad-minus", 86),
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
