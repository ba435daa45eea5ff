#include "solid/lump.h"

#include <string.h>

/// A smaller overlap is only a graze, and cuts nothing.
#define LEAST_CARVED_M3 1e-9

/// Sums a fan of tetrahedra over each face.
static void measure(Lump *lump) {
    Point apex = lump->corners[0].point, moment = {0};
    double sixfold_volume = 0;
    for (int f = 0; f < lump->face_count; f++) {
        LumpFace *face = &lump->faces[f];
        Point first = lump->corners[face->corner].point, sum = {0};
        double double_area = 0;
        for (int b = corner_after(&lump->corners[face->corner], f), c;
             (c = corner_after(&lump->corners[b], f)) != face->corner; b = c) {
            Point to_b = point_sub(lump->corners[b].point, first), to_c = point_sub(lump->corners[c].point, first);
            double area = point_dot(point_cross(to_b, to_c), face->plane.normal);
            double_area += area;
            sum = point_along(point_along(sum, to_b, area), to_c, area);
        }
        double height = -plane_distance(face->plane, apex);
        face->area_m2 = (float)(double_area / 2);
        sixfold_volume += double_area * height;
        moment = point_along(moment, point_along(sum, point_sub(first, apex), 3 * double_area), height / 4);
    }
    lump->volume_m3 = max_double(sixfold_volume / 6, 1e-18);
    lump->centre = sixfold_volume > 1e-15 ? point_along(apex, moment, 1 / sixfold_volume) : aabb_middle(lump->box);
}

Lump *fray_lump_create(const Polytope *polytope, uint32_t solid) {
    int corner_count = polytope->corner_count, face_count = corner_count / 2 + 2; // By Euler's formula.
    Lump *lump = malloc(sizeof *lump + (size_t)corner_count * sizeof(Corner) + (size_t)face_count * sizeof(LumpFace));
    if (!lump)
        return NULL;
    *lump = (Lump){.box = EMPTY_AABB, .corner_count = corner_count, .corners = (Corner *)(lump + 1), .solid = solid};
    lump->faces = (LumpFace *)(lump->corners + corner_count);
    uint8_t places[MAX_FACES];
    memset(places, UINT8_MAX, sizeof places);
    for (int i = 0; i < corner_count; i++) {
        Corner *corner = &lump->corners[i];
        *corner = polytope->corners[i];
        lump->box = aabb_with(lump->box, corner->point);
        for (uint8_t *face = corner->face; face < corner->face + 3; face++) {
            if (places[*face] == UINT8_MAX) {
                const Face *source = &polytope->faces[*face];
                places[*face] = (uint8_t)lump->face_count;
                lump->faces[lump->face_count++] =
                    (LumpFace){.plane = source->plane, .corner = (uint8_t)i, .is_fresh = source->is_fresh};
            }
            *face = places[*face];
        }
    }
    measure(lump);
    return lump;
}

void fray_lump_part(Lump *lump, size_t joint) {
    Lump *other = lump->joints.items[joint].other;
    lump->joints.items[joint] = lump->joints.items[--lump->joints.count];
    Joint *back = other->joints.items;
    while (back->other != lump)
        back++;
    *back = other->joints.items[--other->joints.count];
}

void fray_lump_destroy(Lump *lump) {
    if (!lump)
        return;
    while (lump->joints.count)
        fray_lump_part(lump, 0);
    free(lump->joints.items);
    free(lump);
}

void fray_lumps_destroy(Lumps *lumps) {
    for (size_t i = 0; i < lumps->count; i++)
        fray_lump_destroy(lumps->items[i]);
    fray_list_free(lumps);
}

void fray_lump_thaw(const Lump *lump, Polytope *polytope) {
    polytope->corner_count = lump->corner_count;
    polytope->face_count = lump->face_count;
    memcpy(polytope->corners, lump->corners, (size_t)lump->corner_count * sizeof(Corner));
    for (int i = 0; i < lump->face_count; i++)
        polytope->faces[i] = (Face){lump->faces[i].plane, lump->faces[i].is_fresh};
}

/// The area of a face of `a` that lies within the outline of a face of `b`.
static double overlap_m2(const Lump *a, int a_face, const Lump *b, int b_face) {
    Point buffers[2][2 * MAX_FACES], *outline = buffers[0], *clipped = buffers[1];
    int count = 0, at = a->faces[a_face].corner;
    do {
        outline[count++] = a->corners[at].point;
    } while ((at = corner_after(&a->corners[at], a_face)) != a->faces[a_face].corner);
    at = b->faces[b_face].corner;
    do {
        int next = corner_after(&b->corners[at], b_face), kept = 0;
        Point edge = point_sub(b->corners[next].point, b->corners[at].point);
        Plane side = plane_through(b->corners[at].point, point_cross(edge, b->faces[b_face].plane.normal));
        double before = plane_distance(side, outline[count - 1]);
        for (int i = 0; i < count && kept + 2 <= COUNT_OF(buffers[0]); i++) {
            double here = plane_distance(side, outline[i]);
            if ((here < 0) != (before < 0))
                clipped[kept++] = point_lerp(outline[i], outline[i ? i - 1 : count - 1], here / (here - before));
            if (here < 0)
                clipped[kept++] = outline[i];
            before = here;
        }
        if (kept < 3)
            return 0;
        Point *spare = outline;
        outline = clipped;
        clipped = spare;
        count = kept;
        at = next;
    } while (at != b->faces[b_face].corner);
    double double_area = 0;
    for (int i = 2; i < count; i++)
        double_area += point_dot(point_cross(point_sub(outline[i - 1], outline[0]), point_sub(outline[i], outline[0])),
                                 a->faces[a_face].plane.normal);
    return double_area / 2;
}

bool fray_lump_join(Lump *a, Lump *b) {
    if (!aabb_overlaps(aabb_grown(a->box, TOUCHING_M), b->box))
        return true;
    for (int i = 0; i < a->face_count; i++) {
        const LumpFace *face = &a->faces[i];
        if (plane_distance(face->plane, b->centre) < -TOUCHING_M)
            continue;
        for (int j = 0; j < b->face_count; j++) {
            if (point_dot(face->plane.normal, b->faces[j].plane.normal) > -1 + 1e-7 ||
                fabs(plane_distance(face->plane, b->corners[b->faces[j].corner].point)) > TOUCHING_M)
                continue;
            float area_m2 = (float)overlap_m2(a, i, b, j);
            if (area_m2 < LEAST_JOINT_M2)
                continue;
            if (!fray_list_reserve(&a->joints, 1) || !fray_list_push(&b->joints, (Joint){a, area_m2, j}))
                return false;
            a->joints.items[a->joints.count++] = (Joint){b, area_m2, i};
            return true;
        }
    }
    return true;
}

bool fray_lump_trace(const Lump *lump, Point origin, Point direction, double *distance, Point *normal) {
    double enters = 0, leaves = *distance;
    Point entered = point_scale(direction, -1);
    for (const LumpFace *face = lump->faces; face < lump->faces + lump->face_count; face++) {
        // A hair's growth closes the seams between lumps.
        double height = plane_distance(face->plane, origin) - 1e-7, slope = point_dot(face->plane.normal, direction);
        if (height > 0 && slope >= 0)
            return false;
        if (slope > 0) {
            leaves = min_double(leaves, -height / slope);
        } else if (height > 0 && -height / slope > enters) {
            enters = -height / slope;
            entered = face->plane.normal;
        }
        if (enters >= leaves)
            return false;
    }
    *distance = enters;
    *normal = entered;
    return true;
}

double fray_lump_distance(const Lump *lump, Point point) {
    Point gap = point_sub(aabb_size(aabb_with(lump->box, point)), aabb_size(lump->box));
    double distance = point_dot(gap, gap) > 0 ? point_length(gap) : -INFINITY;
    for (int i = 0; i < lump->face_count; i++)
        distance = max_double(distance, plane_distance(lump->faces[i].plane, point));
    return distance;
}

/// Lists the cutter's planes that bound its overlap with the lump, or is -1 if they do not overlap.
/// Splitting by those alone leaves few lumps.
static int find_bounds(const Lump *lump, const Cutter *cutter, const Plane **bounds) {
    Polytope overlap;
    const Plane *cuts[COUNT_OF(cutter->planes)];
    int cut_count = 0, count = 0;
    fray_lump_thaw(lump, &overlap);
    for (const Plane *plane = cutter->planes; plane < cutter->planes + cutter->count; plane++) {
        Side side = fray_polytope_clip(&overlap, (Face){*plane, false}, NULL);
        if (side == SIDE_OUTSIDE)
            return -1;
        if (side == SIDE_BOTH)
            cuts[cut_count++] = plane;
    }
    bool is_present[MAX_FACES];
    fray_polytope_find_faces(&overlap, is_present);
    for (int i = 0; i < cut_count; i++)
        if (is_present[lump->face_count + i])
            bounds[count++] = cuts[i];
    return count;
}

Carving fray_lump_carve(const Lump *lump, const Cutter *cutter, Lumps *outside, Lump **inside) {
    const Plane *bounds[COUNT_OF(cutter->planes)];
    int count = find_bounds(lump, cutter, bounds);
    if (count < 0)
        return CARVING_MISSED;
    size_t first = outside->count;
    Polytope rest, slice;
    fray_lump_thaw(lump, &rest);
    Carving carving = fray_list_reserve(outside, count) ? CARVING_DONE : CARVING_NO_MEMORY;
    for (int i = 0; i < count && carving == CARVING_DONE; i++) {
        Side side = fray_polytope_clip(&rest, (Face){*bounds[i], cutter->is_fresh}, &slice);
        if (side == SIDE_OUTSIDE)
            carving = CARVING_MISSED;
        else if (side == SIDE_BOTH && !(outside->items[outside->count++] = fray_lump_create(&slice, lump->solid)))
            carving = CARVING_NO_MEMORY;
    }
    *inside = carving == CARVING_DONE ? fray_lump_create(&rest, lump->solid) : NULL;
    if (*inside && (outside->count == first || (*inside)->volume_m3 >= LEAST_CARVED_M3))
        return CARVING_DONE;
    carving = *inside ? CARVING_MISSED : carving == CARVING_DONE ? CARVING_NO_MEMORY : carving;
    fray_lump_destroy(*inside);
    while (outside->count > first)
        fray_lump_destroy(outside->items[--outside->count]);
    return carving;
}
