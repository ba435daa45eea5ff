// A skinned glTF, given a skeleton like a doll's: 1.8 m long, on the ground, facing -z, with the model's axes at rest.
#pragma once

#include "fray/gear.h"
#include "workshop/editor/reel.h"

typedef struct Outsider {
    const FrayModel *model;
    FraySkeleton skeleton;     ///< Of a larger rig it has the bones nearest to the root. The rest follow those.
    int nodes[FRAY_MAX_BONES]; ///< Of each bone.
    FrayMatrix place;          ///< From the model's space to the skeleton's.
    FrayMatrix *rest;          ///< As fray_model_pose gives it.
    FrayMatrix *posed;         ///< The same, from the last outsider_pose.
} Outsider;

/// It borrows the wearer's model.
bool outsider_init(Outsider *outsider, const FrayWearer *wearer, FrayError *error);
void outsider_free(Outsider *outsider);

/// One of the model's own animations.
void outsider_sample(const Outsider *outsider, int animation, float time_s, FrayPosture *posture);

/// From the skeleton's skinning matrices.
void outsider_pose(Outsider *outsider, const FrayMatrix *matrices);

/// Makes a reel an animation of a copy of the model: in place of one of its own, or with -1 a new one.
bool outsider_animate(Outsider *outsider, const Reel *reel, const char *name, int animation, FrayModel *copy);
