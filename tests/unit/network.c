#include "network.h"

#include <arpa/inet.h>
#include <enet/enet.h>
#include <unistd.h>

static struct sockaddr_in loopback(int port) {
    return (struct sockaddr_in){
        .sin_family = AF_INET, .sin_port = htons((uint16_t)port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
}

static void set_clock(const Network *network) {
    enet_time_set((enet_uint32)network->now_ms);
}

Network *network_open(Weather weather, const char *script) {
    Network *network = FRAY_NEW(Network, &error);
    assert_ok(network);
    network->server = host_running("%s\nlisten 0 127.0.0.1", script);
    network->port = network->server->service->link->port;
    network->weather = weather;
    network->now_ms = 1000;
    return network;
}

void network_close(Network *network) {
    if (network->server)
        host_end(network->server);
    for (Visitor *visitor = network->visitors; visitor < network->visitors + network->count; visitor++) {
        host_end(visitor->host);
        close(visitor->socket);
    }
    fray_list_free(&network->flying);
    free(network);
}

static void hear(void *context, const Chat *chat) {
    ((Visitor *)context)->heard = *chat;
    ((Visitor *)context)->heard_count++;
}

Visitor *network_add(Network *network, const char *name, const char *password) {
    Visitor *visitor = &network->visitors[network->count++];
    struct sockaddr_in address = loopback(0);
    visitor->socket = socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK, 0);
    assert_int_equal(bind(visitor->socket, (struct sockaddr *)&address, sizeof address), 0);
    assert_int_equal(getsockname(visitor->socket, (struct sockaddr *)&address, &(socklen_t){sizeof address}), 0);
    char relay[32];
    snprintf(relay, sizeof relay, "127.0.0.1:%d", ntohs(address.sin_port));
    fray_text_copy(visitor->name, sizeof visitor->name, name);
    visitor->host = host_running("# a client");
    visitor->host->own_name = visitor->name;
    visitor->host->observer = (Observer){.chat = hear, .context = visitor};
    set_clock(network);
    assert_ok(host_connect(visitor->host, relay, password, ANY_TEAM, &error));
    return visitor;
}

bool visitor_is_live(const Visitor *visitor) {
    return visitor->host->remote && visitor->host->remote->replica->is_live;
}

Player *visitor_self(const Visitor *visitor) {
    assert_true(visitor->host->own != NOBODY);
    return &visitor->host->arena->players[visitor->host->own];
}

Player *visitor_truth(const Network *network, const Visitor *visitor) {
    return &network->server->arena->players[visitor->host->own];
}

Visitor *network_join(Network *network, const char *name, const char *password) {
    Visitor *visitor = network_add(network, name, password);
    for (int tick = 0;
         !*visitor->ended.message && !(visitor_is_live(visitor) && player_is_alive(visitor_self(visitor))); tick++) {
        assert_true(tick < 60 * TICK_HZ);
        network_run(network, 1);
    }
    return visitor;
}

static void launch(Network *network, const Visitor *visitor, Datagram *datagram, bool is_from_server) {
    const Weather *weather = &network->weather;
    double leaves_ms = fmax(network->now_ms, visitor->stalled_until_ms);
    if (is_from_server && weather->uplink_kb_s > 0)
        leaves_ms = network->uplink_free_ms =
            fmax(leaves_ms, network->uplink_free_ms) + (double)datagram->size / weather->uplink_kb_s;
    for (int copies = 1 + fray_random_chance(&network->random, weather->repeats); copies > 0; copies--) {
        datagram->due_ms =
            leaves_ms + weather->delay_ms + fray_random_float(&network->random, -1, 1) * weather->jitter_ms;
        if (!visitor->is_cut_off && !fray_random_chance(&network->random, weather->loss))
            assert_true(fray_list_push(&network->flying, *datagram));
    }
}

static void relay(Network *network) {
    for (Visitor *visitor = network->visitors; visitor < network->visitors + network->count; visitor++)
        for (;;) {
            Datagram datagram = {.socket = visitor->socket};
            struct sockaddr_in from = {0};
            ssize_t size = recvfrom(visitor->socket, datagram.data, sizeof datagram.data, 0, (struct sockaddr *)&from,
                                    &(socklen_t){sizeof from});
            if (size < 0)
                break;
            bool is_from_server = ntohs(from.sin_port) == network->port;
            visitor->client_port = is_from_server ? visitor->client_port : ntohs(from.sin_port);
            datagram.size = (size_t)size;
            datagram.port = is_from_server ? visitor->client_port : network->port;
            launch(network, visitor, &datagram, is_from_server);
        }
    size_t kept = 0;
    for (size_t i = 0; i < network->flying.count; i++) {
        const Datagram *datagram = &network->flying.items[i];
        struct sockaddr_in to = loopback(datagram->port);
        if (datagram->due_ms <= network->now_ms)
            sendto(datagram->socket, datagram->data, datagram->size, 0, (struct sockaddr *)&to, sizeof to);
        else if (kept++ != i)
            network->flying.items[kept - 1] = *datagram;
    }
    network->flying.count = kept;
}

void network_run(Network *network, int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        for (Visitor *visitor = network->visitors; visitor < network->visitors + network->count; visitor++) {
            set_clock(network);
            if (visitor->host->remote)
                host_tick(visitor->host, &visitor->ended);
        }
        relay(network);
        set_clock(network);
        assert_ok(!network->server || host_tick(network->server, &error));
        relay(network);
        network->now_ms += 1000.0 / TICK_HZ;
        relay(network);
    }
}

void network_put(Network *network, const Visitor *visitor, Vec3 feet) {
    Player *player = visitor_truth(network, visitor);
    player_place(network->server->arena, player, feet);
    player->invulnerable_ticks = 0;
}

static void misbehave(Network *network, const Arena *arena, Player *self) {
    Vec3 target = cell_floor(arena->layout.bases[!self->team].flag);
    FOR_EACH_PLAYER (const Player, other, arena)
        if (other->team != self->team && player_is_alive(other) &&
            v3_distance(other->mover.position, self->mover.position) < v3_distance(target, self->mover.position))
            target = other->mover.position;
    Command *command = &self->command;
    bool is_near = v3_distance(target, self->mover.position) < 22;
    if (fray_random_chance(&network->random, 0.02f))
        command->slot = fray_random_int(&network->random, is_near ? 0 : SLOT_MELEE, is_near ? SLOT_BLOCKS : SLOTS - 1);
    if (fray_random_chance(&network->random, 0.04f))
        command->buttons = BUTTON_SPRINT | (fray_random_bits(&network->random) & (BUTTON_FIRE | BUTTON_JUMP));
    bool builds = command->slot >= SLOT_MELEE; // Off to one side, or it would wall itself in.
    command->yaw = v3_yaw(v3_sub(target, self->mover.position)) + (builds ? PI / 2 : 0);
    command->pitch =
        builds ? (command->slot == SLOT_MELEE ? -0.8f : -0.6f) : v3_pitch(v3_sub(target, self->mover.position)) - 0.02f;
    command->forward = !builds;
    command->right = builds;
}

void network_misbehave(Network *network) {
    for (Visitor *visitor = network->visitors; visitor < network->visitors + network->count; visitor++)
        if (visitor_is_live(visitor) && visitor->host->own != NOBODY)
            misbehave(network, visitor->host->arena, visitor_self(visitor));
}

void network_assert_same_terrain(Network *network) {
    for (Visitor *visitor = network->visitors; visitor < network->visitors + network->count; visitor++) {
        assert_string_equal(visitor->ended.message, "");
        visitor_self(visitor)->command.buttons = 0;
    }
    network_run(network, 8 * TICK_HZ);
    uint64_t truth = fray_grid_hash(world_terrain(&network->server->arena->world));
    for (Visitor *visitor = network->visitors; visitor < network->visitors + network->count; visitor++) {
        assert_true(fray_grid_hash(host_terrain(visitor->host)) == truth);
        assert_true(fray_grid_hash(world_terrain(&visitor->host->arena->world)) == truth);
    }
}
