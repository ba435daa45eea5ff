// Meshing. Masks find the exposed blocks; tables turn the 27 cells around each into its faces' occlusion and edges.
#include "voxel/grid.h"

enum { SLAB_PATTERNS = 1 << 9, SIDES_A_WORD = 3 };

/// Sixteen bits for each side: the face's 4 edge and 4 corner neighbours in the layer in front of it, its 4 edge
/// neighbours in its own layer, and whether it is covered.
typedef struct Surroundings {
    uint64_t words[FRAY_SIDES / SIDES_A_WORD];
} Surroundings;

struct FrayMesher {
    Surroundings slabs[3][SLAB_PATTERNS]; ///< What each slab of 3 by 3 cells, along z, adds.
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
    static const int8_t probes[][3] = {{1, 0, -1}, {1, 1, 0},  {1, 0, 1},  {1, -1, 0}, {1, -1, -1},
                                       {1, 1, -1}, {1, 1, 1},  {1, -1, 1}, {0, 0, -1}, {0, 1, 0},
                                       {0, 0, 1},  {0, -1, 0}, {1, 0, 0}};
    FraySideAxes axes = side_axes[side];
    for (int probe = 0; probe < COUNT_OF(probes); probe++) {
        const int8_t *step = probes[probe];
        int bit = cube_bit((FrayCell){step[0] * axes.normal.x + step[1] * axes.u.x + step[2] * axes.v.x,
                                      step[0] * axes.normal.y + step[1] * axes.u.y + step[2] * axes.v.y,
                                      step[0] * axes.normal.z + step[1] * axes.u.z + step[2] * axes.v.z});
        for (int pattern = 0; pattern < SLAB_PATTERNS; pattern++)
            mesher->slabs[bit / 9][pattern].words[side / SIDES_A_WORD] |= (uint64_t)(pattern >> bit % 9 & 1)
                                                                          << (side % SIDES_A_WORD * 16 + probe);
    }
}

FrayMesher *fray_mesher_create(FrayError *error) {
    FrayMesher *mesher = FRAY_NEW(FrayMesher, error);
    if (!mesher)
        return NULL;
    for (FraySide side = 0; side < FRAY_SIDES; side++)
        tabulate_side(mesher, side);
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

static inline uint32_t low_slab(const Column *middle, int shift) {
    return (uint32_t)(((uint64_t)middle[-1] >> shift & 7) + ((uint64_t)middle[0] >> shift & 7) * 8 +
                      ((uint64_t)middle[1] >> shift & 7) * 64);
}

/// The 27 cells round height `y` of a column, as three slabs.
static inline void read_slabs(const Column *column, int stride, int y, uint32_t slabs[3]) {
    if (y >= 1 && y <= 62) { // Most blocks: a 64-bit shift is much cheaper.
        slabs[0] = low_slab(column - stride, y - 1);
        slabs[1] = low_slab(column, y - 1);
        slabs[2] = low_slab(column + stride, y - 1);
        return;
    }
    for (int i = 0; i < 3; i++) {
        const Column *middle = column + (i - 1) * stride;
        slabs[i] = three_cells(middle - 1, y) | three_cells(middle, y) << 3 | three_cells(middle + 1, y) << 6;
    }
}

static inline uint32_t paint_of(const FrayBlock *block) {
    uint32_t wear = block->damage ? 1 + block->damage * 15u / (uint32_t)fray_block_durability(block->kind) : 0;
    return (block->colour & 0xffffff) | (uint32_t)block->finish << 24 | wear << 28;
}

static uint32_t strata_paint(int x, int y, int z) {
    FrayBlock block = fray_strata_block(x, y, z);
    return paint_of(&block);
}

/// Turns the front neighbours of three sides at once into their corners' occlusion: the number of blocks at the
/// corner, or 3 between two edges.
static inline uint64_t occlude(uint64_t around) {
    const uint64_t lanes = 0x000100010001;
    uint64_t edges = around & 15 * lanes, corners = around >> 4 & 15 * lanes;
    uint64_t others = (edges << 1 | edges >> 3) & 15 * lanes, both = edges & others;
    return (edges ^ others ^ corners) | both | (both | (corners & (edges | others))) << 4 | (around & 0x1f00 * lanes);
}

static inline uint64_t surroundings(const FrayMesher *mesher, const uint32_t slabs[3], int word) {
    return occlude(mesher->slabs[0][slabs[0]].words[word] | mesher->slabs[1][slabs[1]].words[word] |
                   mesher->slabs[2][slabs[2]].words[word]);
}

/// Writes a face whether or not it is exposed, and keeps it only if it is. That is cheaper than a hard-to-guess branch.
static inline void put_face(FrayFace *ends[FRAY_SIDES], FraySide side, uint64_t around, FrayFace face) {
    around >>= side % SIDES_A_WORD * 16;
    face.shape |= (uint32_t)side << 17 | (uint32_t)around << 20;
    *ends[side] = face;
    ends[side] += ~around >> 12 & 1;
}

static inline void mesh_block(const FrayMesher *mesher, const uint32_t slabs[3], FrayFace face,
                              FrayFace *ends[FRAY_SIDES]) {
    const uint32_t middle = 1 << 4, west_east_and_below = 1 << 1 | 1 << 7 | 1 << 3;
    uint64_t first = surroundings(mesher, slabs, 0);
    put_face(ends, FRAY_SIDE_UP, first, face);
    if ((slabs[1] & west_east_and_below) + (slabs[0] & slabs[2] & middle) == west_east_and_below + middle)
        return; // Level ground.
    uint64_t second = surroundings(mesher, slabs, 1);
    put_face(ends, FRAY_SIDE_WEST, first, face);
    put_face(ends, FRAY_SIDE_NORTH, first, face);
    put_face(ends, FRAY_SIDE_EAST, second, face);
    put_face(ends, FRAY_SIDE_SOUTH, second, face);
    put_face(ends, FRAY_SIDE_DOWN, second, face);
}

static inline int take_highest(uint64_t *bits) {
    int highest = 63 - __builtin_clzll(*bits);
    *bits ^= (uint64_t)1 << highest;
    return highest;
}

/// Returns the blocks that have faces.
static inline Column mesh_column(const FrayMesher *mesher, const FrayGrid *restrict grid, int x, int z, Column layers,
                                 FrayFace *ends[FRAY_SIDES]) {
    int index = grid_index(grid, x, z), stride = grid->stride;
    const Column *column = grid->columns + index;
    Column exposed = grid_exposed(grid, index) & layers;
    const FrayBlock *record = grid_records(grid, index), *last = record + grid->shelves[index].count;
    uint32_t place = (uint32_t)(x & (FRAY_CHUNK_SIDE - 1)) | (uint32_t)(z & (FRAY_CHUNK_SIDE - 1)) << 5;
    // A chunk's rows lie far apart, where the processor would not look ahead by itself.
    if (z + 2 < grid->size_z) {
        __builtin_prefetch(column + 2 * stride);
        __builtin_prefetch(grid->shelves + index + 2 * stride);
        __builtin_prefetch(grid_records(grid, index + stride));
    }
    for (uint64_t high = (uint64_t)(exposed >> 64), low = (uint64_t)exposed; high | low;) {
        int y = high ? 64 + take_highest(&high) : take_highest(&low);
        while (record < last && record->y > y)
            record++;
        uint32_t paint = record < last && record->y == y ? paint_of(record++) : strata_paint(x, y, z);
        uint32_t slabs[3];
        read_slabs(column, stride, y, slabs);
        mesh_block(mesher, slabs, (FrayFace){place | (uint32_t)y << 10, paint}, ends);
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
