// Monsters' attacks: the wind-up, rays, and darts in flight (MON-1).
#include "sandbox/monsters/swarm.h"

#define FIXED_BEFORE_S 0.3f
#define RAY_WIDTH_M 1.6f
#define LED_MPS 15.0f
#define FAN_ANGLE (4 * DEGREES)
#define PULL_SHARE 1.15f
#define PULLED_TO_M 32.0f
#define DART_LIFE_S 8.0f
#define BLAZE_S 4.0f
#define BLAZE_DAMAGE 3.0f

enum { BLAZE_TICKS = TICK_HZ / 2 };

Vec3 hostile_muzzle(const Hostile *hostile, const FrayMatrix *body) {
    Vec3 tail[TAIL_SEGMENTS + 2];
    if (hostile_def(hostile)->family == FAMILY_SCORPIONS) {
        scorpion_tail(hostile, body, tail);
        return tail[TAIL_SEGMENTS + 1];
    }
    return affine_point(body, hostile->kind == MILLIPEDE          ? v3(0, 1, 9)
                              : hostile->kind == MILLIPEDE_TURRET ? v3(0, 1.2f, 5)
                              : hostile->kind == BOMBARDIER       ? v3(0, 5.2f, -3.4f)
                              : hostile->kind == QUARRIER         ? v3(0, 6, 3)
                              : hostile->kind == LANCER           ? v3(0, 2.6f, 11)
                                                                  : v3(0, 0.4f, 6));
}

static Vec3 muzzle_of(const Hostile *hostile) {
    FrayMatrix body = hostile_matrix(hostile);
    return hostile_muzzle(hostile, &body);
}

void ploy_begin(Sandbox *sandbox, Hostile *hostile, PloyId ploy) {
    Vec3 mark = swarm_of(sandbox)->prey.middle;
    hostile->assault = (Assault){ploy, .mark = mark, mark};
    hostile_signal(sandbox, hostile, SIGN_WOUND_UP, hostile->position, 0);
    Foothold roof;
    if (ploy == PLOY_BOULDER &&
        footing_find(sandbox, v3_along(hostile->position, hostile->ahead, 12), v3_scale(hostile->up, -1), 20, &roof))
        shot_carve(sandbox, roof.point, roof.point, 6);
}

bool ploy_try(Sandbox *sandbox, Hostile *hostile, PloyId ploy) {
    const Prey *prey = &swarm_of(sandbox)->prey;
    if (!ploy || hostile->assault.ploy || hostile->reload_s > 0 || prey->target == NOBODY ||
        !hostile_thinks(sandbox, hostile, 10) ||
        v3_distance(hostile->position, prey->middle) > ploy_defs[ploy].reach_m ||
        (ploy != PLOY_MORTAR && !sandbox_is_clear(sandbox, muzzle_of(hostile), prey->middle)))
        return false;
    ploy_begin(sandbox, hostile, ploy);
    return true;
}

static void throw_darts(Sandbox *sandbox, const Hostile *hostile, Vec3 muzzle) {
    const PloyDef *def = &ploy_defs[hostile->assault.ploy];
    Swarm *swarm = swarm_of(sandbox);
    bool is_high = hostile->assault.ploy == PLOY_MORTAR;
    Vec3 aim = is_high ? footing_from_the_sky(sandbox, swarm->prey.feet).point : swarm->prey.middle, mark = aim;
    float seconds = 0;
    for (int round = 0; round < 3; round++) {
        seconds = max_float(v3_distance(muzzle, mark) / def->speed_mps + (is_high ? 2 : 0), 0.05f);
        mark = v3_along(aim, v3_limited(is_high ? v3_level(swarm->prey.velocity) : swarm->prey.velocity, LED_MPS),
                        seconds);
    }
    mark.y = max_float(mark.y, 0);
    Vec3 velocity =
        def->delivery == BY_LOB ? ballistic(muzzle, mark, seconds) : v3_scale(v3_toward(muzzle, mark), def->speed_mps);
    for (int i = 0; i < def->fan && swarm->dart_count < MAX_DARTS; i++) {
        float aside = ((float)i - (float)(def->fan - 1) / 2) *
                      (def->fan > 2 ? FAN_ANGLE : 3 / max_float(v3_distance(muzzle, mark), 10));
        swarm->darts[swarm->dart_count++] = (Dart){muzzle,
                                                   quat_rotate(quat_about(v3(0, aside, 0)), velocity),
                                                   mark,
                                                   hostile->assault.ploy,
                                                   hostile_slot(sandbox, hostile),
                                                   .kind = hostile->kind};
    }
}

/// Until just before it fires, it leads the prey. After that it can only chase it.
static void aim_ray(Sandbox *sandbox, Hostile *hostile, Strike *strike) {
    Assault *assault = &hostile->assault;
    const PloyDef *def = &ploy_defs[assault->ploy];
    const Prey *prey = &swarm_of(sandbox)->prey;
    Vec3 muzzle = muzzle_of(hostile), aim = assault->ploy == PLOY_FLAME ? v3_above(prey->feet, 2) : prey->middle;
    if (assault->time_s < def->windup_s - FIXED_BEFORE_S)
        assault->mark = v3_along(aim, v3_limited(prey->velocity, LED_MPS), FIXED_BEFORE_S + 0.1f);
    else if (assault->time_s > def->windup_s)
        assault->mark = v3_add(assault->mark, v3_limited(v3_sub(aim, assault->mark), def->speed_mps * TICK_S));
    shot_trace(sandbox, muzzle, v3_toward(muzzle, assault->mark), def->reach_m,
               FIRST_HOSTILE + hostile_slot(sandbox, hostile), strike);
    assault->end = strike->point;
}

static bool is_on_prey(const Sandbox *sandbox, Vec3 from, const Strike *strike) {
    const Prey *prey = &swarm_of(sandbox)->prey;
    return (strike->target != NOBODY && strike->target == prey->target) ||
           prey_distance(sandbox, nearest_on_line(from, strike->point, prey->middle)) < RAY_WIDTH_M;
}

static void kindle(Sandbox *sandbox, Vec3 point) {
    Blaze *oldest = swarm_of(sandbox)->blazes;
    Foothold street;
    for (Blaze *blaze = oldest; blaze < swarm_of(sandbox)->blazes + MAX_BLAZES; blaze++)
        oldest = blaze->left_s < oldest->left_s ? blaze : oldest;
    if (footing_find(sandbox, v3_above(point, 1), v3(0, -1, 0), 8, &street))
        *oldest = (Blaze){street.point, BLAZE_S};
}

static void burn(Sandbox *sandbox, const Hostile *hostile, Vec3 muzzle, const Strike *strike) {
    const PloyDef *def = &ploy_defs[hostile->assault.ploy];
    if (def->damage > 0 && is_on_prey(sandbox, muzzle, strike))
        prey_hurt(sandbox, hostile, def->damage, muzzle, def->ailment);
    if (strike->is_on_matter && def->hole_m > 0)
        shot_carve(sandbox, strike->point, v3_along(strike->point, v3_toward(muzzle, strike->point), def->hole_m),
                   def->hole_m);
    if (hostile->assault.ploy == PLOY_FLAME && hostile->assault.pulses % 2)
        kindle(sandbox, strike->point);
}

static void pull(Sandbox *sandbox, const Hostile *hostile) {
    Mech *mech = &sandbox->fight.mechs[swarm_of(sandbox)->prey.target];
    if (level_distance(mech->walker.feet, hostile->position) > PULLED_TO_M)
        mech->pull = v3_scale(v3_unit(v3_level(v3_sub(hostile->position, mech->walker.feet))),
                              PULL_SHARE * frame_defs[mech->build.frame].walk_kmh / 3.6f);
}

void ploy_tick(Sandbox *sandbox, Hostile *hostile) {
    Assault *assault = &hostile->assault;
    const PloyDef *def = &ploy_defs[assault->ploy];
    Strike strike = {.target = NOBODY};
    if (!assault->ploy)
        return;
    assault->time_s += TICK_S * (hostile_is_enraged(hostile) ? 2.0f : 1.0f);
    if (def->delivery == BY_RAY)
        aim_ray(sandbox, hostile, &strike);
    else if (assault->pulses < def->pulses && def->delivery != BY_LIMB)
        assault->mark = swarm_of(sandbox)->prey.middle;
    if (assault->ploy == PLOY_TRACTOR && assault->pulses > 0 && is_on_prey(sandbox, muzzle_of(hostile), &strike))
        pull(sandbox, hostile);
    if (assault->time_s < def->windup_s + def->every_s * (float)assault->pulses - TICK_S / 2)
        return;
    if (assault->pulses == def->pulses) {
        assault->ploy = PLOY_NONE;
        hostile->reload_s = def->delivery == BY_LIMB ? hostile->reload_s : sandbox_random(sandbox, 3, 5);
        return;
    }
    Vec3 muzzle = muzzle_of(hostile);
    hostile_signal(sandbox, hostile, SIGN_PULSED, muzzle, (float)assault->pulses);
    if (def->delivery == BY_RAY)
        burn(sandbox, hostile, muzzle, &strike);
    else if (def->delivery == BY_LIMB)
        scorpion_strike(sandbox, hostile);
    else
        throw_darts(sandbox, hostile, muzzle);
    assault->pulses++;
}

/// False once it is spent.
static bool fly(Sandbox *sandbox, Dart *dart) {
    const PloyDef *def = &ploy_defs[dart->ploy];
    const Hostile *owner = &swarm_of(sandbox)->hostiles[dart->owner];
    float fall_mps = def->delivery == BY_LOB ? MECH_GRAVITY_MPS2 * TICK_S : 0;
    Vec3 step = v3_scale(v3_above(dart->velocity, -fall_mps / 2), TICK_S);
    Strike strike;
    bool hits =
        shot_trace(sandbox, dart->position, v3_unit(step), v3_length(step), FIRST_HOSTILE + dart->owner, &strike);
    dart->velocity.y -= fall_mps;
    dart->position = strike.point;
    dart->age_s += TICK_S;
    if (!hits)
        return dart->age_s < (def->delivery == BY_LOB ? DART_LIFE_S : 1.3f * def->reach_m / def->speed_mps) &&
               v3_length(dart->position) < 1.5f * FRAY_SCENE_MAX_M;
    swarm_heed(sandbox, strike.target != NOBODY ? strike.target : sandbox->fight.player);
    bool is_direct = strike.target != NOBODY && strike.target == swarm_of(sandbox)->prey.target;
    if (is_direct || prey_distance(sandbox, strike.point) < def->blast_m)
        prey_hurt(sandbox, owner, def->damage, is_direct ? v3_along(strike.point, step, -TICK_HZ) : strike.point,
                  def->ailment);
    if (def->hole_m > 0 && strike.is_on_matter)
        shot_carve(sandbox, strike.point, v3_along(strike.point, strike.normal, -0.3f), def->hole_m);
    world_emit(&sandbox->world, (Event){SANDBOX_SIGN, SIGN_STRUCK, FIRST_HOSTILE + dart->owner, strike.target,
                                        strike.point, strike.normal, 0, (int)dart->kind, (int)dart->ploy});
    return false;
}

void darts_tick(Sandbox *sandbox) {
    Swarm *swarm = swarm_of(sandbox);
    int left = 0;
    bool is_in_fire = false;
    Vec3 feet = sandbox->fight.mechs[sandbox->fight.player].walker.feet;
    for (int i = 0; i < swarm->dart_count; i++)
        if (fly(sandbox, &swarm->darts[i]))
            swarm->darts[left++] = swarm->darts[i];
    swarm->dart_count = left;
    for (Blaze *blaze = swarm->blazes; blaze < swarm->blazes + MAX_BLAZES; blaze++) {
        blaze->left_s = max_float(blaze->left_s - TICK_S, 0);
        is_in_fire |= blaze->left_s > 0 && v3_distance(blaze->position, feet) < BLAZE_M;
    }
    if (is_in_fire && sandbox->world.tick % BLAZE_TICKS == 0)
        target_hurt(sandbox, sandbox->fight.player, BLAZE_DAMAGE, feet, NOBODY);
}
