// MODE-DEMO.
#include "arena/arena.h"

enum { LAYERS = 16, COUNT_TICKS = 6, LOSING_PERCENT = 10 };

static void take_footprint(const FrayGrid *terrain, const Base *base, Footprint *footprint) {
    FrayZone zone = base->zone;
    zone.x0 = max_int(zone.x0, (zone.x0 + zone.x1 + 1 - ZONE_SIDE) / 2);
    zone.z0 = max_int(zone.z0, (zone.z0 + zone.z1 + 1 - ZONE_SIDE) / 2);
    zone.x1 = min_int(zone.x1, zone.x0 + ZONE_SIDE - 1);
    zone.z1 = min_int(zone.z1, zone.z0 + ZONE_SIDE - 1);
    *footprint = (Footprint){.zone = zone};
    for (int z = zone.z0; z <= zone.z1; z++)
        for (int x = zone.x0; x <= zone.x1; x++) {
            Column column =
                grid_column(terrain, x, z) & column_span_clipped(max_int(base->floor_y - LAYERS, 1), base->floor_y);
            footprint->columns[z - zone.z0][x - zone.x0] = column;
            footprint->blocks += column_count(column);
        }
}

void footprints_take(Arena *arena) {
    Match *match = &arena->match;
    for (int team = 0; team < TEAMS; team++)
        take_footprint(world_terrain(&arena->world), &arena->layout.bases[team], &match->footprints[team]);
    if (match->mode == MODE_DEMO)
        match->score[0] = match->score[1] = match->full_score =
            max_int(min_int(match->footprints[0].blocks, match->footprints[1].blocks), 100);
}

Column footprint_column(const Footprint *footprint, int x, int z) {
    FrayZone zone = footprint->zone;
    return zone_holds(zone, x, z) ? footprint->columns[z - zone.z0][x - zone.x0] : 0;
}

/// On a map whose zones differ, the larger is scaled to the smaller.
static int count_left(const Arena *arena, int team) {
    const Footprint *footprint = &arena->match.footprints[team];
    int64_t left = 0;
    for (int z = footprint->zone.z0; z <= footprint->zone.z1; z++)
        for (int x = footprint->zone.x0; x <= footprint->zone.x1; x++)
            left += column_count(footprint_column(footprint, x, z) & grid_column(world_terrain(&arena->world), x, z));
    return footprint->blocks ? (int)(left * arena->match.full_score / footprint->blocks) : arena->match.full_score;
}

void demolition_tick(Arena *arena) {
    Match *match = &arena->match;
    if (arena->world.tick % COUNT_TICKS != 0 && match_ticks_left(arena) > 0)
        return;
    for (int team = 0; team < TEAMS; team++) {
        int left = count_left(arena, team);
        if (left < match->full_score / 2 && match->score[team] >= match->full_score / 2)
            match_tell(arena, NEWS_ZONE_HALVED, team, NOBODY, cell_floor(arena->layout.bases[team].flag));
        match->score[team] = left;
    }
    if (min_int(match->score[0], match->score[1]) * 100 <= match->full_score * LOSING_PERCENT)
        match_end(arena, match->score[0] == match->score[1] ? WINNER_DRAW : match->score[1] > match->score[0]);
}
