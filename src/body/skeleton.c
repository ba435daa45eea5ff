#include "fray/body.h"

#include "base/affine.h"

#include "base/text.h"

int fray_skeleton_find(const FraySkeleton *skeleton, const char *name) {
    for (int bone = 0; bone < skeleton->count; bone++)
        if (fray_text_equal(skeleton->bones[bone].name, name))
            return bone;
    return -1;
}

uint64_t fray_skeleton_branch(const FraySkeleton *skeleton, int bone) {
    if (bone < 0 || bone >= skeleton->count)
        return 0;
    uint64_t branch = (uint64_t)1 << bone;
    for (int other = bone + 1; other < skeleton->count; other++)
        branch |= (branch >> skeleton->bones[other].parent & 1) << other;
    return branch;
}

FrayBonePose fray_bone_pose(FrayQuat rotation, FrayVec3 shift) {
    return (FrayBonePose){quat_rotate(rotation, v3(1, 0, 0)), quat_rotate(rotation, V3_UP), shift};
}

void fray_posture_rest(FrayPosture *posture, int bone_count) {
    for (int bone = 0; bone < min_int(bone_count, FRAY_MAX_BONES); bone++)
        posture->bones[bone] = (FrayBonePose){{1, 0, 0}, {0, 1, 0}, {0, 0, 0}};
}

void fray_posture_mix(FrayPosture *posture, const FrayPosture *other, float share, uint64_t bones) {
    for (; bones; bones &= bones - 1) {
        FrayBonePose *own = &posture->bones[__builtin_ctzll(bones)];
        const FrayBonePose *theirs = &other->bones[__builtin_ctzll(bones)];
        *own = (FrayBonePose){v3_lerp(own->x, theirs->x, share), v3_lerp(own->y, theirs->y, share),
                              v3_lerp(own->shift, theirs->shift, share)};
    }
}

FrayMatrix fray_matrix_from_pose(FrayPose pose) {
    return (FrayMatrix){quat_rotate(pose.rotation, v3(1, 0, 0)), quat_rotate(pose.rotation, V3_UP),
                        quat_rotate(pose.rotation, v3(0, 0, 1)), pose.position};
}

void fray_skeleton_matrices(const FraySkeleton *skeleton, const FrayPosture *posture, FrayPose place,
                            FrayMatrix *matrices) {
    FrayMatrix model = fray_matrix_from_pose(place);
    for (int i = 0; i < skeleton->count; i++) {
        const FrayBone *bone = &skeleton->bones[i];
        const FrayBonePose *pose = &posture->bones[i];
        const FrayMatrix *parent = bone->parent < 0 ? &model : &matrices[bone->parent];
        FrayMatrix own = affine_axes(affine_direction(parent, pose->x), affine_direction(parent, pose->y));
        own.origin = v3_sub(affine_point(parent, v3_add(bone->from, pose->shift)), affine_direction(&own, bone->from));
        matrices[i] = own;
    }
}
