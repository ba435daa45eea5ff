// A player as a ragdoll (BONE-6): tumbling, in a kip-up, or limp.
#pragma once

#include "arena/bodies/bodies.h"
#include "arena/movement/move.h"

/// A tumbler's position is this far below the middle of their hips.
#define HIPS_ABOVE_FEET_M 0.15f

/// The ragdoll is kept to these steps, so that it is cheap to send exactly.
enum { RAGDOLL_STEPS_A_METRE = 2048, RAGDOLL_STEPS_AN_AXIS = 2048, RAGDOLL_STEPS_A_SPEED = 128 };

typedef struct Tumble {
    FrayRagdoll ragdoll;
    int calm_ticks;
    FrayQuat sprawl[RAGDOLL_BONES]; ///< How each bone is turned: all that others need to draw it.
} Tumble;

typedef struct Tumbler {
    Tumble *tumble;
    Mover *mover;
    const Body *body;
    const FrayGrid *terrain;
} Tumbler;

typedef struct TumbleOutcome {
    float impact_mps, head_impact_mps;
} TumbleOutcome;

/// From any stance. `yaw` is the way that the player faces.
void tumble_begin(Tumbler tumbler, float yaw);

/// Pushes on the mover reach the ragdoll. One that is limp can be steered a little, and never gets up.
TumbleOutcome tumble_tick(Tumbler tumbler, bool is_limp, Vec3 steering);

/// Brings `sprawl` up to date with the ragdoll.
void tumble_note_sprawl(Tumble *tumble);

/// In a kip-up the mover leads, and the ragdoll is sprung to it.
void tumble_follow_kip(Tumbler tumbler);
