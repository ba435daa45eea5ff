#include "sandbox/monsters/monsters.h"

// clang-format off
// Ride, radius and half-length; room and span; a portal's width, the time between two, and their area.
const FamilyDef family_defs[FAMILIES] = {
    [FAMILY_SPIDERS] = {"Spiders", 0, FIRST_SCORPION, 4.2f, 3.1f, 3.9f, 7, 5, 40, 0.45f, 200, 6, 6.2f, 9,
        {{1.7f, 0, 2.2f}, {2, 0, 0.6f}, {1.7f, 0, -1}}, {{6.4f, -4.2f, 8.2f}, {10, -4.2f, 0.4f}, {7, -4.2f, -7.4f}}},
    [FAMILY_SCORPIONS] = {"Scorpions", FIRST_SCORPION, FIRST_RIFTLING - FIRST_SCORPION, 2, 2.5f, 2.6f, 4.4f, 4, 30, 0.45f, 200, 8, 3.6f, 5,
        {{1.7f, 0, 1.8f}, {2, 0, 0.5f}, {2, 0, -0.8f}, {1.7f, 0, -2.1f}}, {{5.6f, -2, 4.2f}, {6.9f, -2, 1.2f}, {6.8f, -2, -1.9f}, {5.3f, -2, -5}}},
    [FAMILY_RIFTLINGS] = {"Riftlings", FIRST_RIFTLING, HEAD_SLOT - FIRST_RIFTLING, 1.2f, 1.35f, 0.5f, 1.25f, 2, 12, 0.04f, .area_m = 140},
    [FAMILY_MILLIPEDE] = {"Boss", HEAD_SLOT, 1, 14, .portal_m = MILLIPEDE_PORTAL_M, .legs = 4, 11, 16,
        {{6.2f, -4.4f, 5.5f}, {6.2f, -4.4f, -5.5f}}, {{18, -14, 6.5f}, {18, -14, -6.5f}}},
};

// Wind-up; pulses, and the time between; fan; damage; speed; reach, blast and hole.
const PloyDef ploy_defs[PLOYS] = {
    [PLOY_NONE] = {.name = "none"},
    [PLOY_PLASMA] = {"plasma", BY_DART, 0.5f, 3, 0.14f, 1, 6, 120, 300, .hole_m = 1.5f},
    [PLOY_LASER] = {"laser", BY_RAY, 1.1f, 5, 0.2f, 1, 5, 0, 300, .hole_m = 1.5f},
    [PLOY_WEBS] = {"webs", BY_DART, 0.6f, 1, 0, 2, 2, 95, 300, .ailment = {.slow_s = 3}},
    [PLOY_LANCE] = {"lance", BY_RAY, 1.7f, 3, 0.1f, 1, 20, 0, 300, .hole_m = 2},
    [PLOY_MORTAR] = {"mortar", BY_LOB, 0.8f, 1, 0, 1, 35, 55, 300, 14, .hole_m = 4.5f},
    [PLOY_FAN] = {"fan", BY_DART, 0.6f, 1, 0, 5, 6, 120, 300, .hole_m = 1.5f},
    [PLOY_GATLING] = {"gatling", BY_DART, 0.7f, 12, 0.08f, 1, 3, 200, 300, .hole_m = 0.75f},
    [PLOY_TRACTOR] = {"tractor", BY_RAY, 1.4f, 15, 0.2f, 1, 0, 22, .reach_m = 300},
    [PLOY_BOULDER] = {"boulder", BY_LOB, 2.2f, 1, 0, 1, 57, 85, 300, .hole_m = 9},
    [PLOY_GLOBS] = {"globs", BY_LOB, 0.7f, 1, 0, 2, 2, 70, 120, 4, .ailment = {.venom_s = 2}},
    [PLOY_LIGHTNING] = {"lightning", BY_RAY, 1.1f, 1, 0.2f, 1, 10, 0, 120, .ailment = {.drain = 20}},
    [PLOY_FLAME] = {"flame", BY_RAY, 0.6f, 10, 0.2f, 1, 3, 15, .reach_m = 50},
    [PLOY_EYE_BEAMS] = {"eye_beams", BY_RAY, 1, 15, 0.2f, 1, 8, 22, 300, .hole_m = 5},
    [PLOY_PINCER] = {"pincer", BY_LIMB, 0.5f, 1, 0.3f, 1, .damage = 12},
    [PLOY_STING] = {"sting", BY_LIMB, 0.8f, 1, 0.4f, 1, .damage = 30},
};

#define MEDIUM(hit_points, trait) FAMILY_SPIDERS, 5, hit_points, 2, 7, TRAIT_ON_ROOFS | TRAIT_STRIDES | (trait)

// The most in a summons; HP, size and speed.
const HostileDef hostile_defs[HOSTILE_KINDS] = {
    [STALKER] = {"stalker", "Stalker", "Climbs, leaps between perches, and fires plasma and a laser.",
        FAMILY_SPIDERS, 20, 28, 1, 16, 0, PLOY_PLASMA, PLOY_LASER, 40, 120, .leap_chance = 0.6f},
    [SKITTERER] = {"skitterer", "Skitterer", "Rushes in packs, pounces from afar, and bursts.",
        FAMILY_SPIDERS, 20, 10, 0.5f, 28, .pounce_m = 103, 2, 4, 25, 12},
    [WEAVER] = {"weaver", "Weaver", "Its webs slow you. Dash to tear them.",
        FAMILY_SPIDERS, 20, 24, 1, 18, TRAIT_LANKY, PLOY_WEBS, .near_m = 40, 120, 0.95f},
    [LANCER] = {"lancer", "Lancer", "A sniper. Dash as its line stops flickering.",
        FAMILY_SPIDERS, 20, 55, 1.3f, 10, TRAIT_HIGH_UP, PLOY_LANCE, .near_m = 94, 291, 0.5f},
    [BOMBARDIER] = {"bombardier", "Bombardier", "Lobs shells from the roofs. Stay out of the rings.",
        FAMILY_SPIDERS, 20, 50, 1.3f, 10, TRAIT_ON_ROOFS, PLOY_MORTAR, .near_m = 80, 220, 0.5f},
    [BROODMOTHER] = {"broodmother", "Broodmother", "Fires fans of plasma, and lays Skitterers.",
        FAMILY_SPIDERS, 5, 320, 2.5f, 8, TRAIT_LAYS | TRAIT_BOSS, PLOY_FAN, .near_m = 70, 150, 0.15f},
    [BULWARK] = {"bulwark", "Bulwark", "A gatling behind a shield. Get round it.",
        MEDIUM(300, TRAIT_SHIELDED), PLOY_GATLING, .near_m = 60, 140},
    [MENDER_SPIDER] = {"mender", "Mender", "Heals the others. Kill it first.",
        MEDIUM(170, TRAIT_HEALS), PLOY_PLASMA, .near_m = 80, 180},
    [WARDEN] = {"warden", "Warden", "Its dome stops shots and locks. You can walk in.",
        MEDIUM(220, TRAIT_DOMED), PLOY_PLASMA, .near_m = 60, 140},
    [MAGNETAR] = {"magnetar", "Magnetar", "Drags you in. Only a dash outruns it.",
        MEDIUM(240, 0), PLOY_TRACTOR, .near_m = 80, 160},
    [QUARRIER] = {"quarrier", "Quarrier", "Throws pieces of the roof at you.",
        MEDIUM(260, 0), PLOY_BOULDER, .near_m = 80, 180},

    [BURROWER] = {"burrower", "Burrower", "Tunnels under you. Leave the ring.",
        FAMILY_SCORPIONS, 20, 30, 1.4f, 17, .traits = TRAIT_BURROWS},
    [PROWLER] = {"prowler", "Prowler", "Cannot be locked, and strikes from behind.",
        FAMILY_SCORPIONS, 20, 30, 1.4f, 17, .traits = TRAIT_DIM | TRAIT_FLANKS},
    [BERSERKER] = {"berserker", "Berserker", "Wound it, and it goes wild.",
        FAMILY_SCORPIONS, 20, 55, 1.4f, 17, .traits = TRAIT_RAGES},
    [VENOMTAIL] = {"venomtail", "Venomtail", "Its venom burns on, and stops repairs.",
        FAMILY_SCORPIONS, 20, 30, 1.4f, 17, 0, PLOY_GLOBS, .sting = {.venom_s = 6}, {.venom_s = 1.5f}},
    [SHOCKTAIL] = {"shocktail", "Shocktail", "Drains your boost.",
        FAMILY_SCORPIONS, 20, 30, 1.4f, 17, 0, PLOY_LIGHTNING, .sting = {.stall_s = 2, .drain = 45}},
    [SCORCHER] = {"scorcher", "Scorcher", "Sets the street on fire.",
        FAMILY_SCORPIONS, 20, 30, 1.4f, 17, .ploy = PLOY_FLAME},
    [EMPEROR] = {"emperor", "Emperor", "Pins you, and stings. Dash to break free.",
        FAMILY_SCORPIONS, 5, 160, 2.7f, 17, TRAIT_PINS | TRAIT_BOSS, .pinch = {.pin_s = 1.8f}},

    [ACID_RIFTLING] = {"acid", "Acid", "Twice as fast as you walk, and venomous.",
        FAMILY_RIFTLINGS, 500, 18, 1, 25.6f, .pounce_m = 38, 10, 18, .sting = {.venom_s = 1.5f}},
    [BLAST_RIFTLING] = {"blast", "Blast", "Shoot one, and the whole clump goes up.",
        FAMILY_RIFTLINGS, 500, 18, 1, 15, TRAIT_CLUMPS, .pounce_m = 25, 5, 9, 21, 8},
    [SHADE_RIFTLING] = {"shade", "Shade", "They ring you in the dark, and pounce as one.",
        FAMILY_RIFTLINGS, 500, 18, 1, 20, TRAIT_DIM | TRAIT_RINGS, .pounce_m = 41, 5, .most_pack = 8},
    [SPIRE_RIFTLING] = {"spire", "Spire", "They come over the roofs, and drain your boost.",
        FAMILY_RIFTLINGS, 500, 18, 1, 20, TRAIT_ON_ROOFS, .pounce_m = 75, 5, 8, .pinch = {.stall_s = 2, .drain = 9}},

    [MILLIPEDE] = {"millipede", "Millipede", "240 m of armour. Dig out its ten cores, and then mind its head.",
        FAMILY_MILLIPEDE, 1, 1900, 1, 14, TRAIT_BOSS, .ploy = PLOY_EYE_BEAMS},
    [MILLIPEDE_SECTION] = {"core", "Core", "", FAMILY_MILLIPEDE, .hp = 120, 1},
    [MILLIPEDE_TURRET] = {"turret", "Turret", "", FAMILY_MILLIPEDE, .hp = 85, 1},
};
// clang-format on
