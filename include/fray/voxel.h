// Grids of blocks: look-ups, rays, edits with undermining, and meshing. Lengths here are in blocks.
#ifndef FRAY_VOXEL_H
#define FRAY_VOXEL_H

#include "fray/base.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    FRAY_GRID_HEIGHT = 128,
    FRAY_GRID_MAX_SIDE = 512,
    FRAY_CHUNK_SIDE = 32, ///< A chunk is this many columns square, at full height.
    FRAY_SUBCELLS = 16,   ///< Damage is placed in sixteenths of a block.
};

typedef struct FrayCell {
    int x, y, z;
} FrayCell;

typedef enum FrayBlockKind {
    FRAY_BLOCK_MAP,
    FRAY_BLOCK_PLACED,
    FRAY_BLOCK_STALK,
    FRAY_BLOCK_ROOT, ///< Damage leaves it alone, but it can be cleared or undermined. Files keep it as a map block.
    FRAY_BLOCK_KINDS
} FrayBlockKind;

/// What a block's surface looks like. Like its colour, this never affects play.
typedef enum FrayFinish {
    FRAY_FINISH_PLAIN,
    FRAY_FINISH_SPONGE,
    FRAY_FINISH_ICING,
    FRAY_FINISH_GLAZE,
    FRAY_FINISH_KNIT,
    FRAY_FINISH_WAFER,
    FRAY_FINISH_BERRY,
    FRAY_FINISH_GLOW,
    FRAY_FINISHES
} FrayFinish;

typedef struct FrayBlock {
    uint8_t y;
    uint8_t kind;    ///< A FrayBlockKind.
    uint8_t damage;  ///< Always below the kind's durability.
    uint8_t finish;  ///< A FrayFinish.
    uint32_t colour; ///< 0xRRGGBB. The top byte keeps a .vxl file's shade for writing it back.
} FrayBlock;

/// The damage that destroys a block of this kind.
int fray_block_durability(FrayBlockKind kind);

/// Layer 0 is the ground: it holds everything up, and edits leave it alone.
typedef struct FrayGrid FrayGrid;

/// An empty grid, 1 to FRAY_GRID_MAX_SIDE blocks a side.
FrayGrid *fray_grid_create(int size_x, int size_z, FrayError *error);

/// A grid that is solid from layer 0 through `top_y`.
FrayGrid *fray_grid_create_flat(int size_x, int size_z, int top_y, FrayError *error);

void fray_grid_destroy(FrayGrid *grid);
FrayCell fray_grid_size(const FrayGrid *grid);
size_t fray_grid_block_count(const FrayGrid *grid);
size_t fray_grid_memory_bytes(const FrayGrid *grid);

/// Cells outside the grid are empty.
bool fray_grid_is_solid(const FrayGrid *grid, FrayCell cell);

/// Returns false for an empty cell. A block that was never given a colour has that of its cake stratum.
bool fray_grid_block(const FrayGrid *grid, FrayCell cell, FrayBlock *block);

/// One more than the y of the highest block in a column; 0 if there is none.
int fray_grid_height(const FrayGrid *grid, int x, int z);

/// The same on every platform for the same blocks, colours and damage.
uint64_t fray_grid_hash(const FrayGrid *grid);

/// Changes whenever the chunk's mesh may have. Never 0.
uint32_t fray_grid_chunk_revision(const FrayGrid *grid, int chunk_x, int chunk_z);

typedef struct FrayGridHit {
    FrayCell cell;
    FrayCell normal; ///< Of the face entered; zero for a ray that starts inside the block.
    float distance;
} FrayGridHit;

/// Finds the first block within `reach` along a unit `direction`.
bool fray_grid_trace(const FrayGrid *grid, FrayVec3 origin, FrayVec3 direction, float reach, FrayGridHit *hit);

typedef enum FrayEditOp {
    FRAY_EDIT_FILL,   ///< Sets every cell of a box.
    FRAY_EDIT_PLACE,  ///< Sets the empty cells of a box.
    FRAY_EDIT_CLEAR,  ///< Empties a box.
    FRAY_EDIT_DAMAGE, ///< Wears down the blocks that a capsule touches.
    FRAY_EDIT_SETTLE, ///< Carries on a fall too large for one edit: see fray_grid_is_settled.
} FrayEditOp;

/// One change of terrain. It is all integers, so equal streams of edits give equal grids everywhere.
typedef struct FrayEdit {
    FrayEditOp op;
    FrayCell from, to; ///< A box's corners, included and in any order; or a capsule's ends, in subcells.
    int radius;        ///< DAMAGE: in subcells.
    int strength;      ///< DAMAGE: 0 to 65535.
    bool fades;        ///< DAMAGE: weakens linearly to nothing at the radius.
    FrayBlock block;   ///< FILL and PLACE: what to put. All zero is plain cake in its strata.
    int owner;         ///< The caller's own number for whoever is to blame.
} FrayEdit;

typedef struct FrayEditResult {
    uint32_t added;
    uint32_t damaged; ///< Blocks that took damage and still stand.
    uint32_t removed; ///< By the edit itself.
    uint32_t fallen;  ///< Because they lost their last path to layer 0.
    int owner;        ///< The edit's; for SETTLE, that of the edit that began the fall.
} FrayEditResult;

/// A stack of blocks that is gone.
typedef struct FrayRubbleRun {
    uint16_t x, z;
    uint8_t bottom, top; ///< `top` is one past the highest.
    uint8_t block_count; ///< How many had a colour of their own.
    bool fell;
    uint32_t first_block;
} FrayRubbleRun;

/// What edits removed, for showing it fall and crumble. Zero is empty. It keeps the first FRAY_RUBBLE_MAX_RUNS.
typedef struct FrayRubble {
    FRAY_LIST(FrayRubbleRun) runs;
    FRAY_LIST(FrayBlock) blocks;
} FrayRubble;

enum { FRAY_RUBBLE_MAX_RUNS = 16384 };

void fray_rubble_free(FrayRubble *rubble);

/// The block that stood at height `y` of a run.
FrayBlock fray_rubble_block(const FrayRubble *rubble, const FrayRubbleRun *run, int y);

/// Applies an edit, then removes whatever it cut off from the ground. Cost follows the size of the cut, not of the map.
/// The part of an edit that lies outside the grid is ignored. `result` and `rubble` may be NULL.
/// An invalid edit changes nothing. If memory runs out the grid stays usable, with the edit partly done.
bool fray_grid_apply(FrayGrid *grid, const FrayEdit *edit, FrayEditResult *result, FrayRubble *rubble,
                     FrayError *error);

/// False while a fall of millions is under way. Apply one FRAY_EDIT_SETTLE a tick until it is true again.
bool fray_grid_is_settled(const FrayGrid *grid);

typedef enum FraySide {
    FRAY_SIDE_WEST,  ///< Faces -x.
    FRAY_SIDE_NORTH, ///< Faces -z.
    FRAY_SIDE_UP,
    FRAY_SIDE_EAST,
    FRAY_SIDE_SOUTH,
    FRAY_SIDE_DOWN,
    FRAY_SIDES
} FraySide;

/// A side's normal and the directions of its face's u and v. On walls v is up.
typedef struct FraySideAxes {
    FrayCell normal, u, v;
} FraySideAxes;

FraySideAxes fray_side_axes(FraySide side);

/// One exposed face, ready for the GPU. Corners count anticlockwise from (-u, -v), and edges from -v.
typedef struct FrayFace {
    /// From bit 0: x (5) and z (5) in the chunk, y (7), side (3), the low bit of each corner's occlusion (4),
    /// the high bit of each (4), and whether the block has a neighbour across each edge (4).
    uint32_t shape;
    /// From bit 0: colour (24), finish (4), wear from 0 to 15 (4).
    uint32_t paint;
} FrayFace;

/// A chunk's faces, by side so that a renderer can skip those that look away.
typedef struct FrayChunkMesh {
    const FrayFace *faces[FRAY_SIDES];
    size_t counts[FRAY_SIDES];
    int bottom, top; ///< The heights that the faces span.
} FrayChunkMesh;

/// Tables and buffers for meshing. Use one for each thread.
typedef struct FrayMesher FrayMesher;

FrayMesher *fray_mesher_create(FrayError *error);
void fray_mesher_destroy(FrayMesher *mesher);

/// Meshes a chunk's layers from `lowest_y` up. The faces last until the mesher's next call.
bool fray_mesh_chunk(FrayMesher *mesher, const FrayGrid *grid, int chunk_x, int chunk_z, int lowest_y,
                     FrayChunkMesh *mesh, FrayError *error);

#ifdef __cplusplus
}
#endif

#endif
