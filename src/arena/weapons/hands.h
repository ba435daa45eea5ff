// What a player holds, and the attack that they are in the middle of.
#pragma once

#include "arena/weapons/defs.h"
#include "world/world.h"

typedef struct Arena Arena;
typedef struct Player Player;

#define SWITCH_S 0.3f

/// An attack's event tells how long it was drawn in steps of this.
enum { TICKS_A_DRAW = 3 };

typedef enum Denial {
    DENIED_MANA,
    DENIED_BLOCKS,
    DENIED_PLACE,
    DENIED_GROUND,
    DENIED_ROOM,
    DENIED_SPRINT,
    DENIED_FLIGHT,
    DENIED_TETHER,
    DENIED_FLAG,
    DENIALS
} Denial;

/// CLS-4: what a Kunoichi's blocks look like.
typedef enum BlockSkin { SKIN_OWN, SKIN_MAP, SKIN_ENEMY, BLOCK_SKINS } BlockSkin;

typedef struct Hands {
    int slot; ///< The one last asked for. The weapon can differ, after `hold` or a launch.
    WeaponId weapon;
    int clock; ///< Commands run so far. Cooldowns go by it, so that they do not depend on when commands arrive.
    int switch_ticks, frozen_ticks;
    int ready_ticks[WEAPON_COUNT]; ///< When each weapon's cooldown ends.
    unsigned spent_buttons;        ///< These must be released before they start anything.

    bool is_charging;
    AttackSlot attack; ///< The one charging, or else the last.
    int charge_ticks;
    int stacks;
    int attack_tick; ///< When the last went off.
    bool is_steering;
    float yaw, pitch; ///< That a restrained aim is measured from.
    int target;       ///< Of a tether or a rush.
    FrayCell site;    ///< Where a line starts, or a fixture goes,
    FraySide side;    ///< and the face that it is on.
    bool has_marker;
    BlockSkin skin;
    Prefab raising; ///< In the map's own cells.
} Hands;

void hands_tick(Arena *arena, Player *player);

/// Takes a weapon at once, whatever the loadout. One that is never drawn starts to work.
void hands_take(Player *player, WeaponId weapon);

/// The factors by which the current attack slows its user.
void hands_hindrance(const Player *player, float *speed, float *agility);

/// Keeps a command's aim to what the current attack allows, this long after the last tick.
void hands_restrain(const Hands *hands, Command *command, float seconds);

/// ABL-SHIELD-1: no switching and no air sprint.
bool hands_are_pinned(const Hands *hands);
void hands_break_guard(Arena *arena, Player *player);

/// Tells the player why not, and returns false.
bool hands_deny(Arena *arena, const Player *player, Denial denial);

/// MANA-1: a steady drain pauses the refill.
bool hands_are_draining(const Player *player);

static inline const AttackDef *hands_attack(const Hands *hands) {
    return &weapon_defs[hands->weapon].attacks[hands->attack];
}

static inline bool hands_are_doing(const Hands *hands, Effect effect) {
    return hands->is_charging && hands_attack(hands)->effect == effect;
}

/// The event of the current attack going off.
Event hands_attack_event(const Player *player);

/// From 0 to 1.
float hands_charge(const Hands *hands);
