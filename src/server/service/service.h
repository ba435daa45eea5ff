// A host's guests: letting them in, running their commands, and feeding them.
#pragma once

#include "server/feed/feed.h"
#include "server/host.h"
#include "server/moderation/moderation.h"
#include "server/service/metrics.h"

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

struct Guest {
    Service *service;
    GuestState state;
    int state_ticks, silent_ticks;
    int grace_ticks; ///< How much longer than usual each of those may get.
    char name[SETTING_TEXT_SIZE];
    int team; ///< Or SPECTATORS.
    bool is_admin;
    int wrong_passwords;
    Loadout loadout;
    Voter voter;
    Feed *feed;
    Conduct *conduct;
    Hello hello;
    char nonce[NONCE_SIZE]; ///< Set while a ticket is awaited.
    Pass pass;              ///< All zero with no accounts.
    bool is_held_back;      ///< REG-3: they are to be told when they may play.

    struct BatchItem commands[COMMAND_QUEUE]; ///< A ring, by number.
    int received;                             ///< The last number in it.
    int starved_ticks;
    int stand_ins; ///< Ticks run without a command, whose commands are dropped if they come after all.
    Allowance turns, messages, words;
};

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
    Registry *registry; ///< NULL with no accounts. The service closes it.
    Moderation moderation;
    Metrics metrics;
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

/// From a guest who may give it, or with none from the host. A guest may only name maps that the host offers.
bool service_obey(Service *service, Guest *giver, const Order *order, FrayError *error);

/// The calendar by which accounts and bans go.
int64_t service_now_s(const Service *service);

/// NULL, with the error worded, if they are not connected.
Guest *service_guest_named(Service *service, const char *name, FrayError *error);

/// Starts the next match of the rotation, passing over maps that fail.
bool service_next_map(Service *service, FrayError *error);

/// Logs the files of the rotation that are not there, long before their turn.
void service_check_rotation(const Service *service);

int service_guest_count(const Service *service);

// Shared between the service's own files.
void service_answer_requests(Service *service);
void guest_take_message(Guest *guest, const uint8_t *data, size_t size);
void guest_greet(Guest *guest, Codec *codec);
void guest_take_ticket(Guest *guest, Codec *codec);
void guest_fill_allowances(Guest *guest);
bool is_same_secret(const char *given, const char *secret);
void guest_run_commands(Guest *guest);
void guest_seat(Guest *guest, int team);
void guest_unseat(Guest *guest);
void guest_dismiss(Guest *guest, const char *reason);
void guest_tell(Guest *guest, Chat chat);

/// A notice for one guest, or with none for the host.
void service_tell(Service *service, Guest *guest, const char *format, ...) FRAY_PRINTF(3, 4);
bool service_change_map(Service *service, Guest *giver, const Order *order, FrayError *error);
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
