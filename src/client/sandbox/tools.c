#include "client/sandbox/tools.h"

#define ARROWS_TURN (110 * DEGREES) ///< For each second.
#define FOLLOW_RATE 5.0f
#define SLOW_SPEED 0.2f
#define FLYING_MPS 45.0f

void tools_steer_mech(Client *client, Mech *mech, const Input *input, float seconds) {
    static const struct {
        Action action;
        Button button;
    } buttons[] = {{ACTION_LOCK, BUTTON_LOCK},   {ACTION_CANNON, BUTTON_CANNON}, {ACTION_MISSILE, BUTTON_MISSILE},
                   {ACTION_SALVO, BUTTON_SALVO}, {ACTION_RELOAD, BUTTON_RELOAD}, {ACTION_BOARD, BUTTON_BOARD}};
    SandboxStage *stage = client->sandbox_stage;
    Command *command = &mech->command;
    Target target;
    for (int i = 0; i < COUNT_OF(buttons); i++) {
        client->controls.held |= action_is_down(&client->options, input, buttons[i].action) ? buttons[i].button : 0;
        client->controls.tapped |=
            action_was_pressed(&client->options, input, buttons[i].action) ? buttons[i].button : 0;
    }
    for (int mount = 0; mount < 4; mount++)
        client->controls.tapped |= input->pressed[client->options.keys[ACTION_SLOT_1 + mount]] ||
                                           action_was_touched(input, ACTION_SLOT_1 + mount)
                                       ? (unsigned)BUTTON_MOUNT << mount
                                       : 0;
    if (mech->form == FORM_PILOT)
        stage->is_over_the_shoulder =
            input->pressed[KEY_WHEEL_DOWN] || (stage->is_over_the_shoulder && !input->pressed[KEY_WHEEL_UP]);
    if (mech->form == FORM_CAR && mech->command.forward > 0 && input->motion_x == 0 &&
        input->look_x == 0) // The view swings in behind.
        command->yaw = wrap_angle(command->yaw + ease(0, wrap_angle(mech->heading - command->yaw), 2.5f, seconds));
    client->controls.held |= input->down[KEY_MOUSE_MIDDLE] ? BUTTON_CANNON : 0;
    command->yaw =
        wrap_angle(command->yaw + ARROWS_TURN * seconds * (float)(input->down[KEY_LEFT] - input->down[KEY_RIGHT]));
    command->pitch =
        clamp(command->pitch + 0.7f * ARROWS_TURN * seconds * (float)(input->down[KEY_UP] - input->down[KEY_DOWN]),
              -89.5f * DEGREES, 89.5f * DEGREES);
    stage->zoom_m =
        clamp(stage->zoom_m * powf(1.2f, (float)(input->pressed[KEY_WHEEL_DOWN] - input->pressed[KEY_WHEEL_UP])),
              NEAREST_ZOOM_M, FARTHEST_ZOOM_M);
    if (!target_get(&client->host->sandbox->fight, mech->lock, &target))
        return;
    Vec3 toward = v3_sub(target.middle, mech_sight(mech, mech->walker.feet, command->yaw, command->pitch));
    command->yaw = wrap_angle(command->yaw + ease(0, wrap_angle(v3_yaw(toward) - command->yaw), FOLLOW_RATE, seconds));
    command->pitch = ease(command->pitch, v3_pitch(toward), FOLLOW_RATE, seconds);
}

static void fly(Client *client, const Input *input, float seconds) {
    Camera *camera = &client->sandbox_stage->fixed_camera;
    Command keys = {.yaw = camera->yaw, camera->pitch};
    Controls controls = {0};
    controls_read(&controls, &client->options, input, seconds, &keys);
    Vec3 way = v3_above(v3_along(v3_scale(command_aim(&keys), keys.forward), v3_right_of(keys.yaw), keys.right),
                        (float)(!!(controls.held & BUTTON_JUMP) - !!(controls.held & BUTTON_CROUCH)));
    Vec3 to = v3_along(camera->position, way,
                       FLYING_MPS * seconds * (controls.held & BUTTON_SPRINT ? 4.0f : 1.0f) *
                           (sandbox_mech(client->host->sandbox) ? 1 : 0.25f));
    *camera =
        (Camera){v3_limited(v3(to.x, max_float(to.y, 0.8f), to.z), FRAY_SCENE_MAX_M), .yaw = keys.yaw, keys.pitch};
}

static bool use_charges(Client *client, const Input *input, FrayError *error) {
    Sandbox *sandbox = client->host->sandbox;
    const Mech *mech = client->sandbox_stage->is_camera_fixed ? NULL : sandbox_player(sandbox);
    Camera camera = sandbox_stage_camera(client->sandbox_stage, (Lens){0});
    if (action_was_pressed(&client->options, input, ACTION_DETONATE) ||
        action_was_pressed(&client->options, input, ACTION_DETONATE_IN_ORDER))
        charges_fire(sandbox, !action_was_pressed(&client->options, input, ACTION_DETONATE));
    return !action_was_pressed(&client->options, input, ACTION_STICK_CHARGE) ||
           charge_stick(sandbox, mech ? mech_sight(mech, mech->walker.feet, camera.yaw, camera.pitch) : camera.position,
                        v3_from_angles(camera.yaw, camera.pitch), error);
}

void tools_read(Client *client, const Input *input, float seconds) {
    SandboxStage *stage = client->sandbox_stage;
    const Options *options = &client->options;
    const Mech *mech = sandbox_player(client->host->sandbox);
    FrayError error;
    if (action_was_pressed(options, input, ACTION_SLOW_MOTION))
        stage->speed = stage->speed == SLOW_SPEED ? 1 : SLOW_SPEED;
    if (action_was_pressed(options, input, ACTION_FREEZE))
        stage->speed = stage->speed == 0;
    client->shows_stress ^= action_was_pressed(options, input, ACTION_STRESS);
    if (action_was_pressed(options, input, ACTION_FREE_CAMERA)) {
        stage->fixed_camera = sandbox_stage_camera(stage, (Lens){0});
        stage->is_flying = stage->is_camera_fixed = !stage->is_flying;
        controls_release(&client->controls, mech ? &sandbox_player(client->host->sandbox)->command
                                                 : &client->host->sandbox->pilot.command);
        *(mech ? &sandbox_player(client->host->sandbox)->command.buttons
               : &client->host->sandbox->pilot.command.buttons) = 0;
    }
    if (stage->is_flying)
        fly(client, input, seconds);
    if (!use_charges(client, input, &error) || (mech && action_was_pressed(options, input, ACTION_PRACTICE) &&
                                                !drones_call(client->host->sandbox, mech, &error)))
        client_notify(client, "%s", error.message);
}

Build tools_build(const Options *options) {
    Build build = options->build;
    for (Hardpoint hardpoint = 0; hardpoint < HARDPOINTS; hardpoint++)
        build.arms[hardpoint] =
            arm_defs[build.arms[hardpoint]].hardpoints >> hardpoint & 1 ? build.arms[hardpoint] : ARM_NONE;
    return build;
}

static const char *key_for(const Client *client, Action action) {
    return action_label(&client->options, &(Input){.uses_touch = client->ui.uses_touch}, action);
}

bool tools_quicksave(Client *client, FrayError *error) {
    FrayPath path;
    if (!fray_path_of_user(FRAY_FOLDER_DATA, "quick.save", &path, error) ||
        !fray_folder_create(fray_path_folder(path.text).text, error) || !host_quicksave(client->host, path.text, error))
        return false;
    client_notify(client, "Saved. %s brings you back to this moment.", key_for(client, ACTION_QUICKLOAD));
    return true;
}

bool tools_quickload(Client *client, FrayError *error) {
    FrayPath path;
    return fray_path_of_user(FRAY_FOLDER_DATA, "quick.save", &path, error) &&
           (fray_file_exists(path.text) ||
            fray_fail(error, "Nothing is saved yet: %s saves.", key_for(client, ACTION_QUICKSAVE))) &&
           host_quickload(client->host, path.text, error);
}
