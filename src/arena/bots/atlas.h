// The cost of getting to each base from everywhere. It is only a guide, rebuilt now and then from a snapshot of the
// terrain; path.c deals with the blocks as they now are.
#pragma once

#include "arena/arena.h"

/// Costs of the ways to move, shared with path.c. They are about proportional to time.
enum {
    COST_STEP = 10,
    COST_DIAGONAL = 14,
    COST_JUMP = 45,
    COST_FALL = 4, ///< For each block.
    COST_DIG = 70, ///< For each block.
    COST_BRIDGE = 60,
    COST_CLIMB = 90, ///< For each block put underfoot.
    COST_SEA = 25,
    COST_TOXIC_SEA = 120,
};

typedef struct Atlas Atlas;

/// Takes a snapshot of the terrain. The atlas is ready to read once its job is done.
Atlas *atlas_begin(const Arena *arena, FrayError *error);
FrayJob *atlas_job(Atlas *atlas);

/// The job must be done.
void atlas_destroy(Atlas *atlas);

/// The cost to a team's flag spot from any cell, in the air and inside blocks too.
int atlas_cost(const Atlas *atlas, int team, FrayCell from);

/// Takes one step of the cheapest way to that spot. False if there is none left to take.
bool atlas_descend(const Atlas *atlas, int team, FrayCell *at);
