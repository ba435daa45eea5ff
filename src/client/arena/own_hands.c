// The subject's own arms, and the leg that kicks. They are parts of their class's doll, posed in the eye's space.
#include "client/arena/stage.h"

#include "base/affine.h"

typedef struct Limbs {
    const Body *body;
    const FrayWearer *wearer;
    FrayMatrix bones[FRAY_DOLL_MAX_BONES]; ///< Those left at zero shrink into the eye.
} Limbs;

/// Holds out an arm or leg, straight from `root` to `end`. Its front faces up.
static void hold_out(Limbs *limbs, Bone upper, Vec3 rest_end, Vec3 root, Vec3 end, float roll) {
    Vec3 y = v3_toward(end, root), x = v3_unit(v3_cross(y, v3(sinf(roll), -cosf(roll), 0)));
    FrayMatrix matrix = {x, y, .z = v3_cross(x, y)};
    matrix.origin = v3_sub(end, affine_direction(&matrix, rest_end));
    const FraySkeleton *skeleton = &limbs->body->doll->rig.skeleton;
    for (uint64_t left = fray_skeleton_branch(skeleton, limbs->body->bones[upper]); left; left &= left - 1)
        limbs->bones[__builtin_ctzll(left)] = matrix;
}

static void hold_out_arm(Limbs *limbs, int side, Vec3 grip, float roll) {
    Vec3 shoulder = v3(side ? 0.58f : -0.58f, min_float(grip.y - 0.2f, -0.55f), -0.42f);
    hold_out(limbs, BONE_ARM + side, limbs->wearer->slots[side ? FRAY_SLOT_MAINHAND : FRAY_SLOT_OFFHAND].to_bind.origin,
             shoulder, grip, side ? roll : -roll);
}

static void kick(Limbs *limbs, float since_s) {
    float out = smoothstep(0, 0.08f, since_s) * (1 - smoothstep(0.2f, 0.42f, since_s));
    Vec3 ankle = limbs->body->doll->rig.skeleton.bones[limbs->body->bones[BONE_FOOT + 1]].from;
    if (out > 0)
        hold_out(limbs, BONE_THIGH + 1, ankle, v3(0.24f, -0.8f, -0.3f),
                 v3_lerp(v3(0.2f, -0.75f, -0.6f), v3(0.04f, -0.3f, -0.85f), out), 0);
}

/// The hands trail the eye a little, and bob with the stride.
static Vec3 sway_of(const Stage *stage, const Player *player) {
    const Actor *actor = stage_actor(stage, player);
    float effort = min_float(actor->pace, 1.6f), time_s = stage->view->time_s;
    return v3(
        clamp(wrap_angle(player->command.yaw - actor->yaw), -0.4f, 0.4f) * 0.1f + 0.014f * cosf(actor->stride) * effort,
        clamp(actor->pitch - player->command.pitch, -0.4f, 0.4f) * 0.1f - 0.002f * clamp(actor->velocity.y, -8, 8) -
            0.014f * fabsf(cosf(actor->stride)) * effort + 0.003f * sinf(time_s * 2) - 0.05f * actor->squash,
        0);
}

/// Where a hand with no weapon is: on an edge, reaching along the ground, flailing, or out of the way.
static Vec3 free_grip(const Stage *stage, const Player *player, int side) {
    const Actor *actor = stage_actor(stage, player);
    const Mover *mover = &player->mover;
    float x = side ? 1 : -1, phase = stage->view->time_s * 11 + (float)side * 2.5f, swing = -x * cosf(actor->stride);
    if (mover->stance == STANCE_CLIMB) {
        float edge_m = mover_edge_m(mover, world_terrain(&stage->arena->world)) - mover->position.y;
        return v3(0.3f * x, lerp(-0.6f, 0.5f * edge_m - 0.52f + 0.015f * sinf(phase), actor->fade), -0.85f);
    }
    Vec3 grip = v3(0.47f * x, -0.43f, -0.8f);
    grip = v3_along(grip, v3(-0.05f * x, 0.05f, -0.05f),
                    swing * min_float(actor->pace * (mover_is_lying(mover) ? 8 : 1), 1.7f));
    return v3_lerp(grip, v3(0.42f * x + 0.07f * sinf(phase), -0.15f + 0.09f * cosf(phase), -0.8f),
                   max_float(actor->stagger, actor->tumbling));
}

static void draw_stacks(Stage *stage, Frame *frame, const Player *player, Vec3 tip, Look look) {
    Vec3 ahead = v3_from_angles(frame->camera.yaw, frame->camera.pitch);
    for (int i = 0; player->hands.is_charging && i < player->hands.stacks; i++) {
        Vec3 orbit = v3_along(tip, v3_around(ahead, stage->view->time_s * 3 + TAU * (float)i / 5), 0.17f);
        FrayMatrix skull = affine_grown(affine_facing(orbit, frame->camera.yaw + PI, 0, 0), 0.17f);
        frame_add_mesh(frame, &stage->models->props[PROP_SKULL], &skull, 1, 1, look);
    }
}

static void draw_weapon(Stage *stage, Frame *frame, const Player *player, Fitting *fitting, Vec3 grip, Swing swing,
                        float shimmer) {
    WeaponLook weapon = weapon_look(player->hands.weapon);
    float turn = weapon.miniature > 0 ? PI + 0.3f
                 : weapon.lean == 0   ? 0.05f
                                      : 0.28f + 0.3f * (1 - min_float(weapon.lean, 1));
    float lean = weapon.lean + swing.lean;
    FrayMatrix held = affine_mul(frame->eye, affine_facing(grip, turn, weapon.miniature > 0 ? lean : -lean, 0.08f));
    Look look = {team_colour(player->team), 0.12f * swing.charge, shimmer, .in_hands = true};
    FrayMatrix socket =
        affine_grown(affine_mul(held, (FrayMatrix){V3_UP, v3(0, 0, -1), v3(-1, 0, 0), v3(0, 0, 0)}), 1 / HELD_SIZE);
    fitting_draw_at(
        fitting,
        (GearDraw){
            .place = socket, look.tint, look.flash, shimmer, mitten_look(stage, player).fade, .passes = PASS_HANDS},
        frame);
    Vec3 tip = affine_point(&held, v3(0, weapon.tip_m, 0));
    mitten_draw_charge(stage, frame, player, camera_from_hands(frame->camera, tip), swing.charge, 0.11f);
    draw_stacks(stage, frame, player, tip, look);
}

void own_hands_draw(Stage *stage, Frame *frame, const Player *player) {
    const Actor *actor = stage_actor(stage, player);
    Limbs limbs = {.body = actor->body};
    Kit kit = dress_kit(stage, player);
    Worn worn = dress_worn(stage, player->class, limbs.bones, NULL);
    if (!worn.wearer)
        return;
    limbs.wearer = worn.wearer->wearer;
    Fitting *weapon = kit.worn[FRAY_SLOT_MAINHAND] ? armoury_fitting(stage->armoury, kit.worn[FRAY_SLOT_MAINHAND],
                                                                     worn.wearer, FRAY_SLOT_MAINHAND)
                                                   : NULL;
    kit.worn[FRAY_SLOT_MAINHAND] = NULL;
    Swing swing = mitten_swing(stage, player);
    Vec3 sway = sway_of(stage, player);
    Vec3 ready = v3(0.36f - 0.9f * max_float(swing.reach_m, 0) - 0.5f * sinf(swing.spin / 2) +
                        0.002f * swing.charge * sinf(stage->view->time_s * 70),
                    -0.3f + swing.lift_m, -0.8f - swing.reach_m);
    Vec3 grip = v3_add(v3_lerp(free_grip(stage, player, 1), ready, actor->armed), sway);
    hold_out_arm(&limbs, 0, v3_add(free_grip(stage, player, 0), sway), 0.9f);
    hold_out_arm(&limbs, 1, grip, 0.9f);
    kick(&limbs, stage_since(stage, actor->kick_time_s));
    DollLook look = mitten_look(stage, player);
    look.shimmer *= 0.3f;
    look.flash = 0;
    look.hidden = kit_hides(&kit, stage->armoury, worn.wearer);
    const DollDraw *arms = dolls_add(&frame->dolls, &stage->dolls[player->class],
                                     &(DollPose){frame->eye, .bones = limbs.bones}, look, PASS_HANDS);
    worn.common = (GearDraw){.first_bone = arms ? arms->first_bone : 0,
                             frame->eye,
                             team_colour(player->team),
                             .fade = look.fade,
                             .passes = arms ? PASS_HANDS : 0};
    kit_draw(&kit, &worn, frame);
    if (weapon && player->mover.stance != STANCE_CLIMB)
        draw_weapon(stage, frame, player, weapon, grip, swing, look.shimmer);
}
