// Movement among random blocks, checked against the plain meaning of "inside a block".
#include "support.h"

enum { SIDE = 16 };

static bool overlaps_a_block(const FrayGrid *grid, const Mover *mover) {
    const float slack = 0.005f, radius = BODY_RADIUS_M - slack;
    for (int i = 0; i < 27; i++) {
        int layer = i / 9, row = i / 3 % 3;
        Vec3 offset = v3((float)(i % 3 - 1) * radius, lerp(slack, mover_height(mover) - slack, (float)layer / 2),
                         (float)(row - 1) * radius);
        FrayCell cell = cell_at(v3_add(mover->position, offset));
        if (cell.y < 1 || !grid_contains(grid, cell.x, cell.z) || fray_grid_is_solid(grid, cell))
            return true;
    }
    return false;
}

static FrayGrid *random_terrain(FrayRandom *random) {
    FrayGrid *grid = fray_grid_create_flat(SIDE, SIDE, 0, &error);
    for (int i = 0; i < 2 * SIDE * SIDE; i++) {
        int bottom = i % 2 ? fray_random_int(random, 2, 30) : 0;
        Column cells = column_span(bottom, bottom + fray_random_int(random, 1, 3));
        assert_true(fray_grid_put(grid, grid_index(grid, i / 2 % SIDE, i / 2 / SIDE), cells, (FrayBlock){0}));
    }
    return grid;
}

TEST(a_body_never_enters_a_block_or_leaves_the_map_at_any_speed) {
    for (int seed = 0; seed < rounds(40, 4000); seed++) {
        FrayRandom random = {(uint64_t)seed};
        FrayGrid *grid = random_terrain(&random);
        Mover mover = {.position = {4.5f, 0.6f, 4.5f}};
        Command command = {0};
        float travelled = 0;
        for (int tick = 0; tick < 2000; tick++) {
            if (tick % 25 == 0) {
                command = (Command){.forward = 1, .yaw = fray_random_float(&random, -PI, PI)};
                command.buttons = fray_random_bits(&random) & (BUTTON_SPRINT | BUTTON_JUMP | BUTTON_CROUCH);
                command.buttons |= fray_random_chance(&random, 0.15f) ? BUTTON_PRONE : 0;
                command.right = fray_random_chance(&random, 0.2f) ? 1 : 0;
                command.forward -= command.right;
            }
            if (tick % 200 == 199)
                mover_push(&mover, v3_scale(fray_random_direction(&random), 70));
            Vec3 before = mover.position;
            move_tick(&mover, &command, (Pace){1, 2, 1, .agility = 1}, grid);
            assert_false(overlaps_a_block(grid, &mover));
            travelled += v3_distance(before, mover.position);
        }
        assert_true(travelled > 2);
        fray_grid_destroy(grid);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_body_never_enters_a_block_or_leaves_the_map_at_any_speed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
