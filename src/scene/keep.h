// Saving and loading what a scene holds, for a game that keeps its own state beside it.
#pragma once

#include "base/archive.h"
#include "fray/scene.h"

/// Its solids and structures. To be saved it must have been flushed, and to be loaded it must be empty.
void fray_scene_keep(Archive *archive, FrayScene *scene);

/// Writes a figure, or with NULL reads one into the scene. They must come in the order of their slots.
FrayFigure *fray_figure_keep(Archive *archive, FrayScene *scene, FrayFigure *figure);

/// A loose piece's id, as loading renames them.
void fray_piece_id_keep(Archive *archive, const FrayScene *scene, FrayPieceId *id);
