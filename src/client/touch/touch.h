// Controls for fingers, drawn over the game.
#pragma once

#include "client/show.h"
#include "platform/input.h"

typedef struct Touch {
    Input input;
} Touch;

/// The frame's input, with what the fingers do to the controls added. It lasts until the next call.
const Input *touch_read(Client *client, const Input *input);

void touch_draw(Client *client);
