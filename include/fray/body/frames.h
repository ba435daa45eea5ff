// Baked frames: a doll's finished vertices at every keyframe, for machines too slow to finish them as it plays.
#ifndef FRAY_BODY_FRAMES_H
#define FRAY_BODY_FRAMES_H

#include "fray/body/doll.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    FRAY_BAKED_STEPS_A_METRE = 4096,
    FRAY_BAKED_ROW = 2048, ///< The vertices fill whole rows of this many, and at most as many rows, as a texture must.
    FRAY_NOT_BAKED = 0xffff,
};

typedef struct FrayBakedVertex {
    int16_t point[3]; ///< In steps.
    int16_t normal;   ///< Five bits for each axis, x lowest, in which 15 is zero.
} FrayBakedVertex;

/// Read only. It holds the coarse body alone, with its flesh swollen and its cloth blown back by each clip's speed.
typedef struct FrayBakedFrames {
    const FrayDoll *doll;
    const FrayBakedVertex *vertices; ///< Keyframe after keyframe, and clip after clip.
    const uint16_t *columns;         ///< For each of the doll's vertices, its place in a keyframe, or FRAY_NOT_BAKED.
    int column_count, frame_count, row_count;
} FrayBakedFrames;

/// The doll must outlast the frames, and is baked again if its clips change.
FrayBakedFrames *fray_frames_bake(const FrayDoll *doll, FrayError *error);
void fray_frames_destroy(FrayBakedFrames *frames);
size_t fray_frames_memory_bytes(const FrayBakedFrames *frames);

/// Two keyframes, by their first vertices, and the share of the second.
typedef struct FrayBakedBlend {
    int firsts[2];
    float share;
} FrayBakedBlend;

/// `clip` must be one of the doll's. Time runs as in fray_clip_sample.
FrayBakedBlend fray_frames_blend(const FrayBakedFrames *frames, int clip, float time_s);

/// Where one of the doll's vertices then is. It must be one that is baked.
FrayVec3 fray_frames_point(const FrayBakedFrames *frames, FrayBakedBlend blend, int vertex);

/// In place of fray_cloth_step: a single pass, with no colliders.
void fray_cloth_trail(FrayCloth *cloth, const FrayDoll *doll, const FrayMatrix *matrices, FrayClothStep step);

#ifdef __cplusplus
}
#endif

#endif
