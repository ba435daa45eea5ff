#include "solid/polytope.h"

#include <string.h>

/// No corner is left nearer than this to a cut.
#define CLEARANCE_M 2e-5

void fray_polytope_box(Polytope *polytope, Aabb box) {
    polytope->corner_count = 8;
    polytope->face_count = 6;
    for (int face = 0; face < 6; face++) {
        int axis = face / 2;
        Point normal = point_scale((Point){axis == 0, axis == 1, axis == 2}, face % 2 ? 1 : -1);
        polytope->faces[face] = (Face){plane_through(face % 2 ? box.high : box.low, normal), false};
    }
    // A corner's bits say which end of each axis it is at. Each bit that is set mirrors the order of its edges.
    for (int i = 0; i < 8; i++) {
        Corner *corner = &polytope->corners[i];
        corner->point =
            (Point){i & 1 ? box.high.x : box.low.x, i & 2 ? box.high.y : box.low.y, i & 4 ? box.high.z : box.low.z};
        int step = __builtin_parity((unsigned)i) ? 1 : 2;
        for (int slot = 0; slot < 3; slot++) {
            int axis = slot * step % 3, across = (slot + 2) * step % 3;
            corner->next[slot] = (uint8_t)(i ^ 1 << axis);
            corner->face[slot] = (uint8_t)(2 * across + (i >> across & 1));
        }
    }
}

void fray_polytope_copy(Polytope *copy, const Polytope *polytope) {
    copy->corner_count = polytope->corner_count;
    copy->face_count = polytope->face_count;
    memcpy(copy->corners, polytope->corners, (size_t)polytope->corner_count * sizeof(Corner));
    memcpy(copy->faces, polytope->faces, (size_t)polytope->face_count * sizeof(Face));
}

/// How far to move a plane for it to be clear of every corner.
static double clearing_shift(const double *distances, int count) {
    double shift = 0;
    for (int i = 0; i < count; i++)
        if (fabs(distances[i] - shift) < CLEARANCE_M) {
            shift = distances[i] + 1.5 * CLEARANCE_M;
            i = -1;
        }
    return shift;
}

/// Keeps the corners whose distance has the sign opposite to `sign`, and caps the hole.
static void keep_side(Polytope *polytope, const double *distances, double sign, Face cap) {
    Corner kept[MAX_CORNERS];
    uint8_t places[MAX_CORNERS], entering[MAX_FACES], leaving[MAX_FACES];
    int count = 0, cap_face = polytope->face_count++;
    for (int i = 0; i < polytope->corner_count; i++) {
        places[i] = (uint8_t)count;
        count += distances[i] * sign < 0;
    }
    int first_new = count;
    for (int i = 0; i < polytope->corner_count; i++) {
        if (distances[i] * sign >= 0)
            continue;
        Corner *corner = &kept[places[i]];
        *corner = polytope->corners[i];
        for (int slot = 0; slot < 3; slot++) {
            int other = corner->next[slot];
            if (distances[other] * sign < 0) {
                corner->next[slot] = places[other];
                continue;
            }
            uint8_t left = corner->face[slot], right = corner->face[(slot + 2) % 3];
            double share = distances[i] / (distances[i] - distances[other]);
            kept[count] = (Corner){point_lerp(corner->point, polytope->corners[other].point, share),
                                   {places[i]},
                                   {right, (uint8_t)cap_face, left}};
            corner->next[slot] = leaving[left] = entering[right] = (uint8_t)count++;
        }
    }
    for (Corner *corner = kept + first_new; corner < kept + count; corner++) {
        corner->next[1] = leaving[corner->face[0]];
        corner->next[2] = entering[corner->face[2]];
    }
    memcpy(polytope->corners, kept, (size_t)count * sizeof(Corner));
    polytope->corner_count = count;
    polytope->faces[cap_face] = cap;
}

Side fray_polytope_clip(Polytope *polytope, Face cut, Polytope *outside) {
    double distances[MAX_CORNERS], least = INFINITY, most = -INFINITY;
    int count = polytope->corner_count;
    for (int i = 0; i < count; i++) {
        distances[i] = plane_distance(cut.plane, polytope->corners[i].point);
        least = min_double(least, distances[i]);
        most = max_double(most, distances[i]);
    }
    // A clip adds at most one face and two corners. One with no room for them goes whole to its larger side.
    bool is_full = count + 2 > MAX_CORNERS || polytope->face_count == MAX_FACES;
    double shift = most < THINNEST_M || least > -THINNEST_M ? 0 : clearing_shift(distances, count);
    if (is_full || most - shift < THINNEST_M || least > -THINNEST_M)
        return most > -least ? SIDE_OUTSIDE : SIDE_INSIDE;
    cut.plane.offset += shift;
    for (int i = 0; i < count; i++)
        distances[i] -= shift;
    if (outside) {
        fray_polytope_copy(outside, polytope);
        keep_side(outside, distances, -1, (Face){{point_scale(cut.plane.normal, -1), -cut.plane.offset}, cut.is_fresh});
    }
    keep_side(polytope, distances, 1, cut);
    return SIDE_BOTH;
}

void fray_polytope_find_faces(const Polytope *polytope, bool is_present[MAX_FACES]) {
    memset(is_present, 0, MAX_FACES);
    for (const Corner *corner = polytope->corners; corner < polytope->corners + polytope->corner_count; corner++)
        is_present[corner->face[0]] = is_present[corner->face[1]] = is_present[corner->face[2]] = true;
}
