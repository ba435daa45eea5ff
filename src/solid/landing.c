// Landing a batch: fragments replace the lumps that were cut, and whatever that frees becomes a piece.
#include "solid/batch.h"

/// At most this share of what a blast takes from stone becomes dust.
#define DUST_SHARE 0.015

/// Anything smaller that comes loose is a shard.
#define LEAST_FALLING_M3 0.05

/// This many go at once when there are too many shards.
enum { SHARDS_CLEARED = 256 };

typedef struct Landing {
    Solids *solids;
    Batch *batch;
    Lumps seeds;   ///< Every lump that has lost a neighbour, or is new.
    Lumps freed;   ///< They have no piece yet.
    Lumps grouped; ///< The same, in runs that are joined.
    FRAY_LIST(size_t) group_ends;
    double dust_allowed_m3;
} Landing;

/// Links count from 1, through the fragments that were kept and then those of shards.
static Fragment *fragment_at(Batch *batch, uint32_t link) {
    if (link > batch->kept.count)
        return &batch->shards.items[link - 1 - batch->kept.count];
    return link ? &batch->kept.items[link - 1] : NULL;
}

static void chain(Batch *batch) {
    for (uint32_t link = 1; link <= batch->kept.count + batch->shards.count; link++) {
        Fragment *fragment = fragment_at(batch, link);
        Claim *claim = &batch->claims.items[fragment->claim];
        if (!fragment->lump || !claim->is_cut)
            continue;
        fragment->next = claim->first_fragment;
        claim->first_fragment = link;
    }
}

static void join_to_chain(Landing *landing, const Fragment *fragment, uint32_t link) {
    for (const Fragment *other; (other = fragment_at(landing->batch, link)); link = other->next)
        if (other->site == fragment->site)
            solids_got(landing->solids, fray_lump_join(fragment->lump, other->lump));
}

static const Claim *cut_claim_of(const Batch *batch, const Lump *lump) {
    return lump->claim && batch->claims.items[lump->claim - 1].is_cut ? &batch->claims.items[lump->claim - 1] : NULL;
}

/// A fragment can only touch its siblings, and what its lump touched. So the cost is the same in a crowded cell.
static void join_fragments(Landing *landing, const Claim *claim) {
    Batch *batch = landing->batch;
    size_t joint_count = claim->lump->joints.count;
    for (const Fragment *own = fragment_at(batch, claim->first_fragment); own; own = fragment_at(batch, own->next)) {
        join_to_chain(landing, own, own->next);
        Aabb reach = aabb_grown(own->lump->box, TOUCHING_M);
        for (size_t i = 0; i < joint_count; i++) {
            Lump *neighbour = claim->lump->joints.items[i].other;
            const Claim *theirs = cut_claim_of(batch, neighbour);
            if (theirs && theirs > claim && aabb_overlaps(reach, neighbour->box))
                join_to_chain(landing, own, theirs->first_fragment);
            else if (!theirs && !own->site)
                solids_got(landing->solids, fray_lump_join(own->lump, neighbour));
        }
    }
}

static void sow(Landing *landing, Lump *lump) {
    solids_got(landing->solids, fray_list_push(&landing->seeds, lump));
}

static void replace(Landing *landing, const Claim *claim) {
    Lump *lump = claim->lump;
    for (size_t i = 0; i < lump->joints.count; i++)
        if (!cut_claim_of(landing->batch, lump->joints.items[i].other))
            sow(landing, lump->joints.items[i].other);
    for (Fragment *own = fragment_at(landing->batch, claim->first_fragment); own;
         own = fragment_at(landing->batch, own->next))
        if (!own->site && fray_solids_insert(landing->solids, lump->piece, own->lump))
            sow(landing, own->lump);
    fray_solids_extract(landing->solids, lump);
}

static void apply_cuts(Landing *landing) {
    Batch *batch = landing->batch;
    chain(batch);
    for (size_t i = 0; i < batch->claims.count; i++)
        if (batch->claims.items[i].is_cut)
            join_fragments(landing, &batch->claims.items[i]);
    for (size_t i = 0; i < batch->claims.count; i++)
        if (batch->claims.items[i].is_cut)
            replace(landing, &batch->claims.items[i]);
    for (size_t i = 0; i < batch->claims.count; i++) {
        Claim *claim = &batch->claims.items[i];
        claim->lump->claim = 0;
        if (claim->is_cut)
            fray_lump_destroy(claim->lump);
    }
    batch->kept.count = 0;
    for (size_t i = 0; i < landing->seeds.count; i++)
        fray_solids_review_faces(landing->solids, landing->seeds.items[i]);
}

static void group_freed(Landing *landing) {
    Lumps *grouped = &landing->grouped;
    uint64_t mark = ++landing->solids->mark;
    for (size_t i = 0, next = 0; i < landing->freed.count; i++) {
        if (landing->freed.items[i]->mark == mark)
            continue;
        grouped->items[grouped->count] = landing->freed.items[i];
        grouped->items[grouped->count++]->mark = mark;
        while (next < grouped->count) {
            const Lump *lump = grouped->items[next++];
            for (size_t j = 0; j < lump->joints.count; j++)
                if (lump->joints.items[j].other->mark != mark) {
                    grouped->items[grouped->count] = lump->joints.items[j].other;
                    grouped->items[grouped->count++]->mark = mark;
                }
        }
        landing->group_ends.items[landing->group_ends.count++] = grouped->count;
    }
}

static bool becomes_dust(Landing *landing, const Lump *lump, double volume_m3) {
    FrayFracture fracture = solids_material(landing->solids, lump->solid)->fracture;
    if (volume_m3 >= CRUMB_M3 || fracture != FRAY_FRACTURE_LUMPS)
        return volume_m3 < (fracture == FRAY_FRACTURE_PANE ? GLASS_CRUMB_M3 : CRUMB_M3);
    if (volume_m3 > landing->dust_allowed_m3)
        return false;
    landing->dust_allowed_m3 -= volume_m3;
    return true;
}

static void set_loose(Landing *landing, Lump **lumps, size_t count, const FrayPiece *source, uint32_t site) {
    Solids *solids = landing->solids;
    double volume_m3 = 0;
    for (size_t i = 0; i < count; i++)
        volume_m3 += lumps[i]->volume_m3;
    FrayBreak event = {FRAY_BREAK_CRUMB, piece_to_world(source, lumps[0]->centre), .volume_m3 = (float)volume_m3,
                       lumps[0]->solid};
    if (becomes_dust(landing, lumps[0], volume_m3)) {
        for (size_t i = 0; i < count; i++)
            fray_solids_crumble(solids, lumps[i]);
        fray_solids_report(solids, event);
        return;
    }
    bool is_shard = site || source->kind == FRAY_PIECE_SHARD || volume_m3 < LEAST_FALLING_M3;
    Piece *piece =
        fray_solids_set_loose(solids, lumps, count, is_shard ? FRAY_PIECE_SHARD : FRAY_PIECE_FALLING, source);
    if (piece && site) {
        fray_launch_shard(solids, landing->batch, piece, site - 1);
    } else if (piece && !is_shard && source->kind == FRAY_PIECE_STANDING) {
        fray_topple(solids, landing->batch, piece);
        event.kind = FRAY_BREAK_LOOSE;
        fray_solids_report(solids, event);
    }
}

/// Makes a piece of each joined group of the freed lumps.
static void loosen(Landing *landing, const FrayPiece *source, uint32_t site) {
    size_t count = landing->freed.count;
    landing->grouped.count = landing->group_ends.count = 0;
    if (solids_got(landing->solids,
                   fray_list_reserve(&landing->grouped, count) && fray_list_reserve(&landing->group_ends, count)))
        group_freed(landing);
    else
        for (size_t i = 0; i < count; i++)
            fray_solids_crumble(landing->solids, landing->freed.items[i]);
    for (size_t i = 0, first = 0; i < landing->group_ends.count; first = landing->group_ends.items[i++])
        set_loose(landing, landing->grouped.items + first, landing->group_ends.items[i] - first, source, site);
    landing->freed.count = 0;
}

static void loosen_standing(Landing *landing) {
    Solids *solids = landing->solids;
    for (size_t slot = 1; solids->is_unproven && slot < solids->pieces.count; slot++) {
        const Piece *piece = &solids->pieces.items[slot];
        for (size_t i = 0; piece->info.kind == FRAY_PIECE_STANDING && i < piece->lumps.count; i++)
            sow(landing, piece->lumps.items[i]);
    }
    solids->is_unproven = false;
    fray_solids_find_loose(solids, &landing->seeds, &landing->freed);
    for (size_t i = 0; i < landing->batch->cuts.count; i++)
        fray_solids_crush_necks(solids, &landing->batch->cuts.items[i], &landing->seeds);
    loosen(landing, &landing->batch->sources.items[0], 0);
}

/// A loose piece that was cut has a new centre of mass, and may be in parts. New pieces take its place.
static void renew(Landing *landing, const FrayPiece *source) {
    Piece *piece = fray_solids_piece(landing->solids, source->id);
    if (!piece || !piece->is_stale)
        return;
    free(landing->freed.items);
    landing->freed = piece->lumps;
    piece->lumps = (Lumps){0};
    for (size_t i = 0; i < landing->freed.count; i++)
        landing->freed.items[i]->piece = 0;
    fray_solids_remove(landing->solids, piece);
    loosen(landing, source, 0);
}

/// The fragments of a site lie together in the list.
static void loosen_shards(Landing *landing) {
    Batch *batch = landing->batch;
    for (size_t first = 0, end = 0; first < batch->shards.count; first = end) {
        const Fragment *shard = &batch->shards.items[first];
        while (end < batch->shards.count && batch->shards.items[end].site == shard->site)
            end++;
        bool has_room = solids_got(landing->solids, fray_list_reserve(&landing->freed, end - first));
        for (size_t i = first; i < end; i++)
            if (has_room)
                landing->freed.items[landing->freed.count++] = batch->shards.items[i].lump;
            else
                fray_solids_crumble(landing->solids, batch->shards.items[i].lump);
        loosen(landing, &batch->sources.items[batch->claims.items[shard->claim].source], shard->site);
    }
    batch->shards.count = 0;
}

static void report_craters(Landing *landing) {
    const Batch *batch = landing->batch;
    bool has_blast = false;
    for (size_t i = 0, next = 0; i < batch->cuts.count; i++) {
        const Cut *cut = &batch->cuts.items[i];
        FrayBreak bite = {FRAY_BREAK_BITE, cut->from, cut->direction, 0, cut->solid};
        for (; next < batch->craters.count && batch->craters.items[next].cut == i; next++) {
            const Crater *crater = &batch->craters.items[next];
            bite.volume_m3 += (float)crater->volume_m3;
            if (crater->site_count)
                fray_solids_report(landing->solids,
                                   (FrayBreak){cut->kind == CUT_BLAST ? FRAY_BREAK_BLAST : FRAY_BREAK_SHATTER,
                                               piece_to_world(&batch->sources.items[crater->source], crater->centre),
                                               fray_crater_mouth(batch, crater), (float)crater->volume_m3,
                                               crater->solid});
            if (solids_material(landing->solids, crater->solid)->fracture == FRAY_FRACTURE_LUMPS)
                landing->dust_allowed_m3 += DUST_SHARE * crater->volume_m3;
        }
        if (cut->kind == CUT_BITE || cut->kind == CUT_CHIP)
            fray_solids_report(landing->solids, bite);
        has_blast |= cut->kind == CUT_BLAST;
    }
    landing->dust_allowed_m3 = has_blast ? landing->dust_allowed_m3 : INFINITY;
}

static int compare_size(const void *a, const void *b) {
    const FrayPiece *first = &(*(Piece *const *)a)->info, *second = &(*(Piece *const *)b)->info;
    if (first->volume_m3 != second->volume_m3)
        return first->volume_m3 < second->volume_m3 ? -1 : 1;
    return (first->id > second->id) - (first->id < second->id);
}

static void clear_smallest_shards(Solids *solids) {
    FRAY_LIST(Piece *) shards = {0};
    if (!solids_got(solids, fray_list_reserve(&shards, solids->pieces.count)) || !shards.items)
        return;
    for (Piece *piece = solids->pieces.items; piece < solids->pieces.items + solids->pieces.count; piece++)
        if (piece->info.kind == FRAY_PIECE_SHARD)
            shards.items[shards.count++] = piece;
    qsort(shards.items, shards.count, sizeof(Piece *), compare_size);
    for (size_t i = 0; i + FRAY_MAX_SHARDS - SHARDS_CLEARED < shards.count; i++)
        fray_solids_remove(solids, shards.items[i]);
    free(shards.items);
}

void fray_batch_land(Solids *solids, Batch *batch) {
    Landing landing = {.solids = solids, .batch = batch};
    solids->dust_m3 += batch->dust_m3;
    solids->is_starved |= batch->is_starved;
    for (size_t i = 1; i < batch->sources.count; i++) // They have moved on since.
        batch->sources.items[i] = fray_solids_piece(solids, batch->sources.items[i].id)->info;
    report_craters(&landing);
    apply_cuts(&landing);
    loosen_standing(&landing);
    for (size_t i = 1; i < batch->sources.count; i++)
        renew(&landing, &batch->sources.items[i]);
    for (size_t i = 0; i < batch->cuts.count; i++)
        fray_shove(solids, &batch->cuts.items[i]);
    loosen_shards(&landing);
    fray_solids_measure(solids);
    if (solids->counts[FRAY_PIECE_SHARD] > FRAY_MAX_SHARDS)
        clear_smallest_shards(solids);
    free(landing.seeds.items);
    free(landing.freed.items);
    free(landing.grouped.items);
    free(landing.group_ends.items);
}
