// Textured, skinned meshes: gear, and bodies from glTF files.
#pragma once

#include "fray/formats/model.h"
#include "render/dolls.h"

/// It owns its model.
typedef struct GearMesh {
    FrayModel *model;
    unsigned array, buffers[2];
    Era era;
} GearMesh;

/// With no pixels, it is white.
typedef struct GearTexture {
    FrayPicture picture;
    unsigned texture;
    Era era;
} GearTexture;

/// Skinning matrices that stay on the GPU until they change.
typedef struct Palette {
    FRAY_LIST(FrayMatrix) matrices;
    bool is_stale;
    int changes;
    unsigned texture;
    Era era;
} Palette;

/// False if there is no memory.
bool palette_set(Palette *palette, const FrayMatrix *matrices, size_t count);
void palette_free(Palette *palette);
void gear_mesh_free(GearMesh *mesh);
void gear_texture_free(GearTexture *texture);

typedef struct GearDraw {
    GearMesh *mesh;
    GearTexture *textures; ///< For each image that its parts name.
    Palette *palette;      ///< With NULL, it rides a doll's bones.
    int first_bone;        ///< Of that doll; with neither, it is drawn as it lies.
    FrayMatrix place;
    uint32_t tint;
    float flash, shimmer, fade; ///< At a fade of 1 it is gone.
    bool alpha_test, two_sided;
    PartMask hidden;
    unsigned passes;
} GearDraw;
