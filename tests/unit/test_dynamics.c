// Debris in motion: falling, colliding, settling, and the budget.
#include "solids.h"

static FrayScene *scene;
static FrayDynamics *dynamics;

static void begin(FrayDynamicsDef def) {
    def.scene = scene = empty_scene();
    dynamics = fray_dynamics_create(&def, &error);
    assert_ok(dynamics);
}

static void end(void) {
    check_tally(scene);
    fray_dynamics_destroy(dynamics);
    fray_scene_destroy(scene);
}

static void settle(int most_seconds) {
    run_ticks(scene, dynamics, 3);
    for (int tick = 0; tick < most_seconds * TICK_HZ && fray_scene_tally(scene).moving > 0; tick++)
        run_ticks(scene, dynamics, 1);
    assert_int_equal(fray_scene_tally(scene).moving, 0);
}

static FrayPiece largest_falling(void) {
    FrayPiece largest = {0};
    EACH_PIECE (piece, scene)
        largest = piece->kind == FRAY_PIECE_FALLING && piece->volume_m3 > largest.volume_m3 ? *piece : largest;
    assert_true(largest.id);
    return largest;
}

static float lowest_point_m(const FrayPiece *piece) {
    FraySolidMesh mesh = {0};
    float lowest_m = INFINITY;
    assert_ok(fray_scene_piece_mesh(scene, piece->id, &mesh, &error));
    for (size_t i = 0; i < mesh.points.count; i++)
        lowest_m = min_float(lowest_m, pose_to_world(piece->motion.pose, mesh.points.items[i]).y);
    fray_solid_mesh_free(&mesh);
    return lowest_m;
}

TEST(rubble_of_every_material_settles_on_the_ground_and_then_never_stirs) {
    for (int material = 0; material < FRAY_BUILT_IN_MATERIALS; material++) {
        begin((FrayDynamicsDef){0});
        add_box(scene, material, v3(-4, 0, material == FRAY_STONE ? -0.4f : -0.03f), v3(4, 4, 0));
        for (int i = 0; i < 3; i++)
            blast(scene, v3(2.6f * (float)(i - 1), 2, 0), 1);
        settle(12);
        int grounded = 0;
        EACH_PIECE (piece, scene) {
            assert_true(lowest_point_m(piece) > -0.1f);
            grounded += piece->kind == FRAY_PIECE_SHARD && lowest_point_m(piece) < 0.03f;
        }
        assert_true(grounded * 2 > fray_scene_tally(scene).shards);
        uint64_t hash = solids_hash(scene);
        run_ticks(scene, dynamics, 120);
        assert_true(solids_hash(scene) == hash);
        end();
    }
}

// FRAC-8
TEST(a_chimney_cut_at_its_foot_goes_over_into_the_cut_and_can_be_cut_again) {
    FrayColliders colliders = {0};
    int snapped = 0;
    for (int way = 0; way < 12; way++) {
        begin((FrayDynamicsDef){0});
        FrayShape flue = fray_shape_cylinder(v3(0, 0, 0), v3(0, 21, 0), 0.7f, 0.5f, 12);
        assert_ok(fray_scene_add_solid(
            scene, &(FraySolidDef){.shape = fray_shape_cylinder(v3(0, 0, 0), v3(0, 20, 0), 1, 0.8f, 12)}, &error));
        assert_ok(fray_scene_carve(scene, &flue, &error));
        Vec3 side = v3_from_angles(1.7f * (float)way, 0);
        blast(scene, v3_above(v3_scale(side, 0.4f), 1.5f), 1.6f);
        FrayPiece top = largest_falling();
        assert_true(fray_scene_tally(scene).falling == 1 && top.motion.pose.position.y > 10);
        assert_ok(fray_scene_piece_colliders(scene, top.id, &colliders, &error));
        assert_in_range(colliders.ends.count, 2, FRAY_MAX_COLLIDERS);

        run_ticks(scene, dynamics, 90);
        top = largest_falling();
        assert_true(v3_dot(top.motion.pose.position, side) > 1.5f && !top.motion.resting);
        if (way % 2) { // In the air, where it now is.
            blast(scene, top.motion.pose.position, 1.5f);
            assert_int_equal(fray_scene_tally(scene).falling, 2);
            assert_true(v3_distance(largest_falling().motion.spin, top.motion.spin) < 0.5f);
        }
        settle(25);
        top = largest_falling();
        assert_true(way % 2 || top.motion.pose.position.y < 2.5f);
        snapped += way % 2 == 0 && fray_scene_tally(scene).falling > 1;
        blast(scene, top.motion.pose.position, 1.5f);
        assert_null(fray_scene_piece(scene, top.id, NULL));
        end();
    }
    assert_true(snapped >= 4); // Of six. Rubble may cushion the rest.
    fray_colliders_free(&colliders);
}

TEST(a_hollow_house_falls_as_a_few_hulls_and_lands_over_what_is_in_it) {
    begin((FrayDynamicsDef){0});
    FrayShape room = fray_shape_box(v3(-9.6f, 0, -9.6f), v3(9.6f, 6, 9.6f));
    add_box(scene, FRAY_STONE, v3(-10, 0.5f, -10), v3(10, 6.4f, 10));
    assert_ok(fray_scene_carve(scene, &room, &error));
    add_box(scene, FRAY_WOOD, v3(-1, 0, -1), v3(1, 2, 1));
    assert_true(fray_scene_tally(scene).cells > 200);
    settle(6);
    FrayColliders colliders = {0};
    FrayPiece house = largest_falling();
    assert_true(fray_scene_piece_colliders(scene, house.id, &colliders, &error) &&
                colliders.ends.count <= FRAY_MAX_COLLIDERS);
    assert_float_equal(lowest_point_m(&house), 0, 0.04f);
    fray_colliders_free(&colliders);
    end();
}

// FRAC-11
TEST(a_blast_or_a_round_pulls_shards_back_out_of_their_rest) {
    begin((FrayDynamicsDef){0});
    add_box(scene, FRAY_STONE, v3(-0.15f, 1, -0.15f), v3(0.15f, 1.3f, 0.15f));
    settle(5);
    shoot(scene, v3(0, 0.15f, 5), v3(0, 0.15f, -5));
    assert_int_equal(fray_scene_tally(scene).moving, 1);
    settle(5);
    Vec3 before = fray_scene_next_piece(scene, NULL)->motion.pose.position;
    blast(scene, v3_add(before, v3(-1, 0, 0)), 1);
    settle(8);
    assert_true(before.z < -0.05f && fray_scene_next_piece(scene, NULL)->motion.pose.position.x > before.x + 1);
    end();
}

TEST(what_lies_on_a_solid_falls_when_that_goes) {
    begin((FrayDynamicsDef){0});
    add_box(scene, FRAY_STONE, v3(-3, 0, -3), v3(3, 3, 3));
    for (int i = 0; i < 3; i++)
        add_box(scene, FRAY_WOOD, v3(0.5f, 3.1f + 0.4f * (float)i, 0.5f), v3(0.85f, 3.4f + 0.4f * (float)i, 0.85f));
    settle(6);
    EACH_PIECE (piece, scene)
        assert_true(piece->kind == FRAY_PIECE_STANDING || piece->motion.pose.position.y > 3);
    FrayShape all = fray_shape_box(v3(-4, 0, -4), v3(4, 4, 4));
    assert_ok(fray_scene_carve(scene, &all, &error));
    settle(8);
    assert_int_equal(fray_scene_tally(scene).shards, 3);
    EACH_PIECE (piece, scene)
        assert_true(piece->motion.pose.position.y < 1);
    end();
}

// FRAC-12
TEST(live_shards_keep_to_the_budget_and_the_rest_still_come_down) {
    for (int budget = 0; budget <= 150; budget += 150) {
        begin((FrayDynamicsDef){.live_shards = budget});
        add_box(scene, FRAY_STONE, v3(-45, 0, -0.4f), v3(45, 5, 0));
        for (int i = 0; i < 28; i++)
            blast(scene, v3(3 * (float)i - 42, 3, 0), 1);
        FrayTally before = fray_scene_tally(scene);
        int most = 0;
        for (int tick = 0; tick < 150; tick++) {
            run_ticks(scene, dynamics, 1);
            most = max_int(most, fray_dynamics_live_shards(dynamics));
        }
        assert_true(before.shards > 450 && most == (budget ? budget : 300));
        settle(15);
        assert_true(fray_dynamics_live_shards(dynamics) == 0 && fray_scene_tally(scene).dust_m3 == before.dust_m3);
        EACH_PIECE (piece, scene) {
            Vec3 at = piece->motion.pose.position;
            assert_true(piece->kind == FRAY_PIECE_STANDING || (at.y > 0 && (at.y < 1.2f || fabsf(at.z + 0.2f) < 0.7f)));
        }
        end();
    }
}

TEST(a_shard_bounces_off_a_walker) {
    for (int is_there = 0; is_there < 2; is_there++) {
        begin((FrayDynamicsDef){0});
        FrayWalker walker = {
            .feet = {is_there ? 0.0f : 9.0f, 0, 0}, .radius_m = 0.35f, .height_m = 1.8f, .step_m = 0.5f};
        add_box(scene, FRAY_STONE, v3(-0.1f, 1.3f, 2), v3(0.1f, 1.5f, 2.2f));
        run_ticks(scene, NULL, 1);
        assert_ok(fray_scene_step(scene, &error));
        const FrayPiece *shard = fray_scene_next_piece(scene, NULL);
        assert_ok(
            fray_scene_move_piece(scene, shard->id, &(FrayMotion){shard->motion.pose, .velocity = {0, 0, -8}}, &error));
        for (int tick = 0; tick < 60; tick++) {
            assert_ok(fray_dynamics_walk(dynamics, &walker, TICK_S, &error));
            run_ticks(scene, dynamics, 1);
        }
        assert_int_equal(fray_scene_next_piece(scene, NULL)->motion.pose.position.z > 0, is_there);
        end();
    }
}

enum { LAND = 44, LAND_TOP = 9 }; // Not a whole number of tiles.

#define LAND_M ((LAND_TOP + 1) * FRAY_BLOCK_M)

static void begin_on_land(FrayDynamicsDef def) {
    def.scene = scene =
        fray_scene_create(&(FraySceneDef){.terrain = fray_grid_create_flat(LAND, LAND, LAND_TOP, &error)}, &error);
    dynamics = fray_dynamics_create(&def, &error);
    assert_ok(dynamics);
}

static void edit(FrayEditOp op, FrayCell from, FrayCell to) {
    assert_ok(fray_scene_edit(scene, &(FrayEdit){op, from, .to = to}, NULL, &error));
}

TEST(pieces_lie_on_terrain_and_fall_when_it_is_dug_away) {
    for (int budget = 1; budget <= 100; budget += 99) {
        begin_on_land((FrayDynamicsDef){.live_shards = budget});
        for (int i = 0; i < 6; i++)
            add_box(scene, FRAY_WOOD, v3(3 + 4 * (float)i, 8, 12), v3(3.3f + 4 * (float)i, 8.3f, 12.3f));
        settle(10);
        assert_int_equal(fray_scene_tally(scene).shards, 6);
        edit(FRAY_EDIT_CLEAR, (FrayCell){0, 5, 0}, (FrayCell){21, LAND_TOP, LAND});
        settle(10);
        EACH_PIECE (piece, scene) {
            Vec3 at = piece->motion.pose.position;
            assert_float_equal(at.y, (at.x < 13 ? 5 * FRAY_BLOCK_M : LAND_M) + 0.15f, 0.11f);
        }
        end();
    }
}

TEST(a_wall_on_terrain_sheds_rubble_onto_it_and_stays_standing) {
    begin_on_land((FrayDynamicsDef){0});
    add_box(scene, FRAY_STONE, v3(9, LAND_M, 13), v3(17, LAND_M + 4, 13.4f));
    blast(scene, v3(13, LAND_M + 2, 13.4f), 1);
    edit(FRAY_EDIT_CLEAR, (FrayCell){14, LAND_TOP, 20}, (FrayCell){14, LAND_TOP, 20});
    settle(15);
    int on_land = 0;
    EACH_PIECE (piece, scene) {
        Vec3 at = piece->motion.pose.position;
        if (!is_within(at.x, 0, LAND * FRAY_BLOCK_M) || !is_within(at.z, 0, LAND * FRAY_BLOCK_M))
            continue;
        assert_true(at.y > LAND_M - FRAY_BLOCK_M);
        on_land += piece->kind == FRAY_PIECE_SHARD;
    }
    assert_true(on_land > 10 && fray_scene_tally(scene).falling == 0);
    end();
}

// The twin of the merged boxes is the column itself.
TEST(a_walker_stands_on_the_first_block_below_in_any_terrain) {
    FrayRandom random = {16};
    begin_on_land((FrayDynamicsDef){0});
    const FrayGrid *terrain = fray_scene_terrain(scene);
    for (int round = 0; round < 400; round++) {
        FrayCell at = {fray_random_int(&random, 0, LAND - 1), 0, 0}, to;
        at.y = fray_random_int(&random, 3, LAND_TOP + 4);
        at.z = fray_random_int(&random, 0, LAND - 1);
        to = (FrayCell){at.x + round % 7, at.y + round % 3, at.z + round % 5};
        edit(round % 2 ? FRAY_EDIT_FILL : FRAY_EDIT_CLEAR, at, to);
        run_ticks(scene, dynamics, 1);
        at = (FrayCell){(at.x + round % 9) % LAND, at.y, (at.z + round % 4) % LAND};
        while (fray_grid_is_solid(terrain, at))
            at.y++;
        FrayWalker walker = {v3_scale(v3((float)at.x + 0.5f, (float)at.y + 0.1f, (float)at.z + 0.5f), FRAY_BLOCK_M),
                             .radius_m = 0.15f, .height_m = 0.5f, .step_m = 0.2f};
        for (int tick = 0; tick < 2 * TICK_HZ && !walker.grounded; tick++)
            assert_ok(fray_dynamics_walk(dynamics, &walker, TICK_S, &error));
        while (!fray_grid_is_solid(terrain, at))
            at.y--;
        assert_float_equal(walker.feet.y, (float)(at.y + 1) * FRAY_BLOCK_M, 0.02f);
    }
    end();
}

TEST(bad_steps_and_walkers_are_refused) {
    begin((FrayDynamicsDef){0});
    assert_refused(fray_dynamics_create(&(FrayDynamicsDef){0}, &error), "need a scene");
    assert_refused(fray_dynamics_step(dynamics, 0, &error), "a step of 0 s");
    assert_refused(fray_dynamics_step(dynamics, NAN, &error), "above 0");
    assert_refused(fray_dynamics_walk(dynamics, &(FrayWalker){0}, TICK_S, &error), "a walker needs a radius");
    assert_refused(
        fray_dynamics_walk(dynamics, &(FrayWalker){.feet.x = NAN, .radius_m = 1, .height_m = 3}, TICK_S, &error),
        "within the scene");
    end();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rubble_of_every_material_settles_on_the_ground_and_then_never_stirs),
        cmocka_unit_test(a_chimney_cut_at_its_foot_goes_over_into_the_cut_and_can_be_cut_again),
        cmocka_unit_test(a_hollow_house_falls_as_a_few_hulls_and_lands_over_what_is_in_it),
        cmocka_unit_test(a_blast_or_a_round_pulls_shards_back_out_of_their_rest),
        cmocka_unit_test(what_lies_on_a_solid_falls_when_that_goes),
        cmocka_unit_test(live_shards_keep_to_the_budget_and_the_rest_still_come_down),
        cmocka_unit_test(a_shard_bounces_off_a_walker),
        cmocka_unit_test(pieces_lie_on_terrain_and_fall_when_it_is_dug_away),
        cmocka_unit_test(a_wall_on_terrain_sheds_rubble_onto_it_and_stays_standing),
        cmocka_unit_test(a_walker_stands_on_the_first_block_below_in_any_terrain),
        cmocka_unit_test(bad_steps_and_walkers_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
