// The riftling's mesh, and its clips, which are baked for the vertex shader (MON-13 and 17).
#include "client/monsters/models.h"

#include "base/affine.h"

#define THIGH_M 0.75f
#define SHIN_M 1.0f
#define TAIL_M 0.62f

/// From the arms on, the right follows the left.
enum {
    BODY,
    HEAD,
    JAW,
    TAIL,
    BARB = TAIL + 2,
    ARM,
    SCYTHE = ARM + 2,
    THIGH = SCYTHE + 2,
    SHIN = THIGH + 4,
    BONES = SHIN + 4
};
enum { FRAMES = 16 };

/// Lengths are in metres and angles in radians. The origin is 1.2 m above its feet.
typedef struct Clip {
    float per_s, cycle_m; ///< It goes by time; or with the second, by distance.
    bool loops;
    float drop_m, rear, roll, bob_m;
    float stride_m, lift_m, sidestep_m, tuck_m;
    float offsets[4]; ///< Of each leg in the cycle.
    float gape, raise, slash, lash;
} Clip;

#define GALLOP                                                                                                         \
    { 0, 0.12f, 0.5f, 0.62f }
#define TROT                                                                                                           \
    { 0, 0.5f, 0.5f, 0 }

// clang-format off
static const Clip clips[RIFT_CLIPS] = {
    [RIFT_FALL] = {2.2f, 0, true, 0, 0.35f, 0.25f, 0, 0.45f, 0.2f, 0, 0.35f, TROT, 0.6f, 1.1f, 0.5f, 0.5f},
    [RIFT_IDLE] = {0.6f, 0, true, 0.1f, 0.1f, 0, 0.04f, .offsets = TROT, 0.1f, 0.3f, 0.06f, 0.2f},
    [RIFT_SCREAM] = {1.1f, 0, false, -0.15f, 0.75f, 0, 0.02f, .offsets = TROT, 1, 1.5f, 0.1f, 0.5f},
    [RIFT_RUN] = {0, 6.5f, true, 0.15f, -0.12f, 0, 0.17f, 0.95f, 0.45f, 0, 0, GALLOP, 0.4f, 0.25f, 0.25f, 0.15f},
    [RIFT_WALK] = {0, 2.4f, true, 0.08f, 0.05f, 0, 0.04f, 0.6f, 0.25f, 0, 0, TROT, 0.15f, 0.35f, 0.12f, 0.25f},
    [RIFT_STALK] = {0, 2.8f, true, 0.5f, -0.2f, 0, 0.02f, 0.7f, 0.15f, 0, 0, TROT, 0.1f, 0.1f, 0.05f, 0.35f},
    [RIFT_CRAWL] = {1.5f, 0, true, 0.65f, -0.25f, 0, 0.03f, 0.06f, 0.02f, 0, 0, TROT, 0.5f, 0.7f, 0.05f, 0.6f},
    [RIFT_DODGE] = {0, 4, true, 0.45f, -0.1f, 0.15f, 0.1f, 0.5f, 0.3f, 0.35f, 0, {0, 0.5f, 0.1f, 0.6f}, 0.2f, 0.2f, 0.1f, 0.5f},
    [RIFT_LEAP] = {1.3f, 0, false, 0, 0.45f, 0, 0, 0.7f, 0, 0, 0.4f, {0.5f, 0.5f, 0, 0}, 1, 1.7f, 0.15f, 0.1f},
    [RIFT_CLIMB] = {0, 3.5f, true, 0.5f, -0.15f, 0.08f, 0.05f, 0.8f, 0.3f, 0, 0, TROT, 0.3f, 0.7f, 0.6f, 0.4f},
    [RIFT_HIT] = {3.5f, 0, false, 0.3f, 0.5f, 0.5f, 0.05f, .offsets = TROT, 0.9f, 1.2f, 0.3f, 0.7f},
    [RIFT_DEATH] = {2, 0, false, 0.85f, -0.2f, 1.9f, 0, 0.2f, 0, 0, 0.75f, TROT, 0.8f, -0.3f, 0.1f, 0.2f},
    [RIFT_CLAW] = {4, 0, true, 0.45f, 0.1f, 0.1f, 0.08f, .offsets = TROT, 0.8f, 0.9f, 0.95f, 0.5f},
};

static const Plate plates[] = {
    KEEL(BODY, ARMOUR, Z, {0, 0, -0.85f, 0.16f, 0.18f,  0, 0.02f, -0.45f, 0.34f, 0.34f,  0, 0.05f, 0, 0.27f, 0.28f,  0, 0.25f, 0.5f, 0.42f, 0.46f,  0, 0.55f, 0.9f, 0.2f, 0.22f}),
    PIPE(BODY, EMBER, Z, {0, -0.1f, -0.55f, 0.14f, 0.14f,  0, -0.1f, -0.1f, 0.33f, 0.27f,  0, 0.03f, 0.45f, 0.34f, 0.33f,  0, 0.25f, 0.8f, 0.12f, 0.12f}),
    KEEL(BODY, ACCENTED, Z, {0, 0.62f, 0.62f, 0.2f, 0.1f,  0, 0.66f, 0.2f, 0.42f, 0.17f}, .copies = 2, .step = {0, -0.16f, -0.4f}),
    BLADE(BODY, ACCENTED, {0, 0.04f,  0.4f, 0.7f,  -0.1f, 1.15f,  0.12f, 0.65f}, .copies = 2, .step = {0, -0.16f, -0.4f}),
    KEEL(HEAD, ARMOUR, Z, {0, 0.03f, -0.15f, 0.18f, 0.18f,  0, 0.08f, 0.2f, 0.27f, 0.23f,  0, 0, 0.6f, 0.16f, 0.12f,  0, -0.06f, 0.82f, 0.04f, 0.04f}),
    BLADE(HEAD, ACCENTED, {0.08f, 0.05f,  0.55f, 0.12f,  0.1f, 0.45f,  -0.75f, 0.72f,  -0.15f, 0.12f}, .euler = {0, -16, -20}),
    HULL(HEAD, EMBER, Z, {0.21f, 0.1f, 0.25f, 0.07f, 0.06f,  0.13f, 0.04f, 0.58f, 0.04f, 0.03f}),
    BLADE(HEAD, PISTON, {0.12f, 0.02f,  0.62f, -0.05f,  0.6f, -0.25f,  0.52f, -0.05f}, .copies = 1, .step = {0.03f, 0, -0.16f}),
    KEEL(JAW, RAM, Z, {0, 0, 0, 0.18f, 0.08f,  0, -0.04f, 0.35f, 0.15f, 0.07f,  0, 0.02f, 0.66f, 0.03f, 0.02f}),
    HULL(JAW, EMBER, Z, {0, 0.06f, 0.05f, 0.11f, 0.05f,  0, 0.04f, 0.45f, 0.06f, 0.03f}),
    KEEL(TAIL, ARMOUR, Z, {0, 0, -0.05f, 0.16f, 0.18f,  0, 0, 0.66f, 0.12f, 0.14f}),
    KEEL(TAIL + 1, ARMOUR, Z, {0, 0, -0.05f, 0.12f, 0.14f,  0, 0, 0.66f, 0.08f, 0.09f}),
    KEEL(BARB, ARMOUR, Z, {0, 0, -0.05f, 0.08f, 0.09f,  0, 0, 0.4f, 0.05f, 0.05f}),
    BLADE(BARB, EMBER, {0, 0.06f,  0.25f, 0.22f,  0.95f, 0.01f,  0.25f, -0.22f,  0.38f, 0.01f}),
    KEEL(ARM, ARMOUR, Z, {0, 0, -0.1f, 0.12f, 0.14f,  0, 0.03f, 0.3f, 0.12f, 0.15f,  0, 0, 0.8f, 0.07f, 0.08f}),
    BLADE(SCYTHE, ACCENTED, {0, 0.07f,  -0.2f, 0.08f,  0.45f, 0.24f,  1, 0.08f,  1.35f, -0.35f,  0.7f, -0.08f,  0.02f, -0.1f}),
    KEEL(THIGH, ARMOUR, Z, {0, 0, -0.1f, 0.12f, 0.15f,  0, 0.04f, 0.28f, 0.16f, 0.21f,  0, 0, 0.8f, 0.08f, 0.09f}),
    KEEL(THIGH + 2, ARMOUR, Z, {0, 0, -0.1f, 0.14f, 0.18f,  0, 0.04f, 0.28f, 0.19f, 0.27f,  0, 0, 0.8f, 0.08f, 0.1f}),
    KEEL(SHIN, RAM, Z, {0, 0, -0.15f, 0.04f, 0.04f,  0, 0.04f, 0.15f, 0.1f, 0.12f,  0, 0, 1.02f, 0.02f, 0.02f}),
    KEEL(SHIN + 2, RAM, Z, {0, 0, -0.25f, 0.04f, 0.04f,  0, 0.04f, 0.15f, 0.1f, 0.13f,  0, 0, 1.02f, 0.02f, 0.02f}),
};
// clang-format on

static FrayMatrix jointed(FrayMatrix parent, Vec3 joint, Vec3 turn) {
    return affine_mul(parent, affine_of(joint, quat_about(turn), v3(1, 1, 1)));
}

static void pose_legs(const Clip *clip, float phase, float ease_in, FrayMatrix *bones) {
    for (int leg = 0; leg < 4; leg++) {
        float out = leg % 2 ? -1 : 1, fore = leg < 2 ? 1 : -1,
              beat = TAU * ((clip->loops ? phase : 0) + clip->offsets[leg]);
        Vec3 hip = affine_point(&bones[BODY], v3(0.3f * out, 0, leg < 2 ? 0.3f : -0.5f));
        Vec3 foot = {0.75f * out + clip->sidestep_m * cosf(beat), -1.2f + clip->lift_m * max_float(sinf(beat), 0),
                     0.65f * fore - 0.1f - clip->stride_m * cosf(beat) * ease_in};
        foot = v3_lerp(foot, affine_point(&bones[BODY], v3(0.6f * out, -0.7f, foot.z)), clip->tuck_m * ease_in);
        foot = v3_add(hip, v3_limited(v3_sub(foot, hip), 0.98f * (THIGH_M + SHIN_M)));
        Vec3 bend = {0.7f * out, 0.6f, -0.6f * fore}, knee = fray_limb_joint(hip, foot, THIGH_M, SHIN_M, bend);
        bones[THIGH + leg] = limb_matrix(hip, knee, bend, THIGH_M, 1);
        bones[SHIN + leg] = limb_matrix(knee, foot, bend, SHIN_M, 1);
    }
}

/// One that does not loop eases from standing into its pose.
static void pose(const Clip *clip, float phase, FrayMatrix *bones) {
    float beat = TAU * phase, amount = clip->loops ? 1 : smoothstep(0, 0.4f, phase);
    bones[BODY] = jointed(NO_CHANGE, v3(0, clip->bob_m * sinf(beat) - clip->drop_m * amount, 0),
                          v3(-clip->rear * amount + 0.8f * clip->bob_m * cosf(beat), 0,
                             clip->roll * (clip->loops ? sinf(beat) : amount)));
    bones[HEAD] =
        jointed(bones[BODY], v3(0, 0.6f, 0.9f),
                v3(0.5f * clip->rear * amount - 0.3f * clip->gape * amount + 0.15f, 0.3f * clip->lash * sinf(beat), 0));
    bones[JAW] = jointed(bones[HEAD], v3(0, -0.14f, 0.08f),
                         v3(0.85f * clip->gape * amount * (1 + 0.12f * sinf(3 * beat)), 0, 0));
    FrayMatrix last = jointed(bones[BODY], v3(0, 0, -0.8f), v3(0, PI, 0));
    for (int i = 0; i < 3; i++)
        last = bones[TAIL + i] =
            jointed(last, v3(0, 0, i ? TAIL_M : 0), v3(-0.3f, clip->lash * sinf(beat - (float)i), 0));
    for (int side = 0; side < 2; side++) {
        float out = side ? -1 : 1, raise = clip->raise * amount + clip->slash * sinf(beat + PI * (float)side);
        bones[ARM + side] = jointed(jointed(bones[BODY], v3(0.36f * out, 0.45f, 0.6f), v3(0, 0.55f * out, 0)),
                                    v3(0, 0, 0), v3(-0.25f - 0.6f * raise, 0, 0));
        bones[SCYTHE + side] = jointed(bones[ARM + side], v3(0, 0, 0.78f), v3(1.35f - 0.35f * raise, -0.45f * out, 0));
    }
    pose_legs(clip, phase, amount, bones);
}

static int place_bone(const void *context, int bone, int side, FrayMatrix *matrix) {
    (void)context;
    (void)matrix;
    return side && bone < ARM ? -1 : bone + side;
}

bool riftling_build(Mould *mould) {
    enum { COUNT = RIFT_CLIPS * FRAMES * BONES };
    FrayMatrix *baked = fray_allocate(COUNT, sizeof *baked, NULL);
    for (int frame = 0; baked && frame < RIFT_CLIPS * FRAMES; frame++)
        pose(&clips[frame / FRAMES], (float)(frame % FRAMES) / FRAMES, baked + (size_t)frame * BONES);
    mould->bone_count = BONES;
    bool is_built = baked && palette_set(&mould->poses, baked, COUNT) &&
                    mould_forge(mould, (Forging){plates, COUNT_OF(plates), .place = place_bone});
    free(baked);
    return is_built;
}

float riftling_pace(RiftlingClip clip, float speed_mps) {
    return clips[clip].cycle_m > 0 ? speed_mps / clips[clip].cycle_m : clips[clip].per_s;
}

void riftling_pose(Casting *casting, RiftlingClip clip, float phase) {
    casting_pose(casting, (int)clip * FRAMES, FRAMES, phase, clips[clip].loops);
}
