#include "base/lines.h"

#include <stdio.h>
#include <string.h>

#define BLANKS " \t\r\n\v\f"

static char *trimmed(char *text) {
    text += strspn(text, BLANKS);
    for (size_t length = strlen(text); length > 0 && strchr(BLANKS, text[length - 1]);)
        text[--length] = '\0';
    return text;
}

/// Ends the text at a `mark` that follows a blank.
static char *without_comment(char *text, char mark) {
    for (char *next = text; *next; next++)
        if (strchr(BLANKS, *next) && next[1] == mark) {
            *next = '\0';
            break;
        }
    return trimmed(text);
}

static char *bare_value(char *text) {
    text = without_comment(text, ';');
    char *quote = *text == '"' || *text == '\'' ? strrchr(text + 1, *text) : NULL;
    if (!quote)
        return without_comment(text, '#');
    *quote = '\0';
    return text + 1;
}

bool fray_entry_parse(const char *line, size_t length, FrayEntry *entry, FrayError *error) {
    char copy[FRAY_LINE_SIZE];
    snprintf(copy, sizeof copy, "%.*s", (int)length, line);
    *entry = (FrayEntry){0};
    char *name = trimmed(copy), *sign = name + strcspn(name, "=:");
    if (!*name || *name == '#' || *name == ';' || (*name == '[' && strchr(name, ']')))
        return true;
    if (!*sign || *name == '[' || length >= FRAY_LINE_SIZE)
        return fray_fail(error, "a setting must be written as name = value, in under %d bytes", FRAY_LINE_SIZE);
    *sign = '\0';
    snprintf(entry->name, sizeof entry->name, "%s", trimmed(name));
    snprintf(entry->value, sizeof entry->value, "%s", bare_value(sign + 1));
    return true;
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
