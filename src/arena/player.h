// A player's life, body, health and mana.
#pragma once

#include "arena/bodies/tumble.h"
#include "arena/spells/guise.h"
#include "arena/spells/tether.h"
#include "arena/weapons/hands.h"
#include "world/settings.h"

#define MAX_MP 100.0f
#define LIMP_S 0.5f
#define TOTEM_HP 0.15f         ///< The share that each Fiber totem adds to max HP.
#define FREE_REFLECTION 100.0f ///< Damage a second.

typedef struct Arena Arena;

typedef enum Life { LIFE_GHOST, LIFE_ALIVE, LIFE_LIMP } Life;
typedef enum Control { CONTROL_SCRIPT, CONTROL_HUMAN, CONTROL_BOT, CONTROL_REMOTE } Control;

enum { TRAIL_TICKS = 64 };

/// Where a player has lately been, in this life, for judging shots by what their shooter saw.
typedef struct Trail {
    FrayBox boxes[TRAIL_TICKS]; ///< A ring.
    int count;
} Trail;

/// What did harm: a WeaponId, or one of these.
enum { CAUSE_SEA = MOST_WEAPONS, CAUSE_BLAST, CAUSE_FALL, CAUSE_KICK, CAUSE_FLOOD, CAUSES };

/// The statuses of STAT, mildest first.
typedef enum Footing { FOOTING_NORMAL, FOOTING_SPEEDING, FOOTING_STAGGERED, FOOTING_TUMBLING, FOOTINGS } Footing;

extern const char *const footing_names[FOOTINGS];

typedef struct Record {
    int score, frags, unravelled, captures;
    uint32_t placed, destroyed;
} Record;

struct Player {
    int id; ///< Their place among the players.
    bool is_present;
    char name[SETTING_TEXT_SIZE];
    int team;
    Control control;
    ClassId class;
    Strain strain;
    WeaponId boss_weapon;
    Loadout next_loadout; ///< It is taken at each spawn, and while invulnerable.
    int carried[SLOTS];   ///< WeaponIds.
    unsigned perks;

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
    Tether tether;
    Guise guise;

    float locked_mp;
    float overheal; ///< The share that a Mender is keeping up, and that does not decay.
    int totems;     ///< Fiber totems in reach.
    int exposure;   ///< A bit for each team that has a Wallhack totem in reach.
    bool is_by_wonder;
    int poison_ticks, poisoner;
    int airlift_ticks;
    float reflected; ///< Damage, in about the last second.
    float scratches; ///< From thorns, not yet taken.

    int last_attacker, last_cause, last_hurt_tick;
    Record record;
};

/// Adds a ghost who may spawn at once. Fails if the match is full or the name is taken.
Player *player_join(Arena *arena, const char *name, int team, Control control, FrayError *error);
Player *player_named(Arena *arena, const char *name);
void player_leave(Arena *arena, Player *player);

/// Ends all that a player has going, before they leave or change sides.
void player_let_go(Arena *arena, Player *player);
bool player_swims(const Arena *arena, const Player *player);

/// Runs the player's `command`. arena_tick does it for all but remote players, whose commands come when they come.
void player_tick(Arena *arena, Player *player);

/// Begins a tick for the view, which blends from where the player was.
void player_ease_view(Player *player);

/// What shots and blades must touch, as it was some ticks ago; but never in an earlier life.
FrayBox player_box(const Player *player, int ticks_ago);
Vec3 player_head(const Player *player);
bool player_is_hit_in_head(const Player *player, Vec3 point, int ticks_ago);

/// Their own, or that of the class that they pass for.
float player_jog(const Player *player);

/// Where the player looks, as far as their stance allows; and where they really aim, with its sway.
Vec3 player_look(const Player *player);
Vec3 player_aim(const Player *player);

/// The full width of the cone that the aim wanders in.
float player_sway(const Player *player);
Footing player_footing(const Player *player);

/// Takes `next_loadout` now. What a spell was doing ends with the class that cast it.
void player_take_loadout(Arena *arena, Player *player);

/// At once, and at rest.
void player_move_to(Player *player, Vec3 feet);

/// Brings a player to life with full health, mana and blocks.
void player_place(Arena *arena, Player *player, Vec3 feet);

/// Up to max HP and a share of it more. Returns how much it healed.
float player_heal(Player *player, float amount, float overheal);
void player_gain_mana(Player *player, float amount);
void player_poison(Player *player, int poisoner);
void vitals_tick(Arena *arena, Player *player);

void player_change_life(Player *player, Life life);
Tumbler player_tumbler(const Arena *arena, Player *player);

static inline bool player_is_alive(const Player *player) {
    return player->life == LIFE_ALIVE;
}

static inline const ClassDef *player_def(const Player *player) {
    return player->strain ? &strain_defs[player->strain] : &class_defs[player->class];
}

static inline float player_max_hp(const Player *player) {
    return player_def(player)->max_hp * (1 + TOTEM_HP * (float)player->totems);
}

static inline float player_max_mp(const Player *player) {
    return max_float(MAX_MP - player->locked_mp, 0);
}

static inline bool player_pressed(const Player *player, unsigned buttons) {
    return player->command.buttons & ~player->old_buttons & buttons;
}
