// The generated maps: a cake island (MAP-3), and the flooded fortress. Each is fitted round its plan (GEN-3), and is
// the same for both teams, turned half round.
#pragma once

#include "arena/maps/plan.h"
#include "fray/formats.h"

enum { ICING_VANILLA = 0xfde9cf, ICING_STRAWBERRY = 0xffa3c0, MAX_SEED = 1000000000 };

/// Raise it with any change to what a seed makes.
enum { GENERATOR_VERSION = 1 };

bool island_generate(uint32_t seed, FrayMap *map, Plan *plan, FrayError *error);
bool fortress_generate(uint32_t seed, FrayMap *map, Plan *plan, FrayError *error);

/// A number up to MAX_SEED is itself, and any other text is hashed. Spaces round it do not count.
int seed_of_text(const char *text);
