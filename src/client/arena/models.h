// Arena's models, and how each weapon looks and sounds.
#pragma once

#include "arena/fixtures/fixtures.h"
#include "arena/items.h"
#include "client/sounds.h"
#include "view/shapes.h"

enum { FLAG_BONES = 6 };

#define FLAG_STRIP_M 0.2f
#define FLOWER_HEAD_M 1.5f ///< The height of the joint that a flower's second bone turns on.

/// A model's grip is at the origin, its shaft goes up y, and its edge faces -z.
typedef struct WeaponLook {
    const Part *parts;
    int part_count;
    float tip_m; ///< Where its charge gathers.
    float lean;  ///< How far forward it is held.
    Sound charge_sound, attack_sound;
    Sound alt_charge_sound, alt_sound; ///< If either is set, Alt has these instead.
    bool is_mundane;                   ///< It does not glow as it charges.
    float miniature;     ///< If set, it is a model about 2 m tall and seen from the front, shrunk by this.
    FixtureKind fixture; ///< Whose model that is.
} WeaponLook;

/// One with no look of its own borrows that of a wand, a pickaxe or the block tool.
WeaponLook weapon_look(WeaponId weapon);

/// The first three are the ItemKinds. The last three are flocks.
typedef enum Prop {
    PROP_MANA,
    PROP_YARN,
    PROP_BLOCKS,
    PROP_FLAG,
    PROP_PORTAL,
    PROP_CUBE,
    PROP_BALL,
    PROP_SKULL,
    PROP_DRILL,
    PROP_ARROW,
    PROP_SHURIKEN,
    PROP_BURR,
    PROP_TAG,
    PROP_SHIELD,
    PROP_WIG,
    PROP_BOMB,
    PROP_HEART,
    PROP_BURRS,
    PROP_GOO,
    PROP_THREADS,
    PROPS
} Prop;

typedef struct Models {
    Mesh props[PROPS];
    Mesh fixtures[FIXTURE_KINDS]; ///< Of the totems and plants.
} Models;

Models *models_create(FrayError *error);
void models_destroy(Models *models);

/// A totem or plant in few parts, for a hand or an icon.
const Part *fixture_parts(FixtureKind kind, int *count);

/// The same at full size, with its leaves. False if out of memory.
bool fixture_build(FixtureKind kind, Mesh *mesh);

/// Many of one small thing, drawn a mesh's worth of bones at a time.
typedef struct Flock {
    Frame *frame;
    Mesh *mesh;
    Colour tint;
    float radius_m; ///< That they all lie within.
    int count;
    FrayMatrix places[MAX_BONES];
} Flock;

void flock_add(Flock *flock, FrayMatrix place);
void flock_finish(Flock *flock);
