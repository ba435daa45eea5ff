// What can be locked on to and hurt: frames, practice targets and monsters.
#include "sandbox/monsters/swarm.h"

#include "base/text.h"

#include <stdio.h>

#define DRONE_AP 200.0f
#define DRONE_M 2.6f
#define DRONE_BOLT_MPS 90.0f
#define DRONE_RANGE_M 260.0f
#define SHIELD_ARC (60 * DEGREES)
#define IN_VIEW (42 * DEGREES)

enum { DRONES_A_CALL = 4 };

bool target_get(const Fight *fight, int id, Target *target) {
    if (id >= FIRST_HOSTILE)
        return hostile_target(&fight->swarm.hostiles[id - FIRST_HOSTILE], target);
    if (id >= MAX_MECHS) {
        const Drone *drone = &fight->drones[id - MAX_MECHS];
        *target = (Target){drone->position, drone->velocity, DRONE_M, .ap_share = drone->ap / DRONE_AP};
        return drone->ap > 0;
    }
    if (id < 0 || id >= fight->mech_count)
        return false;
    const Mech *mech = &fight->mechs[id];
    const FormDef *form = mech_form(mech);
    *target = (Target){v3_above(mech->walker.feet, form->half_length_m > 0 ? form->radius_m : form->height_m / 2),
                       mech->walker.velocity, form->radius_m,
                       form->half_length_m > 0 ? v3_scale(v3_from_angles(mech->heading, 0), form->half_length_m)
                                               : v3(0, form->height_m / 2 - form->radius_m, 0),
                       mech->ap / mech_full_ap(mech)};
    return mech->ap > 0 && !mech->is_stowed;
}

bool target_is_ally(const Fight *fight, int id) {
    return id >= 0 && id < fight->mech_count && fight->mechs[id].orders.is_ally;
}

const char *target_name(const Fight *fight, int id) {
    return id < MAX_MECHS       ? fight->mechs[id].name
           : id < FIRST_HOSTILE ? fight->drones[id - MAX_MECHS].name
                                : fight->swarm.hostiles[id - FIRST_HOSTILE].name;
}

float target_distance(const Target *target, Vec3 point) {
    Vec3 spine = nearest_on_line(v3_sub(target->middle, target->half), v3_add(target->middle, target->half), point);
    return max_float(v3_distance(spine, point) - target->radius_m, 0);
}

bool target_trace(const Target *target, Vec3 origin, Vec3 direction, float *reach_m) {
    Vec3 to = v3_sub(target->middle, origin), off = v3_along(to, direction, -clamp(v3_dot(to, direction), 0, *reach_m));
    float bound_m = target->radius_m + v3_length(target->half), gone_m = 0, gap_m = INFINITY;
    if (v3_dot(off, off) > bound_m * bound_m)
        return false;
    for (int step = 0; step < 32 && gone_m < *reach_m &&
                       (gap_m = target_distance(target, v3_along(origin, direction, gone_m))) > 0.01f;
         step++)
        gone_m += gap_m;
    *reach_m = gap_m <= 0.01f ? gone_m : *reach_m;
    return gap_m <= 0.01f;
}

void targets_trace(const Fight *fight, Vec3 origin, Vec3 direction, float *reach_m, int owner, Strike *strike) {
    Target target;
    strike->target = NOBODY;
    for (int id = 0; id < (target_is_ally(fight, owner) ? 0
                           : owner < FIRST_HOSTILE      ? FIRST_HOSTILE
                                                        : fight->mech_count);
         id++)
        if (id != owner && target_get(fight, id, &target) && target_trace(&target, origin, direction, reach_m))
            strike->target = id;
    if (owner < FIRST_HOSTILE)
        swarm_trace(&fight->swarm, origin, direction, reach_m, strike);
}

bool target_hurt(Sandbox *sandbox, int id, float damage, Vec3 from, int attacker) {
    Fight *fight = &sandbox->fight;
    Target target;
    if (!target_get(fight, id, &target))
        return false;
    if (id >= FIRST_HOSTILE) {
        hostile_hurt(sandbox, &fight->swarm.hostiles[id - FIRST_HOSTILE], damage, from, attacker);
        return true;
    }
    Mech *mech = id < MAX_MECHS ? &fight->mechs[id] : NULL;
    Vec3 toward = v3_toward(target.middle, from);
    bool is_stopped = id < MAX_MECHS && mech->is_shielding &&
                      v3_dot(v3_unit(v3_level(toward)), v3_from_angles(mech->command.yaw, 0)) >= cosf(SHIELD_ARC);
    float *ap = id < MAX_MECHS ? &mech->ap : &fight->drones[id - MAX_MECHS].ap;
    if (damage > 0)
        world_emit(&sandbox->world, (Event){is_stopped ? SANDBOX_SHIELDED : SANDBOX_HURT, 0, attacker, id,
                                            target.middle, toward, .amount = damage});
    if (is_stopped || damage <= 0)
        return !is_stopped;
    *ap = max_float(*ap - damage, 0);
    if (id < MAX_MECHS)
        mech->unhit_s = 0;
    if (*ap > 0)
        return true;
    world_emit(&sandbox->world, (Event){SANDBOX_KILLED, 0, attacker, id, .position = target.middle});
    if (attacker >= 0 && attacker < MAX_MECHS)
        fight->mechs[attacker].kills++;
    return true;
}

void targets_take_blow(Sandbox *sandbox, const Blow *blow) {
    Target target;
    for (int id = 0; id < FIRST_HOSTILE; id++) {
        bool is_struck = id == blow->strike.target;
        if (id != blow->attacker && target_get(&sandbox->fight, id, &target))
            target_hurt(sandbox, id,
                        is_struck ? blow->direct + blow->blast
                                  : blow_blast(blow, target_distance(&target, blow->strike.point)),
                        is_struck ? blow->from : blow->strike.point, blow->attacker);
    }
    if (blow->attacker < MAX_MECHS)
        swarm_take_blow(sandbox, blow);
}

typedef struct Gaze {
    Vec3 from, direction;
} Gaze;

static Gaze gaze_of(const Mech *mech) {
    return (Gaze){mech_sight(mech, mech->walker.feet, mech->command.yaw, mech->command.pitch),
                  command_aim(&mech->command)};
}

static bool can_be_locked(const Fight *fight, const Mech *mech, int id) {
    if (id < fight->mech_count) // Not its own side.
        return fight->mechs[id].form == FORM_FRAME && mech->form == FORM_FRAME;
    return id < FIRST_HOSTILE ||
           hostile_can_be_locked(&fight->swarm, &fight->swarm.hostiles[id - FIRST_HOSTILE], mech->walker.feet);
}

/// How far a target is from the crosshair; or INFINITY if it is dead, far or hidden.
static float angle_to(const Sandbox *sandbox, const Mech *mech, Gaze gaze, int id, float widest) {
    Target target;
    FrayHit hit;
    Vec3 sight = gaze.from;
    if (id == mech - sandbox->fight.mechs || !target_get(&sandbox->fight, id, &target) ||
        v3_distance(sight, target.middle) > LOCK_RANGE_M)
        return INFINITY;
    Vec3 toward = v3_toward(sight, target.middle);
    float angle = acosf(clamp(v3_dot(toward, gaze.direction), -1, 1));
    return angle > widest || !can_be_locked(&sandbox->fight, mech, id) ||
                   fray_scene_trace_cover(sandbox->world.scene, sight, toward, v3_distance(sight, target.middle), &hit)
               ? INFINITY
               : angle;
}

static int nearest_in_view(const Sandbox *sandbox, const Mech *mech, int skipped) {
    int best = NOBODY;
    float least = INFINITY;
    Gaze gaze = gaze_of(mech);
    for (int id = 0; id < MAX_TARGETS; id++) {
        float angle = id == skipped ? INFINITY : angle_to(sandbox, mech, gaze, id, min_float(least, IN_VIEW));
        best = angle < least ? id : best;
        least = min_float(least, angle);
    }
    return best;
}

void mech_choose_targets(Sandbox *sandbox, Mech *mech) {
    Target target;
    Strike strike;
    Gaze gaze = gaze_of(mech);
    int before = mech->lock, own = (int)(mech - sandbox->fight.mechs);
    if (mech->command.buttons & ~mech->last_buttons & BUTTON_LOCK ||
        (before != NOBODY && !target_get(&sandbox->fight, before, &target)))
        mech->lock = nearest_in_view(sandbox, mech, before);
    if (mech->ap == 0 || (target_get(&sandbox->fight, mech->lock, &target) &&
                          v3_distance(target.middle, mech->walker.feet) > LOCK_RANGE_M + MECH_HEIGHT_M))
        mech->lock = NOBODY;
    if (mech->lock != before)
        mech_emit(sandbox, mech, (Event){SANDBOX_LOCKED, .target = mech->lock});
    mech->missile_lock_count = 0;
    if (mech_form(mech)->flies && (*mech->missile_locks = nearest_in_view(sandbox, mech, NOBODY)) != NOBODY)
        mech->missile_lock_count = 1;
    for (int id = 0; mech->form == FORM_FRAME && id < (sandbox->fight.swarm.count ? MAX_TARGETS : FIRST_HOSTILE) &&
                     mech->missile_lock_count < MAX_LOCKS;
         id++)
        if (angle_to(sandbox, mech, gaze, id, MISSILE_CIRCLE) < INFINITY)
            mech->missile_locks[mech->missile_lock_count++] = id;
    shot_trace(sandbox, gaze.from, gaze.direction, 900, own, &strike);
    mech->aim_point = strike.point;
}

Drone *drone_spawn(Sandbox *sandbox, const char *name, Vec3 position, bool spars, FrayError *error) {
    Drone *drone = sandbox->fight.drones;
    char own[NAME_SIZE];
    while (drone < sandbox->fight.drones + MAX_DRONES && drone->ap > 0)
        drone++;
    if (drone == sandbox->fight.drones + MAX_DRONES &&
        !fray_fail(error, "there can be at most %d practice targets", MAX_DRONES))
        return NULL;
    snprintf(own, sizeof own, "target%d", (int)(drone - sandbox->fight.drones) + 1);
    *drone->name = '\0';
    if (!sandbox_check_newcomer(sandbox, name ? name : own, position, error))
        return NULL;
    *drone = (Drone){.position = position,
                     .home = position,
                     DRONE_AP,
                     .shot_due_s = fray_random_float(&sandbox->world.random, 3, 6),
                     spars};
    fray_text_copy(drone->name, sizeof drone->name, name ? name : own);
    return drone;
}

bool drones_call(Sandbox *sandbox, const Mech *mech, FrayError *error) {
    FrayRandom *random = &sandbox->world.random;
    Vec3 from = v3_above(mech->walker.feet, MECH_HEIGHT_M);
    for (int i = 0; i < DRONES_A_CALL; i++) {
        Vec3 direction = v3_from_angles(mech->command.yaw + fray_random_float(random, -0.5f, 0.5f),
                                        fray_random_float(random, 0.08f, 0.3f));
        Strike strike;
        shot_trace(sandbox, from, direction, fray_random_float(random, 110, 190), (int)(mech - sandbox->fight.mechs),
                   &strike);
        if (!drone_spawn(sandbox, NULL, v3_lerp(from, strike.point, 0.75f), true, error))
            return false;
    }
    return true;
}

int fight_hostiles(const Fight *fight) {
    int count = fight->swarm.count;
    for (int i = 0; i < MAX_DRONES; i++)
        count += fight->drones[i].ap > 0;
    return count;
}

void drones_tick(Sandbox *sandbox) {
    Target player;
    for (Drone *drone = sandbox->fight.drones; drone < sandbox->fight.drones + MAX_DRONES; drone++) {
        if (drone->ap == 0 || !drone->spars)
            continue;
        int id = MAX_MECHS + (int)(drone - sandbox->fight.drones);
        drone->phase += TICK_S * (0.45f + 0.06f * (float)(id % 4));
        Vec3 goal = v3_add(drone->home, v3_along(v3(0, 3 * sinf(2.3f * drone->phase), 0), v3_right_of((float)id),
                                                 13 * sinf(drone->phase)));
        goal = v3_add(goal,
                      fray_structures_way_out(fray_scene_structures(sandbox->world.scene), goal, DRONE_M + 1, false));
        drone->velocity = v3_limited(v3_scale(v3_sub(goal, drone->position), 4), 30);
        drone->position = v3_along(drone->position, drone->velocity, TICK_S);
        drone->shot_due_s -= TICK_S;
        if (drone->shot_due_s > 0 || !target_get(&sandbox->fight, 0, &player) ||
            v3_distance(player.middle, drone->position) > DRONE_RANGE_M)
            continue;
        drone->shot_due_s = fray_random_float(&sandbox->world.random, 2.5f, 5);
        shot_launch(sandbox,
                    (MechShot){drone->position, v3_scale(v3_toward(drone->position, player.middle), DRONE_BOLT_MPS),
                               ARM_NONE, id, .target = NOBODY});
        world_emit(&sandbox->world, (Event){SANDBOX_ARM_FIRED, ARM_NONE, id, NOBODY, .position = drone->position});
    }
}
