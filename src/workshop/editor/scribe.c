#include "workshop/editor/scribe.h"

#include "base/file.h"

#include <math.h>
#include <string.h>

cJSON *json_number(float value) {
    return cJSON_CreateNumber(round((double)value * 1e4) / 1e4 + 0.0); // Adding zero leaves no -0.
}

cJSON *json_numbers(const float *values, int count) {
    cJSON *list = cJSON_CreateArray();
    for (int i = 0; list && i < count; i++)
        if (!cJSON_AddItemToArray(list, json_number(values[i]))) {
            cJSON_Delete(list);
            return NULL;
        }
    return list;
}

bool json_put(cJSON *object, const char *name, cJSON *value) {
    if (value && cJSON_IsObject(object) &&
        (cJSON_GetObjectItem(object, name) ? cJSON_ReplaceItemInObject(object, name, value)
                                           : cJSON_AddItemToObject(object, name, value)))
        return true;
    cJSON_Delete(value);
    return false;
}

void json_insert(cJSON *list, int place, cJSON *value) {
    int later = cJSON_GetArraySize(list) - place;
    if (!cJSON_AddItemToArray(list, value)) {
        cJSON_Delete(value);
        return;
    }
    for (; later > 0; later--)
        cJSON_AddItemToArray(list, cJSON_DetachItemFromArray(list, place));
}

cJSON *json_open(cJSON *object, const char *name) {
    return cJSON_IsObject(cJSON_GetObjectItem(object, name)) || json_put(object, name, cJSON_CreateObject())
               ? cJSON_GetObjectItem(object, name)
               : NULL;
}

static bool print_flat(FrayBytes *out, const cJSON *value) {
    char *text = cJSON_PrintUnformatted(value);
    bool has_room = text && fray_bytes_append(out, text, strlen(text));
    cJSON_free(text);
    return has_room;
}

/// With a line for each thing in it.
static bool print_lines(FrayBytes *out, const cJSON *value, int indent, bool (*print)(FrayBytes *, const cJSON *)) {
    bool is_object = cJSON_IsObject(value);
    if (!value->child)
        return print_flat(out, value);
    bool has_room = fray_bytes_print(out, is_object ? "{" : "[");
    for (const cJSON *item = value->child; has_room && item; item = item->next)
        has_room = fray_bytes_print(out, "\n%*s", indent + 2, "") &&
                   (!is_object || (print_flat(out, &(cJSON){.type = cJSON_String, .valuestring = item->string}) &&
                                   fray_bytes_print(out, ": "))) &&
                   print(out, item) && fray_bytes_print(out, "%s", item->next ? "," : "");
    return has_room && fray_bytes_print(out, "\n%*s%s", indent, "", is_object ? "}" : "]");
}

static bool print_section(FrayBytes *out, const cJSON *section) {
    return print_lines(out, section, 2, print_flat);
}

bool json_save(const char *path, const cJSON *root, FrayError *error) {
    FrayBytes text = {0};
    bool is_saved =
        ((print_lines(&text, root, 0, print_section) && fray_bytes_print(&text, "\n")) || fray_fail_memory(error)) &&
        fray_folder_create(fray_path_folder(path).text, error) && fray_file_write(path, text.items, text.count, error);
    fray_bytes_free(&text);
    return is_saved;
}
