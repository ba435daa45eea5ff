// The clip on show, as a reel; and the draft, which is a pose that has not yet been kept in it.
#include "workshop/editor/editor.h"

#include <string.h>

#define SAMPLED_KEYS_A_SECOND 10.0f

static int most_rows(const Workshop *workshop, Entry clip) {
    const FraySkeleton *skeleton = workshop->subject->skeleton;
    int most = 1;
    for (int bone = 0; bone < skeleton->count; bone++)
        most = max_int(most, cJSON_GetArraySize(entry_field(workshop, clip, skeleton->bones[bone].name)));
    return most;
}

static bool gives_every_bone(const cJSON *clip, const FraySkeleton *skeleton) {
    bool does = cJSON_GetObjectItem(clip, "seconds") && cJSON_GetObjectItem(clip, "loops") &&
                cJSON_GetObjectItem(clip, "flies");
    for (int bone = 0; does && bone < skeleton->count; bone++)
        does = cJSON_GetObjectItem(clip, skeleton->bones[bone].name);
    return does;
}

/// One that leans on its base, on another clip or on its left side, or is a glTF's own, is read from how it plays.
static void sample_reel(Workshop *workshop, Entry entry) {
    const Subject *subject = workshop->subject;
    const char *like = cJSON_GetStringValue(entry_field(workshop, entry, "like"));
    Reel *reel = &workshop->posing.reel;
    FrayPosture posture;
    memset(reel, 0, sizeof *reel);
    reel->seconds = subject->clip_count ? subject->clips[workshop->place.clip].seconds : 1;
    reel->loops = cJSON_IsTrue(entry_field(workshop, entry, "loops"));
    reel->flies = cJSON_IsTrue(entry_field(workshop, entry, "flies"));
    reel->count = subject->doll || !subject->clip_count
                      ? max_int(most_rows(workshop, entry), most_rows(workshop, entry_named("clips", like ? like : "")))
                      : clamp_int(1 + round_int(reel->seconds * SAMPLED_KEYS_A_SECOND), 2, MAX_KEYS);
    for (int key = 0; key < reel->count; key++) {
        subject_sample(subject, workshop->place.clip, reel_time_of(reel, key), &posture);
        subject_set_key(subject, reel, key, &posture);
    }
}

static const char *clip_name(const Workshop *workshop) {
    return workshop->subject->clip_count ? workshop->subject->clips[workshop->place.clip].name : "first clip";
}

void clips_read(Workshop *workshop) {
    const Subject *subject = workshop->subject;
    Place *place = &workshop->place;
    workshop->built_clip = place->clip = clamp_int(place->clip, 0, max_int(subject->clip_count - 1, 0));
    const cJSON *own = cJSON_GetObjectItem(cJSON_GetObjectItem(subject->file, "clips"), clip_name(workshop));
    if (!gives_every_bone(own, subject->skeleton) || !reel_read(&workshop->posing.reel, own, subject->skeleton, NULL))
        sample_reel(workshop, entry_named("clips", clip_name(workshop)));
    place->key = clamp_int(place->key, 0, workshop->posing.reel.count - 1);
}

bool clips_write(Workshop *workshop, const char *name) {
    Entry entry = entry_named("clips", name ? name : clip_name(workshop));
    cJSON *file = cJSON_Duplicate(workshop->subject->file, true);
    int key = workshop->place.key;
    if (!reel_write(&workshop->posing.reel, workshop->subject->skeleton,
                    json_open(json_open(file, entry.section), entry.name))) {
        cJSON_Delete(file);
        file = NULL;
    }
    bool is_written = files_change_subject(workshop, file);
    if (is_written)
        workshop->place.clip = subject_find_clip(workshop->subject, entry.name);
    workshop->place.key = key;
    clips_read(workshop);
    return is_written;
}

void clips_go_to(Workshop *workshop, int clip, int key) {
    if (clip == workshop->place.clip && key == workshop->place.key)
        return;
    draft_drop(workshop);
    workshop->place.clip = clip;
    workshop->place.key = key;
    clips_read(workshop);
}

void draft_read(Workshop *workshop) {
    Posing *posing = &workshop->posing;
    const FraySkeleton *skeleton = workshop->subject->skeleton;
    const cJSON *pose = cJSON_GetObjectItem(desk_file(&workshop->desk, DRAFT), "pose");
    Reel *reel = pose ? FRAY_NEW(Reel, NULL) : NULL;
    posing->has_draft = reel && reel_read(reel, pose, skeleton, NULL);
    if (posing->has_draft)
        reel_sample(reel, skeleton->count, 0, &posing->draft);
    free(reel);
}

static void put_draft(Workshop *workshop, cJSON *draft) {
    FrayError error;
    if (!desk_change(&workshop->desk, DRAFT, draft, &error))
        workshop_warn(workshop, &error);
    draft_read(workshop);
}

void draft_set(Workshop *workshop, const FrayPosture *posture) {
    const FraySkeleton *skeleton = workshop->subject->skeleton;
    cJSON *draft = cJSON_CreateObject();
    Reel *reel = FRAY_NEW(Reel, NULL);
    if (reel) {
        reel->seconds = 1;
        reel->count = 1;
        reel_set(reel, 0, posture, skeleton->count);
        reel_write(reel, skeleton, json_open(draft, "pose"));
    }
    json_put(draft, "subject", cJSON_CreateString(subject_path(workshop)));
    json_put(draft, "clip", cJSON_CreateString(clip_name(workshop)));
    json_put(draft, "key", cJSON_CreateNumber(workshop->place.key));
    free(reel);
    put_draft(workshop, draft);
}

/// It ends the step at once, so that undoing that comes back to this key.
void draft_drop(Workshop *workshop) {
    put_draft(workshop, cJSON_CreateObject());
    desk_end_step(&workshop->desk, workshop->place, NULL);
}

void draft_keep(Workshop *workshop) {
    Posing *posing = &workshop->posing;
    int key = workshop->place.key;
    subject_set_key(workshop->subject, &posing->reel, key,
                    posing->has_draft && !posing->is_limp ? &posing->draft : &workshop->posture);
    if (!clips_write(workshop, NULL))
        return;
    draft_drop(workshop);
    posing->blend = 0;
    workshop_say(workshop, "Kept as key %d of \"%s\".", key + 1, clip_name(workshop));
}
