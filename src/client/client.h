// The game as it is seen, heard and played. With no window it still takes screenshots.
#pragma once

#include "base/file.h"
#include "base/system.h"
#include "client/arena/stage.h"
#include "client/controls.h"
#include "client/music/jukebox.h"
#include "client/opening/opening.h"
#include "client/sandbox/stage.h"
#include "client/show.h"
#include "client/touch/touch.h"
#include "net/link.h"
#include "platform/gl.h"
#include "platform/window.h"
#include "render/renderer.h"
#include "server/host.h"
#include "ui/ui.h"
#include "workshop/editor/workshop.h"

typedef enum Screen {
    SCREEN_PLAY,
    SCREEN_TITLE,
    SCREEN_PAUSE,
    SCREEN_SETTINGS,
    SCREEN_WARDROBE,
    SCREEN_LOADOUT,
    SCREEN_FITTING,
    SCREEN_SANDBOX,
    SCREEN_HANGAR,
    SCREEN_SUMMON,
    SCREEN_HOST,
    SCREEN_JOIN,
    SCREEN_ACCOUNT,
    SCREEN_VOTE,
    SCREEN_HELP,
    SCREEN_BUILD
} Screen;

enum { TERMINAL_LINES = 64, TERMINAL_HISTORY = 16, TERMINAL_WIDTH = 900, MAX_LISTED_MAPS = 256, CHAT_LINES = 8 };

/// The console, on screen.
typedef struct Terminal {
    bool is_open;
    char lines[TERMINAL_LINES][TERMINAL_WIDTH]; ///< A ring.
    bool is_error[TERMINAL_LINES];
    int line_count, scrolled; ///< The second counts lines back from the last.
    char typed[TERMINAL_WIDTH];
    char history[TERMINAL_HISTORY][TERMINAL_WIDTH];
    int history_count, recalled;
} Terminal;

typedef struct Talk {
    Chat lines[CHAT_LINES]; ///< A ring.
    double times_s[CHAT_LINES];
    int count;
    bool is_open, is_for_team;
    char typed[CHAT_SIZE];
} Talk;

typedef struct Watching {
    bool is_paused;
    int speed; ///< A power of two.
} Watching;

typedef struct Wardrobe {
    int yarn, team; ///< Being changed, and being shown.
    float time_s, cheer_s;
    bool shows_gear;
    Puppet puppet;
} Wardrobe;

typedef enum HangarPage { HANGAR_INTRO, HANGAR_FRAMES, HANGAR_LOADOUT, HANGAR_FIGHT, HANGAR_LOSS } HangarPage;

typedef struct Menus {
    Screen screen, behind; ///< The second is what the settings and the wardrobe go back to.
    Wardrobe wardrobe;
    Slot loadout_slot;
    bool only_prefabs;
    HangarPage hangar;
    FormId ride;                   ///< What the player is to deploy in.
    int summon_counts[SUMMONABLE]; ///< 0 until the menu has been shown.
    int tab;
    bool binds_sandbox;
    int binding;  ///< The Action that waits for a key, or -1.
    char *edited; ///< The text that takes what is typed, or NULL.
    const char *edited_label;
    bool edits_secret;
    bool edits_next; ///< Tab has left a field in this frame.
    int design;      ///< What is to be built on bare ground.
    char address[SETTING_LONG_TEXT_SIZE], password[SETTING_TEXT_SIZE];
    bool only_watches;
    char account_password[PASSWORD_SIZE];
    bool joins_when_in; ///< The server at `address` was asked for before logging in.
    double listed_s;    ///< When the live servers were last asked for.
    int vote_reason;
    FrayWord local_address;
    const char *bind_address, *search_address;
    Search search;
    FrayPath dropped;
    FraySlot slot; ///< That was chosen for it.
    FRAY_LIST(FrayPath) maps;
    int map, mode, bots;
    char seed[SETTING_LONG_TEXT_SIZE], proposal[SETTING_LONG_TEXT_SIZE];
    int previewed[3]; ///< The map, mode and seed that the title's backdrop was last asked to show.
    SandboxMapId sandbox_map;
    FrayError notice;
    double notice_until_s;
} Menus;

/// How the automatic quality has fared.
typedef struct Pacing {
    int tiers_dropped;
    float slow_s;
} Pacing;

/// GFX-AUTO: call it for each frame of play.
void pace_note(Pacing *pace, float frame_s);

struct Client {
    Host *host;
    Options options, saved_options;
    FrayPath options_path; ///< Empty if settings are not kept.
    Controls controls;
    Touch touch;

    Window *window;
    Offscreen *offscreen;
    Renderer *renderer;
    Audio *audio;
    Jukebox jukebox;
    Opening *opening;    ///< NULL once the title is gone.
    FrayPath early_drop; ///< Dropped on the title, and kept for the menu.
    int errand;          ///< The Errand that waits for its loading screen to be shown.
    bool is_software, is_handheld;
    double stepped_s;  ///< When the last frame began.
    float due_s;       ///< Of game time that has yet to be ticked.
    float surf_s;      ///< Since the last wave.
    float unveiling_s; ///< Left of the fade from the title.
    bool uses_own_images;
    bool has_failed;
    FrayError failure;

    Frame frame;
    Ui ui;
    Models *models;
    Armoury *armoury;
    Wings wardrobe_wings;
    FrayPath mods_folder;
    const Show *show; ///< NULL until something wants to see the game. So is the rest of this group.
    View *view;
    Stage *stage;
    SandboxStage *sandbox_stage;
    int staged_tick, staged_own;
    Workshop *workshop; ///< While it is open, no game runs.
    Menus menus;
    Terminal terminal;
    Talk talk;
    Watching watching;
    float frame_s; ///< Smoothed.
    Pacing pace;
    Quality quality; ///< Of the game. The title may differ.
    int draw_calls;
    bool shows_perf, shows_stress;
};

/// Adds the client's settings and commands to the host's console. The client must then stay where it is.
void client_init(Client *client, Host *host);
void client_free(Client *client);

/// Makes the stage for the current match, if there is none yet. It needs no graphics driver.
bool client_open_stage(Client *client, FrayError *error);

/// How large to draw what is over the game. Menus fill the picture as it is, so only the HUD can grow.
float client_ui_zoom(const Client *client);

/// Lists the match and its HUD in the client's frame.
void client_compose(Client *client, int width, int height, const Input *input);

bool client_screenshot(Client *client, const char *path, int width, int height, FrayError *error);

/// Opens the window and the sound, and loads the player's settings.
bool client_open_window(Client *client, FrayError *error);

/// Starts a match with the player in it.
bool client_play(Client *client, const MatchRequest *request, FrayError *error);

/// On a map's name or a .vox file, in the frame that the options give.
bool client_play_sandbox(Client *client, const char *map, int seed, FrayError *error);

/// Goes to the menu, with bots playing behind it.
bool client_show_title(Client *client, FrayError *error);

/// After the GL context has been lost, and a new one made current: the game goes on looking the same.
bool client_reopen_renderer(Client *client, FrayError *error);

/// Loads the player's own images and music from their folders.
void client_load_images(Client *client);
void client_load_music(Client *client);

/// Takes an image or a song, and keeps a copy for next time. False if the file's name is that of neither.
bool client_take_media(Client *client, const char *path);

/// The tier and the resolution, as the options and the machine have them.
void client_choose_quality(Client *client, int width, int height);

bool client_open_workshop(Client *client, FrayError *error);
void client_run_workshop(Client *client, const Input *input, float seconds);

/// Takes input, runs the ticks that are due, and draws one frame.
bool client_step(Client *client, FrayError *error);

/// The same, for input and a time that the caller gives.
bool client_advance(Client *client, const Input *input, float seconds, FrayError *error);

/// Runs the window until the player quits.
bool client_run(Client *client, FrayError *error);

/// Arena's player at this keyboard, or NULL.
Player *client_human(const Client *client);

/// Whether the match is another's, and nobody here plays in it.
bool client_is_watching(const Client *client);

/// Shows a message for a while, and prints it.
void client_notify(Client *client, const char *format, ...) FRAY_PRINTF(2, 3);
/// The same, for a FrayNotes whose context is the client.
void client_take_note(void *context, const char *sentence);

/// What this player has chosen to wear. These need Arena's stage.
Kit client_kit(const Client *client);
void client_choose_kit(Client *client, const Kit *kit);
void client_add_gear_commands(Client *client);
void client_save_options(Client *client);
