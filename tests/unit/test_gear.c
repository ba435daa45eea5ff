// Items, sockets, bakes and wings.
#include "models.h"

#include "gear/gear.h"

static FrayWearer *hellion;

static FrayModel *cube(const char *socket) {
    return box_model(v3(0.1f, 0.1f, 0.1f), v3(0.3f, 0.4f, 0.5f), socket);
}

static FrayModel *baked(const char *text, const FrayModel *piece, const FrayWearer *wearer) {
    FrayItem item = item_of(text);
    FrayModel *model = fray_gear_bake(&item, piece, wearer, item.slot, listening(), &error);
    assert_ok(model);
    return model;
}

/// The Hellion, with its bind space turned and in centimetres, and with some bones renamed by pairs of words.
static FrayWearer *stranger(const char *renames, const char *sockets) {
    FrayModel *model = fray_model_copy(hellion->model, &error);
    FrayMatrix change = affine_of(v3(3, 4, 5), quat_about(v3(1, 0, 0)), v3(100, 100, 100));
    char from[40], to[40];
    assert_ok(model);
    fray_model_transform(model, change);
    FOR_EACH (FrayJoint, joint, model->joints)
        joint->inverse_bind = affine_mul(joint->inverse_bind, affine_inverse(change));
    while (fray_text_next(&renames, " ", from, sizeof from) && fray_text_next(&renames, " ", to, sizeof to))
        FOR_EACH (FrayNode, node, model->nodes)
            if (fray_text_matches(node->name, from))
                fray_text_copy(node->name, sizeof node->name, strcmp(to, "-") == 0 ? "" : to);
    return fray_wearer_create(model, "stranger", sockets, &error);
}

// GEAR-1, GEAR-4
TEST(an_item_declares_everything) {
    static const char *const faults[][2] = {
        {"slot = head\nmesh = a.glb", "kind = rigid"},
        {"slot = hat\n", "line 1"},
        {"slot = feet\nmesh = a.glb\nkind = rigid", "must be weighted"},
        {"slot = cloak\nmesh = a.glb\nkind = wing", "never in cloak"},
        {"\nmesh = ../a.glb", "line 2: mesh must name a file in"},
        {"fit * = scale=0", "scale must be"},
        {"version = 2", "version"},
    };
    FrayItem item = item_of("slot = mainhand\nkind = rigid");
    assert_true(!*item.weapon && !item.alpha_test && !item.two_sided);
    assert_ok(fray_item_load("tests/samples/item-v1.item", &item, NULL, &error));
    assert_true(item.slot == FRAY_SLOT_MAINHAND && item.kind == FRAY_GEAR_RIGID && item.alpha_test && item.two_sided &&
                item.drop_half_m.x == 0.4f && item.row_count == 2);
    assert_true(fray_item_hides(&item, "left spike") && !fray_item_hides(&item, "shoe"));
    assert_string_equal(item.weapon, "axe");
    assert_string_equal(item.drop_mesh, "piece-v1.glb");
    for (int i = 0; i < COUNT_OF(faults); i++)
        assert_refused(fray_item_parse(faults[i][0], &item, NULL, &error), faults[i][1]);
}

// GEAR-3
TEST(each_slot_has_its_bone) {
    static const char *const bones[FRAY_SLOTS] = {"Head", "Spine2",    "Spine2",    "Spine2",   "Spine1",
                                                  "Neck", "RightHand", "RightHand", "LeftHand", "Hips",
                                                  "Hips", "Hips",      "RightHand", "LeftHand"};
    for (FraySlot slot = 0; slot < FRAY_SLOTS; slot++)
        assert_string_equal(fray_joint_name(hellion->model, hellion->slots[slot].joint), bones[slot]);
    for (int has_middle = 0; has_middle < 2; has_middle++) {
        FrayWearer *wearer =
            stranger("", has_middle ? "RightHandIndex1 = Neck\nRightHandMiddle1 = Head" : "RightHandIndex1 = Neck");
        assert_ok(wearer);
        assert_int_equal(wearer->slots[FRAY_SLOT_RING1].joint,
                         hellion->roles[has_middle ? FRAY_ROLE_HEAD : FRAY_ROLE_NECK].joint);
        fray_wearer_destroy(wearer);
    }
}

// GEAR-2
TEST(sockets_are_found_whatever_the_bones_are_called) {
    static const char *const namings[] = {"RightHand mixamorig:RightHand Head b_Head_05 LeftHand hand.L", "* -"};
    static const FraySlot slots[] = {FRAY_SLOT_HEAD, FRAY_SLOT_MAINHAND, FRAY_SLOT_OFFHAND, FRAY_SLOT_BELT};
    for (int i = 0; i < COUNT_OF(namings); i++) {
        FrayWearer *wearer = stranger(namings[i], NULL);
        assert_ok(wearer);
        for (int s = 0; s < COUNT_OF(slots); s++)
            assert_true(wearer->slots[slots[s]].joint == hellion->slots[slots[s]].joint &&
                        affine_is_near(wearer->slots[slots[s]].frame, &hellion->slots[slots[s]].frame, 0.01f));
        fray_wearer_destroy(wearer);
    }
    FrayMatrix hand = hellion->slots[FRAY_SLOT_MAINHAND].frame;
    assert_true(v3_dot(hand.y, v3_toward(hellion->roles[FRAY_ROLE_RIGHT_FOREARM].frame.origin, hand.origin)) > 0.95f &&
                v3_dot(hand.x, hellion->front) > 0.9f);
}

// GEAR-2
TEST(a_file_overrides_the_guesses) {
    char *text = fray_text_load("tests/samples/body-v1.sockets", 999, &error);
    FrayWearer *wearer = text ? stranger("", text) : NULL;
    assert_ok(wearer);
    const FraySocket *head = &wearer->slots[FRAY_SLOT_HEAD];
    assert_int_equal(head->joint, hellion->roles[FRAY_ROLE_NECK].joint);
    assert_near(head->frame.origin, v3_above(v3_scale(hellion->roles[FRAY_ROLE_NECK].frame.origin, 2), 0.1f), 1e-3f);
    assert_near(head->frame.x, v3_scale(hellion->slots[FRAY_SLOT_HEAD].frame.x, -3), 1e-3f);
    assert_refused(stranger("", "\nHead = Haed"), "line 2: stranger has no bone \"Haed\": the nearest are Head");
    fray_wearer_destroy(wearer);
    free(text);
}

// GEAR-5, GEAR-7, GEAR-8, GEAR-11
TEST(a_rigid_bake_keeps_both_scales_and_one_live_joint_equals_it) {
    FrayWearer *wearer = stranger("", NULL);
    FrayModel *piece = cube("Head");
    FrayMatrix own = affine_of(v3(0, 0.2f, 0), quat_about(v3(0, 0.5f, 0)), v3(0.5f, 1, 2));
    FrayMatrix fit = affine_of(v3(0.1f, 0, 0), quat_about(v3(0, 0, PI / 2)), v3(2, 2, 2));
    piece->joints.items[0].inverse_bind = own;
    assert_ok(wearer);
    for (int round = 0; round < 3; round++) {
        char text[200];
        snprintf(text, sizeof text,
                 "slot = head\nkind = %s\nfit * = scale=9\nfit stranger = scale=2 offset=0.1,0,0 euler=0,0,90",
                 round == 1 ? "weighted" : "rigid");
        if (round == 2)
            strcpy(piece->nodes.items[0].name, "Bone.001");
        FrayModel *model = baked(text, piece, wearer);
        const FraySocket *socket = &wearer->slots[FRAY_SLOT_HEAD];
        FrayMatrix whole = affine_mul(socket->frame, affine_mul(fit, own));
        for (size_t i = 0; i < 8; i++) {
            const FrayModelVertex *vertex = &model->vertices.items[i];
            assert_true(vertex->joints[0] == socket->joint && vertex->weights[0] == 1);
            assert_near(wearer_point(wearer, vertex), affine_point(&whole, piece->vertices.items[i].point), 1e-3f);
        }
        assert_true(round == 2 ? strstr(heard, "hangs by its main one, \"Bone.001\"") != NULL : !*heard);
        fray_model_destroy(model);
    }
    fray_model_destroy(piece);
    fray_wearer_destroy(wearer);
}

// GEAR-8, GEAR-9
TEST(a_weighted_bake_keeps_its_weights_and_shares_out_those_of_lost_joints) {
    FrayWearer *wearer = stranger("", NULL);
    FrayModel *piece = fitted(cube("Head"), "size=0.3 at=LeftLeg limb=LeftUpLeg,LeftLeg*3,LeftFoot wpow=1", hellion);
    assert_ok(piece && wearer);
    FrayModel *model = baked("slot = legs\nkind = weighted", piece, wearer);
    for (size_t i = 0; i < 8; i++) {
        assert_near(wearer_point(wearer, &model->vertices.items[i]), piece->vertices.items[i].point, 1e-3f);
        assert_float_equal(model->vertices.items[i].weights[1], piece->vertices.items[i].weights[1], 1e-6f);
    }
    fray_model_destroy(model);
    strcpy(piece->nodes.items[2].name, "Spur");
    piece->vertices.items[0] =
        (FrayModelVertex){.normal = {0, 1, 0}, .weights = {0.5f, 0.3f, 0.2f}, .joints = {2, 1, 0}};
    piece->vertices.items[1] = (FrayModelVertex){.normal = {0, 1, 0}, .weights = {1}, .joints = {2}};
    model = baked("slot = legs\nkind = weighted", piece, wearer);
    const FrayModelVertex *shared = &model->vertices.items[0], *orphan = shared + 1;
    assert_heard("no bone \"Spur\"");
    assert_true(shared->weights[0] == 0 && fabsf(shared->weights[1] - 0.6f) < 1e-5f &&
                fabsf(shared->weights[2] - 0.4f) < 1e-5f);
    assert_true(orphan->weights[0] == 1 && orphan->joints[0] == wearer->roles[FRAY_ROLE_LEFT_LEG].joint);
    assert_near(wearer_point(wearer, orphan), v3(0, 0, 0), 1e-3f);
    fray_model_destroy(model);
    fray_model_destroy(piece);
    fray_wearer_destroy(wearer);
}

/// The box of each of a pair of cubes on the feet, under some rows.
static void boots_under(const char *rows, FrayBox boxes[2]) {
    char text[300];
    FrayModel *piece = fitted(cube("Head"), "size=0.2 offset=0,0,0.3 at=LeftFoot limb=LeftFoot mirrorx", hellion);
    snprintf(text, sizeof text, "slot = feet\nkind = weighted\n%s", rows);
    assert_ok(piece);
    FrayModel *model = baked(text, piece, hellion);
    boxes[0] = boxes[1] = EMPTY_BOX;
    for (size_t i = 0; i < 16; i++)
        box_add(&boxes[i / 8], wearer_point(hellion, &model->vertices.items[i]));
    fray_model_destroy(model);
    fray_model_destroy(piece);
}

// GEAR-11
TEST(rows_move_a_piece_a_side_or_a_bones_share) {
    FrayBox plain[2], now[2];
    boots_under("", plain);
    boots_under("fit * piece = offset=0,0.1,0", now);
    for (int side = 0; side < 2; side++)
        assert_near(now[side].low, v3_above(plain[side].low, 0.1f), 0.01f);
    boots_under("fit * sides left = scale=2", now);
    assert_near(box_middle(now[0]), box_middle(plain[0]), 1e-3f);
    assert_true(box_longest(now[0]) > 0.39f && box_longest(now[1]) < 0.21f);
    boots_under("fit * bones Foot = scale=2\nfit * bones LeftFoot = scale=3 pivot=centroid", now);
    assert_near(box_middle(now[0]), box_middle(plain[0]), 1e-3f);
    assert_true(box_longest(now[0]) > 0.59f &&
                fabsf(v3_distance(box_middle(now[1]), box_middle(plain[1])) - 0.3f) < 1e-3f);
    boots_under("fit * bones LeftFoot = offset=0.1,0.2,0 euler=10,20,30 mirror", now);
    assert_true(v3_distance(now[0].low, plain[0].low) > 0.1f);
    assert_near(now[1].low, v3(-now[0].high.x, now[0].low.y, now[0].low.z), 1e-3f);
    item_of("slot = head\nkind = rigid\nfit * piece = scale=2");
    assert_heard("\"piece\" row is ignored");
}

// GEAR-14, GEAR-16
TEST(wings_are_posed_by_absolute_directions_and_mirrored) {
    for (FrayWingDesign design = 0; design <= FRAY_WINGS_DRAGON; design++) {
        FrayModel *wings = fray_wings_generate(design, &error);
        FrayMatrix pose[FRAY_WING_MAX_BONES], turned[FRAY_WING_MAX_BONES];
        FrayWingState soaring = {.shares[FRAY_WING_CLIP_SOAR] = 1};
        assert_ok(wings && fray_wings_check(wings, &error));
        assert_int_equal(wings->bone_count, 9);
        fray_wings_pose(wings, &soaring, pose);
        assert_true(affine_is_near(pose[0], &NO_CHANGE, 0));
        for (int segment = 1; segment <= 4; segment++) {
            static const float flaps[] = {16, 10, 6, 10};
            Vec3 left = pose[segment].x, right = pose[segment + 4].x;
            assert_float_equal(v3_pitch(left), flaps[segment - 1] * DEGREES, 1e-3f);
            assert_near(right, v3(left.x, -left.y, -left.z), 1e-4f);
            FrayJoint *joint = &wings->joints.items[segment];
            joint->inverse_bind =
                affine_mul(affine_of(v3(0, 0, 0), quat_about(v3(1, 2, 0)), v3(1, 1, 1)), joint->inverse_bind);
        }
        fray_wings_pose(wings, &soaring, turned);
        assert_true(affine_is_near(turned[4], &pose[4], 1e-4f));
        fray_model_destroy(wings);
    }
}

static int open_hellion(void **state) {
    (void)state;
    hellion = wearer_named("hellion");
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_item_declares_everything),
        cmocka_unit_test(each_slot_has_its_bone),
        cmocka_unit_test(sockets_are_found_whatever_the_bones_are_called),
        cmocka_unit_test(a_file_overrides_the_guesses),
        cmocka_unit_test(a_rigid_bake_keeps_both_scales_and_one_live_joint_equals_it),
        cmocka_unit_test(a_weighted_bake_keeps_its_weights_and_shares_out_those_of_lost_joints),
        cmocka_unit_test(rows_move_a_piece_a_side_or_a_bones_share),
        cmocka_unit_test(wings_are_posed_by_absolute_directions_and_mirrored),
    };
    return cmocka_run_group_tests(tests, open_hellion, NULL);
}
