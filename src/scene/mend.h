// For keeping a copy of a scene that another process owns.
#pragma once

#include "fray/scene.h"

/// What is changed through this bypasses the stream of changes.
FrayGrid *fray_scene_terrain_to_mend(FrayScene *scene);
