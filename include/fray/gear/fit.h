// Making pieces of gear from models as they were downloaded, and checking them. Each call that changes a model may
// leave it spoiled when it fails.
#ifndef FRAY_GEAR_FIT_H
#define FRAY_GEAR_FIT_H

#include "fray/gear.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { FRAY_USUAL_TEXTURE_SIDE = 512, FRAY_MAX_FIT_TERMS = 24 };

/// Gives a model the shipping form's one part, one material and plain skeleton, with textures of at most `side` texels;
/// 0 for FRAY_USUAL_TEXTURE_SIDE.
bool fray_model_normalise(FrayModel *model, int side, const FrayNotes *notes, FrayError *error);

/// The same for a body, whose animations are kept by sampling them 30 times a second, for up to two minutes each.
bool fray_model_normalise_body(FrayModel *model, int side, const FrayNotes *notes, FrayError *error);

/// The same with no rig: it stands as it did at rest, on one joint named `socket`.
bool fray_model_flatten(FrayModel *model, const char *socket, int side, const FrayNotes *notes, FrayError *error);

/// Takes a rigid piece into its one live joint's space, and flattens it there. `socket` may be NULL for that joint's.
bool fray_model_rebase(FrayModel *model, const char *socket, int side, const FrayNotes *notes, FrayError *error);

/// One side of a plane that is square to an axis.
typedef struct FrayHalfSpace {
    int axis;
    float side, at; ///< The first is 1 for what lies above the second, or -1.
} FrayHalfSpace;

typedef struct FrayLimb {
    char bone[FRAY_MODEL_NAME_SIZE];
    float gain;
} FrayLimb;

typedef struct FrayPin {
    char bone[FRAY_MODEL_NAME_SIZE];
    FrayHalfSpace space;
    float ramp_m;
    bool is_exclusive;
} FrayPin;

/// The options of `fray gear fit`. Axes count from 1, so that zero is none.
typedef struct FrayFitDef {
    char socket[FRAY_MODEL_NAME_SIZE], at[FRAY_MODEL_NAME_SIZE];
    FrayHalfSpace crops[FRAY_MAX_FIT_TERMS], half;
    int crop_count;
    int source_flip_axis, pca_axis, size_axis, mirror_axis;
    bool has_euler, flips, mirrors_x;
    FrayVec3 euler, size3, offset;
    float roll_deg, size_m, separation_m, weight_power;
    int texture_side;
    FrayLimb limbs[FRAY_MAX_FIT_TERMS];
    FrayPin pins[FRAY_MAX_FIT_TERMS];
    int limb_count, pin_count;
} FrayFitDef;

/// Sets one by its name on the command line, less the dashes. A flag takes "" or "on".
bool fray_fit_option(FrayFitDef *def, const char *name, const char *value, FrayError *error);

/// Whether the options make sense together.
bool fray_fit_check(const FrayFitDef *def, bool has_wearer, FrayError *error);

/// With a wearer it makes a weighted piece, and with NULL a rigid one.
bool fray_gear_fit(FrayModel *model, const FrayFitDef *def, const FrayWearer *wearer, const FrayNotes *notes,
                   FrayError *error);

/// What takes a flattened piece to its place in a slot's frame: round the part, in the grip, or on the back.
bool fray_gear_autofit(const FrayModel *piece, const FrayWearer *wearer, FraySlot slot, FrayMatrix *fit,
                       FrayError *error);

/// Flattens and autofits any model for a slot. In a slot on the hips it is weighted too.
bool fray_gear_tailor(FrayModel *model, const FrayWearer *wearer, FraySlot slot, int side, const FrayNotes *notes,
                      FrayError *error);

/// Checks a GLB as `fray gear verify` does. Each fault goes to `faults`; returns how many there were.
/// `kind` is the FrayGearKind that an item declares, or -1 to go by the file.
int fray_gear_verify(const uint8_t *data, size_t size, int kind, const FrayNotes *faults);

#ifdef __cplusplus
}
#endif

#endif
