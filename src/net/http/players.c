// Players over WebSocket. A binary message is one message of the link, whichever its lane.
#include "net/http/server.h"

#include "base/system.h"

#include <string.h>

#define PING_EVERY_S 1.0
#define LINGER_US LWS_US_PER_SEC

enum {
    LARGEST_MESSAGE = 16 << 10, ///< From a player. The host has a lower limit, past which it counts and forgives.
    MOST_WAITING = 1 << 20,     ///< Of a player's messages, while the host is busy.
    BACKED_UP = 16 << 10,       ///< Behind this much, a message of the fast lane would be stale when it arrived.
    MOST_WRITES_AT_ONCE = 64,
    PARTING_MS = 200,
};

static size_t queue_size(const Queue *queue) {
    return queue->bytes.count - queue->taken;
}

static bool queue_push(Queue *queue, const void *data, size_t size) {
    uint32_t length = (uint32_t)size;
    return fray_list_reserve(&queue->bytes, sizeof length + size) &&
           fray_bytes_append(&queue->bytes, &length, sizeof length) && fray_bytes_append(&queue->bytes, data, size);
}

/// Puts the next message in `out`, after `margin` spare bytes.
static bool queue_take(Queue *queue, size_t margin, FrayBytes *out) {
    uint32_t length;
    if (queue_size(queue) == 0)
        return false;
    memcpy(&length, queue->bytes.items + queue->taken, sizeof length);
    out->count = 0;
    if (!fray_list_reserve(out, margin + length + 1)) // One more, so that even an empty message has an address.
        return false;
    memcpy(out->items + margin, queue->bytes.items + queue->taken + sizeof length, length);
    out->count = margin + length;
    queue->taken += sizeof length + length;
    size_t left = queue_size(queue);
    if (left <= queue->taken) {
        memmove(queue->bytes.items, queue->bytes.items + queue->taken, left);
        queue->bytes.count = left;
        queue->taken = 0;
    }
    return true;
}

static void free_peer(WebPeer *peer) {
    fray_bytes_free(&peer->in.bytes);
    fray_bytes_free(&peer->out.bytes);
    *peer = (WebPeer){0};
}

// On the web thread.

/// It waits until the socket can be written. Closing amid what is still arriving would lose the reason.
static bool hang_up(Connection *connection, enum lws_close_status status, const char *reason) {
    lws_close_reason(connection->wsi, status, (unsigned char *)reason, strlen(reason));
    connection->is_hanging_up = true;
    lws_callback_on_writable(connection->wsi);
    return true;
}

/// A browser whose write meets a closed socket throws away what it has not read, which is why it was dropped. So the
/// peer is given time to close first.
static bool linger(Connection *connection) {
    if (!connection->is_lingering)
        lws_set_timer_usecs(connection->wsi, LINGER_US);
    connection->is_lingering = true;
    return true;
}

bool players_stop_lingering(Connection *connection) {
    connection->is_lingering = false;
    connection_renew(connection);
    return hang_up(connection, LWS_CLOSE_STATUS_NORMAL, "");
}

bool players_admit(Connection *connection) {
    WebServer *server = connection->server;
    fray_thread_lock(&server->thread);
    for (WebPeer *peer = server->peers; !connection->peer && peer < server->peers + MAX_PEERS; peer++)
        if (!peer->is_used) {
            peer->is_used = true;
            memcpy(peer->status.address, connection->request.address, sizeof peer->status.address);
            connection->peer = peer;
        }
    fray_thread_unlock(&server->thread);
    fray_tcp_keep_shallow(lws_get_socket_fd(connection->wsi));
    connection_renew(connection);
    return connection->peer;
}

bool players_receive(Connection *connection, const void *data, size_t size) {
    FrayBytes *arriving = &connection->arriving;
    WebPeer *peer = connection->peer;
    if (!peer || connection->is_hanging_up)
        return true;
    if (!lws_frame_is_binary(connection->wsi))
        return hang_up(connection, LWS_CLOSE_STATUS_UNACCEPTABLE_OPCODE, "messages must be binary");
    if (size > LARGEST_MESSAGE - arriving->count || !fray_bytes_append(arriving, data, size))
        return hang_up(connection, LWS_CLOSE_STATUS_MESSAGE_TOO_LARGE, "a message was too large");
    if (!lws_is_final_fragment(connection->wsi))
        return true;
    fray_thread_lock(&connection->server->thread);
    bool is_dropped = peer->is_dropped;
    bool is_kept =
        is_dropped || (queue_size(&peer->in) < MOST_WAITING && queue_push(&peer->in, arriving->items, arriving->count));
    fray_thread_unlock(&connection->server->thread);
    arriving->count = 0;
    if (!is_dropped) // One who talks but will not read could otherwise keep its place for ever.
        connection_renew(connection);
    return is_kept || hang_up(connection, LWS_CLOSE_STATUS_POLICY_VIOLATION, "too many messages");
}

void players_take_pong(Connection *connection) {
    if (!connection->awaits_pong)
        return;
    int round_trip_ms = (int)((fray_clock_s() - connection->pinged_s) * 1000);
    connection->awaits_pong = false;
    fray_thread_lock(&connection->server->thread);
    connection->peer->status.round_trip_ms = round_trip_ms;
    fray_thread_unlock(&connection->server->thread);
}

void players_wake(Connection *connection) {
    fray_thread_lock(&connection->server->thread);
    bool has_work = queue_size(&connection->peer->out) > 0 || connection->peer->is_dropped;
    fray_thread_unlock(&connection->server->thread);
    if (has_work)
        lws_callback_on_writable(connection->wsi);
}

static bool ping(Connection *connection) {
    uint8_t buffer[LWS_PRE + 1] = {0};
    connection->pinged_s = fray_clock_s();
    connection->awaits_pong = true;
    lws_callback_on_writable(connection->wsi);
    return lws_write(connection->wsi, buffer + LWS_PRE, 1, LWS_WRITE_PING) >= 0;
}

bool players_write(Connection *connection) {
    WebServer *server = connection->server;
    if (!connection->peer || connection->is_hanging_up)
        return false;
    if (!connection->awaits_pong && fray_clock_s() - connection->pinged_s > PING_EVERY_S)
        return ping(connection);
    for (int i = 0; i < MOST_WRITES_AT_ONCE && (i == 0 || !lws_send_pipe_choked(connection->wsi)); i++) {
        fray_thread_lock(&server->thread);
        bool has_message = queue_take(&connection->peer->out, LWS_PRE, &server->leaving);
        bool is_dropped = connection->peer->is_dropped;
        fray_thread_unlock(&server->thread);
        if (!has_message)
            return !is_dropped || linger(connection);
        if (lws_write(connection->wsi, server->leaving.items + LWS_PRE, server->leaving.count - LWS_PRE,
                      LWS_WRITE_BINARY) < 0)
            return false;
    }
    lws_callback_on_writable(connection->wsi);
    return true;
}

void players_forget(Connection *connection) {
    fray_bytes_free(&connection->arriving);
    if (!connection->peer)
        return;
    fray_thread_lock(&connection->server->thread);
    connection->peer->has_gone = true;
    fray_thread_unlock(&connection->server->thread);
    connection->peer = NULL;
}

// On the host's thread.

static bool next_event(WebServer *server, int number, LinkEvent *event) {
    WebPeer *peer = &server->peers[number];
    if (peer->is_used && !peer->is_announced) {
        peer->is_announced = true;
        *event = (LinkEvent){LINK_CONNECTED, .peer = number};
    } else if (queue_take(&peer->in, 0, &server->received)) {
        *event = (LinkEvent){LINK_MESSAGE, number, server->received.items, server->received.count};
    } else if (peer->has_gone) {
        free_peer(peer);
        *event = (LinkEvent){LINK_LOST, .peer = number};
    } else {
        return false;
    }
    return true;
}

/// Peers take turns, so that one who floods delays only itself.
static bool poll_events(Link *link, LinkEvent *event) {
    WebServer *server = (WebServer *)link;
    bool has_event = false;
    fray_thread_lock(&server->thread);
    for (int i = 0; i < MAX_PEERS && !has_event; i++) {
        has_event = next_event(server, server->next_polled, event);
        server->next_polled = (server->next_polled + 1) % MAX_PEERS;
    }
    fray_thread_unlock(&server->thread);
    return has_event;
}

static void send_message(Link *link, int number, Lane lane, const uint8_t *data, size_t size) {
    WebServer *server = (WebServer *)link;
    WebPeer *peer = &server->peers[number];
    fray_thread_lock(&server->thread);
    if (peer->is_announced && !peer->is_dropped && (lane == LANE_ORDERED || queue_size(&peer->out) < BACKED_UP)) {
        peer->is_dropped = !queue_push(&peer->out, data, size); // The stream cannot go on past a gap.
        link->bytes_sent += size;
        server->has_news = true;
    }
    fray_thread_unlock(&server->thread);
}

static void flush(Link *link) {
    WebServer *server = (WebServer *)link;
    if (server->has_news)
        lws_cancel_service(server->context);
    server->has_news = false;
}

static void drop(Link *link, int number) {
    WebServer *server = (WebServer *)link;
    fray_thread_lock(&server->thread);
    server->peers[number].is_dropped = server->peers[number].is_used;
    fray_thread_unlock(&server->thread);
    server->has_news = true;
}

static PeerStatus status_of(Link *link, int number) {
    WebServer *server = (WebServer *)link;
    fray_thread_lock(&server->thread);
    PeerStatus status = server->peers[number].status;
    status.backlog = queue_size(&server->peers[number].out);
    status.is_page = true;
    fray_thread_unlock(&server->thread);
    return status;
}

void players_make_link(Link *link) {
    link->poll = poll_events;
    link->send = send_message;
    link->flush = flush;
    link->drop = drop;
    link->status = status_of;
}

static bool is_anyone_left(WebServer *server) {
    bool is_anyone = false;
    fray_thread_lock(&server->thread);
    for (int i = 0; i < MAX_PEERS; i++)
        is_anyone |= server->peers[i].is_used && !server->peers[i].has_gone;
    fray_thread_unlock(&server->thread);
    return is_anyone;
}

void players_see_out(WebServer *server) {
    for (int i = 0; i < MAX_PEERS; i++)
        drop(&server->link, i);
    flush(&server->link);
    for (int waited_ms = 0; waited_ms < PARTING_MS && is_anyone_left(server); waited_ms++)
        fray_sleep_s(0.001);
}

void players_free(WebServer *server) {
    for (int i = 0; i < MAX_PEERS; i++)
        free_peer(&server->peers[i]);
    fray_bytes_free(&server->received);
}
