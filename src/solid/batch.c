// When cuts are made: one batch runs at a time, and lands on a tick fixed by its size.
#include "solid/batch.h"

/// With more cuts waiting, all are made at once.
enum { MOST_WAITING = 64 };

/// A batch is given a tick, and another for each so many lumps.
enum { CLAIMS_A_TICK = 64 };

/// The most that any material's hole reaches, in radii.
#define WIDEST_HOLE 2.1f

typedef struct Claiming {
    Solids *solids;
    Batch *batch;
    const Cut *cut;
} Claiming;

/// The piece's place among the batch's sources, which it joins if need be; -1 if out of memory.
static int source_of(Batch *batch, const Piece *piece) {
    if (piece->info.kind == FRAY_PIECE_STANDING)
        return 0;
    for (size_t i = batch->sources.count - 1; i > 0; i--)
        if (batch->sources.items[i].id == piece->info.id)
            return (int)i;
    return fray_list_push(&batch->sources, piece->info) ? (int)batch->sources.count - 1 : -1;
}

static void claim_in(void *context, Piece *piece) {
    Claiming *claiming = context;
    Batch *batch = claiming->batch;
    for (size_t i = 0; piece_can_be_cut(&piece->info) && i < piece->lumps.count; i++) {
        Lump *lump = piece->lumps.items[i];
        if (lump->claim || !fray_cut_may_reach(claiming->solids, claiming->cut, &piece->info, lump))
            continue;
        int source = source_of(batch, piece);
        if (!solids_got(claiming->solids,
                        source >= 0 && fray_list_reserve(&batch->kept, 1) &&
                            fray_list_push(&batch->claims, (Claim){lump, .source = (uint32_t)source})))
            return;
        lump->claim = (uint32_t)batch->claims.count;
        batch->kept.items[batch->kept.count++] = (Fragment){lump, .claim = lump->claim - 1};
    }
}

static void claim(Solids *solids, Batch *batch, const Cut *cut) {
    Claiming claiming = {solids, batch, cut};
    if (cut->kind == CUT_SHATTER) {
        fray_solids_visit_cells(solids, solids->solids.items[cut->solid].box, claim_in, &claiming);
        return;
    }
    float reach = 1.2f;
    for (const FrayMaterialDef *def = solids->materials; def < solids->materials + solids->material_count; def++)
        reach = def->fracture == FRAY_FRACTURE_PANE ? reach : max_float(reach, def->reach);
    float reach_m = cut->radius_m * reach * WIDEST_HOLE;
    Aabb line = aabb_with(aabb_with(EMPTY_AABB, point_of(cut->from)), point_of(cut->to));
    fray_solids_visit_cells(solids, aabb_grown(line, reach_m), claim_in, &claiming);
    fray_solids_visit_loose(solids, cut->from, cut->to, reach_m, claim_in, &claiming);
}

/// With no cuts, a batch still checks what is unproven as it lands.
static void start(Solids *solids) {
    Batch *batch = calloc(1, sizeof *batch);
    FrayPiece standing = {.kind = FRAY_PIECE_STANDING, .motion.pose.rotation = NO_ROTATION};
    if (!solids_got(solids, batch && fray_list_push(&batch->sources, standing) &&
                                fray_list_reserve(&batch->cuts, solids->cuts.count))) {
        fray_batch_destroy(solids, batch);
        solids->cuts.count = 0;
        return;
    }
    batch->solids = solids;
    for (size_t i = 0; i < solids->cuts.count; i++) {
        batch->cuts.items[batch->cuts.count++] = solids->cuts.items[i];
        claim(solids, batch, &solids->cuts.items[i]);
    }
    solids->cuts.count = 0;
    batch->end = batch->kept.count;
    batch->ticks_left = 1 + (int)batch->claims.count / CLAIMS_A_TICK;
    batch->job = (FrayJob){.step = fray_batch_work, .state = batch};
    solids->batch = batch;
    fray_jobs_submit(solids->jobs, &batch->job);
}

void fray_batch_destroy(Solids *solids, Batch *batch) {
    if (!batch)
        return;
    fray_jobs_finish(solids->jobs, &batch->job);
    for (size_t i = 0; i < batch->kept.count; i++)
        if (batch->kept.items[i].lump != batch->claims.items[batch->kept.items[i].claim].lump)
            fray_lump_destroy(batch->kept.items[i].lump);
    for (size_t i = 0; i < batch->shards.count; i++)
        fray_lump_destroy(batch->shards.items[i].lump);
    void *const lists[] = {batch->cuts.items,    batch->sources.items,  batch->claims.items,  batch->kept.items,
                           batch->taken.items,   batch->breaking.items, batch->scratch.items, batch->shards.items,
                           batch->craters.items, batch->sites.items};
    for (int i = 0; i < COUNT_OF(lists); i++)
        free(lists[i]);
    free(batch);
}

static void land(Solids *solids) {
    Batch *batch = solids->batch;
    solids->batch = NULL;
    fray_jobs_finish(solids->jobs, &batch->job);
    fray_batch_land(solids, batch);
    fray_batch_destroy(solids, batch);
}

void fray_solids_step(Solids *solids) {
    if (solids->batch && --solids->batch->ticks_left == 0)
        land(solids);
    if (!solids->batch && (solids->cuts.count || solids->is_unproven))
        start(solids);
}

bool fray_solids_is_ready(const Solids *solids) {
    return !solids->batch || solids->batch->ticks_left > 1 || fray_jobs_is_done(solids->jobs, &solids->batch->job);
}

void fray_solids_flush(Solids *solids) {
    while (solids->batch || solids->cuts.count)
        (solids->batch ? land : start)(solids);
}

void fray_solids_queue(Solids *solids, Cut cut) {
    if (solids_got(solids, fray_list_push(&solids->cuts, cut)) && solids->cuts.count > MOST_WAITING &&
        cut.kind != CUT_SHATTER)
        fray_solids_flush(solids);
}
