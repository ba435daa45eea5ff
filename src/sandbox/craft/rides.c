// Flying and driving (RIDE-3, RIDE-HORNET, RIDE-BASTION and RIDE-CAR).
#include "sandbox/craft/craft.h"

#define BOOST 1.8f
#define FLYING_RATE 1.6f
#define CLIMB_SHARE 0.55f
#define SINK_MPS 6.0f
#define CAR_FAST_MPS 40.0f
#define CAR_PULL_MPS2 13.0f
#define CRASH_MPS 9.0f

static bool is_manned(const Sandbox *sandbox, const Mech *ride) {
    return ride == &sandbox->fight.mechs[sandbox->fight.player] || !sandbox->town;
}

static void fly(const Sandbox *sandbox, Mech *ride) {
    const Command *command = &ride->command;
    FrayWalker *walker = &ride->walker;
    float speed_mps = mech_form(ride)->speed_mps * (command->buttons & (BUTTON_SPRINT | BUTTON_DASH) ? BOOST : 1) *
                      (ride->ailing.slow_s > 0 ? 0.5f : 1);
    Vec3 wish = v3_limited(v3_along(v3_scale(v3_from_angles(command->yaw, 0), command->forward),
                                    v3_right_of(command->yaw), command->right),
                           1);
    wish.y = CLIMB_SHARE *
             (float)(!!(command->buttons & BUTTON_JUMP) - !!(command->buttons & (BUTTON_WALK | BUTTON_CROUCH)));
    wish = is_manned(sandbox, ride) ? v3_along(ride->pull, wish, speed_mps) : v3(0, -SINK_MPS, 0);
    walker->velocity = v3_lerp(walker->velocity, wish, FLYING_RATE * TICK_S * (walker->grounded ? 2.0f : 1.0f));
    walker->gravity_mps2 = 0.001f;
    ride->heading = wrap_angle(ride->heading + ease(0, wrap_angle(command->yaw - ride->heading), 6, TICK_S));
}

/// Tracks turn on the spot, and wheels only as they roll.
static void drive(Mech *ride) {
    const Command *command = &ride->command;
    FrayWalker *walker = &ride->walker;
    bool is_a_car = ride->form == FORM_CAR;
    Vec3 ahead = v3_from_angles(ride->heading, 0);
    float speed_mps = v3_dot(walker->velocity, ahead),
          most_mps =
              is_a_car && command->buttons & (BUTTON_SPRINT | BUTTON_DASH) ? CAR_FAST_MPS : mech_form(ride)->speed_mps;
    walker->gravity_mps2 = MECH_GRAVITY_MPS2;
    if (!walker->grounded)
        return;
    float wanted_mps = ride->ailing.pin_s > 0 ? 0 : command->forward * most_mps * (command->forward < 0 ? 0.45f : 1),
          pull_mps = CAR_PULL_MPS2 * TICK_S * (wanted_mps * speed_mps < 0 || !is_a_car ? 2.0f : 1.0f),
          turn = is_a_car ? clamp(speed_mps / 5, -1, 1) * 2 / (1 + fabsf(speed_mps) / 28) : 1.5f;
    Vec3 slide = v3_scale(v3_across(v3_level(walker->velocity), ahead), is_a_car ? 0.88f : 0.6f);
    speed_mps += clamp(wanted_mps - speed_mps, -pull_mps, pull_mps);
    ride->heading = wrap_angle(ride->heading - command->right * turn * TICK_S);
    walker->velocity = v3_along(slide, v3_from_angles(ride->heading, 0), speed_mps);
}

static void cycle_pods(Mech *hornet) {
    static const ArmId pods[] = {ARM_MISSILES, ARM_HEAVY_MISSILES, ARM_MICRO_MISSILES, ARM_ROCKET_POD};
    Build build = hornet->build;
    for (int mount = 0; mount < 4; mount++)
        for (int pod = 0;
             hornet->command.buttons & ~hornet->last_buttons & (unsigned)BUTTON_MOUNT << mount && pod < COUNT_OF(pods);
             pod++)
            if (hornet->build.arms[SHOULDER_RIGHT + mount] == (int)pods[pod])
                build.arms[SHOULDER_RIGHT + mount] = (int)pods[(pod + 1) % COUNT_OF(pods)];
    for (Hardpoint hardpoint = 0; hardpoint < HARDPOINTS; hardpoint++)
        if (build.arms[hardpoint] != hornet->build.arms[hardpoint]) // Or swapping would be a quick reload.
            hornet->mounts[hardpoint] = (Mount){.reload_s = arm_defs[build.arms[hardpoint]].reload_s / 2};
    hornet->build = build;
}

void ride_steer(Sandbox *sandbox, Mech *ride) {
    if (ride->ap == 0) { // It spins down.
        ride->heading = wrap_angle(ride->heading + (ride->walker.grounded ? 0 : 4 * TICK_S));
        ride->walker.gravity_mps2 = 14;
        ride->walker.velocity = v3_scale(ride->walker.velocity, ride->walker.grounded ? 0.9f : 0.995f);
        return;
    }
    if (ride->form == FORM_HORNET)
        cycle_pods(ride);
    if (mech_form(ride)->flies)
        fly(sandbox, ride);
    else
        drive(ride);
}

static void run_into(Sandbox *sandbox, int thing, void *context) {
    Mech *craft = context;
    Town *town = sandbox->town;
    FrayWalker *walker = &craft->walker;
    Loose *body = town_body(town, thing);
    if (fabsf(body->position.y - walker->feet.y) > 1.3f || thing >= FIRST_PIECE)
        return;
    if (thing >= FIRST_PERSON) {
        if (craft->form == FORM_CAR && v3_length(walker->velocity) > 4 &&
            level_distance(body->position, walker->feet) < 1.6f)
            person_kill(sandbox, &town->people[thing - FIRST_PERSON], v3_above(walker->velocity, 4), 1);
        return;
    }
    Vec3 half = v3_level(quat_rotate(body->rotation, v3(0, 0, 1.3f))),
         off = v3_level(v3_sub(
             walker->feet, nearest_on_line(v3_sub(body->position, half), v3_add(body->position, half), walker->feet)));
    float depth_m = 0.95f + walker->radius_m - v3_length(off), closing_mps = -v3_dot(walker->velocity, v3_unit(off));
    if (depth_m <= 0 || town->cars[thing].state == CAR_FLAT || town->cars[thing].state == CAR_GONE)
        return;
    walker->feet = v3_along(walker->feet, v3_unit(off), depth_m);
    walker->velocity =
        v3_along(walker->velocity, v3_unit(off), max_float(closing_mps, 0) * (craft->form == FORM_CAR ? 0.7f : 1));
    if (craft->form != FORM_CAR || closing_mps < CRASH_MPS)
        return;
    car_hurt(sandbox, &town->cars[thing], closing_mps);
    town_stir(sandbox, STIR_KNOCK, body->position, walker->velocity, 2);
    if (town->cars[thing].state == CAR_BURNING)
        loose_throw(town, body, v3_above(v3_scale(v3_unit(off), -0.6f * closing_mps), 4));
    target_hurt(sandbox, (int)(craft - sandbox->fight.mechs), closing_mps / 4, body->position, NOBODY);
}

void craft_meet_town(Sandbox *sandbox, Mech *craft) {
    if (craft->form == FORM_CAR || craft->form == FORM_PILOT)
        town_visit(sandbox, craft->walker.feet, 4, run_into, craft);
}
