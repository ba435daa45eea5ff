// A browser's part, on a plain loopback socket: HTTP by hand, and a WebSocket as a Link.
#pragma once

#include "support.h"

#include "net/link.h"

enum { FRAME_MORE = 0x00, FRAME_TEXT = 0x01, FRAME_BINARY = 0x02, FRAME_CLOSE = 0x08, FRAME_PING, FRAME_PONG };
enum { FRAME_LAST = 0x80 };

typedef struct Caller {
    Link link; ///< Its `flush` returns once the server has read all that was sent, so a test need not keep real time.
    int socket;
    FrayBytes unread;
    FRAY_LIST(FrayBytes) messages;
    size_t polled;
    bool is_announced, has_ended, has_pong;
    int close_status;
} Caller;

/// Connects from 127.0.0.`machine`, and sends the text.
Caller *caller_open(int port, int machine, const char *text);

/// The same, with the handshake of a player.
Caller *caller_join(int port, int machine);

/// All that the server says until it closes the connection.
const char *caller_read_all(Caller *caller);

void caller_send_frame(Caller *caller, int kind, const void *data, size_t size);

/// Reads frames until the server closes the connection, and gives the status that it gave.
int caller_await_end(Caller *caller);
void caller_close(Caller *caller);
