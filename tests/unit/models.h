// Small models for the tests of glTF and gear, and GLB files with one thing changed.
#pragma once

#include "support.h"

#include "base/box.h"
#include "fray/gear/fit.h"

#define REAL_MODELS "../shared/data/gltf/"

/// Each note on a line of its own, since the last call of `listening`.
extern char heard[4096];
const FrayNotes *listening(void);

#define assert_heard(words) assert_non_null(strstr(heard, words))
#define assert_near(a, b, slack) assert_true(v3_distance(a, b) < (slack))

/// A closed box, flattened on a socket.
FrayModel *box_model(Vec3 low, Vec3 high, const char *socket);

/// Positive if its triangles face outward.
float model_volume(const FrayModel *model);

/// A class, or a file.
FrayWearer *wearer_named(const char *name);
FrayItem item_of(const char *text);

/// With options as in "size=2 pca=x flip". It takes the model over, and gives NULL if the fit fails.
FrayModel *fitted(FrayModel *model, const char *options, const FrayWearer *wearer);

/// Edits are as in "nodes/0/scale=[2,2,2] skins=", where nothing after the sign removes. A ' stands for a ".
FrayBytes glb_edited(const FrayModel *model, const char *edits);
