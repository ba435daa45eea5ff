// How one player is seen to move. It is smoothed for the eye, and the rules never read it.
#pragma once

#include "arena/player.h"
#include "view/gear/kit.h"
#include "view/puppet.h"

typedef struct Actor {
    float stride; ///< The phase of the gait; a foot lands at each multiple of PI.
    float pace;   ///< 1 at a jog, on the ground.
    bool has_stepped;
    float yaw, pitch;
    float twist;                  ///< Of the legs, towards where they are going.
    Vec3 velocity;                ///< Trailing the real one.
    float flinch, recoil, squash; ///< Each jumps to 1 and dies away.
    float stagger, weariness;     ///< From 0 to 1, as are the next two.
    float armed;                  ///< How far the weapon is held ready.
    float tumbling;
    Stance stance; ///< As last heard, like the next.
    bool is_staggered, is_mitten;
    bool is_mimicking, has_rope, is_towed;
    Rope rope;
    float kick_time_s;
    float eye_m;
    Vec3 clearance; ///< What keeps a lying body out of walls.

    const Body *body; ///< NULL until it is first posed.
    Clip clip;
    const FrayClip *plain; ///< The one clip that it keeps to for baked frames, or NULL.
    float fade, fade_s;
    Vec3 feet;
    FrayPosture posture, faded; ///< In the world's axes: as it is, and as it was when the clip changed.
    FrayQuat sprawl[RAGDOLL_BONES];
    Puppet puppet;
} Actor;

/// How a weapon is being wielded.
typedef struct Swing {
    float lean;    ///< Added to the weapon's own.
    float reach_m; ///< Forward.
    float lift_m;
    float spin; ///< Of the whole body.
    float charge;
} Swing;

/// How much larger a weapon is in a mitten's hand than in its own eyes.
#define HELD_SIZE 1.3f

/// What a player has chosen to wear, which outlasts their lives.
typedef struct Dress {
    Kit chosen;
    Wings wings;
    const Wearer *stand_in; ///< A body from a file, which is drawn in their place; or NULL. The rest are for that.
    int animation;
    float time_s;
    PartMask hidden;
    Palette palette;
} Dress;
