// A tick of movement under way, shared by the files that walk, lie, climb and fly.
#pragma once

#include "arena/movement/move.h"

#define ACCELERATION_MPS2 20.0f

typedef enum Axis { X, Y, Z } Axis;

typedef struct Motion {
    Mover *mover;
    const Command *command;
    const FrayGrid *terrain;
    Pace pace;
    Vec3 wish; ///< Level, and at most 1 long.
    bool presses_jump;
    MoveOutcome outcome;
} Motion;

static inline float *part(Vec3 *vector, Axis axis) {
    return axis == X ? &vector->x : axis == Y ? &vector->y : &vector->z;
}

static inline Vec3 shifted(Vec3 point, Axis axis, float distance) {
    *part(&point, axis) += distance;
    return point;
}

static inline bool holds(const Motion *motion, unsigned buttons) {
    return motion->command->buttons & buttons;
}

/// Moves along one axis, and stops flush with what is in the way. Returns whether it went the whole way.
bool slide(const FrayGrid *terrain, Mover *mover, Axis axis, float distance);

/// Standing, crouched or prone: the tallest that there is room for.
Stance tallest_stance(const FrayGrid *terrain, Vec3 feet);

void lie_down(Motion *motion);

/// Deals with a body that is lying or getting up, and turns its wish into the one that it can act on.
void take_low_stance(Motion *motion);

void try_to_climb(Motion *motion);
void climb(Motion *motion);

/// Begins, changes or ends a flight.
void choose_flight(Motion *motion);
void fly(Motion *motion);
void swim(Motion *motion);
