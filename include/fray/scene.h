// A scene owns all matter, and takes all damage through one call. Lengths here are in metres.
#ifndef FRAY_SCENE_H
#define FRAY_SCENE_H

#include "fray/creature.h"
#include "fray/solid.h"
#include "fray/structure.h"
#include "fray/voxel.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The side of a block.
#define FRAY_BLOCK_M 0.6f

/// The time that a step stands for.
#define FRAY_STEP_S (1.0f / 60)

typedef struct FrayScene FrayScene;

typedef struct FraySceneDef {
    FrayGrid *terrain; ///< NULL for none. The scene takes it over, even if it cannot be created.
    FrayJobs *jobs;    ///< Borrowed. With NULL, the scene runs its jobs in slices.
    /// Adds the solids that a FRAY_STAND_IN stood for, just before its first hit lands on them. May be NULL.
    bool (*build_solids)(void *context, FrayScene *scene, const FrayStructure *stand_in, FrayError *error);
    void *context;
} FraySceneDef;

/// `def` may be NULL, for the defaults.
FrayScene *fray_scene_create(const FraySceneDef *def, FrayError *error);
void fray_scene_destroy(FrayScene *scene);

/// NULL if it has none. Change it with fray_scene_edit.
const FrayGrid *fray_scene_terrain(const FrayScene *scene);
FrayJobs *fray_scene_jobs(const FrayScene *scene);

/// For the calls of fray/structure.h.
FrayStructures *fray_scene_structures(const FrayScene *scene);

/// Moves long work, and what falls from structures, on by one tick. A cut in solids starts at the next step, and lands
/// a step or more later: how many depends on its size alone, so the result is the same with any number of workers.
bool fray_scene_step(FrayScene *scene, FrayError *error);

/// False while the next step would have to wait for a job. Pump the jobs, draw another frame, and ask again.
bool fray_scene_is_ready(const FrayScene *scene);

/// Finishes the effects of all damage and edits so far.
bool fray_scene_flush(FrayScene *scene, FrayError *error);

/// Names a creature in a scene, and is never used again. 0 is none.
typedef uint64_t FrayFigureId;

/// With no piece, figure or structure, it was terrain.
typedef struct FrayHit {
    FrayVec3 point, normal;
    float distance_m;
    FrayPieceId piece; ///< If it was a solid.
    uint32_t solid;
    FrayFigureId figure;            ///< If it was a creature.
    const FrayStructure *structure; ///< If it was one, or a part of one;
    uint8_t owner;                  ///< and which, for fray_structures_part.
} FrayHit;

/// Finds the first matter within `reach_m` along a unit `direction`.
bool fray_scene_trace(const FrayScene *scene, FrayVec3 origin, FrayVec3 direction, float reach_m, FrayHit *hit);

/// The same, for what cannot be seen through and does not move.
bool fray_scene_trace_cover(const FrayScene *scene, FrayVec3 origin, FrayVec3 direction, float reach_m, FrayHit *hit);

/// The same, for what could be stood on: cover that is not FRAY_FLIMSY.
bool fray_scene_trace_firm(const FrayScene *scene, FrayVec3 origin, FrayVec3 direction, float reach_m, FrayHit *hit);

typedef enum FrayDamageShape {
    FRAY_DAMAGE_BALL,    ///< Everything within `radius_m` of `from`.
    FRAY_DAMAGE_RAY,     ///< The first matter between `from` and `to`.
    FRAY_DAMAGE_CAPSULE, ///< Everything within `radius_m` of the line between them.
} FrayDamageShape;

typedef struct FrayDamage {
    FrayDamageShape shape;
    FrayVec3 from, to;
    float radius_m;
    float strength; ///< 100 destroys a block of the map, and stone out to the radius. A rifle's round is 10.
    bool fades;     ///< A ball or capsule weakens linearly to nothing at its radius.
    bool pierces;   ///< A ray carries what is left of its strength on to the blocks behind. Any ray passes a pane.
    int owner;      ///< The caller's own number for whoever is to blame.
    bool crushes;   ///< What a ball or capsule leaves of a solid beside it gives way, if too slight for the load above.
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
typedef struct FrayTerrainChange {
    FrayEdit edit;
    FrayEditResult result;
    size_t first_run, run_count;
} FrayTerrainChange;

/// A hit on a creature.
typedef struct FrayHurt {
    FrayFigureId figure;
    FrayFigureId gib; ///< What came off, or 0.
    FrayVec3 point, direction;
    float force; ///< 1 for a round, and up to 4 at the heart of a blast.
    bool killed;
    int owner;
} FrayHurt;

typedef struct FrayChanges {
    /// The ordered stream of terrain changes. Applying each `edit` to a copy of the terrain keeps the copy exact.
    const FrayTerrainChange *edits;
    size_t edit_count;
    const FrayRubble *rubble;

    /// Each piece that has changed, once. One that was removed comes before the next to have its slot.
    const FrayPieceNews *pieces;
    size_t piece_count;

    const FrayBreak *breaks;
    size_t break_count;

    const FrayHurt *hurts;
    size_t hurt_count;
} FrayChanges;

/// What has changed since fray_scene_forget_changes. It lasts until the scene next changes.
FrayChanges fray_scene_changes(const FrayScene *scene);
void fray_scene_forget_changes(FrayScene *scene);

// Building with solids. The ground is the plane y = 0, and any terrain. What has no path to it falls at the next step
// or cut, so parts may be added in any order. Bad input changes nothing.

/// Gives the number to use in a FraySolidDef.
bool fray_scene_add_material(FrayScene *scene, const FrayMaterialDef *def, int *material, FrayError *error);

/// A union. Where it overlaps what stands, it replaces it. Solids are numbered from 0, in the order added.
bool fray_scene_add_solid(FrayScene *scene, const FraySolidDef *def, FrayError *error);

/// A difference: takes a shape out of all that stands, leaving finished faces and no debris.
bool fray_scene_carve(FrayScene *scene, const FrayShape *shape, FrayError *error);

/// NULL if there is no such solid. It lasts until the scene next changes.
const FraySolid *fray_scene_solid(const FrayScene *scene, uint32_t solid);

FrayTally fray_scene_tally(const FrayScene *scene);

/// Writes every piece where it now is, as closed objects named standing_N, falling_N or shard_N.
bool fray_scene_save_obj(const FrayScene *scene, const char *path, FrayError *error);

// Pieces: what a renderer and a physics engine need. Pieces last until the scene next changes.

/// The next piece, from NULL to NULL.
const FrayPiece *fray_scene_next_piece(const FrayScene *scene, const FrayPiece *after);

/// NULL if the piece is gone.
const FrayPiece *fray_scene_piece(const FrayScene *scene, FrayPieceId id, FrayError *error);

/// These replace what `mesh` or `colliders` held, and reuse its memory.
bool fray_scene_piece_mesh(const FrayScene *scene, FrayPieceId id, FraySolidMesh *mesh, FrayError *error);
bool fray_scene_piece_colliders(const FrayScene *scene, FrayPieceId id, FrayColliders *colliders, FrayError *error);

/// Says where a loose piece has got to, so that it is hit there.
bool fray_scene_move_piece(FrayScene *scene, FrayPieceId id, const FrayMotion *motion, FrayError *error);

/// Says that a piece struck something. A large, fast one breaks there, and breaks what it hit.
bool fray_scene_crash_piece(FrayScene *scene, FrayPieceId id, FrayVec3 point, float speed_mps, FrayError *error);

/// Turns a loose piece to dust. Cuts that are under way land first, and may do away with it themselves.
bool fray_scene_remove_piece(FrayScene *scene, FrayPieceId id, FrayError *error);

// Creatures. The caller moves and animates them; the scene's damage wounds them, and cuts gibs from them.

enum { FRAY_MAX_FIGURES = 4096, FRAY_FATAL_HITS = 4 };

typedef struct FrayFigure {
    FrayFigureId id;        ///< Its low 32 bits are a slot below FRAY_MAX_FIGURES, which no other has at once.
    FrayCreature *creature; ///< The scene's. Hurt it only through the scene.
    FrayPose pose;          ///< These two are the caller's to change.
    FrayAnimator animator;
    int hits;
    bool is_alive, is_gib;
} FrayFigure;

/// Adds a living copy of a creature. A figure stays where it is in memory until it is removed.
FrayFigure *fray_scene_add_figure(FrayScene *scene, const FrayCreature *creature, FrayPose pose, FrayError *error);
bool fray_scene_remove_figure(FrayScene *scene, FrayFigureId id, FrayError *error);

/// NULL if the figure is gone.
FrayFigure *fray_scene_figure(const FrayScene *scene, FrayFigureId id, FrayError *error);

/// The next figure, from NULL to NULL.
FrayFigure *fray_scene_next_figure(const FrayScene *scene, const FrayFigure *after);

/// Cuts a bone and its descendants off as a gib, where they now are. It is reported as a hurt.
FrayFigure *fray_scene_sever(FrayScene *scene, FrayFigureId id, const char *bone, FrayError *error);

/// A matrix for each bone, from rest space to the world.
void fray_figure_matrices(const FrayFigure *figure, FrayMatrix *matrices);

#ifdef __cplusplus
}
#endif

#endif
