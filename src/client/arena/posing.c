// From a player's state to their bones: a clip for the stance, the ragdoll, and what is laid over them.
#include "client/arena/stage.h"

#include "base/affine.h"

#define LOOSE_M 28.0f ///< From the camera, within which crests jiggle and cloth flaps.
#define BAKED_LOOSE_M 20.0f
#define PLAIN_FADE_S 0.12f
#define HALF_LYING_M 0.85f
#define ALL_BONES(body) (((uint64_t)1 << (body)->doll->rig.skeleton.count) - 1)

typedef struct Posing {
    const Stage *stage;
    const Player *player;
    const Body *body;
    Actor *actor;
    float time_s, seconds;
    FrayPosture posture;
    const FrayClip *plain; ///< Unless NULL, the heaviest clip so far stands for the blend, and no bone is turned.
    float plain_time_s;
} Posing;

static FrayBonePose *pose_of(Posing *posing, Bone bone) {
    return &posing->posture.bones[posing->body->bones[bone]];
}

/// About an axis of its parent, by as many radians as that is long.
static void turn(Posing *posing, Bone bone, Vec3 axis) {
    if (posing->plain)
        return;
    FrayBonePose *pose = pose_of(posing, bone);
    FrayQuat rotation = quat_about(axis);
    pose->x = quat_rotate(rotation, pose->x);
    pose->y = quat_rotate(rotation, pose->y);
}

static void mix_in(Posing *posing, Clip clip, float time_s, float weight) {
    FrayPosture other;
    if (posing->plain && weight > 0.5f) {
        posing->plain = posing->body->clips[clip];
        posing->plain_time_s = time_s;
    }
    if (posing->plain || weight < 0.01f)
        return;
    fray_clip_sample(posing->body->clips[clip], time_s, &other);
    fray_posture_mix(&posing->posture, &other, min_float(weight, 1), ALL_BONES(posing->body));
}

static Clip clip_for(const Stage *stage, const Player *player) {
    static const Clip clips[STANCES] = {CLIP_IDLE, CLIP_CROUCH, CLIP_PRONE,  CLIP_SUPINE, CLIP_ROLL,
                                        CLIP_RISE, CLIP_CLIMB,  CLIP_KIP_UP, CLIP_GUARD};
    const Mover *mover = &player->mover;
    const Match *match = &stage->arena->match;
    if (mover->stance == STANCE_RISE && mover->is_face_up)
        return CLIP_SIT_UP;
    if (mover->stance != STANCE_STAND)
        return clips[mover->stance];
    if (mover->flight)
        return mover->flight >= FLIGHT_SOAR           ? CLIP_SOAR
               : stage_actor(stage, player)->is_towed ? CLIP_TOWED
                                                      : CLIP_HOVER;
    if (!mover->grounded)
        return mover->is_braced ? CLIP_BRACE : mover->velocity.y > -3.5f ? CLIP_JUMP : CLIP_FALL;
    return match->is_over && match->winner == player->team && v3_length(mover->velocity) < 0.1f ? CLIP_CHEER
                                                                                                : CLIP_IDLE;
}

/// Blends the gaits of a stance by speed, all in one phase, which goes as fast as keeps the feet from slipping.
static void walk(Posing *posing, const Clip *gaits, int count, bool goes_back) {
    Actor *actor = posing->actor;
    float speed_mps = actor->pace * FULL_SPEED_MPS, slower_mps = 0, cycle_m = 0;
    for (const Clip *gait = gaits; gait < gaits + count && speed_mps > slower_mps; gait++) {
        const FrayClip *clip = posing->body->clips[*gait];
        float weight = saturate((speed_mps - slower_mps) / max_float(clip->speed_mps - slower_mps, 0.1f) *
                                (gait == gaits ? 1.5f : 1));
        mix_in(posing, *gait, actor->stride / TAU * clip->length_s, weight);
        cycle_m = lerp(cycle_m, max_float(clip->speed_mps * clip->length_s, 0.1f), gait == gaits ? 1 : weight);
        slower_mps = clip->speed_mps;
    }
    float before = actor->stride;
    actor->stride += cycle_m > 0 ? (goes_back ? -TAU : TAU) * speed_mps * posing->seconds / cycle_m : 0;
    actor->has_stepped = floor_int(actor->stride / PI) != floor_int(before / PI);
    actor->stride = wrap_angle(actor->stride - PI) + PI;
}

static void reel(Posing *posing) {
    FrayPosture reeling;
    const FraySkeleton *skeleton = &posing->body->doll->rig.skeleton;
    fray_clip_sample(posing->body->clips[CLIP_STAGGER], posing->time_s, &reeling);
    fray_posture_mix(&posing->posture, &reeling, posing->actor->stagger,
                     fray_skeleton_branch(skeleton, skeleton->bones[posing->body->bones[BONE_CHEST]].parent) &
                         ~(uint64_t)1);
}

static void stand(Posing *posing) {
    Actor *actor = posing->actor;
    const Mover *mover = &posing->player->mover;
    float off = actor->pace > 0.05f ? wrap_angle(v3_yaw(actor->velocity) - actor->yaw) : 0;
    bool goes_back = fabsf(off) > 0.56f * PI;
    actor->twist = ease(actor->twist, goes_back ? wrap_angle(off + PI) : off, 12, posing->seconds);
    if (actor->clip == CLIP_IDLE) {
        mix_in(posing, CLIP_WEARY, posing->time_s, actor->weariness);
        walk(posing, (const Clip[]){CLIP_WALK, CLIP_JOG, CLIP_SPRINT}, 3, goes_back);
        mix_in(posing, CLIP_WEARY, posing->time_s, 0.3f * actor->weariness);
        mix_in(posing, CLIP_CROUCH, 0, min_float(0.75f * actor->squash, 0.85f));
    } else if (actor->clip == CLIP_CROUCH) {
        walk(posing, (const Clip[]){CLIP_CREEP}, 1, goes_back);
    }
    turn(posing, BONE_HIPS, v3(0, 0.3f * actor->twist, 0));
    turn(posing, BONE_CHEST, v3(0, -0.2f * actor->twist, 0));
    for (int side = 0; side < 2; side++)
        turn(posing, BONE_THIGH + side, v3(0, 0.5f * actor->twist, 0));
    if (!posing->plain)
        reel(posing);
    float kick_s = stage_since(posing->stage, actor->kick_time_s), length_s = posing->body->clips[CLIP_KICK]->length_s;
    mix_in(posing, CLIP_KICK, kick_s, min_float(kick_s / 0.05f, (length_s - kick_s) / 0.15f));
    float pitch = actor->pitch * (mover->stance == STANCE_CROUCH ? 0.4f : 1);
    turn(posing, BONE_CHEST, v3(0.13f * pitch + 0.2f * actor->flinch, 0, 0));
    turn(posing, BONE_HEAD, v3(0.2f * pitch + 0.15f * actor->flinch, 0, 0));
}

/// A ragdoll, a roll, a climb, soaring and a stagger are each more than a clip, so they keep to their bones.
static bool can_be_plain(const Posing *posing) {
    const Mover *mover = &posing->player->mover;
    return posing->stage->bakes && !mover_is_ragdoll(mover) && mover->stance != STANCE_ROLL &&
           mover->stance != STANCE_CLIMB && posing->actor->clip != CLIP_SOAR && posing->actor->stagger < 0.02f;
}

/// Returns the yaw of the clip, in which a body on its back faces its feet.
static float follow_stance(Posing *posing) {
    const Mover *mover = &posing->player->mover;
    Actor *actor = posing->actor;
    const FrayClip *clip = posing->body->clips[actor->clip];
    float length_s = stance_defs[mover->stance].length_s;
    float progress =
        length_s > 0 ? saturate(((float)mover->stance_ticks + posing->stage->blend) * TICK_S / length_s) : 0;
    float lying_yaw = mover->heading + (mover->is_face_up ? PI : 0);
    posing->plain = can_be_plain(posing) ? clip : NULL;
    posing->plain_time_s = length_s > 0 ? progress * clip->length_s : posing->time_s;
    if (!posing->plain)
        fray_clip_sample(clip, posing->plain_time_s, &posing->posture);
    switch (mover->stance) {
    case STANCE_STAND:
    case STANCE_CROUCH:
        if (actor->clip != CLIP_SOAR)
            stand(posing);
        return actor->yaw + mitten_swing(posing->stage, posing->player).spin +
               (posing->plain ? 0.4f * actor->twist : 0);
    case STANCE_PRONE:
    case STANCE_SUPINE:
        walk(posing, (const Clip[]){mover->is_face_up ? CLIP_SCOOT : CLIP_CRAWL}, 1, false);
        return lying_yaw;
    case STANCE_ROLL:
        turn(posing, BONE_HIPS, v3(0, 0, -PI * (progress * (float)mover->roll_side + (float)mover->is_face_up)));
        return mover->heading;
    case STANCE_RISE:
        return lying_yaw + wrap_angle(actor->yaw - lying_yaw) * smoothstep(0.4f, 1, progress);
    case STANCE_KIP:
        return lying_yaw;
    default:
        return mover->heading;
    }
}

static void sprawl(Posing *posing, bool has_begun) {
    const Player *player = posing->player;
    const FrayRagBoneDef *defs = posing->body->doll->ragdoll.bones;
    FrayQuat *turns = posing->actor->sprawl;
    for (int i = 0; i < RAGDOLL_BONES; i++) {
        turns[i] =
            quat_lerp(turns[i], quat_unit(player->tumble.sprawl[i]), has_begun ? 1 : 1 - expf(-70 * posing->seconds));
        FrayQuat own = i == BONE_HIPS ? turns[i] : quat_mul(quat_inverse(turns[defs[i].parent]), turns[i]);
        *pose_of(posing, (Bone)i) = fray_bone_pose(own, pose_of(posing, (Bone)i)->shift);
    }
    Vec3 middle = v3_add(defs->joint, quat_rotate(turns[BONE_HIPS], v3_sub(defs->centre, defs->joint)));
    if (player->mover.stance == STANCE_TUMBLE)
        pose_of(posing, BONE_HIPS)->shift = v3_sub(v3(0, HIPS_ABOVE_FEET_M, 0), middle);
}

/// The rules keep a lying body within one block, though it is three long.
static Vec3 clearance_of(const Posing *posing) {
    const Mover *mover = &posing->player->mover;
    Vec3 along = v3_from_angles(mover->heading, 0), middle = v3_above(mover->position, BODY_LYING_M / 2);
    float slide_m = 0;
    FrayGridHit hit;
    for (int end = -1; end <= 1 && mover_is_lying(mover); end += 2)
        if (fray_grid_trace(world_terrain(&posing->stage->arena->world), v3_scale(middle, 1 / FRAY_BLOCK_M),
                            v3_scale(along, (float)end), HALF_LYING_M / FRAY_BLOCK_M, &hit))
            slide_m -= (float)end * (HALF_LYING_M - hit.distance * FRAY_BLOCK_M);
    return v3_scale(along, slide_m);
}

static FrayQuat turn_of(const FrayBonePose *pose) {
    FrayMatrix axes = affine_axes(pose->x, pose->y);
    return quat_from_axes(axes.x, axes.y, axes.z);
}

/// The hips may have to turn right round, which a plain blend of axes cannot do.
static void fade_in(Posing *posing) {
    Actor *actor = posing->actor;
    actor->fade = min_float(actor->fade + posing->seconds / actor->fade_s, 1);
    float left = 1 - smoothstep(0, 1, actor->fade);
    if (left > 0) {
        FrayQuat hips = quat_lerp(turn_of(posing->posture.bones), turn_of(actor->faded.bones), left);
        fray_posture_mix(&posing->posture, &actor->faded, left, ALL_BONES(posing->body));
        posing->posture.bones[0] = fray_bone_pose(hips, posing->posture.bones[0].shift);
    }
    actor->posture = posing->posture;
}

static void place_bones(Posing *posing) {
    fray_skeleton_matrices(&posing->body->doll->rig.skeleton, &posing->posture,
                           (FrayPose){posing->actor->feet, NO_ROTATION}, posing->actor->puppet.bones);
}

static Vec3 joint_of(const Posing *posing, Bone bone) {
    int index = posing->body->bones[bone];
    return affine_point(&posing->actor->puppet.bones[index], posing->body->doll->rig.skeleton.bones[index].from);
}

static void reach_for(Posing *posing, int side, Vec3 target, float yaw, float share) {
    Vec3 bend =
        v3_above(v3_along(v3_scale(v3_right_of(yaw), side ? 0.7f : -0.7f), v3_from_angles(yaw, 0), -0.5f), -0.6f);
    fray_posture_reach(&posing->posture, &posing->body->doll->rig.skeleton, posing->actor->puppet.bones,
                       (FrayReach){posing->body->bones[BONE_HAND + side], target, bend, .share = share});
}

/// A hand holds its weapon with the shaft along the thumb, and the edge along the fingers.
static void wield(Posing *posing) {
    const Actor *actor = posing->actor;
    Swing swing = mitten_swing(posing->stage, posing->player);
    float yaw = actor->yaw + swing.spin, pitch = 0.8f * actor->pitch;
    float lean = weapon_look(posing->player->hands.weapon).lean + swing.lean;
    float lift_m = (mover_is_upright(&posing->player->mover) ? -0.1f : 0.03f) + 1.6f * swing.lift_m;
    Vec3 wrist = v3_along(v3_above(joint_of(posing, BONE_ARM + 1), lift_m), v3_right_of(yaw), 0.1f);
    reach_for(posing, 1, v3_along(wrist, v3_from_angles(yaw, pitch), 0.26f + swing.reach_m), yaw, actor->armed);
    place_bones(posing);
    FrayMatrix held = affine_facing(wrist, yaw, pitch - lean, -0.5f * saturate(1 - lean));
    int hand = posing->body->bones[BONE_HAND + 1];
    const FrayMatrix *slack = &actor->puppet.bones[hand];
    fray_posture_point(&posing->posture, &posing->body->doll->rig.skeleton, actor->puppet.bones, hand,
                       v3_lerp(slack->x, held.x, actor->armed), v3_lerp(slack->y, held.z, actor->armed));
}

static void hold_edge(Posing *posing) {
    const Mover *mover = &posing->player->mover;
    Vec3 edge = v3_along(posing->actor->feet, v3_from_angles(mover->heading, 0), BODY_RADIUS_M);
    edge.y = mover_edge_m(mover, world_terrain(&posing->stage->arena->world)) + 0.06f;
    for (int side = 0; side < 2 && edge.y > mover->position.y; side++)
        reach_for(posing, side, v3_along(edge, v3_right_of(mover->heading), side ? 0.42f : -0.42f), mover->heading,
                  posing->actor->fade);
}

static void blink(Posing *posing) {
    int eyes = posing->body->bones[BONE_EYES];
    FrayMatrix *matrix = &posing->actor->puppet.bones[eyes];
    bool is_shut =
        fmodf(posing->time_s, 3.7f) < 0.1f || posing->actor->flinch > 0.5f || posing->player->life == LIFE_LIMP;
    float openness = is_shut ? 0.2f : 1 + 0.2f * max_float(posing->actor->stagger, posing->actor->tumbling);
    matrix->origin =
        v3_along(matrix->origin, matrix->y, posing->body->doll->rig.skeleton.bones[eyes].from.y * (1 - openness));
    matrix->y = v3_scale(matrix->y, openness);
}

/// Returns whether it has changed.
static bool take_clip(Posing *posing) {
    Actor *actor = posing->actor;
    Clip clip = clip_for(posing->stage, posing->player);
    bool mover_flies = posing->player->mover.flight;
    bool is_new = actor->body != posing->body, changes = is_new || clip != actor->clip;
    actor->clearance = v3_lerp(clearance_of(posing), actor->clearance, expf(-8 * posing->seconds));
    Vec3 feet = v3_add(stage_feet(posing->stage, posing->player), actor->clearance);
    if (changes) {
        actor->faded = actor->posture;
        if (clip == CLIP_GUARD || actor->clip == CLIP_GUARD) // A tumbler is placed by the hips, and others by the feet.
            actor->faded.bones[0].shift = v3_add(actor->faded.bones[0].shift, v3_limited(v3_sub(actor->feet, feet), 1));
        actor->fade = is_new;
        actor->fade_s = clip == CLIP_GUARD || clip == CLIP_ROLL     ? 0.07f
                        : clip == CLIP_PRONE || clip == CLIP_SUPINE ? (actor->clip == CLIP_ROLL ? 0.15f : 0.35f)
                        : clip == CLIP_FALL || mover_flies          ? 0.4f
                                                                    : 0.16f;
    }
    actor->puppet.is_loose &= !is_new;
    actor->body = posing->body;
    actor->clip = clip;
    actor->feet = feet;
    return changes;
}

/// Baked frames do not blend from clip to clip, so the bones take over for a short fade.
static void keep_plain(Posing *posing, FrayQuat facing) {
    Actor *actor = posing->actor;
    const Body *body = posing->body;
    if (posing->plain != actor->plain && actor->fade >= 1 && posing->seconds > 0) {
        actor->faded = actor->posture;
        actor->fade = 0;
        actor->fade_s = PLAIN_FADE_S;
    }
    actor->plain = posing->plain;
    actor->puppet.playing = (Playing){0};
    if (!posing->plain)
        return;
    fray_clip_sample(posing->plain, posing->plain_time_s, &posing->posture);
    uint64_t arm =
        actor->armed > 0.01f ? fray_skeleton_branch(&body->doll->rig.skeleton, body->bones[BONE_ARM + 1]) : 0;
    actor->puppet.playing = (Playing){actor->fade >= 1,
                                      (int)(posing->plain - body->doll->rig.clips),
                                      posing->plain_time_s,
                                      {actor->feet, facing},
                                      (uint32_t)arm | 1u << body->bones[BONE_EYES]};
}

void mitten_pose(Stage *stage, const Player *player, float seconds) {
    int id = player->id;
    Actor *actor = &stage->actors[id];
    Posing posing = {stage,
                     player,
                     &stage->arena->bodies->of[player->class],
                     actor,
                     stage->view->time_s + 0.73f * (float)id,
                     .seconds = seconds};
    bool has_changed = take_clip(&posing);
    actor->has_stepped = false;
    FrayQuat facing = quat_about(v3(0, follow_stance(&posing), 0));
    const Mover *mover = &player->mover;
    if (actor->clip == CLIP_SOAR) // Head first, and face down.
        facing = quat_unit(quat_from_axes(v3_cross(mover->nose, mover->crown), mover->nose, mover->crown));
    keep_plain(&posing, facing);
    FrayBonePose *hips = posing.posture.bones;
    *hips =
        (FrayBonePose){quat_rotate(facing, hips->x), quat_rotate(facing, hips->y), quat_rotate(facing, hips->shift)};
    if (mover_is_ragdoll(&player->mover))
        sprawl(&posing, has_changed);
    fade_in(&posing);
    place_bones(&posing);
    if (player->mover.stance == STANCE_CLIMB)
        hold_edge(&posing);
    else if (actor->armed > 0.01f)
        wield(&posing);
    place_bones(&posing);
    float floor_m = player->mover.grounded ? actor->feet.y : actor->feet.y - 1;
    puppet_follow_through(
        &actor->puppet, posing.body->doll,
        (PuppetStep){seconds, posing.time_s, floor_m,
                     v3_distance(actor->feet, stage->viewpoint) > (stage->bakes ? BAKED_LOOSE_M : LOOSE_M), blocks_feel,
                     world_terrain(&stage->arena->world), stage->bakes});
    blink(&posing);
}
