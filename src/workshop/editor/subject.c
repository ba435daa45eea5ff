#include "workshop/editor/subject.h"

#include "base/text.h"

#include <stdio.h>

#define TWIN_SLACK_M 0.03f

enum { TEXTURE_SIDE = 2048 };

bool subject_is_model_name(const char *path) {
    return fray_text_ends_with(path, ".glb") || fray_text_ends_with(path, ".gltf");
}

static bool build_doll(Subject *subject, const cJSON *file, const char *base, FrayError *error) {
    char *text = cJSON_PrintUnformatted(file);
    subject->mesh.doll = subject->doll = text || fray_fail_memory(error) ? fray_doll_parse(text, base, error) : NULL;
    cJSON_free(text);
    if (!subject->doll)
        return false;
    const FrayRig *rig = &subject->doll->rig;
    subject->skeleton = &rig->skeleton;
    for (int i = 0; i < rig->clip_count; i++) {
        SubjectClip *clip = &subject->clips[subject->clip_count++];
        fray_text_copy(clip->name, sizeof clip->name, rig->clips[i].name);
        clip->seconds = rig->clips[i].length_s;
    }
    return true;
}

static bool read_clip(Subject *subject, const cJSON *entry, FrayError *error) {
    int index = subject_find_clip(subject, entry->string);
    if (index < 0 && subject->clip_count == MAX_SUBJECT_CLIPS)
        return fray_fail(error, "there can be at most %d", MAX_SUBJECT_CLIPS);
    SubjectClip *clip = &subject->clips[index < 0 ? subject->clip_count++ : index];
    fray_text_copy(clip->name, sizeof clip->name, entry->string);
    clip->reel = clip->reel ? clip->reel : FRAY_NEW(Reel, error);
    if (!clip->reel || !reel_read(clip->reel, entry, subject->skeleton, error))
        return false;
    clip->seconds = clip->reel->seconds;
    return true;
}

static bool build_model(Subject *subject, const cJSON *file, FrayError *error) {
    const FrayModel *model = subject->model->wearer->model;
    const cJSON *clips = cJSON_GetObjectItem(file, "clips");
    subject->skeleton = &subject->outsider.skeleton;
    if (model->animations.count > MAX_SUBJECT_CLIPS)
        return fray_fail(error, "it has over %d clips", MAX_SUBJECT_CLIPS);
    if (!outsider_init(&subject->outsider, subject->model->wearer, error))
        return false;
    FOR_EACH (const FrayAnimation, animation, model->animations) {
        SubjectClip clip = {.seconds = clamp(animation->length_s, 0.05f, 60)};
        fray_text_copy(clip.name, sizeof clip.name, animation->name);
        for (unsigned short number = 1; !*clip.name || subject_find_clip(subject, clip.name) >= 0; number++)
            snprintf(clip.name, sizeof clip.name, "clip %d", number);
        subject->clips[subject->clip_count++] = clip;
    }
    for (const cJSON *entry = cJSON_IsObject(clips) ? clips->child : NULL; entry; entry = entry->next)
        if (!read_clip(subject, entry, error))
            return fray_fail_at(error, "clip \"%s\"", entry->string);
    return true;
}

/// They are known by their places, as names for left and right are too many.
static void find_twins(Subject *subject) {
    const FrayBone *bones = subject->skeleton->bones;
    for (int i = 0; i < subject->skeleton->count; i++) {
        subject->twins[i] = i;
        for (int other = 1; other < i && subject->twins[i] == i; other++) {
            Vec3 from = bones[other].from, to = bones[other].to;
            if (subject->twins[other] == other && subject->twins[bones[other].parent] == bones[i].parent &&
                fabsf(from.x) + fabsf(to.x) > TWIN_SLACK_M &&
                v3_distance(v3(-from.x, from.y, from.z), bones[i].from) < TWIN_SLACK_M &&
                v3_distance(v3(-to.x, to.y, to.z), bones[i].to) < 2 * TWIN_SLACK_M) {
                subject->twins[i] = other;
                subject->twins[other] = i;
            }
        }
    }
}

Subject *subject_create(const char *path, const cJSON *file, const char *base, Armoury *armoury, FrayError *error) {
    bool is_model = subject_is_model_name(path);
    const Wearer *model = is_model ? armoury_body(armoury, path, error) : NULL;
    Subject *subject = model || !is_model ? FRAY_NEW(Subject, error) : NULL;
    if (!subject)
        return NULL;
    subject->armoury = armoury;
    subject->model = model;
    fray_text_copy(subject->name, sizeof subject->name, fray_path_stem(path).text);
    subject->file = cJSON_Duplicate(file, true);
    if ((subject->file || fray_fail_memory(error)) &&
        (model ? build_model(subject, file, error) : build_doll(subject, file, base, error))) {
        find_twins(subject);
        return subject;
    }
    fray_fail_at(error, "%s", path);
    subject_destroy(subject);
    return NULL;
}

void subject_destroy(Subject *subject) {
    if (!subject)
        return;
    for (int i = 0; i < subject->clip_count; i++)
        free(subject->clips[i].reel);
    armoury_forget_doll(subject->armoury, subject->doll);
    doll_mesh_free(&subject->mesh);
    fray_doll_destroy(subject->doll);
    outsider_free(&subject->outsider);
    cJSON_Delete(subject->file);
    free(subject);
}

int subject_find_clip(const Subject *subject, const char *name) {
    int clip = subject->clip_count - 1;
    while (clip >= 0 && !fray_text_equal(subject->clips[clip].name, name))
        clip--;
    return clip;
}

void subject_sample(const Subject *subject, int clip, float time_s, FrayPosture *posture) {
    if (clip < 0 || clip >= subject->clip_count)
        fray_posture_rest(posture, subject->skeleton->count);
    else if (subject->doll)
        fray_clip_sample(&subject->doll->rig.clips[clip], time_s, posture);
    else if (subject->clips[clip].reel)
        reel_sample(subject->clips[clip].reel, subject->skeleton->count, time_s, posture);
    else
        outsider_sample(&subject->outsider, clip, time_s, posture);
}

void subject_set_key(const Subject *subject, Reel *reel, int key, const FrayPosture *posture) {
    FrayPosture stored = *posture;
    if (subject->doll && !reel->flies)
        stored.bones->shift.y =
            max_float(stored.bones->shift.y - fray_doll_lift_m((const Doll *)subject->doll, stored.bones), 0);
    reel_set(reel, key, &stored, subject->skeleton->count);
}

void subject_mirror(const Subject *subject, FrayPosture *posture, uint64_t bones) {
    FrayPosture before = *posture;
    for (int bone = 0; bone < subject->skeleton->count; bone++) {
        const FrayBonePose *twin = &before.bones[subject->twins[bone]];
        if (bones >> bone & 1)
            posture->bones[bone] = (FrayBonePose){{twin->x.x, -twin->x.y, -twin->x.z},
                                                  {-twin->y.x, twin->y.y, twin->y.z},
                                                  {-twin->shift.x, twin->shift.y, twin->shift.z}};
    }
}

const Wearer *subject_wearer(const Subject *subject) {
    return subject->doll ? armoury_doll(subject->armoury, subject->doll, subject->name, NULL) : subject->model;
}

bool subject_export(Subject *subject, const char *path, const FrayNotes *notes, FrayError *error) {
    const Wearer *wearer =
        subject->doll ? armoury_doll(subject->armoury, subject->doll, subject->name, error) : subject->model;
    FrayModel *copy = wearer ? fray_model_copy(wearer->wearer->model, error) : NULL;
    bool is_well = copy;
    for (int i = 0; is_well && i < subject->clip_count; i++)
        is_well = !subject->clips[i].reel ||
                  outsider_animate(&subject->outsider, subject->clips[i].reel, subject->clips[i].name,
                                   i < (int)wearer->wearer->model->animations.count ? i : -1, copy) ||
                  fray_fail_memory(error);
    is_well = is_well &&
              (fray_model_normalise_body(copy, TEXTURE_SIDE, notes, error) || fray_fail_at(error, "%s", path)) &&
              fray_folder_create(fray_path_folder(path).text, error) && fray_glb_save(path, copy, error);
    fray_model_destroy(copy);
    return is_well;
}
