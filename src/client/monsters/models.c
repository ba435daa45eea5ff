// Spiders, scorpions and the millipede, at size 1 (MON-6, MON-8 and MIL-1).
#include "client/monsters/models.h"

#include "base/affine.h"

#define ONE .is_single = true
#define NEON 0xd0000000

// clang-format off
const HostileLook hostile_looks[HOSTILE_KINDS] = {
    [STALKER] = {0x565c68, 0xb02420, 0xff3020, {1, 1, 1}, .pitch = 1},
    [SKITTERER] = {0x94502c, 0x78c020 | NEON, 0x90ff28, {1.35f, 1.35f, 0.85f}, .pitch = 1.9f},
    [WEAVER] = {0xdcd4bc, 0x2898a8, 0x40f0ff, {0.8f, 0.85f, 1.45f}, MOULD_SPINNERETS, 1.3f},
    [LANCER] = {0x4c6490, 0x7038c0, 0xb860ff, {0.8f, 0.8f, 1.1f}, MOULD_LANCE, 0.85f},
    [BOMBARDIER] = {0xb08c40, 0x903c14, 0xff8820, {1.3f, 1.25f, 0.95f}, MOULD_MORTAR, 0.75f},
    [BROODMOTHER] = {0x28242c, 0x981870, 0xff38d0, {1.45f, 1.4f, 1.2f}, MOULD_EGGS, 0.5f},
    [BULWARK] = {0xa88848, 0x484038, 0xffb830, {1.05f, 0.9f, 0.8f}, MOULD_FACE_SHIELD, 0.6f},
    [MENDER_SPIDER] = {0xe8ecec, 0x28a050, 0x50ff80, {0.95f, 0.9f, 0.9f}, MOULD_CRANE, 0.8f},
    [WARDEN] = {0x48608c, 0xd0a030, 0xffd050, {1.1f, 0.8f, 0.9f}, MOULD_EMITTER, 0.65f},
    [MAGNETAR] = {0xb8bcc4, 0xc02828, 0x4090ff, {0.9f, 0.8f, 0.9f}, MOULD_COIL, 0.7f},
    [QUARRIER] = {0xc0a070, 0x784828, 0xff8828, {1.15f, 1, 0.8f}, MOULD_FORKS, 0.55f},
    [BURROWER] = {0xbc9864, 0x6c4420, 0xffb030, .own_part = MOULD_DRILL, 0.85f},
    [PROWLER] = {0x1c1c20, 0x302830, 0xff2848, .pitch = 1.2f},
    [BERSERKER] = {0x701c1c, 0x241818, 0xff3818, .own_part = MOULD_SPINES, 0.75f},
    [VENOMTAIL] = {0x2c3830, 0x58ff28 | NEON, 0x70ff30, .own_part = MOULD_TANKS, 1.05f},
    [SHOCKTAIL] = {0x283044, 0x28a8ff | NEON, 0x50c0ff, .own_part = MOULD_SPINES, 1.3f},
    [SCORCHER] = {0x3c302c, 0xff7014 | NEON, 0xff8820, .own_part = MOULD_TANKS, 0.95f},
    [EMPEROR] = {0x582c84, 0xe0b038, 0xffc850, .own_part = MOULD_CROWN, 0.5f},
    [ACID_RIFTLING] = {0x345028, 0x80d828, 0x90ff30, {1, 1, 1.05f}, .pitch = 1.1f},
    [BLAST_RIFTLING] = {0x703014, 0xff8018 | NEON, 0xff9020, {1.55f, 1.15f, 0.9f}, .pitch = 0.75f},
    [SHADE_RIFTLING] = {0x201828, 0x4c2878, 0xc060ff, {0.9f, 1, 1.1f}, .pitch = 0.9f},
    [SPIRE_RIFTLING] = {0x203858, 0x3890f0, 0x50b8ff, {0.85f, 1.2f, 1}, .pitch = 1.4f},
    [MILLIPEDE] = {0x24242a, 0x9c7038, 0xff2818, .pitch = 0.4f},
    [MILLIPEDE_SECTION] = {0x24242a, 0x9c7038, 0xff2818, .pitch = 0.45f},
    [MILLIPEDE_TURRET] = {0x70747c, 0xa02018, 0xff4020, .pitch = 0.8f},
};

static const Plate plates[] = {
    KEEL(MOULD_THORAX, ARMOUR, Z, {0, 0.2f, -1.9f, 1.1f, 0.9f,  0, 0.35f, -0.6f, 2, 1.45f,  0, 0.4f, 1.6f, 2, 1.5f,  0, 0.2f, 3.1f, 1.2f, 1}),
    HULL(MOULD_THORAX, CHASSIS, Z, {0, -0.8f, -2.6f, 0.8f, 0.6f,  0, -0.9f, 0.5f, 1.6f, 0.7f,  0, -0.5f, 3.6f, 0.7f, 0.6f}),
    PIPE(MOULD_THORAX, PISTON, X, {1.3f, 0, -1, 0.72f, 0.72f,  2.25f, 0, -1, 0.55f, 0.55f}, .copies = 2, .step = {0, 0, 1.6f}),
    BLADE(MOULD_THORAX, ACCENTED, {0, 0.22f,  2.6f, 1.3f,  0.9f, 2.5f,  -1.6f, 3.1f,  -0.6f, 1.4f}),
    HULL(MOULD_THORAX, EMBER, X, {0.45f, 1.68f, -0.3f, 0.13f, 0.1f,  1.55f, 1.22f, -0.5f, 0.13f, 0.1f}, .copies = 2, .step = {0, 0.02f, 0.75f}),

    KEEL(MOULD_SKULL, ARMOUR, Z, {0, 0.2f, -0.4f, 1, 0.9f,  0, 0.3f, 0.8f, 1.45f, 1.15f,  0, 0, 2.1f, 1, 0.75f,  0, -0.35f, 2.9f, 0.35f, 0.3f}),
    BLADE(MOULD_SKULL, ACCENTED, {0.75f, 0.28f,  2.7f, 0.5f,  1, 1.45f,  -1.1f, 2,  0.4f, 0.8f}, .euler = {0, -17, -22}),
    BLADE(MOULD_SKULL, RAM, {0, 0.16f,  2.1f, 0.7f,  0.3f, 2.2f,  -1.3f, 2.9f,  -0.2f, 1}),
    PIPE(MOULD_SKULL, EYE, Z, {0.58f, 0.22f, 1.9f, 0.38f, 0.3f,  0.56f, 0.16f, 2.52f, 0.25f, 0.2f}),
    HULL(MOULD_SKULL, EYE, Z, {1.1f, 0.2f, 1.3f, 0.24f, 0.2f,  1.1f, 0.15f, 2, 0.15f, 0.13f}),
    HULL(MOULD_SKULL, PISTON, Z, {0.75f, -0.5f, 1.3f, 0.32f, 0.4f,  1, -1, 2.7f, 0.28f, 0.36f,  0.35f, -1.9f, 3.7f, 0.03f, 0.03f}),
    PIPE(MOULD_SKULL, EMBER, Z, {0, -0.75f, 1.6f, 0.3f, 0.3f,  0, -0.75f, 2.7f, 0.22f, 0.22f}),

    PIPE(MOULD_ABDOMEN, CHASSIS, Z, {0, 0, 0.3f, 0.7f, 0.7f,  0, 0.4f, -1.6f, 1.75f, 1.5f,  0, 0.5f, -3.9f, 1.7f, 1.45f,  0, 0, -6, 0.5f, 0.5f}),
    KEEL(MOULD_ABDOMEN, ARMOUR, Z, {0, 0.2f, -0.3f, 1.1f, 1,  0, 0.65f, -1.75f, 2.25f, 1.95f}),
    KEEL(MOULD_ABDOMEN, ARMOUR, Z, {0, 0.6f, -2.05f, 2.1f, 1.8f,  0, 0.8f, -3.2f, 2.35f, 2.1f}),
    KEEL(MOULD_ABDOMEN, ARMOUR, Z, {0, 0.65f, -3.5f, 2.1f, 1.8f,  0, 0.65f, -4.6f, 1.9f, 1.75f}),
    KEEL(MOULD_ABDOMEN, ACCENTED, Z, {0, 0.5f, -4.9f, 1.55f, 1.35f,  0, 0.3f, -6, 0.95f, 0.9f,  0, -0.1f, -7.2f, 0.08f, 0.08f}),
    KEEL(MOULD_ABDOMEN, EMBER, Z, {0, 0.6f, -1.7f, 2, 1.7f,  0, 0.62f, -3.55f, 2, 1.7f,  0, 0.5f, -4.95f, 1.5f, 1.3f}),
    BLADE(MOULD_ABDOMEN, ACCENTED, {0, 0.2f,  -0.9f, 1.8f,  -2.5f, 3.5f,  -1.9f, 2.1f}, .copies = 1, .step = {0, 0.35f, -1.5f}),

    BLADE(MOULD_THIGH, ARMOUR, {0, 0.55f,  -0.3f, 0.1f,  1.6f, 1.15f,  4.4f, 1.25f,  7.5f, 0.7f,  6.1f, -0.45f,  2.5f, -0.45f}),
    HULL(MOULD_THIGH, EMBER, Z, {0, -0.5f, 1.2f, 0.13f, 0.13f,  0, -0.62f, 5.2f, 0.13f, 0.13f}),
    HULL(MOULD_THIGH, CHASSIS, X, {-0.62f, 0, 6.2f, 0.62f, 0.62f,  0.62f, 0, 6.2f, 0.62f, 0.62f}, ONE),
    KEEL(MOULD_SHIN, ARMOUR, Z, {0, 0.1f, -0.2f, 0.42f, 0.55f,  0, 0.45f, 1.7f, 0.62f, 0.95f,  0, 0.5f, 4.4f, 0.42f, 0.6f}),
    KEEL(MOULD_SHIN, ACCENTED, Z, {0, 0.5f, 4.4f, 0.44f, 0.63f,  0, 0.48f, 5.3f, 0.38f, 0.54f}, .copies = 1, .step = {0, -0.1f, 1.5f}),
    KEEL(MOULD_SHIN, CHASSIS, Z, {0, 0.48f, 5.3f, 0.35f, 0.5f,  0, 0.34f, 7, 0.3f, 0.42f,  0, 0, 9.1f, 0.04f, 0.04f}),
    BLADE(MOULD_SHIN, PISTON, {0.15f, 0.09f,  6.9f, 0.3f,  8.7f, -0.6f,  7.1f, -0.25f}, .euler = {0, -22, 0}),

    // A spider's own parts are in its body's space.
    PIPE(MOULD_SPINNERETS, PISTON, Z, {1.3f, 1.7f, -1, 0.5f, 0.5f,  1.2f, 1.7f, 3.2f, 0.35f, 0.35f}),
    PIPE(MOULD_SPINNERETS, EMBER, Z, {1.3f, 1.7f, -0.4f, 0.72f, 0.72f,  1.3f, 1.7f, 0.1f, 0.72f, 0.72f}, .copies = 2, .step = {0, 0, 1}),
    KEEL(MOULD_LANCE, ARMOUR, Z, {0, 2.4f, -2, 0.5f, 0.5f,  0, 2.6f, 0.5f, 0.95f, 0.95f,  0, 2.6f, 4, 0.6f, 0.65f}),
    HULL(MOULD_LANCE, ACCENTED, Z, {0.42f, 2.6f, 3.5f, 0.2f, 0.45f,  0.36f, 2.6f, 9.5f, 0.14f, 0.3f,  0.2f, 2.6f, 11.6f, 0.02f, 0.02f}),
    HULL(MOULD_LANCE, EMBER, Z, {0, 2.6f, 3.5f, 0.24f, 0.36f,  0, 2.6f, 10.4f, 0.14f, 0.2f}),
    PIPE(MOULD_MORTAR, RAM, Y, {0, 2, -4.2f, 1.7f, 1.7f,  0, 3.6f, -3.9f, 1.25f, 1.25f,  0, 5.2f, -3.4f, 1.1f, 1.1f,  0, 5.7f, -3.3f, 1.4f, 1.4f}),
    PIPE(MOULD_MORTAR, EMBER, Y, {0, 5.6f, -3.3f, 1, 1,  0, 5.76f, -3.3f, 0.95f, 0.95f}),
    PIPE(MOULD_MORTAR, EMBER, Z, {2.6f, 0.9f, -3, 0.4f, 0.4f,  2.9f, 0.9f, -4, 1.15f, 1.15f,  2.8f, 0.9f, -5.4f, 1.1f, 1.1f,  2.4f, 0.9f, -6.3f, 0.3f, 0.3f}),
    HULL(MOULD_EGGS, EMBER, Y, {2.3f, 1.9f, -4, 0.5f, 0.5f,  2.6f, 2.7f, -4, 0.75f, 0.75f,  2.8f, 3.5f, -4, 0.3f, 0.3f}, .copies = 2, .step = {-0.2f, 0.15f, -1.6f}),
    BLADE(MOULD_EGGS, ACCENTED, {0.9f, 0.15f,  3.6f, 1.2f,  2.4f, 4.2f,  2.3f, 1.2f}, .euler = {0, 0, -24}, .copies = 2, .step = {0.15f, 0, -1.2f}),
    KEEL(MOULD_FACE_SHIELD, ARMOUR, Y, {0, -2.7f, 6.5f, 1.3f, 0.35f,  0, -0.8f, 6.8f, 3.1f, 0.7f,  0, 1.6f, 6.6f, 3.3f, 0.7f,  0, 2.9f, 5.9f, 2.2f, 0.3f}),
    HULL(MOULD_FACE_SHIELD, EYE, X, {0.3f, 1.05f, 7.42f, 0.14f, 0.13f,  2, 1.3f, 7.1f, 0.14f, 0.13f}),
    HULL(MOULD_FACE_SHIELD, EMBER, Y, {2.4f, -0.9f, 7.1f, 0.13f, 0.13f,  2.6f, 0.6f, 7.05f, 0.13f, 0.13f}),
    HULL(MOULD_FACE_SHIELD, CHASSIS, Z, {0.32f, -0.25f, 6.5f, 0.2f, 0.2f,  0.32f, -0.25f, 9.2f, 0.17f, 0.17f}, .copies = 1, .step = {0, -0.55f, 0}),
    PIPE(MOULD_CRANE, CHASSIS, Y, {0, 1.4f, -0.5f, 1.1f, 1.1f,  0, 2.6f, -0.5f, 0.8f, 0.8f}),
    HULL(MOULD_CRANE, ARMOUR, Y, {0, 2.4f, -0.5f, 0.55f, 0.6f,  0, 6.6f, -2, 0.4f, 0.45f}),
    HULL(MOULD_CRANE, ACCENTED, Z, {0, 6.5f, -2.8f, 0.45f, 0.45f,  0, 7.3f, 2, 0.3f, 0.3f}),
    PIPE(MOULD_CRANE, EMBER, Y, {0, 7.3f, 2.2f, 0.35f, 0.35f,  0, 6.6f, 2.4f, 0.8f, 0.8f,  0, 6, 2.5f, 0.3f, 0.3f}),
    PIPE(MOULD_EMITTER, ACCENTED, Y, {0, 1.4f, 0, 1, 1,  0, 3.4f, 0, 0.4f, 0.4f,  0, 4, 0, 2.7f, 2.7f,  0, 4.3f, 0, 2.5f, 2.5f}),
    PIPE(MOULD_EMITTER, EMBER, Y, {0, 4.2f, 0, 0.7f, 0.7f,  0, 5.1f, 0, 1.2f, 1.2f,  0, 6, 0, 0.9f, 0.9f,  0, 6.5f, 0, 0.2f, 0.2f}),
    PIPE(MOULD_COIL, EMBER, Z, {0, 0, -2.2f, 0.75f, 0.75f,  0, 0, 2.4f, 0.75f, 0.75f}),
    PIPE(MOULD_COIL, RAM, Z, {0, 0, -2, 1.25f, 1.25f,  0, 0, -1.55f, 1.25f, 1.25f}, .copies = 4, .step = {0, 0, 0.9f}),
    HULL(MOULD_COIL, ACCENTED, Z, {0, 1.35f, -2.3f, 0.3f, 0.2f,  0, 1.35f, 3.2f, 0.2f, 0.15f}, .copies = 2),
    HULL(MOULD_FORKS, ACCENTED, Z, {1.9f, 0, 0, 0.45f, 0.6f,  2.7f, 0.4f, 3.5f, 0.4f, 0.55f}),
    BLADE(MOULD_FORKS, PISTON, {2.7f, 0.3f,  3, 1.1f,  5.6f, 1.2f,  7.6f, -0.4f,  3.2f, -0.6f}, .euler = {0, -14, 0}),
    HULL(MOULD_BOULDER, MASONRY, Z, {0.1f, 0, -1.9f, 1.1f, 0.9f,  -0.2f, 0.2f, -0.6f, 2.1f, 1.7f,  0.2f, -0.1f, 0.9f, 1.9f, 1.9f,  0, 0.3f, 2, 0.8f, 1}, ONE),
    HULL(MOULD_BOULDER, CHASSIS, X, {-2.9f, 0.6f, 0.3f, 0.12f, 0.12f,  2.8f, -0.5f, -0.4f, 0.12f, 0.12f}, ONE, .copies = 1),

    HULL(MOULD_CARAPACE, ARMOUR, Z, {0, 0.2f, 1.2f, 2.1f, 0.85f,  0, 0.15f, 3, 1.9f, 0.75f,  0, -0.1f, 4.3f, 1.1f, 0.4f}),
    KEEL(MOULD_CARAPACE, ARMOUR, Z, {0, 0.15f, 1.1f, 1.9f, 0.9f,  0, 0.3f, 0.05f, 2.3f, 1.2f}, .copies = 2, .step = {0, 0.03f, -1.3f}),
    KEEL(MOULD_CARAPACE, ARMOUR, Z, {0, 0.2f, -2.8f, 1.8f, 0.95f,  0, 0.4f, -4.5f, 1.1f, 0.85f}),
    HULL(MOULD_CARAPACE, EMBER, Z, {0, 0.1f, 1.3f, 1.85f, 0.7f,  0, 0.2f, -2.9f, 1.75f, 0.7f}),
    HULL(MOULD_CARAPACE, CHASSIS, Z, {0, -0.6f, 3.6f, 1.2f, 0.4f,  0, -0.65f, 0, 2, 0.5f,  0, -0.4f, -4, 1, 0.4f}),
    BLADE(MOULD_CARAPACE, ACCENTED, {0, 0.2f,  1, 1,  -0.3f, 2.2f,  0.1f, 1.1f}, .copies = 3, .step = {0, 0, -1.3f}),
    HULL(MOULD_CARAPACE, ACCENTED, Z, {1.15f, 0.95f, 1.3f, 0.4f, 0.14f,  0.95f, 0.83f, 3, 0.3f, 0.13f,  0.55f, 0.35f, 4.2f, 0.08f, 0.06f}),
    HULL(MOULD_CARAPACE, EYE, Z, {0.5f, 0.1f, 3.9f, 0.3f, 0.18f,  0.45f, 0, 4.45f, 0.2f, 0.12f}),
    HULL(MOULD_CARAPACE, PISTON, Z, {0.6f, -0.45f, 3.9f, 0.25f, 0.22f,  0.25f, -0.7f, 5.2f, 0.03f, 0.03f}),
    BLADE(MOULD_SCORPION_THIGH, ARMOUR, {0, 0.38f,  -0.2f, 0.05f,  1.3f, 0.65f,  4.2f, 0.5f,  3.5f, -0.35f,  1, -0.35f}),
    KEEL(MOULD_SCORPION_SHIN, ACCENTED, Z, {0, 0, -0.3f, 0.3f, 0.36f,  0, 0.2f, 1.1f, 0.38f, 0.52f}),
    KEEL(MOULD_SCORPION_SHIN, RAM, Z, {0, 0.2f, 1.1f, 0.36f, 0.5f,  0, 0.25f, 3, 0.26f, 0.34f,  0, 0, 5.05f, 0.03f, 0.03f}),
    HULL(MOULD_ARM, CHASSIS, Z, {0, 0, -0.3f, 0.42f, 0.42f,  0, 0, 3, 0.42f, 0.42f}),
    KEEL(MOULD_ARM, ARMOUR, Z, {0, 0, 0.3f, 0.5f, 0.55f,  0, 0.1f, 1.9f, 0.68f, 0.8f,  0, 0.1f, 2.6f, 0.5f, 0.6f}),
    KEEL(MOULD_HAND, ARMOUR, Z, {0, 0, -0.3f, 0.5f, 0.55f,  0, 0.1f, 0.7f, 0.95f, 1.25f,  0, 0.15f, 1.6f, 0.75f, 1.1f}),
    HULL(MOULD_HAND, EMBER, X, {-0.98f, 0.1f, 0.75f, 0.3f, 0.3f,  0.98f, 0.1f, 0.75f, 0.3f, 0.3f}, ONE),
    KEEL(MOULD_FINGER, ACCENTED, Z, {0, 0, -0.2f, 0.5f, 0.5f,  0, 0.2f, 0.6f, 0.48f, 0.5f}),
    KEEL(MOULD_FINGER, CHASSIS, Z, {0, 0.2f, 0.6f, 0.46f, 0.48f,  0, 0.18f, 1.1f, 0.38f, 0.4f}),
    KEEL(MOULD_FINGER, ACCENTED, Z, {0, 0.18f, 1.1f, 0.38f, 0.4f,  0, -0.1f, 1.8f, 0.22f, 0.26f,  0, -0.6f, 2.3f, 0.03f, 0.03f}),
    KEEL(MOULD_TAIL, ARMOUR, Z, {0, 0, 0.15f, 0.6f, 0.6f,  0, 0.1f, 1.1f, 0.95f, 1,  0, 0.1f, 2.45f, 0.85f, 0.95f}),
    HULL(MOULD_TAIL, EMBER, Z, {0, 0, 2.3f, 0.6f, 0.6f,  0, 0, 3, 0.5f, 0.5f}),
    BLADE(MOULD_TAIL, ACCENTED, {0, 0.2f,  0.7f, 0.8f,  2.9f, 1.8f,  2.3f, 0.8f}),
    PIPE(MOULD_STINGER, RAM, Z, {0, 0, -0.1f, 0.55f, 0.55f,  0, 0, 0.55f, 1.05f, 1.05f}),
    PIPE(MOULD_STINGER, EMBER, Z, {0, 0, 0.55f, 0.95f, 0.95f,  0, 0, 1.15f, 0.9f, 0.9f,  0, 0, 1.45f, 0.5f, 0.5f}),
    HULL(MOULD_STINGER, CHASSIS, Z, {0, 0.95f, 0.4f, 0.14f, 0.16f,  0, 0.9f, 1.25f, 0.14f, 0.16f}, .copies = 5),
    KEEL(MOULD_STINGER, ACCENTED, Z, {0, 0, 1.3f, 0.45f, 0.5f,  0, 0.15f, 1.9f, 0.3f, 0.34f}),
    KEEL(MOULD_STINGER, PISTON, Z, {0, 0.15f, 1.9f, 0.28f, 0.32f,  0, 0, 2.9f, 0.02f, 0.02f}),
    PIPE(MOULD_DRILL, PISTON, Z, {0, 0.7f, 3.2f, 1, 1,  0, 0.65f, 4.2f, 1.1f, 1.1f,  0, 0.5f, 7, 0.04f, 0.04f}),
    PIPE(MOULD_DRILL, EMBER, Z, {0, 0.63f, 4.5f, 1.08f, 1.08f,  0, 0.62f, 4.7f, 1, 1}),
    BLADE(MOULD_SPINES, ACCENTED, {1.3f, 0.2f,  2.4f, 0.7f,  0.4f, 3.5f,  1.3f, 0.7f}, .euler = {0, 0, -32}, .copies = 2, .step = {0.1f, 0, -1.7f}),
    PIPE(MOULD_TANKS, EMBER, Z, {1.45f, 1.5f, 0.9f, 0.3f, 0.3f,  1.45f, 1.55f, 0.3f, 0.7f, 0.7f,  1.45f, 1.55f, -2.2f, 0.7f, 0.7f,  1.3f, 1.4f, -2.9f, 0.25f, 0.25f}),
    PIPE(MOULD_TANKS, CHASSIS, Z, {1.45f, 1.55f, 0.2f, 0.78f, 0.78f,  1.45f, 1.55f, -0.15f, 0.78f, 0.78f}, .copies = 2, .step = {0, 0, -1}),
    BLADE(MOULD_CROWN, ACCENTED, {0.55f, 0.16f,  3.7f, 0.5f,  2.9f, 3,  2.6f, 0.7f}, .euler = {0, 0, -10}, .copies = 2, .step = {0.55f, -0.1f, -0.45f}),

    KEEL(MOULD_HEAD, ARMOUR, Z, {0, 0, -10, 7.6f, 7.8f,  0, 0.4f, -3, 8.8f, 8.2f,  0, -0.2f, 4.5f, 7.4f, 6.2f,  0, -1.6f, 9.6f, 3.8f, 3}),
    KEEL(MOULD_HEAD, ARMOUR, Z, {0, 3.6f, 7, 4, 2,  0, 5.4f, 1, 6.8f, 3.2f}, .copies = 2, .step = {0, 0.7f, -5.4f}),
    BLADE(MOULD_HEAD, ACCENTED, {0, 0.7f,  7, 4.6f,  0.2f, 11.5f,  -12, 15,  -7, 8}),
    BLADE(MOULD_HEAD, ACCENTED, {5.4f, 0.7f,  7, 2.6f,  0.2f, 7.4f,  -13, 11,  -5, 3}, .euler = {0, -16, -38}),
    HULL(MOULD_HEAD, EYE, Z, {4.9f, 1.6f, 4.2f, 2, 1.3f,  3.2f, 0.4f, 8.7f, 1.1f, 0.7f}),
    HULL(MOULD_HEAD, EYE, Z, {7.2f, 0.2f, 1.5f, 1, 0.6f,  6.4f, -0.5f, 5.2f, 0.7f, 0.4f}),
    PIPE(MOULD_HEAD, EMBER, Z, {0, -3, 6, 2.6f, 2,  0, -3, 9.9f, 2, 1.3f}),
    PIPE(MOULD_HEAD, PISTON, Z, {0, 4, -9, 1.7f, 1.7f,  0, 4, -11.4f, 2.3f, 2.3f}, .copies = 3),
    BLADE(MOULD_HOOK, PISTON, {0, 1,  -1, 1.3f,  4, 3,  9, 1.6f,  12, -3,  7, -0.5f,  0.2f, -1.4f}),
    HULL(MOULD_KEEL, RAM, Z, {0, -6.9f, -10, 4.4f, 1.3f,  0, -6.9f, 10, 4.4f, 1.3f}),
    PIPE(MOULD_KEEL, CHASSIS, Z, {0, 0, -10.3f, 8.3f, 8.3f,  0, 0, -9.8f, 8.3f, 8.3f}, .copies = 1, .step = {0, 0, 20.1f}),
    PIPE(MOULD_KEEL, EMBER, Z, {0, 0, -9.8f, 8.45f, 8.45f,  0, 0, -9.5f, 8.45f, 8.45f}),
    HULL(MOULD_KEEL, EMBER, Z, {4.6f, -6.9f, -8.5f, 0.3f, 0.35f,  4.6f, -6.9f, 8.5f, 0.3f, 0.35f}),
    PIPE(MOULD_KEEL, PISTON, X, {3.5f, -4.8f, -5.5f, 1.9f, 1.9f,  7.4f, -4.4f, -5.5f, 1.6f, 1.6f}, .copies = 1, .step = {0, 0, 11}),
    HULL(MOULD_KEEL, PISTON, Z, {0, 1.5f, -9.8f, 0.2f, 0.2f,  0, 3.7f, -2, 0.2f, 0.2f,  0, 3.7f, 2, 0.2f, 0.2f,  0, 1.5f, 9.8f, 0.2f, 0.2f}, .copies = 5),
    BLADE(MOULD_KEEL, ACCENTED, {0, 0.5f,  -7.5f, 7.8f,  -13.5f, 13,  -10.6f, 7.6f}),
    PIPE(MOULD_SLEEVE, CHASSIS, Z, {0, 0, -3.6f, 6.6f, 6.6f,  0, 0, 3.6f, 6.6f, 6.6f}),
    PIPE(MOULD_SLEEVE, ACCENTED, Z, {0, 0, -2, 7.2f, 7.2f,  0, 0, -1.3f, 7.2f, 7.2f}, .copies = 2, .step = {0, 0, 1.65f}),
    KEEL(MOULD_PLATE, ARMOUR, X, {-3.45f, 7.2f, 0, 1.45f, 0.3f,  -1.2f, 7.92f, 0, 1.5f, 0.4f,  1.2f, 7.92f, 0, 1.5f, 0.4f,  3.45f, 7.2f, 0, 1.45f, 0.3f}, ONE),
    KEEL(MOULD_GEM, EMBER, Z, {0, 0, -4, 0.1f, 0.1f,  0, 0, -1.3f, 3, 3.1f,  0, 0, 1.3f, 3, 3.1f,  0, 0, 4, 0.1f, 0.1f}),
    KEEL(MOULD_TURRET, ARMOUR, Z, {0, 0, -2.6f, 1.7f, 1.6f,  0, 0.3f, 0, 2.6f, 2.3f,  0, 0.4f, 2.2f, 1.8f, 1.5f}),
    HULL(MOULD_TURRET, CHASSIS, Z, {0.9f, 1, 1, 0.5f, 0.5f,  0.9f, 1.2f, 5.4f, 0.4f, 0.4f}),
    HULL(MOULD_TURRET, EMBER, Z, {0, 0, 2, 1, 0.4f,  0, 0, 2.5f, 0.8f, 0.3f}),
    HULL(MOULD_TURRET, ACCENTED, X, {2.2f, 0.2f, 0, 1.5f, 1.3f,  3, 0.2f, 0, 1.1f, 1}),
};

static const Colour coatings[COATINGS] = {
    [ARMOUR] = TAKES_METAL | 0xffffff, [RAM] = TAKES_METAL | 0xa8a8a8, [ACCENTED] = TAKES_ACCENT | 0xffffff,
    [EMBER] = TAKES_GLOW | 0xffffff, [CHASSIS] = 0x26262c, [PISTON] = 0xb4b8c0, [EYE] = 0xff2410, [MASONRY] = 0xa8a094,
    [HOT_THROAT] = TAKES_GLOW | 0xffffff, [GILT] = 0x8c6038, [HOT_LIP] = 0xf0ece4, [SMOKED] = 0x1c3040,
};
// clang-format on

static int place_if_wanted(const void *wanted, int bone, int side, FrayMatrix *matrix) {
    (void)matrix;
    return side == 0 && bone == *(const int *)wanted ? 0 : -1;
}

bool mould_forge(Mould *mould, Forging forging) {
    Machine machine;
    forging.colours = coatings;
    bool is_forged = machine_forge(&machine, &forging);
    mould->mesh = machine.mesh;
    gear_mesh_free(&machine.outline);
    return is_forged;
}

bool mould_forge_one(Mould *mould, const Plate *table, int count, int bone) {
    return mould_forge(mould, (Forging){table, count, .place = place_if_wanted, &bone});
}

bool moulds_build(Mould moulds[MOULDS], GearTexture *armour) {
    for (int id = 0; id < MOULD_RIFTLING; id++) {
        moulds[id].texture = armour;
        if (!mould_forge_one(&moulds[id], plates, COUNT_OF(plates), id))
            return false;
    }
    return riftling_build(&moulds[MOULD_RIFTLING]);
}

FrayMatrix limb_matrix(Vec3 from, Vec3 to, Vec3 up, float length_m, float girth) {
    Vec3 along = v3_sub(to, from), left = v3_unit(v3_cross(up, along));
    return (FrayMatrix){v3_scale(left, girth), v3_scale(v3_cross(v3_unit(along), left), girth),
                        v3_scale(along, 1 / length_m), from};
}
