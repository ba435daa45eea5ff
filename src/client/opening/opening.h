// From the first frame to the menu: the boot screen, the title, and if the menu is not yet ready, a loading screen.
#pragma once

#include "base/error.h"
#include "platform/input.h"

typedef struct Client Client;
typedef struct Opening Opening;

/// The client's window then shows it, in place of the game.
bool opening_begin(Client *client, FrayError *error);
void opening_destroy(Opening *opening);

/// Takes input, moves the logo, and does a step of what the menu needs.
bool opening_advance(Client *client, const Input *input, float seconds, FrayError *error);

/// Lists it in the client's frame.
void opening_compose(Client *client, int width, int height);

/// Whether a slow frame would go unnoticed now.
bool opening_has_time(const Opening *opening);

bool opening_is_booting(const Opening *opening); ///< The boot screen has yet to fade from the logo.
bool opening_is_dismissed(const Opening *opening);
bool opening_is_over(const Opening *opening);
