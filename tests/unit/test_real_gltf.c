// Real glTF files, which are not ours to ship. Without them these tests are skipped.
#include "models.h"

#include "formats/gltf/gltf.h"
#include "gear/gear.h"

static Vec3 corner(const cJSON *entry, const char *name) {
    float parts[3] = {NAN, NAN, NAN};
    json_floats(json_get(json_get(entry, "bbox"), name), parts, 3);
    return v3(parts[0], parts[1], parts[2]);
}

// GEAR-26, GEAR-32
TEST(each_gives_its_figures_before_and_after_normalising) {
    char *text = fray_text_load("../shared/data/expected.json", 1 << 20, &error);
    cJSON *expected = text ? fray_json_parse(text, &error) : NULL;
    int count = 0;
    assert_ok(expected);
    for (const cJSON *entry = json_get(expected, "gltf")->child; entry; entry = entry->next, count++) {
        FrayPath path, again = scratch("again.glb");
        fray_path_format(&path, REAL_MODELS "%s", entry->string);
        if (strstr(entry->string, "Draco")) {
            assert_refused(fray_gltf_load(path.text, NULL, &error), "KHR_draco_mesh_compression");
            continue;
        }
        for (int round = 0; round < 2; round++) {
            FrayModel *model = fray_gltf_load(round ? again.text : path.text, listening(), &error);
            FrayMatrix *rest = model ? fray_model_pose(model, -1, 0, &error) : NULL;
            assert_ok(rest);
            FrayBox box = fray_model_box(model, rest);
            assert_int_equal(model->indices.count / 3, json_int(entry, "triangles", -1));
            assert_near(box.low, corner(entry, "min"), 1e-3f * box_longest(box));
            assert_near(box.high, corner(entry, "max"), 1e-3f * box_longest(box));
            assert_true(round ? !*heard && model->parts.count == 1
                              : model->bone_count == json_int(entry, "joints", -1));
            assert_ok(fray_model_normalise(model, 64, NULL, &error) && fray_glb_save(again.text, model, &error));
            free(rest);
            fray_model_destroy(model);
        }
    }
    assert_true(count > 15);
    cJSON_Delete(expected);
    free(text);
}

// GEAR-2, GEAR-30
TEST(the_hat_sits_on_each_head_and_the_sword_in_each_hand) {
    static const struct {
        const char *body, *head, *hand;
        float unit_m;
    } bodies[] = {{"hellion", "Head", "RightHand", 1},
                  {REAL_MODELS "Knight.glb", "head", "handslot.r", 1},
                  {REAL_MODELS "Fox.glb", "b_Head_05", NULL, 0.01f},
                  {REAL_MODELS "RiggedFigure.glb", "4", NULL, 1}};
    FrayModel *hat = fray_gltf_load(REAL_MODELS "greenman_hat.glb", NULL, &error);
    FrayItem item = item_of("slot = head\nkind = rigid\nautofit = on");
    assert_ok(hat);
    for (int i = 0; i < COUNT_OF(bodies); i++) {
        FrayWearer *wearer = wearer_named(bodies[i].body);
        const FraySocket *socket = &wearer->slots[FRAY_SLOT_HEAD];
        FrayModel *worn = fray_gear_bake(&item, hat, wearer, FRAY_SLOT_HEAD, NULL, &error);
        FrayBox head = EMPTY_BOX;
        Points points = {0};
        assert_ok(worn && fray_wearer_surface(wearer, socket->joint, NO_CHANGE, &points, &error));
        FOR_EACH (const Vec3, point, points)
            box_add(&head, *point);
        FrayBox box = fray_model_box(worn, wearer->rest);
        assert_true(wearer->unit_m == bodies[i].unit_m);
        assert_true(is_within(head.high.y, box.low.y, box.high.y) && box.low.y > 0.6f * wearer->height_m &&
                    is_within(box_size(box).x / box_size(head).x, 0.6f, 2.5f));
        assert_int_equal(socket->joint, fray_wearer_find(wearer, bodies[i].head, &error));
        if (bodies[i].hand)
            assert_string_equal(fray_joint_name(wearer->model, wearer->slots[FRAY_SLOT_MAINHAND].joint),
                                bodies[i].hand);
        free(points.items);
        fray_model_destroy(worn);
        fray_wearer_destroy(wearer);
    }
    fray_model_destroy(hat);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_gives_its_figures_before_and_after_normalising),
        cmocka_unit_test(the_hat_sits_on_each_head_and_the_sword_in_each_hand),
    };
    return fray_file_exists(REAL_MODELS) ? cmocka_run_group_tests(tests, NULL, NULL) : SKIPPED;
}
