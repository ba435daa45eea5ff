// Finding and removing what an edit cut off from the ground.
#pragma once

#include "voxel/grid.h"

Undermining *fray_undermining_create(void);
void fray_undermining_destroy(Undermining *undermining);

/// Notes that `cells` of a column were just removed, so that their neighbours get checked. False if out of memory.
bool fray_undermining_note_cut(FrayGrid *grid, int index, Column cells);

/// Notes that `cells` were just added. They may rest on something that is about to fall.
bool fray_undermining_note_added(FrayGrid *grid, int index, Column cells);

/// Removes what the noted cuts left hanging, or begins to if there is too much of it.
bool fray_undermine(FrayGrid *grid, FrayEditResult *result, FrayRubble *rubble);

/// Carries on a fall that was too large to finish at once.
bool fray_undermine_more(FrayGrid *grid, FrayEditResult *result, FrayRubble *rubble);
