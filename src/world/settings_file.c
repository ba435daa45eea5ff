// The settings file: `name = value` lines.
#include "world/settings.h"

#include "base/file.h"
#include "base/lines.h"

#include <stdio.h>
#include <string.h>

enum { MAX_FILE_BYTES = 256 << 10 };

static bool fail_unknown(const Settings *groups, int count, const char *name, FrayError *error) {
    const char *names[128];
    int name_count = 0;
    for (const Settings *group = groups; group < groups + count; group++)
        for (int i = 0; i < group->count && name_count < COUNT_OF(names); i++)
            names[name_count++] = group->defs[i].name;
    return fray_fail(error, "there is no setting \"%s\": the nearest are %s", name,
                     fray_near_matches(name, names, (size_t)name_count).text);
}

static bool apply_line(const Settings *groups, int count, bool is_strict, const char *line, size_t length,
                       FrayError *error) {
    FrayEntry entry;
    if (!fray_entry_parse(line, length, &entry, error))
        return false;
    for (const Settings *group = groups; group < groups + count; group++) {
        const SettingDef *def = settings_find(*group, entry.name);
        if (def)
            return settings_set(*group, def, entry.value, error);
    }
    if (!is_strict || !*entry.name)
        return true;
    if (fray_text_equal(entry.name, "version"))
        return strcmp(entry.value, "1") == 0 ||
               fray_fail(error, "it is version %s, and this Fray reads version 1", entry.value);
    return fail_unknown(groups, count, entry.name, error);
}

static bool apply_text(const Settings *groups, int count, bool is_strict, const char *text, FrayError *error) {
    bool all_good = true;
    for (int number = 1; *text; number++) {
        size_t length = strcspn(text, "\n");
        FrayError *first_error = all_good ? error : NULL;
        if (!apply_line(groups, count, is_strict, text, length, first_error))
            all_good = fray_fail_at(first_error, "line %d", number);
        text += length + (text[length] == '\n');
    }
    return all_good;
}

bool settings_parse(Settings settings, const char *text, FrayError *error) {
    return apply_text(&settings, 1, false, text, error);
}

static bool apply_file(const Settings *groups, int count, bool is_strict, const char *path, FrayError *error) {
    char *text = fray_text_load(path, MAX_FILE_BYTES, error);
    bool loaded = text && (apply_text(groups, count, is_strict, text, error) || fray_fail_at(error, "%s", path));
    free(text);
    return loaded;
}

bool settings_load_strictly(const Settings *groups, int count, const char *path, FrayError *error) {
    return apply_file(groups, count, true, path, error);
}

bool settings_load(Settings settings, const char *path, FrayError *error) {
    return !fray_file_exists(path) || apply_file(&settings, 1, false, path, error);
}

static bool has_changed(Settings settings, void *saved, const SettingDef *def) {
    Settings before = {settings.defs, settings.count, saved};
    return strcmp(settings_get(settings, def).text, settings_get(before, def).text) != 0;
}

static bool append_setting(FrayBytes *out, Settings settings, const SettingDef *def) {
    SettingText value = settings_get(settings, def);
    const char *quote = def->type == SETTING_TEXT ? "\"" : "";
    // A quote with a comment after it would end the value.
    if (*quote && strchr(value.text, '"') && !strchr(value.text, '\''))
        quote = "'";
    char line[FRAY_LINE_SIZE];
    int length = snprintf(line, sizeof line, "%s = %s%s%s\n", def->name, quote, value.text, quote);
    return fray_bytes_append(out, line, (size_t)length);
}

/// The old text, less the lines of changed settings, and then those settings.
static bool merge(Settings settings, void *saved, const char *old, FrayBytes *out) {
    bool merged = true;
    while (merged && *old) {
        size_t length = strcspn(old, "\n");
        FrayEntry entry;
        const SettingDef *def =
            fray_entry_parse(old, length, &entry, NULL) ? settings_find(settings, entry.name) : NULL;
        if (!def || !has_changed(settings, saved, def))
            merged = fray_bytes_append(out, old, length) && fray_bytes_append(out, "\n", 1);
        old += length + (old[length] == '\n');
    }
    for (int i = 0; merged && i < settings.count; i++)
        if (has_changed(settings, saved, &settings.defs[i]))
            merged = append_setting(out, settings, &settings.defs[i]);
    return merged;
}

static bool rewrite(Settings settings, void *saved, const char *path, FrayError *error) {
    char header[128];
    snprintf(header, sizeof header, "# Fray's settings. What is not listed has its default.\nversion = %d\n",
             SETTINGS_FILE_VERSION);
    bool existed = fray_file_exists(path);
    char *old = existed ? fray_text_load(path, MAX_FILE_BYTES, error) : NULL;
    FrayBytes out = {0};
    bool written = (old || !existed) && (merge(settings, saved, old ? old : header, &out) || fray_fail_memory(error)) &&
                   fray_file_write(path, out.items, out.count, error);
    free(old);
    fray_bytes_free(&out);
    return written;
}

bool settings_save(Settings settings, void *saved, const char *path, FrayError *error) {
    bool changed = false;
    for (int i = 0; i < settings.count; i++)
        changed = changed || has_changed(settings, saved, &settings.defs[i]);
    if (!changed)
        return true;
    FrayPath folder = fray_path_folder(path);
    if (!fray_folder_create(folder.text, error))
        return false;
    int lock = fray_folder_lock(folder.text);
    bool written = rewrite(settings, saved, path, error);
    fray_folder_unlock(lock);
    for (int i = 0; written && i < settings.count; i++)
        settings_set((Settings){settings.defs, settings.count, saved}, &settings.defs[i],
                     settings_get(settings, &settings.defs[i]).text, NULL);
    return written;
}
