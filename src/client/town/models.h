// The models of the town and of the craft. They face +z, with the origin on the ground under their middle.
#pragma once

#include "client/monsters/models.h"
#include "client/options.h"
#include "fray/gear.h"
#include "sandbox/town/town.h"

typedef enum TownMould {
    TOWN_CAR,
    TOWN_PERSON,
    TOWN_LIMBS,
    TOWN_HAIR,
    TOWN_LONG_HAIR,
    TOWN_CAP,
    TOWN_HELMET,
    TOWN_TOQUE,
    TOWN_SKIRT,
    TOWN_BAG,
    TOWN_PACK,
    TOWN_PILOT,
    TOWN_FURNITURE, ///< One for each piece.
    TOWN_COACH = TOWN_FURNITURE + FURNITURE_PIECES,
    TOWN_CAB,
    TOWN_KESTREL,
    TOWN_ROCKET_PODS,
    TOWN_FANS,
    TOWN_HORNET,
    TOWN_ROTOR,
    TOWN_POD,
    TOWN_HULL,
    TOWN_TURRET,
    TOWN_GUNS,
    TOWN_MOULDS,
    BARE = TOWN_CAR, ///< For a hat or a bag.
} TownMould;

// cars.c

bool car_mould_build(Mould *mould);

/// Its colours, and which shape it takes.
Casting car_casting(int skin);

// people.c

typedef struct PersonLook {
    Colour top, legs, hat_colour;
    TownMould hat, bag;
    bool has_sleeves, has_shorts, has_skirt;
    Colour skin, hair, shoes;
    TownMould haircut;
    float height, girth;
} PersonLook;

typedef enum PersonClip {
    FOLK_IDLE,
    FOLK_WALK,
    FOLK_RUN,
    FOLK_DEAD,
    FOLK_SLIP,
    FOLK_FALL,
    FOLK_GUARD, ///< The rest are the pilot's.
    FOLK_CHARGE,
    FOLK_FLY,
    FOLK_CLIPS
} PersonClip;

PersonLook person_look(int number);
bool person_moulds_build(Mould moulds[TOWN_MOULDS], GearTexture *knit, GearTexture *armour);

/// `phase` counts the times that it has been played.
void person_pose(Casting *casting, PersonClip clip, float phase);

/// For gear.
FrayWearer *pilot_wearer(FrayError *error);

// things.c

bool thing_moulds_build(Mould moulds[TOWN_MOULDS], GearTexture *armour);
