// Finding the parts near a place. The land is cut into lanes along x and along z, which repeat, and each lane has a bit
// for every part that reaches into it.
#include "structure/structures.h"

#include <string.h>

#define LANE_M 16.0f
#define SPARE_M 0.1f ///< For rounding.

static Lanes lanes_over(float low, float high) {
    if (!is_within(high - low, 0, (LANES - 2) * LANE_M) || !(fabsf(low) < 1e5f))
        return (Lanes){0, LANES};
    int first = floor_int((low - SPARE_M) / LANE_M);
    return (Lanes){(unsigned)first, (unsigned)(floor_int((high + SPARE_M) / LANE_M) - first + 1)};
}

void fray_part_file(FrayStructures *all, const Part *part) {
    FrayBox box = box_round(part->info.motion.pose.position, part->info.radius_m);
    const Lanes lanes[2] = {lanes_over(box.low.x, box.high.x), lanes_over(box.low.z, box.high.z)};
    size_t slot = (size_t)(part - all->parts);
    for (int axis = 0; axis < 2; axis++)
        for (unsigned i = 0; i < lanes[axis].count; i++)
            all->lanes[slot / 64][axis][(lanes[axis].first + i) % LANES] |= 1ull << slot % 64;
}

void fray_parts_refile(FrayStructures *all) {
    memset(all->lanes, 0, (size_t)(all->part_end + 63) / 64 * sizeof *all->lanes);
    FOR_EACH_PART (part, all)
        fray_part_file(all, part);
}

Nearby fray_parts_near(const FrayStructures *all, FrayBox box) {
    return (Nearby){all, {lanes_over(box.low.x, box.high.x), lanes_over(box.low.z, box.high.z)}, .word = -1};
}

static uint64_t in_lanes(const uint64_t *bits, Lanes lanes) {
    uint64_t any = 0;
    for (unsigned i = 0; i < lanes.count; i++)
        any |= bits[(lanes.first + i) % LANES];
    return any;
}

Part *fray_nearby_next(Nearby *nearby) {
    const FrayStructures *all = nearby->all;
    for (;;) {
        while (!nearby->bits) {
            if (64 * ++nearby->word >= all->part_end)
                return NULL;
            nearby->bits = in_lanes(all->lanes[nearby->word][0], nearby->lanes[0]) &
                           in_lanes(all->lanes[nearby->word][1], nearby->lanes[1]);
        }
        Part *part = &all->parts[64 * nearby->word + __builtin_ctzll(nearby->bits)];
        nearby->bits &= nearby->bits - 1;
        if (part->structure)
            return part;
    }
}
