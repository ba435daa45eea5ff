// Saving and loading a creature.
#pragma once

#include "base/archive.h"
#include "fray/creature.h"

/// Writes one, or with NULL reads one, which is then the caller's. NULL after a fault.
FrayCreature *fray_creature_keep(Archive *archive, FrayCreature *creature);
