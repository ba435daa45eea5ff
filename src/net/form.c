#include "net/form.h"

#include "base/text.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

static bool is_plain(const char *text) {
    while (*text) {
        uint32_t character = fray_utf8_next(&text);
        if (character == FRAY_BAD_CHARACTER || fray_is_control(character))
            return false;
    }
    return true;
}

static bool decode(const char *value, char *out, size_t size) {
    size_t length = 0;
    for (; *value && *value != '&'; value++) {
        int byte = *value == '+' ? ' ' : *value;
        if (*value == '%') {
            if (!isxdigit((unsigned char)value[1]) || !isxdigit((unsigned char)value[2]))
                return false;
            byte = (int)strtol((char[]){value[1], value[2], '\0'}, NULL, 16);
            value += 2;
        }
        if (byte == 0 || length + 1 == size)
            return false;
        out[length++] = (char)byte;
    }
    out[length] = '\0';
    return is_plain(out);
}

bool form_get(const char *form, const char *name, char *out, size_t size) {
    size_t length = strlen(name);
    while (*form && (strncmp(form, name, length) != 0 || form[length] != '=')) {
        form += strcspn(form, "&");
        form += *form == '&';
    }
    if (*form && decode(form + length + 1, out, size))
        return true;
    *out = '\0';
    return false;
}

void form_add(Form *form, const char *name, const char *value) {
    size_t used = strlen(form->text);
    if (used + strlen(name) + 3 * strlen(value) + sizeof "&=" > sizeof form->text)
        return;
    used += (size_t)sprintf(form->text + used, "%s%s=", used ? "&" : "", name);
    for (const unsigned char *at = (const unsigned char *)value; *at; at++)
        used += (size_t)sprintf(form->text + used, *at < 0x80 && isalnum(*at) ? "%c" : "%%%02X", *at);
}
