// The grid against a naive twin: a plain array of cells, with flood fills and brute force.
#include "support.h"

enum { WIDTH = 9, DEPTH = 7, HEIGHT = FRAY_GRID_HEIGHT, CELLS = WIDTH * DEPTH * HEIGHT };

typedef struct Twin {
    bool solid[CELLS];
    FrayBlock blocks[CELLS];
} Twin;

static FrayCell cell_of(int i) {
    return (FrayCell){i / HEIGHT % WIDTH, i % HEIGHT, i / HEIGHT / WIDTH};
}

/// -1 outside.
static int index_of(FrayCell cell) {
    bool inside = cell.x >= 0 && cell.x < WIDTH && cell.z >= 0 && cell.z < DEPTH && cell.y >= 0 && cell.y < HEIGHT;
    return inside ? (cell.z * WIDTH + cell.x) * HEIGHT + cell.y : -1;
}

static bool twin_has(const Twin *twin, FrayCell cell) {
    return index_of(cell) >= 0 && twin->solid[index_of(cell)];
}

/// Removes a block's whole group unless it reaches layer 0.
static void twin_check_group(Twin *twin, FrayCell start, bool *seen, FrayEditResult *result) {
    static int group[CELLS];
    if (!twin_has(twin, start) || seen[index_of(start)])
        return;
    int count = 0;
    bool held = false;
    seen[group[count++] = index_of(start)] = true;
    for (int i = 0; i < count; i++) {
        held = held || cell_of(group[i]).y == 0;
        for (FraySide side = 0; side < FRAY_SIDES; side++) {
            FrayCell next = cell_add(cell_of(group[i]), fray_side_axes(side).normal);
            if (twin_has(twin, next) && !seen[index_of(next)])
                seen[group[count++] = index_of(next)] = true;
        }
    }
    for (int i = 0; !held && i < count; i++, result->fallen++)
        twin->solid[group[i]] = false;
}

static int twin_damage(const FrayEdit *ball, FrayCell cell) {
    const int low[3] = {cell.x * 16, cell.y * 16, cell.z * 16}, centre[3] = {ball->from.x, ball->from.y, ball->from.z};
    int squared = 0, distance = 0;
    for (int axis = 0; axis < 3; axis++) {
        int gap = centre[axis] - clamp_int(centre[axis], low[axis], low[axis] + 16);
        squared += gap * gap;
    }
    if (squared > ball->radius * ball->radius)
        return 0;
    while ((distance + 1) * (distance + 1) <= squared)
        distance++;
    return ball->fades ? ball->strength * (ball->radius - distance) / ball->radius : ball->strength;
}

/// Returns whether the block goes.
static bool twin_edit_cell(Twin *twin, const FrayEdit *edit, int i, FrayEditResult *result) {
    FrayCell cell = cell_of(i);
    if (edit->op == FRAY_EDIT_DAMAGE) {
        int damage = twin->solid[i] && twin->blocks[i].kind != FRAY_BLOCK_ROOT ? twin_damage(edit, cell) : 0;
        if (damage && twin->blocks[i].damage + damage >= (const int[]){100, 200, 50}[twin->blocks[i].kind])
            return true;
        twin->blocks[i].damage = (uint8_t)(twin->blocks[i].damage + damage);
        result->damaged += damage > 0;
        return false;
    }
    if (!cell_equal(cell, cell_min(cell_max(cell, cell_min(edit->from, edit->to)), cell_max(edit->from, edit->to))))
        return false;
    if (edit->op == FRAY_EDIT_CLEAR)
        return twin->solid[i];
    if (edit->op == FRAY_EDIT_FILL || !twin->solid[i]) {
        result->added += !twin->solid[i];
        twin->solid[i] = true;
        twin->blocks[i] = edit->block.colour ? edit->block : fray_strata_block(cell.x, cell.y, cell.z);
        twin->blocks[i].y = (uint8_t)cell.y;
    }
    return false;
}

static FrayEditResult twin_apply(Twin *twin, const FrayEdit *edit) {
    FrayEditResult result = {0};
    bool gone[CELLS] = {false}, seen[CELLS] = {false};
    for (int i = 0; i < CELLS; i++)
        if (cell_of(i).y > 0 && twin_edit_cell(twin, edit, i, &result)) {
            twin->solid[i] = false;
            gone[i] = true;
            result.removed++;
        }
    for (int i = 0; i < CELLS; i++)
        for (FraySide side = 0; gone[i] && side < FRAY_SIDES; side++)
            twin_check_group(twin, cell_add(cell_of(i), fray_side_axes(side).normal), seen, &result);
    return result;
}

static FrayCell random_cell(FrayRandom *random, FrayCell low, FrayCell high) {
    FrayCell cell = {.x = fray_random_int(random, low.x, high.x)};
    cell.y = fray_random_int(random, low.y, high.y);
    cell.z = fray_random_int(random, low.z, high.z);
    return cell;
}

/// Bars and balls round the ground, the top, and the seam between a column's two words.
static FrayEdit random_edit(FrayRandom *random) {
    static const FrayEditOp ops[] = {FRAY_EDIT_FILL, FRAY_EDIT_PLACE, FRAY_EDIT_PLACE, FRAY_EDIT_CLEAR,
                                     FRAY_EDIT_DAMAGE};
    static const int heights[] = {0, 0, 58, 116};
    FrayEdit edit = {.op = ops[fray_random_int(random, 0, COUNT_OF(ops) - 1)]};
    int base = heights[fray_random_int(random, 0, COUNT_OF(heights) - 1)];
    edit.from = random_cell(random, (FrayCell){-1, base - 1, -1}, (FrayCell){WIDTH, base + 13, DEPTH});
    const FrayCell reaches[] = {{7, 0, 0}, {0, 0, 7}, {0, edit.op == FRAY_EDIT_CLEAR ? 4 : 120, 0}, {2, 2, 2}};
    FrayCell reach = reaches[fray_random_int(random, 0, COUNT_OF(reaches) - 1)];
    edit.to = cell_add(edit.from, random_cell(random, (FrayCell){-reach.x, -reach.y, -reach.z}, reach));
    if (fray_random_chance(random, 0.7f)) {
        edit.block.kind = (uint8_t)fray_random_int(random, 0, FRAY_BLOCK_KINDS - 1);
        edit.block.finish = (uint8_t)fray_random_int(random, 0, FRAY_FINISHES - 1);
        edit.block.colour = fray_random_bits(random) >> 8 | 1;
    }
    if (edit.op == FRAY_EDIT_DAMAGE) {
        FrayCell corner = {edit.from.x * 16, edit.from.y * 16, edit.from.z * 16};
        edit.from = edit.to = cell_add(corner, random_cell(random, (FrayCell){0}, (FrayCell){15, 15, 15}));
        edit.radius = fray_random_int(random, 1, 40);
        edit.strength = fray_random_int(random, 0, 220);
        edit.fades = fray_random_chance(random, 0.5f);
    }
    return edit;
}

static void assert_same_blocks(const FrayGrid *grid, const Twin *twin) {
    size_t count = 0;
    for (int i = 0; i < CELLS; i++) {
        FrayBlock block;
        assert_int_equal(fray_grid_block(grid, cell_of(i), &block), twin->solid[i]);
        if (twin->solid[i])
            assert_memory_equal(&block, &twin->blocks[i], sizeof block);
        count += twin->solid[i];
    }
    assert_int_equal(fray_grid_block_count(grid), count);
}

/// Makes the same random edits to a grid and its twin, comparing them after each.
static FrayGrid *grow(uint64_t seed, Twin *twin, uint32_t *fallen) {
    FrayRandom random = {seed};
    FrayGrid *grid = fray_grid_create_flat(WIDTH, DEPTH, 0, &error);
    FrayRubble rubble = {0};
    for (int i = 0; i < CELLS; i++) {
        twin->solid[i] = cell_of(i).y == 0;
        twin->blocks[i] = fray_strata_block(cell_of(i).x, 0, cell_of(i).z);
    }
    for (int step = 0; step < 150; step++) {
        FrayEdit edit = random_edit(&random);
        FrayEditResult result, expected = twin_apply(twin, &edit);
        rubble.runs.count = rubble.blocks.count = 0;
        assert_ok(fray_grid_apply(grid, &edit, &result, seed % 2 ? &rubble : NULL, &error));
        assert_memory_equal(&result, &expected, sizeof result);
        assert_same_blocks(grid, twin);
        uint32_t in_rubble = 0;
        for (size_t i = 0; i < rubble.runs.count; i++)
            in_rubble += (uint32_t)(rubble.runs.items[i].top - rubble.runs.items[i].bottom);
        assert_int_equal(in_rubble, seed % 2 ? result.removed + result.fallen : 0);
        *fallen += result.fallen;
    }
    fray_rubble_free(&rubble);
    return grid;
}

static float twin_trace(const Twin *twin, Vec3 origin, Vec3 direction) {
    const float from[3] = {origin.x, origin.y, origin.z}, along[3] = {direction.x, direction.y, direction.z};
    float nearest = INFINITY;
    for (int i = 0; i < CELLS; i++) {
        const int low[3] = {cell_of(i).x, cell_of(i).y, cell_of(i).z};
        float enters = 0, leaves = twin->solid[i] ? INFINITY : -1;
        for (int axis = 0; axis < 3; axis++) {
            float a = ((float)low[axis] - from[axis]) / along[axis],
                  b = ((float)low[axis] + 1 - from[axis]) / along[axis];
            enters = fmaxf(enters, fminf(a, b));
            leaves = fminf(leaves, fmaxf(a, b));
        }
        nearest = enters < leaves ? fminf(nearest, enters) : nearest;
    }
    return nearest;
}

static void compare_rays(const FrayGrid *grid, const Twin *twin, FrayRandom *random) {
    for (int ray = 0; ray < 60; ray++) {
        Vec3 origin = v3_add(
            cell_as_vector(random_cell(random, (FrayCell){-3, -3, -3}, (FrayCell){WIDTH + 2, HEIGHT + 2, DEPTH + 2})),
            v3_along(v3(0.5f, 0.5f, 0.5f), fray_random_direction(random), 0.4f));
        Vec3 direction =
            ray % 4 ? fray_random_direction(random) : cell_as_vector(fray_side_axes((FraySide)(ray / 4)).normal);
        float expected = twin_trace(twin, origin, direction), reach = fray_random_float(random, 0, 60);
        FrayGridHit hit;
        assert_int_equal(fray_grid_trace(grid, origin, direction, reach, &hit), expected <= reach);
        if (expected > reach)
            continue;
        assert_float_equal(hit.distance, expected, 1e-3);
        assert_true(twin_has(twin, hit.cell));
        assert_true(expected == 0 || (!twin_has(twin, cell_add(hit.cell, hit.normal)) &&
                                      v3_dot(cell_as_vector(hit.normal), direction) < 0));
    }
}

static bool covers(const Twin *twin, FrayCell cell, FraySideAxes axes, int out, int u, int v) {
    cell.x += out * axes.normal.x + u * axes.u.x + v * axes.v.x;
    cell.y += out * axes.normal.y + u * axes.u.y + v * axes.v.y;
    cell.z += out * axes.normal.z + u * axes.u.z + v * axes.v.z;
    return cell.y < 0 || twin_has(twin, cell);
}

static uint32_t twin_shape(const Twin *twin, FrayCell cell, FraySide side) {
    static const int corners[4][2] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}},
                     edges[4][2] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};
    FraySideAxes axes = fray_side_axes(side);
    uint32_t shape = (uint32_t)(cell.x | cell.z << 5 | cell.y << 10) | (uint32_t)side << 17;
    for (int i = 0; i < 4; i++) {
        int u = corners[i][0], v = corners[i][1];
        uint32_t beside = covers(twin, cell, axes, 1, u, 0) + covers(twin, cell, axes, 1, 0, v);
        uint32_t level = beside == 2 ? 3 : beside + covers(twin, cell, axes, 1, u, v);
        shape |= (level & 1) << (20 + i) | level >> 1 << (24 + i);
        shape |= (uint32_t)covers(twin, cell, axes, 0, edges[i][0], edges[i][1]) << (28 + i);
    }
    return shape;
}

static void compare_mesh(const FrayGrid *grid, const Twin *twin, FrayMesher *mesher) {
    FrayChunkMesh mesh;
    assert_ok(fray_mesh_chunk(mesher, grid, 0, 0, 0, &mesh, &error));
    for (FraySide side = 0; side < FRAY_SIDES; side++) {
        size_t next = 0;
        for (int i = 0; i < CELLS; i++) {
            FrayCell cell = cell_of(i);
            cell.y = HEIGHT - 1 - cell.y; // Each column is meshed from the top.
            if (!twin_has(twin, cell) || covers(twin, cell, fray_side_axes(side), 1, 0, 0))
                continue;
            FrayBlock block = twin->blocks[index_of(cell)];
            assert_true(next < mesh.counts[side]);
            FrayFace face = mesh.faces[side][next++];
            assert_int_equal(face.shape, twin_shape(twin, cell, side));
            assert_int_equal(face.paint & 0xfffffff, block.colour | (uint32_t)block.finish << 24);
            assert_int_equal(face.paint >> 28 > 0, block.damage > 0);
        }
        assert_int_equal(next, mesh.counts[side]);
    }
}

// MAP-2, MAP-5
TEST(edits_rays_and_meshes_agree_with_the_twin) {
    static Twin twin;
    FrayMesher *mesher = fray_mesher_create(&error);
    uint32_t fallen = 0;
    for (int seed = 0; seed < rounds(24, 1500); seed++) {
        FrayGrid *grid = grow((uint64_t)seed, &twin, &fallen);
        compare_rays(grid, &twin, &(FrayRandom){(uint64_t)seed});
        compare_mesh(grid, &twin, mesher);
        fray_grid_destroy(grid);
    }
    assert_true(fallen > 1000);
    fray_mesher_destroy(mesher);
}

static FrayEditResult apply(FrayGrid *grid, FrayEditOp op, FrayCell from, FrayCell to, int owner) {
    FrayEditResult result;
    assert_ok(fray_grid_apply(grid, &(FrayEdit){op, from, to, .owner = owner}, &result, NULL, &error));
    return result;
}

/// Eight decks over the whole map, two million runs in all, on one leg at each of two corners.
static FrayGrid *build_decks(void) {
    FrayGrid *grid = fray_grid_create_flat(512, 512, 0, &error);
    for (int y = 10; y < 26; y += 2)
        apply(grid, FRAY_EDIT_FILL, (FrayCell){0, y, 0}, (FrayCell){511, y, 511}, 0);
    apply(grid, FRAY_EDIT_FILL, (FrayCell){0, 1, 0}, (FrayCell){0, 24, 0}, 0);
    apply(grid, FRAY_EDIT_FILL, (FrayCell){511, 1, 511}, (FrayCell){511, 9, 511}, 0);
    return grid;
}

TEST(a_fall_of_millions_is_spread_over_edits) {
    FrayGrid *grid = build_decks();
    size_t standing = fray_grid_block_count(grid);
    apply(grid, FRAY_EDIT_CLEAR, (FrayCell){0, 1, 0}, (FrayCell){0, 1, 0}, 0);
    while (!fray_grid_is_settled(grid))
        apply(grid, FRAY_EDIT_SETTLE, (FrayCell){0}, (FrayCell){0}, 0);
    assert_int_equal(fray_grid_block_count(grid), standing - 1);

    apply(grid, FRAY_EDIT_CLEAR, (FrayCell){511, 1, 511}, (FrayCell){511, 1, 511}, 7);
    int steps = 0;
    for (; !fray_grid_is_settled(grid); steps++) {
        if (steps == 3) { // Life goes on meanwhile: it is dug, and built on.
            apply(grid, FRAY_EDIT_CLEAR, (FrayCell){200, 24, 200}, (FrayCell){203, 24, 203}, 7);
            apply(grid, FRAY_EDIT_PLACE, (FrayCell){100, 25, 100}, (FrayCell){100, 40, 100}, 7);
        }
        FrayEditResult result = apply(grid, FRAY_EDIT_SETTLE, (FrayCell){0}, (FrayCell){0}, 0);
        assert_true(result.fallen < 200000);
        assert_int_equal(result.owner, 7);
    }
    assert_true(steps > 20);
    assert_int_equal(fray_grid_block_count(grid), 512 * 512);
    fray_grid_destroy(grid);
}

TEST(an_edit_marks_just_the_chunks_that_show_it) {
    FrayGrid *grid = fray_grid_create_flat(96, 32, 5, &error);
    uint32_t before = fray_grid_chunk_revision(grid, 0, 0);
    apply(grid, FRAY_EDIT_CLEAR, (FrayCell){32, 5, 9}, (FrayCell){32, 5, 9}, 0);
    assert_int_not_equal(fray_grid_chunk_revision(grid, 0, 0), before);
    assert_int_not_equal(fray_grid_chunk_revision(grid, 1, 0), before);
    assert_int_equal(fray_grid_chunk_revision(grid, 2, 0), before);
    fray_grid_destroy(grid);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(edits_rays_and_meshes_agree_with_the_twin),
        cmocka_unit_test(a_fall_of_millions_is_spread_over_edits),
        cmocka_unit_test(an_edit_marks_just_the_chunks_that_show_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
