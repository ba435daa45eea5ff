#include "base/text.h"

#include "base/file.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

uint32_t fray_utf8_next(const char **text) {
    static const uint32_t least[] = {0, 0x80, 0x800, 0x10000};
    const uint8_t *bytes = (const uint8_t *)(*text)++;
    if (bytes[0] < 0x80)
        return bytes[0];
    if (bytes[0] < 0xc0 || bytes[0] > 0xf4)
        return FRAY_BAD_CHARACTER;
    int extra = 1 + (bytes[0] >= 0xe0) + (bytes[0] >= 0xf0);
    uint32_t character = bytes[0] & (0x3fu >> extra);
    for (int i = 1; i <= extra; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return FRAY_BAD_CHARACTER;
        character = character << 6 | (bytes[i] & 0x3f);
    }
    if (character < least[extra] || character > 0x10ffff || (character & ~0x7ffu) == 0xd800)
        return FRAY_BAD_CHARACTER;
    *text += extra;
    return character;
}

int fray_utf8_encode(uint32_t character, char out[4]) {
    if (character > 0x10ffff || (character & ~0x7ffu) == 0xd800)
        character = FRAY_BAD_CHARACTER;
    int extra = (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
    out[0] = (char)((extra ? 0xff80u >> extra : 0) | character >> 6 * extra);
    for (int i = 1; i <= extra; i++)
        out[i] = (char)(0x80 | (character >> 6 * (extra - i) & 0x3f));
    return extra + 1;
}

void fray_text_copy(char *out, size_t size, const char *text) {
    size_t used = 0;
    while (*text) {
        uint32_t character = fray_utf8_next(&text);
        char encoded[4];
        size_t length = (size_t)fray_utf8_encode(fray_is_control(character) ? ' ' : character, encoded);
        if (used + length >= size)
            break;
        memcpy(out + used, encoded, length);
        used += length;
    }
    out[used] = '\0';
}

typedef enum Encoding { UTF8, UTF16_LE, UTF16_BE, WINDOWS_1252 } Encoding;

static bool is_utf8(const char *at, const char *end) {
    while (at < end) {
        const char *start = at;
        if (fray_utf8_next(&at) == FRAY_BAD_CHARACTER && at == start + 1)
            return false;
    }
    return true;
}

static Encoding detect(const char *at, const char *end) {
    if (strncmp(at, "\xff\xfe", 2) == 0)
        return UTF16_LE;
    if (strncmp(at, "\xfe\xff", 2) == 0)
        return UTF16_BE;
    return strncmp(at, "\xef\xbb\xbf", 3) == 0 || is_utf8(at, end) ? UTF8 : WINDOWS_1252;
}

static uint32_t utf16_unit(const char *at, Encoding encoding) {
    return (uint8_t)at[encoding == UTF16_BE] | (uint32_t)(uint8_t)at[encoding == UTF16_LE] << 8;
}

/// Reads up to three bytes past the end of the text, which must be zeros.
static uint32_t next_character(const char **at, Encoding encoding) {
    static const uint16_t windows[32] = {0x20ac, 0xfffd, 0x201a, 0x0192, 0x201e, 0x2026, 0x2020, 0x2021,
                                         0x02c6, 0x2030, 0x0160, 0x2039, 0x0152, 0xfffd, 0x017d, 0xfffd,
                                         0xfffd, 0x2018, 0x2019, 0x201c, 0x201d, 0x2022, 0x2013, 0x2014,
                                         0x02dc, 0x2122, 0x0161, 0x203a, 0x0153, 0xfffd, 0x017e, 0x0178};
    if (encoding == UTF8)
        return fray_utf8_next(at);
    if (encoding == WINDOWS_1252) {
        uint8_t byte = (uint8_t)(*at)++[0];
        return byte >= 0x80 && byte < 0xa0 ? windows[byte - 0x80] : byte;
    }
    uint32_t high = utf16_unit(*at, encoding), low = utf16_unit(*at + 2, encoding);
    bool pair = (high & 0xfc00) == 0xd800 && (low & 0xfc00) == 0xdc00;
    *at += pair ? 4 : 2;
    return pair ? 0x10000 + ((high & 0x3ff) << 10 | (low & 0x3ff)) : high;
}

static bool transcode(const char *at, const char *end, char *out, FrayError *error) {
    Encoding encoding = detect(at, end);
    uint32_t previous = 0;
    int line = 1;
    while (at < end) {
        uint32_t character = next_character(&at, encoding);
        if (character == 0)
            return fray_fail(error, "line %d has a zero byte, so this is not a text file", line);
        if (character != 0xfeff && !(character == '\n' && previous == '\r')) {
            out += fray_utf8_encode(character == '\r' ? '\n' : character, out);
            line += out[-1] == '\n';
        }
        previous = character;
    }
    return true;
}

char *fray_text_decode(const uint8_t *data, size_t size, FrayError *error) {
    char *padded = fray_allocate(size + 4, 1, error);
    char *text = fray_allocate(size + 2, 3, error);
    if (padded && size)
        memcpy(padded, data, size);
    if (!padded || !text || !transcode(padded, padded + size, text, error)) {
        free(text);
        text = NULL;
    }
    free(padded);
    return text;
}

char *fray_text_load(const char *path, size_t limit, FrayError *error) {
    FrayBytes bytes;
    if (!fray_file_read(path, limit, &bytes, error))
        return NULL;
    char *text = fray_text_decode(bytes.items, bytes.count, error);
    fray_bytes_free(&bytes);
    if (!text)
        fray_fail_at(error, "%s", path);
    return text;
}

bool fray_text_equal(const char *a, const char *b) {
    return strcasecmp(a, b) == 0;
}

bool fray_text_ends_with(const char *text, const char *end) {
    size_t length = strlen(text), end_length = strlen(end);
    return length >= end_length && fray_text_equal(text + length - end_length, end);
}

static bool parse_number(const char *text, const char *what, double low, double high, double *value, FrayError *error) {
    char *end;
    *value = strtod(text, &end);
    if (end == text || *end || isnan(*value))
        return fray_fail(error, "%s must be a number%s, not \"%s\"", what,
                         *end == ',' ? " with a point for decimals" : "", text);
    // Limits are floats, so a value is in range if it rounds to one.
    if (*value < low - fabs(low) * 1e-7 || *value > high + fabs(high) * 1e-7)
        return fray_fail(error, "%s must be from %g to %g, not %s", what, low, high, text);
    return true;
}

bool fray_parse_float(const char *text, const char *what, float low, float high, float *value, FrayError *error) {
    double number;
    if (!parse_number(text, what, low, high, &number, error))
        return false;
    *value = (float)number;
    return true;
}

bool fray_parse_int(const char *text, const char *what, int low, int high, int *value, FrayError *error) {
    double number;
    if (!parse_number(text, what, -HUGE_VAL, HUGE_VAL, &number, error))
        return false;
    if (number != floor(number) || number < low || number > high)
        return fray_fail(error, "%s must be a whole number from %d to %d, not %s", what, low, high, text);
    *value = (int)number;
    return true;
}

bool fray_parse_choice(const char *text, const char *what, const char *const *names, int count, size_t stride,
                       int *index, FrayError *error) {
    const char *all[256];
    for (int i = 0; i < count; i++) {
        const char *name = all[i % COUNT_OF(all)] = *(const char *const *)((const char *)names + (size_t)i * stride);
        if (fray_text_equal(text, name)) {
            *index = i;
            return true;
        }
    }
    char list[400] = "";
    size_t listed = (size_t)(count < COUNT_OF(all) ? count : COUNT_OF(all)), used = 0;
    for (size_t i = 0; i < listed && used < sizeof list; i++)
        used += (size_t)snprintf(list + used, sizeof list - used, "%s%s",
                                 i == 0            ? ""
                                 : i + 1 == listed ? " or "
                                                   : ", ",
                                 all[i]);
    if (used < sizeof list)
        return fray_fail(error, "%s must be %s, not \"%s\"", what, list, text);
    return fray_fail(error, "%s must be one of %d names, not \"%s\": the nearest are %s", what, count, text,
                     fray_near_matches(text, all, listed).text);
}

bool fray_text_matches(const char *text, const char *pattern) {
    bool skips = *pattern == '*';
    pattern += skips;
    size_t length = strcspn(pattern, "*");
    do {
        if (strncasecmp(text, pattern, length) == 0 && (pattern[length] || !text[length]))
            return true;
    } while (skips && *text++);
    return false;
}

bool fray_text_next(const char **text, const char *separators, char *word, size_t size) {
    while (**text == ' ' || **text == '\t' || (**text && strchr(separators, **text)))
        ++*text;
    size_t length = strcspn(*text, separators), kept = length;
    while (kept > 0 && ((*text)[kept - 1] == ' ' || (*text)[kept - 1] == '\t'))
        kept--;
    snprintf(word, size, "%.*s", (int)kept, *text);
    *text += length;
    return length > 0;
}

bool fray_parse_vector(const char *text, const char *what, float limit, bool one_will_do, FrayVec3 *value,
                       FrayError *error) {
    float numbers[4];
    int count = 0;
    char word[64];
    for (const char *rest = text; count < 4 && fray_text_next(&rest, ", \t", word, sizeof word); count++)
        if (!fray_parse_float(word, what, -limit, limit, &numbers[count], error))
            return false;
    if (count != 3 && !(count == 1 && one_will_do))
        return fray_fail(error, "%s must be %sthree numbers, such as 0,0.5,1, not \"%s\"", what,
                         one_will_do ? "one number or " : "", text);
    *value = (FrayVec3){numbers[0], numbers[count / 3], numbers[count - 1]};
    return true;
}

bool fray_parse_bool(const char *text, const char *what, bool *value, FrayError *error) {
    static const char *const words[] = {"off", "on", "false", "true", "no", "yes", "0", "1"};
    int index;
    if (!fray_parse_choice(text, what, words, COUNT_OF(words), sizeof *words, &index, NULL))
        return fray_fail(error, "%s must be on or off, not \"%s\"", what, text);
    *value = index % 2;
    return true;
}
