// Sandbox: a place to knock down, a mech or a pilot on foot to do it, and creatures.
#pragma once

#include "sandbox/critters/critters.h"
#include "sandbox/mech/mech.h"
#include "world/command.h"
#include "world/world.h"

#define PILOT_NAME "player"
#define PILOT_EYE_M 1.65f
#define PILOT_RUN_MPS 7.0f

#define PILOT_JUMP_MPS 5.4772f ///< For 1.5 m.

#define CHARGE_RADIUS_M 7.0f

enum { MAX_CHARGES = 64, MAX_ROCKETS = 32, SPECIES = FRAY_SPECIES_PLANT_MONSTER + 1 };

typedef enum GunId { GUN_ROCKET_LAUNCHER, GUN_RIFLE, GUNS } GunId;

typedef struct GunDef {
    const char *name, *title;
    float cooldown_s;
    float strength;
    float speed_mps, blast_m; ///< Of a rocket. With no speed it fires a round, which arrives at once.
    float spread_deg;         ///< Once it has been firing for a while.
} GunDef;

extern const GunDef gun_defs[GUNS];

typedef struct Pilot {
    FrayWalker walker;
    Vec3 previous_feet;
    Command command; ///< Its slot is the gun that is wanted.
    float hp;
    GunId gun;
    int busy_ticks; ///< Until the gun can fire.
    float heat;     ///< From 0 to 1.
} Pilot;

typedef struct Rocket {
    Vec3 position, velocity;
    int age_ticks;
} Rocket;

typedef enum SandboxEventKind {
    SANDBOX_FIRED,   ///< `what` is the gun, and `amount` how far a round went.
    SANDBOX_SWAPPED, ///< `what` is the gun.
    SANDBOX_BLAST,   ///< `amount` is the radius, and `direction` leads out of what was hit.
    SANDBOX_GROUND_HIT,
    SANDBOX_GIB_LANDED, ///< `amount` is the speed.
    SANDBOX_JUMPED,
    SANDBOX_LANDED, ///< `amount` is the speed.
    SANDBOX_KNOCK,  ///< Of debris. `what` is the solid, `amount` the speed, and `count` the kilograms.
    SANDBOX_CHARGE_STUCK,
    // The actor of each of the rest is a target's number.
    SANDBOX_MECH_JUMPED,
    SANDBOX_MECH_LANDED, ///< `amount` is the speed.
    SANDBOX_BOOSTED,
    SANDBOX_OVERHEATED,
    SANDBOX_SPLASHED,
    SANDBOX_LOCKED,
    SANDBOX_ARM_FIRED, ///< Of these three, `what` is the weapon and `count` its hardpoint.
    SANDBOX_CHARGING,
    SANDBOX_RELOADING,
    SANDBOX_SHOT_STRUCK, ///< `what` is the weapon, and `direction` leads out of what was hit.
    SANDBOX_HURT,        ///< `direction` leads to where it came from.
    SANDBOX_SHIELDED,
    SANDBOX_BOARDED,
    SANDBOX_HOOKED, ///< `what` is whether it caught.
    SANDBOX_UNCLAMPED,
    SANDBOX_KILLED,
    SANDBOX_SIGN, ///< Of a monster. `what` is a Sign, and `direction` is up from it.
    SANDBOX_STIR, ///< In the town. `what` is a Stir.
} SandboxEventKind;

typedef struct Charge {
    Vec3 position;
    Vec3 built;               ///< Its place on what carries it.
    uint32_t structure, cell; ///< The first is one more than a number, or 0.
    FrayPieceId piece;
    float fuse_s; ///< Below 0 until it is lit.
    bool is_grenade;
    int thrower;
    int rider; ///< One more than the target that it is stuck to, or 0.
    Vec3 normal;
} Charge;

typedef enum SandboxMapId { SANDBOX_CITY, SANDBOX_STREET, SANDBOX_FIELD, SANDBOX_FLAT, SANDBOX_MAPS } SandboxMapId;

typedef struct SandboxMapDef {
    const char *name, *title, *blurb;
    bool (*build)(FrayScene *scene, FrayRandom *random, FrayError *error); ///< May be NULL.
    float roam_m; ///< The pilot keeps within this of the origin, on each axis. With 0 there is no pilot.
    int rats;
} SandboxMapDef;

extern const SandboxMapDef sandbox_map_defs[SANDBOX_MAPS];

struct Sandbox {
    World world;
    SandboxMapId map;
    int seed;
    bool is_light; ///< It has a handheld's lower caps.
    Pilot pilot;
    Rocket rockets[MAX_ROCKETS];
    int rocket_count;
    Fight fight; ///< In the city, its first mech is the player's frame.
    Insertion insertion;
    int queued[SUMMONABLE]; ///< Monsters that come once the player is out of the lifter's clamps (SUM-4).
    Town *town;             ///< NULL but in the city.
    City city;
    Landmarks landmarks;
    Charge charges[MAX_CHARGES];
    int charge_count;
    Critters critters;
    FrayCreature *variants[SPECIES][FRAY_COATS];
    int spawned[SPECIES];
};

static inline bool sandbox_has_pilot(const Sandbox *sandbox) {
    return sandbox_map_defs[sandbox->map].roam_m > 0;
}

/// The player's frame, or NULL.
static inline Mech *sandbox_mech(const Sandbox *sandbox) {
    return sandbox->map == SANDBOX_CITY ? (Mech *)sandbox->fight.mechs : NULL;
}

/// Whatever the player is in, in the city; or NULL.
static inline Mech *sandbox_player(const Sandbox *sandbox) {
    return sandbox->map == SANDBOX_CITY ? (Mech *)&sandbox->fight.mechs[sandbox->fight.player] : NULL;
}

/// Beyond it is water.
static inline FrayBox sandbox_land(const Sandbox *sandbox) {
    return sandbox->map == SANDBOX_CITY
               ? CITY_LAND
               : (FrayBox){{-FRAY_SCENE_MAX_M, 0, -FRAY_SCENE_MAX_M}, {FRAY_SCENE_MAX_M, 0, FRAY_SCENE_MAX_M}};
}

/// With no position of its own, it happens at the feet.
static inline void mech_emit(Sandbox *sandbox, const Mech *mech, Event event) {
    event.actor = (int)(mech - sandbox->fight.mechs);
    event.position = v3_length(event.position) > 0 ? event.position : mech->walker.feet;
    world_emit(&sandbox->world, event);
}

/// `jobs` are borrowed.
Sandbox *sandbox_create(SandboxMapId map, int seed, FrayJobs *jobs, FrayError *error);
/// For loading: one with nothing in it, which must be set moving once it is filled.
Sandbox *sandbox_create_empty(SandboxMapId map, int seed, FrayJobs *jobs, FrayError *error);
bool sandbox_set_moving(Sandbox *sandbox, FrayError *error);
/// Lowers the caps on shards, people and allies, for a handheld. Call it before the first tick.
bool sandbox_lighten(Sandbox *sandbox, FrayError *error);
void sandbox_destroy(Sandbox *sandbox);
void sandbox_tick(Sandbox *sandbox);
void sandbox_forget_news(Sandbox *sandbox);
uint64_t sandbox_hash(const Sandbox *sandbox);

/// The one damage call, for the scene and for the town.
FrayDamageResult sandbox_damage(Sandbox *sandbox, const FrayDamage *damage);

/// Hits the first thing along a unit direction, as a round would.
void sandbox_tap(Sandbox *sandbox, Vec3 from, Vec3 direction);

/// Breaks what is within the radius, and throws the pilot if near. `normal` is that of the face that it went off on, or
/// zero in the open. On a face it also spalls the rim, which leaves a ragged hole, and crushes what is overloaded.
void sandbox_explode(Sandbox *sandbox, Vec3 centre, float radius_m, Vec3 normal);

static inline Vec3 pilot_eye(const Pilot *pilot) {
    return v3_above(pilot->walker.feet, PILOT_EYE_M);
}

/// A new frame and rides for the player, on the plaza, with nothing to fight.
void sandbox_redeploy(Sandbox *sandbox);

/// A target's number, even if it is dead; or NOBODY.
int sandbox_target_named(const Sandbox *sandbox, const char *name);
const FrayStructure *sandbox_landmark(const Sandbox *sandbox, const char *name);

/// Whether a name is fit and free, and a place is within the scene.
bool sandbox_check_newcomer(const Sandbox *sandbox, const char *name, Vec3 place, FrayError *error);

typedef struct Erection {
    Vec3 base, size; ///< Of a model, only the height counts; with 0, a voxel is half a metre.
    FrayFabric fabric;
    bool is_solid;
    const char *model; ///< A .vox file, or NULL.
} Erection;

const FrayStructure *sandbox_erect(Sandbox *sandbox, const char *name, Erection erection, FrayError *error);

/// On the first thing along a unit direction.
bool charge_stick(Sandbox *sandbox, Vec3 from, Vec3 direction, FrayError *error);
void grenade_stick(Sandbox *sandbox, const MechShot *shot, const Strike *strike);
void charges_fire(Sandbox *sandbox, bool is_in_order);
void charges_tick(Sandbox *sandbox);

void pilot_init(Pilot *pilot);

/// At a share of its running speed. With `has_thrust`, it steers as well in the air as on the ground.
void pilot_steer(FrayWalker *walker, const Command *command, float pace, bool has_thrust);
void pilot_tick(Sandbox *sandbox, Pilot *pilot);
void guns_tick(Sandbox *sandbox, Pilot *pilot);
void rockets_tick(Sandbox *sandbox);
