// The town's knitted dolls and the pilot: one rig, one set of poses, and a mould for each thing worn (CITY-PPL-1, 2).
#include "client/town/models.h"

#include "base/affine.h"
#include "client/mech/models.h"

/// The first bones of a frame's rig, so that gear fits the pilot as it does a frame.
enum {
    HIPS,
    CHEST,
    HEAD,
    ARM,
    FOREARM = ARM + 2,
    HAND = FOREARM + 2,
    THIGH = HAND + 2,
    SHIN = THIGH + 2,
    FOOT = SHIN + 2,
    JOINTS = FOOT + 2
};
enum { FRAMES = 12, KNIT_SIDE = 64, TYPES = 20 };

#define FIRST ARMOUR
#define SECOND ACCENTED
#define THIRD HOT_THROAT
#define IN(mould) .only = 1 << (mould)

// clang-format off
/// From its parent, on the left.
static const Vec3 offsets[JOINTS] = {
    [HIPS] = {0, 0.92f, 0}, [CHEST] = {0, 0.12f, 0}, [HEAD] = {0, 0.43f, 0}, [ARM] = {0.23f, 0.35f, 0}, [FOREARM] = {0, -0.27f, 0},
    [HAND] = {0, -0.25f, 0}, [THIGH] = {0.1f, -0.04f, 0}, [SHIN] = {0, -0.41f, 0}, [FOOT] = {0, -0.39f, 0},
};

static const Plate plates[] = {
    HULL(CHEST, FIRST, Y, {0, -0.08f, 0, 0.19f, 0.13f,  0, 0.32f, 0, 0.21f, 0.14f,  0, 0.43f, 0, 0.1f, 0.08f}, IN(TOWN_PERSON)),
    HULL(HEAD, THIRD, Y, {0, -0.02f, 0, 0.07f, 0.07f,  0, 0.07f, 0.01f, 0.125f, 0.125f,  0, 0.2f, 0.01f, 0.125f, 0.13f,  0, 0.28f, 0, 0.07f, 0.07f}, IN(TOWN_PERSON)),
    HULL(ARM, FIRST, Y, {0, 0.05f, 0, 0.06f, 0.065f,  0, -0.29f, 0, 0.055f, 0.055f}, IN(TOWN_PERSON)),
    HULL(THIGH, SECOND, Y, {0, 0.12f, 0, 0.1f, 0.12f,  0, -0.43f, 0, 0.072f, 0.075f}, IN(TOWN_PERSON)),
    HULL(FOREARM, FIRST, Y, {0, 0.02f, 0, 0.053f, 0.053f,  0, -0.24f, 0, 0.046f, 0.046f}, IN(TOWN_LIMBS)),
    HULL(SHIN, SECOND, Y, {0, 0.02f, 0, 0.07f, 0.072f,  0, -0.4f, 0, 0.055f, 0.055f}, IN(TOWN_LIMBS)),
    HULL(FOOT, THIRD, Z, {0, -0.03f, -0.07f, 0.06f, 0.05f,  0, -0.04f, 0.17f, 0.055f, 0.04f}, IN(TOWN_LIMBS)),
    HULL(HEAD, FIRST, Y, {0, 0.12f, -0.035f, 0.13f, 0.11f,  0, 0.24f, -0.005f, 0.132f, 0.135f,  0, 0.31f, 0, 0.07f, 0.07f}, .only = 3 << TOWN_HAIR),
    HULL(HEAD, FIRST, Y, {0, -0.12f, -0.11f, 0.11f, 0.045f,  0, 0.16f, -0.06f, 0.145f, 0.09f}, IN(TOWN_LONG_HAIR)),
    BLADE(HEAD, CHASSIS, {0.05f, 0.02f,  0.145f, 0.15f,  0.125f, 0.175f,  0.125f, 0.125f}, .only = 3 << TOWN_HAIR),
    HULL(HAND, SECOND, Y, {0, 0.02f, 0, 0.04f, 0.045f,  0, -0.1f, 0, 0.035f, 0.05f}, .only = 3 << TOWN_HAIR),
    HULL(HEAD, FIRST, Y, {0, 0.22f, 0, 0.14f, 0.145f,  0, 0.33f, 0, 0.115f, 0.12f}, IN(TOWN_CAP)),
    HULL(HEAD, FIRST, Z, {0, 0.23f, 0.1f, 0.1f, 0.012f,  0, 0.22f, 0.25f, 0.08f, 0.01f}, IN(TOWN_CAP)),
    HULL(HEAD, FIRST, Y, {0, 0.21f, 0, 0.19f, 0.2f,  0, 0.24f, 0, 0.145f, 0.15f,  0, 0.35f, 0, 0.09f, 0.1f}, IN(TOWN_HELMET)),
    HULL(HEAD, FIRST, Y, {0, 0.23f, 0, 0.125f, 0.125f,  0, 0.42f, 0, 0.13f, 0.13f,  0, 0.5f, 0, 0.17f, 0.17f}, IN(TOWN_TOQUE)),
    HULL(HIPS, FIRST, Y, {0, 0.08f, 0, 0.2f, 0.14f,  0, -0.42f, 0, 0.27f, 0.25f}, IN(TOWN_SKIRT)),
    HULL(HIPS, FIRST, Y, {0.28f, 0.1f, 0, 0.045f, 0.15f,  0.3f, -0.18f, 0, 0.055f, 0.18f}, IN(TOWN_BAG), .is_single = true),
    HULL(CHEST, FIRST, Y, {0, 0, -0.22f, 0.16f, 0.1f,  0, 0.36f, -0.2f, 0.14f, 0.08f}, IN(TOWN_PACK)),

    HULL(HIPS, CHASSIS, Y, {0, -0.12f, 0, 0.17f, 0.13f,  0, 0.16f, 0, 0.16f, 0.12f}, IN(TOWN_PILOT)),
    KEEL(CHEST, FIRST, Y, {0, 0, 0, 0.18f, 0.15f,  0, 0.3f, 0.01f, 0.25f, 0.2f,  0, 0.44f, 0, 0.17f, 0.13f}, IN(TOWN_PILOT)),
    HULL(CHEST, CHASSIS, Y, {0, 0.02f, -0.23f, 0.16f, 0.08f,  0, 0.42f, -0.22f, 0.18f, 0.09f}, IN(TOWN_PILOT)),
    PIPE(CHEST, SECOND, Y, {0.15f, -0.1f, -0.3f, 0.08f, 0.08f,  0.14f, 0.02f, -0.3f, 0.06f, 0.06f,  0.13f, 0.36f, -0.3f, 0.07f, 0.07f}, IN(TOWN_PILOT)),
    KEEL(HEAD, FIRST, Y, {0, 0, 0, 0.11f, 0.12f,  0, 0.12f, 0.01f, 0.145f, 0.165f,  0, 0.26f, 0, 0.13f, 0.15f,  0, 0.33f, -0.01f, 0.07f, 0.08f}, IN(TOWN_PILOT)),
    HULL(HEAD, EMBER, Z, {0, 0.17f, 0.05f, 0.135f, 0.035f,  0, 0.16f, 0.18f, 0.07f, 0.03f}, IN(TOWN_PILOT)),
    HULL(ARM, SECOND, Y, {0, 0.11f, 0, 0.07f, 0.08f,  0, 0.02f, 0, 0.115f, 0.12f,  0, -0.1f, 0, 0.1f, 0.1f}, IN(TOWN_PILOT)),
    HULL(ARM, CHASSIS, Y, {0, 0, 0, 0.06f, 0.06f,  0, -0.29f, 0, 0.055f, 0.055f}, IN(TOWN_PILOT)),
    HULL(FOREARM, FIRST, Y, {0, 0.02f, 0, 0.07f, 0.075f,  0, -0.23f, 0, 0.065f, 0.065f}, IN(TOWN_PILOT)),
    HULL(HAND, CHASSIS, Y, {0, 0.03f, 0, 0.045f, 0.05f,  0, -0.1f, 0, 0.045f, 0.055f}, IN(TOWN_PILOT)),
    KEEL(THIGH, FIRST, Y, {0, 0.04f, 0, 0.1f, 0.125f,  0, -0.38f, 0, 0.085f, 0.1f}, IN(TOWN_PILOT)),
    KEEL(SHIN, SECOND, Y, {0, 0.07f, 0.03f, 0.08f, 0.1f,  0, -0.06f, 0.03f, 0.085f, 0.105f}, IN(TOWN_PILOT)),
    KEEL(SHIN, FIRST, Y, {0, -0.05f, 0, 0.08f, 0.1f,  0, -0.38f, 0, 0.09f, 0.105f}, IN(TOWN_PILOT)),
    HULL(FOOT, CHASSIS, Z, {0, -0.02f, -0.1f, 0.08f, 0.06f,  0, -0.04f, 0.2f, 0.07f, 0.04f}, IN(TOWN_PILOT)),
    // On the right alone: the hook, and the carbine.
    BLADE(FOREARM + 1, PISTON, {0, 0.02f,  -0.07f, -0.05f,  -0.15f, -0.2f,  -0.08f, -0.34f}, IN(TOWN_PILOT)),
    HULL(HAND + 1, CHASSIS, Y, {0, 0.16f, 0.08f, 0.025f, 0.05f,  0, -0.25f, 0.08f, 0.03f, 0.055f,  0, -0.5f, 0.09f, 0.015f, 0.02f}, IN(TOWN_PILOT)),
};

static const PersonLook types[TYPES] = {
    {0xe8ecf0, 0x30343c, 0, BARE, TOWN_BAG, .has_sleeves = true},                 // Office workers
    {0x90b0d8, 0x484038, 0, BARE, BARE, .has_sleeves = true},
    {0x242c44, 0x242c44, 0x18181c, TOWN_HELMET, TOWN_BAG, .has_sleeves = true},   // Banker
    {0x8c2030, 0x28282c, 0, BARE, TOWN_BAG, true, .has_skirt = true},             // Businesswoman
    {0xf07818, 0x38507c, 0xf8d020, .hat = TOWN_HELMET},                           // Builder
    {0x203460, 0x18243c, 0x18243c, TOWN_CAP, .has_sleeves = true},                // Police
    {0x68c0c0, 0x68c0c0, 0xffffff, .hat = TOWN_CAP},                              // Nurse
    {0xf4f4f0, 0x585858, 0xffffff, TOWN_TOQUE, .has_sleeves = true},              // Cook
    {0xf04080, 0x202024, .has_shorts = true}, {0x60e040, 0x2848a0, .has_shorts = true}, // Joggers
    {0x28b0c8, 0xc8b488, 0xe8d8a0, TOWN_HELMET, TOWN_BAG, .has_shorts = true},    // Tourist
    {0x781c30, 0x405880, 0, BARE, TOWN_PACK, .has_sleeves = true},                // Graduate students
    {0xd8a830, 0x2c3c54, 0, BARE, TOWN_PACK, .has_sleeves = true},
    {0x785028, 0x785028, 0x785028, TOWN_CAP, TOWN_PACK, .has_shorts = true},      // Courier
    {0xa890b0, 0x686050, 0x787060, TOWN_CAP, .has_sleeves = true, .hair = 0xd8d8d8}, // Retiree
    {0x303034, 0x708048, 0xd83020, TOWN_CAP, .has_shorts = true},                 // Skater
    {0x385888, 0x385888, .has_sleeves = true},                                    // Mechanic
    {0xf8f8f8, 0xf0f0f0, 0, BARE, TOWN_BAG, .has_sleeves = true},                 // Doctor
    {0x201c24, 0x201c24, 0x502868, TOWN_HELMET, TOWN_PACK, .has_sleeves = true},  // Musician
    {0x78a0d0, 0x304068, 0x304068, TOWN_CAP, TOWN_BAG, .has_shorts = true},       // Mail carrier
};

/// In radians. `whirl` is how many times the arms go right round.
typedef struct Movement {
    float stride, knee, swing, elbow, lean, bob_m, look, spread, whirl;
} Movement;

static const Movement clips[FOLK_CLIPS] = {
    [FOLK_IDLE] = {0, 0, 0.04f, 0.15f, 0, 0.005f, 0.6f, 0.08f, 0},
    [FOLK_WALK] = {0.45f, 0.7f, 0.4f, 0.3f, 0.03f, 0.02f, 0, 0.08f, 0},
    [FOLK_RUN] = {0.85f, 1.5f, 0.9f, 1.4f, 0.22f, 0.05f, 0, 0.15f, 0},
    [FOLK_DEAD] = {.spread = 1.1f},
    [FOLK_SLIP] = {0.7f, 0.9f, 0, 0.3f, -0.5f, 0.02f, 0, 0.5f, 1},
    [FOLK_FALL] = {0.6f, 1.2f, 0.9f, 0.6f, 0, 0, 0.3f, 1.7f, 0},
    [FOLK_GUARD] = {0, 0, 0.02f, 0.4f, 0.04f, 0.005f, 0, 0.15f, 0},
    [FOLK_CHARGE] = {0.85f, 1.4f, 0.7f, 1.3f, 0.2f, 0.04f, 0, 0.15f, 0},
    [FOLK_FLY] = {0.15f, 0.9f, 0.05f, 0.6f, 0.15f, 0, 0, 0.45f, 0},
};
// clang-format on

PersonLook person_look(int number) {
    static const Colour skins[] = {0xf4d0b0, 0xe0b088, 0xc08858, 0x8c5c38, 0x5c3c28},
                        hairs[] = {0x201814, 0x503018, 0xc89848, 0x983818, 0x282420, 0x909090},
                        wools[] = {0xc83830, 0xe89828, 0x48884c, 0x3868b8, 0x8848a0,
                                   0xe8e0d0, 0x383c44, 0xe888a0, 0x38a8a0, 0x786048};
    FrayRandom random = {(uint64_t)number + 77};
#define ANY(table) (table)[fray_random_int(&random, 0, COUNT_OF(table) - 1)]
    PersonLook look = types[number % TYPES];
    if (number >= TYPES) {
        look.top = ANY(wools);
        look.legs = colour_mix(ANY(wools), 0x202838, 0.55f);
        look.hat_colour = ANY(wools);
        look.hat = number % 4 ? BARE : TOWN_CAP;
        look.has_skirt = number % 5 == 1;
    }
    look.skin = ANY(skins);
    look.hair = look.hair ? look.hair : ANY(hairs);
    look.shoes = colour_mix(ANY(wools), 0x181410, 0.7f);
#undef ANY
    look.haircut = look.has_skirt || fray_random_chance(&random, 0.3f) ? TOWN_LONG_HAIR : TOWN_HAIR;
    look.height = fray_random_float(&random, 0.91f, 1.08f);
    look.girth = fray_random_float(&random, 0.92f, 1.3f);
    return look;
}

static bool is_right(int bone) {
    return bone >= ARM && (bone - ARM) % 2;
}

static Vec3 offset_of(int bone) {
    Vec3 offset = offsets[bone - is_right(bone)];
    return v3(is_right(bone) ? -offset.x : offset.x, offset.y, offset.z);
}

static void pose(PersonClip id, float phase, FrayMatrix *bones) {
    const Movement *clip = &clips[id];
    float beat = TAU * phase, toppled = id == FOLK_DEAD ? powf(saturate(phase * 1.15f), 2) : 0;
    Vec3 turns[JOINTS] = {[HIPS] = {clip->lean - PI / 2 * toppled, 0, clip->look * 0.04f * sinf(beat)},
                          [HEAD] = {0, clip->look * sinf(beat), 0}};
    for (int side = 0; side < 2; side++) {
        float own = beat + PI * (float)side, out = side ? -1 : 1;
        turns[THIGH + side] = v3(-clip->stride * sinf(own) - 0.25f * clip->knee, 0, 0.2f * out * toppled);
        turns[SHIN + side].x = clip->knee * (0.5f + 0.5f * cosf(own + 0.5f));
        turns[ARM + side] =
            v3(clip->swing * sinf(own) + clip->whirl * own, 0, out * clip->spread * (id == FOLK_DEAD ? toppled : 1));
        turns[FOREARM + side].x = -clip->elbow;
    }
    if (id >= FOLK_GUARD) { // The carbine is held level.
        turns[ARM + 1] = v3(-0.5f - clip->lean, 0, -0.1f);
        turns[FOREARM + 1].x = -1.07f;
    }
    for (int bone = 0; bone < JOINTS; bone++) {
        Vec3 offset =
            bone ? offset_of(bone)
                 : v3(0, lerp(offsets[HIPS].y + clip->bob_m * (cosf(2 * beat) - 1), 0.14f, toppled), -0.8f * toppled);
        FrayMatrix own = affine_of(offset, quat_from_euler(v3_scale(turns[bone], 1 / DEGREES)), v3(1, 1, 1));
        bones[bone] = bone ? affine_mul(bones[mech_bone_parent(bone)], own) : own;
    }
}

void person_pose(Casting *casting, PersonClip clip, float phase) {
    casting_pose(casting, (int)clip * FRAMES, FRAMES, phase, clip != FOLK_DEAD);
}

/// With joints, each plate is put where it is at rest.
static int place_plate(const void *joints, int bone, int side, FrayMatrix *matrix) {
    if (side && (bone < ARM || is_right(bone)))
        return -1;
    if (joints)
        *matrix = affine_move(((const Vec3 *)joints)[bone + side]);
    return bone + side;
}

/// A doll is soft, so corners that meet share a normal. Its stitches are a few centimetres long.
static void soften(FrayModel *model) {
    Vec3 *sums = fray_allocate(model->vertices.count + 1, sizeof *sums, NULL);
    for (size_t i = 0; sums && i < model->vertices.count; i++)
        FOR_EACH (const FrayModelVertex, other, model->vertices)
            if (v3_distance(other->point, model->vertices.items[i].point) < 1e-4f &&
                *other->joints == *model->vertices.items[i].joints)
                sums[i] = v3_add(sums[i], other->normal);
    for (size_t i = 0; sums && i < model->vertices.count; i++) {
        FrayModelVertex *vertex = &model->vertices.items[i];
        vertex->normal = v3_length(sums[i]) > 0.1f ? v3_unit(sums[i]) : vertex->normal;
        vertex->u *= 24;
        vertex->v *= 24;
    }
    free(sums);
}

static bool paint_knit(GearTexture *knit) {
    if (!fray_picture_create(KNIT_SIDE, KNIT_SIDE, &knit->picture, NULL))
        return false;
    for (int i = 0; i < 4 * KNIT_SIDE * KNIT_SIDE; i++) {
        int x = i / 4 % 16, y = i / 4 / KNIT_SIDE;
        float across = fabsf((float)x - 7.5f) / 8,
              yarn = sinf(PI * across) * fabsf(sinf(PI * ((float)y / 16 - 0.8f * across)));
        knit->picture.pixels[i] = (uint8_t)(200 + 55 * sqrtf(yarn));
    }
    return true;
}

bool person_moulds_build(Mould moulds[TOWN_MOULDS], GearTexture *knit, GearTexture *armour) {
    enum { COUNT = FOLK_CLIPS * FRAMES * JOINTS };
    FrayMatrix *baked = fray_allocate(COUNT, sizeof *baked, NULL);
    bool is_built = baked && paint_knit(knit);
    for (int frame = 0; is_built && frame < FOLK_CLIPS * FRAMES; frame++)
        pose((PersonClip)(frame / FRAMES), (float)(frame % FRAMES) / FRAMES, baked + (size_t)frame * JOINTS);
    for (int id = TOWN_PERSON; is_built && id <= TOWN_PILOT; id++) {
        moulds[id] =
            (Mould){.texture = id == TOWN_PILOT ? armour : knit, .bone_count = JOINTS, .is_matt = id != TOWN_PILOT};
        is_built = palette_set(&moulds[id].poses, baked, COUNT) &&
                   mould_forge(&moulds[id], (Forging){plates, COUNT_OF(plates), .variant = id, place_plate});
        if (is_built && id != TOWN_PILOT)
            soften(moulds[id].mesh.model);
    }
    free(baked);
    return is_built;
}

FrayWearer *pilot_wearer(FrayError *error) {
    static const Colour colours[COATINGS] = {0x8890a0, 0xe08020, 0x26262c, [PISTON] = 0xb4b8c0, [EMBER] = 0x50e0ff};
    Vec3 joints[JOINTS] = {0};
    Machine machine;
    for (int bone = 0; bone < JOINTS; bone++)
        joints[bone] = v3_add(offset_of(bone), bone ? joints[mech_bone_parent(bone)] : v3(0, 0, 0));
    bool is_built =
        machine_forge(&machine, &(Forging){plates, COUNT_OF(plates) - 1, colours, TOWN_PILOT, place_plate, joints}) &&
        mech_skeleton_add(machine.mesh.model, joints, JOINTS);
    FrayModel *copy = is_built || fray_fail_memory(error) ? fray_model_copy(machine.mesh.model, error) : NULL;
    machine_free(&machine);
    if (copy)
        copy->parts.items->surface.images[FRAY_TEXTURE_COLOUR] = -1;
    return fray_wearer_create(copy, form_defs[FORM_PILOT].name, NULL, error);
}
