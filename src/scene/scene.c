// The scene's matter, its stream of changes, and its jobs.
#include "scene/mend.h"

#include "voxel/grid.h"

struct FrayScene {
    FrayGrid *terrain;
    FrayJobs *jobs, *own_jobs;
    FRAY_LIST(FrayChange) changes;
    FrayRubble rubble;
};

FrayScene *fray_scene_create(const FraySceneDef *def, FrayError *error) {
    if (!def->terrain) {
        fray_fail(error, "a scene needs terrain");
        return NULL;
    }
    FrayScene *scene = FRAY_NEW(FrayScene, error);
    if (!scene) {
        fray_grid_destroy(def->terrain);
        return NULL;
    }
    scene->terrain = def->terrain;
    scene->jobs = def->jobs;
    if (!scene->jobs)
        scene->jobs = scene->own_jobs = fray_jobs_create(0, error);
    if (!scene->jobs) {
        fray_scene_destroy(scene);
        return NULL;
    }
    return scene;
}

void fray_scene_destroy(FrayScene *scene) {
    if (!scene)
        return;
    fray_jobs_destroy(scene->own_jobs);
    fray_grid_destroy(scene->terrain);
    fray_rubble_free(&scene->rubble);
    free(scene->changes.items);
    free(scene);
}

const FrayGrid *fray_scene_terrain(const FrayScene *scene) {
    return scene->terrain;
}

FrayGrid *fray_scene_terrain_to_mend(FrayScene *scene) {
    return scene->terrain;
}

FrayJobs *fray_scene_jobs(const FrayScene *scene) {
    return scene->jobs;
}

bool fray_scene_edit(FrayScene *scene, const FrayEdit *edit, FrayEditResult *result, FrayError *error) {
    FrayChange change = {.edit = *edit, .first_run = scene->rubble.runs.count};
    bool applied = fray_list_reserve(&scene->changes, 1)
                       ? fray_grid_apply(scene->terrain, edit, &change.result, &scene->rubble, error)
                       : fray_fail_memory(error);
    change.run_count = scene->rubble.runs.count - change.first_run;
    // A fill can recolour and a settle can search, with nothing to count.
    bool changed = change.result.added || change.result.damaged || change.result.removed ||
                   edit->op == FRAY_EDIT_FILL || edit->op == FRAY_EDIT_SETTLE;
    if (applied && changed)
        scene->changes.items[scene->changes.count++] = change;
    if (result)
        *result = change.result;
    return applied;
}

static bool settle_once(FrayScene *scene, FrayError *error) {
    return fray_scene_edit(scene, &(FrayEdit){.op = FRAY_EDIT_SETTLE}, NULL, error);
}

bool fray_scene_step(FrayScene *scene, FrayError *error) {
    fray_jobs_pump(scene->jobs);
    return fray_grid_is_settled(scene->terrain) || settle_once(scene, error);
}

bool fray_scene_flush(FrayScene *scene, FrayError *error) {
    while (!fray_grid_is_settled(scene->terrain))
        if (!settle_once(scene, error))
            return false;
    return true;
}

bool fray_scene_trace(const FrayScene *scene, FrayVec3 origin, FrayVec3 direction, float reach_m, FrayHit *hit) {
    FrayGridHit block;
    if (!fray_grid_trace(scene->terrain, v3_scale(origin, 1 / FRAY_BLOCK_M), direction, reach_m / FRAY_BLOCK_M, &block))
        return false;
    hit->distance_m = block.distance * FRAY_BLOCK_M;
    hit->point = v3_along(origin, direction, hit->distance_m);
    hit->normal = cell_as_vector(block.normal);
    return true;
}

FrayChanges fray_scene_changes(const FrayScene *scene) {
    return (FrayChanges){scene->changes.items, scene->changes.count, &scene->rubble};
}

void fray_scene_forget_changes(FrayScene *scene) {
    scene->changes.count = scene->rubble.runs.count = scene->rubble.blocks.count = 0;
}
