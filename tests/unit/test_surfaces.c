// The generated tiles, and the city's streets as they are painted from them, through the real renderer.
#include "hunt.h"
#include "sheets.h"
#include "viewer.h"

#include "sandbox/town/streets.h"
#include "scene/cladding.h"

#define KERB_M 0.16f

enum { TACTILE, CRISP, COBBLE, RUIN, FADED, REDCURB, HAZARD, BUSLANE, GRIME, FRESH };

/// Where a one-way avenue crosses a two-way street. The plaza is south-east of it.
enum { CROSSING = CITY_HALF * (JUNCTIONS_ACROSS + 1) };

static const FrayPicture *picture;
static Vec3 origin; ///< Of what is measured in it.

/// Makes every block and junction alike.
static void pave(BlockKind kind, int paving, Wear wear, int kit) {
    Image *streets = &client.sandbox_stage->streets;
    for (int i = 0; i < streets->side * streets->side; i++)
        memcpy(streets->pixels + 4 * (size_t)i,
               &(CityBlock){(uint8_t)kind, (uint8_t)paving, (uint8_t)wear, (uint8_t)kit}, 4);
    image_touch(streets, 0, streets->side);
}

/// The bare ground, in clear air.
static void survey_from(Camera camera, int pixels) {
    static Land land;
    land = *sandbox_stage_land(client.sandbox_stage);
    land.haze_density = 0;
    frame_begin(&client.frame, pixels, pixels, camera, &land);
    frame_hide_shadows(&client.frame);
    picture = photograph_again(NULL);
}

/// A square, from above.
static void survey(Vec3 middle, float side_m, int pixels) {
    origin = middle;
    survey_from((Camera){v3_above(middle, 4 * side_m), .pitch = -PI / 2, .fov = 2 * atanf(1 / 8.0f)}, pixels);
}

static Vec3 colour_at(Vec3 offset) {
    return seen_at(picture, v3_above(v3_add(origin, offset), -KERB_M));
}

static float tone_at(float x, float z) {
    return v3_length(colour_at(v3(x, 0, z)));
}

static float mean_tone(float x, float z, float side_m) {
    float sum = 0;
    for (int row = 0; row < 10; row++)
        for (int column = 0; column < 10; column++)
            sum += tone_at(x + side_m * ((float)column - 4.5f) / 10, z + side_m * ((float)row - 4.5f) / 10);
    return sum / 100;
}

static bool is_white(Vec3 colour) {
    return colour.z > 150;
}

static bool is_yellow(Vec3 colour) {
    return colour.x > colour.z + 60 && colour.y > colour.z + 40;
}

static bool is_asphalt(Vec3 colour) {
    return colour.x < 130;
}

/// How many times a line comes to something, which may be anywhere within `sweep` beside it.
static int count_stripes(Vec3 from, Vec3 to, Vec3 sweep, bool (*is_wanted)(Vec3 colour)) {
    int count = 0;
    bool was = false;
    for (int step = 0; step <= 400; step++) {
        bool is = false;
        for (int i = 0; i <= 10; i++)
            is |= is_wanted(colour_at(v3_along(v3_lerp(from, to, (float)step / 400), sweep, (float)i / 10)));
        count += is && !was;
        was = is;
    }
    return count;
}

/// From a junction's middle, on the road that comes in heading `way`: so far before the junction, and to the right.
static Vec3 approach(Compass way, float before_m, float right_m) {
    return v3_along(v3_scale(compass_way(way), -(way % 2 ? 14 : 10) - before_m), compass_right(way), right_m);
}

static void check_approach(int junction, Compass way) {
    const float half_m = way % 2 ? 10 : 14;
    int before = junction_beyond(junction, (way + 2) % COMPASS_POINTS);
    if (before == NO_JUNCTION)
        return;
    bool is_two_way = road_is_two_way(junction, way), arrives = road_is_legal(before, way);
    Vec3 dash = v3_scale(compass_way(way), -9), none = {0};
    for (int side = -1; side <= 1; side += 2)
        assert_true(is_asphalt(colour_at(approach(way, 8, (half_m - 0.3f) * (float)side))) &&
                    !is_asphalt(colour_at(approach(way, 8, (half_m + 0.3f) * (float)side))));
    Vec3 left = approach(way, 16, 1.2f - half_m), right = approach(way, 16, half_m - 1.2f);
    assert_int_equal(count_stripes(left, right, dash, is_white), is_two_way ? 2 : 3);
    assert_int_equal(count_stripes(left, right, dash, is_yellow) > 0, is_two_way);

    // A crosswalk, and then a stop bar and an arrow in each lane that arrives.
    assert_in_range(count_stripes(approach(way, 3, 1 - half_m), approach(way, 3, half_m - 1), none, is_white), half_m,
                    1.5f * half_m);
    for (int lane = 0; lane < 4; lane++) {
        float right_m = half_m * ((float)lane - 1.5f) / 2;
        bool is_painted = arrives && (!is_two_way || lane >= 2);
        assert_int_equal(is_white(colour_at(approach(way, 6, right_m))), is_painted);
        assert_int_equal(is_white(colour_at(approach(way, 11.7f, right_m + 0.3f))), is_painted);
        assert_false(is_white(colour_at(approach(way, 10.3f, right_m + 0.5f))));
    }
}

// CITY-2, CITY-3
TEST(roads_are_painted_with_four_lanes_for_the_ways_that_cars_drive) {
    static const int painted[] = {0, 1, 2, 4, CITY_BLOCKS};
    for (int i = 0; i <= CITY_BLOCKS; i++) {
        bool is_edge = i == 0 || i == CITY_BLOCKS;
        assert_int_equal(road_is_two_way(i * (JUNCTIONS_ACROSS + 1), NORTH), is_edge);
        assert_int_equal(road_is_two_way(i * (JUNCTIONS_ACROSS + 1), EAST), is_edge || i % 2);
    }
    assert_true(road_half_width_m(NORTH) == 14 && road_half_width_m(EAST) == 10);
    pave(BLOCK_BUILT, 0, WEAR_CLEAN, CRISP);
    for (int i = 0; i < COUNT_OF(painted); i++) {
        int junction = painted[i] * (JUNCTIONS_ACROSS + 1);
        survey(junction_middle(junction), 80, 400);
        for (Compass way = 0; way < COMPASS_POINTS; way++)
            check_approach(junction, way);
    }
    survey(v3_add(junction_middle(CROSSING), v3(40, 0, 0)), 4, 80);
    assert_int_equal(count_stripes(v3(0, 0, -1), v3(0, 0, 1), v3(0, 0, 0), is_yellow), 2);
}

static bool is_grass(Vec3 colour) {
    return colour.y > colour.z + 25 && colour.y > colour.x - 12;
}

// CITY-3
TEST(sidewalks_are_raised_and_kerbed_with_round_corners) {
    const Vec3 junction = junction_middle(CROSSING);
    pave(BLOCK_PARK, 0, WEAR_CLEAN, CRISP);
    survey(v3_add(junction, v3(19, 0, 15)), 12, 160); // The kerbs would meet at -5, -5.
    assert_true(is_asphalt(colour_at(v3(-4.1f, 0, -4.1f))) && !is_asphalt(colour_at(v3(-3.2f, 0, -3.2f))));
    assert_true(is_grass(colour_at(v3(-0.8f, 0, 3))) && !is_grass(colour_at(v3(-1.2f, 0, 3))));
    assert_true(mean_tone(-4.83f, 3, 0.2f) > mean_tone(-3, 3, 2) + 10);

    Vec3 stop_bar = v3_add(junction, approach(NORTH, 6, 3.5f));
    Camera low = camera_looking(v3_add(stop_bar, v3(0, 2, 12)), stop_bar);
    low.fov = 0.1f;
    survey_from(low, 80);
    assert_true(is_white(seen_at(picture, v3_above(stop_bar, -KERB_M))) && !is_white(seen_at(picture, stop_bar)));
}

// CITY-3, CITY-6
TEST(streets_have_box_junctions_covers_grates_and_a_pit_for_each_tree) {
    const Vec3 junction = junction_middle(CROSSING), none = {0};
    for (int has_box = 0; has_box < 2; has_box++) {
        pave(BLOCK_BUILT, 0, WEAR_CLEAN, has_box ? HAZARD : CRISP);
        survey(junction, 20, 160);
        assert_int_equal(count_stripes(v3(-8, 0, 1), v3(8, 0, 1), none, is_yellow), has_box ? 8 : 0);
    }
    pave(BLOCK_BUILT, 0, WEAR_CLEAN, CRISP);
    for (int is_square = 0; is_square < 2; is_square++) {
        survey(v3_add(junction_middle(CROSSING + is_square), v3(2.2f, 0, 17)), 2, 64);
        float dark = 0.9f * mean_tone(0, 0.85f, 0.25f);
        assert_true(mean_tone(0, 0, 0.6f) < dark);
        assert_int_equal(mean_tone(0.46f, 0.46f, 0.1f) < dark, is_square);
    }
    survey(v3_add(junction, v3(13.5f, 0, 21)), 1, 64);
    int bars = 0;
    for (int i = -20; i < 20; i++)
        bars += tone_at(0, (float)i / 64) > 100 && tone_at(0, (float)(i + 1) / 64) <= 100;
    assert_in_range(bars, 5, 9);

    const FrayStructure *tree;
    for (uint32_t number = 0, pits = 0; pits < 4; number++) {
        assert_ok(tree = fray_structures_at(fray_scene_structures(client.host->sandbox->world.scene), number));
        if (tree->tag != TREE_TAG || v3_length(tree->volumes->base) > 35)
            continue;
        survey(tree->volumes->base, 4, 32);
        assert_true(mean_tone(0, 0, 1.4f) < 0.65f * mean_tone(1.5f, 0, 0.5f));
        pits++;
    }
}

/// From -1 to 1: whether the grain on one side of the picture's middle is that on the other, turned over.
static float symmetry(void) {
    float products = 0, squares = 0;
    for (int row = 0; row < picture->height; row++)
        for (int x = 1; x < picture->width; x++) {
            const uint8_t *one = picture->pixels + 4 * (size_t)(row * picture->width + x),
                          *other = picture->pixels + 4 * (size_t)((picture->height - 1 - row) * picture->width + x);
            products += (float)((one[0] - one[-4]) * (other[0] - other[-4]));
            squares += (float)((one[0] - one[-4]) * (one[0] - one[-4]));
        }
    return products / squares;
}

// CITY-5
TEST(asphalt_is_close_in_tone_mirrored_and_unbroken_through_junctions) {
    float darkest = INFINITY, palest = 0;
    for (int i = 0; i < 12; i++) {
        pave(BLOCK_BUILT, 0, (Wear)(i % 3), CRISP);
        survey(v3_add(junction_middle((i + 1) * (JUNCTIONS_ACROSS + 1)), approach((Compass)(i / 3), 24, 3.3f)), 2.5f,
               24);
        darkest = min_float(darkest, mean_tone(0, 0, 2.4f));
        palest = max_float(palest, mean_tone(0, 0, 2.4f));
    }
    assert_true(palest < 1.45f * darkest);

    pave(BLOCK_BUILT, 0, WEAR_CLEAN, CRISP);
    for (int is_fold = 0; is_fold < 2; is_fold++) { // The folds lie by the world's grid, not the road's.
        survey(v3(junction_middle(CROSSING).x - 3.5f, 0, is_fold ? 0 : 3), 2, 64);
        assert_near(symmetry(), (float)is_fold, 0.3f);
    }
    for (int side = -1; side <= 1; side += 2) {
        survey(v3_add(junction_middle(CROSSING), v3(0, 0, 10 * (float)side)), 26, 208);
        for (int x = -12; x <= 12; x++)
            assert_near(mean_tone((float)x, 0.45f, 0.7f), mean_tone((float)x, -0.45f, 0.7f), 7);
    }
}

enum { SWATCH = 112, SWATCH_BYTES = 4 * SWATCH * SWATCH };

/// Fails unless the picture differs in so many pixels from each of the swatches before it, and becomes the next.
static void check_unlike(int swatch, int least) {
    static uint8_t swatches[GROUND_KITS][SWATCH_BYTES];
    memcpy(swatches[swatch], picture->pixels, SWATCH_BYTES);
    for (int other = 0; other < swatch; other++) {
        int count = 0;
        for (int i = 0; i < SWATCH_BYTES; i += 4)
            count += abs(swatches[swatch][i] - swatches[other][i]) > 8;
        if (count < least)
            fail_msg("swatches %d and %d differ in only %d pixels", other, swatch, count);
    }
}

// CITY-5, CITY-6
TEST(plazas_have_four_pavings_and_sidewalks_three) {
    for (int paving = 0; paving < PAVINGS; paving++) {
        pave(BLOCK_PLAZA, paving, WEAR_CLEAN, CRISP);
        survey(v3(9, 0, 0), 4, SWATCH);
        check_unlike(paving, SWATCH * SWATCH / 10);
    }
    for (int paving = 1; paving < PAVINGS; paving++) {
        pave(BLOCK_BUILT, paving, WEAR_CLEAN, CRISP);
        survey(v3(47, 0, 0), 3, SWATCH);
        check_unlike(paving - 1, SWATCH * SWATCH / 20);
    }
}

// CITY-4, CITY-6
TEST(each_ground_kit_has_a_look_of_its_own_and_wear_fades_paint_and_cracks_asphalt) {
    float whites[WEAR_BROKEN + 1] = {0};
    int cracks[WEAR_BROKEN + 1] = {0};
    for (int kit = 0; kit < GROUND_KITS; kit++) {
        pave(BLOCK_BUILT, 0, WEAR_WORN, kit);
        survey(v3_add(junction_middle(CROSSING), v3(12, 0, 14)), 24, SWATCH);
        check_unlike(kit, 20);
    }
    for (Wear wear = WEAR_CLEAN; wear <= WEAR_BROKEN; wear++) {
        pave(BLOCK_BUILT, 0, wear, CRISP);
        survey(v3_add(junction_middle(CROSSING), v3(0, 0, 4)), 26, 208);
        float road = mean_tone(0, -4, 16);
        for (int x = -12; x <= 12; x++)
            whites[wear] += mean_tone((float)x, 12, 0.4f) / 25;
        for (int z = -48; z < 16; z++)
            for (int x = -48; x < 48; x++)
                cracks[wear] += tone_at((float)x / 4, (float)z / 4) < 0.88f * road;
    }
    assert_true(whites[WEAR_CLEAN] > whites[WEAR_WORN] + 20 && whites[WEAR_WORN] > whites[WEAR_BROKEN] + 20);
    assert_true(cracks[WEAR_BROKEN] > max_int(cracks[WEAR_CLEAN], cracks[WEAR_WORN]) + 50);
}

static FrayPicture read_tile(int sheet, int layer, int side) {
    FrayPicture tile = tile_of(client.renderer, sheet, layer, side);
    if (!tile.pixels)
        fail_because(__FILE__, __LINE__, "the sheet has no such layer");
    return tile;
}

/// The step from a tile's last row or column to its first, over the largest step within it. Not finite if it is blank.
static float seam_of(FrayPicture tile) {
    int side = tile.width, seams[2] = {0}, largest[2] = {0};
    for (int is_row = 0; is_row < 2; is_row++)
        for (int line = 0; line < side; line++) {
            int step = 0, pitch = is_row ? 4 * side : 4, along = is_row ? 4 : 4 * side;
            for (int i = 0; i < 4 * side; i++) {
                const uint8_t *texel = tile.pixels + (size_t)(i / 4 * along + i % 4);
                step += abs(texel[(size_t)(line * pitch)] - texel[(size_t)((line + 1) % side * pitch)]);
            }
            seams[is_row] = step;
            largest[is_row] = line + 1 < side ? max_int(largest[is_row], step) : largest[is_row];
        }
    if (largest[0] + largest[1] == 0)
        return NAN;
    return max_float((float)seams[0] / (float)(largest[0] + side), (float)seams[1] / (float)(largest[1] + side));
}

// PRES-6
TEST(every_surface_is_painted_and_tiles_repeat_with_no_seam_near_or_far) {
    static const int layers[TILE_SHEETS] = {18, PATTERN_LAYERS, CLADDINGS};
    for (int sheet = 0; sheet < TILE_SHEETS; sheet++)
        for (int layer = 0; layer < layers[sheet]; layer++)
            for (int side = 256; side >= 32; side /= 8) {
                float seam = seam_of(read_tile(sheet, layer, side));
                bool may_be_blank = sheet == OF_CLADDING ? layer == CLAD_GLOW : sheet == OF_BLOCKS && layer % 2,
                     is_atlas =
                         sheet == OF_CLADDING && layer >= CLAD_SHOPS && layer != CLAD_ASPHALT && layer != CLAD_PAVING;
                if (isnan(seam) ? !may_be_blank : !is_atlas && seam > 1.3f)
                    fail_msg("sheet %d, layer %d, %d across: its seam is %g", sheet, layer, side, seam);
            }
    assert_true(seam_of(troupe_of(client.sandbox_stage)->textures->picture) < 1.3f);
}

/// The share of its texels whose alpha is more than half.
static float solid_share(FrayPicture tile) {
    int count = 0;
    for (int i = 0; i < tile.width * tile.height; i++)
        count += tile.pixels[4 * i + 3] > 127;
    return (float)count / (float)(tile.width * tile.height);
}

// PRES-6
TEST(cut_outs_and_glow_maps_keep_their_alpha_from_afar) {
    static const Cladding layers[] = {CLAD_TRUSS, CLAD_RAILING, CLAD_LEAVES, CLAD_COVERS, CLAD_CEILINGS};
    for (int i = 0; i < COUNT_OF(layers); i++) {
        float near = solid_share(read_tile(OF_CLADDING, (int)layers[i], 256));
        assert_in_range(round_int(100 * near), 10, 90);
        assert_float_equal(solid_share(read_tile(OF_CLADDING, (int)layers[i], 64)), near, 0.1f);
    }
}

static int set_up(void **state) {
    open_client(state);
    host_run(client.host, CITY "set graphics low\ncamera 0 50 0 0 0 1");
    client_compose(&client, 16, 16, &(Input){0});
    assert_ok((client.offscreen = offscreen_open(&error)) && (client.renderer = renderer_create(&error)));
    return !tile_of(client.renderer, OF_SOLIDS, 0, 32).pixels; // The grass is on that sheet.
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(roads_are_painted_with_four_lanes_for_the_ways_that_cars_drive),
        cmocka_unit_test(sidewalks_are_raised_and_kerbed_with_round_corners),
        cmocka_unit_test(streets_have_box_junctions_covers_grates_and_a_pit_for_each_tree),
        cmocka_unit_test(asphalt_is_close_in_tone_mirrored_and_unbroken_through_junctions),
        cmocka_unit_test(plazas_have_four_pavings_and_sidewalks_three),
        cmocka_unit_test(each_ground_kit_has_a_look_of_its_own_and_wear_fades_paint_and_cracks_asphalt),
        cmocka_unit_test(every_surface_is_painted_and_tiles_repeat_with_no_seam_near_or_far),
        cmocka_unit_test(cut_outs_and_glow_maps_keep_their_alpha_from_afar),
    };
    return cmocka_run_group_tests(tests, set_up, close_client);
}
