// How spiders choose their perches, get there, and use their tricks (MON-4, 5 and 7).
#include "sandbox/monsters/swarm.h"

#define CROUCH_S 0.5f
#define LEAP_MPS 42.0f
#define SHORTEST_LEAP_M 25.0f
#define LONGEST_LEAP_M 150.0f
#define ALOFT_M 8.0f
#define RUSH_CHANCE 0.15f
#define HEAL_M 120.0f
#define HEAL_HP_S 32.0f
#define COMPANY_M 45.0f

enum { PERCH_TRIES = 10 };

static float leap_s(const Hostile *spider) {
    return 0.6f + v3_distance(spider->position, spider->goal) / LEAP_MPS / 1.3f;
}

static bool can_leap_to(const Sandbox *sandbox, const Hostile *spider, const Foothold *perch) {
    float distance_m = v3_distance(spider->position, perch->point), seconds = 0.6f + distance_m / LEAP_MPS / 1.3f;
    Vec3 body = v3_along(perch->point, perch->normal, hostile_ride_m(spider) / 2),
         arrival = v3_above(ballistic(spider->position, body, seconds), -MECH_GRAVITY_MPS2 * seconds);
    return spider->hold.y > ALOFT_M && is_within(distance_m, SHORTEST_LEAP_M, LONGEST_LEAP_M) &&
           v3_dot(v3_unit(arrival), perch->normal) < -0.25f && arc_is_clear(sandbox, spider->position, body, seconds);
}

/// A wall is found by a ray from the prey, and so sees it.
static bool offer_perch(Sandbox *sandbox, const Hostile *spider, Foothold *perch) {
    const HostileDef *def = hostile_def(spider);
    const Prey *prey = &swarm_of(sandbox)->prey;
    float yaw = v3_yaw(v3_sub(spider->position, prey->feet)) + sandbox_random(sandbox, -1, 1);
    if (!hostile_has(spider, TRAIT_ON_ROOFS)) {
        float pitch = sandbox_random(sandbox, hostile_has(spider, TRAIT_HIGH_UP) ? 0.3f : 0.15f, 0.7f);
        return footing_find(sandbox, prey->middle, v3_from_angles(yaw, pitch), def->far_m, perch) &&
               perch->distance_m > def->near_m && perch->normal.y > -0.3f;
    }
    *perch = footing_from_the_sky(
        sandbox, v3_along(prey->feet, v3_from_angles(yaw, 0), sandbox_random(sandbox, def->near_m, def->far_m)));
    return is_within(perch->point.y, ALOFT_M, 130) &&
           (def->ploy == PLOY_MORTAR ||
            sandbox_is_clear(sandbox, v3_above(perch->point, hostile_ride_m(spider)), prey->middle));
}

/// A spot in the street, on its own side of the prey.
static Foothold street_spot(Sandbox *sandbox, const Hostile *spider) {
    const HostileDef *def = hostile_def(spider);
    const Prey *prey = &swarm_of(sandbox)->prey;
    Vec3 way = v3_from_angles(v3_yaw(v3_sub(spider->position, prey->feet)) + sandbox_random(sandbox, -0.7f, 0.7f), 0);
    Foothold spot = {.distance_m = sandbox_random(sandbox, def->near_m, lerp(def->near_m, def->far_m, 0.6f))};
    footing_find(sandbox, prey->middle, way, spot.distance_m, &spot);
    return footing_from_the_sky(sandbox, v3_along(prey->feet, way, max_float(spot.distance_m - 12, 12)));
}

static const Hostile *nearest_fellow(const Swarm *swarm, const Hostile *mender) {
    const Hostile *nearest = NULL;
    for (const Hostile *other = swarm->hostiles; other < swarm->hostiles + FIRST_RIFTLING; other++)
        if (hostile_is_here(other) && !hostile_has(other, TRAIT_HEALS) &&
            (!nearest ||
             v3_distance(other->position, mender->position) < v3_distance(nearest->position, mender->position)))
            nearest = other;
    return nearest;
}

static void move_on(Sandbox *sandbox, Hostile *spider) {
    const HostileDef *def = hostile_def(spider);
    FrayRandom *random = &sandbox->world.random;
    const Hostile *fellow = hostile_has(spider, TRAIT_HEALS) ? nearest_fellow(swarm_of(sandbox), spider) : NULL;
    bool would_leap = fray_random_chance(random, def->leap_chance), leaps = false;
    bool rushes = !(def->traits & (TRAIT_ON_ROOFS | TRAIT_HIGH_UP)) && fray_random_chance(random, RUSH_CHANCE);
    Foothold best = fellow ? footing_from_the_sky(
                                 sandbox, v3_along(fellow->hold, v3_toward(fellow->hold, spider->hold), COMPANY_M))
                           : street_spot(sandbox, spider),
             perch;
    float least_m = INFINITY;
    for (int i = 0; i < PERCH_TRIES && !rushes && !leaps && !fellow; i++) {
        if (!offer_perch(sandbox, spider, &perch))
            continue;
        float distance_m = v3_distance(spider->hold, perch.point);
        leaps = would_leap && can_leap_to(sandbox, spider, &perch);
        best = leaps || distance_m < least_m ? perch : best;
        least_m = min_float(least_m, distance_m);
    }
    leaps |= least_m == INFINITY && def->leap_chance > 0 && !hostile_has(spider, TRAIT_ON_ROOFS) &&
             can_leap_to(sandbox, spider, &best);
    spider->goal = best.point;
    spider->goal_normal = best.normal;
    hostile_become(spider, leaps ? IS_CROUCHING : IS_CRAWLING,
                   leaps ? CROUCH_S : min_float(4 + 2 * v3_distance(spider->hold, best.point) / def->speed_mps, 30));
}

static void heal(Sandbox *sandbox, Hostile *mender) {
    Swarm *swarm = swarm_of(sandbox);
    float worst = 1;
    for (int slot = 0; hostile_thinks(sandbox, mender, 15) && slot < FIRST_RIFTLING; slot++) {
        const Hostile *other = &swarm->hostiles[slot];
        mender->mate = slot == 0 ? NOBODY : mender->mate;
        if (hostile_is_here(other) && other != mender && other->hp / hostile_def(other)->hp < worst &&
            v3_distance(other->position, mender->position) < HEAL_M) {
            worst = other->hp / hostile_def(other)->hp;
            mender->mate = slot;
        }
    }
    Hostile *patient = mender->mate == NOBODY ? NULL : &swarm->hostiles[mender->mate];
    if (patient && hostile_is_here(patient))
        patient->hp = min_float(patient->hp + HEAL_HP_S * TICK_S, hostile_def(patient)->hp);
    else
        mender->mate = NOBODY;
}

static void lay(Sandbox *sandbox, Hostile *mother) {
    FrayMatrix body = hostile_matrix(mother);
    Vec3 vent = affine_point(&body, v3(0, 1, -5));
    mother->special_s = sandbox_random(sandbox, 7, 10);
    for (int side = -1; side <= 1; side += 2) {
        Hostile *young = hostile_spawn(sandbox, SKITTERER, NULL, mother->hold, NULL);
        if (!young)
            return;
        young->previous = young->position = sandbox_is_clear(sandbox, mother->position, vent) ? vent : mother->position;
        hostile_launch(sandbox, young, IS_FALLING, v3_along(v3_scale(mother->up, 12), body.x, 4 * (float)side),
                       SKYWARD);
    }
    hostile_signal(sandbox, mother, SIGN_LAID, vent, 0);
}

static void use_tricks(Sandbox *sandbox, Hostile *spider) {
    const HostileDef *def = hostile_def(spider);
    if (hostile_has(spider, TRAIT_HEALS))
        heal(sandbox, spider);
    if (hostile_has(spider, TRAIT_LAYS) && spider->special_s == 0)
        lay(sandbox, spider);
    if (hostile_has(spider, TRAIT_DOMED) && spider->dome_hp == 0 && spider->special_s < TICK_S / 2) {
        spider->dome_hp = DOME_HP;
        hostile_signal(sandbox, spider, SIGN_DOME_RAISED, spider->position, 0);
    }
    if (spider->mate == NOBODY && spider->state != IS_CROUCHING &&
        ploy_try(sandbox, spider,
                 def->perched_ploy && spider->state == IS_PERCHED && spider->strikes % 2 == 0 ? def->perched_ploy
                                                                                              : def->ploy))
        spider->strikes += spider->state == IS_PERCHED;
}

/// It keeps to its leader until the prey is near.
static void skitter(Sandbox *sandbox, Hostile *spider) {
    const Swarm *swarm = swarm_of(sandbox);
    const HostileDef *def = hostile_def(spider);
    if (prey_distance(sandbox, spider->position) < hostile_family(spider)->room_m * def->size) {
        hostile_kill(sandbox, spider, SIGN_SPLATTED, NOBODY);
        return;
    }
    if (spider->state == IS_CROUCHING && hostile_is_due(spider)) {
        hostile_pounce(sandbox, spider);
        spider->reload_s = 3;
        return;
    }
    if (spider->state == IS_CRAWLING && hostile_thinks(sandbox, spider, 8)) {
        spider->goal = crawler_waypoint(sandbox, spider, 60);
        if (spider->reload_s == 0 && v3_distance(spider->position, swarm->prey.middle) < def->pounce_m &&
            arc_is_clear(sandbox, spider->position, swarm->prey.middle, 1.2f))
            hostile_become(spider, IS_CROUCHING, 0.35f);
    }
    const Hostile *leader = &swarm->hostiles[spider->mate];
    bool is_ahead =
        v3_distance(spider->position, swarm->prey.feet) < v3_distance(leader->position, swarm->prey.feet) - 20;
    crawl(sandbox, spider, spider->goal, spider->state == IS_CRAWLING ? def->speed_mps * (is_ahead ? 0.6f : 1) : 0, 60);
}

void spider_tick(Sandbox *sandbox, Hostile *spider) {
    const HostileDef *def = hostile_def(spider);
    const Prey *prey = &swarm_of(sandbox)->prey;
    if (def->pounce_m == 0)
        use_tricks(sandbox, spider);
    if (prey->target == NOBODY) {
        crawl(sandbox, spider, spider->hold, 0, INFINITY);
    } else if (def->pounce_m > 0) {
        skitter(sandbox, spider);
    } else if (spider->state == IS_CROUCHING && hostile_is_due(spider)) {
        hostile_launch(sandbox, spider, IS_LEAPING,
                       ballistic(spider->position,
                                 v3_along(spider->goal, spider->goal_normal, hostile_ride_m(spider) / 2),
                                 leap_s(spider)),
                       spider->goal_normal);
    } else {
        if (spider->state == IS_CRAWLING && spider->span_m <= 0 && v3_length(spider->goal_normal) > 0 &&
            v3_distance(spider->hold, spider->goal) < 2 * hostile_ride_m(spider))
            hostile_become(spider, IS_PERCHED, sandbox_random(sandbox, 4, 10) * (1.3f - def->leap_chance * 0.6f));
        else if (spider->state != IS_CROUCHING && hostile_is_due(spider) && !spider->assault.ploy)
            move_on(sandbox, spider);
        bool is_walking = spider->state == IS_CRAWLING && !spider->assault.ploy;
        crawl(sandbox, spider, is_walking || spider->state == IS_CROUCHING ? spider->goal : prey->feet,
              is_walking ? def->speed_mps : 0, INFINITY);
    }
}
