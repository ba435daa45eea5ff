// Structures that a player adds: plain ones, and their own models.
#include "sandbox/sandbox.h"

#include "base/file.h"
#include "base/text.h"
#include "scene/cladding.h"

#define USUAL_VOXEL_M 0.5f

const FrayStructure *sandbox_landmark(const Sandbox *sandbox, const char *name) {
    FOR_EACH (const Landmark, landmark, sandbox->landmarks)
        if (fray_text_equal(landmark->name, name))
            return fray_structures_at(fray_scene_structures(sandbox->world.scene), landmark->structure);
    return NULL;
}

const FrayStructure *sandbox_erect(Sandbox *sandbox, const char *name, Erection erection, FrayError *error) {
    static const uint32_t paints[FRAY_FABRICS] = {CLAD(CLAD_WAFFLE, 0xd0ccc4), CLAD(CLAD_PANELS, 0x9ca4a8),
                                                  CLAD(CLAD_DECO, 0xd8c8a8),   CLAD(CLAD_WALKUP, 0xa8553c),
                                                  CLAD(CLAD_STAVES, 0x8a6440), CLAD(CLAD_CURTAIN, 0x5c8cb8)};
    FrayVox model = {0};
    if (!sandbox_check_newcomer(sandbox, name, erection.base, error) ||
        !(fray_list_reserve(&sandbox->landmarks, 1) || fray_fail_memory(error)) ||
        (erection.model && !fray_vox_load(erection.model, &model, error)))
        return NULL;
    Vec3 size = erection.model ? v3(1, erection.size.y > 0 ? erection.size.y : USUAL_VOXEL_M * (float)model.size.y, 1)
                               : erection.size;
    bool has_core = size.y > 30 && !erection.model;
    FrayVolume volume = {erection.base, size, erection.fabric,
                         erection.is_solid ? CLAD(CLAD_CONCRETE, paints[erection.fabric] & 0xffffff)
                                           : paints[erection.fabric],
                         .interior = erection.is_solid ? FRAY_SOLID_THROUGH
                                     : has_core        ? FRAY_ROOMS_AND_CORE
                                                       : FRAY_ROOMS};
    FrayStructureDef def = {&volume, 1, max_float(size.y / max_float(roundf(size.y / CITY_STOREY_M), 1), 1.5f),
                            .model = erection.model ? &model : NULL};
    const FrayStructure *structure = fray_structures_add(fray_scene_structures(sandbox->world.scene), &def, error);
    fray_vox_free(&model);
    if (!structure && erection.model)
        fray_fail_at(error, "%s", erection.model);
    if (!structure)
        return NULL;
    Landmark *landmark = &sandbox->landmarks.items[sandbox->landmarks.count++];
    *landmark = (Landmark){.structure = structure->number};
    fray_text_copy(landmark->name, sizeof landmark->name, name);
    return structure;
}
