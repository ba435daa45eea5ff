// The web thread, and the life of a connection.
#include "net/http/server.h"

#include "base/system.h"
#include "base/text.h"

#define PATIENCE_S 10.0
#define PLAYERS_PATIENCE 4 ///< Times that, which outlasts the silence that the host allows a browser.
#define REST_S 0.0005

enum {
    LIBRARY_TIMEOUT_S = 120, ///< Well past our own, which covers every stage in one way.
    SPARE_DESCRIPTORS = 8,
};

void connection_renew(Connection *connection) {
    connection->server->has_worked = true;
    double patience_s = connection->server->patience_s * (connection->peer ? PLAYERS_PATIENCE : 1);
    lws_set_timer_usecs(connection->wsi, (lws_usec_t)(patience_s * LWS_US_PER_SEC));
}

static Connection *find_room(WebServer *server, uint32_t address) {
    Connection *room = NULL;
    int theirs = 0;
    for (Connection *connection = server->connections; connection < server->connections + MAX_CONNECTIONS; connection++)
        if (connection->wsi)
            theirs += connection->address == address;
        else if (!room)
            room = connection;
    return theirs < server->connections_per_address ? room : NULL;
}

static void accept_caller(WebServer *server, int listener) {
    server->has_worked = true;
    uint32_t address;
    int port, socket = fray_tcp_accept(listener, &address, &port);
    Connection *connection = socket >= 0 ? find_room(server, address) : NULL;
    if (!connection) {
        fray_tcp_close(socket);
        return;
    }
    const uint8_t *parts = (const uint8_t *)&address;
    fray_thread_lock(&server->thread);
    *connection = (Connection){server, .address = address, .request.number = ++server->accepted};
    fray_thread_unlock(&server->thread);
    snprintf(connection->request.address, sizeof connection->request.address, "%d.%d.%d.%d:%d", parts[0], parts[1],
             parts[2], parts[3], port);
    connection->wsi = lws_adopt_descriptor_vhost_via_info(
        &(lws_adopt_desc_t){server->vhost, LWS_ADOPT_SOCKET | LWS_ADOPT_HTTP | LWS_ADOPT_ALLOW_SSL, .fd.sockfd = socket,
                            .opaque = connection});
    if (connection->wsi)
        connection_renew(connection);
}

static void wake(WebServer *server) {
    server->has_worked = true;
    for (Connection *connection = server->connections; connection < server->connections + MAX_CONNECTIONS; connection++)
        if (connection->wsi && connection->peer)
            players_wake(connection);
        else if (connection->wsi)
            pages_wake(connection);
}

static bool take_event(Connection *connection, enum lws_callback_reasons reason, void *in, size_t size) {
    switch (reason) {
    case LWS_CALLBACK_HTTP:
        return pages_begin(connection, in);
    case LWS_CALLBACK_HTTP_BODY:
        return pages_take_body(connection, in, size);
    case LWS_CALLBACK_HTTP_BODY_COMPLETION:
        pages_end_body(connection);
        return true;
    case LWS_CALLBACK_HTTP_WRITEABLE:
        return pages_write(connection);
    case LWS_CALLBACK_HTTP_CONFIRM_UPGRADE: // HTTP/2 would put many requests on one connection.
        return fray_text_equal(in, "websocket");
    case LWS_CALLBACK_FILTER_PROTOCOL_CONNECTION: // With no subprotocol named, the library would choose one.
        return lws_hdr_total_length(connection->wsi, WSI_TOKEN_PROTOCOL) > 0;
    case LWS_CALLBACK_ESTABLISHED:
        return players_admit(connection);
    case LWS_CALLBACK_RECEIVE:
        return players_receive(connection, in, size);
    case LWS_CALLBACK_RECEIVE_PONG:
        players_take_pong(connection);
        return true;
    case LWS_CALLBACK_SERVER_WRITEABLE:
        connection->server->has_worked = true;
        return players_write(connection);
    case LWS_CALLBACK_TIMER:
        if (connection->is_lingering)
            return players_stop_lingering(connection);
        // A polite close would wait on the very peer that has stalled.
        lws_set_timeout(connection->wsi, PENDING_TIMEOUT_USER_OK, LWS_TO_KILL_ASYNC);
        return true;
    case LWS_CALLBACK_WSI_DESTROY:
        players_forget(connection);
        pages_forget(connection);
        connection->wsi = NULL;
        return true;
    default:
        return true;
    }
}

static int call_back(struct lws *wsi, enum lws_callback_reasons reason, void *user, void *in, size_t size) {
    (void)user;
    if (!wsi)
        return 0;
    if (reason == LWS_CALLBACK_RAW_RX_FILE)
        accept_caller(lws_context_user(lws_get_context(wsi)), lws_get_socket_fd(wsi));
    else if (reason == LWS_CALLBACK_EVENT_WAIT_CANCELLED)
        wake(lws_context_user(lws_get_context(wsi)));
    Connection *connection = lws_get_opaque_user_data(wsi);
    return !connection || connection->wsi != wsi || take_event(connection, reason, in, size) ? 0 : -1;
}

static void run(void *context) {
    WebServer *server = context;
    for (bool is_stopping = false; !is_stopping && lws_service(server->context, 0) >= 0;) {
        // While bytes that follow a request lie unread, the library returns at once, and would take a whole core.
        if (!server->has_worked)
            fray_sleep_s(REST_S);
        server->has_worked = false;
        fray_thread_lock(&server->thread);
        is_stopping = server->is_stopping;
        fray_thread_unlock(&server->thread);
    }
}

static void destroy(WebServer *server) {
    if (server->context)
        lws_context_destroy(server->context);
    players_free(server);
    fray_bytes_free(&server->leaving);
    free(server);
}

static void close_link(Link *link) {
    WebServer *server = (WebServer *)link;
    players_see_out(server);
    fray_thread_lock(&server->thread);
    server->is_stopping = true;
    fray_thread_unlock(&server->thread);
    lws_cancel_service(server->context);
    fray_thread_join(&server->thread);
    destroy(server);
}

static bool start_library(WebServer *server, const ListenDef *def, FrayError *error) {
    static const struct lws_protocols protocols[] = {
        {.name = "fray", .callback = call_back, .tx_packet_size = WRITE_SIZE}, {0}};
    struct lws_context_creation_info info = {
        .port = CONTEXT_PORT_NO_LISTEN_SERVER, // We accept callers ourselves, to count them before they cost anything.
        .protocols = protocols,
        .options = LWS_SERVER_OPTION_EXPLICIT_VHOSTS | LWS_SERVER_OPTION_SKIP_SERVER_CANONICAL_NAME |
                   (def->tls_certificate ? LWS_SERVER_OPTION_DO_SSL_GLOBAL_INIT : 0),
        .max_http_header_data = MOST_HEADER_BYTES,
        .max_http_header_pool = MAX_CONNECTIONS,
        .fd_limit_per_thread = MAX_CONNECTIONS + SPARE_DESCRIPTORS,
        .timeout_secs = LIBRARY_TIMEOUT_S,
        .timeout_secs_ah_idle = LIBRARY_TIMEOUT_S,
        .gid = -1,
        .uid = -1,
        .user = server,
    };
    lws_set_log_level(0, NULL);
    server->context = lws_create_context(&info);
    return (server->context || fray_fail(error, "libwebsockets could not start")) &&
           tls_create_vhost(server, def, &info, error);
}

Link *web_server_open(const ListenDef *def, int socket, FrayError *error) {
    WebServer *server = FRAY_NEW(WebServer, error);
    if (!server) {
        fray_tcp_close(socket);
        return NULL;
    }
    server->link = (Link){.close = close_link, .next_request = pages_next_request, .answer = pages_answer};
    players_make_link(&server->link);
    fray_path_format(&server->folder, "%s", def->web_folder ? def->web_folder : "");
    server->routes = def->routes;
    server->route_count = def->route_count;
    server->connections_per_address = def->connections_per_address ? def->connections_per_address : MAX_CONNECTIONS;
    server->patience_s = def->patience_s > 0 ? def->patience_s : PATIENCE_S;
    if (!start_library(server, def, error))
        fray_tcp_close(socket);
    else if (!lws_adopt_descriptor_vhost(server->vhost, LWS_ADOPT_RAW_FILE_DESC, (lws_sock_file_fd_type){socket},
                                         "fray", NULL))
        fray_fail_memory(error);
    else if (fray_thread_start(&server->thread, run, server, error))
        return &server->link;
    destroy(server);
    return NULL;
}
