// Baking a doll's clips into finished vertices, and finding a moment among them (LOW-2).
#include "fray/body/frames.h"

#include "body/doll/doll.h"

#define CLOTH_STEP_S (1.0f / 40)

/// Steps of cloth before a clip's first keyframe, and before each of the others.
enum { DRAPING_STEPS = 20, FOLLOWING_STEPS = 2 };

/// A keyframe, with both passes of skinning done and its cloth settled.
typedef struct Finished {
    FrayMatrix bones[FRAY_DOLL_MAX_BONES];
    Vec3 flesh[FRAY_DOLL_MAX_FLESH];
    FrayCloth cloth;
    FrayClothVertex shape[FRAY_DOLL_MAX_CLOTH];
} Finished;

static void finish(const FrayDoll *doll, const FrayClip *clip, int frame, Finished *finished) {
    FrayPosture posture;
    fray_clip_sample(clip, fray_clip_time_of(clip, frame), &posture);
    fray_skeleton_matrices(&doll->rig.skeleton, &posture, (FrayPose){.rotation = NO_ROTATION}, finished->bones);
    fray_doll_flex(doll, finished->bones, finished->flesh);
    finished->cloth.is_draped = frame > 0;
    for (int i = 0; i < (frame > 0 ? FOLLOWING_STEPS : DRAPING_STEPS); i++)
        fray_cloth_step(&finished->cloth, doll, finished->bones,
                        (FrayClothStep){CLOTH_STEP_S, v3(0, 0, clip->speed_mps), 0});
    fray_cloth_shape(&finished->cloth, doll, finished->bones, finished->shape);
}

static int16_t steps_of(float metres) {
    return (int16_t)round_int(clamp(metres * FRAY_BAKED_STEPS_A_METRE, INT16_MIN, INT16_MAX));
}

static FrayBakedVertex bake_vertex(const FrayDollVertex *vertex, const Finished *finished) {
    Weights weights = {{vertex->bones[0], vertex->bones[1]}, (float)vertex->weight / UINT8_MAX};
    TrunkSpot spot = {skinned_point(finished->bones, weights, vertex->point),
                      skinned_direction(finished->bones, weights, vertex->normal)};
    if (vertex->flags & FRAY_DOLL_FLESH)
        spot.point = v3_add(spot.point, finished->flesh[vertex->slot]);
    if (vertex->flags & FRAY_DOLL_CLOTH)
        spot = (TrunkSpot){finished->shape[vertex->slot].point, finished->shape[vertex->slot].normal};
    Vec3 normal = v3_along(v3(15, 15, 15), v3_unit(spot.normal), 15);
    return (FrayBakedVertex){{steps_of(spot.point.x), steps_of(spot.point.y), steps_of(spot.point.z)},
                             (int16_t)(round_int(normal.x) | round_int(normal.y) << 5 | round_int(normal.z) << 10)};
}

/// Returns how many there are.
static int number_columns(const FrayDoll *doll, uint16_t *columns) {
    const uint16_t *coarse = doll->indices + doll->index_count + doll->coil_index_count;
    int count = 0;
    for (int i = 0; i < doll->vertex_count; i++)
        columns[i] = FRAY_NOT_BAKED;
    for (int i = 0; i < doll->coarse_index_count; i++)
        if (columns[coarse[i]] == FRAY_NOT_BAKED)
            columns[coarse[i]] = (uint16_t)count++;
    return count;
}

static int frames_before(const FrayRig *rig, int clip) {
    int count = 0;
    for (int i = 0; i < clip; i++)
        count += rig->clips[i].frame_count;
    return count;
}

static bool bake_clips(FrayBakedFrames *frames, FrayError *error) {
    const FrayDoll *doll = frames->doll;
    int64_t rows = (int64_t)frames->frame_count * frames->column_count / FRAY_BAKED_ROW + 1;
    if (rows > FRAY_BAKED_ROW)
        return fray_fail(error, "%d keyframes of %d vertices are too many to bake: the most is %d vertices in all",
                         frames->frame_count, frames->column_count, FRAY_BAKED_ROW * FRAY_BAKED_ROW - 1);
    frames->row_count = (int)rows;
    FrayBakedVertex *baked = fray_allocate((size_t)rows * FRAY_BAKED_ROW, sizeof *baked, error);
    Finished *finished = baked ? FRAY_NEW(Finished, error) : NULL;
    frames->vertices = baked;
    if (!finished)
        return false;
    for (const FrayClip *clip = doll->rig.clips; clip < doll->rig.clips + doll->rig.clip_count; clip++)
        for (int frame = 0; frame < clip->frame_count; frame++, baked += frames->column_count) {
            finish(doll, clip, frame, finished);
            for (int i = 0; i < doll->vertex_count; i++)
                if (frames->columns[i] != FRAY_NOT_BAKED)
                    baked[frames->columns[i]] = bake_vertex(&doll->vertices[i], finished);
        }
    free(finished);
    return true;
}

FrayBakedFrames *fray_frames_bake(const FrayDoll *doll, FrayError *error) {
    FrayBakedFrames *frames = FRAY_NEW(FrayBakedFrames, error);
    uint16_t *columns = frames ? fray_allocate((size_t)doll->vertex_count, sizeof *columns, error) : NULL;
    if (columns) {
        *frames = (FrayBakedFrames){doll, .columns = columns, number_columns(doll, columns),
                                    frames_before(&doll->rig, doll->rig.clip_count)};
        if (bake_clips(frames, error))
            return frames;
    }
    fray_frames_destroy(frames);
    return NULL;
}

void fray_frames_destroy(FrayBakedFrames *frames) {
    if (!frames)
        return;
    free((void *)frames->vertices);
    free((void *)frames->columns);
    free(frames);
}

size_t fray_frames_memory_bytes(const FrayBakedFrames *frames) {
    return (size_t)frames->row_count * FRAY_BAKED_ROW * sizeof *frames->vertices +
           (size_t)frames->doll->vertex_count * sizeof *frames->columns;
}

FrayBakedBlend fray_frames_blend(const FrayBakedFrames *frames, int clip, float time_s) {
    const FrayClip *own = &frames->doll->rig.clips[clip];
    float share = is_within(time_s / own->length_s, -1e6f, 1e6f) ? time_s / own->length_s : 0;
    float position = (own->loops ? share - floorf(share) : saturate(share)) * (float)(own->frame_count - !own->loops);
    int first = frames_before(&frames->doll->rig, clip), frame = min_int((int)position, own->frame_count - 1);
    int next = own->loops ? (frame + 1) % own->frame_count : min_int(frame + 1, own->frame_count - 1);
    return (FrayBakedBlend){{(first + frame) * frames->column_count, (first + next) * frames->column_count},
                            position - (float)frame};
}

FrayVec3 fray_frames_point(const FrayBakedFrames *frames, FrayBakedBlend blend, int vertex) {
    const int16_t *from = frames->vertices[blend.firsts[0] + frames->columns[vertex]].point,
                  *to = frames->vertices[blend.firsts[1] + frames->columns[vertex]].point;
    return v3_scale(v3_lerp(v3(from[0], from[1], from[2]), v3(to[0], to[1], to[2]), blend.share),
                    1.0f / FRAY_BAKED_STEPS_A_METRE);
}
