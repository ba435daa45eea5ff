// A scene owns all matter, and takes all damage through one call. Lengths here are in metres.
#ifndef FRAY_SCENE_H
#define FRAY_SCENE_H

#include "fray/voxel.h"

/// The side of a block.
#define FRAY_BLOCK_M 0.6f

/// No point, radius or reach given to a scene may be larger.
#define FRAY_SCENE_MAX_M 2000.0f

typedef struct FrayScene FrayScene;

typedef struct FraySceneDef {
    FrayGrid *terrain; ///< The scene takes it over, even if it cannot be created.
    FrayJobs *jobs;    ///< Borrowed. With NULL, the scene runs its jobs in slices.
} FraySceneDef;

FrayScene *fray_scene_create(const FraySceneDef *def, FrayError *error);
void fray_scene_destroy(FrayScene *scene);
const FrayGrid *fray_scene_terrain(const FrayScene *scene);
FrayJobs *fray_scene_jobs(const FrayScene *scene);

/// Moves long work on by one tick.
bool fray_scene_step(FrayScene *scene, FrayError *error);

/// Finishes the effects of all damage and edits so far.
bool fray_scene_flush(FrayScene *scene, FrayError *error);

typedef struct FrayHit {
    FrayVec3 point, normal;
    float distance_m;
} FrayHit;

/// Finds the first matter within `reach_m` along a unit `direction`.
bool fray_scene_trace(const FrayScene *scene, FrayVec3 origin, FrayVec3 direction, float reach_m, FrayHit *hit);

typedef enum FrayDamageShape {
    FRAY_DAMAGE_BALL,    ///< Everything within `radius_m` of `from`.
    FRAY_DAMAGE_RAY,     ///< The first matter between `from` and `to`.
    FRAY_DAMAGE_CAPSULE, ///< Everything within `radius_m` of the line between them.
} FrayDamageShape;

typedef struct FrayDamage {
    FrayDamageShape shape;
    FrayVec3 from, to;
    float radius_m;
    float strength; ///< 100 destroys a block of the map.
    bool fades;     ///< A ball or capsule weakens linearly to nothing at its radius.
    bool pierces;   ///< A ray carries what is left of its strength on to the matter behind.
    int owner;      ///< The caller's own number for whoever is to blame.
} FrayDamage;

typedef struct FrayDamageResult {
    uint32_t blocks_destroyed; ///< Those that were undermined included.
    float reach_m;             ///< How far a ray got.
} FrayDamageResult;

/// Damages whatever matter the shape meets. `result` may be NULL. Invalid damage changes nothing.
bool fray_scene_damage(FrayScene *scene, const FrayDamage *damage, FrayDamageResult *result, FrayError *error);

/// Builds on or clears terrain. `result` may be NULL.
bool fray_scene_edit(FrayScene *scene, const FrayEdit *edit, FrayEditResult *result, FrayError *error);

/// An edit that changed the terrain, and the runs of rubble that it left.
typedef struct FrayChange {
    FrayEdit edit;
    FrayEditResult result;
    size_t first_run, run_count;
} FrayChange;

/// The ordered stream of terrain changes. Applying each `edit` to a copy of the terrain keeps the copy exact.
typedef struct FrayChanges {
    const FrayChange *items;
    size_t count;
    const FrayRubble *rubble;
} FrayChanges;

/// What has changed since fray_scene_forget_changes. It lasts until the scene next changes.
FrayChanges fray_scene_changes(const FrayScene *scene);
void fray_scene_forget_changes(FrayScene *scene);

#endif
