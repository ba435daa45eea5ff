#include "models.h"

#include "arena/bodies/bodies.h"
#include "formats/gltf/gltf.h"

char heard[4096];

static void hear(void *context, const char *sentence) {
    (void)context;
    snprintf(heard + strlen(heard), sizeof heard - strlen(heard), "%s\n", sentence);
}

const FrayNotes *listening(void) {
    static const FrayNotes notes = {hear, NULL};
    *heard = '\0';
    return &notes;
}

FrayModel *box_model(Vec3 low, Vec3 high, const char *socket) {
    static const uint32_t faces[] = {0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4,
                                     2, 6, 7, 2, 7, 3, 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5};
    FrayModelVertex corners[8];
    for (int i = 0; i < 8; i++) {
        Vec3 point = v3(i & 1 ? high.x : low.x, i & 2 ? high.y : low.y, i & 4 ? high.z : low.z);
        corners[i] = (FrayModelVertex){point, v3_toward(v3_lerp(low, high, 0.5f), point), .weights = {1},
                                       .colour = {255, 255, 255, 255}};
    }
    FrayModel *model = fray_model_copy(
        &(FrayModel){.vertices = {corners, 8, 0},
                     .indices = {(uint32_t *)faces, COUNT_OF(faces), 0},
                     .parts = {&(FrayModelPart){.index_count = COUNT_OF(faces), {.images = {-1, -1, -1}}}, 1, 0},
                     .nodes = {&(FrayNode){"", -1, .scale = {1, 1, 1}, NO_ROTATION}, 1, 0},
                     .joints = {&(FrayJoint){0, NO_CHANGE, false}, 1, 0}},
        &error);
    assert_ok(model && fray_model_flatten(model, socket, 0, NULL, &error));
    return model;
}

float model_volume(const FrayModel *model) {
    const FrayModelVertex *vertices = model->vertices.items;
    float sum = 0;
    for (const uint32_t *at = model->indices.items; at < model->indices.items + model->indices.count; at += 3)
        sum += v3_dot(vertices[at[0]].point, v3_cross(vertices[at[1]].point, vertices[at[2]].point));
    return sum / 6;
}

FrayWearer *wearer_named(const char *name) {
    int class;
    Bodies *bodies = fray_parse_choice(name, "", NAMES_OF(class_defs), &class, NULL) ? bodies_load(NULL, &error) : NULL;
    FrayWearer *wearer = bodies ? fray_wearer_from_doll(bodies->of[class].doll, name, &error)
                                : fray_wearer_load(name, NULL, NULL, &error);
    bodies_destroy(bodies);
    assert_ok(wearer);
    return wearer;
}

FrayItem item_of(const char *text) {
    FrayItem item;
    char whole[1024];
    snprintf(whole, sizeof whole, "mesh = a.glb\n%s", text);
    assert_ok(fray_item_parse(whole, &item, listening(), &error));
    return item;
}

FrayModel *fitted(FrayModel *model, const char *options, const FrayWearer *wearer) {
    FrayFitDef def = {0};
    char name[200];
    bool is_well = true;
    while (is_well && fray_text_next(&options, " ", name, sizeof name)) {
        char *equals = strchr(name, '=');
        if (equals)
            *equals = '\0';
        is_well = fray_fit_option(&def, name, equals ? equals + 1 : "", &error);
    }
    if (is_well && fray_gear_fit(model, &def, wearer, listening(), &error))
        return model;
    fray_model_destroy(model);
    return NULL;
}

static void edit(cJSON *at, char *change) {
    char *value = strchr(change, '='), key[64];
    assert_ok(value);
    *value++ = '\0';
    for (char *quote; (quote = strchr(value, '\''));)
        *quote = '"';
    const char *path = change;
    while (fray_text_next(&path, "/", key, sizeof key) && *path)
        at = cJSON_IsArray(at) ? cJSON_GetArrayItem(at, (int)strtol(key, NULL, 10)) : cJSON_GetObjectItem(at, key);
    assert_non_null(at);
    if (cJSON_IsArray(at)) {
        assert_true(cJSON_AddItemToArray(at, cJSON_Parse(value)));
        return;
    }
    cJSON_DeleteItemFromObject(at, key);
    assert_true(!*value || cJSON_AddItemToObject(at, key, cJSON_Parse(value)));
}

FrayBytes glb_edited(const FrayModel *model, const char *edits) {
    FrayBytes glb, out = {0};
    char change[600];
    uint32_t length;
    assert_ok(fray_glb_encode(model, &glb, &error));
    memcpy(&length, glb.items + 12, sizeof length);
    cJSON *root = cJSON_ParseWithLength((const char *)glb.items + 20, length);
    while (fray_text_next(&edits, " ", change, sizeof change))
        edit(root, change);
    char *json = cJSON_PrintUnformatted(root);
    size_t padded = (strlen(json) + 3) & ~(size_t)3;
    const uint32_t head[] = {GLB_MAGIC, 2, (uint32_t)(glb.count - length + padded), (uint32_t)padded, GLB_JSON};
    assert_true(fray_bytes_append(&out, head, sizeof head) && fray_bytes_append(&out, json, strlen(json)) &&
                fray_bytes_append(&out, "   ", padded - strlen(json)) &&
                fray_bytes_append(&out, glb.items + 20 + length, glb.count - 20 - length));
    cJSON_free(json);
    cJSON_Delete(root);
    fray_bytes_free(&glb);
    return out;
}
