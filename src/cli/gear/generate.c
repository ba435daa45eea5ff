// The subcommands that call Meshy.
#include "cli/gear/gear.h"

#include "workshop/meshy.h"

#include <stdio.h>
#include <string.h>

enum { LONGEST_PROMPT = 600 };

static void show_progress(void *context, const char *sentence) {
    (void)context;
    fprintf(stderr, "%s\n", sentence);
}

Status gear_check_key(const Arguments *arguments, FrayError *error) {
    Meshy meshy;
    double credits;
    char key[64];
    (void)arguments;
    if (!meshy_open(&meshy, 1, 30, (FrayNotes){0}, error))
        return STATUS_BAD_INPUT;
    size_t length = strlen(meshy.key);
    snprintf(key, sizeof key, "the key of %zu characters that begins \"%.*s\"", length, length > 8 ? 4 : 0, meshy.key);
    if (!meshy_check_key(&meshy, &credits, error))
        return status_of(fray_fail_at(error, "with %s", key));
    printf("The service takes %s, which has %.0f credits.\n", key, credits);
    return STATUS_DONE;
}

/// What comes is kept even if it cannot be read, since it has been paid for.
static bool keep(const Meshy *meshy, const cJSON *task, const char *id, const FrayPath *paths, FrayError *error) {
    FrayBytes glb;
    FrayError unread;
    char *text = cJSON_Print(task);
    bool is_kept = meshy_download(meshy, task, &glb, error) && (text || fray_fail_memory(error)) &&
                   fray_file_write(paths[0].text, glb.items, glb.count, error) &&
                   fray_file_write(paths[1].text, text, strlen(text), error);
    FrayModel *model = is_kept ? fray_gltf_decode(glb.items, glb.count, NULL, NULL, &unread) : NULL;
    if (model) {
        cJSON *report = cJSON_CreateObject();
        cJSON_AddStringToObject(report, "file", paths[0].text);
        cJSON_AddStringToObject(report, "task", id);
        cJSON_AddNumberToObject(report, "triangles", (double)model->indices.count / 3);
        cli_print_json(report);
    }
    bool is_good = !is_kept ? fray_fail_at(error, "task %s (go on with --from %s)", id, id)
                            : model || fray_fail(error, "%s was saved, but %s", paths[0].text, unread.message);
    fray_model_destroy(model);
    fray_bytes_free(&glb);
    cJSON_free(text);
    return is_good;
}

static bool check_prompt(const char *prompt, FrayError *error) {
    int characters = 0;
    for (; *prompt; characters++)
        if (fray_utf8_next(&prompt) == FRAY_BAD_CHARACTER)
            return fray_fail(error, "PROMPT must be UTF-8 text");
    return (characters > 0 && characters <= LONGEST_PROMPT) ||
           fray_fail(error, "PROMPT must have 1 to %d characters", LONGEST_PROMPT);
}

static bool read_number(const Arguments *arguments, const char *flag, float low, float high, float *value,
                        FrayError *error) {
    return !arguments_flag(arguments, flag) ||
           fray_parse_float(arguments_flag(arguments, flag), flag, low, high, value, error);
}

Status gear_generate(const Arguments *arguments, FrayError *error) {
    const char *name = arguments_flag(arguments, "--name"), *from = arguments_flag(arguments, "--from");
    float triangles = 4000, poll_s = 3, timeout_s = 1200;
    char id[MESHY_ID_SIZE];
    FrayPath paths[2];
    Meshy meshy;
    if (!((name && *name) || fray_fail(error, "give --name, for the files that it writes")) ||
        !(from || check_prompt(arguments->count ? arguments->words[0] : "", error)) ||
        !read_number(arguments, "--polys", 100, 300000, &triangles, error) ||
        !read_number(arguments, "--poll", 0.01f, 60, &poll_s, error) ||
        !read_number(arguments, "--timeout", 0.1f, 86400, &timeout_s, error))
        return STATUS_BAD_USAGE;
    fray_path_format(&paths[0], "%s.glb", name);
    fray_path_format(&paths[1], "%s.json", name);
    fray_text_copy(id, sizeof id, from ? from : "");
    if (!meshy_open(&meshy, poll_s, timeout_s, (FrayNotes){show_progress, NULL}, error) ||
        !fray_folder_create(fray_path_folder(name).text, error) ||
        (!from && !meshy_preview(&meshy, arguments->words[0], (int)triangles, id, error)))
        return STATUS_BAD_INPUT;
    cJSON *task = meshy_wait(&meshy, id, error);
    if (task && arguments_flag(arguments, "--refine")) {
        cJSON_Delete(task);
        bool has_begun = meshy_refine(&meshy, !arguments_flag(arguments, "--no-pbr"), id, error) ||
                         fray_fail_at(error, "refining task %s", id);
        task = has_begun ? meshy_wait(&meshy, id, error) : NULL;
    }
    bool is_kept = task && keep(&meshy, task, id, paths, error);
    cJSON_Delete(task);
    return status_of(is_kept);
}
