// The faces of a chunk that the volumes' own surfaces do not cover, merged greedily (STR-5). All of it goes by rows
// along x, in loops of a fixed length that compilers turn into vector code.
#include "structure/structures.h"

#include <string.h>

enum { SIDE = FRAY_STRUCTURE_CHUNK, PADDED = SIDE + 2, SIDES = 6 };

/// Cells are by y, z and x, with a layer of their neighbours all round.
typedef struct Mesher {
    const Structure *structure;
    FrayCell corner;
    FrayCellFaces *faces;
    uint8_t owners[PADDED * PADDED * PADDED];
    uint16_t coats[PADDED * PADDED * PADDED];
    uint16_t shown[SIDES][SIDE][SIDE];  ///< A bit for each cell of a row that has a face still to be merged,
    uint16_t breaks[SIDES][SIDE][SIDE]; ///< and for each whose face would not look like the one before it.
} Mesher;

static const int steps[SIDES] = {-1, -PADDED *PADDED, -PADDED, 1, PADDED *PADDED, PADDED};

static inline int place_of(int x, int y, int z) {
    return ((y + 1) * PADDED + z + 1) * PADDED + x + 1;
}

/// Of bytes that are each 0 or 1.
static inline uint16_t bits_of(const uint8_t bytes[SIDE]) {
    uint64_t halves[2];
    memcpy(halves, bytes, sizeof halves);
    for (int i = 0; i < 2; i++)
        halves[i] = halves[i] * 0x0102040810204080u >> 56;
    return (uint16_t)(halves[0] | halves[1] << 8);
}

static inline uint8_t as_beyond(uint8_t owner) {
    return owner >= FRAY_CELL_ROOM ? owner : FRAY_CELL_GONE;
}

static inline uint32_t look_of(const Mesher *mesher, int side, int place) {
    return (uint32_t)(mesher->coats[place] & KIND_COAT) << 16 | (uint32_t)mesher->owners[place] << 8 |
           as_beyond(mesher->owners[place + steps[side]]);
}

/// What is beyond the grid counts as gone.
static void copy_owners(Mesher *mesher) {
    const FrayCell corner = mesher->corner;
    CellBox box =
        cell_box_meet((CellBox){cell_sub(corner, (FrayCell){1, 1, 1}), cell_add(corner, (FrayCell){SIDE, SIDE, SIDE})},
                      whole_grid(mesher->structure));
    for (int y = box.low.y; y <= box.high.y; y++)
        for (int z = box.low.z; z <= box.high.z; z++)
            memcpy(mesher->owners + place_of(box.low.x - corner.x, y - corner.y, z - corner.z),
                   mesher->structure->owners + cell_index(mesher->structure, box.low.x, y, z),
                   (size_t)box.high.x + 1 - (size_t)box.low.x);
}

static void show_row(Mesher *mesher, int y, int z) {
    const Structure *structure = mesher->structure;
    const FrayCell corner = mesher->corner;
    const uint8_t *own = mesher->owners + place_of(0, y, z);
    uint16_t *coats = mesher->coats + place_of(0, y, z);
    uint8_t flags[SIDE];
    for (int x = 0; x < SIDE; x++)
        flags[x] = (uint8_t)(own[x] - 1) < OWNERS - 1;
    uint16_t filled = bits_of(flags);
    if (!filled)
        return;
    memcpy(coats, structure->kinds + cell_index(structure, corner.x, corner.y + y, corner.z + z),
           (size_t)min_int(SIDE, structure->info.size.x - corner.x) * sizeof *coats);
    for (int x = 0; x < SIDE; x++)
        flags[x] = (own[x] != own[x - 1]) | ((uint16_t)((coats[x] ^ coats[x - 1]) & KIND_COAT) != 0);
    uint16_t changes = bits_of(flags);
    uint8_t bares_outside = structure->info.is_model;
    for (int side = 0; side < SIDES; side++) {
        const uint8_t *beyond = own + steps[side];
        for (int x = 0; x < SIDE; x++)
            flags[x] = (beyond[x] != own[x]) & ((beyond[x] != FRAY_CELL_OUTSIDE) | bares_outside);
        mesher->shown[side][y][z] = filled & bits_of(flags);
        if (side % 3 == 0 || !mesher->shown[side][y][z]) {
            mesher->breaks[side][y][z] = UINT16_MAX;
            continue;
        }
        for (int x = 0; x < SIDE; x++)
            flags[x] = as_beyond(beyond[x]) != as_beyond(beyond[x - 1]);
        mesher->breaks[side][y][z] = changes | bits_of(flags);
    }
}

/// Faces that look alike: a run along x, in each of a rectangle of rows.
typedef struct Patch {
    int side;
    FrayCell low, size;
    uint32_t look;
    unsigned run;
} Patch;

static inline bool goes_on(const Mesher *mesher, const Patch *patch, int y, int z) {
    return (mesher->shown[patch->side][y][z] & patch->run) == patch->run &&
           !(mesher->breaks[patch->side][y][z] & patch->run & (patch->run - 1)) &&
           look_of(mesher, patch->side, place_of(patch->low.x, y, z)) == patch->look;
}

static bool goes_up(const Mesher *mesher, const Patch *patch) {
    int y = patch->low.y + patch->size.y;
    for (int z = patch->low.z; y < SIDE && z < patch->low.z + patch->size.z; z++)
        if (!goes_on(mesher, patch, y, z))
            return false;
    return y < SIDE;
}

/// Takes the largest that it can from a row's first face on.
static Patch take_patch(Mesher *mesher, int side, int y, int z) {
    unsigned shown = mesher->shown[side][y][z];
    int x = __builtin_ctz(shown), length = 1 + __builtin_ctz((~shown | mesher->breaks[side][y][z]) >> (x + 1));
    Patch patch = {
        side, {x, y, z}, {length, 1, 1}, look_of(mesher, side, place_of(x, y, z)), ((1u << length) - 1) << x};
    while (side % 3 != 2 && z + patch.size.z < SIDE && goes_on(mesher, &patch, y, z + patch.size.z))
        patch.size.z++;
    while (side % 3 != 1 && goes_up(mesher, &patch))
        patch.size.y++;
    for (int up = y; up < y + patch.size.y; up++)
        for (int along = z; along < z + patch.size.z; along++)
            mesher->shown[side][up][along] &= (uint16_t)~patch.run;
    return patch;
}

static unsigned rows_showing(const uint16_t rows[SIDE]) {
    uint8_t flags[SIDE];
    for (int z = 0; z < SIDE; z++)
        flags[z] = rows[z] != 0;
    return bits_of(flags);
}

static bool merge_side(Mesher *mesher, int side) {
    for (int y = 0; y < SIDE; y++)
        for (unsigned rows; (rows = rows_showing(mesher->shown[side][y]));) {
            Patch patch = take_patch(mesher, side, y, __builtin_ctz(rows));
            const int size[3] = {patch.size.x, patch.size.y, patch.size.z}, axis = side % 3;
            Coat coat = mesher->structure->coats[patch.look >> 16];
            if (!fray_list_push(mesher->faces,
                                (FrayCellFace){cell_add(mesher->corner, patch.low), (uint8_t)axis, side >= 3,
                                               (uint8_t)size[(axis + 1) % 3], (uint8_t)size[(axis + 2) % 3],
                                               (uint8_t)patch.look, coat.fabric, coat.paint}))
                return false;
        }
    return true;
}

bool fray_structure_mesh(const FrayStructure *info, FrayCell chunk, FrayCellFaces *faces, FrayError *error) {
    if (!info->owners || min_int(chunk.x, min_int(chunk.y, chunk.z)) < 0 ||
        max_int(chunk.x, max_int(chunk.y, chunk.z)) > FRAY_MAX_STRUCTURE_SIDE)
        return fray_fail(error, "structure %u is not awake, or has no such chunk", info->number);
    if (chunk.x * SIDE >= info->size.x)
        return true;
    Mesher *mesher = FRAY_NEW(Mesher, error);
    if (!mesher)
        return false;
    mesher->structure = (const Structure *)info;
    mesher->corner = (FrayCell){chunk.x * SIDE, chunk.y * SIDE, chunk.z * SIDE};
    mesher->faces = faces;
    copy_owners(mesher);
    for (int row = 0; row < SIDE * SIDE; row++)
        show_row(mesher, row / SIDE, row % SIDE);
    bool has_room = true;
    for (int side = 0; has_room && side < SIDES; side++)
        has_room = merge_side(mesher, side);
    free(mesher);
    return has_room || fray_fail_memory(error);
}

void fray_cell_faces_free(FrayCellFaces *faces) {
    fray_list_free(faces);
}
