// Building solids, and how each material breaks.
#include "solids.h"

static FrayScene *wall_of(int material, float thickness_m) {
    FrayScene *scene = empty_scene();
    add_box(scene, material, v3(-6, 0, -thickness_m), v3(6, 6, 0));
    fray_scene_forget_changes(scene);
    return scene;
}

/// A pane 2 m square, let into a stone wall.
static FrayScene *window(void) {
    FrayScene *scene = wall_of(FRAY_STONE, 0.4f);
    FrayShape opening = fray_shape_box(v3(-1, 1, -1), v3(1, 3, 1));
    assert_ok(fray_scene_carve(scene, &opening, &error));
    add_box(scene, FRAY_GLASS, v3(-1, 1, -0.2f), v3(1, 3, -0.188f));
    run_ticks(scene, NULL, 2);
    return scene;
}

static bool pane_stands(const FrayScene *scene) {
    FrayHit hit;
    return fray_scene_trace(scene, v3(0.8f, 2.8f, 1), v3(0, 0, -1), 2, &hit) &&
           fray_scene_piece(scene, hit.piece, NULL)->kind == FRAY_PIECE_STANDING;
}

static double volume_of(FrayShape shape) {
    FrayScene *scene = empty_scene();
    assert_ok(fray_scene_add_solid(scene, &(FraySolidDef){.shape = shape}, &error));
    double volume_m3 = check_tally(scene).standing_m3;
    fray_scene_destroy(scene);
    return volume_m3;
}

// FRAC-1
TEST(shapes_unions_and_differences_have_their_exact_volumes) {
    const Vec3 triangle[] = {{0, 0, 0}, {3, 0, 0}, {0, 5, 0}};
    FrayShape corner = {{{{-1, 0, 0}, 0}, {{0, -1, 0}, 0}, {{0, 0, -1}, 0}, {{1, 1, 1}, 3}}, .count = 4};
    assert_float_equal(volume_of(fray_shape_cylinder(v3(0, 0, 0), v3(0, 5, 0), 1, 1, 6)), 5 * 2 * sqrtf(3), 1e-4f);
    assert_float_equal(volume_of(fray_shape_cylinder(v3(0, 0, 0), v3(0, 3, 0), 1, 0, 4)), 4, 1e-3f);
    assert_float_equal(volume_of(fray_shape_prism(triangle, 3, v3(1, 0, 2))), 15, 1e-4f);
    assert_float_equal(volume_of(fray_shape_prism(triangle, 3, v3(0, 0, -2))), 15, 1e-4f);
    assert_float_equal(volume_of(fray_shape_posed(corner, (FrayPose){{7, 3, 1}, quat_about(v3(1, 2, 0))})), 4.5f,
                       1e-4f);

    FrayScene *scene = empty_scene();
    FrayShape hole = fray_shape_box(v3(0.5f, 0.5f, -9), v3(1.5f, 1.5f, 9));
    add_box(scene, FRAY_STONE, v3(0, 0, 0), v3(3, 3, 3));
    add_box(scene, FRAY_WOOD, v3(2, 0, 0), v3(5, 3, 3));
    assert_ok(fray_scene_carve(scene, &hole, &error));
    run_ticks(scene, NULL, 2);
    FrayTally tally = check_tally(scene);
    assert_float_equal(tally.standing_m3, 45 - 3, 1e-4f);
    assert_true(tally.shards == 0 && tally.falling == 0 && tally.dust_m3 == 0);
    FrayHit hit;
    assert_true(fray_scene_trace(scene, v3(2.5f, 9, 1), v3(0, -1, 0), 9, &hit));
    assert_int_equal(fray_scene_solid(scene, hit.solid)->material, FRAY_WOOD);
    fray_scene_destroy(scene);
}

static FrayTally blasted(int material, const FrayMaterialDef *def, float thickness_m) {
    FrayScene *scene = empty_scene();
    assert_ok(!def || fray_scene_add_material(scene, def, &material, &error));
    add_box(scene, material, v3(-6, 0, -thickness_m), v3(6, 6, 0));
    blast(scene, v3(0.7f, 3.1f, 0), 1);
    FrayTally tally = check_tally(scene);
    fray_scene_destroy(scene);
    return tally;
}

// FRAC-1
TEST(a_material_of_ones_own_breaks_as_it_says) {
    FrayTally stone = blasted(FRAY_STONE, NULL, 0.1f);
    FrayTally chalk = blasted(0, &(FrayMaterialDef){FRAY_FRACTURE_LUMPS, 1000, .reach = 2, .shard_m = 1}, 0.1f);
    assert_float_equal(chalk.shards_m3 / stone.shards_m3, 4, 0.2f);
    assert_true(chalk.shards < stone.shards);
}

// FRAC-2 for what is diced as it is built; FRAC-3.
TEST(a_blast_changes_the_cells_that_it_touches_and_no_others) {
    FrayScene *scene = wall_of(FRAY_STONE, 0.4f);
    assert_int_equal(fray_scene_tally(scene).cells, 6 * 3);
    blast(scene, v3(2, 3, 0), 0.6f);
    FraySolidMesh mesh = {0};
    FrayColliders colliders = {0};
    int changed = 0;
    EACH_PIECE (piece, scene) {
        assert_ok(fray_scene_piece_mesh(scene, piece->id, &mesh, &error));
        assert_ok(fray_scene_piece_colliders(scene, piece->id, &colliders, &error));
        int fresh = 0, outer = 0;
        for (size_t i = 0; i < mesh.triangles.count; i++) {
            fresh += mesh.triangles.items[i].is_fresh && !mesh.triangles.items[i].is_hidden;
            outer += !mesh.triangles.items[i].is_fresh;
        }
        if (piece->kind == FRAY_PIECE_SHARD) { // FRAC-4
            assert_true(fresh > 0 && colliders.ends.count == 1 && colliders.points.count >= 4);
            continue;
        }
        for (size_t i = 0; i < colliders.points.count; i++)
            assert_true(fabsf(colliders.points.items[i].x) < 1.001f && fabsf(colliders.points.items[i].y) < 1.001f);
        bool is_touched = piece->origin.y == 3 && fabsf(piece->origin.x - 2) == 1;
        assert_true(outer > 0 && (fresh > 0) == is_touched && (piece->revision > 1) == is_touched);
        changed += is_touched;
    }
    assert_int_equal(changed, 2);
    fray_solid_mesh_free(&mesh);
    fray_colliders_free(&colliders);
    fray_scene_destroy(scene);
}

// FRAC-5, FRAC-STONE
TEST(stone_comes_out_in_lumps_with_little_dust_at_any_radius) {
    for (int size = 0; size < 8; size++) {
        float radius_m = 0.02f * (float)(1 << size);
        FrayScene *scene = wall_of(FRAY_STONE, 3);
        blast(scene, v3(0.1f, 3, 0), radius_m);
        FrayTally tally = check_tally(scene);
        double removed_m3 = tally.built_m3 - tally.standing_m3, half_ball_m3 = 2 * PI / 3 * pow(radius_m, 3);
        assert_true(tally.dust_m3 <= 0.02 * removed_m3 && fabs(removed_m3 / half_ball_m3 - 1.1) < 0.15);
        assert_true(count_breaks(scene, FRAY_BREAK_BLAST) == 1 && tally.shards >= (radius_m > 0.5f ? 10 : 1));
        fray_scene_destroy(scene);
    }
}

// FRAC-9
TEST(the_same_blast_again_takes_nothing_more) {
    FrayScene *scene = wall_of(FRAY_STONE, 0.4f);
    blast(scene, v3(2, 2, 0), 1);
    double standing_m3 = fray_scene_tally(scene).standing_m3;
    blast(scene, v3(2, 2, 0), 1);
    assert_true(check_tally(scene).standing_m3 == standing_m3);
    fray_scene_destroy(scene);
}

// FRAC-WOOD
TEST(wood_comes_out_in_splinters_along_its_grain) {
    FrayRandom random = {1};
    FraySolidMesh mesh = {0};
    for (int round = 0; round < 24; round++) {
        FrayScene *scene = empty_scene();
        int along = round % 2;
        FraySolidDef wall = {fray_shape_box(v3(-6, 0, round % 3 ? -0.08f : -0.4f), v3(6, 6, 0)), FRAY_WOOD,
                             .grain = {0, (float)along, 0}};
        assert_ok(fray_scene_add_solid(scene, &wall, &error));
        float radius_m = fray_random_float(&random, 0.6f, 1.5f);
        blast(scene, v3(fray_random_float(&random, -2, 2), 3, 0), radius_m);
        int splinters = 0, stubs = 0;
        EACH_PIECE (piece, scene) {
            assert_ok(fray_scene_piece_mesh(scene, piece->id, &mesh, &error));
            Vec3 low = {9, 9, 9}, high = {-9, -9, -9};
            for (const Vec3 *point = mesh.points.items; point < mesh.points.items + mesh.points.count; point++) {
                low = v3(min_float(low.x, point->x), min_float(low.y, point->y), min_float(low.z, point->z));
                high = v3(max_float(high.x, point->x), max_float(high.y, point->y), max_float(high.z, point->z));
            }
            Vec3 size = v3_sub(high, low);
            if (piece->kind == FRAY_PIECE_SHARD)
                ++*((along ? size.y : size.x) >= 3 * max_float(along ? size.x : size.y, size.z) ? &splinters : &stubs);
        }
        assert_true(splinters >= 6);
        assert_int_equal(stubs, 0);
        fray_scene_destroy(scene);
    }
    fray_solid_mesh_free(&mesh);
}

// FRAC-METAL
TEST(metal_sheds_a_few_plates_from_a_smaller_hole) {
    FrayTally stone = blasted(FRAY_STONE, NULL, 0.03f), metal = blasted(FRAY_METAL, NULL, 0.03f);
    assert_float_equal(sqrt(metal.shards_m3 / stone.shards_m3), 0.6f, 0.02f);
    assert_in_range(metal.shards, 2, 6);
}

// FRAC-STONE, FRAC-WOOD, FRAC-METAL
TEST(a_round_bites_a_few_centimetres_and_enough_of_them_dig_through) {
    for (int material = FRAY_STONE; material <= FRAY_METAL; material++) {
        FrayScene *scene = wall_of(material, 0.4f);
        shoot(scene, v3(0.5f, 1, 5), v3(0.5f, 1, -5));
        FrayTally tally = check_tally(scene);
        assert_true(tally.dust_m3 > pow(0.03, 3) && tally.dust_m3 < pow(0.08, 3) && tally.shards == 0);
        assert_int_equal(count_breaks(scene, FRAY_BREAK_BITE), 1);
        for (int round = 0; round < 12; round++)
            shoot(scene, v3(0.5f, 1, 5), v3(0.5f, 1, -5));
        assert_false(fray_scene_trace(scene, v3(0.5f, 1, 5), v3(0, 0, -1), 10, &(FrayHit){0}));
        fray_scene_destroy(scene);
    }
}

TEST(rounds_cannot_cut_a_cell_ever_finer) {
    FrayScene *scene = wall_of(FRAY_STONE, 0.4f);
    FrayRandom random = {1};
    FraySolidMesh mesh = {0};
    for (int round = 0; round < 2000; round++) {
        Vec3 from = v3(fray_random_float(&random, 0.1f, 1.9f), fray_random_float(&random, 2.1f, 3.9f), 5);
        shoot(scene, from, v3(from.x, from.y, -5));
    }
    assert_int_equal(count_breaks(scene, FRAY_BREAK_BITE), 2000);
    EACH_PIECE (piece, scene) {
        check_closed(scene, piece);
        assert_true(fray_scene_piece_mesh(scene, piece->id, &mesh, &error) && mesh.triangles.count < 8000);
    }
    check_tally(scene);
    fray_solid_mesh_free(&mesh);
    fray_scene_destroy(scene);
}

// FRAC-GLASS-1
TEST(a_pane_shatters_whole_from_afar_and_mostly_flies_away_from_the_blast) {
    FrayScene *scene = window();
    double stone_m3 = fray_scene_tally(scene).standing_m3 - 4 * 0.012;
    blast(scene, v3(0, 2, 2.4f), 1);
    assert_true(pane_stands(scene));
    blast(scene, v3(0, 2, 2.2f), 1);
    FrayTally tally = check_tally(scene);
    assert_float_equal(tally.standing_m3, stone_m3, 1e-4f);
    int indoors = 0;
    EACH_PIECE (piece, scene)
        indoors += piece->motion.velocity.z < 0;
    assert_true(tally.shards >= 12 && indoors * 3 > tally.shards * 2 && count_breaks(scene, FRAY_BREAK_SHATTER) == 1);
    fray_scene_destroy(scene);
}

static int rounds_to_shatter(float spacing_m) {
    FrayScene *scene = window();
    int count = 0;
    for (; pane_stands(scene) && count < 9; count++) {
        float x = spacing_m * (float)count - 0.8f;
        shoot(scene, v3(x, 2, 5), v3(x, 2, -5));
        const FraySolid *pane = fray_scene_solid(scene, 1);
        assert_true(pane->puncture_count == count + 1 && fabsf(pane->punctures[count].x - x) < 1e-4f);
    }
    fray_scene_destroy(scene);
    return count;
}

// FRAC-GLASS-1, FRAC-GLASS-2
TEST(a_pane_takes_five_rounds_or_fewer_if_they_cluster) {
    assert_int_equal(rounds_to_shatter(0.35f), 5);
    assert_int_equal(rounds_to_shatter(0.12f), 4);
    assert_int_equal(rounds_to_shatter(0), 3);
}

// FRAC-GLASS-2
TEST(a_pane_shatters_when_its_wall_falls_and_holds_nothing_up) {
    FrayScene *scene = empty_scene();
    add_box(scene, FRAY_GLASS, v3(-1, 6, 0.1f), v3(1, 8, 0.112f));
    add_box(scene, FRAY_STONE, v3(-1, 0, 0), v3(1, 6, 0.3f));
    run_ticks(scene, NULL, 4);
    assert_int_equal(fray_scene_tally(scene).shards, 0);
    blast(scene, v3(0, 1, 0), 1.3f);
    assert_true(count_breaks(scene, FRAY_BREAK_SHATTER) == 1 && count_breaks(scene, FRAY_BREAK_LOOSE) == 1);
    fray_scene_destroy(scene);

    scene = empty_scene();
    add_box(scene, FRAY_GLASS, v3(-1, 0, 0), v3(1, 2, 0.02f));
    add_box(scene, FRAY_STONE, v3(-1, 2, 0), v3(1, 3, 0.3f));
    run_ticks(scene, NULL, 4);
    assert_int_equal(fray_scene_tally(scene).falling, 1);
    fray_scene_destroy(scene);
}

TEST(a_neck_too_slight_for_its_load_is_crushed_only_if_asked) {
    for (int row = 0; row < 4; row++) {
        FrayScene *scene = empty_scene();
        bool crushes = row & 1, is_tall = row & 2;
        add_box(scene, FRAY_STONE, v3(0, 0, 0), v3(1.2f, is_tall ? 20 : 4, 0.5f));
        FrayDamage damage = {.from = {0, 2, 0.25f}, .radius_m = 1, .strength = 100, .crushes = crushes};
        assert_ok(fray_scene_damage(scene, &damage, NULL, &error) && fray_scene_flush(scene, &error));
        assert_int_equal(check_tally(scene).falling_m3 > 0.5, crushes && is_tall);
        fray_scene_destroy(scene);
    }
}

TEST(one_damage_call_breaks_blocks_and_solids_and_digging_drops_a_solid) {
    FrayScene *scene = fray_scene_create(&(FraySceneDef){.terrain = fray_grid_create_flat(40, 40, 9, &error)}, &error);
    FrayDamageResult result;
    add_box(scene, FRAY_STONE, v3(6, 6, 6), v3(12, 9, 6.4f));
    add_box(scene, FRAY_STONE, v3(18, 6, 18), v3(18.5f, 8, 18.5f));
    FrayDamage damage = {.from = {9, 6, 6}, .radius_m = 1, .strength = 100};
    assert_ok(fray_scene_damage(scene, &damage, &result, &error) && fray_scene_flush(scene, &error));
    assert_true(result.blocks_destroyed > 0 && fray_scene_tally(scene).shards > 0 &&
                fray_scene_tally(scene).falling == 0);

    damage = (FrayDamage){FRAY_DAMAGE_RAY, {11, 12, 6.2f}, {11, 0, 6.2f}, .strength = 100};
    assert_ok(fray_scene_damage(scene, &damage, &result, &error));
    assert_true(result.blocks_destroyed == 0 && fabsf(result.reach_m - 3) < 1e-3f);

    assert_ok(fray_scene_edit(scene, &(FrayEdit){.op = FRAY_EDIT_CLEAR, .from = {28, 9, 28}, .to = {33, 9, 33}}, NULL,
                              &error));
    run_ticks(scene, NULL, 3);
    assert_int_equal(fray_scene_tally(scene).falling, 1);
    fray_scene_destroy(scene);
}

TEST(the_news_keeps_a_copy_of_the_pieces_exact) {
    static uint64_t ids[2048];
    static uint32_t revisions[2048];
    FrayScene *scene = empty_scene();
    FrayRandom random = {2};
    add_box(scene, FRAY_STONE, v3(-1, 0, 0), v3(1, 14, 1));
    for (int i = 0; i < 30; i++) {
        for (int more = i % 3; more >= 0; more--)
            blast(scene, v3(0, fray_random_float(&random, 0, 14), 0.5f), fray_random_float(&random, 0.2f, 1.3f));
        FrayChanges changes = fray_scene_changes(scene);
        for (const FrayPieceNews *news = changes.pieces; news < changes.pieces + changes.piece_count; news++) {
            uint32_t slot = fray_piece_slot(news->id);
            assert_true(slot < COUNT_OF(ids) && ids[slot] == (news->changes & FRAY_PIECE_ADDED ? 0 : news->id));
            ids[slot] = news->changes & FRAY_PIECE_REMOVED ? 0 : news->id;
            if (ids[slot] && news->changes & (FRAY_PIECE_ADDED | FRAY_PIECE_RESHAPED))
                revisions[slot] = fray_scene_piece(scene, news->id, NULL)->revision;
        }
        fray_scene_forget_changes(scene);
        int count = 0;
        EACH_PIECE (piece, scene) {
            assert_true(ids[fray_piece_slot(piece->id)] == piece->id &&
                        revisions[fray_piece_slot(piece->id)] == piece->revision);
            count++;
        }
        for (int slot = 0; slot < COUNT_OF(ids); slot++)
            count -= ids[slot] != 0;
        assert_int_equal(count, 0);
    }
    fray_scene_destroy(scene);
}

static bool add(FrayScene *scene, FrayShape shape) {
    return fray_scene_add_solid(scene, &(FraySolidDef){.shape = shape}, &error);
}

TEST(bad_input_is_named_and_changes_nothing) {
    FrayScene *scene = wall_of(FRAY_STONE, 0.4f);
    blast(scene, v3(0, 3, 0), 1);
    FrayPieceId cell = fray_scene_next_piece(scene, NULL)->id, shard = 0, stale = 0;
    EACH_PIECE (piece, scene)
        if (piece->kind == FRAY_PIECE_SHARD) {
            stale = shard;
            shard = piece->id;
        }
    assert_ok(fray_scene_remove_piece(scene, stale, &error));
    blast(scene, v3(4, 3, 0), 1); // Its slot is taken again.
    uint64_t hash = solids_hash(scene);
    const Vec3 zero = {0, 0, 0}, up = {0, 1, 0}, dart[] = {{0, 0, 0}, {2, 1, 0}, {4, 0, 0}, {2, 4, 0}};
    const float sizes[] = {0, -1, NAN};
    for (int i = 0; i < COUNT_OF(sizes); i++) {
        FrayShape flat = fray_shape_box(zero, v3(1, sizes[i], 1));
        assert_refused(add(scene, flat), "a box needs a size above zero");
        assert_refused(fray_scene_carve(scene, &flat, &error), "a box needs a size above zero");
        assert_refused(add(scene, fray_shape_cylinder(zero, up, sizes[i], sizes[i], 8)), "a radius above zero");
        assert_refused(fray_scene_damage(scene, &(FrayDamage){.radius_m = sizes[i], .strength = 100}, NULL, &error),
                       "a radius of");
        assert_refused(fray_scene_add_material(scene, &(FrayMaterialDef){.density_kg_m3 = sizes[i]}, &(int){0}, &error),
                       "density_kg_m3");
    }
    assert_refused(add(scene, fray_shape_box(zero, v3(1, 1e9f, 1))), "within 2000 m");
    assert_refused(add(scene, fray_shape_box(zero, v3(1, INFINITY, 1))), "not finite");
    assert_refused(add(scene, fray_shape_box(zero, v3(1, 1e-3f, 1))), "at least 2 mm thick");
    assert_refused(add(scene, fray_shape_box(zero, v3(500, 500, 500))), "too large");
    assert_refused(add(scene, fray_shape_cylinder(zero, up, 1, 1, 99)), "from 3 to 38 sides");
    assert_refused(add(scene, fray_shape_prism(dart, 4, v3(0, 0, 1))), "flat and convex");
    assert_refused(add(scene, fray_shape_prism(dart, 3, up)), "leaves its plane");
    assert_refused(add(scene, (FrayShape){0}), "0 planes");
    assert_refused(
        fray_scene_add_solid(scene, &(FraySolidDef){fray_shape_box(zero, v3(1, 1, 1)), .material = 9}, &error),
        "no material 9");
    assert_refused(fray_scene_damage(scene, &(FrayDamage){.radius_m = 1e9f, .strength = 100}, NULL, &error),
                   "at most 2000");
    assert_refused(fray_scene_edit(scene, &(FrayEdit){.op = FRAY_EDIT_CLEAR}, NULL, &error), "no terrain");

    FrayMotion still = {.pose.rotation = NO_ROTATION};
    const FrayPieceId bad_ids[] = {stale, 0, UINT64_MAX};
    for (int i = 0; i < COUNT_OF(bad_ids); i++) {
        assert_refused(fray_scene_piece(scene, bad_ids[i], &error), "is stale");
        assert_refused(fray_scene_piece_mesh(scene, bad_ids[i], &(FraySolidMesh){0}, &error), "is stale");
        assert_refused(fray_scene_piece_colliders(scene, bad_ids[i], &(FrayColliders){0}, &error), "is stale");
        assert_refused(fray_scene_move_piece(scene, bad_ids[i], &still, &error), "is stale");
        assert_refused(fray_scene_crash_piece(scene, bad_ids[i], zero, 9, &error), "is stale");
        assert_refused(fray_scene_remove_piece(scene, bad_ids[i], &error), "is stale");
    }
    assert_refused(fray_scene_move_piece(scene, cell, &still, &error), "is standing");
    assert_refused(fray_scene_move_piece(scene, shard, &(FrayMotion){0}, &error), "unit quaternion");
    still.pose.position.x = NAN;
    assert_refused(fray_scene_move_piece(scene, shard, &still, &error), "within 2000 m");
    assert_refused(fray_scene_save_obj(scene, scratch("no/such/folder.obj").text, &error), "folder.obj");
    run_ticks(scene, NULL, 3);
    assert_true(solids_hash(scene) == hash && !fray_scene_solid(scene, 1));
    fray_scene_destroy(scene);
}

TEST(the_number_of_shards_is_capped) {
    FrayScene *scene = empty_scene();
    add_box(scene, FRAY_STONE, v3(-40, 0, -40), v3(40, 0.5f, 40));
    blast(scene, v3(0, 0, 0), 2000);
    FrayTally tally = check_tally(scene);
    assert_true(tally.cells == 0 && tally.shards > 100 && tally.shards <= FRAY_MAX_SHARDS);
    add_box(scene, FRAY_STONE, v3(100, 0, 0), v3(200, 0.4f, 60));
    for (int i = 0; i < 600; i++) {
        int row = i / 30;
        blast(scene, v3(102 + 3 * (float)(i % 30), 0.4f, 2 + 3 * (float)row), 1);
    }
    assert_in_range(check_tally(scene).shards, FRAY_MAX_SHARDS - 256, FRAY_MAX_SHARDS);
    fray_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shapes_unions_and_differences_have_their_exact_volumes),
        cmocka_unit_test(a_material_of_ones_own_breaks_as_it_says),
        cmocka_unit_test(a_blast_changes_the_cells_that_it_touches_and_no_others),
        cmocka_unit_test(stone_comes_out_in_lumps_with_little_dust_at_any_radius),
        cmocka_unit_test(the_same_blast_again_takes_nothing_more),
        cmocka_unit_test(wood_comes_out_in_splinters_along_its_grain),
        cmocka_unit_test(metal_sheds_a_few_plates_from_a_smaller_hole),
        cmocka_unit_test(a_round_bites_a_few_centimetres_and_enough_of_them_dig_through),
        cmocka_unit_test(rounds_cannot_cut_a_cell_ever_finer),
        cmocka_unit_test(a_pane_shatters_whole_from_afar_and_mostly_flies_away_from_the_blast),
        cmocka_unit_test(a_pane_takes_five_rounds_or_fewer_if_they_cluster),
        cmocka_unit_test(a_pane_shatters_when_its_wall_falls_and_holds_nothing_up),
        cmocka_unit_test(a_neck_too_slight_for_its_load_is_crushed_only_if_asked),
        cmocka_unit_test(one_damage_call_breaks_blocks_and_solids_and_digging_drops_a_solid),
        cmocka_unit_test(the_news_keeps_a_copy_of_the_pieces_exact),
        cmocka_unit_test(bad_input_is_named_and_changes_nothing),
        cmocka_unit_test(the_number_of_shards_is_capped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
