// A server and its clients in one process, over real loopback sockets. Each client's packets pass through a relay that
// can delay, lose, repeat and reorder them. Time is the network's own, so a test runs as fast as it can.
#pragma once

#include "support.h"

#include "server/replica/remote.h"
#include "server/service/service.h"

typedef struct Weather {
    float delay_ms, jitter_ms; ///< Each way. Jitter reorders.
    float loss, repeats;
    float uplink_kb_s; ///< Of the server, shared by all; 0 for no limit.
} Weather;

#define FAIR ((Weather){.delay_ms = 5})
#define SLOW ((Weather){.delay_ms = 100})
#define FOUL ((Weather){.delay_ms = 100, .jitter_ms = 25, .loss = 0.05f, .repeats = 0.03f})

typedef struct Visitor {
    Host *host;
    char name[SETTING_TEXT_SIZE];
    int socket, client_port;
    double stalled_until_ms; ///< Its packets wait until then, and arrive all at once.
    bool is_cut_off;
    FrayError ended; ///< Why its connection did; empty while it lasts.
    Chat heard;
    int heard_count;
} Visitor;

typedef struct Datagram {
    double due_ms;
    int socket, port;
    size_t size;
    uint8_t data[1500];
} Datagram;

typedef struct Network {
    Host *server;
    int port;
    Weather weather;
    Visitor visitors[MAX_PEERS];
    int count;
    double now_ms, uplink_free_ms;
    FrayRandom random;
    FRAY_LIST(Datagram) flying;
} Network;

/// A server that has run `script`.
Network *network_open(Weather weather, const char *script);
void network_close(Network *network);

/// Begins to connect.
Visitor *network_add(Network *network, const char *name, const char *password);

/// Connects, and waits until the client is playing or refused.
Visitor *network_join(Network *network, const char *name, const char *password);

void network_run(Network *network, int ticks);
bool visitor_is_live(const Visitor *visitor);

/// The visitor's player, as its own client has it and as the server has it.
Player *visitor_self(const Visitor *visitor);
Player *visitor_truth(const Network *network, const Visitor *visitor);

/// Moves a player on the server.
void network_put(Network *network, const Visitor *visitor, Vec3 feet);

/// Sets every visitor's controls for this tick: they run at each other, shoot, dig and build a great deal.
void network_misbehave(Network *network);

/// Lets all come to rest, and checks that every client has the server's exact terrain, on screen too.
void network_assert_same_terrain(Network *network);
