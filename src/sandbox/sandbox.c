#include "sandbox/sandbox.h"

#include "base/memory.h"
#include "sandbox/maps/street.h"

#include <xxhash.h>

const SandboxMapDef sandbox_map_defs[SANDBOX_MAPS] = {
    [SANDBOX_STREET] = {"street", "Street", "Stone, timber, iron and glass, and all of it breaks.", street_build,
                        .roam_m = 78},
    [SANDBOX_FIELD] = {"field", "Field", "Eight rats. Drop your own .vox animal on the window to join them.",
                       field_build, .rats = 8},
    [SANDBOX_FLAT] = {"flat", "Bare ground", "Build your own with `solid box` in the console (F1).",
                      .roam_m = FRAY_SCENE_MAX_M - 10},
};

Sandbox *sandbox_create(SandboxMapId map, int seed, FrayJobs *jobs, FrayError *error) {
    Sandbox *sandbox = FRAY_NEW(Sandbox, error);
    if (!sandbox)
        return NULL;
    World *world = &sandbox->world;
    sandbox->map = map;
    sandbox->seed = seed;
    pilot_init(&sandbox->pilot);
    world->random.state = (uint64_t)seed;
    world->scene = fray_scene_create(&(FraySceneDef){.jobs = jobs}, error);
    if (world->scene &&
        (!sandbox_map_defs[map].build || sandbox_map_defs[map].build(world->scene, &world->random, error)))
        world->dynamics = fray_dynamics_create(&(FrayDynamicsDef){world->scene, .gravity_mps2 = GRAVITY_MPS2}, error);
    if (world->dynamics && critters_add_rats(sandbox, sandbox_map_defs[map].rats, error))
        return sandbox;
    sandbox_destroy(sandbox);
    return NULL;
}

void sandbox_destroy(Sandbox *sandbox) {
    if (!sandbox)
        return;
    fray_dynamics_destroy(sandbox->world.dynamics);
    fray_scene_destroy(sandbox->world.scene);
    for (int i = 0; i < SPECIES * FRAY_COATS; i++)
        fray_creature_destroy(sandbox->variants[i / FRAY_COATS][i % FRAY_COATS]);
    free(sandbox);
}

void sandbox_tick(Sandbox *sandbox) {
    World *world = &sandbox->world;
    world_begin_tick(world);
    size_t count;
    const FrayImpact *impacts = fray_dynamics_impacts(world->dynamics, &count);
    for (const FrayImpact *impact = impacts; impact < impacts + count; impact++)
        world_emit(world, (Event){SANDBOX_KNOCK, (int)impact->solid, NOBODY, NOBODY, impact->point,
                                  .amount = impact->speed_mps, .count = round_int(min_float(impact->mass_kg, 1e9f))});
    critters_tick(sandbox);
    if (sandbox_has_pilot(sandbox)) {
        pilot_tick(sandbox, &sandbox->pilot);
        guns_tick(sandbox, &sandbox->pilot);
    }
    rockets_tick(sandbox);
    critters_take_hurts(sandbox);
}

void sandbox_forget_news(Sandbox *sandbox) {
    world_forget_news(&sandbox->world);
    sandbox->critters.hurts_taken = 0;
}

uint64_t sandbox_hash(const Sandbox *sandbox) {
    const Pilot *pilot = &sandbox->pilot;
    const Vec3 own[] = {
        pilot->walker.feet, pilot->walker.velocity, {(float)pilot->gun, (float)pilot->busy_ticks, pilot->heat}};
    uint64_t hash = XXH3_64bits_withSeed(own, sizeof own, sandbox->world.random.state + (uint64_t)sandbox->world.tick);
    hash = XXH3_64bits_withSeed(sandbox->rockets, (size_t)sandbox->rocket_count * sizeof(Rocket), hash);
    for (const FrayPiece *piece = NULL; (piece = fray_scene_next_piece(sandbox->world.scene, piece));) {
        hash = XXH3_64bits_withSeed(&piece->motion, offsetof(FrayMotion, resting), hash + piece->id);
        hash = XXH3_64bits_withSeed(&piece->volume_m3, sizeof piece->volume_m3, hash);
    }
    FOR_EACH_CRITTER (const Critter, critter, &sandbox->critters) {
        hash += fray_creature_info(critter->figure->creature)->voxel_count * CRITTER_STATES + critter->state;
        hash = XXH3_64bits_withSeed(&critter->figure->pose, sizeof(FrayPose), hash);
    }
    return hash;
}
