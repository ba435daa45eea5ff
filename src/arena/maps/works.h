// Works as their makers see them. How far one has got is read from the terrain, so anyone can carry it on or mend it.
#pragma once

#include "arena/maps/plan.h"
#include "voxel/grid.h"

/// One line of blocks, and where to stand to begin and to end it.
typedef struct Stroke {
    FrayCell from, to;
    FrayCell first_stand, last_stand;
} Stroke;

/// What is missing of the first unfinished stroke of a ramp or a bridge. False if there is none.
bool work_next_stroke(const FrayGrid *terrain, const Work *work, Stroke *stroke);

/// The first cell of a tunnel that cannot be stood in. False if there is none.
bool work_next_face(const FrayGrid *terrain, const Work *work, FrayCell *face);

bool work_is_done(const FrayGrid *terrain, const Work *work);

/// The foot of one of a bridge's three supports.
FrayCell work_support(const Work *bridge, int index);

/// Whether the terrain calls for a work, and has room for it, from a cell to stand in along an axis.
bool work_fit(const FrayGrid *terrain, WorkKind kind, FrayCell start, FrayCell way, Work *work);

/// The step along x or z that is nearest to a direction.
static inline FrayCell axis_toward(Vec3 way) {
    return fabsf(way.x) > fabsf(way.z) ? (FrayCell){way.x > 0 ? 1 : -1, 0, 0} : (FrayCell){0, 0, way.z > 0 ? 1 : -1};
}

static inline bool grid_can_stand(const FrayGrid *terrain, FrayCell cell) {
    Column column = grid_column(terrain, cell.x, cell.z);
    return column_has(column, cell.y - 1) && !(column & column_span_clipped(cell.y, cell.y + 3));
}
