// The player's own settings, kept in settings.ini.
#pragma once

#include "arena/player.h"
#include "fray/gear.h"
#include "platform/input.h"
#include "sandbox/mech/mech.h"

typedef enum Action {
    ACTION_FORWARD,
    ACTION_BACK,
    ACTION_LEFT,
    ACTION_RIGHT,
    ACTION_JUMP,
    ACTION_CROUCH,
    ACTION_SPRINT,
    ACTION_WALK,
    ACTION_FIRE,
    ACTION_ALT,
    ACTION_SLOT_1, ///< One for each Slot.
    ACTION_NEXT_SLOT = ACTION_SLOT_1 + SLOTS,
    ACTION_PREVIOUS_SLOT,
    ACTION_YAW_PREFAB,
    ACTION_PITCH_PREFAB,
    ACTION_ROLL_PREFAB,
    ACTION_SCORES,
    ACTION_MAP,
    ACTION_CHAT,
    ACTION_TEAM_CHAT,
    ACTION_SWAP,
    ACTION_KICK,
    ACTION_PRONE,
    ACTION_LOADOUT,
    // The rest are Sandbox's, and may share keys with those from ACTION_SLOT_1 on.
    ACTION_LOCK,
    ACTION_CANNON,
    ACTION_MISSILE,
    ACTION_SALVO,
    ACTION_RELOAD,
    ACTION_HANGAR,
    ACTION_STICK_CHARGE,
    ACTION_DETONATE,
    ACTION_DETONATE_IN_ORDER,
    ACTION_SLOW_MOTION,
    ACTION_FREEZE,
    ACTION_FREE_CAMERA,
    ACTION_STRESS,
    ACTION_PRACTICE,
    ACTION_SUMMON,
    ACTION_BOARD,
    ACTION_QUICKSAVE,
    ACTION_QUICKLOAD,
    ACTIONS
} Action;

typedef enum Graphics {
    GRAPHICS_AUTO,
    GRAPHICS_LOW,
    GRAPHICS_HIGH,
    GRAPHICS_ULTRA,
    GRAPHICS_POTATO,
    GRAPHICS_CHOICES
} Graphics;

enum { REMEMBERED = 4 };

typedef struct Options {
    char name[SETTING_TEXT_SIZE];
    float fov; ///< Degrees from side to side, on a 16:9 screen.
    float sensitivity, pad_sensitivity;
    bool invert_look, shake, steady_camera, hints;
    int gore; ///< A FrayGore.
    bool baked_poses;
    int graphics;
    float resolution, ui_scale;
    bool fullscreen, vsync, show_fps;
    float volume;
    bool music;
    int port; ///< For hosting, and for searching.
    char recent[REMEMBERED][SETTING_LONG_TEXT_SIZE], favourites[REMEMBERED][SETTING_LONG_TEXT_SIZE];
    char account_url[SETTING_LONG_TEXT_SIZE], account_name[SETTING_TEXT_SIZE];
    Loadout loadout;
    Build build;
    bool shadows, outlines, director_overlay;
    char worn[FRAY_SLOTS][SETTING_TEXT_SIZE]; ///< Items' names.
    int keys[ACTIONS], pad_keys[ACTIONS];
} Options;

extern const char *const action_titles[ACTIONS], *const slot_titles[FRAY_SLOTS];

Settings options_settings(Options *options);

/// Changes those defaults that do not suit the machine.
void options_adapt(Options *options, bool is_handheld, bool is_browser);

/// Binds a key, or a gamepad's button, and takes it from any other action of the same game.
void options_bind(Options *options, Action action, Key key);
