// All the items and bodies that a game knows, and what has been baked from them (GEAR-10).
#pragma once

#include "base/file.h"
#include "fray/gear/fit.h"
#include "render/frame.h"

enum { MAX_ITEMS = 1024 };

/// A mesh file, or a mesh made in code. Items that name the same one share its textures.
typedef struct Source {
    FrayPath path;
    FrayModel *model;
    GearTexture *textures;
    GearMesh plain; ///< As it stands, for dropping; or a wing's, in its bind space.
    FrayBox box;
} Source;

typedef struct Gear {
    FrayItem item;
    FrayPath path; ///< Of its .item file; empty if it is built in.
    Source *source, *dropped;
    bool is_hidden; ///< From lists to choose from.
} Gear;

typedef struct Wearer {
    FrayWearer *wearer;
    const FrayDoll *doll; ///< Or else it is from a file, and has a source.
    Source *source;
} Wearer;

/// One item on one wearer, in one slot.
typedef struct Fitting {
    Gear *gear;
    const Wearer *wearer;
    FraySlot slot;
    bool has_failed;
    GearMesh mesh;  ///< Unused for a wing.
    FrayMatrix fit; ///< In the socket's frame.
    PartMask hides;
} Fitting;

typedef struct Armoury {
    FRAY_LIST(Gear *) gears;
    FRAY_LIST(Source *) sources;
    FRAY_LIST(Wearer *) wearers;
    FRAY_LIST(Fitting *) fittings;
    FRAY_LIST(FrayError) failures; ///< And warnings.
    FrayNotes notes;               ///< Told of each of those.
} Armoury;

Armoury *armoury_create(FrayNotes notes, FrayError *error);
void armoury_destroy(Armoury *armoury);

/// An item from its text, whose mesh is `model`. It takes that over, even on failure.
Gear *armoury_add_made(Armoury *armoury, const char *name, const char *text, FrayModel *model, FrayError *error);

/// One of the same name as another takes its place.
Gear *armoury_load(Armoury *armoury, const char *path, FrayError *error);

/// Every .item in a folder, and in the folders in it. Those that fail are listed among the failures.
void armoury_load_folder(Armoury *armoury, const char *folder);

/// Lists a failure, once, and tells of it.
void armoury_complain(Armoury *armoury, const char *place, const FrayError *error);

Gear *armoury_find(const Armoury *armoury, const char *name, FrayError *error);
Wearer *armoury_doll(Armoury *armoury, const FrayDoll *doll, const char *name, FrayError *error);

/// Call before a doll that has worn something is destroyed.
void armoury_forget_doll(Armoury *armoury, const FrayDoll *doll);

Wearer *armoury_body(Armoury *armoury, const char *path, FrayError *error);

/// Baked when first asked for. NULL if that failed, which is then listed once.
Fitting *armoury_fitting(Armoury *armoury, Gear *gear, const Wearer *wearer, FraySlot slot);

/// Call after an item's rows change.
void armoury_refit(Armoury *armoury, const Gear *gear);

/// The game's own set: a sword, shield, helmet, boots, ring, cloak and wings. The weighted ones are made on `dummy`.
bool armoury_add_set(Armoury *armoury, const FrayWearer *dummy, FrayError *error);

/// A mesh of plain shapes as a flattened model, with its materials and tints in its vertices' tags.
FrayModel *model_of_mesh(const Mesh *mesh, FrayMatrix place, FrayBoneRole socket, FrayError *error);
