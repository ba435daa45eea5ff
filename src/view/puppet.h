// One wearer of a doll: where its bones are, with what jiggles and flaps after them.
#pragma once

#include "render/frame.h"

/// Plain data. Zero has not yet been posed.
typedef struct Puppet {
    FrayMatrix bones[FRAY_DOLL_MAX_BONES];
    FrayRagdoll jiggle;
    FrayCloth cloth;
    bool is_loose; ///< Whether the last two are under way.
} Puppet;

typedef struct PuppetStep {
    float seconds;
    float time_s; ///< For the breeze.
    float floor_m;
    bool is_far;    ///< Too far off for physics to be seen: all follows the animation.
    FrayFeel *feel; ///< May be NULL.
    const void *context;
} PuppetStep;

/// Call it after setting `bones` from an animation.
void puppet_follow_through(Puppet *puppet, const FrayDoll *doll, PuppetStep step);

/// `place` is that of the space that it was posed in.
const DollDraw *puppet_draw(const Puppet *puppet, Frame *frame, DollMesh *mesh, Matrix place, DollLook look);
