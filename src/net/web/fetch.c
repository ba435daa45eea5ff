// A page's requests, which its browser makes.
#include "net/fetch.h"

enum { FETCH_WAITING = -1 };

// web/library.js defines these.
int page_fetch_begin(const char *url, const char *body, int timeout_s); ///< Returns its number.
int page_fetch_take(int number, char *text, size_t size);               ///< Returns the status, or FETCH_WAITING.
void page_fetch_end(int number);

struct Fetch {
    int number;
    char text[MOST_FETCHED_BYTES];
};

Fetch *fetch_begin(const char *url, const char *body, FrayError *error) {
    Fetch *fetch = FRAY_NEW(Fetch, error);
    if (fetch)
        fetch->number = page_fetch_begin(url, body, FETCH_TIMEOUT_S);
    return fetch;
}

bool fetch_poll(Fetch *fetch, Fetched *fetched) {
    *fetched = (Fetched){page_fetch_take(fetch->number, fetch->text, sizeof fetch->text), fetch->text};
    return fetched->status != FETCH_WAITING;
}

void fetch_end(Fetch *fetch) {
    if (fetch)
        page_fetch_end(fetch->number);
    free(fetch);
}
