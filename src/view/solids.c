#include "view/solids.h"

#include "base/pose.h"
#include "view/view.h"

#include <string.h>

#define TILE_M 32.0f
#define HIGHEST_ROOF_M 90.0f

/// A batch is packed once a third of it, and this many vertices, are unused.
enum { LEAST_PACKED = 3000 };

static Range *range_in(PieceView *piece, int batch) {
    return batch == GLASS_BATCH ? &piece->glass : &piece->opaque;
}

static void pack(SolidView *view, int index) {
    SolidBatch *batch = &view->batches[index];
    SolidVertices packed = {0};
    if (!fray_list_reserve(&packed, batch->vertices.capacity) || !packed.items)
        return;
    for (PieceView *piece = view->pieces.items; piece < view->pieces.items + view->pieces.count; piece++) {
        Range *range = range_in(piece, index);
        if (range->count == 0 || range->batch != index)
            continue;
        memcpy(packed.items + packed.count, batch->vertices.items + range->first, range->count * sizeof(SolidVertex));
        range->first = packed.count;
        packed.count += range->count;
    }
    free(batch->vertices.items);
    batch->vertices = packed;
    batch->unused = 0;
    batch_touch(batch, 0, packed.count);
}

static void vacate(SolidView *view, Range *range) {
    SolidBatch *batch = &view->batches[range->batch];
    if (range->count == 0)
        return;
    memset(batch->vertices.items + range->first, 0, range->count * sizeof(SolidVertex));
    batch_touch(batch, range->first, range->first + range->count);
    batch->unused += range->count;
    range->count = 0;
}

static Range occupy(SolidView *view, int index, const SolidVertex *vertices, size_t count, const FrayPiece *piece) {
    SolidBatch *batch = &view->batches[index];
    if (count == 0 || !fray_list_reserve(&batch->vertices, count))
        return (Range){0};
    Vec3 at = piece->motion.pose.position, reach = v3(piece->radius_m, piece->radius_m, piece->radius_m);
    Vec3 low = v3_sub(at, reach), high = v3_add(at, reach);
    bool is_empty = batch->vertices.count == batch->unused;
    batch->low =
        is_empty ? low
                 : v3(min_float(batch->low.x, low.x), min_float(batch->low.y, low.y), min_float(batch->low.z, low.z));
    batch->high = is_empty ? high
                           : v3(max_float(batch->high.x, high.x), max_float(batch->high.y, high.y),
                                max_float(batch->high.z, high.z));
    Range range = {index, batch->vertices.count, count};
    memcpy(batch->vertices.items + range.first, vertices, count * sizeof *vertices);
    batch->vertices.count += count;
    batch_touch(batch, range.first, batch->vertices.count);
    return range;
}

/// Tiles repeat across the ground.
static int batch_for(const FrayPiece *piece) {
    Vec3 at = v3_scale(piece->motion.pose.position, 1 / TILE_M);
    return piece->motion.resting
               ? (floor_int(at.z) & (TILES_ACROSS - 1)) * TILES_ACROSS + (floor_int(at.x) & (TILES_ACROSS - 1))
               : MOVING_BATCH;
}

static void rehouse(SolidView *view, PieceView *own, const FrayPiece *piece) {
    Range old = own->opaque;
    if (old.count == 0 || old.batch == batch_for(piece))
        return;
    own->opaque = occupy(view, batch_for(piece), view->batches[old.batch].vertices.items + old.first, old.count, piece);
    vacate(view, &old);
    view->has_changed |= piece->kind == FRAY_PIECE_FALLING;
}

static void set_pose(SolidView *view, const PieceView *own, FrayPose pose) {
    Poses *poses = &view->poses;
    size_t slot = fray_piece_slot(own->id);
    poses->list.items[slot] = (PoseTexels){pose_to_world(pose, v3_scale(own->origin, -1)), .rotation = pose.rotation};
    poses->stale_first = poses->stale_end && poses->stale_first < slot ? poses->stale_first : slot;
    poses->stale_end = poses->stale_end > slot ? poses->stale_end : slot + 1;
}

static bool make_room(SolidView *view, uint32_t slot) {
    while (view->poses.list.count <= slot) {
        if (!fray_list_reserve(&view->poses.list, POSES_A_ROW) || !fray_list_reserve(&view->pieces, POSES_A_ROW) ||
            !fray_list_reserve(&view->moving, view->pieces.count + POSES_A_ROW - view->moving.count))
            return false;
        for (int i = 0; i < POSES_A_ROW; i++) {
            view->poses.list.items[view->poses.list.count++] = (PoseTexels){.rotation = NO_ROTATION};
            view->pieces.items[view->pieces.count++] = (PieceView){0};
        }
    }
    return true;
}

static void note_change(SolidView *view, const PieceView *own, bool stands) {
    int x = floor_int(own->origin.x / FRAY_SOLID_CELL_M) + SURVEY_CELLS / 2,
        z = floor_int(own->origin.z / FRAY_SOLID_CELL_M) + SURVEY_CELLS / 2;
    if (stands && x >= 0 && x < SURVEY_CELLS && z >= 0 && z < SURVEY_CELLS)
        view->needs_survey[z][x] = view->needs_any_survey = true;
    view->has_changed = true;
}

static void forget(SolidView *view, PieceView *own) {
    vacate(view, &own->opaque);
    vacate(view, &own->glass);
    *own = (PieceView){.is_listed = own->is_listed};
}

static void dress(SolidView *view, const FrayPiece *piece) {
    if (!make_room(view, fray_piece_slot(piece->id)) || !solid_view_dress(view, piece))
        return;
    PieceView *own = &view->pieces.items[fray_piece_slot(piece->id)];
    forget(view, own);
    *own = (PieceView){piece->id,
                       piece->revision,
                       occupy(view, batch_for(piece), view->scratch[0].items, view->scratch[0].count, piece),
                       occupy(view, GLASS_BATCH, view->scratch[1].items, view->scratch[1].count, piece),
                       piece->origin,
                       piece->motion.pose,
                       piece->motion.pose,
                       own->is_listed};
    set_pose(view, own, own->current);
    note_change(view, own, piece->kind == FRAY_PIECE_STANDING);
}

static void take_in(SolidView *view, FrayPieceId id) {
    const FrayPiece *piece = fray_scene_piece(view->scene, id, NULL);
    uint32_t slot = fray_piece_slot(id);
    bool is_known = slot < view->pieces.count && view->pieces.items[slot].id == id;
    if (!piece && is_known) {
        note_change(view, &view->pieces.items[slot], true);
        forget(view, &view->pieces.items[slot]);
    }
    if (piece && (!is_known || view->pieces.items[slot].revision != piece->revision))
        dress(view, piece);
    if (piece && !piece->motion.resting && slot < view->pieces.count && !view->pieces.items[slot].is_listed) {
        view->pieces.items[slot].is_listed = true;
        view->moving.items[view->moving.count++] = slot;
    }
}

static void follow_moving(SolidView *view) {
    size_t left = 0;
    for (size_t i = 0; i < view->moving.count; i++) {
        PieceView *own = &view->pieces.items[view->moving.items[i]];
        const FrayPiece *piece = fray_scene_piece(view->scene, own->id, NULL);
        own->is_listed = piece && !piece->motion.resting;
        if (!piece)
            continue;
        own->previous = own->current;
        own->current = piece->motion.pose;
        set_pose(view, own, own->current);
        rehouse(view, own, piece);
        view->has_changed |= piece->kind == FRAY_PIECE_FALLING;
        if (own->is_listed)
            view->moving.items[left++] = view->moving.items[i];
    }
    view->moving.count = left;
}

static void crack(SolidView *view, uint32_t pane) {
    const FraySolid *solid = fray_scene_solid(view->scene, pane);
    if (!solid_view_crack(view, pane))
        return;
    for (const FrayPiece *piece = NULL; (piece = fray_scene_next_piece(view->scene, piece));)
        if (piece->kind == FRAY_PIECE_STANDING &&
            v3_distance(piece->origin, solid->centre) < piece->radius_m + solid->radius_m)
            dress(view, piece);
}

void solid_view_observe(SolidView *view) {
    FrayChanges changes = fray_scene_changes(view->scene);
    bool has_fallen = false;
    for (size_t i = 0; i < changes.break_count; i++) {
        const FrayBreak *event = &changes.breaks[i];
        if (event->kind == FRAY_BREAK_CRACK)
            crack(view, event->solid);
        if (event->kind == FRAY_BREAK_BITE && event->volume_m3 == 0)
            solid_view_mark(view, event->point, event->direction);
        has_fallen |= event->kind == FRAY_BREAK_BLAST || event->kind == FRAY_BREAK_LOOSE;
    }
    if (has_fallen)
        solid_view_review_marks(view);
    for (size_t i = 0; i < changes.piece_count; i++)
        take_in(view, changes.pieces[i].id);
    follow_moving(view);
    for (int i = 0; i < BATCHES; i++)
        if (view->batches[i].unused > LEAST_PACKED && view->batches[i].unused * 3 > view->batches[i].vertices.count)
            pack(view, i);
}

SolidView *solid_view_create(const FrayScene *scene, FrayError *error) {
    SolidView *view = FRAY_NEW(SolidView, error);
    if (!view)
        return NULL;
    view->scene = scene;
    view->soot.cells = fray_allocate(SOOT_SIDE, sizeof *view->soot.cells, error);
    if (!view->soot.cells || !cracks_init(&view->cracks, error) || !(make_room(view, 0) || fray_fail_memory(error))) {
        solid_view_destroy(view);
        return NULL;
    }
    for (uint32_t pane = 0; fray_scene_solid(scene, pane); pane++)
        solid_view_crack(view, pane);
    for (const FrayPiece *piece = NULL; (piece = fray_scene_next_piece(scene, piece));)
        take_in(view, piece->id);
    return view;
}

void solid_view_destroy(SolidView *view) {
    if (!view)
        return;
    for (int i = 0; i < BATCHES; i++)
        batch_free(&view->batches[i]);
    poses_free(&view->poses);
    soot_free(&view->soot);
    image_free(&view->cracks.image);
    fray_solid_mesh_free(&view->mesh);
    free(view->scratch[0].items);
    free(view->scratch[1].items);
    free(view->pieces.items);
    free(view->moving.items);
    free(view);
}

/// Writes the heights of the roofs over a column of cells into the overview, which darkens what is under them.
static void survey(const SolidView *view, Image *overview, int cell_x, int cell_z) {
    int side = overview->side / SURVEY_CELLS;
    float pixel_m = SOLIDS_OVERVIEW_M / (float)overview->side, edge_m = (pixel_m - SOLIDS_OVERVIEW_M) / 2;
    for (int z = cell_z * side; z < (cell_z + 1) * side; z++)
        for (int x = cell_x * side; x < (cell_x + 1) * side; x++) {
            FrayHit hit = {0};
            fray_scene_trace_cover(view->scene,
                                   v3(edge_m + (float)x * pixel_m, HIGHEST_ROOF_M, edge_m + (float)z * pixel_m),
                                   v3(0, -1, 0), HIGHEST_ROOF_M, &hit);
            overview->pixels[((size_t)z * (size_t)overview->side + (size_t)x) * 4 + 3] =
                (uint8_t)(LAND + round_int(hit.point.y / FRAY_BLOCK_M));
        }
    image_touch(overview, cell_z * side, (cell_z + 1) * side);
}

void solid_view_draw(SolidView *view, Frame *frame, float blend) {
    for (int z = 0; view->needs_any_survey && z < SURVEY_CELLS; z++)
        for (int x = 0; x < SURVEY_CELLS; x++) {
            if (view->needs_survey[z][x])
                survey(view, frame->overview, x, z);
            view->needs_survey[z][x] = false;
        }
    view->needs_any_survey = false;
    for (size_t i = 0; i < view->moving.count; i++) {
        const PieceView *own = &view->pieces.items[view->moving.items[i]];
        set_pose(view, own, pose_lerp(own->previous, own->current, blend));
    }
    frame->poses = &view->poses;
    frame->cracks = &view->cracks.image;
    frame->soot = &view->soot;
    for (int i = 0; i < BATCHES; i++)
        frame_add_batch(frame, &view->batches[i],
                        i == GLASS_BATCH    ? BATCH_GLASS
                        : i == MOVING_BATCH ? BATCH_MOVING
                                            : BATCH_STILL);
    solid_view_draw_marks(view, frame);
}
