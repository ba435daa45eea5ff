// Sandbox, as the client runs it.
#include "client/client.h"

#include "base/pose.h"
#include "client/sandbox/tools.h"

/// With no workers, cuts get this much of each frame.
#define SLICES_S 0.003

#define TAP_HELP 0.018f ///< As a share of the picture's height.

enum { TAP_TRIES = 40 };

static View *open_stage(Client *client, FrayError *error) {
    if (client->is_handheld && !sandbox_lighten(client->host->sandbox, error))
        return NULL;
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
    Screen screen = client->menus.screen == SCREEN_SETTINGS ? client->menus.behind : client->menus.screen;
    bool is_shown = screen == SCREEN_HANGAR && client->menus.hangar != HANGAR_LOSS;
    stage->showing = is_shown && client->menus.hangar == HANGAR_INTRO
                         ? 1
                         : saturate(stage->showing + (is_shown ? 2.2f : -2.2f) * max_float(client->frame_s, TICK_S));
    frame_begin(&client->frame, width, height, sandbox_stage_camera(stage, lens), sandbox_stage_land(stage));
    if (!client->options.shadows)
        frame_hide_shadows(&client->frame);
    client->frame.shows_stress = client->shows_stress;
    sandbox_stage_draw(stage, &client->frame, client->options.outlines);
    ui_begin(&client->ui, &client->frame, input, client_ui_zoom(client));
    if (screen == SCREEN_SUMMON && stage->followed_mech != NOBODY)
        mech_hud_draw(&client->ui, stage, &stage->sandbox->fight.mechs[stage->followed_mech]);
    if (client->menus.screen == SCREEN_PLAY && !stage->is_camera_fixed)
        sandbox_hud_draw(&client->ui, stage, &client->options);
}

static void fix_camera(Client *client, Vec3 from, Vec3 to) {
    client->sandbox_stage->is_camera_fixed = true;
    client->sandbox_stage->fixed_camera = camera_looking(from, to);
}

/// A creature is circled.
static bool follow(Client *client, const char *name, FrayError *error) {
    SandboxStage *stage = client->sandbox_stage;
    const Mech *mech = host_mech(client->host, name, NULL);
    if (mech) {
        stage->followed_mech = (int)(mech - client->host->sandbox->fight.mechs);
        stage->is_camera_fixed = stage->is_orbiting = stage->is_flying = false;
        return true;
    }
    bool is_pilot = fray_text_equal(name, PILOT_NAME);
    const Critter *critter = is_pilot ? NULL : critter_named(client->host->sandbox, name, error);
    if (is_pilot ? !host_pilot(client->host, name, error) : !critter)
        return false;
    stage->is_camera_fixed = stage->is_flying = false;
    stage->followed_mech = sandbox_mech(client->host->sandbox) ? client->host->sandbox->fight.player : NOBODY;
    stage->is_orbiting = critter;
    stage->followed = critter ? critter->figure->id : 0;
    if (critter) {
        Vec3 half, middle = critter_middle(critter, &half);
        stage->orbit.centre = pose_to_world(critter->figure->pose, middle);
        stage->orbit.distance_m = max_float(4 * v3_length(half), 0.6f);
    }
    return true;
}

static Command *command(const Client *client) {
    const SandboxStage *stage = client->sandbox_stage;
    Sandbox *sandbox = client->host->sandbox;
    return stage->is_orbiting || stage->is_flying ? NULL
           : stage->followed_mech == NOBODY       ? &sandbox->pilot.command
                                                  : &sandbox->fight.mechs[stage->followed_mech].command;
}

/// A rat is a small, quick mark, so a tap that just misses one is helped onto it.
static void tap(Client *client, float x, float y) {
    const Frame *frame = &client->frame;
    Sandbox *sandbox = client->host->sandbox;
    float width = (float)frame->width, height = (float)frame->height;
    Vec3 direction = camera_ray(frame->camera, x, y, width, height);
    for (int i = 0; i < TAP_TRIES; i++) {
        float off = TAP_HELP * height * sqrtf((float)i / TAP_TRIES), angle = 2.4f * (float)i;
        Vec3 tried = camera_ray(frame->camera, x + off * cosf(angle), y + off * sinf(angle), width, height);
        FrayHit hit;
        if (fray_scene_trace(sandbox->world.scene, frame->camera.position, tried, 100, &hit) && hit.figure) {
            direction = tried;
            break;
        }
    }
    sandbox_tap(sandbox, frame->camera.position, direction);
}

static void add_creatures(Client *client, const Input *input) {
    Sandbox *sandbox = client->host->sandbox;
    const Options *options = &client->options;
    FrayError error;
    bool wants_plant = action_was_pressed(options, input, ACTION_SLOT_1 + 1) ||
                       action_was_pressed(options, input, ACTION_SLOT_1 + SLOT_BLOCKS);
    if ((action_was_pressed(options, input, ACTION_SLOT_1) && !critters_add_rats(sandbox, 8, &error)) ||
        (wants_plant && !critter_spawn_species(sandbox, FRAY_SPECIES_PLANT_MONSTER, NULL,
                                               sandbox_stage_focus(client->sandbox_stage), &error)))
        client_notify(client, "%s", error.message);
}

static void steer(Client *client, const Input *input, float seconds, bool has_controls) {
    SandboxStage *stage = client->sandbox_stage;
    client->host->sandbox->pilot.command.slot %= GUNS;
    stage->orbit.is_held &= has_controls;
    if (has_controls && stage->followed_mech != NOBODY && command(client))
        tools_steer_mech(client, &client->host->sandbox->fight.mechs[stage->followed_mech], input, seconds);
    if (has_controls && !stage->is_orbiting)
        tools_read(client, input, seconds);
    if (!stage->is_orbiting || !has_controls || client->frame.height == 0)
        return;
    Command keys = {0};
    controls_read(&client->controls, &client->options, input, seconds, &keys);
    orbit_pan(&stage->orbit, keys.forward * seconds, keys.right * seconds);
    stage->followed = keys.forward == 0 && keys.right == 0 ? stage->followed : 0;
    if (orbit_read(&stage->orbit, input, seconds, (float)client->frame.height))
        tap(client, input->press_x, input->press_y);
    else if (input->pressed[client->options.pad_keys[ACTION_FIRE]])
        tap(client, (float)client->frame.width / 2, (float)client->frame.height / 2);
    add_creatures(client, input);
}

static bool is_ready(const Client *client) {
    const FrayScene *scene = client->host->sandbox->world.scene;
    for (double until_s = fray_clock_s() + SLICES_S; !fray_scene_is_ready(scene) && fray_clock_s() < until_s;)
        fray_jobs_pump(fray_scene_jobs(scene));
    return fray_scene_is_ready(scene);
}

const Show sandbox_show = {open_stage, close_stage, observe, advance, compose,
                           fix_camera, follow,      command, steer,   is_ready};
