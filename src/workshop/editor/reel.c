#include "workshop/editor/reel.h"

#include "workshop/editor/scribe.h"

#include <string.h>

#define MOST_DEGREES 720.0f

static float spans(const Reel *reel) {
    return (float)max_int(reel->count - !reel->loops, 1);
}

float reel_time_of(const Reel *reel, int key) {
    return reel->seconds * (float)key / spans(reel);
}

int reel_key_at(const Reel *reel, float time_s) {
    return round_int(saturate(time_s / reel->seconds) * spans(reel)) % reel->count;
}

void reel_sample(const Reel *reel, int bone_count, float time_s, FrayPosture *posture) {
    float row[FRAY_MAX_BONES][KEY_WIDTH];
    fray_rows_sample(reel->keys[0][0], reel->count, FRAY_MAX_BONES * KEY_WIDTH, reel->loops,
                     saturate(time_s / reel->seconds) * spans(reel), row[0]);
    for (int bone = 0; bone < bone_count; bone++)
        posture->bones[bone] = fray_key_pose(row[bone]);
}

static float near_degrees(float radians, float near) {
    float degrees = near + remainderf(radians / DEGREES - near, 360);
    return roundf(10 * (fabsf(degrees) < MOST_DEGREES ? degrees : remainderf(degrees, 360))) / 10;
}

void key_of_pose(FrayBonePose pose, const float *near, float *key) {
    FrayMatrix axes = affine_axes(pose.x, pose.y);
    float level = hypotf(axes.z.x, axes.z.z), pitch = atan2f(-axes.z.y, level), best[KEY_WIDTH], least = INFINITY;
    float yaw = level > 1e-3f ? atan2f(axes.z.x, axes.z.z) : near[1] * DEGREES; // Straight up or down, any will do.
    for (int other = 0; other < 2; other++) {
        float angles[KEY_WIDTH] = {near_degrees(other ? PI - pitch : pitch, near[0]),
                                   near_degrees(yaw + PI * (float)other, near[1])};
        FrayBonePose unrolled = fray_key_pose(angles);
        angles[2] = near_degrees(atan2f(v3_dot(axes.x, unrolled.y), v3_dot(axes.x, unrolled.x)), near[2]);
        float distance = fabsf(angles[0] - near[0]) + fabsf(angles[1] - near[1]) + fabsf(angles[2] - near[2]);
        if (!(distance >= least)) {
            least = distance;
            memcpy(best, angles, sizeof best);
        }
    }
    for (int i = 0; i < 3; i++)
        best[3 + i] = roundf(v3_part(pose.shift, i) * 1000) / 1000;
    memcpy(key, best, sizeof best);
}

void reel_set(Reel *reel, int key, const FrayPosture *posture, int bone_count) {
    for (int bone = 0; bone < bone_count; bone++)
        key_of_pose(posture->bones[bone], reel->keys[max_int(key - 1, 0)][bone], reel->keys[key][bone]);
}

bool reel_repeat(Reel *reel, int key) {
    if (reel->count == MAX_KEYS)
        return false;
    memmove(reel->keys + key + 1, reel->keys + key, (size_t)(reel->count++ - key) * sizeof *reel->keys);
    return true;
}

bool reel_remove(Reel *reel, int key) {
    if (reel->count == 1)
        return false;
    memmove(reel->keys + key, reel->keys + key + 1, (size_t)(--reel->count - key) * sizeof *reel->keys);
    return true;
}

bool reel_read(Reel *reel, const cJSON *clip, const FraySkeleton *skeleton, FrayError *error) {
    Fields fields = fray_fields_of(clip, NULL, error);
    memset(reel, 0, sizeof *reel);
    reel->seconds = fray_field_number(&fields, "seconds", 1, 0.05f, 60);
    reel->loops = fray_field_flag(&fields, "loops");
    reel->flies = fray_field_flag(&fields, "flies");
    reel->count = 1;
    for (int bone = 0; bone < skeleton->count; bone++)
        reel->count =
            clamp_int(cJSON_GetArraySize(cJSON_GetObjectItem(clip, skeleton->bones[bone].name)), reel->count, MAX_KEYS);
    for (int bone = 0; bone < skeleton->count; bone++) {
        float rows[MAX_KEYS][KEY_WIDTH];
        int count = fray_field_rows(&fields, skeleton->bones[bone].name, MAX_KEYS, 1, KEY_WIDTH, MOST_DEGREES, rows[0]);
        for (int key = 0; count > 0 && key < reel->count; key++)
            fray_rows_sample(rows[0], count, KEY_WIDTH, reel->loops,
                             (float)(key * (count - !reel->loops)) / spans(reel), reel->keys[key][bone]);
    }
    return !fields.failed;
}

/// A bone that never moves has one key; but the first has them all, so that their number is kept.
static cJSON *write_track(const Reel *reel, int bone) {
    bool moves = bone == 0;
    for (int i = 0; i < reel->count * KEY_WIDTH; i++)
        moves |= reel->keys[i / KEY_WIDTH][bone][i % KEY_WIDTH] != reel->keys[0][bone][i % KEY_WIDTH];
    cJSON *track = cJSON_CreateArray();
    for (int key = 0; track && key < (moves ? reel->count : 1); key++) {
        int width = KEY_WIDTH;
        while (width > 1 && reel->keys[key][bone][width - 1] == 0)
            width--;
        if (!cJSON_AddItemToArray(track, json_numbers(reel->keys[key][bone], width))) {
            cJSON_Delete(track);
            return NULL;
        }
    }
    return track;
}

bool reel_write(const Reel *reel, const FraySkeleton *skeleton, cJSON *clip) {
    bool has_room = json_put(clip, "seconds", json_number(reel->seconds)) &&
                    json_put(clip, "loops", cJSON_CreateBool(reel->loops)) &&
                    json_put(clip, "flies", cJSON_CreateBool(reel->flies));
    for (int bone = 0; has_room && bone < skeleton->count; bone++)
        has_room = json_put(clip, skeleton->bones[bone].name, write_track(reel, bone));
    return has_room;
}
