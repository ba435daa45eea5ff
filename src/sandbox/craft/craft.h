// All else that shares a frame's body, guns and AP: the pilot, rides and allies. And the flight in.
#pragma once

#include "sandbox/town/life.h"

#define BOARDING_S 0.6f
#define HOOK_M 100.0f
#define INSERTION_S 23.0f
#define CRADLE_M 14.5f ///< From a slung frame's feet to the middle of its lifter.
#define SLING_M 4.2f   ///< From a slung tank's tracks to its lifter's skids.

// boarding.c

/// With its own weapons and AP, standing still. It may take a free slot. NULL if there is none, or the name is taken.
Mech *craft_spawn(Sandbox *sandbox, FormId form, const char *name, Vec3 feet, FrayError *error);

/// The pilot, stowed in the frame, and the three rides parked by the plaza.
bool rides_park(Sandbox *sandbox, FrayError *error);
Mech *craft_of(const Sandbox *sandbox, FormId form);

/// Starts the fight in a frame, which is flown in, or in one of the parked rides.
void sandbox_deploy(Sandbox *sandbox, FormId form);

/// What holding the key would now get into: a craft, a car of the town's, or with neither, out.
typedef struct Berth {
    bool is_open;
    Mech *craft;
    Car *car;
} Berth;

Berth boarding_berth(Sandbox *sandbox);
void boarding_tick(Sandbox *sandbox);

// on_foot.c and rides.c. Each steers for a tick; mech.c then moves the walker.

void on_foot_steer(Sandbox *sandbox, Mech *pilot);
void ride_steer(Sandbox *sandbox, Mech *ride);

/// After it has moved: what a car or the pilot runs into in the town.
void craft_meet_town(Sandbox *sandbox, Mech *craft);

// allies.c and tanks.c

void allies_tick(Sandbox *sandbox);

/// Returns how many lifters came.
int allies_send_pack(Sandbox *sandbox, int count);
int fight_allies(const Fight *fight);

/// Turns its guns on the nearest monster in sight, and returns whether there is one.
bool ally_engage(Sandbox *sandbox, Mech *ally);
void tank_think(Sandbox *sandbox, Mech *tank);

// insertion.c

void insertion_begin(Sandbox *sandbox);
void insertion_tick(Sandbox *sandbox);

/// Where the frame's feet are at a time, and which way the lifter faces, banks and pitches.
typedef struct Cradle {
    Vec3 feet, velocity;
    float yaw, pitch, roll;
} Cradle;

Cradle insertion_at(const Insertion *insertion, float time_s);

static inline bool insertion_holds_frame(const Insertion *insertion) {
    return insertion->stage >= INSERTION_FLYING && insertion->stage <= INSERTION_OPENING;
}

// keep.c

void crafts_keep(Archive *archive, Sandbox *sandbox);
