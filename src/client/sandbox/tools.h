// The controls of a frame, and the demolition tools (STR-14 to 16).
#pragma once

#include "client/client.h"

/// Reads what `controls_read` does not: the weapons, the zoom, and the turn towards a locked target.
void tools_steer_mech(Client *client, Mech *mech, const Input *input, float seconds);

/// Charges, the speed of time, the free camera, the stress view and practice targets.
void tools_read(Client *client, const Input *input, float seconds);

/// The build in the options, with nothing on a hardpoint that cannot take it.
Build tools_build(const Options *options);

/// The file in the player's own folder.
bool tools_quicksave(Client *client, FrayError *error);
bool tools_quickload(Client *client, FrayError *error);
