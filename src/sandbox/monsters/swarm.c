// The monsters' slots, and their tick.
#include "sandbox/monsters/swarm.h"

#include "base/text.h"

#include <stdio.h>

#define SHOVE_MPS 14.0f
#define RIVAL_SHARE 0.6f
#define PRIZE_M 1.2f ///< A pounce that comes this near the hull has hit.

enum { JOSTLE_TICKS = 4 };

int family_count(const Swarm *swarm, Family family) {
    int count = 0;
    for (int i = 0; i < family_defs[family].cap; i++)
        count += swarm->hostiles[family_defs[family].first + i].state != IS_ABSENT;
    return count;
}

Hostile *hostile_enlist(Sandbox *sandbox, HostileKind kind) {
    const HostileDef *def = &hostile_defs[kind];
    const FamilyDef *family = &family_defs[def->family];
    Swarm *swarm = swarm_of(sandbox);
    for (int slot = family->first; slot < family->first + family->cap; slot++) {
        Hostile *hostile = &swarm->hostiles[slot];
        if (hostile->state != IS_ABSENT)
            continue;
        *hostile = (Hostile){kind,
                             IS_SUMMONED,
                             .hp = def->hp,
                             .up = SKYWARD,
                             {0, 0, -1},
                             SKYWARD,
                             {0, 0, -1},
                             .reload_s = sandbox_random(sandbox, 1, 3),
                             .special_s = def->traits & TRAIT_LAYS ? sandbox_random(sandbox, 7, 10) : 0,
                             .unhit_s = 10,
                             .dome_hp = def->traits & TRAIT_DOMED ? DOME_HP : 0,
                             .mate = def->most_pack ? slot : NOBODY};
        snprintf(hostile->name, sizeof hostile->name, kind == MILLIPEDE ? "%s" : "%s%d", def->name,
                 slot - family->first + 1);
        swarm->count++;
        return hostile;
    }
    return NULL;
}

Hostile *hostile_spawn(Sandbox *sandbox, HostileKind kind, const char *name, Vec3 feet, FrayError *error) {
    const FamilyDef *family = &family_defs[hostile_defs[kind].family];
    if (name && !sandbox_check_newcomer(sandbox, name, feet, error))
        return NULL;
    Hostile *hostile = hostile_enlist(sandbox, kind);
    if (!hostile) {
        fray_fail(error, "there is no room for it: its family's cap is %d", family->cap);
        return NULL;
    }
    if (name)
        fray_text_copy(hostile->name, sizeof hostile->name, name);
    hostile->goal = hostile->hold = feet;
    hostile->base_m = feet.y;
    hostile->previous = hostile->position = v3_above(feet, hostile_ride_m(hostile));
    hostile_become(hostile, IS_CRAWLING, 0);
    if (kind == MILLIPEDE)
        millipede_place(sandbox, hostile->position, 0, 0);
    else
        legs_tick(sandbox, hostile);
    return hostile;
}

/// The next of its pack then leads.
void hostile_remove(Sandbox *sandbox, Hostile *hostile) {
    Swarm *swarm = swarm_of(sandbox);
    const FamilyDef *family = hostile_family(hostile);
    int slot = hostile_slot(sandbox, hostile), heir = NOBODY;
    hostile->state = IS_ABSENT;
    hostile->hp = 0;
    swarm->count -= slot <= HEAD_SLOT;
    for (int other = family->first; hostile->mate == slot && other < family->first + family->cap; other++) {
        Hostile *fellow = &swarm->hostiles[other];
        if (fellow->state != IS_ABSENT && fellow->mate == slot && fellow->kind == hostile->kind)
            fellow->mate = heir = heir == NOBODY ? other : heir;
    }
}

void hostile_signal(Sandbox *sandbox, const Hostile *hostile, Sign sign, Vec3 position, float amount) {
    world_emit(&sandbox->world, (Event){SANDBOX_SIGN, (int)sign, FIRST_HOSTILE + hostile_slot(sandbox, hostile), NOBODY,
                                        position, hostile->up, amount, (int)hostile->kind, (int)hostile->assault.ploy});
}

void swarm_heed(Sandbox *sandbox, int id) {
    Prey *prey = &swarm_of(sandbox)->prey;
    Target hull;
    prey->target = NOBODY;
    if (id >= sandbox->fight.mech_count || !target_get(&sandbox->fight, id, &hull))
        return;
    const Mech *mech = &sandbox->fight.mechs[id];
    *prey = (Prey){id,
                   mech->walker.feet,
                   hull.middle,
                   hull.velocity,
                   v3_from_angles(mech->command.yaw, 0),
                   hull.radius_m,
                   mech_form(mech)->height_m};
}

/// ALLY-5. It does not change its mind in the middle of an attack.
static int choose_prey(const Sandbox *sandbox, Hostile *hostile) {
    const Fight *fight = &sandbox->fight;
    if (hostile_slot(sandbox, hostile) >= FIRST_RIFTLING || hostile_has(hostile, TRAIT_BOSS))
        return fight->player;
    if (hostile_thinks(sandbox, hostile, TICK_HZ / 2) && !hostile->assault.ploy) {
        float least_m = RIVAL_SHARE * v3_distance(hostile->position, fight->mechs[fight->player].walker.feet);
        hostile->rival = 0;
        for (int id = 0; id < fight->mech_count; id++) {
            const Mech *ally = &fight->mechs[id];
            if (ally->orders.is_ally && ally->ap > 0 && v3_distance(hostile->position, ally->walker.feet) < least_m) {
                least_m = v3_distance(hostile->position, ally->walker.feet);
                hostile->rival = id + 1;
            }
        }
    }
    return hostile->rival && fight->mechs[hostile->rival - 1].ap > 0 ? hostile->rival - 1 : fight->player;
}

typedef struct Elbows {
    Vec3 position;
    float room_m;
    int slot;
} Elbows;

static Vec3 shove_from(Vec3 offset, float room_m, int slot) {
    float squared = v3_dot(offset, offset);
    if (squared >= room_m * room_m)
        return v3(0, 0, 0);
    Vec3 away = squared > 1e-4f ? v3_unit(offset) : v3_right_of((float)slot);
    return v3_scale(away, 2 * SHOVE_MPS * (1 - sqrtf(squared) / room_m));
}

/// Those of a run of slots push one another apart, and walls and the prey's legs push them all.
static void jostle(Sandbox *sandbox, int first, int end) {
    Swarm *swarm = swarm_of(sandbox);
    Elbows all[MAX_HOSTILES];
    int count = 0;
    for (int slot = first; slot < end; slot++) {
        const Hostile *hostile = &swarm->hostiles[slot];
        if (hostile->state >= IS_CRAWLING && hostile->state <= IS_CROUCHING)
            all[count++] = (Elbows){hostile->hold, hostile_family(hostile)->room_m * hostile_def(hostile)->size, slot};
    }
    for (const Elbows *own = all; own < all + count; own++) {
        Hostile *hostile = &swarm->hostiles[own->slot];
        if (!hostile_thinks(sandbox, hostile, JOSTLE_TICKS))
            continue;
        Vec3 shove = shove_from(v3_sub(own->position, swarm->prey.feet),
                                swarm->prey.target == NOBODY ? 0 : own->room_m + swarm->prey.radius_m, own->slot);
        for (const Elbows *other = all; other < all + count; other++)
            if (fabsf(own->position.x - other->position.x) < own->room_m + other->room_m && other != own)
                shove = v3_add(
                    shove, shove_from(v3_sub(own->position, other->position), own->room_m + other->room_m, own->slot));
        Vec3 out = fray_structures_way_out(fray_scene_structures(sandbox->world.scene), hostile->position,
                                           0.6f * hostile_ride_m(hostile), false);
        hostile->shove = v3_add(v3_limited(shove, SHOVE_MPS), v3_limited(v3_scale(out, 8), 1.5f * SHOVE_MPS));
    }
}

static void fly(Sandbox *sandbox, Hostile *hostile) {
    const FamilyDef *family = hostile_family(hostile);
    hostile_fly(sandbox, hostile);
    if (hostile->state != IS_POUNCING ||
        prey_distance(sandbox, hostile->position) > max_float(PRIZE_M, family->radius_m * hostile_def(hostile)->size))
        return;
    if (hostile_def(hostile)->family == FAMILY_RIFTLINGS)
        riftling_latch(sandbox, hostile);
    else
        hostile_kill(sandbox, hostile, SIGN_SPLATTED, NOBODY);
}

static void hostile_tick(Sandbox *sandbox, Hostile *hostile) {
    static void (*const minds[])(Sandbox *, Hostile *) = {spider_tick, scorpion_tick, riftling_tick};
    int prey = choose_prey(sandbox, hostile);
    if (prey != swarm_of(sandbox)->prey.target)
        swarm_heed(sandbox, prey);
    if (hostile_def(hostile)->burst > 0 && is_within(hostile->special_s, 1e-6f, 1.5f * TICK_S)) { // Its fuse.
        hostile_kill(sandbox, hostile, SIGN_SHOT_DEAD, prey);
        return;
    }
    if (!hostile_is_here(hostile)) {
        arrival_tick(sandbox, hostile);
        return;
    }
    if (hostile_is_airborne(hostile))
        fly(sandbox, hostile);
    else
        minds[hostile_def(hostile)->family](sandbox, hostile);
    if (hostile->state == IS_ABSENT)
        return;
    hostile_turn_body(hostile);
    legs_tick(sandbox, hostile);
    ploy_tick(sandbox, hostile);
    if (hostile_emerged_m(hostile, hostile->position) > 3 * hostile_ride_m(hostile) + 12 ||
        !hostile_is_airborne(hostile))
        hostile->portal_normal = v3(0, 0, 0);
}

static void count_time(Swarm *swarm) {
    swarm->dome_count = 0;
    for (int slot = 0; slot < MAX_HOSTILES; slot++) {
        Hostile *hostile = &swarm->hostiles[slot];
        if (hostile->state == IS_ABSENT)
            continue;
        hostile->previous = hostile->position;
        hostile->state_s += TICK_S;
        hostile->unhit_s += TICK_S;
        hostile->reload_s = max_float(hostile->reload_s - TICK_S, 0);
        hostile->special_s = max_float(hostile->special_s - TICK_S, 0);
        if (hostile->dome_hp > 0 && hostile_is_here(hostile) && slot < FIRST_SCORPION)
            swarm->domes[swarm->dome_count++] = slot;
    }
}

void swarm_tick(Sandbox *sandbox) {
    Swarm *swarm = swarm_of(sandbox);
    for (HostileKind kind = 0; kind < SUMMONABLE; kind++)
        swarm->cooldowns_s[kind] = swarm->cooldowns_s[kind] > 1.5f * TICK_S ? swarm->cooldowns_s[kind] - TICK_S : 0;
    darts_tick(sandbox);
    swarm_heed(sandbox, sandbox->fight.player);
    if (swarm->count == 0) {
        swarm->flow.surveyed = swarm->dome_count = 0;
        return;
    }
    count_time(swarm);
    flow_tick(&swarm->flow, sandbox->world.scene, swarm->prey.feet);
    jostle(sandbox, 0, FIRST_RIFTLING);
    jostle(sandbox, FIRST_RIFTLING, HEAD_SLOT);
    for (Hostile *hostile = swarm->hostiles; hostile < swarm->hostiles + HEAD_SLOT; hostile++)
        if (hostile->state != IS_ABSENT)
            hostile_tick(sandbox, hostile);
    swarm_heed(sandbox, sandbox->fight.player);
    riftlings_meet_prey(sandbox);
    if (swarm->hostiles[HEAD_SLOT].state != IS_ABSENT)
        millipede_tick(sandbox);
}
