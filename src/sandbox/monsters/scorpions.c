// Scorpions: the run in, the pincers and the sting (MON-8 to 12).
#include "sandbox/monsters/swarm.h"

#define CLIMBS_M 30.0f
#define HEAD_AHEAD_M 3.6f ///< Like the next few, at size 1.
#define UPPER_ARM_M 2.9f
#define FOREARM_M 2.7f
#define HAND_M 3.0f
#define TAIL_SEGMENT_M 2.75f
#define STINGER_M 2.6f
#define STAND_OFF_M 6.4f
#define STRIKE_EVERY_S 1.5f
#define RESPITE_S 3.5f ///< From a pin to its next attempt at one.
#define THRUST_S 0.14f ///< The last of a wind-up is the blow itself.
#define TIP_M 0.8f
#define FAR_M 45.0f
#define BURROW_MPS 26.0f
#define WARNING_S 0.6f
#define ERUPTION_DAMAGE 24.0f
#define HEAVY_HIT 1.5f
#define DRAG_MPS 5.0f

enum { CCD_ROUNDS = 6 };

/// From 0 to 1: how far a limb is drawn back, and how far it is thrust out.
static void read_blow(const Assault *assault, bool is_its_own, float *cocked, float *thrust) {
    const PloyDef *def = &ploy_defs[assault->ploy];
    float left = 1 - smoothstep(def->windup_s + TICK_S * 2, def->windup_s + def->every_s, assault->time_s);
    *thrust = is_its_own ? smoothstep(def->windup_s - THRUST_S, def->windup_s - TICK_S, assault->time_s) * left : 0;
    *cocked = is_its_own ? smoothstep(0, 0.6f * def->windup_s, assault->time_s) * left * (1 - *thrust) : 0;
}

ClawPose scorpion_claw(const Hostile *hostile, const FrayMatrix *body, int side) {
    float size = hostile_def(hostile)->size, out = side ? -1 : 1, cocked, thrust;
    read_blow(&hostile->assault, hostile->assault.ploy == PLOY_PINCER && hostile->strikes % 2 == side, &cocked,
              &thrust);
    if (hostile->is_roused && side == 0) // It holds on.
        thrust = 1;
    float sway = 0.25f * sinf(3 * hostile->state_s + 2 * out), raised = hostile->state == IS_FALLING ? 1.5f : 0;
    Vec3 rest = affine_point(
        body, v3(out * (2.6f + 1.8f * cocked), 0.2f + sway + raised + 1.5f * cocked, 6.4f - 1.6f * cocked));
    ClawPose pose = {affine_point(body, v3(out * 1.5f, 0, 2.9f)),
                     .gape = thrust > 0.9f ? 0 : 0.25f + 0.75f * max_float(cocked, thrust)};
    Vec3 mark = hostile->assault.mark, way = v3_unit(v3_lerp(v3_along(hostile->ahead, body->x, -0.3f * out / size),
                                                             v3_toward(rest, mark), max_float(cocked, thrust)));
    Vec3 reach = v3_sub(v3_lerp(rest, v3_along(mark, way, -HAND_M * size), thrust), pose.shoulder);
    pose.wrist = v3_add(pose.shoulder, v3_limited(reach, 0.99f * (UPPER_ARM_M + FOREARM_M) * size));
    pose.elbow = fray_limb_joint(pose.shoulder, pose.wrist, UPPER_ARM_M * size, FOREARM_M * size,
                                 v3_along(v3_scale(body->x, out), body->y, 0.3f));
    pose.tip = v3_along(pose.wrist, way, HAND_M * size);
    return pose;
}

typedef struct Flat {
    float along, up;
} Flat;

/// Each angle is from the last segment, curling forward; the first is from straight back.
static void lay_tail(const float *angles, Flat *joints) {
    float angle = 0;
    joints[0] = (Flat){0, 0};
    for (int i = 0; i <= TAIL_SEGMENTS; i++) {
        float length_m = i < TAIL_SEGMENTS ? TAIL_SEGMENT_M : STINGER_M;
        angle += angles[i];
        joints[i + 1] = (Flat){joints[i].along - length_m * cosf(angle), joints[i].up + length_m * sinf(angle)};
    }
}

/// Cyclic coordinate descent, with joints that only curl forward.
static void reach_tail(float *angles, Flat mark) {
    Flat joints[TAIL_SEGMENTS + 2];
    for (int step = 0; step < CCD_ROUNDS * (TAIL_SEGMENTS + 1); step++) {
        int i = step % (TAIL_SEGMENTS + 1);
        lay_tail(angles, joints);
        Flat tip = joints[TAIL_SEGMENTS + 1], at = joints[i];
        float turn =
            wrap_angle(atan2f(tip.up - at.up, tip.along - at.along) - atan2f(mark.up - at.up, mark.along - at.along));
        angles[i] = clamp(angles[i] + turn, 0.05f, i == 0 ? 2.4f : 1);
    }
}

void scorpion_tail(const Hostile *hostile, const FrayMatrix *body, Vec3 joints[TAIL_SEGMENTS + 2]) {
    static const float arched[] = {0.5f, 0.7f, 0.7f, 0.68f, 0.55f, 0.5f},
                       thrown[] = {1.8f, 0.4f, 0.4f, 0.35f, 0.3f, 0.3f};
    const Assault *assault = &hostile->assault;
    float size = hostile_def(hostile)->size, angles[TAIL_SEGMENTS + 1], cocked, thrust;
    read_blow(assault, assault->ploy && assault->ploy != PLOY_PINCER, &cocked, &thrust);
    Vec3 root = affine_point(body, v3(0, 0.4f, -4.3f)), to = v3_sub(assault->mark, root);
    Vec3 along = v3_unit(v3_along(v3_along(hostile->ahead, body->x, 0.1f / size * sinf(2 * hostile->state_s)),
                                  v3_unit(v3_across(to, hostile->up)), 9 * max_float(cocked, thrust)));
    thrust *= assault->ploy == PLOY_STING ? 1 : 0.12f;
    for (int i = 0; i <= TAIL_SEGMENTS; i++)
        angles[i] = thrown[i];
    if (thrust > 0)
        reach_tail(angles, (Flat){v3_dot(to, along) / size, v3_dot(to, hostile->up) / size});
    for (int i = 0; i <= TAIL_SEGMENTS; i++)
        angles[i] = lerp(arched[i] - (i == 0 ? 0.25f : 0.03f) * cocked, angles[i], thrust);
    Flat flat[TAIL_SEGMENTS + 2];
    lay_tail(angles, flat);
    for (int i = 0; i < TAIL_SEGMENTS + 2; i++)
        joints[i] = v3_along(v3_along(root, along, size * flat[i].along), hostile->up, size * flat[i].up);
}

static bool is_behind(const Prey *prey, Vec3 point) {
    return v3_dot(v3_unit(v3_level(v3_sub(point, prey->feet))), prey->ahead) < -0.3f;
}

void scorpion_strike(Sandbox *sandbox, Hostile *scorpion) {
    const HostileDef *def = hostile_def(scorpion);
    FrayMatrix body = hostile_matrix(scorpion);
    bool stings = scorpion->assault.ploy == PLOY_STING;
    Vec3 tip = stings ? hostile_muzzle(scorpion, &body) : scorpion_claw(scorpion, &body, scorpion->strikes % 2).tip;
    bool is_heavy = hostile_has(scorpion, TRAIT_PINS) ||
                    (hostile_has(scorpion, TRAIT_FLANKS) && is_behind(&swarm_of(sandbox)->prey, scorpion->position));
    if (prey_distance(sandbox, tip) > TIP_M * def->size ||
        !prey_hurt(sandbox, scorpion, ploy_defs[scorpion->assault.ploy].damage * (is_heavy ? HEAVY_HIT : 1),
                   scorpion->position, stings ? def->sting : def->pinch))
        return;
    hostile_signal(sandbox, scorpion, SIGN_STRUCK, tip, 0);
    if (!stings && hostile_has(scorpion, TRAIT_PINS)) {
        scorpion->is_roused = true;
        scorpion->special_s = 0;
    }
}

/// The nearest of the prey's hips, torso and chest.
static Vec3 soft_spot(const Prey *prey, Vec3 from, bool may_be_chest) {
    return v3_above(prey->feet, clamp(from.y - prey->feet.y, 0.29f * prey->height_m,
                                      (may_be_chest ? 0.82f : 0.62f) * prey->height_m));
}

static void fight(Sandbox *sandbox, Hostile *scorpion) {
    const HostileDef *def = hostile_def(scorpion);
    const Prey *prey = &swarm_of(sandbox)->prey;
    Mech *mech = &sandbox->fight.mechs[prey->target];
    Assault *assault = &scorpion->assault;
    float gap_m = prey_distance(sandbox, scorpion->position);
    scorpion->is_roused &= mech->ailing.pin_s > 0;
    if (scorpion->is_roused && gap_m > 0.9f * STAND_OFF_M * def->size)
        mech->pull = v3_scale(v3_unit(v3_level(v3_sub(scorpion->position, prey->feet))), DRAG_MPS);
    if (!assault->ploy && scorpion->special_s == 0 && gap_m < 1.45f * STAND_OFF_M * def->size &&
        (scorpion->state == IS_SLIPPING ||
         v3_dot(v3_toward(scorpion->position, prey->middle), scorpion->ahead) > 0.3f) &&
        (!hostile_has(scorpion, TRAIT_FLANKS) || is_behind(prey, scorpion->position) || scorpion->unhit_s < 5)) {
        scorpion->strikes++;
        scorpion->special_s =
            (scorpion->is_roused ? RESPITE_S : STRIKE_EVERY_S) / (hostile_is_enraged(scorpion) ? 2.0f : 1.0f);
        ploy_begin(sandbox, scorpion,
                   scorpion->is_roused || (scorpion->strikes % 3 == 0 && !hostile_has(scorpion, TRAIT_PINS))
                       ? PLOY_STING
                       : PLOY_PINCER);
    } else if (gap_m > (def->ploy == PLOY_FLAME ? 0 : FAR_M) || prey->feet.y > scorpion->position.y + 8) {
        ploy_try(sandbox, scorpion, def->ploy);
    }
    if (ploy_defs[assault->ploy].delivery == BY_LIMB || scorpion->is_roused)
        assault->mark = soft_spot(prey, v3_above(scorpion->position, assault->ploy == PLOY_STING ? 4 * def->size : 0),
                                  assault->ploy == PLOY_STING);
}

static void tunnel(Sandbox *sandbox, Hostile *scorpion) {
    const Prey *prey = &swarm_of(sandbox)->prey;
    Vec3 to = v3_level(v3_sub(prey->feet, scorpion->hold));
    if (scorpion->state == IS_BURROWED) {
        scorpion->velocity = v3_limited(v3_scale(to, TICK_HZ), BURROW_MPS);
        scorpion->heading = v3_length(to) > 1 ? v3_unit(to) : scorpion->heading;
        scorpion->hold = v3_along(scorpion->hold, scorpion->velocity, TICK_S);
        scorpion->position = v3_above(scorpion->hold, max_float(scorpion->position.y - 25 * TICK_S, -20));
        if (v3_length(to) < 2 || scorpion->state_s > 20)
            hostile_become(scorpion, IS_ERUPTING, WARNING_S);
    } else if (hostile_is_due(scorpion)) {
        Foothold top = footing_from_the_sky(sandbox, scorpion->hold);
        hostile_signal(sandbox, scorpion, SIGN_ERUPTED, top.point, 0);
        if (v3_distance(prey->feet, top.point) < ERUPTION_M)
            prey_hurt(sandbox, scorpion, ERUPTION_DAMAGE, prey->feet, (Ailment){0});
        scorpion->previous = scorpion->position = v3_above(top.point, 1);
        hostile_launch(sandbox, scorpion, IS_FALLING, v3_above(v3_scale(scorpion->heading, -7), 22), SKYWARD);
        scorpion->up = v3_scale(scorpion->heading, -1);
        scorpion->ahead = SKYWARD;
        scorpion->reload_s = 6;
    }
}

static bool would_burrow(const Sandbox *sandbox, const Hostile *scorpion) {
    const Prey *prey = &swarm_of(sandbox)->prey;
    return hostile_has(scorpion, TRAIT_BURROWS) && scorpion->reload_s == 0 && scorpion->hold.y == 0 &&
           prey->feet.y < 4 && level_distance(scorpion->hold, prey->feet) > FAR_M;
}

/// A Prowler keeps wide of the prey until it is behind it.
static Vec3 choose_goal(const Sandbox *sandbox, const Hostile *scorpion) {
    const Prey *prey = &swarm_of(sandbox)->prey;
    Vec3 out = v3_level(v3_sub(scorpion->position, prey->feet));
    if (!hostile_has(scorpion, TRAIT_FLANKS) || v3_length(out) > 60 || is_behind(prey, scorpion->position) ||
        scorpion->unhit_s < 5 || scorpion->fret_s > 0.5f)
        return crawler_waypoint(sandbox, scorpion, CLIMBS_M);
    float way = v3_cross(prey->ahead, out).y < 0 ? -0.7f : 0.7f;
    return v3_along(prey->feet, v3_from_angles(v3_yaw(out) + way, 0), 24);
}

static bool is_at_its_limit(const Sandbox *sandbox, const Hostile *scorpion) {
    float head_m = scorpion->position.y + HEAD_AHEAD_M * hostile_def(scorpion)->size - scorpion->base_m;
    return fabsf(scorpion->normal.y) < 0.5f && scorpion->heading.y > 0.2f && head_m > CLIMBS_M - 0.3f &&
           !crawler_can_cross(sandbox, scorpion, scorpion->hold, scorpion->normal, CLIMBS_M);
}

void scorpion_tick(Sandbox *sandbox, Hostile *scorpion) {
    const HostileDef *def = hostile_def(scorpion);
    const Prey *prey = &swarm_of(sandbox)->prey;
    if (scorpion->state == IS_BURROWED || scorpion->state == IS_ERUPTING) {
        tunnel(sandbox, scorpion);
        return;
    }
    if (prey->target == NOBODY) {
        crawl(sandbox, scorpion, scorpion->hold, 0, CLIMBS_M);
        return;
    }
    if (would_burrow(sandbox, scorpion)) {
        hostile_become(scorpion, IS_BURROWED, 0);
        hostile_signal(sandbox, scorpion, SIGN_DUG, scorpion->hold, 0);
        return;
    }
    fight(sandbox, scorpion);
    if (hostile_thinks(sandbox, scorpion, 8) || scorpion->state_s <= TICK_S)
        scorpion->goal = choose_goal(sandbox, scorpion);
    if (scorpion->state == IS_CRAWLING && is_at_its_limit(sandbox, scorpion)) {
        hostile_become(scorpion, IS_SLIPPING, sandbox_random(sandbox, 0.5f, 0.9f));
        hostile_signal(sandbox, scorpion, SIGN_SLIPPED, scorpion->hold, 0);
    } else if (scorpion->state == IS_SLIPPING && hostile_is_due(scorpion)) {
        hostile_become(scorpion, IS_CRAWLING, 0);
    }
    float gap_m = prey_distance(sandbox, scorpion->position) - STAND_OFF_M * def->size,
          speed_mps = def->speed_mps * (hostile_is_enraged(scorpion) ? 1.5f : 1);
    bool is_circling = hostile_has(scorpion, TRAIT_FLANKS) && v3_distance(scorpion->goal, prey->feet) > 20;
    scorpion->shove.y = scorpion->state == IS_SLIPPING ? -8 * scorpion->state_s : min_float(scorpion->shove.y, 0);
    speed_mps = scorpion->state == IS_SLIPPING ? 0 : is_circling ? speed_mps : clamp(8 * gap_m, 0, speed_mps);
    crawl(sandbox, scorpion, gap_m < 3 && !is_circling ? prey->feet : scorpion->goal, speed_mps, CLIMBS_M);
}
