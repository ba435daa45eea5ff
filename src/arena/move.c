#include "arena/move.h"

#define ACCELERATION_MPS2 20.0f
#define AIR_AGILITY 0.2f
#define JUMP_M 1.3f
#define MAX_FALL_MPS 60.0f
#define SEA_SPEED 0.34f
#define SPRINT_CONE (26 * DEGREES)

/// A body may sink this far into a block before it counts as inside, which absorbs rounding.
#define SKIN_M 0.002f

typedef enum Axis { X, Y, Z } Axis;

/// A tick of movement under way.
typedef struct Motion {
    Mover *mover;
    const Command *command;
    const FrayGrid *terrain;
    Pace pace;
    Vec3 wish; ///< Level, and at most 1 long.
    MoveOutcome outcome;
} Motion;

static float *part(Vec3 *vector, Axis axis) {
    return axis == X ? &vector->x : axis == Y ? &vector->y : &vector->z;
}

static Vec3 shifted(Vec3 point, Axis axis, float distance) {
    *part(&point, axis) += distance;
    return point;
}

static void body_cells(Vec3 feet, float height, FrayCell *low, FrayCell *high) {
    const float radius = BODY_RADIUS_M - SKIN_M;
    *low = cell_at(v3_add(feet, v3(-radius, SKIN_M, -radius)));
    *high = cell_at(v3_add(feet, v3(radius, height - SKIN_M, radius)));
}

void mover_cells(const Mover *mover, FrayCell *low, FrayCell *high) {
    body_cells(mover->position, mover_height(mover), low, high);
}

static bool fits(const FrayGrid *terrain, Vec3 feet, float height) {
    FrayCell low, high;
    body_cells(feet, height, &low, &high);
    Column cells = column_span_clipped(low.y, high.y + 1);
    for (int z = low.z; z <= high.z; z++)
        for (int x = low.x; x <= high.x; x++)
            if (!grid_contains(terrain, x, z) || (solid_column(terrain, x, z) & cells))
                return false;
    return low.y >= 0;
}

/// Moves along one axis, in hops too short to pass through a block, and stops flush with what is in the way.
static bool slide(const FrayGrid *terrain, Mover *mover, Axis axis, float distance) {
    float height = mover_height(mover);
    while (distance != 0) {
        float hop = clamp(distance, -FRAY_BLOCK_M / 2, FRAY_BLOCK_M / 2);
        Vec3 next = shifted(mover->position, axis, hop);
        if (!fits(terrain, next, height)) {
            float lead = axis != Y ? copysignf(BODY_RADIUS_M, hop) : hop > 0 ? height : 0;
            float edge = (*part(&next, axis) + lead) / FRAY_BLOCK_M;
            *part(&next, axis) = (hop > 0 ? floorf(edge) : ceilf(edge)) * FRAY_BLOCK_M - lead;
            if (fits(terrain, next, height))
                mover->position = next;
            return false;
        }
        mover->position = next;
        distance -= hop;
    }
    return true;
}

static void scale_speed(Mover *mover, float factor) {
    mover->velocity.x *= factor;
    mover->velocity.z *= factor;
}

static void jump(Motion *motion) {
    motion->mover->velocity.y = sqrtf(2 * GRAVITY_MPS2 * JUMP_M);
    motion->mover->grounded = false;
    motion->outcome.jumped = true;
}

/// MOVE-4 and STANCE-1: enters `ahead` by stepping up `blocks`, ducking if the gap is low.
static bool enter(Motion *motion, Vec3 ahead, int blocks) {
    Mover *mover = motion->mover;
    float rise = (float)blocks * FRAY_BLOCK_M;
    Vec3 above = v3_above(mover->position, rise), there = v3_above(ahead, rise);
    if (!fits(motion->terrain, above, BODY_CROUCHED_M) || !fits(motion->terrain, there, BODY_CROUCHED_M))
        return false;
    mover->crouched |= !fits(motion->terrain, there, BODY_STANDING_M);
    mover->position = there;
    motion->outcome.stepped_m += rise;
    scale_speed(mover, blocks ? 0.9f : 1);
    return true;
}

/// A body that only clips a corner is eased round it, so that tunnels one block wide are easy to walk into.
static bool round_corner(Motion *motion, Vec3 ahead, Axis axis) {
    Axis across = axis == X ? Z : X;
    Vec3 middle = cell_floor(cell_at(ahead));
    float offset = *part(&middle, across) - *part(&ahead, across);
    if (*part(&motion->wish, across) * copysignf(1, offset) < -0.3f ||
        !fits(motion->terrain, shifted(ahead, across, offset), BODY_CROUCHED_M))
        return false;
    const float most = FULL_SPEED_MPS * TICK_S;
    return slide(motion->terrain, motion->mover, across, clamp(offset, -most, most));
}

/// MOVE-5. Returns whether the step has dealt with the speed.
static bool meet_high_step(Motion *motion, Vec3 ahead, Axis axis) {
    Mover *mover = motion->mover;
    const float rise = 2 * FRAY_BLOCK_M;
    if (!fits(motion->terrain, v3_above(ahead, rise), mover_height(mover)) ||
        !fits(motion->terrain, v3_above(mover->position, rise), mover_height(mover)))
        return false;
    float *speed = part(&mover->velocity, axis);
    if (fabsf(*speed) >= (motion->pace.jog + 0.2f) * FULL_SPEED_MPS) {
        *speed *= -0.5f;
        motion->outcome.bounced = true;
        return true;
    }
    if (mover->sprinting || mover->crouched || *part(&motion->wish, axis) * copysignf(1, *speed) < 0.5f)
        return false;
    scale_speed(mover, 0.5f);
    jump(motion);
    mover->vaulting = true;
    return true;
}

static void move_level(Motion *motion, Axis axis) {
    Mover *mover = motion->mover;
    float distance = *part(&mover->velocity, axis) * TICK_S;
    Vec3 ahead = shifted(mover->position, axis, distance);
    if (slide(motion->terrain, mover, axis, distance) || mover->vaulting)
        return;
    if (mover->grounded && fabsf(distance) < FRAY_BLOCK_M &&
        (enter(motion, ahead, 0) || enter(motion, ahead, 1) || round_corner(motion, ahead, axis) ||
         meet_high_step(motion, ahead, axis)))
        return;
    *part(&mover->velocity, axis) = 0;
}

/// MOVE-4: a walker follows the ground down a step of one block.
static bool keep_to_ground(Motion *motion) {
    Mover *mover = motion->mover;
    Mover lowered = *mover;
    if (slide(motion->terrain, &lowered, Y, -FRAY_BLOCK_M - 0.05f))
        return false;
    float drop = mover->position.y - lowered.position.y;
    mover->position = lowered.position;
    motion->outcome.stepped_m -= drop;
    scale_speed(mover, drop > FRAY_BLOCK_M / 2 ? 1.1f : 1);
    return true;
}

static void move_upright(Motion *motion) {
    Mover *mover = motion->mover;
    if (mover->grounded && keep_to_ground(motion))
        return;
    float before = mover->velocity.y;
    mover->velocity.y = max_float(before - GRAVITY_MPS2 * TICK_S, -MAX_FALL_MPS);
    float distance = (before + mover->velocity.y) / 2 * TICK_S;
    mover->grounded = false;
    if (slide(motion->terrain, mover, Y, distance))
        return;
    mover->grounded = distance < 0;
    mover->vaulting &= !mover->grounded;
    motion->outcome.landing_mps = max_float(-before, 0);
    mover->velocity.y = 0;
}

static void accelerate(Motion *motion) {
    Mover *mover = motion->mover;
    const Command *command = motion->command;
    mover->sprinting = (command->buttons & BUTTON_SPRINT) && command->forward > 0 &&
                       fabsf(command->right) <= command->forward * tanf(SPRINT_CONE);
    float share = mover->sprinting ? motion->pace.sprint : motion->pace.jog;
    if (!mover->sprinting && (command->buttons & BUTTON_WALK))
        share /= 2;
    share *= motion->pace.speed * (mover->crouched ? 0.5f : 1) * (is_in_sea(mover->position) ? SEA_SPEED : 1);
    float speed = share * FULL_SPEED_MPS;
    float most = ACCELERATION_MPS2 * motion->pace.agility * TICK_S;
    Vec3 level = v3_level(mover->velocity);
    if (!mover->grounded) { // In the air, only pushing against a flight slows it.
        most *= AIR_AGILITY * v3_length(motion->wish);
        speed = max_float(speed, v3_dot(level, motion->wish));
    }
    Vec3 change = v3_sub(v3_scale(motion->wish, speed), level);
    mover->velocity = v3_along(mover->velocity, v3_unit(change), min_float(v3_length(change), most));
}

static void take_stance(Motion *motion) {
    Mover *mover = motion->mover;
    // Blocks can be filled in on top of a body. It comes out above them.
    for (int lifts = 0; lifts <= FRAY_GRID_HEIGHT && !fits(motion->terrain, mover->position, BODY_CROUCHED_M); lifts++)
        mover->position.y = (float)(mover_cell(mover).y + 1) * FRAY_BLOCK_M;
    mover->crouched =
        (motion->command->buttons & BUTTON_CROUCH) || !fits(motion->terrain, mover->position, BODY_STANDING_M);
}

MoveOutcome move_tick(Mover *mover, const Command *command, Pace pace, const FrayGrid *terrain) {
    Vec3 wish = v3_along(v3_scale(v3_from_angles(command->yaw, 0), command->forward), v3_right_of(command->yaw),
                         command->right);
    Motion motion = {mover, command, terrain, pace, v3_length(wish) > 1 ? v3_unit(wish) : wish, {0}};
    take_stance(&motion);
    accelerate(&motion);
    if (mover->grounded && (command->buttons & BUTTON_JUMP))
        jump(&motion);
    move_level(&motion, X);
    move_level(&motion, Z);
    move_upright(&motion);
    return motion.outcome;
}

bool mover_is_supported(const Mover *mover, const FrayGrid *terrain) {
    return !fits(terrain, v3_above(mover->position, -4 * SKIN_M), BODY_CROUCHED_M);
}

void mover_push(Mover *mover, Vec3 velocity) {
    mover->grounded &= velocity.y <= 0;
    if (mover->grounded)
        velocity.y = 0;
    mover->velocity = v3_add(mover->velocity, velocity);
}
