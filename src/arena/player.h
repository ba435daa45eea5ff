// A player's body, health and mana (DMG-1, DMG-8, HP, MANA).
#pragma once

#include "arena/move.h"
#include "arena/weapons/hands.h"
#include "world/settings.h"

#define MAX_MP 100.0f
#define LIMP_S 0.5f

typedef struct Arena Arena;

typedef enum Life { LIFE_GHOST, LIFE_ALIVE, LIFE_LIMP } Life;
typedef enum Control { CONTROL_SCRIPT, CONTROL_HUMAN, CONTROL_BOT } Control;

/// What did harm: a WeaponId, or one of these.
enum { CAUSE_SEA = WEAPON_COUNT, CAUSE_BLAST };

typedef struct Loadout {
    int weapons[SLOTS];
} Loadout;

typedef struct Record {
    int score, frags, unravelled, captures;
    uint32_t placed, destroyed;
} Record;

struct Player {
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
    float step_lag_m;       ///< How far the view still trails a step up or down.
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
void player_tick(Arena *arena, Player *player);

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
