// The gate for shipped gear. Each file breaks one rule, and must draw that one complaint.
#include "models.h"

#define PRIMITIVE "meshes/0/primitives/0/"

static void check_bytes(FrayBytes *glb, int kind, const char *words) {
    int faults = fray_gear_verify(glb->items, glb->count, kind, listening());
    if (faults != (words != NULL) || (words && !strstr(heard, words)))
        fail_msg("wanted %s, and got: %s", words ? words : "no fault", heard);
    fray_bytes_free(glb);
}

static void check(const FrayModel *model, const char *edits, const char *words) {
    FrayBytes glb = glb_edited(model, edits);
    check_bytes(&glb, -1, words);
}

/// Of 8 vertices, whose views are POSITION, NORMAL, TEXCOORD_0, WEIGHTS_0, JOINTS_0, indices, matrices and the image.
static FrayModel *piece(float size_m) {
    return box_model(v3(0, 0, 0), v3(size_m, size_m, size_m), "Head");
}

// GEAR-33
TEST(the_shipping_form) {
    FrayModel *model = piece(0.3f);
    check(model, "", NULL);
    check(model, "meshes/+={'primitives':[{'attributes':{'POSITION':0}}]}", "one mesh of one primitive");
    check(model, "meshes/0/primitives/+={'attributes':{'POSITION':0,'JOINTS_0':4,'WEIGHTS_0':3}}", "one mesh of one");
    check(model,
          "accessors/0/sparse={'count':1,'indices':{'bufferView':5,'componentType':5123},'values':{'bufferView':0}}",
          "POSITION");
    check(model, PRIMITIVE "attributes/NORMAL=", "NORMAL must");
    check(model, PRIMITIVE "attributes/NORMAL=0", "normals");
    check(model, "accessors/4/componentType=5122", "JOINTS_0");
    check(model, "accessors/5/componentType=5121", "u16 or u32 indices");
    check(model, PRIMITIVE "mode=5", "u16 or u32 indices");
    check(model, "skins/0/inverseBindMatrices=", "inverse bind matrices");
    check(model, "materials/0/pbrMetallicRoughness/baseColorTexture=", "base-colour texture");
    check(model, "images/0/bufferView=0", "PNG");
    check(model, "images/+={'uri':'outside.png'}", "it has a URI");

    FrayBytes glb = glb_edited(model, "");
    assert_true(fray_bytes_append(&glb, "\4\0\0\0MOREmore", 12));
    memcpy(glb.items + 8, &(uint32_t){(uint32_t)glb.count}, 4);
    check_bytes(&glb, -1, "one JSON and one BIN chunk");
    FOR_EACH (FrayModelVertex, vertex, model->vertices)
        memcpy(vertex->weights, "\1\0\0\0", 4);
    check(model, "accessors/3/componentType=5121 bufferViews/3/byteStride=16", "WEIGHTS_0");
    fray_model_destroy(model);
}

// GEAR-34
TEST(a_rigid_piece) {
    FrayModel *model = piece(0.3f), *tiny = piece(0.004f), *vast = piece(8.1f);
    check(tiny, "", "5 mm to 8 m");
    check(vast, "", "5 mm to 8 m");
    check(model, "extras/fray/socket=", "extras.fray.socket");
    check(model, "extras/fray/socket='LeftForeArm'", "extras.fray.socket");
    check(model, "extras/fray/socket='rig:Head'", "extras.fray.socket");
    check(model, "nodes/0/translation=[0,1,0]", "no transform");
    FrayBytes glb = glb_edited(model, "");
    check_bytes(&glb, FRAY_GEAR_WEIGHTED, "another kind");
    model->joints.items[0].inverse_bind = affine_grow(2);
    check(model, "", "must be the identity");
    model->joints.items[0].inverse_bind = NO_CHANGE;
    assert_true(fray_list_push(&model->nodes, (FrayNode){"Neck", 0, .scale = {1, 1, 1}, NO_ROTATION}) &&
                fray_list_push(&model->joints, (FrayJoint){1, NO_CHANGE, true}));
    check(model, "", "has one joint");
    fray_model_destroy(model);
    fray_model_destroy(tiny);
    fray_model_destroy(vast);
}

// GEAR-35
TEST(no_mixamo_rig) {
    FrayModel *model = piece(0.3f);
    char edits[2048] = "", name[32];
    check(model, "nodes/0/name='mixamorig:Head'", "Mixamo");
    const char *names = "Hips Spine Spine1 Spine2 Neck LeftShoulder LeftArm LeftForeArm LeftHand LeftUpLeg LeftLeg "
                        "LeftFoot LeftToeBase RightShoulder RightArm RightForeArm RightHand RightUpLeg RightLeg "
                        "RightFoot RightToeBase";
    for (int node = 2; fray_text_next(&names, " ", name, sizeof name); node++) {
        check(model, edits, NULL);
        snprintf(edits + strlen(edits), sizeof edits - strlen(edits), " nodes/+={'name':'%s'} scenes/0/nodes/+=%d",
                 name, node);
    }
    check(model, edits, "Mixamo");
    fray_model_destroy(model);
}

// GEAR-13, GEAR-35
TEST(a_wing) {
    FrayModel *wings = fray_wings_generate(FRAY_WINGS_DRAGON, &error);
    assert_ok(wings);
    check(wings, "", NULL);
    check(wings, "nodes/4/name='Tip'", "start with Left or Right");
    check(wings, "nodes/4/name='LeftOver'", "symmetric");
    check(wings, "nodes/3/children= scenes/0/nodes/+=4", "one root");
    check(wings,
          "animations=[{'samplers':[{'input':8,'output':9}],'channels':"
          "[{'sampler':0,'target':{'node':0,'path':'translation'}}]}] "
          "accessors/+={'componentType':5126,'type':'SCALAR','count':1} "
          "accessors/+={'componentType':5126,'type':'VEC3','count':1}",
          "never be animated");
    wings->joints.items[4].inverse_bind.origin.y += 0.1f;
    check(wings, "", "symmetric");
    wings->joints.items[4].inverse_bind.origin.y -= 0.1f;
    fray_model_transform(wings, affine_grow(3));
    check(wings, "", "may span 8 m");
    while (wings->joints.count <= FRAY_WING_MAX_BONES)
        assert_true(fray_list_push(&wings->joints, (FrayJoint){(int)wings->nodes.count, NO_CHANGE, true}) &&
                    fray_list_push(&wings->nodes, (FrayNode){"LeftMore", 0, .scale = {1, 1, 1}, NO_ROTATION}));
    check(wings, "", "2 to 24 bones");
    fray_model_destroy(wings);
    wings = piece(0.3f);
    check(wings, "extras/fray/kind='wing'", "2 to 24 bones");
    fray_model_destroy(wings);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_shipping_form),
        cmocka_unit_test(a_rigid_piece),
        cmocka_unit_test(no_mixamo_rig),
        cmocka_unit_test(a_wing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
