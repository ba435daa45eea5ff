// Bots. They obey the players' rules, because all they do is write commands.
#pragma once

#include "arena/bots/director.h"

/// Adds a bot to the smaller team, or to the survivors, and spawns it.
Player *bots_add(Arena *arena, FrayError *error);

/// Adds a ghost whom a bot will play.
Player *bots_enlist(Arena *arena, const char *name, int team, FrayError *error);

void bots_note_frag(Arena *arena, const Player *victim, int attacker);

/// NULL in a match that has had no bots, and in a replica.
const Director *bots_director(const Arena *arena);
const Task *bots_task(const Arena *arena, const Player *bot);

/// Writes every bot's command for this tick.
void bots_tick(Arena *arena);

bool bots_are_ready(const Arena *arena);
void bots_destroy(Arena *arena);
