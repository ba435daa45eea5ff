// The rig that all wings have, and the clips that they share (GEAR-12 to GEAR-15).
#include "gear/gear.h"

#include <stdio.h>
#include <string.h>

#define WIDEST_M 8.0f
#define BEATS_A_SECOND 1.7f

enum { SEGMENTS = 4, KEYS = 4 };

/// For the left side, from the shoulder out: twist, sweep and flap, in degrees.
static const Vec3 clips[FRAY_WING_CLIPS][KEYS][SEGMENTS] = {
    [FRAY_WING_CLIP_FOLDED] = {{{0, 40, 42}, {0, 38, 16}, {0, 30, -38}, {0, 26, -62}}},
    [FRAY_WING_CLIP_FLAP] = {{{-20, 8, 46}, {-22, 6, 44}, {-24, 8, 34}, {-24, 12, 22}},
                             {{-30, -4, 8}, {-34, -6, 14}, {-38, -4, 26}, {-40, 0, 36}},
                             {{-26, -4, -26}, {-28, -8, -34}, {-28, -6, -34}, {-26, -2, -24}},
                             {{-14, 14, 16}, {-12, 16, 2}, {-10, 26, -22}, {-10, 34, -40}}},
    [FRAY_WING_CLIP_SOAR] = {{{-28, 4, 16}, {-30, 2, 10}, {-30, 4, 6}, {-30, 8, 10}},
                             {{-28, 4, 19}, {-30, 2, 13}, {-30, 4, 8}, {-30, 8, 9}},
                             {{-28, 4, 16}, {-30, 2, 12}, {-30, 4, 11}, {-30, 8, 15}},
                             {{-28, 4, 13}, {-30, 2, 8}, {-30, 4, 7}, {-30, 8, 14}}},
    [FRAY_WING_CLIP_DIVE] = {{{-10, 38, 34}, {-10, 46, 40}, {-10, 54, 48}, {-10, 58, 54}},
                             {{-10, 38, 35}, {-10, 46, 42}, {-10, 54, 45}, {-10, 58, 58}},
                             {{-10, 38, 34}, {-10, 46, 40}, {-10, 54, 50}, {-10, 58, 52}},
                             {{-10, 38, 33}, {-10, 46, 38}, {-10, 54, 46}, {-10, 58, 57}}},
};

const char *fray_wing_clip_name(FrayWingClip clip) {
    static const char names[FRAY_WING_CLIPS][8] = {"folded", "flap", "soar", "dive"};
    return names[clip];
}

static int parent_of(const FrayModel *wings, int joint) {
    int node = wings->nodes.items[wings->joints.items[joint].node].parent;
    for (int other = 0; other < (int)wings->joints.count; other++)
        if (wings->joints.items[other].node == node)
            return other;
    return -1;
}

static int twin_of(const FrayModel *wings, int joint) {
    const char *name = fray_joint_name(wings, joint);
    char wanted[FRAY_MODEL_NAME_SIZE + 1];
    bool is_left = strncmp(name, "Left", 4) == 0;
    if (!is_left && strncmp(name, "Right", 5) != 0)
        return parent_of(wings, joint) < 0 ? joint : -1;
    snprintf(wanted, sizeof wanted, "%s%s", is_left ? "Right" : "Left", name + (is_left ? 4 : 5));
    for (int other = 0; other < (int)wings->joints.count; other++)
        if (strcmp(fray_joint_name(wings, other), wanted) == 0)
            return other;
    return -1;
}

static Vec3 head_of(const FrayModel *wings, int joint) {
    return affine_inverse(wings->joints.items[joint].inverse_bind).origin;
}

static bool check_bone(const FrayModel *wings, int joint, FrayError *error) {
    const char *name = fray_joint_name(wings, joint);
    int parent = parent_of(wings, joint), twin = twin_of(wings, joint);
    FOR_EACH (const FrayChannel, channel, wings->channels)
        if (parent < 0 && channel->node == wings->joints.items[joint].node)
            return fray_fail(error, "a wing's root must never be animated, and \"%s\" is", name);
    if (parent < 0)
        return true;
    if (strncmp(name, "Left", 4) != 0 && strncmp(name, "Right", 5) != 0)
        return fray_fail(error, "every bone of a wing but its root must start with Left or Right, and \"%s\" does not",
                         name);
    Vec3 head = head_of(wings, joint);
    if (twin < 0 || parent_of(wings, twin) != twin_of(wings, parent) ||
        v3_distance(head_of(wings, twin), v3(-head.x, head.y, head.z)) > 0.01f)
        return fray_fail(error, "a wing's chains must be symmetric, and \"%s\" has no twin across x = 0", name);
    return true;
}

bool fray_wings_check(const FrayModel *wings, FrayError *error) {
    int count = (int)wings->joints.count, roots = 0;
    if (count < 2 || count > FRAY_WING_MAX_BONES || count != wings->bone_count)
        return fray_fail(error, "a wing is one skin of 2 to %d bones, and this has %d joints", FRAY_WING_MAX_BONES,
                         count);
    for (int joint = 0; joint < count; joint++)
        roots += parent_of(wings, joint) < 0;
    if (roots != 1)
        return fray_fail(
            error, "a wing must have one root, with each other bone the child of a bone; this has %d roots", roots);
    for (int joint = 0; joint < count; joint++)
        if (!check_bone(wings, joint, error))
            return false;
    float span_m = box_longest(fray_model_box(wings, NULL));
    return span_m <= WIDEST_M || fray_fail(error, "a wing may span 8 m, and this spans %.3g", span_m);
}

void fray_wings_advance(FrayWingState *state, bool is_flying, float climb_mps, float seconds) {
    FrayWingClip wanted = !is_flying          ? FRAY_WING_CLIP_FOLDED
                          : climb_mps > -1.5f ? FRAY_WING_CLIP_FLAP
                          : climb_mps > -8    ? FRAY_WING_CLIP_SOAR
                                              : FRAY_WING_CLIP_DIVE;
    float open = 0;
    for (FrayWingClip clip = FRAY_WING_CLIP_FLAP; clip < FRAY_WING_CLIPS; clip++) {
        float share = ease(state->shares[clip], clip == wanted, is_flying ? 11 : 6, seconds);
        open += state->shares[clip] = clip != wanted && share < 0.002f ? 0 : share;
    }
    state->phase = open > 0 ? fmodf(state->phase + BEATS_A_SECOND * seconds, 1) : 0;
}

static Vec3 angles_of(const FrayWingState *state, int segment) {
    int key = floor_int(state->phase * KEYS);
    float t = state->phase * KEYS - (float)key;
    // A Catmull-Rom curve through the keys.
    const float weights[4] = {((-t + 2) * t - 1) * t / 2, ((3 * t - 5) * t * t + 2) / 2, ((-3 * t + 4) * t + 1) * t / 2,
                              (t - 1) * t * t / 2};
    Vec3 folded = clips[FRAY_WING_CLIP_FOLDED][0][segment], angles = folded;
    for (FrayWingClip clip = FRAY_WING_CLIP_FLAP; clip < FRAY_WING_CLIPS; clip++)
        for (int i = 0; i < 4; i++)
            angles = v3_along(angles, v3_sub(clips[clip][(key + i + KEYS - 1) & (KEYS - 1)][segment], folded),
                              weights[i] * state->shares[clip]);
    return v3_scale(angles, DEGREES);
}

void fray_wings_pose(const FrayModel *wings, const FrayWingState *state, FrayMatrix *matrices) {
    int count = min_int((int)wings->joints.count, FRAY_WING_MAX_BONES), parents[FRAY_WING_MAX_BONES],
        depths[FRAY_WING_MAX_BONES] = {0};
    for (int joint = 0; joint < count; joint++) {
        parents[joint] = parent_of(wings, joint);
        matrices[joint] = NO_CHANGE;
    }
    for (int depth = 0, posed = 1; posed > 0; depth++) {
        Vec3 angles = angles_of(state, min_int(depth, SEGMENTS - 1));
        posed = 0;
        for (int joint = 0; joint < count; joint++) {
            int parent = parents[joint];
            if (parent < 0 || parent >= count || depths[parent] != depth || (depth == 0 && parents[parent] >= 0))
                continue;
            float side = *fray_joint_name(wings, joint) == 'L' ? 1 : -1;
            FrayQuat turn = quat_mul(quat_about(v3(0, side * angles.y, 0)),
                                     quat_mul(quat_about(v3(0, 0, side * angles.z)), quat_about(v3(-angles.x, 0, 0))));
            Vec3 head = head_of(wings, joint);
            matrices[joint] = affine_mul(affine_of(affine_point(&matrices[parent], head), turn, v3(1, 1, 1)),
                                         affine_move(v3_scale(head, -1)));
            depths[joint] = depth + 1;
            posed++;
        }
    }
}
