// The faces of a chunk that the volumes' own surfaces do not cover, merged greedily (STR-5).
#include "structure/structures.h"

#include <string.h>

enum { SIDE = FRAY_STRUCTURE_CHUNK };

/// For each side, slice and row: a bit for each cell that shows a face, and what that face looks like.
typedef struct Showing {
    uint16_t rows[6][SIDE][SIDE];
    uint32_t looks[6][SIDE][SIDE][SIDE];
} Showing;

static void show_cell(const Structure *structure, Showing *showing, const int local[3], size_t at, bool is_lowest) {
    const ptrdiff_t strides[3] = {1, (ptrdiff_t)structure->info.size.x * structure->info.size.z,
                                  structure->info.size.x};
    int owner = structure->owners[at];
    for (int side = 0; side < 6; side++) {
        int axis = side % 3, beyond = side == 1 && is_lowest
                                          ? FRAY_CELL_GONE
                                          : (structure->owners + at)[side < 3 ? -strides[axis] : strides[axis]];
        if (beyond == owner || (beyond == FRAY_CELL_OUTSIDE && !structure->info.is_model))
            continue;
        int u = local[(axis + 1) % 3], v = local[(axis + 2) % 3];
        showing->rows[side][local[axis]][v] |= (uint16_t)(1 << u);
        showing->looks[side][local[axis]][v][u] = (uint32_t)(structure->kinds[at] & KIND_COAT) << 16 |
                                                  (uint32_t)owner << 8 |
                                                  (uint32_t)(beyond >= FRAY_CELL_ROOM ? beyond : FRAY_CELL_GONE);
    }
}

static bool is_alike(const uint16_t *rows, uint32_t looks[SIDE][SIDE], int v, int u, int width, uint32_t look) {
    for (int i = u; i < u + width; i++)
        if (!(rows[v] >> i & 1) || looks[v][i] != look)
            return false;
    return true;
}

static bool merge_slice(const Structure *structure, Showing *showing, FrayCell corner, int side, int slice,
                        FrayCellFaces *faces) {
    uint16_t *rows = showing->rows[side][slice];
    uint32_t(*looks)[SIDE] = showing->looks[side][slice];
    for (int v = 0; v < SIDE; v++)
        while (rows[v]) {
            int u = __builtin_ctz(rows[v]), width = 1, height = 1, axis = side % 3, at[3];
            uint32_t look = looks[v][u];
            while (u + width < SIDE && is_alike(rows, looks, v, u + width, 1, look))
                width++;
            while (v + height < SIDE && is_alike(rows, looks, v + height, u, width, look))
                height++;
            for (int row = v; row < v + height; row++)
                rows[row] &= (uint16_t) ~(((1 << width) - 1) << u);
            at[axis] = slice;
            at[(axis + 1) % 3] = u;
            at[(axis + 2) % 3] = v;
            Coat coat = structure->coats[look >> 16];
            if (!fray_list_push(faces, (FrayCellFace){cell_add(corner, (FrayCell){at[0], at[1], at[2]}), (uint8_t)axis,
                                                      side >= 3, (uint8_t)width, (uint8_t)height, (uint8_t)look,
                                                      coat.fabric, coat.paint}))
                return false;
        }
    return true;
}

bool fray_structure_mesh(const FrayStructure *info, FrayCell chunk, FrayCellFaces *faces, FrayError *error) {
    const Structure *structure = (const Structure *)info;
    if (!info->owners || min_int(chunk.x, min_int(chunk.y, chunk.z)) < 0 ||
        max_int(chunk.x, max_int(chunk.y, chunk.z)) > FRAY_MAX_STRUCTURE_SIDE)
        return fray_fail(error, "structure %u is not awake, or has no such chunk", info->number);
    FrayCell corner = {chunk.x * SIDE, chunk.y * SIDE, chunk.z * SIDE};
    CellBox box = cell_box_meet((CellBox){corner, cell_add(corner, (FrayCell){SIDE - 1, SIDE - 1, SIDE - 1})},
                                whole_grid(structure));
    Showing *showing = malloc(sizeof *showing);
    if (!showing)
        return fray_fail_memory(error);
    memset(showing->rows, 0, sizeof showing->rows);
    for (int y = box.low.y; y <= box.high.y; y++)
        for (int z = box.low.z; z <= box.high.z; z++)
            for (size_t row = cell_index(structure, corner.x, y, z), at = row;
                 at <= cell_index(structure, box.high.x, y, z); at++)
                if (structure->owners[at] != FRAY_CELL_GONE && structure->owners[at] < OWNERS)
                    show_cell(structure, showing, (const int[3]){(int)(at - row), y - corner.y, z - corner.z}, at,
                              y == 0);
    bool has_room = true;
    for (int i = 0; has_room && i < 6 * SIDE; i++)
        has_room = merge_slice(structure, showing, corner, i / SIDE, i % SIDE, faces);
    free(showing);
    return has_room || fray_fail_memory(error);
}

void fray_cell_faces_free(FrayCellFaces *faces) {
    fray_list_free(faces);
}
