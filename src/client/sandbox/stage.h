// Sandbox as it is seen and heard. The stage only reads the sandbox; all that it keeps is for show.
#pragma once

#include "client/controls.h"
#include "client/lens.h"
#include "client/mech/troupe.h"
#include "client/monsters/menagerie.h"
#include "client/sandbox/orbit.h"
#include "client/sounds.h"
#include "client/town/townscape.h"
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

#define NEAREST_ZOOM_M 21.0f
#define FARTHEST_ZOOM_M 60.0f

struct SandboxStage {
    const Sandbox *sandbox;
    View *view;
    Audio *audio;
    Mesh guns[GUNS], rocket;
    Image streets; ///< The city's blocks.
    Troupe *troupe;
    Menagerie *menagerie;
    Townscape *townscape;
    int player;                ///< The one that the player was last in.
    bool is_over_the_shoulder; ///< Of the pilot.
    int followed_mech;         ///< Or NOBODY.
    float zoom_m, boom_m;      ///< How far back the camera is wanted, and how far it can be.
    float showing;             ///< From 0, in play, to 1, when the camera shows the frame off.
    float speed;               ///< Of time.
    int levelled, observed_tick;
    float rumble_s;
    bool is_camera_fixed, is_flying; ///< With the second, the player moves it.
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
    float age_s, hinted_s; ///< The second is when the controls last changed.
};

SandboxStage *sandbox_stage_create(const Sandbox *sandbox, Audio *audio, FrayError *error);
void sandbox_stage_destroy(SandboxStage *stage);
void sandbox_stage_advance(SandboxStage *stage, float seconds);
Camera sandbox_stage_camera(const SandboxStage *stage, Lens lens);

/// Whether it looks through the eyes of a pilot.
bool sandbox_stage_is_in_first_person(const SandboxStage *stage);
const Land *sandbox_stage_land(const SandboxStage *stage);
void sandbox_stage_draw(SandboxStage *stage, Frame *frame, bool has_outlines);

/// No two are quite alike.
void sandbox_stage_play(SandboxStage *stage, Sound sound, const Vec3 *position, float gain, float pitch);
void sandbox_stage_shake(SandboxStage *stage, Vec3 position, float strength, float reach_m);

/// `out` leads out of what was hit.
void sandbox_stage_blast(SandboxStage *stage, Vec3 position, Vec3 out, float radius_m);

/// A place on the ground where the camera looks.
Vec3 sandbox_stage_focus(const SandboxStage *stage);

/// Answers events and breaks with particles and sound.
void sandbox_stage_observe(SandboxStage *stage);

/// Where a rocket is drawn: it starts from the muzzle, and joins its true path within a few metres.
Vec3 sandbox_rocket_position(const SandboxStage *stage, const Rocket *rocket, float blend);

bool sandbox_models_build(SandboxStage *stage);
/// Bare ground, on foot, has a menu of things to put up.
static inline bool sandbox_is_for_building(const Sandbox *sandbox) {
    return sandbox->map == SANDBOX_FLAT && !sandbox_mech(sandbox);
}

void sandbox_hud_draw(Ui *ui, const SandboxStage *stage, const Options *options);

/// The button on the notice that ends the flight in.
Rect flight_okay_place(const Ui *ui, Action action);

/// The keys, and what they do.
void sandbox_hud_controls(Ui *ui, const SandboxStage *stage, const Options *options, Rect area, float row_height);
