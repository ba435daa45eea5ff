#include "server/service/service.h"

#include "base/system.h"

#include <stdarg.h>
#include <stdio.h>

#define KNOCK_S 5.0f
#define PAGES_GRACE_S 25.0f
#define TICKET_WAIT_S (FETCH_TIMEOUT_S + KNOCK_S)

enum {
    MOST_EVENTS_A_TICK = 4000,
    MAP_WINDOW = 48 << 10,   ///< No more of the map is queued while this much is in flight.
    MOST_BACKLOG = 16 << 20, ///< A guest this far behind will never catch up.
};

Service *service_open(Host *host, Link *link, FrayError *error) {
    Service *service = FRAY_NEW(Service, error);
    if (!service) {
        link->close(link);
        return NULL;
    }
    service->host = host;
    service->link = link;
    return service;
}

void service_close(Service *service) {
    if (!service)
        return;
    for (Guest *guest = service->guests; guest < service->guests + MAX_PEERS; guest++) {
        if (guest->state == GUEST_IN)
            guest_unseat(guest);
        guest->state = guest->state == GUEST_IN ? GUEST_KNOCKING : guest->state; // No need to tell the others.
    }
    for (Guest *guest = service->guests; guest < service->guests + MAX_PEERS; guest++) {
        guest_dismiss(guest, "the server has stopped");
        free(guest->feed);
    }
    if (service->registry)
        service->registry->close(service->registry);
    service->link->close(service->link);
    journal_clear(&service->moderation.journal);
    free(service);
}

int service_guest_count(const Service *service) {
    int count = 0;
    for (int i = 0; i < MAX_PEERS; i++)
        count += service->guests[i].state == GUEST_IN;
    return count;
}

int64_t service_now_s(const Service *service) {
    return fray_calendar_s() + service->host->hosting.clock_skip_s;
}

Guest *service_guest_named(Service *service, const char *name, FrayError *error) {
    for (Guest *guest = service->guests; guest < service->guests + MAX_PEERS; guest++)
        if (guest->state == GUEST_IN && fray_text_equal(guest->name, name))
            return guest;
    fray_fail(error, "nobody named \"%s\" is connected", name);
    return NULL;
}

void guest_tell(Guest *guest, Chat chat) {
    Codec message = wire_begin(&guest->service->host->bulletin->message, MESSAGE_CHAT);
    wire_chat(&message, &chat);
    feed_post(guest->feed, LANE_ORDERED, &message);
}

void service_chat(Service *service, const Chat *chat) {
    for (Guest *guest = service->guests; guest < service->guests + MAX_PEERS; guest++)
        if (guest->state == GUEST_IN && (!chat->is_for_team || chat->team == guest->team))
            guest_tell(guest, *chat);
}

static Chat word_notice(const char *format, va_list arguments) {
    Chat chat = {0};
    char text[2 * CHAT_SIZE];
    vsnprintf(text, sizeof text, format, arguments);
    fray_text_copy(chat.text, sizeof chat.text, text);
    return chat;
}

void service_announce(Service *service, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Chat chat = word_notice(format, arguments);
    va_end(arguments);
    host_spread_chat(service->host, &chat);
}

void service_tell(Service *service, Guest *guest, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Chat chat = word_notice(format, arguments);
    va_end(arguments);
    if (guest)
        guest_tell(guest, chat);
    else
        host_show_chat(service->host, &chat);
}

static void see_out(Guest *guest, const char *reason) {
    bool was_in = guest->state == GUEST_IN;
    guest->state = GUEST_LEAVING;
    if (!was_in)
        return;
    guest_unseat(guest);
    service_announce(guest->service, "%s left: %s", guest->name, reason);
}

void guest_dismiss(Guest *guest, const char *reason) {
    if (guest->state != GUEST_IN && guest->state != GUEST_KNOCKING)
        return;
    Link *link = guest->service->link;
    char text[CHAT_SIZE];
    fray_text_copy(text, sizeof text, reason);
    Codec message = wire_begin(&guest->service->host->bulletin->message, MESSAGE_BYE);
    codec_text(&message, text, sizeof text);
    link->send(link, guest_peer(guest), LANE_ORDERED, message.out->items, message.out->count);
    link->drop(link, guest_peer(guest));
    see_out(guest, reason);
}

static void take_event(Service *service, const LinkEvent *event) {
    Guest *guest = &service->guests[event->peer];
    if (event->kind == LINK_MESSAGE) {
        guest_take_message(guest, event->data, event->size);
        return;
    }
    see_out(guest, "disconnected");
    free(guest->feed);
    *guest = (Guest){
        .service = service, .state = event->kind == LINK_CONNECTED ? GUEST_KNOCKING : GUEST_NONE, .messages = {10}};
    if (event->kind == LINK_CONNECTED && service->link->status(service->link, event->peer).is_page)
        guest->grace_ticks = ticks_in(PAGES_GRACE_S);
}

void service_receive(Service *service) {
    LinkEvent event;
    for (int i = 0; i < MOST_EVENTS_A_TICK && service->link->poll(service->link, &event); i++)
        take_event(service, &event);
    service_answer_requests(service);
    for (Guest *guest = service->guests; guest < service->guests + MAX_PEERS; guest++) {
        if (!*guest->nonce && ++guest->silent_ticks > LINK_TIMEOUT_S * TICK_HZ + guest->grace_ticks)
            guest_dismiss(guest, "the connection was lost");
        if (guest->state == GUEST_KNOCKING &&
            ++guest->state_ticks > ticks_in(*guest->nonce ? TICKET_WAIT_S : KNOCK_S) + guest->grace_ticks)
            guest_dismiss(guest, "it did not say who it was");
        if (guest->state == GUEST_IN)
            guest_run_commands(guest);
    }
}

static void update_greeting(Service *service) {
    const Host *host = service->host;
    char greeting[256];
    snprintf(greeting, sizeof greeting, "%s · %d/%d · %s%s", host->hosting.server_name,
             service_guest_count(service) + (host->own != NOBODY), host->hosting.max_players, host->arena->map.name,
             *host->hosting.password ? " · password" : "");
    fray_text_copy(service->link->greeting, sizeof service->link->greeting, greeting);
}

bool service_tend(Service *service, FrayError *error) {
    const Arena *arena = service->host->arena;
    const Match *match = &arena->match;
    moderation_tend(service);
    if (service->registry)
        service->registry->tend(service->registry);
    service_balance_bots(service);
    if (arena->world.tick % TICK_HZ == 1)
        update_greeting(service);
    if (match->is_over && !service->has_logged_result) {
        service->has_logged_result = true;
        service_announce(service, "%s %d, %s %d. The next match is in %d seconds", match_team_title(arena, 0),
                         match->score[0], match_team_title(arena, 1), match->score[1], INTERMISSION_S);
    }
    if (!match->is_over || arena->world.tick - match->end_tick < INTERMISSION_S * TICK_HZ)
        return true;
    const char *seed = ballot_winner(service);
    return *seed ? service_start_seed(service, seed_of_text(seed), error) : service_next_map(service, error);
}

void service_send(Service *service, Bulletin *bulletin) {
    Link *link = service->link;
    long round_bytes = 1000L * service->host->hosting.download_kb_s * TICKS_A_SNAPSHOT / TICK_HZ;
    service->map_allowance = (service->map_allowance < 0 ? service->map_allowance : 0) + round_bytes;
    service->first_fed = (service->first_fed + 1) % MAX_PEERS;
    for (int i = 0; i < MAX_PEERS; i++) {
        Guest *guest = &service->guests[(service->first_fed + i) % MAX_PEERS];
        if (guest->state != GUEST_IN)
            continue;
        PeerStatus status = link->status(link, guest_peer(guest));
        if (guest->feed->viewer != NOBODY && bulletin->arena->world.tick % (2 * TICK_HZ) == 0)
            service->host->arena->players[guest->feed->viewer].ping_ms = status.round_trip_ms;
        if (status.backlog > MOST_BACKLOG)
            guest_dismiss(guest, "the connection is too slow");
        else
            feed_send(guest->feed, bulletin, status.backlog < MAP_WINDOW ? &service->map_allowance : &(long){0});
    }
    link->flush(link);
}
