// Classes, weapons, shots and prefabs are rows in tables. A few shared triggers and effects give them life.
#pragma once

#include "arena/bodies/outfit.h"
#include "fray/voxel.h"
#include "voxel/cells.h"

typedef enum ShotKind { SHOT_SPARK, SHOT_BOOMBALL, SHOT_SIEGE, SHOT_SKULL, SHOT_KINDS } ShotKind;

typedef struct ShotDef {
    float speed_mps, radius_m;
    float to_players, to_blocks;
    float variation;     ///< Damage to players varies by this much either way.
    float splash_m;      ///< 0 for a shot that harms only what it touches.
    float self_share;    ///< Of the splash, for its owner.
    bool even_on_blocks; ///< The splash does not fade on blocks.
    bool firework;       ///< It bursts at the end of its range, where others fizzle.
} ShotDef;

/// When an attack goes off.
typedef enum Trigger {
    TRIGGER_NONE,
    TRIGGER_COMMIT,  ///< Once charged, whether or not the button is still down.
    TRIGGER_SUSTAIN, ///< Once charged; releasing early cancels.
    TRIGGER_STREAM,  ///< Again and again once charged, until released.
    TRIGGER_STACK,   ///< Each charge adds a shot. On release, at `count`, or when the mana runs out.
    TRIGGER_LANDING, ///< Once charged and back on the ground.
    TRIGGER_RELEASE,
} Trigger;

/// What it then does.
typedef enum Effect { EFFECT_SHOOT, EFFECT_STRIKE, EFFECT_SPIN, EFFECT_CHOP, EFFECT_LINE, EFFECT_PREFAB } Effect;

typedef enum WeaponId {
    WEAPON_SPARKSWARM,
    WEAPON_SPARKSTREAM,
    WEAPON_BOOMBALL,
    WEAPON_SIEGEBREAKER,
    WEAPON_SKULL_STORM,
    WEAPON_AXE,
    WEAPON_PICKAXE,
    WEAPON_BLOCK_TOOL,
    WEAPON_WALL,
    WEAPON_THICK_WALL,
    WEAPON_BATTLEMENT,
    WEAPON_SOLID_STAIRS,
    WEAPON_COUNT
} WeaponId;

typedef struct AttackDef {
    Trigger trigger;
    Effect effect;
    float charge_s, cooldown_s;
    float mp;                       ///< An exceptional cost, which does not scale.
    bool priced;                    ///< Costs by its damage (MANA-2).
    float speed_loss, agility_loss; ///< While charging or streaming.

    ShotKind shot;
    int count; ///< Shots at once; 0 means 1.
    float range_m, cone_deg;
    float speed_variation;
    float spiral_m;   ///< The shots wind round the aim, in a spiral this wide.
    float launch_mps; ///< Fires back and down, and throws the user the other way.
    bool steered;

    float to_players, to_blocks; ///< Of a blade, whose reach is `range_m`.
    float cut_m;                 ///< A strike also cuts this far above and below.
    float freeze_s;
} AttackDef;

typedef enum AttackSlot { ATTACK_FIRE, ATTACK_ALT, ATTACK_AIR_ALT, ATTACK_SLOTS } AttackSlot;

enum { MAX_PREFAB_BOXES = 6 };

/// Boxes that do not overlap. x is width, y height, and z length away from the builder.
typedef struct Prefab {
    int box_count;
    CellBox boxes[MAX_PREFAB_BOXES];
} Prefab;

typedef enum Slot { SLOT_PRIMARY, SLOT_SECONDARY, SLOT_MELEE, SLOT_BLOCKS, SLOT_PREFAB_A, SLOT_PREFAB_B, SLOTS } Slot;

/// Anything that can be held.
typedef struct WeaponDef {
    const char *name; ///< For the console and settings.
    const char *title, *blurb;
    AttackDef attacks[ATTACK_SLOTS];
    Prefab prefab;
} WeaponDef;

typedef enum ClassId {
    CLASS_HELLION,
    CLASS_MENDER,
    CLASS_WRECKER,
    CLASS_GARDENER,
    CLASS_KUNOICHI,
    CLASS_COUNT
} ClassId;

enum { MAX_OPTIONS = 4 };

typedef struct SlotOptions {
    int count;
    WeaponId weapons[MAX_OPTIONS]; ///< The first is the default.
} SlotOptions;

typedef struct ClassDef {
    const char *name, *title;
    float max_hp, jog, sprint;
    int block_pool;
    float weary_hp; ///< Below it, the body shows its mood.
    SlotOptions options[SLOTS];
} ClassDef;

extern const ShotDef shot_defs[SHOT_KINDS];
extern const WeaponDef weapon_defs[WEAPON_COUNT];
extern const ClassDef class_defs[CLASS_COUNT];

/// All that a player chooses before a life.
typedef struct Loadout {
    int class;
    int weapons[SLOTS];
    Outfit outfit;
} Loadout;

Loadout class_default_loadout(ClassId class);

/// The option `step` places on from `weapon` in a slot. A weapon that is not among the options counts as the first.
int class_step_option(ClassId class, Slot slot, int weapon, int step);

/// The mana for one use of an attack, or for one stack.
float attack_cost(const AttackDef *attack, float mana_damage);

int prefab_cost(const Prefab *prefab);
