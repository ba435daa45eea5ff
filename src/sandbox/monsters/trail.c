// The millipede's trail: planned ahead of its head, draped over the roofs, and followed by its body (MIL-3 and 4).
#include "sandbox/monsters/swarm.h"

#include <string.h>

#define STEP_M 6.15f
#define TIGHTEST_M 55.0f
#define CLEARANCE_M 14.0f
#define HALF_WIDTH_M 8.0f
#define STEEPEST_UP 1.0f
#define SAG 0.4f
#define BEND 0.25f ///< Of its slope, in a step.
#define STEEPEST_DOWN 1.3f
#define GREATEST_CLIMB_M 79.0f
#define SLIDE_M 180.0f
#define PORTAL_SLOPE 0.65f
#define PORTAL_HEIGHT_M (MILLIPEDE_PORTAL_M / 2 + 4)

enum { STEPS_AHEAD = 20, STEPS_BEHIND = 44, STEPS_SCORED = 15, HEADINGS = 9, REPLAN_STEPS = 3 };
enum { PORTAL_SPOTS = 15, PORTAL_HEADINGS = 6, PORTAL_STEPS = 24 };

/// The least height at which it clears what is at a point, and to either side.
static float drape_m(const Sandbox *sandbox, Vec3 point, float yaw) {
    float top_m = 0;
    for (int side = -1; side <= 1; side++)
        top_m = max_float(
            top_m,
            footing_from_the_sky(sandbox, v3_along(point, v3_right_of(yaw), HALF_WIDTH_M * (float)side)).point.y);
    return top_m + CLEARANCE_M;
}

static float cost_of_turn(const Sandbox *sandbox, float turn) {
    const Millipede *millipede = &swarm_of(sandbox)->millipede;
    const Hostile *tail = &swarm_of(sandbox)->hostiles[FIRST_TURRET - 1];
    Vec3 point = millipede->trail[millipede->trail_count - 1].point;
    float yaw = millipede->yaw, cost = 30 * fabsf(turn - millipede->turn);
    for (int step = 1; step <= STEPS_SCORED; step++) {
        yaw += turn;
        point = v3_along(point, v3_from_angles(yaw, 0), STEP_M);
        if (step % 2 == 0)
            continue;
        float rise_m = drape_m(sandbox, point, yaw) - point.y;
        cost += rise_m > GREATEST_CLIMB_M ? 25 : 0.12f * max_float(rise_m, 0);
        point.y += rise_m > GREATEST_CLIMB_M ? 0 : max_float(rise_m, -2 * SAG * STEP_M);
        cost += (point.y < CLEARANCE_M + 4 ? 1.0f : 0.02f * max_float(point.y - 70, 0)) +
                (hostile_emerged_m(tail, point) < 0 ? 15.0f : 0) +
                0.5f * v3_distance(point, sandbox_in_town(sandbox, point));
    }
    return cost + 16 * fabsf(wrap_angle(v3_yaw(v3_sub(millipede->spot, point)) - yaw));
}

static void steer(Sandbox *sandbox) {
    Millipede *millipede = &swarm_of(sandbox)->millipede;
    Vec3 end = millipede->trail[millipede->trail_count - 1].point, prey = swarm_of(sandbox)->prey.feet;
    if (level_distance(end, millipede->spot) < 1.3f * TIGHTEST_M || level_distance(prey, millipede->spot) > 260) {
        float yaw = v3_yaw(v3_sub(end, prey)), side = v3_cross(v3_sub(end, prey), v3_from_angles(millipede->yaw, 0)).y;
        millipede->spot = sandbox_in_town(
            sandbox, v3_along(prey, v3_from_angles(yaw + copysignf(sandbox_random(sandbox, 0.8f, 1.5f), side), 0),
                              sandbox_random(sandbox, 120, 250)));
    }
    float least = INFINITY, best = 0;
    for (int i = 0; i < HEADINGS; i++) {
        float turn = STEP_M / TIGHTEST_M * (2 * (float)i / (HEADINGS - 1) - 1), cost = cost_of_turn(sandbox, turn);
        best = cost < least ? turn : best;
        least = min_float(least, cost);
    }
    millipede->turn = best;
}

/// A rise is reached by raising what is planned before it. One that is too great is bored through.
static void plan_a_step(Sandbox *sandbox) {
    Millipede *millipede = &swarm_of(sandbox)->millipede;
    if (++millipede->steps % REPLAN_STEPS == 0 && millipede->steps > STEPS_AHEAD / 2)
        steer(sandbox);
    TrailPoint *next = &millipede->trail[millipede->trail_count++];
    Vec3 last = next[-1].point;
    millipede->yaw = wrap_angle(millipede->yaw + millipede->turn);
    next->point = v3_along(last, v3_from_angles(millipede->yaw, 0), STEP_M);
    float wanted_m = drape_m(sandbox, next->point, millipede->yaw);
    const TrailPoint *fixed = &millipede->trail[(int)millipede->along + 1];
    float reach_m = fixed->point.y + STEEPEST_UP * STEP_M * (float)(next - fixed);
    next->bores = wanted_m > min_float(last.y + GREATEST_CLIMB_M, reach_m);
    float slope = min_float(lerp(SAG, STEEPEST_DOWN, smoothstep(25, 80, last.y - wanted_m)),
                            max_float((next[-2].point.y - last.y) / STEP_M, -BEND) + BEND);
    next->point.y = next->bores ? last.y : max_float(wanted_m, last.y - slope * STEP_M);
    for (TrailPoint *before = next - 1; before > fixed; before--)
        before->point.y = max_float(before->point.y, before[1].point.y - STEEPEST_UP * STEP_M);
    for (TrailPoint *before = next - 1; before > fixed; before--) // Hollows are rounded.
        before->point.y = max_float(before->point.y, (before[-1].point.y + before[1].point.y - BEND * STEP_M) / 2);
}

void trail_advance(Sandbox *sandbox, float distance_m) {
    Millipede *millipede = &swarm_of(sandbox)->millipede;
    const TrailPoint *at = &millipede->trail[(int)millipede->along];
    millipede->along += distance_m / max_float(v3_distance(at->point, at[1].point), STEP_M);
    millipede->crawled_m += distance_m;
    if (millipede->along >= STEPS_BEHIND + 1) {
        memmove(millipede->trail, millipede->trail + 1, (size_t)--millipede->trail_count * sizeof(TrailPoint));
        millipede->along--;
    }
    while (millipede->trail_count <= (int)millipede->along + STEPS_AHEAD + 1)
        plan_a_step(sandbox);
}

void trail_begin(Sandbox *sandbox, Vec3 head, float yaw, float turn) {
    Millipede *millipede = &swarm_of(sandbox)->millipede;
    *millipede = (Millipede){.trail_count = STEPS_BEHIND + 2, .along = STEPS_BEHIND, yaw, turn, .spot = head};
    for (int i = 0; i < millipede->trail_count; i++)
        millipede->trail[i].point = v3_along(head, v3_from_angles(yaw, 0), STEP_M * (float)(i - STEPS_BEHIND));
    millipede->spot = v3_along(head, v3_from_angles(yaw, 0), STEP_M * STEPS_AHEAD);
    trail_advance(sandbox, 0);
}

TrailPoint trail_behind(const Millipede *millipede, float distance_m) {
    const TrailPoint *at = &millipede->trail[(int)millipede->along];
    float from_m = (millipede->along - floorf(millipede->along)) * v3_distance(at->point, at[1].point) - distance_m;
    for (; from_m < 0 && at > millipede->trail; at--)
        from_m += v3_distance(at[-1].point, at->point);
    return (TrailPoint){v3_along(at->point, v3_toward(at->point, at[1].point), from_m), at->bores || at[1].bores};
}

static float cost_of_portal(const Sandbox *sandbox, Vec3 middle, float yaw, float turn) {
    const Prey *prey = &swarm_of(sandbox)->prey;
    float cost = prey_sees_widely(sandbox, middle, 18) ? 0 : prey_sees_widely(sandbox, middle, 0) ? 200 : 300;
    for (int i = 0; i < 8; i++) {
        Vec3 rim = v3_along(middle, v3_around(v3_from_angles(yaw, 0), TAU / 8 * (float)i), MILLIPEDE_PORTAL_M / 2);
        cost += sandbox_is_clear(sandbox, middle, rim) ? 0 : 400;
    }
    Vec3 point = middle;
    for (int step = 1; step <= PORTAL_STEPS; step++) {
        yaw += turn;
        point = v3_along(point, v3_from_angles(yaw, 0), STEP_M);
        if (step % 2)
            continue;
        float wanted_m = drape_m(sandbox, point, yaw);
        cost += (wanted_m < CLEARANCE_M + 4 ? 6.0f : 0) + 0.05f * wanted_m + 0.1f * fabsf(wanted_m - point.y) +
                (wanted_m > middle.y + PORTAL_SLOPE * STEP_M * (float)step ? 40.0f : 0) +
                0.3f * max_float(110 - level_distance(point, prey->feet), 0) +
                v3_distance(point, sandbox_in_town(sandbox, point));
        point.y = wanted_m;
    }
    return cost;
}

void millipede_arrive(Sandbox *sandbox, Vec3 mark) {
    Swarm *swarm = swarm_of(sandbox);
    Vec3 best = mark;
    float least = INFINITY, best_yaw = 0, best_turn = 0;
    for (int i = 0; i < PORTAL_SPOTS * PORTAL_HEADINGS; i++) {
        int spot = i / PORTAL_HEADINGS;
        Vec3 middle = v3_along(mark, v3_right_of(2.4f * (float)spot), SLIDE_M * sqrtf((float)spot / PORTAL_SPOTS));
        middle = sandbox_in_town(sandbox, middle);
        middle.y = footing_from_the_sky(sandbox, middle).point.y + PORTAL_HEIGHT_M;
        float aside = 0.42f * ((float)(i % PORTAL_HEADINGS) - (PORTAL_HEADINGS - 1) / 2.0f),
              yaw = v3_yaw(v3_sub(swarm->prey.feet, middle)) + aside, turn = copysignf(0.025f, aside),
              cost =
                  cost_of_portal(sandbox, middle, yaw, turn) + 0.3f * middle.y + 0.05f * level_distance(middle, mark);
        if (cost < least) {
            least = cost;
            best = middle;
            best_yaw = yaw;
            best_turn = turn;
        }
    }
    millipede_place(sandbox, v3_along(best, v3_from_angles(best_yaw, 0), -STEP_M), best_yaw, best_turn);
    for (Hostile *part = &swarm->hostiles[HEAD_SLOT]; part < swarm->hostiles + MAX_HOSTILES; part++) {
        part->portal = best;
        part->portal_normal = v3_from_angles(best_yaw, 0);
    }
    hostile_become(&swarm->hostiles[HEAD_SLOT], IS_ARRIVING, 2 * PORTAL_OPENING_S);
    hostile_signal(sandbox, &swarm->hostiles[HEAD_SLOT], SIGN_PORTAL, best, MILLIPEDE_PORTAL_M / 2);
}
