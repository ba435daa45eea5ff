#include "client/mech/pose.h"

#include "base/affine.h"
#include "sandbox/sandbox.h"

#define CYCLE_S 0.9f
#define STANCE 0.6f ///< The share of a cycle for which a foot is planted.
#define ANKLE_M 0.9f
#define BENT_SHARE 0.9f ///< Of a leg's length, that the hips stand above the ankles.
#define TRACK_M 1.75f
#define MOST_TWIST (55 * DEGREES)

typedef struct Posing {
    MechPose *pose;
    const FrameModel *model;
    const Sandbox *sandbox;
    const Mech *mech;
    Vec3 feet, velocity;
    float seconds;
} Posing;

/// The model faces +z, and a yaw of 0 faces -z.
static FrayMatrix facing(Vec3 origin, float yaw, float forward, float roll) {
    return affine_of(
        origin,
        quat_mul(quat_about(v3(0, yaw + PI, 0)), quat_mul(quat_about(v3(forward, 0, 0)), quat_about(v3(0, 0, roll)))),
        v3(1, 1, 1));
}

static float length_to(const FrameModel *model, int bone) {
    return v3_distance(model->joints[bone], model->joints[mech_bone_parent(bone)]);
}

static Vec3 joint_of(const Posing *posing, int bone) {
    int parent = mech_bone_parent(bone);
    return affine_point(&posing->pose->bones[parent],
                        v3_sub(posing->model->joints[bone], posing->model->joints[parent]));
}

/// A bone that hangs along its -y.
static FrayMatrix hanging(Vec3 from, Vec3 to, Vec3 left) {
    FrayMatrix axes = affine_axes(v3_sub(from, to), v3_cross(left, v3_sub(from, to)));
    return (FrayMatrix){axes.z, axes.x, axes.y, from};
}

static Vec3 on_ground(const Posing *posing, Vec3 point) {
    FrayHit hit;
    point.y = posing->feet.y;
    if (fray_scene_trace_cover(posing->sandbox->world.scene, v3_above(point, 2.5f), v3(0, -1, 0), 4, &hit) &&
        hit.distance_m > 0 && !(hit.structure && hit.structure->standing == FRAY_FLIMSY))
        return hit.point;
    return v3(point.x, point.y < 1.5f ? min_float(point.y, 0) : point.y, point.z);
}

/// At rest, one foot is ahead of the other.
static Vec3 home_of(const Posing *posing, int side) {
    const MechPose *pose = posing->pose;
    float way = side ? 1.0f : -1.0f;
    return v3_along(v3_along(posing->feet, v3_right_of(pose->hips_yaw), way * TRACK_M * (1.25f - 0.4f * pose->pace)),
                    v3_from_angles(pose->hips_yaw, 0), -way * 1.1f * (1 - pose->pace));
}

static void walk(const Posing *posing) {
    MechPose *pose = posing->pose;
    bool is_unsettled = v3_length(posing->velocity) > 0.5f;
    for (int side = 0; side < 2; side++)
        is_unsettled |= pose->feet[side].swing > 0 ||
                        v3_length(v3_level(v3_sub(pose->feet[side].position, home_of(posing, side)))) > 0.8f;
    pose->phase = fmodf(pose->phase + (is_unsettled ? posing->seconds / CYCLE_S : 0), 1);
    for (int side = 0; side < 2; side++) {
        float own = fmodf(pose->phase + 0.5f * (float)side, 1), swing = (own - STANCE) / (1 - STANCE);
        Vec3 landing = v3_along(home_of(posing, side), posing->velocity,
                                CYCLE_S * ((swing > 0 ? 1 - own : -own) + 0.44f * STANCE));
        if (swing > 0 || pose->feet[side].swing > 0)
            pose->footfalls |= fray_foot_step(&pose->feet[side], swing, on_ground(posing, landing),
                                              pose->hips_yaw + (side ? -0.16f : 0.16f), 0.5f + 1.1f * pose->pace)
                               << side;
    }
}

/// In flight the legs trail, one higher than the other.
static void dangle(const Posing *posing) {
    MechPose *pose = posing->pose;
    for (int side = 0; side < 2; side++) {
        Vec3 trailing = v3_along(home_of(posing, side), v3_unit(posing->velocity), -pose->dash * (side ? 4.0f : 1.4f));
        trailing = v3_above(
            trailing, pose->flight * ((side ? 0.5f : 1.9f) * (1 - pose->dash) + (side ? 1.5f : 0.5f) * pose->dash));
        pose->feet[side] = (FrayFoot){
            v3_lerp(trailing, v3_along(pose->feet[side].position, posing->mech->walker.velocity, posing->seconds),
                    expf(-12 * posing->seconds)),
            .yaw = pose->hips_yaw};
    }
    pose->phase = STANCE - 0.05f;
}

static void move_feet(const Posing *posing) {
    MechPose *pose = posing->pose;
    const Mech *mech = posing->mech;
    bool flies = mech->airborne_s > 0.1f || mech->is_dashing || v3_length(posing->velocity) > 20,
         is_lost = !pose->has_begun;
    for (int side = 0; side < 2; side++)
        is_lost |= v3_distance(pose->feet[side].position, posing->feet) > 9;
    for (int side = 0; side < 2; side++)
        if (is_lost || (!flies && pose->flight > 0.5f))
            pose->feet[side] =
                (FrayFoot){on_ground(posing, is_lost ? home_of(posing, side) : pose->feet[side].position),
                           .yaw = pose->hips_yaw + (side ? -0.16f : 0.16f)};
    pose->flight = flies ? max_float(ease(pose->flight, 1, 8, posing->seconds), 0.51f)
                         : min_float(ease(pose->flight, 0, 8, posing->seconds), 0.5f);
    (flies ? dangle : walk)(posing);
}

static void follow(const Posing *posing) {
    MechPose *pose = posing->pose;
    const Mech *mech = posing->mech;
    float seconds = posing->seconds, speed_mps = v3_length(posing->velocity), yaw = mech->command.yaw;
    float heading = speed_mps > 2 ? wrap_angle(v3_yaw(posing->velocity) - yaw) : 0;
    heading = fabsf(heading) > 0.6f * PI ? wrap_angle(heading + PI) : heading; // Backwards, it walks backwards.
    pose->chest_yaw = yaw - (pose->has_begun ? ease(wrap_angle(yaw - pose->chest_yaw), 0, 16, seconds) : 0);
    float behind = pose->has_begun ? wrap_angle(pose->hips_yaw - yaw) : 0;
    pose->hips_yaw =
        yaw +
        clamp(ease(behind, clamp(heading, -MOST_TWIST, MOST_TWIST), speed_mps > 2 ? 7 : 2.5f, seconds), -1.3f, 1.3f);
    pose->level_m = pose->has_begun && mech->walker.grounded && fabsf(pose->level_m - posing->feet.y) < 4
                        ? ease(pose->level_m, posing->feet.y, 9, seconds)
                        : posing->feet.y;
    pose->pace = ease(pose->pace, saturate(speed_mps * 3.6f / frame_defs[mech->build.frame].walk_kmh), 8, seconds);
    pose->dash = ease(pose->dash, mech->is_dashing, 7, seconds);
    pose->jet = ease(pose->jet, mech->is_jetting, 9, seconds);
    pose->shield = ease(pose->shield, mech->is_shielding, 14, seconds);
    pose->slump = ease(pose->slump, mech->ap == 0, 2.5f, seconds);
    pose->squat = ease(pose->squat, 0, 4.5f, seconds);
    pose->jolt = ease(pose->jolt, 0, 9, seconds) + (pose->footfalls ? pose->pace : 0);
    pose->lean = v3_lerp(v3_scale(v3_unit(posing->velocity), 0.1f * pose->pace + 0.45f * pose->dash), pose->lean,
                         expf(-6 * seconds));
    pose->footfalls = 0;
}

/// The heel rises as the foot is left behind, and leads as it lands.
static float heel_lift(const Posing *posing, int side) {
    const MechPose *pose = posing->pose;
    const FrayFoot *foot = &pose->feet[side];
    float behind_m = v3_dot(v3_sub(posing->feet, foot->position), v3_from_angles(foot->yaw, 0));
    float rolled = 0.6f * smoothstep(1.6f, 4.2f, behind_m) -
                   0.3f * pose->pace * smoothstep(0.55f, 0.85f, foot->swing) * smoothstep(1, 0.93f, foot->swing);
    return lerp(rolled, 0.65f, saturate(2 * pose->flight - 1));
}

static FrayMatrix foot_bone(const Posing *posing, int side) {
    const FrayFoot *foot = &posing->pose->feet[side];
    float lift = heel_lift(posing, side), pivot_m = lift > 0 ? 1.9f : -1.3f;
    return affine_mul(facing(v3_along(foot->position, v3_from_angles(foot->yaw, 0), pivot_m), foot->yaw, lift, 0),
                      affine_move(v3(0, ANKLE_M, -pivot_m)));
}

static void pose_body(const Posing *posing) {
    MechPose *pose = posing->pose;
    float leg_m = length_to(posing->model, MECH_SHIN) + length_to(posing->model, MECH_FOOT),
          effort = pose->pace * saturate(1 - 2 * pose->flight), turn = TAU * pose->phase;
    float height_m =
        ANKLE_M + 0.1f +
        leg_m * (BENT_SHARE - 0.04f * effort - 0.17f * pose->squat - 0.3f * pose->slump - 0.08f * pose->dash) -
        0.24f * effort * cosf(2 * (turn - 0.5f));
    Vec3 hips = v3_along(v3(posing->feet.x, pose->level_m + height_m, posing->feet.z), v3_right_of(pose->hips_yaw),
                         -0.3f * effort * sinf(turn - 0.3f));
    for (int side = 0; side < 2; side++) {
        pose->bones[MECH_FOOT + side] = foot_bone(posing, side);
        Vec3 ankle = pose->bones[MECH_FOOT + side].origin;
        float across_m =
            v3_distance(v3_level(ankle), v3_along(v3_level(hips), v3_right_of(pose->hips_yaw),
                                                  (side ? 1.0f : -1.0f) * posing->model->joints[MECH_THIGH].x));
        hips.y =
            min_float(hips.y, ankle.y + max_float(sqrtf(max_float(powf(0.96f * leg_m, 2) - across_m * across_m, 0)),
                                                  0.55f * leg_m));
    }
    float twist = -0.17f * effort * cosf(turn), forward = v3_dot(pose->lean, v3_from_angles(pose->chest_yaw, 0)),
          sideways = v3_dot(pose->lean, v3_right_of(pose->chest_yaw));
    pose->bones[MECH_HIPS] =
        facing(hips, pose->hips_yaw + twist, 0.5f * forward, 0.5f * sideways - 0.045f * effort * sinf(turn));
    float hunch = 0.13f + forward - 0.3f * posing->mech->command.pitch * (1 - pose->slump) + 0.05f * pose->jolt +
                  0.25f * pose->squat + 0.6f * pose->slump;
    pose->bones[MECH_CHEST] = facing(joint_of(posing, MECH_CHEST),
                                     pose->chest_yaw - 0.45f * twist + 0.06f * (pose->recoil[0] - pose->recoil[1]),
                                     hunch, sideways + 0.03f * effort * sinf(turn));
    pose->bones[MECH_HEAD] =
        facing(joint_of(posing, MECH_HEAD), posing->mech->command.yaw,
               0.05f - 0.6f * posing->mech->command.pitch * (1 - pose->slump) + 0.9f * pose->slump, 0);
}

static void hinge(const Posing *posing, int bone, float angle) {
    FrayMatrix *own = &posing->pose->bones[bone];
    *own = affine_mul(posing->pose->bones[mech_bone_parent(bone)],
                      affine_of(v3(0, 0, 0), quat_about(v3(angle, 0, 0)), v3(1, 1, 1)));
    own->origin = joint_of(posing, bone);
}

static void pose_leg(const Posing *posing, int side) {
    MechPose *pose = posing->pose;
    const FrayMatrix *foot = &pose->bones[MECH_FOOT + side];
    Vec3 hip = joint_of(posing, MECH_THIGH + side),
         bend = v3_from_angles(pose->feet[side].yaw + (side ? -0.12f : 0.12f), 0);
    Vec3 knee = fray_limb_joint(hip, foot->origin, length_to(posing->model, MECH_SHIN),
                                length_to(posing->model, MECH_FOOT), bend);
    Vec3 left = v3_unit(v3_cross(bend, v3_sub(foot->origin, hip)));
    pose->bones[MECH_THIGH + side] = hanging(hip, knee, left);
    pose->bones[MECH_SHIN + side] = hanging(knee, foot->origin, left);
    float open = max_float(pose->dash, pose->jet);
    hinge(posing, MECH_UPPER_COVER + side, 0.9f * open);
    hinge(posing, MECH_LOWER_COVER + side, -0.9f * open);
}

/// An arm swings against its leg, unless it is aiming or shielding.
static void pose_arm(const Posing *posing, int side) {
    MechPose *pose = posing->pose;
    const FrayMatrix *chest = &pose->bones[MECH_CHEST];
    Vec3 shoulder = joint_of(posing, MECH_ARM + side), ahead = v3_from_angles(pose->chest_yaw, 0),
         out = v3_scale(v3_right_of(pose->chest_yaw), side ? 1 : -1);
    float swing = 0.4f * pose->pace * saturate(1 - 2 * pose->flight) * cosf(TAU * pose->phase) * (side ? 1.0f : -1.0f) -
                  0.5f * pose->dash;
    float ready = smoothstep(0, 0.3f, pose->ready[side]) * (1 - pose->slump), shield = side ? 0 : pose->shield;
    Vec3 aim = v3_toward(v3_above(shoulder, -2),
                         mech_mark(&posing->sandbox->fight, posing->mech, side ? HAND_RIGHT : HAND_LEFT));
    aim = v3_dot(aim, command_aim(&posing->mech->command)) > 0.5f ? aim : command_aim(&posing->mech->command);
    Vec3 upper = v3_along(v3_along(v3(0, -1, 0), out, 0.34f), ahead, swing - 0.25f),
         lower = v3_along(v3_along(v3(0, -0.62f - pose->slump, 0), out, 0.1f), ahead, 0.75f + swing);
    upper =
        v3_lerp(upper, v3_along(v3_along(v3(0, -0.8f, 0), out, 0.35f), aim, 0.55f - 0.5f * pose->recoil[side]), ready);
    lower = v3_lerp(lower, v3_above(aim, 0.07f * pose->recoil[side]), ready);
    upper = v3_lerp(upper, v3_along(v3_along(v3(0, -0.55f, 0), out, 0.1f), ahead, 1), shield);
    lower = v3_lerp(lower, v3_along(v3_along(v3(0, 0.35f, 0), out, -1), ahead, 0.2f), shield);
    Vec3 elbow = v3_along(shoulder, v3_unit(upper), length_to(posing->model, MECH_FOREARM)),
         wrist = v3_along(elbow, v3_unit(lower), length_to(posing->model, MECH_HAND));
    pose->bones[MECH_ARM + side] = hanging(shoulder, elbow, chest->x);
    pose->bones[MECH_FOREARM + side] = pose->bones[MECH_HAND + side] =
        hanging(elbow, wrist, v3_lerp(chest->x, ahead, shield));
    pose->bones[MECH_HAND + side].origin = wrist;
}

/// A ram stretches from the pack to its nozzle's lip.
static void pose_nozzle(const Posing *posing, int side) {
    MechPose *pose = posing->pose;
    hinge(posing, MECH_NOZZLE + side,
          0.45f + 0.75f * pose->dash * (1 - 0.5f * pose->jet) - 0.55f * pose->jet * (1 - pose->dash));
    Vec3 from = joint_of(posing, MECH_RAM + side),
         to = affine_point(&pose->bones[MECH_NOZZLE + side], v3(side ? -0.55f : 0.55f, -0.85f, 0));
    pose->bones[MECH_RAM + side] = hanging(from, to, pose->bones[MECH_CHEST].x);
    pose->bones[MECH_RAM + side].y = v3_sub(from, to);
}

void mech_pose_advance(MechPose *pose, const FrameModel *model, const Sandbox *sandbox, const Mech *mech, Vec3 feet,
                       float seconds) {
    Posing posing = {pose, model, sandbox, mech, feet, v3_level(mech->walker.velocity), seconds};
    follow(&posing);
    move_feet(&posing);
    pose->has_begun = true;
    pose_body(&posing);
    for (int side = 0; side < 2; side++) {
        bool is_wanted = mech->lock != NOBODY || mech->command.buttons & (side ? BUTTON_FIRE : BUTTON_ALT);
        pose->ready[side] = is_wanted && mech->build.arms[side ? HAND_RIGHT : HAND_LEFT] != ARM_SHIELD
                                ? min_float(pose->ready[side] + 12 * seconds + 0.3f * pose->recoil[side], 3)
                                : max_float(pose->ready[side] - seconds, 0);
        pose->recoil[side] = ease(pose->recoil[side], 0, 10, seconds);
        pose_leg(&posing, side);
        pose_arm(&posing, side);
        pose_nozzle(&posing, side);
    }
}

void mech_pose_skin(const MechPose *pose, const FrameModel *model, FrayMatrix skin[MECH_BONES]) {
    for (int bone = 0; bone < MECH_BONES; bone++)
        skin[bone] = affine_mul(pose->bones[bone], affine_move(v3_scale(model->joints[bone], -1)));
}
