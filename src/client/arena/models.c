// The models of what is neither held nor planted.
#include "client/arena/paints.h"

// clang-format off

static const Part mana_bloom[] = {
    BALL(LIT, 0xfff3a0, {0, 0, 0}, {0.1f, 0.1f, 0.1f}),
    BALL(LIT, 0x39b6ff, {0, 0.21f, 0}, {0.1f, 0.15f, 0.045f}),
    BALL(LIT, 0x39b6ff, {0.2f, 0.065f, 0}, {0.1f, 0.15f, 0.045f}, -1.26f, .mirrored = true),
    BALL(LIT, 0x39b6ff, {0.125f, -0.17f, 0}, {0.1f, 0.15f, 0.045f}, -2.51f, .mirrored = true),
};

static const Part mending_yarn[] = {
    BALL(RIB, 0xff4060, {0, 0, 0}, {0.25f, 0.25f, 0.25f}, 0.7f),
    SLAB(LIT, 0xffffff, {0, 0, 0}, {0.13f, 0.042f, 0.27f}),
    SLAB(LIT, 0xffffff, {0, 0, 0}, {0.042f, 0.13f, 0.27f}),
};

static const Part block_recharge[] = {
    SLAB(WOOL, 0xffd23c, {0.14f, -0.13f, 0}, {0.13f, 0.13f, 0.13f}, .mirrored = true),
    SLAB(WOOL, 0x4fd98a, {0, 0.13f, 0}, {0.13f, 0.13f, 0.13f}),
};

static const Part flag_pole[] = {
    ROD(METAL, STEEL, {0, 0, 0}, {0, 2.5f, 0}, 0.02f, 0.036f),
    BALL(LIT, TEAM, {0, 2.56f, 0}, {0.1f, 0.1f, 0.1f}),
};

static const Part portal[] = {
    HOOP(RIB, TEAM, {0, 0, 0}, {0, 0, 1}, 0.85f, 0.075f),
    HOOP(LIT, TEAM, {0, 0, 0}, {0, 0, 1}, 0.75f, 0.022f),
};

static const Part ball[] = {BALL(LIT, TEAM, {0, 0, 0}, {1, 1, 1})};

// Shots fly towards -z.
static const Part skull[] = {
    BALL(WOOL, CREAM, {0, 0, 0}, {0.21f, 0.195f, 0.21f}),
    SLAB(MATT, CREAM, {0, -0.17f, -0.05f}, {0.117f, 0.078f, 0.117f}),
    BALL(LIT, TEAM, {0.086f, -0.013f, -0.166f}, {0.057f, 0.065f, 0.036f}, .mirrored = true),
    BALL(MATT, DARK, {0, -0.1f, -0.177f}, {0.023f, 0.031f, 0.021f}),
    ROD(SHINY, FLAME, {0.143f, 0.117f, 0}, {0.247f, 0.273f, 0}, 0.052f, 0.01f, .mirrored = true),
};

static const Part drill[] = {
    TUBE(METAL, STEEL, {0, 0, 0.2f}, {0, 0, -0.6f}, 0.28f, 0.01f),
    HOOP(LIT, TEAM, {0, 0, 0.2f}, {0, 0, 1}, 0.28f, 0.07f),
    HOOP(METAL, IRON, {0, 0, -0.05f}, {0.2f, 0.1f, 1}, 0.2f, 0.04f),
    HOOP(METAL, IRON, {0, 0, -0.28f}, {0.2f, 0.1f, 1}, 0.12f, 0.03f),
};

static const Part arrow[] = {
    ROD(MATT, GREY, {0, 0, 0.7f}, {0, 0, 0.1f}, 0.012f, 0.012f),
    ROD(METAL, STEEL, {0, 0, 0.1f}, {0, 0, -0.03f}, 0.03f, 0.003f),
    BALL(WOOL, 0xd8d8e0, {0, 0, 0.64f}, {0.06f, 0.008f, 0.09f}),
    BALL(WOOL, 0xd8d8e0, {0, 0, 0.64f}, {0.008f, 0.06f, 0.09f}),
};

static const Part shuriken[] = {
    BALL(METAL, GREY, {0, 0, 0}, {0.16f, 0.012f, 0.035f}),
    BALL(METAL, GREY, {0, 0, 0}, {0.035f, 0.012f, 0.16f}),
};

static const Part burr[] = {
    BALL(WOOL, TEAM, {0, 0, 0}, {0.1f, 0.1f, 0.1f}),
    TUBE(SHINY, STALK, {0, 0, 0}, {0.12f, 0.12f, 0.1f}, 0.035f, 0.002f, .mirrored = true),
    TUBE(SHINY, STALK, {0, 0, 0}, {0.12f, 0.12f, -0.1f}, 0.035f, 0.002f, .mirrored = true),
    TUBE(SHINY, STALK, {0, 0, 0}, {0.12f, -0.12f, 0.1f}, 0.035f, 0.002f, .mirrored = true),
    TUBE(SHINY, STALK, {0, 0, 0}, {0.12f, -0.12f, -0.1f}, 0.035f, 0.002f, .mirrored = true),
    TUBE(SHINY, STALK, {0, 0, 0}, {0, 0.2f, 0}, 0.035f, 0.002f),
};

// These lie on a face, with y out of it.
static const Part tag[] = {
    SLAB(MATT, CREAM, {0, 0.005f, 0}, {0.1f, 0.006f, 0.22f}),
    HOOP(LIT, TEAM, {0, 0.008f, 0}, {0, 1, 0}, 0.06f, 0.012f),
    ROD(MATT, FLAME, {0, 0.006f, 0.1f}, {0, 0.006f, 0.18f}, 0.012f, 0.012f),
    ROD(MATT, FLAME, {0, 0.006f, -0.1f}, {0, 0.006f, -0.18f}, 0.012f, 0.012f),
};

static const Part goo[] = {
    BALL(SHINY, 0x4aa818, {0, 0, 0}, {0.47f, 0.022f, 0.43f}),
    BALL(SHINY, 0x4aa818, {0.3f, 0, 0.3f}, {0.17f, 0.02f, 0.15f}),
    BALL(SHINY, TEAM, {0.11f, 0.02f, 0.06f}, {0.035f, 0.035f, 0.035f}),
    BALL(SHINY, SLIME, {-0.12f, 0.01f, -0.1f}, {0.07f, 0.06f, 0.07f}),
};

/// One metre of it, up y.
static const Part thread[] = {TUBE(RIB, TEAM, {0, 0, 0}, {0, 1, 0}, 0.022f, 0.022f)};

/// A cap of a ball, round -z.
static const Part shield_ribs[] = {
    HOOP(LIT, TEAM, {0, 0, -0.433f}, {0, 0, 1}, 0.75f, 0.022f),
    HOOP(LIT, SKY, {0, 0, -0.66f}, {0, 0, 1}, 0.557f, 0.007f),
    HOOP(LIT, SKY, {0, 0, -0.81f}, {0, 0, 1}, 0.296f, 0.005f),
};

static const Part wig[] = {
    BALL(RIB, TEAM, {0, 0, 0.02f}, {0.27f, 0.15f, 0.26f}),
    ROD(RIB, TEAM, {0.22f, 0, 0}, {0.35f, -0.36f, 0.02f}, 0.07f, 0.05f, .mirrored = true),
    ROD(RIB, TEAM, {0.15f, 0, 0.17f}, {0.23f, -0.4f, 0.28f}, 0.07f, 0.05f, .mirrored = true),
    ROD(RIB, TEAM, {0, 0, 0.22f}, {0, -0.42f, 0.35f}, 0.07f, 0.05f),
    ROD(RIB, TEAM, {0.06f, 0.05f, -0.16f}, {0.12f, -0.08f, -0.27f}, 0.06f, 0.035f, .mirrored = true),
};

static const Part bomb[] = {
    BALL(RIB, 0x3a2c44, {0, 0, 0}, {0.45f, 0.45f, 0.45f}, 0.6f),
    HOOP(LIT, TEAM, {0, 0, 0}, {0, 1, 0}, 0.44f, 0.035f),
    TUBE(METAL, BRASS, {0, 0.4f, 0}, {0, 0.54f, 0}, 0.13f, 0.11f),
    ROD(RIB, CREAM, {0, 0.52f, 0}, {0.05f, 0.7f, 0}, 0.03f, 0.025f),
};

static const Part heart[] = {
    BALL(WOOL, 0xff3860, {0.17f, 0.03f, 0}, {0.3f, 0.52f, 0.2f}, -0.66f, .mirrored = true),
    BALL(LIT, CREAM, {0.3f, 0.25f, -0.12f}, {0.07f, 0.11f, 0.05f}, -0.66f),
};

// clang-format on

static const struct {
    const Part *parts;
    int count;
    bool is_flock;
} props[PROPS] = {
    [PROP_MANA] = {PARTS(mana_bloom), false},
    [PROP_YARN] = {PARTS(mending_yarn), false},
    [PROP_BLOCKS] = {PARTS(block_recharge), false},
    [PROP_PORTAL] = {PARTS(portal), false},
    [PROP_BALL] = {PARTS(ball), false},
    [PROP_SKULL] = {PARTS(skull), false},
    [PROP_DRILL] = {PARTS(drill), false},
    [PROP_ARROW] = {PARTS(arrow), false},
    [PROP_SHURIKEN] = {PARTS(shuriken), false},
    [PROP_BURR] = {PARTS(burr), false},
    [PROP_TAG] = {PARTS(tag), false},
    [PROP_SHIELD] = {PARTS(shield_ribs), false},
    [PROP_WIG] = {PARTS(wig), false},
    [PROP_BOMB] = {PARTS(bomb), false},
    [PROP_HEART] = {PARTS(heart), false},
    [PROP_BURRS] = {PARTS(burr), true},
    [PROP_GOO] = {PARTS(goo), true},
    [PROP_THREADS] = {PARTS(thread), true},
};

/// A knitted pennant in strips, each on its own bone so that it can wave.
static bool build_flag(Mesh *mesh) {
    bool built = shapes_add(mesh, PARTS(flag_pole));
    for (int bone = 1; built && bone < FLAG_BONES; bone++) {
        Part strip = SLAB(WOOL, bone % 3 == 2 ? CREAM : TEAM, {FLAG_STRIP_M / 2, 0, 0},
                          {FLAG_STRIP_M * 0.68f, 0.46f - 0.06f * (float)bone, 0.03f}, .bone = bone);
        built = shapes_add(mesh, &strip, 1);
    }
    return built;
}

static bool build_prop(Mesh *mesh, Prop prop) {
    bool built = true;
    for (int i = 0; built && i < props[prop].count * (props[prop].is_flock ? MAX_BONES : 1); i++) {
        Part part = props[prop].parts[i % props[prop].count];
        part.bone = i / props[prop].count;
        built = shapes_add(mesh, &part, 1);
    }
    return built;
}

Models *models_create(FrayError *error) {
    Models *models = FRAY_NEW(Models, error);
    if (!models)
        return NULL;
    bool built = build_flag(&models->props[PROP_FLAG]) && shapes_add_cube(&models->props[PROP_CUBE]);
    for (Prop prop = 0; built && prop < PROPS; prop++)
        built = build_prop(&models->props[prop], prop);
    for (FixtureKind kind = 0; built && kind < FIXTURE_KINDS; kind++)
        built = fixture_build(kind, &models->fixtures[kind]);
    if (built)
        return models;
    models_destroy(models);
    fray_fail_memory(error);
    return NULL;
}

void models_destroy(Models *models) {
    for (Prop prop = 0; models && prop < PROPS; prop++)
        mesh_free(&models->props[prop]);
    for (FixtureKind kind = 0; models && kind < FIXTURE_KINDS; kind++)
        mesh_free(&models->fixtures[kind]);
    free(models);
}

void flock_add(Flock *flock, FrayMatrix place) {
    flock->places[flock->count++] = place;
    if (flock->count == MAX_BONES)
        flock_finish(flock);
}

/// The copies that are left over shrink to nothing.
void flock_finish(Flock *flock) {
    for (int i = flock->count; i < MAX_BONES; i++)
        flock->places[i] = affine_grown(flock->places[0], 0);
    if (flock->count > 0)
        frame_add_mesh(flock->frame, flock->mesh, flock->places, MAX_BONES, flock->radius_m,
                       (Look){.tint = flock->tint});
    flock->count = 0;
}
