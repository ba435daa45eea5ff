// What is drawn of the city and the frames, through the real renderer.
#include "viewer.h"

#include "client/sandbox/stage.h"
#include "scene/cladding.h"

#include <limits.h>

enum { WIDTH = 320, HEIGHT = 180 };

static Vec3 look(int side) {
    return middle_of(photograph(WIDTH, HEIGHT), side);
}

static int draw_calls(void) {
    look(1);
    return client.host->draw_calls;
}

// GFX-8, GFX-LOW, GFX-HIGH, GFX-ULTRA, GFX-1
TEST(each_tier_adds_passes_to_one_picture_and_a_street_takes_few_draws) {
    static const char *const tiers[] = {"low", "high", "ultra"};
    int last = 0;
    host_run(client.host, "sandbox city seed=1\ncamera 63 6 200 60 22 -200\nset graphics low");
    Vec3 plain = look(HEIGHT);
    for (int i = 0; i < COUNT_OF(tiers); i++) {
        host_run(client.host, "set graphics %s", tiers[i]);
        assert_true(v3_distance(look(HEIGHT), plain) < 25);
        assert_in_range(client.host->draw_calls, last + 1, 300);
        last = client.host->draw_calls;
    }
}

// GFX-LOW, GFX-HIGH
TEST(a_slanting_edge_is_stepped_on_low_and_smooth_on_high) {
    FrayVolume wall = {{0, 0, 0}, {200, 12, 0.4f}, FRAY_FABRIC_STEEL, .paint = CLAD(CLAD_CONCRETE, 0)};
    host_run(client.host, "sandbox flat");
    assert_ok(fray_structures_add(fray_scene_structures(client.host->sandbox->world.scene),
                                  &(FrayStructureDef){&wall, 1, .standing = FRAY_UNBREAKABLE}, &error));
    for (int is_high = 0; is_high < 2; is_high++) {
        host_run(client.host, "tick 1\ncamera 0 2 14 3 12 0\nset graphics %s", is_high ? "high" : "low");
        const FrayPicture *picture = photograph(WIDTH, HEIGHT);
        int blended = 0;
        for (int x = 0; x < WIDTH; x++)
            for (int y = 1; y < HEIGHT - 1; y++) {
                const uint8_t *blue = picture->pixels + 4 * (size_t)(y * WIDTH + x) + 2;
                blended += *(blue - 4 * (size_t)WIDTH) > *blue + 25 && *blue > blue[4 * (size_t)WIDTH] + 25;
            }
        assert_in_range(blended, is_high ? WIDTH / 3 : 0, is_high ? WIDTH : WIDTH / 20);
    }
}

// GFX-6, GFX-7
TEST(a_frame_with_its_weapons_takes_at_most_40_draws) {
    host_run(client.host, "sandbox flat\ncamera 0 7 -30 0 7 0\nset graphics high");
    int empty = draw_calls();
    host_run(client.host, "spawn vanguard a 0 0 0\ntick 2\nset outlines off");
    float bare = v3_length(look(60));
    host_run(client.host, "set outlines on");
    assert_true(v3_length(look(60)) < bare);
    assert_in_range(client.host->draw_calls, empty + 2, empty + 40);
}

// STR-4
TEST(the_sky_shows_through_a_hole_in_the_skin) {
    host_run(client.host, "sandbox flat\nstructure a 0 -40 30 4 30 material=brick\ncamera 0 2 -10 0 16 -40");
    Vec3 wall = look(6);
    host_run(client.host, "blast 0 16 -40 5\ntick 400");
    Vec3 sky = look(6);
    assert_true(wall.x > wall.z && sky.z > sky.x && sky.z > 180);
}

// GFX-4
TEST(haze_thickens_with_distance_and_thins_with_height) {
    static const int heights_m[] = {5, 5, 250}, distances_m[] = {60, 450, 450};
    float blues[3];
    host_run(client.host, "sandbox flat\nstructure a 0 -80 40 20 300 solid=1 material=wood");
    for (int i = 0; i < 3; i++) {
        host_run(client.host, "camera 0 %d %d 0 %d -70", heights_m[i] + 9, distances_m[i] - 70, heights_m[i] + 9);
        blues[i] = look(2).z;
    }
    assert_in_range(round_int(blues[1]), round_int(blues[0]) + 15, 255);
    assert_in_range(round_int(blues[1]), round_int(blues[2]) + 3, 255);
}

/// How much the middle of the picture brightens when a white sprite is put beside it.
static float spill_of(SpriteShape shape, const char *tier) {
    host_run(client.host, "sandbox flat\ncamera 0 20 0 0 10 -10\nset graphics %s", tier);
    float before = v3_length(look(6));
    frame_add_sprite(&client.frame, (Sprite){{6, 10, -10}, 5, .colour = 0xffffffff, shape});
    return v3_length(middle_of(photograph_again(NULL), 6)) - before;
}

// GFX-2
TEST(what_adds_light_blooms_and_what_is_only_white_does_not) {
    assert_true(spill_of(SPRITE_BEAM, "low") == 0 && spill_of(SPRITE_PUFF, "high") == 0);
    assert_true(spill_of(SPRITE_BEAM, "high") > 3);
}

/// How much brighter the middle of the picture is on one tier than on another.
static float gain(const char *tier, const char *over, int side) {
    host_run(client.host, "set graphics %s", over);
    float before = v3_length(look(side));
    host_run(client.host, "set graphics %s", tier);
    return v3_length(look(side)) - before;
}

// GFX-3
TEST(glare_and_rays_need_the_sun_in_view_and_a_crease_is_occluded_with_no_redraw) {
    host_run(client.host,
             "sandbox flat\nsolid box stone -4 0 -4 4 4 -3\nsolid box stone -4 0 -3 -3 4 4\ncamera 0 2 0 -3 0 -3");
    assert_true(gain("ultra", "high", 6) < -10);
    int triangles = client.host->triangles;
    gain("high", "high", 1);
    assert_int_equal(triangles, client.host->triangles + 1);

    float glares[2], rays[2];
    Vec3 eye = v3(100, 5, 100), sun = v3_along(eye, client.frame.sun, 12), beside = v3_above(sun, -1.5f);
    for (int is_hidden = 0; is_hidden < 2; is_hidden++) {
        float half_m = is_hidden ? 5 : 0.4f;
        host_run(client.host, "sandbox flat\nsolid box stone %f 0 %f %f %f %f\ncamera %f %f %f %f %f %f",
                 beside.x - half_m, beside.z - half_m, beside.x + half_m, beside.y + half_m, beside.z + half_m, eye.x,
                 eye.y, eye.z, beside.x, beside.y, beside.z);
        glares[is_hidden] = gain("high", "low", 2);
        rays[is_hidden] = gain("ultra", "high", 2);
    }
    assert_true(glares[0] > glares[1] + 20 && rays[0] > rays[1] + 10);
    host_run(client.host, "set graphics high");
}

// STR-16
TEST(the_stress_view_reddens_a_weakened_level) {
    host_run(client.host, "sandbox flat\nstructure a 0 -40 24 24 108\ncamera -2 5 -10 -2 2.5 -28\nset stress on");
    Vec3 sound = look(10);
    host_run(client.host, "cut 5 0 -60 20 3.6 -20\ntick 2\nget a\nexpect height > 100");
    Vec3 strained = look(10);
    host_run(client.host, "set stress off");
    assert_true(sound.y > sound.x + 30 && strained.x > strained.z + 30);
}

static const WreckView *breached(const char *material) {
    host_run(client.host,
             "sandbox flat\nstructure a 0 -40 30 30 180 material=%s\ncamera 0 8 -18 0 11 -30\n"
             "blast 0 9 -25 4\ntick 4",
             material);
    return client.view->structures->wrecks.items[0];
}

/// It is the same in any order.
static uint64_t sum_of_quads(const void *vertices, size_t count, size_t vertex_bytes) {
    uint64_t sum = 0;
    for (size_t quad = 0; quad < count / 4; quad++) {
        uint64_t hash = 1;
        for (size_t i = 0; i < 4 * vertex_bytes; i++)
            hash = hash * 1000003 + ((const uint8_t *)vertices)[4 * vertex_bytes * quad + i];
        sum += hash ^ hash >> 29;
    }
    return sum;
}

TEST(a_wreck_that_is_mended_hit_by_hit_has_the_meshes_of_a_new_one) {
    FrayRandom random = {2};
    host_run(client.host, "sandbox flat\nstructure a 0 -40 20 20 40\nblast 0 9 -30 4\ntick 4");
    look(1);
    WreckView *kept = client.view->structures->wrecks.items[0];
    const FrayStructures *structures = client.view->structures->structures;
    int budget = INT_MAX;
    for (int hit = 0; hit < 12; hit++) {
        host_run(client.host, "blast %f %f %f 5\ntick 6", fray_random_float(&random, -10, 10),
                 fray_random_float(&random, 0, 20), fray_random_float(&random, -50, -30));
        if (hit == 3)
            host_run(client.host, "cut -15 24 -55 15 26 -25\ntick 30");
        wreck_view_mesh(kept, &budget);
        wreck_view_dress(kept, structures);
    }
    WreckView *fresh = wreck_view_create(kept->wreck.structure);
    assert_ok(fresh);
    wreck_view_mesh(fresh, &budget);
    const Wreck *a = &kept->wreck, *b = &fresh->wreck;
    assert_true(a->cells.count > 1000 && a->cells.count == b->cells.count);
    assert_true(sum_of_quads(a->cells.items, a->cells.count, sizeof(CellVertex)) ==
                sum_of_quads(b->cells.items, b->cells.count, sizeof(CellVertex)));
    kept->is_skin_stale = true;
    wreck_view_dress(kept, structures);
    wreck_view_dress(fresh, structures);
    assert_non_null(fray_structures_next_part(structures, NULL));
    assert_true(sum_of_quads(a->skin.vertices.items, a->skin.vertices.count, sizeof(SkinVertex)) ==
                sum_of_quads(b->skin.vertices.items, b->skin.vertices.count, sizeof(SkinVertex)));
    wreck_view_destroy(fresh);
}

static vec4s layer_texel(const WreckView *view, int storey, int which) {
    return view->wreck.table[FIRST_LAYER_TEXEL + 2 * storey * view->wreck.structure->storey_layers + which];
}

// CITY-LIGHT-2, CITY-LIGHT-3, CITY-LIGHT-4
TEST(ceilings_are_planned_by_cladding_and_by_floor) {
    int themes[] = {breached("glass")->wreck.theme, breached("concrete")->wreck.theme, breached("brick")->wreck.theme};
    int vacant = 0, shifted = 0;
    assert_true(themes[0] != themes[1] && themes[1] != themes[2] && themes[0] != themes[2]);
    for (int i = 1; i <= 8; i++) {
        host_run(client.host, "structure b%d %d 0 12 12 180\nblast %d 9 6 1\ntick 2", i, 30 * i, 30 * i);
        const WreckView *view = client.view->structures->wrecks.items[i];
        for (int storey = 1; storey < 50; storey++) {
            vec4s plan = layer_texel(view, storey, 0);
            assert_true(is_within(plan.x, 4.79f, 6.01f) && plan.x < layer_texel(view, 0, 0).x);
            vacant += plan.w < 0;
            shifted += plan.z != layer_texel(view, storey - 1, 0).z;
        }
    }
    assert_in_range(vacant, 18, 45);
    assert_in_range(shifted, 300, 392);
}

/// In the lobby of the building that was breached.
static float ceiling_light(const FrayPicture *picture, const Wreck *wreck, float x, float z) {
    float height_m = (float)(wreck->structure->storey_layers - 1) * wreck->structure->cell_m.y;
    return v3_length(seen_at(picture, v3(x, height_m, z)));
}

// CITY-LIGHT-1
TEST(a_ceilings_bars_and_fixtures_are_painted_from_its_layout_with_no_geometry) {
    Wreck *wreck = (Wreck *)&breached("glass")->wreck;
    float fixtures[2][2];
    int triangles[2];
    host_run(client.host, "set graphics low\ntick 600\ncamera 10.2 0.5 -27.5 10.2 3 -28.5");
    for (int is_shifted = 0; is_shifted < 2; is_shifted++) {
        for (int layer = 0; layer < wreck->structure->storey_layers; layer++)
            wreck->table[FIRST_LAYER_TEXEL + 2 * layer] = (vec4s){{4.8f, 4.8f, is_shifted ? -1.2f : 0, 0}};
        wreck->is_table_stale = true;
        const FrayPicture *picture = photograph(WIDTH, HEIGHT);
        triangles[is_shifted] = client.host->triangles;
        fixtures[is_shifted][0] = ceiling_light(picture, wreck, 9.9f, -28.5f);
        fixtures[is_shifted][1] = ceiling_light(picture, wreck, 11.1f, -27.3f);
        assert_true(ceiling_light(picture, wreck, 8.4f, -27.9f) < 0.9f * ceiling_light(picture, wreck, 8.1f, -27.9f));
    }
    assert_true(fixtures[0][0] > fixtures[0][1] + 40 && fixtures[1][1] > fixtures[1][0] + 40);
    assert_int_equal(triangles[0], triangles[1]);
}

// CITY-LIGHT-5
TEST(a_room_is_lit_by_its_fixtures_and_dark_without_them) {
    WreckView *view = (WreckView *)breached("glass");
    host_run(client.host, "tick 600\ncamera 11 2 -28 -12 0.5 -30");
    float lit = v3_length(look(90));
    view->wreck.table[2 * (size_t)FRAY_CELL_STANDING].w = 0;
    view->wreck.is_table_stale = true;
    assert_true(v3_length(look(90)) < 0.6f * lit);
}

// CITY-LIGHT-6
TEST(a_heavy_hit_dims_the_lights_and_kills_those_near_it) {
    const WreckView *view = breached("concrete");
    const vec4s *standing = &view->wreck.table[2 * (size_t)FRAY_CELL_STANDING];
    look(1);
    assert_true(standing->w < 0.9f);
    host_run(client.host, "tick 130");
    look(1);
    assert_true(standing->w == 1 && layer_texel(view, 2, 1).w > 4 && layer_texel(view, 9, 1).w == 0);
}

/// How much a wall, 12 m high, darkens the sky behind it, and the ground in its shadow.
static Vec3 darkening_by(Cladding cladding) {
    FrayVolume wall = {{0, 0, 0}, {48, 12, 0.4f}, FRAY_FABRIC_STEEL, .paint = CLAD(cladding, 0x101010)};
    float lights[2][2];
    host_run(client.host, "sandbox flat\nset graphics low");
    for (int is_built = 0; is_built < 2; is_built++) {
        if (is_built)
            assert_ok(fray_structures_add(fray_scene_structures(client.host->sandbox->world.scene),
                                          &(FrayStructureDef){&wall, 1, .standing = FRAY_UNBREAKABLE}, &error));
        host_run(client.host, "tick 1\ncamera 0 1 -14 0 6.5 0");
        lights[is_built][0] = v3_length(look(70));
        Vec3 shade = v3_along(v3(0, 6, 0), client.frame.sun, -6 / client.frame.sun.y);
        host_run(client.host, "camera %f 11 %f %f 0 %f", shade.x, shade.z - 0.1f, shade.x, shade.z);
        lights[is_built][1] = v3_length(look(HEIGHT));
    }
    return v3(lights[0][0] - lights[1][0], lights[0][1] - lights[1][1], 0);
}

// CITY-WAY-2
TEST(trusses_and_railings_are_cut_out_and_so_are_their_shadows) {
    Vec3 solid = darkening_by(CLAD_METAL);
    assert_true(solid.x > 100 && solid.y > 30);
    for (Cladding cladding = CLAD_TRUSS; cladding <= CLAD_RAILING; cladding++) {
        Vec3 open = darkening_by(cladding);
        assert_in_range(round_int(100 * open.x / solid.x), 10, 70);
        assert_in_range(round_int(100 * open.y / solid.y), 10, 70);
    }
}

static int count_sprites(bool (*is_wanted)(const Sprite *sprite)) {
    int count = 0;
    for (int list = 0; list < 2; list++)
        FOR_EACH (const Sprite, sprite, client.frame.sprites[list])
            count += is_wanted(sprite);
    return count;
}

static bool is_smoke(const Sprite *sprite) {
    Vec3 light = colour_to_light(sprite->colour);
    return !sprite->lies_flat && sprite->radius_m > 0.2f && light.x < min_float(2 * light.z, 0.3f);
}

static bool is_fire(const Sprite *sprite) {
    Vec3 light = colour_to_light(sprite->colour);
    return sprite->radius_m > 0.2f && light.x > 0.6f && light.z < 0.2f;
}

static bool is_spark(const Sprite *sprite) {
    return sprite->radius_m < 0.15f && v3_length(sprite->trail) > sprite->radius_m;
}

static bool is_decal(const Sprite *sprite) {
    return sprite->lies_flat && sprite->point.y < 0.1f && v3_length(colour_to_light(sprite->colour)) < 0.2f;
}

// PRES-8
TEST(a_shell_bursts_in_smoke_fire_sparks_and_light_and_leaves_a_scorch) {
    host_run(client.host,
             "sandbox flat\nset graphics low\nspawn vanguard a 0 0 60\nmount a right_hand hyper-bazooka\naim a 0 0 0\n"
             "camera 0 14 -14 0 0 0\ntick 30");
    float clean = v3_length(look(10));
    assert_true(count_sprites(is_decal) == 0 && count_sprites(is_smoke) == 0);
    host_run(client.host, "input a fire=1\ntick 2\ninput a fire=0");
    while (client.host->sandbox->fight.shot_count > 0)
        host_run(client.host, "tick 1");
    host_run(client.host, "tick 3");
    assert_true(v3_length(look(10)) > clean + 40);
    assert_true(count_sprites(is_smoke) >= 5 && count_sprites(is_fire) >= 5 && count_sprites(is_spark) >= 5);
    assert_true(client.frame.lamps->reach_m > 5 && v3_length(client.frame.lamps->point) < 10);
    host_run(client.host, "tick 600");
    assert_true(v3_length(look(10)) < clean - 40);
    assert_true(count_sprites(is_decal) == 1 && count_sprites(is_smoke) == 0 && client.frame.lamps->reach_m == 0);
}

// PRES-8
TEST(many_blasts_take_the_draws_of_one_and_the_nearest_lights_and_smoke_faces_the_camera) {
    host_run(client.host, "sandbox flat\nset graphics low\ncamera 0 6 20 0 4 0\nblast 0 4 -100 1\ntick 2");
    int one = draw_calls();
    for (int i = 0; i < 24; i++)
        host_run(client.host, "blast 0 4 %d 1", -4 * (i * 7 % 24));
    host_run(client.host, "tick 2");
    assert_true(draw_calls() == one && count_sprites(is_smoke) > 100);
    for (const Lamp *lamp = client.frame.lamps; lamp < client.frame.lamps + MAX_LAMPS; lamp++)
        assert_true(lamp->reach_m > 0 && lamp->point.z > -4 * MAX_LAMPS);

    for (int axis = 0; axis < 3; axis++) {
        Vec3 puff = {0, 30, 0}, eye = v3_along(v3(0.1f, 30, 0), v3_axis(axis), 10);
        host_run(client.host, "sandbox flat\ncamera %f %f %f 0 30 0", eye.x, eye.y, eye.z);
        look(1);
        frame_add_sprite(&client.frame, (Sprite){puff, 4, .colour = 0xffff00ff, SPRITE_PUFF});
        Vec3 seen = middle_of(photograph_again(NULL), 20);
        assert_true(seen.x > seen.y + 80 && seen.z > seen.y + 80);
    }
}

TEST(every_weapon_of_a_frame_is_heard) {
    static int16_t pairs[SAMPLE_HZ];
    assert_ok(client.audio = audio_open(AUDIO_MEMORY, sound_recipes, SOUNDS, &error));
    for (ArmId arm = ARM_RIFLE; arm < ARM_SHIELD; arm++) {
        int peak = 0;
        host_run(client.host, "sandbox flat\nspawn vanguard a 0 0 0\ncamera a");
        mech_rebuild(client.host->sandbox->fight.mechs, (Build){.arms = {(int)arm}});
        host_run(client.host, "input a fire=1\ntick 2");
        audio_render(client.audio, pairs, SAMPLE_HZ / 2);
        for (int i = 0; i < SAMPLE_HZ; i++)
            peak = max_int(peak, abs(pairs[i]));
        assert_in_range(peak, 600, INT16_MAX);
    }
}

// GFX-AUTO
TEST(four_slow_seconds_drop_a_tier_and_a_stutter_does_not) {
    Pacing pace = {0};
    for (int frame = 0; frame < 6000; frame++)
        pace_note(&pace, frame % 100 < 10 ? 1 / 30.0f : 1 / 60.0f);
    assert_int_equal(pace.tiers_dropped, 0);
    for (int frame = 0; frame < 4 * 40 + 2; frame++)
        pace_note(&pace, 1 / 40.0f);
    assert_int_equal(pace.tiers_dropped, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_tier_adds_passes_to_one_picture_and_a_street_takes_few_draws),
        cmocka_unit_test(a_frame_with_its_weapons_takes_at_most_40_draws),
        cmocka_unit_test(the_sky_shows_through_a_hole_in_the_skin),
        cmocka_unit_test(haze_thickens_with_distance_and_thins_with_height),
        cmocka_unit_test(what_adds_light_blooms_and_what_is_only_white_does_not),
        cmocka_unit_test(glare_and_rays_need_the_sun_in_view_and_a_crease_is_occluded_with_no_redraw),
        cmocka_unit_test(the_stress_view_reddens_a_weakened_level),
        cmocka_unit_test(a_wreck_that_is_mended_hit_by_hit_has_the_meshes_of_a_new_one),
        cmocka_unit_test(ceilings_are_planned_by_cladding_and_by_floor),
        cmocka_unit_test(a_ceilings_bars_and_fixtures_are_painted_from_its_layout_with_no_geometry),
        cmocka_unit_test(a_room_is_lit_by_its_fixtures_and_dark_without_them),
        cmocka_unit_test(a_heavy_hit_dims_the_lights_and_kills_those_near_it),
        cmocka_unit_test(trusses_and_railings_are_cut_out_and_so_are_their_shadows),
        cmocka_unit_test(a_shell_bursts_in_smoke_fire_sparks_and_light_and_leaves_a_scorch),
        cmocka_unit_test(many_blasts_take_the_draws_of_one_and_the_nearest_lights_and_smoke_faces_the_camera),
        cmocka_unit_test(every_weapon_of_a_frame_is_heard),
        cmocka_unit_test(four_slow_seconds_drop_a_tier_and_a_stutter_does_not),
        cmocka_unit_test(a_slanting_edge_is_stepped_on_low_and_smooth_on_high),
    };
    return cmocka_run_group_tests(tests, open_client, close_client);
}
