// The console's commands for creatures. See docs/commands.md.
#include "server/host.h"

#include "base/pose.h"

bool call_spawn_critter(Sandbox *sandbox, Call *call) {
    enum { CREATURE = FRAY_SPECIES_PLANT_MONSTER + 1 };
    enum { MODEL, RIG, TEAM };
    static const char *const kinds[] = {"rat", "plant-monster", "creature"}, *const keys[] = {"model", "rig", "team"};
    const char *values[COUNT_OF(keys)] = {NULL}, *value;
    int kind, key;
    Vec3 feet;
    if (!fray_parse_choice(call->words[0], "a KIND that is no frame, ride, target or monster", kinds, COUNT_OF(kinds),
                           sizeof *kinds, &kind, call->error) ||
        !call_point(call, 2, &feet))
        return false;
    if (sandbox_target_named(sandbox, call->words[1]) != NOBODY || sandbox_landmark(sandbox, call->words[1]))
        return fray_fail(call->error, "the name \"%s\" is taken", call->words[1]);
    for (int word = 5; word < call->count; word++) {
        if (!call_option(call, word, keys, COUNT_OF(keys), &key, &value))
            return false;
        values[key] = value;
    }
    if (kind == CREATURE ? !values[MODEL] : values[MODEL] || values[RIG])
        return fray_fail(call->error, "a `creature` needs model=FILE, and no other kind takes a model or a rig");
    return kind == CREATURE
               ? critter_spawn_model(sandbox, values[MODEL], values[RIG], call->words[1], feet, call->error)
               : critter_spawn_species(sandbox, (FraySpecies)kind, call->words[1], feet, call->error);
}

bool call_export_critter(Sandbox *sandbox, Call *call) {
    const Critter *critter = critter_named(sandbox, call->words[0], call->error);
    FrayVox vox = {0};
    bool saved = critter &&
                 (fray_text_ends_with(call->words[1], ".vox") ||
                  fray_fail(call->error, "%s: the name must end in .vox", call->words[1])) &&
                 fray_creature_to_vox(critter->figure->creature, FRAY_GORE_BLOOD, &vox, call->error) &&
                 fray_vox_save(call->words[1], &vox, call->error);
    fray_vox_free(&vox);
    return saved;
}

/// A gib has no feet, so its position is its middle.
bool call_get_critter(Sandbox *sandbox, Call *call) {
    const Critter *critter = critter_named(sandbox, call->words[0], call->error);
    if (!critter)
        return false;
    const FrayFigure *figure = critter->figure;
    Vec3 half, middle = critter_middle(critter, &half);
    cJSON_AddBoolToObject(call->answer, "alive", figure->is_alive);
    answer_point(call->answer, "pos", figure->is_gib ? pose_to_world(figure->pose, middle) : figure->pose.position);
    answer_point(call->answer, "vel", critter->velocity);
    answer_number(call->answer, "hp", figure->is_alive ? FRAY_FATAL_HITS - figure->hits : 0);
    cJSON_AddStringToObject(call->answer, "state", critter_state_name(critter));
    answer_number(call->answer, "voxels", (double)fray_creature_info(figure->creature)->voxel_count);
    answer_number(call->answer, "legs_lost", critter->legs_lost);
    cJSON_AddBoolToObject(call->answer, "grounded", !critter->is_airborne);
    return true;
}
