// Melee: the plain strike, and the two sweeps.
#pragma once

#include "arena/arena.h"

/// Blades reach this much further into matter than into players. Without it, the block underfoot is out of reach.
#define DIG_REACH_M 1.0f

void blade_strike(Arena *arena, Player *player, const AttackDef *attack);
void blade_spin(Arena *arena, Player *player, const AttackDef *attack);
void blade_chop(Arena *arena, Player *player, const AttackDef *attack);
