// What the client asks of whichever game is running. Each game keeps a stage, which is made when first needed.
#pragma once

#include "client/lens.h"
#include "platform/input.h"
#include "view/view.h"
#include "world/command.h"

typedef struct Client Client;

typedef struct Show {
    /// Makes the stage, and gives its view. The calls below `close` need it.
    View *(*open)(Client *client, FrayError *error);
    void (*close)(Client *client);

    /// Takes in the events and changes since it was last called.
    void (*observe)(Client *client);

    /// `blend` goes from the last tick but one, at 0, to the last.
    void (*advance)(Client *client, float seconds, float blend);

    /// Begins the client's frame and UI, and lists the world and the HUD in them.
    void (*compose)(Client *client, int width, int height, Lens lens, const Input *input);

    void (*fix_camera)(Client *client, Vec3 from, Vec3 to);
    bool (*follow)(Client *client, const char *name, FrayError *error);

    /// Of whoever plays at this keyboard, or NULL.
    Command *(*command)(const Client *client);

    /// Does what else the controls do, after they have been read into that command.
    void (*steer)(Client *client, const Input *input, float seconds, bool has_controls);

    /// False while the next tick would wait for a job.
    bool (*is_ready)(const Client *client);
} Show;

extern const Show arena_show, sandbox_show;
