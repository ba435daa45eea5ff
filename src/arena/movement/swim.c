// LIQ-2.
#include "arena/movement/motion.h"

#define SWIM_SPEED 0.34f

void swim(Motion *motion) {
    Mover *mover = motion->mover;
    const Command *command = motion->command;
    Vec3 stroke = v3_along(v3_scale(command_aim(command), command->forward), v3_right_of(command->yaw), command->right);
    stroke.y += (float)(holds(motion, BUTTON_JUMP) - holds(motion, BUTTON_CROUCH));
    float pace = holds(motion, BUTTON_SPRINT) ? motion->pace.sprint : motion->pace.jog;
    Vec3 wanted = v3_scale(v3_limited(stroke, 1), pace * motion->pace.speed * SWIM_SPEED * FULL_SPEED_MPS);
    mover->velocity = v3_add(mover->velocity, v3_limited(v3_sub(wanted, mover->velocity), ACCELERATION_MPS2 * TICK_S));
    for (Axis axis = X; axis <= Z; axis++) {
        float *speed = part(&mover->velocity, axis);
        if (!slide(motion->terrain, mover, axis, *speed * TICK_S))
            *speed = 0;
    }
    mover->grounded = mover->velocity.y <= 0 && mover_is_supported(mover, motion->terrain);
    mover->sprinting = mover->vaulting = false;
    mover->peak_m = mover->position.y;
}
