// What the parts of the dynamics share.
#pragma once

#include "base/memory.h"
#include "base/pose.h"
#include "fray/dynamics.h"
#include "physics/physics.h"

enum { SUPPORTS = 4, MAX_IMPACTS = 12 };

#define LONGEST_STEP_S 0.1f

typedef enum BodyState {
    BODY_FIXED,    ///< Standing, or at rest.
    BODY_LIVE,     ///< In the solver.
    BODY_COASTING, ///< Over the budget: a point that flies until it meets something fixed.
} BodyState;

typedef struct Body {
    FrayPieceId id; ///< 0 for none.
    uint32_t revision;
    Rigid *rigid;
    BodyState state;
    bool is_shard, is_listed;
    float radius_m, clearance_m;

    FrayPose anchor; ///< Where it was when it last moved much.
    float still_s, awake_s;
    float unheard_s, heard_mps;  ///< Since its last impact, and how hard that was.
    const RigidContact *hardest; ///< Of this step.
    bool is_touching;
    FrayPieceId supports[SUPPORTS]; ///< What it last touched, the latest first.
    bool bears;                     ///< Something may have come to rest on it,
    FrayPose bearing;               ///< when it was here.
} Body;

typedef struct Tile Tile;

struct FrayDynamics {
    FrayScene *scene;
    Physics *physics;
    float gravity_mps2;
    int budget, live_shards;
    FRAY_LIST(Body) bodies;     ///< By slot.
    FRAY_LIST(uint32_t) moving; ///< Slots, of which some may have stopped.
    FRAY_LIST(FrayPieceId) unsupported;
    FRAY_LIST(Tile) tiles;
    uint64_t laid[64]; ///< A bit for each tile of terrain that is among them.
    FrayColliders colliders;
    FrayImpact impacts[MAX_IMPACTS];
    size_t impact_count;
};

/// NULL for the ground, terrain, a walker or a piece that is gone.
static inline Body *dynamics_body(const FrayDynamics *dynamics, FrayPieceId id) {
    uint32_t slot = fray_piece_slot(id);
    return id && slot < dynamics->bodies.count && dynamics->bodies.items[slot].id == id ? &dynamics->bodies.items[slot]
                                                                                        : NULL;
}

void fray_body_enter(FrayDynamics *dynamics, Body *body, BodyState state, const FrayMotion *motion);

/// Notes what lies on a body that has moved, changed or gone. It wakes at the next fray_dynamics_wake.
void fray_body_give_way(FrayDynamics *dynamics, Body *body);
bool fray_dynamics_wake(FrayDynamics *dynamics, FrayError *error);

/// Gives bodies to the terrain near a point, at any height.
bool fray_tiles_lay(FrayDynamics *dynamics, Vec3 centre, float reach_m, FrayError *error);

/// Follows the terrain's edits, and notes what lay on the blocks that have gone.
bool fray_tiles_refresh(FrayDynamics *dynamics, FrayError *error);
void fray_tiles_free(FrayDynamics *dynamics);

static inline bool dynamics_check_seconds(float seconds, FrayError *error) {
    return (seconds > 0 && seconds <= LONGEST_STEP_S) ||
           fray_fail(error, "a step of %g s: it must be above 0 and at most %g", seconds, LONGEST_STEP_S);
}
