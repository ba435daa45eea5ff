#include "view/view.h"

#include "voxel/grid.h"

#include <string.h>

enum { CUT_COLOUR = 0x6a3a22 };

View *view_create(const FrayScene *scene, FrayError *error) {
    View *view = FRAY_NEW(View, error);
    if (!view)
        return NULL;
    view->scene = view->spatter.scene = scene;
    view->mesher = fray_mesher_create(error);
    view->figures = figure_view_create(scene, error);
    if (view->mesher && view->figures &&
        (fray_scene_terrain(scene) ||
         ((view->solids = solid_view_create(scene, error)) &&
          (view->structures = structure_view_create(fray_scene_structures(scene), error)))) &&
        image_init(&view->overview, FRAY_GRID_MAX_SIDE, 4, error))
        return view;
    view_destroy(view);
    return NULL;
}

void view_destroy(View *view) {
    if (!view)
        return;
    for (int i = 0; i < MAX_CHUNKS; i++)
        faces_free(&view->chunks[i]);
    for (int i = 0; i < MAX_FALLS; i++)
        fall_free(&view->falls[i]);
    solid_view_destroy(view->solids);
    structure_view_destroy(view->structures);
    figure_view_destroy(view->figures);
    image_free(&view->overview);
    fray_mesher_destroy(view->mesher);
    free(view);
}

void view_set_style(View *view, FrayGore gore, bool bakes_poses) {
    if (gore != view->figures->gore)
        spatter_wipe(&view->spatter);
    figure_view_set_style(view->figures, gore, bakes_poses);
}

void view_observe(View *view) {
    FrayChanges changes = fray_scene_changes(view->scene);
    for (size_t i = 0; i < changes.edit_count; i++)
        falls_observe(view, &changes.edits[i], changes.rubble);
    for (size_t i = 0; i < changes.break_count; i++)
        debris_spray(&view->particles, &changes.breaks[i], fray_scene_solid(view->scene, changes.breaks[i].solid));
    if (view->solids) {
        solid_view_observe(view->solids);
        structure_view_observe(view->structures, &view->particles);
    }
    for (size_t i = 0; i < changes.hurt_count; i++)
        wound_spill(view->figures, &changes.hurts[i], &view->particles, &view->spatter);
    figure_view_observe(view->figures);
}

void view_advance(View *view, float seconds) {
    view->time_s += seconds;
    if (view->structures)
        structure_view_advance(view->structures, seconds);
    falls_advance(view, seconds);
    spatter_advance(&view->spatter, seconds);
    particles_advance(&view->particles, fray_scene_terrain(view->scene), seconds);
}

void view_mesh_chunk(FrayMesher *mesher, const FrayGrid *grid, int chunk_x, int chunk_z, Faces *faces) {
    _Static_assert(sizeof(FrayFace) == sizeof *faces->list.items && (int)FRAY_SIDES == FACE_SIDES,
                   "faces are copied whole");
    FrayChunkMesh mesh;
    size_t total = 0;
    if (!fray_mesh_chunk(mesher, grid, chunk_x, chunk_z, 1, &mesh, NULL)) // The sea hides layer 0.
        return;
    for (int side = 0; side < FRAY_SIDES; side++)
        total += mesh.counts[side];
    size_t needed = total + FACES_A_ROW;
    if (needed > faces->list.count && !fray_list_reserve(&faces->list, needed - faces->list.count))
        return;
    faces->list.count = 0;
    for (int side = 0; side < FRAY_SIDES; side++) {
        memcpy(faces->list.items + faces->list.count, mesh.faces[side], mesh.counts[side] * sizeof(FrayFace));
        faces->list.count += mesh.counts[side];
        faces->ends[side] = (int)faces->list.count;
    }
    faces->corner = v3((float)(chunk_x * FRAY_CHUNK_SIDE), 0, (float)(chunk_z * FRAY_CHUNK_SIDE));
    faces->low = v3_above(faces->corner, (float)mesh.bottom);
    faces->high = v3_add(faces->corner, v3(FRAY_CHUNK_SIDE, (float)mesh.top, FRAY_CHUNK_SIDE));
    faces->stale = true;
}

static void survey_chunk(View *view, const FrayGrid *terrain, int chunk_x, int chunk_z) {
    int x0 = chunk_x * FRAY_CHUNK_SIDE, z0 = chunk_z * FRAY_CHUNK_SIDE;
    for (int z = z0; z < z0 + FRAY_CHUNK_SIDE; z++)
        for (int x = x0; x < x0 + FRAY_CHUNK_SIDE; x++) {
            int height = column_height(grid_column(terrain, x, z) &
                                       column_span_clipped(0, view->ceiling_y ? view->ceiling_y : FRAY_GRID_HEIGHT));
            FrayBlock top = {0};
            fray_grid_block(terrain, (FrayCell){x, height - 1, z}, &top);
            top.colour = height == view->ceiling_y && height > 0 ? CUT_COLOUR : top.colour;
            uint8_t pixel[4] = {(uint8_t)(top.colour >> 16), (uint8_t)(top.colour >> 8), (uint8_t)top.colour,
                                (uint8_t)(height > 1 ? LAND + height : 0)};
            memcpy(view->overview.pixels + ((size_t)z * FRAY_GRID_MAX_SIDE + (size_t)x) * 4, pixel, 4);
        }
    image_touch(&view->overview, z0, z0 + FRAY_CHUNK_SIDE);
}

/// The far shadow may trail a change for a while. The near one never does.
static void delay_shadow(View *view, const Frame *frame) {
    view->shadow_due_s = min_float(view->shadow_due_s, view->time_s + (frame->quality > QUALITY_LOW ? 0.5f : 4));
}

static void draw_terrain(View *view, const FrayGrid *terrain, Frame *frame) {
    FrayMatrix model = affine_grow(FRAY_BLOCK_M);
    for (int i = 0; i < terrain->chunks_x * terrain->chunks_z; i++) {
        int x = i % terrain->chunks_x, z = i / terrain->chunks_x;
        uint32_t revision = fray_grid_chunk_revision(terrain, x, z);
        if (revision != view->revisions[i]) {
            view->revisions[i] = revision;
            view_mesh_chunk(view->mesher, terrain, x, z, &view->chunks[i]);
            survey_chunk(view, terrain, x, z);
            delay_shadow(view, frame);
        }
        frame_add_faces(frame, &view->chunks[i], model, false);
    }
}

void view_draw(View *view, Frame *frame, float blend) {
    frame->time_s = fmodf(view->time_s, 10000);
    frame->overview = &view->overview;
    if (view->solids && (view->solids->has_changed ||
                         view->structures->has_changed)) { // A falling chimney's shadow must keep up with it.
        view->shadow_due_s = frame->quality > QUALITY_LOW ? 0 : min_float(view->shadow_due_s, view->time_s + 0.5f);
        view->solids->has_changed = view->structures->has_changed = false;
    }
    frame->redraws_far_shadow |= frame->quality > QUALITY_POTATO &&
                                 (view->time_s >= view->shadow_due_s || view->shadow_quality != frame->quality);
    view->shadow_quality = frame->quality;
    view->particles.is_sparse = frame->quality == QUALITY_POTATO;
    if (view->solids) {
        solid_view_draw(view->solids, frame, blend);
        structure_view_draw(view->structures, frame, blend, view->has_time);
    } else {
        draw_terrain(view, fray_scene_terrain(view->scene), frame);
    }
    view->has_time = false;
    if (frame->redraws_far_shadow)
        view->shadow_due_s = INFINITY;
    falls_draw(view, frame);
    figure_view_draw(view->figures, frame, blend);
    spatter_draw(&view->spatter, frame);
    particles_draw(&view->particles, frame);
}
