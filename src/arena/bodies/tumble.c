#include "arena/bodies/tumble.h"

#include "base/pose.h"

#define CALM_MPS 1.0f
#define TRIP_RATE 3.4f ///< How fast a body is toppled as it begins to tumble.
#define LIMP_TONE 0.25f
#define STEERING_MPS2 4.0f
#define MAX_SPEED_MPS 70.0f
#define SEA_DRAG 3.0f
#define KIP_LEAD_HZ 7.0f

enum { SHORTEST_TICKS = 45, CALM_TICKS = 12, WEDGED_TICKS = 90 };

static const FrayRagdollDef *def_of(Tumbler tumbler) {
    return &tumbler.body->doll->ragdoll;
}

static Vec3 rounded(Vec3 value, float steps) {
    return v3_scale(
        v3((float)round_int(value.x * steps), (float)round_int(value.y * steps), (float)round_int(value.z * steps)),
        1 / steps);
}

/// Each turn keeps its sign, so that its numbers change little from tick to tick.
void tumble_note_sprawl(Tumble *tumble) {
    for (int i = 0; i < RAGDOLL_BONES; i++) {
        const FrayRagBone *bone = &tumble->ragdoll.bones[i];
        tumble->sprawl[i] =
            quat_lerp(tumble->sprawl[i], quat_from_axes(bone->x, bone->y, v3_cross(bone->x, bone->y)), 1);
    }
}

static void record_pose(Tumbler tumbler) {
    for (int i = 0; i < RAGDOLL_BONES; i++) {
        FrayRagBone *bone = &tumbler.tumble->ragdoll.bones[i];
        *bone = (FrayRagBone){rounded(bone->origin, RAGDOLL_STEPS_A_METRE), rounded(bone->x, RAGDOLL_STEPS_AN_AXIS),
                              rounded(bone->y, RAGDOLL_STEPS_AN_AXIS), rounded(bone->velocity, RAGDOLL_STEPS_A_SPEED),
                              rounded(bone->spin, RAGDOLL_STEPS_A_SPEED)};
    }
    tumble_note_sprawl(tumbler.tumble);
}

static void follow(Tumbler tumbler) {
    record_pose(tumbler);
    tumbler.mover->position = v3_above(tumbler.tumble->ragdoll.bones[BONE_HIPS].origin, -HIPS_ABOVE_FEET_M);
    tumbler.mover->velocity = fray_ragdoll_velocity(&tumbler.tumble->ragdoll, def_of(tumbler));
}

static bool is_buried(const FrayGrid *terrain, Vec3 point) {
    FrayTouch touches[FRAY_MAX_TOUCHES];
    return blocks_feel(terrain, point, 0, touches) < 0;
}

/// Limbs that would begin in a wall, or beyond one, start from their parents and are pushed out by their joints.
static void start_ragdoll(Tumbler tumbler, float yaw) {
    const Mover *mover = tumbler.mover;
    const FrayRagdollDef *def = def_of(tumbler);
    FrayRagdoll *ragdoll = &tumbler.tumble->ragdoll;
    FrayMatrix matrices[FRAY_DOLL_MAX_BONES];
    bool is_low = mover_is_lying(mover) || mover->stance == STANCE_KIP || mover_height(mover) < BODY_CROUCHED_M;
    Clip clip = is_low                                  ? (mover->is_face_up ? CLIP_SUPINE : CLIP_PRONE)
                : mover_height(mover) < BODY_STANDING_M ? CLIP_CROUCH
                                                        : CLIP_IDLE;
    body_pose(tumbler.body, clip, 0, mover->position, is_low ? mover->heading + (mover->is_face_up ? PI : 0) : yaw,
              matrices);
    fray_ragdoll_start(ragdoll, def, matrices, mover->velocity);
    if (is_buried(tumbler.terrain, ragdoll->bones[BONE_HIPS].origin))
        fray_ragdoll_shift(ragdoll, def,
                           v3_sub(v3_above(mover->position, BODY_LYING_M / 2), ragdoll->bones[BONE_HIPS].origin));
    for (int i = 1; i < RAGDOLL_BONES; i++) {
        Vec3 *origin = &ragdoll->bones[i].origin, parent = ragdoll->bones[def->bones[i].parent].origin;
        if (is_buried(tumbler.terrain, *origin) || is_buried(tumbler.terrain, v3_lerp(*origin, parent, 0.5f)))
            *origin = parent;
    }
}

/// Head over heels, the way that it is going.
static void trip(Tumbler tumbler, float yaw) {
    Vec3 level = v3_level(tumbler.mover->velocity);
    Vec3 way = v3_length(level) > 0.5f ? v3_unit(level) : v3_from_angles(yaw + 0.4f, 0);
    FrayRagBone *bones = tumbler.tumble->ragdoll.bones;
    for (FrayRagBone *bone = bones; bone < bones + RAGDOLL_BONES; bone++)
        bone->velocity = v3_along(bone->velocity, way, TRIP_RATE * (bone->origin.y - bones[BONE_HIPS].origin.y));
}

void tumble_begin(Tumbler tumbler, float yaw) {
    Mover *mover = tumbler.mover;
    if (mover->stance == STANCE_TUMBLE)
        return;
    if (mover->stance != STANCE_KIP || mover->stance_ticks == 0) {
        start_ragdoll(tumbler, yaw);
        trip(tumbler, yaw);
    }
    Vec3 own = fray_ragdoll_velocity(&tumbler.tumble->ragdoll, def_of(tumbler));
    fray_ragdoll_push(&tumbler.tumble->ragdoll, def_of(tumbler), v3_sub(mover->velocity, own));
    mover_take_stance(mover, STANCE_TUMBLE);
    mover->stagger_ticks = tumbler.tumble->calm_ticks = 0;
    mover->grounded = mover->has_jumped = mover->is_braced = false;
    follow(tumbler);
}

/// Blocks can be filled in on top of a ragdoll. It comes out above them.
static void dig_out(Tumbler tumbler) {
    Vec3 hips = tumbler.tumble->ragdoll.bones[BONE_HIPS].origin, clear = hips;
    const FrayGrid *terrain = tumbler.terrain;
    FrayCell cell = cell_at(hips);
    cell = (FrayCell){clamp_int(cell.x, 0, terrain->size_x - 1), max_int(cell.y, 0),
                      clamp_int(cell.z, 0, terrain->size_z - 1)};
    for (; is_buried(terrain, clear); cell.y++)
        clear = cell_centre(cell);
    fray_ragdoll_shift(&tumbler.tumble->ragdoll, def_of(tumbler), v3_sub(clear, hips));
}

/// The hips are in a free cell, and a lying body fits within one.
static void come_to_rest(Tumbler tumbler) {
    Mover *mover = tumbler.mover;
    const FrayRagBone *chest = &tumbler.tumble->ragdoll.bones[BONE_CHEST];
    Vec3 hips = tumbler.tumble->ragdoll.bones[BONE_HIPS].origin, floor = cell_floor(cell_at(hips));
    const float play_m = FRAY_BLOCK_M / 2 - BODY_RADIUS_M;
    mover->position = v3(hips.x, floor.y, hips.z);
    if (!body_fits(tumbler.terrain, mover->position, BODY_LYING_M))
        mover->position =
            box_nearest((FrayBox){v3_sub(floor, v3(play_m, 0, play_m)), v3_add(floor, v3(play_m, 0, play_m))}, hips);
    mover_take_stance(mover, v3_cross(chest->x, chest->y).y < 0 ? STANCE_SUPINE : STANCE_PRONE);
    mover->heading = v3_yaw(chest->y);
    mover->velocity = v3(0, 0, 0);
    mover->peak_m = mover->position.y;
    mover->grounded = mover_is_supported(mover, tumbler.terrain);
    mover->lingers = true;
}

TumbleOutcome tumble_tick(Tumbler tumbler, bool is_limp, Vec3 steering) {
    Mover *mover = tumbler.mover;
    Tumble *tumble = tumbler.tumble;
    const FrayRagdollDef *def = def_of(tumbler);
    FrayMatrix matrices[FRAY_DOLL_MAX_BONES];
    Vec3 velocity =
        v3_limited(v3_along(mover->velocity, steering, is_limp ? STEERING_MPS2 * TICK_S : 0), MAX_SPEED_MPS);
    fray_ragdoll_push(&tumble->ragdoll, def, v3_sub(velocity, fray_ragdoll_velocity(&tumble->ragdoll, def)));
    dig_out(tumbler);
    body_pose(tumbler.body, is_limp ? CLIP_FALL : CLIP_GUARD, 0, v3(0, 0, 0), 0, matrices);
    FrayRagdollReport report = fray_ragdoll_step(&tumble->ragdoll, def,
                                                 &(FrayRagdollStep){TICK_S, matrices, .tone = is_limp ? LIMP_TONE : 1,
                                                                    .gravity_mps2 = GRAVITY_MPS2,
                                                                    .drag = is_in_sea(mover->position) ? SEA_DRAG : 0,
                                                                    .feel = blocks_feel, .context = tumbler.terrain});
    follow(tumbler);
    TumbleOutcome outcome = {.head_impact_mps = report.impact_mps[BONE_HEAD]};
    for (int i = 0; i < RAGDOLL_BONES; i++)
        outcome.impact_mps = max_float(outcome.impact_mps, report.impact_mps[i]);
    tumble->calm_ticks = v3_length(mover->velocity) < CALM_MPS ? tumble->calm_ticks + 1 : 0;
    if (++mover->stance_ticks >= SHORTEST_TICKS && !is_limp &&
        tumble->calm_ticks >= (report.is_supported ? CALM_TICKS : WEDGED_TICKS))
        come_to_rest(tumbler);
    return outcome;
}

void tumble_follow_kip(Tumbler tumbler) {
    const Mover *mover = tumbler.mover;
    FrayMatrix matrices[FRAY_DOLL_MAX_BONES];
    if (mover->stance_ticks == 0)
        start_ragdoll(tumbler, 0);
    dig_out(tumbler);
    float ahead_s = 2 / (TAU * KIP_LEAD_HZ); // As far as the spring lags.
    body_pose(tumbler.body, CLIP_KIP_UP,
              ((float)mover->stance_ticks * TICK_S + ahead_s) / stance_defs[STANCE_KIP].length_s,
              v3_along(mover->position, mover->velocity, ahead_s), mover->heading + PI, matrices);
    fray_ragdoll_step(&tumbler.tumble->ragdoll, def_of(tumbler),
                      &(FrayRagdollStep){TICK_S, matrices, .tone = 4, .lead_hz = KIP_LEAD_HZ, .feel = blocks_feel,
                                         .context = tumbler.terrain});
    record_pose(tumbler);
}
