// Opening files, building from them, and saving them.
#include "workshop/editor/editor.h"

#include <stdio.h>
#include <string.h>

static const Stock *stock_at(const Workshop *workshop, const char *path) {
    for (int i = 0; i < workshop->def.stock_count; i++)
        if (strcmp(workshop->subjects.items[i].text, path) == 0)
            return &workshop->def.stock[i];
    return NULL;
}

static Subject *build(const Workshop *workshop, const char *path, const cJSON *file, FrayError *error) {
    Subject *subject = subject_create(path, file, workshop->def.base, workshop->armoury, error);
    if (!subject || !stock_at(workshop, path) || workshop->def.can_play(subject->doll, error))
        return subject;
    fray_fail_at(error, "%s", path);
    subject_destroy(subject);
    return NULL;
}

static void show(Workshop *workshop, Subject *subject) {
    if (!workshop->subject || workshop->built_subject != workshop->place.subject ||
        subject->skeleton->count != workshop->subject->skeleton->count ||
        (subject->doll && subject->doll->cloth_count != workshop->subject->doll->cloth_count))
        workshop->puppet.is_loose = false;
    subject_destroy(workshop->subject);
    workshop->subject = subject;
    workshop->built_subject = workshop->place.subject;
    workshop->posing.is_limp = false;
    workshop->posing.bone = min_int(workshop->posing.bone, subject->skeleton->count - 1);
    clips_read(workshop);
    draft_read(workshop);
    figure_pose(workshop);
}

void files_follow(Workshop *workshop) {
    FrayError error;
    if (workshop->built_revision == workshop->desk.revision && workshop->built_subject == workshop->place.subject)
        return;
    const cJSON *file = desk_file(&workshop->desk, subject_path(workshop));
    workshop->built_revision = workshop->desk.revision;
    if (workshop->built_subject != workshop->place.subject || workshop->built_clip != workshop->place.clip ||
        !cJSON_Compare(file, workshop->subject->file, true)) {
        Subject *subject = build(workshop, subject_path(workshop), file, &error);
        if (subject)
            show(workshop, subject);
        else
            workshop_warn(workshop, &error);
        workshop->place.subject = workshop->built_subject;
    }
    draft_read(workshop);
    gear_follow(workshop);
    creature_follow(workshop);
}

static cJSON *read_subject(const Workshop *workshop, const char *path, FrayError *error) {
    const Stock *stock = stock_at(workshop, path);
    if (subject_is_model_name(path) || (stock && !fray_file_exists(path)))
        return fray_json_parse(stock ? stock->text : "{}", error);
    char *text = fray_text_load(path, FRAY_DOLL_MAX_BYTES, error);
    cJSON *file = text ? fray_json_parse(text, error) : NULL;
    if (text && !file)
        fray_fail_at(error, "%s", path);
    free(text);
    return file;
}

bool files_show_subject(Workshop *workshop, int subject, FrayError *error) {
    const char *path = workshop->subjects.items[subject].text;
    const cJSON *known = desk_file(&workshop->desk, path);
    cJSON *fresh = known ? NULL : read_subject(workshop, path, error);
    Subject *built = known || fresh ? build(workshop, path, known ? known : fresh, error) : NULL;
    if (!built)
        cJSON_Delete(fresh);
    if (!built || (fresh && !desk_open(&workshop->desk, path, fresh, error))) {
        subject_destroy(built);
        return false;
    }
    if (workshop->subject)
        draft_drop(workshop);
    const char *clip =
        workshop->subject && workshop->subject->clip_count ? workshop->subject->clips[workshop->place.clip].name : "";
    workshop->place = (Place){subject, workshop->place.page, max_int(subject_find_clip(built, clip), 0), 0};
    show(workshop, built);
    return true;
}

bool files_change_subject(Workshop *workshop, cJSON *file) {
    FrayError error;
    Subject *built = file || fray_fail_memory(&error) ? build(workshop, subject_path(workshop), file, &error) : NULL;
    if (!built)
        cJSON_Delete(file);
    if (!built || !desk_change(&workshop->desk, subject_path(workshop), file, &error)) {
        subject_destroy(built);
        workshop_warn(workshop, &error);
        return false;
    }
    show(workshop, built);
    return true;
}

static bool load_subject(Workshop *workshop, const FrayPath *path, FrayError *error) {
    size_t index = 0, count = workshop->subjects.count;
    while (index < count && strcmp(workshop->subjects.items[index].text, path->text) != 0)
        index++;
    if (index == count && !fray_list_push(&workshop->subjects, *path))
        return fray_fail_memory(error);
    if (!files_show_subject(workshop, (int)index, error)) {
        workshop->subjects.count = count;
        return false;
    }
    workshop->place.page = PAGE_POSE;
    return true;
}

static bool is_item_name(const char *name) {
    return strncmp(name, ITEM, strlen(ITEM)) == 0 || fray_text_ends_with(name, ".item");
}

bool workshop_load(Workshop *workshop, const char *path, FrayError *error) {
    FrayPath whole = fray_path_absolute(path); // So that the autosave finds it from any folder.
    if (is_item_name(path))
        return gear_open(workshop, fray_text_ends_with(path, ".item") ? whole.text : path, error);
    if (fray_text_ends_with(path, ".vox"))
        return creature_open(workshop, whole.text, error);
    if (fray_text_ends_with(path, ".body") || subject_is_model_name(path))
        return load_subject(workshop, &whole, error);
    return fray_fail(error, "%s: the Workshop opens .body, .glb, .gltf, .vox and .item files", path);
}

/// It replaces only the subject's own file, or what was written for it since the Workshop opened.
static bool export_subject(Workshop *workshop, const char *source, Subject *subject, FrayPath *path, FrayError *error) {
    const char *earlier = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(workshop->exports, source));
    FrayPath folder = fray_path_absolute(workshop->def.own_folder.text);
    if (earlier)
        fray_path_format(path, "%s", earlier);
    for (int number = 1; !earlier && (number == 1 || (fray_file_exists(path->text) && strcmp(path->text, source) != 0));
         number++)
        if (!fray_path_format(path, number > 1 ? "%s/exports/%s-%d.glb" : "%s/exports/%s.glb", folder.text,
                              subject->name, number))
            return fray_fail(error, "%s: the path is too long", folder.text);
    if (!subject_export(subject, path->text, NULL, error))
        return false;
    workshop->exports = workshop->exports ? workshop->exports : cJSON_CreateObject();
    if (!earlier)
        cJSON_AddStringToObject(workshop->exports, source, path->text);
    return true;
}

/// A class that is as the game made it needs no file, and then matches every server's.
static bool save_body(const Workshop *workshop, const char *path, const cJSON *file, FrayError *error) {
    const Stock *stock = stock_at(workshop, path);
    cJSON *own = stock ? cJSON_Parse(stock->text) : NULL;
    bool is_plain = cJSON_Compare(own, file, true);
    cJSON_Delete(own);
    return is_plain ? fray_file_remove(path, error) : json_save(path, file, error);
}

/// A glTF's own file may hold much that we do not read, so it is saved as an export.
static bool save(Workshop *workshop, const char *name, FrayPath *written, FrayError *error) {
    const cJSON *file = desk_file(&workshop->desk, name);
    fray_path_format(written, "%s", name);
    if (is_item_name(name))
        return gear_save_rows(workshop, name, written, error);
    if (fray_text_ends_with(name, ".vox"))
        return creature_save(workshop, name, written, error);
    if (!subject_is_model_name(name))
        return save_body(workshop, name, file, error);
    Subject *subject = build(workshop, name, file, error);
    bool is_saved = subject && export_subject(workshop, name, subject, written, error);
    subject_destroy(subject);
    return is_saved;
}

bool files_save(Workshop *workshop) {
    FrayError error;
    FrayPath written;
    int count = 0;
    if (workshop->posing.has_draft)
        draft_keep(workshop);
    draft_drop(workshop);
    for (const char *name; (name = desk_unsaved(&workshop->desk)); count++)
        if (!save(workshop, name, &written, &error) || !desk_note_saved(&workshop->desk, name, &error)) {
            workshop_warn(workshop, &error);
            return false;
        }
    autosave_discard(workshop);
    if (count == 0)
        workshop_say(workshop, "Nothing has changed.");
    else
        workshop_say(workshop, count == 1 ? "Saved %s" : "Saved %s, and %d more", written.text, count - 1);
    return true;
}

void files_export(Workshop *workshop) {
    FrayError error;
    if (workshop->posing.has_draft)
        draft_keep(workshop);
    FrayPath path;
    if (export_subject(workshop, subject_path(workshop), workshop->subject, &path, &error))
        workshop_say(workshop, "Exported %s, with its clips", path.text);
    else
        workshop_warn(workshop, &error);
}
