// What every game's simulation has: matter, a tick, seeded chance, and the events of the latest ticks.
#pragma once

#include "base/random.h"
#include "fray/dynamics.h"

enum { TICK_HZ = 60, NOBODY = -1, MAX_EVENTS = 1024 };

#define TICK_S (1.0f / TICK_HZ)
#define GRAVITY_MPS2 10.0f

static inline int ticks_in(float seconds) {
    return round_int(seconds * TICK_HZ);
}

/// Something for the view to show or sound. Rules never read events.
typedef struct Event {
    int kind, what;    ///< Each game has its own lists.
    int actor, target; ///< Entities, or NOBODY.
    Vec3 position, direction;
    float amount;
    int count, seed; ///< For what a client must make again for itself, such as a volley of shots.
} Event;

typedef struct World {
    FrayScene *scene;
    FrayDynamics *dynamics; ///< NULL in a game with no loose pieces.
    int tick;
    FrayRandom random;
    Event events[MAX_EVENTS];
    int event_count;
    bool failed; ///< Memory ran out within a tick. The rules carry on, and the host stops.
    FrayError failure;
} World;

static inline const FrayGrid *world_terrain(const World *world) {
    return fray_scene_terrain(world->scene);
}

/// Events past MAX_EVENTS go unseen.
void world_emit(World *world, Event event);

/// Forgets events and terrain changes, once every observer has had them.
void world_forget_news(World *world);

void world_begin_tick(World *world);
FrayDamageResult world_damage(World *world, const FrayDamage *damage);
FrayEditResult world_edit(World *world, const FrayEdit *edit);
bool world_is_in_sight(const World *world, Vec3 from, Vec3 to);

static inline FrayCell cell_at(Vec3 point) {
    return (FrayCell){floor_int(point.x / FRAY_BLOCK_M), floor_int(point.y / FRAY_BLOCK_M),
                      floor_int(point.z / FRAY_BLOCK_M)};
}

/// The middle of a cell's floor.
static inline Vec3 cell_floor(FrayCell cell) {
    return v3_scale(v3((float)cell.x + 0.5f, (float)cell.y, (float)cell.z + 0.5f), FRAY_BLOCK_M);
}

static inline Vec3 cell_centre(FrayCell cell) {
    return v3_above(cell_floor(cell), FRAY_BLOCK_M / 2);
}
