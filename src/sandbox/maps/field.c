// The field: a bare patch among tufts of grass, behind a farm.
#include "sandbox/maps/street.h"

#include "base/memory.h"

enum { TUFTS = 110, BLADES = 5 };

static void build_tuft(Mason mason, int leaves, bool flowers) {
    static const uint32_t petals[] = {0xfff8e8, 0xf8d030, 0xd84858, 0x9880e0};
    FrayRandom *random = mason.site->random;
    const Stuff grass = {leaves, FRAY_PATTERN_LEAVES, 0x6c9a34};
    for (int i = 0; i < BLADES; i++) {
        Vec3 out = v3_from_angles(TAU * ((float)i + fray_random_float(random, 0, 0.5f)) / BLADES, 0),
             foot = v3_above(v3_scale(out, 0.03f), -0.01f);
        float height = fray_random_float(random, 0.1f, 0.24f);
        Vec3 tip = v3_above(v3_scale(out, fray_random_float(random, 0.05f, 0.12f)), height);
        mason_add(mason, mason_weathered(mason, grass, 0.25f), fray_shape_cylinder(foot, tip, 0.007f, 0.0015f, 3));
        if (flowers && i < 2)
            mason_drum(mason_at(mason, tip, 0),
                       (Stuff){leaves, FRAY_PATTERN_LEAVES, petals[fray_random_int(random, 0, COUNT_OF(petals) - 1)]},
                       -0.03f, 0.004f, 0.012f, 0.024f, 5);
    }
}

bool field_build(FrayScene *scene, FrayRandom *random, FrayError *error) {
    static const Vec3 trees[] = {{-6.5f, 0, -5}, {8, 0, 3}, {-9, 0, 3}, {3, 0, -15}, {-14, 0, 0}};
    Site site = {scene, random, error, false};
    Mason mason = {&site, {.rotation = NO_ROTATION}};
    int leaves;
    if (!fray_scene_add_material(scene, &foliage_def, &leaves, error))
        return false;
    build_wooden_house(mason_at(mason, v3(5.5f, 0, -7), -0.5f), 0xb8584a);
    build_fence(mason_at(mason, v3(-4.5f, 0, -2.6f), 0.2f), 6);
    build_crate(mason_at(mason, v3(-2.5f, 0, -1.7f), 0.5f), 0.6f);
    build_crate(mason_at(mason, v3(2.4f, 0, -2.2f), -0.3f), 0.75f);
    build_barrel(mason_at(mason, v3(3, 0, -1.3f), 0), 0x2f5c94);
    build_garden_wall(mason_at(mason, v3(-3, 0, 5.5f), -0.1f), 7);
    for (int i = 0; i < COUNT_OF(trees); i++)
        build_tree(mason_at(mason, trees[i], 0), leaves);
    for (int i = 0; i < TUFTS; i++) {
        Vec3 way = v3_from_angles(2.4f * (float)i, 0);
        build_tuft(mason_at(mason, v3_scale(way, 2.1f + 2.4f * powf((float)i / TUFTS, 1.5f)),
                            fray_random_float(random, 0, TAU)),
                   leaves, i % 4 == 0);
    }
    return !site.has_failed;
}
