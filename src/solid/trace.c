// Rays against solids.
#include "solid/solids.h"

typedef struct Ray {
    const Solids *solids;
    Vec3 origin, direction;
    TraceFilter filter;
    double distance;
    SolidHit *hit;
} Ray;

static void trace_piece(void *context, Piece *piece) {
    Ray *ray = context;
    Point origin = piece_to_built(&piece->info, ray->origin), normal;
    Point direction = piece_direction_to_built(&piece->info, ray->direction);
    for (size_t i = 0; i < piece->lumps.count; i++) {
        Lump *lump = piece->lumps.items[i];
        if ((ray->filter == TRACE_ALL || !solids_is_pane(ray->solids, lump)) &&
            fray_lump_trace(lump, origin, direction, &ray->distance, &normal))
            *ray->hit = (SolidHit){piece, lump, (float)ray->distance,
                                   quat_rotate(piece->info.motion.pose.rotation, point_to_v3(normal))};
    }
}

/// Narrows a stretch of a ray to the part within a box.
static bool enter_box(Aabb box, Point origin, Point direction, double *from, double *to) {
    for (int axis = 0; axis < 3; axis++) {
        double slope = point_axis(direction, axis), inverse = 1 / (fabs(slope) > 1e-12 ? slope : 1e-12);
        double a = (point_axis(box.low, axis) - point_axis(origin, axis)) * inverse;
        double b = (point_axis(box.high, axis) - point_axis(origin, axis)) * inverse;
        *from = max_double(*from, min_double(a, b));
        *to = min_double(*to, max_double(a, b));
    }
    return *from <= *to;
}

/// In short stretches, so that it stops soon after a hit. A ray along a border visits the cells on both sides.
static void trace_standing(Ray *ray) {
    Point origin = point_of(ray->origin), direction = point_of(ray->direction);
    double from = 0, to = ray->distance;
    if (!ray->solids->counts[FRAY_PIECE_STANDING] ||
        !enter_box(aabb_grown(ray->solids->extent, TOUCHING_M), origin, direction, &from, &to))
        return;
    while (from <= min_double(to, ray->distance)) {
        double next = from + FRAY_SOLID_CELL_M;
        Aabb stretch = aabb_with(aabb_with(EMPTY_AABB, point_along(origin, direction, from)),
                                 point_along(origin, direction, min_double(next, ray->distance)));
        fray_solids_visit_cells(ray->solids, stretch, trace_piece, ray);
        from = next;
    }
}

bool fray_solids_trace(const Solids *solids, Vec3 origin, Vec3 direction, float reach_m, TraceFilter filter,
                       SolidHit *hit) {
    Ray ray = {solids, origin, direction, filter, reach_m, hit};
    hit->piece = NULL;
    trace_standing(&ray);
    if (filter != TRACE_COVER)
        fray_solids_visit_loose(solids, origin, v3_along(origin, direction, (float)ray.distance), 0, trace_piece, &ray);
    return hit->piece;
}
