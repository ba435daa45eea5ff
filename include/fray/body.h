// Skeletons, clips and their blending, for anything that is animated. Lengths are in metres, in the model's own space:
// it stands on y = 0 and faces -z.
#ifndef FRAY_BODY_H
#define FRAY_BODY_H

#include "fray/base.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { FRAY_MAX_BONES = 64, FRAY_NAME_SIZE = 32, FRAY_ANIMATOR_LAYERS = 3 };

/// At rest, every bone has the axes of the model.
typedef struct FrayBone {
    char name[FRAY_NAME_SIZE];
    int parent;        ///< An earlier bone; -1 for the first.
    FrayVec3 from, to; ///< It turns about the first.
    float radius_m;
    bool is_limb; ///< A limb, tail or head starts here.
} FrayBone;

typedef struct FraySkeleton {
    FrayBone bones[FRAY_MAX_BONES];
    int count;
} FraySkeleton;

/// In any letter case; -1 if there is none.
int fray_skeleton_find(const FraySkeleton *skeleton, const char *name);

/// A bone and all that hang from it, a bit for each.
uint64_t fray_skeleton_branch(const FraySkeleton *skeleton, int bone);

/// A bone against its parent: where two of its axes point, and how far it has shifted. There are no angles, so poses
/// blend by plain weighted sums; the axes are made square again when matrices are built.
typedef struct FrayBonePose {
    FrayVec3 x, y, shift;
} FrayBonePose;

FrayBonePose fray_bone_pose(FrayQuat rotation, FrayVec3 shift);

typedef struct FrayPosture {
    FrayBonePose bones[FRAY_MAX_BONES];
} FrayPosture;

void fray_posture_rest(FrayPosture *posture, int bone_count);

/// Moves some bones, a bit for each, part of the way to another posture: for aiming an arm while the legs walk.
void fray_posture_mix(FrayPosture *posture, const FrayPosture *other, float share, uint64_t bones);

/// Keyframes, evenly spaced. A loop's last runs on into its first; any other clip holds its last.
typedef struct FrayClip {
    char name[FRAY_NAME_SIZE];
    float length_s;
    bool loops;
    float speed_mps; ///< Over the ground, at which the feet do not slip.
    int frame_count, bone_count;
    const FrayBonePose *frames; ///< Frame after frame.
} FrayClip;

void fray_clip_sample(const FrayClip *clip, float time_s, FrayPosture *posture);

/// The keyframe nearest to a time, and the time of a keyframe.
int fray_clip_frame_at(const FrayClip *clip, float time_s);
float fray_clip_time_of(const FrayClip *clip, int frame);

/// A skeleton and its clips.
typedef struct FrayRig {
    FraySkeleton skeleton;
    const FrayClip *clips;
    int clip_count;
} FrayRig;

/// In any letter case; -1 if there is none.
int fray_rig_find_clip(const FrayRig *rig, const char *name);

typedef struct FrayLayer {
    int clip;
    float time_s, weight;
} FrayLayer;

/// Plays a rig's clips, and fades from one to the next. It is plain data. Zero is the rest pose.
typedef struct FrayAnimator {
    FrayLayer layers[FRAY_ANIMATOR_LAYERS]; ///< The newest first.
    int layer_count;
    float fade_s;
} FrayAnimator;

/// Starts a clip, unless it is already the newest or is negative.
void fray_animator_play(FrayAnimator *animator, int clip, float fade_s);
void fray_animator_advance(FrayAnimator *animator, const FrayRig *rig, float seconds);
void fray_animator_sample(const FrayAnimator *animator, const FrayRig *rig, FrayPosture *posture);

FrayMatrix fray_matrix_from_pose(FrayPose pose);

/// A skinning matrix for each bone: from a point at rest to where it is, in a model that stands at `place`.
void fray_skeleton_matrices(const FraySkeleton *skeleton, const FrayPosture *posture, FrayPose place,
                            FrayMatrix *matrices);

/// Gives a bone the axes `x` and `y` in the world, whatever its parent does. `matrices` are those of the posture.
void fray_posture_point(FrayPosture *posture, const FraySkeleton *skeleton, const FrayMatrix *matrices, int bone,
                        FrayVec3 x, FrayVec3 y);

typedef struct FrayReach {
    int end;         ///< A hand or foot. Its parent and grandparent turn.
    FrayVec3 target; ///< For its joint.
    FrayVec3 bend;   ///< The way that the elbow or knee should point.
    bool is_knee;    ///< At rest it would bend towards -z, where an elbow bends towards +z.
    float share;     ///< Of the way from the posture as it was.
} FrayReach;

/// Two-bone inverse kinematics, in the space of `matrices`, which are those of the posture and are left stale.
void fray_posture_reach(FrayPosture *posture, const FraySkeleton *skeleton, const FrayMatrix *matrices,
                        FrayReach reach);

/// Where the knee or elbow of a limb is, bent the way of `bend`. If its end is out of reach, it is straight.
FrayVec3 fray_limb_joint(FrayVec3 root, FrayVec3 end, float upper_m, float lower_m, FrayVec3 bend);

/// A foot that stays exactly where it was put down.
typedef struct FrayFoot {
    FrayVec3 position;
    float yaw, swing;
    FrayVec3 lifted_from;
    float lifted_yaw;
} FrayFoot;

/// While `swing` goes from 0 to 1, it arcs towards a landing that may keep changing. At 0 or below it is planted.
/// Returns true as it lands.
bool fray_foot_step(FrayFoot *foot, float swing, FrayVec3 landing, float yaw, float lift_m);

#ifdef __cplusplus
}
#endif

#endif
