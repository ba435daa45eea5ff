// Bolts, shells and missiles in flight.
#include "sandbox/town/life.h"

#define MISSILE_TURN (180 * DEGREES) ///< For each second.
#define MISSILE_THRUST_MPS2 170.0f
#define LIFE_S 6.0f
#define ROUND_LIFE_S 2.0f
#define DRONE_DAMAGE 15.0f

/// At this strength an outer wall loses a little less than the rooms behind it.
#define CARVING_STRENGTH 80.0f
#define OUTER_SHARE 0.928f

static bool is_in_bounds(Vec3 point) {
    return max_float(max_float(fabsf(point.x), fabsf(point.z)), point.y) < FRAY_SCENE_MAX_M - 20;
}

bool shot_trace(const Sandbox *sandbox, Vec3 from, Vec3 direction, float reach_m, int owner, Strike *strike) {
    FrayHit hit;
    float open_m = direction.y < 0 ? min_float(reach_m, max_float(from.y, 0) / -direction.y) : reach_m;
    *strike = (Strike){.normal = {0, 1, 0},
                       .is_on_matter = fray_scene_trace(sandbox->world.scene, from, direction, open_m, &hit)};
    open_m = strike->is_on_matter ? hit.distance_m : open_m;
    targets_trace(&sandbox->fight, from, direction, &open_m, owner, strike);
    strike->is_on_matter &= strike->target == NOBODY;
    strike->normal = strike->target != NOBODY ? v3_scale(direction, -1)
                     : strike->is_on_matter   ? hit.normal
                                              : strike->normal;
    strike->point = v3_along(from, direction, open_m);
    return open_m < reach_m;
}

void shot_carve(Sandbox *sandbox, Vec3 from, Vec3 to, float hole_m) {
    if (is_in_bounds(from) && is_in_bounds(to))
        sandbox_damage(sandbox, &(FrayDamage){FRAY_DAMAGE_CAPSULE, from, to, hole_m / 2 / OUTER_SHARE, CARVING_STRENGTH,
                                              .crushes = true});
}

void shot_launch(Sandbox *sandbox, MechShot shot) {
    if (sandbox->fight.shot_count < MAX_MECH_SHOTS)
        sandbox->fight.shots[sandbox->fight.shot_count++] = shot;
}

static void burst(Sandbox *sandbox, const MechShot *shot, Strike strike) {
    const ArmDef *arm = &arm_defs[shot->arm];
    Vec3 inside = v3_along(strike.point, strike.normal, -0.2f);
    targets_take_blow(sandbox, &(Blow){strike, v3_along(strike.point, v3_unit(shot->velocity), -60), shot->owner,
                                       shot->arm ? arm->damage : DRONE_DAMAGE, arm->blast, arm->blast_m});
    if (arm->hole_m > 0 && (strike.is_on_matter || arm->blast > 0))
        shot_carve(sandbox, inside, inside, arm->hole_m);
    world_emit(&sandbox->world, (Event){SANDBOX_SHOT_STRUCK, (int)shot->arm, shot->owner, strike.target, strike.point,
                                        .direction = strike.normal});
}

/// It goes slowly while it has far to turn, so that it never circles its mark.
static void home(const Fight *fight, MechShot *shot) {
    Target target;
    float speed_mps = v3_length(shot->velocity);
    if (target_get(fight, shot->target, &target))
        shot->goal = v3_along(target.middle, target.velocity,
                              min_float(v3_distance(shot->position, target.middle) / speed_mps, 0.5f));
    Vec3 heading = v3_unit(shot->velocity), wanted = v3_toward(shot->position, shot->goal),
         axis = v3_cross(heading, wanted);
    float angle = atan2f(v3_length(axis), v3_dot(heading, wanted)), range_m = v3_distance(shot->position, shot->goal);
    if (shot->target == NOBODY && range_m < 2 * speed_mps * TICK_S) // Past its mark, it flies on.
        shot->goal = v3_along(shot->position, heading, 2000);
    else if (shot->age_s > 0.1f)
        heading =
            v3_unit(quat_rotate(quat_about(v3_scale(v3_unit(axis), min_float(angle, MISSILE_TURN * TICK_S))), heading));
    float fastest_mps = clamp(0.4f * MISSILE_TURN * range_m / max_float(sinf(min_float(angle, PI / 2)), 0.01f), 15,
                              arm_defs[shot->arm].speed_mps);
    speed_mps += clamp((angle > 0.7f ? min_float(fastest_mps, MISSILE_LAUNCH_MPS) : fastest_mps) - speed_mps,
                       -MISSILE_THRUST_MPS2 * TICK_S, MISSILE_THRUST_MPS2 * TICK_S);
    shot->velocity = v3_scale(heading, speed_mps);
}

/// False once it is spent.
static bool fly(Sandbox *sandbox, MechShot *shot) {
    const ArmDef *arm = &arm_defs[shot->arm];
    Strike strike;
    if (arm->firing == FIRING_HOMES && !arm->is_unguided)
        home(&sandbox->fight, shot);
    shot->velocity.y -= arm->firing == FIRING_ARCS || arm->firing == FIRING_STICKS
                            ? MECH_GRAVITY_MPS2 * TICK_S * (shot->age_s > 0 ? 1 : 0.5f)
                            : 0;
    shot->age_s += TICK_S;
    bool hits = shot_trace(sandbox, shot->position, v3_unit(shot->velocity), v3_length(shot->velocity) * TICK_S,
                           shot->owner, &strike);
    bool is_old =
        shot->age_s > (arm->speed_mps > 300 ? ROUND_LIFE_S : LIFE_S) - TICK_S / 2 || !is_in_bounds(strike.point);
    if (arm->damage > 0 && !target_is_ally(&sandbox->fight, shot->owner))
        town_take_round(sandbox, shot->position, strike.point, arm->damage);
    shot->position = strike.point;
    if (hits && arm->firing == FIRING_STICKS)
        grenade_stick(sandbox, shot, &strike);
    else if (hits || (is_old && arm->blast > 0))
        burst(sandbox, shot, strike);
    return !hits && !is_old;
}

void mech_shots_tick(Sandbox *sandbox) {
    Fight *fight = &sandbox->fight;
    int left = 0;
    for (int i = 0; i < fight->shot_count; i++)
        if (fly(sandbox, &fight->shots[i]))
            fight->shots[left++] = fight->shots[i];
    fight->shot_count = left;
}
