// Real MagicaVoxel files, which are not ours to ship. Without them these tests are skipped.
#include "creatures.h"

#include "formats/codecs.h"

#define REAL_VOX "../shared/data/vox"

static int figure(const cJSON *entry, const char *name, int index) {
    const cJSON *item = cJSON_GetObjectItem(entry, name);
    return (int)cJSON_GetNumberValue(cJSON_IsArray(item) ? cJSON_GetArrayItem(item, index) : item);
}

TEST(each_gives_its_figures_or_refusal) {
    char *text = fray_text_load("../shared/data/expected.json", 1 << 20, &error);
    cJSON *expected = text ? fray_json_parse(text, &error) : NULL;
    assert_ok(expected);
    int count = 0;
    for (const cJSON *entry = cJSON_GetObjectItem(expected, "vox")->child; entry; entry = entry->next, count++) {
        FrayPath path;
        FrayVox vox;
        fray_path_format(&path, REAL_VOX "/%s", entry->string);
        if (cJSON_HasObjectItem(entry, "refuse")) {
            assert_refused(fray_vox_load(path.text, &vox, &error), entry->string);
            continue;
        }
        assert_ok(fray_vox_load(path.text, &vox, &error));
        assert_int_equal(vox.voxels.count, figure(entry, "voxels_distinct", 0));
        assert_true(vox.size.x == figure(entry, "bbox_size", 0) && vox.size.z == figure(entry, "bbox_size", 1) &&
                    vox.size.y == figure(entry, "bbox_size", 2));
        fray_vox_free(&vox);
    }
    assert_true(count > 10);
    cJSON_Delete(expected);
    free(text);
}

// CRE-15
TEST(the_dog_the_bear_and_the_deer_walk_and_lose_limbs) {
    static const char *const files[] = {"mob_dog1.vox", "mob_bear.vox", "deer.vox"};
    static const char *const bones[] = {"front_left", "hind_right", "tail", "head"};
    for (int i = 0; i < COUNT_OF(files); i++) {
        Host *host = host_running("sandbox flat\nspawn creature pet 0 0 -5 model=" REAL_VOX "/%s", files[i]);
        const Critter *pet = critter_named(host->sandbox, "pet", &error);
        const FrayCreatureInfo *info = fray_creature_info(pet->figure->creature);
        size_t left = info->voxel_count;
        float walked_m = 0;
        check_every_pose(pet->figure->creature, 7);
        for (int tick = 0; tick < 20 * TICK_HZ; tick++) {
            host_run(host, "tick 1");
            walked_m += v3_length(pet->velocity) * TICK_S;
        }
        assert_true(walked_m > 1);
        for (int b = 0; b < COUNT_OF(bones); b++) {
            host_run(host, "sever pet %s its_%s", bones[b], bones[b]);
            const Critter *gib = &host->sandbox->critters.items[b + 1];
            Vec3 half, middle = critter_middle(gib, &half);
            left -= fray_creature_info(gib->figure->creature)->voxel_count;
            assert_true(left == info->voxel_count && (middle.z < 0) == (b == 0 || b == 3) &&
                        pet->figure->is_alive == (b < 3));
        }
        host_end(host);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_gives_its_figures_or_refusal),
        cmocka_unit_test(the_dog_the_bear_and_the_deer_walk_and_lose_limbs),
    };
    return fray_file_exists(REAL_VOX) ? cmocka_run_group_tests(tests, NULL, NULL) : SKIPPED;
}
