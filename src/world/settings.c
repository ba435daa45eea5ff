#include "world/settings.h"

#include <stdio.h>
#include <string.h>

const SettingDef *settings_find(Settings settings, const char *name) {
    for (int i = 0; i < settings.count; i++)
        if (fray_text_equal(settings.defs[i].name, name))
            return &settings.defs[i];
    return NULL;
}

bool settings_set(Settings settings, const SettingDef *def, const char *text, FrayError *error) {
    void *value = (char *)settings.values + def->offset;
    if (def->add)
        return def->add(settings.values, text, error);
    switch (def->type) {
    case SETTING_INT:
        return fray_parse_int(text, def->name, (int)def->low, (int)def->high, value, error);
    case SETTING_FLOAT:
        return fray_parse_float(text, def->name, def->low, def->high, value, error);
    case SETTING_BOOL:
        return fray_parse_bool(text, def->name, value, error);
    case SETTING_CHOICE:
        return fray_parse_choice(text, def->name, def->choices, def->choice_count, def->choice_stride, value, error);
    case SETTING_TEXT:
        break;
    }

    size_t size = def->high > 0 ? (size_t)def->high : SETTING_TEXT_SIZE;
    if ((!*text && *def->initial) || strlen(text) >= size)
        return fray_fail(error, "%s must be from %d to %zu bytes long", def->name, *def->initial != 0, size - 1);
    fray_text_copy(value, size, text);
    return true;
}

SettingText settings_get(Settings settings, const SettingDef *def) {
    const void *value = (const char *)settings.values + def->offset;
    const char *word = value;
    SettingText out;
    if (def->type == SETTING_BOOL)
        word = *(const bool *)value ? "on" : "off";
    if (def->type == SETTING_CHOICE)
        word = *(const char *const *)((const char *)def->choices + (size_t)(*(const int *)value) * def->choice_stride);
    if (def->type == SETTING_INT)
        snprintf(out.text, sizeof out.text, "%d", *(const int *)value);
    else if (def->type == SETTING_FLOAT)
        snprintf(out.text, sizeof out.text, "%g", *(const float *)value);
    else
        fray_text_copy(out.text, sizeof out.text, word);
    return out;
}

void settings_reset(Settings settings) {
    for (int i = 0; i < settings.count; i++)
        if (settings.defs[i].initial)
            settings_set(settings, &settings.defs[i], settings.defs[i].initial, NULL);
}
