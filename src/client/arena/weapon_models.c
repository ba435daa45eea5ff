// How each weapon looks and sounds.
#include "client/arena/paints.h"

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

static const Part sparkburst[] = {
    ROD(MATT, WOOD, {0, -0.11f, 0}, {0, 0.16f, 0}, 0.024f, 0.024f),
    TUBE(METAL, BRASS, {0, 0.15f, 0}, {0, 0.3f, 0}, 0.03f, 0.04f),
    TUBE(METAL, BRASS, {0, 0.3f, 0}, {0, 0.39f, 0}, 0.04f, 0.085f),
    HOOP(RIB, TEAM, {0, 0.18f, 0}, {0, 1, 0}, 0.034f, 0.014f),
    HOOP(METAL, STEEL, {0, 0.39f, 0}, {0, 1, 0}, 0.085f, 0.009f),
    BALL(LIT, TEAM, {0, 0.39f, 0}, {0.07f, 0.014f, 0.07f}),
};

/// The Mender casts through the loops of the Snips, holding the shut blades. Each spell has its own lens.
#define LOOPS(lens) \
    ROD(METAL, STEEL, {0, -0.12f, 0}, {0, 0.22f, 0}, 0.005f, 0.022f), \
    BALL(METAL, BRASS, {0, 0.21f, 0}, {0.028f, 0.028f, 0.028f}), \
    HOOP(SHINY, TEAM, {0, 0.33f, 0.085f}, {1, 0, 0}, 0.08f, 0.015f), \
    HOOP(SHINY, TEAM, {0, 0.33f, -0.085f}, {1, 0, 0}, 0.08f, 0.015f), \
    BALL(LIT, lens, {0, 0.33f, 0.085f}, {0.012f, 0.045f, 0.045f}), \
    BALL(LIT, lens, {0, 0.33f, -0.085f}, {0.012f, 0.045f, 0.045f})

static const Part spark[] = {LOOPS(0xfff3a0), ROD(LIT, 0xfff3a0, {0, 0.38f, 0}, {0, 0.52f, 0}, 0.014f, 0.003f)};
static const Part mending[] = {LOOPS(ROSE), BALL(RIB, ROSE, {0, 0.46f, 0}, {0.045f, 0.045f, 0.045f}, 0.7f)};
static const Part boost[] = {LOOPS(MINT), SLAB(LIT, MINT, {0, 0.47f, 0}, {0.016f, 0.055f, 0.018f}),
                             SLAB(LIT, MINT, {0, 0.47f, 0}, {0.016f, 0.018f, 0.055f})};
static const Part shield[] = {LOOPS(SKY), BALL(SHINY, SKY, {0, 0.44f, 0}, {0.1f, 0.02f, 0.1f})};
static const Part airlift[] = {LOOPS(0xffffff), ROD(WOOL, 0xffffff, {0, 0.42f, 0}, {0, 0.52f, 0.08f}, 0.012f, 0.026f),
                               ROD(WOOL, 0xffffff, {0, 0.42f, 0}, {0, 0.52f, -0.08f}, 0.012f, 0.026f)};
static const Part teleport[] = {LOOPS(0xd070ff), HOOP(LIT, 0xd070ff, {0, 0.48f, 0}, {1, 0, 0}, 0.045f, 0.009f)};

static const Part snips[] = {
    HOOP(SHINY, TEAM, {0, -0.02f, 0.075f}, {1, 0, 0}, 0.07f, 0.015f),
    HOOP(SHINY, TEAM, {0, -0.02f, -0.075f}, {1, 0, 0}, 0.07f, 0.015f),
    ROD(METAL, STEEL, {0.006f, 0.05f, 0.05f}, {0.006f, 0.5f, -0.085f}, 0.026f, 0.004f),
    ROD(METAL, STEEL, {-0.006f, 0.05f, -0.05f}, {-0.006f, 0.5f, 0.085f}, 0.026f, 0.004f),
    BALL(METAL, BRASS, {0, 0.21f, 0}, {0.034f, 0.02f, 0.02f}),
};

static const Part scissors[] = {
    HOOP(METAL, BRASS, {0, 0.05f, 0.036f}, {1, 0, 0}, 0.032f, 0.008f),
    HOOP(METAL, BRASS, {0, 0.05f, -0.036f}, {1, 0, 0}, 0.032f, 0.008f),
    ROD(METAL, STEEL, {0.003f, 0.08f, 0.025f}, {0.003f, 0.33f, -0.04f}, 0.012f, 0.002f),
    ROD(METAL, STEEL, {-0.003f, 0.08f, -0.025f}, {-0.003f, 0.33f, 0.04f}, 0.012f, 0.002f),
    BALL(SHINY, TEAM, {0, 0.175f, 0}, {0.018f, 0.011f, 0.011f}),
};

static const Part venom[] = {
    ROD(SHINY, 0xbfe8d8, {0, -0.05f, 0}, {0, 0.17f, 0}, 0.022f, 0.026f),
    BALL(LIT, SLIME, {0, 0.24f, 0}, {0.08f, 0.085f, 0.08f}),
    HOOP(RIB, TEAM, {0, 0.15f, 0}, {0, 1, 0}, 0.028f, 0.013f),
    TUBE(SHINY, 0xbfe8d8, {0, 0.31f, 0}, {0, 0.37f, 0}, 0.024f, 0.028f),
    TUBE(MATT, WOOD, {0, 0.37f, 0}, {0, 0.4f, 0}, 0.022f, 0.026f),
};

static const Part breacher[] = {
    ROD(MATT, DARK, {0, -0.11f, 0}, {0, 0.14f, 0}, 0.024f, 0.024f),
    TUBE(SHINY, 0xffc820, {0, 0.13f, 0}, {0, 0.27f, 0}, 0.06f, 0.075f),
    HOOP(LIT, TEAM, {0, 0.2f, 0}, {0, 1, 0}, 0.066f, 0.011f),
    TUBE(METAL, STEEL, {0, 0.27f, 0}, {0, 0.52f, 0}, 0.07f, 0.004f),
    HOOP(METAL, IRON, {0, 0.31f, 0}, {0.2f, 1, 0.15f}, 0.062f, 0.011f),
    HOOP(METAL, IRON, {0, 0.37f, 0}, {0.2f, 1, 0.15f}, 0.044f, 0.01f),
    HOOP(METAL, IRON, {0, 0.43f, 0}, {0.2f, 1, 0.15f}, 0.028f, 0.008f),
};

static const Part bow[] = {
    ROD(RIB, TEAM, {0, -0.06f, 0}, {0, 0.06f, 0}, 0.021f, 0.021f),
    ROD(SHINY, LACQUER, {0, 0.06f, 0}, {0, 0.22f, 0.025f}, 0.016f, 0.014f),
    ROD(SHINY, LACQUER, {0, 0.22f, 0.025f}, {0, 0.38f, 0.12f}, 0.014f, 0.007f),
    ROD(SHINY, LACQUER, {0, -0.06f, 0}, {0, -0.18f, 0.025f}, 0.016f, 0.014f),
    ROD(SHINY, LACQUER, {0, -0.18f, 0.025f}, {0, -0.3f, 0.12f}, 0.014f, 0.007f),
    ROD(MATT, CREAM, {0, -0.3f, 0.12f}, {0, 0.38f, 0.12f}, 0.003f, 0.003f),
    ROD(MATT, GREY, {-0.02f, 0.09f, 0.12f}, {-0.02f, 0.09f, -0.24f}, 0.005f, 0.005f),
    ROD(METAL, STEEL, {-0.02f, 0.09f, -0.24f}, {-0.02f, 0.09f, -0.31f}, 0.014f, 0.002f),
};

static const Part shurikens[] = {
    ROD(METAL, GREY, {0, 0.17f, 0}, {0, 0.31f, 0}, 0.03f, 0.002f),
    ROD(METAL, GREY, {0, 0.17f, 0}, {0, 0.03f, 0}, 0.03f, 0.002f),
    ROD(METAL, GREY, {0, 0.17f, 0}, {0, 0.17f, 0.14f}, 0.03f, 0.002f),
    ROD(METAL, GREY, {0, 0.17f, 0}, {0, 0.17f, -0.14f}, 0.03f, 0.002f),
    BALL(SHINY, TEAM, {0, 0.17f, 0}, {0.036f, 0.02f, 0.02f}),
};

static const Part tags[] = {
    SLAB(MATT, CREAM, {0, 0.19f, 0}, {0.006f, 0.15f, 0.06f}),
    HOOP(LIT, TEAM, {0, 0.2f, 0}, {1, 0, 0}, 0.036f, 0.009f),
    ROD(MATT, FLAME, {0, 0.26f, 0}, {0, 0.31f, 0}, 0.009f, 0.009f),
    ROD(MATT, FLAME, {0, 0.08f, 0}, {0, 0.14f, 0}, 0.009f, 0.009f),
};

static const Part burr[] = {
    ROD(MATT, LEAF, {0, -0.1f, 0}, {0, 0.2f, 0}, 0.018f, 0.012f),
    BALL(WOOL, TEAM, {0, 0.27f, 0}, {0.07f, 0.07f, 0.07f}),
    ROD(SHINY, STALK, {0, 0.27f, 0}, {0, 0.41f, 0}, 0.02f, 0.002f),
    ROD(SHINY, STALK, {0, 0.27f, 0}, {0.06f, 0.34f, 0.11f}, 0.02f, 0.002f, .mirrored = true),
    ROD(SHINY, STALK, {0, 0.27f, 0}, {0.06f, 0.34f, -0.11f}, 0.02f, 0.002f, .mirrored = true),
    ROD(SHINY, STALK, {0, 0.27f, 0}, {0.07f, 0.21f, 0.1f}, 0.02f, 0.002f, .mirrored = true),
    ROD(SHINY, STALK, {0, 0.27f, 0}, {0.07f, 0.21f, -0.1f}, 0.02f, 0.002f, .mirrored = true),
};

static const Part airblast[] = {
    ROD(SHINY, LACQUER, {0, -0.09f, 0}, {0, 0.14f, 0}, 0.017f, 0.015f),
    BALL(RIB, CREAM, {0, 0.29f, 0}, {0.008f, 0.15f, 0.16f}),
    HOOP(SHINY, TEAM, {0, 0.29f, 0}, {1, 0, 0}, 0.155f, 0.01f),
    ROD(SHINY, LACQUER, {0, 0.14f, 0}, {0, 0.41f, 0.07f}, 0.011f, 0.006f),
    ROD(SHINY, LACQUER, {0, 0.14f, 0}, {0, 0.41f, -0.07f}, 0.011f, 0.006f),
};

static const Part spoon[] = {
    ROD(METAL, STEEL, {0, -0.12f, 0}, {0, 0.4f, 0}, 0.018f, 0.008f),
    BALL(SHINY, TEAM, {0, -0.13f, 0}, {0.026f, 0.03f, 0.026f}),
    HOOP(METAL, BRASS, {0, 0.18f, 0}, {0, 1, 0}, 0.014f, 0.008f),
    BALL(METAL, STEEL, {0, 0.47f, 0}, {0.02f, 0.09f, 0.058f}),
};

static const Part ladle[] = {
    ROD(RIB, TEAM, {0, -0.13f, 0}, {0, 0.12f, 0}, 0.024f, 0.022f),
    ROD(METAL, STEEL, {0, 0.12f, 0}, {0, 0.36f, 0.02f}, 0.014f, 0.013f),
    BALL(METAL, 0xe08a58, {0, 0.44f, -0.01f}, {0.11f, 0.11f, 0.075f}),
    HOOP(METAL, STEEL, {0, 0.44f, -0.05f}, {0, 0, 1}, 0.1f, 0.013f),
    BALL(MATT, 0x5a2e18, {0, 0.44f, -0.06f}, {0.09f, 0.09f, 0.032f}),
};

static const Part wakizashi[] = {
    ROD(RIB, TEAM, {0, -0.13f, 0}, {0, 0.09f, 0}, 0.021f, 0.021f),
    BALL(METAL, BRASS, {0, 0.1f, 0}, {0.045f, 0.01f, 0.055f}),
    BALL(METAL, STEEL, {0, 0.27f, 0}, {0.007f, 0.2f, 0.024f}),
    BALL(METAL, STEEL, {0, 0.44f, 0.006f}, {0.007f, 0.17f, 0.022f}),
};

static const Part invisibility[] = {
    BALL(RIB, 0x3a3560, {0, 0.15f, 0}, {0.085f, 0.085f, 0.085f}, 0.5f),
    HOOP(LIT, SKY, {0, 0.15f, 0}, {1, 0, 0}, 0.083f, 0.006f),
    ROD(MATT, CREAM, {0, 0.23f, 0}, {0, 0.29f, 0.03f}, 0.008f, 0.006f),
    BALL(LIT, SKY, {0, 0.31f, 0.04f}, {0.018f, 0.026f, 0.018f}),
};

static const Part henge[] = {
    ROD(MATT, WOOD, {0, -0.09f, 0}, {0, 0.18f, 0}, 0.014f, 0.012f),
    BALL(SHINY, 0xffffff, {0, 0.28f, 0}, {0.025f, 0.11f, 0.1f}),
    ROD(SHINY, FLAME, {0, 0.35f, 0.055f}, {0, 0.45f, 0.085f}, 0.028f, 0.004f),
    ROD(SHINY, FLAME, {0, 0.35f, -0.055f}, {0, 0.45f, -0.085f}, 0.028f, 0.004f),
    BALL(MATT, DARK, {0, 0.3f, 0.045f}, {0.026f, 0.012f, 0.024f}),
    BALL(MATT, DARK, {0, 0.3f, -0.045f}, {0.026f, 0.012f, 0.024f}),
    BALL(SHINY, FLAME, {0, 0.23f, 0}, {0.032f, 0.014f, 0.016f}),
};

static const Part liner[] = {
    ROD(MATT, WOOD, {0, -0.1f, 0}, {0, 0.3f, 0}, 0.02f, 0.018f),
    TUBE(RIB, TEAM, {-0.04f, 0.3f, 0}, {0.04f, 0.3f, 0}, 0.06f, 0.06f),
    BALL(METAL, BRASS, {0.045f, 0.3f, 0}, {0.008f, 0.075f, 0.075f}, .mirrored = true),
    ROD(MATT, CREAM, {0, 0.3f, -0.07f}, {0, 0.16f, -0.12f}, 0.004f, 0.004f),
    ROD(METAL, BRASS, {0, 0.16f, -0.12f}, {0, 0.09f, -0.14f}, 0.022f, 0.003f),
};

// These are never held, and are seen only as pictures.
static const Part shared_threads[] = {
    BALL(RIB, ROSE, {0, 0.02f, 0}, {0.08f, 0.08f, 0.08f}),
    ROD(LIT, CREAM, {0, 0.1f, 0.02f}, {0, 0.3f, -0.02f}, 0.009f, 0.009f),
    ROD(LIT, CREAM, {0, 0.1f, -0.02f}, {0, 0.3f, 0.02f}, 0.009f, 0.009f),
    BALL(RIB, TEAM, {0, 0.38f, 0}, {0.08f, 0.08f, 0.08f}),
};

static const Part mimicry[] = {
    SLAB(MATT, 0xf0c070, {0, 0.45f, 0}, {0.42f, 0.42f, 0.42f}),
    SLAB(MATT, 0xffd0e0, {0, 1.35f, 0}, {0.42f, 0.42f, 0.42f}),
    BALL(MATT, DARK, {0.17f, 1.35f, 0}, {0.08f, 0.12f, 0.08f}, .mirrored = true),
};

static const Part crystal_wings[] = {
    ROD(LIT, SKY, {0.05f, 0.8f, 0}, {0.75f, 1.5f, 0}, 0.1f, 0.24f, .mirrored = true),
    ROD(LIT, 0xe0f8ff, {0.05f, 0.7f, 0}, {0.6f, 0.3f, 0}, 0.08f, 0.17f, .mirrored = true),
};

static const Part levitation[] = {
    BALL(WOOL, 0xffffff, {0.45f, 0.45f, 0}, {0.36f, 0.28f, 0.3f}, .mirrored = true),
    BALL(WOOL, 0xffffff, {0, 0.55f, 0}, {0.45f, 0.4f, 0.3f}),
    ROD(LIT, TEAM, {0.4f, 1.2f, 0}, {0, 1.7f, 0}, 0.1f, 0.1f, .mirrored = true),
};

static const Part sandals[] = {
    SLAB(METAL, GREY, {0, 0.75f, 0}, {0.9f, 0.13f, 0.3f}),
    SLAB(METAL, IRON, {0.48f, 0.4f, 0}, {0.12f, 0.24f, 0.3f}, .mirrored = true),
    ROD(RIB, TEAM, {0.5f, 0.9f, 0}, {0, 1.35f, 0}, 0.09f, 0.09f, .mirrored = true),
};

static const Part claws[] = {
    ROD(SHINY, STALK, {0, -0.08f, 0}, {0, 0.12f, 0}, 0.06f, 0.07f),
    ROD(SHINY, STALK, {0.05f, 0.1f, 0}, {0.11f, 0.26f, -0.03f}, 0.035f, 0.028f, .mirrored = true),
    ROD(SHINY, STALK, {0, 0.1f, 0}, {0, 0.3f, -0.02f}, 0.035f, 0.028f),
    ROD(SHINY, CREAM, {0.11f, 0.26f, -0.03f}, {0.12f, 0.37f, -0.14f}, 0.026f, 0.003f, .mirrored = true),
    ROD(SHINY, CREAM, {0, 0.3f, -0.02f}, {0, 0.42f, -0.14f}, 0.026f, 0.003f),
};

#define LOOK(model, tip, ...) {PARTS(model), .tip_m = tip, __VA_ARGS__}
#define TOKEN(model) {PARTS(model), .miniature = 0.2f}
#define PLANTED(kind, sound) {.fixture = FIXTURE_##kind, .miniature = 0.2f, .tip_m = 0.3f, .lean = 0.15f, .charge_sound = SOUND_##sound, SOUND_PLANT, .alt_sound = SOUND_WATER}

static const WeaponLook looks[WEAPON_COUNT] = {
    [WEAPON_SPARKSWARM] = LOOK(sparkswarm, 0.42f, 1, SOUND_SPARK_CHARGE, SOUND_SWARM),
    [WEAPON_SPARKSTREAM] = LOOK(sparkstream, 0.52f, 1.1f, SOUND_SPARK_CHARGE, SOUND_SPARK),
    [WEAPON_SPARKBURST] = LOOK(sparkburst, 0.42f, 1.2f, SOUND_BURST_CHARGE, SOUND_BURST),
    [WEAPON_SPARK] = LOOK(spark, 0.5f, 0.7f, SOUND_NONE, SOUND_PEW),
    [WEAPON_BOOMBALL] = LOOK(boomball, 0.33f, 0.8f, SOUND_BALL_CHARGE, SOUND_THROW),
    [WEAPON_SIEGEBREAKER] = LOOK(siegebreaker, 0.47f, 1.15f, SOUND_SIEGE_CHARGE, SOUND_SIEGE),
    [WEAPON_SKULL_STORM] = LOOK(skull_storm, 0.36f, 0.55f, SOUND_SKULL_CHARGE, SOUND_SKULLS),
    [WEAPON_VENOM] = LOOK(venom, 0.3f, 0.35f, SOUND_SLOSH, SOUND_TOSS, .is_mundane = true),
    [WEAPON_BREACHER] = LOOK(breacher, 0.52f, 1.25f, SOUND_SCREECH, SOUND_SIEGE),
    [WEAPON_BOW] = LOOK(bow, 0.1f, 0, SOUND_DRAW, SOUND_TWANG, .is_mundane = true),
    [WEAPON_SHURIKENS] = LOOK(shurikens, 0.2f, 0.3f, SOUND_GLINT, SOUND_WHIRR, .is_mundane = true),
    [WEAPON_TAGS] = LOOK(tags, 0.2f, 0.3f, SOUND_PAPER, SOUND_STICK, .is_mundane = true),
    [WEAPON_BURR] = LOOK(burr, 0.28f, 0.5f, SOUND_BRISTLE, SOUND_TOSS, .is_mundane = true),
    [WEAPON_AIRBLAST] = LOOK(airblast, 0.3f, 0.3f, SOUND_WIND, SOUND_GUST),
    [WEAPON_CLAWS] = LOOK(claws, 0.4f, 0.5f, SOUND_SNARL, .alt_sound = SOUND_SPROUT, .is_mundane = true),
    [WEAPON_AXE] = LOOK(axe, 0.38f, 0.4f, SOUND_SWING, .alt_charge_sound = SOUND_YELL, .alt_sound = SOUND_SWEEP),
    [WEAPON_PICKAXE] = LOOK(pickaxe, 0.4f, 0.4f, .charge_sound = SOUND_HEAVE),
    [WEAPON_SPOON] = LOOK(spoon, 0.45f, 0.9f, .charge_sound = SOUND_TINK),
    [WEAPON_LADLE] = LOOK(ladle, 0.44f, 0.35f, SOUND_SWING, .attack_sound = SOUND_BONG),
    [WEAPON_SNIPS] = LOOK(snips, 0.4f, 0.8f, .charge_sound = SOUND_SNIP, .alt_charge_sound = SOUND_SWEEP, .alt_sound = SOUND_SNIP),
    [WEAPON_SCISSORS] = LOOK(scissors, 0.28f, 0.8f, .charge_sound = SOUND_SNICK),
    [WEAPON_WAKIZASHI] = LOOK(wakizashi, 0.42f, 0.45f, SOUND_KIAI, SOUND_SLASH, .alt_charge_sound = SOUND_LUNGE),
    [WEAPON_MENDING] = LOOK(mending, 0.45f, 0.5f, SOUND_SPIN_YARN, SOUND_TIE, .alt_sound = SOUND_SNICK),
    [WEAPON_BOOST] = LOOK(boost, 0.45f, 0.4f, SOUND_NONE, .attack_sound = SOUND_SWELL),
    [WEAPON_SHIELD] = LOOK(shield, 0.44f, 0.9f, SOUND_SHIELD_CHARGE, .attack_sound = SOUND_SHIELD_DOWN),
    [WEAPON_AIRLIFT] = LOOK(airlift, 0.47f, 0.4f, SOUND_SPIN_YARN, .attack_sound = SOUND_LIFT),
    [WEAPON_SHARED_THREADS] = LOOK(shared_threads, 0.4f, .lean = 0),
    [WEAPON_INVISIBILITY] = LOOK(invisibility, 0.2f, .lean = 0.2f),
    [WEAPON_MIMICRY] = TOKEN(mimicry),
    [WEAPON_TELEPORT] = LOOK(teleport, 0.47f, 0.3f, .charge_sound = SOUND_SPIN_YARN),
    [WEAPON_CRYSTAL_WINGS] = TOKEN(crystal_wings),
    [WEAPON_LEVITATION] = TOKEN(levitation),
    [WEAPON_LINER] = LOOK(liner, 0.3f, 0.4f, SOUND_REEL, SOUND_PLACE, .is_mundane = true),
    [WEAPON_SANDALS] = TOKEN(sandals),
    [WEAPON_HENGE] = LOOK(henge, 0.3f, .lean = 0.15f),
    [WEAPON_FIBER_TOTEM] = PLANTED(FIBER_TOTEM, CARVE),
    [WEAPON_WALLHACK_TOTEM] = PLANTED(WALLHACK_TOTEM, CARVE),
    [WEAPON_NUKE_TOTEM] = PLANTED(NUKE_TOTEM, CARVE),
    [WEAPON_BOOM_FLOWER] = PLANTED(BOOM_FLOWER, SOW),
    [WEAPON_SPARK_FLOWER] = PLANTED(SPARK_FLOWER, SOW),
    [WEAPON_BURDOCK] = PLANTED(BURDOCK, SOW),
    [WEAPON_BUSH] = PLANTED(BUSH, SOW),
    [WEAPON_WONDER_TREE] = PLANTED(WONDER_TREE, SOW),
    [WEAPON_FIBER_TREE] = PLANTED(FIBER_TREE, SOW),
    [WEAPON_BLOCK_TOOL] = LOOK(block_tool, 0.2f, 0.3f, SOUND_NONE, SOUND_PLACE, .alt_sound = SOUND_RUSTLE),
};

// clang-format on

WeaponLook weapon_look(WeaponId weapon) {
    static const WeaponLook prefab = LOOK(block_tool, 0.2f, 0.3f, SOUND_KNIT, .attack_sound = SOUND_RAISE);
    const AttackDef *attack = &weapon_defs[weapon].attacks[ATTACK_FIRE];
    WeaponLook look = looks[weapon];
    if (look.fixture)
        look.parts = fixture_parts(look.fixture, &look.part_count);
    if (look.parts)
        return look;
    return attack->effect == EFFECT_STRIKE  ? looks[WEAPON_PICKAXE]
           : attack->effect == EFFECT_SHOOT ? looks[WEAPON_SPARKSWARM]
                                            : prefab;
}
