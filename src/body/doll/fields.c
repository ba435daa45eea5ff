// Reading the values of a .body file, each within its range.
#include "body/doll/doll.h"

#include "base/text.h"

#include <stdio.h>
#include <string.h>

#define FARTHEST_M 3.0f

void fray_fields_fail(Fields *fields, const char *key, const char *problem) {
    if (!fields->failed)
        fray_fail(fields->error, "\"%.40s\" %s", key, problem);
    fields->failed = true;
}

Fields fray_fields_of(const cJSON *object, const char *known, FrayError *error) {
    Fields fields = {object, error, !cJSON_IsObject(object)};
    if (fields.failed)
        fray_fail(error, "it must be an object");
    for (const cJSON *field = fields.failed ? NULL : object->child; field && !fields.failed; field = field->next) {
        char word[FRAY_NAME_SIZE + 3];
        snprintf(word, sizeof word, " %.*s ", FRAY_NAME_SIZE, field->string);
        for (char *letter = word; *letter; letter++)
            *letter = (char)(*letter >= 'A' && *letter <= 'Z' ? *letter - 'A' + 'a' : *letter);
        if (known && !strstr(known, word))
            fields.failed =
                !fray_fail(error, "\"%.40s\" is not one of:%.*s", field->string, (int)strlen(known) - 1, known);
    }
    return fields;
}

static const cJSON *value_of(const Fields *fields, const char *key) {
    return fields->failed ? NULL : cJSON_GetObjectItem(fields->object, key);
}

bool fray_field_flag(Fields *fields, const char *key) {
    const cJSON *value = value_of(fields, key);
    if (value && !cJSON_IsBool(value))
        fray_fields_fail(fields, key, "must be true or false");
    return cJSON_IsTrue(value);
}

float fray_field_number(Fields *fields, const char *key, float usual, float low, float high) {
    const cJSON *value = value_of(fields, key);
    double number = cJSON_GetNumberValue(value);
    if (fabs(number) < 1e9 && is_within((float)number, low, high))
        return (float)number;
    if (value)
        fields->failed = !fray_fail(fields->error, "\"%s\" must be a number from %g to %g", key, low, high);
    return usual;
}

static int read_list(const cJSON *list, int least, int most, float limit, float *numbers) {
    int count = 0;
    for (const cJSON *item = cJSON_IsArray(list) ? list->child : NULL; item; item = item->next) {
        if (count == most || !(fabs(cJSON_GetNumberValue(item)) <= limit))
            return 0;
        numbers[count++] = (float)item->valuedouble;
    }
    return count >= least ? count : 0;
}

int fray_field_numbers(Fields *fields, const char *key, int least, int most, float limit, float *numbers) {
    const cJSON *list = value_of(fields, key);
    int count = read_list(list, least, most, limit, numbers);
    if (list && !count)
        fields->failed =
            !fray_fail(fields->error, "\"%s\" must be a list of %d numbers, each within %g of zero", key, most, limit);
    return count;
}

Vec3 fray_field_point(Fields *fields, const char *key, Vec3 usual) {
    float numbers[3] = {0};
    return fray_field_numbers(fields, key, 3, 3, FARTHEST_M, numbers) ? v3(numbers[0], numbers[1], numbers[2]) : usual;
}

int fray_field_rows(Fields *fields, const char *key, int most, int least_width, int width, float limit,
                    float *numbers) {
    const cJSON *list = value_of(fields, key), *row = cJSON_IsArray(list) ? list->child : NULL;
    int count = 0;
    for (; row && count < most; row = row->next, count++) {
        memset(numbers + count * width, 0, (size_t)width * sizeof *numbers);
        if (!read_list(row, least_width, width, limit, numbers + count * width))
            break;
    }
    if (!list || (count && !row))
        return count;
    fields->failed = !fray_fail(
        fields->error, "\"%s\", row %d: it must be a list of 1 to %d rows, each of %d to %d numbers within %g of zero",
        key, count + 1, most, least_width, width, limit);
    return 0;
}

static int find_bone(Fields *fields, const char *key, const cJSON *name, const FraySkeleton *skeleton) {
    int bone = cJSON_IsString(name) ? fray_skeleton_find(skeleton, name->valuestring) : -1;
    if (name && bone < 0)
        fields->failed = !fray_fail(fields->error, "\"%s\" is \"%.40s\", but no bone before it has that name", key,
                                    cJSON_IsString(name) ? name->valuestring : "");
    return bone;
}

int fray_field_bone(Fields *fields, const char *key, const FraySkeleton *skeleton) {
    return find_bone(fields, key, value_of(fields, key), skeleton);
}

int fray_field_bones(Fields *fields, const char *key, const FraySkeleton *skeleton, int most, int *bones) {
    const cJSON *list = value_of(fields, key);
    int count = 0;
    if (list && (!cJSON_IsArray(list) || cJSON_GetArraySize(list) > most))
        fields->failed = !fray_fail(fields->error, "\"%s\" must be a list of up to %d bones", key, most);
    for (const cJSON *name = list ? list->child : NULL; name && !fields->failed; name = name->next)
        bones[count++] = find_bone(fields, key, name, skeleton);
    return fields->failed ? 0 : count;
}

const char *const fray_stuff_names[FRAY_STUFFS] = {"knit", "cable", "lace",  "tight", "rib",
                                                   "felt", "fluff", "shiny", "lit",   "gauze"};

FrayDollVertex fray_field_look(Fields *fields) {
    const cJSON *name = value_of(fields, "stuff"), *colour = value_of(fields, "colour");
    const char *hex = !colour ? "ffffff" : cJSON_IsString(colour) ? colour->valuestring : "";
    int stuff = FRAY_STUFF_KNIT;
    if (name)
        fields->failed =
            !fray_parse_choice(cJSON_IsString(name) ? name->valuestring : "", "\"stuff\"", fray_stuff_names,
                               FRAY_STUFFS, sizeof *fray_stuff_names, &stuff, fields->error);
    hex += *hex == '#';
    if (strlen(hex) != 6 || strspn(hex, "0123456789abcdefABCDEF") != 6)
        fray_fields_fail(fields, "colour", "must be six hexadecimal digits, such as \"ff9b09\"");
    unsigned long rgb = strtoul(hex, NULL, 16);
    return (FrayDollVertex){.hem_m = 1,
                            .red = (uint8_t)(rgb >> 16),
                            .green = (uint8_t)(rgb >> 8),
                            .blue = (uint8_t)rgb,
                            .yarn = (uint8_t)fray_field_number(fields, "yarn", colour ? 0 : 1, 0, FRAY_DOLL_YARNS),
                            .stuff = (uint8_t)stuff};
}

/// Catmull-Rom.
void fray_rows_sample(const float *rows, int count, int width, bool loops, float place, float *row) {
    int first = floor_int(place);
    float t = place - (float)first;
    const float shares[4] = {t * (t * (2 - t) - 1) / 2, (t * t * (3 * t - 5) + 2) / 2, t * (t * (4 - 3 * t) + 1) / 2,
                             t * t * (t - 1) / 2};
    memset(row, 0, (size_t)width * sizeof *row);
    for (int i = 0; i < 4; i++) {
        int at = loops ? (first + i - 1 + count) % count : clamp_int(first + i - 1, 0, count - 1);
        for (int column = 0; column < width; column++)
            row[column] += rows[at * width + column] * shares[i];
    }
}
