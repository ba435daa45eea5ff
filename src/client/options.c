#include "client/options.h"

static const struct {
    const char *name;
} graphics_names[GRAPHICS_CHOICES] = {{"auto"}, {"low"}, {"high"}, {"ultra"}, {"potato"}};

static const struct { const char *name; } gore_names[] = {[FRAY_GORE_STUFFING] = {"stuffing"}, {"blood"}, {"off"}};

const char *const action_titles[ACTIONS] = {"Forward",
                                            "Back",
                                            "Left",
                                            "Right",
                                            "Jump",
                                            "Crouch",
                                            "Sprint",
                                            "Walk",
                                            "Fire",
                                            "Alt fire",
                                            "Primary",
                                            "Secondary",
                                            "Melee",
                                            "Blocks",
                                            "Prefab 1",
                                            "Prefab 2",
                                            "Next slot",
                                            "Last slot",
                                            "Turn prefab",
                                            "Tip prefab",
                                            "Roll prefab",
                                            "Scoreboard",
                                            "Map",
                                            "Chat",
                                            "Team chat",
                                            "Swap weapon",
                                            "Kick",
                                            "Lie down",
                                            "Loadout",
                                            "Lock on",
                                            "Shoulder guns",
                                            "One missile",
                                            "Salvo",
                                            "Reload",
                                            "Hangar",
                                            "Stick a charge",
                                            "Detonate",
                                            "One by one",
                                            "Slow motion",
                                            "Stop time",
                                            "Free camera",
                                            "Stress view",
                                            "Practice targets",
                                            "Summon menu",
                                            "Get in or out",
                                            "Quicksave",
                                            "Quickload"};

const char *const slot_titles[FRAY_SLOTS] = {"Head",  "Shoulders", "Back", "Cloak", "Body", "Neck", "Blade",
                                             "Glove", "Off hand",  "Belt", "Legs",  "Feet", "Ring", "Other ring"};

#define WORN(name, slot)                                                                                               \
    { "wear_" name, offsetof(Options, worn[FRAY_SLOT_##slot]), "", .type = SETTING_TEXT }
#define OPTION(field, ...)                                                                                             \
    { #field, offsetof(Options, field), __VA_ARGS__ }
#define WEAPON(name, class, slot, initial)                                                                             \
    {                                                                                                                  \
        name, offsetof(Options, loadout.weapons[CLASS_##class][SLOT_##slot]), initial, SETTING_CHOICE,                 \
            .choices = NAMES_OF(weapon_defs)                                                                           \
    }
#define SLOTS_OF(prefix, class, primary, secondary, melee, a, b)                                                       \
    WEAPON(prefix "primary", class, PRIMARY, primary), WEAPON(prefix "secondary", class, SECONDARY, secondary),        \
        WEAPON(prefix "melee", class, MELEE, melee), WEAPON(prefix "prefab_1", class, PREFAB_A, a),                    \
        WEAPON(prefix "prefab_2", class, PREFAB_B, b)
#define KEY(name, field, initial)                                                                                      \
    { name, offsetof(Options, field), initial, SETTING_CHOICE, .choices = NAMES_OF(key_defs) }
#define ADDRESS(name, field)                                                                                           \
    { name, offsetof(Options, field), "", SETTING_TEXT, .high = SETTING_LONG_TEXT_SIZE }
#define OUTFIT(name, field, initial, least, most)                                                                      \
    { name, offsetof(Options, loadout.outfit.field), initial, SETTING_INT, .low = (least), most }
#define YARN(name, i, hue, strength, light)                                                                            \
    OUTFIT(name "_hue", yarns[i].hue_deg, hue, -HUE_RANGE_DEG, HUE_RANGE_DEG),                                         \
        OUTFIT(name "_strength", yarns[i].saturation, strength, 0, 100),                                               \
        OUTFIT(name "_light", yarns[i].brightness, light, 0, 100)
#define MOUNT(name, hardpoint, initial)                                                                                \
    {name, offsetof(Options, build.arms[hardpoint]), initial, SETTING_CHOICE, .choices = NAMES_OF(arm_defs)}, {        \
        name "_colour", offsetof(Options, build.colourways[hardpoint]), "0", SETTING_INT, .high = COLOURWAYS - 1       \
    }
#define BINDING(name, action, key, pad) KEY("key_" name, keys[action], key), KEY("pad_" name, pad_keys[action], pad)

static const SettingDef defs[] = {
    OPTION(name, "Mitten", .type = SETTING_TEXT),
    OPTION(fov, "100", SETTING_FLOAT, .low = 60, 130),
    OPTION(sensitivity, "1", SETTING_FLOAT, .low = 0.05f, 5),
    OPTION(pad_sensitivity, "1", SETTING_FLOAT, .low = 0.2f, 3),
    OPTION(invert_look, "off", .type = SETTING_BOOL),
    OPTION(shake, "on", .type = SETTING_BOOL),
    OPTION(steady_camera, "on", .type = SETTING_BOOL),
    OPTION(hints, "on", .type = SETTING_BOOL),
    OPTION(gore, "stuffing", SETTING_CHOICE, .choices = NAMES_OF(gore_names)),
    OPTION(baked_poses, "off", .type = SETTING_BOOL),
    OPTION(graphics, "auto", SETTING_CHOICE, .choices = NAMES_OF(graphics_names)),
    OPTION(resolution, "1", SETTING_FLOAT, .low = 0.25f, 2),
    OPTION(ui_scale, "1", SETTING_FLOAT, .low = 0.6f, 1.1f),
    OPTION(fullscreen, "off", .type = SETTING_BOOL),
    OPTION(vsync, "on", .type = SETTING_BOOL),
    OPTION(show_fps, "off", .type = SETTING_BOOL),
    OPTION(director_overlay, "off", .type = SETTING_BOOL),
    OPTION(volume, "0.8", SETTING_FLOAT, .low = 0, 1),
    OPTION(music, "on", .type = SETTING_BOOL),
    OPTION(port, "27615", SETTING_INT, .low = 1, 65535),
    ADDRESS("recent_1", recent[0]),
    ADDRESS("recent_2", recent[1]),
    ADDRESS("recent_3", recent[2]),
    ADDRESS("recent_4", recent[3]),
    ADDRESS("favourite_1", favourites[0]),
    ADDRESS("favourite_2", favourites[1]),
    ADDRESS("favourite_3", favourites[2]),
    ADDRESS("favourite_4", favourites[3]),
    ADDRESS("login_url", account_url),
    {"login_name", offsetof(Options, account_name), "", .type = SETTING_TEXT},
    {"class", offsetof(Options, loadout.class), "hellion", SETTING_CHOICE, .choices = NAMES_OF(class_defs)},
    OUTFIT("pattern", pattern, "0", 0, PATTERNS - 1),
    YARN("body", 0, "3", "100", "100"),
    YARN("limbs", 1, "-2", "100", "78"),
    YARN("trim", 2, "8", "14", "100"),
    YARN("flair", 3, "-32", "90", "97"),
    WORN("head", HEAD),
    WORN("shoulders", SHOULDERS),
    WORN("back", BACK),
    WORN("cloak", CLOAK),
    WORN("body", BODY),
    WORN("neck", NECK),
    WORN("mainhand", MAINHAND),
    WORN("hands", HANDS),
    WORN("offhand", OFFHAND),
    WORN("belt", BELT),
    WORN("legs", LEGS),
    WORN("feet", FEET),
    WORN("ring1", RING1),
    WORN("ring2", RING2),
    SLOTS_OF("", HELLION, "sparkstream", "boomball", "axe", "wall", "solid-stairs"),
    SLOTS_OF("mender_", MENDER, "mending", "spark", "snips", "pad", "fiber-totem"),
    SLOTS_OF("wrecker_", WRECKER, "sparkburst", "nuke-totem", "ladle", "heavy-bridge", "pipe"),
    SLOTS_OF("gardener_", GARDENER, "sparkswarm", "spark-flower", "pickaxe", "platform", "wonder-tree"),
    SLOTS_OF("kunoichi_", KUNOICHI, "bow", "shurikens", "wakizashi", "ramp", "henge"),
    {"frame", offsetof(Options, build.frame), "vanguard", SETTING_CHOICE, .choices = NAMES_OF(frame_defs)},
    {"paint", offsetof(Options, build.paint), "0", SETTING_INT, .high = PAINTS - 1},
    MOUNT("right_hand", HAND_RIGHT, "beam-rifle"),
    MOUNT("left_hand", HAND_LEFT, "shield"),
    MOUNT("right_shoulder", SHOULDER_RIGHT, "missile-pod"),
    MOUNT("left_shoulder", SHOULDER_LEFT, "vulcan-pod"),
    MOUNT("right_leg", LEG_RIGHT, "micro-missile-pod"),
    MOUNT("left_leg", LEG_LEFT, "micro-missile-pod"),
    OPTION(shadows, "on", .type = SETTING_BOOL),
    OPTION(outlines, "on", .type = SETTING_BOOL),
    BINDING("forward", ACTION_FORWARD, "w", "none"),
    BINDING("back", ACTION_BACK, "s", "none"),
    BINDING("left", ACTION_LEFT, "a", "none"),
    BINDING("right", ACTION_RIGHT, "d", "none"),
    BINDING("jump", ACTION_JUMP, "space", "pad-a"),
    BINDING("crouch", ACTION_CROUCH, "left-ctrl", "pad-b"),
    BINDING("sprint", ACTION_SPRINT, "left-shift", "pad-left-stick"),
    BINDING("walk", ACTION_WALK, "c", "none"),
    BINDING("fire", ACTION_FIRE, "mouse-left", "pad-right-trigger"),
    BINDING("alt", ACTION_ALT, "mouse-right", "pad-left-trigger"),
    BINDING("primary", ACTION_SLOT_1 + SLOT_PRIMARY, "1", "pad-y"),
    BINDING("secondary", ACTION_SLOT_1 + SLOT_SECONDARY, "2", "none"),
    BINDING("melee", ACTION_SLOT_1 + SLOT_MELEE, "3", "none"),
    BINDING("blocks", ACTION_SLOT_1 + SLOT_BLOCKS, "4", "pad-x"),
    BINDING("prefab_1", ACTION_SLOT_1 + SLOT_PREFAB_A, "5", "none"),
    BINDING("prefab_2", ACTION_SLOT_1 + SLOT_PREFAB_B, "6", "none"),
    BINDING("next_slot", ACTION_NEXT_SLOT, "wheel-down", "pad-right-bumper"),
    BINDING("previous_slot", ACTION_PREVIOUS_SLOT, "wheel-up", "pad-left-bumper"),
    BINDING("turn_prefab", ACTION_YAW_PREFAB, "r", "pad-right"),
    BINDING("tip_prefab", ACTION_PITCH_PREFAB, "t", "pad-up"),
    BINDING("roll_prefab", ACTION_ROLL_PREFAB, "g", "pad-left"),
    BINDING("scores", ACTION_SCORES, "tab", "pad-back"),
    BINDING("map", ACTION_MAP, "m", "pad-down"),
    BINDING("chat", ACTION_CHAT, "enter", "none"),
    BINDING("team_chat", ACTION_TEAM_CHAT, "y", "none"),
    BINDING("swap", ACTION_SWAP, "q", "none"),
    BINDING("kick", ACTION_KICK, "f", "pad-right-stick"),
    BINDING("prone", ACTION_PRONE, "z", "none"),
    BINDING("loadout", ACTION_LOADOUT, "b", "none"),
    BINDING("lock", ACTION_LOCK, "t", "pad-right-stick"),
    BINDING("cannon", ACTION_CANNON, "f", "pad-left-bumper"),
    BINDING("missile", ACTION_MISSILE, "q", "pad-y"),
    BINDING("salvo", ACTION_SALVO, "e", "pad-right-bumper"),
    BINDING("reload", ACTION_RELOAD, "r", "pad-x"),
    BINDING("hangar", ACTION_HANGAR, "tab", "pad-back"),
    BINDING("stick_charge", ACTION_STICK_CHARGE, "b", "pad-up"),
    BINDING("detonate", ACTION_DETONATE, "x", "pad-down"),
    BINDING("detonate_in_order", ACTION_DETONATE_IN_ORDER, "v", "none"),
    BINDING("slow_motion", ACTION_SLOW_MOTION, "z", "pad-left"),
    BINDING("freeze", ACTION_FREEZE, "o", "none"),
    BINDING("free_camera", ACTION_FREE_CAMERA, "p", "none"),
    BINDING("stress", ACTION_STRESS, "h", "pad-right"),
    BINDING("practice", ACTION_PRACTICE, "n", "none"),
    BINDING("summon", ACTION_SUMMON, "grave", "none"),
    BINDING("board", ACTION_BOARD, "g", "pad-x"),
    BINDING("quicksave", ACTION_QUICKSAVE, "f5", "none"),
    BINDING("quickload", ACTION_QUICKLOAD, "f9", "none"),
};

Settings options_settings(Options *options) {
    return (Settings){defs, COUNT_OF(defs), options};
}

void options_adapt(Options *options, bool is_handheld, bool is_browser) {
    if (is_handheld)
        options->graphics = GRAPHICS_LOW;
    if (is_browser) { // Ctrl+W closes the tab, and a page cannot prevent it.
        options->keys[ACTION_CROUCH] = KEY_C;
        options->keys[ACTION_WALK] = KEY_CAPS_LOCK;
    }
}

void options_bind(Options *options, Action action, Key key) {
    int *keys = key_is_on_pad(key) ? options->pad_keys : options->keys;
    for (Action other = 0; other < ACTIONS; other++)
        if (other < ACTION_SLOT_1 || action < ACTION_SLOT_1 || (other < ACTION_LOCK) == (action < ACTION_LOCK))
            keys[other] = keys[other] == (int)key ? KEY_NONE : keys[other];
    keys[action] = (int)key;
}
