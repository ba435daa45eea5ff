#include "client/controls.h"

#define MOUSE_TURN (0.11f * DEGREES) ///< For each count.
#define STICK_TURN (220 * DEGREES)   ///< For each second at full tilt.
#define STEEPEST (89.5f * DEGREES)

/// No screen gives a real finger such an id.
static int64_t finger_id(Action action) {
    return INT64_MIN + action;
}

void action_touch(Input *input, Action action, bool is_down, bool was_pressed) {
    for (Finger *finger = input->fingers; finger < input->fingers + MAX_FINGERS; finger++)
        if (finger->id == finger_id(action) || (!finger->down && !finger->pressed)) {
            *finger = (Finger){finger_id(action), finger->down || is_down, .pressed = finger->pressed || was_pressed};
            return;
        }
}

static Finger finger_on(const Input *input, Action action) {
    for (int i = 0; i < MAX_FINGERS; i++)
        if (input->fingers[i].id == finger_id(action))
            return input->fingers[i];
    return (Finger){0};
}

bool action_was_touched(const Input *input, Action action) {
    return finger_on(input, action).pressed;
}

bool action_was_pressed(const Options *options, const Input *input, Action action) {
    return input->pressed[options->keys[action]] || input->pressed[options->pad_keys[action]] ||
           action_was_touched(input, action);
}

bool action_is_down(const Options *options, const Input *input, Action action) {
    return input->down[options->keys[action]] || input->down[options->pad_keys[action]] ||
           finger_on(input, action).down;
}

const char *action_label(const Options *options, const Input *input, Action action) {
    if (input->uses_touch)
        return action_titles[action];
    bool is_slot = action >= ACTION_SLOT_1 && action < ACTION_NEXT_SLOT;
    int button = options->pad_keys[action]  ? options->pad_keys[action]
                 : is_slot                  ? options->pad_keys[ACTION_NEXT_SLOT]
                 : action == ACTION_LOADOUT ? KEY_PAD_START
                                            : KEY_NONE;
    Key key = (Key)(input->uses_pad && button ? button : options->keys[action]);
    return key == KEY_GRAVE ? "Left of 1" : key_label(key); // Its mark is a speck, on most layouts.
}

static void look(const Options *options, const Input *input, float seconds, Command *command) {
    // The stick is finer near its middle.
    float mouse = MOUSE_TURN * options->sensitivity;
    float stick = STICK_TURN * options->pad_sensitivity * hypotf(input->look_x, input->look_y) * seconds;
    float down = (input->motion_y * mouse + input->look_y * stick * 0.7f) * (options->invert_look ? -1.0f : 1.0f);
    command->yaw = wrap_angle(command->yaw - input->motion_x * mouse - input->look_x * stick);
    command->pitch = clamp(command->pitch - down, -STEEPEST, STEEPEST);
}

static void choose(const Options *options, const Input *input, Command *command) {
    for (int slot = 0; slot < SLOTS; slot++)
        if (action_was_pressed(options, input, ACTION_SLOT_1 + slot))
            command->slot = slot;
    if (action_was_pressed(options, input, ACTION_SWAP))
        command->slot = command->slot == SLOT_PRIMARY ? SLOT_SECONDARY : SLOT_PRIMARY;
    command->slot = (command->slot + SLOTS + action_was_pressed(options, input, ACTION_NEXT_SLOT) -
                     action_was_pressed(options, input, ACTION_PREVIOUS_SLOT)) %
                    SLOTS;
    for (int axis = 0; axis < 3; axis++) {
        int mask = 3 << 2 * axis;
        if (action_was_pressed(options, input, ACTION_YAW_PREFAB + axis))
            command->turns = (command->turns & ~mask) | ((command->turns + (1 << 2 * axis)) & mask);
    }
}

static float axis_of(const Options *options, const Input *input, Action more, Action less, float stick) {
    return clamp((float)(action_is_down(options, input, more) - action_is_down(options, input, less)) + stick, -1, 1);
}

void controls_read(Controls *controls, const Options *options, const Input *input, float seconds, Command *command) {
    static const struct {
        Action action;
        Button button;
    } buttons[] = {{ACTION_JUMP, BUTTON_JUMP}, {ACTION_CROUCH, BUTTON_CROUCH}, {ACTION_SPRINT, BUTTON_SPRINT},
                   {ACTION_WALK, BUTTON_WALK}, {ACTION_FIRE, BUTTON_FIRE},     {ACTION_ALT, BUTTON_ALT},
                   {ACTION_KICK, BUTTON_KICK}};
    look(options, input, seconds, command);
    choose(options, input, command);
    command->forward = axis_of(options, input, ACTION_FORWARD, ACTION_BACK, -input->move_y);
    command->right = axis_of(options, input, ACTION_RIGHT, ACTION_LEFT, input->move_x);
    controls->pad_sprint =
        (controls->pad_sprint || input->pressed[options->pad_keys[ACTION_SPRINT]]) && command->forward > 0.3f;
    controls->lies = controls->lies != action_was_pressed(options, input, ACTION_PRONE) &&
                     !action_was_pressed(options, input, ACTION_JUMP) &&
                     !action_was_pressed(options, input, ACTION_CROUCH);
    controls->held = (controls->pad_sprint ? BUTTON_SPRINT : 0) | (controls->lies ? BUTTON_PRONE : 0);
    for (int i = 0; i < COUNT_OF(buttons); i++) {
        controls->held |= action_is_down(options, input, buttons[i].action) ? buttons[i].button : 0;
        if (action_was_pressed(options, input, buttons[i].action)) {
            controls->tapped |= buttons[i].button;
            controls->ignored &= ~(unsigned)buttons[i].button;
        }
    }
}

void controls_release(Controls *controls, Command *command) {
    *controls = (Controls){controls->lies ? BUTTON_PRONE : 0, .ignored = BUTTON_FIRE | BUTTON_JUMP | BUTTON_CROUCH,
                           .lies = controls->lies};
    command->forward = command->right = 0;
}

void controls_commit(Controls *controls, Command *command) {
    command->buttons = (controls->held & ~controls->ignored) | controls->tapped;
    controls->tapped = 0;
}
