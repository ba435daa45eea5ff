// Rays. They walk from column to column, and one mask tests all the cells that they cross in each.
#include "voxel/grid.h"

/// A ray's progress along one level axis.
typedef struct Walk {
    int cell, step;
    float origin, inverse;
    float leaves_at; ///< The distance at which the ray leaves `cell`.
} Walk;

static void enter(Walk *walk, int cell) {
    walk->cell = cell;
    walk->leaves_at = walk->step ? ((float)(cell + (walk->step > 0)) - walk->origin) * walk->inverse : INFINITY;
}

static Walk start_walk(float origin, float direction) {
    Walk walk = {.step = (direction > 1e-12f) - (direction < -1e-12f), .origin = origin};
    walk.inverse = walk.step ? 1 / direction : 0;
    enter(&walk, floor_int(origin));
    return walk;
}

static bool has_left(const Walk *walk, int size) {
    return (walk->cell < 0 && walk->step <= 0) || (walk->cell >= size && walk->step >= 0);
}

static int layer_at(float origin, float direction, float distance) {
    return floor_int(clamp(origin + direction * distance, -1, FRAY_GRID_HEIGHT));
}

bool fray_grid_trace(const FrayGrid *grid, FrayVec3 origin, FrayVec3 direction, float reach, FrayGridHit *hit) {
    const float far = 1e5f;
    if (!(v3_length(origin) < far && v3_length(direction) < 2 && reach >= 0))
        return false;
    reach = min_float(reach, 2 * far);
    Walk x = start_walk(origin.x, direction.x), z = start_walk(origin.z, direction.z);
    bool rising = direction.y > 0;
    FrayCell normal = {0};
    float distance = 0;
    int y = layer_at(origin.y, 0, 0);
    while (!has_left(&x, grid->size_x) && !has_left(&z, grid->size_z)) {
        float leaves_at = min_float(min_float(x.leaves_at, z.leaves_at), reach);
        int last_y = layer_at(origin.y, direction.y, leaves_at);
        Column met =
            grid_column(grid, x.cell, z.cell) & column_span_clipped(min_int(y, last_y), max_int(y, last_y) + 1);
        if (met) {
            int met_y = rising ? column_lowest(met) : column_highest(met);
            if (met_y != y) {
                normal = (FrayCell){0, rising ? -1 : 1, 0};
                distance = ((float)(met_y + !rising) - origin.y) / direction.y;
            }
            *hit = (FrayGridHit){{x.cell, met_y, z.cell}, normal, distance};
            return true;
        }
        if (leaves_at >= reach || last_y == (rising ? FRAY_GRID_HEIGHT : -1))
            return false;
        Walk *next = x.leaves_at < z.leaves_at ? &x : &z;
        normal = next == &x ? (FrayCell){-x.step, 0, 0} : (FrayCell){0, 0, -z.step};
        enter(next, next->cell + next->step);
        distance = leaves_at;
        y = last_y;
    }
    return false;
}
