// A client's connection to a server.
#pragma once

#include "net/link.h"
#include "server/replica/replica.h"

struct Remote {
    Link *link;
    Replica *replica;
    char address[128];
    Hello hello;
    Fetch *ticket; ///< While the account service is being asked for one.
    bool is_connected;
    int silent_ticks;
    Loadout sent_loadout;
    FrayBytes message;
};

/// Begins to connect. The host's match goes on until the server's has arrived.
Remote *remote_open(Host *host, const char *address, const Hello *hello, FrayError *error);
void remote_close(Remote *remote);

/// Receives, predicts and sends, for one tick. False, with the reason, once the connection has ended.
bool remote_tick(Remote *remote, FrayError *error);

/// Sends a message that was begun in `remote->message`.
void remote_post(Remote *remote, Lane lane, const Codec *message);
