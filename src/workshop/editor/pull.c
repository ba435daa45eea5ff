#include "workshop/editor/pull.h"

#include "base/text.h"

#define STEP_S (1.0f / 60)
#define HAND_NEWTONS 110.0f
#define FOOT_NEWTONS 2000.0f
#define TONE 0.5f
#define LEANING_TONE 0.3f ///< Of the trunk, when a limb is pulled.
#define LEASH 0.6f        ///< How far the axes of a limb may be from its memory of them.
#define DRAG 12.0f

static void pose(const FraySkeleton *skeleton, const FrayPosture *posture, FrayMatrix *matrices) {
    fray_skeleton_matrices(skeleton, posture, (FrayPose){.rotation = NO_ROTATION}, matrices);
}

static uint64_t line_of(const FraySkeleton *skeleton, int bone) {
    uint64_t line = 0;
    for (; bone >= 0; bone = skeleton->bones[bone].parent)
        line |= (uint64_t)1 << bone;
    return line;
}

/// The def's bone that is this one, or nearest above it.
static int carrier_of(const FrayRagdollDef *def, const FraySkeleton *skeleton, int bone) {
    for (; bone >= 0; bone = skeleton->bones[bone].parent)
        for (int i = 0; i < def->count; i++)
            if (def->bones[i].bone == bone)
                return i;
    return -1;
}

/// For a body with no ragdoll of its own. A bone weighs the more for all that hangs from it, so the trunk is stiffest.
static void make_ragdoll(FrayRagdollDef *def, const FraySkeleton *skeleton, uint64_t bones) {
    while (__builtin_popcountll(bones) > FRAY_RAGDOLL_MAX_BONES)
        bones &= bones - 1;
    for (def->count = 0; bones; bones &= bones - 1) {
        int index = __builtin_ctzll(bones), carried = __builtin_popcountll(fray_skeleton_branch(skeleton, index));
        const FrayBone *bone = &skeleton->bones[index];
        float share = (float)carried / (float)skeleton->count, radius = 0.1f + 0.3f * share;
        int parent = carrier_of(def, skeleton, bone->parent);
        def->bones[def->count++] = (FrayRagBoneDef){index,
                                                    parent,
                                                    bone->from,
                                                    v3_lerp(bone->from, bone->to, 0.5f),
                                                    {radius, radius, radius},
                                                    parent < 0 ? 0 : 2 + 20 * share,
                                                    7,
                                                    {0, 1, 0},
                                                    .slack = 3};
    }
}

static bool is_foot(const FraySkeleton *skeleton, int bone) {
    return bone > 0 && fray_text_matches(skeleton->bones[bone].name, "*foot*");
}

static void add_tug(Pull *pull, const FraySkeleton *skeleton, const FrayMatrix *matrices, int bone, Vec3 point,
                    float newtons) {
    int carrier = carrier_of(&pull->def, skeleton, bone);
    if (carrier < 0 || pull->step.tug_count == FRAY_MAX_TUGS)
        return;
    Vec3 target = affine_point(&matrices[bone], point);
    FrayMatrix inward = affine_rigid_inverse(&matrices[pull->def.bones[carrier].bone]);
    pull->step.tugs[pull->step.tug_count++] = (FrayTug){carrier, affine_point(&inward, target), target, newtons};
}

void pull_begin(Pull *pull, const Subject *subject, const FrayPosture *posture, int bone, Vec3 point) {
    const FraySkeleton *skeleton = subject->skeleton;
    FrayMatrix matrices[FRAY_MAX_BONES];
    uint64_t held = bone ? (uint64_t)1 << bone : 0;
    *pull = (Pull){.memory = *posture, {STEP_S, .tone = TONE, .drag = DRAG}, bone, point};
    for (int i = 1; bone == 0 && i < skeleton->count; i++)
        held |= (uint64_t)(is_foot(skeleton, i) && !is_foot(skeleton, skeleton->bones[i].parent)) << i;
    for (uint64_t left = held; left; left &= left - 1)
        pull->moved |= line_of(skeleton, __builtin_ctzll(left));
    for (int i = 1; i < skeleton->count; i++)
        pull->limb |= (uint64_t)(subject->twins[i] != i || subject->twins[bone] == bone) << i & pull->moved;
    if (subject->doll && subject->doll->ragdoll.count > 0)
        pull->def = subject->doll->ragdoll;
    else
        make_ragdoll(&pull->def, skeleton, pull->moved);
    pull->def.bones[0].mass_kg = 0;
    for (FrayRagBoneDef *def = pull->def.bones; def < pull->def.bones + pull->def.count; def++)
        def->tone_hz *= (pull->moved & ~pull->limb) >> def->bone & 1 ? LEANING_TONE : 1;
    pose(skeleton, posture, matrices);
    fray_ragdoll_start(&pull->ragdoll, &pull->def, matrices, v3(0, 0, 0));
    for (; held; held &= held - 1) {
        int each = __builtin_ctzll(held);
        add_tug(pull, skeleton, matrices, each, bone ? point : skeleton->bones[each].from,
                bone ? HAND_NEWTONS : FOOT_NEWTONS);
    }
}

void posture_follow(FrayPosture *posture, const FraySkeleton *skeleton, const FrayRagdoll *ragdoll,
                    const FrayRagdollDef *def, uint64_t bones) {
    FrayMatrix matrices[FRAY_MAX_BONES];
    for (int i = 0; i < def->count; i++)
        if (bones >> def->bones[i].bone & 1) {
            pose(skeleton, posture, matrices);
            fray_posture_point(posture, skeleton, matrices, def->bones[i].bone, ragdoll->bones[i].x,
                               ragdoll->bones[i].y);
        }
}

/// Feet that stay put also stay as flat as they were.
static void level_feet(const FraySkeleton *skeleton, const FrayMatrix *before, FrayPosture *posture) {
    FrayMatrix matrices[FRAY_MAX_BONES];
    pose(skeleton, posture, matrices);
    for (int i = 1; i < skeleton->count; i++)
        if (is_foot(skeleton, i) && !is_foot(skeleton, skeleton->bones[i].parent))
            fray_posture_point(posture, skeleton, matrices, i, before[i].x, before[i].y);
}

static void take_step(Pull *pull, const FraySkeleton *skeleton, FrayPosture *posture, Vec3 target) {
    FrayMatrix seen[FRAY_MAX_BONES], remembered[FRAY_MAX_BONES];
    pose(skeleton, posture, seen);
    Vec3 gap = v3_sub(target, affine_point(&seen[pull->bone], pull->point));
    FrayTug *tug = pull->step.tugs;
    if (pull->bone == 0) {
        pull->memory.bones->shift = posture->bones->shift = v3_add(posture->bones->shift, v3_limited(gap, 0.03f));
    } else if (pull->step.tug_count >
               0) { // The ragdoll has fewer joints than the body, so it is steered by what is seen.
        FrayMatrix carrier = fray_ragdoll_matrix(&pull->ragdoll, &pull->def, tug->bone);
        tug->target = v3_add(affine_point(&carrier, tug->point), gap);
    }
    pose(skeleton, &pull->memory, remembered);
    pull->step.animation = remembered;
    fray_ragdoll_step(&pull->ragdoll, &pull->def, &pull->step);
    pull->step.animation = NULL;
    posture_follow(posture, skeleton, &pull->ragdoll, &pull->def, pull->moved);
    for (uint64_t left = pull->limb; left; left &= left - 1) {
        const FrayBonePose *now = &posture->bones[__builtin_ctzll(left)],
                           *then = &pull->memory.bones[__builtin_ctzll(left)];
        float strayed = v3_distance(now->x, then->x) + v3_distance(now->y, then->y);
        fray_posture_mix(&pull->memory, posture, 1 - LEASH / max_float(strayed, LEASH), left & -left);
    }
    if (pull->bone == 0)
        level_feet(skeleton, seen, posture);
}

void pull_advance(Pull *pull, const Subject *subject, FrayPosture *posture, Vec3 target, float seconds) {
    for (int steps = max_int(round_int(seconds / STEP_S), 1); steps > 0; steps--)
        take_step(pull, subject->skeleton, posture, target);
}
