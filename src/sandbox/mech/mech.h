// Frames, what they carry, and what they shoot at. The pilot, rides and allies are other forms of the same thing.
#pragma once

#include "sandbox/monsters/monsters.h"
#include "sandbox/town/town.h"
#include "world/command.h"
#include "world/world.h"

#define MECH_HEIGHT_M 12.2f
#define MECH_RADIUS_M 2.6f
#define MECH_GRAVITY_MPS2 25.0f
#define FULL_BOOST 100.0f
#define MISSILE_LAUNCH_MPS 42.0f
#define LOCK_RANGE_M 500.0f
#define MISSILE_CIRCLE (12 * DEGREES)

enum { MAX_FRAMES = 8, MAX_MECHS = 56, MAX_DRONES = 24, MAX_MECH_SHOTS = 512, MAX_LOCKS = 8 };
enum { FIRST_HOSTILE = MAX_MECHS + MAX_DRONES, MAX_TARGETS = FIRST_HOSTILE + MAX_HOSTILES };
enum { PAINTS = 6, COLOURWAYS = 8, PRESETS = 5 };

typedef struct Sandbox Sandbox;

typedef enum FrameId { FRAME_VANGUARD, FRAME_OBSIDIAN, FRAME_PONTIFEX, FRAME_KINDS } FrameId;

typedef struct FrameDef {
    const char *name, *title, *blurb;
    float ap, walk_kmh, dash_kmh, boost_s;
} FrameDef;

extern const FrameDef frame_defs[FRAME_KINDS];

/// Left follows right.
typedef enum Hardpoint {
    HAND_RIGHT,
    HAND_LEFT,
    SHOULDER_RIGHT,
    SHOULDER_LEFT,
    LEG_RIGHT,
    LEG_LEFT,
    HARDPOINTS
} Hardpoint;

typedef struct HardpointDef {
    const char *name, *title;
    Vec3 muzzle; ///< From the feet, facing -z.
} HardpointDef;

extern const HardpointDef hardpoint_defs[HARDPOINTS];

typedef enum ArmId {
    ARM_NONE,
    ARM_RIFLE,
    ARM_BAZOOKA,
    ARM_MACHINE_GUN,
    ARM_SHOTGUN,
    ARM_GRENADES,
    ARM_BEAM,
    ARM_VULCAN,
    ARM_MISSILES,
    ARM_HEAVY_MISSILES,
    ARM_MICRO_MISSILES,
    ARM_SHIELD,
    FRAME_ARMS,
    ARM_CARBINE = FRAME_ARMS,
    ARM_STICKY,
    ARM_PLASMA,
    ARM_BARRAGE,
    ARM_KESTREL_MISSILES,
    ARM_HEAVY_VULCAN,
    ARM_ROCKET_POD,
    ARM_ALLY_GUNS,
    ARMS
} ArmId;

typedef enum Firing {
    FIRING_NONE,
    FIRING_STRAIGHT,
    FIRING_ARCS,
    FIRING_HOMES,
    FIRING_BEAM,
    FIRING_SHIELD,
    FIRING_STICKS
} Firing;

enum { ON_HANDS = 3, ON_SHOULDERS = 3 << 2, ON_LEGS = 3 << 4 };

typedef struct ArmDef {
    const char *name, *title, *blurb;
    Firing firing;
    unsigned hardpoints; ///< A bit for each.
    float damage, blast, blast_m;
    float per_s;
    int load;
    float reload_s, speed_mps, hole_m;
    int pellets;
    float cone_deg;
    float spin_up_s;
    bool is_barrage;  ///< One pull fires the whole load.
    bool is_unguided; ///< It is fired as missiles are, but flies straight.
} ArmDef;

extern const ArmDef arm_defs[ARMS];

typedef enum FormId { FORM_FRAME, FORM_PILOT, FORM_KESTREL, FORM_HORNET, FORM_BASTION, FORM_CAR, FORMS } FormId;

/// A frame's AP and speed are in its FrameDef, and its weapons in its build.
typedef struct FormDef {
    const char *name, *title, *blurb;
    float ap, speed_mps;
    float radius_m, height_m, step_m; ///< Of its walker.
    float half_length_m;              ///< Of the capsule that shots hit; with 0, that is the walker's.
    float sight_m, boom_m;            ///< The crosshair's line starts this high, and the camera is this far back.
    bool flies;
    ArmId arms[HARDPOINTS];
    Vec3 muzzles[HARDPOINTS]; ///< From the feet, facing -z. The hands' have a twin across x = 0.
} FormDef;

extern const FormDef form_defs[FORMS];

/// What the hangar sets. Its fields are whole numbers, for the settings file.
typedef struct Build {
    int frame, paint;
    int arms[HARDPOINTS], colourways[HARDPOINTS];
} Build;

typedef struct Preset {
    const char *title;
    ArmId arms[HARDPOINTS];
} Preset;

extern const Preset presets[PRESETS];

Build build_of(FrameId frame, int preset);

typedef struct Mount {
    int rounds;
    int owed;        ///< Missiles that have been asked for.
    float wait_s;    ///< Until it can fire again.
    float reload_s;  ///< Above 0 while it reloads.
    float charge_s;  ///< Of a beam.
    bool is_burning; ///< Likewise;
    Vec3 beam_end;   ///< and where it ends.
} Mount;

typedef enum Hook { HOOK_STOWED, HOOK_REELING, HOOK_HANGING } Hook;

/// The last two are a tank's.
typedef enum AllyStage {
    ALLY_IN_FORMATION,
    ALLY_SPLIT,
    ALLY_DESCENDING,
    ALLY_UNLOADING,
    ALLY_CLIMBING,
    ALLY_LEAVING,
    ALLY_SLUNG,
    ALLY_DRIVING
} AllyStage;

typedef struct Orders {
    bool is_ally;
    AllyStage stage;
    float stage_s, cruise_m;
    Vec3 spot;    ///< Where the tank is set down.
    int mate;     ///< The lifter or the tank, while one carries the other; or NOBODY.
    int junction; ///< That the tank drives to,
    Compass way;  ///< and which way.
} Orders;

typedef struct Mech {
    char name[NAME_SIZE]; ///< Empty in a free slot.
    FormId form;
    Build build;
    FrayWalker walker;
    Vec3 previous_feet;
    Command command;
    unsigned last_buttons;
    float ap, boost, unhit_s, airborne_s;
    float sunk_s; ///< Above 0 while it is in the water.
    bool is_overheated, is_dashing, is_jetting, is_shielding;
    Mount mounts[HARDPOINTS];
    Vec3 aim_point; ///< What the crosshair is on.
    int lock;       ///< A target, or NOBODY.
    int missile_locks[MAX_LOCKS], missile_lock_count, missiles_fired;
    int kills;
    Ailment ailing;
    Vec3 pull;      ///< A velocity that something adds to its next step.
    bool is_stowed; ///< It is nowhere: a pilot who is aboard something, or a free slot.
    float heading;  ///< Of a ride's hull.
    int skin;       ///< Of a car.
    bool is_jet_lit;
    Hook hook;
    Vec3 hook_point, hook_normal;
    Orders orders;
} Mech;

static inline const FormDef *mech_form(const Mech *mech) {
    return &form_defs[mech->form];
}

/// An ally has less than the player's own ride would.
static inline float mech_full_ap(const Mech *mech) {
    return mech->form == FORM_FRAME ? frame_defs[mech->build.frame].ap
           : mech->orders.is_ally   ? (mech->form == FORM_BASTION ? 150.0f : 300.0f)
                                    : mech_form(mech)->ap;
}

/// A practice target.
typedef struct Drone {
    char name[NAME_SIZE];
    Vec3 position, velocity, home;
    float ap, phase;
    float shot_due_s;
    bool spars; ///< It flies about, and shoots back.
} Drone;

/// Mechs, drones and then monsters, by one number.
typedef struct Target {
    Vec3 middle, velocity;
    float radius_m;
    Vec3 half; ///< It is a capsule, and this leads to the middle of an end.
    float ap_share;
} Target;

typedef struct MechShot {
    Vec3 position, velocity;
    ArmId arm; ///< With none, it is a drone's.
    int owner, target;
    float age_s;
    Vec3 goal; ///< Of a missile, while it has no target.
} MechShot;

typedef struct Fight {
    Mech mechs[MAX_MECHS];
    int mech_count;
    Drone drones[MAX_DRONES];
    MechShot shots[MAX_MECH_SHOTS];
    int shot_count;
    Swarm swarm;
    int player;       ///< The one that the player is in.
    float boarding_s; ///< How long the key has been held; below 0 once it has had its effect.
    float allies_due_s;
    int allies_sent;
    uint8_t shut_roads[JUNCTIONS]; ///< A bit for each way that tanks have found blocked.
} Fight;

enum { INSERTION_POINTS = 400 };

typedef enum InsertionStage {
    INSERTION_NONE,
    INSERTION_FLYING,
    INSERTION_HOLDING,
    INSERTION_OPENING,
    INSERTION_LEAVING
} InsertionStage;

typedef struct Waypoint {
    Vec3 point;
    float yaw, time_s;
} Waypoint;

typedef struct Insertion {
    InsertionStage stage;
    float time_s, released_s;
    bool wants_out;
    int count;
    Waypoint points[INSERTION_POINTS];
} Insertion;

/// Which part of a target was hit. Each of the millipede's plates has a number from the last on.
enum { STRUCK_BODY, STRUCK_DOME, STRUCK_KEEL, STRUCK_PLATE };

typedef struct Strike {
    Vec3 point, normal;
    int target, part;
    bool is_on_matter;
} Strike;

/// What a weapon does where it strikes.
typedef struct Blow {
    Strike strike;
    Vec3 from;
    int attacker;
    float direct, blast, blast_m;
} Blow;

static inline float blow_blast(const Blow *blow, float distance_m) {
    return blow->blast > 0 ? blow->blast * saturate(1 - distance_m / blow->blast_m) : 0;
}

// mech.c

FrayWalker mech_walker(FormId form, Vec3 feet);
Mech *mech_enlist(Sandbox *sandbox, const char *name, FormId form, Build build, Vec3 feet, FrayError *error);
void mech_discharge(Mech *mech);
Mech *mech_spawn(Sandbox *sandbox, const char *name, Build build, Vec3 feet, FrayError *error);

/// It keeps its share of AP. What is newly mounted is full.
void mech_rebuild(Mech *mech, Build build);
void mech_tick(Sandbox *sandbox, Mech *mech);

/// The crosshair's line starts here, beside the head. The camera is on that line, behind it.
Vec3 mech_sight(const Mech *mech, Vec3 feet, float yaw, float pitch);

// targets.c

/// False if it is not alive.
bool target_get(const Fight *fight, int id, Target *target);
float target_distance(const Target *target, Vec3 point);

bool target_is_ally(const Fight *fight, int id);
const char *target_name(const Fight *fight, int id);

/// If a ray meets it within `*reach_m`, it updates that.
bool target_trace(const Target *target, Vec3 origin, Vec3 direction, float *reach_m);

/// The same, for the nearest but `owner`, which the strike then names. A monster's rays pass through monsters, and an
/// ally's through all else.
void targets_trace(const Fight *fight, Vec3 origin, Vec3 direction, float *reach_m, int owner, Strike *strike);

/// `from` is where the harm comes from, for the shield and the HUD. False if the target is dead, or shielded.
bool target_hurt(Sandbox *sandbox, int id, float damage, Vec3 from, int attacker);

/// No blow harms whoever dealt it.
void targets_take_blow(Sandbox *sandbox, const Blow *blow);
void mech_choose_targets(Sandbox *sandbox, Mech *mech);
Drone *drone_spawn(Sandbox *sandbox, const char *name, Vec3 position, bool spars, FrayError *error);

/// A few that spar, in the open ahead of a mech.
bool drones_call(Sandbox *sandbox, const Mech *mech, FrayError *error);
void drones_tick(Sandbox *sandbox);
int fight_hostiles(const Fight *fight);

// arms.c and shots.c

Vec3 mech_muzzle(const Mech *mech, Hardpoint hardpoint);

/// Where a weapon must point: at the crosshair, or ahead of a locked target.
Vec3 mech_mark(const Fight *fight, const Mech *mech, Hardpoint hardpoint);
void mech_use_arms(Sandbox *sandbox, Mech *mech);

/// Whether a ray meets matter, a target or the ground. If not, the strike is at its end.
bool shot_trace(const Sandbox *sandbox, Vec3 from, Vec3 direction, float reach_m, int owner, Strike *strike);
void shot_carve(Sandbox *sandbox, Vec3 from, Vec3 to, float hole_m);
void shot_launch(Sandbox *sandbox, MechShot shot);
void mech_shots_tick(Sandbox *sandbox);
