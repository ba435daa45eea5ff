// MODE-FORT's map: one great cake in a chocolate shell, with caves cut along its routes.
#include "arena/maps/island.h"

#include "arena/maps/baker.h"

enum { BASE_RADIUS = 23, HALL_RADIUS = 17, VAULT = 14 };

#define SHELL ((Flavour){.finish = FRAY_FINISH_GLAZE, .colour = 0x4a2616})

static void cut_chamber(Baker *baker, FrayCell middle, float radius, int height, uint32_t icing) {
    bake_cylinder(baker, cell_sub(middle, (FrayCell){0, 1, 0}), radius, 1,
                  (Flavour){.finish = FRAY_FINISH_ICING, .colour = icing});
    for (int y = 0; y < height; y++)
        bake_cylinder(baker, cell_add(middle, (FrayCell){0, y, 0}),
                      radius * sqrtf(1 - powf((float)y / (float)height, 3)), 1, AIR);
}

/// The stretch where a tunnel is planned is left solid.
static bool is_plugged(const Plan *plan, FrayCell cell) {
    for (const Work *work = plan->works; work < plan->works + plan->work_count; work++)
        if (abs(cell.z - work->from.z) < 6 && abs(2 * cell.x - work->from.x - work->to.x) < work_length(work) + 4)
            return true;
    return false;
}

/// Visits each block's length of the routes.
static void follow_routes(Baker *baker, const Plan *plan, void (*visit)(Baker *baker, FrayCell cell, int step)) {
    for (int i = 0; i < plan->route_count * LEGS; i++) {
        const FrayCell *ends = &plan->routes[i / LEGS].points[i % LEGS];
        Vec3 from = cell_as_vector(ends[0]), to = cell_as_vector(ends[1]);
        for (int step = 0, steps = round_int(v3_distance(from, to)); step < steps; step++) {
            Vec3 point = v3_lerp(from, to, (float)step / (float)steps);
            FrayCell cell = {round_int(point.x), round_int(point.y), round_int(point.z)};
            if (!is_plugged(plan, cell))
                visit(baker, cell, step);
        }
    }
}

static void cut_passage(Baker *baker, FrayCell cell, int step) {
    float radius = 3.9f + 0.5f * sinf((float)step * 0.5f);
    for (int y = 0; y < 7; y++)
        bake_cylinder(baker, cell_add(cell, (FrayCell){0, y, 0}), radius - max_float((float)y - 3.5f, 0), 1, AIR);
}

static void furnish_passage(Baker *baker, FrayCell cell, int step) {
    if (step % 7 == 3)
        bake_lamp(baker, cell, step % 2 ? 0xffd27a : 0x8ff0ff);
    while (cell.y > 1 && !fray_grid_is_solid(baker->grid, cell))
        cell.y--;
    for (int i = 0; i < 9; i++) {
        FrayCell slab = cell_add(cell, (FrayCell){i % 3 - 1, 0, i / 3 - 1});
        if (fray_grid_is_solid(baker->grid, slab))
            bake_box(baker, slab, slab, PAVING);
    }
}

/// Lamps in the vault, and striped pillars under it.
static void furnish_chamber(Baker *baker, FrayCell middle, float radius, int pillars) {
    for (int i = 0; i < 12; i++) {
        Vec3 out = v3_scale(v3_from_angles(TAU * (float)i / 12, 0), radius * (i % 2 ? 0.85f : 0.45f));
        bake_lamp(baker, cell_add(middle, (FrayCell){round_int(out.x), 0, round_int(out.z)}), 0xffd27a);
    }
    for (int i = 0; i < pillars; i++) {
        Vec3 out = v3_scale(v3_from_angles(PI / 4 + TAU * (float)i / 4, 0), radius * 0.62f);
        for (int y = 0; y < VAULT; y++)
            bake_cylinder(baker, cell_add(middle, (FrayCell){round_int(out.x), y, round_int(out.z)}), 1.5f, 1,
                          (Flavour){FRAY_FINISH_GLAZE, y & 2 ? 0xe8283c : 0xfff8ec, .by_team = (y & 2) && pillars > 2});
    }
}

bool fortress_generate(uint32_t seed, FrayMap *map, Plan *plan, FrayError *error) {
    *map = (FrayMap){.grid = fray_grid_create_flat(FRAY_MAP_SIDE, FRAY_MAP_SIDE, 0, error)};
    if (!map->grid)
        return false;
    Baker baker = {.grid = map->grid, .random = {seed}, .error = error};
    plan_fortress(plan, &baker.random);
    FrayCell low = plan->hull.low, high = plan->hull.high, flag = plan->routes[0].points[0];
    FrayCell hall = {FRAY_MAP_SIDE / 2, flag.y, FRAY_MAP_SIDE / 2}, grotto = plan->routes[1].points[7];
    low.y = 1;
    bake_box(&baker, low, high, (Flavour){0});
    bake_box(&baker, (FrayCell){low.x, high.y - 1, low.z}, high, SHELL);
    bake_box(&baker, low, (FrayCell){low.x + 1, high.y, high.z}, SHELL);
    bake_box(&baker, low, (FrayCell){high.x, high.y, low.z + 1}, SHELL);
    cut_chamber(&baker, flag, BASE_RADIUS, VAULT, ICING_VANILLA);
    cut_chamber(&baker, hall, HALL_RADIUS, VAULT + 2, ICING_STRAWBERRY);
    cut_chamber(&baker, grotto, 11, 10, 0x9fe6c4);
    follow_routes(&baker, plan, cut_passage);
    follow_routes(&baker, plan, furnish_passage);
    furnish_chamber(&baker, flag, BASE_RADIUS, 4);
    furnish_chamber(&baker, hall, HALL_RADIUS, 2);
    bake_dais(&baker, flag);
    bake_strawberry(&baker, cell_add(grotto, (FrayCell){0, 0, -9}));
    return baker_finish(&baker, seed, flag, "Deep", map);
}
