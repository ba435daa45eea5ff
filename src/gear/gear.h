// What the files of this room share.
#pragma once

#include "base/box.h"
#include "base/text.h"
#include "fray/gear/fit.h"

typedef FRAY_LIST(Vec3) Points;

/// 0 for left and 1 for right, by a bone's name; or -1.
int fray_bone_side(const char *name);

/// The role that a bone's name suggests by itself, or -1.
int fray_role_guess(const char *name);

/// What a wearer's socket map is made from: a joint for each role and for each hand's grip, or -1.
typedef struct Guess {
    int joints[FRAY_ROLES], grips[2];
    Vec3 up, front;
} Guess;

/// The wearer needs only its segments' heads and parents.
Guess fray_guess_rig(const FrayWearer *wearer);

static inline int heaviest_joint(const FrayModelVertex *vertex) {
    int best = 0;
    for (int i = 1; i < 4; i++)
        best = vertex->weights[i] > vertex->weights[best] ? i : best;
    return vertex->joints[best];
}

static inline Vec3 wearer_point(const FrayWearer *wearer, const FrayModelVertex *vertex) {
    FrayMatrix skin = fray_model_skin(vertex, wearer->rest);
    return affine_point(&skin, vertex->point);
}

/// Points spread over the skin that a joint owns, in some frame. Only the largest part counts, not what hangs on it.
bool fray_wearer_surface(const FrayWearer *wearer, int joint, FrayMatrix frame, Points *points, FrayError *error);

/// Adds a node and a joint on it that stands at `world`, bound there. Its parent must have been added so.
bool fray_model_add_bone(FrayModel *model, const char *name, int parent, FrayMatrix world, FrayError *error);

/// One part with one surface, whose images are PNG and at most `side` across.
bool fray_model_merge_parts(FrayModel *model, int side, const FrayNotes *notes, FrayError *error);

/// Drops the vertices that no triangle uses.
bool fray_model_compact(FrayModel *model, FrayError *error);

/// Adds a twin of it all.
bool fray_model_double(FrayModel *model, FrayMatrix reflection, FrayError *error);

/// Weights a flattened piece that lies in the wearer's metres.
bool fray_gear_weigh(FrayModel *model, const FrayFitDef *def, const FrayWearer *wearer, FrayError *error);

/// What takes a hat to where it rests on the points of a head, with air between. +Y is up.
FrayMatrix fray_shell_fit(const FrayModel *shell, const Points *head);

static inline FrayMatrix affine_reflect(int axis) {
    return affine_of(v3(0, 0, 0), NO_ROTATION, v3_along(v3(1, 1, 1), v3_axis(axis), -2));
}

static inline bool is_on_hips(FraySlot slot) {
    return fray_slot_first_role(slot) == FRAY_ROLE_HIPS;
}
