// Riftlings: packs that run down the flow field, pounce, and ride the hull (MON-13 to 16).
#include "sandbox/town/life.h"

#define SCREAM_S 0.9f
#define CROUCH_S 0.3f
#define RIDE_S 1.0f
#define CLAW_DAMAGE 1.5f
#define SPIRE_CLIMBS_M 60.0f
#define STALK_S 2.5f
#define CLUMP_M 7.0f
#define FOOTFALL_M 3.0f
#define STRIDE_M 6.5f
#define HOP_MPS 8.0f
#define BOWLED_M 3.0f

enum { STROKES = 3 };

static FrayQuat prey_turn(const Prey *prey) {
    return quat_about(v3(0, v3_yaw(prey->ahead), 0));
}

static void ride(Sandbox *sandbox, Hostile *riftling) {
    const Prey *prey = &swarm_of(sandbox)->prey;
    Vec3 offset = quat_rotate(prey_turn(prey), riftling->goal);
    riftling->hold = riftling->position = v3_add(prey->feet, offset);
    riftling->velocity = prey->velocity;
    riftling->up = riftling->normal = v3_from_angles(v3_yaw(offset), 0);
    riftling->ahead = riftling->heading = SKYWARD;
    if (riftling->state_s < RIDE_S - TICK_S / 2 && prey->target != NOBODY)
        return;
    prey_hurt(sandbox, riftling, 0, prey->feet, hostile_def(riftling)->sting);
    hostile_kill(sandbox, riftling, SIGN_SPLATTED, NOBODY);
}

void riftling_latch(Sandbox *sandbox, Hostile *riftling) {
    const Prey *prey = &swarm_of(sandbox)->prey;
    Vec3 out = v3_from_angles(v3_yaw(v3_sub(riftling->position, prey->feet)), 0);
    if (!prey_hurt(sandbox, riftling, 0, v3_along(prey->middle, out, 9), hostile_def(riftling)->pinch)) {
        hostile_launch(sandbox, riftling, IS_FALLING, v3_above(v3_scale(out, 16), 9), SKYWARD);
        hostile_signal(sandbox, riftling, SIGN_DEFLECTED, riftling->position, 2);
        return;
    }
    riftling->goal =
        quat_rotate(quat_inverse(prey_turn(prey)),
                    v3_above(v3_scale(out, prey->radius_m), clamp(riftling->position.y - prey->feet.y,
                                                                  0.25f * prey->height_m, 0.9f * prey->height_m)));
    riftling->strikes = 0;
    hostile_become(riftling, IS_LATCHED, RIDE_S);
    hostile_signal(sandbox, riftling, SIGN_LATCHED, riftling->position, 0);
}

void riftlings_squash(Sandbox *sandbox, Vec3 point, float radius_m, int attacker) {
    Swarm *swarm = swarm_of(sandbox);
    for (Hostile *riftling = swarm->hostiles + FIRST_RIFTLING; riftling < swarm->hostiles + HEAD_SLOT; riftling++)
        if (riftling->state >= IS_CRAWLING && riftling->state <= IS_CROUCHING &&
            v3_distance(riftling->hold, point) < radius_m)
            hostile_kill(sandbox, riftling, SIGN_SPLATTED, attacker);
}

static void bowl_over(Sandbox *sandbox, Hostile *riftling) {
    const Prey *prey = &swarm_of(sandbox)->prey;
    Vec3 aside = v3_unit(v3_level(v3_across(v3_sub(riftling->position, prey->feet), v3_unit(prey->velocity))));
    hostile_launch(sandbox, riftling, IS_FALLING, v3_above(v3_along(v3_scale(prey->velocity, 0.45f), aside, 14), 13),
                   SKYWARD);
    riftling->up = v3_scale(riftling->up, -1);
    riftling->unhit_s = 0;
    riftling->reload_s = 2.5f;
}

void riftlings_meet_prey(Sandbox *sandbox) {
    Swarm *swarm = swarm_of(sandbox);
    const Prey *prey = &swarm->prey;
    if (prey->target == NOBODY)
        return;
    const Mech *mech = &sandbox->fight.mechs[prey->target];
    const Hostile *clawing = NULL;
    int strokes = 0;
    for (Hostile *riftling = swarm->hostiles + FIRST_RIFTLING; riftling < swarm->hostiles + HEAD_SLOT; riftling++) {
        if (riftling->state == IS_LATCHED &&
            riftling->state_s * (STROKES + 1) > RIDE_S * (float)(riftling->strikes + 1) &&
            riftling->strikes < STROKES) {
            riftling->strikes++;
            strokes++;
            clawing = riftling;
        }
        if (mech->is_dashing && riftling->state >= IS_CRAWLING && riftling->state <= IS_CROUCHING &&
            prey_distance(sandbox, riftling->position) < BOWLED_M)
            bowl_over(sandbox, riftling);
    }
    if (clawing)
        prey_hurt(sandbox, clawing, CLAW_DAMAGE * (float)strokes, prey->feet, (Ailment){0});
    float before_m = swarm->stride_m;
    if (mech->walker.grounded && !mech->is_dashing && mech->form != FORM_PILOT)
        swarm->stride_m = fmodf(before_m + v3_length(v3_level(prey->velocity)) * TICK_S, 2 * STRIDE_M);
    if ((before_m < STRIDE_M) != (swarm->stride_m < STRIDE_M))
        riftlings_squash(sandbox,
                         v3_along(v3_along(prey->feet, v3_unit(prey->velocity), STRIDE_M / 2),
                                  v3_cross(prey->ahead, SKYWARD), before_m < STRIDE_M ? 1.4f : -1.4f),
                         FOOTFALL_M, prey->target);
}

static void scream(Sandbox *sandbox, Hostile *leader) {
    hostile_become(leader, IS_SCREAMING, SCREAM_S);
    hostile_signal(sandbox, leader, SIGN_SCREAMED, leader->position, 0);
}

/// It keeps to the ring, and out of the crosshair. Its leader screams once it has been there a while.
static void stalk(Sandbox *sandbox, Hostile *riftling, const Hostile *leader) {
    const Prey *prey = &swarm_of(sandbox)->prey;
    Vec3 out = v3_level(v3_sub(riftling->hold, prey->feet));
    float off = wrap_angle(v3_yaw(out) - v3_yaw(prey->ahead)), ring_m = hostile_def(riftling)->pounce_m,
          wanted = (float)(hostile_slot(sandbox, riftling) * 3 % 8) * TAU / 9 + TAU / 9;
    float turn = fabsf(off) < 0.3f ? copysignf(0.3f, off) : clamp(wrap_angle(wanted - off), -0.25f, 0.25f);
    riftling->goal =
        v3_along(prey->feet, v3_from_angles(v3_yaw(out) + turn, 0), ring_m / cosf(turn) + ring_m - v3_length(out));
    riftling->fret_s = 0;
    riftling->special_s = riftling->special_s > 0 ? riftling->special_s : STALK_S + 1;
    if (riftling == leader && riftling->special_s < 1) {
        riftling->is_roused = true;
        scream(sandbox, riftling);
    }
}

/// From a roof's edge, to the next roof.
static bool jump_the_street(Sandbox *sandbox, Hostile *riftling) {
    if (riftling->hold.y < 8 || riftling->normal.y < 0.5f ||
        footing_from_the_sky(sandbox, v3_along(riftling->hold, riftling->heading, 5)).point.y > riftling->hold.y - 6)
        return false;
    for (int i = 2; i <= 5; i++) {
        Vec3 roof = footing_from_the_sky(sandbox, v3_along(riftling->hold, riftling->heading, 15 * (float)i)).point;
        if (is_within(roof.y, 8, riftling->hold.y + 20)) {
            hostile_launch(sandbox, riftling, IS_LEAPING, ballistic(riftling->position, roof, 1.2f + 0.2f * (float)i),
                           SKYWARD);
            return true;
        }
    }
    return false;
}

static void find_car(Sandbox *sandbox, int thing, void *is_found) {
    *(bool *)is_found |= thing < FIRST_PERSON && sandbox->town->cars[thing].state != CAR_FLAT;
}

static void hop_cars(Sandbox *sandbox, Hostile *riftling) {
    bool is_found = false;
    if (riftling->hold.y == 0 && v3_length(riftling->velocity) > HOP_MPS)
        town_visit(sandbox, v3_along(riftling->hold, riftling->velocity, 0.25f), 2, find_car, &is_found);
    if (is_found)
        hostile_launch(sandbox, riftling, IS_LEAPING, v3_above(riftling->velocity, HOP_MPS), SKYWARD);
}

static float climbs_m(const Hostile *riftling) {
    return hostile_has(riftling, TRAIT_ON_ROOFS) ? SPIRE_CLIMBS_M : LOW_BUILDING_M + 0.5f;
}

static void think(Sandbox *sandbox, Hostile *riftling) {
    const HostileDef *def = hostile_def(riftling);
    const Swarm *swarm = swarm_of(sandbox);
    const Prey *prey = &swarm->prey;
    const Hostile *leader = &swarm->hostiles[riftling->mate];
    float distance_m = v3_distance(riftling->position, prey->middle);
    bool lurks = hostile_has(riftling, TRAIT_RINGS) && !riftling->is_roused, is_high = riftling->hold.y > 8;
    float leap_m = hostile_has(riftling, TRAIT_ON_ROOFS) && !is_high ? def->pounce_m / 2
                   : hostile_has(riftling, TRAIT_RINGS)              ? def->pounce_m + 8
                                                                     : def->pounce_m;
    riftling->goal = crawler_waypoint(sandbox, riftling, climbs_m(riftling));
    if (hostile_has(riftling, TRAIT_CLUMPS) && leader != riftling && leader->state == IS_CRAWLING &&
        v3_distance(leader->hold, riftling->hold) < 6 * CLUMP_M &&
        sandbox_is_clear(sandbox, riftling->position, leader->position))
        riftling->goal = v3_along(leader->hold, leader->heading, -2);
    if (lurks && level_distance(riftling->hold, prey->feet) < def->pounce_m + 6 &&
        sandbox_is_clear(sandbox, riftling->position, prey->middle))
        stalk(sandbox, riftling, leader);
    else if (!lurks && riftling->reload_s == 0 && distance_m < leap_m &&
             (prey->feet.y < riftling->hold.y + 12 || (is_high && hostile_has(riftling, TRAIT_ON_ROOFS))) &&
             sandbox_is_clear(sandbox, riftling->position, prey->middle))
        hostile_become(riftling, IS_CROUCHING, CROUCH_S);
    else if (!hostile_has(riftling, TRAIT_ON_ROOFS) || !jump_the_street(sandbox, riftling))
        hop_cars(sandbox, riftling);
}

void riftling_tick(Sandbox *sandbox, Hostile *riftling) {
    const HostileDef *def = hostile_def(riftling);
    const Swarm *swarm = swarm_of(sandbox);
    const Hostile *leader = &swarm->hostiles[riftling->mate];
    if (riftling->state == IS_LATCHED) {
        ride(sandbox, riftling);
        return;
    }
    if (riftling == leader && riftling->strikes == 0 && swarm->prey.target != NOBODY) {
        riftling->strikes = 1;
        scream(sandbox, riftling);
    }
    riftling->is_roused |= leader->is_roused && leader->state == IS_SCREAMING;
    if (riftling->state == IS_CROUCHING && hostile_is_due(riftling)) {
        riftling->reload_s = 2;
        hostile_pounce(sandbox, riftling);
        return;
    }
    if (riftling->state == IS_SCREAMING && hostile_is_due(riftling))
        hostile_become(riftling, IS_CRAWLING, 0);
    if (riftling->state == IS_CRAWLING && swarm->prey.target != NOBODY &&
        (hostile_thinks(sandbox, riftling, 6) || riftling->state_s <= TICK_S))
        think(sandbox, riftling);
    if (hostile_is_airborne(riftling))
        return;
    bool runs = riftling->state == IS_CRAWLING && swarm->prey.target != NOBODY;
    float gap_m = v3_distance(riftling->goal, riftling->hold);
    float speed_mps = def->speed_mps * (riftling->normal.y > 0.5f ? 1 : 0.6f) *
                      (hostile_has(riftling, TRAIT_CLUMPS) && riftling != leader ? 1.2f : 1);
    runs &= gap_m > 1;
    crawl(sandbox, riftling, runs ? riftling->goal : swarm->prey.feet, runs ? min_float(speed_mps, 5 * gap_m) : 0,
          climbs_m(riftling));
}
