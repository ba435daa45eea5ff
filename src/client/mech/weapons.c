// The models of the frames' weapons, and of the practice target.
#include "client/mech/models.h"

#include "view/shapes.h"

enum { BODY, WORKS };

const Finish colourways[COLOURWAYS] = {{"Gunmetal", 0x6a7280}, {"Navy", 0x3a5488},    {"Bone", 0xdcd8cc},
                                       {"Olive", 0x66703c},    {"Crimson", 0xa02428}, {"Sand", 0xb09868},
                                       {"Hazard", 0xe0a420},   {"Violet", 0x6c4c9c}};

// clang-format off
#define GRIP HULL(BODY, CHASSIS, Y, {0, 0, 0, 0.2f, 0.3f,  0, -1.1f, -0.1f, 0.16f, 0.24f})

static const Plate rifle[] = {
    GRIP,
    HULL(BODY, ARMOUR, Z, {0, 0.2f, -1.5f, 0.2f, 0.28f,  0, 0.15f, -0.6f, 0.34f, 0.46f,  0, 0.15f, 1.7f, 0.34f, 0.46f,  0, 0.2f, 2.5f, 0.24f, 0.28f}),
    KEEL(BODY, ARMOUR, Z, {0, 0.42f, 2.0f, 0.2f, 0.16f,  0, 0.38f, 4.7f, 0.15f, 0.12f,  0, 0.3f, 5.2f, 0.04f, 0.03f}),
    HULL(BODY, ACCENTED, Z, {0, -0.12f, 1.6f, 0.2f, 0.18f,  0, -0.05f, 4.4f, 0.14f, 0.1f}),
    PIPE(BODY, SENSOR, Z, {0, 0.16f, 2.4f, 0.09f, 0.09f,  0, 0.16f, 4.6f, 0.07f, 0.07f}),
    PIPE(BODY, CHASSIS, Z, {0, 0.82f, 0.1f, 0.2f, 0.2f,  0, 0.82f, 1.3f, 0.24f, 0.24f}),
    HULL(BODY, GILT, Z, {0.34f, 0.15f, 0.3f, 0.04f, 0.25f,  0.34f, 0.15f, 0.42f, 0.04f, 0.25f}, .copies = 3, .step = {0, 0, 0.3f}),
};

static const Plate bazooka[] = {
    GRIP,
    PIPE(BODY, ARMOUR, Z, {0, 0.5f, -2.4f, 0.5f, 0.5f,  0, 0.5f, 4.2f, 0.46f, 0.46f,  0, 0.5f, 4.5f, 0.64f, 0.64f,  0, 0.5f, 5.2f, 0.66f, 0.66f}),
    PIPE(BODY, CHASSIS, Z, {0, 0.5f, -3.3f, 0.72f, 0.72f,  0, 0.5f, -2.4f, 0.44f, 0.44f,  0, 0.5f, 5.22f, 0.44f, 0.44f}),
    PIPE(BODY, GILT, Z, {0, 0.5f, 1.5f, 0.54f, 0.54f,  0, 0.5f, 1.7f, 0.54f, 0.54f}, .copies = 1, .step = {0, 0, 1.9f}),
    HULL(BODY, ACCENTED, Z, {0, 1.2f, -1.9f, 0.36f, 0.42f,  0, 1.2f, -0.2f, 0.36f, 0.42f,  0, 1.0f, 0.4f, 0.25f, 0.15f}),
    LABEL(BODY, {LABEL_HAZARD, 0.37f, 1.2f, -1.05f,  0, 0, -0.7f,  0, 0.18f, 0}),
};

static const Plate machine_gun[] = {
    GRIP,
    HULL(BODY, ARMOUR, Z, {0, 0, -1.2f, 0.35f, 0.4f,  0, 0, -0.7f, 0.52f, 0.55f,  0, 0, 1.3f, 0.52f, 0.55f,  0, 0, 1.7f, 0.42f, 0.42f}),
    PIPE(BODY, ACCENTED, X, {-0.45f, 0.75f, 0, 0.6f, 0.6f,  0.45f, 0.75f, 0, 0.6f, 0.6f}, .is_single = true),
    PIPE(WORKS, CHASSIS, Z, {0, 0.25f, 1.6f, 0.1f, 0.1f,  0, 0.25f, 4.5f, 0.1f, 0.1f}, .copies = 4),
    PIPE(WORKS, GILT, Z, {0, 0, 2.6f, 0.39f, 0.39f,  0, 0, 2.8f, 0.39f, 0.39f}, .copies = 1, .step = {0, 0, 1.4f}),
};

static const Plate shotgun[] = {
    GRIP,
    HULL(BODY, ARMOUR, Z, {0, 0.15f, -1.3f, 0.3f, 0.35f,  0, 0.2f, -0.5f, 0.55f, 0.52f,  0, 0.2f, 1.5f, 0.6f, 0.52f}),
    PIPE(BODY, CHASSIS, Z, {0.28f, 0.35f, 1.4f, 0.27f, 0.27f,  0.28f, 0.35f, 3.5f, 0.27f, 0.27f,  0.28f, 0.35f, 3.8f, 0.34f, 0.34f}),
    HULL(BODY, ACCENTED, Z, {0, -0.15f, 1.7f, 0.48f, 0.24f,  0, -0.15f, 3.0f, 0.48f, 0.24f}),
    PIPE(BODY, RAM, Y, {0.64f, -0.1f, 0, 0.12f, 0.12f,  0.64f, 0.5f, 0, 0.12f, 0.12f}, .copies = 3, .step = {0, 0, 0.3f}),
};

static const Plate grenade_launcher[] = {
    GRIP,
    HULL(BODY, ARMOUR, Z, {0, 0.2f, -1.3f, 0.28f, 0.35f,  0, 0.1f, 0.2f, 0.45f, 0.7f}),
    PIPE(WORKS, ACCENTED, Z, {0, 0.5f, 0.25f, 0.29f, 0.29f,  0, 0.5f, 1.6f, 0.29f, 0.29f}, .copies = 5),
    PIPE(WORKS, GILT, Z, {0, 0, 0.2f, 0.4f, 0.4f,  0, 0, 1.7f, 0.4f, 0.4f}),
    PIPE(BODY, ARMOUR, Z, {0, 0.5f, 1.6f, 0.36f, 0.36f,  0, 0.5f, 3.2f, 0.36f, 0.36f,  0, 0.5f, 3.5f, 0.44f, 0.44f}),
    PIPE(BODY, CHASSIS, Z, {0, 0.5f, 3.4f, 0.3f, 0.3f,  0, 0.5f, 3.52f, 0.3f, 0.3f}),
};

static const Plate beam_cannon[] = {
    GRIP,
    HULL(BODY, ARMOUR, Z, {0, 0.1f, -2.2f, 0.35f, 0.35f,  0, 0.1f, -1.4f, 0.6f, 0.62f,  0, 0.1f, 1.4f, 0.6f, 0.62f,  0, 0.1f, 2.0f, 0.4f, 0.4f}),
    BLADE(BODY, ACCENTED, {0.42f, 0.13f,  1.0f, -0.4f,  5.0f, -0.2f,  6.2f, 0.1f,  5.0f, 0.4f,  1.0f, 0.6f}),
    PIPE(BODY, CHASSIS, Z, {0, 0.1f, 1.8f, 0.2f, 0.2f,  0, 0.1f, 5.0f, 0.16f, 0.16f}),
    PIPE(BODY, SENSOR, Z, {0, 0.1f, 2.3f, 0.3f, 0.3f,  0, 0.1f, 2.45f, 0.3f, 0.3f}, .copies = 4, .step = {0, 0, 0.6f}),
    BLADE(BODY, GILT, {0, 0.07f,  0.6f, 0.6f,  -1.0f, 1.2f,  -2.2f, 1.3f,  -1.4f, 0.6f}),
};

static const Plate vulcan[] = {
    HULL(BODY, CHASSIS, Y, {0, 0, 0, 0.3f, 0.4f,  0, -1, -0.2f, 0.25f, 0.3f}),
    KEEL(BODY, ARMOUR, Z, {0, 0, -1.5f, 0.3f, 0.3f,  0, 0, -0.8f, 0.62f, 0.62f,  0, 0, 0.8f, 0.62f, 0.62f,  0, 0, 1.3f, 0.45f, 0.45f}),
    PIPE(WORKS, CHASSIS, Z, {0, 0.22f, 1.2f, 0.08f, 0.08f,  0, 0.22f, 3.0f, 0.08f, 0.08f}, .copies = 5),
    PIPE(WORKS, GILT, Z, {0, 0, 2.6f, 0.33f, 0.33f,  0, 0, 2.78f, 0.33f, 0.33f}),
};

/// A box with its warheads in rows, and a hatch that is hinged along the top.
#define POD(half_width, half_height, length)                                                                           \
    HULL(BODY, CHASSIS, Y, {0, 0, 0, 0.3f, 0.4f,  0, -1, -0.2f, 0.25f, 0.3f}),                                         \
    HULL(BODY, ARMOUR, Z, {0, 0.1f, -(length) - 0.4f, 0.6f * (half_width), 0.6f * (half_height),  0, 0.1f, -(length), half_width, half_height,  0, 0.1f, 1, half_width, half_height}), \
    HULL(WORKS, ACCENTED, Z, {0, 0.1f, 1.14f, half_width, half_height,  0, 0.1f, 1.34f, 0.85f * (half_width), 0.85f * (half_height)}), \
    LABEL(BODY, {LABEL_HAZARD, (half_width) + 0.01f, 0.1f, 0.45f,  0, 0, -0.45f,  0, 0.16f, 0})
#define WARHEADS(x, y, radius, rows, apart) PIPE(BODY, RAM, Z, {x, y, 0.9f, radius, radius,  x, y, 1.05f, radius, radius,  x, y, 1.2f, 0.02f, 0.02f}, .copies = (rows) - 1, .step = {0, apart, 0})

static const Plate missile_pod[] = {POD(0.8f, 0.6f, 0.9f), WARHEADS(0, -0.14f, 0.18f, 2, 0.48f), WARHEADS(0.46f, -0.14f, 0.18f, 2, 0.48f)};
static const Plate heavy_pod[] = {POD(1.15f, 0.72f, 1.5f), WARHEADS(0.25f, -0.2f, 0.22f, 2, 0.6f), WARHEADS(0.75f, -0.2f, 0.22f, 2, 0.6f)};
static const Plate micro_pod[] = {POD(0.72f, 0.66f, 0.7f), WARHEADS(0.1f, -0.27f, 0.08f, 4, 0.25f), WARHEADS(0.3f, -0.27f, 0.08f, 4, 0.25f), WARHEADS(0.5f, -0.27f, 0.08f, 4, 0.25f)};

/// It lies along the outside of the left forearm.
static const Plate shield[] = {
    BLADE(BODY, ARMOUR, {1.15f, 0.2f,  2.3f, -0.75f,  0.6f, 0.65f,  -3.0f, 0.85f,  -4.0f, -0.75f,  -3.0f, -2.35f,  0.6f, -2.15f}, .is_single = true),
    BLADE(BODY, GILT, {1.05f, 0.06f,  2.7f, -0.75f,  0.7f, 0.82f,  -3.1f, 1.03f,  -4.3f, -0.75f,  -3.1f, -2.53f,  0.7f, -2.32f}, .is_single = true),
    BLADE(BODY, ACCENTED, {1.35f, 0.14f,  1.4f, -0.75f,  -1.6f, -0.25f,  -3.0f, -0.75f,  -1.6f, -1.25f}, .is_single = true),
    BLADE(BODY, SENSOR, {1.47f, 0.06f,  -0.6f, -0.75f,  -1.5f, -0.62f,  -1.9f, -0.75f,  -1.5f, -0.88f}, .is_single = true),
};

static const Plate drone[] = {
    KEEL(BODY, ARMOUR, Z, {0, 0, -2.2f, 0.3f, 0.3f,  0, 0, -0.9f, 1.3f, 1.2f,  0, 0, 0.9f, 1.3f, 1.2f,  0, 0, 1.7f, 0.8f, 0.75f}),
    PIPE(BODY, CHASSIS, Z, {0, 0, 1.6f, 0.7f, 0.7f,  0, 0, 1.85f, 0.62f, 0.62f}),
    PIPE(BODY, EYE, Z, {0, 0, 1.8f, 0.42f, 0.42f,  0, 0, 2.0f, 0.25f, 0.25f}),
    BLADE(BODY, ACCENTED, {0, 0.14f,  1.0f, 1.0f,  -0.4f, 2.6f,  -1.8f, 2.9f,  -1.0f, 1.0f}, .copies = 2),
    PIPE(BODY, GILT, Y, {1.9f, -0.3f, 0, 0.75f, 0.75f,  1.9f, 0.25f, 0, 0.85f, 0.85f}),
    LABEL(BODY, {LABEL_HAZARD, 0, -1.22f, 0,  0.8f, 0, 0,  0, 0, 0.3f}),
};

const ArmLook arm_looks[ARMS] = {
    [ARM_NONE] = {.glow = 0xff5030, 0.9f},
    [ARM_RIFLE] = {PARTS(rifle), 5.2f, .glow = 0xff48b8, 0.75f},
    [ARM_BAZOOKA] = {PARTS(bazooka), 5.3f, .glow = 0xff9a30, 1},
    [ARM_MACHINE_GUN] = {PARTS(machine_gun), 4.6f, WORKS_SPIN, .glow = 0xffc060, 0.3f},
    [ARM_SHOTGUN] = {PARTS(shotgun), 3.9f, .glow = 0xffb050, 0.28f},
    [ARM_GRENADES] = {PARTS(grenade_launcher), 3.6f, WORKS_TURN_A_NOTCH, .glow = 0xffa040, 0.6f},
    [ARM_BEAM] = {PARTS(beam_cannon), 5.8f, .glow = 0x50d0ff, 1.5f},
    [ARM_VULCAN] = {PARTS(vulcan), 3.1f, WORKS_SPIN, .glow = 0xffd878, 0.24f},
    [ARM_MISSILES] = {PARTS(missile_pod), 1.3f, WORKS_OPEN, {0, 0.7f, 1.14f}, 0xffa040, 0.7f},
    [ARM_HEAVY_MISSILES] = {PARTS(heavy_pod), 1.3f, WORKS_OPEN, {0, 0.82f, 1.14f}, 0xffa040, 1},
    [ARM_MICRO_MISSILES] = {PARTS(micro_pod), 1.3f, WORKS_OPEN, {0, 0.76f, 1.14f}, 0xffc070, 0.45f},
    [ARM_SHIELD] = {PARTS(shield), .glow = 0x50d0ff},
    [ARM_CARBINE] = {.glow = 0x50e0ff, 0.1f}, [ARM_STICKY] = {.glow = 0xff3020, 0.2f}, [ARM_PLASMA] = {.glow = 0x50ffc0, 0.7f},
    [ARM_BARRAGE] = {.glow = 0xffa040, 0.6f}, [ARM_KESTREL_MISSILES] = {.glow = 0xffa040, 0.7f}, [ARM_HEAVY_VULCAN] = {.glow = 0xff9840, 0.4f},
    [ARM_ROCKET_POD] = {.glow = 0xffa040, 0.6f}, [ARM_ALLY_GUNS] = {.glow = 0x78c8ff, 0.3f},
};
// clang-format on

bool arm_model_build(Machine *machine, ArmId arm) {
    const Colour colours[COATINGS] = {
        TINTED | 0xffffff, 0x3c4048, 0x222428, 0xc09840, 0xc4c8d0, 0xc02820, [SENSOR] = arm_looks[arm].glow};
    return machine_forge(machine, &(Forging){arm_looks[arm].plates, arm_looks[arm].count, .colours = colours});
}

bool drone_model_build(Machine *machine) {
    static const Colour colours[COATINGS] = {0xe86820, 0xe8e4dc, 0x222428, 0x50545c, [EYE] = 0xff2010};
    return machine_forge(machine, &(Forging){PARTS(drone), .colours = colours});
}
