// Opening files whose names come from strangers.
#pragma once

#include "base/file.h"

#include <stdio.h>

typedef struct FrayOpenFile {
    FILE *stream; ///< For fclose; NULL if it could not be opened.
    uint64_t size;
    int64_t changed_s;
    uint64_t version; ///< It differs once the file has been changed or replaced.
} FrayOpenFile;

/// Opens only a plain file that, with every link followed, lies under `folder` and under no name that starts with a
/// dot.
FrayOpenFile fray_file_open_within(const char *folder, const char *name);
