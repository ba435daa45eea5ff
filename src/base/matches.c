// Finding what a mistyped name may have meant.
#include "base/maths.h"
#include "base/text.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST = 64 };

/// The letters that must change, or far fewer if one name is within the other.
static int unlikeness(const char *a, const char *b) {
    int costs[LONGEST + 1], length = min_int((int)strlen(b), LONGEST);
    char pattern[LONGEST + 3];
    snprintf(pattern, sizeof pattern, "*%.60s*", a);
    for (int j = 0; j <= length; j++)
        costs[j] = j;
    for (int i = 0; a[i] && i < LONGEST; i++) {
        int diagonal = costs[0]++;
        for (int j = 0; j < length; j++) {
            int kept = diagonal + (tolower((uint8_t)a[i]) != tolower((uint8_t)b[j]));
            diagonal = costs[j + 1];
            costs[j + 1] = min_int(kept, 1 + min_int(costs[j], costs[j + 1]));
        }
    }
    return fray_text_matches(b, pattern) ? costs[length] / 8 : costs[length];
}

FrayMatches fray_near_matches(const char *wanted, const char *const *names, size_t count) {
    FrayMatches matches = {""};
    const char *best[3] = {NULL};
    for (int rank = 0; rank < COUNT_OF(best); rank++) {
        for (size_t i = 0; i < count; i++) {
            bool is_new = *names[i];
            for (int earlier = 0; earlier < rank; earlier++)
                is_new &= !best[earlier] || strcmp(best[earlier], names[i]) != 0;
            if (is_new && (!best[rank] || unlikeness(wanted, names[i]) < unlikeness(wanted, best[rank])))
                best[rank] = names[i];
        }
        size_t used = strlen(matches.text);
        if (best[rank])
            snprintf(matches.text + used, sizeof matches.text - used, "%s%.60s", rank ? ", " : "", best[rank]);
    }
    return matches;
}
