// Sandbox's monsters as they are seen and heard. All that is kept here is for show.
#pragma once

#include "client/monsters/models.h"
#include "client/options.h"
#include "sandbox/sandbox.h"
#include "ui/ui.h"

#define PORTAL_LIFE_S 2.4f

enum { MAX_SCRAPS = 600, MAX_PORTALS = 96 };

typedef struct SandboxStage SandboxStage;

typedef struct HostileView {
    float rear, squat; ///< Each from 0 to 1.
    float power;       ///< Of its lights; 1 is the usual.
    float spin;
    RiftlingClip clip;
    float phase;
} HostileView;

/// A part that has come off, or a riftling that has been shot.
typedef struct Scrap {
    MouldId mould;
    Casting casting;
    Vec3 velocity, spin;
    float age_s, life_s;
} Scrap;

typedef struct Portal {
    Vec3 middle;
    float radius_m, left_s;
    Colour colour;
} Portal;

typedef struct Menagerie {
    Mould moulds[MOULDS];
    HostileView views[MAX_HOSTILES];
    Scrap scraps[MAX_SCRAPS]; ///< A ring, like the next.
    Portal portals[MAX_PORTALS];
    int scrap_count, portal_count;
    float gate; ///< How far the millipede's portal is open.
    Vec3 gate_normal;
    int heard[SIGNS]; ///< This tick.
} Menagerie;

/// Made when the first monster appears; NULL if there is no memory.
Menagerie *menagerie_of(SandboxStage *stage);
void menagerie_destroy(Menagerie *menagerie);
void menagerie_advance(SandboxStage *stage, float seconds);
void menagerie_draw(SandboxStage *stage, Frame *frame);

/// Its parts fly apart.
void menagerie_shatter(SandboxStage *stage, const Hostile *hostile);
void menagerie_drop_plate(SandboxStage *stage, const Hostile *section, int plate);

// poses.c

/// One monster being put together, for a frame or for scrap.
typedef struct Assembly {
    const Swarm *swarm;
    const Hostile *hostile;
    const HostileView *view;
    FrayMatrix body;
    Casting casting;
    float time_s;
    void (*take)(void *context, MouldId mould, const Casting *casting);
    void *context;
} Assembly;

/// Between ticks, and with its rearing and crouching.
FrayMatrix hostile_body(const SandboxStage *stage, const Hostile *hostile);
Assembly assembly_of(const SandboxStage *stage, const Hostile *hostile);
void assemble(Assembly *assembly);
void assemble_plate(Assembly *assembly, int plate);

// signs.c and fire.c

void menagerie_on_sign(SandboxStage *stage, const Event *event);

/// Steam, trails and footfalls, once a tick.
void menagerie_observe(SandboxStage *stage);

/// Portals, rays, darts, domes and warnings.
void menagerie_draw_fire(SandboxStage *stage, Frame *frame);
