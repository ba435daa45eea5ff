// Sampling clips, and the animator that blends them.
#include "fray/body.h"

#include "base/affine.h"

#include "base/text.h"

#include <string.h>

/// From 0 to the number of spans between keyframes.
static float position_in(const FrayClip *clip, float time_s) {
    float share = time_s / clip->length_s;
    if (!is_within(share, -1e6f, 1e6f))
        return 0;
    return clip->loops ? (share - (float)floor_int(share)) * (float)clip->frame_count
                       : saturate(share) * (float)(clip->frame_count - 1);
}

int fray_clip_frame_at(const FrayClip *clip, float time_s) {
    return round_int(position_in(clip, time_s)) % clip->frame_count;
}

float fray_clip_time_of(const FrayClip *clip, int frame) {
    return clip->length_s * (float)frame / (float)max_int(clip->frame_count - !clip->loops, 1);
}

/// Sets a posture to a weighted sample, or adds one to it.
static void accumulate(const FrayClip *clip, float time_s, float weight, bool adds, FrayPosture *posture) {
    _Static_assert(sizeof(FrayBonePose) == 9 * sizeof(float), "a posture is summed as plain numbers");
    float position = position_in(clip, time_s);
    int frame = min_int((int)position, clip->frame_count - 1), count = 9 * clip->bone_count;
    int next = frame + 1 < clip->frame_count ? frame + 1 : clip->loops ? 0 : frame;
    const float *restrict a = (const float *)clip->frames + frame * count, *restrict b = (const float *)clip->frames +
                                                                                         next * count;
    float *restrict sum = (float *)posture, later = (position - (float)frame) * weight, earlier = weight - later;
    if (!adds)
        memset(sum, 0, (size_t)count * sizeof *sum);
    int i = 0;
    for (; i < (count & ~3); i++) // In fours, which lets the compiler use vectors.
        sum[i] += a[i] * earlier + b[i] * later;
    for (; i < count; i++)
        sum[i] += a[i] * earlier + b[i] * later;
}

void fray_clip_sample(const FrayClip *clip, float time_s, FrayPosture *posture) {
    accumulate(clip, time_s, 1, false, posture);
}

int fray_rig_find_clip(const FrayRig *rig, const char *name) {
    for (int clip = 0; clip < rig->clip_count; clip++)
        if (fray_text_equal(rig->clips[clip].name, name))
            return clip;
    return -1;
}

/// With no layer free, the faintest gives its weight to the rest.
void fray_animator_play(FrayAnimator *animator, int clip, float fade_s) {
    FrayLayer *layers = animator->layers;
    if (clip < 0 || (animator->layer_count > 0 && layers[0].clip == clip))
        return;
    int count = fade_s > 0 ? animator->layer_count : 0, dropped = count;
    for (int i = 0; count == FRAY_ANIMATOR_LAYERS && i < count; i++)
        dropped = dropped == count || layers[i].weight < layers[dropped].weight ? i : dropped;
    memmove(layers + 1, layers, (size_t)dropped * sizeof *layers);
    layers[0] = (FrayLayer){clip, 0, count == 0};
    animator->layer_count = min_int(count + 1, FRAY_ANIMATOR_LAYERS);
    animator->fade_s = fade_s;
}

static const FrayClip *clip_of(const FrayRig *rig, const FrayLayer *layer) {
    return layer->clip >= 0 && layer->clip < rig->clip_count ? &rig->clips[layer->clip] : NULL;
}

void fray_animator_advance(FrayAnimator *animator, const FrayRig *rig, float seconds) {
    FrayLayer *layers = animator->layers;
    float others = 0;
    for (int i = 0; i < animator->layer_count; i++) {
        const FrayClip *clip = clip_of(rig, &layers[i]);
        layers[i].time_s += seconds;
        if (clip && layers[i].time_s > clip->length_s)
            layers[i].time_s = clip->loops ? fmodf(layers[i].time_s, clip->length_s) : clip->length_s;
        others += i > 0 ? layers[i].weight : 0;
    }
    if (animator->layer_count < 2)
        return;
    layers[0].weight = min_float(layers[0].weight + seconds / animator->fade_s, 1);
    for (int i = 1; i < animator->layer_count; i++)
        layers[i].weight *= (1 - layers[0].weight) / max_float(others, 1e-9f);
    animator->layer_count = layers[0].weight < 1 ? animator->layer_count : 1;
}

void fray_animator_sample(const FrayAnimator *animator, const FrayRig *rig, FrayPosture *posture) {
    float total = 0;
    for (int i = 0; i < animator->layer_count; i++)
        total += clip_of(rig, &animator->layers[i]) ? animator->layers[i].weight : 0;
    bool has_begun = false;
    for (const FrayLayer *layer = animator->layers; total > 0 && layer < animator->layers + animator->layer_count;
         layer++)
        if (clip_of(rig, layer)) {
            accumulate(clip_of(rig, layer), layer->time_s, layer->weight / total, has_begun, posture);
            has_begun = true;
        }
    if (!has_begun)
        fray_posture_rest(posture, rig->skeleton.count);
}
