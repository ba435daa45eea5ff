// Classes, weapons, shots and prefabs are rows in tables. A few shared triggers and effects give them life.
#pragma once

#include "arena/bodies/outfit.h"
#include "fray/voxel.h"
#include "voxel/cells.h"

typedef enum ShotKind {
    SHOT_SPARK,
    SHOT_BOOMBALL,
    SHOT_SIEGE,
    SHOT_SKULL,
    SHOT_VENOM,
    SHOT_BREACHER,
    SHOT_ARROW,
    SHOT_SHURIKEN,
    SHOT_BURR,
    SHOT_THORN,
    SHOT_GUST,
    SHOT_PUSHER,
    SHOT_MARKER,
    SHOT_KINDS
} ShotKind;

/// What a shot does to whatever it meets.
typedef enum Landing {
    LANDING_HIT,
    LANDING_BURST,
    LANDING_BORE,
    LANDING_POISON,
    LANDING_STICK,
    LANDING_SHOVE,
    LANDING_MARK,
    LANDINGS
} Landing;

typedef struct ShotDef {
    Landing landing;
    float speed_mps, radius_m;
    float widening_m; ///< What its radius has gained by the end of its range.
    float to_players, to_blocks;
    float variation;     ///< Damage to players varies by this much either way.
    float splash_m;      ///< The radius of a burst or a bore.
    float self_share;    ///< Of the splash, for its owner.
    float push_mps;      ///< Of a shove.
    bool even_on_blocks; ///< The splash does not fade on blocks.
    bool firework;       ///< It bursts at the end of its range, where others fizzle.
    bool is_siege;       ///< No shield sends it back.
    bool is_arrow;       ///< It makes headshots.
} ShotDef;

/// Things that are set on blocks, and stay. See arena/fixtures/.
typedef enum FixtureKind {
    FIXTURE_NONE,
    FIXTURE_TAG,
    FIXTURE_BURR,
    FIXTURE_VENOM,
    FIXTURE_FIBER_TOTEM,
    FIXTURE_WALLHACK_TOTEM,
    FIXTURE_NUKE_TOTEM,
    FIXTURE_BOOM_FLOWER,
    FIXTURE_SPARK_FLOWER,
    FIXTURE_BURDOCK,
    FIXTURE_BUSH,
    FIXTURE_WONDER_TREE,
    FIXTURE_FIBER_TREE,
    FIXTURE_KINDS,
    FIRST_PLANT = FIXTURE_BOOM_FLOWER
} FixtureKind;

/// When an attack goes off.
typedef enum Trigger {
    TRIGGER_NONE,
    TRIGGER_COMMIT,  ///< Once charged, whether or not the button is still down.
    TRIGGER_SUSTAIN, ///< Once charged; releasing early cancels.
    TRIGGER_STREAM,  ///< Again and again once charged, until released.
    TRIGGER_STACK,   ///< Each charge adds a shot. On release, at `count`, or when the mana runs out.
    TRIGGER_LANDING, ///< Once charged and back on the ground.
    TRIGGER_RELEASE, ///< On release, however far it is charged.
    TRIGGER_HOLD,    ///< Once charged and released.
    TRIGGER_PRIME,   ///< Once charged, at a press of fire.
    TRIGGER_CONTACT, ///< On touching an enemy, or else once charged.
    TRIGGER_GUARD,   ///< It works while charged and held. Going off is its end.
} Trigger;

/// What it then does.
typedef enum Effect {
    EFFECT_SHOOT,
    EFFECT_STRIKE,
    EFFECT_SPIN,
    EFFECT_CHOP,
    EFFECT_RUSH,
    EFFECT_LINE,
    EFFECT_PREFAB,
    EFFECT_RESKIN,
    EFFECT_UNMARK,
    EFFECT_ATTACH,
    EFFECT_WATER,
    EFFECT_TETHER,
    EFFECT_UNTETHER,
    EFFECT_BOOST,
    EFFECT_AIRLIFT,
    EFFECT_SHIELD,
    EFFECT_VEIL,
    EFFECT_DISGUISE,
    EFFECT_TELEPORT,
    EFFECT_SPROUT,
    EFFECTS
} Effect;

typedef enum WeaponId {
#define ROW(id, ...) WEAPON_##id,
#include "arena/weapons/rows.inc"
#undef ROW
    WEAPON_COUNT
} WeaponId;

/// Messages have room for this many, so that a new row does not change their form.
enum { MOST_WEAPONS = 120 };

typedef struct AttackDef {
    Trigger trigger;
    Effect effect;
    float charge_s, cooldown_s;
    float mp;                       ///< An exceptional cost, which does not scale.
    bool priced;                    ///< Costs by its damage (MANA-2),
    float worth;                    ///< or as if it did this much.
    bool pays_by_charge;            ///< Half a charge costs half.
    bool once;                      ///< The button must be released before the next.
    bool alt_cancels;               ///< Alt gives the charge up, and costs nothing.
    bool drops_guard;               ///< Allies can hurt the user while it charges.
    float speed_loss, agility_loss; ///< While charging or streaming,
    bool follows_through;           ///< or until the cooldown ends.
    float sector_deg;               ///< For as long, the aim stays within this of where it began,
    float turn_deg_s;               ///< or turns no faster than this.

    ShotKind shot;
    int count; ///< Shots at once; 0 means 1.
    float range_m, cone_deg;
    float range_variation_m; ///< Each flies up to this much less.
    float speed_variation;
    float arc_m;      ///< The shot falls, and a level one lands this far off (WPN-3).
    float spiral_m;   ///< The shots wind round the aim, in a spiral this wide.
    float launch_mps; ///< Fires back and down, and throws the user the other way.
    bool steered;
    bool ignores_sway;
    float haste_loss, haste_deg; ///< The damage lost and the spread gained with no charge at all.
    float strain_deg;            ///< The spread after holding it for STRAIN_S.

    float to_players, to_blocks; ///< Of a blade, whose reach is `range_m`.
    float to_hard_blocks;        ///< If set, to a block that one hit would not break.
    float cut_m;                 ///< A strike also cuts this far above and below,
    float to_neighbours;         ///< or does from this to twice this to all the blocks round it.
    bool is_messy;               ///< Up to three times, and the block that it hits is one of them.
    float drain;                 ///< The share of the damage that its user gains, as health and as mana.
    bool stuns;                  ///< A hit on the head staggers.
    bool backstabs;
    float rush, least_speed; ///< Of a rush, and to begin one. 1 is 100%.
    float freeze_s;

    FixtureKind fixture;
    float block_price, block_damage; ///< Of a line's blocks; a price of 0 means 1.
} AttackDef;

#define STRAIN_S 12.0f

/// The last two take the place of the first two: in the air, and with a marker down.
typedef enum AttackSlot { ATTACK_FIRE, ATTACK_ALT, ATTACK_AIR_ALT, ATTACK_MARKED_FIRE, ATTACK_SLOTS } AttackSlot;

enum { MAX_PREFAB_BOXES = 8 };

/// Boxes that do not overlap. x is width, y height, and z length away from the builder.
typedef struct Prefab {
    int box_count;
    CellBox boxes[MAX_PREFAB_BOXES];
} Prefab;

typedef enum Slot { SLOT_PRIMARY, SLOT_SECONDARY, SLOT_MELEE, SLOT_BLOCKS, SLOT_PREFAB_A, SLOT_PREFAB_B, SLOTS } Slot;

/// What works by being carried, and is never drawn.
typedef enum Perk {
    PERK_SHARING = 1 << 0,
    PERK_MIMICRY = 1 << 1,
    PERK_CRYSTAL = 1 << 2,
    PERK_LEVITATION = 1 << 3,
    PERK_SANDALS = 1 << 4,
    ALL_PERKS = (1 << 5) - 1
} Perk;

/// Anything that fills a slot.
typedef struct WeaponDef {
    const char *name; ///< For the console and settings.
    const char *title, *blurb;
    uint32_t carried; ///< A bit for each slot of each class that may have it.
    Perk perk;
    AttackDef attacks[ATTACK_SLOTS];
    Prefab prefab;
    int deck; ///< The prefab's layer that is walked on, which is laid level with a ledge.
} WeaponDef;

typedef enum ClassId {
    CLASS_HELLION,
    CLASS_MENDER,
    CLASS_WRECKER,
    CLASS_GARDENER,
    CLASS_KUNOICHI,
    CLASS_COUNT
} ClassId;

typedef struct ClassDef {
    const char *name, *title, *role;
    float max_hp, jog, sprint;
    int block_pool;
    float weary_hp;        ///< Below it, the body shows its mood.
    WeaponId usual[SLOTS]; ///< The loadout that it starts with.
    bool has_wings, is_silent, reskins_blocks, swaps_prefabs, lays_no_lines;
} ClassDef;

/// HORDE: what a plant monster has in place of a class.
typedef enum Strain { STRAIN_NONE, STRAIN_SHAMBLER, STRAIN_CREEPER, STRAIN_BOSS, STRAINS } Strain;

#define BOSS_SIZE 1.7f

extern const ClassDef strain_defs[STRAINS];
extern const ShotDef shot_defs[SHOT_KINDS];
extern const WeaponDef weapon_defs[WEAPON_COUNT];
extern const ClassDef class_defs[CLASS_COUNT];

/// All that a player chooses before a life. Each class remembers its own slots.
typedef struct Loadout {
    int class;
    int weapons[CLASS_COUNT][SLOTS];
    Outfit outfit;
} Loadout;

Loadout class_default_loadout(ClassId class);

static inline bool class_may_carry(ClassId class, Slot slot, int weapon) {
    return weapon_defs[weapon].carried >> (class * SLOTS + slot) & 1;
}

/// What a loadout has in a slot of a class, or the usual thing if that is not allowed there.
WeaponId loadout_weapon(const Loadout *loadout, ClassId class, Slot slot);

/// Lists what a slot may hold, and returns how many.
int class_options(ClassId class, Slot slot, WeaponId options[WEAPON_COUNT]);

/// Puts the next option in a slot of the loadout's class, or the last with a step of -1.
void loadout_step(Loadout *loadout, Slot slot, int step);

/// The mana for one use of an attack, or for one stack.
float attack_cost(const AttackDef *attack, float mana_damage);

/// How fast its shots leave.
float attack_speed_mps(const AttackDef *attack);

/// Whether it is meant to harm: such an attack gives away whoever is hiding.
bool attack_is_violent(const AttackDef *attack);

int prefab_cost(const Prefab *prefab);
