// Keeping unsaved work in a file of its own, and taking it up again after a crash.
#include "workshop/editor/editor.h"

#include <string.h>

#define EVERY_S 1.0f

enum { MOST_FILES = 100 };

/// One that cannot be read is left as it is, and the next number is tried.
void autosave_find(Workshop *workshop) {
    for (int number = 1; number <= MOST_FILES; number++) {
        FrayError error;
        const char *path = workshop->kept_path.text;
        fray_path_format(&workshop->kept_path, "%s/autosave-%d.json", workshop->def.own_folder.text, number);
        if (!fray_file_exists(path))
            return;
        char *text = fray_text_load(path, DESK_MAX_BYTES, &error);
        workshop->recovered = text ? desk_read_kept(text, &error) : NULL;
        if (text && !workshop->recovered)
            fray_fail_at(&error, "%s", path);
        free(text);
        if (workshop->recovered) {
            workshop_ask(workshop, DIALOG_RECOVERED);
            return;
        }
        workshop_warn(workshop, &error);
    }
    *workshop->kept_path.text = '\0';
}

static bool recover(Workshop *workshop, const cJSON *file, FrayError *error) {
    if (!workshop_load(workshop, file->string, error))
        return false;
    if (!desk_file(&workshop->desk, file->string))
        return fray_fail(error, "%s: it is not named as the Workshop would name it", file->string);
    if (workshop->place.page != PAGE_POSE)
        return desk_change(&workshop->desk, file->string, cJSON_Duplicate(file, true), error);
    bool is_changed = files_change_subject(workshop, cJSON_Duplicate(file, true));
    *error = workshop->message;
    return is_changed;
}

static bool recover_draft(Workshop *workshop, const cJSON *draft, FrayError *error) {
    const char *subject = cJSON_GetStringValue(cJSON_GetObjectItem(draft, "subject"));
    const char *clip = cJSON_GetStringValue(cJSON_GetObjectItem(draft, "clip"));
    double key = cJSON_GetNumberValue(cJSON_GetObjectItem(draft, "key"));
    if (!subject || !clip || !(key >= 0 && key < MAX_KEYS))
        return true;
    if (!workshop_load(workshop, subject, error))
        return false;
    clips_go_to(workshop, subject_find_clip(workshop->subject, clip), (int)key);
    return desk_change(&workshop->desk, DRAFT, cJSON_Duplicate(draft, true), error);
}

void autosave_recover(Workshop *workshop) {
    FrayError error, failure = {""};
    for (const cJSON *file = workshop->recovered->child; file; file = file->next)
        if (strcmp(file->string, DRAFT) != 0 && !recover(workshop, file, &error))
            failure = error;
    if (!recover_draft(workshop, cJSON_GetObjectItem(workshop->recovered, DRAFT), &error))
        failure = error;
    cJSON_Delete(workshop->recovered);
    workshop->recovered = NULL;
    if (!*failure.message)
        return;
    fray_fail_at(&failure, "%s is kept, as not all of it could be recovered", workshop->kept_path.text);
    workshop_warn(workshop, &failure);
    FrayPath kept = workshop->kept_path;
    for (int number = 1; fray_file_exists(workshop->kept_path.text) && number <= MOST_FILES; number++)
        fray_path_format(&workshop->kept_path, "%s/autosave-%d.json", fray_path_folder(kept.text).text, number);
}

void autosave_discard(Workshop *workshop) {
    cJSON_Delete(workshop->recovered);
    workshop->recovered = NULL;
    workshop->kept_revision = workshop->desk.revision;
    if (*workshop->kept_path.text)
        fray_file_remove(workshop->kept_path.text, NULL);
}

void autosave_tend(Workshop *workshop) {
    FrayError error;
    if (workshop->recovered || workshop->wish.kind || workshop->kept_revision == workshop->desk.revision ||
        workshop->clock_s < workshop->kept_s + EVERY_S || !*workshop->kept_path.text)
        return;
    workshop->kept_revision = workshop->desk.revision;
    workshop->kept_s = workshop->clock_s;
    if (!desk_unsaved(&workshop->desk))
        autosave_discard(workshop);
    else if (!desk_keep(&workshop->desk, workshop->kept_path.text, &error))
        workshop_warn(workshop, &error);
}
