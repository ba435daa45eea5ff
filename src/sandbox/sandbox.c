#include "sandbox/sandbox.h"

#include "base/memory.h"
#include "base/text.h"
#include "sandbox/craft/craft.h"
#include "sandbox/maps/street.h"

#include <string.h>
#include <xxhash.h>

#define FIRST_PACK_S 15.0f

const SandboxMapDef sandbox_map_defs[SANDBOX_MAPS] = {
    [SANDBOX_CITY] = {"city", "City", .blurb = "Walk a mech into Port Meridian, and bring its towers down."},
    [SANDBOX_STREET] = {"street", "Street", "Stone, timber, iron and glass, and all of it breaks.", street_build,
                        .roam_m = 78},
    [SANDBOX_FIELD] = {"field", "Field", "Eight rats. Drop your own .vox animal on the window to join them.",
                       field_build, .rats = 8},
    [SANDBOX_FLAT] = {"flat", "Bare ground", "Put up towers, houses and chimneys, and knock them down.",
                      .roam_m = FRAY_SCENE_MAX_M - 10},
};

Sandbox *sandbox_create_empty(SandboxMapId map, int seed, FrayJobs *jobs, FrayError *error) {
    Sandbox *sandbox = FRAY_NEW(Sandbox, error);
    if (!sandbox)
        return NULL;
    sandbox->map = map;
    sandbox->seed = seed;
    pilot_init(&sandbox->pilot);
    sandbox->world.random.state = (uint64_t)seed;
    sandbox->world.scene = fray_scene_create(&(FraySceneDef){.jobs = jobs, city_build_house}, error);
    if (!sandbox->world.scene || (map == SANDBOX_CITY && !(sandbox->town = FRAY_NEW(Town, error)))) {
        sandbox_destroy(sandbox);
        return NULL;
    }
    fray_structures_set_land(fray_scene_structures(sandbox->world.scene), sandbox_land(sandbox));
    return sandbox;
}

bool sandbox_set_moving(Sandbox *sandbox, FrayError *error) {
    return (sandbox->world.dynamics =
                fray_dynamics_create(&(FrayDynamicsDef){sandbox->world.scene, .gravity_mps2 = GRAVITY_MPS2,
                                                        .live_shards = FRAY_LIVE_SHARDS / (sandbox->is_light ? 2 : 1)},
                                     error));
}

bool sandbox_lighten(Sandbox *sandbox, FrayError *error) {
    FrayDynamics *heavy = sandbox->world.dynamics;
    if (sandbox->is_light)
        return true;
    sandbox->is_light = true;
    for (int i = LIGHT_STROLLERS; sandbox->town && i < STROLLERS; i++)
        sandbox->town->people[i].state = PERSON_GONE;
    bool is_moving = sandbox_set_moving(sandbox, error);
    if (is_moving)
        fray_dynamics_destroy(heavy);
    else
        sandbox->world.dynamics = heavy;
    return is_moving;
}

static bool field_a_frame(Sandbox *sandbox, Build build, Vec3 feet, FrayError *error) {
    sandbox->fight.allies_due_s = FIRST_PACK_S;
    return mech_spawn(sandbox, form_defs[FORM_FRAME].name, build, feet, error) && rides_park(sandbox, error);
}

static bool build(Sandbox *sandbox, FrayError *error) {
    const SandboxMapDef *def = &sandbox_map_defs[sandbox->map];
    if (sandbox->map == SANDBOX_CITY)
        return city_build(&sandbox->city, &sandbox->landmarks, sandbox->world.scene, sandbox->seed, error) &&
               field_a_frame(sandbox, build_of(FRAME_VANGUARD, 0), v3(0, 0, 0), error) && town_populate(sandbox, error);
    return !def->build || def->build(sandbox->world.scene, &sandbox->world.random, error);
}

Sandbox *sandbox_create(SandboxMapId map, int seed, FrayJobs *jobs, FrayError *error) {
    Sandbox *sandbox = sandbox_create_empty(map, seed, jobs, error);
    if (sandbox && build(sandbox, error) && sandbox_set_moving(sandbox, error) &&
        critters_add_rats(sandbox, sandbox_map_defs[map].rats, error))
        return sandbox;
    sandbox_destroy(sandbox);
    return NULL;
}

void sandbox_redeploy(Sandbox *sandbox) {
    Build build = sandbox->fight.mechs->build;
    FrayHit hit = {0};
    fray_scene_trace_cover(sandbox->world.scene, v3(0, 400, 0), v3(0, -1, 0), 400, &hit);
    memset(&sandbox->fight, 0, sizeof sandbox->fight);
    sandbox->insertion.stage = INSERTION_NONE;
    field_a_frame(sandbox, build, v3(0, max_float(hit.point.y, 0), 0), NULL);
}

int sandbox_target_named(const Sandbox *sandbox, const char *name) {
    if (sandbox->map == SANDBOX_CITY && fray_text_equal(name, PILOT_NAME))
        return sandbox->fight.player;
    for (int id = 0; *name && id < MAX_TARGETS; id++)
        if (fray_text_equal(target_name(&sandbox->fight, id), name))
            return id;
    return NOBODY;
}

bool sandbox_check_newcomer(const Sandbox *sandbox, const char *name, Vec3 place, FrayError *error) {
    const float limit = FRAY_SCENE_MAX_M - 60;
    if (!*name || strlen(name) >= NAME_SIZE)
        return fray_fail(error, "a name must have 1 to %d bytes", NAME_SIZE - 1);
    if (sandbox_target_named(sandbox, name) != NOBODY || sandbox_landmark(sandbox, name) ||
        critter_named((Sandbox *)sandbox, name, NULL) ||
        (sandbox_has_pilot(sandbox) && fray_text_equal(name, PILOT_NAME)))
        return fray_fail(error, "the name \"%s\" is taken", name);
    return (is_within(place.x, -limit, limit) && is_within(place.z, -limit, limit) && is_within(place.y, 0, 900)) ||
           fray_fail(error, "that is outside the map: X and Z must be from %g to %g, and Y from 0 to 900", -limit,
                     limit);
}

void sandbox_destroy(Sandbox *sandbox) {
    if (!sandbox)
        return;
    fray_dynamics_destroy(sandbox->world.dynamics);
    fray_scene_destroy(sandbox->world.scene);
    for (int i = 0; i < SPECIES * FRAY_COATS; i++)
        fray_creature_destroy(sandbox->variants[i / FRAY_COATS][i % FRAY_COATS]);
    free(sandbox->landmarks.items);
    free(sandbox->town);
    free(sandbox);
}

void sandbox_tick(Sandbox *sandbox) {
    World *world = &sandbox->world;
    world_begin_tick(world);
    if (sandbox->town)
        town_take_census(sandbox->town);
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
    for (int i = 0; i < sandbox->fight.mech_count; i++)
        mech_tick(sandbox, &sandbox->fight.mechs[i]);
    boarding_tick(sandbox);
    if (sandbox->town) {
        insertion_tick(sandbox);
        allies_tick(sandbox);
    }
    drones_tick(sandbox);
    swarm_tick(sandbox);
    mech_shots_tick(sandbox);
    rockets_tick(sandbox);
    charges_tick(sandbox);
    if (sandbox->town)
        town_tick(sandbox);
    critters_take_hurts(sandbox);
}

FrayDamageResult sandbox_damage(Sandbox *sandbox, const FrayDamage *damage) {
    town_take_damage(sandbox, damage);
    return world_damage(&sandbox->world, damage);
}

void sandbox_forget_news(Sandbox *sandbox) {
    if (sandbox->town) {
        town_take_shocks(sandbox);
        sandbox->town->shocks_taken = 0;
    }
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
    const FrayStructures *structures = fray_scene_structures(sandbox->world.scene);
    const FrayStructure *structure;
    for (uint32_t number = 0; (structure = fray_structures_at(structures, number)); number++)
        hash = structure->owners
                   ? XXH3_64bits_withSeed(
                         structure->owners,
                         (size_t)structure->size.x * (size_t)structure->size.y * (size_t)structure->size.z, hash)
                   : XXH3_64bits_withSeed(&structure->box, sizeof(FrayBox), hash + structure->is_gone);
    for (const FrayStructurePart *part = NULL; (part = fray_structures_next_part(structures, part));)
        hash = XXH3_64bits_withSeed(&part->motion, offsetof(FrayMotion, resting), hash);
    for (int id = 0; id < MAX_TARGETS; id++) {
        Target target;
        hash = target_get(&sandbox->fight, id, &target) ? XXH3_64bits_withSeed(&target, sizeof target, hash) : hash;
    }
    hash = XXH3_64bits_withSeed(sandbox->fight.shots, (size_t)sandbox->fight.shot_count * sizeof(MechShot), hash);
    for (int thing = 0; sandbox->town && thing < TOWN_THINGS; thing++)
        hash = town_has(sandbox->town, thing)
                   ? XXH3_64bits_withSeed(&town_body(sandbox->town, thing)->position, sizeof(Vec3), hash)
                   : hash;
    FOR_EACH_CRITTER (const Critter, critter, &sandbox->critters) {
        hash += fray_creature_info(critter->figure->creature)->voxel_count * CRITTER_STATES + critter->state;
        hash = XXH3_64bits_withSeed(&critter->figure->pose, sizeof(FrayPose), hash);
    }
    return hash;
}
