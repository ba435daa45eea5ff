// Short paths over the terrain as it is, which may dig, bridge and climb.
#pragma once

#include "arena/bots/atlas.h"

enum { MAX_PATH = 48 };

typedef struct Goal {
    int base; ///< The team whose flag spot to follow the atlas to, or NOBODY to make for `cell`.
    FrayCell cell;
    bool bores; ///< Straight through, where it would otherwise go round.
} Goal;

static inline Goal goal_at(Vec3 point) {
    return (Goal){NOBODY, .cell = cell_at(v3_above(point, 0.01f))};
}

static inline Vec3 goal_point(const Arena *arena, Goal goal) {
    return cell_floor(goal.base == NOBODY ? goal.cell : arena->layout.bases[goal.base].flag);
}

/// Cells for the feet, each beside, above or below the last. The first is the start.
typedef struct Path {
    FrayCell cells[MAX_PATH];
    int count;
} Path;

typedef struct Finder Finder;

Finder *finder_create(FrayError *error);

/// Finds the next stretch towards a goal, within a fixed budget.
/// With more `impatience`, from 0 up, it looks less for a way round and goes through instead.
void finder_search(Finder *finder, const Arena *arena, const Atlas *atlas, const Player *player, Goal goal,
                   int impatience, Path *path);

/// The cells of each column that must be empty for a move.
void path_clearance(FrayCell from, FrayCell to, Column *here, Column *there);
