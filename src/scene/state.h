// What the parts of a scene share.
#pragma once

#include "fray/scene.h"
#include "solid/solids.h"

struct FrayScene {
    FrayGrid *terrain;
    Solids *solids;
    FrayStructures *structures;
    bool (*build_solids)(void *context, FrayScene *scene, const FrayStructure *stand_in, FrayError *error);
    void *context;
    FrayJobs *jobs, *own_jobs;
    FRAY_LIST(FrayTerrainChange) changes;
    FrayRubble rubble;
    FRAY_LIST(FrayFigure *) figures; ///< By slot; NULL for a free one.
    uint32_t figure_serial;
    FRAY_LIST(FrayHurt) hurts;
};

void fray_figures_free(FrayScene *scene);

/// The nearest figure along a ray, or NULL.
FrayFigure *fray_figures_pick(const FrayScene *scene, Vec3 origin, Vec3 direction, float reach_m, FrayPick *pick);
bool fray_figures_shoot(FrayScene *scene, FrayFigure *figure, const FrayPick *pick, const FrayDamage *damage,
                        FrayError *error);
bool fray_figures_blast(FrayScene *scene, const FrayDamage *damage, FrayError *error);

bool fray_scene_bite_structures(FrayScene *scene, Vec3 from, Vec3 to, float radius_m, float strength, FrayError *error);
bool fray_scene_step_structures(FrayScene *scene, FrayError *error);

/// Reports, once, that solids or structures went without memory.
bool fray_scene_had_memory(FrayScene *scene, FrayError *error);

static inline bool is_in_scene(Vec3 point) {
    const float limit = FRAY_SCENE_MAX_M;
    return is_within(point.x, -limit, limit) && is_within(point.y, -limit, limit) && is_within(point.z, -limit, limit);
}
