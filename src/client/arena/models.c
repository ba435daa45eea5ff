#include "client/arena/models.h"

#define TEAM (TINTED | 0xffffff)
#define CREAM 0xfff0d8
#define WOOD 0xb97a45
#define STEEL 0xdfe6f0
#define BRASS 0xf0b848
#define DARK 0x2b1622
#define FLAME 0xf0382b

// clang-format off

static const Part sparkswarm[] = {
    ROD(MATT, WOOD, {0, -0.11f, 0}, {0, 0.25f, 0}, 0.022f, 0.019f),
    ROD(METAL, STEEL, {0, 0.24f, 0}, {0, 0.47f, 0.075f}, 0.012f, 0.004f),
    ROD(METAL, STEEL, {0, 0.24f, 0}, {0.065f, 0.47f, -0.05f}, 0.012f, 0.004f, .mirrored = true),
    HOOP(METAL, BRASS, {0, 0.24f, 0}, {0, 1, 0}, 0.026f, 0.014f),
    HOOP(METAL, BRASS, {0, 0.39f, 0}, {0, 1, 0}, 0.052f, 0.007f),
    BALL(LIT, TEAM, {0, 0.37f, 0}, {0.036f, 0.05f, 0.036f}),
};

static const Part sparkstream[] = {
    ROD(METAL, STEEL, {0, -0.12f, 0}, {0, 0.5f, 0}, 0.019f, 0.008f),
    BALL(SHINY, 0xff4f87, {0, -0.13f, 0}, {0.033f, 0.03f, 0.033f}),
    HOOP(METAL, BRASS, {0, 0.16f, 0}, {0, 1, 0}, 0.024f, 0.013f),
    HOOP(LIT, TEAM, {0, 0.23f, 0}, {0, 1, 0}, 0.042f, 0.008f),
    HOOP(LIT, TEAM, {0, 0.3f, 0}, {0, 1, 0}, 0.034f, 0.007f),
    HOOP(LIT, TEAM, {0, 0.37f, 0}, {0, 1, 0}, 0.026f, 0.006f),
    BALL(LIT, TEAM, {0, 0.51f, 0}, {0.016f, 0.026f, 0.016f}),
};

static const Part boomball[] = {
    ROD(MATT, WOOD, {0, -0.11f, 0}, {0, 0.24f, 0}, 0.022f, 0.019f),
    HOOP(METAL, BRASS, {0, 0.235f, 0}, {0, 1, 0}, 0.035f, 0.016f),
    BALL(RIB, 0x4a3050, {0, 0.32f, 0}, {0.085f, 0.085f, 0.085f}, 0.9f),
    HOOP(LIT, TEAM, {0, 0.32f, 0}, {0.5f, 1, 0.3f}, 0.084f, 0.007f),
    HOOP(LIT, TEAM, {0, 0.32f, 0}, {-0.8f, 0.6f, -0.5f}, 0.084f, 0.007f),
    ROD(MATT, CREAM, {0, 0.4f, 0}, {0.02f, 0.45f, 0.02f}, 0.008f, 0.007f),
};

static const Part siegebreaker[] = {
    ROD(MATT, WOOD, {0, -0.11f, 0}, {0, 0.14f, 0}, 0.022f, 0.022f),
    ROD(SHINY, FLAME, {0, 0.19f, 0}, {0, 0.38f, 0}, 0.062f, 0.07f),
    HOOP(SHINY, CREAM, {0, 0.22f, 0}, {0, 1, 0}, 0.056f, 0.016f),
    HOOP(SHINY, CREAM, {0, 0.31f, 0}, {0, 1, 0}, 0.059f, 0.016f),
    HOOP(METAL, BRASS, {0, 0.42f, 0}, {0, 1, 0}, 0.068f, 0.02f),
    BALL(LIT, TEAM, {0, 0.44f, 0}, {0.05f, 0.035f, 0.05f}),
};

/// The staff's last five parts are the flying skull too.
static const Part skull_storm[] = {
    ROD(MATT, 0x4a3050, {0, -0.11f, 0}, {0, 0.26f, 0}, 0.021f, 0.017f),
    BALL(WOOL, CREAM, {0, 0.35f, 0}, {0.08f, 0.075f, 0.08f}),
    SLAB(MATT, CREAM, {0, 0.285f, -0.02f}, {0.045f, 0.03f, 0.045f}),
    BALL(LIT, TEAM, {0.033f, 0.345f, -0.064f}, {0.022f, 0.025f, 0.014f}, .mirrored = true),
    BALL(MATT, DARK, {0, 0.312f, -0.068f}, {0.009f, 0.012f, 0.008f}),
    ROD(SHINY, FLAME, {0.055f, 0.395f, 0}, {0.095f, 0.455f, 0}, 0.02f, 0.004f, .mirrored = true),
};

static const Part axe[] = {
    ROD(MATT, WOOD, {0, -0.14f, 0}, {0, 0.46f, 0}, 0.022f, 0.019f),
    HOOP(RIB, TEAM, {0, 0.24f, 0}, {0, 1, 0}, 0.02f, 0.012f),
    SLAB(SHINY, FLAME, {0, 0.38f, -0.035f}, {0.026f, 0.055f, 0.085f}),
    BALL(METAL, STEEL, {0, 0.375f, -0.135f}, {0.017f, 0.125f, 0.075f}),
};

static const Part pickaxe[] = {
    ROD(MATT, WOOD, {0, -0.14f, 0}, {0, 0.44f, 0}, 0.022f, 0.019f),
    HOOP(RIB, TEAM, {0, 0.26f, 0}, {0, 1, 0}, 0.02f, 0.012f),
    ROD(METAL, STEEL, {0, 0.41f, 0.09f}, {0, 0.41f, -0.1f}, 0.028f, 0.028f),
    ROD(METAL, STEEL, {0, 0.41f, -0.1f}, {0, 0.345f, -0.24f}, 0.028f, 0.005f),
    ROD(METAL, STEEL, {0, 0.41f, 0.09f}, {0, 0.365f, 0.19f}, 0.028f, 0.007f),
};

static const Part block_tool[] = {
    ROD(METAL, STEEL, {0.015f, -0.08f, 0.03f}, {-0.03f, 0.34f, -0.09f}, 0.009f, 0.004f),
    ROD(METAL, STEEL, {-0.015f, -0.08f, -0.03f}, {0.05f, 0.34f, 0.08f}, 0.009f, 0.004f),
    SLAB(WOOL, TEAM, {0, 0.18f, 0}, {0.08f, 0.08f, 0.08f}),
};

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

// clang-format on

const WeaponLook *weapon_look(WeaponId weapon) {
    static const WeaponLook prefab = {PARTS(block_tool), 0.2f, 0.3f, SOUND_KNIT, SOUND_RAISE};
    static const WeaponLook looks[WEAPON_COUNT] = {
        [WEAPON_SPARKSWARM] = {PARTS(sparkswarm), 0.42f, 1, SOUND_SPARK_CHARGE, SOUND_SWARM},
        [WEAPON_SPARKSTREAM] = {PARTS(sparkstream), 0.52f, 1.1f, SOUND_SPARK_CHARGE, SOUND_SPARK},
        [WEAPON_BOOMBALL] = {PARTS(boomball), 0.33f, 0.8f, SOUND_BALL_CHARGE, SOUND_THROW},
        [WEAPON_SIEGEBREAKER] = {PARTS(siegebreaker), 0.47f, 1.15f, SOUND_SIEGE_CHARGE, SOUND_SIEGE},
        [WEAPON_SKULL_STORM] = {PARTS(skull_storm), 0.36f, 0.55f, SOUND_SKULL_CHARGE, SOUND_SKULLS},
        [WEAPON_AXE] = {PARTS(axe), 0.38f, 0.4f, SOUND_SWING, SOUND_NONE},
        [WEAPON_PICKAXE] = {PARTS(pickaxe), 0.4f, 0.4f, SOUND_SWING, SOUND_NONE},
        [WEAPON_BLOCK_TOOL] = {PARTS(block_tool), 0.2f, 0.3f, SOUND_NONE, SOUND_PLACE},
    };
    return looks[weapon].parts ? &looks[weapon] : &prefab;
}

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

Models *models_create(FrayError *error) {
    Models *models = FRAY_NEW(Models, error);
    if (!models)
        return NULL;
    bool built = build_flag(&models->flag) && shapes_add(&models->items[ITEM_MANA], PARTS(mana_bloom)) &&
                 shapes_add(&models->items[ITEM_MENDING], PARTS(mending_yarn)) &&
                 shapes_add(&models->items[ITEM_BLOCKS], PARTS(block_recharge)) &&
                 shapes_add(&models->portal, PARTS(portal)) && shapes_add(&models->ball, PARTS(ball)) &&
                 shapes_add(&models->skull, skull_storm + 1, COUNT_OF(skull_storm) - 1) &&
                 shapes_add_cube(&models->cube);
    if (built)
        return models;
    models_destroy(models);
    fray_fail_memory(error);
    return NULL;
}

void models_destroy(Models *models) {
    if (!models)
        return;
    mesh_free(&models->flag);
    mesh_free(&models->portal);
    mesh_free(&models->ball);
    mesh_free(&models->skull);
    mesh_free(&models->cube);
    for (int i = 0; i < ITEM_KINDS; i++)
        mesh_free(&models->items[i]);
    free(models);
}
