// HTTP requests that the host answers itself, on its own ticks. The rest are for files.
#pragma once

#include "base/memory.h"

enum { MOST_REQUEST_BODY = 4096 };

typedef enum HttpMethod { HTTP_GET, HTTP_POST } HttpMethod;

typedef struct HttpRoute {
    HttpMethod method;
    const char *path;
} HttpRoute;

typedef struct HttpRequest {
    uint64_t number; ///< Never used again, so an answer may come any time later. If the asker has gone, it is dropped.
    int route;       ///< Its place among those that were listened for.
    char address[48];
    char forwarded_for[48]; ///< The last address in X-Forwarded-For, which only a proxy of our own makes true.
    char query[256];        ///< Its first name=value, already unescaped; empty if that does not fit.
    char body[MOST_REQUEST_BODY + 1]; ///< With a zero after it.
    size_t body_size;
} HttpRequest;

typedef struct HttpAnswer {
    int status;
    const char *type, *text; ///< Both are copied.
    const char *headers;     ///< NULL, or a constant of whole lines, up to 400 bytes.
} HttpAnswer;
