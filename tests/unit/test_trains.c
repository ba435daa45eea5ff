#include "hunt.h"

#define CUT_THE_LINE "cut -322 5 26 -308 14 78\n"

static const Train *first_train(Host *host) {
    return &host->sandbox->town->trains[MAX_TRAINS - 1];
}

/// Only the trains, which is quicker.
static void run_trains(Host *host, float seconds) {
    for (int tick = 0; tick < ticks_in(seconds); tick++)
        trains_tick(host->sandbox);
    sandbox_forget_news(host->sandbox);
}

// CITY-TRAIN-1
TEST(a_train_runs_to_the_water_changes_track_and_leaves) {
    Host *host = host_running(CITY);
    const Train *train = first_train(host);
    assert_true(train->speed_mps == 18 && coach_pose(train, 0, 0).position.x < EL_X_M);
    assert_near(coach_pose(train, 0, 0).position.z - coach_pose(train, COACHES - 1, 0).position.z, 5 * 18.8f, 0.01f);
    run_trains(host, 55);
    assert_true(train->state == TRAIN_WAITING && train->z > 590);
    Vec3 last = coach_pose(train, COACHES - 1, 0).position;
    while (!train->is_leaving)
        trains_tick(host->sandbox);
    assert_true(v3_distance(coach_pose(train, 0, 0).position, last) < 0.01f);
    run_trains(host, 30);
    assert_true(coach_pose(train, COACHES - 1, 0).position.x > EL_X_M && train->speed_mps == 18 &&
                town_trains(host->sandbox->town) == 2);
    run_trains(host, 600);
    assert_true(host->sandbox->town->trains_sent == 12 && host->sandbox->town->wrecks == 0 &&
                town_trains(host->sandbox->town) <= 3);
    host_end(host);
}

// CITY-TRAIN-2
TEST(trains_queue_behind_the_frame_and_the_next_waits_to_enter) {
    Host *host = host_running(CITY "place player -317 10 -160");
    const Town *town = host->sandbox->town;
    run_trains(host, 600);
    assert_true(first_train(host)->speed_mps < 0.1f && is_within(first_train(host)->z, -180, -165));
    assert_in_range(town->trains_sent, 3, 5);
    for (const Train *train = first_train(host) - 1; train->state != TRAIN_GONE; train--)
        assert_near(train[1].z - train->z, 125, 2);
    host_run(host, "place player 0 0 0");
    run_trains(host, 200);
    assert_true(town->trains_sent > 6 && town->wrecks == 0);
    host_end(host);
}

typedef struct Heap {
    int parts, moving, aloft;
    const FrayStructurePart *highest, *lowest;
} Heap;

static Heap heap_of(Host *host) {
    Heap heap = {0};
    for (const FrayStructurePart *part = NULL;
         (part = fray_structures_next_part(fray_scene_structures(host->sandbox->world.scene), part));) {
        heap.moving += !part->motion.resting;
        if (part->structure->tag != COACH_TAG)
            continue;
        heap.parts++;
        heap.aloft += part->motion.pose.position.y > 10.5f;
        heap.highest =
            !heap.highest || part->motion.pose.position.y > heap.highest->motion.pose.position.y ? part : heap.highest;
        heap.lowest =
            !heap.lowest || part->motion.pose.position.y < heap.lowest->motion.pose.position.y ? part : heap.lowest;
    }
    return heap;
}

// CITY-TRAIN-3, CITY-TRAIN-4
TEST(a_gap_derails_it_and_its_wrecks_are_solid_and_wreck_the_next) {
    Host *host = host_running(CITY CUT_THE_LINE);
    Town *town = host->sandbox->town;
    const Train *train = first_train(host);
    UNTIL(host, 20, train->state == TRAIN_DERAILED);
    Heap heap = heap_of(host);
    assert_true(train->lost == 1 && heap.parts == 1 && heap.highest->motion.velocity.z > 17 &&
                is_within(train->z, 26, 34));
    UNTIL(host, 10, train->state == TRAIN_GONE);
    UNTIL(host, 25, heap_of(host).moving == 0);
    heap = heap_of(host);
    assert_true(town->wrecks == 6 && heap.aloft > 0 && heap.lowest->motion.pose.position.y < 4);
    Vec3 fallen = heap.lowest->motion.pose.position, perched = heap.highest->motion.pose.position;
    host_run(host, "place player %g 9 %g", fallen.x, fallen.z);
    UNTIL(host, 3, hunter(host)->walker.grounded);
    assert_true(hunter(host)->walker.feet.y > 2);
    host_run(host, "place player 0 0 0");
    town->train_due_s = 0;
    run_trains(host, 28);
    UNTIL(host, 12, town->wrecks > 6);
    assert_true(first_train(host)->z < 0);
    UNTIL(host, 12, town->wrecks == 12);
    int aloft = heap_of(host).aloft;
    host_run(host, "cut -324 0 -200 -306 9.9 %g", perched.z + 20);
    UNTIL(host, 10, heap_of(host).aloft < aloft / 2);
    host_end(host);
}

// CITY-TRAIN-4
TEST(with_the_line_cut_wrecks_pile_up_within_the_budget) {
    Host *host = host_running(CITY CUT_THE_LINE);
    int minutes = rounds(0, 30);
    for (int second = 0; second < 20 + 60 * minutes; second++) {
        hunt_wait(host, 1);
        assert_true(heap_of(host).moving <= FRAY_MOVING_PARTS);
    }
    assert_true(host->sandbox->town->wrecks >= max_int(5 * minutes, 3) &&
                heap_of(host).parts >= host->sandbox->town->wrecks / 2);
    host_end(host);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_train_runs_to_the_water_changes_track_and_leaves),
        cmocka_unit_test(trains_queue_behind_the_frame_and_the_next_waits_to_enter),
        cmocka_unit_test(a_gap_derails_it_and_its_wrecks_are_solid_and_wreck_the_next),
        cmocka_unit_test(with_the_line_cut_wrecks_pile_up_within_the_budget),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
