// JSON, with errors that say where.
#pragma once

#include "base/error.h"

#include <cJSON.h>

/// For cJSON_Delete; or NULL, with the line and column of the fault.
cJSON *fray_json_parse(const char *text, FrayError *error);
