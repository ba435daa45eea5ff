// The messages between a server and its clients, which are also what a replay holds. See docs/network.md.
// Each wire_ function writes or reads, as its codec does.
#pragma once

#include "arena/arena.h"
#include "net/codec.h"

enum {
    PROTOCOL = 2,       ///< Raise it with any change here,
    REPLAY_VERSION = 1, ///< and this with a change to what a recording holds. Old replays must still play.
    CHUNKS_ACROSS = FRAY_MAP_SIDE / FRAY_CHUNK_SIDE,
    CHUNKS = CHUNKS_ACROSS * CHUNKS_ACROSS,
    TICKS_A_SNAPSHOT = 2,
    SNAPSHOT_HISTORY = 32,
    MOST_COMMANDS_AT_ONCE = 48,
    LARGEST_REQUEST = 1024,
    CHAT_SIZE = 200,
    INTERMISSION_S = 20,
    SPECTATORS = TEAMS, ///< As a team.
    ANY_TEAM = -1,
};

/// The first byte of a message. HELLO's first 3 bytes, and all of BYE, stay the same in every protocol.
typedef enum Message {
    MESSAGE_HELLO,
    MESSAGE_BYE,
    MESSAGE_CHAT,
    // To a server:
    MESSAGE_COMMANDS,
    MESSAGE_LOADOUT,
    MESSAGE_TEAM,
    MESSAGE_ORDER,
    MESSAGE_REPAIR,
    // From one:
    MESSAGE_MATCH,
    MESSAGE_CHUNK,
    MESSAGE_GO,
    MESSAGE_ROSTER,
    MESSAGE_NEWS,
    MESSAGE_SNAPSHOT,
    MESSAGE_LIQUID,
    MESSAGE_BALLOT,
    MESSAGE_MOTION,
    MESSAGE_CHALLENGE,
    // To one, in answer to that:
    MESSAGE_TICKET,
    MESSAGES
} Message;

/// Begins a message in `out`.
Codec wire_begin(FrayBytes *out, Message message);

/// MESSAGES if it is of no known kind.
Message wire_kind(Codec *reader);

typedef struct Hello {
    int protocol;
    char name[SETTING_TEXT_SIZE], password[SETTING_TEXT_SIZE];
    int team;
    uint32_t bodies; ///< Their hash.
} Hello;

/// Reading stops after a protocol that is not ours.
void wire_hello(Codec *codec, Hello *hello);

enum { NONCE_SIZE = 33, TICKET_SIZE = 512, REASON_SIZE = 120 };

/// A server with accounts answers hello with this, and wants a ticket that names the nonce.
typedef struct Challenge {
    char account_url[SETTING_LONG_TEXT_SIZE], nonce[NONCE_SIZE];
} Challenge;

void wire_challenge(Codec *codec, Challenge *challenge);

typedef struct Chat {
    char from[SETTING_TEXT_SIZE]; ///< Empty for the server itself.
    int team;
    bool is_for_team;
    char text[CHAT_SIZE];
} Chat;

void wire_chat(Codec *codec, Chat *chat);

typedef enum OrderKind {
    ORDER_LOG_IN,
    ORDER_KICK,
    ORDER_MOVE,
    ORDER_CHANGE_MAP,
    ORDER_BAN,
    ORDER_UNBAN,
    ORDER_MUTE,
    ORDER_BLAME,
    ORDER_UNDO,
    ORDER_RATE,
    ORDER_VOTE,
    ORDER_CALL_VOTE,
    ORDER_YES,
    ORDER_NO,
    ORDER_KINDS
} OrderKind;

enum { MOST_ORDER_MINUTES = 10 * 365 * 24 * 60 };

/// What can be asked of a server. From ORDER_RATE on it is for anyone; the rest is for an admin.
typedef struct Order {
    OrderKind kind;
    char text[CHAT_SIZE]; ///< A password, a name, a map, a rating or a seed.
    int team;
    int minutes;
    char reason[REASON_SIZE];
} Order;

void wire_order(Codec *codec, Order *order);

/// A kick vote, as one person is shown it. With no target there is none.
typedef struct MotionCard {
    char target[SETTING_TEXT_SIZE], caller[SETTING_TEXT_SIZE], reason[REASON_SIZE];
    int yes, no, needed, left_s;
    bool may_vote;
} MotionCard;

void wire_motion(Codec *codec, MotionCard *card);

enum { MOST_STARS = 5, MOST_CHOICES = 5 };

/// The vote for the next map. The first choice has no seed, and stands for the server's own next map.
typedef struct Ballot {
    int count;
    struct BallotChoice {
        char seed[SETTING_LONG_TEXT_SIZE];
        int votes;
    } choices[MOST_CHOICES];
} Ballot;

void wire_ballot(Codec *codec, Ballot *ballot);
void wire_loadout(Codec *codec, Loadout *loadout);

/// A client's latest commands. Each goes in every batch until it is answered, so that a lost batch costs nothing.
typedef struct Batch {
    int match;    ///< The low byte of the match's number.
    int snapshot; ///< The tick of the latest that arrived.
    int first, count;
    struct BatchItem {
        Command command;
        int seen_tick; ///< The moment at which the client was showing other players.
    } items[MOST_COMMANDS_AT_ONCE];
} Batch;

void wire_batch(Codec *codec, Batch *batch);

/// The command as the server will get it.
Command wire_rounded(Command command);

typedef struct MatchCard {
    int number;
    ModeId mode;
    int seed;
    FrayMapInfo info;
    Layout layout;
    CellBox hull;
} MatchCard;

void wire_match(Codec *codec, MatchCard *card);

typedef struct Roster {
    char names[MAX_PLAYERS][SETTING_TEXT_SIZE];
} Roster;

void wire_roster(Codec *codec, Roster *roster);

typedef struct StreamEdit {
    FrayEdit edit;
    bool by_hand; ///< Its owner's client will have predicted it.
} StreamEdit;

void wire_edit(Codec *codec, StreamEdit *item);
void wire_event(Codec *codec, Event *event);

/// Whether an event must be sent to the client of `viewer`, which may be NOBODY. The rest it makes for itself.
bool wire_event_is_for(const Arena *arena, const Event *event, int viewer);

/// Whether an event is sent with no position, since it happens at its actor.
bool wire_event_is_at_actor(const Event *event);

static inline void wire_tick(Codec *codec, int *tick) {
    codec_int(codec, tick, 0, (1 << 28) - 1);
}
