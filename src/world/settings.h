// Named values with ranges and defaults. One table serves the console, the settings file and the menus.
#pragma once

#include "base/text.h"

typedef enum SettingType { SETTING_INT, SETTING_FLOAT, SETTING_BOOL, SETTING_CHOICE, SETTING_TEXT } SettingType;

enum { SETTING_TEXT_SIZE = 32, SETTING_LONG_TEXT_SIZE = 128, SETTINGS_FILE_VERSION = 1 };

typedef struct SettingDef {
    const char *name;
    size_t offset; ///< Of an int, float, bool, int or char[SETTING_TEXT_SIZE], in the order of the types.
    const char *initial;
    SettingType type;
    float low,
        high; ///< For text, `high` is its size if that is not SETTING_TEXT_SIZE. It may be empty if it starts so.
    const char *const *choices; ///< These three are what NAMES_OF gives.
    int choice_count;
    size_t choice_stride;
    bool (*add)(void *values, const char *text, FrayError *error); ///< If set, it takes the text: a list adds it.
} SettingDef;

/// A table, and the struct that holds its values.
typedef struct Settings {
    const SettingDef *defs;
    int count;
    void *values;
} Settings;

typedef struct SettingText {
    char text[SETTING_LONG_TEXT_SIZE];
} SettingText;

const SettingDef *settings_find(Settings settings, const char *name);
bool settings_set(Settings settings, const SettingDef *def, const char *text, FrayError *error);
SettingText settings_get(Settings settings, const SettingDef *def);
void settings_reset(Settings settings);

/// Applies every good line of a settings file, and reports the first bad one. Unknown names are left for later
/// versions.
bool settings_parse(Settings settings, const char *text, FrayError *error);

/// As settings_parse. A file that is not there is no error.
bool settings_load(Settings settings, const char *path, FrayError *error);

/// For a file that only people write: it must be there, and a name that is in none of the groups is an error.
bool settings_load_strictly(const Settings *groups, int count, const char *path, FrayError *error);

/// Writes the values that differ from those in `saved`, a struct like `settings.values`. All other lines of the file
/// stay as they now are, so comments survive, and so do the changes of another running copy.
bool settings_save(Settings settings, void *saved, const char *path, FrayError *error);
