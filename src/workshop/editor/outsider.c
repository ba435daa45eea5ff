#include "workshop/editor/outsider.h"

#include "base/box.h"
#include "base/text.h"
#include "formats/gltf/gltf.h"

#include <stdio.h>
#include <string.h>

#define LENGTH_M 1.8f
#define SAMPLE_HZ 30.0f

static const FrayMatrix *rest_of(const Outsider *outsider, int node) {
    return &outsider->rest[outsider->model->joints.count + (size_t)node];
}

static void find_place(Outsider *outsider, const FrayWearer *wearer) {
    FrayMatrix own = {v3_cross(wearer->front, wearer->up), wearer->up, .z = v3_scale(wearer->front, -1)};
    FrayMatrix turn = affine_rigid_inverse(&own);
    FrayBox stored = fray_model_box(outsider->model, outsider->rest), box = EMPTY_BOX;
    box_add(&box, affine_point(&turn, stored.low));
    box_add(&box, affine_point(&turn, stored.high));
    Vec3 middle = box_middle(box);
    outsider->place = affine_mul(affine_grow(LENGTH_M / max_float(box_longest(box), 1e-9f)),
                                 affine_mul(affine_move(v3(-middle.x, -box.low.y, -middle.z)), turn));
}

static int bone_at(const Outsider *outsider, int node) {
    int bone = outsider->skeleton.count - 1;
    while (bone >= 0 && outsider->nodes[bone] != node)
        bone--;
    return bone;
}

/// Names lose their tool's prefix. As they will be keys of a clip, each differs from the rest and from a clip's own.
static void add_bone(Outsider *outsider, int node) {
    const FrayNode *nodes = outsider->model->nodes.items;
    FraySkeleton *skeleton = &outsider->skeleton;
    FrayBone bone = {.parent = -1, affine_point(&outsider->place, rest_of(outsider, node)->origin)};
    const char *colon = strrchr(nodes[node].name, ':'), *name = colon ? colon + 1 : nodes[node].name;
    fray_text_copy(bone.name, sizeof bone.name, name);
    bool is_taken =
        !*name || fray_text_equal(name, "seconds") || fray_text_equal(name, "loops") || fray_text_equal(name, "flies");
    for (unsigned char number = 1; is_taken || fray_skeleton_find(skeleton, bone.name) >= 0; number++, is_taken = false)
        snprintf(bone.name, sizeof bone.name, "bone %d", number);
    for (int above = nodes[node].parent; above >= 0 && bone.parent < 0; above = nodes[above].parent)
        bone.parent = bone_at(outsider, above);
    bone.parent = skeleton->count ? max_int(bone.parent, 0) : -1;
    outsider->nodes[skeleton->count] = node;
    skeleton->bones[skeleton->count++] = bone;
}

/// A bone ends among its children, and the last of a limb goes on the way that it came.
static void find_tips(FraySkeleton *skeleton) {
    for (int i = 0; i < skeleton->count; i++) {
        FrayBone *bone = &skeleton->bones[i];
        int children = 0;
        bone->to = i ? v3_lerp(skeleton->bones[bone->parent].from, bone->from, 1.5f) : v3_above(bone->from, 0.1f);
        for (const FrayBone *child = bone + 1; child < skeleton->bones + skeleton->count; child++)
            if (child->parent == i)
                bone->to = v3_lerp(bone->to, child->from, 1 / (float)++children);
    }
}

bool outsider_init(Outsider *outsider, const FrayWearer *wearer, FrayError *error) {
    const FrayModel *model = wearer->model;
    *outsider = (Outsider){model, .rest = fray_model_pose(model, -1, 0, error), fray_model_pose(model, -1, 0, error)};
    int *depths =
        outsider->rest && outsider->posed ? fray_allocate(2 * model->nodes.count + 2, sizeof *depths, error) : NULL;
    if (!depths)
        return false;
    int *tally = depths + model->nodes.count, deepest = 0; // Of the bones at each depth.
    find_place(outsider, wearer);
    FOR_EACH (const FrayJoint, joint, model->joints)
        depths[joint->node] |= joint->is_bone;
    for (size_t i = 0; i < model->nodes.count; i++) { // A node that is no bone keeps its parent's depth, below zero.
        int parent = model->nodes.items[i].parent, above = parent < 0 ? 0 : abs(depths[parent]);
        depths[i] = depths[i] ? above + 1 : -above;
        tally[max_int(depths[i], 0)]++;
    }
    for (int count = 0; deepest < (int)model->nodes.count && count + tally[deepest + 1] <= FRAY_MAX_BONES;)
        count += tally[++deepest];
    for (size_t i = 0; i < model->nodes.count; i++)
        if (depths[i] > 0 && depths[i] <= deepest)
            add_bone(outsider, (int)i);
    free(depths);
    find_tips(&outsider->skeleton);
    return outsider->skeleton.count > 0 ||
           fray_fail(error, "it needs a skin, with at most %d bones at its root", FRAY_MAX_BONES);
}

void outsider_free(Outsider *outsider) {
    free(outsider->rest);
    free(outsider->posed);
}

void outsider_sample(const Outsider *outsider, int animation, float time_s, FrayPosture *posture) {
    const FraySkeleton *skeleton = &outsider->skeleton;
    FrayMatrix *played = fray_model_pose(outsider->model, animation, time_s, NULL), matrices[FRAY_MAX_BONES];
    fray_posture_rest(posture, skeleton->count);
    for (int i = 0; played && i < skeleton->count; i++) {
        const FrayBone *bone = &skeleton->bones[i];
        FrayMatrix now =
            affine_mul(outsider->place, played[outsider->model->joints.count + (size_t)outsider->nodes[i]]);
        FrayMatrix change =
            affine_mul(now, affine_inverse(affine_mul(outsider->place, *rest_of(outsider, outsider->nodes[i]))));
        matrices[i] = affine_axes(change.x, change.y);
        matrices[i].origin = v3_sub(now.origin, affine_direction(&matrices[i], bone->from));
        FrayMatrix own = affine_mul(i ? affine_rigid_inverse(&matrices[bone->parent]) : NO_CHANGE, matrices[i]);
        posture->bones[i] = (FrayBonePose){own.x, own.y, v3_sub(affine_point(&own, bone->from), bone->from)};
    }
    free(played);
}

void outsider_pose(Outsider *outsider, const FrayMatrix *matrices) {
    const FrayModel *model = outsider->model;
    FrayMatrix *worlds = outsider->posed + model->joints.count, back = affine_inverse(outsider->place);
    for (int i = 0, bone = 0; i < (int)model->nodes.count; i++) {
        const FrayNode *node = &model->nodes.items[i];
        if (bone < outsider->skeleton.count && outsider->nodes[bone] == i)
            worlds[i] =
                affine_mul(affine_mul(back, matrices[bone++]), affine_mul(outsider->place, *rest_of(outsider, i)));
        else
            worlds[i] = affine_mul(node->parent < 0 ? NO_CHANGE : worlds[node->parent],
                                   affine_of(node->translation, node->rotation, node->scale));
    }
    for (size_t i = 0; i < model->joints.count; i++)
        outsider->posed[i] = affine_mul(worlds[model->joints.items[i].node], model->joints.items[i].inverse_bind);
}

bool outsider_animate(Outsider *outsider, const Reel *reel, const char *name, int animation, FrayModel *copy) {
    const FraySkeleton *skeleton = &outsider->skeleton;
    size_t count = 1 + (size_t)ceilf(reel->seconds * SAMPLE_HZ);
    FrayAnimation made = {"", copy->channels.count, 2 * (size_t)skeleton->count, reel->seconds};
    fray_text_copy(made.name, sizeof made.name, name);
    if (!fray_list_reserve(&copy->animations, 1) || !fray_list_reserve(&copy->channels, made.channel_count) ||
        !fray_list_reserve(&copy->keys, made.channel_count * count))
        return false;
    const FrayMatrix *worlds = outsider->posed + copy->joints.count;
    for (size_t i = 0; i < made.channel_count; i++)
        copy->channels.items[copy->channels.count++] =
            (FrayChannel){outsider->nodes[i / 2], i % 2 ? FRAY_CHANNEL_ROTATION : FRAY_CHANNEL_TRANSLATION,
                          copy->keys.count + i * count, count, false};
    for (size_t frame = 0; frame < count; frame++) {
        float time_s = reel->seconds * (float)frame / (float)(count - 1);
        FrayPosture posture;
        FrayMatrix matrices[FRAY_MAX_BONES];
        reel_sample(reel, skeleton->count, time_s, &posture);
        fray_skeleton_matrices(skeleton, &posture, (FrayPose){.rotation = NO_ROTATION}, matrices);
        outsider_pose(outsider, matrices);
        for (int bone = 0; bone < skeleton->count; bone++) {
            FrayNode node = copy->nodes.items[outsider->nodes[bone]];
            FrayKey *key = copy->keys.items + copy->keys.count + 2 * (size_t)bone * count + frame;
            fray_node_take_matrix(&node, affine_mul(node.parent < 0 ? NO_CHANGE : affine_inverse(worlds[node.parent]),
                                                    worlds[outsider->nodes[bone]]));
            key[0] = (FrayKey){time_s, {node.translation.x, node.translation.y, node.translation.z, 0}};
            key[count] = (FrayKey){time_s, node.rotation};
        }
    }
    copy->keys.count += made.channel_count * count;
    copy->animations.items[animation < 0 ? copy->animations.count++ : (size_t)animation] = made;
    return true;
}
