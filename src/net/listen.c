// A server's link: the peers of UDP and of WebSocket, on one port number and in one row of places.
#include "net/http/server.h"
#include "net/udp.h"

#include <string.h>

enum { UDP, WEB, TRANSPORTS };
enum { NO_PLACE = -1, PORT_TRIES = 20 };

typedef struct Place {
    Link *transport; ///< NULL while it is free.
    int peer;
} Place;

typedef struct Listener {
    Link link;
    Link *transports[TRANSPORTS];
    Place places[MAX_PEERS];
    int turn; ///< They take turns, so that a flood on one does not silence the other.
} Listener;

static Place place_at(const Link *link, int peer) {
    return ((const Listener *)link)->places[peer];
}

static int find_place(const Listener *listener, Place wanted) {
    for (int i = 0; i < MAX_PEERS; i++)
        if (listener->places[i].transport == wanted.transport && listener->places[i].peer == wanted.peer)
            return i;
    return NO_PLACE;
}

/// Passes over the events of peers for whom there was no place.
static bool poll_transport(Listener *listener, Link *transport, LinkEvent *event) {
    while (transport->poll(transport, event)) {
        Place place = {transport, event->peer};
        event->peer = find_place(listener, place);
        if (event->peer == NO_PLACE && event->kind == LINK_CONNECTED)
            event->peer = find_place(listener, (Place){0});
        if (event->peer != NO_PLACE) {
            listener->places[event->peer] = event->kind == LINK_LOST ? (Place){0} : place;
            return true;
        }
        if (event->kind == LINK_CONNECTED)
            transport->drop(transport, place.peer);
    }
    return false;
}

static bool poll_events(Link *link, LinkEvent *event) {
    Listener *listener = (Listener *)link;
    for (int i = 0; i < TRANSPORTS; i++) {
        listener->turn = (listener->turn + 1) % TRANSPORTS;
        if (poll_transport(listener, listener->transports[listener->turn], event))
            return true;
    }
    return false;
}

static void send_message(Link *link, int peer, Lane lane, const uint8_t *data, size_t size) {
    Place place = place_at(link, peer);
    if (place.transport)
        place.transport->send(place.transport, place.peer, lane, data, size);
}

static void flush(Link *link) {
    Link **transports = ((Listener *)link)->transports;
    memcpy(transports[UDP]->greeting, link->greeting, sizeof link->greeting);
    link->bytes_sent = 0;
    for (int i = 0; i < TRANSPORTS; i++) {
        transports[i]->flush(transports[i]);
        link->bytes_sent += transports[i]->bytes_sent;
    }
}

static void drop(Link *link, int peer) {
    Place place = place_at(link, peer);
    if (place.transport)
        place.transport->drop(place.transport, place.peer);
}

static PeerStatus status_of(Link *link, int peer) {
    Place place = place_at(link, peer);
    return place.transport ? place.transport->status(place.transport, place.peer) : (PeerStatus){0};
}

static void close_link(Link *link) {
    Link **transports = ((Listener *)link)->transports;
    for (int i = 0; i < TRANSPORTS; i++)
        transports[i]->close(transports[i]);
    free(link);
}

static bool next_request(Link *link, HttpRequest *request) {
    Link *web = ((Listener *)link)->transports[WEB];
    return web->next_request(web, request);
}

static void answer(Link *link, uint64_t number, const HttpAnswer *words) {
    Link *web = ((Listener *)link)->transports[WEB];
    web->answer(web, number, words);
}

/// Gives the TCP socket, or -1. A port that the system chose for UDP may be taken for TCP, and then it chooses again.
static int open_ports(const ListenDef *def, Link **udp, FrayError *error) {
    for (int tries = def->port == 0 ? PORT_TRIES : 1; tries > 0; tries--) {
        *udp = udp_listen(def->bind_address, def->port, error);
        if (!*udp)
            return -1;
        int socket = fray_tcp_listen(udp_own_address(*udp), (*udp)->port, error);
        if (socket >= 0)
            return socket;
        fray_fail_at(error, "cannot listen on %s:%d (TCP)", def->bind_address, (*udp)->port);
        (*udp)->close(*udp);
    }
    return -1;
}

Link *link_listen(const ListenDef *def, FrayError *error) {
    Listener *listener = FRAY_NEW(Listener, error);
    Link *udp = NULL;
    int socket = listener ? open_ports(def, &udp, error) : -1;
    Link *web = socket >= 0 ? web_server_open(def, socket, error) : NULL;
    if (!web) {
        if (socket >= 0)
            udp->close(udp);
        free(listener);
        return NULL;
    }
    *listener = (Listener){
        .link = {poll_events, send_message, flush, drop, status_of, close_link, .port = udp->port,
                 .next_request = next_request, .answer = answer},
        .transports = {[UDP] = udp, [WEB] = web},
    };
    return &listener->link;
}
