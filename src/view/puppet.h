// One wearer of a doll: where its bones are, with what jiggles and flaps after them.
#pragma once

#include "render/frame.h"

/// The moment of a clip that a body's bones were set from, so that it can be drawn from baked frames.
typedef struct Playing {
    bool is_plain; ///< False if they are a blend of clips, or a ragdoll's.
    int clip;
    float time_s;
    FrayPose stand;
    uint32_t live_bones; ///< A bit for each that has been moved since.
} Playing;

/// Plain data. Zero has not yet been posed.
typedef struct Puppet {
    FrayMatrix bones[FRAY_DOLL_MAX_BONES];
    FrayRagdoll jiggle;
    FrayCloth cloth;
    bool is_loose; ///< Whether the last two are under way.
    Playing playing;
} Puppet;

typedef struct PuppetStep {
    float seconds;
    float time_s; ///< For the breeze.
    float floor_m;
    bool is_far;    ///< Too far off for physics to be seen: all follows the animation.
    FrayFeel *feel; ///< May be NULL.
    const void *context;
    bool is_hasty; ///< Cloth has a single pass.
} PuppetStep;

/// Call it after setting `bones` from an animation.
void puppet_follow_through(Puppet *puppet, const FrayDoll *doll, PuppetStep step);

/// `place` is that of the space that it was posed in.
const DollDraw *puppet_draw(const Puppet *puppet, Frame *frame, DollMesh *mesh, FrayMatrix place, DollLook look);

/// A moment of one of the doll's clips, from frames that are baked into the mesh when first needed. It is NULL if there
/// is no such clip, or they cannot be baked.
const DollDraw *puppet_draw_baked(Frame *frame, DollMesh *mesh, FrayMatrix place, DollLook look, int clip,
                                  float time_s);
