// Normalising a body, and carrying its animations over to the plain skeleton.
#include "gear/gear.h"

#include "formats/gltf/gltf.h"

#define SAMPLE_HZ 30.0f
#define LONGEST_S 120.0f
#define UNSEEN 1e-5f

static FrayQuat value_of(const FrayNode *node, FrayChannelKind kind) {
    Vec3 vector = kind == FRAY_CHANNEL_TRANSLATION ? node->translation : node->scale;
    return kind == FRAY_CHANNEL_ROTATION ? node->rotation : (FrayQuat){vector.x, vector.y, vector.z, 0};
}

static bool is_near(FrayQuat a, FrayQuat b) {
    return fabsf(a.x - b.x) + fabsf(a.y - b.y) + fabsf(a.z - b.z) + fabsf(a.w - b.w) < UNSEEN;
}

/// `samples` are the node's, `stride` apart. One that stays at rest gets no channel, but the first always turns, so
/// that the animation has one and keeps its length.
static bool add_channel(FrayModel *model, int node, FrayChannelKind kind, const FrayNode *samples, int count,
                        float length_s) {
    size_t stride = model->nodes.count;
    FrayChannel channel = {node, kind, model->keys.count, (size_t)count, false};
    bool moves = node == 0 && kind == FRAY_CHANNEL_ROTATION;
    if (!fray_list_reserve(&model->keys, count))
        return false;
    FrayQuat rest = value_of(&model->nodes.items[node], kind), last = rest;
    for (int i = 0; i < count; i++) {
        FrayQuat value = value_of(&samples[(size_t)i * stride], kind);
        if (kind == FRAY_CHANNEL_ROTATION && quat_dot(value, last) < 0)
            value = (FrayQuat){-value.x, -value.y, -value.z, -value.w};
        moves |= !is_near(value, rest);
        model->keys.items[channel.first + (size_t)i] =
            (FrayKey){length_s * (float)i / (float)(count - 1), last = value};
    }
    model->keys.count += moves ? channel.count : 0;
    return !moves || fray_list_push(&model->channels, channel);
}

/// The plain skeleton's nodes are the old model's bones, in their order.
static bool sample(const FrayModel *old, int animation, float time_s, const FrayModel *plain, FrayNode *nodes,
                   FrayError *error) {
    FrayMatrix *matrices = fray_model_pose(old, animation, time_s, error);
    bool *is_bone = matrices ? fray_allocate(old->nodes.count, sizeof *is_bone, error) : NULL, is_well = is_bone;
    if (is_well) {
        FrayMatrix *worlds = matrices + old->joints.count;
        FOR_EACH (const FrayJoint, joint, old->joints)
            is_bone[joint->node] |= joint->is_bone;
        for (size_t i = 0, kept = 0; i < old->nodes.count; i++)
            if (is_bone[i])
                worlds[kept++] = worlds[i];
        for (size_t i = 0; i < plain->nodes.count; i++) {
            int parent = plain->nodes.items[i].parent;
            fray_node_take_matrix(&nodes[i],
                                  affine_mul(parent < 0 ? NO_CHANGE : affine_inverse(worlds[parent]), worlds[i]));
        }
    }
    free(is_bone);
    free(matrices);
    return is_well;
}

static bool carry_over(const FrayModel *old, int index, FrayModel *plain, FrayError *error) {
    FrayAnimation animation = old->animations.items[index];
    if (!(animation.length_s <= LONGEST_S))
        return fray_fail(error, "its clip \"%s\" is longer than %g s", animation.name, LONGEST_S);
    animation.length_s = max_float(animation.length_s, 1 / SAMPLE_HZ);
    animation.first_channel = plain->channels.count;
    int count = 1 + (int)ceilf(animation.length_s * SAMPLE_HZ), nodes = (int)plain->nodes.count;
    FrayNode *samples = fray_allocate((size_t)count * (size_t)nodes, sizeof *samples, error);
    bool is_well = samples;
    for (int i = 0; is_well && i < count; i++)
        is_well =
            sample(old, index, animation.length_s * (float)i / (float)(count - 1), plain, samples + i * nodes, error);
    for (int i = 0; is_well && i < 3 * nodes; i++)
        is_well = add_channel(plain, i / 3, (FrayChannelKind)(i % 3), samples + i / 3, count, animation.length_s) ||
                  fray_fail_memory(error);
    free(samples);
    animation.channel_count = plain->channels.count - animation.first_channel;
    return is_well && (fray_list_push(&plain->animations, animation) || fray_fail_memory(error));
}

bool fray_model_normalise_body(FrayModel *model, int side, const FrayNotes *notes, FrayError *error) {
    if (model->bone_count == 0)
        return fray_fail(error, "it has no skin, so it is no body");
    FrayModel *old = fray_model_copy(model, error);
    model->animations.count = 0;
    bool is_well = old && fray_model_normalise(model, side, notes, error);
    for (int i = 0; is_well && i < (int)old->animations.count; i++)
        is_well = carry_over(old, i, model, error);
    fray_model_destroy(old);
    return is_well;
}
