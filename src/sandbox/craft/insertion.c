// The flight in (INS-1 to 6). Its path is laid along the streets of the city as it is.
#include "sandbox/craft/craft.h"

#include "sandbox/monsters/swarm.h"

#define START_M 250.0f
#define STREET_M 20.0f
#define RELEASE_M 7.0f
#define TURN_M 18.0f
#define WIDE_TURN_M 34.0f
#define WING_M 10.5f
#define SEA_M 330.0f
#define CLAMPS_S 0.35f
#define DEPARTURE_S 12.0f
#define SLOPE 0.3f

/// In units of whatever pace makes the whole flight last its time.
#define TOP_SPEED 105.0f
#define TURN_GRIP 75.0f
#define THRUST 42.0f

typedef struct Layer {
    Insertion *insertion;
    Vec3 at;
    float yaw;
} Layer;

static void lay(Layer *layer, float length_m, float turn) {
    int steps = max_int(round_int(length_m / 5), 1);
    for (int i = 0; i < steps && layer->insertion->count < INSERTION_POINTS; i++) {
        layer->at =
            v3_along(layer->at, v3_from_angles(layer->yaw + turn / (float)steps / 2, 0), length_m / (float)steps);
        layer->yaw += turn / (float)steps;
        layer->insertion->points[layer->insertion->count++] = (Waypoint){layer->at, layer->yaw, 0};
    }
}

/// Straight on, and then a quarter turn that rounds a corner. `side` is 1 for left.
static void round_corner(Layer *layer, float x, float z, float radius_m, float side) {
    lay(layer, v3_dot(v3_sub(v3(x, 0, z), layer->at), v3_from_angles(layer->yaw, 0)) - radius_m, 0);
    lay(layer, radius_m * PI / 2, side * PI / 2);
}

/// Of the cross streets south of the plaza that lead west from an avenue, the one with the highest walls.
static float tallest_canyon_z(const Sandbox *sandbox, float from_x, float to_x) {
    float best_z = 0, most = -1;
    for (int street = 1; street <= 3; street++) {
        float z = ((float)street + 0.5f) * PITCH_Z_M, sum = 0;
        for (int i = 0; i < 24; i++)
            sum += footing_from_the_sky(sandbox, v3(lerp(from_x, to_x, (float)i / 24), 0, z + (i % 2 ? 24.0f : -24.0f)))
                       .point.y;
        best_z = sum > most ? z : best_z;
        most = max_float(most, sum);
    }
    return best_z;
}

static void clear_whole(void *height_m, const FrayStructure *structure) {
    *(float *)height_m = max_float(*(float *)height_m, structure->height_m + 4);
}

/// What crosses the street may have lamps on it, too thin for a ray to find.
static float clear_height_m(const Sandbox *sandbox, const Waypoint *at) {
    float height_m = 0;
    fray_structures_visit(fray_scene_structures(sandbox->world.scene),
                          (FrayBox){v3_add(at->point, v3(-4, 0, -4)), v3_add(at->point, v3(4, 40, 4))}, clear_whole,
                          &height_m);
    for (int i = -2; i <= 2; i++) {
        float top_m =
            footing_from_the_sky(sandbox, v3_along(at->point, v3_right_of(at->yaw), WING_M * (float)i / 2)).point.y;
        height_m = max_float(height_m, top_m + (abs(i) < 2 ? 3 : 7 - CRADLE_M));
    }
    return height_m;
}

static void lay_heights(const Sandbox *sandbox, Insertion *insertion) {
    Waypoint *points = insertion->points;
    int last = insertion->count - 1;
    for (int i = 0; i <= last; i++)
        points[i].point.y = max_float(
            lerp(RELEASE_M, STREET_M, smoothstep(0, 14, (float)(last - i))) +
                (START_M - STREET_M) * smoothstep(0, SEA_M, i < last / 2 ? points[i].point.z - CITY_LAND.high.z : 0),
            clear_height_m(sandbox, &points[i]));
    for (int round = 0; round < 2; round++)
        for (int i = 1; i <= last; i++) {
            Waypoint *at = &points[round ? last - i : i];
            if (at->point.z < CITY_LAND.high.z)
                at->point.y = max_float(at->point.y, at[round ? 1 : -1].point.y - (round ? 5 : 12) * SLOPE);
        }
}

/// As fast as the turns allow, with every change of speed spread out; and then scaled to its time.
static void lay_times(Insertion *insertion) {
    Waypoint *points = insertion->points;
    float speeds[INSERTION_POINTS] = {0};
    int last = insertion->count - 1;
    for (int i = 0; i < last; i++)
        speeds[i] =
            min_float(TOP_SPEED, sqrtf(TURN_GRIP * 5 / max_float(fabsf(points[i + 1].yaw - points[i].yaw), 1e-4f)));
    for (int i = last; i-- > 0;)
        speeds[i] = min_float(
            speeds[i], sqrtf(speeds[i + 1] * speeds[i + 1] + 2 * THRUST * 5 * min_float((float)(last - i) / 12, 1)));
    for (int i = 1; i <= last; i++) {
        speeds[i] = min_float(speeds[i], sqrtf(speeds[i - 1] * speeds[i - 1] + 2 * THRUST * 5));
        points[i].time_s =
            points[i - 1].time_s + 2 * v3_distance(points[i - 1].point, points[i].point) / (speeds[i - 1] + speeds[i]);
    }
    for (int i = 1; i <= last; i++)
        points[i].time_s *= INSERTION_S / points[last].time_s;
}

void insertion_begin(Sandbox *sandbox) {
    const float avenue_x = 3.5f * PITCH_X_M, inner_x = 1.5f * PITCH_X_M;
    Insertion *insertion = &sandbox->insertion;
    Layer layer = {insertion, .at = {avenue_x, 0, CITY_LAND.high.z + SEA_M}};
    *insertion = (Insertion){INSERTION_FLYING, .count = 1, {{.point = layer.at}}};
    float canyon_z = tallest_canyon_z(sandbox, avenue_x, inner_x);
    round_corner(&layer, avenue_x, canyon_z, TURN_M, 1);
    round_corner(&layer, inner_x, canyon_z, TURN_M, -1);
    round_corner(&layer, inner_x, PITCH_Z_M / 2, TURN_M, 1);
    round_corner(&layer, 0, PITCH_Z_M / 2, WIDE_TURN_M, -1);
    lay(&layer, layer.at.z, 0);
    lay_heights(sandbox, insertion);
    lay_times(insertion);
    insertion_tick(sandbox);
    sandbox->fight.mechs->previous_feet = sandbox->fight.mechs->walker.feet;
}

static Waypoint waypoint_at(const Insertion *insertion, float time_s) {
    const Waypoint *at = insertion->points, *last = at + insertion->count - 1;
    while (at < last - 1 && at[1].time_s < time_s)
        at++;
    float share = (time_s - at->time_s) / (at[1].time_s - at->time_s);
    share = at + 1 < last ? share : 1 - powf(1 - saturate(share), 2);
    return (Waypoint){v3_lerp(at->point, at[1].point, share), lerp(at->yaw, at[1].yaw, share), time_s};
}

/// The mean of the path about that time, which eases its joins.
static Waypoint eased_at(const Insertion *insertion, float time_s) {
    enum { SAMPLES = 7 };
    Waypoint sum = {0};
    for (int i = 0; i < SAMPLES; i++) {
        Waypoint at = waypoint_at(insertion, time_s + 0.06f * ((float)i - (SAMPLES - 1) / 2.0f));
        sum = (Waypoint){v3_along(sum.point, at.point, 1.0f / SAMPLES), sum.yaw + at.yaw / SAMPLES, time_s};
    }
    return sum;
}

Cradle insertion_at(const Insertion *insertion, float time_s) {
    const float apart_s = 0.4f;
    Waypoint before = eased_at(insertion, time_s - apart_s), now = eased_at(insertion, time_s),
             after = eased_at(insertion, time_s + apart_s);
    Vec3 push =
             v3_scale(v3_add(v3_sub(before.point, now.point), v3_sub(after.point, now.point)), 1 / (apart_s * apart_s)),
         velocity = v3_scale(v3_sub(after.point, before.point), 0.5f / apart_s);
    Cradle flight = {
        v3_above(now.point, 0.25f * sinf(2.1f * time_s)), velocity, now.yaw,
        clamp(0.35f * v3_pitch(v3_above(v3_along(v3_level(velocity), v3_from_angles(now.yaw, 0), 9), velocity.y)) -
                  0.007f * v3_dot(push, v3_from_angles(now.yaw, 0)),
              -0.4f, 0.3f),
        clamp(-0.008f * v3_dot(push, v3_right_of(now.yaw)), -0.45f, 0.45f)};
    float since_s = insertion->stage == INSERTION_LEAVING ? max_float(time_s - insertion->released_s, 0) : 0,
          away_s = max_float(time_s - max_float(INSERTION_S, insertion->released_s) - 4, 0) * (since_s > 0);
    flight.feet = v3_add(flight.feet, v3(0, 4.5f * since_s * since_s, -9 * away_s * away_s));
    return flight;
}

static void release(Sandbox *sandbox) {
    Insertion *insertion = &sandbox->insertion;
    insertion->stage = INSERTION_OPENING;
    insertion->released_s = insertion->time_s + CLAMPS_S;
    mech_emit(sandbox, sandbox->fight.mechs, (Event){.kind = SANDBOX_UNCLAMPED});
}

void insertion_tick(Sandbox *sandbox) {
    Insertion *insertion = &sandbox->insertion;
    Mech *mech = sandbox->fight.mechs;
    if (!insertion_holds_frame(insertion))
        summon_queued(sandbox);
    if (insertion->stage == INSERTION_NONE)
        return;
    insertion->time_s += TICK_S;
    if (insertion->stage == INSERTION_LEAVING) {
        insertion->stage = insertion->time_s > insertion->released_s + DEPARTURE_S ? INSERTION_NONE : INSERTION_LEAVING;
        return;
    }
    Cradle flight = insertion_at(insertion, insertion->time_s);
    mech->walker.feet = flight.feet;
    mech->walker.velocity = flight.velocity;
    mech->walker.grounded = false;
    mech->command.yaw = wrap_angle(flight.yaw);
    mech->command.pitch = 0;
    insertion->wants_out |= mech->command.buttons & BUTTON_JUMP;
    if (insertion->stage == INSERTION_FLYING && insertion->time_s > INSERTION_S)
        insertion->stage = INSERTION_HOLDING;
    if (insertion->stage < INSERTION_OPENING && insertion->wants_out && flight.feet.z < CITY_LAND.high.z)
        release(sandbox);
    if (insertion->stage == INSERTION_OPENING && insertion->time_s > insertion->released_s)
        insertion->stage = INSERTION_LEAVING;
}
