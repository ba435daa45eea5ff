// The frame's pilot: the street's walker, with a jetpack and a grapple (PILOT-4 to 6).
#include "sandbox/craft/craft.h"

#define JET_MPS 12.0f
#define DASH_MPS 25.0f
#define REEL_MPS 35.0f
#define ARRIVED_M 1.5f
#define KICK_OFF_MPS 7.0f

static Vec3 chest_of(const Mech *pilot) {
    return v3_above(pilot->walker.feet, 1.2f);
}

static void fire_hook(Sandbox *sandbox, Mech *pilot) {
    Foothold hold;
    Vec3 eye = v3_above(pilot->walker.feet, PILOT_EYE_M), aim = command_aim(&pilot->command);
    bool catches = footing_find(sandbox, eye, aim, HOOK_M, &hold) && hold.distance_m > 0;
    pilot->hook = catches ? HOOK_REELING : HOOK_STOWED;
    pilot->hook_point = catches ? hold.point : v3_along(eye, aim, HOOK_M);
    pilot->hook_normal = catches ? hold.normal : SKYWARD;
    mech_emit(sandbox, pilot, (Event){SANDBOX_HOOKED, catches, .position = pilot->hook_point, pilot->hook_normal});
}

/// The rope takes in the pilot at its own speed, and leaves what speed there is across it, which is the swing.
static void reel(Mech *pilot) {
    FrayWalker *walker = &pilot->walker;
    Vec3 rope = v3_sub(v3_along(pilot->hook_point, pilot->hook_normal, pilot->hook_normal.y > 0.7f ? 1.3f : 0.6f),
                       chest_of(pilot));
    if (v3_length(rope) > ARRIVED_M) {
        Vec3 swing = v3_limited(v3_scale(v3_across(walker->velocity, v3_unit(rope)), 0.99f), 1.5f * v3_length(rope));
        walker->velocity = v3_along(swing, v3_unit(rope), REEL_MPS);
        return;
    }
    walker->feet = v3_add(walker->feet, rope);
    walker->velocity = v3(0, 0, 0);
    pilot->hook = pilot->hook_normal.y > 0.7f ? HOOK_STOWED : HOOK_HANGING;
}

/// False if it is off the rope.
static bool use_hook(Sandbox *sandbox, Mech *pilot) {
    unsigned pressed = pilot->ap > 0 ? pilot->command.buttons & ~pilot->last_buttons : 0;
    if (pressed & BUTTON_ALT)
        fire_hook(sandbox, pilot);
    if (pilot->hook == HOOK_STOWED)
        return false;
    if (pressed & BUTTON_JUMP || pilot->ap == 0 ||
        sandbox_is_clear(sandbox, v3_along(pilot->hook_point, pilot->hook_normal, 0.2f),
                         v3_along(pilot->hook_point, pilot->hook_normal, -0.4f))) {
        pilot->walker.velocity.y += pilot->hook == HOOK_HANGING && pressed & BUTTON_JUMP ? KICK_OFF_MPS : 0;
        pilot->hook = HOOK_STOWED;
    } else if (pilot->hook == HOOK_REELING) {
        reel(pilot);
    }
    if (pilot->hook == HOOK_HANGING)
        pilot->walker.velocity = v3(0, 0, 0);
    pilot->walker.gravity_mps2 = pilot->hook == HOOK_HANGING ? 0.001f : GRAVITY_MPS2;
    pilot->is_jet_lit = false;
    return true;
}

void on_foot_steer(Sandbox *sandbox, Mech *pilot) {
    FrayWalker *walker = &pilot->walker;
    Command command = pilot->ap > 0 ? pilot->command : (Command){0};
    bool jumps = command.buttons & ~pilot->last_buttons & BUTTON_JUMP;
    if (use_hook(sandbox, pilot))
        return;
    pilot->is_jet_lit = !walker->grounded && command.buttons & BUTTON_JUMP && (pilot->is_jet_lit || jumps);
    command.buttons &= ~(unsigned)BUTTON_SPRINT;
    if (pilot->is_dashing && command.forward == 0 && command.right == 0)
        command.forward = 1;
    float pace = pilot->ailing.pin_s > 0 ? 0
                 : pilot->is_dashing     ? DASH_MPS / PILOT_RUN_MPS
                 : pilot->is_jetting     ? JET_MPS / PILOT_RUN_MPS
                                         : 1;
    pilot_steer(walker, &command, pace * (pilot->ailing.slow_s > 0 ? 0.5f : 1), pilot->is_dashing || pilot->is_jetting);
    walker->feet = v3_along(walker->feet, pilot->pull, 0.5f * TICK_S);
    walker->gravity_mps2 = pilot->is_jetting ? 0.001f : GRAVITY_MPS2;
    if (pilot->is_jetting)
        walker->velocity.y = min_float(walker->velocity.y + 3 * GRAVITY_MPS2 * TICK_S, JET_MPS);
    if (walker->grounded && jumps) {
        walker->velocity.y = PILOT_JUMP_MPS;
        world_emit(&sandbox->world, (Event){SANDBOX_JUMPED, .position = walker->feet});
    }
}
