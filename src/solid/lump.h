// Lumps: the convex parts that all solid matter is made of, joined where their faces overlap.
// A lump stays where it was built, and its piece carries the pose. Its shape never changes, so jobs may read it.
#pragma once

#include "base/memory.h"
#include "solid/polytope.h"

/// Faces this near to one another touch.
#define TOUCHING_M 6e-4

/// A smaller overlap holds nothing.
#define LEAST_JOINT_M2 1e-5

typedef struct Lump Lump;

typedef struct Joint {
    Lump *other;
    float area_m2;
    int face;
} Joint;

typedef struct LumpFace {
    Plane plane;
    float area_m2;
    uint8_t corner; ///< Any one of its own.
    bool is_fresh, is_hidden;
} LumpFace;

struct Lump {
    Aabb box;
    Point centre;
    double volume_m3;
    int corner_count, face_count;
    Corner *corners;
    LumpFace *faces;
    uint32_t solid;

    FRAY_LIST(Joint) joints;
    uint32_t piece, place; ///< Its piece's slot, and its own place in that piece's list.
    uint32_t claim;        ///< One more than its place in the running batch, or 0.
    uint64_t mark;         ///< For searches.
};

typedef FRAY_LIST(Lump *) Lumps;

/// NULL if out of memory.
Lump *fray_lump_create(const Polytope *polytope, uint32_t solid);

/// Parts it from its neighbours, too.
void fray_lump_destroy(Lump *lump);

/// Destroys all in a list, and frees it.
void fray_lumps_destroy(Lumps *lumps);

void fray_lump_thaw(const Lump *lump, Polytope *polytope);

/// Joins two lumps if they touch over an area. False if out of memory.
bool fray_lump_join(Lump *a, Lump *b);

/// Undoes the joint at a place in a lump's list, from both ends. The list's last joint takes that place.
void fray_lump_part(Lump *lump, size_t joint);

/// Whether a ray meets the lump nearer than `*distance`. If so it updates that, and gives the face.
bool fray_lump_trace(const Lump *lump, Point origin, Point direction, double *distance, Point *normal);

/// Never more than the true distance; negative inside.
double fray_lump_distance(const Lump *lump, Point point);

/// The planes of a convex hole.
typedef struct Cutter {
    Plane planes[48];
    int count;
    bool is_fresh;
} Cutter;

typedef enum Carving { CARVING_MISSED, CARVING_DONE, CARVING_NO_MEMORY } Carving;

/// Appends the lumps that are left round a hole to `outside`, and gives what was in it.
/// Unless it is done, `outside` stays as it was.
Carving fray_lump_carve(const Lump *lump, const Cutter *cutter, Lumps *outside, Lump **inside);
