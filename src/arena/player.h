// A player's life, body, health and mana.
#pragma once

#include "arena/bodies/tumble.h"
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
enum { CAUSE_SEA = WEAPON_COUNT, CAUSE_BLAST, CAUSE_FALL, CAUSE_KICK, CAUSES };

/// The statuses of STAT, mildest first.
typedef enum Footing { FOOTING_NORMAL, FOOTING_SPEEDING, FOOTING_STAGGERED, FOOTING_TUMBLING, FOOTINGS } Footing;

extern const char *const footing_names[FOOTINGS];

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

    Dyes dyes;

    Command command;
    unsigned old_buttons;

    Life life;
    int life_ticks; ///< Since `life` last changed.
    int lives;      ///< Spawns so far.
    Mover mover;
    Tumble tumble;
    int kick_ticks;         ///< Until the next kick.
    int last_knock;         ///< The latest kinetic damage.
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

/// Adds a ghost who may spawn at once. Fails if the match is full or the name is taken.
Player *player_join(Arena *arena, const char *name, int team, Control control, FrayError *error);
Player *player_named(Arena *arena, const char *name);
void player_leave(Arena *arena, Player *player);

/// Runs the player's `command`. arena_tick does it for all but remote players, whose commands come when they come.
void player_tick(Arena *arena, Player *player);

/// Begins a tick for the view, which blends from where the player was.
void player_ease_view(Player *player);

/// What shots and blades must touch, as it was some ticks ago; but never in an earlier life.
Box player_box(const Player *player, int ticks_ago);
Vec3 player_head(const Player *player);

/// Where the player looks, as far as their stance allows; and where they really aim, with its sway.
Vec3 player_look(const Player *player);
Vec3 player_aim(const Player *player);

/// The full width of the cone that the aim wanders in.
float player_sway(const Player *player);
Footing player_footing(const Player *player);

/// Brings a player to life with full health, mana and blocks.
void player_place(Arena *arena, Player *player, Vec3 feet);

void player_change_life(Player *player, Life life);
Tumbler player_tumbler(const Arena *arena, Player *player);

static inline bool player_is_alive(const Player *player) {
    return player->life == LIFE_ALIVE;
}

static inline float player_max_hp(const Player *player) {
    return class_defs[player->class].max_hp;
}

static inline bool player_pressed(const Player *player, unsigned buttons) {
    return player->command.buttons & ~player->old_buttons & buttons;
}
