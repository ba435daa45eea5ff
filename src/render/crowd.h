// Voxel creatures, all in one draw call. Their faces stay on the GPU in the rest pose; a frame sends only the bones.
#pragma once

#include "base/memory.h"
#include "render/era.h"

enum { SKIN_FACES_A_ROW = 2048, BONES_A_ROW = 256, FACES_A_RUN = 256 };

/// As shaders/crowd.glsl unpacks it.
typedef struct PackedFace {
    uint32_t words[4];
} PackedFace;

/// Three axes and an origin.
typedef struct BoneTexels {
    float numbers[12];
} BoneTexels;

/// Up to FACES_A_RUN faces of one creature.
typedef struct FaceRun {
    uint32_t first_face, face_count, first_bone;
    float voxel_m;
} FaceRun;

/// Faces and bones have room to the end of their last row.
typedef struct Crowd {
    FRAY_LIST(PackedFace) faces;
    size_t uploaded_faces; ///< Set it lower to have the rest sent again.
    FRAY_LIST(BoneTexels) bones;
    FRAY_LIST(FaceRun) runs;
    unsigned face_texture, bone_texture, array, buffer;
    Era era;
    size_t face_rows;
} Crowd;

void crowd_free(Crowd *crowd);
