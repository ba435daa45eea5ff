// Plant monsters (HORDE). They are players of the second team, with a breed in place of a class.
#pragma once

#include "arena/arena.h"

/// A ghost whom a bot will play. `weapon` is a boss's. NULL if the match is full.
Player *monster_join(Arena *arena, Strain strain, WeaponId weapon);

/// HORDE-2: the stalk grows by one block the way that its rider looks, and carries them onto it.
void monster_sprout(Arena *arena, Player *player, const AttackDef *attack);
