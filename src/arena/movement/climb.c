// STANCE-5. A jump rises 1.3 m and the hands take an edge 1.15 m above the feet, which makes four blocks.
#include "arena/movement/motion.h"

#define HIGHEST_EDGE_M 1.15f
#define GRASP_M 0.15f
#define OVER_THE_EDGE_M 0.24f
#define FASTEST_CATCH_MPS 7.0f
#define LOWEST_LOOK (-50 * DEGREES) ///< Whoever looks at their feet is building under them.

/// The height of an edge within reach, or 0.
static float find_edge(const FrayGrid *terrain, Vec3 feet, Vec3 wall) {
    for (int layer = cell_at(feet).y + 1; (float)layer * FRAY_BLOCK_M <= feet.y + HIGHEST_EDGE_M; layer++) {
        Vec3 level = v3(feet.x, (float)layer * FRAY_BLOCK_M, feet.z), over = v3_along(level, wall, GRASP_M);
        if (!body_fits(terrain, level, BODY_LYING_M))
            break;
        if (body_fits(terrain, over, BODY_LYING_M) && !body_fits(terrain, v3_above(over, -0.1f), BODY_LYING_M))
            return level.y;
    }
    return 0;
}

static bool lets_go(const Motion *motion, Vec3 wall) {
    return holds(motion, BUTTON_CROUCH) || v3_dot(motion->wish, wall) < -0.3f;
}

static Vec3 wall_at(float heading) {
    Vec3 wall = v3_from_angles(heading, 0);
    return v3(roundf(wall.x), 0, roundf(wall.z));
}

float mover_edge_m(const Mover *mover, const FrayGrid *terrain) {
    return find_edge(terrain, mover->position, wall_at(mover->heading));
}

void try_to_climb(Motion *motion) {
    Mover *mover = motion->mover;
    if (mover->grounded || !is_within(mover->velocity.y, -FASTEST_CATCH_MPS, 0.3f) || mover->stagger_ticks > 0 ||
        motion->command->pitch < LOWEST_LOOK || !(mover->has_jumped || holds(motion, BUTTON_JUMP)))
        return;
    float heading = wrap_angle(roundf(motion->command->yaw / (PI / 2)) * (PI / 2));
    Vec3 wall = wall_at(heading);
    if (lets_go(motion, wall) || !(holds(motion, BUTTON_JUMP) || v3_dot(motion->wish, wall) > 0.5f) ||
        find_edge(motion->terrain, mover->position, wall) == 0)
        return;
    mover_take_stance(mover, STANCE_CLIMB);
    mover->heading = heading;
    mover->has_jumped = mover->is_braced = false;
}

static void top_out(Motion *motion, Vec3 wall, float edge_m) {
    Mover *mover = motion->mover;
    Vec3 before = mover->position;
    mover->position.y = edge_m;
    slide(motion->terrain, mover, wall.x != 0 ? X : Z, (wall.x + wall.z) * OVER_THE_EDGE_M);
    motion->outcome.stepped = v3_sub(mover->position, before);
    mover->velocity = v3(0, 0, 0);
    mover->grounded = true;
    mover->lingers = false;
    mover_take_stance(mover, tallest_stance(motion->terrain, mover->position));
}

void climb(Motion *motion) {
    Mover *mover = motion->mover;
    Vec3 wall = wall_at(mover->heading), side = v3(-wall.z, 0, wall.x), feet = mover->position;
    float edge_m = find_edge(motion->terrain, feet, wall), sideways = v3_dot(motion->wish, side);
    float speed = stance_defs[STANCE_CLIMB].speed * motion->pace.jog * FULL_SPEED_MPS;
    mover->peak_m = feet.y;
    if (edge_m == 0 || lets_go(motion, wall) || mover->stagger_ticks > 0) {
        mover_take_stance(mover, tallest_stance(motion->terrain, feet));
        return;
    }
    mover->roof_m = edge_m + stance_defs[tallest_stance(motion->terrain, v3(feet.x, edge_m, feet.z))].height_m;
    bool shuffles = fabsf(sideways) > 0.75f;
    mover->velocity = shuffles ? v3_scale(side, copysignf(speed, sideways)) : v3(0, speed, 0);
    Vec3 next = v3_along(feet, mover->velocity, TICK_S);
    if (!shuffles && next.y >= edge_m - 0.01f)
        top_out(motion, wall, edge_m);
    else if (body_fits(motion->terrain, next, clamp(mover->roof_m - next.y, BODY_LYING_M, BODY_STANDING_M)) &&
             find_edge(motion->terrain, next, wall) > 0)
        mover->position = next;
    else
        mover->velocity = v3(0, 0, 0);
}
