// Feet that stay where they are put (MON-3). The stepping and the knees are the frames' own, from fray/body.h.
#include "sandbox/monsters/swarm.h"

#define LANKY 1.3f
#define STRIDE_SHARE 0.17f ///< Of a leg's length: how far a foot may lag its spot.
#define LIFT_SHARE 0.13f
#define QUICKEST_SWING_S 0.08f

static float stretch_of(const Hostile *hostile) {
    return hostile_has(hostile, TRAIT_LANKY) ? LANKY : 1;
}

static float leg_length_m(const Hostile *hostile) {
    const FamilyDef *family = hostile_family(hostile);
    return (family->thigh_m + family->shin_m) * hostile_def(hostile)->size * stretch_of(hostile);
}

static Vec3 on_side(Vec3 left, int leg) {
    return v3(leg % 2 ? -left.x : left.x, left.y, left.z);
}

static Vec3 hip_of(const Hostile *hostile, const FrayMatrix *body, int leg) {
    return affine_point(body, on_side(hostile_family(hostile)->hips[leg / 2], leg));
}

static Vec3 spot_of(const Hostile *hostile, const FrayMatrix *body, int leg) {
    Vec3 spot = on_side(hostile_family(hostile)->spots[leg / 2], leg);
    return affine_point(body, v3(spot.x * stretch_of(hostile), spot.y, spot.z * stretch_of(hostile)));
}

/// A leg steps with the next but one on its own side, and with the next on the other.
static int half_of(int leg) {
    return (leg / 2 + leg) % 2;
}

/// From the hip through the spot; and failing that, from there back under the body, which finds the face round an edge.
static bool find_grip(const Sandbox *sandbox, const Hostile *hostile, Vec3 hip, Vec3 spot, Vec3 *grip) {
    float length_m = leg_length_m(hostile);
    Vec3 beyond = v3_along(spot, hostile->up, -0.15f * length_m),
         under = v3_along(hostile->position, hostile->up, -hostile_ride_m(hostile) - 0.3f * length_m);
    Foothold footing;
    if (!footing_find(sandbox, hip, v3_toward(hip, spot), 0.98f * length_m, &footing) &&
        !footing_find(sandbox, beyond, v3_toward(beyond, under), v3_distance(beyond, under), &footing))
        return false;
    *grip = footing.point;
    return footing.distance_m > 0 && v3_distance(hip, footing.point) <= length_m;
}

static bool wants_to_step(const Hostile *hostile, const FrayMatrix *body, bool may_grope) {
    for (int i = 0; i < hostile_family(hostile)->legs; i++) {
        const Leg *leg = &hostile->legs[i];
        if (leg->grips
                ? v3_distance(leg->foot.position, spot_of(hostile, body, i)) > STRIDE_SHARE * leg_length_m(hostile)
                : may_grope)
            return true;
    }
    return false;
}

/// Each foot aims ahead of its spot, by as much as it will later lag. It moves only if that brings it nearer.
static void begin_step(const Sandbox *sandbox, Hostile *hostile, const FrayMatrix *body) {
    float length_m = leg_length_m(hostile);
    Vec3 velocity = v3_sub(hostile->velocity, hostile->drift), grip;
    hostile->stepping ^= 1;
    hostile->swing = 1e-3f;
    hostile->swing_s = clamp(2 * STRIDE_SHARE * length_m / max_float(v3_length(velocity), 1), QUICKEST_SWING_S,
                             0.12f + 0.018f * length_m);
    Vec3 lead = v3_scale(velocity, hostile->swing_s);
    for (int i = 0; i < hostile_family(hostile)->legs; i++) {
        Leg *leg = &hostile->legs[i];
        Vec3 spot = v3_along(spot_of(hostile, body, i), lead, 1.5f);
        if (half_of(i) != hostile->stepping ||
            !find_grip(sandbox, hostile, v3_along(hip_of(hostile, body, i), lead, 1.5f), spot, &grip) ||
            (leg->grips && v3_distance(grip, spot) > v3_distance(leg->foot.position, spot) - 0.02f * length_m))
            continue;
        leg->landing = grip;
        leg->grips = true;
        fray_foot_step(&leg->foot, hostile->swing, grip, 0, 0);
    }
}

/// A loose leg is drawn in, and paddles.
static void dangle(const Sandbox *sandbox, Hostile *hostile, const FrayMatrix *body, int i) {
    Leg *leg = &hostile->legs[i];
    float length_m = leg_length_m(hostile), beat = (float)(sandbox->world.tick % 36000) * TICK_S * 60 / length_m;
    Vec3 rest = v3_along(v3_lerp(hip_of(hostile, body, i), spot_of(hostile, body, i), 0.85f), hostile->ahead,
                         0.12f * length_m * sinf(beat + 2 * (float)i + (float)hostile_slot(sandbox, hostile)));
    Vec3 carried = v3_add(leg->foot.position, v3_sub(hostile->position, hostile->previous));
    *leg = (Leg){.foot = {.position = v3_distance(carried, rest) > length_m ? rest : v3_lerp(carried, rest, 0.15f)}};
}

unsigned legs_tick(const Sandbox *sandbox, Hostile *hostile) {
    FrayMatrix body = hostile_matrix(hostile);
    bool is_loose = hostile_is_airborne(hostile) || hostile->state == IS_SLIPPING || hostile->state == IS_BURROWED ||
                    hostile->state == IS_ERUPTING;
    bool has_just_landed = hostile->state_s == 0 && hostile->state == IS_CRAWLING;
    unsigned landed = 0;
    if (hostile_family(hostile)->legs == 0)
        return 0;
    if (hostile->swing > 0)
        hostile->swing =
            hostile->swing + TICK_S / hostile->swing_s < 1 ? hostile->swing + TICK_S / hostile->swing_s : 0;
    for (int i = 0; i < hostile_family(hostile)->legs; i++) {
        Leg *leg = &hostile->legs[i];
        Vec3 hip = hip_of(hostile, &body, i);
        leg->foot.position = v3_along(leg->foot.position, hostile->drift, TICK_S);
        leg->landing = v3_along(leg->landing, hostile->drift, TICK_S);
        if (leg->foot.swing > 0)
            landed |= (unsigned)fray_foot_step(&leg->foot, hostile->swing, leg->landing, 0, 0) << i;
        if (has_just_landed && !leg->grips) // They all grip at once.
            leg->grips = find_grip(sandbox, hostile, hip, spot_of(hostile, &body, i), &leg->foot.position);
        if (is_loose || !leg->grips || v3_distance(hip, leg->foot.position) > 1.25f * leg_length_m(hostile))
            dangle(sandbox, hostile, &body, i);
    }
    if (!is_loose && hostile->swing == 0 && wants_to_step(hostile, &body, hostile_thinks(sandbox, hostile, 8)))
        begin_step(sandbox, hostile, &body);
    return landed;
}

LegPose leg_pose(const Hostile *hostile, const FrayMatrix *body, int leg) {
    const FamilyDef *family = hostile_family(hostile);
    const FrayFoot *foot = &hostile->legs[leg].foot;
    float length_m = leg_length_m(hostile), share = length_m / (family->thigh_m + family->shin_m);
    bool is_planted = hostile->legs[leg].grips && foot->swing == 0;
    LegPose pose = {.hip = hip_of(hostile, body, leg), .foot = foot->position};
    if (!is_planted)
        pose.foot = v3_along(v3_add(pose.foot, v3_sub(body->origin, hostile->position)), hostile->up,
                             LIFT_SHARE * length_m * sinf(PI * foot->swing));
    pose.knee = fray_limb_joint(pose.hip, pose.foot, family->thigh_m * share, family->shin_m * share,
                                v3_along(hostile->up, v3_toward(body->origin, pose.hip), 0.25f));
    return pose;
}
