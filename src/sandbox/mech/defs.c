#include "sandbox/mech/mech.h"

// clang-format off
const FrameDef frame_defs[FRAME_KINDS] = {
    {"vanguard", "FS-07A Vanguard", "The field-trial model. It takes any paint.", 1000, 46, 220, 9.6f},
    {"obsidian", "HV-02 Obsidian", "Slow, heavy and hard to stop.", 1450, 39, 189, 7.7f},
    {"pontifex", "PX-09 Pontifex", "The longest legs, and the thinnest armour.", 880, 51, 238, 10.6f},
};

const HardpointDef hardpoint_defs[HARDPOINTS] = {
    {"right_hand", "Right hand", {3.3f, 7.6f, -3}}, {"left_hand", "Left hand", {-3.3f, 7.6f, -3}},
    {"right_shoulder", "Right shoulder", {2.1f, 11.9f, -0.5f}}, {"left_shoulder", "Left shoulder", {-2.1f, 11.9f, -0.5f}},
    {"right_leg", "Right leg", {2.5f, 5.4f, -0.4f}}, {"left_leg", "Left leg", {-2.5f, 5.4f, -0.4f}},
};

// Damage, blast and its radius; rounds a second, load and reload; speed; hole.
const ArmDef arm_defs[ARMS] = {
    [ARM_NONE] = {"none", "Nothing", "An empty hardpoint.", FIRING_NONE, .hardpoints = ON_HANDS | ON_SHOULDERS | ON_LEGS},
    [ARM_RIFLE] = {"beam-rifle", "BR-07 Beam Rifle", "Quick, true bolts that punch 3 m holes.", FIRING_STRAIGHT, ON_HANDS, 30, 0, 0, 3, 16, 1.8f, 600, 3, 1, .cone_deg = 0},
    [ARM_BAZOOKA] = {"hyper-bazooka", "HB-90 Hyper Bazooka", "One shell takes out two floors.", FIRING_STRAIGHT, ON_HANDS, 70, 60, 8.4f, 0.8f, 5, 3, 160, 9, 1, .cone_deg = 0},
    [ARM_MACHINE_GUN] = {"machine-gun", "MG-79 Machine Gun", "It saws through a wall, given time.", FIRING_STRAIGHT, ON_HANDS, 10, 0, 0, 12, 120, 2.5f, 500, 1.5f, 1, .cone_deg = 1.2f},
    [ARM_SHOTGUN] = {"shotgun-cannon", "SC-12 Shotgun Cannon", "Ten pellets, each as large as a door.", FIRING_STRAIGHT, ON_HANDS, 8, 0, 0, 1.2f, 8, 2.5f, 400, 1.5f, 10, .cone_deg = 6},
    [ARM_GRENADES] = {"grenade-launcher", "GL-6 Grenade Launcher", "It lobs shells over what is in the way.", FIRING_ARCS, ON_HANDS, 30, 60, 7, 1.4f, 6, 3, 110, 7, 1, .cone_deg = 0},
    [ARM_BEAM] = {"mega-beam-cannon", "MBC-2 Mega Beam Cannon", "Hold to charge it, then sweep it through a tower.", FIRING_BEAM, ON_HANDS | ON_SHOULDERS, 7.5f, 0, 0, 20, 60, 4, 0, 4, 1, .cone_deg = 0},
    [ARM_VULCAN] = {"vulcan-pod", "VP-4 Vulcan Pod", "Twenty rounds a second.", FIRING_STRAIGHT, ON_SHOULDERS, 6, 0, 0, 20, 200, 3, 500, 1.5f, 1, .cone_deg = 1.6f},
    [ARM_MISSILES] = {"missile-pod", "MP-6 Missile Pod", "Six missiles that find their way.", FIRING_HOMES, ON_SHOULDERS | ON_LEGS, 20, 25, 8, 8, 6, 4, 130, 6, 1, .cone_deg = 14},
    [ARM_HEAVY_MISSILES] = {"heavy-missile-pod", "HMP-8 Heavy Missile Pod", "Eight that each leave a 10 m crater.", FIRING_HOMES, ON_SHOULDERS, 35, 55, 12, 5, 8, 7, 100, 10, 1, .cone_deg = 14},
    [ARM_MICRO_MISSILES] = {"micro-missile-pod", "µMP-24 Micro Missile Pod", "A swarm of twenty-four.", FIRING_HOMES, ON_SHOULDERS | ON_LEGS, 6, 10, 5, 20, 24, 6, 150, 4, 1, .cone_deg = 44},
    [ARM_SHIELD] = {"shield", "RX-S Shield", "While it is held up, nothing gets through from ahead.", FIRING_SHIELD, .hardpoints = 1 << HAND_LEFT},
    [ARM_CARBINE] = {"carbine", "P-1 Beam Carbine", "", FIRING_STRAIGHT, 0, 10, 0, 0, 4, 60, 1, 400, 0.5f, 1, .cone_deg = 0},
    [ARM_STICKY] = {"sticky-grenade", "SG-3 Sticky Grenade", "", FIRING_STICKS, 0, 0, 40, 4, 1.5f, 3, 3, 28, 3, .pellets = 1},
    [ARM_PLASMA] = {"plasma-cannons", "PC-2 Plasma Cannons", "", FIRING_STRAIGHT, 0, 18, 0, 0, 6, 120, 1.5f, 350, 2.2f, 1, .cone_deg = 0.5f},
    [ARM_BARRAGE] = {"rocket-barrage", "RB-12 Rocket Barrage", "", FIRING_STRAIGHT, 0, 15, 25, 6, 11, 12, 2, 150, 5, 1, 4, .is_barrage = true},
    [ARM_KESTREL_MISSILES] = {"missile-bay", "MB-18 Missile Bay", "", FIRING_HOMES, 0, 20, 25, 8, 10, 18, 6, 130, 6, 1, .cone_deg = 24},
    [ARM_HEAVY_VULCAN] = {"heavy-vulcan", "HV-6 Heavy Vulcan", "", FIRING_STRAIGHT, 0, 12, 0, 0, 24, 240, 3, 700, 2, 1, 1.2f, .spin_up_s = 0.6f},
    [ARM_ROCKET_POD] = {"rocket-pod", "RP-12 Rocket Pod", "", FIRING_HOMES, 0, 15, 25, 6, 10, 12, 4, 150, 5, 1, 3, .is_unguided = true},
    [ARM_ALLY_GUNS] = {"twin-guns", "TG-2 Twin Guns", "", FIRING_STRAIGHT, 0, 4, 0, 0, 8, 80, 1, 400, 0.6f, 1, .cone_deg = 1},
};

// AP and speed; the walker's radius, height and step; half its length; the sight's height, and the camera's boom.
const FormDef form_defs[FORMS] = {
    [FORM_FRAME] = {"frame", .radius_m = MECH_RADIUS_M, MECH_HEIGHT_M, 3, .boom_m = 21},
    [FORM_PILOT] = {"pilot", "Pilot", "", 60, 7, 0.35f, 1.8f, 0.5f, 0, 1.65f, 0, false,
        {ARM_CARBINE, [SHOULDER_RIGHT] = ARM_STICKY}, {{0.25f, 1.45f, -0.6f}, [SHOULDER_RIGHT] = {0.2f, 1.7f, -0.3f}}},
    [FORM_KESTREL] = {"kestrel", "Kestrel", "A dropship, with plasma cannons, rockets and missiles.", 600, 45, 2.6f, 5.4f, 0.1f, 4.5f, 9, 33, true,
        {ARM_PLASMA, ARM_BARRAGE, ARM_KESTREL_MISSILES}, {{0.5f, 0.8f, -8}, {4, 2.4f, -2}, {0, 4.6f, 0}}},
    [FORM_HORNET] = {"hornet", "Hornet", "An attack helicopter. Keys 1 to 4 change its pods.", 400, 55, 1.8f, 4, 0.1f, 3.5f, 7.5f, 27, true,
        {ARM_VULCAN, ARM_HEAVY_VULCAN, ARM_MISSILES, ARM_MISSILES, ARM_ROCKET_POD, ARM_ROCKET_POD},
        {{0.3f, 0.5f, -6}, {0, 0.7f, -5}, {2, 1.2f, -1.5f}, {-2, 1.2f, -1.5f}, {3.2f, 1.2f, -1.5f}, {-3.2f, 1.2f, -1.5f}}},
    [FORM_BASTION] = {"bastion", "Bastion", "An armoured carrier, with twin heavy vulcans.", 500, 20, 1.6f, 4.1f, 0.9f, 2, 6, 18, false,
        {ARM_HEAVY_VULCAN}, {{0.9f, 3.3f, -3}}},
    [FORM_CAR] = {"car", "Stolen car", "", 80, 25, 0.9f, 2.2f, 0.4f, 1.3f, 3, .boom_m = 10},
};

const Preset presets[PRESETS] = {
    {"Standard", {ARM_RIFLE, ARM_SHIELD, ARM_MISSILES, ARM_VULCAN, ARM_MICRO_MISSILES, ARM_MICRO_MISSILES}},
    {"Gunner", {ARM_MACHINE_GUN, ARM_MACHINE_GUN, ARM_VULCAN, ARM_VULCAN, ARM_MISSILES, ARM_MISSILES}},
    {"Wrecker", {ARM_BAZOOKA, ARM_GRENADES, ARM_HEAVY_MISSILES, ARM_HEAVY_MISSILES, ARM_MISSILES, ARM_MISSILES}},
    {"Brawler", {ARM_SHOTGUN, ARM_SHIELD, ARM_MICRO_MISSILES, ARM_MICRO_MISSILES, ARM_MICRO_MISSILES, ARM_MICRO_MISSILES}},
    {"Cutter", {ARM_RIFLE, ARM_RIFLE, ARM_BEAM, ARM_BEAM, ARM_MISSILES, ARM_MISSILES}},
};
// clang-format on

Build build_of(FrameId frame, int preset) {
    Build build = {.frame = (int)frame};
    for (Hardpoint hardpoint = 0; hardpoint < HARDPOINTS; hardpoint++)
        build.arms[hardpoint] = (int)presets[preset].arms[hardpoint];
    return build;
}
