// Copying, posing and measuring a model.
#include "fray/formats/model.h"

#include "base/box.h"
#include "base/text.h"

#include <string.h>

#define COPY_LIST(to, from)                                                                                            \
    ((from).count == 0 ||                                                                                              \
     (fray_list_reserve(&(to), (from).count) &&                                                                        \
      (memcpy((to).items, (from).items, (from).count * FRAY_ITEM_SIZE(&(to))), (to).count = (from).count)))

FrayModel *fray_model_copy(const FrayModel *model, FrayError *error) {
    FrayModel *copy = FRAY_NEW(FrayModel, error);
    bool is_whole = copy && COPY_LIST(copy->vertices, model->vertices) && COPY_LIST(copy->indices, model->indices) &&
                    COPY_LIST(copy->parts, model->parts) && COPY_LIST(copy->nodes, model->nodes) &&
                    COPY_LIST(copy->joints, model->joints) && COPY_LIST(copy->animations, model->animations) &&
                    COPY_LIST(copy->channels, model->channels) && COPY_LIST(copy->keys, model->keys);
    for (size_t i = 0; is_whole && i < model->images.count; i++)
        is_whole =
            fray_list_push(&copy->images, (FrayBytes){0}) && COPY_LIST(copy->images.items[i], model->images.items[i]);
    if (!is_whole) {
        fray_model_destroy(copy);
        fray_fail_memory(error);
        return NULL;
    }
    copy->bone_count = model->bone_count;
    memcpy(copy->kind, model->kind, sizeof copy->kind);
    memcpy(copy->socket, model->socket, sizeof copy->socket);
    return copy;
}

void fray_model_destroy(FrayModel *model) {
    if (!model)
        return;
    FOR_EACH (FrayBytes, image, model->images)
        fray_bytes_free(image);
    void *lists[] = {
        model->vertices.items, model->indices.items,    model->parts.items,    model->nodes.items, model->joints.items,
        model->images.items,   model->animations.items, model->channels.items, model->keys.items,  model};
    for (int i = 0; i < COUNT_OF(lists); i++)
        free(lists[i]);
}

int fray_model_find_animation(const FrayModel *model, const char *name, FrayError *error) {
    const char *names[256];
    int count = (int)model->animations.count, number;
    for (int i = 0; i < count; i++)
        if (fray_text_equal(names[i % COUNT_OF(names)] = model->animations.items[i].name, name))
            return i;
    if (fray_parse_int(name, "", 0, count - 1, &number, NULL))
        return number;
    FrayMatches near = fray_near_matches(name, names, (size_t)min_int(count, COUNT_OF(names)));
    fray_fail(error, "there is no clip \"%.60s\" among its %d%s%s", name, count, *near.text ? ": the nearest are " : "",
              near.text);
    return -1;
}

static void play(const FrayModel *model, const FrayChannel *channel, float time_s, FrayNode *node) {
    const FrayKey *key = model->keys.items + channel->first, *last = key + channel->count - 1;
    while (key < last && key[1].time_s <= time_s)
        key++;
    const FrayKey *next = key < last && !channel->steps ? key + 1 : key;
    float share = saturate((time_s - key->time_s) / max_float(next->time_s - key->time_s, 1e-9f));
    Vec3 vector =
        v3_lerp(v3(key->value.x, key->value.y, key->value.z), v3(next->value.x, next->value.y, next->value.z), share);
    if (channel->kind == FRAY_CHANNEL_ROTATION)
        node->rotation = quat_lerp(key->value, next->value, share);
    else
        *(channel->kind == FRAY_CHANNEL_TRANSLATION ? &node->translation : &node->scale) = vector;
}

FrayMatrix *fray_model_pose(const FrayModel *model, int animation, float time_s, FrayError *error) {
    FrayMatrix *matrices = fray_allocate(model->joints.count + model->nodes.count + 1, sizeof *matrices, error);
    FrayNode *nodes = matrices ? fray_allocate(model->nodes.count + 1, sizeof *nodes, error) : NULL;
    if (!nodes) {
        free(matrices);
        return NULL;
    }
    FrayMatrix *worlds = matrices + model->joints.count;
    for (size_t i = 0; i < model->nodes.count; i++)
        nodes[i] = model->nodes.items[i];
    const FrayAnimation *clip =
        animation >= 0 && animation < (int)model->animations.count ? &model->animations.items[animation] : NULL;
    for (size_t i = 0; clip && i < clip->channel_count; i++) {
        const FrayChannel *channel = &model->channels.items[clip->first_channel + i];
        play(model, channel, time_s, &nodes[channel->node]);
    }
    for (size_t i = 0; i < model->nodes.count; i++)
        worlds[i] = affine_mul(nodes[i].parent < 0 ? NO_CHANGE : worlds[nodes[i].parent],
                               affine_of(nodes[i].translation, nodes[i].rotation, nodes[i].scale));
    for (size_t i = 0; i < model->joints.count; i++)
        matrices[i] = affine_mul(worlds[model->joints.items[i].node], model->joints.items[i].inverse_bind);
    free(nodes);
    return matrices;
}

FrayMatrix fray_model_skin(const FrayModelVertex *vertex, const FrayMatrix *matrices) {
    if (vertex->weights[0] == 1)
        return matrices[vertex->joints[0]];
    FrayMatrix sum = {0};
    for (int i = 0; i < 4; i++)
        if (vertex->weights[i] > 0)
            affine_add(&sum, &matrices[vertex->joints[i]], vertex->weights[i]);
    return sum;
}

/// With no `matrices`, all go by `same`.
static void move_all(FrayModel *model, const FrayMatrix *matrices, FrayMatrix same) {
    for (size_t i = 0; i < model->indices.count; i += 3) {
        uint32_t *corners = model->indices.items + i, second = corners[1];
        FrayMatrix skin = matrices ? fray_model_skin(&model->vertices.items[corners[0]], matrices) : same;
        if (affine_volume(&skin) < 0) {
            corners[1] = corners[2];
            corners[2] = second;
        }
    }
    FOR_EACH (FrayModelVertex, vertex, model->vertices) {
        FrayMatrix skin = matrices ? fray_model_skin(vertex, matrices) : same, normals = affine_for_normals(&skin);
        Vec3 normal =
            v3_unit(v3_scale(affine_direction(&normals, vertex->normal), v3_length(skin.x) + v3_length(skin.y)));
        vertex->point = affine_point(&skin, vertex->point);
        vertex->normal = is_within(v3_dot(normal, normal), 0.9f, 1.1f) ? normal : vertex->normal;
    }
}

void fray_model_apply(FrayModel *model, const FrayMatrix *matrices) {
    move_all(model, matrices, NO_CHANGE);
}

void fray_model_transform(FrayModel *model, FrayMatrix matrix) {
    move_all(model, NULL, matrix);
}

FrayBox fray_model_box(const FrayModel *model, const FrayMatrix *matrices) {
    FrayBox box = EMPTY_BOX;
    FOR_EACH (const uint32_t, index, model->indices) {
        const FrayModelVertex *vertex = &model->vertices.items[*index];
        FrayMatrix skin = matrices ? fray_model_skin(vertex, matrices) : NO_CHANGE;
        box_add(&box, matrices ? affine_point(&skin, vertex->point) : vertex->point);
    }
    return box;
}
