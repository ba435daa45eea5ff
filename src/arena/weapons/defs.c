// The figures of docs/rules/arena-classes.md. Those of the weapons are in rows.inc.
#include "arena/weapons/defs.h"

#include "fray/scene.h"

#define WIND_UP_S 0.15f ///< The part of a swing before it lands.
#define ARC_FALL_S 0.55f

// clang-format off
const ShotDef shot_defs[SHOT_KINDS] = {
    [SHOT_SPARK] = {LANDING_HIT, .speed_mps = 40, .radius_m = 0.08f, .to_players = 10, .variation = 2, .to_blocks = 10},
    [SHOT_BOOMBALL] = {LANDING_BURST, .speed_mps = 20, .radius_m = 0.15f, .to_players = 100, .to_blocks = 50,
                       .splash_m = 1.5f, .self_share = 1},
    [SHOT_SIEGE] = {LANDING_BURST, .speed_mps = 25, .radius_m = 0.2f, .to_players = 50, .to_blocks = 200, .splash_m = 2.4f,
                    .self_share = 0.7f, .even_on_blocks = true, .firework = true, .is_siege = true},
    [SHOT_SKULL] = {LANDING_BURST, .speed_mps = 15, .radius_m = 0.18f, .to_players = 50, .to_blocks = 15, .splash_m = 1.5f,
                    .self_share = 1},
    [SHOT_VENOM] = {LANDING_POISON, .radius_m = 0.15f, .to_players = 45},
    [SHOT_BREACHER] = {LANDING_BORE, .speed_mps = 20, .radius_m = 0.3f, .to_players = 200, .to_blocks = 200,
                       .splash_m = 3 * FRAY_BLOCK_M, .is_siege = true},
    [SHOT_ARROW] = {LANDING_HIT, .radius_m = 0.03f, .to_players = 75, .to_blocks = 5, .is_arrow = true},
    [SHOT_SHURIKEN] = {LANDING_HIT, .radius_m = 0.08f, .to_players = 16, .to_blocks = 2},
    [SHOT_BURR] = {LANDING_STICK, .radius_m = 0.12f},
    [SHOT_THORN] = {LANDING_HIT, .speed_mps = 25, .radius_m = 0.02f, .to_players = 5, .to_blocks = 1},
    [SHOT_GUST] = {LANDING_SHOVE, .speed_mps = 16, .radius_m = 0.2f, .widening_m = 0.7f, .push_mps = 9},
    [SHOT_PUSHER] = {LANDING_SHOVE, .speed_mps = 2.5f, .radius_m = 0.2f, .push_mps = 1.5f},
    [SHOT_MARKER] = {LANDING_MARK, .radius_m = 0.06f},
};

// Who carries a row. The Gardener and the Wrecker may trade their secondary for a prefab, and the Gardener has all.
#define IN(class, slot) (1u << (CLASS_##class * SLOTS + SLOT_##slot))
#define PRIMARY(class) IN(class, PRIMARY)
#define SECONDARY(class) IN(class, SECONDARY)
#define MELEE(class) IN(class, MELEE)
#define BLOCKS(class) IN(class, BLOCKS)
#define SPECIAL(class) IN(class, PREFAB_B)
#define PREFABS(class) (IN(class, PREFAB_A) | IN(class, PREFAB_B))
#define BUILDERS(class) \
    (PREFABS(class) | PREFABS(GARDENER) | SECONDARY(GARDENER) | (CLASS_##class == CLASS_WRECKER ? SECONDARY(WRECKER) : 0))

// What it does.
#define FIRE(trigger, ...) .attacks[ATTACK_FIRE] = {TRIGGER_##trigger, __VA_ARGS__}
#define ALT(trigger, ...) .attacks[ATTACK_ALT] = {TRIGGER_##trigger, __VA_ARGS__}
#define FULL_RANGE .range_m = 400
#define ARC(metres) .arc_m = (metres), FULL_RANGE
#define SWING(interval_s, ...) \
    FIRE(COMMIT, .effect = EFFECT_STRIKE, .charge_s = WIND_UP_S, .cooldown_s = (interval_s) - WIND_UP_S, __VA_ARGS__)
#define ATTACH(kind, ...) \
    FIRE(COMMIT, .effect = EFFECT_ATTACH, .fixture = FIXTURE_##kind, .charge_s = 0.5f, .once = true, __VA_ARGS__)
#define PLANT(kind, price) \
    ATTACH(kind, .mp = (price)), ALT(STREAM, .effect = EFFECT_WATER, .cooldown_s = 0.1f, .mp = 1, .range_m = 4)
#define BOX(x0, y0, z0, x1, y1, z1) {{x0, y0, z0}, {x1, y1, z1}}
#define PREFAB(class, ...) \
    BUILDERS(class), FIRE(COMMIT, .effect = EFFECT_PREFAB, .charge_s = 0.5f, .cooldown_s = 0.2f, .once = true), \
    .prefab = {sizeof((CellBox[]){__VA_ARGS__}) / sizeof(CellBox), {__VA_ARGS__}}

const WeaponDef weapon_defs[WEAPON_COUNT] = {
#define ROW(id, ...) [WEAPON_##id] = {__VA_ARGS__},
#include "arena/weapons/rows.inc"
};

#define USUAL(primary, secondary, melee, a, b) \
    .usual = {WEAPON_##primary, WEAPON_##secondary, WEAPON_##melee, WEAPON_BLOCK_TOOL, WEAPON_##a, WEAPON_##b}

const ClassDef class_defs[CLASS_COUNT] = {
    [CLASS_HELLION] = {"hellion", "Hellion", "The tank: hard to unravel, and deadly at middle range.",
                       .max_hp = 150, .jog = 1, .sprint = 2, .block_pool = 900, .weary_hp = 37.5f,
                       USUAL(SPARKSTREAM, BOOMBALL, AXE, WALL, SOLID_STAIRS)},
    [CLASS_MENDER] = {"mender", "Mender", "The flying healer: frail, quick, and sharp up close.",
                      .max_hp = 50, .jog = 1, .sprint = 1.6f, .block_pool = 300, .weary_hp = 25,
                      USUAL(MENDING, SPARK, SNIPS, PAD, FIBER_TOTEM), .has_wings = true, .lays_no_lines = true},
    [CLASS_WRECKER] = {"wrecker", "Wrecker", "The sapper: tunnels under anything, and brings it down.",
                       .max_hp = 100, .jog = 1, .sprint = 2, .block_pool = 900, .weary_hp = 25,
                       USUAL(SPARKBURST, NUKE_TOTEM, LADLE, HEAVY_BRIDGE, PIPE)},
    [CLASS_GARDENER] = {"gardener", "Gardener", "The builder: raises towers, and lets plants hold them.",
                        .max_hp = 100, .jog = 1, .sprint = 2, .block_pool = 2700, .weary_hp = 40,
                        USUAL(SPARKSWARM, SPARK_FLOWER, PICKAXE, PLATFORM, WONDER_TREE), .swaps_prefabs = true},
    [CLASS_KUNOICHI] = {"kunoichi", "Kunoichi", "The ambusher: silent, unseen, and already behind you.",
                        .max_hp = 75, .jog = 1.2f, .sprint = 1.8f, .block_pool = 450, .weary_hp = 18.75f,
                        USUAL(BOW, SHURIKENS, WAKIZASHI, RAMP, HENGE), .is_silent = true, .reskins_blocks = true},
};

const ClassDef strain_defs[STRAINS] = {
    [STRAIN_SHAMBLER] = {"shambler", "Shambler", .max_hp = 200, .jog = 0.8f, .sprint = 0.8f},
    [STRAIN_CREEPER] = {"creeper", "Creeper", .max_hp = 200, .jog = 1.3f, .sprint = 2.3f},
    [STRAIN_BOSS] = {"bramble", "Bramble", .max_hp = 2000, .jog = 0.6f, .sprint = 0.6f},
};
// clang-format on

_Static_assert((int)WEAPON_COUNT <= MOST_WEAPONS, "messages have no room for another weapon");

Loadout class_default_loadout(ClassId class) {
    Loadout loadout = {.class = (int)class, .outfit = plain_outfit};
    for (int i = 0; i < CLASS_COUNT * SLOTS; i++)
        loadout.weapons[i / SLOTS][i % SLOTS] = (int)class_defs[i / SLOTS].usual[i % SLOTS];
    return loadout;
}

WeaponId loadout_weapon(const Loadout *loadout, ClassId class, Slot slot) {
    int weapon = loadout->weapons[class][slot];
    return class_may_carry(class, slot, weapon) ? (WeaponId)weapon : class_defs[class].usual[slot];
}

int class_options(ClassId class, Slot slot, WeaponId options[WEAPON_COUNT]) {
    int count = 0;
    for (WeaponId weapon = 0; weapon < WEAPON_COUNT; weapon++)
        if (class_may_carry(class, slot, weapon))
            options[count++] = weapon;
    return count;
}

void loadout_step(Loadout *loadout, Slot slot, int step) {
    ClassId class = (ClassId)loadout->class;
    int weapon = (int)loadout_weapon(loadout, class, slot);
    do
        weapon = (weapon + step + WEAPON_COUNT) % WEAPON_COUNT;
    while (!class_may_carry(class, slot, weapon));
    loadout->weapons[class][slot] = weapon;
}

float attack_cost(const AttackDef *attack, float mana_damage) {
    if (!attack->priced)
        return attack->mp;
    float damage = attack->worth > 0                ? attack->worth
                   : attack->effect == EFFECT_SHOOT ? shot_defs[attack->shot].to_players
                                                    : attack->to_players;
    int count = attack->count && attack->trigger != TRIGGER_STACK ? attack->count : 1;
    return damage * (float)count * 100 / mana_damage;
}

float attack_speed_mps(const AttackDef *attack) {
    return attack->arc_m > 0 ? attack->arc_m / ARC_FALL_S : shot_defs[attack->shot].speed_mps;
}

bool attack_is_violent(const AttackDef *attack) {
    return attack->trigger != TRIGGER_NONE && attack->effect <= EFFECT_RUSH;
}

int prefab_cost(const Prefab *prefab) {
    int cost = 0;
    for (const CellBox *box = prefab->boxes; box < prefab->boxes + prefab->box_count; box++)
        cost += (box->high.x - box->low.x + 1) * (box->high.y - box->low.y + 1) * (box->high.z - box->low.z + 1);
    return cost;
}
