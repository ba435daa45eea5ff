// The menus, and the console that drops over them.
#pragma once

#include "client/client.h"

/// What a menu wants done that replaces the match. It waits until the frame, which shows the old match, is drawn.
typedef enum Errand { ERRAND_NONE, ERRAND_PLAY, ERRAND_TITLE } Errand;

void screens_show(Client *client, Screen screen);
Errand screens_draw(Client *client);
void screens_run_errand(Client *client, Errand errand);
bool screens_show_results(const Client *client);

/// Fills the title's choices with defaults, and with the maps in the player's folder.
void title_prepare(Client *client);
Errand title_draw(Client *client);

/// Adds a map to the title's list, and chooses it.
void title_choose_map(Client *client, const char *map);

void settings_screen_draw(Client *client);

/// Sends the console's answers to the screen as well.
void terminal_attach(Client *client);
void terminal_take_input(Client *client, const Input *input);
void terminal_draw(Client *client);
