// Seeded properties of cutting and support.
#include "scene/state.h"

#include "solids.h"

enum { BLASTS_A_BUILDING = 100 };

static void add_shape(FrayScene *scene, int material, FrayShape shape) {
    assert_ok(fray_scene_add_solid(scene, &(FraySolidDef){shape, .material = material}, &error));
}

static void carve(FrayScene *scene, FrayShape shape) {
    assert_ok(fray_scene_carve(scene, &shape, &error));
}

/// Rooms, a roof, a hollow tower and a slanted beam, in every material, with many faces on the borders of cells.
static FrayScene *building(Vec3 at) {
    FrayScene *scene = empty_scene();
    FrayPose place = {at, NO_ROTATION};
    add_shape(scene, FRAY_STONE, fray_shape_posed(fray_shape_box(v3(-4, 0, -4), v3(4, 6, 4)), place));
    carve(scene, fray_shape_posed(fray_shape_box(v3(-3.5f, 0, -3.5f), v3(2, 5.5f, 3.5f)), place));
    add_shape(scene, FRAY_WOOD,
              fray_shape_posed(fray_shape_prism((Vec3[]){{-4, 6, -4}, {4, 6, -4}, {0, 8, -4}}, 3, v3(0, 0, 2)), place));
    add_shape(scene, FRAY_METAL, fray_shape_posed(fray_shape_cylinder(v3(2, 6, 2), v3(2, 9, 2), 1.5f, 1, 12), place));
    carve(scene, fray_shape_posed(fray_shape_cylinder(v3(2, 6, 2), v3(2, 9, 2), 1.4f, 0.9f, 12), place));
    add_shape(scene, FRAY_WOOD,
              fray_shape_posed(fray_shape_cylinder(v3(-7, 0, 0), v3(-3.8f, 5, 1), 0.2f, 0.2f, 5), place));
    carve(scene, fray_shape_posed(fray_shape_box(v3(-3, 1, 3), v3(1, 3, 5)), place));
    add_shape(scene, FRAY_GLASS, fray_shape_posed(fray_shape_box(v3(-3, 1, 3.7f), v3(1, 3, 3.72f)), place));
    return scene;
}

static const Lump *any_lump(const FrayScene *scene, FrayRandom *random) {
    for (;;) {
        const Piece *piece =
            &scene->solids->pieces.items[fray_random_int(random, 1, (int)scene->solids->pieces.count - 1)];
        if (piece->lumps.count && (piece->info.kind != FRAY_PIECE_SHARD || fray_random_chance(random, 0.01f)))
            return piece->lumps.items[fray_random_int(random, 0, (int)piece->lumps.count - 1)];
    }
}

/// One in six each: anywhere, at a corner, grazing a face, grazing an edge or corner, on a border, and the last again.
static FrayDamage awkward_blast(const FrayScene *scene, FrayRandom *random, FrayDamage last) {
    const Lump *lump = any_lump(scene, random);
    const Corner *corner = &lump->corners[fray_random_int(random, 0, lump->corner_count - 1)];
    Vec3 point = point_to_v3(corner->point), normal = point_to_v3(lump->faces[corner->face[0]].plane.normal);
    Vec3 on_edge = point_to_v3(
        point_lerp(corner->point, lump->corners[corner->next[0]].point, fray_random_int(random, 0, 1) / 2.0));
    float radius_m = 0.02f * powf(70, fray_random_float(random, 0, 1)),
          graze_m = radius_m * fray_random_float(random, 0.94f, 1.1f);
    FrayDamage damage = {fray_random_chance(random, 0.1f) ? FRAY_DAMAGE_CAPSULE : FRAY_DAMAGE_BALL, point,
                         .radius_m = radius_m, .strength = 100};
    switch (fray_random_int(random, 0, 5)) {
    case 0:
        damage.from = v3_along(point_to_v3(lump->centre), fray_random_direction(random), 0.3f);
        break;
    case 1:
        damage.from = v3_along(point, normal, graze_m);
        break;
    case 2:
        damage.from = v3_along(on_edge, v3_toward(point_to_v3(lump->centre), on_edge), graze_m);
        break;
    case 3:
        damage.from = v3(2 * roundf(point.x / 2) + radius_m * (float)fray_random_int(random, -1, 1),
                         2 * roundf(point.y / 2), point.z);
        break;
    case 4:
        return last.strength > 0 ? last : damage;
    }
    damage.to = v3_add(damage.from, v3(fray_random_float(random, -2, 2), 0, 0));
    return damage;
}

// FRAC-9, FRAC-4, FRAC-5: 10,000 blasts. After each, all that changed is closed and the volume adds up.
TEST(no_blast_leaves_a_solid_open_or_loses_matter) {
    for (int seed = 0; seed < rounds(10000, 100000) / BLASTS_A_BUILDING; seed++) {
        FrayRandom random = {(uint64_t)seed};
        FrayScene *scene = building(seed % 4 ? v3(0, 0, 0) : v3(1900, 0, -1900));
        FrayDamage damage = {0};
        double built_m3 = check_tally(scene).built_m3;
        for (int i = 0; i < BLASTS_A_BUILDING; i++) {
            damage = awkward_blast(scene, &random, damage);
            assert_ok(fray_scene_damage(scene, &damage, NULL, &error) && fray_scene_flush(scene, &error));
            FrayChanges changes = fray_scene_changes(scene);
            for (size_t c = 0; c < changes.piece_count; c++)
                if (!(changes.pieces[c].changes & FRAY_PIECE_REMOVED) && changes.pieces[c].changes != FRAY_PIECE_WOKEN)
                    check_closed(scene, fray_scene_piece(scene, changes.pieces[c].id, &error));
            fray_scene_forget_changes(scene);
            assert_true(check_tally(scene).built_m3 == built_m3);
        }
        FrayTally tally = check_tally(scene);
        assert_true(tally.shards > 0 && tally.dust_m3 < 0.02 * (tally.shards_m3 + tally.dust_m3));
        fray_scene_destroy(scene);
    }
}

// FRAC-3, FRAC-4: by sampling points, what was in the blast is now in a shard, and the rest still stands.
TEST(a_blast_takes_what_is_within_its_radius_and_no_more) {
    FrayRandom random = {7};
    for (int round = 0; round < rounds(12, 200); round++) {
        FrayScene *scene = empty_scene();
        add_box(scene, FRAY_STONE, v3(-4, 0, -1), v3(4, 6, 1));
        Vec3 centre =
            v3(fray_random_float(&random, -1, 1), fray_random_float(&random, 2, 4), fray_random_float(&random, -1, 1));
        float radius_m = fray_random_float(&random, 0.3f, 1.4f);
        blast(scene, centre, radius_m);
        for (int i = 0; i < 150; i++) {
            float share = fray_random_float(&random, 0, 1.8f);
            Vec3 point = v3_along(centre, fray_random_direction(&random), share * radius_m);
            bool stands = is_inside(scene, FRAY_PIECE_STANDING, point),
                 flies = is_inside(scene, FRAY_PIECE_SHARD, point);
            bool was_stone = fabsf(point.x) < 4 && point.y > 0 && point.y < 6 && fabsf(point.z) < 1;
            assert_int_equal(stands + flies, was_stone);
            assert_false((stands && share < 0.93f) || (flies && share > 1.3f));
        }
        fray_scene_destroy(scene);
    }
}

/// Copies of a piece's lumps, or with NULL of all that stand, joined afresh each to each.
static Lumps rejoin(const FrayScene *scene, const Piece *only) {
    Lumps lumps = {0};
    for (const Piece *piece = scene->solids->pieces.items;
         piece < scene->solids->pieces.items + scene->solids->pieces.count; piece++)
        for (size_t i = 0; (only ? piece == only : piece->info.kind == FRAY_PIECE_STANDING) && i < piece->lumps.count;
             i++) {
            Polytope polytope;
            fray_lump_thaw(piece->lumps.items[i], &polytope);
            Lump *copy = fray_lump_create(&polytope, piece->lumps.items[i]->solid);
            assert_ok(copy);
            for (size_t j = 0; j < lumps.count; j++)
                assert_true(fray_lump_join(copy, lumps.items[j]));
            assert_ok(fray_list_push(&lumps, copy));
        }
    return lumps;
}

/// Spreads marks until they stop spreading, and gives the volume that is left without.
static double unreached_m3(const FrayScene *scene, const Lumps *lumps) {
    double volume_m3 = 0;
    for (bool spread = true; spread;) {
        spread = false;
        volume_m3 = 0;
        for (size_t i = 0; i < lumps->count; i++) {
            Lump *lump = lumps->items[i];
            for (size_t j = 0; !lump->mark && j < lump->joints.count; j++) {
                const Lump *other = lump->joints.items[j].other;
                lump->mark =
                    other->mark && (solids_is_pane(scene->solids, lump) || !solids_is_pane(scene->solids, other));
                spread |= lump->mark;
            }
            volume_m3 += lump->mark ? 0 : lump->volume_m3;
        }
    }
    return volume_m3;
}

static bool touches_standing(const Lumps *standing, const Piece *piece, const FrayScene *scene) {
    Lumps own = rejoin(scene, piece);
    bool touches = false;
    for (size_t i = 0; i < own.count; i++) {
        size_t before = own.items[i]->joints.count;
        for (size_t j = 0; j < standing->count; j++)
            if (!solids_is_pane(scene->solids, standing->items[j]))
                assert_true(fray_lump_join(own.items[i], standing->items[j]));
        touches |= own.items[i]->joints.count > before || own.items[i]->box.low.y <= 0;
    }
    fray_lumps_destroy(&own);
    return touches;
}

// FRAC-7, FRAC-8: against every lump tried with every other, all that stands reaches the ground, and what fell is in
// one piece that did not.
TEST(support_agrees_with_a_search_of_everything) {
    int fallen = 0;
    for (int seed = 0; seed < rounds(6, 100); seed++) {
        FrayRandom random = {(uint64_t)seed + 1000};
        FrayScene *scene = building(v3(0, 0, 0));
        for (int i = 0; i < 45 && fray_scene_tally(scene).cells > 0; i++) {
            fray_scene_forget_changes(scene);
            blast(scene, point_to_v3(any_lump(scene, &random)->centre), fray_random_float(&random, 0.8f, 2));
            Lumps standing = rejoin(scene, NULL);
            for (size_t j = 0; j < standing.count; j++)
                standing.items[j]->mark = standing.items[j]->box.low.y <= TOUCHING_M;
            assert_true(unreached_m3(scene, &standing) == 0);
            FrayChanges changes = fray_scene_changes(scene);
            for (size_t c = 0; c < changes.piece_count; c++) {
                const Piece *piece = fray_solids_piece(scene->solids, changes.pieces[c].id);
                if (!piece || piece->info.kind != FRAY_PIECE_FALLING || !(changes.pieces[c].changes & FRAY_PIECE_ADDED))
                    continue;
                Lumps own = rejoin(scene, piece);
                assert_ok(own.items);
                own.items[0]->mark = 1;
                assert_true(unreached_m3(scene, &own) == 0);
                assert_false(touches_standing(&standing, piece, scene));
                fray_lumps_destroy(&own);
                fallen++;
            }
            fray_lumps_destroy(&standing);
        }
        fray_scene_destroy(scene);
    }
    assert_true(fallen > 10);
}

/// The first triangle along a ray, of all that the scene would have drawn.
static float naive_trace_m(const FrayScene *scene, Vec3 origin, Vec3 direction) {
    FraySolidMesh mesh = {0};
    float nearest_m = 100;
    EACH_PIECE (piece, scene) {
        assert_ok(fray_scene_piece_mesh(scene, piece->id, &mesh, &error));
        for (const FrayTriangle *triangle = mesh.triangles.items;
             triangle < mesh.triangles.items + mesh.triangles.count; triangle++) {
            Vec3 to[3];
            for (int c = 0; c < 3; c++)
                to[c] = v3_sub(pose_to_world(piece->motion.pose, mesh.points.items[triangle->corners[c]]), origin);
            bool is_hit = !triangle->is_hidden && v3_dot(triangle->normal, direction) < 0;
            for (int c = 0; c < 3; c++)
                is_hit &= point_dot(point_cross(point_of(to[c]), point_of(to[(c + 1) % 3])), point_of(direction)) < 0;
            if (is_hit)
                nearest_m = min_float(nearest_m, v3_dot(to[0], triangle->normal) / v3_dot(direction, triangle->normal));
        }
    }
    fray_solid_mesh_free(&mesh);
    return nearest_m;
}

TEST(rays_meet_the_faces_that_are_drawn) {
    FrayRandom random = {3};
    FrayScene *scene = building(v3(0, 0, 0));
    for (int i = 0; i < 25; i++)
        blast(scene, point_to_v3(any_lump(scene, &random)->centre), 0.9f);
    EACH_PIECE (piece, scene)
        if (piece->kind == FRAY_PIECE_SHARD && fray_random_chance(&random, 0.9f))
            assert_ok(
                fray_scene_move_piece(scene, piece->id, &(FrayMotion){.pose = {{500, 0, 0}, NO_ROTATION}}, &error));
    for (int i = 0; i < rounds(300, 5000); i++) {
        Vec3 origin = v3_along(v3(0, 4, 0), fray_random_direction(&random), 15);
        Vec3 direction = v3_toward(origin, v3_along(v3(0, 4, 0), fray_random_direction(&random), 4));
        FrayHit hit = {.distance_m = 100};
        fray_scene_trace(scene, origin, direction, 100, &hit);
        assert_float_equal(hit.distance_m, naive_trace_m(scene, origin, direction), 0.01f);
    }
    fray_scene_destroy(scene);
}

/// The lumps that one blast's searches visit, and the pieces that it changes, after some others far from it.
static size_t work_of_a_blast(float length_m, int earlier_blasts) {
    FrayScene *scene = empty_scene();
    add_box(scene, FRAY_STONE, v3(0, 0, 0), v3(length_m, 12, 0.4f));
    for (int i = 0; i < earlier_blasts; i++)
        blast(scene, v3(20 + 3 * (float)i, 6, 0), 0.8f);
    run_ticks(scene, NULL, 2);
    uint64_t mark = scene->solids->mark;
    FrayDamage damage = {.from = {9.3f, 7.1f, 0}, .radius_m = 0.8f, .strength = 100, .crushes = true};
    assert_ok(fray_scene_damage(scene, &damage, NULL, &error) && fray_scene_flush(scene, &error));
    size_t work = fray_scene_changes(scene).piece_count;
    for (size_t slot = 0; slot < scene->solids->pieces.count; slot++)
        for (size_t i = 0; i < scene->solids->pieces.items[slot].lumps.count; i++)
            work += scene->solids->pieces.items[slot].lumps.items[i]->mark > mark;
    fray_scene_destroy(scene);
    return work;
}

// FRAC-6
TEST(a_blast_visits_as_much_of_a_long_battered_wall_as_of_a_short_new_one) {
    size_t work = work_of_a_blast(40, 0);
    assert_true(work > 20 && work_of_a_blast(1000, 100) <= work + 5);
}

static uint64_t bombard(int workers) {
    FrayJobs *jobs = fray_jobs_create(workers, &error);
    FrayScene *scene = fray_scene_create(&(FraySceneDef){.jobs = jobs}, &error);
    assert_ok(jobs && scene);
    add_box(scene, FRAY_STONE, v3(-6, 0, 0), v3(6, 8, 0.4f));
    FrayDynamics *dynamics = fray_dynamics_create(&(FrayDynamicsDef){.scene = scene}, &error);
    FrayRandom random = {5};
    int waits = 0;
    for (int tick = 0; tick < 150; tick++) {
        FrayDamage damage = {.from = {fray_random_float(&random, -6, 6), fray_random_float(&random, 0, 6), 0},
                             .radius_m = 1.6f,
                             .strength = 100};
        assert_ok(tick % 10 > 1 || fray_scene_damage(scene, &damage, NULL, &error));
        for (; workers == 0 && !fray_scene_is_ready(scene); waits++)
            fray_jobs_pump(jobs);
        run_ticks(scene, dynamics, 1);
    }
    assert_true(workers > 0 || waits > 0);
    uint64_t hash = solids_hash(scene);
    fray_dynamics_destroy(dynamics);
    fray_scene_destroy(scene);
    fray_jobs_destroy(jobs);
    return hash;
}

// FRAC-10
TEST(cuts_in_slices_and_on_workers_give_the_same_world) {
    uint64_t sliced = bombard(0);
    assert_true(sliced == bombard(1) && sliced == bombard(3));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_blast_leaves_a_solid_open_or_loses_matter),
        cmocka_unit_test(a_blast_takes_what_is_within_its_radius_and_no_more),
        cmocka_unit_test(support_agrees_with_a_search_of_everything),
        cmocka_unit_test(rays_meet_the_faces_that_are_drawn),
        cmocka_unit_test(a_blast_visits_as_much_of_a_long_battered_wall_as_of_a_short_new_one),
        cmocka_unit_test(cuts_in_slices_and_on_workers_give_the_same_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
