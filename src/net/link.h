// The seam between the game and a transport: whole messages to and from numbered peers, in two lanes.
#pragma once

#include "net/request.h"

enum { DEFAULT_PORT = 27615, MAX_PEERS = 48, LINK_TIMEOUT_S = 7 };

typedef enum Lane {
    LANE_ORDERED, ///< Everything arrives, once and in order.
    LANE_FAST,    ///< A message may be lost, and one that is overtaken is dropped.
    LANES
} Lane;

typedef enum LinkEventKind { LINK_CONNECTED, LINK_MESSAGE, LINK_LOST } LinkEventKind;

typedef struct LinkEvent {
    LinkEventKind kind;
    int peer;            ///< Below MAX_PEERS. A client's one peer is 0.
    const uint8_t *data; ///< It lasts until the next poll.
    size_t size;
} LinkEvent;

typedef struct PeerStatus {
    size_t backlog; ///< Bytes of the ordered lane that are still on their way.
    int round_trip_ms;
    char address[48];
    bool is_page; ///< A browser can send nothing while it is busy, as it is while it first draws a map.
} PeerStatus;

typedef struct Link Link;

/// None of these waits, except `close`, which gives last words a moment to leave.
struct Link {
    bool (*poll)(Link *link, LinkEvent *event);
    void (*send)(Link *link, int peer, Lane lane, const uint8_t *data, size_t size);
    void (*flush)(Link *link);
    void (*drop)(Link *link, int peer); ///< After what is queued. The peer is then reported lost.
    PeerStatus (*status)(Link *link, int peer);
    void (*close)(Link *link);
    int port;
    size_t bytes_sent;  ///< Of payload.
    char greeting[128]; ///< What a search of the local network is told.

    // Only a link that listens has these.
    bool (*next_request)(Link *link, HttpRequest *request);
    void (*answer)(Link *link, uint64_t number, const HttpAnswer *answer);
};

typedef struct ListenDef {
    const char *bind_address;
    int port;                                           ///< With 0 the system chooses one.
    const char *web_folder, *tls_certificate, *tls_key; ///< Each may be NULL.
    const HttpRoute *routes;                            ///< They must outlast the link.
    int route_count;
    int connections_per_address; ///< Over TCP; 0 for no limit.
    double patience_s;           ///< For a TCP connection that makes no progress; 0 for the usual.
} ListenDef;

/// Takes players by UDP, and by WebSocket on the same port of TCP, where it also serves the web folder.
Link *link_listen(const ListenDef *def, FrayError *error);

/// `address` is HOST or HOST:PORT, or the same as a URL.
Link *link_connect(const char *address, FrayError *error);

enum { MAX_FOUND = 16 };

typedef struct FoundServer {
    char address[48], greeting[128];
} FoundServer;

/// A search of the local network.
typedef struct Search {
    int socket;
    bool is_open;
    FoundServer found[MAX_FOUND];
    int count;
} Search;

/// Asks every server at `address`, usually the broadcast one, on `port` and the few after it.
bool search_begin(Search *search, const char *address, int port, FrayError *error);
void search_poll(Search *search);
void search_end(Search *search);
