#include "base/lines.h"

#include <ini.h>
#include <stdio.h>
#include <string.h>

/// Drops quotes round a value, or else a `#` comment after it.
static int keep_entry(void *user, const char *section, const char *name, const char *value) {
    (void)section;
    FrayEntry *entry = user;
    const char *quote = *value == '"' || *value == '\'' ? strrchr(value + 1, *value) : NULL;
    const char *end = quote ? quote : strstr(value, " #");
    while (!quote && end && end > value && end[-1] == ' ')
        end--;
    value += quote != NULL;
    snprintf(entry->name, sizeof entry->name, "%s", name);
    snprintf(entry->value, sizeof entry->value, "%.*s", end ? (int)(end - value) : FRAY_LINE_SIZE, value);
    return 1;
}

/// Lines go to inih one by one, so that a bad one spoils no other and an indented one continues none.
bool fray_entry_parse(const char *line, size_t length, FrayEntry *entry, FrayError *error) {
    char copy[FRAY_LINE_SIZE];
    snprintf(copy, sizeof copy, "%.*s", (int)length, line);
    *entry = (FrayEntry){0};
    return (ini_parse_string(copy, keep_entry, entry) == 0 && !(*entry->name && length >= FRAY_LINE_SIZE)) ||
           fray_fail(error, "a setting must be written as name = value, in under %d bytes", FRAY_LINE_SIZE);
}

static bool read_entry(const FrayEntry *entry, FrayEntryReader *read, void *context, FrayError *error) {
    if (!fray_text_equal(entry->name, "version"))
        return !*entry->name || read(context, entry, error);
    return strcmp(entry->value, "1") == 0 ||
           fray_fail(error, "it is version %s, and this Fray reads version 1", entry->value);
}

bool fray_entries_parse(const char *text, FrayEntryReader *read, void *context, FrayError *error) {
    char section[FRAY_LINE_SIZE] = "";
    for (int number = 1; *text; number++) {
        size_t length = strcspn(text, "\n");
        const char *start = text + strspn(text, " \t");
        FrayEntry entry;
        if (!fray_entry_parse(text, length, &entry, error))
            return fray_fail_at(error, "line %d", number);
        if (*start++ == '[')
            fray_text_next(&start, "]\n", section, sizeof section);
        memcpy(entry.section, section, sizeof section);
        if (!read_entry(&entry, read, context, error))
            return fray_fail_at(error, "line %d", number);
        text += length + (text[length] == '\n');
    }
    return true;
}
