#include "sandbox/monsters/flow.h"

#include "base/memory.h"

#include <string.h>

#define KNEE_M 1.8f ///< What is lower is hopped.
#define SKY_M 950.0f

enum { FIRST_SURVEY_A_TICK = 400, SURVEY_A_TICK = 160, STALE_TICKS = 30, FRESH_TICKS = 10, LOOK_AHEAD = 3 };

static const int ways[4][2] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};

static int cell_of(float metres) {
    return floor_int(metres / FLOW_CELL_M);
}

static Vec3 middle_of(int x, int z, float y) {
    return v3(((float)x + 0.5f) * FLOW_CELL_M, y, ((float)z + 0.5f) * FLOW_CELL_M);
}

static int index_of(int x, int z) {
    return (int)((unsigned)z % FLOW_SIDE * FLOW_SIDE + (unsigned)x % FLOW_SIDE);
}

static bool is_in_window(const Flow *flow, int x, int z) {
    return (unsigned)(x - flow->middle_x + FLOW_SIDE / 2) < FLOW_SIDE &&
           (unsigned)(z - flow->middle_z + FLOW_SIDE / 2) < FLOW_SIDE;
}

/// One that has not been surveyed is open.
static FlowCell cell_at(const Flow *flow, int x, int z) {
    FlowCell cell = flow->cells[index_of(x, z)];
    return cell.x == x && cell.z == z ? cell : (FlowCell){0};
}

/// A way is open if it is clear at the knee, as through a breach, or clear above a low building.
static FlowCell survey(const FrayScene *scene, int x, int z) {
    FrayHit hit;
    FlowCell cell = {
        (int16_t)x, (int16_t)z,
        .is_tall = fray_scene_trace_firm(scene, middle_of(x, z, SKY_M), v3(0, -1, 0), SKY_M - LOW_BUILDING_M, &hit)};
    for (int axis = 0; axis < 2; axis++) {
        Vec3 way = v3((float)ways[axis][0], 0, (float)ways[axis][1]);
        cell.is_closed[axis] =
            fray_scene_trace_firm(scene, middle_of(x, z, KNEE_M), way, FLOW_CELL_M, &hit) &&
            (cell.is_tall || fray_scene_trace_firm(scene, middle_of(x, z, LOW_BUILDING_M), way, FLOW_CELL_M, &hit));
    }
    return cell;
}

static bool is_open(const Flow *flow, int x, int z, int way) {
    int to_x = x + ways[way][0], to_z = z + ways[way][1];
    FlowCell near = cell_at(flow, way < 2 ? x : to_x, way < 2 ? z : to_z);
    return !near.is_closed[way % 2];
}

/// With the prey on a roof, the search first spreads over its building and down the walls.
static void search(Flow *flow, bool is_on_a_roof) {
    struct {
        int16_t x, z;
        bool is_on_its_roof;
    } queue[FLOW_CELLS];
    memset(flow->steps, 0, sizeof flow->steps);
    queue[0].x = (int16_t)flow->middle_x;
    queue[0].z = (int16_t)flow->middle_z;
    queue[0].is_on_its_roof = is_on_a_roof;
    flow->steps[index_of(flow->middle_x, flow->middle_z)] = 1;
    for (int next = 0, end = 1; next < end; next++)
        for (int way = 0; way < 4; way++) {
            int x = queue[next].x + ways[way][0], z = queue[next].z + ways[way][1];
            if (!is_in_window(flow, x, z) || flow->steps[index_of(x, z)] ||
                !(queue[next].is_on_its_roof || is_open(flow, queue[next].x, queue[next].z, way)))
                continue;
            flow->steps[index_of(x, z)] = (uint16_t)(flow->steps[index_of(queue[next].x, queue[next].z)] + 1);
            queue[end].x = (int16_t)x;
            queue[end].z = (int16_t)z;
            queue[end++].is_on_its_roof = queue[next].is_on_its_roof && cell_at(flow, x, z).is_tall;
        }
    flow->age_ticks = 0;
}

void flow_tick(Flow *flow, const FrayScene *scene, Vec3 prey_feet) {
    int x = cell_of(prey_feet.x), z = cell_of(prey_feet.z);
    bool has_moved = x != flow->middle_x || z != flow->middle_z;
    if (++flow->age_ticks >= (has_moved ? FRESH_TICKS : STALE_TICKS) || flow->surveyed == 0) {
        flow->middle_x = x;
        flow->middle_z = z;
        search(flow, prey_feet.y > KNEE_M);
    }
    for (int left = flow->surveyed < FLOW_CELLS ? FIRST_SURVEY_A_TICK : SURVEY_A_TICK; left > 0; left--) {
        int low_x = flow->middle_x - FLOW_SIDE / 2, low_z = flow->middle_z - FLOW_SIDE / 2;
        x = low_x + (int)((unsigned)(flow->surveyed - low_x) % FLOW_SIDE);
        z = low_z + (int)((unsigned)(flow->surveyed / FLOW_SIDE - low_z) % FLOW_SIDE);
        flow->cells[index_of(x, z)] = survey(scene, x, z);
        flow->surveyed = flow->surveyed + 1 < 2 * FLOW_CELLS ? flow->surveyed + 1 : FLOW_CELLS;
    }
}

static int steps_at(const Flow *flow, int x, int z) {
    return is_in_window(flow, x, z) ? flow->steps[index_of(x, z)] : 0;
}

/// Of the ways down, the one that points most nearly at the prey; or -1. From a cell with no way, any that has one.
static int way_down(const Flow *flow, int x, int z, Vec3 toward) {
    int best = -1, here = steps_at(flow, x, z);
    float most = -INFINITY;
    for (int way = 0; way < 4; way++) {
        int there = steps_at(flow, x + ways[way][0], z + ways[way][1]);
        float score = (float)ways[way][0] * toward.x + (float)ways[way][1] * toward.z;
        if (there > 0 && (here == 0 || there == here - 1) && score > most) {
            best = way;
            most = score;
        }
    }
    return best;
}

Vec3 flow_waypoint(const Flow *flow, Vec3 from, Vec3 prey_feet) {
    int x = cell_of(from.x), z = cell_of(from.z);
    for (int i = 0; i < LOOK_AHEAD; i++) {
        int way = way_down(flow, x, z, v3_sub(prey_feet, middle_of(x, z, 0)));
        if (way < 0)
            return prey_feet;
        x += ways[way][0];
        z += ways[way][1];
    }
    return middle_of(x, z, 0);
}
