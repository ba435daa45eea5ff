// All that a person, a bot or a script can ask of their character in one tick.
#pragma once

#include "base/maths.h"

typedef enum Button {
    BUTTON_SPRINT = 1 << 0,
    BUTTON_WALK = 1 << 1,
    BUTTON_JUMP = 1 << 2,
    BUTTON_CROUCH = 1 << 3,
    BUTTON_FIRE = 1 << 4,
    BUTTON_ALT = 1 << 5,
    BUTTON_KICK = 1 << 6,
    BUTTON_DASH = 1 << 7,
    BUTTON_PRONE = 1 << 8,
    // The rest are Sandbox's, and are not sent.
    BUTTON_LOCK = 1 << 9,
    BUTTON_CANNON = 1 << 10,
    BUTTON_MISSILE = 1 << 11,
    BUTTON_SALVO = 1 << 12,
    BUTTON_RELOAD = 1 << 13,
    BUTTON_BOARD = 1 << 14,
    BUTTON_MOUNT = 1 << 15, ///< The first of four.
} Button;

enum { BUTTON_BITS = 9 };

typedef struct Command {
    float forward, right; ///< From -1 to 1.
    float yaw, pitch;
    unsigned buttons;
    int slot;   ///< What to hold.
    int turns;  ///< Quarter turns of a prefab: two bits each of yaw, pitch and roll.
    int portal; ///< Which one a ghost looks through.
} Command;

static inline Vec3 command_aim(const Command *command) {
    return v3_from_angles(command->yaw, command->pitch);
}
