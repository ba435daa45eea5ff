// Seeded properties of creatures: making, baking, stamping, picking and hurting.
#include "creatures.h"

#include "voxel/cells.h"

static FrayCreature *generate(FrayCreatureDef def) {
    FrayCreature *creature = fray_creature_generate(&def, &error);
    assert_ok(creature);
    return creature;
}

static FrayCreature *any_creature(int seed) {
    return generate(
        (FrayCreatureDef){(FraySpecies)(seed % 2), .coat = seed / 2 % FRAY_COATS, 24 + seed * 7 % 25, (uint32_t)seed});
}

static size_t voxels_of(const FrayCreature *creature) {
    return creature ? fray_creature_info(creature)->voxel_count : 0;
}

static FrayCell any_voxel(const FrayCreature *creature, FrayRandom *random) {
    const FrayCreatureInfo *info = fray_creature_info(creature);
    for (;;) {
        FrayCell cell = {fray_random_int(random, info->low.x, info->high.x),
                         fray_random_int(random, info->low.y, info->high.y),
                         fray_random_int(random, info->low.z, info->high.z)};
        if (fray_creature_tissue(creature, cell).shade)
            return cell;
    }
}

static Vec3 middle_of(const FrayCreature *creature, FrayCell cell) {
    return v3_scale(v3_add(cell_as_vector(cell), v3(0.5f, 0.5f, 0.5f)), fray_creature_info(creature)->voxel_m);
}

// CRE-1, CRE-2, CRE-3
TEST(every_species_is_one_layered_body_at_every_resolution) {
    static const char *const clips[] = {"idle", "sniff", "walk", "turn", "run", "die", "limp"};
    for (int i = 0; i < 2 * 41; i++) {
        int resolution = 24 + i / 2;
        FrayCreature *creature =
            generate((FrayCreatureDef){(FraySpecies)(i % 2), 2, i / 2 % FRAY_COATS, resolution, (uint32_t)i});
        const FrayCreatureInfo *info = fray_creature_info(creature);
        int roles[FRAY_TISSUE_BLOOD + 1] = {0};
        FOR_EACH_CELL (cell, ((CellBox){info->low, info->high}))
            roles[fray_creature_tissue(creature, cell).role] += fray_creature_tissue(creature, cell).shade != 0;
        assert_true(roles[FRAY_TISSUE_FUR] && roles[FRAY_TISSUE_FAT] && roles[FRAY_TISSUE_FLESH] &&
                    roles[FRAY_TISSUE_BONE] && !roles[FRAY_TISSUE_BLOOD]);
        assert_true(count_pieces(creature) == 1 && info->low.y == 0 && info->voxel_m == 2.0f / (float)resolution);
        assert_true(info->bones == ((uint64_t)1 << info->rig->skeleton.count) - 1 &&
                    fray_skeleton_find(&info->rig->skeleton, "head") > 0);
        for (int clip = 0; clip < COUNT_OF(clips); clip++)
            assert_true(fray_rig_find_clip(info->rig, clips[clip]) >= 0);
        fray_creature_destroy(creature);
    }
    const FrayCreatureDef defs[] = {{0}, {0}, {.coat = 1}, {.seed = 1}};
    uint64_t variants[COUNT_OF(defs)];
    for (int i = 0; i < COUNT_OF(defs); i++) {
        FrayCreature *rat = generate(defs[i]);
        variants[i] = fray_creature_info(rat)->variant;
        FrayTissue fur = {1, .role = FRAY_TISSUE_FUR}, cut = {1, 0, FRAY_TISSUE_BLOOD, FRAY_TISSUE_FLESH};
        assert_true(fray_creature_colour(rat, fur, FRAY_GORE_BLOOD) == fray_creature_colour(rat, fur, FRAY_GORE_OFF));
        assert_true(fray_creature_colour(rat, cut, FRAY_GORE_BLOOD) !=
                    fray_creature_colour(rat, cut, FRAY_GORE_STUFFING));
        assert_true((variants[i] == variants[0]) == (i < 2));
        fray_creature_destroy(rat);
    }
}

// CRE-4
TEST(every_pose_at_every_heading_is_whole_and_shows_no_inner_layer) {
    for (int seed = 0; seed < rounds(2, 6); seed++) {
        FrayCreature *creature =
            seed < 2 ? generate((FrayCreatureDef){.species = (FraySpecies)seed}) : any_creature(seed);
        check_every_pose(creature, seed ? 7 : 3);
        fray_creature_destroy(creature);
    }
}

// CRE-4
TEST(the_rest_pose_bakes_to_the_rest_model) {
    FrayCreature *rat = generate((FrayCreatureDef){0});
    FrayMatrix matrices[FRAY_CREATURE_MAX_BONES];
    FrayBake bake = {0};
    pose_creature(rat, -1, 0, PI / 2, matrices);
    assert_ok(fray_creature_bake(rat, matrices, FRAY_GORE_OFF, &bake, &error));
    assert_int_equal(bake.count, voxels_of(rat));
    for (const FrayBakedVoxel *voxel = bake.items; voxel < bake.items + bake.count; voxel++) {
        FrayTissue rest = fray_creature_tissue(rat, (FrayCell){-1 - voxel->z, voxel->y, voxel->x});
        assert_memory_equal(&rest, &voxel->tissue, sizeof rest);
    }
    matrices[3].x = v3(2, 0, 0);
    assert_refused(fray_creature_bake(rat, matrices, FRAY_GORE_OFF, &bake, &error), "bone 3 must only turn");
    fray_bake_free(&bake);
    fray_creature_destroy(rat);
}

// CRE-10
TEST(severing_loses_no_voxel_and_bloodies_both_faces) {
    for (int seed = 0; seed < rounds(12, 200); seed++) {
        FrayRandom random = {(uint64_t)seed};
        FrayCreature *whole = any_creature(seed), *body = fray_creature_copy(whole, 1, &error);
        const FrayCreatureInfo *info = fray_creature_info(whole);
        for (int cut = 0; cut < 4; cut++) {
            int bone = fray_creature_tissue(body, any_voxel(body, &random)).bone;
            FrayCreature *before = fray_creature_copy(body, 2, &error),
                         *piece = fray_creature_sever(body, bone, &error);
            assert_true(piece || strstr(error.message, "carries the whole body"));
            assert_int_equal(voxels_of(body) + voxels_of(piece), voxels_of(before));
            FOR_EACH_CELL (cell, ((CellBox){info->low, piece ? info->high : info->low})) {
                FrayTissue was = fray_creature_tissue(before, cell), stays = fray_creature_tissue(body, cell);
                FrayTissue leaves = piece ? fray_creature_tissue(piece, cell) : (FrayTissue){0},
                           next = fray_creature_tissue(body, cell_add(cell, (FrayCell){0, 0, 1}));
                assert_true(stays.shade + leaves.shade == was.shade && !(stays.shade && leaves.shade));
                assert_true(!piece || !stays.shade ||
                            !(fray_skeleton_branch(&info->rig->skeleton, bone) >> was.bone & 1));
                assert_true(!leaves.shade || !next.shade ||
                            (leaves.role == FRAY_TISSUE_BLOOD && next.role == FRAY_TISSUE_BLOOD));
            }
            assert_int_equal(count_pieces(body), 1);
            if (piece) {
                const FraySkeleton *own = &fray_creature_info(piece)->rig->skeleton;
                assert_string_equal(own->bones[0].name, info->rig->skeleton.bones[bone].name);
                assert_true(own->count == __builtin_popcountll(fray_skeleton_branch(&info->rig->skeleton, bone)) &&
                            own->bones[0].parent == -1);
                assert_true(count_pieces(piece) >= 1);
            }
            fray_creature_destroy(piece);
            fray_creature_destroy(before);
        }
        assert_true(info->damage_count == 0 && count_pieces(whole) == 1);
        fray_creature_destroy(body);
        fray_creature_destroy(whole);
    }
}

// CRE-9
TEST(a_wound_is_a_ball_with_a_rim_and_leaves_nothing_floating) {
    int pieces = 0;
    for (int seed = 0; seed < rounds(6, 100); seed++) {
        FrayRandom random = {(uint64_t)seed};
        FrayCreature *creature = any_creature(seed), *piece;
        const FrayCreatureInfo *info = fray_creature_info(creature);
        for (int wound = 0; wound < 25 && info->voxel_count > 100; wound++) {
            FrayCell at = any_voxel(creature, &random);
            size_t before = info->voxel_count;
            assert_ok(fray_creature_wound(creature, middle_of(creature, at), 2.2f, &piece, &error));
            FOR_EACH_CELL (offset, ((CellBox){{-3, -3, -3}, {3, 3, 3}}))
                assert_true(v3_length(cell_as_vector(offset)) > 2.2f ||
                            !fray_creature_tissue(creature, cell_add(at, offset)).shade);
            assert_true(info->voxel_count + voxels_of(piece) < before && count_pieces(creature) == 1);
            assert_true(!piece || count_pieces(piece) == 1);
            pieces += piece != NULL;
            fray_creature_destroy(piece);
        }
        if (seed == 0)
            check_every_pose(creature, 29);
        fray_creature_destroy(creature);
    }
    assert_true(pieces > 0);
}

/// Small steps along the ray, each tried against every bone.
static int naive_pick(const FrayCreature *creature, const FrayMatrix *matrices, Vec3 origin, Vec3 direction,
                      float *distance_m) {
    const FrayCreatureInfo *info = fray_creature_info(creature);
    for (int step = 0; (*distance_m = (float)step * info->voxel_m / 40) < 1; step++)
        for (int bone = 0; bone < info->rig->skeleton.count; bone++) {
            FrayMatrix back = affine_rigid_inverse(&matrices[bone]);
            Vec3 at = v3_scale(affine_point(&back, v3_along(origin, direction, *distance_m)), 1 / info->voxel_m);
            FrayTissue tissue =
                fray_creature_tissue(creature, (FrayCell){floor_int(at.x), floor_int(at.y), floor_int(at.z)});
            if (tissue.shade && tissue.bone == bone)
                return bone;
        }
    return -1;
}

// CRE-8
TEST(picking_agrees_with_small_steps) {
    FrayCreature *rat = generate((FrayCreatureDef){0});
    FrayRandom random = {1};
    FrayMatrix matrices[FRAY_CREATURE_MAX_BONES];
    int count = rounds(150, 2000), hits = 0, grazes = 0;
    for (int i = 0; i < count; i++) {
        pose_creature(rat, i % 7, fray_random_float(&random, 0, 1), fray_random_float(&random, 0, TAU), matrices);
        Vec3 origin = v3_scale(fray_random_direction(&random), 0.6f);
        Vec3 direction = v3_toward(origin, v3_along(v3(0, 0.08f, 0), fray_random_direction(&random), 0.1f));
        FrayPick pick = {.bone = -1};
        float distance_m;
        int bone = naive_pick(rat, matrices, origin, direction, &distance_m);
        hits += fray_creature_pick(rat, matrices, origin, direction, 1, &pick);
        assert_true(bone < 0 || (pick.bone >= 0 && pick.distance_m < distance_m + 1e-4f));
        grazes += pick.bone != bone || (bone >= 0 && pick.distance_m < distance_m - 1e-3f); // Steps can miss a corner.
        assert_true(pick.bone < 0 ||
                    v3_distance(affine_point(&matrices[pick.bone], pick.rest_point), pick.point) < 1e-4f);
    }
    assert_true(hits > count / 3 && grazes < count / 20);
    fray_creature_destroy(rat);
}

// CRE-5
TEST(the_cache_shares_unhurt_poses_and_keeps_to_its_cap) {
    FrayCreature *rat = generate((FrayCreatureDef){0}), *a = fray_creature_copy(rat, 1, &error),
                 *b = fray_creature_copy(rat, 2, &error);
    FrayPoseCache *cache = fray_pose_cache_create(400000, FRAY_GORE_BLOOD, &error);
    const FrayBake *first = fray_pose_cache_get(cache, a, (FrayMoment){2, 0.1f, 0.4f}, &error);
    assert_ptr_equal(first, fray_pose_cache_get(cache, b, (FrayMoment){2, 0.105f, 0.38f - TAU}, &error));
    assert_ptr_not_equal(first, fray_pose_cache_get(cache, b, (FrayMoment){2, 0.1f, 0.8f}, &error));
    for (int wound = 0; wound < 2; wound++) {
        assert_ok(fray_creature_wound(a, v3(0, 0.16f, 0.05f * (float)wound), 2.2f, NULL, &error));
        assert_ok(fray_creature_wound(b, v3(0.06f, 0.1f, 0.05f * (float)wound), 2.2f, NULL, &error));
        assert_ok(fray_pose_cache_get(cache, a, (FrayMoment){2, 0.1f, 0.4f}, &error) &&
                  fray_pose_cache_get(cache, b, (FrayMoment){2, 0.1f, 0.4f}, &error));
    }
    assert_true(fray_pose_cache_stats(cache).bakes == 6 && fray_pose_cache_stats(cache).hits == 1);
    for (int i = 0; i < 40; i++) { // One that is always in use outlasts the rest.
        assert_ok(fray_pose_cache_get(cache, rat, (FrayMoment){0}, &error));
        assert_ok(fray_pose_cache_get(cache, rat, (FrayMoment){4 + i / 16, 0, TAU * (float)i / 16}, &error));
        assert_true(fray_pose_cache_stats(cache).bytes <= 400000);
    }
    assert_int_equal(fray_pose_cache_stats(cache).bakes, 6 + 41);
    fray_pose_cache_destroy(cache);
    fray_creature_destroy(a);
    fray_creature_destroy(b);
    fray_creature_destroy(rat);
}

enum { SIDE = 40, CELLS = SIDE * SIDE * SIDE, MEMBERS = 6 };

// CRE-6, CRE-7: against painting the stamps that are down afresh, in the order in which they were set.
TEST(stamps_overlap_and_lift_in_any_order_and_restore_exactly) {
    static uint32_t ground[CELLS], volume[CELLS], wanted[CELLS];
    FrayRandom random = {1};
    for (int i = 0; i < CELLS; i++)
        volume[i] = ground[i] = fray_random_bits(&random) * (i % 3 == 0);
    FrayStamper *stamper = fray_stamper_create(volume, (FrayCell){SIDE, SIDE, SIDE}, &error);
    FrayPoseCache *cache = fray_pose_cache_create(1 << 20, FRAY_GORE_OFF, &error);
    FrayCreature *kinds[] = {generate((FrayCreatureDef){.resolution = 24}),
                             generate((FrayCreatureDef){.coat = 2, .resolution = 24})};
    FrayCrowdMember members[MEMBERS];
    int order[MEMBERS];
    for (int i = 0; i < MEMBERS; i++)
        members[order[i] = i] = (FrayCrowdMember){kinds[i % 2], .at = {20, 5, 20}};
    assert_ok(fray_crowd_stamp(cache, stamper, members, MEMBERS, &error));
    for (int step = 0; step < rounds(150, 3000); step++) {
        int place = fray_random_int(&random, 0, MEMBERS - 1), moved = order[place];
        memmove(order + place, order + place + 1, (size_t)(MEMBERS - 1 - place) * sizeof *order);
        order[MEMBERS - 1] = moved;
        members[moved].moment = (FrayMoment){fray_random_int(&random, -1, 6), fray_random_float(&random, 0, 1),
                                             fray_random_float(&random, 0, TAU)};
        members[moved].at = (FrayCell){fray_random_int(&random, 10, 30), (members[moved].at.y + 5) % 11 - 3,
                                       fray_random_int(&random, 10, 39)};
        uint64_t asked = fray_pose_cache_stats(cache).hits + fray_pose_cache_stats(cache).bakes;
        assert_ok(fray_crowd_stamp(cache, stamper, members, MEMBERS, &error));
        assert_int_equal(fray_pose_cache_stats(cache).hits + fray_pose_cache_stats(cache).bakes, asked + 1);
        memcpy(wanted, ground, sizeof wanted);
        for (const int *i = order; i < order + MEMBERS; i++) {
            const FrayBake *bake = fray_pose_cache_get(cache, members[*i].creature, members[*i].moment, &error);
            for (const FrayBakedVoxel *voxel = bake->items; voxel < bake->items + bake->count; voxel++) {
                FrayCell at = cell_add(members[*i].at, (FrayCell){voxel->x, voxel->y, voxel->z});
                if ((unsigned)at.x < SIDE && (unsigned)at.y < SIDE && (unsigned)at.z < SIDE)
                    wanted[(at.z * SIDE + at.y) * SIDE + at.x] = 0xff000000 | voxel->colour;
            }
        }
        assert_memory_equal(volume, wanted, sizeof wanted);
    }
    FrayStamp stale = members[0].stamp;
    for (int i = 0; i < MEMBERS; i++)
        assert_ok(fray_stamper_lift(stamper, &members[i].stamp, &error));
    assert_refused(fray_stamper_lift(stamper, &stale, &error), "is stale");
    assert_memory_equal(volume, ground, sizeof ground);
    fray_stamper_destroy(stamper);
    fray_pose_cache_destroy(cache);
    fray_creature_destroy(kinds[0]);
    fray_creature_destroy(kinds[1]);
}

/// Faces that share a corner must give it the same bones, or a bent joint would crack.
TEST(a_skin_is_closed_and_its_corners_agree) {
    FrayCreature *rat = generate((FrayCreatureDef){0});
    FraySkin skin = {0};
    static uint16_t bones[64][64][128];
    assert_ok(fray_creature_wound(rat, v3(0, 0.15f, 0), 3, NULL, &error) &&
              fray_creature_skin(rat, FRAY_GORE_BLOOD, &skin, &error));
    int sixfold_volume = 0;
    for (const FraySkinFace *face = skin.items; face < skin.items + skin.count; face++) {
        FraySideAxes axes = fray_side_axes(face->side);
        Vec3 middle =
            v3_along(v3_add(cell_as_vector(face->cell), v3(0.5f, 0.5f, 0.5f)), cell_as_vector(axes.normal), 0.5f);
        sixfold_volume += round_int(2 * v3_dot(middle, cell_as_vector(axes.normal)));
        for (int i = 0; i < 4; i++) {
            Vec3 at = v3_along(v3_along(middle, cell_as_vector(axes.u), i == 1 || i == 2 ? 0.5f : -0.5f),
                               cell_as_vector(axes.v), i >= 2 ? 0.5f : -0.5f);
            uint16_t *known = &bones[round_int(at.x) + 32][round_int(at.y)][round_int(at.z) + 64];
            uint16_t own = (uint16_t)(1 + face->bones[i][0] * 32 + face->bones[i][1]);
            assert_true(*known == 0 || *known == own);
            *known = own;
        }
    }
    assert_int_equal(sixfold_volume, 6 * voxels_of(rat));
    fray_skin_free(&skin);
    fray_creature_destroy(rat);
}

TEST(bad_input_is_named_and_changes_nothing) {
    FrayCreature *rat = generate((FrayCreatureDef){0});
    assert_refused(fray_creature_generate(&(FrayCreatureDef){.size_m = NAN}, &error), "from 0.01 to 100");
    assert_refused(fray_creature_generate(&(FrayCreatureDef){.resolution = 9999}, &error), "from 24 to 64");
    assert_refused(fray_creature_generate(&(FrayCreatureDef){.coat = -1}, &error), "no species 0 with coat -1");
    assert_refused(fray_creature_wound(rat, v3(0, 0.1f, 0), -1, NULL, &error), "a radius of -1");
    assert_refused(fray_creature_wound(rat, v3(NAN, 0, 0), 2, NULL, &error), "not finite");
    assert_refused(fray_creature_sever(rat, 0, &error), "carries the whole body");
    assert_refused(fray_creature_sever(rat, 99, &error), "no bone 99");
    assert_refused(fray_stamper_create(NULL, (FrayCell){1, 1, 1}, &error), "it needs cells");
    assert_ok(fray_creature_wound(rat, v3(9, 9, 9), 2, NULL, &error));
    assert_int_equal(fray_creature_info(rat)->damage_count, 0);
    assert_ok(fray_creature_wound(rat, v3(0, 0, 0), 1000, NULL, &error));
    assert_true(voxels_of(rat) == 0 && fray_creature_skin(rat, FRAY_GORE_OFF, &(FraySkin){0}, &error));
    fray_creature_destroy(rat);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_species_is_one_layered_body_at_every_resolution),
        cmocka_unit_test(every_pose_at_every_heading_is_whole_and_shows_no_inner_layer),
        cmocka_unit_test(the_rest_pose_bakes_to_the_rest_model),
        cmocka_unit_test(severing_loses_no_voxel_and_bloodies_both_faces),
        cmocka_unit_test(a_wound_is_a_ball_with_a_rim_and_leaves_nothing_floating),
        cmocka_unit_test(picking_agrees_with_small_steps),
        cmocka_unit_test(the_cache_shares_unhurt_poses_and_keeps_to_its_cap),
        cmocka_unit_test(stamps_overlap_and_lift_in_any_order_and_restore_exactly),
        cmocka_unit_test(a_skin_is_closed_and_its_corners_agree),
        cmocka_unit_test(bad_input_is_named_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
