// Primitives, as the model's vertices and triangles.
#include "formats/gltf/gltf.h"

#include <stdio.h>

typedef struct Primitive {
    Gltf *gltf;
    const cJSON *json, *attributes;
    size_t first; ///< Among the model's vertices.
    int count;
    FrayModelVertex *vertices;
} Primitive;

static void note_flaw(Gltf *gltf, Flaw flaw, const char *sentence) {
    if (!(gltf->flaws & flaw))
        fray_note(gltf->notes, "%s", sentence);
    gltf->flaws |= flaw;
}

/// One that is absent has no items.
static bool read_attribute(Primitive *primitive, const cJSON *from, const char *name, int least, int most,
                           Numbers *numbers) {
    *numbers = (Numbers){0};
    if (!json_get(from, name))
        return true;
    if (!fray_gltf_numbers(primitive->gltf, json_get(from, name), least, most, numbers))
        return fray_fail_at(primitive->gltf->error, "%s", name);
    if (numbers->count >= primitive->count)
        return true;
    free(numbers->items);
    numbers->items = NULL;
    return fray_fail(primitive->gltf->error, "%s has %d elements, but POSITION has %d", name, numbers->count,
                     primitive->count);
}

static Vec3 vector_at(Numbers numbers, int index) {
    const float *at = numbers.items + (size_t)index * 3;
    return v3(at[0], at[1], at[2]);
}

static void check_bounds(Gltf *gltf, const cJSON *accessor, FrayBox box) {
    float stated[6] = {NAN, NAN, NAN, NAN, NAN, NAN};
    json_floats(json_get(accessor, "min"), stated, 3);
    json_floats(json_get(accessor, "max"), stated + 3, 3);
    float off = v3_distance(v3(stated[0], stated[1], stated[2]), box.low) +
                v3_distance(v3(stated[3], stated[4], stated[5]), box.high);
    if (!(off <= 1e-7f * v3_length(box_size(box))) && !cJSON_IsTrue(json_get(accessor, "normalized")))
        note_flaw(gltf, FLAW_BOUNDS, "the min and max of its positions are wrong, and were measured afresh");
}

static bool read_points(Primitive *primitive, int joint) {
    Gltf *gltf = primitive->gltf;
    FrayModel *model = gltf->model;
    Numbers points;
    if (!read_attribute(primitive, primitive->attributes, "POSITION", 3, 3, &points))
        return false;
    bool has_room = (model->vertices.count + (size_t)points.count <= FRAY_MODEL_MAX_VERTICES ||
                     fray_fail(gltf->error, "a model has at most %d vertices", FRAY_MODEL_MAX_VERTICES)) &&
                    (fray_list_reserve(&model->vertices, points.count) || fray_fail_memory(gltf->error));
    FrayBox box = EMPTY_BOX;
    primitive->first = model->vertices.count;
    for (; has_room && primitive->count < points.count; primitive->count++) {
        Vec3 point = vector_at(points, primitive->count);
        model->vertices.items[model->vertices.count++] =
            (FrayModelVertex){point, .weights = {1}, .joints = {(uint16_t)joint}};
        box_add(&box, point);
    }
    if (has_room) {
        primitive->vertices = model->vertices.items + primitive->first;
        check_bounds(gltf, gltf->rows[ACCESSORS][json_get(primitive->attributes, "POSITION")->valueint].json, box);
    }
    free(points.items);
    return has_room;
}

/// Morph targets are applied once, by their weights at rest.
static bool morph(Primitive *primitive, const cJSON *weights) {
    const cJSON *weight = cJSON_IsArray(weights) ? weights->child : NULL, *target;
    cJSON_ArrayForEach (target, json_get(primitive->json, "targets")) {
        Numbers moves = {0};
        float share = clamp(json_float(weight, 0), -100, 100);
        if (share != 0 && !read_attribute(primitive, target, "POSITION", 3, 3, &moves))
            return false;
        for (int i = 0; moves.items && i < primitive->count; i++)
            primitive->vertices[i].point = v3_along(primitive->vertices[i].point, vector_at(moves, i), share);
        free(moves.items);
        weight = weight ? weight->next : NULL;
    }
    return true;
}

static uint8_t to_srgb(float linear) {
    return (uint8_t)round_int(255 * powf(saturate(linear), 1 / 2.2f));
}

static bool read_paint(Primitive *primitive, const Paint *paint) {
    char name[32];
    Numbers uvs, colours = {0};
    snprintf(name, sizeof name, "TEXCOORD_%d", paint->uv_set);
    bool is_read = read_attribute(primitive, primitive->attributes, name, 2, 2, &uvs) &&
                   read_attribute(primitive, primitive->attributes, "COLOR_0", 3, 4, &colours);
    float cosine = cosf(paint->uv_turn), sine = sinf(paint->uv_turn);
    for (int i = 0; is_read && i < primitive->count; i++) {
        FrayModelVertex *vertex = &primitive->vertices[i];
        float u = uvs.items ? uvs.items[2 * (size_t)i] * paint->uv_scale[0] : 0,
              v = uvs.items ? uvs.items[2 * (size_t)i + 1] * paint->uv_scale[1] : 0;
        vertex->u = clamp(paint->uv_offset[0] + cosine * u + sine * v, -1e5f, 1e5f);
        vertex->v = clamp(paint->uv_offset[1] + cosine * v - sine * u, -1e5f, 1e5f);
        for (int part = 0; part < 4; part++) {
            float level = paint->colour[part] *
                          (part < colours.width ? colours.items[(size_t)i * (size_t)colours.width + (size_t)part] : 1);
            vertex->colour[part] = i > 0 && !colours.items ? vertex[-1].colour[part]
                                   : part < 3
                                       ? to_srgb(level)
                                       : (uint8_t)round_int(255 * (paint->surface.has_alpha ? saturate(level) : 1));
        }
    }
    free(uvs.items);
    free(colours.items);
    return is_read;
}

/// A vertex keeps its four heaviest joints.
static void add_weight(FrayModelVertex *vertex, int joint, float weight) {
    int lightest = 0;
    for (int i = 0; i < 4; i++) {
        if (vertex->weights[i] > 0 && vertex->joints[i] == joint) {
            vertex->weights[i] += weight;
            return;
        }
        lightest = vertex->weights[i] < vertex->weights[lightest] ? i : lightest;
    }
    if (weight > vertex->weights[lightest]) {
        vertex->weights[lightest] = weight;
        vertex->joints[lightest] = (uint16_t)joint;
    }
}

static bool read_weights(Primitive *primitive, Rigging rigging, const char *joint_name, const char *weight_name) {
    Numbers joints, weights = {0};
    bool is_read = read_attribute(primitive, primitive->attributes, joint_name, 4, 4, &joints) &&
                   read_attribute(primitive, primitive->attributes, weight_name, 4, 4, &weights);
    for (size_t i = 0; is_read && joints.items && weights.items && i < 4 * (size_t)primitive->count; i++) {
        if (weights.items[i] <= 0)
            continue;
        is_read = is_within(joints.items[i], 0, (float)(rigging.joint_count - 1)) ||
                  fray_fail(primitive->gltf->error, "vertex %zu is on joint %.0f, but its skin has %d", i / 4,
                            joints.items[i], rigging.joint_count);
        if (is_read)
            add_weight(&primitive->vertices[i / 4], rigging.first_joint + (int)joints.items[i], weights.items[i]);
    }
    free(joints.items);
    free(weights.items);
    return is_read;
}

static bool read_skin(Primitive *primitive, Rigging rigging) {
    for (int i = 0; i < primitive->count; i++)
        primitive->vertices[i].weights[0] = 0;
    if (!read_weights(primitive, rigging, "JOINTS_0", "WEIGHTS_0") ||
        !read_weights(primitive, rigging, "JOINTS_1", "WEIGHTS_1"))
        return false;
    for (int i = 0; i < primitive->count; i++) {
        float *weights = primitive->vertices[i].weights, sum = weights[0] + weights[1] + weights[2] + weights[3];
        if (fabsf(sum - 1) > 1e-6f && !json_get(primitive->attributes, "WEIGHTS_1"))
            note_flaw(primitive->gltf, FLAW_WEIGHTS, "some of its weights do not add up to 1, and were made to");
        for (int part = 0; part < 4; part++)
            weights[part] = sum > 0 ? weights[part] / sum : (float)(part == 0);
    }
    return true;
}

static bool read_triangles(Primitive *primitive, int mode) {
    Gltf *gltf = primitive->gltf;
    FrayModel *model = gltf->model;
    Numbers listed = {.count = primitive->count};
    if (json_get(primitive->json, "indices") &&
        !fray_gltf_numbers(gltf, json_get(primitive->json, "indices"), 1, 1, &listed))
        return fray_fail_at(gltf->error, "indices");
    int count = mode == GLTF_TRIANGLES ? listed.count / 3 : max_int(listed.count - 2, 0);
    bool is_good = (model->indices.count / 3 + (size_t)count <= FRAY_MODEL_MAX_TRIANGLES ||
                    fray_fail(gltf->error, "a model has at most %d triangles", FRAY_MODEL_MAX_TRIANGLES)) &&
                   (fray_list_reserve(&model->indices, 3 * count) || fray_fail_memory(gltf->error));
    for (int i = 0; is_good && i < 3 * count; i++) {
        int triangle = i / 3, corner = i % 3;
        int at = mode == GLTF_TRIANGLES ? i
                 : mode == GLTF_FAN     ? (corner ? triangle + corner : 0)
                                        : triangle + (triangle % 2 && corner ? 3 - corner : corner);
        float index = listed.items ? listed.items[at] : (float)at;
        is_good =
            is_within(index, 0, (float)(primitive->count - 1)) ||
            fray_fail(gltf->error, "index %d is %.0f, but there are only %d vertices", at, index, primitive->count);
        if (is_good)
            model->indices.items[model->indices.count++] = (uint32_t)primitive->first + (uint32_t)index;
    }
    free(listed.items);
    return is_good;
}

/// Any that is missing comes from the triangles that share the vertex.
static bool read_normals(Primitive *primitive, size_t first_index) {
    FrayModel *model = primitive->gltf->model;
    Numbers given;
    if (!read_attribute(primitive, primitive->attributes, "NORMAL", 3, 3, &given))
        return false;
    for (size_t i = first_index; i < model->indices.count; i += 3) {
        const uint32_t *corners = model->indices.items + i;
        FrayModelVertex *all = model->vertices.items;
        Vec3 normal = v3_cross(v3_toward(all[corners[0]].point, all[corners[1]].point),
                               v3_toward(all[corners[0]].point, all[corners[2]].point));
        for (int corner = 0; corner < 3; corner++)
            all[corners[corner]].normal = v3_add(all[corners[corner]].normal, normal);
    }
    for (int i = 0; i < primitive->count; i++) {
        Vec3 *normal = &primitive->vertices[i].normal, stated = given.items ? vector_at(given, i) : v3(0, 0, 0);
        if (given.items && fabsf(v3_length(stated) - 1) > 0.007f)
            note_flaw(primitive->gltf, FLAW_NORMALS, "some of its normals are not of unit length, and were made so");
        *normal = v3_length(stated) > 1e-6f ? v3_unit(stated) : v3_length(*normal) > 1e-6f ? v3_unit(*normal) : V3_UP;
    }
    free(given.items);
    return true;
}

static bool add_primitive(Gltf *gltf, const cJSON *json, const char *name, Rigging rigging, const cJSON *weights) {
    Primitive primitive = {gltf, json, .attributes = json_get(json, "attributes")};
    FrayModelPart part = {.first_index = gltf->model->indices.count};
    int mode = json_int(json, "mode", GLTF_TRIANGLES);
    Paint paint;
    if (mode < GLTF_TRIANGLES || mode > GLTF_FAN || !json_get(primitive.attributes, "POSITION")) {
        note_flaw(gltf, FLAW_LINES, "its points and lines were left out");
        return true;
    }
    if (!fray_gltf_paint(gltf, json_get(json, "material"), &paint) || !read_points(&primitive, rigging.first_joint) ||
        !morph(&primitive, weights) || !read_paint(&primitive, &paint) ||
        (rigging.joint_count && !read_skin(&primitive, rigging)) || !read_triangles(&primitive, mode) ||
        !read_normals(&primitive, part.first_index))
        return false;
    fray_text_copy(part.name, sizeof part.name, name);
    part.index_count = gltf->model->indices.count - part.first_index;
    part.surface = paint.surface;
    return fray_list_push(&gltf->model->parts, part) || fray_fail_memory(gltf->error);
}

bool fray_gltf_add_mesh(Gltf *gltf, const cJSON *node, Rigging rigging) {
    const Row *mesh = fray_gltf_row(gltf, MESHES, json_get(node, "mesh"));
    const cJSON *primitive;
    int number = 0;
    if (!mesh)
        return false;
    const char *name = json_text(*json_text(node, "name") ? node : mesh->json, "name");
    cJSON_ArrayForEach (primitive, json_get(mesh->json, "primitives")) {
        if (!fray_gltf_spend(gltf, 1024) ||
            !add_primitive(gltf, primitive, name, rigging,
                           json_get(json_get(node, "weights") ? node : mesh->json, "weights")))
            return fray_fail_at(gltf->error, "meshes[%d].primitives[%d]", (int)(mesh - gltf->rows[MESHES]), number);
        number++;
    }
    return true;
}
