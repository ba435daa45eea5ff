// Arena's models, and how each weapon looks and sounds.
#pragma once

#include "arena/items.h"
#include "client/sounds.h"
#include "view/shapes.h"

enum { FLAG_BONES = 6 };

#define FLAG_STRIP_M 0.2f

/// A model's grip is at the origin, its shaft goes up y, and its edge faces -z.
typedef struct WeaponLook {
    const Part *parts;
    int part_count;
    float tip_m; ///< Where its charge gathers.
    float lean;  ///< How far forward it is held.
    Sound charge_sound, attack_sound;
} WeaponLook;

/// Prefabs are held as the block tool is.
const WeaponLook *weapon_look(WeaponId weapon);

typedef struct Models {
    Mesh items[ITEM_KINDS];
    Mesh flag, portal, ball, skull, cube;
} Models;

Models *models_create(FrayError *error);
void models_destroy(Models *models);
