// Buildings for the GPU: their skins, the cells behind those, and rubble.
#pragma once

#include "base/affine.h"
#include "base/memory.h"
#include "fray/structure.h"
#include "render/era.h"

enum { CLADDING_LAYERS = 38 };

/// Four make a quad.
typedef struct SkinVertex {
    Vec3 point;
    float u, v;
    int8_t normal[3];
    uint8_t load; ///< For the stress view, while it sleeps.
    uint8_t colour[3];
    uint8_t layer, owner, has_shops, seed, unused;
} SkinVertex;

typedef struct CellVertex {
    uint16_t corner[3], cell[3]; ///< The second is any cell of its quad.
    uint8_t side, beyond, fabric, is_painted;
    uint8_t colour[4];
} CellVertex;

typedef struct QuadBuffer {
    unsigned array, buffer;
    Era era;
    bool is_stale;
} QuadBuffer;

typedef struct Facades {
    FRAY_LIST(SkinVertex) vertices;
    QuadBuffer gpu;
} Facades;

typedef struct SkinDraw {
    Facades *skin;
    size_t count, shadow_count; ///< Of its vertices: the smaller details come last.
    bool is_cut_out;
    unsigned passes;
    float distance_m;
} SkinDraw;

enum { TABLE_WIDTH = 256, FIRST_LAYER_TEXEL = 2 * 256 };

/// A structure that is awake. Each vertex follows whoever owns its cell, so all its parts share two draws.
typedef struct Wreck {
    const FrayStructure *structure;
    Facades skin;
    FRAY_LIST(CellVertex) cells;
    QuadBuffer gpu;
    int stale_low, stale_end; ///< Layers of its owners.
    /// For each owner: how it is moved and the power of its lights, and its rotation. Then for each layer: the layout
    /// of the ceiling above it, and its utilisation and dead lights.
    vec4s *table;
    int table_rows;
    bool is_table_stale;
    int theme; ///< Of its ceilings.
    unsigned owners_texture, table_texture;
    Era era;
} Wreck;

typedef struct WreckDraw {
    Wreck *wreck;
    unsigned passes;
} WreckDraw;

typedef struct Rock {
    Vec3 point;
    float radius_m;
    FrayQuat rotation;
    uint32_t colour;
} Rock;

void skin_free(Facades *skin);
void wreck_free(Wreck *wreck);
