// Posing by hand, on the bone physics (TOOL-1): one point is pulled, and the body follows on its springs.
#pragma once

#include "workshop/editor/subject.h"

typedef struct Pull {
    FrayRagdollDef def;
    FrayRagdoll ragdoll;
    FrayPosture memory; ///< What the springs pull back to. The limb's is dragged along, so that it can go far.
    FrayRagdollStep step;
    int bone;
    Vec3 point;     ///< On that bone, at rest.
    uint64_t limb;  ///< The bones that give way.
    uint64_t moved; ///< Those, and the ones that lean.
} Pull;

/// Pulling the first bone carries the body, while the feet stay where they are.
void pull_begin(Pull *pull, const Subject *subject, const FrayPosture *posture, int bone, Vec3 point);
void pull_advance(Pull *pull, const Subject *subject, FrayPosture *posture, Vec3 target, float seconds);

/// Gives each bone in a ragdoll the axes that it has there; only those in `bones`.
void posture_follow(FrayPosture *posture, const FraySkeleton *skeleton, const FrayRagdoll *ragdoll,
                    const FrayRagdollDef *def, uint64_t bones);
