// The frames, the practice targets and their shots, as they are seen and heard.
#pragma once

#include "client/mech/pose.h"
#include "client/options.h"
#include "ui/ui.h"

enum { MAX_SCORCHES = 96, MAX_HARMS = 6 };

typedef struct SandboxStage SandboxStage;

typedef struct MountView {
    Palette palette;
    float works, drive; ///< How far its works have gone, and how hard they are going.
    float flash_s;
    Vec3 muzzle, direction;
} MountView;

typedef struct MechView {
    MechPose pose;
    Palette palette;
    MountView mounts[HARDPOINTS];
    float flash, roar_s;
} MechView;

typedef struct Scorch {
    Vec3 point;
    float radius_m;
} Scorch;

/// A hit on the player, for the HUD.
typedef struct Alarm {
    Vec3 direction;
    float left;
    bool was_stopped;
} Alarm;

typedef struct Troupe {
    GearTexture textures[MACHINE_TEXTURES];
    FrameModel frames[FRAME_KINDS];
    Machine arms[ARMS], drone;
    MechView mechs[MAX_MECHS];
    float drone_flashes[MAX_DRONES];
    Scorch scorches[MAX_SCORCHES]; ///< A ring, like the next.
    Alarm alarms[MAX_HARMS];
    int scorch_count, alarm_count;
    float hit_mark, kill_mark, hurt; ///< Each fades from 1.
} Troupe;

/// Made when the first frame or target appears; NULL if there is no memory.
Troupe *troupe_of(SandboxStage *stage);
void troupe_destroy(Troupe *troupe);
void troupe_advance(SandboxStage *stage, float seconds);
void troupe_draw(SandboxStage *stage, Frame *frame, bool has_outlines);

/// Where its feet are between ticks; under water, if it has sunk.
Vec3 troupe_feet(const SandboxStage *stage, const Mech *mech);

// effects.c

void troupe_on_event(SandboxStage *stage, const Event *event);

/// Smoke trails and exhaust, once a tick.
void troupe_observe(SandboxStage *stage);
void troupe_stamp(SandboxStage *stage, Vec3 point, float force);
void troupe_draw_plumes(const MechView *view, Frame *frame);
void troupe_draw_fire(SandboxStage *stage, Frame *frame);

// hud.c

void mech_hud_draw(Ui *ui, const SandboxStage *stage, const Mech *mech);
