// Walking on any surface, and falling off it (MON-2). Spiders, scorpions and riftlings all go by this.
#include "sandbox/monsters/swarm.h"

#define SKY_M 950.0f
#define STRIDE_SPAN_M 18.0f
#define STRIDE_RISE_M 8.0f
#define FASTEST_FALL_MPS 75.0f
#define THROWN_OFF_MPS 22.0f
#define POUNCE_MPS 48.0f
#define LED_MPS 15.0f
#define CLOSE_M 30.0f
#define ON_ITS_WALL_M 70.0f ///< A goal that is higher and this near is taken to be on the wall ahead.
#define PATIENCE_S 2.5f
#define SHORE_M 8.0f

enum { ARC_PIECES = 6, SPAN_PROBES = 4, CRAMP_TICKS = 20 };

bool footing_find(const Sandbox *sandbox, Vec3 from, Vec3 direction, float reach_m, Foothold *footing) {
    FrayHit hit;
    float ground_m = direction.y < -1e-6f ? max_float(from.y, 0) / -direction.y : INFINITY;
    if (fray_scene_trace_firm(sandbox->world.scene, from, direction, min_float(reach_m, ground_m), &hit))
        *footing = (Foothold){hit.point, hit.normal, hit.distance_m, hit.structure, hit.owner};
    else if (ground_m <= reach_m)
        *footing = (Foothold){v3_level(v3_along(from, direction, ground_m)), SKYWARD, .distance_m = ground_m};
    else
        return false;
    return true;
}

Foothold footing_from_the_sky(const Sandbox *sandbox, Vec3 point) {
    Foothold footing = {v3_level(point), .normal = SKYWARD};
    footing_find(sandbox, v3(point.x, SKY_M, point.z), v3(0, -1, 0), SKY_M, &footing);
    return footing;
}

bool sandbox_is_clear(const Sandbox *sandbox, Vec3 from, Vec3 to) {
    return !footing_find(sandbox, from, v3_toward(from, to), v3_distance(from, to), &(Foothold){0});
}

static bool is_floor(Vec3 normal) {
    return normal.y > 0.5f;
}

static Vec3 drift_of(const Sandbox *sandbox, const Foothold *footing) {
    const FrayStructurePart *part =
        fray_structures_part(fray_scene_structures(sandbox->world.scene), footing->structure, footing->owner);
    return part && !part->motion.resting ? motion_at(&part->motion, footing->point) : v3(0, 0, 0);
}

static Vec3 tangent(Vec3 way, Vec3 normal) {
    way = v3_across(way, normal);
    return v3_length(way) > 1e-3f ? v3_unit(way) : v3_around(normal, 0);
}

static void take_hold(const Sandbox *sandbox, Hostile *hostile, const Foothold *footing, Vec3 heading) {
    hostile->hold = footing->point;
    hostile->normal = footing->normal;
    hostile->heading = tangent(heading, footing->normal);
    hostile->drift = drift_of(sandbox, footing);
    hostile->base_m = is_floor(footing->normal) ? footing->point.y : min_float(hostile->base_m, footing->point.y);
    hostile->span_m = 0;
}

bool crawler_can_cross(const Sandbox *sandbox, const Hostile *hostile, Vec3 wall, Vec3 normal, float climbs_m) {
    Vec3 out = v3_unit(v3_level(normal));
    return climbs_m >= SKY_M || v3_length(out) == 0 ||
           !footing_find(sandbox, v3_along(v3(wall.x, hostile->base_m + climbs_m, wall.z), out, 1), v3_scale(out, -1),
                         5, &(Foothold){0});
}

static bool is_up_there(const Hostile *hostile, Vec3 goal) {
    return goal.y > hostile->hold.y + 1 && level_distance(goal, hostile->hold) < ON_ITS_WALL_M;
}

/// On a wall, a goal behind it is reached over the top or round the side, and one before it by the ground.
static Vec3 way_to(const Sandbox *sandbox, const Hostile *hostile, Vec3 goal, float climbs_m) {
    Vec3 to = v3_sub(goal, hostile->hold), normal = hostile->normal;
    if (is_floor(normal))
        return v3_across(v3_level(to), normal);
    if (normal.y < -0.5f)
        return hostile->heading;
    float out_m = v3_dot(to, v3_unit(v3_level(normal)));
    if (fabsf(out_m) < 1.5f && goal.y > 1)
        return v3_across(to, normal);
    bool goes_up = out_m < 0 && ((is_up_there(hostile, goal) || goal.y > hostile->base_m + climbs_m) ||
                                 crawler_can_cross(sandbox, hostile, hostile->hold, normal, climbs_m));
    return v3_across(v3_above(v3_limited(v3_scale(v3_level(v3_across(to, normal)), 0.05f), 0.5f), goes_up ? 1 : -1),
                     normal);
}

/// Returns how well it then faces that way, from 0 to 1.
static float turn_towards(Hostile *hostile, Vec3 way) {
    Vec3 left = v3_cross(hostile->normal, hostile->heading);
    float most = (2 + 4 / hostile_ride_m(hostile) * 2) * TICK_S,
          angle = v3_length(way) > 0.01f ? atan2f(v3_dot(way, left), v3_dot(way, hostile->heading)) : 0,
          turn = clamp(angle, -most, most);
    hostile->heading = v3_unit(v3_along(v3_scale(hostile->heading, cosf(turn)), left, sinf(turn)));
    return saturate(0.3f + cosf(angle - turn));
}

static bool find_wall(const Sandbox *sandbox, const Hostile *hostile, Vec3 way, float stride_m, Foothold *wall) {
    for (int low = 0; low < 2; low++) {
        float height_m = hostile_ride_m(hostile) * (low ? 0.5f : 1);
        if (footing_find(sandbox, v3_along(hostile->hold, hostile->normal, height_m), way, height_m + stride_m, wall) &&
            wall->distance_m > 0 && v3_dot(wall->normal, hostile->normal) < 0.6f)
            return true;
    }
    return false;
}

/// So that it does not tip into a hole that it cannot fit.
static bool has_room(const Sandbox *sandbox, const Hostile *hostile, const Foothold *footing) {
    return footing->distance_m > 0 && !footing_find(sandbox, v3_along(footing->point, footing->normal, 0.05f),
                                                    footing->normal, 1.2f * hostile_ride_m(hostile), &(Foothold){0});
}

static bool begin_span(const Sandbox *sandbox, Hostile *hostile, Vec3 way) {
    bool strides = hostile_has(hostile, TRAIT_STRIDES) && is_floor(hostile->normal);
    float span_m = strides ? STRIDE_SPAN_M : hostile_family(hostile)->span_m * hostile_def(hostile)->size,
          rise_m = strides ? STRIDE_RISE_M : 0.6f * hostile_ride_m(hostile);
    Foothold far;
    for (int i = 1; i <= SPAN_PROBES; i++) {
        float gap_m = span_m * (float)i / SPAN_PROBES;
        if (footing_find(sandbox, v3_along(v3_along(hostile->hold, way, gap_m), hostile->normal, rise_m),
                         v3_scale(hostile->normal, -1), 2 * rise_m, &far) &&
            far.distance_m > 0 && v3_dot(far.normal, hostile->normal) > 0.8f) {
            hostile->heading = way;
            hostile->span_m = gap_m;
            hostile->span_slope = (rise_m - far.distance_m) / gap_m;
            return true;
        }
    }
    return false;
}

/// What is under it, or beyond a gap, or round the edge.
static bool keep_hold(const Sandbox *sandbox, Hostile *hostile, Vec3 way) {
    float ride_m = hostile_ride_m(hostile);
    Vec3 normal = hostile->normal, down = v3_scale(normal, -1);
    Foothold footing;
    if (footing_find(sandbox, v3_along(hostile->hold, normal, ride_m), down, 2 * ride_m, &footing) &&
        footing.point.y >= 0) {
        take_hold(sandbox, hostile, &footing, hostile->heading);
        return true;
    }
    if (begin_span(sandbox, hostile, way))
        return true;
    for (int i = 0; i < 4; i++) { // Behind it first.
        Vec3 back = v3_scale(i % 2 ? v3_cross(normal, way) : way, i < 2 ? -1 : 1);
        if (footing_find(sandbox, v3_along(hostile->hold, down, 0.35f * ride_m), back, ride_m + 1, &footing) &&
            has_room(sandbox, hostile, &footing)) {
            take_hold(sandbox, hostile, &footing, down);
            hostile->fret_s += 0.3f;
            return true;
        }
    }
    return false;
}

/// Its body lags behind its hold, so it can be caught where its hold has room.
static bool is_cramped(const Sandbox *sandbox, const Hostile *hostile) {
    Vec3 body = hostile->position;
    float reach_m = min_float(hostile_ride_m(hostile), 4);
    return !has_room(sandbox, hostile, &(Foothold){hostile->hold, hostile->normal, .distance_m = 1}) ||
           v3_length(fray_structures_way_out(fray_scene_structures(sandbox->world.scene), body, 0.1f, false)) > 0 ||
           (!sandbox_is_clear(sandbox, body, v3_above(body, 1.2f * reach_m)) &&
            !sandbox_is_clear(sandbox, body, v3_above(body, -1.2f * reach_m)));
}

/// One that is buried claws its way out on top. One that is cornered hops.
static void scramble(Sandbox *sandbox, Hostile *hostile) {
    Foothold top = footing_from_the_sky(sandbox, hostile->position);
    hostile->fret_s = 0;
    if (top.point.y > hostile->position.y) {
        take_hold(sandbox, hostile, &top, hostile->heading);
        hostile->position = v3_above(top.point, 0.5f * hostile_ride_m(hostile));
        return;
    }
    hostile_launch(
        sandbox, hostile, IS_FALLING,
        v3_above(v3_along(v3_scale(hostile->normal, 8), v3_right_of(sandbox_random(sandbox, 0, TAU)), 9), 14), SKYWARD);
}

static Vec3 ashore(const Sandbox *sandbox, Vec3 point) {
    FrayBox land = sandbox_land(sandbox);
    return v3(clamp(point.x, land.low.x + SHORE_M, land.high.x - SHORE_M), clamp(point.y, 0, SKY_M),
              clamp(point.z, land.low.z + SHORE_M, land.high.z - SHORE_M));
}

/// Tips it onto a wall, or gives what is left of its stride along one that it will not climb.
static Vec3 meet_walls(const Sandbox *sandbox, Hostile *hostile, Vec3 stride, Vec3 goal, float climbs_m) {
    Foothold wall;
    if (v3_length(stride) < 1e-3f || !find_wall(sandbox, hostile, v3_unit(stride), v3_length(stride), &wall))
        return stride;
    if (v3_dot(hostile->heading, wall.normal) < -0.2f && has_room(sandbox, hostile, &wall) &&
        (!is_floor(hostile->normal) || is_up_there(hostile, goal) ||
         crawler_can_cross(sandbox, hostile, wall.point, wall.normal, climbs_m))) {
        take_hold(sandbox, hostile, &wall, hostile->normal);
        hostile->fret_s += 0.3f;
        return v3(0, 0, 0);
    }
    Vec3 along = v3_across(v3_across(stride, wall.normal), hostile->normal);
    if (v3_length(along) < 0.2f * v3_length(stride) ||
        find_wall(sandbox, hostile, v3_unit(along), v3_length(stride), &wall)) {
        hostile->fret_s += 1.5f * TICK_S;
        return v3(0, 0, 0);
    }
    return v3_scale(v3_unit(along), 0.8f * v3_length(stride));
}

void crawl(Sandbox *sandbox, Hostile *hostile, Vec3 goal, float speed_mps, float climbs_m) {
    Vec3 stride = v3_scale(hostile->heading, speed_mps * TICK_S);
    if (hostile->span_m > 0) {
        stride = v3_scale(hostile->heading, hostile_def(hostile)->speed_mps * TICK_S);
        hostile->span_m -= v3_length(stride);
        stride = v3_along(stride, hostile->normal, hostile->span_slope * v3_length(stride));
    } else {
        stride = v3_scale(stride, turn_towards(hostile, speed_mps > 0 ? way_to(sandbox, hostile, goal, climbs_m)
                                                                      : v3_sub(goal, hostile->hold)));
        stride = meet_walls(sandbox, hostile, v3_along(stride, v3_across(hostile->shove, hostile->normal), TICK_S),
                            goal, climbs_m);
    }
    Vec3 moved = v3_along(stride, hostile->drift, TICK_S);
    hostile->velocity = v3_scale(moved, TICK_HZ);
    hostile->hold = ashore(sandbox, v3_add(hostile->hold, moved));
    hostile->fret_s = max_float(hostile->fret_s - 0.4f * TICK_S, 0);
    bool must_look = hostile->span_m <= 0 && (v3_length(moved) > 0 || hostile_thinks(sandbox, hostile, 4));
    if ((must_look && !keep_hold(sandbox, hostile, v3_length(stride) > 0 ? v3_unit(stride) : hostile->heading)) ||
        v3_length(hostile->drift) > THROWN_OFF_MPS) {
        hostile_launch(sandbox, hostile, IS_FALLING, v3_along(hostile->velocity, hostile->normal, 3), SKYWARD);
        return;
    }
    hostile->position =
        ashore(sandbox, v3_lerp(v3_add(hostile->position, moved),
                                v3_along(hostile->hold, hostile->normal, hostile_ride_m(hostile)), 0.12f));
    if (hostile_thinks(sandbox, hostile, CRAMP_TICKS) && is_cramped(sandbox, hostile))
        hostile->fret_s += 1.5f;
    if (hostile->fret_s > PATIENCE_S)
        scramble(sandbox, hostile);
}

Vec3 crawler_waypoint(const Sandbox *sandbox, const Hostile *hostile, float climbs_m) {
    const Swarm *swarm = swarm_of(sandbox);
    Vec3 prey = swarm->prey.feet, from = hostile->position;
    bool is_close = level_distance(from, prey) < CLOSE_M && sandbox_is_clear(sandbox, from, swarm->prey.middle);
    bool is_above_the_streets = hostile->base_m > LOW_BUILDING_M + 1;
    if (is_close || swarm->prey.target != sandbox->fight.player || is_above_the_streets ||
        (!is_floor(hostile->normal) && is_up_there(hostile, prey)) ||
        (climbs_m > LOW_BUILDING_M + 1 &&
         sandbox_is_clear(sandbox, v3(from.x, climbs_m - 1, from.z), v3(prey.x, climbs_m - 1, prey.z))))
        return prey;
    Vec3 point = flow_waypoint(&swarm->flow, from, prey);
    Foothold top = {0};
    if (prey.y > LOW_BUILDING_M) // Up the wall, if the way now lies over the prey's own building.
        top = footing_from_the_sky(sandbox, point);
    return v3(point.x, top.point.y > LOW_BUILDING_M ? top.point.y + 2 : point.y, point.z);
}

Vec3 ballistic(Vec3 from, Vec3 to, float seconds) {
    return v3_above(v3_scale(v3_sub(to, from), 1 / seconds), MECH_GRAVITY_MPS2 * seconds / 2);
}

bool arc_is_clear(const Sandbox *sandbox, Vec3 from, Vec3 to, float seconds) {
    Vec3 velocity = ballistic(from, to, seconds), last = from;
    for (int i = 1; i <= ARC_PIECES; i++) {
        float time_s = seconds * (float)i / ARC_PIECES;
        Vec3 next = v3_above(v3_along(from, velocity, time_s), -MECH_GRAVITY_MPS2 * time_s * time_s / 2);
        if (!sandbox_is_clear(sandbox, last, next))
            return false;
        last = next;
    }
    return true;
}

void hostile_launch(Sandbox *sandbox, Hostile *hostile, HostileState state, Vec3 velocity, Vec3 normal) {
    hostile_become(hostile, state, 0);
    hostile->launched_from = hostile->hold;
    hostile->velocity = velocity;
    hostile->normal = normal;
    hostile->heading = tangent(v3_along(v3_unit(v3_level(velocity)), hostile->ahead, 0.3f), normal);
    hostile->drift = hostile->shove = v3(0, 0, 0);
    hostile->span_m = 0;
    hostile->assault.ploy = PLOY_NONE;
    if (state != IS_FALLING)
        hostile_signal(sandbox, hostile, SIGN_LEAPT, hostile->position, 0);
}

void hostile_pounce(Sandbox *sandbox, Hostile *hostile) {
    const Prey *prey = &swarm_of(sandbox)->prey;
    float seconds = clamp(v3_distance(hostile->position, prey->middle) / POUNCE_MPS, 0.45f, 1.5f);
    Vec3 mark = v3_above(v3_along(prey->middle, v3_limited(prey->velocity, LED_MPS), seconds),
                         prey->height_m * sandbox_random(sandbox, -0.2f, 0.33f));
    hostile_launch(sandbox, hostile, IS_POUNCING, ballistic(hostile->position, mark, seconds), SKYWARD);
}

void hostile_fly(Sandbox *sandbox, Hostile *hostile) {
    Vec3 step = v3_scale(v3_above(hostile->velocity, -MECH_GRAVITY_MPS2 * TICK_S / 2), TICK_S);
    Foothold footing;
    hostile->velocity.y = max_float(hostile->velocity.y - MECH_GRAVITY_MPS2 * TICK_S, -FASTEST_FALL_MPS);
    if (!footing_find(sandbox, hostile->position, v3_unit(step), v3_length(step) + 0.8f * hostile_ride_m(hostile),
                      &footing)) {
        hostile->hold = hostile->position = ashore(sandbox, v3_add(hostile->position, step));
        return;
    }
    if (footing.distance_m == 0) {
        footing = footing_from_the_sky(sandbox, hostile->position);
        hostile->position = v3_above(footing.point, hostile_ride_m(hostile));
    }
    hostile_signal(sandbox, hostile, SIGN_LANDED, footing.point, v3_length(hostile->velocity));
    take_hold(sandbox, hostile, &footing, hostile->heading);
    hostile->base_m = is_floor(footing.normal) ? footing.point.y : 0;
    hostile->velocity = v3(0, 0, 0);
    hostile_become(hostile, IS_CRAWLING, 0);
}

void hostile_turn_body(Hostile *hostile) {
    float share = (hostile_is_airborne(hostile) ? 3 : 4 + 10 / hostile_ride_m(hostile)) * TICK_S;
    FrayQuat now = quat_from_axes(v3_cross(hostile->up, hostile->ahead), hostile->up, hostile->ahead),
             wanted = quat_from_axes(v3_cross(hostile->normal, hostile->heading), hostile->normal, hostile->heading);
    now = quat_lerp(now, wanted, share);
    hostile->up = quat_rotate(now, SKYWARD);
    hostile->ahead = quat_rotate(now, v3(0, 0, 1));
}
