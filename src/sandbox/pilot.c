// The pilot on foot.
#include "sandbox/sandbox.h"

#define JUMP_M 1.5f
#define SPRINT_PACE 1.5f
#define WALK_PACE 0.35f
#define GRIP_MPS2 55.0f
#define AIR_GRIP_MPS2 9.0f
#define LOUD_LANDING_MPS 3.0f

void pilot_init(Pilot *pilot) {
    *pilot = (Pilot){.walker = {.radius_m = 0.35f, .height_m = 1.8f, .step_m = 0.5f, .grounded = true}, .hp = 60};
}

static void steer(Pilot *pilot) {
    const Command *command = &pilot->command;
    FrayWalker *walker = &pilot->walker;
    Vec3 wish = v3_along(v3_scale(v3_from_angles(command->yaw, 0), command->forward), v3_right_of(command->yaw),
                         command->right);
    float pace = command->buttons & (BUTTON_WALK | BUTTON_CROUCH) ? WALK_PACE
                 : command->buttons & BUTTON_SPRINT               ? SPRINT_PACE
                                                                  : 1;
    if (!walker->grounded && v3_length(wish) == 0)
        return;
    Vec3 change =
        v3_sub(v3_scale(wish, PILOT_RUN_MPS * pace / max_float(v3_length(wish), 1)), v3_level(walker->velocity));
    float most_mps = (walker->grounded ? GRIP_MPS2 : AIR_GRIP_MPS2) * TICK_S;
    walker->velocity = v3_along(walker->velocity, change, min_float(most_mps / max_float(v3_length(change), 1e-6f), 1));
}

void pilot_tick(Sandbox *sandbox, Pilot *pilot) {
    World *world = &sandbox->world;
    FrayWalker *walker = &pilot->walker;
    pilot->previous_feet = walker->feet;
    steer(pilot);
    if (walker->grounded && pilot->command.buttons & BUTTON_JUMP) {
        walker->velocity.y = sqrtf(2 * GRAVITY_MPS2 * JUMP_M);
        world_emit(world, (Event){SANDBOX_JUMPED, .position = walker->feet});
    }
    float fall_mps = -walker->velocity.y, roam_m = sandbox_map_defs[sandbox->map].roam_m;
    world->failed |= !fray_dynamics_walk(world->dynamics, walker, TICK_S, &world->failure);
    walker->feet = v3(clamp(walker->feet.x, -roam_m, roam_m), min_float(walker->feet.y, FRAY_SCENE_MAX_M - 10),
                      clamp(walker->feet.z, -roam_m, roam_m));
    if (walker->grounded && fall_mps > LOUD_LANDING_MPS)
        world_emit(world, (Event){SANDBOX_LANDED, .position = walker->feet, .amount = fall_mps});
}
