// ABL-MEND-3: a weightless chain of balls, drawn taut between two players and pushed off all else.
#pragma once

#include "arena/movement/move.h"

typedef struct Arena Arena;
typedef struct Player Player;

enum { ROPE_POINTS = 13 };

typedef struct Rope {
    Vec3 points[ROPE_POINTS]; ///< From the Mender to the ally.
    int cut_ticks;            ///< For which it has gone through blocks.
} Rope;

void rope_lay(Rope *rope, Vec3 from, Vec3 to);

/// A tick's worth of drawing taut. Its ends must be where they now belong. Returns its length.
float rope_tighten(Rope *rope, const Arena *arena, const Player *mender);
