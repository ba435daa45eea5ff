// The way to the prey from everywhere near it (MON-14): a window of cells that follows it over the map.
#pragma once

#include "base/maths.h"
#include "fray/scene.h"

enum { FLOW_SIDE = 128, FLOW_CELLS = FLOW_SIDE * FLOW_SIDE };

#define FLOW_CELL_M 5.1f
#define LOW_BUILDING_M 12.0f ///< What is no higher is crossed.

typedef struct FlowCell {
    int16_t x, z; ///< Which cell of the map it was last surveyed for.
    bool is_tall;
    bool is_closed[2]; ///< Towards +x and +z.
} FlowCell;

/// Cells wrap round, so that the window moves without copying.
typedef struct Flow {
    FlowCell cells[FLOW_CELLS];
    uint16_t steps[FLOW_CELLS]; ///< From the prey, counting from 1; or 0 if there is no way.
    int middle_x, middle_z;
    int surveyed; ///< Cells are surveyed in turn, for ever, which is how the field learns of damage.
    int age_ticks;
} Flow;

/// Once a tick, while anything needs it.
void flow_tick(Flow *flow, const FrayScene *scene, Vec3 prey_feet);

/// A point some cells down the field; or the prey itself, from where the field does not reach.
Vec3 flow_waypoint(const Flow *flow, Vec3 from, Vec3 prey_feet);
