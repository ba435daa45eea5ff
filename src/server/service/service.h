// A host's guests: letting them in, running their commands, and feeding them.
#pragma once

#include "server/feed/feed.h"
#include "server/host.h"

enum { COMMAND_QUEUE = 128 };

typedef enum GuestState { GUEST_NONE, GUEST_KNOCKING, GUEST_IN, GUEST_LEAVING } GuestState;

/// A bucket that fills at a steady rate, so that a burst passes and a flood does not.
typedef struct Allowance {
    float left;
} Allowance;

typedef struct Voter {
    int stars, choice; ///< 0 until given; a choice is one more than its place.
    bool has_proposed;
} Voter;

typedef struct Guest {
    Service *service;
    GuestState state;
    int state_ticks, silent_ticks;
    char name[SETTING_TEXT_SIZE];
    int team; ///< Or SPECTATORS.
    bool is_admin;
    int wrong_passwords;
    Loadout loadout;
    Voter voter;
    Feed *feed;

    struct BatchItem commands[COMMAND_QUEUE]; ///< A ring, by number.
    int received;                             ///< The last number in it.
    int starved_ticks;
    int stand_ins; ///< Ticks run without a command, whose commands are dropped if they come after all.
    Allowance turns, messages, words;
} Guest;

/// What was dropped.
typedef struct Refusals {
    int malformed, oversized, flooding, speeding;
} Refusals;

struct Service {
    Host *host;
    Link *link;
    Guest guests[MAX_PEERS];
    Refusals refusals;
    long map_allowance;
    int first_fed; ///< Guests take turns at the allowance.
    int rotation_at;
    bool has_logged_result;
    bool had_horde; ///< In the last match, so the teams must be made again.
    Voter own_voter;
};

/// It takes the link over.
Service *service_open(Host *host, Link *link, FrayError *error);
void service_close(Service *service);

/// Before each tick: takes in messages, and runs the guests' commands.
void service_receive(Service *service);

/// After each tick: keeps seats and maps in order.
bool service_tend(Service *service, FrayError *error);
void service_send(Service *service, Bulletin *bulletin);

/// After a new match has begun.
void service_reseat(Service *service);

void service_chat(Service *service, const Chat *chat);

/// Kicks, moves or changes the map. An order from a guest may only name maps that the host offers.
bool service_obey(Service *service, const Order *order, bool is_from_guest, FrayError *error);

/// Starts the next match of the rotation, passing over maps that fail.
bool service_next_map(Service *service, FrayError *error);

int service_guest_count(const Service *service);

// Shared between the service's own files.
void service_answer_requests(Service *service);
void guest_take_message(Guest *guest, const uint8_t *data, size_t size);
void guest_run_commands(Guest *guest);
void guest_seat(Guest *guest, int team);
void guest_unseat(Guest *guest);
void guest_dismiss(Guest *guest, const char *reason);
void guest_tell(Guest *guest, Chat chat);
void service_announce(Service *service, const char *format, ...) FRAY_PRINTF(2, 3);
void service_balance_bots(Service *service);
bool service_start_seed(Service *service, int seed, FrayError *error);
void ballot_reset(Service *service);
bool ballot_take(Service *service, Voter *voter, const char *name, const Order *order, FrayError *error);

/// The seed with most votes. It is empty if none beats the server's own next map.
const char *ballot_winner(Service *service);

static inline int guest_peer(const Guest *guest) {
    return (int)(guest - guest->service->guests);
}
