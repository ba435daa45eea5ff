// Knitted bodies. A mesh stays on the GPU at rest; a frame sends its bones, and how its flesh and cloth have moved.
#pragma once

#include "base/affine.h"
#include "base/memory.h"
#include "fray/body/frames.h"
#include "render/era.h"

enum { DOLL_TEXELS_A_ROW = 1024, TEAR_STAGES = 3 };

/// The second four are floral.
enum { DOLL_PATTERNS = 8 };

typedef struct DollMesh {
    const FrayDoll *doll;
    unsigned array, buffers[2];
    Era era;
    FrayBakedFrames *frames; ///< NULL until they are needed, and for good if they cannot be baked.
    bool has_tried_baking;
    unsigned frames_texture, columns_buffer;
    Era frames_era;
} DollMesh;

/// Does nothing the second time. Returns whether it has frames.
bool doll_mesh_bake(DollMesh *mesh);

void doll_mesh_free(DollMesh *mesh);

/// A bit for each of a body's parts.
typedef struct PartMask {
    uint32_t bits[FRAY_DOLL_MAX_PARTS / 32];
} PartMask;

static inline void part_mask_add(PartMask *mask, int part) {
    mask->bits[part / 32] |= 1u << part % 32;
}

static inline bool part_mask_has(const PartMask *mask, int part) {
    return part < FRAY_DOLL_MAX_PARTS && mask->bits[part / 32] >> part % 32 & 1;
}

typedef struct DollLook {
    uint32_t yarns[FRAY_DOLL_YARNS];
    int band, pattern;          ///< The first tells the team, so that hue is not the only sign.
    int tears;                  ///< From 0 to TEAR_STAGES.
    float flash, shimmer, fade; ///< At a fade of 1 it is gone.
    float unravelled_s;         ///< Above 0, it has been coming undone for this long.
    float floor_m;              ///< That its yarn falls to.
    PartMask hidden;
    bool in_hands, shadow_only, is_coarse;
} DollLook;

/// A moment of the mesh's baked frames, which are of the coarse body.
typedef struct Baked {
    FrayBakedBlend blend;
    FrayMatrix stand;    ///< From the clip's space to that of the bones.
    uint32_t live_bones; ///< A bit for each that has left the clip. Its vertices go by their weights.
} Baked;

typedef struct DollPose {
    FrayMatrix place; ///< Of the space that the rest are in.
    const FrayMatrix *bones;
    const FrayVec3 *flesh;        ///< NULL to go by the weights alone.
    const FrayClothVertex *cloth; ///< Likewise.
    const Baked *baked;           ///< Likewise.
} DollPose;

typedef struct DollDraw {
    DollMesh *mesh;
    FrayMatrix place;
    DollLook look;
    int first_bone, first_flesh, first_cloth; ///< Among the frame's texels, or -1.
    unsigned passes;
    int first_baked; ///< The texels of its stand, or -1.
    Baked baked;
} DollDraw;

typedef struct Texel {
    Vec3 three;
    float fourth;
} Texel;

typedef struct Dolls {
    FRAY_LIST(DollDraw) draws;
    FRAY_LIST(Texel) texels; ///< With room to the end of the last row.
} Dolls;

/// Gives its entry, until the next is added; or NULL if it goes undrawn.
const DollDraw *dolls_add(Dolls *dolls, DollMesh *mesh, const DollPose *pose, DollLook look, unsigned passes);
