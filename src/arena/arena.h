// A match of Arena. It is a function of its map, seed and commands, kept in plain arrays joined by indices.
#pragma once

#include "arena/fixtures/fixtures.h"
#include "arena/harm.h"
#include "arena/items.h"
#include "arena/liquid.h"
#include "arena/maps/layout.h"
#include "arena/maps/plan.h"
#include "arena/modes/mode.h"
#include "arena/player.h"
#include "arena/rules.h"
#include "arena/weapons/shots.h"

enum { MAX_PLAYERS = 64, MAX_BOTS = 32, PORTALS = 4 };

/// The comments say what `what` and `amount` hold.
typedef enum EventKind {
    EVENT_CHARGE, ///< An attack begins, or gains a stack: the weapon; the AttackSlot.
    EVENT_ATTACK, ///< It goes off, from the eye: the weapon; the AttackSlot.
    EVENT_DENIED, ///< It cannot: a Denial.
    EVENT_SWITCH, ///< The weapon.
    EVENT_IMPACT, ///< A shot meets something: the ShotKind.
    EVENT_FIZZLE, ///< It reaches its range: the ShotKind.
    EVENT_STRIKE, ///< A blade meets matter: the weapon.
    EVENT_BLAST,  ///< Nothing; the radius.
    EVENT_HURT,   ///< The cause; the damage, which is 0 for an invulnerable target.
    EVENT_FRAG,   ///< The cause.
    EVENT_SPAWN,
    EVENT_JUMP,
    EVENT_LAND, ///< Nothing; the speed.
    EVENT_BOUNCE,
    EVENT_BUMP, ///< Of a tumbling body: nothing; the speed.
    EVENT_KICK,
    EVENT_KICKED,     ///< It lands.
    EVENT_PICKUP,     ///< The ItemKind.
    EVENT_FLAG_TAKEN, ///< The flag's team, as for the next three.
    EVENT_FLAG_DROPPED,
    EVENT_FLAG_RETURNED,
    EVENT_FLAG_CAPTURED,
    EVENT_MATCH_END, ///< The winner.
    EVENT_VOLLEY,    ///< A plant shoots at the target: its place among the fixtures.
    EVENT_BURST,     ///< A trap or a nuke: the FixtureKind; 1 if its thorns hurt their owner.
    EVENT_PRUNE,     ///< A plant is hurt: the FixtureKind.
    EVENT_WITHER,    ///< A plant or a totem is gone: the FixtureKind.
    EVENT_REFLECT,
    EVENT_SNAP,     ///< A tether.
    EVENT_SHARE,    ///< Damage runs along one.
    EVENT_VEIL,     ///< A Veiling.
    EVENT_CLANK,    ///< Iron sandals: 1 at a sprint.
    EVENT_TELEPORT, ///< At each end.
    EVENT_NEWS,     ///< A News; the team that it is about.
    EVENT_KINDS
} EventKind;

typedef struct Bots Bots;

struct Arena {
    World world;
    bool is_replica; ///< A copy of a match that is decided elsewhere. Its shots and blades harm nobody.
    const ArenaRules *rules;
    const Bodies *bodies;
    FrayMapInfo map;
    Layout layout;
    Plan plan; ///< A replica has only its hull.
    Liquid liquid;
    int seed;
    Match match;
    Player players[MAX_PLAYERS];
    int player_count; ///< Of the places used so far. Some may have been left.
    Shot shots[MAX_SHOTS];
    int shot_count;
    Fixture fixtures[MAX_FIXTURES];
    int fixture_count; ///< Of the places up to the last that is in use.
    Item items[ITEM_SPOTS];
    Vec3 portals[TEAMS][PORTALS];
    Bots *bots; ///< NULL until there is one.
    size_t tallied_changes;
};

/// The first who is present, from `id` on; or `player_count`.
static inline int arena_next_player(const Arena *arena, int id) {
    while (id < arena->player_count && !arena->players[id].is_present)
        id++;
    return id;
}

// NOLINTBEGIN(bugprone-macro-parentheses): it declares `player`.
#define FOR_EACH_PLAYER(Type, player, arena)                                                                           \
    for (Type *player = (arena)->players + arena_next_player(arena, 0);                                                \
         player < (arena)->players + (arena)->player_count;                                                            \
         player = (arena)->players + arena_next_player(arena, (int)(player - (arena)->players) + 1))
// NOLINTEND(bugprone-macro-parentheses)

typedef struct ArenaDef {
    const char *map; ///< "generated", "flat" or a file.
    ModeId mode;
    int seed;
    const ArenaRules *rules; ///< Borrowed.
    const Bodies *bodies;    ///< Borrowed.
    FrayJobs *jobs;          ///< Borrowed; may be NULL.
} ArenaDef;

/// A match with nobody in it yet.
Arena *arena_create(const ArenaDef *def, FrayError *error);

/// An empty one, to be filled from a server's messages.
Arena *arena_create_replica(const ArenaRules *rules, const Bodies *bodies, FrayError *error);
void arena_destroy(Arena *arena);

/// Puts liquid round the plan's hull, if it has one.
bool arena_take_hull(Arena *arena, FrayError *error);

/// Advances by one tick, on each player's `command`.
void arena_tick(Arena *arena);

/// False while the next tick would have to wait for a job.
bool arena_is_ready(const Arena *arena);

/// Counts the terrain changes so far towards the match's figures. Ticks do it themselves.
void arena_tally(Arena *arena);

/// Drops the events and terrain changes that observers have now seen.
void arena_forget_news(Arena *arena);

/// Of all that decides what happens next.
uint64_t arena_hash(const Arena *arena);

/// NOBODY has no team.
static inline int arena_team_of(const Arena *arena, int id) {
    return id == NOBODY ? NOBODY : arena->players[id].team;
}

/// An event by a player, at their chest.
void arena_emit(Arena *arena, const Player *actor, EventKind kind, int what, float amount);
