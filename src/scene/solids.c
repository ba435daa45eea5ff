// The scene's calls for solids and their pieces. They check what they are given, and leave the work to solid/.
#include "scene/state.h"

#include <inttypes.h>

#define FASTEST 1e4f ///< In metres or radians a second.

/// A running job reads the tables that building changes.
static bool finish_cuts(FrayScene *scene, FrayError *error) {
    if (scene->terrain)
        return fray_scene_flush(scene, error);
    fray_solids_flush(scene->solids);
    return fray_scene_had_memory(scene, error);
}

bool fray_scene_add_material(FrayScene *scene, const FrayMaterialDef *def, int *material, FrayError *error) {
    return finish_cuts(scene, error) && fray_solids_add_material(scene->solids, def, material, error);
}

bool fray_scene_add_solid(FrayScene *scene, const FraySolidDef *def, FrayError *error) {
    return finish_cuts(scene, error) && fray_solids_add(scene->solids, def, error) &&
           fray_scene_had_memory(scene, error);
}

bool fray_scene_carve(FrayScene *scene, const FrayShape *shape, FrayError *error) {
    return finish_cuts(scene, error) && fray_solids_carve(scene->solids, shape, error) &&
           fray_scene_had_memory(scene, error);
}

const FraySolid *fray_scene_solid(const FrayScene *scene, uint32_t solid) {
    return solid < scene->solids->solids.count ? &scene->solids->solids.items[solid].info : NULL;
}

FrayTally fray_scene_tally(const FrayScene *scene) {
    return fray_solids_tally(scene->solids);
}

const FrayPiece *fray_scene_next_piece(const FrayScene *scene, const FrayPiece *after) {
    for (size_t slot = after ? fray_piece_slot(after->id) + 1 : 1; slot < scene->solids->pieces.count; slot++)
        if (scene->solids->pieces.items[slot].info.id)
            return &scene->solids->pieces.items[slot].info;
    return NULL;
}

static Piece *find(const FrayScene *scene, FrayPieceId id, FrayError *error) {
    Piece *piece = fray_solids_piece(scene->solids, id);
    if (!piece)
        fray_fail(error, "piece id %#" PRIx64 " is stale: there is no such piece now", id);
    return piece;
}

static Piece *find_loose(const FrayScene *scene, FrayPieceId id, FrayError *error) {
    Piece *piece = find(scene, id, error);
    if (!piece || piece->info.kind != FRAY_PIECE_STANDING)
        return piece;
    fray_fail(error, "piece %#" PRIx64 " is standing, not loose", id);
    return NULL;
}

const FrayPiece *fray_scene_piece(const FrayScene *scene, FrayPieceId id, FrayError *error) {
    const Piece *piece = find(scene, id, error);
    return piece ? &piece->info : NULL;
}

bool fray_scene_piece_mesh(const FrayScene *scene, FrayPieceId id, FraySolidMesh *mesh, FrayError *error) {
    const Piece *piece = find(scene, id, error);
    return piece && (fray_piece_mesh(piece, mesh) || fray_fail_memory(error));
}

bool fray_scene_piece_colliders(const FrayScene *scene, FrayPieceId id, FrayColliders *colliders, FrayError *error) {
    const Piece *piece = find(scene, id, error);
    return piece && (fray_piece_colliders(piece, colliders) || fray_fail_memory(error));
}

bool fray_scene_move_piece(FrayScene *scene, FrayPieceId id, const FrayMotion *motion, FrayError *error) {
    Piece *piece = find_loose(scene, id, error);
    if (!piece)
        return false;
    if (!is_in_scene(motion->pose.position))
        return fray_fail(error, "a piece must stay within %g m of the origin on each axis", FRAY_SCENE_MAX_M);
    if (!is_within(quat_dot(motion->pose.rotation, motion->pose.rotation), 0.99f, 1.01f))
        return fray_fail(error, "a piece's rotation must be a unit quaternion");
    if (!is_within(v3_length(motion->velocity), 0, FASTEST) || !is_within(v3_length(motion->spin), 0, FASTEST))
        return fray_fail(error, "a piece's velocity and spin must each be at most %g", FASTEST);
    FrayMotion exact = *motion;
    exact.pose.rotation = quat_unit(exact.pose.rotation);
    fray_solids_move(scene->solids, piece, &exact);
    return fray_scene_had_memory(scene, error);
}

bool fray_scene_crash_piece(FrayScene *scene, FrayPieceId id, FrayVec3 point, float speed_mps, FrayError *error) {
    Piece *piece = find_loose(scene, id, error);
    if (!piece)
        return false;
    if (!is_in_scene(point) || !is_within(speed_mps, 0, FASTEST))
        return fray_fail(error, "a crash must lie within %g m of the origin, at a speed from 0 to %g", FRAY_SCENE_MAX_M,
                         FASTEST);
    fray_solids_crash(scene->solids, piece, point, speed_mps);
    return fray_scene_had_memory(scene, error);
}

bool fray_scene_remove_piece(FrayScene *scene, FrayPieceId id, FrayError *error) {
    if (!find_loose(scene, id, error) || !fray_scene_flush(scene, error))
        return false;
    Piece *piece = fray_solids_piece(scene->solids, id);
    if (piece)
        fray_solids_remove(scene->solids, piece);
    return fray_scene_had_memory(scene, error);
}
