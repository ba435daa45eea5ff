// What a blast, a round or a crash does at once, and the cuts that it asks for.
#include "solid/batch.h"

/// A bite makes some five lumps of one. Where there are this many within a cell, rounds only chip.
enum { CROWDED_LUMPS = 256 };

#define BLAST_MPS 7.5f ///< Of the shards of a blast of 1 m.
#define ROUND_N_S 40.0f
#define SHATTERING_STRAIN 5.0f

#define LEAST_CRASH_MPS 5.0f
#define LEAST_CRASHING_M3 1.0
#define SNAPPING_MPS 11.0f
#define SECTION_M 5.5f

void fray_solids_shatter(Solids *solids, uint32_t pane, Vec3 point, Vec3 direction, float speed_mps) {
    if (solids->solids.items[pane].is_shattered)
        return;
    solids->solids.items[pane].is_shattered = true;
    fray_solids_queue(solids, (Cut){CUT_SHATTER, point, point, 1, direction, speed_mps, .solid = pane});
}

typedef struct Shock {
    Solids *solids;
    const Cut *cut;
} Shock;

static void shock_panes(void *context, Piece *cell) {
    const Shock *shock = context;
    for (size_t i = 0; i < cell->lumps.count; i++) {
        const Lump *lump = cell->lumps.items[i];
        if (!solids_is_pane(shock->solids, lump))
            continue;
        Vec3 from = nearest_on_line(shock->cut->from, shock->cut->to, point_to_v3(lump->centre));
        float share =
            (float)fray_lump_distance(lump, point_of(from)) / fray_cut_reach_m(shock->solids, shock->cut, lump->solid);
        const FraySolid *pane = &shock->solids->solids.items[lump->solid].info;
        Vec3 away = v3_toward(from, pane->centre);
        if (share < 1)
            fray_solids_shatter(shock->solids, lump->solid, from,
                                v3_unit(v3_along(away, pane->normal, v3_dot(away, pane->normal) < 0 ? -1.5f : 1.5f)),
                                shock->cut->speed_mps * (0.8f - 0.5f * share));
    }
}

static void queue_blast(Solids *solids, Cut cut) {
    float reach = 0;
    for (int i = 0; i < solids->material_count; i++)
        reach = max_float(reach, solids->materials[i].reach);
    Aabb line = aabb_with(aabb_with(EMPTY_AABB, point_of(cut.from)), point_of(cut.to));
    fray_solids_visit_cells(solids, aabb_grown(line, cut.radius_m * reach), shock_panes, &(Shock){solids, &cut});
    fray_solids_queue(solids, cut);
}

void fray_solids_blast(Solids *solids, Vec3 from, Vec3 to, float radius_m, bool crushes) {
    queue_blast(solids, (Cut){CUT_BLAST, from, to, radius_m, .speed_mps = BLAST_MPS * min_float(sqrtf(radius_m), 1.8f),
                              .crushes = crushes});
}

void fray_solids_crash(Solids *solids, Piece *piece, Vec3 point, float speed_mps) {
    if (speed_mps < LEAST_CRASH_MPS || piece->info.kind != FRAY_PIECE_FALLING ||
        piece->info.volume_m3 < LEAST_CRASHING_M3)
        return;
    float radius_m = min_float(0.2f * speed_mps, 0.62f * (float)cbrt(piece->info.volume_m3));
    Vec3 centre = v3_along(point, v3_toward(point, piece->info.motion.pose.position), 0.3f * radius_m);
    Cut cut = {CUT_BLAST, centre, centre, min_float(radius_m, 2.2f), .speed_mps = min_float(0.3f * speed_mps, 6)};
    // A long part that comes down hard snaps along its length as well.
    Vec3 line = v3_sub(piece->info.motion.pose.position, centre);
    int snaps = speed_mps > SNAPPING_MPS ? min_int((int)(1.6f * v3_length(line) / SECTION_M), 4) : 0;
    for (int i = 0; i <= snaps; i++) {
        cut.from = cut.to = v3_along(centre, v3_unit(line), SECTION_M * (float)i);
        queue_blast(solids, cut);
        cut.radius_m = min_float(cut.radius_m, 1.55f);
    }
}

/// Rounds that cluster strain a pane more.
static void puncture(Solids *solids, uint32_t index, Vec3 point, Vec3 direction) {
    Solid *pane = &solids->solids.items[index];
    if (pane->is_shattered)
        return;
    float nearest_m = INFINITY;
    for (int i = 0; i < pane->info.puncture_count; i++)
        nearest_m = min_float(nearest_m, v3_distance(pane->info.punctures[i], point));
    pane->info.punctures[pane->info.puncture_count++] = point;
    pane->strain += nearest_m < 0.06f ? 2 : nearest_m < 0.2f ? 1.5f : 1;
    fray_solids_report(solids, (FrayBreak){FRAY_BREAK_CRACK, point, direction, 0, index});
    if (pane->strain >= SHATTERING_STRAIN)
        fray_solids_shatter(solids, index, point, direction, 1.5f);
}

static void knock(Solids *solids, Piece *piece, Vec3 point, Vec3 direction) {
    float speed_mps = min_float(ROUND_N_S / piece->info.mass_kg + 1, 5);
    Vec3 lever = v3_toward(piece->info.motion.pose.position, point);
    fray_solids_push(solids, piece, v3_scale(v3_above(direction, 0.8f), speed_mps),
                     v3_scale(v3_cross(lever, direction), 3 * speed_mps));
}

static bool is_crowded(const Piece *piece, Vec3 point) {
    size_t count = piece->lumps.count;
    if (piece->info.kind == FRAY_PIECE_STANDING || count < CROWDED_LUMPS)
        return count >= CROWDED_LUMPS;
    Point at = piece_to_built(&piece->info, point);
    Aabb cell = aabb_grown((Aabb){at, at}, FRAY_SOLID_CELL_M / 2);
    for (size_t i = 0; i < piece->lumps.count; i++)
        count -= !aabb_overlaps(cell, piece->lumps.items[i]->box);
    return count >= CROWDED_LUMPS;
}

float fray_solids_shoot(Solids *solids, Vec3 origin, Vec3 direction, float reach_m, float bite_m) {
    SolidHit hit;
    uint32_t last_pane = UINT32_MAX;
    for (float gone_m = 0; gone_m < reach_m && fray_solids_trace(solids, v3_along(origin, direction, gone_m), direction,
                                                                 reach_m - gone_m, TRACE_ALL, &hit);) {
        gone_m += hit.distance_m;
        Vec3 point = v3_along(origin, direction, gone_m);
        uint32_t solid = hit.lump->solid;
        bool is_pane = solids_is_pane(solids, hit.lump);
        if (is_pane && hit.piece->info.kind == FRAY_PIECE_STANDING) {
            if (solid != last_pane)
                puncture(solids, solid, point, direction);
            last_pane = solid;
            gone_m += 0.03f;
            continue;
        }
        if (is_pane || !piece_can_be_cut(&hit.piece->info)) {
            knock(solids, hit.piece, point, direction);
            fray_solids_report(solids, (FrayBreak){FRAY_BREAK_CRUMB, point, hit.normal, 0, solid});
            return gone_m;
        }
        Vec3 centre = v3_along(point, direction, 0.2f * bite_m);
        fray_solids_queue(solids, (Cut){is_crowded(hit.piece, point) ? CUT_CHIP : CUT_BITE, centre, centre, bite_m,
                                        hit.normal, .solid = solid});
        return gone_m;
    }
    return reach_m;
}
