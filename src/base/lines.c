#include "base/lines.h"

#include <stdio.h>
#include <string.h>

#define BLANKS " \t\r\n\v\f"
#define COMMENT_MARKS "#;"
#define NO_BREAK_SPACE "\xc2\xa0" // Text that was pasted from a page often has them.

static char *after_blanks(char *text) {
    while (*(text += strspn(text, BLANKS)) && strncmp(text, NO_BREAK_SPACE, 2) == 0)
        text += 2;
    return text;
}

/// Ends the text at its last blanks, or at blanks that one of `marks` follows.
static char *trimmed(char *text, const char *marks) {
    text = after_blanks(text);
    for (char *next = text; *next; next++) {
        char *word = after_blanks(next);
        if (word > next && strchr(marks, *word)) {
            *next = '\0';
            break;
        }
    }
    return text;
}

/// Quotes keep all that is between them. The closing one is the first that only a comment follows.
static char *bare_value(char *text) {
    char *start = after_blanks(text);
    if (*start == '"' || *start == '\'')
        for (char *quote = start; (quote = strchr(quote + 1, *start));) {
            char *rest = after_blanks(quote + 1);
            if (!*rest || (rest > quote + 1 && strchr(COMMENT_MARKS, *rest))) {
                *quote = '\0';
                return start + 1;
            }
        }
    // A value may begin with #, as #ff8800 does.
    bool is_comment = start > text && (*start == ';' || (*start == '#' && strchr(BLANKS, start[1])));
    return is_comment ? start + strlen(start) : trimmed(start, COMMENT_MARKS);
}

bool fray_entry_parse(const char *line, size_t length, FrayEntry *entry, FrayError *error) {
    char copy[FRAY_LINE_SIZE];
    snprintf(copy, sizeof copy, "%.*s", (int)length, line);
    *entry = (FrayEntry){0};
    char *name = trimmed(copy, ""), *sign = name + strcspn(name, "=:");
    if (!*name || *name == '#' || *name == ';' || (*name == '[' && strchr(name, ']')))
        return true;
    if (!*sign || *name == '[' || length >= FRAY_LINE_SIZE)
        return fray_fail(error, "a setting must be written as name = value, in under %d bytes", FRAY_LINE_SIZE);
    *sign = '\0';
    snprintf(entry->name, sizeof entry->name, "%s", trimmed(name, ""));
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
