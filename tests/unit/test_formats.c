#include "support.h"

#include "formats/codecs.h"

/// Boxes of every sort, at any height that a .vxl has: floating, at the very top, coloured and plain.
static FrayGrid *random_map(uint64_t seed) {
    FrayRandom random = {seed};
    FrayGrid *grid = fray_grid_create(FRAY_MAP_SIDE, FRAY_MAP_SIDE, &error);
    for (int i = 0; i < 30000; i++) {
        int index = grid_index(grid, fray_random_int(&random, 0, 39), i % 40), y = fray_random_int(&random, -3, 63);
        Column cells = column_span_clipped(y, min_int(y + fray_random_int(&random, 1, 7), FRAY_VXL_HEIGHT));
        assert_true(fray_grid_put(grid, index, cells, (FrayBlock){.colour = i % 2 ? fray_random_bits(&random) : 0}));
    }
    return grid;
}

static FrayMap reloaded(const char *name, const FrayGrid *grid, const FrayMapInfo *info) {
    FrayPath path = scratch(name);
    FrayMap map;
    assert_ok(fray_map_save(path.text, grid, info, &error));
    assert_ok(fray_map_load(path.text, &map, &error));
    return map;
}

TEST(every_format_keeps_every_block_and_colour) {
    static const char *const names[] = {"a.fray", "a.vxl", "a.vxl.gz", "A.VXL.ZLIB"};
    for (int round = 0; round < rounds(4, 200); round++) {
        FrayGrid *grid = random_map((uint64_t)round);
        FrayMap map = reloaded(names[round % COUNT_OF(names)], grid, &(FrayMapInfo){0});
        assert_int_equal(fray_grid_block_count(map.grid), fray_grid_block_count(grid));
        for (int i = 0; i < 40 * 40 * 64; i++) {
            FrayCell cell = {i % 40, i / 1600, i / 40 % 40};
            FrayBlock before = {0}, after = {0};
            assert_int_equal(fray_grid_block(grid, cell, &before), fray_grid_block(map.grid, cell, &after));
            assert_int_equal(before.colour & 0xffffff, after.colour & 0xffffff);
        }
        fray_map_free(&map);
        fray_grid_destroy(grid);
    }
}

/// A .vxl of one column given, and bare sea in all the others.
static FrayBytes vxl_with(const uint8_t *column, size_t size) {
    FrayBytes file = {0};
    fray_bytes_append(&file, column, size);
    for (int i = 1; i < FRAY_MAP_SIDE * FRAY_MAP_SIDE; i++)
        fray_bytes_append(&file, (uint8_t[]){0, 63, 63, 0, 9, 9, 9, 9}, 8);
    return file;
}

TEST(a_small_grid_with_no_info_is_saved_in_every_format) {
    static const char *const names[] = {"small.fray", "small.vxl", "small.vox"};
    FrayGrid *grid = fray_grid_create_flat(7, 5, 2, &error);
    for (int i = 0; i < COUNT_OF(names); i++) {
        FrayMap map = reloaded(names[i], grid, NULL);
        assert_int_equal(fray_grid_block_count(map.grid), 7 * 5 * 3);
        fray_map_free(&map);
    }
    fray_grid_destroy(grid);
}

TEST(a_vxl_cell_is_the_block_that_the_format_says) {
    // Air down to z = 2, a red block, a hidden one, a green one; air from 5; and a blue bed at 63.
    FrayBytes file =
        vxl_with((uint8_t[]){3, 2, 2, 0, 0, 0, 255, 127, 0, 255, 0, 127, 0, 63, 63, 5, 255, 0, 0, 127}, 20);
    FrayMap map;
    FrayBlock block;
    assert_ok(fray_map_decode(file.items, file.count, "x", &map, &error));
    assert_true(grid_column(map.grid, 0, 0) == (column_span(59, 62) | 1));
    assert_true(fray_grid_block(map.grid, (FrayCell){0, 61, 0}, &block) && block.colour == 0x7fff0000);
    assert_true(fray_grid_block(map.grid, (FrayCell){0, 59, 0}, &block) && block.colour == 0x7f00ff00);
    assert_true(fray_grid_block(map.grid, (FrayCell){0, 0, 0}, &block) && block.colour == 0x7f0000ff);
    fray_map_free(&map);
    fray_bytes_free(&file);
}

static void assert_file_refused(FrayBytes file, size_t size, const char *words) {
    FrayMap map;
    assert_refused(fray_map_decode(file.items, size, "bad", &map, &error), words);
    assert_null(map.grid);
    fray_bytes_free(&file);
}

TEST(a_broken_vxl_is_refused_with_the_place_and_reason) {
    static const struct {
        uint8_t column[16];
        size_t size;
        const char *words;
    } cases[] = {
        {{0, 200, 200, 0, 1, 1, 1, 1}, 8, "bad: column 0, 0 (byte 0) goes below z = 63: the map is taller than 64"},
        {{0, 9, 3, 0}, 4, "ends before it starts"},
        {{1, 3, 9, 0}, 4, "too short for its colours"},
        {{2, 9, 9, 0, 1, 1, 1, 1, 0, 63, 62, 4}, 12, "spans that overlap"},
        {{0, 64, 63, 0, 0, 64, 63, 0}, 8, "8 bytes follow the last column"},
        {"Voxel Animation", 16, "a Command & Conquer voxel model"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        FrayBytes file = vxl_with(cases[i].column, cases[i].size);
        assert_file_refused(file, file.count, cases[i].words);
    }
    assert_file_refused(vxl_with(NULL, 0), 8 * 515 + 5, "column 3, 1 (byte 4120) is incomplete: the file is cut off");
    assert_file_refused(vxl_with(NULL, 0), 0, "the file is empty");
}

static FrayBytes sample_fray(void) {
    FrayBytes file;
    assert_ok(fray_file_read("tests/samples/map-v1.fray", 1 << 20, &file, &error));
    return file;
}

TEST(a_broken_wrapper_is_refused_with_the_reason) {
    FrayBytes plain = vxl_with(NULL, 0), packed = {0}, out;
    assert_ok(fray_pack(plain.items, plain.count, FRAY_PACKING_GZIP, &packed, &error));
    assert_refused(fray_unpack(packed.items, packed.count, 1000, &out, &error), "more than the limit of 1000 bytes");
    assert_file_refused(packed, packed.count / 2, "it is cut off");
    fray_bytes_free(&plain);

    FrayBytes file = sample_fray();
    assert_file_refused(file, file.count - 1, "cut off");
    file = sample_fray();
    file.items[file.count / 2] ^= 1;
    assert_file_refused(file, file.count, "checksum");
    file = sample_fray();
    file.items[8] = 2;
    assert_file_refused(file, file.count, "format version 2; this Fray reads up to 1");
}

TEST(a_map_of_version_1_opens_whole) {
    FrayMap map;
    FrayBlock block;
    assert_ok(fray_map_load("tests/samples/map-v1.fray", &map, &error));
    assert_true(fray_grid_hash(map.grid) == 0x69abb540e0f277ccu);
    assert_true(fray_grid_block(map.grid, (FrayCell){10, 127, 10}, &block) && block.kind == FRAY_BLOCK_PLACED);
    assert_true(fray_grid_block(map.grid, (FrayCell){50, 9, 97}, &block) && block.damage == 10);
    assert_string_equal(map.info.name, "Sheet cake");
    assert_int_equal(map.info.teams[1].spawn.x0, 364);
    FrayPath path = scratch("tall.vxl");
    assert_refused(fray_map_save(path.text, map.grid, &map.info, &error), "block 10, 127, 10 is above the 64 layers");
    assert_false(fray_file_exists(path.text));
    fray_map_free(&map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_format_keeps_every_block_and_colour),
        cmocka_unit_test(a_small_grid_with_no_info_is_saved_in_every_format),
        cmocka_unit_test(a_vxl_cell_is_the_block_that_the_format_says),
        cmocka_unit_test(a_broken_vxl_is_refused_with_the_place_and_reason),
        cmocka_unit_test(a_broken_wrapper_is_refused_with_the_reason),
        cmocka_unit_test(a_map_of_version_1_opens_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
