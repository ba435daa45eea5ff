// Bodies from files: their skin, cloth and colours, and what is refused.
#include "support.h"

#include "body/doll/doll.h"
#include "view/puppet.h"

static Bodies *bodies;

static const FrayDoll *doll_of(ClassId class) {
    return bodies->of[class].doll;
}

static Vec3 skinned(const FrayDollVertex *vertex, const FrayMatrix *matrices) {
    return skinned_point(matrices, (Weights){{vertex->bones[0], vertex->bones[1]}, (float)vertex->weight / 255},
                         vertex->point);
}

/// Of the closed tube whose flesh follows a bone, from the triangles that are drawn.
static float volume_round(const FrayDoll *doll, int bone, const FrayMatrix *matrices, const Vec3 *offsets) {
    int first = 0, end;
    while (!(doll->vertices[first].flags & FRAY_DOLL_FLESH) || doll->vertices[first].bones[1] != bone)
        first++;
    for (end = first; end < doll->vertex_count && (doll->vertices[end].v > 0 || end == first); end++) {
    }
    while (doll->vertices[first].v > 0)
        first--;
    while (first > 0 && doll->vertices[first - 1].v == 0)
        first--;
    double volume = 0;
    for (const uint16_t *corners = doll->indices; corners < doll->indices + doll->index_count; corners += 3) {
        Vec3 points[3];
        for (int i = 0; i < 3; i++) {
            const FrayDollVertex *vertex = &doll->vertices[corners[i]];
            points[i] = skinned(vertex, matrices);
            points[i] =
                offsets && vertex->flags & FRAY_DOLL_FLESH ? v3_add(points[i], offsets[vertex->slot]) : points[i];
        }
        volume += corners[0] >= first && corners[0] < end ? v3_dot(v3_cross(points[0], points[1]), points[2]) / 6 : 0;
    }
    return (float)volume;
}

static void bend(const FrayDoll *doll, int bone, Vec3 axis, FrayMatrix *matrices) {
    FrayPosture posture;
    fray_posture_rest(&posture, FRAY_MAX_BONES);
    posture.bones[bone] = fray_bone_pose(quat_about(axis), v3(0, 0, 0));
    fray_skeleton_matrices(&doll->rig.skeleton, &posture, (FrayPose){.rotation = NO_ROTATION}, matrices);
}

// SKIN-1, SKIN-2
TEST(a_bent_limb_keeps_its_volume_within_five_percent_where_weights_alone_lose_more) {
    static const Bone joints[] = {BONE_FOREARM, BONE_FOREARM + 1, BONE_SHIN, BONE_SHIN + 1, BONE_CHEST};
    FrayMatrix matrices[FRAY_DOLL_MAX_BONES];
    Vec3 offsets[FRAY_DOLL_MAX_FLESH];
    float worst = 0, worst_by_weights = 0;
    for (int i = 0; i < CLASS_COUNT * COUNT_OF(joints); i++) {
        const FrayDoll *doll = doll_of((ClassId)(i % CLASS_COUNT));
        int bone = bodies->of[i % CLASS_COUNT].bones[joints[i / CLASS_COUNT]];
        bend(doll, bone, v3(0, 0, 0), matrices);
        float whole = volume_round(doll, bone, matrices, NULL);
        assert_true(whole > 0.002f);
        for (int degrees = 0; degrees <= (joints[i / CLASS_COUNT] == BONE_CHEST ? 45 : 135); degrees += 15) {
            bend(doll, bone, v3((float)degrees * DEGREES, 0, 0), matrices);
            fray_doll_flex(doll, matrices, offsets);
            worst = max_float(worst, fabsf(volume_round(doll, bone, matrices, offsets) / whole - 1));
            worst_by_weights = max_float(worst_by_weights, 1 - volume_round(doll, bone, matrices, NULL) / whole);
        }
    }
    printf("Worst change of volume: %.1f%%, and %.1f%% by weights alone\n", 100 * worst, 100 * worst_by_weights);
    assert_true(worst < 0.05f && worst_by_weights > 0.1f);
}

// LOOK-4, LOOK-HELLION, LOOK-MENDER, LOOK-WRECKER, LOOK-GARDENER, LOOK-KUNOICHI
TEST(each_class_has_its_height_knit_trimmings_and_gait) {
    static const struct {
        float height_m, top_m;
        FrayStuff stuff;
        const char *jiggles;
        bool has_cloth;
    } wanted[CLASS_COUNT] = {{1.7f, 1.8f, FRAY_STUFF_CABLE, "Crest", false},
                             {1.5f, 1.5f, FRAY_STUFF_LACE, "RightTassel", true},
                             {1.6f, 1.6f, FRAY_STUFF_KNIT, NULL, false},
                             {1.65f, 1.9f, FRAY_STUFF_KNIT, "Pompom", false},
                             {1.6f, 1.9f, FRAY_STUFF_TIGHT, "Tassel", true}};
    for (ClassId class = 0; class < CLASS_COUNT; class ++) {
        const FrayDoll *doll = doll_of(class);
        float top_m = 0;
        for (const FrayDollVertex *vertex = doll->vertices; vertex < doll->vertices + doll->vertex_count; vertex++) {
            top_m = max_float(top_m, vertex->point.y);
            assert_true(!(vertex->flags & FRAY_DOLL_TRUNK) || vertex->stuff == wanted[class].stuff);
            assert_false(vertex->flags & FRAY_DOLL_TEARS && vertex->stuff >= FRAY_STUFF_FELT); // Helmets and boots.
        }
        assert_in_range(doll->coarse_index_count, 3000, doll->index_count / 3);
        assert_float_equal(doll->height_m, wanted[class].height_m, 0.01f);
        assert_true(top_m >= wanted[class].top_m && (doll->cloth_count > 0) == wanted[class].has_cloth);
        assert_true(!wanted[class].jiggles || fray_skeleton_find(&doll->rig.skeleton, wanted[class].jiggles) > 0);
        for (ClassId other = 0; other < class; other++)
            assert_true(bodies->of[other].clips[CLIP_JOG]->length_s != bodies->of[class].clips[CLIP_JOG]->length_s);
    }
}

static int feel_ceiling(const void *context, Vec3 point, float reach_m, FrayTouch *touches) {
    touches[0] = (FrayTouch){{0, -1, 0}, *(const float *)context - point.y};
    return touches[0].distance_m < 0 ? -1 : touches[0].distance_m <= reach_m;
}

/// Where the tip of the Hellion's crest is after a second at a speed, under a ceiling that comes down to a height.
static Vec3 crest_tip(float speed_mps, int ticks, float ceiling_m) {
    const Body *body = &bodies->of[CLASS_HELLION];
    int crest = fray_skeleton_find(&body->doll->rig.skeleton, "Crest");
    Puppet puppet = {0};
    for (int tick = 0; tick <= ticks; tick++) {
        float now_m = max_float(2.2f - 0.02f * (float)tick, ceiling_m);
        body_pose(body, CLIP_IDLE, 0, v3(0, 0, speed_mps * (float)(ticks - tick) * TICK_S), 0, puppet.bones);
        puppet_follow_through(&puppet, body->doll,
                              (PuppetStep){tick ? TICK_S : 0, .feel = feel_ceiling, .context = &now_m});
    }
    return affine_point(&puppet.bones[crest], body->doll->rig.skeleton.bones[crest].to);
}

// BONE-7
TEST(a_crest_trails_a_start_and_bends_on_a_ceiling) {
    Vec3 still = crest_tip(0, 90, 9);
    assert_true(crest_tip(6, 4, 9).z > still.z + 0.05f);
    assert_true(still.y > 1.85f && crest_tip(0, 90, 1.8f).y < 1.81f);
}

typedef struct Drape {
    FrayMatrix bones[FRAY_DOLL_MAX_BONES];
    FrayCloth cloth;
    FrayClothVertex shape[FRAY_DOLL_MAX_CLOTH];
} Drape;

static void blow(Drape *drape, const FrayDoll *doll, Vec3 wind) {
    for (int tick = 0; tick < 240; tick++)
        fray_cloth_step(&drape->cloth, doll, drape->bones, (FrayClothStep){TICK_S, wind, -9});
    fray_cloth_shape(&drape->cloth, doll, drape->bones, drape->shape);
}

/// A cape on the plain mitten: 5 columns of 4 fitted rows and 6 that hang.
static FrayDoll *caped(const char *more) {
    char text[400];
    snprintf(
        text, sizeof text,
        "{\"version\": 1, \"based\": true, \"garments\": {\"cape\": {\"round\": [140, 220], \"down\": [0.62, 0.32], "
        "\"columns\": 5, \"fitted\": 4, \"rows\": 6, \"hangs\": 0.6%s}}}",
        more);
    FrayDoll *doll = fray_doll_parse(text, body_base(), &error);
    assert_ok(doll);
    return doll;
}

enum { CAPE_FITTED = 2 * 5 + 2, CAPE_END = 8 * 5 + 2 };

// CLOTH-1, CLOTH-3, CLOTH-4, CLOTH-6
TEST(cloth_is_held_at_its_cuff_slides_as_texture_where_pressed_and_flaps_where_free) {
    FrayDoll *doll = caped("");
    const Stitch *stitches = ((const Doll *)doll)->stitches;
    Drape calm = {0}, behind = {0}, across = {0};
    bend(doll, 0, v3(0, 0, 0), calm.bones);
    behind = across = calm;
    blow(&calm, doll, v3(0, 0, 0));
    blow(&behind, doll, v3(0, 0, 9));
    blow(&across, doll, v3(9, 0, -9));
    assert_true(v3_distance(behind.shape[2].point, stitches[2].parent) < 0.01f);
    assert_true(v3_distance(calm.shape[CAPE_FITTED].point, stitches[CAPE_FITTED].parent) < 0.04f);
    assert_true(behind.shape[CAPE_END].point.z > calm.shape[CAPE_END].point.z + 0.3f);
    assert_true(across.cloth.points[CAPE_FITTED].x > 0.01f && fabsf(across.shape[CAPE_FITTED].shift[0]) > 0.03f);
    assert_true(fabsf(across.shape[CAPE_FITTED].point.x) < across.cloth.points[CAPE_FITTED].x / 3);
    for (const FrayDollVertex *vertex = doll->vertices; vertex < doll->vertices + doll->vertex_count; vertex++)
        assert_true(!(vertex->flags & FRAY_DOLL_CLOTH) || (vertex->hem_m < 0) == (vertex->slot >= 9 * 5));
    fray_doll_destroy(doll);
}

// CLOTH-2
TEST(cloth_is_stopped_by_limbs_unless_it_is_told_to_ignore_them) {
    float reached_m[2];
    for (int ignores = 0; ignores < 2; ignores++) {
        FrayDoll *doll =
            caped(ignores ? ", \"ignores\": [\"Hips\", \"LeftUpLeg\", \"RightUpLeg\", \"LeftLeg\", \"RightLeg\"]" : "");
        Drape drape = {0};
        bend(doll, 0, v3(0, 0, 0), drape.bones);
        blow(&drape, doll, v3(0, 0, -4));
        reached_m[ignores] = drape.shape[CAPE_END - 10].point.z;
        fray_doll_destroy(doll);
    }
    assert_true(reached_m[0] > 0.15f && reached_m[1] < reached_m[0] - 0.1f);
}

// CLOTH-5, CLOTH-7
TEST(cloth_bunches_on_an_arched_back_and_a_lining_bridges_the_hollow) {
    float out_m[2];
    for (int is_lined = 0; is_lined < 2; is_lined++) {
        FrayDoll *doll = caped(is_lined ? ", \"lined\": true" : "");
        Drape drape = {0};
        bend(doll, fray_skeleton_find(&doll->rig.skeleton, "Head"), v3(0.6f, 0, 0), drape.bones);
        blow(&drape, doll, v3(0, 0, -9));
        assert_true(drape.shape[7].stretch[1] < 0.95f);
        out_m[is_lined] = drape.shape[7].point.z + drape.shape[CAPE_FITTED].point.z;
        fray_doll_destroy(doll);
    }
    assert_true(out_m[1] > out_m[0] + 0.002f);
}

/// Hue in degrees from a team's, saturation and value.
static Vec3 hsv_of(int colour, int team) {
    Vec3 hsv[2];
    for (int i = 0; i < 2; i++) {
        uint32_t bits = i ? team_defs[team].colour : (uint32_t)colour;
        float r = (float)(bits >> 16 & 255), g = (float)(bits >> 8 & 255), b = (float)(bits & 255);
        float most = max_float(r, max_float(g, b)), range = most - min_float(r, min_float(g, b)) + 1e-6f;
        float sixths = most == r ? (g - b) / range : most == g ? 2 + (b - r) / range : 4 + (r - g) / range;
        hsv[i] = v3(sixths * PI / 3, range / (most + 1e-6f), most / 255);
    }
    return v3(wrap_angle(hsv[0].x - hsv[1].x) / DEGREES, hsv[0].y / hsv[1].y, hsv[0].z / hsv[1].z);
}

// LOOK-2, LOOK-3
TEST(whatever_is_chosen_averages_to_the_team_s_colour_and_blueberry_is_never_pink) {
    assert_true(yarn_colour((Yarn){0, 100, 100}, 0) == 0xff9b09 && yarn_colour((Yarn){0, 100, 100}, 1) == 0x8036ff);
    FrayRandom random = {1};
    for (int round = 0; round < 2000; round++) {
        Outfit outfit = {0};
        for (Yarn *yarn = outfit.yarns; yarn < outfit.yarns + YARNS; yarn++)
            *yarn = (Yarn){fray_random_int(&random, -60, 60), fray_random_int(&random, 0, 100),
                           fray_random_int(&random, 0, 100)};
        Dyes dyes = outfit_balance(&outfit, round % 2);
        Vec3 mean = {0, 0, 0};
        for (int i = 0; i < YARNS; i++) {
            Vec3 hsv = hsv_of(dyes.colours[i], round % 2);
            assert_true(hsv.y < 0.2f || is_within(hsv.x, -62, round % 2 ? 16 : 62));
            mean = v3_along(mean, v3(hsv.x * hsv.y, hsv.y, hsv.z), yarn_shares[i]);
        }
        assert_true(fabsf(mean.x) < 1 && fabsf(mean.y - 0.86f) < 0.01f && fabsf(mean.z - 0.95f) < 0.01f);
    }
    Outfit pink = {0, {{0, 100, 100}, {-60, 100, 100}, {-60, 100, 100}, {-60, 100, 100}}};
    assert_true(hsv_of(outfit_balance(&pink, 0).colours[0], 0).x > 25);
}

TEST(a_body_of_version_1_opens_however_it_was_saved) {
    Body body, saved;
    assert_ok(body_load("tests/samples/body-v1.body", &body, &error));
    assert_string_equal(body.doll->name, "Bobble");
    assert_true(body.doll->cloth_count == 27 && body.doll->jiggle.count == 2 && body.clips[CLIP_CHEER]->length_s == 2);
    fray_doll_destroy(body.doll);
    assert_ok(body_load(scratch_file("a.body", "{\"version\":1,\"based\":true,\"name\":\"Zoë\"}").text, &body, &error));
    assert_ok(body_load(
        scratch_file("b.BODY", "\xef\xbb\xbf{\r\n \"Version\": 1, \"BASED\": true,\r\n\"name\": \"Zoë\"}\r\n").text,
        &saved, &error));
    assert_true(saved.doll->hash == body.doll->hash && strcmp(saved.doll->name, "Zoë") == 0);
    fray_doll_destroy(body.doll);
    fray_doll_destroy(saved.doll);
}

TEST(a_bad_body_is_refused_with_its_place_and_cause) {
    static const char *const cases[][2] = {
        {"\n\"bones\": {\"Tail\": }", "line 2"},
        {"\"bone\": {}", "\"bone\""},
        {"\"bones\": {\"Tail\": {\"parent\": \"Rump\"}}", "bone \"Tail\": \"parent\""},
        {"\"bones\": {\"Head\": {\"mass\": 1e9}}", "bone \"Head\": \"mass\""},
        {"\"bones\": {\"Hips\": {\"radii\": [0.1, 0.1, 0.1]}}", "at least 0.19"},
        {"\"parts\": {\"trunk\": null}", "\"trunk\""},
        {"\"parts\": {\"arm\": {\"stuff\": \"steel\"}}", "part \"arm\""},
        {"\"garments\": {\"robe\": {\"round\": [0, 360], \"down\": [1, 0], \"hangs\": 2}}",
         "garment \"robe\": \"hangs\""},
        {"\"garments\": {\"robe\": {\"round\": [0, 360], \"down\": [1, 0], \"columns\": 32, \"fitted\": 16}}",
         "192 vertices"},
        {"\"clips\": {\"jog\": {\"Elbow\": [[1]]}}", "clip \"jog\": \"Elbow\""},
        {"\"clips\": {\"kick\": null}", "needs a clip \"kick\""},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        char text[256];
        Body body;
        snprintf(text, sizeof text, "{\"version\": 1, \"based\": true, %s}", cases[i][0]);
        assert_refused(body_load(scratch_file("bad.body", text).text, &body, &error), cases[i][1]);
        assert_non_null(strstr(error.message, "bad.body"));
        fray_doll_destroy(body.doll);
    }
    assert_refused(fray_doll_parse("{\"version\": 2}", NULL, &error), "\"version\": 1");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bent_limb_keeps_its_volume_within_five_percent_where_weights_alone_lose_more),
        cmocka_unit_test(each_class_has_its_height_knit_trimmings_and_gait),
        cmocka_unit_test(a_crest_trails_a_start_and_bends_on_a_ceiling),
        cmocka_unit_test(cloth_is_held_at_its_cuff_slides_as_texture_where_pressed_and_flaps_where_free),
        cmocka_unit_test(cloth_is_stopped_by_limbs_unless_it_is_told_to_ignore_them),
        cmocka_unit_test(cloth_bunches_on_an_arched_back_and_a_lining_bridges_the_hollow),
        cmocka_unit_test(whatever_is_chosen_averages_to_the_team_s_colour_and_blueberry_is_never_pink),
        cmocka_unit_test(a_body_of_version_1_opens_however_it_was_saved),
        cmocka_unit_test(a_bad_body_is_refused_with_its_place_and_cause),
    };
    bodies = bodies_load(NULL, &error);
    int failures = bodies ? cmocka_run_group_tests(tests, NULL, NULL) : 1;
    bodies_destroy(bodies);
    return failures;
}
