// A plan for a map that came with none: the atlas gives its routes, and the ground along them suggests its works.
#include "arena/bots/brain.h"

#define LONGEST_FLANK 1.5f ///< Times the cost of the cheapest way.

enum { LONGEST_TRAIL = 2048, VIA_SEARCH = 12, WORKS_APART = 20 };

typedef struct Way {
    FrayCell cells[2 * LONGEST_TRAIL];
    int first, last; ///< It grows both ways from the middle.
} Way;

/// The handiest dry place near a point.
static FrayCell find_via(const Arena *arena, const Atlas *atlas, FrayCell near) {
    FrayCell best = arena->layout.bases[0].flag;
    int least = INT32_MAX;
    for (int v = -VIA_SEARCH; v <= VIA_SEARCH; v += 3)
        for (int u = -VIA_SEARCH; u <= VIA_SEARCH; u += 3) {
            FrayCell at = {clamp_int(near.x + u, 0, FRAY_MAP_SIDE - 1), 0, clamp_int(near.z + v, 0, FRAY_MAP_SIDE - 1)};
            at.y = layout_floor(&arena->layout, world_terrain(&arena->world), at.x, at.z);
            int cost = atlas_cost(atlas, 0, at) + atlas_cost(atlas, 1, at) + abs(u) + abs(v);
            if (cost < least) {
                least = cost;
                best = at;
            }
        }
    return best;
}

/// As far to one side of the middle as is dry and not too long a way round, so that teams on different routes pass
/// out of each other's sight. `side` is -1 or 1, or 0 for the straight way.
static FrayCell find_flank(const Arena *arena, const Atlas *atlas, int side) {
    static const float swings[] = {0.5f, 0.4f, 0.3f, 0.22f}; // Of the distance between the bases.
    const Base *bases = arena->layout.bases;
    Vec3 home = cell_centre(bases[0].flag), away = cell_centre(bases[1].flag);
    Vec3 middle = v3_lerp(home, away, 0.5f), aside = v3_cross(v3_sub(away, home), V3_UP);
    float most = LONGEST_FLANK * (float)atlas_cost(atlas, 0, bases[1].flag);
    FrayCell via = {0};
    for (int i = 0; i < COUNT_OF(swings); i++) {
        via = find_via(arena, atlas, cell_at(v3_along(middle, aside, (float)side * swings[i])));
        if (via.y > 1 && (float)(atlas_cost(atlas, 0, via) + atlas_cost(atlas, 1, via)) <= most)
            break;
    }
    return via;
}

static void trace_way(const Arena *arena, const Atlas *atlas, FrayCell via, Way *way) {
    way->first = way->last = LONGEST_TRAIL;
    way->cells[LONGEST_TRAIL] = via;
    for (FrayCell at = via; way->first > 1 && atlas_descend(atlas, 0, &at);)
        way->cells[--way->first] = at;
    for (FrayCell at = via; way->last < 2 * LONGEST_TRAIL - 2 && atlas_descend(atlas, 1, &at);)
        way->cells[++way->last] = at;
    way->cells[--way->first] = arena->layout.bases[0].flag;
    way->cells[++way->last] = arena->layout.bases[1].flag;
}

static bool is_apart(const Plan *plan, const Work *work) {
    for (const Work *other = plan->works; other < plan->works + plan->work_count; other++)
        if (v3_distance(cell_as_vector(other->from), cell_as_vector(work->from)) < WORKS_APART)
            return false;
    return true;
}

/// The first of a kind that fits, going from a team's own end. Ramps and tunnels head for the enemy's base.
static void find_work(Arena *arena, const Way *way, int team, WorkKind kind) {
    Plan *plan = &arena->plan;
    int length = way->last - way->first;
    for (int step = length / 5; step < length * (kind == WORK_BRIDGE ? 2 : 4) / 5 && plan->work_count < MAX_WORKS;
         step++) {
        FrayCell at = way->cells[team ? way->last - step : way->first + step];
        Vec3 onward = cell_as_vector(cell_sub(arena->layout.bases[!team].flag, at));
        FrayCell heading = axis_toward(kind == WORK_BRIDGE ? v3_right_of(v3_yaw(onward)) : onward);
        Work work;
        if (work_fit(world_terrain(&arena->world), kind, cell_along(at, heading, kind == WORK_BRIDGE ? -10 : 0),
                     heading, &work) &&
            is_apart(plan, &work)) {
            work.team = team;
            plan->works[plan->work_count++] = work;
            return;
        }
    }
}

bool survey_plan(Arena *arena, const Atlas *atlas, FrayError *error) {
    static const int sides[] = {0, -1, 1};
    Way *way = FRAY_NEW(Way, error);
    for (int r = 0; way && r < COUNT_OF(sides); r++) {
        Route *route = &arena->plan.routes[arena->plan.route_count++];
        trace_way(arena, atlas, find_flank(arena, atlas, sides[r]), way);
        for (int i = 0; i < ROUTE_POINTS; i++)
            route->points[i] = way->cells[way->first + (way->last - way->first) * i / LEGS];
        for (int i = 0; i < TEAMS * (r == 0 ? 3 : 2); i++)
            find_work(arena, way, i % TEAMS, (WorkKind)(i / TEAMS));
    }
    free(way);
    return arena->plan.route_count > 0;
}
