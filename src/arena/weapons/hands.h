// What a player holds, and the attack that they are in the middle of.
#pragma once

#include "arena/weapons/defs.h"
#include "world/world.h"

typedef struct Arena Arena;
typedef struct Player Player;

#define SWITCH_S 0.3f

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
    FrayCell line_start;
    Prefab raising; ///< In the map's own cells.
} Hands;

void hands_tick(Arena *arena, Player *player);

/// Takes a weapon at once, whatever the loadout.
void hands_take(Player *player, WeaponId weapon);

/// The factors by which the current attack slows its user.
void hands_hindrance(const Player *player, float *speed, float *agility);

/// MANA-1: a steady drain pauses the refill.
bool hands_are_draining(const Player *player);

static inline const AttackDef *hands_attack(const Hands *hands) {
    return &weapon_defs[hands->weapon].attacks[hands->attack];
}

/// The event of the current attack going off.
Event hands_attack_event(const Arena *arena, const Player *player);

/// From 0 to 1.
float hands_charge(const Hands *hands);
