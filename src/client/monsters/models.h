// The parts that monsters are put together from, and each kind's colours.
#pragma once

#include "client/sounds.h"
#include "sandbox/monsters/monsters.h"
#include "view/mech/plates.h"

/// Each is one draw call for all kinds. Limbs and segments lie along +z from their joint, and bend towards +y.
typedef enum MouldId {
    MOULD_THORAX,
    MOULD_SKULL,
    MOULD_ABDOMEN,
    MOULD_THIGH,
    MOULD_SHIN,
    MOULD_SPINNERETS,
    MOULD_LANCE,
    MOULD_MORTAR,
    MOULD_EGGS,
    MOULD_FACE_SHIELD,
    MOULD_CRANE,
    MOULD_EMITTER,
    MOULD_COIL,
    MOULD_FORKS,
    MOULD_BOULDER,

    MOULD_CARAPACE,
    MOULD_SCORPION_THIGH,
    MOULD_SCORPION_SHIN,
    MOULD_ARM,
    MOULD_HAND,
    MOULD_FINGER,
    MOULD_TAIL,
    MOULD_STINGER,
    MOULD_DRILL,
    MOULD_SPINES,
    MOULD_TANKS,
    MOULD_CROWN,

    MOULD_HEAD,
    MOULD_HOOK,
    MOULD_KEEL,
    MOULD_SLEEVE,
    MOULD_PLATE,
    MOULD_GEM,
    MOULD_TURRET,

    MOULD_RIFTLING,
    MOULDS,
    NO_MOULD = MOULD_THORAX, ///< As a kind's own part.
} MouldId;

typedef struct HostileLook {
    Colour metal, accent, glow; ///< The accent's alpha is how far it glows.
    Vec3 belly;                 ///< The scale of a spider's abdomen, or of a whole riftling.
    MouldId own_part;
    float pitch; ///< Of its voice.
} HostileLook;

extern const HostileLook hostile_looks[HOSTILE_KINDS];

/// False if out of memory. `armour` is borrowed.
bool moulds_build(Mould moulds[MOULDS], GearTexture *armour);

typedef enum RiftlingClip {
    RIFT_FALL,
    RIFT_IDLE,
    RIFT_SCREAM,
    RIFT_RUN,
    RIFT_WALK,
    RIFT_STALK,
    RIFT_CRAWL,
    RIFT_DODGE,
    RIFT_LEAP,
    RIFT_CLIMB,
    RIFT_HIT,
    RIFT_DEATH,
    RIFT_CLAW,
    RIFT_CLIPS
} RiftlingClip;

bool riftling_build(Mould *mould);

/// How much of a clip goes by in a second, at a speed.
float riftling_pace(RiftlingClip clip, float speed_mps);

/// `phase` counts the times that it has been played.
void riftling_pose(Casting *casting, RiftlingClip clip, float phase);

/// ARMOUR takes a casting's metal, ACCENTED its accent, and EMBER its glow; HOT_THROAT is that colour, unlit.
bool mould_forge(Mould *mould, Forging forging);

/// From those plates of a table that are on one bone.
bool mould_forge_one(Mould *mould, const Plate *table, int count, int bone);

/// Square axes with z from one point to another, and y as near `up` as it can be. `length_m` is the model's.
FrayMatrix limb_matrix(Vec3 from, Vec3 to, Vec3 up, float length_m, float girth);
