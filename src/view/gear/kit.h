// What one wearer has on, and drawing it.
#pragma once

#include "base/random.h"
#include "fray/scene.h"
#include "view/gear/armoury.h"

typedef struct Kit {
    Gear *worn[FRAY_SLOTS];
} Kit;

/// A ring takes the first free ring slot, unless `slot` is one of them. Pass FRAY_SLOTS for the item's own.
bool kit_wear(Kit *kit, Gear *gear, FraySlot slot, FrayError *error);
bool gear_suits(const Gear *gear, FraySlot slot);

typedef struct Wings {
    FrayWingState state;
    Palette palette;
} Wings;

/// A body that has been listed in a frame.
typedef struct Worn {
    Armoury *armoury;
    const Wearer *wearer;
    const FrayMatrix *bones;
    Wings *wings;    ///< With NULL, none are drawn.
    GearDraw common; ///< Its place, palette or first bone, look and passes.
} Worn;

/// The wearer's own parts that it all hides.
PartMask kit_hides(const Kit *kit, Armoury *armoury, const Wearer *wearer);
void kit_draw(const Kit *kit, const Worn *worn, Frame *frame);

/// One piece by itself, with its socket at `common.place`.
void fitting_draw_at(Fitting *fitting, GearDraw common, Frame *frame);

enum { MAX_DROPPED = 48 };

/// An item that lies where its wearer was, until it fades.
typedef struct Dropped {
    const Gear *gear;
    FrayPose pose;
    Vec3 velocity, spin;
    float scale, age_s;
    uint32_t tint;
} Dropped;

typedef struct Litter {
    Dropped items[MAX_DROPPED]; ///< A ring.
    int count;
} Litter;

/// All of a kit but its wings.
void litter_drop(Litter *litter, const Kit *kit, const Worn *worn, FrayRandom *random);
void litter_advance(Litter *litter, const FrayGrid *terrain, float seconds);
void litter_draw(const Litter *litter, Frame *frame);
