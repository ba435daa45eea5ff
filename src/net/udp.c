#include "net/udp.h"

#include "base/text.h"

#include <enet/enet.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>

enum {
    MOST_WAITING = 256 << 10, ///< Of a client's messages, in pieces or out of order.
    LARGEST_MESSAGE = 2 << 20,
    SEARCH_BYTES = 160, ///< A question is as long as any answer, so that it cannot be used to amplify a flood.
    SEARCH_PORTS = 4,
    PARTING_MS = 200,
    PATIENCE_MS = 60000,
};

static const char question[8] = "\xff\xff"
                                "FRAY?",
                  answer[8] = "\xff\xff"
                              "FRAY!";

typedef struct Udp {
    Link link;
    ENetHost *host;
    ENetPacket *received;
    size_t backlogs[MAX_PEERS];
} Udp;

static ENetPeer *peer_of(Link *link, int peer) {
    return &((Udp *)link)->host->peers[peer];
}

static void tune(ENetPeer *peer) {
    // ENet would give up after one ping was lost four times running. Silence is timed by the link's users instead.
    enet_peer_timeout(peer, 0, PATIENCE_MS, PATIENCE_MS);
    // ENet would answer jitter by dropping snapshots, which are already as few as will do.
    enet_peer_throttle_configure(peer, ENET_PEER_PACKET_THROTTLE_INTERVAL, ENET_PEER_PACKET_THROTTLE_SCALE, 0);
}

static bool poll_events(Link *link, LinkEvent *event) {
    Udp *udp = (Udp *)link;
    ENetEvent next;
    enet_packet_destroy(udp->received);
    udp->received = NULL;
    if (enet_host_check_events(udp->host, &next) <= 0 && enet_host_service(udp->host, &next, 0) <= 0)
        return false;
    *event = (LinkEvent){.kind = LINK_LOST, .peer = (int)(next.peer - udp->host->peers)};
    if (next.type == ENET_EVENT_TYPE_CONNECT) {
        event->kind = LINK_CONNECTED;
        tune(next.peer);
    } else if (next.type == ENET_EVENT_TYPE_RECEIVE) {
        udp->received = next.packet;
        *event = (LinkEvent){LINK_MESSAGE, event->peer, next.packet->data, next.packet->dataLength};
    }
    return true;
}

static void leave_backlog(ENetPacket *packet) {
    *(size_t *)packet->userData -= packet->dataLength;
}

static void send_message(Link *link, int peer, Lane lane, const uint8_t *data, size_t size) {
    ENetPacket *packet = enet_packet_create(
        data, size, lane == LANE_ORDERED ? ENET_PACKET_FLAG_RELIABLE : ENET_PACKET_FLAG_UNRELIABLE_FRAGMENT);
    if (packet && lane == LANE_ORDERED) {
        packet->userData = &((Udp *)link)->backlogs[peer];
        packet->freeCallback = leave_backlog;
        ((Udp *)link)->backlogs[peer] += size;
    }
    if (packet && enet_peer_send(peer_of(link, peer), (enet_uint8)lane, packet) < 0)
        enet_packet_destroy(packet);
}

static void flush(Link *link) {
    ENetHost *host = ((Udp *)link)->host;
    enet_host_flush(host);
    link->bytes_sent += host->totalSentData;
    host->totalSentData = 0;
}

static void drop(Link *link, int peer) {
    enet_peer_disconnect_later(peer_of(link, peer), 0);
}

static void word_address(const ENetAddress *address, char *out, size_t size) {
    char host[32] = "";
    enet_address_get_host_ip(address, host, sizeof host);
    snprintf(out, size, "%s:%d", host, address->port);
}

static PeerStatus status_of(Link *link, int peer) {
    PeerStatus status = {((Udp *)link)->backlogs[peer], .round_trip_ms = (int)peer_of(link, peer)->roundTripTime};
    word_address(&peer_of(link, peer)->address, status.address, sizeof status.address);
    return status;
}

static void close_link(Link *link) {
    Udp *udp = (Udp *)link;
    for (size_t peer = 0; peer < udp->host->peerCount; peer++)
        drop(link, (int)peer);
    ENetEvent event;
    for (int waited_ms = 0; waited_ms < PARTING_MS && udp->host->connectedPeers > 0; waited_ms += 5)
        if (enet_host_service(udp->host, &event, 5) > 0 && event.type == ENET_EVENT_TYPE_RECEIVE)
            enet_packet_destroy(event.packet);
    enet_host_flush(udp->host);
    enet_packet_destroy(udp->received);
    enet_host_destroy(udp->host);
    enet_deinitialize();
    free(udp);
}

static int answer_search(ENetHost *host, ENetEvent *event) {
    (void)event;
    if (host->receivedDataLength != SEARCH_BYTES || memcmp(host->receivedData, question, sizeof question) != 0)
        return 0;
    Link *link = host->peers[0].data;
    ENetBuffer parts[] = {{.data = (void *)answer, .dataLength = sizeof answer},
                          {.data = link->greeting, .dataLength = strlen(link->greeting)}};
    enet_socket_send(host->socket, &host->receivedAddress, parts, COUNT_OF(parts));
    return 1;
}

static Udp *open_udp(const ENetAddress *address, size_t peers, FrayError *error) {
    Udp *udp = FRAY_NEW(Udp, error);
    if (!udp)
        return NULL;
    udp->link = (Link){poll_events, send_message, flush, drop, status_of, close_link, .port = 0};
    udp->host = enet_initialize() == 0 ? enet_host_create(address, peers, LANES, 0, 0) : NULL;
    if (udp->host)
        return udp;
    fray_fail(error, "%s", strerror(errno));
    free(udp);
    return NULL;
}

static bool resolve(const char *host, int port, ENetAddress *address, FrayError *error) {
    address->port = (enet_uint16)port;
    return (*host && enet_address_set_host(address, host) == 0) ||
           fray_fail(error, "no IPv4 address is known for \"%s\"", host);
}

Link *udp_listen(const char *bind_address, int port, FrayError *error) {
    ENetAddress address;
    Udp *udp = resolve(bind_address, port, &address, error) ? open_udp(&address, MAX_PEERS, error) : NULL;
    if (!udp) {
        fray_fail_at(error, "cannot listen on %s:%d", bind_address, port);
        return NULL;
    }
    udp->host->maximumPacketSize = LARGEST_MESSAGE;
    udp->host->maximumWaitingData = MOST_WAITING;
    udp->host->intercept = answer_search;
    udp->host->peers[0].data = udp; // The only place in a host for a pointer of ours.
    enet_socket_get_address(udp->host->socket, &address);
    udp->link.port = address.port;
    return &udp->link;
}

uint32_t udp_own_address(const Link *link) {
    return ((const Udp *)link)->host->address.host;
}

Link *link_connect(const char *address, FrayError *error) {
    char host[256];
    const char *scheme_end = strstr(address, "://"); // A host gives out one address, which browsers open too.
    snprintf(host, sizeof host, "%s", scheme_end ? scheme_end + 3 : address + strspn(address, " "));
    for (size_t length = strlen(host); length > 0 && strchr(" /", host[length - 1]);)
        host[--length] = '\0';
    char *colon = strrchr(host, ':');
    int port = DEFAULT_PORT;
    if (colon)
        *colon = '\0';
    ENetAddress server;
    if ((colon && !fray_parse_int(colon + 1, "the port", 1, UINT16_MAX, &port, error)) ||
        !resolve(host, port, &server, error))
        return NULL;
    Udp *udp = open_udp(NULL, 1, error);
    if (!udp)
        return NULL;
    udp->host->maximumPacketSize = LARGEST_MESSAGE;
    if (enet_host_connect(udp->host, &server, LANES, 0))
        return &udp->link;
    close_link(&udp->link);
    fray_fail_memory(error);
    return NULL;
}

bool search_begin(Search *search, const char *address, int port, FrayError *error) {
    ENetAddress to;
    search_end(search);
    if (!resolve(address, port, &to, error))
        return false;
    *search = (Search){.socket = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM)};
    search->is_open = search->socket != ENET_SOCKET_NULL;
    if (!search->is_open)
        return fray_fail(error, "cannot search: %s", strerror(errno));
    enet_socket_set_option(search->socket, ENET_SOCKOPT_NONBLOCK, 1);
    enet_socket_set_option(search->socket, ENET_SOCKOPT_BROADCAST, 1);
    char padded[SEARCH_BYTES] = "";
    memcpy(padded, question, sizeof question);
    for (int i = 0; i < SEARCH_PORTS; i++, to.port++)
        if (enet_socket_send(search->socket, &to, &(ENetBuffer){.data = padded, .dataLength = sizeof padded}, 1) < 0)
            return fray_fail(error, "cannot search the local network: %s", strerror(errno));
    return true;
}

void search_poll(Search *search) {
    for (int i = 0; search->is_open && i < MAX_FOUND && search->count < MAX_FOUND; i++) {
        char reply[SEARCH_BYTES + 1] = "";
        ENetAddress from;
        if (enet_socket_receive(search->socket, &from, &(ENetBuffer){.data = reply, .dataLength = SEARCH_BYTES}, 1) <=
            0)
            return;
        FoundServer *found = &search->found[search->count];
        word_address(&from, found->address, sizeof found->address);
        fray_text_copy(found->greeting, sizeof found->greeting, reply + sizeof answer);
        bool is_new = memcmp(reply, answer, sizeof answer) == 0;
        for (int other = 0; other < search->count; other++)
            is_new = is_new && strcmp(search->found[other].address, found->address) != 0;
        search->count += is_new;
    }
}

void search_end(Search *search) {
    if (search->is_open)
        enet_socket_destroy(search->socket);
    search->is_open = false;
}
