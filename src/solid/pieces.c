// The store of pieces: their ids, the grid of cells, and the news of what became of them.
#include "solid/solids.h"

#include <string.h>

Solids *fray_solids_create(FrayJobs *jobs, FrayError *error) {
    static const FrayMaterialDef built_in[FRAY_BUILT_IN_MATERIALS] = {
        [FRAY_STONE] = {FRAY_FRACTURE_LUMPS, 2200, .reach = 1, .shard_m = 0.4f, .bounce = 0.1f},
        [FRAY_WOOD] = {FRAY_FRACTURE_SPLINTERS, 600, .reach = 1, .shard_m = 0.14f, .bounce = 0.25f},
        [FRAY_METAL] = {FRAY_FRACTURE_PLATES, 7800, .reach = 0.6f, .shard_m = 0.7f, .bounce = 0.55f},
        [FRAY_GLASS] = {FRAY_FRACTURE_PANE, 2500, .reach = 2.5f, .shard_m = 0.2f, .bounce = 0.15f},
    };
    Solids *solids = FRAY_NEW(Solids, error);
    if (!solids)
        return NULL;
    memcpy(solids->materials, built_in, sizeof built_in);
    solids->material_count = FRAY_BUILT_IN_MATERIALS;
    solids->jobs = jobs;
    solids->extent = EMPTY_AABB;
    if (fray_list_push(&solids->pieces, (Piece){0}) && fray_list_push(&solids->bounds, (Bounds){0}))
        return solids;
    fray_solids_destroy(solids);
    fray_fail_memory(error);
    return NULL;
}

void fray_solids_destroy(Solids *solids) {
    if (!solids)
        return;
    fray_batch_destroy(solids, solids->batch);
    for (size_t slot = 0; slot < solids->pieces.count; slot++)
        fray_lumps_destroy(&solids->pieces.items[slot].lumps);
    free(solids->solids.items);
    free(solids->pieces.items);
    free(solids->bounds.items);
    free(solids->cuts.items);
    free(solids->news.items);
    free(solids->breaks.items);
    free(solids);
}

Piece *fray_solids_piece(const Solids *solids, FrayPieceId id) {
    uint32_t slot = fray_piece_slot(id);
    return id && slot < solids->pieces.count && solids->pieces.items[slot].info.id == id ? &solids->pieces.items[slot]
                                                                                         : NULL;
}

CellKey fray_cell_at(Point point) {
    Point at = point_scale(point, 1 / FRAY_SOLID_CELL_M);
    return (CellKey){(int)floor(at.x), (int)floor(at.y), (int)floor(at.z)};
}

static uint32_t bucket_of(CellKey cell) {
    return ((uint32_t)cell.x * 73856093u ^ (uint32_t)cell.y * 19349663u ^ (uint32_t)cell.z * 83492791u) % CELL_BUCKETS;
}

Piece *fray_solids_cell(const Solids *solids, CellKey cell) {
    for (uint32_t slot = solids->buckets[bucket_of(cell)]; slot; slot = solids->pieces.items[slot].next) {
        Piece *piece = &solids->pieces.items[slot];
        if (piece->cell.x == cell.x && piece->cell.y == cell.y && piece->cell.z == cell.z)
            return piece;
    }
    return NULL;
}

static bool is_between(CellKey cell, CellKey low, CellKey high) {
    return cell.x >= low.x && cell.x <= high.x && cell.y >= low.y && cell.y <= high.y && cell.z >= low.z &&
           cell.z <= high.z;
}

void fray_solids_visit_cells(const Solids *solids, Aabb box, PieceVisitor *visit, void *context) {
    box = aabb_grown(box, TOUCHING_M);
    CellKey low = fray_cell_at(box.low), high = fray_cell_at(box.high);
    if (box_volume(aabb_grown(box, FRAY_SOLID_CELL_M / 2)) > 64 * (double)solids->pieces.count) { // Mostly empty space.
        for (Piece *piece = solids->pieces.items; piece < solids->pieces.items + solids->pieces.count; piece++)
            if (piece->info.id && piece->info.kind == FRAY_PIECE_STANDING && is_between(piece->cell, low, high))
                visit(context, piece);
        return;
    }
    for (int y = low.y; y <= high.y; y++)
        for (int z = low.z; z <= high.z; z++)
            for (int x = low.x; x <= high.x; x++) {
                Piece *piece = fray_solids_cell(solids, (CellKey){x, y, z});
                if (piece)
                    visit(context, piece);
            }
}

void fray_solids_visit_loose(const Solids *solids, Vec3 from, Vec3 to, float radius_m, PieceVisitor *visit,
                             void *context) {
    Vec3 middle = v3_lerp(from, to, 0.5f);
    float half_m = v3_distance(from, middle) + radius_m;
    for (size_t slot = 1; slot < solids->bounds.count; slot++) {
        Bounds bounds = solids->bounds.items[slot];
        Vec3 offset = v3_sub(bounds.centre, middle);
        if (v3_dot(offset, offset) < (half_m + bounds.radius_m) * (half_m + bounds.radius_m) && bounds.radius_m > 0 &&
            v3_distance(nearest_on_line(from, to, bounds.centre), bounds.centre) < radius_m + bounds.radius_m)
            visit(context, &solids->pieces.items[slot]);
    }
}

static void announce(Solids *solids, Piece *piece, FrayPieceChange change) {
    if (!piece->news && solids_got(solids, fray_list_push(&solids->news, (FrayPieceNews){piece->info.id, 0})))
        piece->news = (uint32_t)solids->news.count;
    if (piece->news)
        solids->news.items[piece->news - 1].changes |= change;
}

void fray_solids_forget_news(Solids *solids) {
    for (size_t i = 0; i < solids->news.count; i++)
        solids->pieces.items[fray_piece_slot(solids->news.items[i].id)].news = 0;
    solids->news.count = solids->breaks.count = 0;
}

void fray_solids_report(Solids *solids, FrayBreak event) {
    solids_got(solids, fray_list_push(&solids->breaks, event));
}

static Piece *add_piece(Solids *solids, FrayPieceKind kind) {
    uint32_t slot = solids->free_slot;
    if (!slot) {
        if (!solids_got(solids, fray_list_reserve(&solids->bounds, 1) && fray_list_push(&solids->pieces, (Piece){0})))
            return NULL;
        slot = (uint32_t)solids->bounds.count;
        solids->bounds.items[solids->bounds.count++] = (Bounds){0};
    }
    Piece *piece = &solids->pieces.items[slot];
    solids->free_slot = piece->next;
    uint32_t generation = piece->generation + 1;
    *piece = (Piece){
        {.id = (FrayPieceId)generation << 32 | slot, kind}, .generation = generation, .listing = piece->listing};
    solids->counts[kind]++;
    announce(solids, piece, FRAY_PIECE_ADDED);
    return piece;
}

static Piece *cell_for(Solids *solids, const Lump *lump) {
    CellKey cell = fray_cell_at(lump->centre);
    Piece *piece = fray_solids_cell(solids, cell);
    solids->extent = aabb_union(solids->extent, lump->box);
    if (piece || !(piece = add_piece(solids, FRAY_PIECE_STANDING)))
        return piece;
    piece->cell = cell;
    piece->next = solids->buckets[bucket_of(cell)];
    solids->buckets[bucket_of(cell)] = fray_piece_slot(piece->info.id);
    piece->info.origin =
        v3_scale(v3((float)cell.x + 0.5f, (float)cell.y + 0.5f, (float)cell.z + 0.5f), FRAY_SOLID_CELL_M);
    piece->info.motion = (FrayMotion){{piece->info.origin, NO_ROTATION}, .resting = true};
    return piece;
}

void fray_solids_remove(Solids *solids, Piece *piece) {
    uint32_t slot = fray_piece_slot(piece->info.id);
    for (size_t i = 0; i < piece->lumps.count; i++)
        fray_solids_crumble(solids, piece->lumps.items[i]);
    free(piece->lumps.items);
    announce(solids, piece, FRAY_PIECE_REMOVED);
    if (piece->info.kind == FRAY_PIECE_STANDING) {
        uint32_t *link = &solids->buckets[bucket_of(piece->cell)];
        while (*link != slot)
            link = &solids->pieces.items[*link].next;
        *link = piece->next;
    }
    solids->counts[piece->info.kind]--;
    solids->bounds.items[slot].radius_m = 0;
    *piece = (Piece){.generation = piece->generation, .next = solids->free_slot, .listing = piece->listing};
    solids->free_slot = slot;
}

void fray_solids_crumble(Solids *solids, Lump *lump) {
    solids->dust_m3 += lump->volume_m3;
    fray_lump_destroy(lump);
}

void fray_solids_touch(Solids *solids, uint32_t slot) {
    Piece *piece = &solids->pieces.items[slot];
    piece->is_stale = true;
    if (piece->listing.is_listed)
        return;
    piece->listing = (Listing){true, solids->stale_slot};
    solids->stale_slot = slot;
}

bool fray_solids_insert(Solids *solids, uint32_t slot, Lump *lump) {
    Piece *piece = slot ? &solids->pieces.items[slot] : cell_for(solids, lump);
    if (piece)
        fray_solids_touch(solids, fray_piece_slot(piece->info.id));
    if (!piece || !solids_got(solids, fray_list_push(&piece->lumps, lump))) {
        fray_solids_crumble(solids, lump);
        return false;
    }
    lump->piece = fray_piece_slot(piece->info.id);
    lump->place = (uint32_t)piece->lumps.count - 1;
    return true;
}

void fray_solids_extract(Solids *solids, Lump *lump) {
    Lumps *lumps = &solids->pieces.items[lump->piece].lumps;
    lumps->items[lump->place] = lumps->items[--lumps->count];
    lumps->items[lump->place]->place = lump->place;
    fray_solids_touch(solids, lump->piece);
    lump->piece = 0;
}

void fray_solids_review_faces(Solids *solids, Lump *lump) {
    float covered_m2[MAX_FACES];
    memset(covered_m2, 0, (size_t)lump->face_count * sizeof *covered_m2);
    for (const Joint *joint = lump->joints.items; joint && joint < lump->joints.items + lump->joints.count; joint++)
        if (!solids_is_pane(solids, joint->other) || solids_is_pane(solids, lump))
            covered_m2[joint->face] += joint->area_m2;
    for (int i = 0; i < lump->face_count; i++) {
        LumpFace *face = &lump->faces[i];
        bool is_hidden = covered_m2[i] > 0 && covered_m2[i] > face->area_m2 * 0.9999f - 3 * LEAST_JOINT_M2;
        if (is_hidden != face->is_hidden && lump->piece)
            fray_solids_touch(solids, lump->piece);
        face->is_hidden = is_hidden;
    }
}

/// Its mass, size and main solid.
static void weigh(const Solids *solids, Piece *piece) {
    FrayPiece *info = &piece->info;
    double mass_kg = 0, largest_m3 = 0, farthest = 0;
    info->volume_m3 = 0;
    for (size_t i = 0; i < piece->lumps.count; i++) {
        const Lump *lump = piece->lumps.items[i];
        info->volume_m3 += lump->volume_m3;
        mass_kg += lump->volume_m3 * solids_material(solids, lump->solid)->density_kg_m3;
        info->solid = lump->volume_m3 > largest_m3 ? lump->solid : info->solid;
        largest_m3 = max_double(largest_m3, lump->volume_m3);
        for (int c = 0; info->kind != FRAY_PIECE_STANDING && c < lump->corner_count; c++) {
            Point offset = point_sub(lump->corners[c].point, point_of(info->origin));
            farthest = max_double(farthest, point_dot(offset, offset));
        }
    }
    info->mass_kg = (float)mass_kg;
    info->bounce = solids_material(solids, info->solid)->bounce;
    info->radius_m = info->kind == FRAY_PIECE_STANDING ? FRAY_SOLID_CELL_M * 0.867f : (float)sqrt(farthest) + 1e-4f;
    info->revision++;
}

void fray_solids_measure(Solids *solids) {
    while (solids->stale_slot) {
        Piece *piece = &solids->pieces.items[solids->stale_slot];
        solids->stale_slot = piece->listing.next;
        piece->listing.is_listed = false;
        if (!piece->is_stale)
            continue;
        piece->is_stale = false;
        if (piece->lumps.count == 0) {
            fray_solids_remove(solids, piece);
            continue;
        }
        weigh(solids, piece);
        announce(solids, piece, FRAY_PIECE_RESHAPED);
    }
}

Piece *fray_solids_set_loose(Solids *solids, Lump *const *lumps, size_t count, FrayPieceKind kind,
                             const FrayPiece *source) {
    FrayPiece from = *source;
    Lump **items = malloc(count * sizeof *items); // NOLINT(bugprone-sizeof-expression): they are pointers
    Piece *piece = solids_got(solids, items) ? add_piece(solids, kind) : NULL;
    if (!piece) {
        for (size_t i = 0; i < count; i++)
            fray_solids_crumble(solids, lumps[i]);
        free(items);
        return NULL;
    }
    Point moment = {0};
    double mass_kg = 0;
    for (size_t i = 0; i < count; i++) {
        Lump *lump = items[i] = lumps[i];
        double lump_kg = lump->volume_m3 * solids_material(solids, lump->solid)->density_kg_m3;
        moment = point_along(moment, lump->centre, lump_kg);
        mass_kg += lump_kg;
        fray_solids_review_faces(solids, lump);
        lump->piece = fray_piece_slot(piece->info.id);
        lump->place = (uint32_t)i;
    }
    piece->lumps = (Lumps){items, count, count};
    piece->info.origin = point_to_v3(point_scale(moment, 1 / mass_kg));
    weigh(solids, piece);
    Vec3 position = piece_to_world(&from, point_of(piece->info.origin));
    fray_solids_move(
        solids, piece,
        &(FrayMotion){
            {position, from.motion.pose.rotation}, motion_at(&from.motion, position), from.motion.spin, false});
    return piece;
}

void fray_solids_move(Solids *solids, Piece *piece, const FrayMotion *motion) {
    if (piece->info.motion.resting && !motion->resting)
        announce(solids, piece, FRAY_PIECE_WOKEN);
    piece->info.motion = *motion;
    solids->bounds.items[fray_piece_slot(piece->info.id)] = (Bounds){motion->pose.position, piece->info.radius_m};
}

void fray_solids_push(Solids *solids, Piece *piece, Vec3 velocity, Vec3 spin) {
    FrayMotion *motion = &piece->info.motion;
    *motion = (FrayMotion){motion->pose, v3_add(motion->velocity, velocity), v3_add(motion->spin, spin), false};
    announce(solids, piece, FRAY_PIECE_WOKEN);
}

FrayTally fray_solids_tally(const Solids *solids) {
    FrayTally tally = {.built_m3 = solids->built_m3,
                       .dust_m3 = solids->dust_m3,
                       .cells = solids->counts[FRAY_PIECE_STANDING],
                       .falling = solids->counts[FRAY_PIECE_FALLING],
                       .shards = solids->counts[FRAY_PIECE_SHARD],
                       .solids = (uint32_t)solids->solids.count};
    double *const volumes[] = {&tally.standing_m3, &tally.falling_m3, &tally.shards_m3};
    for (const Piece *piece = solids->pieces.items; piece < solids->pieces.items + solids->pieces.count; piece++) {
        *volumes[piece->info.kind] += piece->info.volume_m3;
        tally.moving += piece->info.id && !piece->info.motion.resting;
    }
    return tally;
}
