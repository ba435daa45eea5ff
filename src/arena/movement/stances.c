// The table of stances, the statuses, and all that happens near the ground: lying, rolling and getting up.
#include "arena/movement/motion.h"

#define ANY_AIM -PI / 2, PI / 2
#define CRAWL_TURN_RATE (70 * DEGREES)
#define KIP_MPS 3.2f
#define KIP_FORWARD_MPS 1.2f

const StanceDef stance_defs[STANCES] = {
    [STANCE_STAND] = {"standing", BODY_STANDING_M, 1, 0, ANY_AIM},
    [STANCE_CROUCH] = {"crouched", BODY_CROUCHED_M, 0.5f, 0, ANY_AIM},
    [STANCE_PRONE] = {"prone", BODY_LYING_M, 0.2f, 0, -PI / 2, 30 * DEGREES},
    [STANCE_SUPINE] = {"supine", BODY_LYING_M, 0.1f, 0, -30 * DEGREES, PI / 2},
    [STANCE_ROLL] = {"rolling", BODY_LYING_M, 0, 0.3f, -30 * DEGREES, 30 * DEGREES},
    [STANCE_RISE] = {"rising", BODY_CROUCHED_M, 0.2f, 1, ANY_AIM},
    [STANCE_CLIMB] = {"climbing", BODY_STANDING_M, 0.2f, 0, ANY_AIM},
    [STANCE_KIP] = {"kip-up", BODY_CROUCHED_M, 0.5f, 2 * KIP_MPS / GRAVITY_MPS2, ANY_AIM},
    [STANCE_TUMBLE] = {"tumbling", BODY_LYING_M, 0, 0, ANY_AIM},
};

void mover_take_stance(Mover *mover, Stance stance) {
    mover->stance = stance;
    mover->stance_ticks = 0;
    mover->sprinting = mover->vaulting = false;
    mover->flight = FLIGHT_NONE;
    mover->is_face_up = stance == STANCE_SUPINE || (mover->is_face_up && stance != STANCE_PRONE);
}

/// Where the body stands is chance enough, and a client can predict it.
void mover_stagger(Mover *mover) {
    FrayRandom random = {(uint64_t)round_int(mover->position.x * 64) << 32 |
                         (uint32_t)round_int(mover->position.z * 64)};
    mover->stagger_ticks = ticks_in(STAGGER_S);
    mover->drift_yaw = fray_random_float(&random, -PI, PI);
    mover->peak_m = mover->position.y;
}

float mover_speeding(const Mover *mover, float jog) {
    // A crouched sprint is slow, but as hard to steer as any.
    float share = v3_length(v3_level(mover->velocity)) / FULL_SPEED_MPS /
                  (mover->sprinting ? stance_defs[mover->stance].speed : 1);
    return share > jog + 0.001f && !mover->flight ? min_float((share - jog) / (2 - jog), 1) : 0;
}

float mover_agility(const Mover *mover, float jog) {
    if (mover->stance == STANCE_TUMBLE)
        return 0;
    return (1 - 0.66f * mover_speeding(mover, jog)) * (mover->stagger_ticks > 0 ? 0.15f : 1);
}

void lie_down(Motion *motion) {
    mover_take_stance(motion->mover, STANCE_PRONE);
    motion->mover->heading = motion->command->yaw;
    motion->mover->lingers = false;
}

static void roll(Motion *motion) {
    Mover *mover = motion->mover;
    float speed = (float)mover->roll_side * FRAY_BLOCK_M / stance_defs[STANCE_ROLL].length_s;
    mover->velocity = v3_above(v3_scale(v3_right_of(mover->heading), speed), mover->velocity.y);
    motion->pace.agility = 0;
}

/// The body goes only along its length, and turns towards the look as it does. On its back, either end may lead.
static void crawl(Motion *motion) {
    Mover *mover = motion->mover;
    float forward = motion->command->forward, off = wrap_angle(motion->command->yaw - mover->heading);
    bool is_feet_first = mover->is_face_up && fabsf(off) > PI / 2;
    float most = CRAWL_TURN_RATE * TICK_S * fabsf(forward) * (motion->pace.speed > 0);
    mover->heading = wrap_angle(mover->heading + clamp(is_feet_first ? wrap_angle(off + PI) : off, -most, most));
    motion->wish = v3_scale(v3_from_angles(mover->heading, 0), is_feet_first ? -forward : forward);
}

static void lie(Motion *motion) {
    Mover *mover = motion->mover;
    const Command *command = motion->command;
    Stance tallest = tallest_stance(motion->terrain, mover->position);
    mover->lingers &= command->forward == 0 && !holds(motion, BUTTON_JUMP | BUTTON_CROUCH | BUTTON_PRONE);
    if (mover->grounded && mover->is_face_up && holds(motion, BUTTON_JUMP) && tallest == STANCE_STAND) {
        mover_take_stance(mover, STANCE_KIP);
        mover->velocity = v3_above(v3_scale(v3_from_angles(mover->heading, 0), -KIP_FORWARD_MPS), KIP_MPS);
        mover->grounded = false;
        mover->has_jumped = motion->outcome.jumped = true;
    } else if (mover->grounded && !mover->lingers && !holds(motion, BUTTON_PRONE) && tallest != STANCE_PRONE) {
        mover_take_stance(mover, STANCE_RISE);
    } else if (mover->grounded && fabsf(command->right) > max_float(fabsf(command->forward), 0.5f) &&
               motion->pace.speed > 0) {
        mover_take_stance(mover, STANCE_ROLL);
        mover->roll_side = v3_dot(motion->wish, v3_right_of(mover->heading)) < 0 ? -1 : 1;
        roll(motion);
    } else {
        crawl(motion);
    }
}

void take_low_stance(Motion *motion) {
    Mover *mover = motion->mover;
    float length_s = stance_defs[mover->stance].length_s;
    bool is_over = length_s > 0 && ++mover->stance_ticks >= ticks_in(length_s);
    Stance tallest = tallest_stance(motion->terrain, mover->position);
    if (mover->stance == STANCE_ROLL && is_over) {
        mover_take_stance(mover, mover->is_face_up ? STANCE_PRONE : STANCE_SUPINE);
        mover->velocity = v3(0, mover->velocity.y, 0);
    }
    if (mover->stance == STANCE_ROLL)
        roll(motion);
    else if (mover_is_lying(mover))
        lie(motion);
    else if (tallest == STANCE_PRONE)
        lie_down(motion);
    else if (is_over || (mover->stance == STANCE_KIP && mover->grounded))
        mover_take_stance(mover, tallest);
}
