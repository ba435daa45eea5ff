// Any bytes as a guest's messages to a running server, over a link that goes nowhere.
#include "server/service/service.h"

static bool hear_nothing(Link *link, LinkEvent *event) {
    (void)link;
    (void)event;
    return false;
}

static void send_nowhere(Link *link, int peer, Lane lane, const uint8_t *data, size_t size) {
    (void)peer;
    (void)lane;
    (void)data;
    link->bytes_sent += size;
}

static void do_nothing(Link *link) {
    (void)link;
}

static void drop_nobody(Link *link, int peer) {
    (void)link;
    (void)peer;
}

static PeerStatus no_status(Link *link, int peer) {
    (void)link;
    (void)peer;
    return (PeerStatus){0};
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static Link link = {hear_nothing, send_nowhere, do_nothing, drop_nobody, no_status, do_nothing, .port = 0};
    static Host host;
    FrayError error;
    if (!host.service) {
        host_init(&host);
        host.rules.match_minutes = 60;
        host_start(&host, &(MatchRequest){.map = "flat"}, &error);
        host_serve(&host, &link, &error);
    }
    // One has just knocked, and the other is kept in.
    for (Guest *guest = host.service->guests; guest < host.service->guests + 2; guest++) {
        bool stays = guest > host.service->guests;
        if (!stays || guest->state != GUEST_IN) {
            guest_dismiss(guest, "next");
            free(guest->feed);
            *guest = (Guest){.service = host.service, .state = GUEST_KNOCKING, .messages = {9}};
        }
        if (stays && guest->state != GUEST_IN)
            guest_take_message(guest, (uint8_t[]){MESSAGE_HELLO, PROTOCOL, 0, 0, 0}, 5);
        guest->words.left = 1;
        guest_take_message(guest, data, size);
    }
    host_tick(&host, &error);
    return 0;
}
