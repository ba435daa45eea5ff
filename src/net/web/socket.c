// The link that a page has: one WebSocket, to a server. Both lanes share it.
#include "net/link.h"

enum { MOST_BACKLOG = 4 << 10 }; ///< Beyond it, fast messages would only arrive stale.
enum { SOCKET_QUIET = -1, SOCKET_OPENED = -2, SOCKET_CLOSED = -3 };

// web/library.js defines these.
int page_socket_open(const char *address, char *complaint, size_t size); ///< Returns its number, or 0.
int page_socket_next(int socket); ///< The size of the next message, or else one of the above.
void page_socket_take(int socket, uint8_t *data);
void page_socket_send(int socket, const uint8_t *data, size_t size);
size_t page_socket_backlog(int socket);
void page_socket_close(int socket);

typedef struct Socket {
    Link link;
    int number;
    FrayBytes received;
} Socket;

static bool poll_events(Link *link, LinkEvent *event) {
    Socket *socket = (Socket *)link;
    int size = page_socket_next(socket->number);
    *event = (LinkEvent){.kind = size == SOCKET_OPENED ? LINK_CONNECTED : LINK_LOST};
    if (size >= 0 && fray_list_reserve(&socket->received, (size_t)size + 1)) {
        page_socket_take(socket->number, socket->received.items);
        *event = (LinkEvent){LINK_MESSAGE, 0, socket->received.items, (size_t)size};
    }
    return size != SOCKET_QUIET;
}

static PeerStatus status_of(Link *link, int peer) {
    (void)peer;
    return (PeerStatus){.backlog = page_socket_backlog(((Socket *)link)->number)};
}

static void send_message(Link *link, int peer, Lane lane, const uint8_t *data, size_t size) {
    if (lane == LANE_FAST && status_of(link, peer).backlog > MOST_BACKLOG)
        return;
    page_socket_send(((Socket *)link)->number, data, size);
    link->bytes_sent += size;
}

static void flush(Link *link) {
    (void)link;
}

static void drop(Link *link, int peer) {
    (void)peer;
    page_socket_close(((Socket *)link)->number);
}

static void close_link(Link *link) {
    drop(link, 0);
    fray_bytes_free(&((Socket *)link)->received);
    free(link);
}

Link *link_connect(const char *address, FrayError *error) {
    char complaint[256];
    Socket *socket = FRAY_NEW(Socket, error);
    if (!socket)
        return NULL;
    socket->link = (Link){poll_events, send_message, flush, drop, status_of, close_link, .port = 0};
    socket->number = page_socket_open(address, complaint, sizeof complaint);
    if (socket->number)
        return &socket->link;
    fray_fail(error, "%s", complaint);
    free(socket);
    return NULL;
}

Link *link_listen(const ListenDef *def, FrayError *error) {
    (void)def;
    fray_fail(error, "a page cannot host a match: run fray-server, or the installed game");
    return NULL;
}

bool search_begin(Search *search, const char *address, int port, FrayError *error) {
    (void)search, (void)address, (void)port;
    return fray_fail(error, "a page cannot search the local network");
}

void search_poll(Search *search) {
    (void)search;
}

void search_end(Search *search) {
    (void)search;
}
