#include "workshop/meshy.h"

#include "base/file.h"
#include "base/lines.h"
#include "base/system.h"
#include "formats/gltf/gltf.h"

#include <curl/curl.h>
#include <stdio.h>
#include <string.h>

#define TASKS "/openapi/v2/text-to-3d"
#define LONGEST_WAIT_S 60.0

enum { MOST_TRIES = 7, STALL_S = 60, MAX_ENV_BYTES = 64 << 10 };

typedef struct Request {
    const char *url, *body; ///< With no body it is a GET.
    bool has_key;
    int tries;
} Request;

typedef struct Reply {
    CURLcode result;
    long status;
    curl_off_t retry_after_s;
    FrayBytes body;
} Reply;

static void read_env(Meshy *meshy) {
    char *text = fray_file_exists(".env") ? fray_text_load(".env", MAX_ENV_BYTES, NULL) : NULL, line[FRAY_LINE_SIZE];
    FrayEntry entry;
    for (const char *rest = text; rest && fray_text_next(&rest, "\n", line, sizeof line);)
        if (fray_entry_parse(line, strlen(line), &entry, NULL) &&
            (fray_text_equal(entry.name, "MESHY_API_KEY") || fray_text_equal(entry.name, "export MESHY_API_KEY")))
            fray_text_copy(meshy->key, sizeof meshy->key, entry.value);
    free(text);
}

bool meshy_open(Meshy *meshy, double poll_s, double timeout_s, FrayNotes progress, FrayError *error) {
    const char *key = getenv("MESHY_API_KEY"), *address = getenv("MESHY_API_URL");
    *meshy = (Meshy){"", address && *address ? address : "https://api.meshy.ai", poll_s, fray_clock_s() + timeout_s,
                     progress};
    if (!key || !fray_text_next(&key, " \t\r\n", meshy->key, sizeof meshy->key))
        read_env(meshy);
    return *meshy->key ||
           fray_fail(error, "there is no key: set MESHY_API_KEY, or put MESHY_API_KEY=... in a file .env here");
}

static size_t keep_body(char *data, size_t size, size_t count, void *context) {
    FrayBytes *body = context;
    return body->count + size * count <= FRAY_MODEL_MAX_BYTES && fray_bytes_append(body, data, size * count)
               ? size * count
               : 0;
}

/// Only a download, which has no key to lose, follows redirects.
static void send_once(const Meshy *meshy, Request request, Reply *reply) {
    char authorization[MESHY_KEY_SIZE + 32];
    CURL *curl = curl_easy_init();
    snprintf(authorization, sizeof authorization, "Authorization: Bearer %s", meshy->key);
    struct curl_slist *headers =
        request.has_key ? curl_slist_append(curl_slist_append(NULL, authorization), "Content-Type: application/json")
                        : NULL;
    *reply = (Reply){CURLE_FAILED_INIT, .body = {reply->body.items, 0, reply->body.capacity}};
    if (curl) {
        curl_easy_setopt(curl, CURLOPT_URL, request.url);
        curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR, "http,https");
        curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers);
        curl_easy_setopt(curl, CURLOPT_USERAGENT, "Fray/" FRAY_VERSION);
        curl_easy_setopt(curl, CURLOPT_FOLLOWLOCATION, (long)!request.has_key);
        curl_easy_setopt(curl, CURLOPT_MAXREDIRS, 5L);
        curl_easy_setopt(curl, CURLOPT_TIMEOUT_MS, (long)fmax(1000 * (meshy->deadline_s - fray_clock_s()), 1));
        curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, 20L);
        curl_easy_setopt(curl, CURLOPT_LOW_SPEED_LIMIT, 1L);
        curl_easy_setopt(curl, CURLOPT_LOW_SPEED_TIME, (long)STALL_S);
        curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, keep_body);
        curl_easy_setopt(curl, CURLOPT_WRITEDATA, &reply->body);
        if (request.body)
            curl_easy_setopt(curl, CURLOPT_POSTFIELDS, request.body);
        reply->result = curl_easy_perform(curl);
        curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &reply->status);
        curl_easy_getinfo(curl, CURLINFO_RETRY_AFTER, &reply->retry_after_s);
    }
    curl_slist_free_all(headers);
    curl_easy_cleanup(curl);
}

static cJSON *json_of(const FrayBytes *body) {
    return body->count ? cJSON_ParseWithLength((const char *)body->items, body->count) : NULL;
}

/// The service's own words, as plain text that does not give the key away.
static FrayError quote(const Meshy *meshy, const char *words) {
    FrayError text;
    fray_text_copy(text.message, 300, words);
    for (char *key; (key = strstr(text.message, meshy->key)) && *key != '*';)
        memset(key, '*', strlen(meshy->key));
    return text;
}

static bool explain(const Meshy *meshy, const Reply *reply, bool has_key, FrayError *error) {
    cJSON *json = json_of(&reply->body);
    FrayError words = quote(meshy, json_text(json, "message"));
    cJSON_Delete(json);
    if (reply->result != CURLE_OK)
        return fray_fail(error, "the service cannot be reached: %s", curl_easy_strerror(reply->result));
    if (has_key && reply->status == 401)
        return fray_fail(error, "the key is wrong: the service refused it");
    return fray_fail(error, "the service %s (HTTP %ld)%s%s",
                     reply->status == 402   ? "wants more credits"
                     : reply->status == 429 ? "is too busy"
                     : reply->status >= 500 ? "cannot be reached just now"
                                            : "refused",
                     reply->status, *words.message ? ": " : "", words.message);
}

/// A POST that got no answer is not sent again, since it may have begun a task that costs credits.
static bool send_patiently(const Meshy *meshy, Request request, FrayBytes *body, FrayError *error) {
    Reply reply = {0};
    double wait_s = meshy->poll_s;
    for (int attempt = 1;; attempt++, wait_s *= 2) {
        send_once(meshy, request, &reply);
        bool may_pass = reply.result == CURLE_OK ? reply.status == 429 || reply.status >= 500
                                                 : !request.body && reply.result != CURLE_UNSUPPORTED_PROTOCOL;
        double pause_s = fmax(fmin(wait_s, LONGEST_WAIT_S), (double)reply.retry_after_s);
        if (!may_pass || attempt >= request.tries || fray_clock_s() + pause_s > meshy->deadline_s)
            break;
        FrayError why;
        explain(meshy, &reply, request.has_key, &why);
        fray_note(&meshy->progress, "%s; trying again in %.3g s", why.message, pause_s);
        fray_sleep_s(pause_s);
    }
    *body = reply.body;
    return (reply.result == CURLE_OK && reply.status / 100 == 2) || explain(meshy, &reply, request.has_key, error);
}

static cJSON *ask(const Meshy *meshy, const char *path, const char *id, const char *body, int tries, FrayError *error) {
    FrayPath url;
    FrayBytes answer;
    int length = (int)strlen(meshy->address);
    fray_path_format(&url, "%.*s%s%s%s", length - (meshy->address[length - 1] == '/'), meshy->address, path,
                     *id ? "/" : "", id);
    bool is_answered = send_patiently(meshy, (Request){url.text, body, true, tries}, &answer, error);
    cJSON *json = is_answered ? json_of(&answer) : NULL;
    fray_bytes_free(&answer);
    if (is_answered && !json)
        fray_fail(error, "what answers at %s does not speak JSON, so it is not the service", meshy->address);
    return json;
}

bool meshy_check_key(const Meshy *meshy, double *credits, FrayError *error) {
    cJSON *answer = ask(meshy, "/openapi/v1/balance", "", NULL, 1, error);
    bool is_good = answer;
    *credits = json_float(json_get(answer, "balance"), 0);
    cJSON_Delete(answer);
    return is_good;
}

static bool check_id(const char *id, FrayError *error) {
    return (*id && strlen(id) < MESHY_ID_SIZE &&
            !id[strspn(id, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_")]) ||
           fray_fail(error, "a task's id has only letters, digits and dashes");
}

/// It deletes the order.
static bool begin(const Meshy *meshy, cJSON *order, char id[MESHY_ID_SIZE], FrayError *error) {
    char *body = cJSON_PrintUnformatted(order);
    cJSON *answer = body || fray_fail_memory(error) ? ask(meshy, TASKS, "", body, MOST_TRIES, error) : NULL;
    bool has_begun =
        answer && (check_id(json_text(answer, "result"), error) || fray_fail_at(error, "the service's answer"));
    if (has_begun)
        fray_text_copy(id, MESHY_ID_SIZE, json_text(answer, "result"));
    cJSON_Delete(answer);
    cJSON_Delete(order);
    cJSON_free(body);
    return has_begun;
}

bool meshy_preview(const Meshy *meshy, const char *prompt, int triangles, char id[MESHY_ID_SIZE], FrayError *error) {
    cJSON *order = cJSON_Parse("{\"mode\": \"preview\", \"topology\": \"triangle\", \"should_remesh\": true}");
    cJSON_AddStringToObject(order, "prompt", prompt);
    cJSON_AddNumberToObject(order, "target_polycount", triangles);
    return begin(meshy, order, id, error);
}

bool meshy_refine(const Meshy *meshy, bool wants_pbr, char id[MESHY_ID_SIZE], FrayError *error) {
    cJSON *order = cJSON_Parse("{\"mode\": \"refine\"}");
    cJSON_AddStringToObject(order, "preview_task_id", id);
    cJSON_AddBoolToObject(order, "enable_pbr", wants_pbr);
    return begin(meshy, order, id, error);
}

cJSON *meshy_wait(const Meshy *meshy, const char *id, FrayError *error) {
    bool goes_on = check_id(id, error);
    for (int shown = -1; goes_on;) {
        cJSON *task = ask(meshy, TASKS, id, NULL, MOST_TRIES, error);
        const char *status = json_text(task, "status");
        int progress = json_int(task, "progress", 0);
        if (strcmp(status, "SUCCEEDED") == 0)
            return task;
        if (task && progress != shown)
            fray_note(&meshy->progress, "task %s: %d%%", id, shown = progress);
        if (strcmp(status, "FAILED") == 0)
            goes_on = fray_fail(error, "task %s failed: %s", id,
                                quote(meshy, json_text(json_get(task, "task_error"), "message")).message);
        else if (strcmp(status, "CANCELED") == 0 || strcmp(status, "EXPIRED") == 0)
            goes_on = fray_fail(error, "task %s %s", id, *status == 'C' ? "was cancelled" : "has expired");
        else if (fray_clock_s() + meshy->poll_s > meshy->deadline_s)
            goes_on = fray_fail(error, "task %s is not done in time: wait for it again with --from %s", id, id);
        else if (!task)
            goes_on = fray_fail_at(error, "task %s (go on with --from %s)", id, id);
        cJSON_Delete(task);
        fray_sleep_s(goes_on ? meshy->poll_s : 0);
    }
    return NULL;
}

bool meshy_download(const Meshy *meshy, const cJSON *task, FrayBytes *glb, FrayError *error) {
    const char *url = json_text(json_get(task, "model_urls"), "glb");
    *glb = (FrayBytes){0};
    return (*url || fray_fail(error, "the task names no GLB")) &&
           (send_patiently(meshy, (Request){url, NULL, false, MOST_TRIES}, glb, error) ||
            fray_fail_at(error, "fetching the model"));
}
