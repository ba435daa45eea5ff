// How each material breaks: where the sites go that a crater's shards form round.
#include "solid/batch.h"

/// Sites that are nearer together would not make two shards.
#define LEAST_GAP_M 0.004

typedef struct Scatter {
    const Fragments *matter;
    const Crater *crater;
    const FraySolid *solid;
    double shard_m, reach_m;
    Point hit;
    FrayRandom random;
    Point *sites;
    int count;
} Scatter;

static double chance(Scatter *scatter, float low, float high) {
    return fray_random_float(&scatter->random, low, high);
}

static Point point_in_matter(Scatter *scatter) {
    const Fragment *fragment = scatter->matter->items;
    double left_m3 = scatter->crater->volume_m3 * chance(scatter, 0, 1);
    while (fragment + 1 < scatter->matter->items + scatter->matter->count && (left_m3 -= fragment->lump->volume_m3) > 0)
        fragment++;
    const Lump *lump = fragment->lump;
    Point a = lump->corners[fray_random_int(&scatter->random, 0, lump->corner_count - 1)].point;
    Point b = lump->corners[fray_random_int(&scatter->random, 0, lump->corner_count - 1)].point;
    Point between = point_lerp(a, b, chance(scatter, 0, 1));
    return point_lerp(between, lump->centre, chance(scatter, 0.05f, 0.4f));
}

/// The area of the matter, if it is a sheet.
static double footprint_m2(const Scatter *scatter) {
    double total = 0;
    for (size_t i = 0; i < scatter->matter->count; i++) {
        const Lump *lump = scatter->matter->items[i].lump;
        float largest = 0;
        for (int f = 0; f < lump->face_count; f++)
            largest = max_float(largest, lump->faces[f].area_m2);
        total += largest;
    }
    return total;
}

static double gap_m(const Scatter *scatter, Point point) {
    double nearest = INFINITY;
    for (int i = 0; i < scatter->count; i++) {
        Point offset = point_sub(scatter->sites[i], point);
        nearest = min_double(nearest, point_dot(offset, offset));
    }
    return sqrt(nearest);
}

/// Each site is the loneliest of some tries, so more tries give more even shards. Sites are flattened along `axis`,
/// which may be zero, to within `depth_m`: the shards then run right through that way.
static void spread(Scatter *scatter, double wanted, int tries, Point axis, double depth_m) {
    for (int i = 0; i < clamp_int((int)min_double(wanted + 0.5, MAX_SITES), 1, MAX_SITES); i++) {
        Point best = {0};
        double widest = -1;
        for (int attempt = 0; attempt < tries; attempt++) {
            Point point = point_in_matter(scatter);
            point = point_along(point, axis, point_dot(point_sub(scatter->crater->centre, point), axis));
            double gap = gap_m(scatter, point);
            best = gap > widest ? point : best;
            widest = max_double(widest, gap);
        }
        if (widest > LEAST_GAP_M)
            scatter->sites[scatter->count++] = point_along(best, axis, depth_m * chance(scatter, -1, 1));
    }
}

static void scatter_lumps(Scatter *scatter) {
    double width = scatter->shard_m * sqrt(scatter->reach_m);
    spread(scatter, max_double(scatter->crater->volume_m3 / width, footprint_m2(scatter)) / (width * width), 3,
           (Point){0}, 0);
}

static void scatter_plates(Scatter *scatter) {
    double width = scatter->shard_m * sqrt(scatter->reach_m);
    spread(scatter, min_double(1 + footprint_m2(scatter) / (width * width), 8), 6, (Point){0}, 0);
}

static void scatter_splinters(Scatter *scatter) {
    Point grain = point_of(scatter->solid->grain);
    double first = INFINITY, last = -INFINITY;
    for (size_t i = 0; i < scatter->matter->count; i++) {
        const Lump *lump = scatter->matter->items[i].lump;
        for (int c = 0; c < lump->corner_count; c++) {
            first = min_double(first, point_dot(lump->corners[c].point, grain));
            last = max_double(last, point_dot(lump->corners[c].point, grain));
        }
    }
    double length = last - first + 1e-6,
           width = max_double(min_double(scatter->shard_m * scatter->reach_m, length / 6), 0.03);
    double side_m2 = max_double(scatter->crater->volume_m3 / width, footprint_m2(scatter));
    spread(scatter, 1.2 * side_m2 / (length * width), 12, grain, 0.04 * width); // Slanted borders give points.
}

/// Rings round the hit, which give slivers there and wide pieces at the edge.
static void scatter_pane(Scatter *scatter) {
    Vec3 normal = scatter->solid->normal;
    Point centre = scatter->crater->centre, offset = point_sub(scatter->hit, centre);
    offset = point_along(offset, point_of(normal), -point_dot(offset, point_of(normal)));
    centre = point_along(centre, point_unit(offset), min_double(point_length(offset), scatter->solid->radius_m * 0.5));
    double widest = max_double(scatter->solid->radius_m, 4 * scatter->shard_m);
    for (int ring = 0; ring < 4; ring++)
        for (int i = 0, count = 5 + ring; i < count; i++) {
            float angle = TAU * ((float)i + (float)chance(scatter, 0, 0.6f)) / (float)count;
            double radius = widest * pow(0.45, 3 - ring) * chance(scatter, 0.7f, 1);
            scatter->sites[scatter->count++] = point_along(centre, point_of(v3_around(normal, angle)), radius);
        }
}

int fray_batch_scatter(const Batch *batch, Point *sites) {
    static void (*const ways[])(Scatter *) = {[FRAY_FRACTURE_LUMPS] = scatter_lumps,
                                              [FRAY_FRACTURE_SPLINTERS] = scatter_splinters,
                                              [FRAY_FRACTURE_PLATES] = scatter_plates,
                                              [FRAY_FRACTURE_PANE] = scatter_pane};
    const Crater *crater = &batch->craters.items[batch->craters.count - 1];
    const Cut *cut = &batch->cuts.items[crater->cut];
    if (cut->kind == CUT_BITE || cut->kind == CUT_CHIP)
        return 0;
    Scatter scatter = {&batch->breaking,
                       crater,
                       &batch->solids->solids.items[crater->solid].info,
                       solids_material(batch->solids, crater->solid)->shard_m,
                       fray_cut_reach_m(batch->solids, cut, crater->solid),
                       piece_to_built(&batch->sources.items[crater->source], cut->from),
                       fray_cut_random(cut, ~(uint32_t)batch->craters.count),
                       sites,
                       0};
    ways[scatter.solid->fracture](&scatter);
    return scatter.count;
}
