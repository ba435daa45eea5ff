// Text files of `name = value` lines, with `#` comments and perhaps `[sections]`.
#pragma once

#include "base/text.h"

enum { FRAY_LINE_SIZE = 190 };

/// The value is without its quotes or comment. A line with no setting has no name.
typedef struct FrayEntry {
    char section[FRAY_LINE_SIZE], name[FRAY_LINE_SIZE], value[FRAY_LINE_SIZE];
} FrayEntry;

/// One line, whose section is left empty.
bool fray_entry_parse(const char *line, size_t length, FrayEntry *entry, FrayError *error);

typedef bool FrayEntryReader(void *context, const FrayEntry *entry, FrayError *error);

/// Reads each setting until one fails, and names its line. One named `version` must be 1, and is not passed on.
bool fray_entries_parse(const char *text, FrayEntryReader *read, void *context, FrayError *error);
