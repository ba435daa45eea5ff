// The TCP side of a server: WebSocket players, the web build's files and the host's routes.
//
// libwebsockets runs on a thread of its own, so that no handshake, download or slow disk delays a tick. The host's
// thread meets it only in queues, under one lock that is never held across a system call.
#pragma once

#include "base/confined.h"
#include "base/tcp.h"
#include "base/thread.h"
#include "net/link.h"

#include <libwebsockets.h>

enum { MAX_CONNECTIONS = 256, MOST_HEADER_BYTES = 8192, WRITE_SIZE = 16 << 10 };

typedef struct WebServer WebServer;

/// Whole messages, each after its size.
typedef struct Queue {
    FrayBytes bytes;
    size_t taken;
} Queue;

typedef enum Stage {
    STAGE_READING,  ///< The request has not all arrived.
    STAGE_ASKING,   ///< It waits for the host to take it.
    STAGE_TAKEN,    ///< It waits for the host's answer.
    STAGE_ANSWERED, ///< The answer waits for the web thread.
    STAGE_WRITING,
} Stage;

/// Its body is a file or a text.
typedef struct Response {
    int status;
    char type[64];
    const char *headers;
    FrayOpenFile file;
    FrayBytes text;
    bool is_gzipped, is_only_head, has_begun;
    uint64_t written;
} Response;

/// A player's socket. All of it is shared.
typedef struct WebPeer {
    bool is_used; ///< From the handshake until the host has been told that it was lost.
    bool is_announced, is_dropped, has_gone;
    Queue in, out;
    PeerStatus status;
} WebPeer;

/// One that has no `wsi` is free. It carries one request, or one player.
typedef struct Connection {
    WebServer *server;
    struct lws *wsi;
    uint32_t address;

    Stage stage; ///< Shared; and so are the next two while the host has a part in it.
    HttpRequest request;
    Response response;

    WebPeer *peer;
    FrayBytes arriving; ///< A message may come in pieces.
    double pinged_s;
    bool awaits_pong, is_lingering, is_hanging_up;
} Connection;

struct WebServer {
    Link link;
    FrayThread thread;
    FrayPath folder;
    const HttpRoute *routes;
    int route_count, connections_per_address;
    double patience_s;
    struct lws_context *context;
    struct lws_vhost *vhost;

    // The web thread's own.
    Connection connections[MAX_CONNECTIONS];
    uint64_t accepted;
    FrayBytes leaving;
    bool has_worked;

    // Shared.
    WebPeer peers[MAX_PEERS];
    bool is_stopping;

    // The host's own.
    FrayBytes received;
    int next_polled;
    bool has_news;
};

/// It takes the listening socket over, even if it fails.
Link *web_server_open(const ListenDef *def, int socket, FrayError *error);

// Shared between the server's own files. Those that are given a connection run on the web thread, and return false to
// end it.

/// It is closed unless this is called again within the server's patience.
void connection_renew(Connection *connection);

/// Makes the vhost, with TLS if the definition names a certificate.
bool tls_create_vhost(WebServer *server, const ListenDef *def, struct lws_context_creation_info *info,
                      FrayError *error);

bool pages_begin(Connection *connection, const char *path);
bool pages_take_body(Connection *connection, const void *data, size_t size);
void pages_end_body(Connection *connection);
void pages_wake(Connection *connection);
bool pages_write(Connection *connection);
void pages_forget(Connection *connection);
bool pages_next_request(Link *link, HttpRequest *request);
void pages_answer(Link *link, uint64_t number, const HttpAnswer *answer);

bool players_admit(Connection *connection);
bool players_receive(Connection *connection, const void *data, size_t size);
void players_take_pong(Connection *connection);
void players_wake(Connection *connection);
bool players_stop_lingering(Connection *connection);
bool players_write(Connection *connection);
void players_forget(Connection *connection);

/// Gives the link all but `close` and its requests.
void players_make_link(Link *link);

/// Drops everyone, gives their last words a moment to leave, and is called before the thread stops.
void players_see_out(WebServer *server);
void players_free(WebServer *server);
