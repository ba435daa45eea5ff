// All the solid matter of a scene: lumps, grouped into pieces, and the cuts that wait to be made in them.
//
// When memory runs out, work goes on with what there is: a lump that cannot be kept becomes dust, and a joint that
// cannot be made is missing. `is_starved` is set, for the scene to report.
#pragma once

#include "base/archive.h"
#include "base/pose.h"
#include "fray/solid.h"
#include "solid/lump.h"

enum { CELL_BUCKETS = 1 << 15 };

typedef struct CellKey {
    int x, y, z;
} CellKey;

typedef struct Listing {
    bool is_listed;
    uint32_t next;
} Listing;

typedef struct Piece {
    FrayPiece info; ///< Its id is 0 while the slot is free.
    Lumps lumps;
    CellKey cell;
    uint32_t generation;
    uint32_t next;   ///< The next cell in its bucket, or the next free slot.
    uint32_t news;   ///< One more than its place in the news, or 0.
    bool is_stale;   ///< Its lumps have changed.
    Listing listing; ///< Among the slots to be measured. It outlives the piece.
} Piece;

typedef struct Solid {
    FraySolid info;
    Aabb box;
    float strain;  ///< On a pane, from rounds.
    float held_m2; ///< The most of a pane that has touched other solids.
    bool is_shattered;
} Solid;

typedef enum CutKind {
    CUT_BLAST,
    CUT_BITE,
    CUT_CHIP, ///< A bite where the lumps are already too many: it takes small ones whole, and splits none.
    CUT_SHATTER,
} CutKind;

typedef struct Cut {
    CutKind kind;
    Vec3 from, to; ///< The same, but for a capsule.
    float radius_m;
    Vec3 direction; ///< That the debris goes in, if known.
    float speed_mps;
    uint32_t solid; ///< The one that is bitten or shattered.
    bool crushes;
} Cut;

typedef struct Bounds {
    Vec3 centre;
    float radius_m;
} Bounds;

typedef struct Batch Batch;

typedef struct Solids {
    FrayMaterialDef materials[FRAY_MAX_MATERIALS];
    int material_count;
    FRAY_LIST(Solid) solids;

    FRAY_LIST(Piece) pieces;  ///< Slot 0 is never used.
    FRAY_LIST(Bounds) bounds; ///< By slot, and packed for quick scans. Only loose pieces have a radius.
    uint32_t buckets[CELL_BUCKETS], free_slot;
    Aabb extent; ///< Of all that ever stood.
    int counts[FRAY_PIECE_SHARD + 1];
    double built_m3, dust_m3;
    uint32_t stale_slot;

    FrayJobs *jobs;
    FRAY_LIST(Cut) cuts; ///< Waiting for the running batch to land.
    Batch *batch;
    bool is_unproven; ///< Anything that stands may have lost its path to the ground.
    uint64_t mark;

    /// Whether something other than the ground at y = 0 holds a box up. May be NULL.
    bool (*has_footing)(const void *context, Aabb box);
    const void *footing_context;

    FRAY_LIST(FrayPieceNews) news;
    FRAY_LIST(FrayBreak) breaks;
    bool is_starved;
} Solids;

/// Notes a failure to allocate, and passes the result on.
static inline bool solids_got(Solids *solids, bool allocated) {
    solids->is_starved |= !allocated;
    return allocated;
}

static inline const FrayMaterialDef *solids_material(const Solids *solids, uint32_t solid) {
    return &solids->materials[solids->solids.items[solid].info.material];
}

static inline bool solids_is_pane(const Solids *solids, const Lump *lump) {
    return solids->solids.items[lump->solid].info.fracture == FRAY_FRACTURE_PANE;
}

/// From the world to where a piece's lumps are, and back.
static inline Point piece_to_built(const FrayPiece *piece, Vec3 point) {
    if (piece->kind == FRAY_PIECE_STANDING)
        return point_of(point);
    return point_along(point_of(piece->origin), point_of(pose_to_local(piece->motion.pose, point)), 1);
}

static inline Vec3 piece_to_world(const FrayPiece *piece, Point point) {
    return pose_to_world(piece->motion.pose, point_to_v3(point_sub(point, point_of(piece->origin))));
}

static inline Point piece_direction_to_built(const FrayPiece *piece, Vec3 direction) {
    return point_of(quat_rotate(quat_inverse(piece->motion.pose.rotation), direction));
}

// pieces.c: the store. Adding a piece may move all the others in memory.

Solids *fray_solids_create(FrayJobs *jobs, FrayError *error);
void fray_solids_destroy(Solids *solids);

/// NULL for a stale id.
Piece *fray_solids_piece(const Solids *solids, FrayPieceId id);
Piece *fray_solids_cell(const Solids *solids, CellKey cell);
CellKey fray_cell_at(Point point);

typedef void PieceVisitor(void *context, Piece *piece);
void fray_solids_visit_cells(const Solids *solids, Aabb box, PieceVisitor *visit, void *context);
void fray_solids_visit_loose(const Solids *solids, Vec3 from, Vec3 to, float radius_m, PieceVisitor *visit,
                             void *context);

/// Gives a lump to the piece in a slot, or with slot 0 to the cell that it lies in. False if it became dust.
bool fray_solids_insert(Solids *solids, uint32_t slot, Lump *lump);

/// Takes a lump from its piece.
void fray_solids_extract(Solids *solids, Lump *lump);
void fray_solids_crumble(Solids *solids, Lump *lump);

/// Makes one piece of lumps that have none, moving as `source` does. NULL if they became dust.
Piece *fray_solids_set_loose(Solids *solids, Lump *const *lumps, size_t count, FrayPieceKind kind,
                             const FrayPiece *source);

/// Removes a piece. Its lumps become dust.
void fray_solids_remove(Solids *solids, Piece *piece);
void fray_solids_move(Solids *solids, Piece *piece, const FrayMotion *motion);

/// Adds to a loose piece's velocity and spin, and wakes it.
void fray_solids_push(Solids *solids, Piece *piece, Vec3 velocity, Vec3 spin);

/// Works out again which of a lump's faces are hidden.
void fray_solids_review_faces(Solids *solids, Lump *lump);

/// Lists a piece for fray_solids_measure, which also reports it, or removes it if it is empty.
void fray_solids_touch(Solids *solids, uint32_t slot);
void fray_solids_measure(Solids *solids);

void fray_solids_report(Solids *solids, FrayBreak event);
void fray_solids_forget_news(Solids *solids);
FrayTally fray_solids_tally(const Solids *solids);

// build.c. No batch may be running.

bool fray_solids_add_material(Solids *solids, const FrayMaterialDef *def, int *material, FrayError *error);
bool fray_solids_add(Solids *solids, const FraySolidDef *def, FrayError *error);
bool fray_solids_carve(Solids *solids, const FrayShape *shape, FrayError *error);

// keep.c

void fray_solids_keep(Archive *archive, Solids *solids);

// trace.c

typedef struct SolidHit {
    Piece *piece;
    Lump *lump;
    float distance_m;
    Vec3 normal;
} SolidHit;

typedef enum TraceFilter { TRACE_ALL, TRACE_OPAQUE, TRACE_COVER } TraceFilter;

bool fray_solids_trace(const Solids *solids, Vec3 origin, Vec3 direction, float reach_m, TraceFilter filter,
                       SolidHit *hit);

// strikes.c: from damage to cuts.

void fray_solids_blast(Solids *solids, Vec3 from, Vec3 to, float radius_m, bool crushes);

/// Returns how far the round got. It goes through panes.
float fray_solids_shoot(Solids *solids, Vec3 origin, Vec3 direction, float reach_m, float bite_m);
void fray_solids_crash(Solids *solids, Piece *piece, Vec3 point, float speed_mps);

/// Queues the shattering of a pane, unless it has already gone.
void fray_solids_shatter(Solids *solids, uint32_t pane, Vec3 point, Vec3 direction, float speed_mps);

// batch.c: when cuts are made.

void fray_solids_queue(Solids *solids, Cut cut);
void fray_solids_step(Solids *solids);

/// Whether the next step need not wait for a job.
bool fray_solids_is_ready(const Solids *solids);
void fray_solids_flush(Solids *solids);
void fray_batch_destroy(Solids *solids, Batch *batch);

// surface.c and colliders.c. False if out of memory.

bool fray_piece_mesh(const Piece *piece, FraySolidMesh *mesh);
bool fray_piece_colliders(const Piece *piece, FrayColliders *colliders);
