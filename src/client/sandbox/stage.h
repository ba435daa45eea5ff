// Sandbox as it is seen and heard. The stage only reads the sandbox; all that it keeps is for show.
#pragma once

#include "client/controls.h"
#include "client/lens.h"
#include "client/sandbox/orbit.h"
#include "client/sounds.h"
#include "sandbox/sandbox.h"
#include "ui/ui.h"
#include "view/shapes.h"
#include "view/view.h"

typedef struct GunLook {
    const Part *parts; ///< The grip is at the origin, and it points down -z.
    int part_count;
    int gun_part_count; ///< The rest are the pilot's arms.
    Vec3 grip, muzzle;  ///< From the eye, and from the grip.
    float kick_m;
    Sound sound;
} GunLook;

extern const GunLook gun_looks[GUNS];

typedef struct SandboxStage {
    const Sandbox *sandbox;
    View *view;
    Audio *audio;
    Mesh guns[GUNS], rocket;
    Image streets; ///< The city's blocks.
    bool is_camera_fixed;
    Camera fixed_camera;
    bool is_orbiting;
    Orbit orbit;
    FrayFigureId followed; ///< By the orbit, or 0.
    float blend;
    Vec3 muzzle; ///< From the eye, as it last appeared.

    float stride, pace; ///< A foot lands at each multiple of PI.
    float step_lag_m;   ///< The eye follows the feet smoothly up a stair.
    float yaw, pitch;   ///< Trailing the aim.
    float recoil, lowered, squash, shake;
    float flash_s, reload_s, gull_s; ///< Each counts down.
    float demolished;                ///< The share of what was built that no longer stands, eased.
    double standing_share;
    float age_s;
} SandboxStage;

SandboxStage *sandbox_stage_create(const Sandbox *sandbox, Audio *audio, FrayError *error);
void sandbox_stage_destroy(SandboxStage *stage);
void sandbox_stage_advance(SandboxStage *stage, float seconds);
Camera sandbox_stage_camera(const SandboxStage *stage, Lens lens);
const Land *sandbox_stage_land(const SandboxStage *stage);
void sandbox_stage_draw(SandboxStage *stage, Frame *frame);

/// A place on the ground where the camera looks.
Vec3 sandbox_stage_focus(const SandboxStage *stage);

/// Answers events and breaks with particles and sound.
void sandbox_stage_observe(SandboxStage *stage);

/// Where a rocket is drawn: it starts from the muzzle, and joins its true path within a few metres.
Vec3 sandbox_rocket_position(const SandboxStage *stage, const Rocket *rocket, float blend);

bool sandbox_models_build(SandboxStage *stage);
void sandbox_hud_draw(Ui *ui, const SandboxStage *stage, const Options *options);

/// The keys, and what they do.
void sandbox_hud_controls(Ui *ui, const SandboxStage *stage, const Options *options, Rect area, float row_height);
