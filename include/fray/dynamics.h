// Moves a scene's loose pieces with Bullet. It is in a library of its own, libfray-dynamics, and uses only the calls of
// fray/scene.h, so a program may bring other physics instead. Pieces meet one another, terrain and the ground.
#ifndef FRAY_DYNAMICS_H
#define FRAY_DYNAMICS_H

#include "fray/scene.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { FRAY_LIVE_SHARDS = 300 };

typedef struct FrayDynamics FrayDynamics;

typedef struct FrayDynamicsDef {
    FrayScene *scene;   ///< Borrowed.
    float gravity_mps2; ///< 0 for 9.81.
    /// The most shards that tumble against one another at once. More fly simply, and stop where they land.
    /// 0 for FRAY_LIVE_SHARDS.
    int live_shards;
} FrayDynamicsDef;

FrayDynamics *fray_dynamics_create(const FrayDynamicsDef *def, FrayError *error);
void fray_dynamics_destroy(FrayDynamics *dynamics);

/// Takes in the scene's changes. A step does so itself: call this before forgetting any that came after it.
bool fray_dynamics_observe(FrayDynamics *dynamics, FrayError *error);

/// Moves the pieces, and tells the scene where they are and what they struck. At most 0.1 s; 1/60 s is best.
bool fray_dynamics_step(FrayDynamics *dynamics, float seconds, FrayError *error);

/// The number of shards that the budget counts.
int fray_dynamics_live_shards(const FrayDynamics *dynamics);

typedef struct FrayImpact {
    FrayVec3 point;
    float speed_mps, mass_kg;
    uint32_t solid; ///< Of the piece that struck.
} FrayImpact;

/// The hardest knocks of the last step, for sound and dust.
const FrayImpact *fray_dynamics_impacts(const FrayDynamics *dynamics, size_t *count);

/// Someone on foot, whom the caller steers by setting the velocity.
typedef struct FrayWalker {
    FrayVec3 feet, velocity;
    float radius_m, height_m;
    float step_m; ///< What it climbs without a jump.
    bool grounded;
    float gravity_mps2; ///< 0 for that of the dynamics.
    bool tramples;      ///< Flimsy structures do not stop it.
} FrayWalker;

/// Moves a walker under gravity, sliding along walls and over rubble, of terrain, solids and structures alike. Flying
/// shards bounce off the last one moved.
bool fray_dynamics_walk(FrayDynamics *dynamics, FrayWalker *walker, float seconds, FrayError *error);

#ifdef __cplusplus
}
#endif

#endif
