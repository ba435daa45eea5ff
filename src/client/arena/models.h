// Arena's models, and how each weapon looks and sounds.
#pragma once

#include "arena/items.h"
#include "client/sounds.h"
#include "view/shapes.h"

/// The body's bone is at the hips. A limb's is at its upper end, with y along it. Right comes after left.
typedef enum Bone {
    BONE_BODY,
    BONE_CREST,
    BONE_EYES,
    BONE_THIGH,
    BONE_SHIN = BONE_THIGH + 2,
    BONE_BOOT = BONE_SHIN + 2,
    BONE_ARM = BONE_BOOT + 2,
    BONE_FOREARM = BONE_ARM + 2,
    BONES = BONE_FOREARM + 2
} Bone;

#define LEG_BONE_M 0.27f
#define ARM_BONE_M 0.23f
#define HAND_M 0.07f ///< From the end of the forearm to the grip.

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
    Mesh mitten, first_person_arm;
    Mesh weapons[WEAPON_COUNT];
    Mesh items[ITEM_KINDS];
    Mesh flag, portal, ball, skull, cube;
} Models;

Models *models_create(FrayError *error);
void models_destroy(Models *models);
