// What the tests of creatures share: voxels in a plain array, and flood fills of it.
#pragma once

#include "support.h"

#include "base/affine.h"
#include "fray/creature.h"

/// With two empty layers round it.
typedef struct Box3 {
    FrayCell size, corner;
    FrayTissue *cells;
} Box3;

Box3 box_of_bake(const FrayBake *bake);
Box3 box_of_creature(const FrayCreature *creature);

/// Groups of solid or of empty cells, joined by faces alone or by edges and corners too.
int count_groups(Box3 box, bool solid, bool by_corners);

/// Voxels with a role from fat to bone that touch the air.
int count_inner_showing(Box3 box);

int count_pieces(const FrayCreature *creature);
void pose_creature(const FrayCreature *creature, int clip, float time_s, float yaw, FrayMatrix *matrices);

/// Bakes some of the frames of every clip at some headings, or all in a soak, and checks each.
void check_every_pose(const FrayCreature *creature, int stride);
