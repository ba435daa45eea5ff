// The gate that every shipped piece must pass (GEAR-33 to GEAR-35).
#include "gear/gear.h"

#include "formats/gltf/gltf.h"

#include <string.h>

typedef struct Gate {
    Gltf gltf;
    const FrayNotes *faults;
    int count;
} Gate;

static void require(Gate *gate, bool is_met, const char *fault) {
    if (!is_met)
        fray_note(gate->faults, "%s", fault);
    gate->count += !is_met;
}

static const cJSON *entry_at(Gate *gate, Table table, const cJSON *number) {
    const Row *row = fray_gltf_row(&gate->gltf, table, number);
    return row ? row->json : NULL;
}

static bool is_tight_float(Gate *gate, const cJSON *number) {
    const cJSON *accessor = entry_at(gate, ACCESSORS, number),
                *view = entry_at(gate, VIEWS, json_get(accessor, "bufferView"));
    return view && json_int(accessor, "componentType", 0) == GLTF_FLOAT && json_int(view, "byteStride", 12) == 12 &&
           !json_get(accessor, "sparse") && !json_get(view, "extensions");
}

static int type_of(Gate *gate, const cJSON *number) {
    return json_int(entry_at(gate, ACCESSORS, number), "componentType", 0);
}

static void check_primitive(Gate *gate, const cJSON *primitive) {
    const cJSON *attributes = json_get(primitive, "attributes"), *weights = json_get(attributes, "WEIGHTS_0");
    const cJSON *material = entry_at(gate, MATERIALS, json_get(primitive, "material"));
    const cJSON *colours = json_get(json_get(material, "pbrMetallicRoughness"), "baseColorTexture");
    int joints = type_of(gate, json_get(attributes, "JOINTS_0")),
        indices = type_of(gate, json_get(primitive, "indices"));
    require(gate, is_tight_float(gate, json_get(attributes, "POSITION")),
            "POSITION must be tightly packed floats: run `fray gear normalize`");
    require(gate, is_tight_float(gate, json_get(attributes, "NORMAL")),
            "NORMAL must be tightly packed floats: run `fray gear normalize`");
    require(gate, joints == GLTF_U8 || joints == GLTF_U16, "JOINTS_0 must be u8 or u16: run `fray gear fit`");
    require(gate,
            type_of(gate, weights) == GLTF_FLOAT ||
                cJSON_IsTrue(json_get(entry_at(gate, ACCESSORS, weights), "normalized")),
            "WEIGHTS_0 must be float or normalised: run `fray gear fit`");
    require(gate,
            (indices == GLTF_U16 || indices == GLTF_U32) &&
                json_int(primitive, "mode", GLTF_TRIANGLES) == GLTF_TRIANGLES,
            "its triangles must have u16 or u32 indices: run `fray gear normalize`");
    require(gate, entry_at(gate, IMAGES, json_get(entry_at(gate, TEXTURES, json_get(colours, "index")), "source")),
            "it needs a base-colour texture: run `fray gear normalize`");
}

static void check_form(Gate *gate) {
    const Gltf *gltf = &gate->gltf;
    const cJSON *primitives = json_get(gltf->rows[MESHES][0].json, "primitives");
    bool has_uri = false;
    for (int i = 0; i < gltf->counts[BUFFERS] + gltf->counts[IMAGES]; i++)
        has_uri |= json_get((i < gltf->counts[BUFFERS] ? gltf->rows[BUFFERS][i]
                                                       : gltf->rows[IMAGES][i - gltf->counts[BUFFERS]])
                                .json,
                            "uri") != NULL;
    require(gate, gltf->chunk_count == 2 && gltf->bin.data,
            "it must be a GLB with one JSON and one BIN chunk: run `fray gear normalize`");
    require(gate, !has_uri, "it has a URI, and all must be within its BIN chunk: run `fray gear normalize`");
    require(gate, gltf->counts[MESHES] == 1 && cJSON_GetArraySize(primitives) == 1,
            "it must have one mesh of one primitive: run `fray gear normalize`");
    require(gate, gltf->counts[SKINS] == 1 && json_get(gltf->rows[SKINS][0].json, "inverseBindMatrices"),
            "it needs one skin, with inverse bind matrices: run `fray gear fit`");
    check_primitive(gate, cJSON_GetArrayItem(primitives, 0));
}

static void check_rigid(Gate *gate, const FrayModel *model) {
    int role = fray_role_find(model->socket);
    bool is_used = role >= FRAY_ROLE_LEFT_MIDDLE_FINGER;
    for (FraySlot slot = 0; slot < FRAY_SLOTS; slot++)
        is_used |= role == (int)fray_slot_last_role(slot);
    require(gate, is_used && strcmp(model->socket, fray_role_name((FrayBoneRole)role)) == 0,
            "extras.fray.socket must name a slot's bone, such as Head or RightHand: run `fray gear fit --socket`");
    require(gate, model->joints.count == 1, "a rigid piece has one joint, with all its weight: run `fray gear rebase`");
    if (model->joints.count != 1)
        return;
    FrayMatrix *rest = fray_model_pose(model, -1, 0, NULL);
    require(gate, rest && affine_is_near(rest[1 + model->joints.items[0].node], &NO_CHANGE, 1e-5f),
            "its joint must have no transform: run `fray gear rebase`");
    require(gate, affine_is_near(model->joints.items[0].inverse_bind, &NO_CHANGE, 1e-5f),
            "its inverse bind matrix must be the identity: run `fray gear rebase`");
    require(gate, is_within(box_longest(fray_model_box(model, NULL)), 0.005f, 8),
            "its size must be from 5 mm to 8 m: run `fray gear fit --size`");
    free(rest);
}

static bool has_node(const FrayModel *model, const char *side, const char *name) {
    FOR_EACH (const FrayNode, node, model->nodes)
        if (strncmp(node->name, side, strlen(side)) == 0 && strcmp(node->name + strlen(side), name) == 0)
            return true;
    return false;
}

/// Its fingers are left out of the test, since that rig comes with and without them.
static bool has_mixamo_rig(const FrayModel *model) {
    static const char *const middle[] = {"Hips", "Spine", "Spine1", "Spine2", "Neck", "Head"};
    static const char *const sided[] = {"Shoulder", "Arm", "ForeArm", "Hand", "UpLeg", "Leg", "Foot", "ToeBase"};
    bool is_complete = true;
    for (int i = 0; i < COUNT_OF(middle); i++)
        is_complete &= has_node(model, "", middle[i]);
    for (int i = 0; i < COUNT_OF(sided); i++)
        is_complete &= has_node(model, "Left", sided[i]) && has_node(model, "Right", sided[i]);
    FOR_EACH (const FrayNode, node, model->nodes)
        is_complete |= fray_text_matches(node->name, "*mixamorig*");
    return is_complete;
}

static void take_flaw(void *context, const char *sentence) {
    Gate *gate = context;
    fray_note(gate->faults, "%s on reading: run `fray gear normalize`", sentence);
    gate->count++;
}

static void check_content(Gate *gate, const FrayModel *model, int kind) {
    FrayError error;
    FrayPicture picture = {0};
    int stated = -1;
    for (FrayGearKind each = 0; each < FRAY_GEAR_KINDS; each++)
        stated = strcmp(model->kind, fray_gear_kind_name(each)) == 0 ? (int)each : stated;
    require(gate, kind < 0 || stated < 0 || kind == stated,
            "it was made as another kind than its item says: change the item's kind");
    kind = kind >= 0 ? kind : stated >= 0 ? stated : model->bone_count > 1 ? FRAY_GEAR_WEIGHTED : FRAY_GEAR_RIGID;
    require(gate, !has_mixamo_rig(model),
            "it carries a Mixamo rig, which may not be shipped: run `fray gear rebase` or `fit`");
    FOR_EACH (const FrayBytes, image, model->images) {
        require(gate, fray_picture_decode(image, &picture, &error), error.message);
        fray_picture_free(&picture);
    }
    if (kind == FRAY_GEAR_RIGID)
        check_rigid(gate, model);
    if (kind == FRAY_GEAR_WING)
        require(gate, fray_wings_check(model, &error), error.message);
}

int fray_gear_verify(const uint8_t *data, size_t size, int kind, const FrayNotes *faults) {
    FrayError error;
    Gate gate = {{.error = &error}, .faults = faults};
    bool is_open = fray_gltf_open(&gate.gltf, data, size);
    require(&gate, is_open, error.message);
    if (is_open)
        check_form(&gate);
    bool is_whole = is_open && gate.gltf.bin.data;
    fray_gltf_close(&gate.gltf);
    FrayModel *model = is_whole ? fray_gltf_decode(data, size, NULL, &(FrayNotes){take_flaw, &gate}, &error) : NULL;
    require(&gate, model || !is_whole, error.message);
    if (model)
        check_content(&gate, model, kind);
    fray_model_destroy(model);
    return gate.count;
}
