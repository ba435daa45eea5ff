// The figures of docs/rules/arena-classes.md.
#include "arena/weapons/defs.h"

#include "fray/scene.h"

#define FULL_RANGE_M 400
#define WIND_UP_S 0.15f ///< The part of a swing before it lands.

const ShotDef shot_defs[SHOT_KINDS] = {
    [SHOT_SPARK] = {.speed_mps = 40, .radius_m = 0.08f, .to_players = 10, .variation = 2, .to_blocks = 10},
    [SHOT_BOOMBALL] =
        {.speed_mps = 20, .radius_m = 0.15f, .to_players = 100, .to_blocks = 50, .splash_m = 1.5f, .self_share = 1},
    [SHOT_SIEGE] = {.speed_mps = 25,
                    .radius_m = 0.2f,
                    .to_players = 50,
                    .to_blocks = 200,
                    .splash_m = 2.4f,
                    .self_share = 0.7f,
                    .even_on_blocks = true,
                    .firework = true},
    [SHOT_SKULL] =
        {.speed_mps = 15, .radius_m = 0.18f, .to_players = 50, .to_blocks = 15, .splash_m = 1.5f, .self_share = 1},
};

#define BOOMBALL                                                                                                       \
    .trigger = TRIGGER_SUSTAIN, .shot = SHOT_BOOMBALL, .charge_s = 0.5f, .cooldown_s = 0.5f, .priced = true,           \
    .range_m = FULL_RANGE_M
#define SIEGE                                                                                                          \
    .trigger = TRIGGER_COMMIT, .shot = SHOT_SIEGE, .charge_s = 1.5f, .cooldown_s = 1.5f, .mp = 25, .range_m = 75
#define SWING(interval_s)                                                                                              \
    .trigger = TRIGGER_COMMIT, .effect = EFFECT_STRIKE, .charge_s = WIND_UP_S, .cooldown_s = (interval_s)-WIND_UP_S
#define RAISE                                                                                                          \
    .attacks[ATTACK_FIRE] = {.trigger = TRIGGER_COMMIT, .effect = EFFECT_PREFAB, .charge_s = 0.5f, .cooldown_s = 0.2f}

const WeaponDef weapon_defs[WEAPON_COUNT] =
    {
        [WEAPON_SPARKSWARM] =
            {
                .name = "sparkswarm",
                .title = "Sparkswarm",
                .blurb = "Twenty sparks in one tight bunch.",
                .attacks[ATTACK_FIRE] = {.trigger = TRIGGER_COMMIT,
                                         .shot = SHOT_SPARK,
                                         .count = 20,
                                         .charge_s = 0.5f,
                                         .cooldown_s = 1.5f,
                                         .priced = true,
                                         .range_m = FULL_RANGE_M,
                                         .cone_deg = 2.86f,
                                         .speed_variation = 0.1f},
            },
        [WEAPON_SPARKSTREAM] =
            {
                .name = "sparkstream",
                .title = "Sparkstream",
                .blurb = "A hose of sparks, up to 30 m. Alt steers a single one.",
                .attacks[ATTACK_FIRE] = {.trigger = TRIGGER_STREAM,
                                         .shot = SHOT_SPARK,
                                         .charge_s = 0.5f,
                                         .cooldown_s = 0.05f,
                                         .mp = 1,
                                         .range_m = 30,
                                         .cone_deg = 1,
                                         .speed_loss = 0.33f,
                                         .agility_loss = 0.5f},
                .attacks[ATTACK_ALT] = {.trigger = TRIGGER_SUSTAIN,
                                        .shot = SHOT_SPARK,
                                        .charge_s = 0.5f,
                                        .mp = 1,
                                        .range_m = FULL_RANGE_M,
                                        .steered = true},
            },
        [WEAPON_BOOMBALL] =
            {
                .name = "boomball",
                .title = "Boomball",
                .blurb = "Hold to throw a ball that bursts. Alt steers it.",
                .attacks[ATTACK_FIRE] = {BOOMBALL},
                .attacks[ATTACK_ALT] = {BOOMBALL, .steered = true},
            },
        [WEAPON_SIEGEBREAKER] =
            {
                .name = "siegebreaker",
                .title = "Siegebreaker",
                .blurb = "Bites a crater out of anything. Alt launches you.",
                .attacks[ATTACK_FIRE] = {SIEGE},
                .attacks[ATTACK_ALT] = {SIEGE, .launch_mps = 22},
            },
        [WEAPON_SKULL_STORM] =
            {
                .name = "skull-storm",
                .title = "Skull Storm",
                .blurb = "Hold to gather up to six bursting skulls.",
                .attacks[ATTACK_FIRE] = {.trigger = TRIGGER_STACK,
                                         .shot = SHOT_SKULL,
                                         .count = 6,
                                         .charge_s = 0.8f,
                                         .priced = true,
                                         .range_m = FULL_RANGE_M,
                                         .cone_deg = 20,
                                         .spiral_m = 2.5f},
            },
        [WEAPON_AXE] =
            {
                .name = "axe",
                .title = "Axe",
                .blurb = "Cuts three blocks high. Alt spins, or chops from the air.",
                .attacks[ATTACK_FIRE] = {SWING(0.7f), .to_players = 49, .to_blocks = 100, .range_m = 1.5f,
                                         .cut_m = FRAY_BLOCK_M},
                .attacks[ATTACK_ALT] = {.trigger = TRIGGER_COMMIT,
                                        .effect = EFFECT_SPIN,
                                        .charge_s = 0.4f,
                                        .cooldown_s = 0.7f,
                                        .priced = true,
                                        .to_players = 75,
                                        .to_blocks = 100,
                                        .range_m = 4 * FRAY_BLOCK_M,
                                        .agility_loss = 0.85f},
                .attacks[ATTACK_AIR_ALT] = {.trigger = TRIGGER_LANDING,
                                            .effect = EFFECT_CHOP,
                                            .charge_s = 0.3f,
                                            .cooldown_s = 0.7f,
                                            .priced = true,
                                            .to_players = 100,
                                            .to_blocks = 200,
                                            .range_m = 8 * FRAY_BLOCK_M,
                                            .cone_deg = 120,
                                            .freeze_s = 0.3f},
            },
        [WEAPON_PICKAXE] =
            {
                .name = "pickaxe",
                .title = "Pickaxe",
                .blurb = "Takes out any one block in a single swing.",
                .attacks[ATTACK_FIRE] = {SWING(0.8f), .to_players = 62, .to_blocks = 200, .range_m = 1.2f},
            },
        [WEAPON_BLOCK_TOOL] =
            {
                .name = "block-tool",
                .title = "Blocks",
                .blurb = "Click for a block; hold and drag for a line.",
                .attacks[ATTACK_FIRE] = {.trigger = TRIGGER_RELEASE, .effect = EFFECT_LINE, .speed_loss = 0.5f},
            },
        [WEAPON_WALL] =
            {
                .name = "wall",
                .title = "Wall",
                .blurb = "Quick cover, 6 wide and 4 high.",
                RAISE,
                .prefab = {1, {{{0, 0, 0}, {5, 3, 1}}}},
            },
        [WEAPON_THICK_WALL] =
            {
                .name = "thick-wall",
                .title = "Thick wall",
                .blurb = "8 wide, 5 high and 3 deep.",
                RAISE,
                .prefab = {1, {{{0, 0, 0}, {7, 4, 2}}}},
            },
        [WEAPON_BATTLEMENT] =
            {
                .name = "battlement",
                .title = "Battlement",
                .blurb = "A wall with gaps on top to shoot through.",
                RAISE,
                .prefab = {5,
                           {{{0, 0, 0}, {6, 3, 1}},
                            {{0, 4, 0}, {0, 4, 1}},
                            {{2, 4, 0}, {2, 4, 1}},
                            {{4, 4, 0}, {4, 4, 1}},
                            {{6, 4, 0}, {6, 4, 1}}}},
            },
        [WEAPON_SOLID_STAIRS] =
            {
                .name = "solid-stairs",
                .title = "Stairs",
                .blurb = "Six steps up. On their side, a bridge.",
                RAISE,
                .prefab = {6,
                           {{{0, 0, 0}, {2, 0, 0}},
                            {{0, 0, 1}, {2, 1, 1}},
                            {{0, 0, 2}, {2, 2, 2}},
                            {{0, 0, 3}, {2, 3, 3}},
                            {{0, 0, 4}, {2, 4, 4}},
                            {{0, 0, 5}, {2, 5, 5}}}},
            },
};

#define COMMON_ARMS                                                                                                    \
    .options = {[SLOT_PRIMARY] = {2, {WEAPON_SPARKSTREAM, WEAPON_SPARKSWARM}},                                         \
                [SLOT_SECONDARY] = {3, {WEAPON_BOOMBALL, WEAPON_SIEGEBREAKER, WEAPON_SKULL_STORM}},                    \
                [SLOT_MELEE] = {2, {WEAPON_AXE, WEAPON_PICKAXE}},                                                      \
                [SLOT_BLOCKS] = {1, {WEAPON_BLOCK_TOOL}},                                                              \
                [SLOT_PREFAB_A] = {4, {WEAPON_WALL, WEAPON_THICK_WALL, WEAPON_BATTLEMENT, WEAPON_SOLID_STAIRS}},       \
                [SLOT_PREFAB_B] = {4, {WEAPON_SOLID_STAIRS, WEAPON_WALL, WEAPON_THICK_WALL, WEAPON_BATTLEMENT}}}

const ClassDef class_defs[CLASS_COUNT] = {
    [CLASS_HELLION] = {"hellion", "Hellion", .max_hp = 150, .jog = 1, .sprint = 2, .block_pool = 900, .weary_hp = 37.5f,
                       COMMON_ARMS},
    [CLASS_MENDER] = {"mender", "Mender", .max_hp = 50, .jog = 1, .sprint = 1.6f, .block_pool = 300, .weary_hp = 25,
                      COMMON_ARMS},
    [CLASS_WRECKER] = {"wrecker", "Wrecker", .max_hp = 100, .jog = 1, .sprint = 2, .block_pool = 900, .weary_hp = 25,
                       COMMON_ARMS},
    [CLASS_GARDENER] = {"gardener", "Gardener", .max_hp = 100, .jog = 1, .sprint = 2, .block_pool = 2700,
                        .weary_hp = 40, COMMON_ARMS},
    [CLASS_KUNOICHI] = {"kunoichi", "Kunoichi", .max_hp = 75, .jog = 1.2f, .sprint = 1.8f, .block_pool = 450,
                        .weary_hp = 18.75f, COMMON_ARMS},
};

Loadout class_default_loadout(ClassId class) {
    Loadout loadout = {.class = (int)class, .outfit = plain_outfit};
    for (Slot slot = 0; slot < SLOTS; slot++)
        loadout.weapons[slot] = (int)class_defs[class].options[slot].weapons[0];
    return loadout;
}

int class_step_option(ClassId class, Slot slot, int weapon, int step) {
    const SlotOptions *options = &class_defs[class].options[slot];
    int at = options->count - 1;
    while (at > 0 && (int)options->weapons[at] != weapon)
        at--;
    return (int)options->weapons[(at + step + options->count) % options->count];
}

float attack_cost(const AttackDef *attack, float mana_damage) {
    if (!attack->priced)
        return attack->mp;
    float damage = attack->effect == EFFECT_SHOOT ? shot_defs[attack->shot].to_players : attack->to_players;
    int count = attack->count && attack->trigger != TRIGGER_STACK ? attack->count : 1;
    return damage * (float)count * 100 / mana_damage;
}

int prefab_cost(const Prefab *prefab) {
    int cost = 0;
    for (const CellBox *box = prefab->boxes; box < prefab->boxes + prefab->box_count; box++)
        cost += (box->high.x - box->low.x + 1) * (box->high.y - box->low.y + 1) * (box->high.z - box->low.z + 1);
    return cost;
}
