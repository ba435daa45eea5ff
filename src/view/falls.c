// Rubble: crumbs from broken blocks, and undermined pieces that drop and burst.
#include "view/view.h"

#include "voxel/grid.h"

#define GRAVITY_MPS2 11.0f
#define CRUMBLE_MPS 7.0f ///< A piece sinks into its own crumbs no faster than this.
#define MAX_CRUMBLING_S 2.2f

enum { MOST_BURSTS = 70, SMALLEST_FALL = 3 };

static const Spray chips = {SPRITE_CRUMB, 4, .speed_mps = 3.6f, .life_s = 1.1f, .radius_m = 0.1f, .weight = 1};
static const Spray chunks = {SPRITE_CRUMB, 3, 6.5f, 150, .life_s = 1.9f, .radius_m = 0.2f, .weight = 1};
static const Spray flour = {SPRITE_PUFF,    1,         .speed_mps = 0.8f, .life_s = 0.7f, .radius_m = 0.25f,
                            .growth = 2.2f, .drag = 2, .opacity = 0.4f};
static const Spray cloud = {
    SPRITE_PUFF,    1, 3.5f, 170, .life_s = 1.7f, .radius_m = 0.6f, .growth = 3, .weight = -0.02f, .drag = 1.6f,
    .opacity = 0.5f};

static Vec3 middle_of(FrayCell cell) {
    return v3_scale(v3_add(cell_as_vector(cell), v3(0.5f, 0.5f, 0.5f)), FRAY_BLOCK_M);
}

static Colour dust_of(Colour colour) {
    return colour_mix(colour, 0xfff8ee, 0.85f);
}

void fall_free(Fall *fall) {
    for (int i = 0; i < fall->chunk_count; i++)
        faces_free(&fall->chunks[i]);
    free(fall->chunks);
    fray_grid_destroy(fall->grid);
    *fall = (Fall){0};
}

/// Copies the fallen runs into a grid of their own, and finds how far they can drop.
static bool gather(Fall *fall, const FrayRubbleRun *runs, size_t count, const FrayRubble *rubble,
                   const FrayGrid *terrain) {
    FrayCell low = {INT16_MAX, INT16_MAX, INT16_MAX}, high = {0};
    int clearance = FRAY_GRID_HEIGHT;
    for (const FrayRubbleRun *run = runs; run < runs + count; run++) {
        low = cell_min(low, (FrayCell){run->x, run->bottom, run->z});
        high = cell_max(high, (FrayCell){run->x, run->top, run->z});
        Column below = grid_column(terrain, run->x, run->z) & column_span_clipped(0, run->bottom);
        clearance = min_int(clearance, run->bottom - column_height(below));
    }
    *fall = (Fall){.grid = fray_grid_create(high.x - low.x + 1, high.z - low.z + 1, NULL),
                   .corner = {low.x, 0, low.z},
                   .bottom_m = (float)low.y * FRAY_BLOCK_M,
                   .top_m = (float)high.y * FRAY_BLOCK_M,
                   .free_drop_m = (float)max_int(clearance, 1) * FRAY_BLOCK_M};
    if (!fall->grid)
        return false;
    for (const FrayRubbleRun *run = runs; run < runs + count; run++)
        fray_grid_put(fall->grid, grid_index(fall->grid, run->x - low.x, run->z - low.z),
                      column_span(run->bottom, run->top), (FrayBlock){0});
    // Only what can be seen needs its colour.
    for (const FrayRubbleRun *run = runs; run < runs + count; run++) {
        int index = grid_index(fall->grid, run->x - low.x, run->z - low.z);
        for (Column seen = grid_exposed(fall->grid, index) & column_span(run->bottom, run->top); seen; seen &= seen - 1)
            if (!fray_grid_put(fall->grid, index, seen & -seen, fray_rubble_block(rubble, run, column_lowest(seen))))
                return false;
    }
    fall->chunks = fray_allocate((size_t)fall->grid->chunks_x * (size_t)fall->grid->chunks_z, sizeof(Faces), NULL);
    fall->chunk_count = fall->chunks ? fall->grid->chunks_x * fall->grid->chunks_z : 0;
    return fall->chunks;
}

static bool start_fall(View *view, const FrayRubbleRun *runs, size_t count, const FrayRubble *rubble) {
    Fall *fall = view->falls;
    while (fall < view->falls + MAX_FALLS && fall->grid)
        fall++;
    if (fall == view->falls + MAX_FALLS)
        return false;
    if (!gather(fall, runs, count, rubble, fray_scene_terrain(view->scene))) {
        fall_free(fall);
        return false;
    }
    for (int i = 0; i < fall->chunk_count; i++)
        view_mesh_chunk(view->mesher, fall->grid, i % fall->grid->chunks_x, i / fall->grid->chunks_x, &fall->chunks[i]);
    fall->axis = v3_from_angles(fray_random_float(&view->particles.random, 0, TAU), 0);
    fall->tipping = 2.2f / (4 + (float)max_int(fall->grid->size_x, fall->grid->size_z) * FRAY_BLOCK_M);
    return true;
}

void falls_observe(View *view, const FrayTerrainChange *change, const FrayRubble *rubble) {
    if (change->run_count == 0)
        return;
    const FrayRubbleRun *runs = rubble->runs.items + change->first_run;
    size_t broken = 0; // Those that fell come last.
    while (broken < change->run_count && !runs[broken].fell)
        broken++;
    bool falls = broken < change->run_count && change->result.fallen >= SMALLEST_FALL &&
                 start_fall(view, runs + broken, change->run_count - broken, rubble);
    size_t crumbled = falls ? broken : change->run_count;
    for (size_t i = 0; i < crumbled; i += crumbled / MOST_BURSTS + 1)
        for (int y = runs[i].bottom; y < runs[i].top; y += (runs[i].top - runs[i].bottom) / 4 + 1) {
            Vec3 point = middle_of((FrayCell){runs[i].x, y, runs[i].z});
            Colour colour = fray_rubble_block(rubble, &runs[i], y).colour;
            particles_spray(&view->particles, &chips, point, V3_UP, colour, 1);
            if (i % 3 == 0)
                particles_spray(&view->particles, &flour, point, V3_UP, dust_of(colour), 1);
        }
}

/// From the fall's own blocks to the world.
static FrayMatrix place_of(const Fall *fall) {
    Vec3 pivot =
        v3((float)fall->grid->size_x * FRAY_BLOCK_M / 2, fall->bottom_m, (float)fall->grid->size_z * FRAY_BLOCK_M / 2);
    Vec3 at = v3_above(v3_along(pivot, cell_as_vector(fall->corner), FRAY_BLOCK_M), -fall->drop_m);
    FrayMatrix tipped = affine_of(at, quat_about(v3_scale(v3_unit(fall->axis), fall->tilt)), v3(1, 1, 1));
    return affine_grown(affine_mul(tipped, affine_move(v3_scale(pivot, -1))), FRAY_BLOCK_M);
}

/// Bursts some of a fall's blocks between two of its own heights.
static void crumble(View *view, const Fall *fall, float from_m, float to_m, int bursts) {
    FrayRandom *random = &view->particles.random;
    FrayMatrix place = place_of(fall);
    Column layers = column_span_clipped(floor_int(from_m / FRAY_BLOCK_M), floor_int(to_m / FRAY_BLOCK_M) + 1);
    for (int tries = bursts * 8; tries > 0 && bursts > 0; tries--) {
        FrayCell cell = {.x = fray_random_int(random, 0, fall->grid->size_x - 1)};
        cell.z = fray_random_int(random, 0, fall->grid->size_z - 1);
        Column cells = grid_column(fall->grid, cell.x, cell.z) & layers;
        if (!cells)
            continue;
        for (int skip = fray_random_int(random, 0, column_count(cells) - 1); skip > 0; skip--)
            cells &= cells - 1;
        cell.y = column_lowest(cells);
        FrayBlock block = {0};
        fray_grid_block(fall->grid, cell, &block);
        Vec3 point = affine_point(&place, v3_add(cell_as_vector(cell), v3(0.5f, 1, 0.5f)));
        particles_spray(&view->particles, &chunks, point, V3_UP, block.colour, 1);
        if (bursts-- % 3 == 0)
            particles_spray(&view->particles, &cloud, point, V3_UP, dust_of(block.colour), 1);
    }
}

static void advance_fall(View *view, Fall *fall, float seconds) {
    fall->speed_mps += GRAVITY_MPS2 * seconds;
    fall->drop_m += fall->speed_mps * seconds;
    fall->tilt += fall->tipping * min_float(fall->speed_mps / 4, 1) * seconds;
    if (fall->drop_m < fall->free_drop_m)
        return;
    size_t blocks = fray_grid_block_count(fall->grid);
    float ground_m = fall->bottom_m + fall->drop_m - fall->free_drop_m;
    int bursts = (int)min_float(2.5f * sqrtf((float)blocks), 3 * MOST_BURSTS);
    if (fall->crumbling_s == 0) {
        Vec3 foot = v3((float)fall->grid->size_x / 2, fall->bottom_m / FRAY_BLOCK_M, (float)fall->grid->size_z / 2);
        FrayMatrix place = place_of(fall);
        view->crashes[view->crash_count++] = (Crash){affine_point(&place, foot), blocks};
    }
    fall->crumbling_s += seconds;
    fall->speed_mps = min_float(fall->speed_mps, CRUMBLE_MPS);
    if (fall->top_m - ground_m > 3 && fall->crumbling_s < MAX_CRUMBLING_S) {
        crumble(view, fall, ground_m, ground_m + FRAY_BLOCK_M, 1 + (int)((float)bursts * 3 * seconds));
        return;
    }
    crumble(view, fall, ground_m, fall->top_m, bursts);
    fall_free(fall);
}

void falls_advance(View *view, float seconds) {
    view->crash_count = 0;
    for (Fall *fall = view->falls; fall < view->falls + MAX_FALLS; fall++)
        if (fall->grid && seconds > 0)
            advance_fall(view, fall, seconds);
}

void falls_draw(View *view, Frame *frame) {
    for (Fall *fall = view->falls; fall < view->falls + MAX_FALLS; fall++)
        for (int i = 0; i < fall->chunk_count; i++)
            frame_add_faces(frame, &fall->chunks[i], place_of(fall), true);
}
