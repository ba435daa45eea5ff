// Forms as browsers send them, in a body or a query: name=value&name=value, with %-escapes.
#pragma once

#include "base/memory.h"

/// False, with `out` empty, if the field is absent, too long, or not plain UTF-8 text.
bool form_get(const char *form, const char *name, char *out, size_t size);

typedef struct Form {
    char text[2048];
} Form;

/// A field that does not fit is left out.
void form_add(Form *form, const char *name, const char *value);
