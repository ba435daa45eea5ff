// The menus, and the console that drops over them.
#pragma once

#include "client/client.h"

/// What a menu wants done that replaces the match. It waits until the frame, which shows the old match, is drawn.
typedef enum Errand {
    ERRAND_NONE,
    ERRAND_PLAY,
    ERRAND_SANDBOX,
    ERRAND_REDEPLOY,
    ERRAND_QUICKSAVE,
    ERRAND_QUICKLOAD,
    ERRAND_MODEL,
    ERRAND_BUILD,
    ERRAND_GEAR,
    ERRAND_HOST,
    ERRAND_JOIN,
    ERRAND_CANCEL,
    ERRAND_REPLAY,
    ERRAND_PREVIEW,
    ERRAND_TITLE
} Errand;

void screens_show(Client *client, Screen screen);
const char *screens_name(const Client *client);
Errand screens_draw(Client *client);
void screens_run_errand(Client *client, Errand errand);
bool screens_show_results(const Client *client);
Errand results_draw(Client *client);

/// Fills the title's choices with defaults, and with the maps in the player's folder.
void title_prepare(Client *client);
Errand title_draw(Client *client);

/// Adds a map to the title's list, and chooses it.
void title_choose_map(Client *client, const char *map);

/// The match that the title's choices make.
MatchRequest title_request(const Client *client);

/// Has bots play that behind the title.
bool title_preview(Client *client, FrayError *error);

/// The mode, the map and the bots.
void title_draw_choices(Client *client, Rect *area);

/// A row whose text is typed once it is pressed.
void screens_text_field(Client *client, Rect rect, const char *label, char *text, size_t size);

/// The same, showing only stars.
void screens_secret_field(Client *client, Rect rect, const char *label, char *text, size_t size);

/// Shows what is being typed along the top, where a phone's keyboard does not cover it.
void screens_draw_typing(Ui *ui, float width, const char *label, const char *text);

/// The same for whichever field is being typed in, if fingers play. Call it over the screen.
void screens_finish_fields(Client *client);

/// Draws a card with a title, and returns the area under that.
Rect screens_begin_card(Ui *ui, float width, float height, const char *title);

/// The heading and the buttons that every game's pause has.
Errand screens_draw_pause_buttons(Client *client, Rect *area);

Errand sandbox_screen_draw(Client *client);
Errand sandbox_pause_draw(Client *client);
/// The keys that open the hangar, save and load.
Errand sandbox_play_draw(Client *client);
void summon_screen_draw(Client *client);
/// The same menu over the hangar, where it fills the queue (SUM-4). Returns whether it was closed.
bool summon_queue_draw(Client *client);
Errand hangar_draw(Client *client);
void hangar_open(Client *client, HangarPage page);

/// Sets a player's model down where the camera looks: as a building in the city or on bare ground, or as a creature.
/// With none running, it first opens the field.
bool sandbox_take_model(Client *client, const char *path, FrayError *error);

/// The menu of things to put up on bare ground, and putting up the one that was chosen.
Errand build_screen_draw(Client *client);
bool build_chosen(Client *client, FrayError *error);

void help_screen_draw(Client *client);

/// Frame time, draw calls, and the work on creatures.
void perf_draw(Client *client);

void settings_screen_draw(Client *client);
void wardrobe_draw(Client *client);
void wardrobe_choose_class(Client *client, ClassId class);

/// The chosen class, standing this far right of the middle. It holds nothing if given WEAPON_COUNT.
void wardrobe_draw_mannequin(Client *client, float right_m, WeaponId weapon);
void loadout_open(Client *client);
void loadout_draw(Client *client);
Errand fitting_draw(Client *client);

/// Fits a glTF file for a slot, keeps it among the mods, and wears it.
bool fitting_take_model(Client *client, const char *path, FraySlot slot, FrayError *error);
Errand host_screen_draw(Client *client);
Errand join_screen_draw(Client *client);

/// As if they had been typed into the Join screen, which then shows how it goes.
void join_begin(Client *client, const char *address, const char *password);
void join_remember(Client *client, const char *address);

/// At the service that a server has just asked for, if one has.
void account_open(Client *client);
Errand account_screen_draw(Client *client);

#define VOTE_YES_KEY KEY_9
#define VOTE_NO_KEY KEY_0

/// The kick vote that is under way, if any.
void voting_draw(Client *client);
Rect voting_yes_place(const Ui *ui, Action action);
Rect voting_no_place(const Ui *ui, Action action);
void voting_screen_draw(Client *client);

/// As the host's observer.
void chat_hear(void *context, const Chat *chat);
void chat_take_input(Client *client, const Input *input);
void chat_draw(Client *client);

bool watching_steer(Client *client, const Input *input, float seconds, FrayError *error);
void watching_draw(Client *client);

/// How fast time passes: 1, but for a replay or slow motion.
float watching_speed(const Client *client);

/// Sends the console's answers to the screen as well.
void terminal_attach(Client *client);
void terminal_take_input(Client *client, const Input *input);
void terminal_draw(Client *client);
