// Spawning and naming creatures, and passing hurts on to them.
#include "sandbox/sandbox.h"

#include "base/file.h"
#include "base/pose.h"
#include "base/text.h"
#include "voxel/cells.h"

#include <stdio.h>
#include <string.h>

enum { MOST_RIG_BYTES = 1 << 20 };

static Critter *find(Sandbox *sandbox, const char *name) {
    FOR_EACH_CRITTER (Critter, critter, &sandbox->critters)
        if (*name && fray_text_equal(critter->name, name))
            return critter;
    return NULL;
}

Critter *critter_named(Sandbox *sandbox, const char *name, FrayError *error) {
    Critter *critter = find(sandbox, name);
    if (!critter)
        fray_fail(error, "there is no creature named \"%s\"", name);
    return critter;
}

static bool check_name(Sandbox *sandbox, const char *name, FrayError *error) {
    if (!*name || strlen(name) >= CRITTER_NAME_SIZE)
        return fray_fail(error, "a name must be from 1 to %d bytes long", CRITTER_NAME_SIZE - 1);
    return !(find(sandbox, name) || fray_text_equal(name, PILOT_NAME) || fray_text_equal(name, "solids")) ||
           fray_fail(error, "the name \"%s\" is taken", name);
}

static Critter *adopt(Critters *critters, FrayFigure *figure) {
    int slot = (int)(uint32_t)figure->id;
    critters->end = max_int(critters->end, slot + 1);
    critters->items[slot] = (Critter){figure, .home = figure->pose.position, .is_airborne = true, figure->pose};
    return &critters->items[slot];
}

Critter *critter_spawn(Sandbox *sandbox, const FrayCreature *creature, const char *kind, const char *name, Vec3 feet,
                       FrayError *error) {
    char own[CRITTER_NAME_SIZE];
    while (!name || (name == own && find(sandbox, own))) {
        snprintf(own, sizeof own, "%s%d", kind, ++sandbox->critters.serial);
        name = own;
    }
    if (!check_name(sandbox, name, error) ||
        !(feet.y >= 0 || fray_fail(error, "that is under the ground: Y must be at least 0")))
        return NULL;
    FrayFigure *figure = fray_scene_add_figure(sandbox->world.scene, creature, (FrayPose){feet, NO_ROTATION}, error);
    if (!figure)
        return NULL;
    Critter *critter = adopt(&sandbox->critters, figure);
    fray_text_copy(critter->name, sizeof critter->name, name);
    mind_begin(critter);
    return critter;
}

/// Each coat is made once, and its creatures share it until they are hurt.
Critter *critter_spawn_species(Sandbox *sandbox, FraySpecies species, const char *name, Vec3 feet, FrayError *error) {
    int coat = sandbox->spawned[species] % FRAY_COATS;
    FrayCreature **variant = &sandbox->variants[species][coat];
    if (!*variant)
        *variant = fray_creature_generate(
            &(FrayCreatureDef){species, .coat = coat, .seed = (uint32_t)(sandbox->seed + coat)}, error);
    Critter *critter =
        *variant ? critter_spawn(sandbox, *variant, species == FRAY_SPECIES_RAT ? "rat" : "plant", name, feet, error)
                 : NULL;
    sandbox->spawned[species] += critter != NULL;
    return critter;
}

Critter *critter_spawn_model(Sandbox *sandbox, const char *path, const char *rig, const char *name, Vec3 feet,
                             FrayError *error) {
    FrayImportDef def = {.gait = !rig                                ? FRAY_GAIT_GUESS
                                 : fray_text_equal(rig, "biped")     ? FRAY_GAIT_BIPED
                                 : fray_text_equal(rig, "quadruped") ? FRAY_GAIT_QUADRUPED
                                                                     : FRAY_GAIT_GUESS};
    FrayPath beside;
    if (rig && !def.gait && !fray_text_ends_with(rig, ".json")) {
        fray_fail(error, "rig is \"%s\": it must be biped, quadruped or a .json file", rig);
        return NULL;
    }
    if (!rig && fray_text_ends_with(path, ".vox") &&
        fray_path_format(&beside, "%.*s.rig.json", (int)strlen(path) - 4, path) && fray_file_exists(beside.text))
        rig = beside.text;
    char *text = NULL;
    FrayVox vox = {0};
    FrayCreature *creature = NULL;
    if (fray_vox_load(path, &vox, error) &&
        (!rig || def.gait || (def.rig_json = text = fray_text_load(rig, MOST_RIG_BYTES, error))) &&
        !(creature = fray_creature_from_vox(&vox, &def, error)))
        fray_fail_at(error, "%s%s%s", path, text ? " with " : "", text ? rig : "");
    Critter *critter = creature ? critter_spawn(sandbox, creature, "creature", name, feet, error) : NULL;
    fray_creature_destroy(creature);
    fray_vox_free(&vox);
    free(text);
    return critter;
}

bool critters_add_rats(Sandbox *sandbox, int count, FrayError *error) {
    FrayRandom *random = &sandbox->world.random;
    for (int i = 0; i < count; i++) {
        Vec3 feet = v3_scale(v3_from_angles(TAU * ((float)i + fray_random_float(random, 0, 0.5f)) / (float)count, 0),
                             i % 2 ? 0.65f : 1.2f);
        Critter *rat = critter_spawn_species(sandbox, FRAY_SPECIES_RAT, NULL, feet, error);
        if (!rat)
            return false;
        rat->home = v3(0, 0, 0);
        rat->yaw = fray_random_float(random, -PI, PI);
        rat->previous_pose.rotation = rat->figure->pose.rotation = quat_about(v3(0, rat->yaw, 0));
        rat->state_ticks = fray_random_int(random, 1, TICK_HZ);
    }
    return true;
}

const char *critter_state_name(const Critter *critter) {
    static const char *const names[CRITTER_STATES] = {"idle",    "sniffing", "walking", "turning",
                                                      "fleeing", "dead",     "gib"};
    return names[critter->state];
}

Vec3 critter_middle(const Critter *critter, Vec3 *half) {
    const FrayCreatureInfo *info = fray_creature_info(critter->figure->creature);
    Vec3 low = v3_scale(cell_as_vector(info->low), info->voxel_m);
    *half = v3_scale(v3_add(cell_as_vector(cell_sub(info->high, info->low)), v3(1, 1, 1)), info->voxel_m / 2);
    return v3_add(low, *half);
}

float critter_ground_m(const World *world, Vec3 from) {
    FrayHit hit;
    return fray_scene_trace_cover(world->scene, from, v3(0, -1, 0), from.y, &hit) ? hit.point.y : 0;
}

static void fling(World *world, Critter *gib, const FrayHurt *hurt) {
    float speed_mps = (0.7f + 0.7f * hurt->force) * fray_random_float(&world->random, 0.7f, 1.2f);
    Vec3 aside = v3_from_angles(fray_random_float(&world->random, 0, TAU), 0);
    gib->velocity =
        v3_scale(v3_above(v3_along(v3_scale(v3_level(hurt->direction), 0.4f), aside, 0.35f), 1.7f), speed_mps);
    gib->spin = v3_scale(fray_random_direction(&world->random), 12);
    gib->is_airborne = true;
}

void critters_take_hurts(Sandbox *sandbox) {
    Critters *critters = &sandbox->critters;
    FrayChanges changes = fray_scene_changes(sandbox->world.scene);
    for (; critters->hurts_taken < changes.hurt_count; critters->hurts_taken++) {
        const FrayHurt *hurt = &changes.hurts[critters->hurts_taken];
        Critter *critter = &critters->items[(uint32_t)hurt->figure];
        if (critter->state == CRITTER_GIB)
            fling(&sandbox->world, critter, hurt);
        else
            mind_take_hurt(sandbox, critter, hurt);
        if (!hurt->gib)
            continue;
        Critter *gib = adopt(critters, fray_scene_figure(sandbox->world.scene, hurt->gib, NULL));
        gib->state = CRITTER_GIB;
        fling(&sandbox->world, gib, hurt);
    }
}

bool critter_sever(Sandbox *sandbox, Critter *critter, const char *bone, const char *piece, FrayError *error) {
    FrayFigure *gib = check_name(sandbox, piece, error)
                          ? fray_scene_sever(sandbox->world.scene, critter->figure->id, bone, error)
                          : NULL;
    if (!gib)
        return false;
    critters_take_hurts(sandbox);
    fray_text_copy(sandbox->critters.items[(uint32_t)gib->id].name, CRITTER_NAME_SIZE, piece);
    return true;
}

/// Past the limit, the oldest gib with no name goes, one a tick.
void critters_tick(Sandbox *sandbox) {
    Critter *oldest = NULL;
    int gibs = 0;
    FOR_EACH_CRITTER (Critter, critter, &sandbox->critters) {
        critter->previous_pose = critter->figure->pose;
        (critter->state == CRITTER_GIB ? gib_tick : mind_tick)(sandbox, critter);
        if (*critter->name)
            continue;
        gibs++;
        oldest = !oldest || critter->figure->id < oldest->figure->id ? critter : oldest;
    }
    if (gibs <= MAX_GIBS)
        return;
    fray_scene_remove_figure(sandbox->world.scene, oldest->figure->id, NULL);
    oldest->figure = NULL;
}
