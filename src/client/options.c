#include "client/options.h"

static const struct { const char *name; } graphics_names[GRAPHICS_CHOICES] = {{"auto"}, {"low"}, {"high"}, {"ultra"}};

static const struct { const char *name; } gore_names[] = {[FRAY_GORE_STUFFING] = {"stuffing"}, {"blood"}, {"off"}};

const char *const action_titles[ACTIONS] = {
    "Forward",    "Back",     "Left",      "Right",     "Jump",        "Crouch",     "Sprint",
    "Walk",       "Fire",     "Alt fire",  "Primary",   "Secondary",   "Melee",      "Blocks",
    "Prefab 1",   "Prefab 2", "Next slot", "Last slot", "Turn prefab", "Tip prefab", "Roll prefab",
    "Scoreboard", "Map",      "Chat",      "Team chat", "Swap weapon", "Kick",       "Lie down"};

const char *const slot_titles[FRAY_SLOTS] = {"Head",  "Shoulders", "Back", "Cloak", "Body", "Neck", "Blade",
                                             "Glove", "Off hand",  "Belt", "Legs",  "Feet", "Ring", "Other ring"};

#define WORN(name, slot)                                                                                               \
    { "wear_" name, offsetof(Options, worn[FRAY_SLOT_##slot]), "", .type = SETTING_TEXT }
#define OPTION(field, ...)                                                                                             \
    { #field, offsetof(Options, field), __VA_ARGS__ }
#define WEAPON(name, slot, initial)                                                                                    \
    { name, offsetof(Options, loadout.weapons[slot]), initial, SETTING_CHOICE, .choices = NAMES_OF(weapon_defs) }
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
    WEAPON("primary", SLOT_PRIMARY, "sparkstream"),
    WEAPON("secondary", SLOT_SECONDARY, "boomball"),
    WEAPON("melee", SLOT_MELEE, "axe"),
    WEAPON("prefab_1", SLOT_PREFAB_A, "wall"),
    WEAPON("prefab_2", SLOT_PREFAB_B, "solid-stairs"),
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
};

Settings options_settings(Options *options) {
    return (Settings){defs, COUNT_OF(defs), options};
}

void options_bind(Options *options, Action action, Key key) {
    int *keys = key_is_on_pad(key) ? options->pad_keys : options->keys;
    for (int other = 0; other < ACTIONS; other++)
        keys[other] = keys[other] == (int)key ? KEY_NONE : keys[other];
    keys[action] = (int)key;
}
