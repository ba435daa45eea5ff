#include "arena/maps/works.h"

enum { SUPPORTS = 3, STAND_OFF = 2, WALL_SEARCH = 10, HIGHEST_RAMP = 7, LONGEST_TUNNEL = 36, FITTED_BRIDGE = 20 };

/// `along` the work from a cell, `aside` to its right, and `up`.
static FrayCell offset(FrayCell cell, FrayCell way, int along, int aside, int up) {
    return (FrayCell){cell.x + way.x * along - way.z * aside, cell.y + up, cell.z + way.z * along + way.x * aside};
}

/// One lane of a ramp. Its maker walks beside it.
static Stroke ramp_stroke(FrayCell from, FrayCell to, FrayCell way, int lane) {
    return (Stroke){offset(from, way, 0, lane, 0), offset(to, way, 0, lane, 0), offset(from, way, 0, -STAND_OFF, 0),
                    offset(to, way, -1, -STAND_OFF, from.y - to.y)};
}

FrayCell work_support(const Work *bridge, int index) {
    const int quarters[SUPPORTS] = {4, 3, 0};
    return offset(bridge->from, work_way(bridge), work_length(bridge) * quarters[index] / 4, 0, -DECK_RISE);
}

/// Supports first, then the ramp, the deck's spine block by block, and a line down each side.
static bool bridge_stroke(const Work *work, int index, Stroke *stroke) {
    FrayCell way = work_way(work), start = work->from;
    int length = work_length(work), step = index - SUPPORTS, side = 2 * (step - length) - 3;
    if (index < SUPPORTS) {
        FrayCell foot = work_support(work, index), stand = offset(foot, way, 0, -STAND_OFF, 0);
        *stroke = (Stroke){foot, offset(foot, way, 0, 0, DECK_RISE), stand, stand};
    } else if (step == 0) {
        *stroke = ramp_stroke(offset(start, way, -DECK_APPROACH, 0, -DECK_RISE), offset(start, way, -1, 0, -1), way, 0);
    } else if (step <= length) {
        FrayCell cell = offset(start, way, step, 0, 0), stand = offset(start, way, step - 1, 0, 1);
        *stroke = (Stroke){cell, cell, stand, stand};
    } else {
        int first = side < 0 ? length : 0, last = length - first;
        *stroke = (Stroke){offset(start, way, first, side, 0), offset(start, way, last, side, 0),
                           offset(start, way, first, 0, 1), offset(start, way, last, 0, 1)};
    }
    return side <= 1;
}

static bool stroke_of(const Work *work, int index, Stroke *stroke) {
    if (work->kind == WORK_BRIDGE)
        return bridge_stroke(work, index, stroke);
    *stroke = ramp_stroke(work->from, work->to, work_way(work), 1 - index);
    return index < 2;
}

/// A slope that reaches its top may be a block out here and there.
static bool is_laid(const FrayGrid *terrain, const Stroke *stroke, FrayCell cell) {
    bool slopes = stroke->to.y != stroke->from.y && (stroke->to.x != stroke->from.x || stroke->to.z != stroke->from.z);
    int slack = slopes && fray_grid_is_solid(terrain, stroke->to);
    return grid_column(terrain, cell.x, cell.z) & column_span_clipped(cell.y - slack, cell.y + slack + 1);
}

bool work_next_stroke(const FrayGrid *terrain, const Work *work, Stroke *stroke) {
    for (int index = 0; stroke_of(work, index, stroke); index++) {
        FrayCell cell = stroke->from;
        while (is_laid(terrain, stroke, cell) && !cell_equal(cell, stroke->to))
            cell = cell_next_on_line(stroke->from, stroke->to, cell);
        if (is_laid(terrain, stroke, cell))
            continue;
        stroke->first_stand.x += cell.x - stroke->from.x;
        stroke->first_stand.z += cell.z - stroke->from.z;
        stroke->from = cell;
        return true;
    }
    return false;
}

bool work_next_face(const FrayGrid *terrain, const Work *work, FrayCell *face) {
    for (int along = 0; along <= work_length(work); along++) {
        *face = offset(work->from, work_way(work), along, 0, 0);
        if (grid_column(terrain, face->x, face->z) & column_span_clipped(face->y, face->y + 3))
            return true;
    }
    return false;
}

bool work_is_done(const FrayGrid *terrain, const Work *work) {
    return work->kind == WORK_TUNNEL ? !work_next_face(terrain, work, &(FrayCell){0})
                                     : !work_next_stroke(terrain, work, &(Stroke){0});
}

/// How many cells ahead a wall is, over level ground; 0 if there is none.
static int find_wall(const FrayGrid *terrain, FrayCell start, FrayCell way) {
    int along = 0;
    while (along < WALL_SEARCH && grid_can_stand(terrain, offset(start, way, along, 0, 0)))
        along++;
    return fray_grid_is_solid(terrain, offset(start, way, along, 0, 2)) ? along : 0;
}

static bool fit_ramp(const FrayGrid *terrain, FrayCell wall, FrayCell way, Work *work) {
    int rise = 3;
    while (rise <= HIGHEST_RAMP && !grid_can_stand(terrain, offset(wall, way, 0, 0, rise)))
        rise++;
    work->from = offset(wall, way, -rise, 0, 0);
    work->to = offset(wall, way, -1, 0, rise - 1);
    for (int i = 0; i < 4 * rise; i++)
        if (!grid_can_stand(terrain, offset(wall, way, -1 - i / 4, i % 4 - STAND_OFF, 0)))
            return false;
    return rise <= HIGHEST_RAMP && fray_grid_is_solid(terrain, offset(wall, way, 0, 0, rise - 1)) &&
           fray_grid_is_solid(terrain, offset(wall, way, 0, 1, rise - 1));
}

static bool fit_tunnel(const FrayGrid *terrain, FrayCell wall, FrayCell way, Work *work) {
    int length = 1;
    while (length < LONGEST_TUNNEL && fray_grid_is_solid(terrain, offset(wall, way, length, 0, -1)) &&
           !grid_can_stand(terrain, offset(wall, way, length, 0, 0)))
        length++;
    work->from = offset(wall, way, -1, 0, 0);
    work->to = offset(wall, way, length, 0, 0);
    return length > 2 && grid_can_stand(terrain, work->to);
}

static bool fit_bridge(const FrayGrid *terrain, FrayCell start, FrayCell way, Work *work) {
    work->from = offset(start, way, 0, 0, DECK_RISE);
    work->to = offset(work->from, way, FITTED_BRIDGE, 0, 0);
    for (int along = -DECK_APPROACH; along <= FITTED_BRIDGE; along++) {
        FrayCell cell = offset(start, way, along, 0, 0);
        if (!grid_contains(terrain, cell.x, cell.z) || fray_grid_height(terrain, cell.x, cell.z) > start.y + 2)
            return false;
    }
    Stroke stroke;
    for (int index = 0; index <= SUPPORTS; index++)
        if (!bridge_stroke(work, index, &stroke) || !grid_can_stand(terrain, stroke.from) ||
            !grid_can_stand(terrain, stroke.first_stand) || !grid_can_stand(terrain, stroke.last_stand))
            return false;
    return start.y > 1 && work->to.y + 4 < FRAY_GRID_HEIGHT;
}

bool work_fit(const FrayGrid *terrain, WorkKind kind, FrayCell start, FrayCell way, Work *work) {
    *work = (Work){.kind = kind};
    if (kind == WORK_BRIDGE)
        return fit_bridge(terrain, start, way, work);
    int distance = find_wall(terrain, start, way);
    return distance > 0 &&
           (kind == WORK_RAMP ? fit_ramp : fit_tunnel)(terrain, offset(start, way, distance, 0, 0), way, work);
}
