// UTF-8 text, as people save and type it.
#pragma once

#include "base/memory.h"

enum { FRAY_BAD_CHARACTER = 0xfffd };

/// Decodes the character at `*text` and steps past it. Broken UTF-8 gives FRAY_BAD_CHARACTER, a byte at a time.
uint32_t fray_utf8_next(const char **text);

/// Encodes a character and returns its length.
int fray_utf8_encode(uint32_t character, char out[4]);

static inline bool fray_is_control(uint32_t character) {
    return character < ' ' || (character >= 0x7f && character < 0xa0);
}

/// Copies as many whole characters as fit, with spaces for control characters.
void fray_text_copy(char *out, size_t size, const char *text);

/// Turns a saved text file (UTF-8, UTF-16 or Windows-1252; any line ends) into UTF-8 with '\n', for `free`.
char *fray_text_decode(const uint8_t *data, size_t size, FrayError *error);

/// Reads a text file of at most `limit` bytes through fray_text_decode.
char *fray_text_load(const char *path, size_t limit, FrayError *error);

/// These ignore the letter case of ASCII.
bool fray_text_equal(const char *a, const char *b);
bool fray_text_ends_with(const char *text, const char *end);

/// A * at the start or end of the pattern stands for anything.
bool fray_text_matches(const char *text, const char *pattern);

/// Copies what comes before the next of `separators`, less the spaces round it, and steps past. False at the end.
bool fray_text_next(const char **text, const char *separators, char *word, size_t size);

/// Three numbers with commas or spaces between. With `one_will_do`, one stands for all three.
bool fray_parse_vector(const char *text, const char *what, float limit, bool one_will_do, FrayVec3 *value,
                       FrayError *error);

/// On, true, yes or 1, or their opposites.
bool fray_parse_bool(const char *text, const char *what, bool *value, FrayError *error);

/// The whole text must be one number from `low` to `high`. `what` names it in the error.
bool fray_parse_float(const char *text, const char *what, float low, float high, float *value, FrayError *error);
bool fray_parse_int(const char *text, const char *what, int low, int high, int *value, FrayError *error);

/// Finds `text` among `count` names that lie `stride` bytes apart, or lists them in the error.
bool fray_parse_choice(const char *text, const char *what, const char *const *names, int count, size_t stride,
                       int *index, FrayError *error);

typedef struct FrayMatches {
    char text[200];
} FrayMatches;

/// The three names that are most like `wanted`, for a message.
FrayMatches fray_near_matches(const char *wanted, const char *const *names, size_t count);

/// The last three of those arguments, for a table whose rows have a `name`.
#define NAMES_OF(table) &(table)[0].name, COUNT_OF(table), sizeof *(table)
