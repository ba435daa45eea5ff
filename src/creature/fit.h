// Fitting the built-in rigs to a model that faces -z. The bones come out in voxels of rest space.
#pragma once

#include "creature/creature.h"

void fray_fit_quadruped(const FrayCreature *creature, FraySkeleton *skeleton);
void fray_fit_biped(const FrayCreature *creature, FraySkeleton *skeleton);
