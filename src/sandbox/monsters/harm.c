// What weapons do to monsters, and what monsters do to their prey.
#include "sandbox/monsters/swarm.h"

#define SHIELD_ARC (60 * DEGREES)
#define SHIELDED_DIRECT 0.25f
#define SHIELDED_BLAST 0.6f
#define DOME_RETURNS_S 8.0f
#define HEAD_RADIUS_M 8.5f
#define TURRET_RADIUS_M 3.2f
#define BLAST_DAMAGE_A_M 25.0f
#define MOST_VENOM_S 6.0f

static Target shape_of(const Hostile *hostile) {
    const HostileDef *def = hostile_def(hostile);
    const FamilyDef *family = &family_defs[def->family];
    return (Target){hostile->position, hostile->velocity,
                    hostile->kind == MILLIPEDE           ? HEAD_RADIUS_M
                    : hostile->kind == MILLIPEDE_SECTION ? CORE_M
                    : hostile->kind == MILLIPEDE_TURRET  ? TURRET_RADIUS_M
                                                         : family->radius_m * def->size,
                    v3_scale(hostile->ahead, family->half_m * def->size), hostile->hp / def->hp};
}

static bool is_in_the_open(const Hostile *hostile) {
    return hostile_is_here(hostile) && hostile->state != IS_BURROWED && hostile->state != IS_ERUPTING &&
           hostile_emerged_m(hostile, hostile->position) > 0;
}

bool hostile_target(const Hostile *hostile, Target *target) {
    if (hostile->hp <= 0 || !is_in_the_open(hostile) || hostile->state == IS_LATCHED)
        return false;
    *target = shape_of(hostile);
    return true;
}

/// A Warden whose dome has one point in it and not the other; or NULL.
static Hostile *dome_between(const Swarm *swarm, Vec3 inside, Vec3 outside) {
    for (int i = 0; i < swarm->dome_count; i++) {
        const Hostile *warden = &swarm->hostiles[swarm->domes[i]];
        if (warden->dome_hp > 0 && v3_distance(warden->position, inside) < DOME_M &&
            v3_distance(warden->position, outside) > DOME_M - 0.1f)
            return (Hostile *)warden;
    }
    return NULL;
}

bool hostile_can_be_locked(const Swarm *swarm, const Hostile *hostile, Vec3 from) {
    return !hostile_has(hostile, TRAIT_DIM) && !dome_between(swarm, hostile->position, from) &&
           (hostile->kind != MILLIPEDE || swarm->millipede.phase != RAMPAGE_CRAWLING);
}

static void trace_domes(const Swarm *swarm, Vec3 origin, Vec3 direction, float *reach_m, Strike *strike) {
    for (int i = 0; i < swarm->dome_count; i++) {
        const Hostile *warden = &swarm->hostiles[swarm->domes[i]];
        Target dome = {warden->position, .radius_m = DOME_M};
        if (warden->dome_hp > 0 && target_distance(&dome, origin) > 0 &&
            target_trace(&dome, origin, direction, reach_m)) {
            strike->target = FIRST_HOSTILE + swarm->domes[i];
            strike->part = STRUCK_DOME;
        }
    }
}

void swarm_trace(const Swarm *swarm, Vec3 origin, Vec3 direction, float *reach_m, Strike *strike) {
    for (int slot = 0; swarm->count > 0 && slot < MAX_HOSTILES; slot++) {
        const Hostile *hostile = &swarm->hostiles[slot];
        Target target;
        if (hostile->state != IS_ABSENT && hostile->kind == MILLIPEDE_SECTION) {
            armour_trace(swarm, slot - FIRST_SECTION, origin, direction, reach_m, strike);
        } else if (hostile_target(hostile, &target) && target_trace(&target, origin, direction, reach_m)) {
            strike->target = FIRST_HOSTILE + slot;
            strike->part = STRUCK_BODY;
        }
    }
    trace_domes(swarm, origin, direction, reach_m, strike);
}

/// Returns whether that is the end of it.
static bool wound(Sandbox *sandbox, Hostile *hostile, float damage, Vec3 from, int attacker) {
    bool was_enraged = hostile_is_enraged(hostile);
    world_emit(&sandbox->world, (Event){SANDBOX_HURT, 0, attacker, FIRST_HOSTILE + hostile_slot(sandbox, hostile),
                                        hostile->position, v3_toward(hostile->position, from), .amount = damage});
    hostile->unhit_s = 0;
    hostile->hp -= damage;
    if (hostile->hp >= 1e-3f && hostile_is_enraged(hostile) && !was_enraged)
        hostile_signal(sandbox, hostile, SIGN_RAGED, hostile->position, 0);
    return hostile->hp < 1e-3f;
}

static void die(Sandbox *sandbox, Hostile *hostile, Sign how, int attacker) {
    int slot = hostile_slot(sandbox, hostile);
    hostile->hp = hostile->dome_hp = 0;
    hostile->assault.ploy = PLOY_NONE;
    hostile_signal(sandbox, hostile, how, hostile->position, 0);
    if (attacker >= 0 && attacker < MAX_MECHS && !target_is_ally(&sandbox->fight, attacker)) {
        sandbox->fight.mechs[attacker].kills += slot <= HEAD_SLOT;
        world_emit(&sandbox->world,
                   (Event){SANDBOX_KILLED, 0, attacker, FIRST_HOSTILE + slot, .position = hostile->position});
    }
    if (slot < HEAD_SLOT) // The millipede's parts stay until it is gone.
        hostile_remove(sandbox, hostile);
}

/// It harms the prey, and all monsters in reach, even on the hull.
static void burst(Sandbox *sandbox, const Hostile *dead, bool is_touching, int attacker) {
    const HostileDef *def = hostile_def(dead);
    Swarm *swarm = swarm_of(sandbox);
    hostile_signal(sandbox, dead, SIGN_BURST, dead->position, def->burst_m);
    prey_hurt(sandbox, dead,
              def->burst * (is_touching ? 1 : saturate(1 - prey_distance(sandbox, dead->position) / def->burst_m)),
              is_touching && def->family == FAMILY_RIFTLINGS ? v3_above(swarm->prey.middle, 99) : dead->position,
              (Ailment){0});
    if (!sandbox_is_clear(sandbox, v3_along(dead->position, dead->up, -0.01f),
                          v3_along(dead->position, dead->up, -3)) &&
        dead->hold.y > 0)
        shot_carve(sandbox, dead->hold, dead->hold, def->burst_m / 4);
    for (Hostile *other = swarm->hostiles; other < swarm->hostiles + HEAD_SLOT; other++) {
        Target shape = shape_of(other);
        if (other->hp <= 0 || !is_in_the_open(other) || target_distance(&shape, dead->position) > def->burst_m)
            continue;
        if (hostile_def(other)->burst > 0) // It goes off a moment later, so that a clump ripples.
            other->special_s = other->special_s > 0 ? other->special_s : sandbox_random(sandbox, 0.08f, 0.2f);
        else if (wound(sandbox, other, def->burst, dead->position, attacker))
            die(sandbox, other, SIGN_SHOT_DEAD, attacker);
    }
}

void hostile_kill(Sandbox *sandbox, Hostile *hostile, Sign how, int attacker) {
    bool is_touching = how == SIGN_SPLATTED && (hostile->state == IS_LATCHED || hostile->state == IS_POUNCING ||
                                                prey_distance(sandbox, hostile->position) < 3);
    die(sandbox, hostile, how, attacker);
    if (hostile_def(hostile)->burst > 0)
        burst(sandbox, hostile, is_touching, attacker);
}

void hostile_hurt(Sandbox *sandbox, Hostile *hostile, float damage, Vec3 from, int attacker) {
    if (damage <= 0 || hostile->hp <= 0)
        return;
    if (hostile->kind == MILLIPEDE && swarm_of(sandbox)->millipede.phase == RAMPAGE_CRAWLING)
        hostile_signal(sandbox, hostile, SIGN_DEFLECTED, hostile->position, HEAD_RADIUS_M);
    else if (wound(sandbox, hostile, damage, from, attacker))
        hostile_kill(sandbox, hostile, SIGN_SHOT_DEAD, attacker);
}

static void hurt_dome(Sandbox *sandbox, Hostile *warden, const Blow *blow, float damage) {
    if (damage <= 0)
        return;
    warden->dome_hp = warden->dome_hp - damage < 1e-3f ? 0 : warden->dome_hp - damage;
    warden->special_s = DOME_RETURNS_S;
    hostile_signal(sandbox, warden, warden->dome_hp > 0 ? SIGN_DEFLECTED : SIGN_DOME_BROKEN,
                   warden->dome_hp > 0 ? blow->strike.point : warden->position, 4);
}

static void take_blow(Sandbox *sandbox, Hostile *hostile, const Blow *blow) {
    Target target;
    if (!hostile_target(hostile, &target))
        return;
    bool is_struck =
        blow->strike.target == FIRST_HOSTILE + hostile_slot(sandbox, hostile) && blow->strike.part == STRUCK_BODY;
    float direct = is_struck ? blow->direct : 0,
          blast = blow_blast(blow, is_struck ? 0 : target_distance(&target, blow->strike.point));
    Vec3 from = is_struck ? blow->from : blow->strike.point;
    if (direct + blast == 0 || (!is_struck && dome_between(swarm_of(sandbox), hostile->position, from)))
        return;
    if (hostile_has(hostile, TRAIT_SHIELDED) &&
        v3_dot(v3_unit(v3_across(v3_sub(from, hostile->position), hostile->up)), hostile->ahead) >= cosf(SHIELD_ARC)) {
        direct *= SHIELDED_DIRECT;
        blast *= SHIELDED_BLAST;
        hostile_signal(sandbox, hostile, SIGN_DEFLECTED, blow->strike.point, 3);
    }
    hostile_hurt(sandbox, hostile, direct + blast, from, blow->attacker);
}

/// Domes come last, so that the blow which breaks one is still kept out.
void swarm_take_blow(Sandbox *sandbox, const Blow *blow) {
    Swarm *swarm = swarm_of(sandbox);
    int struck = blow->strike.target - FIRST_HOSTILE;
    for (int slot = 0; swarm->count > 0 && slot < MAX_HOSTILES; slot++) {
        Hostile *hostile = &swarm->hostiles[slot];
        if (hostile->state == IS_ABSENT || (blow->blast == 0 && slot != struck))
            continue;
        if (hostile->kind == MILLIPEDE_SECTION)
            armour_take_blow(sandbox, slot - FIRST_SECTION, blow);
        else
            take_blow(sandbox, hostile, blow);
    }
    for (int i = 0; i < swarm->dome_count; i++) {
        Hostile *warden = &swarm->hostiles[swarm->domes[i]];
        float gap_m = v3_distance(warden->position, blow->strike.point) - DOME_M;
        bool is_struck = struck == swarm->domes[i] && blow->strike.part == STRUCK_DOME;
        if (warden->dome_hp > 0 && (is_struck || gap_m > 0))
            hurt_dome(sandbox, warden, blow, is_struck ? blow->direct + blow->blast : blow_blast(blow, gap_m));
    }
}

void swarm_take_blast(Sandbox *sandbox, Vec3 centre, float radius_m) {
    swarm_take_blow(sandbox,
                    &(Blow){{centre, .target = NOBODY}, centre, NOBODY, 0, BLAST_DAMAGE_A_M * radius_m, 2 * radius_m});
}

bool prey_hurt(Sandbox *sandbox, const Hostile *by, float damage, Vec3 from, Ailment ailment) {
    int id = swarm_of(sandbox)->prey.target;
    if (id == NOBODY || !target_hurt(sandbox, id, damage, from, FIRST_HOSTILE + hostile_slot(sandbox, by)))
        return false;
    Mech *mech = &sandbox->fight.mechs[id];
    mech->ailing = (Ailment){
        min_float(mech->ailing.venom_s + ailment.venom_s, MOST_VENOM_S), max_float(mech->ailing.slow_s, ailment.slow_s),
        max_float(mech->ailing.stall_s, ailment.stall_s), .pin_s = max_float(mech->ailing.pin_s, ailment.pin_s)};
    mech->boost = max_float(mech->boost - ailment.drain, 0);
    return true;
}

float prey_distance(const Sandbox *sandbox, Vec3 point) {
    Target target;
    return target_get(&sandbox->fight, swarm_of(sandbox)->prey.target, &target) ? target_distance(&target, point)
                                                                                : INFINITY;
}
