// HTTP: a request is read, given to the host or looked for among the files, answered, and its connection closed.
#include "net/http/server.h"

#include "base/system.h"
#include "base/text.h"
#include "net/http/site.h"

#include <inttypes.h>
#include <string.h>

enum { NO_ROUTE = -1, HEAD_SIZE = 1024 };

static const char no_site[] = "<!doctype html><meta charset=utf-8><title>Fray</title>\n"
                              "<p>This is a Fray server, but it has no web build to give you. You can join it from the "
                              "installed game, at this same address.\n"
                              "<p>Its host can make one with <code>make web</code>, or name one with the setting "
                              "<code>web_folder</code>.\n";

/// Moves on only from the stage `from`.
static bool advance(Connection *connection, Stage from, Stage to) {
    fray_thread_lock(&connection->server->thread);
    bool was_there = connection->stage == from;
    connection->stage = was_there ? to : connection->stage;
    fray_thread_unlock(&connection->server->thread);
    return was_there;
}

static bool is_at(Connection *connection, Stage stage) {
    return advance(connection, stage, stage);
}

static void set_answer(Response *response, const HttpAnswer *answer) {
    bool is_whole = fray_bytes_append(&response->text, answer->text, strlen(answer->text));
    response->status = is_whole ? answer->status : HTTP_STATUS_INTERNAL_SERVER_ERROR;
    fray_text_copy(response->type, sizeof response->type, answer->type);
    response->headers = answer->headers;
}

static bool begin_writing(Connection *connection, Stage from) {
    if (advance(connection, from, STAGE_WRITING))
        lws_callback_on_writable(connection->wsi);
    return true;
}

static bool refuse(Connection *connection, int status, const char *text) {
    set_answer(&connection->response, &(HttpAnswer){status, "text/plain; charset=utf-8", .text = text});
    return begin_writing(connection, STAGE_READING);
}

/// Empty if it is absent or does not fit.
static const char *header(const Connection *connection, enum lws_token_indexes token, char *out, int size) {
    return lws_hdr_copy(connection->wsi, out, size, token) > 0 ? out : "";
}

static FrayWord tag_of(const FrayOpenFile *file) {
    FrayWord tag;
    snprintf(tag.text, sizeof tag.text, "\"%016" PRIx64 "\"", file->version);
    return tag;
}

static bool serve_file(Connection *connection, const char *path) {
    Response *response = &connection->response;
    const char *folder = connection->server->folder.text;
    if (!*folder) {
        set_answer(response, &(HttpAnswer){HTTP_STATUS_NOT_FOUND, "text/html; charset=utf-8", .text = no_site});
        return begin_writing(connection, STAGE_READING);
    }
    char text[256];
    SiteFile found = site_open(folder, path, header(connection, WSI_TOKEN_HTTP_ACCEPT_ENCODING, text, sizeof text));
    if (!found.file.stream)
        return refuse(connection, HTTP_STATUS_NOT_FOUND, "There is no such page.\n");
    bool is_known =
        strstr(header(connection, WSI_TOKEN_HTTP_IF_NONE_MATCH, text, sizeof text), tag_of(&found.file).text);
    response->status = is_known ? HTTP_STATUS_NOT_MODIFIED : HTTP_STATUS_OK;
    response->is_only_head |= is_known;
    response->file = found.file;
    response->is_gzipped = found.is_gzipped;
    fray_text_copy(response->type, sizeof response->type, found.type);
    return begin_writing(connection, STAGE_READING);
}

static int find_route(const WebServer *server, HttpMethod method, const char *path) {
    for (int i = 0; i < server->route_count; i++)
        if (server->routes[i].method == method && strcmp(server->routes[i].path, path) == 0)
            return i;
    return NO_ROUTE;
}

static bool await_body(Connection *connection) {
    char text[32];
    int size;
    if (!*header(connection, WSI_TOKEN_HTTP_CONTENT_LENGTH, text, sizeof text))
        return refuse(connection, HTTP_STATUS_LENGTH_REQUIRED, "The request must give its Content-Length.\n");
    if (!fray_parse_int(text, "", 0, MOST_REQUEST_BODY, &size, NULL))
        return refuse(connection, HTTP_STATUS_REQ_ENTITY_TOO_LARGE, "The request is too large.\n");
    if (size == 0)
        pages_end_body(connection);
    return true;
}

static void read_head(Connection *connection) {
    HttpRequest *request = &connection->request;
    char text[MOST_HEADER_BYTES];
    const char *hops = header(connection, WSI_TOKEN_X_FORWARDED_FOR, text, sizeof text);
    const char *last = strrchr(hops, ',') ? strrchr(hops, ',') + 1 : hops;
    fray_text_copy(request->forwarded_for, sizeof request->forwarded_for, last + strspn(last, " "));
    if (lws_hdr_copy_fragment(connection->wsi, request->query, sizeof request->query, WSI_TOKEN_HTTP_URI_ARGS, 0) < 0)
        *request->query = '\0';
}

bool pages_begin(Connection *connection, const char *path) {
    if (!is_at(connection, STAGE_READING))
        return true; // A second request, sent without waiting. The first one's answer says that it was the last.
    char *uri;
    int uri_size, verb = lws_http_get_uri_and_method(connection->wsi, &uri, &uri_size);
    bool is_get = verb == LWSHUMETH_GET || verb == LWSHUMETH_HEAD;
    int route = is_get || verb == LWSHUMETH_POST ? find_route(connection->server, is_get ? HTTP_GET : HTTP_POST, path)
                                                 : NO_ROUTE;
    connection->response.is_only_head = verb == LWSHUMETH_HEAD;
    connection->request.route = route;
    connection_renew(connection);
    if (route == NO_ROUTE)
        return is_get ? serve_file(connection, path)
                      : refuse(connection, HTTP_STATUS_METHOD_NOT_ALLOWED, "That cannot be done here.\n");
    read_head(connection);
    if (!is_get)
        return await_body(connection);
    pages_end_body(connection);
    return true;
}

bool pages_take_body(Connection *connection, const void *data, size_t size) {
    HttpRequest *request = &connection->request;
    if (!is_at(connection, STAGE_READING))
        return true;
    if (size > MOST_REQUEST_BODY - request->body_size)
        return false;
    memcpy(request->body + request->body_size, data, size);
    request->body_size += size;
    return true;
}

void pages_end_body(Connection *connection) {
    advance(connection, STAGE_READING, STAGE_ASKING);
}

void pages_wake(Connection *connection) {
    begin_writing(connection, STAGE_ANSWERED);
}

static uint64_t body_size(const Response *response) {
    return response->file.stream ? response->file.size : response->text.count;
}

/// Browsers may keep a file, but must ask each time whether it has changed: a page and its program go together.
static int word_head(const Response *response, char *out) {
    char of_file[128] = "";
    if (response->file.stream)
        snprintf(of_file, sizeof of_file, "ETag: %s\r\nVary: Accept-Encoding\r\n%s", tag_of(&response->file).text,
                 response->is_gzipped ? "Content-Encoding: gzip\r\n" : "");
    return snprintf(out, HEAD_SIZE,
                    "HTTP/1.1 %d \r\nContent-Type: %s\r\nContent-Length: %" PRIu64 "\r\nCache-Control: %s\r\n%s%s"
                    "X-Content-Type-Options: nosniff\r\nConnection: close\r\n\r\n",
                    response->status, response->type, body_size(response),
                    response->file.stream ? "no-cache" : "no-store", of_file,
                    response->headers ? response->headers : "");
}

bool pages_write(Connection *connection) {
    if (!is_at(connection, STAGE_WRITING))
        return true;
    Response *response = &connection->response;
    uint8_t buffer[LWS_PRE + WRITE_SIZE], *piece = buffer + LWS_PRE;
    uint64_t left = response->is_only_head ? 0 : body_size(response) - response->written;
    size_t size = left < WRITE_SIZE ? (size_t)left : WRITE_SIZE;
    if (!response->has_begun)
        size = (size_t)word_head(response, (char *)piece);
    else if (size == 0 || (response->file.stream && fread(piece, 1, size, response->file.stream) != size))
        return false;
    else if (!response->file.stream)
        memcpy(piece, response->text.items + response->written, size);
    response->written += response->has_begun ? size : 0;
    response->has_begun = true;
    connection_renew(connection);
    lws_callback_on_writable(connection->wsi);
    return lws_write(connection->wsi, piece, size, LWS_WRITE_HTTP) >= 0;
}

void pages_forget(Connection *connection) {
    fray_thread_lock(&connection->server->thread);
    connection->stage = STAGE_READING;
    fray_thread_unlock(&connection->server->thread);
    if (connection->response.file.stream)
        fclose(connection->response.file.stream);
    fray_bytes_free(&connection->response.text);
}

bool pages_next_request(Link *link, HttpRequest *request) {
    WebServer *server = (WebServer *)link;
    Connection *oldest = NULL;
    fray_thread_lock(&server->thread);
    for (Connection *connection = server->connections; connection < server->connections + MAX_CONNECTIONS; connection++)
        if (connection->stage == STAGE_ASKING && (!oldest || connection->request.number < oldest->request.number))
            oldest = connection;
    if (oldest) {
        oldest->stage = STAGE_TAKEN;
        *request = oldest->request;
    }
    fray_thread_unlock(&server->thread);
    return oldest;
}

void pages_answer(Link *link, uint64_t number, const HttpAnswer *answer) {
    WebServer *server = (WebServer *)link;
    fray_thread_lock(&server->thread);
    for (Connection *connection = server->connections; connection < server->connections + MAX_CONNECTIONS; connection++)
        if (connection->stage == STAGE_TAKEN && connection->request.number == number) {
            set_answer(&connection->response, answer);
            connection->stage = STAGE_ANSWERED;
        }
    fray_thread_unlock(&server->thread);
    lws_cancel_service(server->context);
}
