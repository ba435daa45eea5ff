// A tick of movement: running, steps, jumps and falls.
#include "arena/movement/motion.h"

#define AIR_AGILITY 0.2f
#define JUMP_M 1.3f
#define MAX_FALL_MPS 60.0f
#define SEA_SPEED 0.34f
#define SPRINT_CONE (26 * DEGREES)
#define DRIFT_MPS 1.1f
#define LONG_DROP_M 1.0f

static void scale_speed(Mover *mover, float factor) {
    mover->velocity.x *= factor;
    mover->velocity.z *= factor;
}

static void jump(Motion *motion) {
    motion->mover->velocity.y = sqrtf(2 * GRAVITY_MPS2 * JUMP_M);
    motion->mover->grounded = false;
    motion->mover->has_jumped = motion->outcome.jumped = true;
    motion->mover->jumped_from_sea = is_in_sea(motion->mover->position);
}

/// As low as a body gets without lying down.
static float ducked_m(const Mover *mover) {
    return min_float(mover_height(mover), BODY_CROUCHED_M);
}

/// MOVE-4 and STANCE-1: enters `ahead` by stepping up `blocks`, ducking if the gap is low.
static bool enter(Motion *motion, Vec3 ahead, int blocks) {
    Mover *mover = motion->mover;
    float rise = (float)blocks * FRAY_BLOCK_M;
    Vec3 above = v3_above(mover->position, rise), there = v3_above(ahead, rise);
    if (!body_fits(motion->terrain, above, ducked_m(mover)) || !body_fits(motion->terrain, there, ducked_m(mover)))
        return false;
    if (mover->stance == STANCE_STAND)
        mover->stance = tallest_stance(motion->terrain, there);
    mover->position = there;
    motion->outcome.stepped.y += rise;
    scale_speed(mover, blocks ? 0.9f : 1);
    return true;
}

/// A body that only clips a corner is eased round it, so that tunnels one block wide are easy to walk into.
static bool round_corner(Motion *motion, Vec3 ahead, Axis axis, float height_m) {
    Axis across = axis == X ? Z : X;
    Vec3 middle = cell_floor(cell_at(ahead));
    float offset = *part(&middle, across) - *part(&ahead, across);
    if (*part(&motion->wish, across) * copysignf(1, offset) < -0.3f ||
        !body_fits(motion->terrain, shifted(ahead, across, offset), height_m))
        return false;
    const float most = FULL_SPEED_MPS * TICK_S;
    return slide(motion->terrain, motion->mover, across, clamp(offset, -most, most));
}

/// STANCE-2: only one who heads straight for a gap of one block means to crawl into it.
static bool crawl_in(Motion *motion, Vec3 ahead, Axis axis) {
    Mover *mover = motion->mover;
    if (motion->command->forward < 0.5f ||
        *part(&motion->wish, axis) * copysignf(1, *part(&mover->velocity, axis)) < 0.8f)
        return false;
    if (!body_fits(motion->terrain, ahead, BODY_LYING_M))
        return round_corner(motion, ahead, axis, BODY_LYING_M);
    lie_down(motion);
    mover->position = ahead;
    return true;
}

/// MOVE-5. Returns whether the step has dealt with the speed.
static bool meet_high_step(Motion *motion, Vec3 ahead, Axis axis) {
    Mover *mover = motion->mover;
    const float rise = 2 * FRAY_BLOCK_M;
    if (!body_fits(motion->terrain, v3_above(ahead, rise), mover_height(mover)) ||
        !body_fits(motion->terrain, v3_above(mover->position, rise), mover_height(mover)))
        return false;
    float *speed = part(&mover->velocity, axis);
    if (fabsf(*speed) >= (motion->pace.jog + 0.2f) * FULL_SPEED_MPS) {
        motion->outcome.impact_mps = fabsf(*speed);
        *speed *= -0.5f;
        mover_stagger(mover);
        motion->outcome.bounced = true;
        return true;
    }
    if (mover->sprinting || mover->stance == STANCE_CROUCH || mover->stagger_ticks > 0 ||
        *part(&motion->wish, axis) * copysignf(1, *speed) < 0.5f)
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
    if (mover->grounded && fabsf(distance) < FRAY_BLOCK_M && mover->stance != STANCE_ROLL &&
        (enter(motion, ahead, 0) || enter(motion, ahead, 1) || round_corner(motion, ahead, axis, ducked_m(mover)) ||
         (mover_is_upright(mover) && (crawl_in(motion, ahead, axis) || meet_high_step(motion, ahead, axis)))))
        return;
    motion->outcome.impact_mps = max_float(motion->outcome.impact_mps, fabsf(distance) / TICK_S);
    motion->outcome.trips |= mover->stance == STANCE_KIP && fabsf(distance) > 0.3f * TICK_S;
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
    motion->outcome.stepped.y -= drop;
    scale_speed(mover, drop > FRAY_BLOCK_M / 2 ? 1.1f : 1);
    return true;
}

static void move_upright(Motion *motion) {
    Mover *mover = motion->mover;
    if (mover->grounded && keep_to_ground(motion))
        return;
    float before = mover->velocity.y, height_m = mover->position.y;
    mover->velocity.y = max_float(before - GRAVITY_MPS2 * TICK_S, -MAX_FALL_MPS);
    float distance = (before + mover->velocity.y) / 2 * TICK_S;
    mover->grounded = false;
    if (slide(motion->terrain, mover, Y, distance))
        return;
    mover->grounded = distance < 0;
    mover->vaulting &= !mover->grounded;
    // At the very moment of meeting it, within the tick.
    float speed = sqrtf(max_float(before * before + 2 * GRAVITY_MPS2 * (height_m - mover->position.y), 0));
    motion->outcome.landing_mps = mover->grounded ? speed : 0;
    if (!mover->grounded || !motion->pace.lands_softly)
        motion->outcome.impact_mps = max_float(motion->outcome.impact_mps, speed);
    motion->outcome.trips |= mover->stance == STANCE_KIP && !mover->grounded;
    mover->velocity.y = 0;
}

static void accelerate(Motion *motion) {
    Mover *mover = motion->mover;
    const Command *command = motion->command;
    mover->sprinting = mover_is_upright(mover) && (command->buttons & BUTTON_SPRINT) && command->forward > 0 &&
                       fabsf(command->right) <= command->forward * tanf(SPRINT_CONE);
    float share = mover->sprinting ? motion->pace.sprint : motion->pace.jog;
    if (!mover->sprinting && (command->buttons & BUTTON_WALK))
        share /= 2;
    share *= motion->pace.speed * stance_defs[mover->stance].speed * (is_in_sea(mover->position) ? SEA_SPEED : 1);
    float speed = share * FULL_SPEED_MPS;
    float most = ACCELERATION_MPS2 * motion->pace.agility * mover_agility(mover, motion->pace.jog) * TICK_S;
    Vec3 level = v3_level(mover->velocity);
    if (!mover->grounded) { // In the air, only pushing against a flight slows it.
        most *= AIR_AGILITY * v3_length(motion->wish);
        speed = max_float(speed, v3_dot(level, motion->wish));
    }
    Vec3 change = v3_sub(v3_along(v3_level(motion->pace.tow), motion->wish, speed), level);
    if (mover->stagger_ticks > 0 && mover_is_upright(mover)) // The drift wheels round, so it goes nowhere far.
        change = v3_along(change, v3_from_angles(mover->drift_yaw + (float)mover->stagger_ticks * TICK_S * PI, 0),
                          DRIFT_MPS);
    mover->velocity = v3_along(mover->velocity, v3_unit(change), min_float(v3_length(change), most));
}

static void take_stance(Motion *motion) {
    Mover *mover = motion->mover;
    // Blocks can be filled in on top of a body. It comes out above them.
    for (int lifts = 0; lifts <= FRAY_GRID_HEIGHT && !body_fits(motion->terrain, mover->position, BODY_LYING_M);
         lifts++)
        mover->position.y = (float)(mover_cell(mover).y + 1) * FRAY_BLOCK_M;
    if (mover->flight)
        choose_flight(motion);
    if (mover->flight)
        return;
    if (mover_is_upright(mover)) {
        Stance tallest = tallest_stance(motion->terrain, mover->position);
        if (tallest == STANCE_PRONE || (mover->grounded && holds(motion, BUTTON_PRONE)))
            lie_down(motion);
        else
            mover->stance = holds(motion, BUTTON_CROUCH) ? STANCE_CROUCH : tallest;
    }
    if (mover_is_upright(mover))
        try_to_climb(motion);
    else if (mover->stance != STANCE_CLIMB)
        take_low_stance(motion);
    if (motion->pace.lift.speed > 0)
        choose_flight(motion);
}

/// STAT-2 and STAT-3: what a drop does.
static void judge_drop(Motion *motion) {
    Mover *mover = motion->mover;
    bool is_long = mover->peak_m - mover->position.y > LONG_DROP_M;
    motion->outcome.trips |= is_long && (mover->stagger_ticks > 0 || mover->stance == STANCE_SUPINE);
    // One who staggers down steps is falling all the while.
    mover->peak_m =
        mover->grounded && mover->stagger_ticks == 0 ? mover->position.y : max_float(mover->peak_m, mover->position.y);
    if (!mover->grounded)
        return;
    if (is_long && !mover->has_jumped && v3_length(v3_level(mover->velocity)) > 1.5f * FULL_SPEED_MPS)
        mover_stagger(mover);
    mover->has_jumped = mover->is_braced = mover->has_jumped_twice = mover->jumped_from_sea = false;
}

static void travel(Motion *motion) {
    Mover *mover = motion->mover;
    float level_mps = v3_length(v3_level(mover->velocity));
    mover->run_out_ticks = v3_length(motion->pace.tow) > 0 ? TICK_HZ : max_int(mover->run_out_ticks - 1, 0);
    motion->outcome.trips =
        mover->grounded && mover->run_out_ticks == 0 && level_mps >= (motion->pace.sprint + 0.5f) * FULL_SPEED_MPS;
    mover->is_braced |= motion->presses_jump && !mover->grounded && level_mps < FULL_SPEED_MPS;
    motion->outcome.was_braced = mover->is_braced;
    accelerate(motion);
    bool jumps_again = motion->pace.jumps_twice && motion->presses_jump && !mover->grounded && !mover->has_jumped_twice;
    mover->has_jumped_twice |= jumps_again;
    if (mover_is_upright(mover) && (jumps_again || (mover->grounded && holds(motion, BUTTON_JUMP))))
        jump(motion);
    move_level(motion, X);
    move_level(motion, Z);
    move_upright(motion);
    judge_drop(motion);
}

MoveOutcome move_tick(Mover *mover, const Command *command, Pace pace, const FrayGrid *terrain) {
    Vec3 wish = v3_along(v3_scale(v3_from_angles(command->yaw, 0), command->forward), v3_right_of(command->yaw),
                         command->right);
    bool holds_jump = command->buttons & BUTTON_JUMP;
    Motion motion = {
        mover, command, terrain, pace, v3_limited(wish, 1), .presses_jump = holds_jump && !mover->held_jump};
    mover->held_jump = holds_jump;
    mover->stagger_ticks -= mover->stagger_ticks > 0;
    take_stance(&motion);
    bool swims = pace.swims && mover_is_upright(mover);
    (swims ? swim : mover->flight ? fly : mover->stance == STANCE_CLIMB ? climb : travel)(&motion);
    return motion.outcome;
}

void mover_push(Mover *mover, Vec3 velocity) {
    mover->grounded &= velocity.y <= 0;
    if (mover->grounded)
        velocity.y = 0;
    mover->velocity = v3_add(mover->velocity, velocity);
}
