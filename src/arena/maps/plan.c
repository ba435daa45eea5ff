// Plans are drawn for one side, and turned half round for the other, so no seed can favour a team.
#include "arena/maps/plan.h"

#include "base/memory.h"
#include "fray/formats.h"

enum { MIDDLE = FRAY_MAP_SIDE / 2, HALF_POINTS = ROUTE_POINTS / 2, GATE = 26, BRIDGE_HALF = 13 };

FrayCell plan_turned(FrayCell cell) {
    return (FrayCell){FRAY_MAP_SIDE - 1 - cell.x, cell.y, FRAY_MAP_SIDE - 1 - cell.z};
}

/// x and z are from the middle of the map.
static FrayCell at(int x, int y, int z) {
    return (FrayCell){MIDDLE + x, y, MIDDLE + z};
}

/// A route that is its own opposite.
static void add_crossing(Plan *plan, const FrayCell half[HALF_POINTS]) {
    Route *route = &plan->routes[plan->route_count++];
    for (int i = 0; i < HALF_POINTS; i++) {
        route->points[i] = half[i];
        route->points[LEGS - i] = plan_turned(half[i]);
    }
}

static void add_flanks(Plan *plan, Route flank) {
    flank.points[LEGS] = plan_turned(flank.points[0]);
    plan->routes[plan->route_count++] = flank;
    for (int i = 0; i < ROUTE_POINTS; i++)
        plan->routes[plan->route_count].points[LEGS - i] = plan_turned(flank.points[i]);
    plan->route_count++;
}

/// With the other team's copies after them, so that tiers stay together.
static void add_works(Plan *plan, const Work *works, int count) {
    for (int i = 0; i < 2 * count; i++) {
        Work work = works[i % count];
        plan->works[plan->work_count++] =
            i < count ? work
                      : (Work){work.kind, !work.team, plan_turned(work.from), plan_turned(work.to), work.is_upper};
    }
}

static void add_tunnel(Plan *plan, FrayCell middle, int half) {
    add_works(plan,
              &(Work){WORK_TUNNEL, 0, cell_sub(middle, (FrayCell){half, 0, 0}),
                      .to = cell_add(middle, (FrayCell){half, 0, 0})},
              1);
}

/// Each team climbs a mesa from its own end: first onto the ledge, and from there by a longer ramp to the top.
static void add_mesa_ramps(Plan *plan, FrayCell mesa) {
    for (int team = 0; team < FRAY_MAP_TEAMS; team++) {
        int side = team ? 1 : -1;
        const Work tiers[] = {{WORK_RAMP, team, cell_add(mesa, (FrayCell){side * (LEDGE_HALF + 6), 0, 0}),
                               .to = cell_add(mesa, (FrayCell){side * (LEDGE_HALF + 1), LEDGE_RISE - 1, 0})},
                              {WORK_RAMP, team, cell_add(mesa, (FrayCell){side * (MESA_HALF + 9), LEDGE_RISE, 0}),
                               cell_add(mesa, (FrayCell){side * (MESA_HALF + 1), MESA_RISE - 1, 0}), .is_upper = true}};
        add_works(plan, tiers, COUNT_OF(tiers));
    }
}

Landforms plan_island(Plan *plan, FrayRandom *random) {
    const int y = ISLAND_GROUND;
    int base = fray_random_int(random, 112, 132), bridge = fray_random_int(random, 50, 56);
    int ridge_x = fray_random_int(random, -60, -46), ridge_z = fray_random_int(random, 70, 84);
    int mesa_x = fray_random_int(random, 24, 42), mesa_z = fray_random_int(random, 68, 86);
    int swing = fray_random_int(random, -8, 14), rise = fray_random_int(random, 0, 3);
    FrayCell flag = at(-base, y, 0);
    Landforms marks = {at(ridge_x, y, -ridge_z), at(mesa_x, y, -mesa_z)};
    *plan = (Plan){0};
    add_crossing(plan, (FrayCell[]){flag, at(GATE - base, y, 0), at(46 - base, y, 0), at(-bridge, y, 0), at(-36, y, 0),
                                    at(-10, y, 0)});
    add_flanks(plan,
               (Route){{flag, at(-base, y, -GATE), at(18 - base, y + rise, -52 - swing), at(ridge_x - 14, y, -ridge_z),
                        at(ridge_x + 14, y, -ridge_z),
                        at((ridge_x + mesa_x - 16) / 2, y + 3 - rise, -(ridge_z + mesa_z) / 2 - swing / 2),
                        at(mesa_x - 30, y, -mesa_z), at(mesa_x, y + MESA_RISE, -mesa_z), at(mesa_x + 30, y, -mesa_z),
                        at(base - 18, y + rise, swing / 2 - 56), at(base - 1, y, -GATE)}});
    if (fray_random_chance(random, 0.5f)) // It winds through the hall from the side.
        add_crossing(plan, (FrayCell[]){flag, at(46 - base, y, 0), at(-62, y, -30), at(-28, y, -43), at(0, y, -42),
                                        at(0, y, -10)});
    add_tunnel(plan, marks.ridge, RIDGE_HALF + 2);
    add_mesa_ramps(plan, marks.mesa);
    add_works(plan,
              &(Work){WORK_BRIDGE, 0, at(-bridge, y + DECK_RISE, BRIDGE_HALF),
                      .to = at(-bridge, y + DECK_RISE, -BRIDGE_HALF)},
              1);
    return marks;
}

void plan_fortress(Plan *plan, FrayRandom *random) {
    const int y = FORTRESS_FLOOR;
    int base = fray_random_int(random, 68, 78), wind = fray_random_int(random, -7, 7);
    int near = fray_random_int(random, 36, 44), far = fray_random_int(random, 36, 44);
    int plug = fray_random_int(random, -30, -22);
    FrayCell flag = at(-base, y, 0), corner = at(-base - 34, 0, -62);
    *plan = (Plan){.hull = {corner, plan_turned(cell_add(corner, (FrayCell){0, 33, 0}))}};
    add_crossing(plan, (FrayCell[]){flag, at(22 - base, y, 0), at(-38, y, wind), at(-27, y, -wind), at(-17, y, 0),
                                    at(-5, y, 0)});
    add_flanks(plan,
               (Route){{flag, at(-base, y, -22), at(12 - base, y, -near), at(plug - 16, y, -near),
                        at(plug + 16, y, -near), at(4, y + 1, -43), at(18, y + 2, wind - far), at(32, y + 1, -far),
                        at(46, y, -far - wind / 2), at(base - 12, y, -far), at(base - 1, y, -22)}});
    if (fray_random_chance(random, 0.5f))
        add_crossing(plan, (FrayCell[]){flag, at(18 - base, y, -12), at(-36, y, -22), at(-16, y, -25), at(0, y, -22),
                                        at(0, y, -5)});
    add_tunnel(plan, at(plug, y, -near), 8);
}

Waypost plan_nearest(const Plan *plan, int route, Vec3 point) {
    Waypost best = {.aside = INFINITY};
    for (int r = max_int(route, 0); r < (route < 0 ? plan->route_count : route + 1); r++)
        for (int leg = 0; leg < LEGS; leg++) {
            Vec3 from = cell_as_vector(plan->routes[r].points[leg]),
                 span = v3_sub(cell_as_vector(plan->routes[r].points[leg + 1]), from);
            float x = point.x - from.x, z = point.z - from.z;
            float share = saturate((x * span.x + z * span.z) / max_float(span.x * span.x + span.z * span.z, 1));
            x -= span.x * share;
            z -= span.z * share;
            if (x * x + z * z < best.aside)
                best = (Waypost){r, leg, v3_along(from, span, share), x * x + z * z};
        }
    best.aside = sqrtf(best.aside);
    return best;
}
