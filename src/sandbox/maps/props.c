// All that stands in the street and is not a house.
#include "sandbox/maps/street.h"

static const Stuff dressing = {FRAY_STONE, FRAY_PATTERN_PLAIN, 0xd4c8b0},
                   iron = {FRAY_METAL, FRAY_PATTERN_PLAIN, 0x2c3836};
static const Stuff deal = {FRAY_WOOD, FRAY_PATTERN_BOARDS, 0xc49a62},
                   batten = {FRAY_WOOD, FRAY_PATTERN_TIMBER, 0x9c7040};

const FrayMaterialDef foliage_def = {FRAY_FRACTURE_PLATES, .density_kg_m3 = 25, .reach = 1.1f, .shard_m = 0.6f};

static void hollow(Mason mason, float bottom_m, float top_m, float bottom_radius_m, float top_radius_m, int sides) {
    mason_carve(mason, fray_shape_cylinder(v3(0, bottom_m, 0), v3(0, top_m, 0), bottom_radius_m, top_radius_m, sides));
}

void build_chimney(Mason mason) {
    enum { SIDES = 12 };
    const float height = 24, foot = 1.05f, top = 0.72f;
    const Stuff brick = {FRAY_STONE, FRAY_PATTERN_BRICK, 0xa04a34};
    mason_drum(mason, brick, 0, height, foot, top, SIDES);
    mason_drum(mason, dressing, 0, 0.4f, foot + 0.14f, foot + 0.1f, SIDES);
    for (int band = 1; band <= 3; band++) {
        float y = 6.9f * (float)band, radius = lerp(foot, top, y / height) + 0.05f;
        mason_drum(mason, dressing, y, y + 0.3f, radius, radius, SIDES);
    }
    mason_drum(mason, brick, height - 1.3f, height - 0.5f, top + 0.02f, top + 0.26f, SIDES);
    mason_drum(mason, dressing, height - 0.5f, height - 0.25f, top + 0.32f, top + 0.32f, SIDES);
    hollow(mason, 0.1f, height + 0.1f, foot - 0.3f, top - 0.24f, SIDES);
}

static Vec3 tower_leg(int leg, float share) {
    return v3_above(v3_scale(v3_from_angles(PI / 4 + PI / 2 * (float)leg, 0), lerp(3, 2.2f, share)), 9 * share);
}

void build_water_tower(Mason mason) {
    enum { SIDES = 16 };
    const float radius = 2.3f, sheet = 0.04f, floor = 9.15f, rim = 12.6f;
    const Stuff tank = {FRAY_METAL, FRAY_PATTERN_PLATES, 0x6f9c98}, steel = {FRAY_METAL, FRAY_PATTERN_PLAIN, 0x7a4434};
    for (int i = 0; i < 8; i++) {
        float low = i < 4 ? 0.25f : 0.6f, high = i < 4 ? 0.6f : 0.95f;
        mason_rod(mason, steel, tower_leg(i, low), tower_leg(i + 1, high), 0.04f, 4);
        mason_rod(mason, steel, tower_leg(i + 1, low), tower_leg(i, high), 0.04f, 4);
        mason_rod(mason, steel, tower_leg(i, low), tower_leg(i + 1, low), 0.06f, 4);
    }
    for (int leg = 0; leg < 4; leg++) {
        mason_rod(mason, steel, tower_leg(leg, 0.02f), tower_leg(leg, 1.005f), 0.13f, 6);
        mason_box(mason_at(mason, tower_leg(leg, 0), 0), dressing, v3(-0.35f, 0, -0.35f), v3(0.35f, 0.35f, 0.35f));
    }
    mason_drum(mason, deal, 9, floor, radius + 0.6f, radius + 0.6f, SIDES);
    mason_drum(mason, tank, floor, rim, radius, radius, SIDES);
    mason_drum(mason, (Stuff){FRAY_METAL, FRAY_PATTERN_PLATES, 0x9a5038}, rim, rim + 1.5f, radius + 0.2f, 0.1f, SIDES);
    hollow(mason, floor + sheet, rim + 0.01f, radius - sheet, radius - sheet, SIDES);
    hollow(mason, rim + 0.01f, rim + 1.42f, radius - sheet, 0.1f, SIDES);
    mason_drum(mason, iron, rim + 1.5f, rim + 2.1f, 0.09f, 0.02f, 6);
}

void build_crate(Mason mason, float side_m) {
    const float half = side_m / 2, rim = 0.1f, sunk = 0.03f;
    mason_box(mason, mason_weathered(mason, deal, 0.12f), v3(sunk - half, 0, sunk - half),
              v3(half - sunk, side_m, half - sunk));
    mason_carve(mason,
                fray_shape_box(v3(0.08f - half, 0.05f, 0.08f - half), v3(half - 0.08f, side_m - 0.05f, half - 0.08f)));
    for (int side = 0; side < 4; side++) {
        Mason face = mason_at(mason, v3(0, 0, 0), PI / 2 * (float)side);
        const float z = half - sunk, a = rim - half, b = half - rim;
        const Vec3 brace[] = {{a, rim, z}, {a + rim, rim, z}, {b, side_m - rim, z}, {b - rim, side_m - rim, z}};
        mason_box(face, batten, v3(-half, 0, z), v3(a, side_m, half));
        mason_box(face, batten, v3(b, 0, z), v3(z, side_m, half));
        mason_box(face, batten, v3(a, 0, z), v3(b, rim, half));
        mason_box(face, batten, v3(a, side_m - rim, z), v3(b, side_m, half));
        mason_add(face, batten, fray_shape_prism(brace, 4, v3(0, 0, sunk)));
    }
}

void build_barrel(Mason mason, uint32_t colour) {
    mason_drum(mason, (Stuff){FRAY_METAL, FRAY_PATTERN_PLAIN, colour}, 0, 0.95f, 0.31f, 0.31f, 10);
    for (int hoop = 1; hoop <= 2; hoop++)
        mason_drum(mason, iron, 0.3f * (float)hoop, 0.3f * (float)hoop + 0.04f, 0.325f, 0.325f, 10);
    hollow(mason, 0.02f, 0.93f, 0.29f, 0.29f, 10);
}

void build_lamp(Mason mason) {
    mason_drum(mason, iron, 0, 0.9f, 0.13f, 0.08f, 8);
    mason_drum(mason, iron, 0.9f, 3.3f, 0.055f, 0.04f, 6);
    mason_drum(mason, iron, 3.3f, 3.42f, 0.05f, 0.13f, 4);
    mason_drum(mason, iron, 3.85f, 4.1f, 0.27f, 0.02f, 4);
    mason_drum(mason, (Stuff){FRAY_GLASS, FRAY_PATTERN_PLAIN, 0xfff0c0}, 3.42f, 3.85f, 0.12f, 0.21f, 4);
    mason_drum(mason, (Stuff){FRAY_METAL, FRAY_PATTERN_PLAIN, 0xf0e0b0}, 3.42f, 3.85f, 0.035f, 0.035f, 4);
}

void build_bench(Mason mason) {
    const Stuff slat = {FRAY_WOOD, FRAY_PATTERN_TIMBER, 0x3f6a4c};
    for (int end = -1; end <= 1; end += 2) {
        Mason leg = mason_at(mason, v3(0.7f * (float)end, 0, 0), 0);
        mason_box(leg, iron, v3(-0.03f, 0, -0.2f), v3(0.03f, 0.42f, 0.22f));
        mason_box(leg, iron, v3(-0.03f, 0, -0.26f), v3(0.03f, 0.9f, -0.2f));
    }
    for (int i = 0; i < 3; i++)
        mason_box(mason, slat, v3(-0.9f, 0.42f, 0.15f * (float)i - 0.18f), v3(0.9f, 0.46f, 0.15f * (float)i - 0.06f));
    for (int i = 0; i < 2; i++)
        mason_box(mason, slat, v3(-0.9f, 0.58f + 0.18f * (float)i, -0.2f), v3(0.9f, 0.72f + 0.18f * (float)i, -0.165f));
}

void build_stall(Mason mason, uint32_t colour) {
    mason_box(mason, deal, v3(-1.3f, 0.8f, -0.5f), v3(1.3f, 0.87f, 0.75f));
    mason_box(mason, deal, v3(-1.3f, 0, 0.66f), v3(1.3f, 0.8f, 0.7f));
    for (int post = 0; post < 4; post++)
        mason_box(mason_at(mason, v3(post & 1 ? 1.25f : -1.25f, 0, post & 2 ? 0.6f : -0.6f), 0), batten,
                  v3(-0.05f, 0, -0.05f), v3(0.05f, post & 2 ? 2.23f : 2.53f, 0.05f));
    for (int stripe = 0; stripe < 7; stripe++) {
        float x = -1.47f + 0.42f * (float)stripe;
        const Vec3 outline[] = {{x, 2.6f, -1}, {x, 2.65f, -1}, {x, 2.15f, 1}, {x, 2.1f, 1}};
        mason_add(mason, (Stuff){FRAY_WOOD, FRAY_PATTERN_PLAIN, stripe % 2 ? 0xf2eee2 : colour},
                  fray_shape_prism(outline, 4, v3(0.42f, 0, 0)));
    }
}

/// A rough ball, with faces spread in a spiral.
static FrayShape clump(FrayRandom *random, Vec3 centre, float radius_m) {
    FrayShape shape = {.count = 22};
    float phase = fray_random_float(random, 0, TAU);
    for (int i = 0; i < shape.count; i++) {
        Vec3 normal = v3_from_angles(phase + 2.4f * (float)i, asinf((2 * (float)i + 1) / (float)shape.count - 1));
        shape.planes[i] = (FrayPlane){normal, v3_dot(normal, centre) + radius_m * fray_random_float(random, 0.88f, 1) *
                                                                           (1 - 0.18f * fabsf(normal.y))};
    }
    return shape;
}

void build_tree(Mason mason, int leaves) {
    enum { CLUMPS = 6 };
    FrayRandom *random = mason.site->random;
    const Stuff bark = {FRAY_WOOD, FRAY_PATTERN_TIMBER, 0x5c4834}, foliage = {leaves, FRAY_PATTERN_LEAVES, 0x5f8a34};
    float height = fray_random_float(random, 4.2f, 5.2f), phase = fray_random_float(random, 0, TAU);
    mason_drum(mason, bark, 0, height, 0.24f, 0.13f, 7);
    for (int i = 0; i < CLUMPS; i++) {
        Vec3 centre = v3_above(v3_scale(v3_from_angles(phase + TAU * (float)i / (CLUMPS - 1), 0), i ? 1.25f : 0),
                               height + (i ? fray_random_float(random, -0.6f, 0.3f) : 0.9f));
        mason_add(mason, mason_weathered(mason, foliage, 0.14f),
                  clump(random, centre, i ? fray_random_float(random, 0.95f, 1.25f) : 1.5f));
    }
}

void build_garden_wall(Mason mason, float length_m) {
    mason_box(mason, (Stuff){FRAY_STONE, FRAY_PATTERN_ASHLAR, 0xb4a488}, v3(0, 0, -0.2f), v3(length_m, 1.5f, 0.2f));
    mason_box(mason, dressing, v3(0, 1.5f, -0.26f), v3(length_m, 1.62f, 0.26f));
}

void build_fence(Mason mason, float length_m) {
    const Stuff paling = {FRAY_WOOD, FRAY_PATTERN_TIMBER, 0xe8e2d2};
    for (int rail = 0; rail < 2; rail++)
        mason_box(mason, paling, v3(0, 0.3f + 0.45f * (float)rail, -0.04f),
                  v3(length_m, 0.38f + 0.45f * (float)rail, 0));
    for (int i = 0; i < (int)(length_m / 0.24f); i++) {
        float x = 0.24f * (float)i, foot = i % 5 ? 0.08f : 0;
        const Vec3 outline[] = {
            {x, foot, 0}, {x + 0.13f, foot, 0}, {x + 0.13f, 1, 0}, {x + 0.065f, 1.1f, 0}, {x, 1, 0}};
        mason_add(mason, mason_weathered(mason, paling, 0.05f), fray_shape_prism(outline, 5, v3(0, 0, 0.03f)));
    }
}
