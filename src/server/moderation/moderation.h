// Keeping order: each person's record, the automatic moderator, and kick votes. See docs/rules/arena-moderation.md.
#pragma once

#include "server/host.h"
#include "server/moderation/journal.h"
#include "server/service/registry.h"

#define VOTE_POINTS 50.0f
#define BAN_POINTS 100.0f

enum { MOST_CONDUCTS = 4096, MOTION_S = 30, CALL_WAIT_S = 3 * MINUTE_S };

typedef struct Guest Guest;

typedef enum Offence {
    OFFENCE_WRECKING,
    OFFENCE_WALLING,
    OFFENCE_DROPPING,
    OFFENCE_BUSH,
    OFFENCE_FLOOD,
    OFFENCES
} Offence;

/// What is known of one person. It outlasts their connection and their place among the players.
typedef struct Conduct {
    char name[SETTING_TEXT_SIZE];
    char address[48]; ///< Only with no accounts.
    bool is_local;    ///< A bot or the host's own player, who is watched like anyone but never removed.
    int team;         ///< The last that they played in, or SPECTATORS.
    float points[OFFENCES];
    bool has_edits;                                        ///< The journal has their number.
    bool is_removed;                                       ///< For this match.
    long seen_tick, call_tick, suspected_tick, flood_tick; ///< The last three are when each may next happen.
    int64_t banned_until_s, muted_until_s, voted_out_s;
    int64_t held_until_s; ///< If set, the ban is stored, and after this the account service alone enforces it.
    char reason[REASON_SIZE];
} Conduct;

typedef enum Answer { ANSWER_NONE, ANSWER_YES, ANSWER_NO } Answer;

/// A kick vote. It names records and not places, so nobody escapes it or inherits it.
typedef struct Motion {
    Conduct *target; ///< NULL when there is none.
    char caller[SETTING_TEXT_SIZE], reason[REASON_SIZE];
    float points; ///< The target's, when it began.
    int ticks_left, voter_count;
    Conduct *voters[MAX_PLAYERS];
    Answer answers[MAX_PLAYERS];
} Motion;

/// What the moderator remembers of one place among the players.
typedef struct Watch {
    Conduct *local;   ///< Whoever last had it, of those who are not guests.
    Hand cutter;      ///< Who made its last cut, and so is to blame for a fall that goes on after they have left.
    Conduct *dropper; ///< The ally who last took the ground from under it.
    long dropped_tick, walled_tick;
} Watch;

typedef struct Moderation {
    long tick; ///< It runs on from match to match.
    Conduct conducts[MOST_CONDUCTS];
    int conduct_count;
    Motion motion;
    Journal journal;
    Watch watches[MAX_PLAYERS];
    FrayCell bushes[MAX_FIXTURES]; ///< Those that have been judged.
} Moderation;

static inline int conduct_doer(const Moderation *moderation, const Conduct *conduct) {
    return conduct ? (int)(conduct - moderation->conducts) + 1 : NO_DOER;
}

// conduct.c
float conduct_points(const Conduct *conduct);

/// These give NULL if there is none, or no room for another.
Conduct *conduct_of_account(Service *service, const char *name, FrayError *error);
Conduct *conduct_of_player(Service *service, const Player *player);
Conduct *conduct_named(Service *service, const char *name, bool may_be_local, FrayError *error);
Guest *conduct_guest(Service *service, const Conduct *conduct);

/// Gives a guest who has a name their record, unless it keeps them out.
bool conduct_admit(Guest *guest, const char *address, FrayError *error);

/// These two tell the guest why, if they are held back.
bool conduct_may_play(Guest *guest);
bool conduct_is_muted(Guest *guest);
void conduct_note_seat(Guest *guest);

/// Logs it, and has the account service store it.
void conduct_file(Service *service, const Conduct *conduct, DeedKind kind, const char *reason);
void conduct_ban(Service *service, Conduct *conduct, int64_t seconds, const char *reason);
void conduct_pardon(Service *service, Conduct *conduct, const char *reason);

// moderator.c
void moderation_begin_match(Service *service);

/// After each tick.
void moderation_tend(Service *service);

typedef struct Blame {
    FrayCell cell;
    const char *name, *deed;
    int ago_s;
} Blame;

/// The last change to the block at "X Y Z"; or with no text, the last along the asker's aim.
bool moderation_blame(Service *service, const Guest *asker, const char *place, Blame *blame, FrayError *error);

// offences.c
/// Takes in the arena's events and changes, before they are forgotten.
void moderator_watch(Service *service);
void moderator_note_flood(Service *service, Conduct *conduct);

// motion.c
bool motion_begin(Service *service, Conduct *target, const char *caller, const char *reason, FrayError *error);
bool motion_call(Service *service, Guest *giver, const Order *order, FrayError *error);
bool motion_answer(Service *service, Guest *giver, const Order *order, FrayError *error);
void motion_tend(Service *service);
