// Plain skeletons and plain meshes: normalising, flattening and rebasing (GEAR-26, GEAR-27).
#include "gear/gear.h"

#include "formats/gltf/gltf.h"

#include <stdio.h>
#include <string.h>

bool fray_model_add_bone(FrayModel *model, const char *name, int parent, FrayMatrix world, FrayError *error) {
    FrayNode node = {.parent = parent};
    FrayMatrix inward = parent < 0 || !model->joints.items ? NO_CHANGE : model->joints.items[parent].inverse_bind;
    FrayMatrix local = affine_mul(inward, world);
    fray_text_copy(node.name, sizeof node.name, name);
    fray_node_take_matrix(&node, fabsf(affine_volume(&local)) > 1e-20f ? local : affine_move(local.origin));
    FrayJoint joint = {(int)model->nodes.count,
                       affine_mul(affine_inverse(affine_of(node.translation, node.rotation, node.scale)), inward),
                       true};
    model->bone_count = joint.node + 1;
    return (fray_list_push(&model->nodes, node) && fray_list_push(&model->joints, joint)) || fray_fail_memory(error);
}

bool fray_model_compact(FrayModel *model, FrayError *error) {
    uint32_t *places = fray_allocate(model->vertices.count + 1, sizeof *places, error), kept = 0;
    if (!places)
        return false;
    FOR_EACH (const uint32_t, index, model->indices)
        places[*index] = 1;
    for (size_t i = 0; i < model->vertices.count; i++)
        if (places[i])
            model->vertices.items[places[i] = kept++] = model->vertices.items[i];
    FOR_EACH (uint32_t, index, model->indices)
        *index = places[*index];
    model->vertices.count = kept;
    model->parts.items[0].index_count = model->indices.count;
    free(places);
    return true;
}

bool fray_model_double(FrayModel *model, FrayMatrix reflection, FrayError *error) {
    size_t vertices = model->vertices.count, indices = model->indices.count;
    if (2 * vertices > FRAY_MODEL_MAX_VERTICES || 2 * indices / 3 > FRAY_MODEL_MAX_TRIANGLES)
        return fray_fail(error, "with its twin it would have over %d vertices or triangles", FRAY_MODEL_MAX_VERTICES);
    if (!fray_list_reserve(&model->vertices, vertices) || !fray_list_reserve(&model->indices, indices))
        return fray_fail_memory(error);
    FrayModel twin = {.vertices = {model->vertices.items + vertices, vertices, 0},
                      .indices = {model->indices.items + indices, indices, 0}};
    memcpy(twin.vertices.items, model->vertices.items, vertices * sizeof(FrayModelVertex));
    memcpy(twin.indices.items, model->indices.items, indices * sizeof(uint32_t));
    fray_model_transform(&twin, reflection);
    FOR_EACH (uint32_t, index, twin.indices)
        *index += (uint32_t)vertices;
    model->vertices.count *= 2;
    model->parts.items[0].index_count = model->indices.count *= 2;
    return true;
}

/// Leaves it as it stands at rest, with nothing that moves. `rest` is then the caller's.
static bool settle(FrayModel *model, FrayMatrix **rest, int side, const FrayNotes *notes, FrayError *error) {
    *rest = fray_model_pose(model, -1, 0, error);
    if (!*rest)
        return false;
    fray_model_apply(model, *rest);
    model->animations.count = model->channels.count = model->keys.count = 0;
    return fray_model_merge_parts(model, side, notes, error) && fray_model_compact(model, error);
}

bool fray_model_flatten(FrayModel *model, const char *socket, int side, const FrayNotes *notes, FrayError *error) {
    FrayMatrix *rest;
    bool is_settled = settle(model, &rest, side, notes, error);
    free(rest);
    FOR_EACH (FrayModelVertex, vertex, model->vertices) {
        memcpy(vertex->weights, (const float[4]){1}, sizeof vertex->weights);
        memset(vertex->joints, 0, sizeof vertex->joints);
    }
    model->nodes.count = model->joints.count = 0;
    fray_text_copy(model->kind, sizeof model->kind, fray_gear_kind_name(FRAY_GEAR_RIGID));
    fray_text_copy(model->socket, sizeof model->socket, socket);
    return is_settled && fray_model_add_bone(model, *socket ? socket : "Root", -1, NO_CHANGE, error);
}

/// Joints that have become one bone share a weight.
static void renumber(FrayModelVertex *vertex, const FrayModel *old, const int *bone_of) {
    for (int i = 0; i < 4; i++) {
        vertex->joints[i] =
            vertex->weights[i] > 0 ? (uint16_t)max_int(bone_of[old->joints.items[vertex->joints[i]].node], 0) : 0;
        for (int earlier = 0; earlier < i; earlier++)
            if (vertex->weights[earlier] > 0 && vertex->joints[earlier] == vertex->joints[i]) {
                vertex->weights[earlier] += vertex->weights[i];
                vertex->weights[i] = 0;
            }
    }
}

/// Only the bones are kept as nodes. What hung on any other goes to the bone above that.
static bool keep_bones(FrayModel *model, const FrayMatrix *rest, FrayError *error) {
    FrayModel old = {.nodes = model->nodes, .joints = model->joints}, fresh = {0};
    int *bone_of = fray_allocate(old.nodes.count, sizeof *bone_of, error);
    bool has_room = bone_of;
    for (size_t i = 0; has_room && i < old.joints.count; i++)
        bone_of[old.joints.items[i].node] |= old.joints.items[i].is_bone;
    for (size_t i = 0; has_room && i < old.nodes.count; i++) {
        int above = old.nodes.items[i].parent < 0 ? -1 : bone_of[old.nodes.items[i].parent];
        has_room = !bone_of[i] ||
                   fray_model_add_bone(&fresh, old.nodes.items[i].name, above, rest[old.joints.count + i], error);
        bone_of[i] = bone_of[i] ? (int)fresh.nodes.count - 1 : above;
    }
    for (size_t i = 0; has_room && i < model->vertices.count; i++)
        renumber(&model->vertices.items[i], &old, bone_of);
    model->nodes = fresh.nodes;
    model->joints = fresh.joints;
    free(old.nodes.items);
    free(old.joints.items);
    free(bone_of);
    return has_room;
}

bool fray_model_normalise(FrayModel *model, int side, const FrayNotes *notes, FrayError *error) {
    FrayMatrix *rest = NULL;
    if (model->animations.count > 0)
        fray_note(notes, "its %zu animations were left out, since gear moves with its wearer", model->animations.count);
    bool is_done = model->bone_count == 0 ? fray_model_flatten(model, "", side, notes, error)
                                          : settle(model, &rest, side, notes, error) && keep_bones(model, rest, error);
    free(rest);
    return is_done;
}

static bool find_live_joint(const FrayModel *model, int *live, FrayError *error) {
    char list[500] = "";
    int count = 0;
    float *shares = fray_model_shares(model, model->joints.count, error);
    if (!shares)
        return false;
    for (int i = 0; i < (int)model->joints.count; i++)
        if (shares[i] > 0) {
            size_t used = strlen(list);
            snprintf(list + used, sizeof list - used, "%s%s %.1f%%", count++ ? ", " : "", fray_joint_name(model, i),
                     100 * shares[i]);
            *live = i;
        }
    free(shares);
    if (count > 1)
        return fray_fail(error, "it is weighted to %d joints, so it is not rigid (use `fit` or `normalize`): %s", count,
                         list);
    return (count == 1 && model->bone_count > 0) || fray_fail(error, "it has no skin to rebase: use `fit`");
}

bool fray_model_rebase(FrayModel *model, const char *socket, int side, const FrayNotes *notes, FrayError *error) {
    int live = 0;
    if (!find_live_joint(model, &live, error))
        return false;
    int role = fray_role_guess(socket ? socket : fray_joint_name(model, live));
    if (role < 0)
        return fray_fail(error, "\"%s\" is not a bone that a slot uses: give one with --socket",
                         socket ? socket : fray_joint_name(model, live));
    FOR_EACH (FrayNode, node, model->nodes)
        fray_node_take_matrix(node, NO_CHANGE);
    return fray_model_flatten(model, fray_role_name((FrayBoneRole)role), side, notes, error);
}
