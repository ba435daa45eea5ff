// What a host offers to browsers: where its web build is, and the routes that it answers itself.
#include "server/service/service.h"

#include "base/system.h"

#include <cJSON.h>
#include <stdio.h>

enum { MOST_REQUESTS_A_TICK = 8 };

/// By this the page knows that it came from a game server, and not from a plain site.
static void describe_server(Service *service, const HttpRequest *request) {
    char text[512];
    cJSON *json = cJSON_CreateObject();
    bool is_whole = cJSON_AddTrueToObject(json, "fray") &&
                    cJSON_AddStringToObject(json, "name", service->host->hosting.server_name) &&
                    cJSON_PrintPreallocated(json, text, sizeof text, false);
    cJSON_Delete(json);
    service->link->answer(service->link, request->number,
                          &(HttpAnswer){is_whole ? 200 : 500, "application/json", .text = is_whole ? text : "{}"});
}

/// A tick answers it, so a server whose ticks have stopped does not.
static void report_health(Service *service, const HttpRequest *request) {
    service->link->answer(service->link, request->number, &(HttpAnswer){200, "text/plain", .text = "ok\n"});
}

static void report_metrics(Service *service, const HttpRequest *request) {
    FrayBytes text = {0};
    bool is_whole = metrics_write(service, &text) && fray_bytes_append(&text, "", 1);
    service->link->answer(service->link, request->number,
                          &(HttpAnswer){is_whole ? 200 : 500, "text/plain; version=0.0.4",
                                        .text = is_whole ? (const char *)text.items : ""});
    fray_bytes_free(&text);
}

static void pass_to_registry(Service *service, const HttpRequest *request) {
    if (!service->registry || !service->registry->answer(service->registry, request))
        service->link->answer(
            service->link, request->number,
            &(HttpAnswer){404, "text/plain", "This server keeps no accounts.\n", .headers = FOR_ANY_ORIGIN});
}

static const HttpRoute routes[ROUTES] = {
    [ROUTE_SERVER] = {HTTP_GET, "/server.json"},  [ROUTE_HEALTH] = {HTTP_GET, "/healthz"},
    [ROUTE_METRICS] = {HTTP_GET, "/metrics"},     [ROUTE_SIGN_UP_PAGE] = {HTTP_GET, "/register"},
    [ROUTE_SIGN_UP] = {HTTP_POST, "/register"},   [ROUTE_CONFIRM_PAGE] = {HTTP_GET, "/confirm"},
    [ROUTE_CONFIRM] = {HTTP_POST, "/confirm"},    [ROUTE_RESET_PAGE] = {HTTP_GET, "/reset"},
    [ROUTE_RESET] = {HTTP_POST, "/reset"},        [ROUTE_PASSWORD_PAGE] = {HTTP_GET, "/password"},
    [ROUTE_PASSWORD] = {HTTP_POST, "/password"},  [ROUTE_LOG_IN] = {HTTP_POST, "/api/login"},
    [ROUTE_LOG_OUT] = {HTTP_POST, "/api/logout"}, [ROUTE_TICKET] = {HTTP_POST, "/api/ticket"},
    [ROUTE_SERVERS] = {HTTP_GET, "/api/servers"}, [ROUTE_REPORT] = {HTTP_POST, "/api/report"},
};

/// The rest are the registry's.
static void (*const handlers[ROUTES])(Service *, const HttpRequest *) = {
    [ROUTE_SERVER] = describe_server, [ROUTE_HEALTH] = report_health, [ROUTE_METRICS] = report_metrics};

void service_answer_requests(Service *service) {
    Link *link = service->link;
    HttpRequest request;
    for (int i = 0; i < MOST_REQUESTS_A_TICK && link->next_request && link->next_request(link, &request); i++)
        (handlers[request.route] ? handlers[request.route] : pass_to_registry)(service, &request);
}

/// The path that a setting names, or NULL if it is empty.
static const char *beside_config(const Hosting *hosting, const char *setting, FrayPath *path) {
    const char *folder = *setting == '/' ? "" : hosting->config_folder.text;
    fray_path_format(path, "%s%s%s", folder, *folder ? "/" : "", setting);
    return *setting ? path->text : NULL;
}

static bool has_page(const FrayPath *folder) {
    FrayPath page;
    return fray_path_format(&page, "%s/index.html", folder->text) && fray_file_exists(page.text);
}

bool hosting_find_web_folder(const Hosting *hosting, FrayPath *folder) {
    if (beside_config(hosting, hosting->web_folder, folder))
        return has_page(folder);
    static const char *const places[] = {"web", "../share/fray/web"};
    FrayPath program;
    for (int i = 0; i < COUNT_OF(places) && fray_program_path(&program); i++)
        if (fray_path_format(folder, "%s/%s", fray_path_folder(program.text).text, places[i]) && has_page(folder))
            return true;
    return false;
}

HostAddress hosting_web_address(const Hosting *hosting, const char *machine, int port) {
    HostAddress address;
    snprintf(address.text, sizeof address.text, "%s://%s:%d", *hosting->tls_certificate ? "https" : "http", machine,
             port);
    return address;
}

bool host_listen(Host *host, const char *bind_address, int port, FrayError *error) {
    const Hosting *hosting = &host->hosting;
    FrayPath folder, certificate, key;
    bool has_site = hosting_find_web_folder(hosting, &folder);
    if (!has_site && *hosting->web_folder)
        return fray_fail(error, "web_folder: %s: there is no index.html in it", folder.text);
    ListenDef def = {
        bind_address,
        port,
        .web_folder = has_site ? folder.text : NULL,
        .tls_certificate = beside_config(hosting, hosting->tls_certificate, &certificate),
        .tls_key = beside_config(hosting, hosting->tls_key, &key),
        .routes = routes,
        .route_count = ROUTES,
        .connections_per_address = hosting->connections_per_address,
    };
    Link *link = link_listen(&def, error);
    return link && host_serve(host, link, error);
}
