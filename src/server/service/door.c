// Letting a guest in: hello, and where there are accounts, a challenge and its ticket.
#include "server/service/service.h"

#include <stdio.h>
#include <string.h>

/// It takes as long wherever they differ.
bool is_same_secret(const char *given, const char *secret) {
    unsigned difference = strlen(given) != strlen(secret);
    for (size_t i = 0, length = strlen(given); secret[i]; i++)
        difference |= (unsigned)(secret[i] ^ given[i < length ? i : length]);
    return difference == 0;
}

static void send_to_guest(void *context, Lane lane, const FrayBytes *message) {
    Guest *guest = context;
    guest->service->link->send(guest->service->link, guest_peer(guest), lane, message->items, message->count);
}

static bool is_name_taken(const Service *service, const char *name) {
    for (const Guest *other = service->guests; other < service->guests + MAX_PEERS; other++)
        if (other->state == GUEST_IN && fray_text_equal(other->name, name))
            return true;
    return player_named(service->host->arena, name);
}

static void choose_name(Guest *guest, const char *wanted) {
    char stem[SETTING_TEXT_SIZE - 4];
    wanted += strspn(wanted, " ");
    fray_text_copy(stem, sizeof stem, *wanted ? wanted : "Mitten");
    fray_text_copy(guest->name, sizeof guest->name, *wanted ? wanted : stem);
    for (size_t length = strlen(guest->name); guest->name[length - 1] == ' ';)
        guest->name[--length] = '\0';
    for (unsigned char number = 2; is_name_taken(guest->service, guest->name); number++)
        snprintf(guest->name, sizeof guest->name, "%s %d", stem, number);
}

static bool check_hello(const Service *service, const Hello *hello, bool is_whole, FrayError *error) {
    const Hosting *hosting = &service->host->hosting;
    if (hello->protocol != PROTOCOL)
        return fray_fail(error, "the server has Fray %s, protocol %d, and your game has protocol %d: %s must update",
                         FRAY_VERSION, PROTOCOL, hello->protocol, hello->protocol < PROTOCOL ? "you" : "the host");
    if (!is_whole)
        return fray_fail(error, "the greeting was malformed, or the name is not plain UTF-8 text");
    if (*hosting->password && !is_same_secret(hello->password, hosting->password))
        return fray_fail(error, *hello->password ? "the password is wrong" : "this server needs a password");
    if (hello->bodies != service->host->arena->bodies->hash)
        return fray_fail(error, "out of sync: your bodies differ from the server's. Both need the same Fray, and the "
                                "same files in their \"bodies\" folders");
    return true;
}

static PeerStatus status_of_guest(const Guest *guest) {
    return guest->service->link->status(guest->service->link, guest_peer(guest));
}

static void refuse(Guest *guest, const FrayError *error) {
    host_log(guest->service->host, "Refused %s: %s", status_of_guest(guest).address, error->message);
    guest_dismiss(guest, error->message);
}

static bool has_room(const Service *service, FrayError *error) {
    int most = service->host->hosting.max_players;
    return service_guest_count(service) + (service->host->own != NOBODY) < most ||
           fray_fail(error, "the server is full, with %d people", most);
}

static void admit(Guest *guest) {
    Service *service = guest->service;
    PeerStatus status = status_of_guest(guest);
    FrayError error;
    if (!has_room(service, &error) || !conduct_admit(guest, status.address, &error) ||
        !(guest->feed = FRAY_NEW(Feed, &error))) {
        refuse(guest, &error);
        return;
    }
    guest->feed->send = send_to_guest;
    guest->feed->context = guest;
    guest->feed->viewer = NOBODY;
    guest->state = GUEST_IN;
    guest->loadout = class_default_loadout(CLASS_HELLION);
    guest_fill_allowances(guest);
    guest_seat(guest, guest->hello.team);
    host_log(service->host, "%s is at %s", guest->name, status.address);
    service_announce(service, "%s joined %s", guest->name,
                     guest->team == SPECTATORS ? "to watch" : team_defs[guest->team].title);
}

void guest_greet(Guest *guest, Codec *codec) {
    Service *service = guest->service;
    FrayError error;
    wire_hello(codec, &guest->hello);
    if (!check_hello(service, &guest->hello, codec_is_whole(codec), &error)) {
        refuse(guest, &error);
    } else if (service->registry) {
        Challenge challenge = service->registry->challenge(service->registry);
        Codec message = wire_begin(&service->host->bulletin->message, MESSAGE_CHALLENGE);
        wire_challenge(&message, &challenge);
        send_to_guest(guest, LANE_ORDERED, message.out);
        memcpy(guest->nonce, challenge.nonce, sizeof guest->nonce);
    } else {
        choose_name(guest, guest->hello.name);
        admit(guest);
    }
}

void guest_take_ticket(Guest *guest, Codec *codec) {
    Service *service = guest->service;
    char ticket[TICKET_SIZE];
    FrayError error;
    codec_text(codec, ticket, sizeof ticket);
    bool is_good = service->registry->check(service->registry, ticket, guest->nonce, status_of_guest(guest).address,
                                            &guest->pass, &error);
    *guest->nonce = '\0';
    if (!is_good) {
        refuse(guest, &error);
        return;
    }
    Guest *earlier = service_guest_named(service, guest->pass.name, NULL);
    if (earlier)
        guest_dismiss(earlier, "this account has joined from somewhere else");
    fray_text_copy(guest->name, sizeof guest->name, guest->pass.name);
    admit(guest);
}
