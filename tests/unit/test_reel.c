// The Workshop's keys and its desk, with no window.
#include "support.h"

#include "base/random.h"
#include "workshop/editor/desk.h"
#include "workshop/editor/reel.h"
#include "workshop/editor/scribe.h"

TEST(any_turn_becomes_angles_that_give_it_back_and_lie_near_the_last) {
    FrayRandom random = {5};
    for (int round = 0; round < 20000; round++) {
        float angles[KEY_WIDTH] = {0}, near[KEY_WIDTH] = {0}, found[KEY_WIDTH];
        for (int i = 0; i < 3; i++) {
            angles[i] =
                round % 3 ? (float)fray_random_int(&random, -500, 500) : 90 * (float)fray_random_int(&random, -4, 4);
            near[i] = angles[i] + (float)fray_random_int(&random, -20, 20);
        }
        FrayBonePose pose = fray_key_pose(angles);
        key_of_pose(pose, near, found);
        FrayBonePose again = fray_key_pose(found);
        assert_true(v3_distance(pose.x, again.x) < 0.005f && v3_distance(pose.y, again.y) < 0.005f);
        for (int i = 0; i < 3; i++)
            assert_true(fabsf(found[i] - near[i]) < 61);
    }
}

static int number_on(const Desk *desk) {
    return desk_file(desk, "file")->child->valueint;
}

static void change(Desk *desk, int number) {
    cJSON *file = cJSON_CreateObject();
    assert_ok(json_put(file, "number", cJSON_CreateNumber(number)) && desk_change(desk, "file", file, &error) &&
              desk_end_step(desk, (Place){.key = number}, &error));
}

TEST(thousands_of_steps_are_undone_even_past_a_save) {
    enum { STEPS = 5000 };
    Desk desk = {0};
    Place place;
    assert_ok(desk_open(&desk, "file", cJSON_Parse("{\"number\": 0}"), &error));
    for (int i = 1; i <= STEPS; i++)
        change(&desk, i);
    assert_ok(desk_note_saved(&desk, "file", &error));
    assert_null(desk_unsaved(&desk));
    for (int i = STEPS; i > 0; i--)
        assert_true(desk_travel(&desk, -1, &place) && place.key == i && number_on(&desk) == i - 1);
    assert_false(desk_travel(&desk, -1, &place));
    assert_string_equal(desk_unsaved(&desk), "file");
    assert_true(desk_travel(&desk, 1, &place) && number_on(&desk) == 1);
    change(&desk, 7);
    assert_false(desk_travel(&desk, 1, &place));
    desk_free(&desk);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_turn_becomes_angles_that_give_it_back_and_lie_near_the_last),
        cmocka_unit_test(thousands_of_steps_are_undone_even_past_a_save),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
