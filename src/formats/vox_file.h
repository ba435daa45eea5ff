// A MagicaVoxel file as its chunks describe it, before its scene is laid out. Cells here are in the file's own axes.
#pragma once

#include "base/memory.h"
#include "formats/codecs.h"

enum { VOX_MODEL_SIDE = 256 };

typedef struct VoxModel {
    FrayCell size;
    const uint8_t *voxels; ///< Four bytes each: x, y, z and a colour.
    size_t count;
} VoxModel;

/// A rotation that may mirror, by rows; and then a move.
typedef struct VoxPlace {
    int rows[3][3];
    int64_t move[3];
} VoxPlace;

#define VOX_UNMOVED ((VoxPlace){{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, {0, 0, 0}})

typedef enum VoxNodeKind { VOX_TRANSFORM, VOX_GROUP, VOX_SHAPE } VoxNodeKind;

typedef struct VoxNode {
    int32_t id;
    VoxNodeKind kind;
    size_t byte; ///< Where it is, for messages.
    bool is_hidden, is_open;
    int32_t layer, model;
    VoxPlace place;
    const uint8_t *children; ///< Ids of four bytes.
    size_t child_count;
} VoxNode;

typedef struct VoxFile {
    FRAY_LIST(VoxModel) models;
    FRAY_LIST(VoxNode) nodes;
    FRAY_LIST(int32_t) hidden_layers;
    uint32_t palette[256];
} VoxFile;

/// The file points into `data`.
bool fray_vox_parse(const uint8_t *data, size_t size, VoxFile *file, FrayError *error);
