// The Workshop: posing, modelling, fitting and rigging, in the game's own window. See docs/workshop.md.
#pragma once

#include "base/file.h"
#include "ui/ui.h"

typedef struct Workshop Workshop;

/// One of the game's own bodies.
typedef struct Stock {
    const char *name, *text;
    DollLook look;
} Stock;

enum { MAX_STOCK = 8 };

typedef struct WorkshopDef {
    Stock stock[MAX_STOCK];
    int stock_count, first_stock;
    const char *base;                                   ///< The text of the body that others build on.
    bool (*can_play)(FrayDoll *doll, FrayError *error); ///< Asked of each change to one of those.
    FrayPath bodies_folder, mods_folder, own_folder;
} WorkshopDef;

Workshop *workshop_open(const WorkshopDef *def, FrayError *error);
void workshop_close(Workshop *workshop);

/// A .body, .glb, .gltf, .vox or .item. If it is refused, nothing changes.
bool workshop_load(Workshop *workshop, const char *path, FrayError *error);

typedef enum WishKind { WISH_NOTHING, WISH_TO_LEAVE, WISH_TO_QUIT, WISH_TO_TRY_BODY, WISH_TO_TRY_CREATURE } WishKind;

/// By then all has been saved, or given up.
typedef struct Wish {
    WishKind kind;
    int stock;
    FrayPath creature;
} Wish;

typedef struct WorkshopFrame {
    Ui *ui;
    Frame *frame;
    const Input *input;
    int width, height;
    float seconds;
} WorkshopFrame;

/// Takes a frame's input, and lists its picture. A wish to quit is put to the player first, if there are changes.
const Wish *workshop_advance(Workshop *workshop, WorkshopFrame now);
bool workshop_takes_text(const Workshop *workshop);
