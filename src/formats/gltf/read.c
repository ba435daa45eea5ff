// A file as a whole: its extensions, nodes, skins and default scene.
#include "formats/gltf/gltf.h"

#include "base/file.h"

#include <string.h>

static bool check_extensions(Gltf *gltf) {
    static const char *const known[] = {"KHR_mesh_quantization",
                                        "EXT_meshopt_compression",
                                        "EXT_texture_webp",
                                        "KHR_texture_transform",
                                        "KHR_materials_pbrSpecularGlossiness",
                                        "KHR_materials_unlit",
                                        "KHR_lights_punctual"};
    const cJSON *name;
    int index;
    cJSON_ArrayForEach (name, json_get(gltf->root, "extensionsRequired")) {
        const char *text = cJSON_IsString(name) ? name->valuestring : "";
        if (!fray_parse_choice(text, "", known, COUNT_OF(known), sizeof *known, &index, NULL))
            return fray_fail(gltf->error, "it needs the extension %.80s, which Fray lacks: export it again without%s",
                             text, strstr(text, "draco") ? " Draco compression" : " that");
    }
    return true;
}

void fray_node_take_matrix(FrayNode *node, FrayMatrix matrix) {
    float side = affine_volume(&matrix) < 0 ? -1.0f : 1.0f;
    FrayMatrix axes = affine_axes(v3_scale(v3_unit(matrix.x), side), v3_unit(matrix.y));
    node->translation = matrix.origin;
    node->scale = v3(side * v3_length(matrix.x), v3_length(matrix.y), v3_length(matrix.z));
    node->rotation = quat_from_axes(axes.x, axes.y, axes.z);
}

static void add_node(Gltf *gltf, Row *row, int parent) {
    float t[3] = {0}, r[4] = {0, 0, 0, 1}, s[3] = {1, 1, 1}, matrix[16] = {[0] = 1, [5] = 1, [10] = 1};
    json_floats(json_get(row->json, "translation"), t, 3);
    json_floats(json_get(row->json, "rotation"), r, 4);
    json_floats(json_get(row->json, "scale"), s, 3);
    json_floats(json_get(row->json, "matrix"), matrix, 16);
    FrayNode node = {
        .parent = parent, {t[0], t[1], t[2]}, {s[0], s[1], s[2]}, quat_unit((FrayQuat){r[0], r[1], r[2], r[3]})};
    if (json_get(row->json, "matrix"))
        fray_node_take_matrix(&node, matrix_of_columns(matrix));
    fray_text_copy(node.name, sizeof node.name, json_text(row->json, "name"));
    row->is_read = true;
    row->place = (int)gltf->model->nodes.count;
    gltf->model->nodes.items[gltf->model->nodes.count++] = node;
}

static bool find_parents(Gltf *gltf) {
    for (int i = 0; i < gltf->counts[NODES]; i++) {
        const cJSON *number;
        cJSON_ArrayForEach (number, json_get(gltf->rows[NODES][i].json, "children")) {
            Row *child = fray_gltf_row(gltf, NODES, number);
            if (!child ||
                (child->has_parent &&
                 !fray_fail(gltf->error, "its child %d has another parent too, or is in a cycle", number->valueint)))
                return fray_fail_at(gltf->error, "nodes[%d]", i);
            child->has_parent = true;
        }
    }
    return true;
}

/// Parents first. `order` takes the file's row for each of the model's nodes.
static bool add_nodes(Gltf *gltf, Row **order) {
    Row *rows = gltf->rows[NODES];
    size_t *count = &gltf->model->nodes.count;
    if (!find_parents(gltf))
        return false;
    for (int i = 0; i < gltf->counts[NODES]; i++)
        if (!rows[i].has_parent)
            add_node(gltf, order[*count] = &rows[i], -1);
    for (size_t next = 0; next < *count; next++) {
        const cJSON *number;
        cJSON_ArrayForEach (number, json_get(order[next]->json, "children"))
            add_node(gltf, order[*count] = &rows[number->valueint], (int)next);
    }
    for (int i = 0; i < gltf->counts[NODES]; i++)
        if (!rows[i].is_read)
            return fray_fail(gltf->error,
                             "nodes[%d]: it is in a cycle of nodes that contain each other, or hangs from one", i);
    return true;
}

static bool add_joint(Gltf *gltf, FrayJoint joint) {
    return (gltf->model->joints.count < UINT16_MAX ||
            fray_fail(gltf->error, "a model has at most %d joints", UINT16_MAX)) &&
           (fray_list_push(&gltf->model->joints, joint) || fray_fail_memory(gltf->error));
}

static bool add_skin(Gltf *gltf, Row *skin, bool *is_bone) {
    const cJSON *joints = json_get(skin->json, "joints"), *binds = json_get(skin->json, "inverseBindMatrices");
    Numbers matrices = {0};
    bool is_good = (cJSON_GetArraySize(joints) > 0 || fray_fail(gltf->error, "it has no joints")) &&
                   (!binds || (fray_gltf_numbers(gltf, binds, 16, 16, &matrices) &&
                               (matrices.count >= cJSON_GetArraySize(joints) ||
                                fray_fail(gltf->error, "it has more joints than inverse bind matrices"))));
    const float *matrix = matrices.items;
    skin->place = (int)gltf->model->joints.count;
    for (const cJSON *number = is_good ? joints->child : NULL; number && is_good; number = number->next) {
        const Row *node = fray_gltf_row(gltf, NODES, number);
        is_good =
            node && add_joint(gltf, (FrayJoint){node->place, matrix ? matrix_of_columns(matrix) : NO_CHANGE, true});
        matrix = matrix ? matrix + 16 : NULL;
        if (is_good && !is_bone[node->place]) {
            is_bone[node->place] = true;
            gltf->model->bone_count++;
        }
    }
    free(matrices.items);
    return is_good;
}

static bool add_mesh_of(Gltf *gltf, const Row *node) {
    const cJSON *number = json_get(node->json, "skin");
    const Row *skin = number ? fray_gltf_row(gltf, SKINS, number) : NULL;
    Rigging rigging = {skin ? skin->place : (int)gltf->model->joints.count,
                       skin ? cJSON_GetArraySize(json_get(skin->json, "joints")) : 0};
    return (skin || (!number && add_joint(gltf, (FrayJoint){node->place, NO_CHANGE, false}))) &&
           fray_gltf_add_mesh(gltf, node->json, rigging);
}

/// With no scene, every node shows.
static bool add_scene(Gltf *gltf, Row **order, bool *shows) {
    const cJSON *chosen = json_get(gltf->root, "scene"), *number;
    const Row *scene = chosen ? fray_gltf_row(gltf, SCENES, chosen) : gltf->rows[SCENES];
    if (!scene)
        return fray_fail_at(gltf->error, "scene");
    cJSON_ArrayForEach (number, json_get(scene->json, "nodes")) {
        const Row *root = fray_gltf_row(gltf, NODES, number);
        if (!root)
            return fray_fail_at(gltf->error, "the scene");
        shows[root->place] = true;
    }
    for (size_t i = 0; i < gltf->model->nodes.count; i++) {
        int parent = gltf->model->nodes.items[i].parent;
        shows[i] |= !scene->json || (parent >= 0 && shows[parent]);
        if (shows[i] && json_get(order[i]->json, "mesh") && !add_mesh_of(gltf, order[i]))
            return fray_fail_at(gltf->error, "nodes[%d]", (int)(order[i] - gltf->rows[NODES]));
    }
    return true;
}

static bool check_size(Gltf *gltf) {
    FrayMatrix *rest = fray_model_pose(gltf->model, -1, 0, gltf->error);
    bool is_sound = rest;
    for (size_t i = 0; is_sound && i < gltf->model->joints.count + gltf->model->nodes.count; i++)
        is_sound =
            v3_length(rest[i].x) + v3_length(rest[i].y) + v3_length(rest[i].z) + v3_length(rest[i].origin) < 1e9f ||
            fray_fail(gltf->error, "its nodes scale or move it by over a thousand million");
    free(rest);
    return is_sound;
}

static bool read_model(Gltf *gltf) {
    size_t count = (size_t)gltf->counts[NODES] + 1;
    if (count > FRAY_MODEL_MAX_NODES)
        return fray_fail(gltf->error, "a model has under %d nodes, and this has %zu", FRAY_MODEL_MAX_NODES, count - 1);
    Row **order = fray_allocate(count, sizeof(Row *), gltf->error);
    bool *marks = fray_allocate(count, 2, gltf->error);
    bool is_good = order && marks && (fray_list_reserve(&gltf->model->nodes, count) || fray_fail_memory(gltf->error)) &&
                   add_nodes(gltf, order);
    for (int i = 0; is_good && i < gltf->counts[SKINS]; i++)
        is_good = add_skin(gltf, &gltf->rows[SKINS][i], marks + count) || fray_fail_at(gltf->error, "skins[%d]", i);
    is_good = is_good && add_scene(gltf, order, marks) && fray_gltf_add_animations(gltf) && check_size(gltf);
    const cJSON *own = json_get(json_get(gltf->root, "extras"), "fray");
    fray_text_copy(gltf->model->kind, sizeof gltf->model->kind, json_text(own, "kind"));
    fray_text_copy(gltf->model->socket, sizeof gltf->model->socket, json_text(own, "socket"));
    free(order);
    free(marks);
    return is_good;
}

FrayModel *fray_gltf_decode(const uint8_t *data, size_t size, const char *folder, const FrayNotes *notes,
                            FrayError *error) {
    Gltf gltf = {.folder = folder, .notes = notes, .error = error, .model = FRAY_NEW(FrayModel, error)};
    bool is_read = gltf.model && fray_gltf_open(&gltf, data, size) && check_extensions(&gltf) && read_model(&gltf);
    fray_gltf_close(&gltf);
    if (is_read)
        return gltf.model;
    fray_model_destroy(gltf.model);
    return NULL;
}

FrayModel *fray_gltf_load(const char *path, const FrayNotes *notes, FrayError *error) {
    FrayBytes file;
    if (!fray_file_read(path, FRAY_MODEL_MAX_BYTES, &file, error))
        return NULL;
    FrayModel *model = fray_gltf_decode(file.items, file.count, fray_path_folder(path).text,
                                        &(FrayNotes){fray_note_at, &(FrayNotePlace){path, notes}}, error);
    fray_bytes_free(&file);
    if (!model)
        fray_fail_at(error, "%s", path);
    return model;
}
