// The monsters' rules. docs/rules/sandbox-monsters.md has them in words.
#pragma once

#include "base/affine.h"
#include "base/archive.h"
#include "sandbox/sandbox.h"

#define SKYWARD ((Vec3){0, 1, 0})

static inline Swarm *swarm_of(const Sandbox *sandbox) {
    return (Swarm *)&sandbox->fight.swarm;
}

static inline int hostile_slot(const Sandbox *sandbox, const Hostile *hostile) {
    return (int)(hostile - sandbox->fight.swarm.hostiles);
}

static inline float sandbox_random(Sandbox *sandbox, float low, float high) {
    return fray_random_float(&sandbox->world.random, low, high);
}

/// True once in so many ticks, and at different ones for neighbours.
static inline bool hostile_thinks(const Sandbox *sandbox, const Hostile *hostile, int ticks) {
    return (sandbox->world.tick + hostile_slot(sandbox, hostile)) % ticks == 0;
}

static inline void hostile_become(Hostile *hostile, HostileState state, float due_s) {
    hostile->state = state;
    hostile->state_s = 0;
    hostile->due_s = due_s;
}

static inline bool hostile_is_due(const Hostile *hostile) {
    return hostile->state_s > hostile->due_s - TICK_S / 2;
}

/// The part of a vector that lies in a surface.
static inline Vec3 v3_across(Vec3 a, Vec3 normal) {
    return v3_along(a, normal, -v3_dot(a, normal));
}

static inline float level_distance(Vec3 a, Vec3 b) {
    return v3_length(v3_level(v3_sub(a, b)));
}

// swarm.c

/// Takes a free slot of its family, or gives NULL. It is left summoned, and nowhere.
Hostile *hostile_enlist(Sandbox *sandbox, HostileKind kind);

/// With its feet at a point, facing -z. `name` may be NULL.
Hostile *hostile_spawn(Sandbox *sandbox, HostileKind kind, const char *name, Vec3 feet, FrayError *error);
void hostile_remove(Sandbox *sandbox, Hostile *hostile);
void hostile_signal(Sandbox *sandbox, const Hostile *hostile, Sign sign, Vec3 position, float amount);
int family_count(const Swarm *swarm, Family family);

/// Makes a frame or other craft the prey, for whichever monsters act next.
void swarm_heed(Sandbox *sandbox, int id);
void swarm_tick(Sandbox *sandbox);

// summon.c

/// Brings as many as fit under the cap, and returns how many. If none do, it says so.
int summon(Sandbox *sandbox, HostileKind kind, int count, FrayError *error);

/// The same, for the menu: it then refuses that kind for a minute.
int summon_by_button(Sandbox *sandbox, HostileKind kind, int count, FrayError *error);
/// Presses the button of each kind in the queue, and empties it.
void summon_queued(Sandbox *sandbox);
void arrival_tick(Sandbox *sandbox, Hostile *hostile);

/// A point and both its sides, so that a glimpse between two towers does not count.
bool prey_sees_widely(const Sandbox *sandbox, Vec3 point, float aside_m);

/// The nearest point that is well within the town, or on a map with none, the map.
Vec3 sandbox_in_town(const Sandbox *sandbox, Vec3 point);

// harm.c

bool hostile_target(const Hostile *hostile, Target *target);
bool hostile_can_be_locked(const Swarm *swarm, const Hostile *hostile, Vec3 from);

/// If a ray meets one within `*reach_m`, it updates that, and the strike's target and part.
void swarm_trace(const Swarm *swarm, Vec3 origin, Vec3 direction, float *reach_m, Strike *strike);
void swarm_take_blow(Sandbox *sandbox, const Blow *blow);

/// Of a charge or the like, by the radius of its hole.
void swarm_take_blast(Sandbox *sandbox, Vec3 centre, float radius_m);
void hostile_hurt(Sandbox *sandbox, Hostile *hostile, float damage, Vec3 from, int attacker);

/// `how` is SIGN_SHOT_DEAD or SIGN_SPLATTED.
void hostile_kill(Sandbox *sandbox, Hostile *hostile, Sign how, int attacker);

/// False if there is no prey, or its shield stopped the hit and the ailment with it.
bool prey_hurt(Sandbox *sandbox, const Hostile *by, float damage, Vec3 from, Ailment ailment);

/// From its hull; INFINITY if there is none.
float prey_distance(const Sandbox *sandbox, Vec3 point);

// crawler.c

typedef struct Foothold {
    Vec3 point, normal;
    float distance_m;
    const FrayStructure *structure;
    uint8_t owner;
} Foothold;

/// The first thing along a ray that bears weight, the ground included.
bool footing_find(const Sandbox *sandbox, Vec3 from, Vec3 direction, float reach_m, Foothold *footing);
Foothold footing_from_the_sky(const Sandbox *sandbox, Vec3 point);
bool sandbox_is_clear(const Sandbox *sandbox, Vec3 from, Vec3 to);

/// One tick's walk over whatever lies towards a goal. It goes round walls that are higher than `climbs_m`, unless the
/// goal is on them. With no speed it only keeps its hold, and turns.
void crawl(Sandbox *sandbox, Hostile *hostile, Vec3 goal, float speed_mps, float climbs_m);

/// The next point on the way to the prey, for one that runs through the streets.
Vec3 crawler_waypoint(const Sandbox *sandbox, const Hostile *hostile, float climbs_m);
bool crawler_can_cross(const Sandbox *sandbox, const Hostile *hostile, Vec3 wall, Vec3 normal, float climbs_m);

/// The velocity that gets from one point to another in a time.
Vec3 ballistic(Vec3 from, Vec3 to, float seconds);
bool arc_is_clear(const Sandbox *sandbox, Vec3 from, Vec3 to, float seconds);

/// `normal` is that of where it means to land.
void hostile_launch(Sandbox *sandbox, Hostile *hostile, HostileState state, Vec3 velocity, Vec3 normal);

/// At where the prey will be, if it only walks.
void hostile_pounce(Sandbox *sandbox, Hostile *hostile);

/// One tick in the air. It lands crawling.
void hostile_fly(Sandbox *sandbox, Hostile *hostile);
void hostile_turn_body(Hostile *hostile);

// legs.c

/// Returns a bit for each foot that came down.
unsigned legs_tick(const Sandbox *sandbox, Hostile *hostile);

// ploys.c

void ploy_begin(Sandbox *sandbox, Hostile *hostile, PloyId ploy);

/// Begins it if the monster has reloaded, and the prey is in reach and in sight.
bool ploy_try(Sandbox *sandbox, Hostile *hostile, PloyId ploy);
void ploy_tick(Sandbox *sandbox, Hostile *hostile);
void darts_tick(Sandbox *sandbox);

// A file for each family. A tick is for one that is on its feet, or in a state of its family's own.

void spider_tick(Sandbox *sandbox, Hostile *spider);
void scorpion_tick(Sandbox *sandbox, Hostile *scorpion);
void scorpion_strike(Sandbox *sandbox, Hostile *scorpion);
void riftling_tick(Sandbox *sandbox, Hostile *riftling);

/// A pounce has reached the prey.
void riftling_latch(Sandbox *sandbox, Hostile *riftling);

/// What the prey's feet and hull do to them, and their claws to it.
void riftlings_meet_prey(Sandbox *sandbox);
void riftlings_squash(Sandbox *sandbox, Vec3 point, float radius_m, int attacker);

// trail.c, millipede.c, armour.c and head.c

/// A straight trail that ends at the head, and the plan beyond it.
void trail_begin(Sandbox *sandbox, Vec3 head, float yaw, float turn);
void trail_advance(Sandbox *sandbox, float distance_m);

/// The point of the trail that is a distance behind the head.
TrailPoint trail_behind(const Millipede *millipede, float distance_m);

/// Chooses its portal (MIL-2), near a mark.
void millipede_arrive(Sandbox *sandbox, Vec3 mark);
void millipede_place(Sandbox *sandbox, Vec3 head, float yaw, float turn);
void millipede_tick(Sandbox *sandbox);
int millipede_cores(const Swarm *swarm);
void turrets_tick(Sandbox *sandbox);

void armour_fit(Millipede *millipede);
void armour_trace(const Swarm *swarm, int section, Vec3 origin, Vec3 direction, float *reach_m, Strike *strike);
void armour_take_blow(Sandbox *sandbox, int section, const Blow *blow);
bool armour_bares_core(const Millipede *millipede, int section);

/// The head alone, from when the last core dies.
void head_tick(Sandbox *sandbox);

// keep.c

void swarm_keep(Archive *archive, Swarm *swarm);
