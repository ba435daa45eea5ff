// The town's rules. docs/rules/sandbox-city.md has them in words.
#pragma once

#include "sandbox/monsters/swarm.h"

static inline float town_random(Town *town, float low, float high) {
    return fray_random_float(&town->random, low, high);
}

/// True once in so many ticks, and at different ones for neighbours.
static inline bool is_its_turn(const Sandbox *sandbox, ptrdiff_t number, int ticks) {
    return (sandbox->world.tick + number) % ticks == 0;
}

// town.c

bool town_populate(Sandbox *sandbox, FrayError *error);

/// As a tick begins, and after a load.
void town_take_census(Town *town);
void town_tick(Sandbox *sandbox);

/// Answers what has happened to structures since it was last called.
void town_take_shocks(Sandbox *sandbox);
void town_stir(Sandbox *sandbox, Stir stir, Vec3 position, Vec3 velocity, float amount);

/// Whether the player could not notice something coming or going there.
bool town_is_unseen(const Sandbox *sandbox, Vec3 point);

typedef void TownVisitor(Sandbox *sandbox, int thing, void *context);

/// Visits all that were within a distance, on the level, as the tick began.
void town_visit(Sandbox *sandbox, Vec3 point, float radius_m, TownVisitor *visit, void *context);
bool town_has(const Town *town, int thing);
Loose *town_body(Town *town, int thing);

void loose_place(Loose *body, Vec3 position, float yaw);
void loose_throw(Town *town, Loose *body, Vec3 velocity);

/// Returns the speed at which it struck something, or 0. One at rest comes loose if what is under it goes.
float loose_tick(Sandbox *sandbox, Loose *body, int thing, float radius_m);

// harm.c

/// The town's side of the one damage event.
void town_take_damage(Sandbox *sandbox, const FrayDamage *damage);

/// A round passes through the town's things, and harms them on its way.
void town_take_round(Sandbox *sandbox, Vec3 from, Vec3 to, float damage);

/// Flattens cars and people under something heavy.
void town_tread(Sandbox *sandbox, Vec3 point, float radius_m);
void town_frighten(Sandbox *sandbox, Vec3 point, float radius_m);

/// What falling parts, and the feet of frames and monsters, do to it.
void town_suffer(Sandbox *sandbox);

// traffic.c

void cars_populate(Sandbox *sandbox);
void cars_tick(Sandbox *sandbox);
void car_hurt(Sandbox *sandbox, Car *car, float damage);
void car_flatten(Sandbox *sandbox, Car *car);
int town_drivers(const Town *town);

// people.c and rooms.c

void people_populate(Sandbox *sandbox);
void people_tick(Sandbox *sandbox);
void person_kill(Sandbox *sandbox, Person *person, Vec3 velocity, float force);
void person_frighten(Town *town, Person *person, Vec3 threat);
void person_become(Person *person, PersonState state, float due_s);
int town_people(const Town *town);

static inline bool person_is_alive(const Person *person) {
    return person->state != PERSON_GONE && person->state != PERSON_DEAD;
}

/// Once for each building, at its first breach.
void rooms_furnish(Sandbox *sandbox, const FrayShock *breach);
void furniture_tick(Sandbox *sandbox);

// trains.c

void trains_tick(Sandbox *sandbox);
void trains_take_blast(Sandbox *sandbox, Vec3 point, float radius_m);
int town_trains(const Town *town);

// keep.c

void town_keep(Archive *archive, Town *town);
