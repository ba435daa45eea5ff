// The pilot on foot.
#include "sandbox/sandbox.h"

#define SPRINT_PACE 1.5f
#define WALK_PACE 0.35f
#define GRIP_MPS2 55.0f
#define AIR_GRIP_MPS2 9.0f
#define LOUD_LANDING_MPS 3.0f

void pilot_init(Pilot *pilot) {
    *pilot = (Pilot){.walker = mech_walker(FORM_PILOT, v3(0, 0, 0)), .hp = form_defs[FORM_PILOT].ap};
    pilot->walker.gravity_mps2 = GRAVITY_MPS2;
}

void pilot_steer(FrayWalker *walker, const Command *command, float pace, bool has_thrust) {
    Vec3 wish = v3_along(v3_scale(v3_from_angles(command->yaw, 0), command->forward), v3_right_of(command->yaw),
                         command->right);
    pace *= command->buttons & (BUTTON_WALK | BUTTON_CROUCH) ? WALK_PACE
            : command->buttons & BUTTON_SPRINT               ? SPRINT_PACE
                                                             : 1;
    if (!walker->grounded && v3_length(wish) == 0)
        return;
    Vec3 change =
        v3_sub(v3_scale(wish, PILOT_RUN_MPS * pace / max_float(v3_length(wish), 1)), v3_level(walker->velocity));
    float most_mps = (has_thrust ? 2 * GRIP_MPS2 : walker->grounded ? GRIP_MPS2 : AIR_GRIP_MPS2) * TICK_S;
    walker->velocity = v3_along(walker->velocity, change, min_float(most_mps / max_float(v3_length(change), 1e-6f), 1));
}

void pilot_tick(Sandbox *sandbox, Pilot *pilot) {
    World *world = &sandbox->world;
    FrayWalker *walker = &pilot->walker;
    pilot->previous_feet = walker->feet;
    pilot_steer(walker, &pilot->command, 1, false);
    if (walker->grounded && pilot->command.buttons & BUTTON_JUMP) {
        walker->velocity.y = PILOT_JUMP_MPS;
        world_emit(world, (Event){SANDBOX_JUMPED, .position = walker->feet});
    }
    float fall_mps = -walker->velocity.y, roam_m = sandbox_map_defs[sandbox->map].roam_m;
    world->failed |= !fray_dynamics_walk(world->dynamics, walker, TICK_S, &world->failure);
    walker->feet = v3(clamp(walker->feet.x, -roam_m, roam_m), min_float(walker->feet.y, FRAY_SCENE_MAX_M - 10),
                      clamp(walker->feet.z, -roam_m, roam_m));
    if (walker->grounded && fall_mps > LOUD_LANDING_MPS)
        world_emit(world, (Event){SANDBOX_LANDED, .position = walker->feet, .amount = fall_mps});
}
