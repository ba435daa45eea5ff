// How a player moves among blocks (MOVE, STANCE-1). It needs only the terrain, so a client can predict with it.
#pragma once

#include "voxel/grid.h"
#include "world/command.h"
#include "world/world.h"

/// 100% speed.
#define FULL_SPEED_MPS 3.0f

/// A little under 1 by 3 blocks, so that gaps of that size are easy to enter.
#define BODY_RADIUS_M 0.24f
#define BODY_STANDING_M 1.7f
#define BODY_CROUCHED_M 1.15f

typedef struct Mover {
    Vec3 position; ///< Of the feet.
    Vec3 velocity;
    bool grounded, crouched, sprinting;
    bool vaulting; ///< In the automatic jump onto a step of two blocks.
} Mover;

/// Each is 1 for 100%.
typedef struct Pace {
    float jog, sprint;
    float speed, agility;
} Pace;

typedef struct MoveOutcome {
    bool jumped, bounced;
    float landing_mps;
    float stepped_m; ///< A jump in height that the view should smooth over.
} MoveOutcome;

typedef struct Box {
    Vec3 low, high;
} Box;

MoveOutcome move_tick(Mover *mover, const Command *command, Pace pace, const FrayGrid *terrain);

void mover_push(Mover *mover, Vec3 velocity);
bool mover_is_supported(const Mover *mover, const FrayGrid *terrain);

/// The cells that a body is in, corners included.
void mover_cells(const Mover *mover, FrayCell *low, FrayCell *high);

/// What can be stood on or bumped into: the sea bed is under every column, and a wall is round the map.
static inline Column solid_column(const FrayGrid *terrain, int x, int z) {
    return grid_contains(terrain, x, z) ? terrain->columns[grid_index(terrain, x, z)] | 1 : ~(Column)0;
}

/// MAP-4: the sea fills layer 1.
static inline bool is_in_sea(Vec3 feet) {
    return feet.y < 1.9f * FRAY_BLOCK_M;
}

static inline float mover_height(const Mover *mover) {
    return mover->crouched ? BODY_CROUCHED_M : BODY_STANDING_M;
}

static inline Vec3 mover_eye(const Mover *mover) {
    return v3_above(mover->position, mover_height(mover) - 0.2f);
}

static inline Vec3 mover_chest(const Mover *mover) {
    return v3_above(mover->position, mover_height(mover) * 0.6f);
}

static inline FrayCell mover_cell(const Mover *mover) {
    return cell_at(v3_above(mover->position, 0.01f));
}

/// What shots and blades must touch: a full block wide.
static inline Box mover_hit_box(const Mover *mover) {
    const float half = FRAY_BLOCK_M / 2;
    return (Box){v3_sub(mover->position, v3(half, 0, half)),
                 v3_add(mover->position, v3(half, mover_height(mover), half))};
}

static inline Vec3 box_nearest(Box box, Vec3 point) {
    return v3(clamp(point.x, box.low.x, box.high.x), clamp(point.y, box.low.y, box.high.y),
              clamp(point.z, box.low.z, box.high.z));
}
