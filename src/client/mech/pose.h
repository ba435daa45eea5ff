// How a frame carries itself: the walk, the fixed poses of flight, and its aim (MECH-6 to 9). It is all for show.
#pragma once

#include "client/mech/models.h"
#include "fray/body.h"

typedef struct MechPose {
    FrayMatrix bones[MECH_BONES]; ///< In the world.
    FrayFoot feet[2];             ///< Left, then right. They are at the soles.
    int footfalls;                ///< A bit for each that has just landed.
    float phase;                  ///< Of the walk, from 0 to 1.
    float hips_yaw, chest_yaw, level_m;
    float pace, flight, dash, jet, squat, jolt, slump; ///< Each is eased, from 0 to 1.
    float ready[2], recoil[2], shield;
    Vec3 lean;
    bool has_begun;
} MechPose;

/// `feet` is where it is between ticks.
void mech_pose_advance(MechPose *pose, const FrameModel *model, const Sandbox *sandbox, const Mech *mech, Vec3 feet,
                       float seconds);

/// From the model's vertices to the world.
void mech_pose_skin(const MechPose *pose, const FrameModel *model, FrayMatrix skin[MECH_BONES]);
