#include "base/json.h"

cJSON *fray_json_parse(const char *text, FrayError *error) {
    const char *stop = text;
    cJSON *root = cJSON_ParseWithOpts(text, &stop, true);
    if (root)
        return root;
    int line = 1, column = 1;
    for (const char *at = text; at < stop && *at; at++) {
        line += *at == '\n';
        column = *at == '\n' ? 1 : column + 1;
    }
    fray_fail(error, "line %d, column %d: this is not valid JSON (it allows no comments or trailing commas)", line,
              column);
    return NULL;
}
