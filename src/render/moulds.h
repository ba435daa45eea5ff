// Meshes that are drawn many times in one call, each copy with its own place and palette.
#pragma once

#include "render/gear.h"

/// The top byte of a vertex's colour says which of a casting's colours it takes.
enum { TAKES_METAL = 1 << 24, TAKES_ACCENT = 2 << 24, TAKES_GLOW = 3 << 24 };

typedef struct Casting {
    FrayMatrix place;
    uint32_t metal;
    uint32_t accent;       ///< Its alpha is how far it glows.
    uint32_t glow;         ///< Its alpha is its power, of which half is the usual.
    float plane[4];        ///< What is behind it is cut away. Zero cuts nothing.
    float poses[2], blend; ///< Of a mould that has poses: two, and the share of the second.
    float flash;
} Casting;

typedef struct Mould {
    GearMesh mesh;
    GearTexture *texture;
    Palette poses; ///< Baked: `bone_count` matrices for each.
    int bone_count;
    FRAY_LIST(Casting) castings[2]; ///< For the world, and for the near shadow.
    bool is_matt;
    unsigned buffer;
    Era era;
    unsigned frame_number; ///< That the castings are for.
} Mould;

/// Sets its two poses from a run of them. `phase` counts the times that the run has been played.
void casting_pose(Casting *casting, int first, int count, float phase, bool loops);

void mould_free(Mould *mould);
