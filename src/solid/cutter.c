// The shapes of the holes that cuts make.
#include "solid/batch.h"

#include <string.h>

/// A hole in wood is this much longer along the grain, and narrower across it.
#define ALONG_GRAIN 1.5
#define ACROSS_GRAIN 0.85

/// A polytope's corners stand out this much farther than its planes, at most.
#define BLAST_CORNERS 1.35f
#define BITE_CORNERS 2.0f

static bool splinters(const Solids *solids, const Cut *cut, uint32_t solid) {
    return cut->kind == CUT_BLAST && solids_material(solids, solid)->fracture == FRAY_FRACTURE_SPLINTERS;
}

float fray_cut_reach_m(const Solids *solids, const Cut *cut, uint32_t solid) {
    return cut->radius_m * (cut->kind == CUT_BLAST ? solids_material(solids, solid)->reach : 1);
}

bool fray_cut_may_reach(const Solids *solids, const Cut *cut, const FrayPiece *piece, const Lump *lump) {
    if (cut->kind == CUT_SHATTER)
        return lump->solid == cut->solid && piece->kind == FRAY_PIECE_STANDING;
    if (solids_is_pane(solids, lump))
        return false;
    double reach_m = fray_cut_reach_m(solids, cut, lump->solid) *
                     (cut->kind == CUT_BLAST ? BLAST_CORNERS : BITE_CORNERS) *
                     (splinters(solids, cut, lump->solid) ? ALONG_GRAIN : 1);
    Aabb line = aabb_with(aabb_with(EMPTY_AABB, piece_to_built(piece, cut->from)), piece_to_built(piece, cut->to));
    return aabb_overlaps(aabb_grown(line, reach_m), lump->box) &&
           fray_lump_distance(lump, aabb_middle(line)) < reach_m + v3_distance(cut->from, cut->to) / 2;
}

FrayRandom fray_cut_random(const Cut *cut, uint32_t salt) {
    uint64_t words[2];
    memcpy(words, (float[]){cut->from.x, cut->from.y, cut->from.z, cut->radius_m}, sizeof words);
    return (FrayRandom){fray_scramble(words[0] ^ fray_scramble(words[1] + salt))};
}

typedef struct Belt {
    int count;
    float latitude_deg;
} Belt;

/// The planes face out in belts round an axis, jittered so that no two holes are alike. A capsule's equator stays true,
/// or its sides would flare.
void fray_cut_shape(const Solids *solids, const Cut *cut, const FrayPiece *piece, uint32_t solid, Cutter *cutter) {
    static const Belt blast[] = {{10, 0}, {7, 36}, {7, -36}, {3, 68}, {3, -68}, {0}};
    static const Belt bite[] = {{4, 35}, {4, -35}, {0}};
    bool follows_grain = splinters(solids, cut, solid), is_capsule = v3_distance(cut->from, cut->to) > 1e-4f;
    FrayRandom random = fray_cut_random(cut, follows_grain ? solid + 1 : 0); // Each plank snaps at its own length.
    Point from = piece_to_built(piece, cut->from), to = piece_to_built(piece, cut->to);
    Vec3 axis = is_capsule ? v3_unit(point_to_v3(point_sub(to, from))) : fray_random_direction(&random);
    Vec3 east = v3_around(axis, 0), north = v3_cross(axis, east), grain = solids->solids.items[solid].info.grain;
    double along = follows_grain ? ALONG_GRAIN * fray_random_float(&random, 0.62f, 1) : 1;
    double across = follows_grain ? ACROSS_GRAIN : 1;
    cutter->count = 0;
    cutter->is_fresh = true;
    for (const Belt *belt = cut->kind == CUT_BLAST ? blast : bite; belt->count; belt++) {
        float phase = fray_random_float(&random, 0, 1);
        for (int i = 0; i < belt->count; i++) {
            float longitude = TAU * ((float)i + phase + fray_random_float(&random, -0.15f, 0.15f)) / (float)belt->count;
            float sway_deg = is_capsule && belt->latitude_deg == 0 ? 0 : fray_random_float(&random, -6, 6);
            float latitude = (belt->latitude_deg + sway_deg) * DEGREES;
            Vec3 out = v3_along(v3_scale(east, cosf(longitude)), north, sinf(longitude));
            Point normal = point_unit(point_of(v3_along(v3_scale(out, cosf(latitude)), axis, sinf(latitude))));
            double lengthwise = point_dot(normal, point_of(grain));
            double stretch = sqrt(across * across + (along * along - across * across) * lengthwise * lengthwise);
            double radius_m = fray_cut_reach_m(solids, cut, solid) * stretch * fray_random_float(&random, 0.94f, 1.03f);
            cutter->planes[cutter->count++] =
                (Plane){normal, max_double(point_dot(normal, from), point_dot(normal, to)) + radius_m};
        }
    }
}
