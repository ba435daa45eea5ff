// One HTTP or HTTPS request to another machine: through libcurl, or in a browser through the page.
#pragma once

#include "base/memory.h"

enum { FETCH_TIMEOUT_S = 10, MOST_FETCHED_BYTES = 256 << 10 };

typedef struct Fetch Fetch;

typedef struct Fetched {
    int status;       ///< 0 if no answer came.
    const char *text; ///< The answer, or else why there was none. It lasts as long as the Fetch.
} Fetched;

/// With a body it is a POST: of JSON if that starts with a brace, and otherwise of a form. Redirects are not followed.
Fetch *fetch_begin(const char *url, const char *body, FrayError *error);

/// Whether it is over. It never waits.
bool fetch_poll(Fetch *fetch, Fetched *fetched);
void fetch_end(Fetch *fetch);

/// For a worker, and not in a browser. Gives the text of an answer with status 200, for `free`; or NULL.
char *fetch_and_wait(const char *url, const char *body, double timeout_s, FrayError *error);
