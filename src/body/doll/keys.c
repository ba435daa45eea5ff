// The "clips" of a .body file: a few keys for each bone, in degrees, baked into keyframes of axes.
#include "body/doll/doll.h"

#include "base/text.h"

#include <string.h>

enum { LEAST_FRAMES = 16, MAX_CLIPS = 64 };

static const char *const settings[] = {"seconds", "loops", "speed", "flies", "mirror", "like", "scale"};

/// Pitch, yaw and roll, and then a shift.
typedef struct Track {
    float keys[MAX_KEYS][KEY_WIDTH];
    int count;
    float scale;
} Track;

FrayBonePose fray_key_pose(const float key[KEY_WIDTH]) {
    FrayQuat rotation =
        quat_mul(quat_about(v3(0, key[1] * DEGREES, 0)),
                 quat_mul(quat_about(v3(key[0] * DEGREES, 0, 0)), quat_about(v3(0, 0, key[2] * DEGREES))));
    return fray_bone_pose(rotation, v3(key[3], key[4], key[5]));
}

static FrayBonePose sample(const Track *track, bool loops, float share, bool is_mirrored) {
    float key[KEY_WIDTH];
    fray_rows_sample(track->keys[0], track->count, KEY_WIDTH, loops, share * (float)(track->count - !loops), key);
    for (int i = 0; i < KEY_WIDTH; i++)
        key[i] *= is_mirrored && i >= 1 && i <= 3 ? -track->scale : track->scale;
    return fray_key_pose(key);
}

float fray_doll_lift_m(const Doll *doll, const FrayBonePose *frame) {
    const FraySkeleton *skeleton = &doll->doll.rig.skeleton;
    FrayPosture posture;
    FrayMatrix matrices[FRAY_DOLL_MAX_BONES];
    memcpy(posture.bones, frame, (size_t)skeleton->count * sizeof *frame);
    posture.bones[0].shift.y = 0;
    fray_skeleton_matrices(skeleton, &posture, (FrayPose){.rotation = NO_ROTATION}, matrices);
    float lowest_m = INFINITY;
    for (int bone = 0; bone < skeleton->count; bone++) {
        const FrayMatrix *matrix = &matrices[bone];
        Vec3 radii = doll->radii[bone], centre = v3_lerp(skeleton->bones[bone].from, skeleton->bones[bone].to, 0.5f);
        bool jiggles = false;
        for (const FrayRagBoneDef *def = doll->doll.jiggle.bones;
             def < doll->doll.jiggle.bones + doll->doll.jiggle.count; def++)
            jiggles |= def->bone == bone && def->mass_kg > 0;
        if (radii.x > 0 && !jiggles)
            lowest_m = min_float(
                lowest_m, affine_point(matrix, centre).y -
                              v3_length(v3(matrix->x.y * radii.x, matrix->y.y * radii.y, matrix->z.y * radii.z)));
    }
    return lowest_m < INFINITY ? -lowest_m : 0;
}

static void check_names(Fields *fields, const FraySkeleton *skeleton) {
    for (const cJSON *field = fields->failed ? NULL : fields->object->child; field; field = field->next) {
        bool is_known = fray_skeleton_find(skeleton, field->string) >= 0;
        for (int i = 0; i < COUNT_OF(settings); i++)
            is_known |= fray_text_equal(field->string, settings[i]);
        if (!is_known)
            fray_fields_fail(fields, field->string,
                             "is neither a bone nor one of: seconds loops speed flies mirror like scale");
    }
}

/// A clip that is "like" another takes from it, scaled, the tracks that it lacks. Returns the most keys in any.
static int read_tracks(Fields *fields, const cJSON *section, const FraySkeleton *skeleton, Track *tracks) {
    const cJSON *like = fields->failed ? NULL : cJSON_GetObjectItem(fields->object, "like");
    Fields other = {like && cJSON_IsString(like) ? cJSON_GetObjectItem(section, like->valuestring) : NULL,
                    fields->error, false};
    float scale = fray_field_number(fields, "scale", 1, 0, 4);
    int most = 0;
    if (like && !cJSON_IsObject(other.object))
        fray_fields_fail(fields, "like", "must name another clip");
    for (int bone = 0; bone < skeleton->count && !fields->failed; bone++) {
        const char *name = skeleton->bones[bone].name;
        bool is_own = cJSON_GetObjectItem(fields->object, name);
        tracks[bone].count =
            fray_field_rows(is_own ? fields : &other, name, MAX_KEYS, 1, KEY_WIDTH, 720, tracks[bone].keys[0]);
        tracks[bone].scale = is_own ? 1 : scale;
        fields->failed |= other.failed;
        most = max_int(most, tracks[bone].count);
    }
    return most;
}

static bool read_clip(Doll *doll, const cJSON *section, const cJSON *entry, FrayError *error) {
    const FraySkeleton *skeleton = &doll->doll.rig.skeleton;
    Fields fields = fray_fields_of(entry, NULL, error);
    Track tracks[FRAY_DOLL_MAX_BONES] = {0};
    check_names(&fields, skeleton);
    int keys = read_tracks(&fields, section, skeleton, tracks);
    FrayClip clip = {.frame_count = keys > 1 ? max_int(2 * keys, LEAST_FRAMES) : 1, .bone_count = skeleton->count};
    fray_text_copy(clip.name, sizeof clip.name, entry->string);
    clip.length_s = fray_field_number(&fields, "seconds", 1, 0.05f, 60);
    clip.loops = fray_field_flag(&fields, "loops");
    clip.speed_mps = fray_field_number(&fields, "speed", 0, 0, 100);
    float delay = fray_field_number(&fields, "mirror", 0, 0, 1) * (float)clip.loops;
    bool flies = fray_field_flag(&fields, "flies");
    if (fields.failed)
        return false;
    if (doll->clips.count == MAX_CLIPS)
        return fray_fail(error, "a body has at most %d clips", MAX_CLIPS);
    if (!fray_list_push(&doll->clips, clip) || !fray_list_reserve(&doll->frames, clip.frame_count * clip.bone_count))
        return fray_fail_memory(error);
    for (int frame = 0; frame < clip.frame_count; frame++) {
        FrayBonePose *poses = doll->frames.items + doll->frames.count;
        float share = fray_clip_time_of(&clip, frame) / clip.length_s;
        for (int bone = 0; bone < skeleton->count; bone++) {
            bool follows_left = !tracks[bone].count && bone > 0 && fray_skeleton_twin(skeleton, bone - 1) == bone;
            const Track *track = &tracks[bone - follows_left];
            poses[bone] = track->count ? sample(track, clip.loops, share + (follows_left ? delay : 0), follows_left)
                                       : (FrayBonePose){{1, 0, 0}, .y = {0, 1, 0}};
        }
        if (!flies) // The first bone's own shift is then a bounce.
            poses->shift.y += fray_doll_lift_m(doll, poses);
        doll->frames.count += (size_t)clip.bone_count;
    }
    return true;
}

bool fray_doll_read_clips(Doll *doll, const cJSON *section, FrayError *error) {
    for (const cJSON *entry = section->child; entry; entry = entry->next)
        if (!read_clip(doll, section, entry, error))
            return fray_fail_at(error, "clip \"%s\"", entry->string);
    const FrayBonePose *frames = doll->frames.items;
    for (size_t i = 0; i < doll->clips.count; i++) {
        FrayClip *clip = &doll->clips.items[i];
        clip->frames = frames;
        frames += clip->frame_count * clip->bone_count;
    }
    doll->doll.rig.clips = doll->clips.items;
    doll->doll.rig.clip_count = (int)doll->clips.count;
    return true;
}
