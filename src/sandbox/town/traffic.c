// Cars: parked, driving and wrecked (CITY-CAR-3 and 4).
#include "sandbox/town/life.h"

#define CRUISE_MPS 11.0f
#define TURNING_MPS 7.5f
#define BRAKE_MPS2 5.0f
#define PULL_MPS2 4.0f
#define STOP_LINE_M 9.0f ///< From the roadway that it is to cross.
#define GAP_M 6.5f       ///< From its middle to that of what it stops for.
#define LOOK_M 20.0f
#define NEAR_X_M (2.8f * PITCH_X_M)
#define NEAR_Z_M (3.8f * PITCH_Z_M)
#define PARKING_M 6.4f
#define BURNING_S 18.0f
#define WRECK_LASTS_S 45.0f
#define APART_M 4.2f
#define UNFAIR_S 4.0f
#define PATIENCE_S 25.0f

enum { MOST_CROSSING = 12, CURVE_POINTS = 9 };

/// Who is crossing each junction, or is about to.
typedef struct Crossings {
    uint8_t cars[JUNCTIONS][MOST_CROSSING], counts[JUNCTIONS];
    const Car *next[JUNCTIONS]; ///< Who has waited too long at its line, and goes before any other.
} Crossings;

static float lane_m(Compass way) {
    return road_half_width_m(way) / 4;
}

static Vec3 stop_line(int junction, Compass way, float side) {
    return v3_along(v3_along(junction_middle(junction), compass_right(way), side * lane_m(way)), compass_way(way),
                    -road_half_width_m((way + 1) % COMPASS_POINTS) - STOP_LINE_M);
}

/// 1 in the right lane, and -1 in the left.
static float side_of(const Car *car, Vec3 point) {
    return copysignf(1, v3_dot(v3_sub(point, junction_middle(car->junction)), compass_right(car->way)));
}

/// It goes straight on more often than not. Far from the player, it would rather turn back.
static void plan_turn(Sandbox *sandbox, Car *car) {
    Vec3 middle = junction_middle(car->junction), home = v3_sub(sandbox_player(sandbox)->walker.feet, middle);
    float most = -INFINITY, side = side_of(car, car->road.to);
    car->next_way = (car->way + 2) % COMPASS_POINTS;
    for (int turn = -1; turn <= 1; turn++) {
        Compass way = (Compass)(((int)car->way + turn + COMPASS_POINTS) % COMPASS_POINTS);
        float score = town_random(sandbox->town, 0, 1) + (turn == 0 ? 0.3f : -0.15f * (float)turn * side) +
                      (v3_dot(compass_way(way), home) < -0.75f * NEAR_Z_M ? -0.6f : 0);
        if (road_is_legal(car->junction, way) && score > most) {
            car->next_way = way;
            most = score;
        }
    }
    Compass way = car->next_way;
    Vec3 from = car->road.to, to = v3_along(v3_along(middle, compass_right(way),
                                                     (road_is_two_way(car->junction, way) ? 1 : side) * lane_m(way)),
                                            compass_way(way), road_half_width_m((way + 1) % COMPASS_POINTS) + 6);
    if (way != car->way && !road_is_two_way(car->junction, way)) // Into the nearer lane.
        to = v3_along(to, compass_way(car->way), -lane_m(way) - v3_dot(v3_sub(to, middle), compass_way(car->way)));
    car->turn = (Curve){from,
                        way % 2 == car->way % 2 ? v3_lerp(from, to, 0.5f)
                        : way % 2               ? v3(from.x, 0, to.z)
                                                : v3(to.x, 0, from.z),
                        to};
}

static void begin_straight(Sandbox *sandbox, Car *car, Vec3 from) {
    Vec3 to = stop_line(car->junction, car->way, side_of(car, from));
    car->road = (Curve){from, v3_lerp(from, to, 0.5f), to};
    car->along = 0;
    car->is_turning = car->has_claim = false;
    plan_turn(sandbox, car);
}

static Vec3 curve_at(const Curve *curve, float along) {
    return v3_lerp(v3_lerp(curve->from, curve->via, along), v3_lerp(curve->via, curve->to, along), along);
}

static Vec3 heading_of(const Car *car) {
    const Curve *curve = car->is_turning ? &car->turn : &car->road;
    return v3_scale(v3_lerp(v3_sub(curve->via, curve->from), v3_sub(curve->to, curve->via), car->along), 2);
}

/// Whether what another has yet to drive of its turn comes near a car's. Those from one lane simply follow.
static bool turns_cross(const Car *car, const Car *other) {
    float done = other->is_turning ? max_float(other->along - 0.1f, 0) : 0;
    for (int i = 0; v3_distance(car->turn.from, other->turn.from) > 1 && i < CURVE_POINTS * CURVE_POINTS; i++) {
        int own = i / CURVE_POINTS;
        if (v3_distance(curve_at(&car->turn, (float)own / (CURVE_POINTS - 1)),
                        curve_at(&other->turn, lerp(done, 1, (float)(i % CURVE_POINTS) / (CURVE_POINTS - 1)))) <
            APART_M)
            return true;
    }
    return false;
}

static bool may_cross(const Town *town, const Crossings *crossings, const Car *car) {
    const Car *next = crossings->next[car->junction];
    for (int i = 0; i < crossings->counts[car->junction]; i++)
        if (turns_cross(car, &town->cars[crossings->cars[car->junction][i]]))
            return false;
    return crossings->counts[car->junction] < MOST_CROSSING && !(next && turns_cross(car, next));
}

static void list_crossing(const Town *town, Crossings *crossings, const Car *car) {
    if (crossings->counts[car->junction] < MOST_CROSSING)
        crossings->cars[car->junction][crossings->counts[car->junction]++] = (uint8_t)(car - town->cars);
}

typedef struct Lookout {
    const Car *car;
    Vec3 ahead;
    float room_m;
} Lookout;

static void mind(Lookout *lookout, Vec3 point, float width_m, float length_m) {
    Vec3 off = v3_sub(point, lookout->car->body.position);
    float ahead_m = v3_dot(off, lookout->ahead);
    if (ahead_m > 0 && off.y < 2.5f && v3_length(v3_across(v3_level(off), lookout->ahead)) < width_m)
        lookout->room_m = min_float(lookout->room_m, ahead_m - length_m);
}

/// A driver minds only those who go its way, so that no two wait for each other.
static void look_at(Sandbox *sandbox, int thing, void *context) {
    Lookout *lookout = context;
    const Town *town = sandbox->town;
    if (thing < FIRST_PERSON) {
        const Car *other = &town->cars[thing];
        bool crosses = other->state == CAR_DRIVING && v3_dot(v3_unit(heading_of(other)), lookout->ahead) < 0.5f;
        if (other != lookout->car && other->state != CAR_PARKED && !crosses)
            mind(lookout, other->body.position, 2.3f, GAP_M);
    } else if (thing < FIRST_PIECE && person_is_alive(&town->people[thing - FIRST_PERSON])) {
        mind(lookout, town_body(sandbox->town, thing)->position, 1.8f, 3.6f);
    }
}

static float room_ahead_m(Sandbox *sandbox, Car *car) {
    const Fight *fight = &sandbox->fight;
    Lookout lookout = {car, v3_unit(heading_of(car)), LOOK_M};
    FrayHit hit;
    town_visit(sandbox, v3_along(car->body.position, lookout.ahead, LOOK_M / 2), LOOK_M / 2 + 1, look_at, &lookout);
    for (const Mech *mech = fight->mechs; mech < fight->mechs + fight->mech_count; mech++)
        if (!mech->is_stowed)
            mind(&lookout, mech->walker.feet, mech_form(mech)->radius_m + 1.6f, GAP_M + mech_form(mech)->radius_m);
    if (is_its_turn(sandbox, car - sandbox->town->cars, 8))
        car->is_blocked = fray_scene_trace(sandbox->world.scene, v3_above(car->body.position, 0.8f), lookout.ahead,
                                           car->is_turning ? 5 : 14, &hit);
    return car->is_blocked ? 0 : lookout.room_m;
}

/// It claims its turn once it would have to brake for the line, and gives that up if it is held up short of it.
static float mind_the_line(Town *town, Crossings *crossings, Car *car, float room_m) {
    float line_m = v3_distance(car->body.position, car->road.to);
    if (car->is_turning)
        return room_m;
    if (car->speed_mps < 1 && room_m < line_m + 1) {
        car->has_claim = false;
    } else if (!car->has_claim && line_m < 2 + car->speed_mps * car->speed_mps / (2 * BRAKE_MPS2) &&
               may_cross(town, crossings, car)) {
        car->has_claim = true;
        list_crossing(town, crossings, car);
    }
    return car->has_claim ? room_m : min_float(room_m, line_m - 0.3f);
}

static void drive(Sandbox *sandbox, Car *car, Crossings *crossings) {
    bool bends = car->is_turning && v3_distance(car->turn.via, v3_lerp(car->turn.from, car->turn.to, 0.5f)) > 1;
    float room_m = max_float(mind_the_line(sandbox->town, crossings, car, room_ahead_m(sandbox, car)), 0),
          wanted_mps = min_float(sqrtf(2 * BRAKE_MPS2 * room_m), bends ? TURNING_MPS : CRUISE_MPS);
    car->speed_mps =
        clamp(wanted_mps, car->speed_mps - 2.5f * BRAKE_MPS2 * TICK_S, car->speed_mps + PULL_MPS2 * TICK_S);
    car->waited_s = car->speed_mps < 0.5f ? car->waited_s + TICK_S : 0;
    if (car->waited_s > 8 && is_its_turn(sandbox, 37 * (car - sandbox->town->cars), 5 * TICK_HZ))
        town_stir(sandbox, STIR_HORN, car->body.position, v3(0, 0, 0), 1);
    car->along = min_float(car->along + car->speed_mps * TICK_S / max_float(v3_length(heading_of(car)), 0.1f), 1);
    car->body.position = curve_at(car->is_turning ? &car->turn : &car->road, car->along);
    car->body.rotation = quat_about(v3(0, v3_yaw(heading_of(car)), 0));
    car->body.velocity = v3_scale(v3_unit(heading_of(car)), car->speed_mps);
    if (car->along < 1 || !car->has_claim)
        return;
    car->along = 0;
    car->way = car->next_way;
    car->is_turning = !car->is_turning;
    if (car->is_turning)
        return;
    car->junction = junction_beyond(car->junction, car->way);
    begin_straight(sandbox, car, car->turn.to);
}

static void count_near(Sandbox *sandbox, int thing, void *count) {
    *(int *)count += thing < FIRST_PERSON && sandbox->town->cars[thing].state != CAR_PARKED;
}

static bool is_near(const Sandbox *sandbox, Vec3 point, float share) {
    Vec3 off = v3_sub(point, sandbox_in_town(sandbox, sandbox_player(sandbox)->walker.feet));
    return fabsf(off.x) < share * NEAR_X_M && fabsf(off.z) < share * NEAR_Z_M;
}

/// Somewhere along a road near the player. It may not find room this time.
static void try_to_enter(Sandbox *sandbox, Car *car, bool may_be_seen) {
    Town *town = sandbox->town;
    Vec3 off = {town_random(town, -NEAR_X_M, NEAR_X_M), 0, town_random(town, -NEAR_Z_M, NEAR_Z_M)};
    int junction =
            junction_nearest(v3_along(sandbox_in_town(sandbox, sandbox_player(sandbox)->walker.feet), off, 0.9f)),
        crowd = 0;
    Compass way = (Compass)fray_random_int(&town->random, 0, COMPASS_POINTS - 1);
    if (!road_is_legal(junction, way))
        return;
    Car fresh = {.state = CAR_DRIVING,
                 fray_random_int(&town->random, 0, CAR_SKINS - 1),
                 CAR_HP,
                 .speed_mps = CRUISE_MPS / 2,
                 .junction = junction_beyond(junction, way),
                 way};
    float side = road_is_two_way(junction, way) || fray_random_chance(&town->random, 0.5f) ? 1.0f : -1.0f;
    Vec3 at =
        v3_along(stop_line(fresh.junction, way, side), compass_way(way), -town_random(town, 6, way % 2 ? 78 : 40));
    town_visit(sandbox, at, 12, count_near, &crowd);
    for (const Car *other = town->cars; other < town->cars + DRIVERS; other++) // The census lacks those just come.
        crowd += other->state != CAR_GONE && v3_distance(other->body.position, at) < 9;
    if (crowd > 0 || !(may_be_seen || town_is_unseen(sandbox, at)) ||
        footing_from_the_sky(sandbox, at).owner > FRAY_CELL_STANDING)
        return;
    *car = fresh;
    begin_straight(sandbox, car, at);
    loose_place(&car->body, at, v3_yaw(compass_way(way)));
}

static void park_along(Town *town, Car **next, int junction, Compass way) {
    float length_m =
        (way % 2 ? PITCH_X_M : PITCH_Z_M) - 2 * (road_half_width_m((way + 1) % COMPASS_POINTS) + STOP_LINE_M);
    for (int place = 0; junction_beyond(junction, way) != NO_JUNCTION && place < 2 * (int)(length_m / PARKING_M);
         place++) {
        float side = place % 2 ? 1 : -1, along_m = road_half_width_m((way + 1) % COMPASS_POINTS) + STOP_LINE_M +
                                                   PARKING_M * ((float)(place - place % 2) / 2 + 0.5f);
        if (!fray_random_chance(&town->random, 0.27f) || *next == town->cars + MAX_CARS)
            continue;
        bool faces_this_way = road_is_two_way(junction, way) ? side > 0 : road_is_legal(junction, way);
        **next = (Car){.state = CAR_PARKED, fray_random_int(&town->random, 0, CAR_SKINS - 1), .hp = CAR_HP};
        loose_place(
            &(*next)++->body,
            v3_along(v3_along(junction_middle(junction), compass_way(way), along_m + town_random(town, -0.4f, 0.4f)),
                     compass_right(way), side * (road_half_width_m(way) - 1.35f)),
            v3_yaw(compass_way(way)) + (faces_this_way ? 0 : PI) + town_random(town, -0.02f, 0.02f));
    }
}

void cars_populate(Sandbox *sandbox) {
    Town *town = sandbox->town;
    Car *next = town->cars + DRIVERS;
    for (int junction = 0; junction < JUNCTIONS; junction++) {
        park_along(town, &next, junction, SOUTH);
        park_along(town, &next, junction, EAST);
    }
    for (Car *car = town->cars; car < town->cars + DRIVERS; car++)
        for (int attempt = 0; attempt < 20 && car->state == CAR_GONE; attempt++)
            try_to_enter(sandbox, car, true);
}

static void wreck(Car *car, CarState state) {
    car->state = state;
    car->state_s = car->hp = car->speed_mps = 0;
}

void car_hurt(Sandbox *sandbox, Car *car, float damage) {
    if ((car->state != CAR_PARKED && car->state != CAR_DRIVING) || (car->hp -= damage) > 0)
        return;
    wreck(car, CAR_BURNING);
    loose_throw(sandbox->town, &car->body, v3_above(v3_scale(car->body.velocity, 0.7f), 4));
    town_stir(sandbox, STIR_CAR_LIT, car->body.position, car->body.velocity, 1);
}

void car_flatten(Sandbox *sandbox, Car *car) {
    if (car->state == CAR_FLAT || car->state == CAR_GONE)
        return;
    wreck(car, CAR_FLAT);
    car->body.rotation = quat_about(v3(0, v3_yaw(quat_rotate(car->body.rotation, v3(0, 0, -1))), 0));
    car->body.velocity = car->body.spin = v3(0, 0, 0);
    town_stir(sandbox, STIR_CAR_FLATTENED, car->body.position, v3(0, 0, 0), 1);
}

static void lie(Sandbox *sandbox, Car *car) {
    int number = (int)(car - sandbox->town->cars);
    car->state_s += TICK_S;
    car->state = car->state == CAR_BURNING && car->state_s > BURNING_S ? CAR_BURNT : car->state;
    if (loose_tick(sandbox, &car->body, number, 0.8f) > 6)
        town_stir(sandbox, STIR_KNOCK, car->body.position, car->body.velocity, 2);
    if (car->state_s > WRECK_LASTS_S && is_its_turn(sandbox, number, TICK_HZ) &&
        v3_distance(car->body.position, sandbox_player(sandbox)->walker.feet) > 150 &&
        town_is_unseen(sandbox, car->body.position))
        car->state = CAR_GONE;
}

void cars_tick(Sandbox *sandbox) {
    Town *town = sandbox->town;
    Crossings crossings = {0};
    for (const Car *car = town->cars; car < town->cars + DRIVERS; car++)
        if (car->state == CAR_DRIVING && car->has_claim)
            list_crossing(town, &crossings, car);
        else if (car->state == CAR_DRIVING && !car->is_blocked && v3_distance(car->body.position, car->road.to) < 1 &&
                 car->waited_s > (crossings.next[car->junction] ? crossings.next[car->junction]->waited_s : UNFAIR_S))
            crossings.next[car->junction] = car;
    for (Car *car = town->cars; car < town->cars + MAX_CARS; car++) {
        bool thinks = is_its_turn(sandbox, car - town->cars, 30);
        if (car->state == CAR_DRIVING)
            drive(sandbox, car, &crossings);
        else if (car->state >= CAR_BURNING)
            lie(sandbox, car);
        else if (car->state == CAR_GONE && car < town->cars + DRIVERS && thinks)
            try_to_enter(sandbox, car, false);
        if (car->state == CAR_DRIVING && thinks &&
            (car->waited_s > PATIENCE_S || !is_near(sandbox, car->body.position, 1.15f)) &&
            town_is_unseen(sandbox, car->body.position))
            car->state = CAR_GONE;
    }
}

int town_drivers(const Town *town) {
    int count = 0;
    for (int i = 0; town && i < DRIVERS; i++)
        count += town->cars[i].state == CAR_DRIVING;
    return count;
}
