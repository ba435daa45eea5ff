// A player's body, health and mana (DMG-1, DMG-8, HP, MANA).
#pragma once

#include "arena/move.h"
#include "arena/weapons/hands.h"
#include "world/settings.h"

#define MAX_MP 100.0f
#define LIMP_S 0.5f

typedef struct Arena Arena;

typedef enum Life { LIFE_GHOST, LIFE_ALIVE, LIFE_LIMP } Life;
typedef enum Control { CONTROL_SCRIPT, CONTROL_HUMAN, CONTROL_BOT, CONTROL_REMOTE } Control;

enum { TRAIL_TICKS = 64 };

/// Where a player has lately been, in this life, for judging shots by what their shooter saw.
typedef struct Trail {
    Box boxes[TRAIL_TICKS]; ///< A ring.
    int count;
} Trail;

/// What did harm: a WeaponId, or one of these.
enum { CAUSE_SEA = WEAPON_COUNT, CAUSE_BLAST };

typedef struct Record {
    int score, frags, unravelled, captures;
    uint32_t placed, destroyed;
} Record;

struct Player {
    bool is_present;
    char name[SETTING_TEXT_SIZE];
    int team;
    Control control;
    ClassId class;
    Loadout loadout, next_loadout; ///< The next is taken at each spawn, and while invulnerable.

    Command command;
    unsigned old_buttons;

    Life life;
    int life_ticks; ///< Since `life` last changed.
    int lives;      ///< Spawns so far.
    Mover mover;
    Vec3 previous_position; ///< A tick ago, for the view to blend from.
    Vec3 view_offset;       ///< How far the view still trails a step, or a correction.
    Trail trail;
    int rewind_ticks; ///< How late this player sees the others.
    int ping_ms;
    float hp, mp;
    int blocks;
    int invulnerable_ticks;
    Hands hands;

    int last_attacker, last_cause, last_hurt_tick;
    Record record;
};

typedef struct Harm {
    float amount;
    int attacker; ///< Or NOBODY.
    int cause;
    Vec3 position, direction;
} Harm;

/// Adds a ghost who may spawn at once. Fails if the match is full or the name is taken.
Player *player_join(Arena *arena, const char *name, int team, Control control, FrayError *error);
Player *player_named(Arena *arena, const char *name);
void player_leave(Arena *arena, Player *player);

/// Runs the player's `command`. arena_tick does it for all but remote players, whose commands come when they come.
void player_tick(Arena *arena, Player *player);

/// Begins a tick for the view, which blends from where the player was.
void player_ease_view(Player *player);

/// What shots must touch, as it was some ticks ago; but never in an earlier life.
Box player_box(const Player *player, int ticks_ago);

/// Brings a player to life with full health, mana and blocks.
void player_place(Arena *arena, Player *player, Vec3 feet);

/// False for the attacker's allies, and for those who are not there to hit.
bool player_can_be_harmed(const Arena *arena, const Player *player, int attacker);
void player_harm(Arena *arena, Player *player, Harm harm);

static inline bool player_is_alive(const Player *player) {
    return player->life == LIFE_ALIVE;
}

static inline float player_max_hp(const Player *player) {
    return class_defs[player->class].max_hp;
}

static inline bool player_pressed(const Player *player, unsigned buttons) {
    return player->command.buttons & ~player->old_buttons & buttons;
}
