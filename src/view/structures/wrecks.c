// Keeping a wreck's meshes in step with its cells.
#include "view/structures/view.h"

#include "base/box.h"
#include "voxel/cells.h"

enum { SIDE = FRAY_STRUCTURE_CHUNK, NEW = 1, HIT = 2 };

static int chunk_count(const WreckView *view) {
    return view->chunk_counts.x * view->chunk_counts.y * view->chunk_counts.z;
}

WreckView *wreck_view_create(const FrayStructure *structure) {
    WreckView *view = calloc(1, sizeof *view);
    if (!view)
        return NULL;
    FrayCell size = structure->size;
    *view = (WreckView){
        {structure, .table_rows = (FIRST_LAYER_TEXEL + 2 * size.y + TABLE_WIDTH - 1) / TABLE_WIDTH},
        .chunk_counts = {(size.x + SIDE - 1) / SIDE, (size.y + SIDE - 1) / SIDE, (size.z + SIDE - 1) / SIDE},
        .is_skin_stale = true,
        .is_moving = true,
        .hit_s = -99};
    view->chunks = calloc((size_t)chunk_count(view), sizeof(Chunk));
    view->owners = calloc(FRAY_CELL_ROOM, sizeof(OwnerView));
    view->wreck.table = calloc((size_t)view->wreck.table_rows * TABLE_WIDTH, sizeof(vec4s));
    if (!view->chunks || !view->owners || !view->wreck.table) {
        wreck_view_destroy(view);
        return NULL;
    }
    view->stale_chunks = chunk_count(view);
    for (int i = 0; i < view->stale_chunks; i++)
        view->chunks[i].urgency = NEW;
    wreck_view_plan_lights(view);
    return view;
}

void wreck_view_destroy(WreckView *view) {
    for (int i = 0; view && view->chunks && i < chunk_count(view); i++)
        free(view->chunks[i].faces.items);
    if (!view)
        return;
    wreck_free(&view->wreck);
    free(view->chunks);
    free(view->owners);
    free(view);
}

void wreck_view_edit(WreckView *view, FrayCellEdit edit) {
    Wreck *wreck = &view->wreck;
    FrayCell size = wreck->structure->size, counts = view->chunk_counts;
    int first = (int)edit.first, x = first % size.x, z = first / size.x % size.z, y = first / size.x / size.z;
    wreck->stale_low = wreck->stale_end ? min_int(wreck->stale_low, y) : y;
    wreck->stale_end = max_int(wreck->stale_end, y + 1);
    view->is_skin_stale |= edit.owner != FRAY_CELL_GONE;
    view->is_moving = true;
    CellBox near = {{(x - 1) / SIDE, max_int(y - 1, 0) / SIDE, (z - 1) / SIDE},
                    {(x + edit.count) / SIDE, (y + 1) / SIDE, (z + 1) / SIDE}};
    if (edit.opens_faces)
        FOR_EACH_CELL (at, near) {
            Chunk *chunk = &view->chunks[(at.y * counts.z + at.z) * counts.x + at.x];
            view->stale_chunks += !chunk->urgency;
            chunk->urgency = HIT;
        }
}

static void add_face(Wreck *wreck, const FrayCellFace *face) {
    bool is_painted = wreck->structure->is_model && (face->paint || face->beyond == FRAY_CELL_OUTSIDE);
    Colour colour = is_painted ? face->paint : fabric_colour(face->fabric, face->paint);
    CellVertex *quad = &wreck->cells.items[wreck->cells.count];
    uint16_t x = (uint16_t)face->cell.x, y = (uint16_t)face->cell.y, z = (uint16_t)face->cell.z;
    int axis = face->axis, across = (axis + 1) % 3, up = (axis + 2) % 3;
    quad[0] = quad[1] = quad[2] = quad[3] = (CellVertex){
        {x + (face->is_upper && axis == 0), y + (face->is_upper && axis == 1), z + (face->is_upper && axis == 2)},
        {x, y, z},
        (uint8_t)(axis + 3 * face->is_upper),
        face->beyond,
        (uint8_t)face->fabric,
        is_painted,
        {(uint8_t)(colour >> 16), (uint8_t)(colour >> 8), (uint8_t)colour}};
    int high = face->is_upper ? 2 : 0; // A lower face is wound the other way.
    quad[1].corner[across] += face->width;
    quad[2].corner[across] += face->width;
    quad[high].corner[up] += face->height;
    quad[high + 1].corner[up] += face->height;
    wreck->cells.count += 4;
}

/// What was hit goes before what has only woken.
void wreck_view_mesh(WreckView *view, int *budget) {
    Wreck *wreck = &view->wreck;
    FrayCell counts = view->chunk_counts;
    if (view->stale_chunks == 0 || *budget <= 0)
        return;
    for (int urgency = HIT; urgency >= NEW; urgency--)
        for (int i = 0; i < chunk_count(view) && *budget > 0; i++) {
            Chunk *chunk = &view->chunks[i];
            if (chunk->urgency != urgency)
                continue;
            chunk->faces.count = 0;
            fray_structure_mesh(wreck->structure,
                                (FrayCell){i % counts.x, i / counts.x / counts.z, i / counts.x % counts.z},
                                &chunk->faces, NULL);
            chunk->urgency = 0;
            view->stale_chunks--;
            --*budget;
        }
    wreck->cells.count = 0;
    wreck->gpu.is_stale = true;
    for (const Chunk *chunk = view->chunks;
         chunk < view->chunks + chunk_count(view) && fray_list_reserve(&wreck->cells, 4 * chunk->faces.count); chunk++)
        FOR_EACH (const FrayCellFace, face, chunk->faces)
            add_face(wreck, face);
}

static Vec3 built_at(const FrayStructure *structure, FrayCell cell, float offset) {
    Vec3 at = v3_add(cell_as_vector(cell), v3(offset, offset, offset));
    return v3_add(structure->corner,
                  v3(at.x * structure->cell_m.x, at.y * structure->cell_m.y, at.z * structure->cell_m.z));
}

static void add_skin(Wreck *wreck, int owner, const FrayBox *within) {
    for (int i = 0; !wreck->structure->is_model && i < wreck->structure->volume_count; i++)
        skin_add_volume(&wreck->skin, wreck->structure, &wreck->structure->volumes[i], owner, within);
}

/// Each part has its own copy of as much of the skin as its box holds.
void wreck_view_dress(WreckView *view, const FrayStructures *structures) {
    Wreck *wreck = &view->wreck;
    const FrayStructure *structure = wreck->structure;
    FrayBox standing = {built_at(structure, (FrayCell){0, 0, 0}, -1), built_at(structure, structure->size, 0)};
    if (!view->is_skin_stale)
        return;
    standing.high.y = structure->height_m + 2 * structure->cell_m.y;
    wreck->skin.vertices.count = 0;
    wreck->skin.gpu.is_stale = true;
    view->is_skin_stale = false;
    add_skin(wreck, FRAY_CELL_STANDING, &standing);
    for (const FrayStructurePart *part = NULL; (part = fray_structures_next_part(structures, part));)
        if (part->structure == structure)
            add_skin(wreck, part->owner,
                     &(FrayBox){built_at(structure, part->low, -1), built_at(structure, part->high, 2)});
}
