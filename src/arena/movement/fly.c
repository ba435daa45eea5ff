// FLY: hovering, and the air sprint that is flown like a plane. Levitation and the airlift use them too.
#include "arena/movement/motion.h"

#define ROOM_M 0.85f ///< To each side: a space 3 blocks wide.
#define SINK_MPS 4.2f
#define CEILING_M 110.0f
#define TOP_SPEED_AGILITY 0.2f
#define PITCH_RATE (100 * DEGREES)
#define ROLL_RATE (180 * DEGREES)
#define DOUBLE_TAP_S 0.3f
#define TOWED_HEIGHT_M 0.5f

bool mover_has_wing_room(const FrayGrid *terrain, Vec3 chest) {
    FrayCell low = cell_at(v3_sub(chest, v3(ROOM_M, 0, ROOM_M))), high = cell_at(v3_add(chest, v3(ROOM_M, 0, ROOM_M)));
    for (int z = low.z; z <= high.z; z++)
        for (int x = low.x; x <= high.x; x++)
            if (column_has(grid_column(terrain, x, z), low.y))
                return false;
    return true;
}

static void point_nose(Mover *mover, Vec3 nose) {
    mover->nose = nose;
    mover->crown = v3_from_angles(v3_yaw(nose), v3_pitch(nose) + PI / 2);
}

void mover_dive(Mover *mover) {
    FrayRandom random = {(uint64_t)round_int(mover->position.x * 64) << 32 |
                         (uint32_t)round_int(mover->position.y * 64)};
    float yaw = fray_random_float(&random, -PI, PI);
    mover_take_stance(mover, STANCE_STAND);
    point_nose(mover, v3_from_angles(yaw, -fray_random_float(&random, 25, 70) * DEGREES));
    mover->flight = FLIGHT_DIVE;
}

static bool is_towed(const Motion *motion) {
    return v3_dot(motion->pace.tow, motion->pace.tow) > 0;
}

void choose_flight(Motion *motion) {
    Mover *mover = motion->mover;
    const Lift *lift = &motion->pace.lift;
    bool presses_crouch = holds(motion, BUTTON_CROUCH) && !mover->held_crouch,
         drops = presses_crouch && mover->tap_ticks > 0;
    mover->held_crouch = holds(motion, BUTTON_CROUCH);
    mover->tap_ticks =
        presses_crouch && mover->flight == FLIGHT_HOVER ? ticks_in(DOUBLE_TAP_S) : max_int(mover->tap_ticks - 1, 0);
    bool can_fly = lift->speed > 0 && mover->stance == STANCE_STAND && !is_in_sea(mover->position) &&
                   body_fits(motion->terrain, mover->position, BODY_STANDING_M);
    mover->is_stalled = can_fly && lift->needs_room && !mover_has_wing_room(motion->terrain, mover_chest(mover));
    if (!can_fly || (drops && mover->flight == FLIGHT_HOVER)) {
        mover->flight = FLIGHT_NONE;
    } else if (mover->flight == FLIGHT_NONE) {
        // The sea is one block deep, and a jump out of it must not count as a start.
        bool takes_off = motion->presses_jump && !mover->grounded && !mover->jumped_from_sea;
        mover->flight = !mover->is_stalled && (takes_off || is_towed(motion)) ? FLIGHT_HOVER : FLIGHT_NONE;
    } else if (mover->flight != FLIGHT_DIVE || mover->nose.y >= 0) {
        bool was_soaring = mover->flight != FLIGHT_HOVER;
        bool soars = lift->sprint > 0 && holds(motion, BUTTON_SPRINT) && !mover->is_stalled &&
                     (was_soaring || motion->command->forward > 0);
        if (soars && !was_soaring)
            point_nose(mover, command_aim(motion->command));
        mover->flight = soars ? FLIGHT_SOAR : FLIGHT_HOVER;
    }
}

/// The keys roll and pitch. With none down it levels its wings, and follows the look.
static void steer(Motion *motion) {
    Mover *mover = motion->mover;
    float pitch = (float)(holds(motion, BUTTON_JUMP) - holds(motion, BUTTON_CROUCH)) * PITCH_RATE * TICK_S;
    float roll = motion->command->right * ROLL_RATE * TICK_S;
    Vec3 nose = mover->nose, crown = mover->crown;
    if (pitch == 0 && roll == 0) {
        nose = v3_turned(nose, command_aim(motion->command), PITCH_RATE * TICK_S);
        Vec3 banked = v3_along(V3_UP, v3_level(v3_sub(nose, mover->nose)), 0.8f / (PITCH_RATE * TICK_S));
        roll = clamp(atan2f(v3_dot(banked, v3_cross(nose, crown)), v3_dot(banked, crown)) * 0.08f, -ROLL_RATE * TICK_S,
                     ROLL_RATE * TICK_S);
    }
    crown = v3_along(v3_scale(crown, cosf(roll)), v3_cross(nose, crown), sinf(roll));
    mover->nose = v3_unit(v3_along(v3_scale(nose, cosf(pitch)), crown, sinf(pitch)));
    mover->crown = v3_unit(v3_along(crown, mover->nose, -v3_dot(crown, mover->nose)));
}

static void accelerate(Motion *motion) {
    Mover *mover = motion->mover;
    const Lift *lift = &motion->pace.lift;
    float hover_mps = lift->speed * FULL_SPEED_MPS, top_mps = max_float(lift->sprint, 3) * FULL_SPEED_MPS;
    float haste = is_towed(motion) ? 0 : saturate((v3_length(mover->velocity) - hover_mps) / (top_mps - hover_mps));
    float agility = lift->agility * motion->pace.agility * lerp(1, TOP_SPEED_AGILITY, haste) * mover_agility(mover, 1);
    Vec3 wanted = v3_scale(mover->nose, top_mps);
    if (mover->flight == FLIGHT_HOVER) {
        float rise = (float)(holds(motion, BUTTON_JUMP) - holds(motion, BUTTON_CROUCH));
        if (is_towed(motion) &&
            !body_fits(motion->terrain, v3_above(mover->position, -TOWED_HEIGHT_M), BODY_STANDING_M))
            rise = 1;
        wanted = v3_scale(v3_limited(v3_above(motion->wish, rise), 1), hover_mps);
    }
    Vec3 change = v3_sub(v3_along(motion->pace.tow, wanted, motion->pace.speed), mover->velocity);
    change.y *= (float)!mover->is_stalled;
    mover->velocity = v3_add(mover->velocity, v3_limited(change, ACCELERATION_MPS2 * agility * TICK_S));
    if (mover->is_stalled)
        mover->velocity.y =
            max_float(mover->velocity.y - GRAVITY_MPS2 * TICK_S, min_float(mover->velocity.y + 1, -SINK_MPS));
    if (mover->position.y > CEILING_M)
        mover->velocity.y = min_float(mover->velocity.y, 0);
}

void fly(Motion *motion) {
    Mover *mover = motion->mover;
    if (mover->flight != FLIGHT_HOVER)
        steer(motion);
    accelerate(motion);
    mover->grounded = mover->sprinting = mover->vaulting = mover->is_braced = false;
    mover->has_jumped = true;
    for (Axis axis = X; axis <= Z; axis++) {
        float *speed = part(&mover->velocity, axis);
        if (slide(motion->terrain, mover, axis, *speed * TICK_S))
            continue;
        motion->outcome.impact_mps = max_float(motion->outcome.impact_mps, fabsf(*speed));
        if (axis == Y && *speed < 0 && !is_towed(motion)) {
            motion->outcome.landing_mps = -*speed;
            mover->grounded = true;
            mover->flight = FLIGHT_NONE;
            mover->run_out_ticks = TICK_HZ;
        }
        *speed = 0;
    }
    mover->peak_m = mover->position.y;
}
