// The creatures of a sandbox, and the gibs that come off them. The scene has their bodies; these are their minds.
#pragma once

#include "world/world.h"

typedef struct Sandbox Sandbox;

enum { CRITTER_NAME_SIZE = 32, MAX_GIBS = 256 };

/// The first six play the clip of the same number.
typedef enum CritterState {
    CRITTER_IDLE,
    CRITTER_SNIFF,
    CRITTER_WALK,
    CRITTER_TURN,
    CRITTER_FLEE,
    CRITTER_DEAD,
    CRITTER_GIB,
    CRITTER_STATES
} CritterState;

typedef struct Critter {
    FrayFigure *figure;           ///< NULL for a free slot.
    char name[CRITTER_NAME_SIZE]; ///< A gib may have none.
    CritterState state;
    int state_ticks; ///< Until it thinks again.
    int clips[CRITTER_GIB], limp_clip;
    uint64_t legs; ///< The bones at which they start.
    int legs_lost;
    Vec3 home, goal;
    float yaw;
    Vec3 velocity, spin;
    bool is_airborne;
    FrayPose previous_pose;
} Critter;

typedef struct Critters {
    Critter items[FRAY_MAX_FIGURES]; ///< By the figures' slots.
    int end;                         ///< One past the last that was ever used.
    size_t hurts_taken;              ///< Of the scene's changes.
    int serial;
} Critters;

// NOLINTBEGIN(bugprone-macro-parentheses): it declares `critter`.
#define FOR_EACH_CRITTER(Type, critter, critters)                                                                      \
    for (Type * (critter) = (critters)->items; (critter) < (critters)->items + (critters)->end; (critter)++)           \
        if ((critter)->figure)
// NOLINTEND(bugprone-macro-parentheses)

/// Adds a copy of a creature, facing -z. With no name it gets one from `kind`, such as rat9.
Critter *critter_spawn(Sandbox *sandbox, const FrayCreature *creature, const char *kind, const char *name, Vec3 feet,
                       FrayError *error);
Critter *critter_spawn_species(Sandbox *sandbox, FraySpecies species, const char *name, Vec3 feet, FrayError *error);

/// `rig` is biped, quadruped or a rig file. With NULL it is the model's own NAME.rig.json if there is one, or a guess.
Critter *critter_spawn_model(Sandbox *sandbox, const char *path, const char *rig, const char *name, Vec3 feet,
                             FrayError *error);

/// Sets rats down round the origin, each facing its own way.
bool critters_add_rats(Sandbox *sandbox, int count, FrayError *error);

Critter *critter_named(Sandbox *sandbox, const char *name, FrayError *error);
bool critter_sever(Sandbox *sandbox, Critter *critter, const char *bone, const char *piece, FrayError *error);
const char *critter_state_name(const Critter *critter);

/// The middle of its rest model, and half its size.
Vec3 critter_middle(const Critter *critter, Vec3 *half);

void critters_tick(Sandbox *sandbox);

/// Lets them answer the hurts since it was last called.
void critters_take_hurts(Sandbox *sandbox);

// For the parts.
float critter_ground_m(const World *world, Vec3 from);
void mind_begin(Critter *critter);
void mind_tick(Sandbox *sandbox, Critter *critter);
void mind_take_hurt(Sandbox *sandbox, Critter *critter, const FrayHurt *hurt);
void gib_tick(Sandbox *sandbox, Critter *gib);
