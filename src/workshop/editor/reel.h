// A clip as it is edited: evenly spaced keys, each with every bone, as a .body file has them.
#pragma once

#include "body/doll/doll.h"

typedef struct Reel {
    float seconds;
    bool loops, flies;
    int count;
    float keys[MAX_KEYS][FRAY_MAX_BONES][KEY_WIDTH];
} Reel;

/// With `count` for the key, a loop's end.
float reel_time_of(const Reel *reel, int key);
int reel_key_at(const Reel *reel, float time_s);
void reel_sample(const Reel *reel, int bone_count, float time_s, FrayPosture *posture);

/// Of all the angles that give a pose, those that are nearest to `near`.
void key_of_pose(FrayBonePose pose, const float *near, float *key);

/// The angles are those nearest to the key before, so that the clip goes the short way round.
void reel_set(Reel *reel, int key, const FrayPosture *posture, int bone_count);

/// These are false at the limits of a clip. The first repeats a key.
bool reel_repeat(Reel *reel, int key);
bool reel_remove(Reel *reel, int key);

/// A bone that the clip leaves out stays at rest.
bool reel_read(Reel *reel, const cJSON *clip, const FraySkeleton *skeleton, FrayError *error);

/// Sets its fields in a clip's object, which keeps any others.
bool reel_write(const Reel *reel, const FraySkeleton *skeleton, cJSON *clip);
