// The built-in clips. Each is a table of waves on named bones, so it fits any skeleton that has those names.
#include "creature/creature.h"

#include "base/text.h"

#include <stdio.h>

/// Turns are in degrees: up, to the left, and leaning left. A lift is in the creature's heights. A drop of 1 brings the
/// root down to where the body lies on the ground.
typedef enum Channel { PITCH, YAW, ROLL, LIFT, DROP, CHANNELS } Channel;

typedef enum Shape {
    SINE,
    HUMP, ///< The upper half of a sine.
    EASE, ///< From nothing to its size, starting at `phase` and taking `cycles` of the clip.
} Shape;

typedef struct Wave {
    const char *bone;
    Channel channel;
    float size, cycles, phase, base;
    Shape shape;
} Wave;

typedef struct Motion {
    const char *name;
    float length_s; ///< For legs of the gait's usual length.
    int frame_count;
    float stride; ///< In lengths of leg, for the whole clip.
    bool is_once;
    Wave waves[26];
} Motion;

#define WAVE(name, ...)                                                                                                \
    { name, .channel = __VA_ARGS__ }

// clang-format off
#define TAIL(channel, size, cycles) \
    WAVE("tail", channel, size, cycles, 0), WAVE("tail_2", channel, size, cycles, -0.15f), \
    WAVE("tail_3", channel, 1.3f * (size), cycles, -0.3f), WAVE("tail_4", channel, 1.6f * (size), cycles, -0.45f)
#define PAW(leg, size, phase) WAVE(leg, PITCH, size, 1, phase), WAVE(leg "_foot", PITCH, -1.1f * (size), 1, (phase) + 0.25f, 0, HUMP)
#define TROT(size) PAW("front_left", size, 0), PAW("hind_right", size, 0), PAW("front_right", size, 0.5f), PAW("hind_left", size, 0.5f)

static const Motion quadruped[] = {
    {"idle", 2.4f, 16, .waves = {WAVE("chest", PITCH, 1.5f, 2), WAVE("head", YAW, 14, 1), WAVE("head", PITCH, 3, 2, 0.2f), TAIL(YAW, 7, 1)}},
    {"sniff", 1.8f, 24, .waves = {WAVE("chest", PITCH, 3, 1, 0, -2), WAVE("head", PITCH, 15, 1, 0, 2), WAVE("head", YAW, 20, 2, 0.1f),
                                  WAVE("nose", PITCH, 7, 6), TAIL(YAW, 5, 2)}},
    {"walk", 0.42f, 12, 2.3f, .waves = {TROT(34), WAVE("hips", YAW, 3.5f, 1), WAVE("chest", YAW, -7, 1), WAVE("head", YAW, 3.5f, 1),
                                        WAVE("hips", LIFT, 0.012f, 2, 0.25f, -0.012f), TAIL(YAW, 8, 1)}},
    {"turn", 0.4f, 12, .waves = {TROT(18), WAVE("hips", ROLL, 3, 1), WAVE("head", YAW, 5, 1), TAIL(YAW, 12, 1)}},
    {"run", 0.26f, 10, 6.4f, .waves = {PAW("front_left", 52, 0), PAW("front_right", 52, 0.07f), PAW("hind_left", 48, 0.5f), PAW("hind_right", 48, 0.56f),
                                       WAVE("hips", PITCH, 9, 1, 0.1f), WAVE("chest", PITCH, 8, 1), WAVE("head", PITCH, -10, 1),
                                       WAVE("hips", LIFT, 0.16f, 1, 0, 0.02f, HUMP), WAVE("tail", PITCH, 0, 0, 0, -12), TAIL(PITCH, 7, 1)}},
    {"limp", 0.5f, 12, 1.9f, .waves = {TROT(30), WAVE("hips", ROLL, 12, 1, 0, 4), WAVE("hips", LIFT, 0.1f, 1, 0.1f, -0.05f, HUMP),
                                       WAVE("chest", PITCH, 6, 1, 0.1f, -2), WAVE("head", PITCH, 10, 1, 0.4f, -5), TAIL(YAW, 6, 1)}},
    {"die", 0.9f, 16, 0, true, {WAVE("hips", ROLL, 92, 0.45f, 0, 0, EASE), WAVE("hips", DROP, 1, 0.45f, 0, 0, EASE), WAVE("hips", LIFT, 0.22f, 1, 0, 0, HUMP),
                                WAVE("head", PITCH, 22, 0.6f, 0.3f, 0, EASE), WAVE("front_left", PITCH, 30, 2.2f),
                                WAVE("front_right", PITCH, -24, 2.2f), WAVE("hind_left", PITCH, -30, 3.2f), WAVE("hind_right", PITCH, 20, 2.7f),
                                WAVE("tail", YAW, -16, 0.5f, 0.3f, 0, EASE), WAVE("tail_2", PITCH, 25, 0.5f, 0.4f, 0, EASE), WAVE("tail_3", PITCH, 30, 0.5f, 0.5f, 0, EASE)}},
};

#define LEG(side, size, phase) WAVE(side "UpLeg", PITCH, size, 1, phase, 0.2f * (size)), WAVE(side "Leg", PITCH, -1.5f * (size), 1, (phase) + 0.25f, -4, HUMP)
#define ARM(side, size, phase, bend) WAVE(side "Arm", PITCH, size, 1, phase), WAVE(side "ForeArm", PITCH, 0.4f * (size), 1, (phase) - 0.12f, bend)
#define STEP(leg, arm, bend) LEG("Left", leg, 0), LEG("Right", leg, 0.5f), ARM("Left", arm, 0.5f, bend), ARM("Right", arm, 0, bend)

static const Motion biped[] = {
    {"idle", 2.8f, 16, .waves = {WAVE("Spine1", ROLL, 3, 1), WAVE("Spine2", PITCH, 2.5f, 2), WAVE("Head", YAW, 12, 1, 0.2f), WAVE("Jaw", PITCH, 5, 2),
                                 ARM("Left", 5, 0, 8), ARM("Right", 5, 0.3f, 8)}},
    {"sniff", 2.4f, 16, .waves = {WAVE("Spine1", PITCH, 5, 1, 0, -9), WAVE("Spine2", YAW, 16, 1), WAVE("Head", YAW, 24, 1, 0.08f), WAVE("Jaw", PITCH, 6, 4, 0, 4)}},
    {"walk", 1, 16, 1.75f, .waves = {STEP(26, 22, 14), WAVE("Hips", LIFT, 0.012f, 2, 0.25f, -0.014f), WAVE("Hips", ROLL, 3, 1, 0.25f), WAVE("Spine2", YAW, 8, 1), WAVE("Head", YAW, -7, 1)}},
    {"turn", 0.8f, 12, .waves = {STEP(10, 8, 10), WAVE("Hips", ROLL, 4, 1, 0.25f)}},
    {"run", 0.6f, 12, 4.2f, .waves = {STEP(42, 44, 45), WAVE("Hips", LIFT, 0.025f, 2, 0.75f), WAVE("Spine1", PITCH, 3, 2, 0, -16), WAVE("Spine2", YAW, 12, 1),
                                      WAVE("Head", PITCH, 4, 2, 0, 14), WAVE("Jaw", PITCH, 9, 2, 0, -6)}},
    {"limp", 0.8f, 12, 1.2f, .waves = {LEG("Left", 18, 0), LEG("Right", 18, 0), WAVE("Hips", LIFT, 0.07f, 1, 0.25f, -0.01f, HUMP), WAVE("Spine1", ROLL, 9, 1),
                                       WAVE("LeftArm", ROLL, 14, 1, 0, -28), WAVE("RightArm", ROLL, 14, 1, 0.2f, 28)}},
    {"die", 1.1f, 16, 0, true, {WAVE("Hips", PITCH, 88, 0.7f, 0.1f, 0, EASE), WAVE("Hips", DROP, 1, 0.7f, 0.1f, 0, EASE), WAVE("Head", YAW, 35, 0.4f, 0.6f, 0, EASE),
                                WAVE("Jaw", PITCH, -16, 0.3f, 0, 0, EASE), WAVE("LeftArm", ROLL, -45, 0.6f, 0.2f, 0, EASE), WAVE("RightArm", ROLL, 55, 0.6f, 0.3f, 0, EASE),
                                WAVE("LeftUpLeg", PITCH, 24, 0.5f, 0, 0, HUMP), WAVE("RightUpLeg", PITCH, 36, 0.5f, 0, 0, HUMP)}},
    {"attack", 0.7f, 14, .waves = {WAVE("Spine1", PITCH, 16, 1, 0, -8), WAVE("Spine2", YAW, 18, 1), WAVE("Head", PITCH, 14, 1, -0.05f, 6), WAVE("Jaw", PITCH, -17, 1, 0.1f),
                                   WAVE("RightArm", PITCH, 48, 1, -0.05f, 62), WAVE("RightForeArm", PITCH, 25, 1, -0.15f, 25),
                                   WAVE("LeftArm", PITCH, 40, 1, -0.15f, 52), WAVE("LeftForeArm", PITCH, 25, 1, -0.25f, 25)}},
    {"crawl", 1.3f, 16, 1.4f, .waves = {WAVE("Hips", PITCH, 0, 0, 0, -68), WAVE("Hips", DROP, 0, 0, 0, 0.5f), WAVE("Head", PITCH, 6, 2, 0, 48), WAVE("Spine1", ROLL, 8, 1),
                                        WAVE("LeftArm", PITCH, 24, 1, 0, 108), WAVE("RightArm", PITCH, 24, 1, 0.5f, 108), LEG("Left", 16, 0.5f), LEG("Right", 16, 0)}},
};
// clang-format on

int fray_skeleton_add(FraySkeleton *skeleton, const char *name, const char *parent, Vec3 from, Vec3 to, float radius_m,
                      bool is_limb) {
    FrayBone *bone = &skeleton->bones[skeleton->count];
    *bone = (FrayBone){.parent = parent ? fray_skeleton_find(skeleton, parent) : -1, from, to, radius_m, is_limb};
    snprintf(bone->name, sizeof bone->name, "%s", name);
    return skeleton->count++;
}

static float value_at(const Wave *wave, float share) {
    if (wave->shape == EASE)
        return wave->base + wave->size * smoothstep(wave->phase, wave->phase + wave->cycles, share);
    float sine = sinf(TAU * (wave->cycles * share + wave->phase));
    return wave->base + wave->size * (wave->shape == HUMP ? max_float(sine, 0) : sine);
}

static FrayBonePose pose_at(const Motion *motion, const char *bone, float share, float height_m, float drop_m) {
    float values[CHANNELS] = {0};
    for (const Wave *wave = motion->waves; wave < motion->waves + COUNT_OF(motion->waves) && wave->bone; wave++)
        values[wave->channel] += fray_text_equal(wave->bone, bone) ? value_at(wave, share) : 0;
    FrayQuat rotation =
        quat_mul(quat_mul(quat_about(v3(0, values[YAW] * DEGREES, 0)), quat_about(v3(values[PITCH] * DEGREES, 0, 0))),
                 quat_about(v3(0, 0, values[ROLL] * DEGREES)));
    return fray_bone_pose(rotation, v3(0, values[LIFT] * height_m - values[DROP] * drop_m, 0));
}

bool fray_breed_animate(Breed *breed, FrayGait gait, CellBox box, float voxel_m, FrayError *error) {
    _Static_assert(COUNT_OF(quadruped) <= MAX_CLIPS && COUNT_OF(biped) <= MAX_CLIPS, "a breed has room for its clips");
    const FraySkeleton *skeleton = &breed->rig.skeleton;
    bool is_biped = gait == FRAY_GAIT_BIPED;
    const Motion *motions = is_biped ? biped : quadruped;
    int count = is_biped ? COUNT_OF(biped) : COUNT_OF(quadruped), total = 0,
        leg = fray_skeleton_find(skeleton, is_biped ? "LeftUpLeg" : "hind_left");
    for (int i = 0; i < count; i++)
        total += motions[i].frame_count * skeleton->count;
    FrayBonePose *frame = breed->frames = fray_allocate((size_t)total, sizeof *frame, error);
    if (!frame)
        return false;
    float height_m = (float)(box.high.y + 1) * voxel_m,
          leg_m = max_float(leg < 0 ? 0 : skeleton->bones[leg].from.y, 0.2f * height_m);
    float tempo = powf(leg_m / (is_biped ? 0.5f : 0.065f), 0.4f),
          drop_m = skeleton->bones[0].from.y - skeleton->bones[0].radius_m;
    for (const Motion *motion = motions; motion < motions + count; motion++) {
        FrayClip *clip = &breed->clips[breed->rig.clip_count++];
        *clip = (FrayClip){.length_s = motion->length_s * tempo,
                           !motion->is_once,
                           motion->stride * leg_m / (motion->length_s * tempo),
                           motion->frame_count,
                           skeleton->count,
                           frame};
        snprintf(clip->name, sizeof clip->name, "%s", motion->name);
        for (int i = 0; i < clip->frame_count; i++)
            for (int bone = 0; bone < skeleton->count; bone++)
                *frame++ = pose_at(motion, skeleton->bones[bone].name, fray_clip_time_of(clip, i) / clip->length_s,
                                   height_m, drop_m);
    }
    return true;
}
