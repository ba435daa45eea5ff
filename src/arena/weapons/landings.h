// What shots do to whatever they meet.
#pragma once

#include "arena/weapons/aim.h"

void shot_land(Arena *arena, const Shot *shot, const Contact *contact);

/// At the end of its range.
void shot_fizzle(Arena *arena, const Shot *shot);
