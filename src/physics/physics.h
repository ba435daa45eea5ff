// Rigid bodies over a level ground at y = 0: the seam to Bullet. It knows nothing of scenes, rest or budgets.
// Bullet keeps a few globals of its own, and does not survive a failed allocation.
#pragma once

#include "fray/base.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct Physics Physics;
typedef struct Rigid Rigid;

/// The ids of what is not a piece.
#define RIGID_GROUND ((uint64_t)0)
#define RIGID_WALKER UINT64_MAX
#define RIGID_TERRAIN (UINT64_MAX - 1)

Physics *fray_physics_create(float gravity_mps2);

/// Its bodies must be destroyed first.
void fray_physics_destroy(Physics *physics);

typedef enum RigidHeft {
    RIGID_HEAVY,
    RIGID_LIGHT,  ///< Walkers push it aside while it moves.
    RIGID_SLIGHT, ///< The same; but it passes through other moving shards, and at rest it stops nothing.
} RigidHeft;

typedef struct RigidDef {
    uint64_t id;
    const FrayVec3 *points; ///< Round the centre of mass.
    const uint32_t *ends;   ///< One past the last point of each hull.
    size_t hull_count;
    float mass_kg; ///< 0 if it will never move.
    float bounce;
    RigidHeft heft;
} RigidDef;

typedef enum RigidRole {
    RIGID_ABSENT, ///< It meets nothing. A new body is so.
    RIGID_FIXED,
    RIGID_MOVING,
} RigidRole;

Rigid *fray_rigid_create(const RigidDef *def);
void fray_rigid_destroy(Physics *physics, Rigid *rigid);
void fray_rigid_set(Physics *physics, Rigid *rigid, RigidRole role, const FrayMotion *motion);
FrayMotion fray_rigid_motion(const Rigid *rigid);

typedef struct RigidContact {
    uint64_t ids[2];
    FrayVec3 point;
    float speed_mps; ///< At which they were closing; but for a heavy body on a light one, how much it slowed.
} RigidContact;

/// Gives one contact for each pair of hulls that touch, sorted by ids. They last until the next step.
const RigidContact *fray_physics_step(Physics *physics, float seconds, size_t *count);

/// Visits the fixed bodies whose bounds come near a ball. The visitor may not change them.
void fray_physics_visit_fixed(Physics *physics, FrayVec3 centre, float radius_m,
                              void (*visit)(void *context, uint64_t id), void *context);

typedef struct RigidHit {
    uint64_t id;
    FrayVec3 normal;
    float share; ///< Of the way.
} RigidHit;

/// With no radius, a ray against what is fixed. With one, a ball against what a walker stands on.
bool fray_physics_cast(Physics *physics, FrayVec3 from, FrayVec3 to, float radius_m, RigidHit *hit);

/// An upright capsule.
typedef struct Capsule {
    FrayVec3 middle;
    float radius_m, height_m;
} Capsule;

/// The shortest move out of whatever stops walkers that the capsule is deepest in; zero if it is free.
FrayVec3 fray_physics_way_out(Physics *physics, Capsule capsule);

/// Moves the walker that light bodies bounce off, over the next step. Its size is set by the first call.
void fray_physics_drive_walker(Physics *physics, Capsule capsule);

#ifdef __cplusplus
}
#endif
