// Making and writing JSON as a person would.
#pragma once

#include "base/json.h"
#include "base/memory.h"

/// To four places, so that it prints short.
cJSON *json_number(float value);
cJSON *json_numbers(const float *values, int count);

/// Sets a field in the place that it has, or adds it. It takes the value over, even on failure; NULL is a failure.
bool json_put(cJSON *object, const char *name, cJSON *value);

/// It takes the value over. Debian 12's cJSON_InsertItemInArray refuses any place but the first and the last.
void json_insert(cJSON *list, int place, cJSON *value);

/// A field that is an object, made if need be; or NULL.
cJSON *json_open(cJSON *object, const char *name);

/// With a line for each entry of each section. The file is replaced whole or not at all.
bool json_save(const char *path, const cJSON *root, FrayError *error);
