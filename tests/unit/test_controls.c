#include "support.h"

#include "client/controls.h"

static Options defaults(void) {
    Options options = {0};
    settings_reset(options_settings(&options));
    return options;
}

/// One second of the same hand movement, at a frame rate.
static Command turned(const Options *options, int frames) {
    Input input = {.motion_x = 600.0f / (float)frames, .motion_y = 120.0f / (float)frames, .look_x = 0.4f};
    Controls controls = {0};
    Command command = {0};
    for (int frame = 0; frame < frames; frame++)
        controls_read(&controls, options, &input, 1.0f / (float)frames, &command);
    return command;
}

TEST(turning_does_not_depend_on_the_frame_rate) {
    Options options = defaults();
    Command slow = turned(&options, 10), fast = turned(&options, 300);
    assert_true(slow.yaw < -1 && slow.pitch < -0.1f);
    assert_float_equal(slow.yaw, fast.yaw, 1e-3);
    assert_float_equal(slow.pitch, fast.pitch, 1e-3);
    options.sensitivity = 2;
    options.invert_look = true;
    assert_float_equal(turned(&options, 60).pitch, -2 * slow.pitch, 1e-3);
}

TEST(a_click_between_two_ticks_counts_once) {
    Options options = defaults();
    Controls controls = {0};
    Command command = {0};
    controls_read(&controls, &options, &(Input){.pressed[KEY_MOUSE_LEFT] = true}, 0.001f, &command);
    controls_read(&controls, &options, &(Input){0}, 0.001f, &command);
    controls_commit(&controls, &command);
    assert_int_equal(command.buttons, BUTTON_FIRE);
    controls_commit(&controls, &command);
    assert_int_equal(command.buttons, 0);
}

TEST(the_key_for_lying_down_is_a_toggle_that_a_jump_ends) {
    static const Key keys[] = {KEY_A + 'z' - 'a', KEY_A, KEY_A + 'z' - 'a', KEY_A + 'z' - 'a', KEY_SPACE};
    Options options = defaults();
    Controls controls = {0};
    Command command = {0};
    for (int i = 0; i < COUNT_OF(keys); i++) {
        Input input = {0};
        input.pressed[keys[i]] = true;
        controls_read(&controls, &options, &input, 0.01f, &command);
        controls_commit(&controls, &command);
        assert_int_equal(command.buttons & BUTTON_PRONE, i == 2 || i == 4 ? 0 : BUTTON_PRONE);
    }
}

TEST(the_outfit_that_a_new_player_has_is_the_plain_one) {
    Options options = defaults();
    assert_memory_equal(&options.loadout.outfit, &plain_outfit, sizeof plain_outfit);
}

TEST(the_click_that_closed_a_menu_does_not_fire) {
    Options options = defaults();
    Controls controls = {0};
    Command command = {0};
    controls_release(&controls, &command);
    controls_read(&controls, &options, &(Input){.down[KEY_MOUSE_LEFT] = true}, 0.01f, &command);
    controls_commit(&controls, &command);
    assert_int_equal(command.buttons, 0);
}

TEST(a_rebound_key_does_its_new_job_only) {
    Options options = defaults();
    Controls controls = {0};
    Command command = {0};
    options_bind(&options, ACTION_JUMP, KEY_W);
    controls_read(&controls, &options, &(Input){.down[KEY_W] = true}, 0.01f, &command);
    controls_commit(&controls, &command);
    assert_true(command.buttons == BUTTON_JUMP && command.forward == 0);
    assert_int_equal(options.pad_keys[ACTION_JUMP], KEY_PAD_A);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(turning_does_not_depend_on_the_frame_rate),
        cmocka_unit_test(a_click_between_two_ticks_counts_once),
        cmocka_unit_test(the_key_for_lying_down_is_a_toggle_that_a_jump_ends),
        cmocka_unit_test(the_outfit_that_a_new_player_has_is_the_plain_one),
        cmocka_unit_test(the_click_that_closed_a_menu_does_not_fire),
        cmocka_unit_test(a_rebound_key_does_its_new_job_only),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
