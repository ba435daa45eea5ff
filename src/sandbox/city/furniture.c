// What stands along the streets (CITY-3).
#include "sandbox/city/architect.h"

#define IRON CLAD(CLAD_METAL, 0x2c3834)

enum { TIERS = 3 };

/// Heights are shares of the tree's, and so is its width.
typedef struct TreeKind {
    uint32_t bark, leaves[2];
    float width;
    struct {
        float from, to, width, taper;
    } tiers[TIERS];
} TreeKind;

// clang-format off
static const TreeKind species[] = {
    {0x4c3c2c, {0x4c7a2c, 0x587c28}, 0.62f, {{0.3f, 0.5f, 0.42f, -1.38f}, {0.5f, 0.76f, 1, 0.12f}, {0.76f, 1, 0.88f, 0.68f}}},   // Oak
    {0x8c8468, {0x648c30, 0x7c9434}, 0.58f, {{0.36f, 0.52f, 0.5f, -1}, {0.52f, 0.8f, 1, 0.2f}, {0.8f, 1, 0.8f, 0.6f}}},          // Plane
    {0x503828, {0xa89030, 0xb85c24}, 0.56f, {{0.3f, 0.46f, 0.5f, -1}, {0.46f, 0.72f, 1, 0.2f}, {0.72f, 1, 0.8f, 0.8f}}},         // Maple
    {0xd8d4c8, {0x88a83c, 0x7ca040}, 0.4f, {{0.32f, 0.5f, 0.55f, -0.8f}, {0.5f, 0.8f, 1, 0.25f}, {0.8f, 1, 0.75f, 0.75f}}},      // Birch
    {0x40302c, {0xe0a0b0, 0x3c6a30}, 0.68f, {{0.34f, 0.55f, 0.35f, -1.85f}, {0.55f, 0.74f, 1, 0.1f}, {0.74f, 0.9f, 0.9f, 0.55f}}}, // Cherry
    {0x483428, {0x2c5430, 0x345c3c}, 0.5f, {{0.26f, 0.55f, 1, 0.55f}, {0.5f, 0.78f, 0.72f, 0.6f}, {0.73f, 1, 0.44f, 0.93f}}},    // Pine
};
// clang-format on

void add_tree(Architect *architect, Vec3 foot, float height_m) {
    const TreeKind *kind = &ONE_OF(architect, species);
    float spread = between(architect, 0, 1),
          width_m = height_m * kind->width * lerp(0.88f, 1.12f, fmodf(2 * spread, 1)),
          yaw = between(architect, 0.1f, TAU);
    add_drum(architect, foot, 0.15f + height_m / 26, 0.4f * height_m, 0.3f, 5, CLAD(CLAD_STAVES, kind->bark));
    for (int i = 0; i < TIERS; i++)
        add_drum(architect, v3_above(foot, kind->tiers[i].from * height_m), kind->tiers[i].width * width_m,
                 (kind->tiers[i].to - kind->tiers[i].from) * height_m, kind->tiers[i].taper, 7,
                 CLAD(CLAD_LEAVES, kind->leaves[spread < 0.5f]))
            ->yaw = yaw;
}

void plant_tree(Architect *architect, Vec3 foot, float height_m) {
    add_tree(architect, foot, height_m);
    architect_finish(architect, FRAY_FLIMSY, TREE_TAG, NULL);
}

/// A box that reaches out from a point, along x or z.
static Lot reaching(Vec3 from, Vec3 out, float length_m, float width_m) {
    return (Lot){v3_along(from, out, length_m / 2), out.x != 0 ? length_m : width_m, out.x != 0 ? width_m : length_m};
}

static void build_street_lamp(Architect *architect, Vec3 foot, Vec3 out) {
    add_drum(architect, foot, 0.3f, 8.5f, 0.45f, 0, IRON);
    add_block(architect, reaching(v3_above(foot, 8.3f), out, 2.6f, 0.16f), 0.16f, IRON);
    add_block(architect, reaching(v3_along(v3_above(foot, 8.16f), out, 1.7f), out, 0.9f, 0.36f), 0.16f,
              CLAD(CLAD_GLOW, 0xd8c8a0));
    architect_finish(architect, FRAY_FLIMSY, 0, NULL);
}

static void build_signal(Architect *architect, Vec3 foot, Vec3 out, bool is_green) {
    add_drum(architect, foot, 0.34f, 6.6f, 0.3f, 0, IRON);
    add_block(architect, reaching(v3_above(foot, 6.2f), out, 7, 0.2f), 0.2f, IRON);
    Vec3 head = v3_along(v3_above(foot, 5.2f), out, 6.4f);
    add_block(architect, square_lot(head, 0.5f), 1.35f, CLAD(CLAD_METAL, 0xd8a820));
    add_block(architect,
              (Lot){v3_above(head, is_green ? 0.1f : 0.95f), out.x != 0 ? 0.3f : 0.56f, out.x != 0 ? 0.56f : 0.3f},
              0.3f, CLAD(CLAD_GLOW, is_green ? 0x30ff90 : 0xff3020));
    architect_finish(architect, FRAY_FLIMSY, 0, NULL);
}

static void build_kiosk(Architect *architect, Vec3 foot) {
    add_block(architect, (Lot){foot, 3.6f, 2}, 2.7f, CLAD(CLAD_METAL, 0x2c5c48) | WITH_SHOPS);
    add_block(architect, (Lot){v3_above(foot, 2.6f), 4.4f, 2.8f}, 0.7f, CLAD(CLAD_TILES, 0x3c7c60))->taper_z = 0.8f;
    architect_finish(architect, FRAY_FLIMSY, 0, NULL);
}

static void build_subway_entrance(Architect *architect, Vec3 foot) {
    add_block(architect, (Lot){foot, 5, 2.2f}, 1.15f, CLAD(CLAD_RAILING, 0x2c5040));
    add_block(architect, (Lot){foot, 4.8f, 2}, 0.06f, CLAD(CLAD_LOUVRES, 0x202020));
    for (int side = -1; side <= 1; side += 2) {
        Vec3 post = v3_add(foot, v3(2.4f, 0, (float)side));
        add_drum(architect, top_of(add_drum(architect, post, 0.2f, 2.4f, 0, 0, IRON)).middle, 0.45f, 0.45f, 0.2f, 6,
                 CLAD(CLAD_GLOW, 0x60e090));
    }
    architect_finish(architect, FRAY_FLIMSY, 0, NULL);
}

/// The trees stand in the pits that shaders/streets.glsl draws.
void furnish_sidewalk(Architect *architect, Lot block) {
    float kerb_x = block.width / 2 + SIDEWALK_M - 1, kerb_z = block.depth / 2 + SIDEWALK_M - 1;
    for (int side = -1; side <= 1; side += 2) {
        Vec3 out = {0, 0, (float)side}, along = v3_along(block.middle, out, kerb_z);
        for (int i = -1; i <= 1; i++)
            build_street_lamp(architect, v3_along(along, v3(30, 0, 0), (float)i), out);
        for (int i = -1; i <= 1; i += 2)
            plant_tree(architect, v3_add(along, v3(15 * (float)i, 0, -0.2f * out.z)), between(architect, 7, 9.5f));
        build_street_lamp(architect, v3_add(block.middle, v3(kerb_x * out.z, 0, 0)), v3(out.z, 0, 0));
        build_signal(architect, v3_add(along, v3((kerb_x - 3) * out.z, 0, 0)), out, false);
        build_signal(architect, v3_add(block.middle, v3(-kerb_x * out.z, 0, (kerb_z - 3) * out.z)), v3(-out.z, 0, 0),
                     true);
        Vec3 spot = v3_add(along, v3(-37 * out.z, 0, -0.6f * out.z));
        if (chance(architect, 0.3f))
            (chance(architect, 0.6f) ? build_kiosk : build_subway_entrance)(architect, spot);
    }
}

void furnish_plaza(Architect *architect, Lot block) {
    for (int i = 0; i < 4; i++) {
        Vec3 corner = v3_add(block.middle, v3(i & 1 ? 37 : -37, 0, i & 2 ? 17 : -17));
        add_block(architect, square_lot(corner, 7), 0.7f, CLAD(CLAD_GARDEN, 0xffffff));
        plant_tree(architect, v3_above(corner, 0.5f), between(architect, 10, 12));
    }
}
