// What the tests of solids share: short ways to build and break, and naive twins of what the library works out.
#pragma once

#include "support.h"

#include "base/pose.h"
#include "fray/dynamics.h"

#define EACH_PIECE(piece, scene) for (const FrayPiece *(piece) = NULL; ((piece) = fray_scene_next_piece(scene, piece));)

FrayScene *empty_scene(void);
void add_box(FrayScene *scene, int material, Vec3 low, Vec3 high);

/// These flush.
void blast(FrayScene *scene, Vec3 centre, float radius_m);
void shoot(FrayScene *scene, Vec3 from, Vec3 to);

/// Steps the scene, and the dynamics unless they are NULL.
void run_ticks(FrayScene *scene, FrayDynamics *dynamics, int ticks);

/// Checks that each edge of a piece's mesh is used once each way, and that the mesh holds the piece's volume.
void check_closed(const FrayScene *scene, const FrayPiece *piece);

/// Checks that the tally adds up, and returns it.
FrayTally check_tally(const FrayScene *scene);

/// Whether a point is in any piece of a kind, by the winding of its mesh.
bool is_inside(const FrayScene *scene, FrayPieceKind kind, Vec3 point);

int count_breaks(const FrayScene *scene, FrayBreakKind kind);

/// Of every piece's mesh and motion.
uint64_t solids_hash(const FrayScene *scene);
