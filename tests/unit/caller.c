#include "caller.h"

#include <arpa/inet.h>
#include <errno.h>
#include <netinet/tcp.h>
#include <sys/time.h>
#include <unistd.h>

enum { LONGEST_WAIT_S = 60 };

static void send_bytes(const Caller *caller, const void *data, size_t size) {
    (void)send(caller->socket, data, size, MSG_NOSIGNAL); // If the server has gone, reading says so.
}

static void read_more(Caller *caller, bool waits) {
    uint8_t piece[1 << 16];
    ssize_t size = recv(caller->socket, piece, sizeof piece, waits ? 0 : MSG_DONTWAIT);
    bool is_silent = size < 0 && (errno == EAGAIN || errno == EINTR);
    if (is_silent && waits && errno == EAGAIN)
        fail_because(__FILE__, __LINE__, "the server neither spoke nor closed the connection");
    if (size > 0)
        assert_true(fray_bytes_append(&caller->unread, piece, (size_t)size));
    caller->has_ended |= size <= 0 && !is_silent;
}

static void consume(Caller *caller, size_t size) {
    caller->unread.count -= size;
    memmove(caller->unread.items, caller->unread.items + size, caller->unread.count);
}

void caller_send_frame(Caller *caller, int kind, const void *data, size_t size) {
    enum { MASKED = 0x80, TWO_BYTES = 126 };
    assert_true(size <= UINT16_MAX);
    bool is_short = size < TWO_BYTES;
    uint8_t head[8] = {(uint8_t)kind, MASKED | (is_short ? size : TWO_BYTES)}; // A mask of zeros changes nothing.
    head[2] = is_short ? 0 : (uint8_t)(size >> 8);
    head[3] = is_short ? 0 : (uint8_t)size;
    send_bytes(caller, head, is_short ? 6 : 8);
    send_bytes(caller, data, size);
}

static bool take_frame(Caller *caller) {
    const uint8_t *bytes = caller->unread.items;
    if (caller->unread.count < 2)
        return false;
    size_t head = bytes[1] == 127 ? 10 : bytes[1] == 126 ? 4 : 2, size = head == 2 ? bytes[1] : 0;
    for (size_t i = 2; i < head && head <= caller->unread.count; i++)
        size = size << 8 | bytes[i];
    if (caller->unread.count < head + size)
        return false;
    int kind = bytes[0] & ~FRAME_LAST;
    if (kind == FRAME_PING)
        caller_send_frame(caller, FRAME_LAST | FRAME_PONG, bytes + head, size);
    if (kind == FRAME_CLOSE) {
        caller->close_status = bytes[head] << 8 | bytes[head + 1];
        caller_send_frame(caller, FRAME_LAST | FRAME_CLOSE, bytes + head, size);
    }
    caller->has_pong |= kind == FRAME_PONG;
    if (kind < FRAME_CLOSE) {
        FrayBytes message = {0};
        assert_int_equal(bytes[0], FRAME_LAST | FRAME_BINARY);
        assert_true(fray_bytes_append(&message, bytes + head, size) && fray_list_push(&caller->messages, message));
    }
    consume(caller, head + size);
    return true;
}

static void read_frames(Caller *caller, bool waits) {
    if (!take_frame(caller))
        read_more(caller, waits);
    while (take_frame(caller)) {
    }
}

static bool poll_events(Link *link, LinkEvent *event) {
    Caller *caller = (Caller *)link;
    read_frames(caller, false);
    *event = (LinkEvent){.kind = caller->is_announced ? LINK_LOST : LINK_CONNECTED};
    if (!caller->is_announced)
        return caller->is_announced = true;
    if (caller->polled == caller->messages.count)
        return caller->has_ended;
    const FrayBytes *message = &caller->messages.items[caller->polled++];
    *event = (LinkEvent){LINK_MESSAGE, 0, message->items, message->count};
    return true;
}

static void send_message(Link *link, int peer, Lane lane, const uint8_t *data, size_t size) {
    (void)peer;
    (void)lane;
    caller_send_frame((Caller *)link, FRAME_LAST | FRAME_BINARY, data, size);
}

static void flush(Link *link) {
    Caller *caller = (Caller *)link;
    caller->has_pong = false;
    caller_send_frame(caller, FRAME_LAST | FRAME_PING, "?", 1);
    while (!caller->has_pong && !caller->has_ended)
        read_frames(caller, true);
}

static void close_link(Link *link) {
    caller_close((Caller *)link);
}

Caller *caller_open(int port, int machine, const char *text) {
    Caller *caller = FRAY_NEW(Caller, &error);
    assert_ok(caller);
    caller->link = (Link){poll_events, send_message, flush, .close = close_link};
    caller->socket = socket(AF_INET, SOCK_STREAM, 0);
    struct sockaddr_in from = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK - 1 + machine)};
    struct sockaddr_in to = {
        .sin_family = AF_INET, .sin_port = htons((uint16_t)port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    setsockopt(caller->socket, SOL_SOCKET, SO_RCVTIMEO, &(struct timeval){.tv_sec = LONGEST_WAIT_S},
               sizeof(struct timeval));
    setsockopt(caller->socket, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    assert_int_equal(bind(caller->socket, (struct sockaddr *)&from, sizeof from), 0);
    assert_int_equal(connect(caller->socket, (struct sockaddr *)&to, sizeof to), 0);
    send_bytes(caller, text, strlen(text));
    return caller;
}

static char *as_text(Caller *caller) {
    assert_true(fray_bytes_append(&caller->unread, "", 1));
    caller->unread.count--;
    return (char *)caller->unread.items;
}

Caller *caller_join(int port, int machine) {
    Caller *caller = caller_open(port, machine,
                                 "GET /any/path HTTP/1.1\r\nHost: here\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
                                 "Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\nSec-WebSocket-Version: 13\r\n"
                                 "Sec-WebSocket-Protocol: fray\r\n\r\n");
    while (!strstr(as_text(caller), "\r\n\r\n") && !caller->has_ended)
        read_more(caller, true);
    const char *head = as_text(caller), *end = strstr(head, "\r\n\r\n");
    assert_ok(end && strstr(head, "HTTP/1.1 101") == head && strstr(head, "Protocol: fray\r\n"));
    consume(caller, (size_t)(end + 4 - head));
    return caller;
}

const char *caller_read_all(Caller *caller) {
    while (!caller->has_ended)
        read_more(caller, true);
    return as_text(caller);
}

int caller_await_end(Caller *caller) {
    while (!caller->has_ended)
        read_frames(caller, true);
    return caller->close_status;
}

void caller_close(Caller *caller) {
    close(caller->socket);
    FOR_EACH (FrayBytes, message, caller->messages)
        fray_bytes_free(message);
    fray_list_free(&caller->messages);
    fray_bytes_free(&caller->unread);
    free(caller);
}
