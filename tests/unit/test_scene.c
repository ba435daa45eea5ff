#include "support.h"

#include "voxel/chunk.h"

static FrayScene *flat_scene(void) {
    FrayScene *scene = fray_scene_create(&(FraySceneDef){.terrain = fray_grid_create_flat(40, 40, 9, &error)}, &error);
    assert_ok(scene);
    return scene;
}

static FrayDamageResult deal(FrayScene *scene, FrayDamage damage) {
    FrayDamageResult result;
    assert_ok(fray_scene_damage(scene, &damage, &result, &error));
    return result;
}

TEST(a_ray_stops_at_the_first_block_unless_it_pierces) {
    FrayScene *scene = flat_scene();
    FrayDamage ray = {FRAY_DAMAGE_RAY, {3.3f, 9, 3.3f}, {3.3f, -5, 3.3f}, .strength = 350};
    assert_int_equal(deal(scene, ray).blocks_destroyed, 1);
    ray.pierces = true;
    FrayDamageResult result = deal(scene, ray);
    assert_int_equal(result.blocks_destroyed, 3);
    assert_float_equal(result.reach_m, 5.4f, 1e-3);
    ray.strength = 60000;
    assert_int_equal(deal(scene, ray).blocks_destroyed, 5);
    assert_int_equal(fray_grid_height(fray_scene_terrain(scene), 5, 5), 1);
    fray_scene_destroy(scene);
}

TEST(a_capsule_takes_what_lies_along_it) {
    FrayScene *scene = flat_scene();
    FrayDamage capsule = {FRAY_DAMAGE_CAPSULE, {0.9f, 3.3f, 3.3f}, {6.3f, 3.3f, 3.3f}, 0.2f, .strength = 100};
    assert_int_equal(deal(scene, capsule).blocks_destroyed, 10);
    assert_false(fray_grid_is_solid(fray_scene_terrain(scene), (FrayCell){10, 5, 5}));
    fray_scene_destroy(scene);
}

TEST(bad_damage_is_named_and_changes_nothing) {
    FrayScene *scene = flat_scene();
    uint64_t hash = fray_grid_hash(fray_scene_terrain(scene));
    const float radii[] = {0, -1, 1e9f, NAN};
    for (int i = 0; i < COUNT_OF(radii); i++)
        assert_refused(fray_scene_damage(scene, &(FrayDamage){.radius_m = radii[i], .strength = 999}, NULL, &error),
                       "radius");
    assert_refused(fray_scene_damage(scene, &(FrayDamage){.from.x = NAN, .radius_m = 9}, NULL, &error),
                   "within 2000 m");
    assert_refused(fray_scene_damage(scene, &(FrayDamage){.radius_m = 9, .strength = -1}, NULL, &error), "strength");
    assert_refused(fray_scene_edit(scene, &(FrayEdit){.to.y = INT32_MIN}, NULL, &error), "coordinates");
    assert_refused(fray_scene_edit(scene, &(FrayEdit){.block.kind = 9}, NULL, &error), "unknown kind");
    assert_true(hash == fray_grid_hash(fray_scene_terrain(scene)));
    assert_int_equal(fray_scene_changes(scene).edit_count, 0);
    fray_scene_destroy(scene);
}

typedef struct Replica {
    const Host *host;
    FrayGrid *terrain;
    size_t edits;
} Replica;

static void follow_stream(void *context) {
    Replica *replica = context;
    FrayChanges changes = fray_scene_changes(replica->host->arena->world.scene);
    for (size_t i = 0; i < changes.edit_count; i++, replica->edits++)
        assert_ok(fray_grid_apply(replica->terrain, &changes.edits[i].edit, NULL, NULL, &error));
}

TEST(the_stream_of_edits_rebuilds_a_match_s_terrain) {
    Host *host = host_running("arena generated bots=16");
    FrayMap copy = {.grid = fray_grid_create(FRAY_MAP_SIDE, FRAY_MAP_SIDE, &error)};
    for (int chunk = 0; chunk < CHUNKS; chunk++)
        assert_true(fray_chunk_copy(copy.grid, world_terrain(&host->arena->world), chunk));
    Replica replica = {host, copy.grid, 0};
    host->observer = (Observer){.news = follow_stream, .context = &replica};
    host_run(host, "tick 5000");
    assert_true(replica.edits > 500);
    assert_true(fray_grid_hash(copy.grid) == fray_grid_hash(world_terrain(&host->arena->world)));
    fray_map_free(&copy);
    host_end(host);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ray_stops_at_the_first_block_unless_it_pierces),
        cmocka_unit_test(a_capsule_takes_what_lies_along_it),
        cmocka_unit_test(bad_damage_is_named_and_changes_nothing),
        cmocka_unit_test(the_stream_of_edits_rebuilds_a_match_s_terrain),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
