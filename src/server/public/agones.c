#include "server/public/agones.h"

#include "base/system.h"
#include "base/worker.h"
#include "server/service/service.h"

#include <stdio.h>
#include <string.h>

#define ROUND_PERIOD_S 1.0
#define TIMEOUT_S 2.0

enum { EMPTY_S = 60 }; ///< So long after the last guest has gone, the fleet may have the server back.

typedef enum Station { STATION_STARTING, STATION_READY, STATION_ALLOCATED } Station;

struct Agones {
    FrayTask task;
    FrayWorker worker;
    Host *host;
    int port;
    double due_s;
    int64_t occupied_s;
    bool was_in_touch;

    // The worker's, during a round.
    Station told, wanted;
    SettingText address;
    bool is_in_touch;
    FrayError error;
};

bool agones_read_address(const char *json, SettingText *address) {
    cJSON *root = fray_json_parse(json, NULL), *status = cJSON_GetObjectItem(root, "status");
    const char *machine = cJSON_GetStringValue(cJSON_GetObjectItem(status, "address"));
    double port =
        cJSON_GetNumberValue(cJSON_GetObjectItem(cJSON_GetArrayItem(cJSON_GetObjectItem(status, "ports"), 0), "port"));
    bool is_known = machine && *machine && port >= 1 && port <= UINT16_MAX;
    if (is_known) {
        char clean[sizeof address->text - sizeof ":65535"];
        fray_text_copy(clean, sizeof clean, machine);
        snprintf(address->text, sizeof address->text, "%s:%d", clean, (uint16_t)port);
    }
    cJSON_Delete(root);
    return is_known;
}

static char *call(Agones *agones, const char *path, const char *body) {
    char url[64];
    snprintf(url, sizeof url, "http://localhost:%d%s", agones->port, path);
    return fetch_and_wait(url, body, TIMEOUT_S, &agones->error);
}

static bool post(Agones *agones, const char *path) {
    char *answer = call(agones, path, "{}");
    bool is_answered = answer;
    free(answer);
    return is_answered;
}

/// The sidecar may start after the server, so whatever fails is left for the next round.
static void run_round(FrayTask *task) {
    Agones *agones = (Agones *)task;
    agones->is_in_touch = post(agones, "/health");
    if (agones->is_in_touch && agones->told != agones->wanted) {
        agones->is_in_touch = post(agones, agones->wanted == STATION_READY ? "/ready" : "/allocate");
        agones->told = agones->is_in_touch ? agones->wanted : agones->told;
    }
    char *json = agones->is_in_touch && !*agones->address.text ? call(agones, "/gameserver", NULL) : NULL;
    if (json)
        agones_read_address(json, &agones->address);
    free(json);
}

static void finish_round(FrayTask *task) {
    Agones *agones = (Agones *)task;
    Hosting *hosting = &agones->host->hosting;
    if (agones->is_in_touch != agones->was_in_touch)
        host_log(agones->host, "Agones' sidecar %s%s", agones->is_in_touch ? "answers" : "does not answer: ",
                 agones->is_in_touch ? "" : agones->error.message);
    agones->was_in_touch = agones->is_in_touch;
    if (*hosting->public_address || !*agones->address.text)
        return;
    memcpy(hosting->public_address, agones->address.text, sizeof hosting->public_address);
    host_log(agones->host, "Agones gives this server the address %s", hosting->public_address);
}

Agones *agones_open(Host *host, const char *port, FrayError *error) {
    Agones *agones = FRAY_NEW(Agones, error);
    if (!agones || !fray_parse_int(port, "AGONES_SDK_HTTP_PORT", 1, UINT16_MAX, &agones->port, error) ||
        !fray_worker_start(&agones->worker, error)) {
        free(agones);
        return NULL;
    }
    agones->task = (FrayTask){.run = run_round, .finish = finish_round};
    agones->host = host;
    agones->was_in_touch = true;
    return agones;
}

/// Players choose from a list, with no allocator. So the server allocates itself, or a fleet could end it mid-match.
void agones_tend(Agones *agones) {
    const Service *service = agones->host->service;
    fray_worker_collect(&agones->worker);
    if (!service)
        return;
    if (service_guest_count(service) > 0)
        agones->occupied_s = service_now_s(service);
    if (agones->worker.unfinished > 0 || fray_clock_s() < agones->due_s)
        return;
    bool is_in_use = agones->told != STATION_STARTING && service_now_s(service) - agones->occupied_s < EMPTY_S;
    agones->wanted = is_in_use ? STATION_ALLOCATED : STATION_READY;
    agones->due_s = fray_clock_s() + ROUND_PERIOD_S;
    fray_worker_post(&agones->worker, &agones->task);
}

void agones_close(Agones *agones) {
    if (!agones)
        return;
    fray_worker_stop(&agones->worker);
    if (!post(agones, "/shutdown"))
        host_log(agones->host, "Agones was not told of the shutdown: %s", agones->error.message);
    free(agones);
}
