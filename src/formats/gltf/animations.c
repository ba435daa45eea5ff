// Animations of nodes. A cubic spline keeps its keys and loses its tangents.
#include "formats/gltf/gltf.h"

#include <string.h>

static bool add_keys(Gltf *gltf, const cJSON *sampler, FrayChannel channel, FrayAnimation *animation) {
    FrayModel *model = gltf->model;
    int width = channel.kind == FRAY_CHANNEL_ROTATION ? 4 : 3,
        spread = strcmp(json_text(sampler, "interpolation"), "CUBICSPLINE") == 0 ? 3 : 1;
    Numbers times, values = {0};
    bool is_good = fray_gltf_numbers(gltf, json_get(sampler, "input"), 1, 1, &times) &&
                   fray_gltf_numbers(gltf, json_get(sampler, "output"), width, width, &values) &&
                   (values.count >= times.count * spread || fray_fail(gltf->error, "it has more times than values"));
    channel.first = model->keys.count;
    channel.count = (size_t)times.count;
    channel.steps = strcmp(json_text(sampler, "interpolation"), "STEP") == 0;
    is_good = is_good && ((fray_list_reserve(&model->keys, times.count) && fray_list_push(&model->channels, channel)) ||
                          fray_fail_memory(gltf->error));
    for (int i = 0; is_good && i < times.count; i++) {
        const float *value = values.items + ((size_t)i * (size_t)spread + (size_t)spread / 2) * (size_t)width;
        model->keys.items[model->keys.count++] =
            (FrayKey){times.items[i], {value[0], value[1], value[2], value[width - 1]}};
        animation->length_s = max_float(animation->length_s, times.items[i]);
    }
    animation->channel_count += is_good;
    free(times.items);
    free(values.items);
    return is_good;
}

static bool add_animation(Gltf *gltf, const cJSON *json) {
    static const char *const paths[] = {[FRAY_CHANNEL_TRANSLATION] = "translation", "rotation", "scale"};
    FrayAnimation animation = {.first_channel = gltf->model->channels.count};
    const cJSON *channel;
    if (cJSON_GetArraySize(json_get(json, "channels")) > 4 * FRAY_MODEL_MAX_NODES)
        return fray_fail(gltf->error, "it has over %d channels", 4 * FRAY_MODEL_MAX_NODES);
    fray_text_copy(animation.name, sizeof animation.name, json_text(json, "name"));
    cJSON_ArrayForEach (channel, json_get(json, "channels")) {
        const cJSON *target = json_get(channel, "target");
        const cJSON *sampler = cJSON_GetArrayItem(json_get(json, "samplers"), json_int(channel, "sampler", -1));
        int kind;
        if (!json_get(target, "node") ||
            !fray_parse_choice(json_text(target, "path"), "", paths, COUNT_OF(paths), sizeof *paths, &kind, NULL))
            continue;
        const Row *node = fray_gltf_row(gltf, NODES, json_get(target, "node"));
        if (!node || !add_keys(gltf, sampler, (FrayChannel){node->place, .kind = (FrayChannelKind)kind}, &animation))
            return false;
    }
    return fray_list_push(&gltf->model->animations, animation) || fray_fail_memory(gltf->error);
}

bool fray_gltf_add_animations(Gltf *gltf) {
    const cJSON *animation;
    cJSON_ArrayForEach (animation, json_get(gltf->root, "animations")) {
        if (!add_animation(gltf, animation))
            return fray_fail_at(gltf->error, "animations[%zu]", gltf->model->animations.count);
    }
    return true;
}
