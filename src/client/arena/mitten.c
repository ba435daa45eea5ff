// Posing mittens: a walk made from their speed, limbs that reach for where hands and feet should be, and their own
// hands in first person.
#include "client/arena/stage.h"

#define HIP_M 0.58f
#define ANKLE_M 0.09f
#define STRIDE_M 0.62f ///< One step, at a jog.

/// How a weapon is being wielded.
typedef struct Swing {
    float lean;    ///< Added to the weapon's own.
    float reach_m; ///< Forward.
    float lift_m;
    float spin; ///< Of the whole body.
    float charge;
} Swing;

static Actor *actor_of(Stage *stage, const Player *player) {
    return &stage->actors[player_id(stage->arena, player)];
}

void mitten_advance(Stage *stage, const Player *player, float seconds) {
    Actor *actor = actor_of(stage, player);
    const Mover *mover = &player->mover;
    float speed = player_is_alive(player) ? v3_length(v3_level(mover->velocity)) : 0;
    actor->pace = ease(actor->pace, mover->grounded ? min_float(speed / FULL_SPEED_MPS, 2) : 0, 12, seconds);
    actor->crouch = ease(actor->crouch, mover->crouched, 16, seconds);
    actor->airborne = ease(actor->airborne, !mover->grounded, 12, seconds);
    actor->yaw = ease(actor->yaw, actor->yaw + wrap_angle(player->command.yaw - actor->yaw), 18, seconds);
    actor->pitch = ease(actor->pitch, player->command.pitch, 18, seconds);
    actor->velocity = v3_lerp(mover->velocity, actor->velocity, expf(-7 * seconds));
    actor->flinch = ease(actor->flinch, 0, 11, seconds);
    actor->recoil = ease(actor->recoil, 0, 9, seconds);
    actor->squash = ease(actor->squash, 0, 8, seconds);
    float before = actor->stride;
    actor->stride += mover->grounded ? PI * speed * seconds / (STRIDE_M * (0.6f + 0.4f * actor->pace)) : 0;
    if (floor_int(actor->stride / PI) != floor_int(before / PI))
        effects_step(stage, player);
    actor->stride = fmodf(actor->stride, TAU);
}

static Swing swing_of(Stage *stage, const Player *player) {
    const Hands *hands = &player->hands;
    const AttackDef *attack = hands_attack(hands);
    float recoil = actor_of(stage, player)->recoil, charge = hands_charge(hands);
    float since_s = ((float)(stage->arena->world.tick - hands->attack_tick) + stage->blend) * TICK_S;
    float follow = hands->attack_tick ? 1 - smoothstep(0.06f, 0.5f, since_s) : 0;
    Swing swing = {.lift_m = -0.35f * powf((float)hands->switch_ticks * TICK_S / SWITCH_S, 2)};
    if (attack->effect == EFFECT_SHOOT) {
        swing.lean = 0.22f * charge - 0.45f * recoil;
        swing.reach_m = 0.04f * charge - 0.1f * recoil;
        swing.charge = charge;
    } else if (attack->effect == EFFECT_STRIKE) { // Back, and then down just as it lands.
        float down = hands->is_charging ? smoothstep(0.45f, 1.05f, charge) : follow, back = sinf(charge * PI);
        swing.lean = 1.15f * down - 0.6f * back;
        swing.reach_m = 0.16f * down;
        swing.lift_m += 0.1f * back + 0.03f * down;
    } else if (attack->effect == EFFECT_SPIN || attack->effect == EFFECT_CHOP) {
        swing.lean = 1.25f * follow - 0.9f * charge;
        swing.lift_m += 0.16f * charge;
        swing.spin = attack->effect == EFFECT_SPIN && hands->attack_tick
                         ? TAU * smoothstep(0, 0.3f, since_s) * !hands->is_charging - 0.6f * charge
                         : 0;
    } else {
        swing.reach_m = 0.12f * recoil;
        swing.lean = 0.4f * recoil + 0.15f * sinf(charge * 5 * TAU);
    }
    return swing;
}

static Look look_of(Stage *stage, const Player *player) {
    // Tears come in stages, at 75, 50 and 25%.
    float wear = floorf(saturate(1 - player->hp / player_max_hp(player)) * 4) / 4;
    return (Look){.tint = team_colour(player->team),
                  .motif = player->team,
                  .wear = wear > 0 ? 0.55f + 0.55f * wear : 0,
                  .flash = 0.5f * actor_of(stage, player)->flinch,
                  .shimmer = 0.5f * saturate((float)player->invulnerable_ticks / TICK_HZ)};
}

/// Bends two bones of equal length, towards `bend`, so that they reach from `root` as near to `end` as they can.
static Vec3 reach(Matrix *upper, Matrix *lower, Vec3 root, Vec3 end, float bone_m, Vec3 bend, Vec3 side) {
    Vec3 along = v3_toward(root, end), outward = v3_unit(v3_along(bend, along, -v3_dot(bend, along)));
    float half = min_float(v3_distance(root, end) / 2, bone_m * 0.995f);
    Vec3 joint = v3_along(v3_along(root, along, half), outward, sqrtf(bone_m * bone_m - half * half));
    end = v3_along(root, along, 2 * half);
    *upper = matrix_limb(root, joint, side);
    *lower = matrix_limb(joint, end, side);
    return end;
}

static void pose_legs(const Actor *actor, Vec3 heading, Matrix *bones) {
    for (int side = 0; side < 2; side++) {
        float x = side ? 0.13f : -0.13f, phase = actor->stride + (float)side * PI, effort = min_float(actor->pace, 1);
        float lift = max_float(sinf(phase), 0) * (0.09f + 0.07f * actor->pace) * effort +
                     actor->airborne * (side ? 0.08f : 0.2f);
        Vec3 foot =
            v3_along(v3(x * 1.1f, ANKLE_M + lift, 0), heading, -cosf(phase) * effort * (0.2f + 0.05f * actor->pace));
        Vec3 hip = matrix_point(bones[BONE_BODY], v3(x, 0, 0));
        foot = reach(&bones[BONE_THIGH + side], &bones[BONE_SHIN + side], hip, foot, LEG_BONE_M, v3(x, 0, -1),
                     v3(1, 0, 0));
        bones[BONE_BOOT + side] = matrix_pose(foot, -x * 1.3f, -2.6f * lift * cosf(phase), 0);
    }
}

/// Returns where the weapon goes.
static Matrix pose_arms(const Actor *actor, Swing swing, const WeaponLook *weapon, Matrix *bones) {
    Matrix body = bones[BONE_BODY];
    float sway = cosf(actor->stride) * min_float(actor->pace, 1.5f), pitch = actor->pitch * 0.8f;
    Vec3 shoulders[2] = {matrix_point(body, v3(-0.33f, 0.42f, 0)), matrix_point(body, v3(0.33f, 0.42f, 0))};
    Vec3 left = v3(-0.12f - 0.2f * actor->airborne, -0.34f + 0.1f * fabsf(sway) + 0.35f * actor->airborne,
                   -0.08f - 0.2f * sway);
    Vec3 right =
        v3_along(v3(0.13f, -0.14f + 1.6f * swing.lift_m, 0.04f * sway), v3_from_angles(0, pitch), 0.3f + swing.reach_m);
    for (int side = 0; side < 2; side++)
        reach(&bones[BONE_ARM + side], &bones[BONE_FOREARM + side], shoulders[side],
              v3_add(shoulders[side], side ? right : left), ARM_BONE_M, v3(side ? 0.6f : -0.6f, -0.6f, 0.6f),
              v3(1, 0, 0));
    Vec3 grip = matrix_point(bones[BONE_FOREARM + 1], v3(0, ARM_BONE_M + HAND_M, 0));
    return matrix_grown(
        matrix_pose(grip, 0, pitch - weapon->lean - swing.lean, -0.5f * saturate(1 - weapon->lean - swing.lean)), 1.4f);
}

static void draw_charge(Stage *stage, Frame *frame, const Player *player, Vec3 tip, float charge, float radius_m) {
    if (charge <= 0)
        return;
    float flicker = 1 + 0.15f * sinf(stage->view->time_s * 47);
    frame_add_sprite(frame, (Sprite){tip, radius_m * (0.3f + charge) * flicker, .colour = team_light(player->team)});
    frame_add_lamp(frame, tip, 3, team_light(player->team), 0.9f * charge);
}

void mitten_draw(Stage *stage, Frame *frame, const Player *player) {
    const Actor *actor = actor_of(stage, player);
    const WeaponLook *weapon = weapon_look(player->hands.weapon);
    Swing swing = swing_of(stage, player);
    float slump = player->life == LIFE_LIMP ? saturate((float)player->life_ticks * TICK_S / LIMP_S) : 0;
    Matrix ground = matrix_pose(v3_above(stage_feet(stage, player), 0.2f * slump), actor->yaw + swing.spin,
                                1.45f * slump * slump, 0);
    Vec3 right = v3_right_of(actor->yaw), ahead = v3_from_angles(actor->yaw, 0),
         lag = v3_sub(actor->velocity, player->mover.velocity);
    Vec3 motion = v3(v3_dot(actor->velocity, right), 0, -v3_dot(actor->velocity, ahead));

    // The pose is made facing -z at the origin, and then put in its place.
    Matrix bones[BONES];
    float time_s = stage->view->time_s + (float)player_id(stage->arena, player), effort = min_float(actor->pace, 1);
    float bob = (0.04f * fabsf(sinf(actor->stride)) - 0.045f) * effort + 0.006f * sinf(time_s * 2.4f);
    float squash = 0.22f * actor->crouch + 0.16f * actor->squash + 0.08f * actor->flinch;
    Vec3 hips = v3(0.02f * sinf(actor->stride) * effort, HIP_M + bob - 0.3f * actor->crouch - 0.12f * actor->squash, 0);
    Matrix body = matrix_pose(hips, 0.13f * cosf(actor->stride) * effort,
                              clamp(0.035f * motion.z, -0.25f, 0.2f) + 0.22f * actor->pitch + 0.2f * actor->flinch,
                              clamp(-0.03f * motion.x, -0.2f, 0.2f) + 0.05f * sinf(actor->stride) * effort);
    bones[BONE_BODY] = matrix_scaled(body, v3(1 + squash / 3, 1 - squash, 1 + squash / 3));
    Matrix crest = matrix_pose(
        v3(0, 1.09f, 0), 0, clamp(-0.15f * v3_dot(lag, ahead), -0.4f, 0.4f) + 0.1f * sinf(2 * actor->stride) * effort,
        clamp(-0.15f * v3_dot(lag, right), -0.4f, 0.4f));
    bones[BONE_CREST] = matrix_mul(bones[BONE_BODY], crest);
    bool blinks = fmodf(time_s, 3.7f) < 0.1f || actor->flinch > 0.5f || slump > 0;
    bones[BONE_EYES] = matrix_mul(
        bones[BONE_BODY], matrix_scaled(matrix_pose(v3(0, 0.78f, -0.235f), 0, 0.08f, 0), v3(1, blinks ? 0.2f : 1, 1)));
    pose_legs(actor, v3_unit(motion), bones);
    Matrix held = matrix_mul(ground, pose_arms(actor, swing, weapon, bones));
    for (int bone = 0; bone < BONES; bone++)
        bones[bone] = matrix_mul(ground, bones[bone]);

    Look look = look_of(stage, player);
    look.shadow_only = player_id(stage->arena, player) == stage->subject;
    frame_add_mesh(frame, &stage->models->mitten, bones, BONES, 1.5f, look);
    look.wear = 0;
    frame_add_mesh(frame, &stage->models->weapons[player->hands.weapon], &held, 1, 1, look);
    if (!look.shadow_only)
        draw_charge(stage, frame, player, matrix_point(held, v3(0, weapon->tip_m, 0)), swing.charge, 0.28f);
}

void mitten_draw_own_hands(Stage *stage, Frame *frame, const Player *player) {
    const Actor *actor = actor_of(stage, player);
    const WeaponLook *weapon = weapon_look(player->hands.weapon);
    Swing swing = swing_of(stage, player);
    float time_s = stage->view->time_s, effort = min_float(actor->pace, 1.6f),
          tremble = 0.002f * swing.charge * sinf(time_s * 70);
    // The hand trails the eye a little.
    float lag_x = clamp(wrap_angle(player->command.yaw - actor->yaw), -0.4f, 0.4f) * 0.1f;
    float lag_y =
        clamp(actor->pitch - player->command.pitch, -0.4f, 0.4f) * 0.1f - 0.002f * clamp(actor->velocity.y, -8, 8);
    Vec3 grip = v3(0.36f + lag_x + 0.014f * cosf(actor->stride) * effort - 0.9f * max_float(swing.reach_m, 0) -
                       0.5f * sinf(swing.spin / 2) + tremble,
                   -0.3f + lag_y + swing.lift_m - 0.014f * fabsf(cosf(actor->stride)) * effort +
                       0.003f * sinf(time_s * 2) - 0.05f * actor->squash,
                   -0.8f - swing.reach_m);
    Matrix arm = matrix_mul(frame->eye, matrix_pose(grip, 0.1f, 0.25f - 0.35f * swing.lean, 0));
    Matrix held = matrix_mul(frame->eye, matrix_pose(grip, 0.28f + 0.3f * (1 - min_float(weapon->lean, 1)),
                                                     -weapon->lean - swing.lean, 0.08f));
    Look look = look_of(stage, player);
    look.in_hands = true;
    look.shimmer *= 0.3f;
    look.flash = 0;
    frame_add_mesh(frame, &stage->models->first_person_arm, &arm, 1, 1, look);
    look.wear = 0;
    look.flash = 0.12f * swing.charge;
    frame_add_mesh(frame, &stage->models->weapons[player->hands.weapon], &held, 1, 1, look);

    Vec3 tip = matrix_point(held, v3(0, weapon->tip_m, 0)),
         ahead = v3_from_angles(frame->camera.yaw, frame->camera.pitch);
    draw_charge(stage, frame, player, camera_from_hands(frame->camera, tip), swing.charge, 0.11f);
    for (int i = 0; player->hands.is_charging && i < player->hands.stacks; i++) {
        Vec3 orbit = v3_along(tip, v3_around(ahead, time_s * 3 + TAU * (float)i / 5), 0.17f);
        Matrix skull = matrix_mul(matrix_grown(matrix_pose(orbit, frame->camera.yaw + PI, 0, 0), 0.45f),
                                  matrix_pose(v3(0, -weapon->tip_m, 0), 0, 0, 0));
        frame_add_mesh(frame, &stage->models->skull, &skull, 1, 1, look);
    }
}
