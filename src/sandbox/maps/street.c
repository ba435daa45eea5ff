// The plan of the street. It runs down -z from the origin to a quay; shaders/ground.glsl paves it to match.
#include "sandbox/maps/street.h"

#include "base/memory.h"

#define FRONT_M 6.6f ///< From the middle of the road.

static Mason on_left(Mason mason, float z) {
    return mason_at(mason, v3(-FRONT_M, 0, z), PI / 2);
}

static Mason on_right(Mason mason, float z) {
    return mason_at(mason, v3(FRONT_M, 0, z), -PI / 2);
}

static void build_houses(Mason mason) {
    static const uint32_t joinery[] = {0x2f6a5c, 0xa83a30, 0x35598c, 0x5c7a3a, 0x7a3450};
    static const struct {
        bool is_on_right;
        float z;
        House house;
    } plots[] = {
        {false, -11, {3, 2, {FRAY_STONE, FRAY_PATTERN_ASHLAR, 0xcdb890}, .roof = 0x59616e}},
        {false, -23, {3, 2, {FRAY_STONE, FRAY_PATTERN_PLASTER, 0xe4a48c}, .roof = 0xb05a38, .has_shop = true}},
        {false, 6, {3, 2, {FRAY_STONE, FRAY_PATTERN_BRICK, 0x9c5a44}, .roof = 0x59616e}},
        {true,
         -10,
         {3, 2, {FRAY_STONE, FRAY_PATTERN_PLASTER, 0xecc878}, .roof = 0xb05a38, .has_shop = true, .blind_ends = 1}},
        {true, -18.4f, {3, 3, {FRAY_STONE, FRAY_PATTERN_BRICK, 0xa8553c}, .roof = 0x4c5460, .blind_ends = 2}},
        {true, 4, {3, 2, {FRAY_STONE, FRAY_PATTERN_ASHLAR, 0xb8b0a0}, .roof = 0x9c4c34}},
    };
    int first = fray_random_int(mason.site->random, 0, COUNT_OF(joinery) - 1);
    for (int i = 0; i < COUNT_OF(plots); i++) {
        House house = plots[i].house;
        house.joinery = joinery[(first + i) % COUNT_OF(joinery)];
        build_house((plots[i].is_on_right ? on_right : on_left)(mason, plots[i].z), &house);
    }
    build_wooden_house(mason_at(on_left(mason, -35), v3(0, 0, -1.6f), 0), 0x7fa8c0);
}

static void build_cargo(Mason mason) {
    static const Vec3 piles[] = {{4.9f, 0, -4.2f}, {7.6f, 0, -26.5f}, {9.6f, 0, -27.4f},
                                 {-9, 0, -54},     {-11, 0, -55.5f},  {5, 0, -68}};
    static const Vec3 barrels[] = {
        {5.6f, 0, -25}, {6.1f, 0, -25.6f}, {-7.2f, 0, -52.6f}, {-5.7f, 0, -16.6f}, {4.2f, 0, -47.3f}};
    static const uint32_t paints[] = {0xb03a2c, 0x2f5c94, 0xd8a830};
    FrayRandom *random = mason.site->random;
    for (int i = 0; i < COUNT_OF(piles); i++) {
        Mason pile = mason_at(mason, piles[i], fray_random_float(random, -0.5f, 0.5f));
        build_crate(pile, 1.1f);
        if (i % 3 != 2)
            build_crate(mason_at(pile, v3(0.05f, 1.1f, 0), fray_random_float(random, 0.2f, 0.6f)), 0.8f);
    }
    for (int i = 0; i < COUNT_OF(barrels); i++)
        build_barrel(mason_at(mason, barrels[i], 0), paints[i % COUNT_OF(paints)]);
}

static void build_furniture(Mason mason, int leaves) {
    static const Vec3 trees[] = {{-9.5f, 0, -2.4f}, {-17, 0, -43}, {19, 0, -26}, {-20, 0, -18},
                                 {21, 0, -4},       {-9, 0, 17},   {10, 0, 15},  {-24, 0, -60}};
    for (int i = 0; i < 5; i++)
        build_lamp(mason_at(mason, v3(i % 2 ? 4.1f : -4.1f, 0, -7 - 8.5f * (float)i), 0));
    for (int i = 0; i < COUNT_OF(trees); i++)
        build_tree(mason_at(mason, trees[i], 0), leaves);
    build_bench(mason_at(on_left(mason, -2.6f), v3(0, 0, 0.6f), 0));
    build_garden_wall(mason_at(on_left(mason, 1.8f), v3(0, 0, -0.25f), 0), 8.6f);
    build_garden_wall(mason_at(on_right(mason, -40), v3(0, 0, -0.25f), 0), 9);
    build_fence(mason_at(on_right(mason, -5.8f), v3(0, 0, -0.1f), 0), 5.6f);
    build_fence(mason_at(on_left(mason, -27.2f), v3(0, 0, -0.1f), 0), 3.9f);
    build_stall(mason_at(mason, v3(-8, 0, -46), 0.9f), 0xb83a30);
    build_stall(mason_at(mason, v3(-12.5f, 0, -50), 0.5f), 0x2f6a8c);
}

bool street_build(FrayScene *scene, FrayRandom *random, FrayError *error) {
    Site site = {scene, random, error, false};
    Mason mason = {&site, {.rotation = NO_ROTATION}};
    int leaves;
    if (!fray_scene_add_material(scene, &foliage_def, &leaves, error))
        return false;
    build_houses(mason);
    build_boiler_house(mason_at(mason, v3(10.5f, 0, -50), 0));
    build_chimney(mason_at(mason, v3(1, 0, -48), 0));
    build_water_tower(mason_at(mason, v3(11.5f, 0, -35), 0));
    build_cargo(mason);
    build_furniture(mason, leaves);
    return !site.has_failed;
}
