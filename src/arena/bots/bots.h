// Bots (BOT-1). They obey the players' rules, because all they do is write commands.
#pragma once

#include "arena/arena.h"

/// Adds a bot to the smaller team, and spawns it.
Player *bots_add(Arena *arena, FrayError *error);

/// Writes every bot's command for this tick.
void bots_tick(Arena *arena);

bool bots_are_ready(const Arena *arena);
void bots_destroy(Arena *arena);
