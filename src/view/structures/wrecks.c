// Keeping a wreck's meshes in step with its cells.
#include "view/structures/view.h"

#include "base/box.h"
#include "voxel/cells.h"

#include <string.h>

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
    view->skins = calloc(FRAY_CELL_ROOM, sizeof(SkinPiece));
    view->wreck.table = calloc((size_t)view->wreck.table_rows * TABLE_WIDTH, sizeof(vec4s));
    if (!view->chunks || !view->owners || !view->skins || !view->wreck.table) {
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
        free(view->chunks[i].quads.items);
    for (int i = 0; view && view->skins && i < FRAY_CELL_ROOM; i++)
        free(view->skins[i].skin.vertices.items);
    if (!view)
        return;
    wreck_free(&view->wreck);
    free(view->chunks);
    free(view->owners);
    free(view->skins);
    free(view->tenants.items);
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

static void lay_face(const FrayStructure *structure, const FrayCellFace *face, CellVertex quad[4]) {
    bool is_painted = structure->is_model && (face->paint || face->beyond == FRAY_CELL_OUTSIDE);
    Colour colour = is_painted ? face->paint : fabric_colour(face->fabric, face->paint);
    const FrayCellFace own = *face;
    int axis = own.axis;
    FrayCell out = {axis == 0, axis == 1, axis == 2}, first = cell_along(own.cell, out, own.is_upper);
    for (int i = 0; i < 4; i++) {
        int across = i == 1 || i == 2 ? own.width : 0;
        int up = (i >= 2) == own.is_upper ? own.height : 0; // A lower face is wound the other way.
        quad[i] = (CellVertex){{(uint16_t)(first.x + out.z * across + out.y * up),
                                (uint16_t)(first.y + out.x * across + out.z * up),
                                (uint16_t)(first.z + out.y * across + out.x * up)},
                               {(uint16_t)own.cell.x, (uint16_t)own.cell.y, (uint16_t)own.cell.z},
                               (uint8_t)(axis + 3 * own.is_upper),
                               own.beyond,
                               (uint8_t)own.fabric,
                               is_painted,
                               {(uint8_t)(colour >> 16), (uint8_t)(colour >> 8), (uint8_t)colour}};
    }
}

/// The last quad of the mesh takes the place of a chunk's last.
static void drop_quad(WreckView *view, Chunk *chunk) {
    CellVertex *vertices = view->wreck.cells.items;
    size_t place = chunk->quads.items[--chunk->quads.count], last = --view->tenants.count;
    Tenant moved = view->tenants.items[place] = view->tenants.items[last];
    view->chunks[moved.chunk].quads.items[moved.face] = (uint32_t)place;
    memmove(vertices + 4 * place, vertices + 4 * last, 4 * sizeof *vertices);
}

/// Its new faces take the places of its old ones, so the rest of the mesh is left alone.
static void mesh_chunk(WreckView *view, int index, FrayCellFaces *faces) {
    Wreck *wreck = &view->wreck;
    Chunk *chunk = &view->chunks[index];
    FrayCell counts = view->chunk_counts;
    faces->count = 0;
    fray_structure_mesh(wreck->structure,
                        (FrayCell){index % counts.x, index / counts.x / counts.z, index / counts.x % counts.z}, faces,
                        NULL);
    size_t more = faces->count > chunk->quads.count ? faces->count - chunk->quads.count : 0;
    if (!fray_list_reserve(&chunk->quads, more) || !fray_list_reserve(&view->tenants, more) ||
        !fray_list_reserve(&wreck->cells, 4 * more))
        faces->count = 0;
    while (chunk->quads.count > faces->count)
        drop_quad(view, chunk);
    for (; chunk->quads.count < faces->count; chunk->quads.count++) {
        chunk->quads.items[chunk->quads.count] = (uint32_t)view->tenants.count;
        view->tenants.items[view->tenants.count++] = (Tenant){(uint32_t)index, (uint32_t)chunk->quads.count};
    }
    wreck->cells.count = 4 * view->tenants.count;
    for (size_t i = 0; i < faces->count; i++)
        lay_face(wreck->structure, &faces->items[i], wreck->cells.items + 4 * (size_t)chunk->quads.items[i]);
    wreck->gpu.is_stale = true;
    chunk->urgency = 0;
    view->stale_chunks--;
}

/// What was hit goes before what has only woken.
void wreck_view_mesh(WreckView *view, int *budget) {
    FrayCellFaces faces = {0};
    for (int urgency = HIT; urgency >= NEW; urgency--)
        for (int i = 0; i < chunk_count(view) && view->stale_chunks > 0 && *budget > 0; i++)
            if (view->chunks[i].urgency == urgency) {
                mesh_chunk(view, i, &faces);
                --*budget;
            }
    free(faces.items);
}

static Vec3 built_at(const FrayStructure *structure, FrayCell cell, float offset) {
    Vec3 at = v3_add(cell_as_vector(cell), v3(offset, offset, offset));
    return v3_add(structure->corner,
                  v3(at.x * structure->cell_m.x, at.y * structure->cell_m.y, at.z * structure->cell_m.z));
}

/// It is cut afresh only if the owner's box has changed.
static void add_skin(WreckView *view, int owner, FrayBox within) {
    const FrayStructure *structure = view->wreck.structure;
    Facades *whole = &view->wreck.skin;
    SkinPiece *piece = &view->skins[owner];
    if (v3_distance(piece->within.low, within.low) + v3_distance(piece->within.high, within.high) > 0) {
        piece->within = within;
        piece->skin.vertices.count = 0;
        for (int i = 0; !structure->is_model && i < structure->volume_count; i++)
            skin_add_volume(&piece->skin, structure, &structure->volumes[i], owner, &within);
    }
    size_t count = piece->skin.vertices.count;
    if (count == 0 || !fray_list_reserve(&whole->vertices, count))
        return;
    memcpy(whole->vertices.items + whole->vertices.count, piece->skin.vertices.items, count * sizeof(SkinVertex));
    whole->vertices.count += count;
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
    add_skin(view, FRAY_CELL_STANDING, standing);
    for (const FrayStructurePart *part = NULL; (part = fray_structures_next_part(structures, part));)
        if (part->structure == structure)
            add_skin(view, part->owner,
                     (FrayBox){built_at(structure, part->low, -1), built_at(structure, part->high, 2)});
}
