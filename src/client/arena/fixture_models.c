// The models of totems and plants. Each stands on the origin and faces -z. A flower's head is on a second bone.
#include "client/arena/paints.h"

#include "base/random.h"

#define DEEP_LEAF 0x2f7a3c
#define BLOSSOM 0xffb8e0
#define BARK 0xb07a42

// clang-format off

static const Part fiber_totem[] = {
    TUBE(MATT, WOOD, {0, 0, 0}, {0, 0.12f, 0}, 0.29f, 0.26f),
    TUBE(RIB, TEAM, {0, 0.12f, 0}, {0, 0.72f, 0}, 0.19f, 0.19f),
    HOOP(WOOL, CREAM, {0, 0.42f, 0}, {0.15f, 1, 0}, 0.19f, 0.035f),
    TUBE(MATT, WOOD, {0, 0.72f, 0}, {0, 0.82f, 0}, 0.26f, 0.29f),
    BALL(RIB, ROSE, {0, 1.06f, 0}, {0.24f, 0.24f, 0.24f}, 0.7f, .bone = 1),
    SLAB(LIT, 0xffffff, {0, 1.06f, 0}, {0.13f, 0.04f, 0.255f}, .bone = 1),
    SLAB(LIT, 0xffffff, {0, 1.06f, 0}, {0.04f, 0.13f, 0.255f}, .bone = 1),
};

static const Part wallhack_totem[] = {
    TUBE(MATT, WOOD, {0, 0, 0}, {0, 0.12f, 0}, 0.29f, 0.24f),
    TUBE(RIB, TEAM, {0, 0.12f, 0}, {0, 0.74f, 0}, 0.16f, 0.09f),
    HOOP(METAL, BRASS, {0, 0.72f, 0}, {0, 1, 0}, 0.12f, 0.04f),
    BALL(SHINY, 0xffffff, {0, 1.02f, 0}, {0.28f, 0.28f, 0.28f}, .bone = 1),
    BALL(LIT, TEAM, {0, 1.02f, -0.21f}, {0.16f, 0.16f, 0.09f}, .bone = 1),
    BALL(SHINY, DARK, {0, 1.02f, -0.27f}, {0.075f, 0.1f, 0.045f}, .bone = 1),
};

static const Part nuke_totem[] = {
    SLAB(METAL, IRON, {0, 0.14f, 0}, {0.29f, 0.14f, 0.03f}),
    SLAB(METAL, IRON, {0, 0.14f, 0}, {0.03f, 0.14f, 0.29f}),
    BALL(SHINY, 0xffc820, {0, 0.62f, 0}, {0.29f, 0.46f, 0.29f}),
    HOOP(SHINY, DARK, {0, 0.46f, 0}, {0, 1, 0}, 0.25f, 0.04f),
    HOOP(RIB, TEAM, {0, 0.62f, 0}, {0, 1, 0}, 0.265f, 0.05f),
    HOOP(SHINY, DARK, {0, 0.78f, 0}, {0, 1, 0}, 0.25f, 0.04f),
    BALL(LIT, FLAME, {0, 1.1f, 0}, {0.1f, 0.11f, 0.1f}, .bone = 1),
};

#define STEM \
    ROD(RIB, LEAF, {0, 0, 0}, {0, 0.55f, 0.07f}, 0.13f, 0.09f), \
    ROD(RIB, LEAF, {0, 0.55f, 0.07f}, {0, 1.15f, 0.03f}, 0.09f, 0.1f), \
    BALL(WOOL, LEAF, {0.38f, 0.3f, 0}, {0.38f, 0.07f, 0.2f}, 0.45f, .mirrored = true)
#define PETALS(colour, length, width) \
    BALL(WOOL, colour, {0, 1.5f + 0.58f, 0.08f}, {width, length, 0.06f}, .bone = 1), \
    BALL(WOOL, colour, {0.45f, 1.5f + 0.36f, 0.08f}, {width, length, 0.06f}, -0.9f, .bone = 1, .mirrored = true), \
    BALL(WOOL, colour, {0.565f, 1.5f - 0.13f, 0.08f}, {width, length, 0.06f}, -1.8f, .bone = 1, .mirrored = true), \
    BALL(WOOL, colour, {0.25f, 1.5f - 0.52f, 0.08f}, {width, length, 0.06f}, -2.69f, .bone = 1, .mirrored = true)
#define EYES \
    BALL(SHINY, 0xffffff, {0.17f, 1.68f, -0.37f}, {0.1f, 0.12f, 0.07f}, .bone = 1, .mirrored = true), \
    BALL(SHINY, DARK, {0.16f, 1.67f, -0.425f}, {0.055f, 0.07f, 0.03f}, .bone = 1, .mirrored = true)

static const Part boom_flower[] = {
    STEM,
    PETALS(FLAME, 0.24f, 0.27f),
    BALL(RIB, TEAM, {0, 1.5f, 0}, {0.48f, 0.48f, 0.46f}, .bone = 1),
    HOOP(SHINY, FLAME, {0, 1.38f, -0.43f}, {0, -0.25f, -1}, 0.15f, 0.06f, .bone = 1),
    BALL(MATT, DARK, {0, 1.38f, -0.43f}, {0.14f, 0.14f, 0.04f}, .bone = 1),
    EYES,
};

static const Part spark_flower[] = {
    STEM,
    PETALS(0xfff8e8, 0.33f, 0.17f),
    BALL(WOOL, TEAM, {0, 1.5f, 0}, {0.47f, 0.47f, 0.45f}, .bone = 1),
    BALL(LIT, 0xfff3a0, {0, 1.4f, -0.42f}, {0.09f, 0.09f, 0.07f}, .bone = 1),
    EYES,
};

static const Part burdock[] = {
    ROD(RIB, STALK, {0, 0, 0}, {0, 1.15f, 0}, 0.1f, 0.05f),
    BALL(WOOL, DEEP_LEAF, {0.42f, 0.24f, 0}, {0.44f, 0.07f, 0.27f}, 0.35f, .mirrored = true),
    BALL(WOOL, LEAF, {0.28f, 0.62f, 0}, {0.3f, 0.06f, 0.18f}, 0.55f, .mirrored = true),
    BALL(WOOL, TEAM, {0, 1.27f, 0}, {0.17f, 0.19f, 0.17f}),
    ROD(WOOL, ROSE, {0, 1.4f, 0}, {0.09f, 1.58f, 0}, 0.05f, 0.025f, .mirrored = true),
};

static const Part bush[] = {
    BALL(WOOL, DEEP_LEAF, {0, 0.85f, 0}, {0.92f, 0.95f, 0.92f}),
    BALL(SHINY, FLAME, {0.45f, 1.2f, -0.75f}, {0.09f, 0.09f, 0.09f}, .mirrored = true),
    TUBE(SHINY, CREAM, {0.6f, 1.3f, 0}, {1, 1.75f, 0}, 0.08f, 0.005f, .mirrored = true),
    TUBE(SHINY, CREAM, {0.8f, 0.7f, 0}, {1.25f, 0.7f, 0}, 0.08f, 0.005f, .mirrored = true),
};

// A real tree's trunk is blocks, and its crown grows on top of them. These are only the saplings.
#define SAPLING(leaves, fruit) \
    ROD(MATT, BARK, {0, 0, 0}, {0, 1.1f, 0}, 0.13f, 0.1f), \
    BALL(WOOL, leaves, {0.38f, 1.25f, 0}, {0.42f, 0.38f, 0.42f}, .mirrored = true), \
    BALL(WOOL, leaves, {0, 1.62f, 0}, {0.48f, 0.44f, 0.48f}), \
    BALL(LIT, fruit, {0.36f, 1.3f, -0.36f}, {0.14f, 0.14f, 0.14f}, .mirrored = true)

static const Part wonder_tree[] = {SAPLING(BLOSSOM, SKY)};
static const Part fiber_tree[] = {SAPLING(LEAF, 0xff4060)};

// clang-format on

const Part *fixture_parts(FixtureKind kind, int *count) {
    static const struct {
        const Part *parts;
        int count;
    } models[FIXTURE_KINDS] = {
        [FIXTURE_FIBER_TOTEM] = {PARTS(fiber_totem)},
        [FIXTURE_WALLHACK_TOTEM] = {PARTS(wallhack_totem)},
        [FIXTURE_NUKE_TOTEM] = {PARTS(nuke_totem)},
        [FIXTURE_BOOM_FLOWER] = {PARTS(boom_flower)},
        [FIXTURE_SPARK_FLOWER] = {PARTS(spark_flower)},
        [FIXTURE_BURDOCK] = {PARTS(burdock)},
        [FIXTURE_BUSH] = {PARTS(bush)},
        [FIXTURE_WONDER_TREE] = {PARTS(wonder_tree)},
        [FIXTURE_FIBER_TREE] = {PARTS(fiber_tree)},
    };
    *count = models[kind].count;
    return models[kind].parts;
}

/// One of `count` directions, spread evenly from straight up to `lowest`.
static Vec3 spread(int index, int count, float lowest) {
    return v3_from_angles(2.39996f * (float)index, asinf(lerp(1, lowest, ((float)index + 0.5f) / (float)count)));
}

/// Branches end in tufts, with gaps to see through. The origin is the top of the trunk.
static bool add_crown(Mesh *mesh, bool sparkles) {
    enum { BRANCHES = 17 };
    bool built = true;
    for (int i = 0; built && i < BRANCHES; i++) {
        Vec3 way = spread(i, BRANCHES, -0.55f), tip = v3_above(v3_scale(way, 0.82f), 0.72f);
        Colour colour = sparkles ? (i % 3 ? BLOSSOM : 0xfff0fa) : (i % 3 ? LEAF : 0x8fd060);
        float size = 0.21f + 0.03f * (float)(i % 3);
        const Part parts[] = {
            TUBE(MATT, BARK, {0, -0.05f, 0}, tip, 0.09f, 0.03f),
            BALL(WOOL, i % 4 == 1 ? TEAM : colour, tip, {size * 1.15f, size * 0.8f, size * 1.15f},
                 .radius = -0.6f * way.x),
            BALL(LIT, SKY, v3_along(v3_above(tip, -0.2f), way, 0.12f), {0.06f, 0.1f, 0.06f}, .radius = 0),
        };
        built = shapes_add(mesh, parts, sparkles && i % 2 ? 3 : 2);
    }
    return built;
}

static bool add_brambles(Mesh *mesh) {
    enum { LUMPS = 15 };
    bool built = true;
    for (int i = 0; built && i < LUMPS; i++) {
        Vec3 way = spread(i, LUMPS, -0.7f), lump = v3_above(v3_scale(way, 0.62f), 0.8f);
        Vec3 thorn = v3_unit(v3_add(way, v3_scale(spread(i * 7 % LUMPS, LUMPS, -1), 0.6f)));
        const Part parts[] = {
            BALL(WOOL, i % 2 ? DEEP_LEAF : 0x3f8f45, lump, {0.46f, 0.44f, 0.46f}, .radius = (float)i),
            TUBE(SHINY, CREAM, v3_along(lump, thorn, 0.38f), v3_along(lump, thorn, 0.7f), 0.06f, 0.004f),
            BALL(SHINY, FLAME, v3_along(lump, v3_unit(v3_sub(v3_scale(way, 2), thorn)), 0.45f), {0.06f, 0.06f, 0.06f},
                 .radius = 0),
        };
        built = shapes_add(mesh, parts, 2 + i % 2);
    }
    return built;
}

static bool add_burdock_stems(Mesh *mesh) {
    const Fixture plant = {FIXTURE_BURDOCK, .growth = 1};
    const Part leaves[] = {BALL(WOOL, DEEP_LEAF, {0, 0.17f, 0.42f}, {0.27f, 0.07f, 0.42f}, .radius = 0),
                           BALL(WOOL, DEEP_LEAF, {0, 0.17f, -0.42f}, {0.27f, 0.07f, 0.42f}, .radius = 0)};
    bool built = shapes_add(mesh, PARTS(leaves));
    for (int i = 0; built && i < MOST_FRUIT; i++) {
        Vec3 fruit = plant_fruit(&plant, i);
        built = shapes_add(mesh, &(Part)TUBE(MATT, STALK, {0, fruit.y - 0.35f, 0}, fruit, 0.03f, 0.015f), 1);
    }
    return built;
}

bool fixture_build(FixtureKind kind, Mesh *mesh) {
    int count;
    const Part *parts = fixture_parts(kind, &count);
    if (fixture_defs[kind].sort == SORT_TREE)
        return add_crown(mesh, fixture_defs[kind].wonder_m > 0);
    return shapes_add(mesh, parts, count) && (kind != FIXTURE_BUSH || add_brambles(mesh)) &&
           (kind != FIXTURE_BURDOCK || add_burdock_stems(mesh));
}
