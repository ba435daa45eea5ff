// Bone physics, for ragdolls and for what jiggles. Every constraint is a spring, and there are no angles.
// What the bones collide with comes in by a callback.
#ifndef FRAY_BODY_RAGDOLL_H
#define FRAY_BODY_RAGDOLL_H

#include "fray/body.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { FRAY_RAGDOLL_MAX_BONES = 16, FRAY_MAX_TOUCHES = 12, FRAY_MAX_TUGS = 4 };

/// A bone is its own collider: an ellipsoid round its centre of mass. Points and directions are those at rest.
typedef struct FrayRagBoneDef {
    int bone;   ///< In the skeleton.
    int parent; ///< An earlier one in this def, or -1.
    FrayVec3 joint, centre, radii;
    float mass_kg;   ///< With 0 it follows the animation, and drags its children along.
    float tone_hz;   ///< Of the muscle that pulls it to the animation.
    FrayVec3 middle; ///< Its unit direction from the joint may stray `slack` from this one.
    float slack;
    bool is_hinge; ///< It turns only about x.
} FrayRagBoneDef;

typedef struct FrayRagdollDef {
    FrayRagBoneDef bones[FRAY_RAGDOLL_MAX_BONES];
    int count;
} FrayRagdollDef;

typedef struct FrayRagBone {
    FrayVec3 origin, x, y;
    FrayVec3 velocity;
    FrayVec3 spin; ///< How fast x moves along y, x along z, and y along z.
} FrayRagBone;

/// Plain data.
typedef struct FrayRagdoll {
    FrayRagBone bones[FRAY_RAGDOLL_MAX_BONES];
} FrayRagdoll;

/// A plane near a point, with all of some obstacle behind it.
typedef struct FrayTouch {
    FrayVec3 normal;
    float distance_m;
} FrayTouch;

#define FRAY_MAX_FEEL_M 0.55f

/// Lists at most FRAY_MAX_TOUCHES planes that hide all within `reach_m` of a point, and returns how many; or -1 if the
/// point is inside something.
typedef int FrayFeel(const void *context, FrayVec3 point, float reach_m, FrayTouch *touches);

/// Pulls a point of a bone to a place, as a hand would.
typedef struct FrayTug {
    int bone;       ///< In the def.
    FrayVec3 point; ///< At rest.
    FrayVec3 target;
    float most_newtons;
} FrayTug;

typedef struct FrayRagdollStep {
    float seconds;
    const FrayMatrix *animation; ///< Skinning matrices for the whole skeleton.
    float tone;                  ///< Scales every muscle: 0 is limp.
    float lead_hz;               ///< Of a spring from the first bone to its place in the animation; 0 for none.
    float gravity_mps2;
    float drag;     ///< The share of speed lost in a second.
    FrayFeel *feel; ///< May be NULL.
    const void *context;
    FrayTug tugs[FRAY_MAX_TUGS];
    int tug_count;
} FrayRagdollStep;

typedef struct FrayRagdollReport {
    int steps; ///< That the time was cut into.
    bool is_supported;
    /// Each bone's hardest hit: its speed into the surface, or the whole body's if that is less.
    float impact_mps[FRAY_RAGDOLL_MAX_BONES];
} FrayRagdollReport;

/// Puts the bones where skinning matrices have them, all at one velocity.
void fray_ragdoll_start(FrayRagdoll *ragdoll, const FrayRagdollDef *def, const FrayMatrix *matrices, FrayVec3 velocity);

/// No bone's origin ever moves into an obstacle. One that is buried or snagged is pulled back to its parent's.
FrayRagdollReport fray_ragdoll_step(FrayRagdoll *ragdoll, const FrayRagdollDef *def, const FrayRagdollStep *step);

void fray_ragdoll_push(FrayRagdoll *ragdoll, const FrayRagdollDef *def, FrayVec3 velocity);
void fray_ragdoll_shift(FrayRagdoll *ragdoll, const FrayRagdollDef *def, FrayVec3 offset);

/// Of the centre of mass.
FrayVec3 fray_ragdoll_velocity(const FrayRagdoll *ragdoll, const FrayRagdollDef *def);

/// The skinning matrix of one of the def's bones.
FrayMatrix fray_ragdoll_matrix(const FrayRagdoll *ragdoll, const FrayRagdollDef *def, int index);

#ifdef __cplusplus
}
#endif

#endif
