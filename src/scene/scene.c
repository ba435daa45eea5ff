// The scene's matter, its stream of changes, and its jobs.
#include "scene/mend.h"

#include "scene/state.h"
#include "structure/structures.h"
#include "voxel/grid.h"

/// A box stands on terrain if a block lies under, or in, the middle or a corner of its floor.
static bool stands_on_terrain(const void *terrain, Aabb box) {
    for (int i = 0; i < 5; i++) {
        Point at = i == 4 ? aabb_middle(box)
                          : (Point){i & 1 ? box.high.x - 0.01 : box.low.x + 0.01, 0,
                                    i & 2 ? box.high.z - 0.01 : box.low.z + 0.01};
        Vec3 block = v3_scale(v3((float)at.x, (float)box.low.y - 0.01f, (float)at.z), 1 / FRAY_BLOCK_M);
        if (fray_grid_is_solid(terrain, (FrayCell){floor_int(block.x), floor_int(block.y), floor_int(block.z)}))
            return true;
    }
    return false;
}

FrayScene *fray_scene_create(const FraySceneDef *def, FrayError *error) {
    static const FraySceneDef defaults;
    def = def ? def : &defaults;
    FrayScene *scene = FRAY_NEW(FrayScene, error);
    if (!scene) {
        fray_grid_destroy(def->terrain);
        return NULL;
    }
    scene->terrain = def->terrain;
    scene->jobs = def->jobs;
    if (!scene->jobs)
        scene->jobs = scene->own_jobs = fray_jobs_create(0, error);
    scene->solids = scene->jobs ? fray_solids_create(scene->jobs, error) : NULL;
    scene->structures = scene->solids ? fray_structures_create(error) : NULL;
    scene->build_solids = def->build_solids;
    scene->context = def->context;
    if (!scene->structures) {
        fray_scene_destroy(scene);
        return NULL;
    }
    scene->solids->has_footing = scene->terrain ? stands_on_terrain : NULL;
    scene->solids->footing_context = scene->terrain;
    return scene;
}

void fray_scene_destroy(FrayScene *scene) {
    if (!scene)
        return;
    fray_figures_free(scene);
    fray_solids_destroy(scene->solids);
    fray_structures_destroy(scene->structures);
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
    FrayTerrainChange change = {.edit = *edit, .first_run = scene->rubble.runs.count};
    bool applied = (scene->terrain || fray_fail(error, "the scene has no terrain")) &&
                   (fray_list_reserve(&scene->changes, 1) || fray_fail_memory(error)) &&
                   fray_grid_apply(scene->terrain, edit, &change.result, &scene->rubble, error);
    scene->solids->is_unproven |=
        (change.result.removed || change.result.fallen) && scene->solids->counts[FRAY_PIECE_STANDING];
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

static bool is_settled(const FrayScene *scene) {
    return !scene->terrain || fray_grid_is_settled(scene->terrain);
}

bool fray_scene_step(FrayScene *scene, FrayError *error) {
    fray_solids_step(scene->solids);
    fray_jobs_pump(scene->jobs);
    return fray_scene_step_structures(scene, error) && fray_scene_had_memory(scene, error) &&
           (is_settled(scene) || settle_once(scene, error));
}

bool fray_scene_is_ready(const FrayScene *scene) {
    return fray_solids_is_ready(scene->solids);
}

bool fray_scene_flush(FrayScene *scene, FrayError *error) {
    while (!is_settled(scene))
        if (!settle_once(scene, error))
            return false;
    fray_structures_flush(scene->structures);
    fray_solids_flush(scene->solids);
    return fray_scene_had_memory(scene, error);
}

static bool trace(const FrayScene *scene, Vec3 origin, Vec3 direction, float reach_m, TraceFilter filter,
                  bool minds_flimsy, FrayHit *hit) {
    FrayGridHit block;
    SolidHit solid;
    if (!(reach_m >= 0) || !isfinite(v3_length(origin)) || !(fabsf(v3_length(direction) - 1) < 0.01f))
        return false;
    bool hits = scene->terrain && fray_grid_trace(scene->terrain, v3_scale(origin, 1 / FRAY_BLOCK_M), direction,
                                                  reach_m / FRAY_BLOCK_M, &block);
    reach_m = hits ? block.distance * FRAY_BLOCK_M : min_float(reach_m, 4 * FRAY_SCENE_MAX_M);
    FrayStructureHit built;
    bool hits_structure =
        fray_structures_trace_some(scene->structures, origin, direction, reach_m, minds_flimsy, &built);
    reach_m = hits_structure ? built.distance_m : reach_m;
    FrayPick pick;
    const FrayFigure *figure = filter == TRACE_ALL ? fray_figures_pick(scene, origin, direction, reach_m, &pick) : NULL;
    reach_m = figure ? pick.distance_m : reach_m;
    if (scene->solids->solids.count && fray_solids_trace(scene->solids, origin, direction, reach_m, filter, &solid))
        *hit = (FrayHit){.normal = solid.normal, solid.distance_m, solid.piece->info.id, .solid = solid.lump->solid};
    else if (figure)
        *hit = (FrayHit){.normal = v3_scale(direction, -1), reach_m, .figure = figure->id};
    else if (hits_structure)
        *hit = (FrayHit){.normal = built.normal, reach_m, .structure = built.structure, built.owner};
    else if (hits)
        *hit = (FrayHit){.normal = cell_as_vector(block.normal), reach_m};
    else
        return false;
    hit->point = v3_along(origin, direction, hit->distance_m);
    return true;
}

bool fray_scene_trace(const FrayScene *scene, FrayVec3 origin, FrayVec3 direction, float reach_m, FrayHit *hit) {
    return trace(scene, origin, direction, reach_m, TRACE_ALL, true, hit);
}

bool fray_scene_trace_cover(const FrayScene *scene, FrayVec3 origin, FrayVec3 direction, float reach_m, FrayHit *hit) {
    return trace(scene, origin, direction, reach_m, TRACE_COVER, true, hit);
}

bool fray_scene_trace_firm(const FrayScene *scene, FrayVec3 origin, FrayVec3 direction, float reach_m, FrayHit *hit) {
    return trace(scene, origin, direction, reach_m, TRACE_COVER, false, hit);
}

FrayChanges fray_scene_changes(const FrayScene *scene) {
    const Solids *solids = scene->solids;
    return (FrayChanges){scene->changes.items, scene->changes.count, &scene->rubble,
                         solids->news.items,   solids->news.count,   solids->breaks.items,
                         solids->breaks.count, scene->hurts.items,   scene->hurts.count};
}

void fray_scene_forget_changes(FrayScene *scene) {
    fray_solids_forget_news(scene->solids);
    fray_structures_forget_changes(scene->structures);
    scene->hurts.count = 0;
    scene->changes.count = scene->rubble.runs.count = scene->rubble.blocks.count = 0;
}
