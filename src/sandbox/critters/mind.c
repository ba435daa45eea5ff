// A creature going about its business: it idles, sniffs, turns and walks, and bolts when it is hurt.
#include "sandbox/sandbox.h"

#include "base/memory.h"
#include "base/pose.h"

#define ROAM_M 1.6f ///< From home.
#define FLIGHT_M 1.9f
#define TURN_RATE 3.0f
#define FADE_S 0.16f

/// Larger crowds walk through one another.
enum { MOST_WHO_GIVE_WAY = 96 };

enum { LOOK_TICKS = 6 };

static void enter(Critter *critter, CritterState state, float seconds) {
    bool limps = critter->legs_lost > 0 && (state == CRITTER_WALK || state == CRITTER_FLEE);
    critter->state = state;
    critter->state_ticks = ticks_in(seconds);
    fray_animator_play(&critter->figure->animator, limps ? critter->limp_clip : critter->clips[state], FADE_S);
}

void mind_begin(Critter *critter) {
    static const char *const clips[CRITTER_GIB] = {"idle", "sniff", "walk", "turn", "run", "die"};
    static const char *const legs[] = {"front_left", "front_right", "hind_left",
                                       "hind_right", "LeftUpLeg",   "RightUpLeg"};
    const FrayCreatureInfo *info = fray_creature_info(critter->figure->creature);
    for (int state = 0; state < CRITTER_GIB; state++)
        critter->clips[state] = fray_rig_find_clip(info->rig, clips[state]);
    critter->limp_clip = fray_rig_find_clip(info->rig, "limp");
    for (int i = 0; i < COUNT_OF(legs); i++) {
        int bone = fray_skeleton_find(&info->rig->skeleton, legs[i]);
        critter->legs |=
            bone >= 0 && info->bones & fray_skeleton_branch(&info->rig->skeleton, bone) ? (uint64_t)1 << bone : 0;
    }
    enter(critter, CRITTER_IDLE, 1.5f);
}

static void choose_goal(FrayRandom *random, Critter *critter) {
    Vec3 way = v3_from_angles(fray_random_float(random, 0, TAU), 0);
    critter->goal = v3_along(critter->home, way, ROAM_M * sqrtf(fray_random_float(random, 0.1f, 1)));
}

static void think(FrayRandom *random, Critter *critter) {
    bool was_still = critter->state == CRITTER_IDLE || critter->state == CRITTER_SNIFF;
    if (critter->state == CRITTER_TURN) {
        enter(critter, CRITTER_WALK, 7);
    } else if (was_still && fray_random_chance(random, 0.75f)) {
        choose_goal(random, critter);
        enter(critter, CRITTER_TURN, 2);
    } else {
        enter(critter,
              critter->state != CRITTER_SNIFF && fray_random_chance(random, 0.6f) ? CRITTER_SNIFF : CRITTER_IDLE,
              fray_random_float(random, 0.9f, 2.6f));
    }
}

void mind_take_hurt(Sandbox *sandbox, Critter *critter, const FrayHurt *hurt) {
    const FrayCreatureInfo *info = fray_creature_info(critter->figure->creature);
    FrayRandom *random = &sandbox->world.random;
    critter->legs_lost = 0;
    for (uint64_t legs = critter->legs; legs; legs &= legs - 1)
        critter->legs_lost += !(info->bones & fray_skeleton_branch(&info->rig->skeleton, __builtin_ctzll(legs)));
    critter->velocity = v3_scale(v3_above(v3_scale(v3_level(hurt->direction), 0.6f), 1), 0.9f * hurt->force);
    critter->is_airborne = true;
    Vec3 away = v3_along(v3_level(hurt->direction), v3_from_angles(fray_random_float(random, 0, TAU), 0), 0.8f);
    Vec3 wanted = v3_along(v3_level(v3_sub(critter->figure->pose.position, critter->home)), v3_unit(away), FLIGHT_M);
    critter->goal = v3_along(critter->home, v3_unit(wanted), FLIGHT_M);
    enter(critter, critter->figure->is_alive ? CRITTER_FLEE : CRITTER_DEAD, 2.5f);
}

/// The way to its goal, bent round its neighbours.
static Vec3 wanted_way(const Sandbox *sandbox, const Critter *critter, float size_m) {
    Vec3 feet = critter->figure->pose.position, way = v3_unit(v3_level(v3_sub(critter->goal, feet)));
    if (sandbox->critters.end > MOST_WHO_GIVE_WAY)
        return way;
    FOR_EACH_CRITTER (const Critter, other, &sandbox->critters) {
        Vec3 apart = v3_level(v3_sub(feet, other->figure->pose.position));
        if (other != critter && other->state != CRITTER_GIB)
            way = v3_along(way, v3_unit(apart), 5 * saturate(1 - v3_length(apart) / size_m));
    }
    return way;
}

static void steer(Sandbox *sandbox, Critter *critter, const FrayClip *clip, float pace, Vec3 half) {
    Vec3 feet = critter->figure->pose.position;
    float size_m = 1.6f * max_float(half.x, half.z),
          off = wrap_angle(v3_yaw(wanted_way(sandbox, critter, size_m)) - critter->yaw);
    float most = TURN_RATE * TICK_S * (critter->state == CRITTER_FLEE ? 3.0f : 1.0f);
    critter->yaw = wrap_angle(critter->yaw + clamp(off, -most, most));
    Vec3 ahead = v3_from_angles(critter->yaw, 0);
    critter->figure->pose.rotation = quat_about(v3(0, critter->yaw, 0));
    critter->velocity = v3_scale(ahead, clip->speed_mps * pace / (float)max_int(critter->legs_lost, 1));
    FrayHit hit;
    bool is_blocked =
        fray_scene_trace_cover(sandbox->world.scene, v3_above(feet, 0.7f * half.y), ahead, 0.4f * size_m, &hit);
    if (is_blocked)
        critter->velocity = v3(0, 0, 0);
    if (critter->state == CRITTER_TURN
            ? fabsf(off) < 0.25f
            : (is_blocked && fabsf(off) < 0.25f) || v3_length(v3_level(v3_sub(critter->goal, feet))) < 0.3f * size_m)
        critter->state_ticks = 0;
}

static void move(const World *world, Critter *critter, float step_m) {
    Vec3 *feet = &critter->figure->pose.position;
    Vec3 next = v3_along(*feet, critter->velocity, TICK_S);
    float ground_m = critter_ground_m(world, v3(next.x, feet->y + step_m, next.z));
    critter->is_airborne = next.y > ground_m + (critter->is_airborne ? 0 : step_m);
    critter->velocity.y = critter->is_airborne ? critter->velocity.y - GRAVITY_MPS2 * TICK_S : 0;
    *feet = v3(next.x, critter->is_airborne ? next.y : ground_m, next.z);
}

void mind_tick(Sandbox *sandbox, Critter *critter) {
    FrayFigure *figure = critter->figure;
    const FrayRig *rig = fray_creature_info(figure->creature)->rig;
    if (critter->state != CRITTER_DEAD && --critter->state_ticks <= 0)
        think(&sandbox->world.random, critter);
    float pace = critter->state == CRITTER_FLEE && critter->legs_lost ? 2 : 1;
    bool is_going = critter->state == CRITTER_WALK || critter->state == CRITTER_TURN || critter->state == CRITTER_FLEE;
    fray_animator_advance(&figure->animator, rig, TICK_S * pace);
    if (!is_going && !critter->is_airborne) {
        critter->velocity = v3(0, 0, 0);
        if (sandbox->world.tick % LOOK_TICKS) // Now and then it checks that its floor is still there.
            return;
    }
    Vec3 half;
    critter_middle(critter, &half);
    if (is_going && !critter->is_airborne)
        steer(sandbox, critter, &rig->clips[figure->animator.layers[0].clip], pace, half);
    move(&sandbox->world, critter, max_float(0.7f * half.y, 0.01f));
}
