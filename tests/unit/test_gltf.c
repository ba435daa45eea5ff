// Reading glTF: its rarer forms, its flaws and its faults.
#include "models.h"

#define PRIMITIVE "meshes/0/primitives/0/"
#define UNSKINNED "nodes/1/skin= skins= " PRIMITIVE "attributes/JOINTS_0= " PRIMITIVE "attributes/WEIGHTS_0= "

/// A box of 1 by 2 by 3 m, changed. Its accessors are POSITION, NORMAL, TEXCOORD_0, WEIGHTS_0, JOINTS_0 and indices.
static FrayModel *read_edited(const char *edits) {
    FrayModel *box = box_model(v3(0, 0, 0), v3(1, 2, 3), "Head");
    FrayBytes glb = glb_edited(box, edits);
    FrayModel *model = fray_gltf_decode(glb.items, glb.count, scratch("").text, listening(), &error);
    fray_bytes_free(&glb);
    fray_model_destroy(box);
    return model;
}

// GEAR-32
TEST(strips_fans_mirrors_and_what_is_left_out) {
    static const struct {
        const char *edits;
        size_t triangles;
        Vec3 low;
        float volume;
    } forms[] = {
        {"", 12, {0, 0, 0}, 6},
        {PRIMITIVE "attributes/NORMAL=", 12, {0, 0, 0}, 6},
        {UNSKINNED "nodes/1/scale=[-1,1,1]", 12, {-1, 0, 0}, 6},
        {UNSKINNED "nodes/+={'mesh':0,'translation':[0,-5,0]} scenes/0/nodes/+=2", 24, {0, -5, 0}, 12},
        {UNSKINNED "nodes/+={'mesh':0,'translation':[0,-5,0]}", 12, {0, 0, 0}, 6},
        {PRIMITIVE "indices= " PRIMITIVE "mode=5", 6, {0, 0, 0}, NAN},
        {PRIMITIVE "indices= " PRIMITIVE "mode=6", 6, {0, 0, 0}, NAN},
    };
    for (int i = 0; i < COUNT_OF(forms); i++) {
        FrayModel *model = read_edited(forms[i].edits);
        assert_ok(model && fray_model_flatten(model, "Head", 0, NULL, &error));
        assert_int_equal(model->indices.count, 3 * forms[i].triangles);
        assert_near(fray_model_box(model, NULL).low, forms[i].low, 1e-5f);
        assert_false(fabsf(model_volume(model) - forms[i].volume) > 1e-3f);
        FOR_EACH (const FrayModelVertex, vertex, model->vertices)
            assert_float_equal(v3_length(vertex->normal), 1, 1e-4f);
        assert_string_equal(heard, "");
        fray_model_destroy(model);
    }
}

TEST(small_flaws_load_with_a_warning) {
    static const char *const flaws[][2] = {
        {"accessors/0/max=[9,9,9]", "max"},
        {PRIMITIVE "attributes/NORMAL=0", "normals"},
        {"accessors/3/componentType=5121 accessors/3/normalized=true", "weights"},
    };
    for (int i = 0; i < COUNT_OF(flaws); i++) {
        FrayModel *model = read_edited(flaws[i][0]);
        assert_ok(model);
        assert_heard(flaws[i][1]);
        assert_near(fray_model_box(model, NULL).high, v3(1, 2, 3), 1e-5f);
        FOR_EACH (const FrayModelVertex, vertex, model->vertices) {
            assert_float_equal(vertex->weights[0] + vertex->weights[1] + vertex->weights[2] + vertex->weights[3], 1,
                               1e-4f);
            assert_float_equal(v3_length(vertex->normal), 1, 1e-4f);
        }
        fray_model_destroy(model);
    }
}

// GEAR-32
TEST(faults_are_refused_by_name) {
    static const char *const faults[][2] = {
        {"accessors/0/count=4 accessors/1/count=4 accessors/2/count=4 accessors/3/count=4 accessors/4/count=4",
         "index"},
        {"accessors/0/count=9", "accessors[0]"},
        {"accessors/0/byteOffset=1000000", "accessors[0]"},
        {PRIMITIVE "indices=99", "accessors[99]"},
        {"bufferViews/0/byteLength=1000000", "buffer"},
        {"nodes/0/children=[1] nodes/1/children=[0]", "node"},
        {"nodes/0/children=[0]", "node"},
        {"buffers/0/uri='gone.bin'", "gone.bin"},
        {"buffers/0/uri='../secret.bin'", "folder"},
        {"buffers/0/uri='a/%2e%2e/%2E%2E/secret.bin'", "folder"},
        {"buffers/0/uri='/secret.bin'", "folder"},
        {"images/0/bufferView= images/0/uri='../secret.png'", "folder"},
        {"extensionsRequired=['KHR_draco_mesh_compression']", "KHR_draco_mesh_compression"},
        {"extensionsRequired=['ACME_teleporter']", "ACME_teleporter"},
        {"asset/version='1.0'", "1.0"},
    };
    for (int i = 0; i < COUNT_OF(faults); i++)
        assert_refused(read_edited(faults[i][0]), faults[i][1]);
}

TEST(a_file_cut_anywhere_is_refused) {
    FrayBytes glb;
    assert_ok(fray_file_read("tests/samples/piece-v1.glb", 1 << 20, &glb, &error));
    for (size_t size = 0; size < glb.count; size += 7)
        assert_null(fray_gltf_decode(glb.items, size, NULL, NULL, &error));
    assert_int_equal(fray_gear_verify(glb.items, glb.count, FRAY_GEAR_RIGID, NULL), 0);
    fray_bytes_free(&glb);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(strips_fans_mirrors_and_what_is_left_out),
        cmocka_unit_test(small_flaws_load_with_a_warning),
        cmocka_unit_test(faults_are_refused_by_name),
        cmocka_unit_test(a_file_cut_anywhere_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
