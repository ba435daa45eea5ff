// Sandbox, as the client runs it.
#include "client/client.h"

/// With no workers, cuts get this much of each frame.
#define SLICES_S 0.003

static View *open_stage(Client *client, FrayError *error) {
    client->sandbox_stage = sandbox_stage_create(client->host->sandbox, client->audio, error);
    return client->sandbox_stage ? client->sandbox_stage->view : NULL;
}

static void close_stage(Client *client) {
    sandbox_stage_destroy(client->sandbox_stage);
    client->sandbox_stage = NULL;
}

static void observe(Client *client) {
    sandbox_stage_observe(client->sandbox_stage);
}

static void advance(Client *client, float seconds, float blend) {
    client->sandbox_stage->blend = blend;
    sandbox_stage_advance(client->sandbox_stage, seconds);
}

static void compose(Client *client, int width, int height, Lens lens, const Input *input) {
    SandboxStage *stage = client->sandbox_stage;
    frame_begin(&client->frame, width, height, sandbox_stage_camera(stage, lens), sandbox_stage_land(stage));
    sandbox_stage_draw(stage, &client->frame);
    ui_begin(&client->ui, &client->frame, input, client->options.ui_scale);
    if (client->menus.screen == SCREEN_PLAY && !stage->is_camera_fixed)
        sandbox_hud_draw(&client->ui, stage, &client->options);
}

static void fix_camera(Client *client, Vec3 from, Vec3 to) {
    client->sandbox_stage->is_camera_fixed = true;
    client->sandbox_stage->fixed_camera = camera_looking(from, to);
}

static bool follow(Client *client, const char *name, FrayError *error) {
    if (!host_pilot(client->host, name, error))
        return false;
    client->sandbox_stage->is_camera_fixed = false;
    return true;
}

static Command *command(const Client *client) {
    return &client->host->sandbox->pilot.command;
}

static void steer(Client *client, const Input *input, bool has_controls) {
    (void)input;
    (void)has_controls;
    command(client)->slot %= GUNS;
}

static bool is_ready(const Client *client) {
    const FrayScene *scene = client->host->sandbox->world.scene;
    for (double until_s = fray_clock_s() + SLICES_S; !fray_scene_is_ready(scene) && fray_clock_s() < until_s;)
        fray_jobs_pump(fray_scene_jobs(scene));
    return fray_scene_is_ready(scene);
}

const Show sandbox_show = {open_stage, close_stage, observe, advance, compose,
                           fix_camera, follow,      command, steer,   is_ready};
