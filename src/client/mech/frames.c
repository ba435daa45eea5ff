// The three frames (MECH-1 to 5). Each plate is in its bone's own space.
#include "client/mech/models.h"

#include "base/affine.h"
#include "base/text.h"
#include "view/shapes.h"

#include <stdio.h>

enum { VANGUARD = 1 << FRAME_VANGUARD, OBSIDIAN = 1 << FRAME_OBSIDIAN, PONTIFEX = 1 << FRAME_PONTIFEX };
enum {
    HIPS = MECH_HIPS,
    CHEST = MECH_CHEST,
    HEAD = MECH_HEAD,
    ARM = MECH_ARM,
    FOREARM = MECH_FOREARM,
    HAND = MECH_HAND,
    THIGH = MECH_THIGH,
    SHIN = MECH_SHIN,
    FOOT = MECH_FOOT,
    NOZZLE = MECH_NOZZLE
};

#define ONE .is_single = true

const Finish paints[PAINTS] = {{"Lynx Navy", 0x3a5488},   {"Unsung Black", 0x34363c}, {"Shrieker Steel", 0x8490a0},
                               {"Glint White", 0xe4e6ea}, {"Desert Ops", 0xb09868},   {"Crimson", 0xa02428}};

// clang-format off
static const Plate plates[] = {
    HULL(HIPS, CHASSIS, Y, {0, -0.8f, 0, 0.4f, 0.5f,  0, -0.2f, 0, 0.85f, 0.75f,  0, 0.5f, 0, 0.7f, 0.6f}),
    PIPE(HIPS, GILT, X, {0.5f, -0.1f, 0, 0.48f, 0.48f,  1.0f, -0.1f, 0, 0.48f, 0.48f}),
    KEEL(HIPS, ARMOUR, Y, {0, -1.6f, 0.95f, 0.07f, 0.08f,  0, -0.5f, 0.8f, 0.42f, 0.42f,  0, 0.35f, 0.6f, 0.55f, 0.4f,  0, 0.6f, 0.45f, 0.35f, 0.2f}),
    KEEL(HIPS, ARMOUR, Y, {0, -1.9f, -1.7f, 0.1f, 0.06f,  0, -0.5f, -0.95f, 0.7f, 0.25f,  0, 0.5f, -0.6f, 0.55f, 0.25f}),
    BLADE(HIPS, ARMOUR, {1.35f, 0.2f,  0.5f, 0.65f,  0.9f, -0.1f,  0.1f, -0.8f,  -1.9f, -1.1f,  -0.7f, 0.55f}, .euler = {0, 0, 28}),

    PIPE(CHEST, CHASSIS, Y, {0, -0.4f, 0, 0.5f, 0.5f,  0, 1, 0, 0.62f, 0.6f}),
    PIPE(CHEST, RAM, Y, {0.62f, -0.3f, 0.1f, 0.09f, 0.09f,  0.95f, 1.2f, 0.2f, 0.13f, 0.13f}),
    KEEL(CHEST, ACCENTED, Y, {0, -0.15f, 0.4f, 0.3f, 0.25f,  0, 0.25f, 0.45f, 0.55f, 0.42f}, .copies = 2, .step = {0, 0.38f, 0.14f}),
    KEEL(CHEST, ARMOUR, Y, {0, 0.85f, 0, 0.75f, 0.7f,  0, 1.6f, 0.2f, 1.4f, 1.25f,  0, 2.6f, 0.15f, 1.8f, 1.5f,  0, 3.2f, -0.25f, 1.55f, 1.05f}),
    KEEL(CHEST, ARMOUR, Z, {0, 2.2f, 0.9f, 0.95f, 0.75f,  0, 1.95f, 1.9f, 0.6f, 0.52f,  0, 1.45f, 2.65f, 0.08f, 0.08f}),
    KEEL(CHEST, GILT, Z, {0, 2.45f, 1.2f, 0.16f, 0.48f,  0, 2.1f, 1.95f, 0.12f, 0.42f,  0, 1.48f, 2.72f, 0.03f, 0.06f}),
    HULL(CHEST, CHASSIS, Z, {1.2f, 2.3f, 0.6f, 0.5f, 0.45f,  1.22f, 2.25f, 1.5f, 0.46f, 0.36f}),
    HULL(CHEST, GILT, Z, {1.22f, 2.13f, 1.45f, 0.38f, 0.035f,  1.22f, 2.1f, 1.6f, 0.36f, 0.02f}, .copies = 2, .step = {0, 0.16f, 0}),
    LABEL(CHEST, {LABEL_DANGER, 1.22f, 1.98f, 1.51f,  0.3f, 0, 0,  0, 0.075f, 0}),
    BLADE(CHEST, ARMOUR, {0.95f, 0.17f,  1.45f, 2.85f,  0.7f, 3.75f,  -0.9f, 4.35f,  -1.0f, 3.0f}, .euler = {0, 0, -12}),
    HULL(CHEST, ACCENTED, Y, {0, 3, -0.55f, 0.95f, 0.35f,  0, 4.05f, -0.8f, 0.9f, 0.18f}),
    PIPE(CHEST, RAM, Z, {0.35f, 3.15f, -0.2f, 0.12f, 0.12f,  0.3f, 3.4f, 1.0f, 0.09f, 0.09f}),
    PIPE(CHEST, CHASSIS, X, {1.4f, 2.7f, 0, 0.55f, 0.55f,  2.3f, 2.7f, 0, 0.5f, 0.5f}),
    // The booster pack.
    HULL(CHEST, ACCENTED, Y, {0, 1.25f, -1.55f, 0.75f, 0.5f,  0, 1.9f, -1.75f, 1.25f, 0.8f,  0, 3.1f, -1.75f, 1.3f, 0.8f,  0, 3.6f, -1.5f, 0.95f, 0.5f}),
    KEEL(CHEST, ARMOUR, Y, {0, 1.0f, -2.6f, 0.08f, 0.06f,  0, 2.0f, -2.5f, 0.62f, 0.3f,  0, 3.3f, -2.35f, 0.55f, 0.3f}),
    LABEL(CHEST, {LABEL_HATCH, 0, 2.85f, -2.73f,  -0.4f, 0, 0,  0, 0.16f, 0.018f}),
    HULL(CHEST, SENSOR, Y, {0.88f, 2.2f, -2.55f, 0.05f, 0.03f,  0.88f, 2.95f, -2.55f, 0.05f, 0.03f}),
    HULL(CHEST, ARMOUR, Y, {0.95f, 1.05f, -1.9f, 0.66f, 0.7f,  0.95f, 1.6f, -1.9f, 0.72f, 0.8f,  0.9f, 2.1f, -1.8f, 0.5f, 0.6f}),
    BLADE(CHEST, ARMOUR, {1.1f, 0.13f,  -1.7f, 2.5f,  -1.5f, 3.5f,  -3.0f, 4.6f,  -4.6f, 5.1f,  -3.0f, 3.3f}, .euler = {0, -22, -16}),
    BLADE(CHEST, GILT, {1.3f, 0.07f,  -2.0f, 2.0f,  -2.0f, 2.7f,  -4.3f, 2.7f}, .euler = {0, -38, 0}),
    PIPE(CHEST, HOT_LIP, Z, {1.05f, 3.3f, -2.1f, 0.13f, 0.13f,  1.05f, 3.35f, -2.6f, 0.2f, 0.2f}),
    HULL(CHEST, CHASSIS, X, {1.1f, 3.35f, -1.2f, 0.4f, 0.22f,  2.1f, 3.6f, -1.0f, 0.35f, 0.2f}),
    BLADE(CHEST, ARMOUR, {0.55f, 0.1f,  -1.6f, 3.2f,  -1.1f, 3.7f,  -2.4f, 6.4f,  -2.5f, 4.2f}, .euler = {0, 0, -8}, .only = PONTIFEX),
    HULL(CHEST, ACCENTED, Z, {0, 1.5f, 0.6f, 1.25f, 0.5f,  0, 1.3f, 1.7f, 0.9f, 0.35f}, .only = OBSIDIAN),

    PIPE(HEAD, CHASSIS, Z, {0, -0.1f, -0.9f, 0.3f, 0.3f,  0, 0.05f, 0, 0.32f, 0.32f}),
    KEEL(HEAD, ARMOUR, Z, {0, 0.3f, -0.55f, 0.4f, 0.32f,  0, 0.32f, 0.15f, 0.56f, 0.42f,  0, 0.12f, 1.0f, 0.38f, 0.26f,  0, -0.16f, 1.85f, 0.05f, 0.05f}),
    HULL(HEAD, EYE, Z, {0, -0.2f, 0.1f, 0.36f, 0.14f,  0, -0.3f, 1.05f, 0.2f, 0.12f}),
    KEEL(HEAD, ACCENTED, Z, {0, -0.3f, -0.3f, 0.45f, 0.2f,  0, -0.52f, 0.6f, 0.36f, 0.16f,  0, -0.62f, 1.15f, 0.2f, 0.12f,  0, -1.05f, 1.5f, 0.03f, 0.03f}),
    HULL(HEAD, PISTON, Y, {0.36f, -0.02f, 0.55f, 0.04f, 0.09f,  0.33f, -0.42f, 0.58f, 0.01f, 0.01f}, .copies = 2, .step = {-0.075f, -0.025f, 0.27f}),
    BLADE(HEAD, EYE, {0.37f, 0.06f,  1.0f, 0.2f,  0.45f, 0.5f,  0.3f, 0.44f,  0.55f, 0.25f}, .euler = {0, -15, 0}),
    BLADE(HEAD, EMBER, {0.42f, 0.06f,  0.85f, 0.27f,  0.55f, 0.41f,  0.58f, 0.3f}, .euler = {0, -15, 0}),
    BLADE(HEAD, GLINT, {0.48f, 0.05f,  0.7f, 0.335f,  0.6f, 0.38f,  0.61f, 0.335f}, .euler = {0, -15, 0}, .only = VANGUARD),
    BLADE(HEAD, ACCENTED, {0.3f, 0.13f,  1.2f, 0.24f,  0.3f, 0.78f,  -1.15f, 1.05f,  0.25f, 0.52f}, .euler = {0, -17, 0}),
    KEEL(HEAD, SENSOR, Z, {0, 0.74f, 0.2f, 0.035f, 0.03f,  0, 0.39f, 1.0f, 0.03f, 0.03f}),
    BLADE(HEAD, GILT, {0, 0.06f,  0.55f, 0.5f,  -0.25f, 1.05f,  -0.1f, 0.55f}, .copies = 1, .step = {0, 0.13f, -0.35f}),
    BLADE(HEAD, ARMOUR, {0, 0.09f,  -0.2f, 0.6f,  -0.7f, 1.25f,  -1.7f, 1.5f,  -0.75f, 0.45f}),
    BLADE(HEAD, GILT, {0.5f, 0.09f,  -0.2f, 0.4f,  0.3f, 0.75f,  1.3f, 1.25f,  0.5f, 0.45f}, .euler = {0, 22, -25}, .only = OBSIDIAN),
    BLADE(HEAD, GILT, {0, 0.06f,  0.8f, 0.4f,  0.35f, 2.0f,  0.1f, 0.6f}, .only = PONTIFEX),

    KEEL(ARM, ARMOUR, X, {-0.45f, 0.35f, 0, 0.75f, 0.55f,  0.35f, 0.35f, -0.05f, 1.1f, 0.8f,  1.2f, 0.3f, -0.2f, 0.9f, 0.6f,  2.0f, 0.85f, -0.9f, 0.08f, 0.06f}, ONE),
    KEEL(ARM, ACCENTED, X, {0.2f, -0.35f, 0, 0.85f, 0.4f,  1.0f, -0.55f, -0.1f, 0.75f, 0.3f,  1.5f, -0.85f, -0.5f, 0.1f, 0.05f}, ONE),
    BLADE(ARM, GILT, {0.45f, 0.08f,  1.12f, 0.3f,  0.5f, 1.05f,  -0.4f, 1.3f,  -1.9f, 1.45f,  -0.6f, 0.6f}, ONE),
    LABEL(ARM, {LABEL_HAZARD, 0.05f, 0.2f, 1.0f,  0.3f, 0, 0.115f,  0, 0.11f, 0.015f}, ONE),
    HULL(ARM, ACCENTED, X, {0.6f, 0.45f, 0, 1.2f, 0.95f,  1.3f, 0.35f, 0, 1.15f, 0.85f,  1.55f, 0.25f, 0, 0.8f, 0.55f}, ONE, .only = OBSIDIAN),
    HULL(ARM, CHASSIS, Y, {0, -0.2f, 0, 0.42f, 0.45f,  0, -2.3f, 0, 0.32f, 0.36f}),
    KEEL(ARM, ARMOUR, Y, {0, -0.9f, 0.05f, 0.52f, 0.58f,  0, -1.8f, 0.05f, 0.44f, 0.48f}),

    PIPE(FOREARM, GILT, X, {-0.5f, 0, 0, 0.36f, 0.36f,  0.5f, 0, 0, 0.36f, 0.36f}, ONE),
    KEEL(FOREARM, ARMOUR, Y, {0, -0.2f, -0.05f, 0.45f, 0.5f,  0, -0.9f, -0.1f, 0.74f, 0.8f,  0, -2.1f, 0, 0.66f, 0.68f,  0, -2.55f, 0, 0.45f, 0.46f}),
    BLADE(FOREARM, ACCENTED, {0, 0.2f,  -0.5f, -2.0f,  -1.05f, -0.9f,  -1.15f, 1.0f,  -0.35f, -0.3f}),
    HULL(FOREARM, ACCENTED, Y, {0.66f, -0.8f, -0.05f, 0.16f, 0.42f,  0.62f, -2.2f, 0, 0.16f, 0.38f}, ONE),
    LABEL(FOREARM, {LABEL_FOREARM, 0.81f, -1.5f, -0.02f,  -0.014f, -0.5f, 0,  0, 0, 0.17f}, ONE),
    HULL(HAND, CHASSIS, Y, {0, 0.2f, 0, 0.28f, 0.3f,  0, -0.25f, 0, 0.36f, 0.45f,  0, -0.7f, 0, 0.32f, 0.42f}),
    HULL(HAND, GILT, Y, {0.2f, -0.6f, -0.28f, 0.11f, 0.1f,  0.1f, -1.0f, -0.28f, 0.1f, 0.09f,  -0.25f, -1.15f, -0.28f, 0.02f, 0.02f}, .copies = 2, .step = {0, 0, 0.28f}, ONE),

    HULL(THIGH, CHASSIS, Y, {0, 0.3f, 0, 0.45f, 0.5f,  0, -3.0f, 0, 0.34f, 0.4f}),
    KEEL(THIGH, ARMOUR, Y, {0.1f, 0.15f, 0.1f, 0.5f, 0.6f,  0.12f, -0.7f, 0.2f, 0.74f, 0.98f,  0.05f, -1.9f, 0.15f, 0.62f, 0.78f,  0, -2.6f, 0.1f, 0.42f, 0.45f}, ONE),
    KEEL(THIGH, ACCENTED, Y, {0.12f, -0.3f, 0.8f, 0.3f, 0.25f,  0.1f, -1.0f, 0.98f, 0.38f, 0.28f,  0.05f, -2.2f, 0.75f, 0.1f, 0.1f}, ONE),
    PIPE(THIGH, RAM, Y, {0, -0.9f, -0.8f, 0.13f, 0.13f,  0, -2.9f, -0.45f, 0.08f, 0.08f}),
    PIPE(SHIN, GILT, X, {-0.52f, 0, 0, 0.42f, 0.42f,  0.52f, 0, 0, 0.42f, 0.42f}, ONE),
    KEEL(SHIN, ARMOUR, Y, {0, 1.25f, 1.15f, 0.03f, 0.04f,  0, 0.1f, 0.55f, 0.42f, 0.5f,  0, -0.7f, 0.35f, 0.48f, 0.5f,  0, -2.5f, 0.12f, 0.27f, 0.3f,  0, -3.05f, 0.2f, 0.42f, 0.42f}),
    BLADE(SHIN, GILT, {0, 0.06f,  0.75f, -0.8f,  1.2f, 0.2f,  1.3f, 1.5f,  0.8f, 0.3f}),
    HULL(SHIN, ACCENTED, Y, {0, -0.3f, -0.25f, 0.4f, 0.4f,  0, -1.1f, -0.4f, 0.56f, 0.6f,  0, -1.9f, -0.25f, 0.42f, 0.42f,  0, -3.2f, 0, 0.22f, 0.25f}),
    LABEL(SHIN, {LABEL_HAZARD, 0.52f, -1.45f, -0.33f,  0, 0, -0.26f,  0.022f, 0.13f, 0}, ONE),
    PIPE(SHIN, HOT_LIP, Z, {0, -1.25f, -0.6f, 0.15f, 0.15f,  0, -1.35f, -1.0f, 0.24f, 0.24f}),
    KEEL(MECH_UPPER_COVER, ARMOUR, Y, {0, 0, 0, 0.3f, 0.1f,  0, -0.62f, -0.27f, 0.46f, 0.14f}),
    KEEL(MECH_LOWER_COVER, ARMOUR, Y, {0, 0, 0, 0.22f, 0.1f,  0, 0.72f, -0.42f, 0.46f, 0.14f}),
    PIPE(FOOT, CHASSIS, X, {-0.4f, 0, 0, 0.34f, 0.34f,  0.4f, 0, 0, 0.34f, 0.34f}, ONE),
    KEEL(FOOT, ARMOUR, Z, {0, -0.45f, -0.6f, 0.42f, 0.42f,  0, -0.38f, 0.3f, 0.62f, 0.52f,  0, -0.62f, 1.25f, 0.42f, 0.28f}),
    KEEL(FOOT, GILT, Z, {0, -0.62f, 1.1f, 0.24f, 0.26f,  0, -0.62f, 1.6f, 0.17f, 0.2f,  0, -0.88f, 2.2f, 0.02f, 0.02f}),
    KEEL(FOOT, ACCENTED, Z, {0.42f, -0.62f, 0.3f, 0.25f, 0.27f,  0.7f, -0.64f, 1.1f, 0.18f, 0.22f,  0.9f, -0.88f, 1.75f, 0.02f, 0.02f}),
    KEEL(FOOT, ACCENTED, Z, {0.22f, -0.55f, -0.4f, 0.18f, 0.33f,  0.28f, -0.6f, -1.0f, 0.13f, 0.2f,  0.32f, -0.88f, -1.6f, 0.02f, 0.02f}),

    PIPE(NOZZLE, GILT, Y, {0, 0.1f, 0, 0.52f, 0.52f,  0, -0.12f, 0, 0.52f, 0.52f}),
    PIPE(NOZZLE, HOT_THROAT, Y, {0, -0.1f, 0, 0.26f, 0.26f,  0, -0.4f, 0, 0.36f, 0.36f,  0, -0.75f, 0, 0.52f, 0.52f}),
    PIPE(NOZZLE, HOT_LIP, Y, {0, -0.75f, 0, 0.52f, 0.52f,  0, -1.25f, 0, 0.63f, 0.63f}),
    PIPE(NOZZLE, CHASSIS, Y, {0, -1.2f, 0, 0.55f, 0.55f,  0, -1.26f, 0, 0.55f, 0.55f}),
    PIPE(MECH_RAM, PISTON, Y, {0, 0, 0, 0.08f, 0.08f,  0, -1, 0, 0.06f, 0.06f}),
};

/// The left's, from its parent.
static const struct { const char *name; int parent; Vec3 offset; } bones[MECH_BONES] = {
    [HIPS] = {"Hips", -1, {0, 0, 0}}, [CHEST] = {"Spine2", HIPS, {0, 0.7f, 0}}, [HEAD] = {"Head", CHEST, {0, 3.4f, 1.05f}},
    [ARM] = {"Arm", CHEST, {2.45f, 2.7f, 0}}, [FOREARM] = {"ForeArm", ARM, {0, -2.4f, 0}}, [HAND] = {"Hand", FOREARM, {0, -2.7f, 0}},
    [THIGH] = {"UpLeg", HIPS, {1.25f, -0.1f, 0}}, [SHIN] = {"Leg", THIGH, {0, -3.1f, 0}}, [FOOT] = {"Foot", SHIN, {0, -3.25f, 0}},
    [NOZZLE] = {"Nozzle", CHEST, {0.95f, 1.05f, -1.95f}}, [MECH_RAM] = {"Ram", CHEST, {1.62f, 1.6f, -1.6f}},
    [MECH_UPPER_COVER] = {"UpperCover", SHIN, {0, -0.68f, -0.8f}}, [MECH_LOWER_COVER] = {"LowerCover", SHIN, {0, -2.05f, -0.65f}},
};

/// Armour, accents, chassis and gilding; then how thick it all is, and how long its legs.
static const struct { Colour colours[GILT + 1]; float girth, legs; } builds[FRAME_KINDS] = {
    {{TINTED | 0xffffff, 0x4a505c, 0x2a2c32, 0xd0a040}, 1, 1},
    {{0x2c2d33, 0xd8ceb4, 0x202024, 0xe0ac38}, 1.2f, 0.95f},
    {{0xe8eaee, 0x363c4c, 0x24262e, 0xc8b070}, 0.88f, 1.17f},
};
// clang-format on

static int left_of(int bone) {
    return bone < ARM ? bone : bone - (bone - ARM) % 2;
}

int mech_bone_parent(int bone) {
    int parent = bones[left_of(bone)].parent;
    return parent < ARM ? parent : parent + bone - left_of(bone);
}

static Vec3 scale_of(FrameId frame, int bone) {
    float girth = left_of(bone) == HEAD ? 1.12f : builds[frame].girth;
    bool is_leg = left_of(bone) == THIGH || left_of(bone) == SHIN || bone >= MECH_UPPER_COVER;
    return v3(bone == left_of(bone) ? girth : -girth,
              is_leg                  ? builds[frame].legs
              : left_of(bone) == HEAD ? girth
                                      : 1,
              girth);
}

typedef struct Placing {
    const FrameModel *model;
    FrameId frame;
} Placing;

static int place_plate(const void *context, int bone, int side, FrayMatrix *matrix) {
    const Placing *placing = context;
    if (side && bone < ARM)
        return -1;
    *matrix = affine_of(placing->model->joints[bone + side], NO_ROTATION, scale_of(placing->frame, bone + side));
    return bone + side;
}

static void find_joints(FrameModel *model, FrameId frame) {
    model->joints[HIPS] = v3(0, 1 + 6.35f * builds[frame].legs, 0);
    for (int bone = CHEST; bone < MECH_BONES; bone++) {
        Vec3 offset = bones[left_of(bone)].offset, scale = scale_of(frame, left_of(mech_bone_parent(bone)));
        model->joints[bone] =
            v3_add(model->joints[mech_bone_parent(bone)],
                   v3(offset.x * (bone == left_of(bone) ? scale.x : -scale.x), offset.y * scale.y, offset.z * scale.z));
    }
    for (Hardpoint hardpoint = 0; hardpoint < HARDPOINTS; hardpoint++) {
        int is_right = hardpoint % 2 == 0, bone = hardpoint <= HAND_LEFT       ? HAND + is_right
                                                  : hardpoint <= SHOULDER_LEFT ? CHEST
                                                                               : THIGH + is_right;
        Vec3 offset = hardpoint <= HAND_LEFT       ? v3(0, -0.55f, 0.75f)
                      : hardpoint <= SHOULDER_LEFT ? v3(2.0f, 4.55f, -0.7f)
                                                   : v3(1.3f, -1.35f, 0.05f);
        FrayQuat turn = quat_about(v3(hardpoint <= HAND_LEFT ? PI / 2 : hardpoint <= SHOULDER_LEFT ? 0 : -1.15f, 0, 0));
        offset.x *= builds[frame].girth * (is_right ? -1.0f : 1.0f);
        FrayMatrix place = affine_of(v3_add(model->joints[bone], offset), turn,
                                     v3_scale(v3(1, 1, 1), hardpoint >= LEG_RIGHT ? 0.68f : 1));
        model->hardpoints[hardpoint] = (FraySocket){bone, place, place};
    }
}

bool mech_skeleton_add(FrayModel *model, const Vec3 *joints, int count) {
    for (int bone = 0; bone < count; bone++) {
        int parent = mech_bone_parent(bone);
        FrayNode node = {
            "", parent, parent < 0 ? joints[bone] : v3_sub(joints[bone], joints[parent]), {1, 1, 1}, NO_ROTATION};
        snprintf(node.name, sizeof node.name, "%s%s",
                 bone < ARM              ? ""
                 : bone == left_of(bone) ? "Left"
                                         : "Right",
                 bones[left_of(bone)].name);
        if (!fray_list_push(&model->nodes, node) ||
            !fray_list_push(&model->joints, (FrayJoint){bone, affine_move(v3_scale(joints[bone], -1)), true}))
            return false;
    }
    model->bone_count = count;
    return true;
}

bool frame_model_build(FrameModel *model, FrameId frame, FrayError *error) {
    const Colour *own = builds[frame].colours;
    const Colour colours[COATINGS] = {own[ARMOUR], own[ACCENTED], own[CHASSIS],      own[GILT], 0xc4c8d0, 0xb02420,
                                      0xff1810,    0xff9020,      TINTED | 0xffffff, 0xff4020,  0xc09848, 0x50609c};
    find_joints(model, frame);
    return (machine_forge(&model->machine,
                          &(Forging){PARTS(plates), colours, (int)frame, place_plate, &(Placing){model, frame}}) &&
            mech_skeleton_add(model->machine.mesh.model, model->joints, MECH_BONES)) ||
           fray_fail_memory(error);
}

FrayWearer *frame_wearer(FrameId frame, FrayError *error) {
    FrameModel model = {0};
    FrayModel *copy = frame_model_build(&model, frame, error) ? fray_model_copy(model.machine.mesh.model, error) : NULL;
    machine_free(&model.machine);
    for (size_t i = 0; copy && i < copy->parts.count; i++)
        copy->parts.items[i].surface.images[FRAY_TEXTURE_COLOUR] = -1;
    return fray_wearer_create(copy, frame_defs[frame].name, NULL, error);
}
