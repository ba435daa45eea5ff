// Which file a request means, and how it is sent.
#pragma once

#include "base/confined.h"

typedef struct SiteFile {
    FrayOpenFile file; ///< With no stream if there is none that may be served.
    const char *type;
    bool is_gzipped;
} SiteFile;

/// `path` has been decoded. `encodings` is the request's Accept-Encoding.
SiteFile site_open(const char *folder, const char *path, const char *encodings);

bool site_accepts_gzip(const char *encodings);
