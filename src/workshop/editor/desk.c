#include "workshop/editor/desk.h"

#include "base/file.h"

#include <string.h>

void desk_free(Desk *desk) {
    cJSON_Delete(desk->originals);
    cJSON_Delete(desk->saved);
    cJSON_Delete(desk->changes);
    FOR_EACH (Step, step, desk->steps)
        cJSON_free(step->text);
    free(desk->steps.items);
    *desk = (Desk){0};
}

static const cJSON *file_in(const Desk *desk, const cJSON *layer, const char *name) {
    const cJSON *file = cJSON_GetObjectItemCaseSensitive(layer, name);
    return file ? file : cJSON_GetObjectItemCaseSensitive(desk->originals, name);
}

const cJSON *desk_file(const Desk *desk, const char *name) {
    return file_in(desk, desk->changes, name);
}

static bool put(cJSON **layer, const char *name, cJSON *file, FrayError *error) {
    *layer = *layer ? *layer : cJSON_CreateObject();
    cJSON *old = cJSON_GetObjectItemCaseSensitive(*layer, name);
    if (!cJSON_AddItemToObject(*layer, name, file)) {
        cJSON_Delete(file);
        return fray_fail_memory(error);
    }
    cJSON_Delete(cJSON_DetachItemViaPointer(*layer, old));
    return true;
}

bool desk_open(Desk *desk, const char *name, cJSON *file, FrayError *error) {
    return put(&desk->originals, name, file, error);
}

bool desk_change(Desk *desk, const char *name, cJSON *file, FrayError *error) {
    if (cJSON_Compare(file, desk_file(desk, name), true)) {
        cJSON_Delete(file);
        return true;
    }
    desk->is_pending = true;
    desk->revision++;
    return put(&desk->changes, name, file, error);
}

bool desk_end_step(Desk *desk, Place place, FrayError *error) {
    if (!desk->is_pending)
        return true;
    while (desk->steps.count > desk->done)
        cJSON_free(desk->steps.items[--desk->steps.count].text);
    Step step = {cJSON_PrintUnformatted(desk->changes), place};
    if (!step.text || !fray_list_push(&desk->steps, step)) {
        cJSON_free(step.text);
        return fray_fail_memory(error);
    }
    desk->done++;
    desk->is_pending = false;
    return true;
}

bool desk_travel(Desk *desk, int way, Place *place) {
    if (desk->is_pending || desk->done == (way < 0 ? 0 : desk->steps.count))
        return false;
    size_t done = way < 0 ? desk->done - 1 : desk->done + 1;
    cJSON *changes = cJSON_Parse(done ? desk->steps.items[done - 1].text : "{}");
    if (!changes)
        return false;
    *place = desk->steps.items[way < 0 ? done : desk->done].place;
    cJSON_Delete(desk->changes);
    desk->changes = changes;
    desk->done = done;
    desk->revision++;
    return true;
}

static bool is_unsaved(const Desk *desk, const char *name) {
    const cJSON *now = desk_file(desk, name), *saved = file_in(desk, desk->saved, name);
    return now != saved && !cJSON_Compare(now, saved, true);
}

const char *desk_unsaved(const Desk *desk) {
    for (const cJSON *file = desk->originals ? desk->originals->child : NULL; file; file = file->next)
        if (is_unsaved(desk, file->string))
            return file->string;
    return NULL;
}

bool desk_note_saved(Desk *desk, const char *name, FrayError *error) {
    desk->revision++;
    return put(&desk->saved, name, cJSON_Duplicate(desk_file(desk, name), true), error);
}

bool desk_keep(const Desk *desk, const char *path, FrayError *error) {
    cJSON *root = cJSON_CreateObject();
    cJSON *files =
        cJSON_AddNumberToObject(root, "version", DESK_VERSION) ? cJSON_AddObjectToObject(root, "files") : NULL;
    bool has_room = files;
    for (const cJSON *file = desk->originals ? desk->originals->child : NULL; has_room && file; file = file->next)
        has_room = !is_unsaved(desk, file->string) ||
                   put(&files, file->string, cJSON_Duplicate(desk_file(desk, file->string), true), error);
    char *text = has_room ? cJSON_PrintUnformatted(root) : NULL;
    bool is_kept = (text || fray_fail_memory(error)) && fray_folder_create(fray_path_folder(path).text, error) &&
                   fray_file_write(path, text, strlen(text), error);
    cJSON_free(text);
    cJSON_Delete(root);
    return is_kept;
}

cJSON *desk_read_kept(const char *text, FrayError *error) {
    cJSON *root = fray_json_parse(text, error), *files = cJSON_DetachItemFromObject(root, "files");
    bool is_well =
        root &&
        (cJSON_GetNumberValue(cJSON_GetObjectItem(root, "version")) == DESK_VERSION ||
         fray_fail(error, "it needs \"version\": %d, which is the one that this Fray reads", DESK_VERSION)) &&
        (cJSON_IsObject(files) || fray_fail(error, "\"files\" must be an object"));
    for (const cJSON *file = is_well ? files->child : NULL; file && is_well; file = file->next)
        is_well = cJSON_IsObject(file) || fray_fail(error, "in \"files\", \"%.200s\" must be an object", file->string);
    cJSON_Delete(root);
    if (is_well)
        return files;
    cJSON_Delete(files);
    return NULL;
}
