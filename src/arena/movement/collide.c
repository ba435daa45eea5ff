// Bodies and bones against blocks.
#include "arena/movement/motion.h"

/// A body may sink this far into a block before it counts as inside, which absorbs rounding.
#define SKIN_M 0.002f

static void body_cells(Vec3 feet, float height, FrayCell *low, FrayCell *high) {
    const float radius = BODY_RADIUS_M - SKIN_M;
    *low = cell_at(v3_add(feet, v3(-radius, SKIN_M, -radius)));
    *high = cell_at(v3_add(feet, v3(radius, height - SKIN_M, radius)));
}

void mover_cells(const Mover *mover, FrayCell *low, FrayCell *high) {
    body_cells(mover->position, mover_height(mover), low, high);
}

bool body_fits(const FrayGrid *terrain, Vec3 feet, float height_m) {
    FrayCell low, high;
    body_cells(feet, height_m, &low, &high);
    Column cells = column_span_clipped(low.y, high.y + 1);
    for (int z = low.z; z <= high.z; z++)
        for (int x = low.x; x <= high.x; x++)
            if (!grid_contains(terrain, x, z) || (solid_column(terrain, x, z) & cells))
                return false;
    return low.y >= 0;
}

/// It goes in hops too short to pass through a block.
bool slide(const FrayGrid *terrain, Mover *mover, Axis axis, float distance) {
    float height = mover_height(mover);
    while (distance != 0) {
        float hop = clamp(distance, -FRAY_BLOCK_M / 2, FRAY_BLOCK_M / 2);
        Vec3 next = shifted(mover->position, axis, hop);
        if (!body_fits(terrain, next, height)) {
            float lead = axis != Y ? copysignf(BODY_RADIUS_M, hop) : hop > 0 ? height : 0;
            float edge = (*part(&next, axis) + lead) / FRAY_BLOCK_M;
            *part(&next, axis) = (hop > 0 ? floorf(edge) : ceilf(edge)) * FRAY_BLOCK_M - lead;
            if (body_fits(terrain, next, height))
                mover->position = next;
            return false;
        }
        mover->position = next;
        distance -= hop;
    }
    return true;
}

Stance tallest_stance(const FrayGrid *terrain, Vec3 feet) {
    return body_fits(terrain, feet, BODY_STANDING_M)   ? STANCE_STAND
           : body_fits(terrain, feet, BODY_CROUCHED_M) ? STANCE_CROUCH
                                                       : STANCE_PRONE;
}

bool mover_is_supported(const Mover *mover, const FrayGrid *terrain) {
    return !body_fits(terrain, v3_above(mover->position, -4 * SKIN_M), BODY_LYING_M);
}

/// The 27 cells round one are a bit each, at y + 3 x + 9 z. These are those that lie behind some, seen from the middle.
static uint32_t cells_behind(uint32_t cells) {
    uint32_t y = cells & 0222222222, x = cells & 0070070070, z = cells & 0000777000;
    return y << 1 | y >> 1 | x << 3 | x >> 3 | z << 9 | z >> 9;
}

static uint32_t three_cells(const FrayGrid *terrain, int x, int y, int z) {
    if (!grid_contains(terrain, x, z))
        return 7;
    return y > FRAY_GRID_HEIGHT ? 0 : (uint32_t)(solid_column(terrain, x, z) >> (y - 1)) & 7;
}

/// A block behind a nearer one is left out, or the seams of a flat floor would be bumps.
int blocks_feel(const void *context, Vec3 point, float reach_m, FrayTouch *touches) {
    enum { MIDDLE = 13 };
    FrayCell cell = cell_at(point);
    if (cell.y < 1)
        return -1;
    Vec3 low = v3_sub(point, v3_scale(cell_as_vector(cell), FRAY_BLOCK_M));
    const Vec3 gaps[3] = {low, {0, 0, 0}, v3_sub(low, v3(FRAY_BLOCK_M, FRAY_BLOCK_M, FRAY_BLOCK_M))};
    uint32_t solid = 0;
    for (int z = low.z > reach_m; z <= 1 + (-gaps[2].z <= reach_m); z++)
        for (int x = low.x > reach_m; x <= 1 + (-gaps[2].x <= reach_m); x++)
            solid |= three_cells(context, cell.x + x - 1, cell.y, cell.z + z - 1) << (3 * x + 9 * z);
    if (solid >> MIDDLE & 1)
        return -1;
    int count = 0;
    for (uint32_t left = solid & ~cells_behind(solid | cells_behind(solid)); left; left &= left - 1) {
        int i = __builtin_ctz(left), x = i / 3 % 3, y = i % 3, z = i / 9;
        Vec3 away = v3(gaps[x].x, gaps[y].y, gaps[z].z), outward = v3((float)(1 - x), (float)(1 - y), (float)(1 - z));
        float distance_m = v3_length(away);
        if (distance_m <= reach_m)
            touches[count++] =
                (FrayTouch){distance_m > 1e-3f ? v3_scale(away, 1 / distance_m) : v3_unit(outward), distance_m};
    }
    return count;
}
