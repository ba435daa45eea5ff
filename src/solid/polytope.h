// Convex polytopes, and clipping them by planes.
//
// Three faces meet at every corner, always: a plane that would pass through a corner is moved aside by some hundredths
// of a millimetre. A clip then has no special cases, and only rewires edges, so that its result is closed whatever the
// arithmetic did.
#pragma once

#include "solid/point.h"

enum { MAX_CORNERS = 254, MAX_FACES = 160 };

/// A plane that would take off less than this leaves a polytope whole.
#define THINNEST_M 2e-4

/// What lies behind it is inside. The normal is a unit.
typedef struct Plane {
    Point normal;
    double offset;
} Plane;

typedef struct Corner {
    Point point;
    uint8_t next[3]; ///< Its neighbours, anticlockwise from outside.
    uint8_t face[3]; ///< To the left of the edge to each.
} Corner;

typedef struct Face {
    Plane plane;
    bool is_fresh;
} Face;

/// A polytope being worked on. Faces that were clipped away stay listed.
typedef struct Polytope {
    int corner_count, face_count;
    Corner corners[MAX_CORNERS];
    Face faces[MAX_FACES];
} Polytope;

typedef enum Side { SIDE_INSIDE, SIDE_OUTSIDE, SIDE_BOTH } Side;

static inline double plane_distance(Plane plane, Point point) {
    return point_dot(plane.normal, point) - plane.offset;
}

static inline Plane plane_through(Point point, Point normal) {
    return (Plane){normal, point_dot(normal, point)};
}

/// Its faces are the first six.
void fray_polytope_box(Polytope *polytope, Aabb box);
void fray_polytope_copy(Polytope *copy, const Polytope *polytope);

/// Says where the polytope lies. If on both sides, it keeps the inside, and the rest goes to `outside` unless that is
/// NULL. Otherwise nothing changes.
Side fray_polytope_clip(Polytope *polytope, Face cut, Polytope *outside);

/// Sets a flag for each face that still has corners.
void fray_polytope_find_faces(const Polytope *polytope, bool is_present[MAX_FACES]);

/// The corner after `corner`, anticlockwise round one of its faces.
static inline int corner_after(const Corner *corner, int face) {
    return corner->next[corner->face[0] == face ? 0 : corner->face[1] == face ? 1 : 2];
}
