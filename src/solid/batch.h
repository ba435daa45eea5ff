// A batch of cuts. It claims the lumps in their way, a job works out what is left of those, and the result lands.
// The job reads only shapes, which never change, so the result does not depend on when or where it ran.
#pragma once

#include "base/random.h"
#include "solid/solids.h"

enum { MAX_SITES = 40 };

/// Anything smaller may become dust.
#define CRUMB_M3 4e-4
#define GLASS_CRUMB_M3 1.5e-4

/// A shard that is smaller is only pushed about, and never cut again.
#define LEAST_CUT_SHARD_M3 0.25

/// A lump that the cuts may reach.
typedef struct Claim {
    Lump *lump;
    uint32_t source;
    bool is_cut;
    uint32_t first_fragment; ///< Once landing: one more than its place, or 0.
} Claim;

/// A claimed lump, or a part of one.
typedef struct Fragment {
    Lump *lump;
    uint32_t claim;
    uint32_t site; ///< One more than the place of the site whose shard it is part of; 0 if it stays.
    uint32_t next; ///< Of the same claim.
} Fragment;

/// A shard is the matter that is nearer to its site than to any other of its crater.
typedef struct Site {
    Point point;
    uint32_t crater;
} Site;

/// What one cut took from one source, in one material.
typedef struct Crater {
    uint32_t cut, source, solid;
    Point centre; ///< Of that matter.
    double volume_m3;
    uint32_t first_site, site_count;
} Crater;

typedef FRAY_LIST(Fragment) Fragments;

struct Batch {
    FrayJob job;
    int ticks_left;
    const Solids *solids;
    FRAY_LIST(Cut) cuts;
    FRAY_LIST(FrayPiece) sources; ///< The loose pieces as they were, after one for all that stands.
    FRAY_LIST(Claim) claims;

    size_t cut, cursor, end; ///< How far the job has got.
    Fragments kept;
    Fragments taken;    ///< By the current cut, and not yet given to a crater.
    Fragments breaking; ///< Those of the newest crater.
    uint32_t next_site;
    Lumps scratch;

    Fragments shards;
    FRAY_LIST(Crater) craters;
    FRAY_LIST(Site) sites;
    double dust_m3;
    bool is_starved;
};

static inline bool piece_can_be_cut(const FrayPiece *piece) {
    return piece->kind != FRAY_PIECE_SHARD || piece->volume_m3 >= LEAST_CUT_SHARD_M3;
}

/// How far from a cut's line it can take matter of a solid.
float fray_cut_reach_m(const Solids *solids, const Cut *cut, uint32_t solid);

/// Whether a cut may take any of a lump, which is in a piece.
bool fray_cut_may_reach(const Solids *solids, const Cut *cut, const FrayPiece *piece, const Lump *lump);

/// The same cut always gives the same numbers, so repeating it takes nothing more.
FrayRandom fray_cut_random(const Cut *cut, uint32_t salt);

/// The hole that a cut makes in a solid, where that lies in a piece.
void fray_cut_shape(const Solids *solids, const Cut *cut, const FrayPiece *piece, uint32_t solid, Cutter *cutter);

/// The job's step.
bool fray_batch_work(void *state);

/// Scatters the sites of the newest crater through the fragments that are breaking. Returns how many.
int fray_batch_scatter(const Batch *batch, Point *sites);

void fray_batch_land(Solids *solids, Batch *batch);

/// Takes each group that holds a seed and has no path to the ground out of its cells, and appends its lumps to `loose`.
/// Panes that have lost their hold are queued to shatter.
void fray_solids_find_loose(Solids *solids, const Lumps *seeds, Lumps *loose);

/// Queues the crushing of whatever, level with a cut and joined to a seed, is too slight for its load.
void fray_solids_crush_necks(Solids *solids, const Cut *cut, const Lumps *seeds);

// flight.c: how what has come loose starts to move.

/// Towards the open air, from the matter of a crater.
Vec3 fray_crater_mouth(const Batch *batch, const Crater *crater);
void fray_launch_shard(Solids *solids, const Batch *batch, Piece *shard, uint32_t site);

/// A slender part that is cut from its foot leans into the cut.
void fray_topple(Solids *solids, const Batch *batch, Piece *piece);

/// Throws what lies loose near a blast.
void fray_shove(Solids *solids, const Cut *cut);
