// Portals, and the ghosts who wait behind them (SPAWN).
#pragma once

#include "arena/arena.h"

void spawn_open_portals(Arena *arena);

/// Moves exits that have been built over or have lost their ground.
void spawn_tend_portals(Arena *arena);

/// A ghost's tick: once the wait is over, fire or jump steps through the portal that the command names.
void spawn_wait(Arena *arena, Player *player);

/// From a frag until they may come back.
float spawn_wait_s(const Arena *arena, const Player *player);

/// INT32_MAX while their team cannot spawn.
int spawn_ticks_left(const Arena *arena, const Player *player);

/// Steps through a portal now, with overheal and invulnerability.
void spawn_through(Arena *arena, Player *player, int portal);

/// SPC-TELEPORT.
bool spawn_can_teleport(Arena *arena, Player *player, const AttackDef *attack);
void spawn_teleport(Arena *arena, Player *player, const AttackDef *attack);

/// The way to look to face the enemy's zone.
float spawn_facing(const Arena *arena, int team);

/// Of the ways within a quarter turn of that, the nearest in which a player has a clear run.
float spawn_outlook(const Arena *arena, const Player *player);
