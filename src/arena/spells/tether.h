// Mending, and all that works through it: boosts, the airlift and shared threads (ABL).
#pragma once

#include "arena/spells/rope.h"
#include "arena/weapons/defs.h"

#define TETHER_M 12.0f
#define BOOST_MPS 10.0f ///< Mana, for each stack.

enum { MOST_BOOSTS = 3 };

typedef struct Tether {
    bool is_tied;
    int ally;
    int boosts, boost_ticks;
    Vec3 tow; ///< The velocity that it pulls the Mender at.
    Rope rope;
} Tether;

bool tether_begin(Arena *arena, Player *player, const AttackDef *attack);
bool tether_goes_on(Arena *arena, Player *player, const AttackDef *attack);
void tether_tie(Arena *arena, Player *player, const AttackDef *attack);
void tether_untie(Arena *arena, Player *player, const AttackDef *attack);
bool tether_can_boost(Arena *arena, Player *player, const AttackDef *attack);
void tether_boost(Arena *arena, Player *player, const AttackDef *attack);
bool tether_can_airlift(Arena *arena, Player *player, const AttackDef *attack);
void tether_airlift(Arena *arena, Player *player, const AttackDef *attack);

/// Heals, tows and breaks, for everyone.
void tethers_tick(Arena *arena);

/// ABL-SHARE: who takes part of a player's damage, or NULL.
Player *tether_sharer(Arena *arena, const Player *player);
