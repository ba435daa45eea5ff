// Meshing. Masks find the exposed blocks; tables turn the 27 cells around each into its faces' occlusion and edges.
#include "voxel/grid.h"

enum { SLAB_PATTERNS = 1 << 9 };

struct FrayMesher {
    /// For each side, and each slab of 3 by 3 cells along z: the face's 4 edge and 4 corner neighbours in the layer
    /// in front of it, then its 4 edge neighbours in its own layer.
    uint16_t surroundings[FRAY_SIDES][3][SLAB_PATTERNS];
    uint8_t occlusion[256];
    FRAY_LIST(FrayFace) faces[FRAY_SIDES];
};

static const FraySideAxes side_axes[FRAY_SIDES] = {
    [FRAY_SIDE_WEST] = {{-1, 0, 0}, {0, 0, 1}, {0, 1, 0}}, [FRAY_SIDE_NORTH] = {{0, 0, -1}, {-1, 0, 0}, {0, 1, 0}},
    [FRAY_SIDE_UP] = {{0, 1, 0}, {1, 0, 0}, {0, 0, -1}},   [FRAY_SIDE_EAST] = {{1, 0, 0}, {0, 0, -1}, {0, 1, 0}},
    [FRAY_SIDE_SOUTH] = {{0, 0, 1}, {1, 0, 0}, {0, 1, 0}}, [FRAY_SIDE_DOWN] = {{0, -1, 0}, {1, 0, 0}, {0, 0, 1}},
};

FraySideAxes fray_side_axes(FraySide side) {
    return side_axes[(unsigned)side % FRAY_SIDES];
}

/// Where a neighbour is among the 27 bits of a block's cube.
static inline int cube_bit(FrayCell offset) {
    return (offset.z + 1) * 9 + (offset.x + 1) * 3 + offset.y + 1;
}

static void tabulate_side(FrayMesher *mesher, FraySide side) {
    // Steps along the normal, u and v.
    static const int8_t probes[12][3] = {{1, 0, -1}, {1, 1, 0},  {1, 0, 1},  {1, -1, 0}, {1, -1, -1}, {1, 1, -1},
                                         {1, 1, 1},  {1, -1, 1}, {0, 0, -1}, {0, 1, 0},  {0, 0, 1},   {0, -1, 0}};
    FraySideAxes axes = side_axes[side];
    for (int probe = 0; probe < COUNT_OF(probes); probe++) {
        const int8_t *step = probes[probe];
        int bit = cube_bit((FrayCell){step[0] * axes.normal.x + step[1] * axes.u.x + step[2] * axes.v.x,
                                      step[0] * axes.normal.y + step[1] * axes.u.y + step[2] * axes.v.y,
                                      step[0] * axes.normal.z + step[1] * axes.u.z + step[2] * axes.v.z});
        for (int pattern = 0; pattern < SLAB_PATTERNS; pattern++)
            mesher->surroundings[side][bit / 9][pattern] |= (uint16_t)((pattern >> bit % 9 & 1) << probe);
    }
}

FrayMesher *fray_mesher_create(FrayError *error) {
    FrayMesher *mesher = FRAY_NEW(FrayMesher, error);
    if (!mesher)
        return NULL;
    for (FraySide side = 0; side < FRAY_SIDES; side++)
        tabulate_side(mesher, side);
    for (int ring = 0; ring < 256; ring++)
        for (int corner = 0; corner < 4; corner++) {
            int edges = (ring >> corner & 1) + (ring >> (corner + 3) % 4 & 1);
            int level = edges == 2 ? 3 : edges + (ring >> (4 + corner) & 1);
            mesher->occlusion[ring] |= (uint8_t)(((level & 1) | (level & 2) << 3) << corner);
        }
    return mesher;
}

void fray_mesher_destroy(FrayMesher *mesher) {
    for (int side = 0; mesher && side < FRAY_SIDES; side++)
        free(mesher->faces[side].items);
    free(mesher);
}

/// Cells y - 1, y and y + 1 of a column.
static inline uint32_t three_cells(const Column *column, int y) {
    return (uint32_t)(y == 0 ? *column << 1 | 1 : *column >> (y - 1)) & 7;
}

/// The 3 by 3 cells around height `y` of three columns in a row.
static inline uint32_t slab_at(const Column *middle, int y) {
    if (y >= 1 && y <= 62) { // Most blocks: a 64-bit shift is much cheaper.
        int shift = y - 1;
        return (uint32_t)(((uint64_t)middle[-1] >> shift & 7) | ((uint64_t)middle[0] >> shift & 7) << 3 |
                          ((uint64_t)middle[1] >> shift & 7) << 6);
    }
    return three_cells(middle - 1, y) | three_cells(middle, y) << 3 | three_cells(middle + 1, y) << 6;
}

static inline uint32_t paint_of(FrayBlock block) {
    uint32_t wear = block.damage ? 1 + block.damage * 15u / (uint32_t)fray_block_durability(block.kind) : 0;
    return (block.colour & 0xffffff) | (uint32_t)block.finish << 24 | wear << 28;
}

/// Writes a face for every side and keeps those that are exposed, which is cheaper than six hard-to-guess branches.
static inline void mesh_block(const FrayMesher *mesher, const uint32_t slabs[3], uint32_t place, uint32_t paint,
                              FrayFace *ends[FRAY_SIDES]) {
    uint32_t empty = ~(slabs[0] | slabs[1] << 9 | slabs[2] << 18);
#pragma GCC unroll 6
    for (uint32_t side = 0; side < FRAY_SIDES; side++) {
        const uint16_t(*table)[SLAB_PATTERNS] = mesher->surroundings[side];
        uint32_t around = table[0][slabs[0]] | table[1][slabs[1]] | table[2][slabs[2]];
        uint32_t shape = place | side << 17 | (uint32_t)mesher->occlusion[around & 255] << 20 | around >> 8 << 28;
        *ends[side] = (FrayFace){shape, paint};
        ends[side] += empty >> cube_bit(side_axes[side].normal) & 1;
    }
}

/// Returns the blocks that have faces.
static inline Column mesh_column(const FrayMesher *mesher, const FrayGrid *grid, int x, int z, Column layers,
                                 FrayFace *ends[FRAY_SIDES]) {
    int index = grid_index(grid, x, z), stride = grid->stride;
    const Column *column = grid->columns + index;
    Column covered = *column >> 1 & (*column << 1 | 1) & column[-1] & column[1] & column[-stride] & column[stride];
    Column exposed = *column & ~covered & layers;
    const FrayBlock *record = grid_records(grid, index), *last = record + grid->shelves[index].count;
    uint32_t place = (uint32_t)(x & (FRAY_CHUNK_SIDE - 1)) | (uint32_t)(z & (FRAY_CHUNK_SIDE - 1)) << 5;
    for (Column left = exposed; left;) {
        int y = column_highest(left);
        left ^= column_bit(y);
        while (record < last && record->y > y)
            record++;
        FrayBlock block = record < last && record->y == y ? *record++ : fray_strata_block(x, y, z);
        uint32_t slabs[3] = {slab_at(column - stride, y), slab_at(column, y), slab_at(column + stride, y)};
        mesh_block(mesher, slabs, place | (uint32_t)y << 10, paint_of(block), ends);
    }
    return exposed;
}

bool fray_mesh_chunk(FrayMesher *mesher, const FrayGrid *grid, int chunk_x, int chunk_z, int lowest_y,
                     FrayChunkMesh *mesh, FrayError *error) {
    if (chunk_x < 0 || chunk_z < 0 || chunk_x >= grid->chunks_x || chunk_z >= grid->chunks_z)
        return fray_fail(error, "chunk %d, %d is outside the grid", chunk_x, chunk_z);
    int x0 = chunk_x * FRAY_CHUNK_SIDE, x1 = min_int(x0 + FRAY_CHUNK_SIDE, grid->size_x);
    int z0 = chunk_z * FRAY_CHUNK_SIDE, z1 = min_int(z0 + FRAY_CHUNK_SIDE, grid->size_z);
    Column layers = column_span_clipped(lowest_y, FRAY_GRID_HEIGHT), exposed = 0;
    for (int side = 0; side < FRAY_SIDES; side++)
        mesher->faces[side].count = 0;
    for (int z = z0; z < z1; z++) {
        FrayFace *ends[FRAY_SIDES];
        for (int side = 0; side < FRAY_SIDES; side++) {
            if (!fray_list_reserve(&mesher->faces[side], FRAY_CHUNK_SIDE * FRAY_GRID_HEIGHT + 1))
                return fray_fail_memory(error);
            ends[side] = mesher->faces[side].items + mesher->faces[side].count;
        }
        for (int x = x0; x < x1; x++)
            exposed |= mesh_column(mesher, grid, x, z, layers, ends);
        for (int side = 0; side < FRAY_SIDES; side++)
            mesher->faces[side].count = (size_t)(ends[side] - mesher->faces[side].items);
    }
    *mesh = (FrayChunkMesh){.bottom = exposed ? column_lowest(exposed) : 0, .top = column_height(exposed)};
    for (int side = 0; side < FRAY_SIDES; side++) {
        mesh->faces[side] = mesher->faces[side].items;
        mesh->counts[side] = mesher->faces[side].count;
    }
    return true;
}
