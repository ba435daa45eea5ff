// Blocks as something to land on. Terrain is cut into tiles, and a tile gets a fixed body of merged boxes once
// something loose has come near it.
#include "dynamics/state.h"

#include "base/box.h"
#include "voxel/cells.h"

#include <string.h>

enum { TILE_SIDE = 8, TILES_A_SIDE = FRAY_GRID_MAX_SIDE / TILE_SIDE };

#define TILE_M (TILE_SIDE * FRAY_BLOCK_M)
#define NEAR_M 0.3f

/// A word for each layer, with a bit for each column.
typedef struct Layers {
    uint64_t bits[FRAY_GRID_HEIGHT];
} Layers;

struct Tile {
    int x, z;          ///< Of its first column.
    uint32_t revision; ///< Of its chunk, when it was last read.
    Layers layers;
    Rigid *rigid;
};

static uint64_t bit_of(int x, int z) {
    return (uint64_t)1 << (z * TILE_SIDE + x);
}

static Layers read_layers(const FrayGrid *terrain, const Tile *tile) {
    Layers layers = {0};
    for (int z = 0; z < TILE_SIDE; z++)
        for (int x = 0; x < TILE_SIDE; x++)
            for (int y = fray_grid_height(terrain, tile->x + x, tile->z + z); y-- > 0;)
                layers.bits[y] |= fray_grid_is_solid(terrain, (FrayCell){tile->x + x, y, tile->z + z}) * bit_of(x, z);
    return layers;
}

/// Takes the first box out of a layer that is not empty: as long as it can be, then as wide, then as high.
static CellBox take_box(Layers *left, int y) {
    int first = __builtin_ctzll(left->bits[y]);
    FrayCell low = {first % TILE_SIDE, y, first / TILE_SIDE}, high = low;
    uint64_t row = bit_of(low.x, low.z);
    while (high.x + 1 < TILE_SIDE && left->bits[y] & bit_of(high.x + 1, low.z))
        row |= bit_of(++high.x, low.z);
    uint64_t floor = row;
    for (; (row <<= TILE_SIDE) && (left->bits[y] & row) == row; high.z++)
        floor |= row;
    for (; y < FRAY_GRID_HEIGHT && (left->bits[y] & floor) == floor; y++) {
        left->bits[y] &= ~floor;
        high.y = y;
    }
    return (CellBox){low, high};
}

static Vec3 corner_m(const Tile *tile, int x, int y, int z) {
    return v3_scale(cell_as_vector((FrayCell){tile->x + x, y, tile->z + z}), FRAY_BLOCK_M);
}

static bool list_boxes(const Tile *tile, Layers left, FrayColliders *boxes) {
    boxes->points.count = boxes->ends.count = 0;
    for (int y = 0; y < FRAY_GRID_HEIGHT; y++)
        while (left.bits[y]) {
            CellBox box = take_box(&left, y);
            FrayCell ends[] = {box.low, cell_add(box.high, (FrayCell){1, 1, 1})};
            for (int i = 0; i < 8; i++)
                if (!fray_list_push(&boxes->points, corner_m(tile, ends[i % 2].x, ends[i / 2 % 2].y, ends[i / 4].z)))
                    return false;
            if (!fray_list_push(&boxes->ends, (uint32_t)boxes->points.count))
                return false;
        }
    return true;
}

static void note_if_loose(void *context, uint64_t id) {
    FrayDynamics *dynamics = context;
    const FrayPiece *piece = dynamics_body(dynamics, id) ? fray_scene_piece(dynamics->scene, id, NULL) : NULL;
    if (piece && piece->kind != FRAY_PIECE_STANDING)
        (void)fray_list_push(&dynamics->unsupported, id); // With no memory, it stays where it is.
}

/// Notes the pieces beside the blocks that a tile has lost.
static void give_way(FrayDynamics *dynamics, const Tile *tile, const Layers *now) {
    FrayBox lost = EMPTY_BOX;
    for (int y = 0; y < FRAY_GRID_HEIGHT; y++)
        for (uint64_t gone = tile->layers.bits[y] & ~now->bits[y]; gone; gone &= gone - 1) {
            int x = __builtin_ctzll(gone) % TILE_SIDE, z = __builtin_ctzll(gone) / TILE_SIDE;
            box_add(&lost, corner_m(tile, x, y, z));
            box_add(&lost, corner_m(tile, x + 1, y + 1, z + 1));
        }
    if (!box_is_empty(lost))
        fray_physics_visit_fixed(dynamics->physics, box_middle(lost), box_longest(lost) / 2 + NEAR_M, note_if_loose,
                                 dynamics);
}

static bool refresh(FrayDynamics *dynamics, Tile *tile, FrayError *error) {
    const FrayGrid *terrain = fray_scene_terrain(dynamics->scene);
    uint32_t revision = fray_grid_chunk_revision(terrain, tile->x / FRAY_CHUNK_SIDE, tile->z / FRAY_CHUNK_SIDE);
    if (revision == tile->revision)
        return true;
    Layers now = read_layers(terrain, tile);
    if (memcmp(&now, &tile->layers, sizeof now) != 0) {
        FrayColliders *boxes = &dynamics->colliders;
        if (!list_boxes(tile, now, boxes))
            return fray_fail_memory(error);
        give_way(dynamics, tile, &now);
        fray_rigid_destroy(dynamics->physics, tile->rigid);
        tile->rigid = fray_rigid_create(
            &(RigidDef){RIGID_TERRAIN, boxes->points.items, boxes->ends.items, .hull_count = boxes->ends.count});
        fray_rigid_set(dynamics->physics, tile->rigid, RIGID_FIXED, &(FrayMotion){.pose.rotation.w = 1});
        tile->layers = now;
    }
    tile->revision = revision;
    return true;
}

bool fray_tiles_refresh(FrayDynamics *dynamics, FrayError *error) {
    for (size_t i = 0; i < dynamics->tiles.count; i++)
        if (!refresh(dynamics, &dynamics->tiles.items[i], error))
            return false;
    return true;
}

static bool lay(FrayDynamics *dynamics, int tile_x, int tile_z, FrayError *error) {
    _Static_assert(sizeof dynamics->laid * 8 == (size_t)TILES_A_SIDE * TILES_A_SIDE, "a bit for each tile");
    if (dynamics->laid[tile_z] >> tile_x & 1)
        return true;
    if (!fray_list_push(&dynamics->tiles, (Tile){.x = tile_x * TILE_SIDE, .z = tile_z * TILE_SIDE}))
        return fray_fail_memory(error);
    dynamics->laid[tile_z] |= (uint64_t)1 << tile_x;
    return refresh(dynamics, &dynamics->tiles.items[dynamics->tiles.count - 1], error);
}

bool fray_tiles_lay(FrayDynamics *dynamics, Vec3 centre, float reach_m, FrayError *error) {
    const FrayGrid *terrain = fray_scene_terrain(dynamics->scene);
    if (!terrain)
        return true;
    FrayCell size = fray_grid_size(terrain);
    reach_m += NEAR_M;
    int last_x = min_int(floor_int((centre.x + reach_m) / TILE_M), (size.x - 1) / TILE_SIDE);
    int last_z = min_int(floor_int((centre.z + reach_m) / TILE_M), (size.z - 1) / TILE_SIDE);
    for (int z = max_int(floor_int((centre.z - reach_m) / TILE_M), 0); z <= last_z; z++)
        for (int x = max_int(floor_int((centre.x - reach_m) / TILE_M), 0); x <= last_x; x++)
            if (!lay(dynamics, x, z, error))
                return false;
    return true;
}

void fray_tiles_free(FrayDynamics *dynamics) {
    for (size_t i = dynamics->tiles.count; i-- > 0;)
        fray_rigid_destroy(dynamics->physics, dynamics->tiles.items[i].rigid);
    free(dynamics->tiles.items);
}
