// What pieces collide as. A cell is its lumps, and a shard is one hull. A falling part, however many cells it spans, is
// merged into a few boxes; the corners of each are then cut back to the matter, so that a roof still slopes.
#include "solid/solids.h"

#include <string.h>

/// A cell's smaller lumps stop nothing that their neighbours do not.
#define LEAST_COLLIDING_M3 2e-5

/// A box with less air in it is good enough.
#define LEAST_WASTE_M3 0.02

enum { BINS = 8, MOST_POINTS = 26 };

typedef struct Cluster {
    const Lump **lumps;
    size_t count;
    Aabb box;
    double waste_m3;
} Cluster;

void fray_colliders_free(FrayColliders *colliders) {
    fray_list_free(&colliders->points);
    fray_list_free(&colliders->ends);
}

static Cluster cluster_of(const Lump **lumps, size_t count) {
    Cluster cluster = {lumps, count, EMPTY_AABB, 0};
    for (size_t i = 0; i < count; i++) {
        cluster.box = aabb_union(cluster.box, lumps[i]->box);
        cluster.waste_m3 -= lumps[i]->volume_m3;
    }
    cluster.waste_m3 = count > 1 ? cluster.waste_m3 + box_volume(cluster.box) : 0;
    return cluster;
}

static int bin_of(const Cluster *cluster, const Lump *lump, int axis) {
    double share =
        point_axis(point_sub(lump->centre, cluster->box.low), axis) / point_axis(aabb_size(cluster->box), axis);
    return clamp_int((int)(share * BINS), 0, BINS - 1);
}

/// Length counts as well as volume, so that a hollow shell, which no one split empties, is cut across its length.
static double cost_of(Aabb box) {
    Point size = aabb_size(box);
    double longest = max_double(max_double(size.x, size.y), size.z);
    return box_volume(box) * (1 + 0.05 * longest);
}

/// Splits a cluster where that leaves the least in its two boxes. False if it cannot be split.
static bool split(Cluster *cluster, Cluster *other) {
    double least = INFINITY;
    int best_axis = 0, best_bin = 0;
    for (int axis = 0; axis < 3; axis++) {
        Aabb bins[BINS];
        for (int bin = 0; bin < BINS; bin++)
            bins[bin] = EMPTY_AABB;
        for (size_t i = 0; i < cluster->count; i++) {
            int bin = bin_of(cluster, cluster->lumps[i], axis);
            bins[bin] = aabb_union(bins[bin], cluster->lumps[i]->box);
        }
        for (int border = 1; border < BINS; border++) {
            Aabb sides[2] = {EMPTY_AABB, EMPTY_AABB};
            for (int bin = 0; bin < BINS; bin++)
                sides[bin >= border] = aabb_union(sides[bin >= border], bins[bin]);
            if (isinf(sides[0].low.x) || isinf(sides[1].low.x) || cost_of(sides[0]) + cost_of(sides[1]) >= least)
                continue;
            least = cost_of(sides[0]) + cost_of(sides[1]);
            best_axis = axis;
            best_bin = border;
        }
    }
    if (isinf(least))
        return false;
    size_t below = 0;
    for (size_t i = 0; i < cluster->count; i++) {
        const Lump *lump = cluster->lumps[i];
        if (bin_of(cluster, lump, best_axis) < best_bin) {
            cluster->lumps[i] = cluster->lumps[below];
            cluster->lumps[below++] = lump;
        }
    }
    *other = cluster_of(cluster->lumps + below, cluster->count - below);
    *cluster = cluster_of(cluster->lumps, below);
    return true;
}

/// The corners that stand out farthest towards the faces, edges and corners of the cluster's box.
static int find_extremes(const Cluster *cluster, Point *points) {
    Point size = aabb_size(cluster->box);
    int count = 0;
    for (int way = 0; way < 27; way++) {
        int x = way % 3 - 1, y = way / 3 % 3 - 1, z = way / 9 - 1;
        if (!x && !y && !z)
            continue;
        Point direction = {x / size.x, y / size.y, z / size.z}, best = {0};
        double farthest = -INFINITY;
        for (size_t i = 0; i < cluster->count; i++)
            for (int c = 0; c < cluster->lumps[i]->corner_count; c++) {
                Point point = cluster->lumps[i]->corners[c].point;
                best = point_dot(point, direction) > farthest ? point : best;
                farthest = max_double(farthest, point_dot(point, direction));
            }
        int same = 0;
        while (same < count && point_length(point_sub(points[same], best)) > 1e-5)
            same++;
        points[same] = best;
        count += same == count;
    }
    return count;
}

static bool add_hull(FrayColliders *colliders, const Cluster *cluster, Point origin) {
    Point points[MOST_POINTS];
    const Lump *only = cluster->count == 1 && cluster->lumps[0]->corner_count <= MOST_POINTS ? cluster->lumps[0] : NULL;
    int count = only ? only->corner_count : find_extremes(cluster, points);
    if (!fray_list_reserve(&colliders->points, count))
        return false;
    for (int i = 0; i < count; i++)
        colliders->points.items[colliders->points.count++] =
            point_to_v3(point_sub(only ? only->corners[i].point : points[i], origin));
    return fray_list_push(&colliders->ends, (uint32_t)colliders->points.count);
}

static bool add_merged(FrayColliders *colliders, const Piece *piece, int most) {
    size_t size = piece->lumps.count * sizeof(Lump *);
    const Lump **lumps = malloc(size);
    if (!lumps)
        return false;
    memcpy(lumps, piece->lumps.items, size);
    Cluster clusters[FRAY_MAX_COLLIDERS] = {cluster_of(lumps, piece->lumps.count)};
    int count = 1;
    while (count < most) {
        Cluster *worst = clusters;
        for (Cluster *cluster = clusters; cluster < clusters + count; cluster++)
            worst = cluster->waste_m3 > worst->waste_m3 ? cluster : worst;
        if (worst->waste_m3 < LEAST_WASTE_M3)
            break;
        if (split(worst, &clusters[count]))
            count++;
        else
            worst->waste_m3 = 0;
    }
    bool added = true;
    for (int i = 0; i < count && added; i++)
        added = add_hull(colliders, &clusters[i], point_of(piece->info.origin));
    free(lumps);
    return added;
}

bool fray_piece_colliders(const Piece *piece, FrayColliders *colliders) {
    colliders->points.count = colliders->ends.count = 0;
    if (piece->lumps.count == 0)
        return true;
    if (piece->info.kind == FRAY_PIECE_FALLING)
        return add_merged(colliders, piece, clamp_int((int)(5 * piece->info.radius_m), 2, FRAY_MAX_COLLIDERS));
    if (piece->info.kind == FRAY_PIECE_SHARD)
        return add_merged(colliders, piece, 1);
    for (size_t i = 0; i < piece->lumps.count; i++) {
        const Lump *lump = piece->lumps.items[i];
        if (lump->volume_m3 >= LEAST_COLLIDING_M3 &&
            !add_hull(colliders, &(Cluster){&lump, 1, lump->box, 0}, point_of(piece->info.origin)))
            return false;
    }
    return true;
}
