// Many pieces of solid matter in one mesh, each following a pose of its own, so that they share a draw call.
#pragma once

#include "base/affine.h"
#include "base/memory.h"
#include "render/era.h"

/// The layers of shaders/patterns.glsl. The first are those of FrayPattern.
enum { LAYER_BROKEN = 9, LAYER_SPLIT, LAYER_COBBLES, LAYER_FLAGS, LAYER_GRASS, PATTERN_LAYERS };

typedef struct SolidVertex {
    Vec3 point;
    uint32_t pose;                ///< 0 for what stands.
    int16_t normal[3], across[3]; ///< The second is the way that the pattern runs.
    uint16_t crack[2];            ///< In the picture of cracks, or zero.
    uint8_t colour[3];
    uint8_t layer, rough_layer, gloss; ///< The second is 0 but on a broken face.
} SolidVertex;

typedef FRAY_LIST(SolidVertex) SolidVertices;

/// Triangles. Those of a piece that has left are zeroed, until the batch is next packed.
typedef struct SolidBatch {
    SolidVertices vertices;
    size_t unused;
    size_t stale_first, stale_end;
    Vec3 low, high;
    unsigned array, buffer;
    Era era;
    size_t buffer_capacity;
} SolidBatch;

static inline void batch_touch(SolidBatch *batch, size_t first, size_t end) {
    batch->stale_first = batch->stale_end && batch->stale_first < first ? batch->stale_first : first;
    batch->stale_end = batch->stale_end > end ? batch->stale_end : end;
}

void batch_free(SolidBatch *batch);

enum { POSES_A_ROW = 256 };

/// A point is rotated, and then moved.
typedef struct PoseTexels {
    Vec3 move;
    float unused;
    FrayQuat rotation;
} PoseTexels;

typedef struct Poses {
    FRAY_LIST(PoseTexels) list; ///< In whole rows.
    size_t stale_first, stale_end;
    unsigned texture;
    Era era;
    size_t texture_count;
} Poses;

void poses_free(Poses *poses);

enum { SOOT_SIDE = 320, SOOT_HEIGHT = 56 };

#define SOOT_CELL_M 0.5f

/// How blackened each place is, in a box that stands on the ground with the origin at its middle.
typedef struct Soot {
    uint8_t (*cells)[SOOT_HEIGHT][SOOT_SIDE]; ///< By z, y and x.
    bool is_stale[SOOT_SIDE];                 ///< By z.
    unsigned texture;
    Era era;
} Soot;

void soot_free(Soot *soot);
