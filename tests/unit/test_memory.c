// The library with no memory: each allocation of a run is failed in turn. The linker sends our allocations here.
#include "solids.h"

static long allocations_left = -1, refusals;
static bool stays_out;

static bool is_refused(void) {
    bool refused = allocations_left == 0;
    allocations_left -= allocations_left > 0 || (refused && !stays_out);
    refusals += refused;
    return refused;
}

void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *memory, size_t size);

void *__wrap_malloc(size_t size) {
    return is_refused() ? NULL : __real_malloc(size);
}

void *__wrap_calloc(size_t count, size_t size) {
    return is_refused() ? NULL : __real_calloc(count, size);
}

void *__wrap_realloc(void *memory, size_t size) {
    return is_refused() ? NULL : __real_realloc(memory, size);
}

static bool hit(FrayScene *scene, FrayDamage damage) {
    return fray_scene_damage(scene, &damage, NULL, &error) && fray_scene_flush(scene, &error);
}

static bool add(FrayScene *scene, int material, Vec3 low, Vec3 high) {
    return fray_scene_add_solid(scene, &(FraySolidDef){fray_shape_box(low, high), .material = material}, &error);
}

static bool break_everything(FrayScene *scene, const char *path) {
    FrayShape opening = fray_shape_box(v3(0.7f, 3, -1), v3(1.3f, 3.6f, 1));
    FrayDynamics *dynamics = NULL;
    bool worked = add(scene, FRAY_STONE, v3(0.5f, 0, 0), v3(1.5f, 5, 0.3f)) &&
                  fray_scene_carve(scene, &opening, &error) &&
                  add(scene, FRAY_GLASS, v3(0.7f, 3, 0.1f), v3(1.3f, 3.6f, 0.12f)) &&
                  hit(scene, (FrayDamage){FRAY_DAMAGE_RAY, {1, 2.5f, 3}, {1, 2.5f, -3}, .strength = 10}) &&
                  hit(scene, (FrayDamage){.from = {1, 1.9f, 0}, .radius_m = 0.62f, .strength = 100}) &&
                  hit(scene, (FrayDamage){.from = {1, 4.2f, 0}, .radius_m = 0.3f, .strength = 100}) &&
                  hit(scene, (FrayDamage){.from = {5, 0.6f, 5}, .radius_m = 1, .strength = 100}) &&
                  (dynamics = fray_dynamics_create(&(FrayDynamicsDef){.scene = scene}, &error)) &&
                  fray_dynamics_step(dynamics, TICK_S, &error) && fray_scene_save_obj(scene, path, &error);
    fray_dynamics_destroy(dynamics);
    return worked;
}

static bool hurt_creatures(FrayScene *scene, const char *path) {
    static uint32_t cells[8 * 8 * 8];
    FrayVox vox = {0}, loaded = {0};
    FraySkin skin = {0};
    FrayCreature *rat = NULL, *own = NULL;
    FrayPoseCache *cache = NULL;
    FrayStamper *stamper = NULL;
    FrayFigure *figure;
    bool worked = (rat = fray_creature_generate(&(FrayCreatureDef){.resolution = 24}, &error)) &&
                  fray_creature_to_vox(rat, FRAY_GORE_OFF, &vox, &error) && fray_vox_save(path, &vox, &error) &&
                  fray_vox_load(path, &loaded, &error) &&
                  (own = fray_creature_from_vox(&loaded, &(FrayImportDef){0}, &error)) &&
                  (figure = fray_scene_add_figure(scene, own, (FrayPose){{30, 0, 30}, NO_ROTATION}, &error)) &&
                  fray_scene_sever(scene, figure->id, "tail", &error) &&
                  hit(scene, (FrayDamage){.from = {30, 0.3f, 30}, .radius_m = 1, .strength = 100}) &&
                  fray_creature_skin(figure->creature, FRAY_GORE_OFF, &skin, &error) &&
                  (cache = fray_pose_cache_create(1 << 20, FRAY_GORE_OFF, &error)) &&
                  (stamper = fray_stamper_create(cells, (FrayCell){8, 8, 8}, &error)) &&
                  fray_crowd_stamp(cache, stamper, &(FrayCrowdMember){.creature = rat}, 1, &error);
    fray_stamper_destroy(stamper);
    fray_pose_cache_destroy(cache);
    fray_skin_free(&skin);
    fray_creature_destroy(rat);
    fray_creature_destroy(own);
    fray_vox_free(&vox);
    fray_vox_free(&loaded);
    return worked;
}

static bool fell_a_hut(FrayScene *scene) {
    FrayVolume hut = {.size = {6, 11, 6}, .interior = FRAY_ROOMS};
    FrayStructures *structures = fray_scene_structures(scene);
    bool worked = fray_structures_add(structures, &(FrayStructureDef){&hut, .volume_count = 1}, &error) &&
                  fray_structures_cut(structures, (FrayBox){{-2, 0, -9}, {9, 3, 9}}, &error);
    for (int step = 0; worked && step < 200; step++)
        worked = fray_scene_step(scene, &error);
    return worked;
}

TEST(a_structure_survives_running_out_of_memory) {
    long attempt = 0, failures = 0;
    for (refusals = 1; refusals > 0; attempt++) {
        FrayScene *scene = fray_scene_create(&(FraySceneDef){0}, &error);
        refusals = 0;
        stays_out = attempt % 2;
        allocations_left = attempt / 2;
        bool worked = fell_a_hut(scene);
        allocations_left = -1;
        assert_true(worked || (refusals > 0 && strstr(error.message, "out of memory")));
        failures += !worked;
        fray_scene_flush(scene, NULL);
        assert_ok(fell_a_hut(scene));
        fray_scene_destroy(scene);
    }
    assert_true(failures > 40);
}

TEST(running_out_of_memory_anywhere_is_an_error_and_the_scene_lives_on) {
    FrayPath path = scratch("starved.obj");
    long attempt = 0, failures = 0;
    for (refusals = 1; refusals > 0; attempt++) {
        FrayGrid *terrain = fray_grid_create_flat(16, 16, 1, &error);
        refusals = 0;
        stays_out = attempt % 2;
        allocations_left = attempt / 2;
        FrayScene *scene = fray_scene_create(&(FraySceneDef){.terrain = terrain}, &error);
        bool worked = scene && break_everything(scene, path.text) && hurt_creatures(scene, path.text);
        allocations_left = -1;
        assert_true(worked || (refusals > 0 && strstr(error.message, "out of memory")));
        failures += !worked;
        if (scene) {
            fray_scene_flush(scene, NULL);
            blast(scene, v3(1, 2, 0), 2);
            EACH_PIECE (piece, scene)
                check_closed(scene, piece);
            check_tally(scene);
        }
        fray_scene_destroy(scene);
    }
    assert_true(failures > 400 && failures > attempt - 20); // A few allocations can be done without.
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_structure_survives_running_out_of_memory),
        cmocka_unit_test(running_out_of_memory_anywhere_is_an_error_and_the_scene_lives_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
