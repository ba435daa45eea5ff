// Gear: pieces from any glTF file, on the sockets of any body. See docs/gear.md.
#ifndef FRAY_GEAR_H
#define FRAY_GEAR_H

#include "fray/body/doll.h"
#include "fray/formats/model.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The bones that every body is asked for, whatever it calls them. Right follows left.
typedef enum FrayBoneRole {
    FRAY_ROLE_HIPS,
    FRAY_ROLE_SPINE1,
    FRAY_ROLE_SPINE2,
    FRAY_ROLE_NECK,
    FRAY_ROLE_HEAD,
    FRAY_ROLE_LEFT_ARM,
    FRAY_ROLE_RIGHT_ARM,
    FRAY_ROLE_LEFT_FOREARM,
    FRAY_ROLE_RIGHT_FOREARM,
    FRAY_ROLE_LEFT_HAND,
    FRAY_ROLE_RIGHT_HAND,
    FRAY_ROLE_LEFT_UPLEG,
    FRAY_ROLE_RIGHT_UPLEG,
    FRAY_ROLE_LEFT_LEG,
    FRAY_ROLE_RIGHT_LEG,
    FRAY_ROLE_LEFT_FOOT,
    FRAY_ROLE_RIGHT_FOOT,
    FRAY_ROLE_LEFT_MIDDLE_FINGER,
    FRAY_ROLE_RIGHT_MIDDLE_FINGER,
    FRAY_ROLE_LEFT_INDEX_FINGER,
    FRAY_ROLE_RIGHT_INDEX_FINGER,
    FRAY_ROLES
} FrayBoneRole;

typedef enum FraySlot {
    FRAY_SLOT_HEAD,
    FRAY_SLOT_SHOULDERS,
    FRAY_SLOT_BACK,
    FRAY_SLOT_CLOAK,
    FRAY_SLOT_BODY,
    FRAY_SLOT_NECK,
    FRAY_SLOT_MAINHAND,
    FRAY_SLOT_HANDS,
    FRAY_SLOT_OFFHAND,
    FRAY_SLOT_BELT,
    FRAY_SLOT_LEGS,
    FRAY_SLOT_FEET,
    FRAY_SLOT_RING1,
    FRAY_SLOT_RING2,
    FRAY_SLOTS
} FraySlot;

/// Such as "LeftForeArm" and "mainhand". To find one, letter case is ignored; -1 if there is none.
const char *fray_role_name(FrayBoneRole role);
const char *fray_slot_name(FraySlot slot);
int fray_role_find(const char *name);
bool fray_slot_parse(const char *name, FraySlot *slot, FrayError *error);

/// The bone that a slot tries first, and the last that it will take.
FrayBoneRole fray_slot_first_role(FraySlot slot);
FrayBoneRole fray_slot_last_role(FraySlot slot);

/// A place on a body, in metres. +Y runs along the bone and +Z to the front; but in a hand, a blade runs along +X.
typedef struct FraySocket {
    int joint;          ///< Of the wearer's model; -1 if it has no such place.
    FrayMatrix frame;   ///< At rest, in the wearer's metres.
    FrayMatrix to_bind; ///< Into the space that the joint's skinning matrix takes points from.
} FraySocket;

/// A bone at rest, in the wearer's metres.
typedef struct FraySegment {
    FrayVec3 from, to;
    int parent; ///< The nearest bone above it, or -1.
} FraySegment;

/// Read only: a body, with its socket map.
typedef struct FrayWearer {
    char name[FRAY_MODEL_NAME_SIZE]; ///< As fit rows call it.
    FrayModel *model;
    FrayMatrix *rest;      ///< For each joint, from the model's vertices to the wearer's metres.
    FraySegment *segments; ///< Likewise.
    float unit_m, height_m;
    FrayVec3 up, front;
    FraySocket roles[FRAY_ROLES], slots[FRAY_SLOTS];
} FrayWearer;

/// Guesses a body's sockets. It takes the model over, even on failure. `sockets` is the text of a file that overrides
/// the guesses, or NULL.
FrayWearer *fray_wearer_create(FrayModel *model, const char *name, const char *sockets, FrayError *error);

/// With NULL for `sockets_path`, NAME.sockets is used if it lies beside the file.
FrayWearer *fray_wearer_load(const char *path, const char *sockets_path, const FrayNotes *notes, FrayError *error);

/// Its joints are the doll's bones, so the doll's skinning matrices serve for its gear.
FrayWearer *fray_wearer_from_doll(const FrayDoll *doll, const char *name, FrayError *error);
void fray_wearer_destroy(FrayWearer *wearer);

/// The joint for a role's name or a bone's own; or -1, with the near matches in the error.
int fray_wearer_find(const FrayWearer *wearer, const char *name, FrayError *error);
const char *fray_joint_name(const FrayModel *model, int joint);

typedef enum FrayGearKind { FRAY_GEAR_RIGID, FRAY_GEAR_WEIGHTED, FRAY_GEAR_WING, FRAY_GEAR_KINDS } FrayGearKind;

const char *fray_gear_kind_name(FrayGearKind kind);

typedef enum FrayFitScope { FRAY_FIT_BASE, FRAY_FIT_PIECE, FRAY_FIT_SIDES, FRAY_FIT_BONES } FrayFitScope;
typedef enum FrayPivot { FRAY_PIVOT_USUAL, FRAY_PIVOT_HEAD, FRAY_PIVOT_CENTROID, FRAY_PIVOT_POINT } FrayPivot;

/// A `fit` line of an .item file. Its offset and point are in the socket's metres, and its Euler angles in degrees.
typedef struct FrayFitRow {
    char body[FRAY_MODEL_NAME_SIZE]; ///< Or "*".
    FrayFitScope scope;
    char target[FRAY_MODEL_NAME_SIZE]; ///< A bone, or "left" or "right".
    FrayVec3 scale, offset, euler;
    FrayPivot pivot;
    FrayVec3 point;
    bool mirrors;
} FrayFitRow;

enum { FRAY_MAX_FIT_ROWS = 48, FRAY_ITEM_TEXT_SIZE = 190, FRAY_ITEM_MAX_BYTES = 64 << 10 };

/// What an .item file says. Plain data.
typedef struct FrayItem {
    char name[FRAY_NAME_SIZE], weapon[FRAY_NAME_SIZE];
    char mesh[FRAY_ITEM_TEXT_SIZE], drop_mesh[FRAY_ITEM_TEXT_SIZE];
    char hides[FRAY_ITEM_TEXT_SIZE]; ///< Names of the wearer's parts, with commas between.
    FraySlot slot;                   ///< For a ring, the first of the two.
    FrayGearKind kind;
    bool alpha_test, two_sided, autofits;
    FrayVec3 drop_half_m; ///< Zero if it is not given.
    FrayFitRow rows[FRAY_MAX_FIT_ROWS];
    int row_count;
} FrayItem;

bool fray_item_parse(const char *text, FrayItem *item, const FrayNotes *notes, FrayError *error);

/// It takes its name from the file's.
bool fray_item_load(const char *path, FrayItem *item, const FrayNotes *notes, FrayError *error);

/// Replaces the fit rows in a file and keeps its other lines; or, if there is no file, writes it all.
bool fray_item_save(const char *path, const FrayItem *item, FrayError *error);

/// Changes or adds a row: `key` is such as "* bones Foot", and `channels` such as "scale=1.2 mirror".
bool fray_item_set_row(FrayItem *item, const char *key, const char *channels, FrayError *error);

/// The body's own row, or else that for "*"; NULL if there is neither.
const FrayFitRow *fray_item_row(const FrayItem *item, const char *body, FrayFitScope scope, const char *target);
bool fray_item_hides(const FrayItem *item, const char *part);

/// Its autofit and then its base row, in the socket's frame.
bool fray_item_fit(const FrayItem *item, const FrayModel *piece, const FrayWearer *wearer, FraySlot slot,
                   FrayMatrix *fit, FrayError *error);

/// A rigid or weighted piece in its wearer's bind space and on its wearer's joints, with no images or nodes.
FrayModel *fray_gear_bake(const FrayItem *item, const FrayModel *piece, const FrayWearer *wearer, FraySlot slot,
                          const FrayNotes *notes, FrayError *error);

/// Each joint's share of all the weight; for fray_free.
float *fray_model_shares(const FrayModel *model, size_t joint_count, FrayError *error);

typedef enum FrayWingDesign {
    FRAY_WINGS_FEATHERED,
    FRAY_WINGS_ANGEL,
    FRAY_WINGS_VOID,
    FRAY_WINGS_DRAGON,
    FRAY_WINGS_DRAGONFLY,
    FRAY_WINGS_CRYSTAL,
    FRAY_WING_DESIGNS
} FrayWingDesign;
typedef enum FrayWingClip {
    FRAY_WING_CLIP_FOLDED,
    FRAY_WING_CLIP_FLAP,
    FRAY_WING_CLIP_SOAR,
    FRAY_WING_CLIP_DIVE,
    FRAY_WING_CLIPS
} FrayWingClip;

enum { FRAY_WING_MAX_BONES = 24 };

const char *fray_wing_design_name(FrayWingDesign design);
const char *fray_wing_clip_name(FrayWingClip clip);
FrayModel *fray_wings_generate(FrayWingDesign design, FrayError *error);

/// Whether a model's rig can be flown: one root that is never animated, and symmetric chains of bones whose names start
/// with Left and Right; 2 to FRAY_WING_MAX_BONES in all, and at most 8 m across.
bool fray_wings_check(const FrayModel *wings, FrayError *error);

/// Plain data; zero is folded.
typedef struct FrayWingState {
    float shares[FRAY_WING_CLIPS]; ///< Of each clip but the first, which has the rest.
    float phase;
} FrayWingState;

/// Eases toward folded or, in flight, toward the clip that suits a speed of climb.
void fray_wings_advance(FrayWingState *state, bool is_flying, float climb_mps, float seconds);

/// A skinning matrix for each joint of wings that pass the check, in their socket's frame.
void fray_wings_pose(const FrayModel *wings, const FrayWingState *state, FrayMatrix *matrices);

#ifdef __cplusplus
}
#endif

#endif
