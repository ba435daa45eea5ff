// What a map is made for (GEN-2): routes between the bases, and the works that bots will make along them.
#pragma once

#include "base/random.h"
#include "voxel/cells.h"

enum { MAX_ROUTES = 4, ROUTE_POINTS = 12, LEGS = ROUTE_POINTS - 1, MAX_WORKS = 24, MAX_WILD_PLANTS = 12 };

/// From Orange's flag to Blueberry's, in cells for the feet.
typedef struct Route {
    FrayCell points[ROUTE_POINTS];
} Route;

typedef enum WorkKind { WORK_RAMP, WORK_TUNNEL, WORK_BRIDGE } WorkKind;

/// It runs along x or z: from a ramp's lowest block to its highest, or along a tunnel's floor or a bridge's deck.
typedef struct Work {
    WorkKind kind;
    int team; ///< That will make it.
    FrayCell from, to;
    bool is_upper; ///< It stands on the ledge that the work before it leads to.
} Work;

/// How far over the ground a sky bridge's deck is, and how far back its ramp begins.
enum { DECK_RISE = 8, DECK_APPROACH = 12 };

typedef struct Plan {
    Route routes[MAX_ROUTES];
    int route_count; ///< 0 for a loaded map, until the director has surveyed it.
    Work works[MAX_WORKS];
    int work_count;
    FrayCell wild_plants[MAX_WILD_PLANTS];
    int wild_count;
    CellBox hull; ///< Of a fortress; otherwise all zero.
} Plan;

/// The landmarks that an island's plan calls for, on one side of it. The other side has them turned half round.
typedef struct Landforms {
    FrayCell ridge, mesa; ///< Their middles, at ground level.
} Landforms;

enum { ISLAND_GROUND = 13, FORTRESS_FLOOR = 9 };
enum { RIDGE_HALF = 6, LEDGE_HALF = 19, LEDGE_RISE = 4, MESA_HALF = 7, MESA_RISE = 11 };

Landforms plan_island(Plan *plan, FrayRandom *random);
void plan_fortress(Plan *plan, FrayRandom *random);

/// A place along a route.
typedef struct Waypost {
    int route, leg;
    Vec3 point;  ///< In blocks.
    float aside; ///< The level distance to it, in blocks.
} Waypost;

/// The nearest to a point in blocks, on one route or, with -1, on any.
Waypost plan_nearest(const Plan *plan, int route, Vec3 point);

/// The same cell on the other side of the map.
FrayCell plan_turned(FrayCell cell);

static inline bool plan_has_hull(const Plan *plan) {
    return plan->hull.high.y > 0;
}

/// One step along a work.
static inline FrayCell work_way(const Work *work) {
    FrayCell span = cell_sub(work->to, work->from);
    return (FrayCell){(span.x > 0) - (span.x < 0), 0, (span.z > 0) - (span.z < 0)};
}

static inline int work_length(const Work *work) {
    return abs(work->to.x - work->from.x) + abs(work->to.z - work->from.z);
}
