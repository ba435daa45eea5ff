// What the parts of a scene share.
#pragma once

#include "fray/scene.h"
#include "solid/solids.h"

struct FrayScene {
    FrayGrid *terrain;
    Solids *solids;
    FrayJobs *jobs, *own_jobs;
    FRAY_LIST(FrayChange) changes;
    FrayRubble rubble;
};

static inline bool is_in_scene(Vec3 point) {
    const float limit = FRAY_SCENE_MAX_M;
    return is_within(point.x, -limit, limit) && is_within(point.y, -limit, limit) && is_within(point.z, -limit, limit);
}

/// Reports, once, that solids went without memory.
static inline bool scene_had_memory(FrayScene *scene, FrayError *error) {
    bool was_starved = scene->solids->is_starved;
    scene->solids->is_starved = false;
    return !was_starved || fray_fail_memory(error);
}
