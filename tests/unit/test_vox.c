// MagicaVoxel files, built here chunk by chunk; and players' models as creatures.
#include "creatures.h"

#include "formats/codecs.h"
#include "voxel/cells.h"

static FrayBytes chunks;

static void put_int(int value) {
    assert_true(fray_bytes_append_le(&chunks, (uint64_t)value, 4));
}

/// The format has an `i` for each number and an `s` for each text that follow.
static void chunk(const char *name, const char *format, ...) {
    size_t start = chunks.count;
    va_list arguments;
    va_start(arguments, format);
    assert_true(fray_bytes_append(&chunks, name, 4) && fray_bytes_append_le(&chunks, 0, 8));
    for (; *format; format++) {
        const char *text = *format == 's' ? va_arg(arguments, const char *) : NULL;
        put_int(text ? (int)strlen(text) : va_arg(arguments, int));
        assert_true(!text || fray_bytes_append(&chunks, text, strlen(text)));
    }
    va_end(arguments);
    uint32_t size = (uint32_t)(chunks.count - start - 12);
    memcpy(chunks.items + start + 4, &size, 4);
}

#define VOXEL(x, y, z, colour) ((x) | (y) << 8 | (z) << 16 | (colour) << 24)

/// An L of three voxels, in a model 2 by 2 by 2.
static void model(void) {
    chunk("SIZE", "iii", 2, 2, 2);
    chunk("XYZI", "iiii", 3, VOXEL(0, 0, 0, 1), VOXEL(1, 0, 0, 2), VOXEL(0, 1, 0, 36));
}

static FrayBytes finish(int version) {
    FrayBytes file = {0};
    assert_true(fray_bytes_append(&file, "VOX ", 4) && fray_bytes_append_le(&file, (uint64_t)version, 4) &&
                fray_bytes_append(&file, "MAIN\0\0\0", 8) && fray_bytes_append_le(&file, chunks.count, 4) &&
                fray_bytes_append(&file, chunks.items, chunks.count));
    fray_bytes_free(&chunks);
    return file;
}

static bool read_back(int version, FrayVox *vox) {
    FrayBytes file = finish(version);
    bool is_read = fray_vox_decode(file.items, file.count, "made.vox", vox, &error);
    fray_bytes_free(&file);
    return is_read;
}

static uint32_t colour_at(const FrayVox *vox, int x, int y, int z) {
    for (size_t i = 0; i < vox->voxels.count; i++)
        if (vox->voxels.items[i].x == x && vox->voxels.items[i].y == y && vox->voxels.items[i].z == z)
            return vox->voxels.items[i].colour;
    return UINT32_MAX;
}

TEST(a_plain_file_is_its_first_model_in_our_axes_and_the_default_palette) {
    FrayVox vox;
    chunk("PACK", "i", 2);
    model();
    chunk("SIZE", "iii", 9, 9, 9);
    chunk("XYZI", "ii", 1, VOXEL(8, 8, 8, 9));
    assert_ok(read_back(150, &vox));
    assert_true(vox.voxels.count == 3 && cell_equal(vox.size, (FrayCell){2, 1, 2}));
    assert_true(colour_at(&vox, 0, 0, 1) == 0xffffff && colour_at(&vox, 1, 0, 1) == 0xffffcc &&
                colour_at(&vox, 0, 0, 0) == 0xff0000);
    fray_vox_free(&vox);
}

TEST(a_scene_turns_mirrors_and_hides_and_shows_its_first_frame) {
    FrayVox vox;
    model();
    chunk("nTRN", "iiiiiii", 0, 0, 1, -1, -1, 1, 0);
    chunk("nGRP", "iiiiiiii", 1, 0, 5, 2, 3, 4, 5, 6);
    chunk("nTRN", "iiiiiiissssissss", 2, 0, 9, -1, 0, 2, 2, "_f", "7", "_t", "50 50 50", 2, "_f", "0", "_t", "0 0 0");
    chunk("nTRN", "iiiiiiissss", 3, 0, 9, -1, 0, 1, 2, "_r", "20", "_t", "300 0 0"); // Mirrored in x.
    chunk("nTRN", "iiiiiiissss", 4, 0, 9, -1, 0, 1, 2, "_r", "17", "_t", "10 0 5");  // A quarter turn about z.
    chunk("nTRN", "iissiiiiiss", 5, 1, "_hidden", "1", 9, -1, 0, 1, 1, "_t", "0 90 0");
    chunk("nTRN", "iiiiiiiss", 6, 0, 9, -1, 3, 1, 1, "_t", "0 0 90");
    chunk("nSHP", "iiiii", 9, 0, 1, 0, 0);
    chunk("LAYR", "iissi", 3, 1, "_hidden", "1", -1);
    assert_ok(read_back(200, &vox));
    assert_true(vox.voxels.count == 9 && cell_equal(vox.size, (FrayCell){302, 6, 2}));
    assert_true(colour_at(&vox, 301, 0, 1) == 0xffffff && colour_at(&vox, 300, 0, 1) == 0xffffcc);
    assert_true(colour_at(&vox, 11, 5, 1) == 0xffffff && colour_at(&vox, 11, 5, 0) == 0xffffcc &&
                colour_at(&vox, 10, 5, 1) == 0xff0000);
    fray_vox_free(&vox);
}

TEST(bad_files_are_refused_with_the_reason) {
    FrayVox vox;
    model();
    chunk("nGRP", "iiii", 0, 0, 1, 1);
    chunk("nTRN", "iiiiiii", 1, 0, 0, -1, -1, 1, 0);
    assert_refused(read_back(150, &vox), "made.vox: node 0, at byte 72, contains itself");
    model();
    for (int i = 0; i < 40; i++) // Each holds the next twice.
        chunk("nGRP", "iiiii", i, 0, 2, i + 1, i + 1);
    chunk("nSHP", "iiiii", 40, 0, 1, 0, 0);
    assert_refused(read_back(150, &vox), "past the limit");
    model();
    chunk("nGRP", "iiiii", 0, 0, 2, 1, 2);
    chunk("nSHP", "iiiii", 1, 0, 1, 0, 0);
    chunk("nTRN", "iiiiiiiss", 2, 0, 1, -1, 0, 1, 1, "_t", "2000000000 0 0");
    assert_refused(read_back(150, &vox), "past the limit of 2048");
    model();
    chunk("nSHP", "iiiii", 0, 0, 1, 7, 0);
    assert_refused(read_back(150, &vox), "model 7, which is not there");
    chunk("SIZE", "iii", 2, 999, 2);
    assert_refused(read_back(150, &vox), "past the limit of 256");
    chunk("SIZE", "iii", 2, 2, 2);
    chunk("XYZI", "ii", 1 << 30, 0);
    assert_refused(read_back(150, &vox), "XYZI chunk at byte 44: it is shorter");
    model();
    assert_refused(read_back(9, &vox), "version 9");
    assert_refused(fray_vox_decode((const uint8_t *)"\x10\0\0\0\x10\0\0\0", 8, "slab6.vox", &vox, &error),
                   "not a MagicaVoxel");
    model();
    FrayBytes file = finish(150);
    for (size_t size = 4; size < file.count; size++)
        assert_refused(fray_vox_decode(file.items, size, "cut.vox", &vox, &error), "cut off");
    fray_bytes_free(&file);
}

TEST(any_model_survives_a_round_trip_and_many_colours_stay_near) {
    FrayPath path = scratch("trip.vox");
    for (int seed = 0; seed < rounds(8, 100); seed++) {
        FrayRandom random = {(uint64_t)seed};
        FrayVox vox = {.size = {fray_random_int(&random, 1, 700), fray_random_int(&random, 1, 300), 600}}, loaded;
        for (int z = 0; z < vox.size.z; z++) {
            FrayVoxel voxel = {(uint16_t)(z * 7 % vox.size.x), (uint16_t)(z % vox.size.y), (uint16_t)z,
                               fray_random_bits(&random) & (seed % 2 ? 0xffffff : 0xc0e0c0)};
            voxel.x = z == 1 ? (uint16_t)(vox.size.x - 1) : voxel.x;
            assert_true(fray_list_push(&vox.voxels, voxel));
        }
        assert_ok(fray_vox_save(path.text, &vox, &error) && fray_vox_load(path.text, &loaded, &error));
        assert_true(cell_equal(loaded.size, vox.size) && loaded.voxels.count == vox.voxels.count);
        for (const FrayVoxel *voxel = vox.voxels.items; voxel < vox.voxels.items + vox.voxels.count; voxel++) {
            uint32_t colour = colour_at(&loaded, voxel->x, voxel->y, voxel->z);
            assert_true(colour != UINT32_MAX);
            for (int shift = 0; shift < 24; shift += 8)
                assert_true(abs((int)(colour >> shift & 255) - (int)(voxel->colour >> shift & 255)) <=
                            (seed % 2 ? 48 : 0));
        }
        fray_vox_free(&vox);
        fray_vox_free(&loaded);
    }
}

static FrayVox boxes(FrayCell size, const CellBox *parts, int count) {
    FrayVox vox = {.size = size};
    for (int i = 0; i < count; i++)
        FOR_EACH_CELL (cell, parts[i])
            assert_true(fray_list_push(&vox.voxels, (FrayVoxel){(uint16_t)cell.x, (uint16_t)cell.y, (uint16_t)cell.z,
                                                                0x101010u * (uint32_t)(i + 1)}));
    return vox;
}

/// It faces +z, as models mostly do. Its parts are coloured by their place: legs, body, head.
static FrayVox pig(void) {
    static const CellBox parts[] = {{{4, 0, 8}, {5, 2, 9}}, {{0, 0, 8}, {1, 2, 9}}, {{4, 0, 0}, {5, 2, 1}},
                                    {{0, 0, 0}, {1, 2, 1}}, {{0, 3, 0}, {5, 6, 9}}, {{1, 4, 10}, {4, 7, 11}}};
    return boxes((FrayCell){6, 8, 12}, parts, COUNT_OF(parts));
}

/// The share of a part's voxels that come off with a bone.
static float share_severed(const FrayCreature *whole, const char *bone, int part) {
    FrayCreature *body = fray_creature_copy(whole, 1, &error);
    FrayCreature *piece =
        fray_creature_sever(body, fray_skeleton_find(&fray_creature_info(body)->rig->skeleton, bone), &error);
    assert_ok(piece);
    int before = 0, left = 0;
    FOR_EACH_CELL (cell, ((CellBox){fray_creature_info(whole)->low, fray_creature_info(whole)->high})) {
        FrayTissue tissue = fray_creature_tissue(whole, cell);
        bool is_part = tissue.shade && tissue.role == FRAY_TISSUE_FUR &&
                       fray_creature_colour(whole, tissue, FRAY_GORE_OFF) == 0x101010u * (uint32_t)(part + 1);
        before += is_part;
        left += is_part && fray_creature_tissue(body, cell).shade;
    }
    fray_creature_destroy(piece);
    fray_creature_destroy(body);
    return 1 - (float)left / (float)before;
}

// CRE-15
TEST(a_model_gets_the_built_in_rig_or_one_from_a_file) {
    FrayVox vox = pig(), exported;
    char *text = fray_text_load("tests/samples/rig-v1.json", 1 << 20, &error);
    const FrayImportDef defs[] = {
        {.gait = FRAY_GAIT_GUESS}, {.gait = FRAY_GAIT_QUADRUPED}, {.rig_json = text}, {.rig_json = "{\"version\": 1}"}};
    for (int i = 0; i < COUNT_OF(defs); i++) {
        FrayCreature *creature = fray_creature_from_vox(&vox, &defs[i], &error);
        assert_ok(creature);
        assert_true(share_severed(creature, "front_left", 0) == 1 && share_severed(creature, "hind_right", 3) == 1);
        assert_true(share_severed(creature, "head", 5) == 1 && share_severed(creature, "front_left", 4) < 0.1f);
        assert_true(fray_creature_tissue(creature, (FrayCell){0, 4, 0}).role != FRAY_TISSUE_FUR);
        check_every_pose(creature, 13);
        assert_ok(fray_creature_to_vox(creature, FRAY_GORE_OFF, &exported, &error));
        assert_true(exported.voxels.count == vox.voxels.count && cell_equal(exported.size, vox.size) &&
                    colour_at(&exported, 2, 5, 0) == 0x606060);
        fray_vox_free(&exported);
        fray_creature_destroy(creature);
    }
    free(text);
    fray_vox_free(&vox);

    static const CellBox person[] = {{{4, 0, 1}, {5, 5, 2}},  {{2, 0, 1}, {3, 5, 2}},  {{6, 6, 1}, {7, 11, 2}},
                                     {{0, 6, 1}, {1, 11, 2}}, {{2, 6, 1}, {5, 11, 2}}, {{2, 12, 0}, {5, 15, 3}}};
    vox = boxes((FrayCell){8, 16, 4}, person, COUNT_OF(person));
    FrayCreature *creature = fray_creature_from_vox(&vox, &(FrayImportDef){0}, &error);
    assert_ok(creature);
    assert_true(share_severed(creature, "LeftUpLeg", 0) > 0.7f && share_severed(creature, "RightArm", 3) > 0.7f &&
                share_severed(creature, "head", 5) > 0.7f);
    check_every_pose(creature, 13);
    fray_creature_destroy(creature);
    fray_vox_free(&vox);
}

static bool rigs(FrayCell size, const char *json) {
    FrayVox vox = boxes(size, &(CellBox){{0}, cell_sub(size, (FrayCell){1, 1, 1})}, 1);
    FrayCreature *creature = fray_creature_from_vox(&vox, &(FrayImportDef){.rig_json = json}, &error);
    bool is_rigged = creature;
    fray_creature_destroy(creature);
    fray_vox_free(&vox);
    return is_rigged;
}

TEST(what_cannot_be_rigged_says_why) {
    const FrayCell cube = {4, 4, 4};
    assert_refused(rigs((FrayCell){2, 3, 3}, NULL), "too small to rig");
    assert_refused(rigs((FrayCell){1, 20, 20}, NULL), "too thin to rig");
    assert_refused(rigs((FrayCell){20, 1, 20}, NULL), "too thin to rig");
    assert_refused(rigs((FrayCell){3, 3, 200}, NULL), "may be 126 a side");
    assert_refused(rigs(cube, "{\n\"version\": 1,}"), "line 2");
    assert_refused(rigs(cube, "{\"version\": 2}"), "\"version\": 1");
    assert_refused(rigs(cube, "{\"version\": 1, \"facng\": \"+x\"}"), "\"facng\" is not one of");
    assert_refused(rigs(cube, "{\"version\": 1, \"gait\": \"hopping\"}"), "quadruped");
    assert_refused(rigs(cube, "{\"version\": 1, \"bones\": [{\"name\": \"a\", \"from\": [0, 0], \"to\": [1, 1, 1]}]}"),
                   "bone 1: \"from\" must be three");
    assert_refused(rigs(cube, "{\"version\": 1, \"bones\": [{\"name\": \"a\", \"parent\": \"a\"}]}"),
                   "bone 1: its \"parent\" is \"a\", but no bone before it");
    assert_ok(rigs(cube, NULL) && rigs((FrayCell){2, 3, 126}, NULL) && rigs((FrayCell){3, 126, 2}, NULL));
}

TEST(a_scene_plays_as_an_arena_map_and_converts_both_ways) {
    FrayVox vox = boxes((FrayCell){120, 5, 90}, &(CellBox){{0, 0, 0}, {119, 4, 89}}, 1);
    FrayPath path = scratch("slab.vox"), again = scratch("again.vox");
    assert_ok(fray_vox_save(path.text, &vox, &error));
    Host *host = host_running("arena %s bots=4 mode=tdm\nsave %s\nstats\nexpect blocks == 54000\ntick 60", path.text,
                              again.text);
    FOR_EACH_PLAYER (const Player, player, host->arena)
        assert_true(player->mover.position.y >= 2.9f);
    fray_vox_free(&vox);
    assert_ok(fray_vox_load(again.text, &vox, &error));
    assert_true(vox.voxels.count == 54000 && colour_at(&vox, 119, 4, 0) == 0x101010);
    vox.size.y = 200;
    vox.voxels.items[0].y = 199;
    assert_ok(fray_vox_save(path.text, &vox, &error));
    assert_refused(fray_map_load(path.text, &(FrayMap){0}, &error), "a map is at most");
    fray_vox_free(&vox);
    host_end(host);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_plain_file_is_its_first_model_in_our_axes_and_the_default_palette),
        cmocka_unit_test(a_scene_turns_mirrors_and_hides_and_shows_its_first_frame),
        cmocka_unit_test(bad_files_are_refused_with_the_reason),
        cmocka_unit_test(any_model_survives_a_round_trip_and_many_colours_stay_near),
        cmocka_unit_test(a_model_gets_the_built_in_rig_or_one_from_a_file),
        cmocka_unit_test(what_cannot_be_rigged_says_why),
        cmocka_unit_test(a_scene_plays_as_an_arena_map_and_converts_both_ways),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
