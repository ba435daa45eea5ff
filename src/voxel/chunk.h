// Whole chunks: comparing, copying and packing them, to keep copies of a grid the same.
#pragma once

#include "voxel/grid.h"

/// Chunks are numbered along x, then z. The grid's sides must be multiples of a chunk's.
uint32_t fray_chunk_hash(const FrayGrid *grid, int chunk);

/// Makes a chunk of `to` the same as that of `from`, a grid of the same size. False if out of memory.
bool fray_chunk_copy(FrayGrid *to, const FrayGrid *from, int chunk);

/// Replaces `out` with the chunk, laid out to compress well. False if out of memory.
bool fray_chunk_write(const FrayGrid *grid, int chunk, FrayBytes *out);

/// Replaces a chunk. After a fault the grid is sound, but the chunk may be part old and part new.
bool fray_chunk_read(FrayGrid *grid, int chunk, const uint8_t *data, size_t size, FrayError *error);

enum { FRAY_CHUNK_MAX_BYTES = FRAY_CHUNK_SIDE * FRAY_CHUNK_SIDE * (FRAY_GRID_HEIGHT * 9 + 4) };

static inline uint32_t chunk_revision(const FrayGrid *grid, int chunk) {
    return fray_grid_chunk_revision(grid, chunk % grid->chunks_x, chunk / grid->chunks_x);
}
