// The pilot's guns, and their rocket.
#include "client/sandbox/stage.h"

enum {
    STEEL = 0x565c66,
    DARK = 0x2c2f36,
    OLIVE = 0x6c7448,
    HAZARD = 0xf0a028,
    LENS = 0x50e0ff,
    SLEEVE = 0x59636e,
    GLOVE = 0x3a342e
};

// clang-format off
#define ARMS(left_y, left_z)                                                                                           \
    SLAB(MATT, GLOVE, {0.004f, -0.035f, 0.012f}, {0.038f, 0.05f, 0.05f}),                                              \
    ROD(MATT, SLEEVE, {0.02f, -0.06f, 0.07f}, {0.12f, -0.2f, 0.36f}, 0.042f, 0.06f),                                   \
    SLAB(MATT, GLOVE, {-0.012f, left_y, left_z}, {0.04f, 0.036f, 0.052f}),                                             \
    ROD(MATT, GLOVE, {-0.04f, (left_y) + 0.01f, left_z}, {-0.036f, (left_y) + 0.045f, (left_z) - 0.045f}, 0.014f, 0.012f), \
    ROD(MATT, SLEEVE, {-0.04f, (left_y) - 0.035f, (left_z) + 0.06f}, {-0.22f, -0.25f, (left_z) + 0.34f}, 0.036f, 0.055f),  \
    TUBE(SHINY, HAZARD, {-0.052f, (left_y) - 0.05f, (left_z) + 0.08f}, {-0.064f, (left_y) - 0.064f, (left_z) + 0.098f}, 0.042f, 0.043f)

enum { ARM_PARTS = 6 };

static const Part launcher[] = {
    TUBE(SHINY, OLIVE, {0, 0.1f, 0.36f}, {0, 0.1f, -0.46f}, 0.056f, 0.056f),
    TUBE(METAL, DARK, {0, 0.1f, -0.44f}, {0, 0.1f, -0.56f}, 0.06f, 0.076f),
    TUBE(METAL, DARK, {0, 0.1f, 0.34f}, {0, 0.1f, 0.44f}, 0.06f, 0.078f),
    TUBE(SHINY, HAZARD, {0, 0.1f, -0.37f}, {0, 0.1f, -0.41f}, 0.058f, 0.058f),
    TUBE(METAL, STEEL, {0, 0.1f, -0.25f}, {0, 0.1f, -0.28f}, 0.062f, 0.062f),
    TUBE(METAL, STEEL, {0, 0.1f, 0.06f}, {0, 0.1f, 0.03f}, 0.062f, 0.062f),
    TUBE(MATT, DARK, {0, 0.1f, 0.26f}, {0, 0.1f, 0.1f}, 0.064f, 0.064f),
    BAR(METAL, STEEL, {0, 0.16f, 0.02f}, {0, 0.16f, -0.24f}, 0.011f, 0.007f),
    BAR(METAL, DARK, {0, 0.16f, -0.47f}, {0, 0.2f, -0.48f}, 0.003f, 0.009f),
    BAR(METAL, DARK, {-0.07f, 0.135f, -0.04f}, {-0.07f, 0.135f, -0.17f}, 0.022f, 0.026f),
    BAR(LIT, LENS, {-0.07f, 0.137f, -0.038f}, {-0.07f, 0.137f, -0.042f}, 0.015f, 0.016f),
    BAR(MATT, DARK, {0, 0.06f, -0.01f}, {0, -0.08f, 0.025f}, 0.016f, 0.024f),
    BAR(MATT, DARK, {0, 0.06f, -0.29f}, {0, -0.06f, -0.3f}, 0.016f, 0.02f),
    ARMS(-0.01f, -0.29f),
};

static const Part rifle[] = {
    BAR(METAL, STEEL, {0, 0.065f, 0.08f}, {0, 0.065f, -0.2f}, 0.021f, 0.034f),
    BAR(MATT, OLIVE, {0, 0.068f, -0.2f}, {0, 0.068f, -0.44f}, 0.025f, 0.029f),
    BAR(MATT, DARK, {0.0255f, 0.072f, -0.23f}, {0.0255f, 0.072f, -0.3f}, 0.001f, 0.006f, .mirrored = true),
    BAR(MATT, DARK, {0.0255f, 0.072f, -0.33f}, {0.0255f, 0.072f, -0.4f}, 0.001f, 0.006f, .mirrored = true),
    BAR(SHINY, HAZARD, {0.0215f, 0.075f, -0.03f}, {0.0215f, 0.075f, -0.15f}, 0.001f, 0.004f, .mirrored = true),
    TUBE(METAL, DARK, {0, 0.072f, -0.44f}, {0, 0.072f, -0.6f}, 0.01f, 0.01f),
    TUBE(METAL, STEEL, {0, 0.072f, -0.59f}, {0, 0.072f, -0.65f}, 0.016f, 0.016f),
    BAR(METAL, DARK, {0, 0.102f, 0.06f}, {0, 0.102f, -0.42f}, 0.01f, 0.005f),
    BAR(METAL, DARK, {0, 0.1f, -0.41f}, {0, 0.135f, -0.415f}, 0.003f, 0.006f),
    BAR(METAL, DARK, {0, 0.1f, -0.05f}, {0, 0.122f, -0.05f}, 0.011f, 0.026f),
    TUBE(METAL, DARK, {0, 0.135f, 0}, {0, 0.135f, -0.11f}, 0.019f, 0.022f),
    TUBE(LIT, LENS, {0, 0.135f, 0.001f}, {0, 0.135f, -0.002f}, 0.013f, 0.013f),
    BAR(MATT, OLIVE, {0, 0.06f, 0.08f}, {0, 0.035f, 0.32f}, 0.018f, 0.036f),
    BAR(METAL, DARK, {0, 0.04f, -0.12f}, {0, -0.1f, -0.16f}, 0.013f, 0.03f),
    BAR(MATT, DARK, {0, 0.04f, -0.005f}, {0, -0.08f, 0.03f}, 0.015f, 0.022f),
    ARMS(0.025f, -0.33f),
};

static const Part rocket[] = {
    TUBE(SHINY, OLIVE, {0, 0, 0.22f}, {0, 0, -0.1f}, 0.035f, 0.05f),
    ROD(SHINY, HAZARD, {0, 0, -0.1f}, {0, 0, -0.24f}, 0.052f, 0.012f),
    BAR(METAL, DARK, {0, 0, 0.14f}, {0, 0, 0.24f}, 0.1f, 0.004f),
    BAR(METAL, DARK, {0, 0, 0.14f}, {0, 0, 0.24f}, 0.004f, 0.1f),
};

const GunLook gun_looks[GUNS] = {
    [GUN_ROCKET_LAUNCHER] = {PARTS(launcher), COUNT_OF(launcher) - ARM_PARTS, {0.36f, -0.35f, -0.72f}, {0, 0.1f, -0.6f}, 0.11f, SOUND_LAUNCH},
    [GUN_RIFLE] = {PARTS(rifle), COUNT_OF(rifle) - ARM_PARTS, {0.25f, -0.26f, -0.56f}, {0, 0.072f, -0.7f}, 0.028f, SOUND_RIFLE},
};
// clang-format on

bool sandbox_models_build(SandboxStage *stage) {
    for (int gun = 0; gun < GUNS; gun++)
        if (!shapes_add(&stage->guns[gun], gun_looks[gun].parts, gun_looks[gun].part_count))
            return false;
    return shapes_add(&stage->rocket, PARTS(rocket));
}
