// The generated map: a cake island that is the same for both teams, turned half round (MAP-3).
#pragma once

#include "fray/formats.h"

enum { ICING_VANILLA = 0xfde9cf, ICING_STRAWBERRY = 0xffa3c0 };

bool island_generate(uint32_t seed, FrayMap *map, FrayError *error);
