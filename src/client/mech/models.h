// The frames' one rig, and the models of frames, weapons and practice targets.
#pragma once

#include "fray/gear.h"
#include "sandbox/mech/mech.h"
#include "view/mech/plates.h"

/// From MECH_ARM on, the right follows the left.
typedef enum MechBone {
    MECH_HIPS,
    MECH_CHEST,
    MECH_HEAD,
    MECH_ARM,
    MECH_FOREARM = MECH_ARM + 2,
    MECH_HAND = MECH_FOREARM + 2,
    MECH_THIGH = MECH_HAND + 2,
    MECH_SHIN = MECH_THIGH + 2,
    MECH_FOOT = MECH_SHIN + 2,
    MECH_NOZZLE = MECH_FOOT + 2,
    MECH_RAM = MECH_NOZZLE + 2,
    MECH_UPPER_COVER = MECH_RAM + 2,
    MECH_LOWER_COVER = MECH_UPPER_COVER + 2,
    MECH_BONES = MECH_LOWER_COVER + 2
} MechBone;

typedef struct FrameModel {
    Machine machine;
    Vec3 joints[MECH_BONES]; ///< At rest, with straight limbs.
    FraySocket hardpoints[HARDPOINTS];
} FrameModel;

int mech_bone_parent(int bone);

/// Gives a model the first `count` bones of the rig.
bool mech_skeleton_add(FrayModel *model, const Vec3 *joints, int count);
bool frame_model_build(FrameModel *model, FrameId frame, FrayError *error);

/// For gear. It has a copy of the model.
FrayWearer *frame_wearer(FrameId frame, FrayError *error);

typedef struct Finish {
    const char *title;
    Colour colour;
} Finish;

extern const Finish paints[PAINTS], colourways[COLOURWAYS];

typedef enum Works { WORKS_STILL, WORKS_SPIN, WORKS_TURN_A_NOTCH, WORKS_OPEN } Works;

/// A weapon is a rigid piece in its socket's frame, in which it points along +z. Its second bone has its works.
typedef struct ArmLook {
    const Plate *plates;
    int count;
    float muzzle_m;
    Works works;
    Vec3 hinge;
    Colour glow; ///< Of its shots.
    float shot_m;
} ArmLook;

extern const ArmLook arm_looks[ARMS];

bool arm_model_build(Machine *machine, ArmId arm);
bool drone_model_build(Machine *machine);
