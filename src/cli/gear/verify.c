// The gate, over files and folders, with items and meshes joined both ways (GEAR-29).
#include "cli/gear/gear.h"

#include <stdio.h>
#include <string.h>

enum { DEEPEST = 4 };

typedef struct Found {
    FrayPath path;
    int kind; ///< That an item gives it, or -1.
    bool is_item, is_used;
} Found;

typedef struct Survey {
    FRAY_LIST(Found) files;
    const char *folder;
    int depth, faults;
} Survey;

static void fault(void *context, const char *sentence) {
    ((Survey *)context)->faults++;
    fprintf(stderr, "%s\n", sentence);
}

static Found *find(Survey *survey, const char *path) {
    Found found = {.kind = -1, .is_item = fray_text_ends_with(path, ".item")};
    fray_path_format(&found.path, "%s", strncmp(path, "./", 2) == 0 ? path + 2 : path);
    FOR_EACH (Found, known, survey->files)
        if (strcmp(known->path.text, found.path.text) == 0)
            return known;
    if (fray_list_push(&survey->files, found))
        return &survey->files.items[survey->files.count - 1];
    fault(survey, "out of memory");
    return NULL;
}

static bool is_gear_name(const char *path) {
    return fray_text_ends_with(path, ".glb") || fray_text_ends_with(path, ".gltf") ||
           fray_text_ends_with(path, ".item");
}

static void visit(void *context, const char *name) {
    Survey *survey = context;
    const char *folder = survey->folder;
    FrayPath path;
    if (folder && *name == '.')
        return;
    fray_path_format(&path, "%s%s%s", folder ? folder : "", folder && !fray_text_ends_with(folder, "/") ? "/" : "",
                     name);
    if (is_gear_name(name)) {
        find(survey, path.text);
        return;
    }
    survey->folder = path.text;
    if (survey->depth++ < DEEPEST)
        fray_folder_list(path.text, visit, survey);
    survey->depth--;
    survey->folder = folder;
}

static void join(Survey *survey, FrayPath path) {
    FrayItem item;
    FrayError error;
    if (!fray_item_load(path.text, &item, &cli_warnings, &error)) {
        fault(survey, error.message);
        return;
    }
    for (int is_dropped = 0; is_dropped <= (*item.drop_mesh != '\0'); is_dropped++) {
        FrayPath mesh;
        fray_path_format(&mesh, "%s/%s", fray_path_folder(path.text).text, is_dropped ? item.drop_mesh : item.mesh);
        Found *found = fray_file_exists(mesh.text) ? find(survey, mesh.text) : NULL;
        if (found) {
            found->is_used = true;
            found->kind = is_dropped ? found->kind : (int)item.kind;
        } else {
            fray_note(&(FrayNotes){fault, survey}, "%s: its mesh %s is missing", path.text, mesh.text);
        }
    }
}

static void check(Survey *survey, const Found *found) {
    FrayBytes file;
    FrayError error;
    if (!fray_file_read(found->path.text, FRAY_MODEL_MAX_BYTES, &file, &error)) {
        fault(survey, error.message);
        return;
    }
    fray_gear_verify(file.items, file.count, found->kind,
                     &(FrayNotes){fray_note_at, &(FrayNotePlace){found->path.text, &(FrayNotes){fault, survey}}});
    fray_bytes_free(&file);
}

Status gear_verify(const Arguments *arguments, FrayError *error) {
    Survey survey = {0};
    int items = 0;
    for (int i = 0; i < arguments->count; i++) {
        size_t before = survey.files.count;
        visit(&survey, arguments->words[i]);
        if (survey.files.count == before && !is_gear_name(arguments->words[i]))
            fray_note(&(FrayNotes){fault, &survey}, "%s: there is no .glb or .item file here to check",
                      arguments->words[i]);
    }
    for (size_t i = 0; i < survey.files.count; i++)
        if (survey.files.items[i].is_item) {
            join(&survey, survey.files.items[i].path);
            items++;
        }
    cJSON *report = cJSON_CreateObject(), *unused = cJSON_AddArrayToObject(report, "unused");
    cJSON_AddNumberToObject(report, "items", items);
    cJSON_AddNumberToObject(report, "meshes", (double)survey.files.count - items);
    FOR_EACH (const Found, found, survey.files) {
        if (!found->is_item)
            check(&survey, found);
        if (!found->is_item && !found->is_used && items > 0)
            cJSON_AddItemToArray(unused, cJSON_CreateString(found->path.text));
    }
    free(survey.files.items);
    (survey.faults ? cJSON_Delete : cli_print_json)(report);
    return status_of(survey.faults == 0 ||
                     fray_fail(error, "%d fault%s", survey.faults, survey.faults == 1 ? "" : "s"));
}
