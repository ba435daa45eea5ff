// Any text as a settings file.
#include "arena/rules.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = fray_text_decode(data, size, NULL);
    ArenaRules rules = {0};
    Settings settings = arena_rules_settings(&rules);
    FrayError error;
    if (text)
        settings_parse(settings, text, &error);
    for (int i = 0; i < settings.count; i++)
        settings_get(settings, &settings.defs[i]);
    free(text);
    return 0;
}
