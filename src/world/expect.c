// `expect`, which makes a console script a test: it compares a field of the last query's answer with a value.
#include "world/console.h"

#include <float.h>
#include <string.h>

typedef enum Order { LESS = 1, SAME = 2, MORE = 4 } Order;

static const struct {
    const char *name;
    unsigned accepts;
} operators[] = {
    {"==", SAME}, {"!=", LESS | MORE}, {"<", LESS}, {"<=", LESS | SAME}, {">", MORE}, {">=", MORE | SAME},
};

/// Follows a path such as `hp`, `score.1` or `pos.y`.
static const cJSON *find_field(const cJSON *value, const char *path) {
    while (value && *path) {
        size_t length = strcspn(path, ".");
        const cJSON *child = value->child;
        if (cJSON_IsArray(value))
            child = length == 1 ? cJSON_GetArrayItem(value, *path - (*path >= 'x' ? 'x' : '0')) : NULL;
        else
            while (child && !(strncmp(child->string, path, length) == 0 && !child->string[length]))
                child = child->next;
        value = child;
        path += length + (path[length] == '.');
    }
    return value;
}

static bool compare_number(const cJSON *field, Call *call, Order *order) {
    float within = 0;
    char *end;
    double difference = field->valuedouble - strtod(call->words[2], &end);
    if (call->count == 4 && !fray_parse_float(call->words[3], "WITHIN", 0, FLT_MAX, &within, call->error))
        return false;
    if (*end)
        *order = LESS | MORE;
    else
        *order = fabs(difference) <= within + 1e-9 ? SAME : difference < 0 ? LESS : MORE;
    return true;
}

bool console_expect(void *context, Call *call) {
    const cJSON *field = find_field(((Console *)context)->last_answer, call->words[0]);
    if (!field)
        return fray_fail(call->error, "the last answer has no field \"%s\"", call->words[0]);
    int chosen;
    if (!fray_parse_choice(call->words[1], "OPERATOR", NAMES_OF(operators), &chosen, call->error))
        return false;
    char *json = cJSON_PrintUnformatted(field);
    const char *actual = cJSON_IsString(field) ? field->valuestring : json ? json : "";
    // Unequal text is neither less nor more, so only != accepts it.
    Order order = strcmp(actual, call->words[2]) == 0 ? SAME : LESS | MORE;
    bool held = (!cJSON_IsNumber(field) || compare_number(field, call, &order)) &&
                ((operators[chosen].accepts & order) == order ||
                 fray_fail(call->error, "expected %s %s %s, but it is %s", call->words[0], call->words[1],
                           call->words[2], actual));
    cJSON_free(json);
    return held;
}
