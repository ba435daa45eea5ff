// Melee: the plain strike, the two sweeps, and the rush.
#pragma once

#include "arena/arena.h"

/// Blades reach this much further into matter than into players. Without it, the block underfoot is out of reach.
#define DIG_REACH_M 1.0f

void blade_strike(Arena *arena, Player *player, const AttackDef *attack);
void blade_spin(Arena *arena, Player *player, const AttackDef *attack);
void blade_chop(Arena *arena, Player *player, const AttackDef *attack);
bool blade_begin_rush(Arena *arena, Player *player, const AttackDef *attack);
bool blade_rushes_on(Arena *arena, Player *player, const AttackDef *attack);
void blade_end_rush(Arena *arena, Player *player, const AttackDef *attack);

/// MEL-SCISSORS: whether a player is placed to see a victim's loose thread, and where that is.
bool blade_finds_thread(const Player *player, const Player *victim, Vec3 *thread);
