#include "net/fetch.h"

#include "base/system.h"

#include <curl/curl.h>
#include <string.h>

enum { POLL_MS = 50 };

struct Fetch {
    CURLM *multi;
    CURL *curl;
    struct curl_slist *headers;
    FrayBytes body;
    Fetched result; ///< It has no text until it is over.
};

static size_t take(char *data, size_t size, size_t count, void *context) {
    FrayBytes *body = context;
    return body->count + size * count <= MOST_FETCHED_BYTES && fray_bytes_append(body, data, size * count) ? count : 0;
}

Fetch *fetch_begin(const char *url, const char *body, FrayError *error) {
    Fetch *fetch = FRAY_NEW(Fetch, error);
    if (!fetch || !(fetch->curl = curl_easy_init()) || !(fetch->multi = curl_multi_init())) {
        fetch_end(fetch);
        fray_fail_memory(error);
        return NULL;
    }
    CURL *curl = fetch->curl;
    if (body && *body == '{')
        fetch->headers = curl_slist_append(NULL, "Content-Type: application/json");
    if (body)
        curl_easy_setopt(curl, CURLOPT_COPYPOSTFIELDS, body);
    if (strstr(url, "://localhost:") || strstr(url, "://127.0.0.1:")) // A proxy's own loopback is another machine.
        curl_easy_setopt(curl, CURLOPT_PROXY, "");
    curl_easy_setopt(curl, CURLOPT_URL, url);
    curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR, "http,https");
    curl_easy_setopt(curl, CURLOPT_HTTPHEADER, fetch->headers);
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(curl, CURLOPT_TIMEOUT, (long)FETCH_TIMEOUT_S);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, take);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, &fetch->body);
    curl_multi_add_handle(fetch->multi, curl);
    return fetch;
}

bool fetch_poll(Fetch *fetch, Fetched *fetched) {
    int left;
    curl_multi_perform(fetch->multi, &left);
    const CURLMsg *message = curl_multi_info_read(fetch->multi, &left);
    if (message) {
        long status = 0;
        CURLcode code = fray_bytes_append(&fetch->body, "", 1) ? message->data.result : CURLE_OUT_OF_MEMORY;
        curl_easy_getinfo(fetch->curl, CURLINFO_RESPONSE_CODE, &status);
        fetch->result = code == CURLE_OK ? (Fetched){(int)status, (const char *)fetch->body.items}
                                         : (Fetched){0, curl_easy_strerror(code)};
    }
    *fetched = fetch->result;
    return fetched->text;
}

void fetch_end(Fetch *fetch) {
    if (!fetch)
        return;
    if (fetch->multi)
        curl_multi_remove_handle(fetch->multi, fetch->curl);
    curl_easy_cleanup(fetch->curl);
    curl_multi_cleanup(fetch->multi);
    curl_slist_free_all(fetch->headers);
    fray_bytes_free(&fetch->body);
    free(fetch);
}

char *fetch_and_wait(const char *url, const char *body, double timeout_s, FrayError *error) {
    Fetch *fetch = fetch_begin(url, body, error);
    if (!fetch)
        return NULL;
    Fetched fetched;
    char *text = NULL;
    for (double end_s = fray_clock_s() + timeout_s; !fetch_poll(fetch, &fetched) && fray_clock_s() < end_s;)
        curl_multi_poll(fetch->multi, NULL, 0, POLL_MS, NULL);
    if (fetched.status == 0 || !fetched.text)
        fray_fail(error, "%s: %s", url, fetched.text ? fetched.text : "there was no answer in time");
    else if (fetched.status != 200)
        fray_fail(error, "%s: status %d: %.200s", url, fetched.status, fetched.text);
    else if (!(text = strdup(fetched.text)))
        fray_fail_memory(error);
    fetch_end(fetch);
    return text;
}
