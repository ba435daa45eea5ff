// MAP-6: what a map says about itself.
#include "support.h"

#include "formats/codecs.h"

static void assert_is_the_sample(const FrayMapInfo *info) {
    assert_string_equal(info->name, "Crème \"brûlée\"");
    assert_string_equal(info->author, "Purl, Bobble");
    assert_string_equal(info->description, "Two lines, joined.");
    assert_true(info->has_haze && info->haze == 0x0a141e && info->toxic_sea);
    assert_true(info->teams[0].has_spawn && !info->teams[1].has_spawn);
    assert_memory_equal(&info->teams[0].spawn, &((FrayZone){92, 192, 108, 208}), sizeof(FrayZone));
}

static FrayPath scratch_map(const char *name) {
    FrayPath path = scratch(name);
    FrayGrid *grid = fray_grid_create(FRAY_MAP_SIDE, FRAY_MAP_SIDE, &error);
    assert_ok(fray_map_save(path.text, grid, &(FrayMapInfo){0}, &error));
    fray_grid_destroy(grid);
    return path;
}

TEST(both_kinds_are_found_in_any_letter_case_and_survive_conversion) {
    static const char *const cases[][3] = {{"tests/samples/sidecar.txt", "one.vxl", "ONE.TXT"},
                                           {"tests/samples/sidecar.json", "two.vxl.gz", "two.json"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        char *text = fray_text_load(cases[i][0], 4096, &error);
        FrayPath paths[] = {scratch_map(cases[i][1]), scratch("copy.fray"), scratch(i ? "b.vxl" : "a.vxl")};
        scratch_file(cases[i][2], text);
        for (int step = 0; step < COUNT_OF(paths); step++) {
            FrayMap map;
            assert_ok(fray_map_load(paths[step].text, &map, &error));
            assert_is_the_sample(&map.info);
            assert_ok(step + 1 == COUNT_OF(paths) || fray_map_save(paths[step + 1].text, map.grid, &map.info, &error));
            fray_map_free(&map);
        }
        free(text);
    }
    assert_false(fray_file_exists("ran"));
}

TEST(with_no_sidecar_the_water_is_harmless) {
    FrayPath path = scratch_map("bare.vxl"), sidecar = scratch("bare.json");
    FrayMap map;
    assert_false(fray_file_exists(sidecar.text));
    assert_ok(fray_map_load(path.text, &map, &error));
    assert_false(map.info.toxic_sea);
    fray_map_free(&map);
}

TEST(what_is_not_a_literal_is_passed_over) {
    FrayMapInfo info = {0};
    assert_ok(
        fray_sidecar_read_python("name = 'a' + b\nfog = (1, 2, x)\nauthor = 'first'\nauthor = r'\\n'", &info, &error));
    assert_string_equal(info.name, "");
    assert_string_equal(info.author, "\\n");
    assert_false(info.has_haze);
}

TEST(a_bad_sidecar_is_refused_with_the_place_and_reason) {
    FrayMapInfo info = {0};
    FrayMap map;
    FrayPath path = scratch_map("bad.vxl");
    scratch_file("bad.json", "{\n\"name\": \"x\",\n}");
    assert_refused(fray_map_load(path.text, &map, &error), "bad.json: line 3");
    assert_refused(fray_sidecar_read_json("{\"team1_start\": [1, 2]}", &info, &error), "team1_end must be a point");
    assert_refused(fray_sidecar_read_json("{\"team2_flag\": [1, 900]}", &info, &error), "outside the map");
    assert_refused(fray_sidecar_read_json("{\"fog_color\": [1, 2, 300]}", &info, &error), "from 0 to 255");
    assert_refused(fray_sidecar_read_python("\nname = 'open", &info, &error), "line 2: a string has no closing quote");
    assert_refused(fray_sidecar_read_python("fog = (1, 2", &info, &error), "line 1: a bracket is never closed");
    assert_refused(fray_sidecar_read_python("a = [[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[", &info, &error), "nested");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_kinds_are_found_in_any_letter_case_and_survive_conversion),
        cmocka_unit_test(with_no_sidecar_the_water_is_harmless),
        cmocka_unit_test(what_is_not_a_literal_is_passed_over),
        cmocka_unit_test(a_bad_sidecar_is_refused_with_the_place_and_reason),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
