#include "server/replica/remote.h"

#include <string.h>

enum { MOST_EVENTS_A_TICK = 2000 };

Remote *remote_open(Host *host, const char *address, const Hello *hello, FrayError *error) {
    Remote *remote = FRAY_NEW(Remote, error);
    if (!remote)
        return NULL;
    remote->hello = *hello;
    fray_text_copy(remote->address, sizeof remote->address, address);
    remote->replica = replica_create(host, error);
    remote->link = remote->replica ? link_connect(address, error) : NULL;
    if (remote->link)
        return remote;
    remote_close(remote);
    fray_fail_at(error, "%s", address);
    return NULL;
}

void remote_close(Remote *remote) {
    if (!remote)
        return;
    if (remote->link)
        remote->link->close(remote->link);
    fetch_end(remote->ticket);
    replica_destroy(remote->replica);
    fray_bytes_free(&remote->message);
    free(remote);
}

void remote_post(Remote *remote, Lane lane, const Codec *message) {
    if (codec_is_whole(message))
        remote->link->send(remote->link, 0, lane, message->out->items, message->out->count);
}

static bool fail_silent(const Remote *remote, FrayError *error) {
    return fray_fail(error, remote->is_connected
                                ? "the connection to the server was lost"
                                : "no server answered. Check the address, that it is running, and that "
                                  "its port is open");
}

static bool take_challenge(Remote *remote, Codec *codec, FrayError *error) {
    Challenge challenge;
    wire_challenge(codec, &challenge);
    if (!codec_is_whole(codec) || remote->ticket || remote->replica->arena)
        return fray_fail(error, "the server is at fault: a challenge is malformed, or out of place");
    remote->ticket = login_ask_for_ticket(&remote->replica->host->login, &challenge, remote->address, error);
    return remote->ticket;
}

static bool await_ticket(Remote *remote, FrayError *error) {
    Fetched fetched;
    char ticket[TICKET_SIZE];
    remote->silent_ticks = 0; // It is the server that waits.
    if (!fetch_poll(remote->ticket, &fetched))
        return true;
    if (!login_read_ticket(&remote->replica->host->login, fetched, ticket, error))
        return false;
    Codec message = wire_begin(&remote->message, MESSAGE_TICKET);
    codec_text(&message, ticket, sizeof ticket);
    remote_post(remote, LANE_ORDERED, &message);
    fetch_end(remote->ticket);
    remote->ticket = NULL;
    return true;
}

static bool take_event(Remote *remote, const LinkEvent *event, FrayError *error) {
    remote->silent_ticks = 0;
    if (event->kind == LINK_LOST)
        return fail_silent(remote, error);
    if (event->kind == LINK_CONNECTED) {
        Codec message = wire_begin(&remote->message, MESSAGE_HELLO);
        wire_hello(&message, &remote->hello);
        remote_post(remote, LANE_ORDERED, &message);
        remote->is_connected = true;
        return true;
    }
    Codec codec = codec_reader(event->data, event->size);
    char reason[CHAT_SIZE];
    Message kind = wire_kind(&codec);
    if (kind == MESSAGE_CHALLENGE)
        return take_challenge(remote, &codec, error);
    if (kind != MESSAGE_BYE)
        return replica_receive(remote->replica, event->data, event->size, error) ||
               fray_fail_at(error, "the server is at fault");
    codec_text(&codec, reason, sizeof reason);
    return fray_fail(error, "%s", reason);
}

static void send_commands(Remote *remote) {
    const Replica *replica = remote->replica;
    int count = min_int(replica->issued - replica->answered, MOST_COMMANDS_AT_ONCE);
    Batch batch = {replica->card.number, replica->newest_tick, replica->issued - count + 1, .count = count};
    for (int i = 0; i < count; i++)
        batch.items[i] = replica->commands[(batch.first + i) % MOST_UNANSWERED];
    Codec message = wire_begin(&remote->message, MESSAGE_COMMANDS);
    wire_batch(&message, &batch);
    remote_post(remote, LANE_FAST, &message);
}

static void send_wishes(Remote *remote) {
    Replica *replica = remote->replica;
    const Loadout *loadout = replica->host->human_loadout;
    if (loadout && memcmp(loadout, &remote->sent_loadout, sizeof *loadout) != 0) {
        Codec message = wire_begin(&remote->message, MESSAGE_LOADOUT);
        remote->sent_loadout = *loadout;
        wire_loadout(&message, &remote->sent_loadout);
        remote_post(remote, LANE_ORDERED, &message);
    }
    for (int chunk = 0; chunk < CHUNKS; chunk++)
        if (replica->is_drifted[chunk] && !replica->is_reported[chunk]) {
            Codec message = wire_begin(&remote->message, MESSAGE_REPAIR);
            codec_int(&message, &chunk, 0, CHUNKS - 1);
            remote_post(remote, LANE_ORDERED, &message);
            replica->is_reported[chunk] = true;
        }
}

bool remote_tick(Remote *remote, FrayError *error) {
    Replica *replica = remote->replica;
    LinkEvent event;
    bool is_well = ++remote->silent_ticks < LINK_TIMEOUT_S * TICK_HZ || fail_silent(remote, error);
    for (int i = 0; is_well && i < MOST_EVENTS_A_TICK && remote->link->poll(remote->link, &event); i++)
        is_well = take_event(remote, &event, error);
    if (!is_well || (remote->ticket && !await_ticket(remote, error)))
        return fray_fail_at(error, "%s", remote->address);
    if (replica->is_live) {
        replica_reconcile(replica);
        replica_show(replica, replica_next_tick(replica));
        replica_predict(replica);
        send_wishes(remote);
    }
    if (replica->arena) // While the map arrives there are none, but the server hears that we are still here.
        send_commands(remote);
    remote->link->flush(remote->link);
    return true;
}
