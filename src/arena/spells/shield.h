// The Mender's shield (ABL-SHIELD). It faces wherever they look.
#pragma once

#include "arena/arena.h"

#define SHIELD_RADIUS_M 0.75f

bool shield_begin(Arena *arena, Player *player, const AttackDef *attack);
bool shield_holds(Arena *arena, Player *player, const AttackDef *attack);

static inline bool shield_is_up(const Player *player) {
    return hands_are_doing(&player->hands, EFFECT_SHIELD) && hands_charge(&player->hands) >= 1;
}

/// How far along a ray the shield is, for a bearer in `box`; INFINITY if it is missed.
float shield_distance(const Player *player, FrayBox box, Vec3 origin, Vec3 direction);

/// The share of a blast at a point that it keeps off.
float shield_cover(const Player *player, Vec3 point);

void shield_reflect(Arena *arena, Player *player, Shot *shot);
void shield_take_siege(Player *player, const Shot *shot);
