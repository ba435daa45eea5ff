// Making pieces: fits, weights and autofits.
#include "models.h"

#include "gear/gear.h"
#include "workshop/preview.h"

static FrayModel *plank(void) {
    return box_model(v3(0, 0, 0), v3(4, 2, 1), "Head");
}

// GEAR-22
TEST(each_step_of_a_fit_in_its_order) {
    static const struct {
        const char *options;
        Vec3 size, middle;
        size_t triangles;
    } fits[] = {
        {"size=1", {1, 0.5f, 0.25f}, {0, 0, 0}, 12},
        {"size=1 axis=y offset=1,2,3", {2, 1, 0.5f}, {1, 2, 3}, 12},
        {"size3=1,2,3 euler=0,0,90", {1, 2, 3}, {0, 0, 0}, 12},
        {"euler=90,0,90", {2, 1, 4}, {0, 0, 0}, 12},
        {"pca=z", {2, 1, 4}, {0, 0, 0}, 12},
        {"pca=y roll=90 flip", {2, 4, 1}, {0, 0, 0}, 12},
        {"srcflip=x", {4, 2, 1}, {0, 0, 0}, 12},
        {"size=1 mirror=x sep=3", {4, 0.5f, 0.25f}, {0, 0, 0}, 24},
        {"crop=x>3.9 euler=0,90,0", {1, 2, 0}, {0, 0, 0}, 2},
        {"half=x+", {4, 2, 1}, {0, 0, 0}, 6},
    };
    char options[100];
    for (int i = 0; i < COUNT_OF(fits); i++) {
        snprintf(options, sizeof options, "socket=RightHand %s", fits[i].options);
        FrayModel *model = fitted(plank(), options, NULL);
        assert_ok(model);
        assert_near(box_size(fray_model_box(model, NULL)), fits[i].size, 1e-3f);
        assert_near(box_middle(fray_model_box(model, NULL)), fits[i].middle, 1e-3f);
        assert_int_equal(model->indices.count, 3 * fits[i].triangles);
        assert_true(fits[i].triangles < 12 || model_volume(model) > 0.12f * (float)fits[i].triangles / 12);
        assert_string_equal(model->socket, "RightHand");
        fray_model_destroy(model);
    }
    assert_refused(fitted(plank(), "socket=Head crop=y>9", NULL), "the crop leaves nothing");
    assert_refused(fitted(plank(), "socket=RigthHand", NULL), "the nearest are RightHand");
    assert_refused(fitted(plank(), "socket=Head flip", NULL), "need --pca");
}

// GEAR-22
TEST(the_texture_is_capped) {
    FrayModel *model = plank();
    FrayPicture picture;
    fray_bytes_free(&model->images.items[0]);
    assert_ok(fray_picture_create(1024, 256, &picture, &error) &&
              fray_picture_encode(&picture, model->images.items, &error));
    for (int side = 512; side >= 64; side /= 8) {
        fray_picture_free(&picture);
        assert_ok((model = fitted(model, side == 64 ? "socket=Head tex=64" : "socket=Head", NULL)) &&
                  fray_picture_decode(model->images.items, &picture, &error));
        assert_true(picture.width == side && picture.height <= side);
    }
    fray_picture_free(&picture);
    fray_model_destroy(model);
}

static float weight_on(const FrayModelVertex *vertex, int joint) {
    float sum = 0;
    for (int i = 0; i < 4; i++)
        sum += vertex->joints[i] == joint ? vertex->weights[i] : 0;
    return sum;
}

static float distance_to(const FrayWearer *wearer, FrayBoneRole role, Vec3 point) {
    FraySegment bone = wearer->segments[wearer->roles[role].joint];
    return v3_distance(point, nearest_on_line(bone.from, bone.to, point));
}

// GEAR-23
TEST(weights_go_by_distance_and_pins) {
    FrayWearer *wearer = wearer_named("hellion");
    FrayModel *model = fitted(plank(), "size3=0.2,0.3,0.2 at=LeftLeg limb=LeftUpLeg,LeftLeg*2 wpow=2 mirrorx", wearer);
    assert_ok(model);
    assert_string_equal(fray_joint_name(model, 3), "RightLeg");
    for (const FrayModelVertex *vertex = model->vertices.items; vertex < model->vertices.items + 8; vertex++) {
        float ratio = distance_to(wearer, FRAY_ROLE_LEFT_UPLEG, vertex->point) /
                      distance_to(wearer, FRAY_ROLE_LEFT_LEG, vertex->point);
        assert_float_equal(weight_on(vertex, 1), 1 - 1 / (1 + 2 * ratio * ratio), 0.01f);
        assert_true(weight_on(vertex + 8, 3) == weight_on(vertex, 1));
        assert_near(vertex[8].point, v3(-vertex->point.x, vertex->point.y, vertex->point.z), 1e-4f);
    }
    fray_model_destroy(model);
    for (int is_exclusive = 0; is_exclusive < 2; is_exclusive++) {
        char options[100];
        snprintf(options, sizeof options, "size3=0.2,0.3,0.2 at=LeftLeg limb=LeftUpLeg,LeftLeg pin=LeftLeg@y<0:0.05%s",
                 is_exclusive ? "!" : "");
        assert_ok(model = fitted(plank(), options, wearer));
        FOR_EACH (const FrayModelVertex, vertex, model->vertices)
            assert_true(vertex->point.y < wearer->roles[FRAY_ROLE_LEFT_LEG].frame.origin.y
                            ? weight_on(vertex, 1) == 1
                            : (weight_on(vertex, 1) == 0) == is_exclusive);
        fray_model_destroy(model);
    }
    assert_refused(fitted(plank(), "at=Hips limb=LeftFot", wearer), "the nearest are LeftFoot");
    fray_wearer_destroy(wearer);
}

// GEAR-27
TEST(rebasing_applies_the_bind_once_and_refuses_a_weighted_piece) {
    FrayWearer *wearer = wearer_named("hellion");
    FrayModel *model = plank();
    model->joints.items[0].inverse_bind = affine_of(v3(1, 0, 0), NO_ROTATION, v3(0.5f, 0.5f, 0.5f));
    for (int round = 0; round < 2; round++) {
        assert_ok(fray_model_rebase(model, NULL, 0, NULL, &error));
        assert_near(fray_model_box(model, NULL).high, v3(3, 1, 0.5f), 1e-5f);
    }
    assert_ok(model = fitted(model, "size=0.3 at=LeftLeg limb=LeftUpLeg,LeftLeg", wearer));
    assert_refused(fray_model_rebase(model, "Head", 0, NULL, &error), "%");
    assert_true(strstr(error.message, "LeftUpLeg") && strstr(error.message, "LeftLeg"));
    fray_model_destroy(model);
    fray_wearer_destroy(wearer);
}

// GEAR-30
TEST(a_bucket_of_any_size_encloses_the_head_above_its_rim) {
    static const char *const classes[] = {"hellion", "mender", "wrecker", "gardener", "kunoichi"};
    for (int i = 0; i < COUNT_OF(classes); i++) {
        FrayWearer *wearer = wearer_named(classes[i]);
        float size = powf(10, (float)i - 2);
        FrayModel *bucket =
            fitted(box_model(v3(0, 0, 0), v3(size, 0.6f * size, size), "Head"), "socket=Head offset=0,0,0", NULL);
        const FraySocket *socket = &wearer->slots[FRAY_SLOT_HEAD];
        Points head = {0};
        FrayBox covered = EMPTY_BOX;
        assert_ok(bucket);
        memmove(bucket->indices.items + 12, bucket->indices.items + 18, 18 * sizeof(uint32_t));
        bucket->indices.count = bucket->parts.items[0].index_count = 30;
        assert_ok(fray_gear_tailor(bucket, wearer, FRAY_SLOT_HEAD, 0, NULL, &error) &&
                  fray_wearer_surface(wearer, socket->joint, socket->frame, &head, &error));
        FrayBox box = fray_model_box(bucket, NULL);
        FOR_EACH (const Vec3, point, head)
            if (point->y > box.low.y)
                box_add(&covered, *point);
        Vec3 above = v3_sub(box.high, covered.high), below = v3_sub(covered.low, box.low);
        assert_true(above.x > 0 && above.y > 0 && above.z > 0 && below.x > 0 && below.z > 0);
        assert_true(box_longest(box) < 1.4f * box_longest(covered) && box_size(covered).y > 0.35f * box_size(box).y);
        free(head.items);
        fray_model_destroy(bucket);
        fray_wearer_destroy(wearer);
    }
}

// GEAR-20
TEST(a_preview_has_six_labelled_views_with_no_perspective) {
    // Right and up, of the middle of the box: front, left, top; back, right, bottom.
    static const float places[6][2] = {{1.2f, 0.8f},  {-0.4f, 0.8f}, {1.2f, -0.4f},
                                       {-1.2f, 0.8f}, {0.4f, 0.8f},  {1.2f, 0.4f}};
    FrayModel *box = box_model(v3(1, 0.6f, 0.2f), v3(1.4f, 1, 0.6f), "Head");
    Preview preview = {.is_clay = true, .span_m = 4};
    FrayBytes file;
    FrayPicture sheet;
    assert_ok(fray_list_push(&preview.exhibits, (Exhibit){box, .painted = box}) &&
              preview_save(&preview, scratch("views.png").text, &error) &&
              fray_file_read(scratch("views.png").text, 1 << 24, &file, &error) &&
              fray_picture_decode(&file, &sheet, &error));
    int side = sheet.width / 3;
    for (int view = 0; view < 6; view++) {
        FrayBox clay = EMPTY_BOX;
        int ink = 0;
        for (int y = 0; y < side; y++)
            for (int x = 0; x < side; x++) {
                const uint8_t *pixel =
                    sheet.pixels + 4 * (size_t)((view / 3 * side + y) * sheet.width + view % 3 * side + x);
                ink += y < side / 10 && pixel[1] < 80;
                if (pixel[0] > pixel[2] + 35)
                    box_add(&clay,
                            v3(4 * ((float)x + 0.5f) / (float)side - 2, 2 - 4 * ((float)y + 0.5f) / (float)side, 0));
            }
        assert_near(box_middle(clay), v3(places[view][0], places[view][1], 0), 0.02f);
        assert_near(box_size(clay), v3(0.4f, 0.4f, 0), 0.03f);
        assert_true(ink > 100);
    }
    fray_picture_free(&sheet);
    fray_bytes_free(&file);
    preview_free(&preview);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_step_of_a_fit_in_its_order),
        cmocka_unit_test(the_texture_is_capped),
        cmocka_unit_test(weights_go_by_distance_and_pins),
        cmocka_unit_test(rebasing_applies_the_bind_once_and_refuses_a_weighted_piece),
        cmocka_unit_test(a_bucket_of_any_size_encloses_the_head_above_its_rim),
        cmocka_unit_test(a_preview_has_six_labelled_views_with_no_perspective),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
