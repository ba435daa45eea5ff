#include "world/world.h"

void world_emit(World *world, Event event) {
    if (world->event_count < MAX_EVENTS)
        world->events[world->event_count++] = event;
}

void world_forget_news(World *world) {
    world->event_count = 0;
    world->failed |= world->dynamics && !fray_dynamics_observe(world->dynamics, &world->failure);
    fray_scene_forget_changes(world->scene);
}

void world_begin_tick(World *world) {
    world->tick++;
    world->failed |= !fray_scene_step(world->scene, &world->failure) ||
                     (world->dynamics && !fray_dynamics_step(world->dynamics, TICK_S, &world->failure));
}

FrayDamageResult world_damage(World *world, const FrayDamage *damage) {
    FrayDamageResult result;
    world->failed |= !fray_scene_damage(world->scene, damage, &result, &world->failure);
    return result;
}

FrayEditResult world_edit(World *world, const FrayEdit *edit) {
    FrayEditResult result;
    world->failed |= !fray_scene_edit(world->scene, edit, &result, &world->failure);
    return result;
}

bool world_is_in_sight(const World *world, Vec3 from, Vec3 to) {
    FrayHit hit;
    return !fray_scene_trace(world->scene, from, v3_toward(from, to), v3_distance(from, to), &hit);
}
