// The millipede's body on its trail: sections, feet, bite and turrets (MIL-1, 5 and 6).
#include "sandbox/monsters/swarm.h"

#include <stdio.h>

#define BORE_M 19.0f
#define BITE_DAMAGE 60.0f
#define BITE_M 6.0f
#define BITE_EVERY_S 1.5f
#define HOLES_A_SECOND 8.0f
#define DENT_EVERY_S 0.6f
#define FOOT_HOLE_M 2.6f
#define MOST_LIFT_M 9.0f
#define TURRET_TURN 2.5f ///< For each second.

static const struct {
    int carrier; ///< Counting from the head, as 0.
    Vec3 place;
    PloyId ploy;
} turret_defs[TURRETS] = {
    {0, {4.4f, 7.6f, -4}, PLOY_PLASMA}, {0, {-4.4f, 7.6f, -4}, PLOY_PLASMA}, {4, {0, 9.6f, 9}, PLOY_GATLING},
    {6, {0, 9.6f, 9}, PLOY_GATLING},    {10, {0, 9.6f, 9}, PLOY_FAN},        {10, {5.2f, 8, -9}, PLOY_FAN},
    {10, {-5.2f, 8, -9}, PLOY_FAN},
};

/// How far a joint is behind the nose, which is joint 0.
static float joint_m(int joint) {
    return joint == 0 ? 0 : HEAD_M + SECTION_M * (float)(joint - 1);
}

int millipede_cores(const Swarm *swarm) {
    int count = 0;
    for (int i = 0; i < SECTIONS; i++)
        count += swarm->hostiles[FIRST_SECTION + i].hp > 0;
    return count;
}

/// Each joint is the mean of the trail about it, which rounds the trail's corners.
static Vec3 joint_at(const Millipede *millipede, int joint) {
    float back_m = joint_m(joint), spread_m = min_float(back_m, 7);
    Vec3 sum = v3_add(v3_add(trail_behind(millipede, back_m - spread_m).point, trail_behind(millipede, back_m).point),
                      trail_behind(millipede, back_m + spread_m).point);
    return v3_above(v3_scale(sum, 1 / 3.0f), millipede->lifts_m[joint]);
}

static void lift_clear(Sandbox *sandbox, int joint) {
    Millipede *millipede = &swarm_of(sandbox)->millipede;
    TrailPoint at = trail_behind(millipede, joint_m(joint));
    float wanted_m = footing_from_the_sky(sandbox, at.point).point.y + layer_radius_m(0) + 2 - at.point.y;
    millipede->lifts_m[joint] =
        ease(millipede->lifts_m[joint], wanted_m > 2 * MOST_LIFT_M ? 0 : clamp(wanted_m, 0, MOST_LIFT_M), 2, TICK_S);
}

static void follow_trail(Sandbox *sandbox) {
    Swarm *swarm = swarm_of(sandbox);
    Vec3 front = joint_at(&swarm->millipede, 0);
    for (int i = 0; i <= SECTIONS; i++) {
        Hostile *part = &swarm->hostiles[HEAD_SLOT + i];
        Vec3 back = joint_at(&swarm->millipede, i + 1);
        part->hold = part->position = v3_lerp(front, back, 0.5f);
        part->velocity = v3_limited(v3_scale(v3_sub(part->position, part->previous), TICK_HZ), 50);
        part->ahead = v3_length(v3_level(v3_sub(front, back))) > 0.1f ? v3_toward(back, front) : part->ahead;
        part->up = v3_unit(v3_across(SKYWARD, part->ahead));
        if (swarm->millipede.crawled_m > joint_m(i + 1) + 25)
            part->portal_normal = v3(0, 0, 0);
        front = back;
    }
}

static void hole_what_it_steps_on(Sandbox *sandbox, const Hostile *section, Vec3 foot) {
    Millipede *millipede = &swarm_of(sandbox)->millipede;
    Foothold footing;
    if (foot.y < 1 || hostile_emerged_m(section, foot) < 0 ||
        !footing_find(sandbox, v3_along(foot, v3_toward(foot, section->position), 1),
                      v3_toward(section->position, foot), 2, &footing) ||
        !footing.structure)
        return;
    bool is_damaged = footing.structure->owners;
    if (is_damaged ? millipede->holes < 1 : millipede->dent_s > 0)
        return;
    millipede->holes -= is_damaged;
    millipede->dent_s = is_damaged ? millipede->dent_s : DENT_EVERY_S;
    shot_carve(sandbox, foot, foot, FOOT_HOLE_M);
    hostile_signal(sandbox, section, SIGN_LANDED, foot, 10);
}

static void walk(Sandbox *sandbox) {
    Swarm *swarm = swarm_of(sandbox);
    swarm->millipede.holes = min_float(swarm->millipede.holes + HOLES_A_SECOND * TICK_S, 1);
    swarm->millipede.dent_s = max_float(swarm->millipede.dent_s - TICK_S, 0);
    for (Hostile *section = &swarm->hostiles[FIRST_SECTION]; section < &swarm->hostiles[FIRST_TURRET]; section++) {
        unsigned landed = legs_tick(sandbox, section);
        for (int leg = 0; leg < family_defs[FAMILY_MILLIPEDE].legs; leg++)
            if (landed >> leg & 1)
                hole_what_it_steps_on(sandbox, section, section->legs[leg].foot.position);
    }
}

static void bite(Sandbox *sandbox, Hostile *head) {
    Millipede *millipede = &swarm_of(sandbox)->millipede;
    Vec3 jaws = v3_along(head->position, head->ahead, HEAD_M / 2);
    millipede->bite_s = max_float(millipede->bite_s - TICK_S, 0);
    if (hostile_emerged_m(head, jaws) < 0)
        return;
    if (millipede->bite_s == 0 && prey_distance(sandbox, jaws) < BITE_M) {
        millipede->bite_s = BITE_EVERY_S;
        prey_hurt(sandbox, head, BITE_DAMAGE, head->position, (Ailment){0});
        hostile_signal(sandbox, head, SIGN_GNAWED, jaws, 0);
    }
    head->is_roused = trail_behind(millipede, 0).bores || !sandbox_is_clear(sandbox, head->position, jaws);
    if (head->is_roused && hostile_thinks(sandbox, head, TICK_HZ / 3)) {
        shot_carve(sandbox, jaws, v3_along(jaws, head->ahead, 2), BORE_M);
        hostile_signal(sandbox, head, SIGN_GNAWED, jaws, 0);
    }
}

void turrets_tick(Sandbox *sandbox) {
    Swarm *swarm = swarm_of(sandbox);
    for (int i = 0; i < TURRETS; i++) {
        Hostile *turret = &swarm->hostiles[FIRST_TURRET + i];
        const Hostile *carrier = &swarm->hostiles[HEAD_SLOT + turret_defs[i].carrier];
        FrayMatrix body = hostile_matrix(carrier);
        if (turret->hp > 0 &&
            (carrier->kind == MILLIPEDE ? carrier->hp <= 0 : swarm->millipede.phase != RAMPAGE_CRAWLING))
            hostile_kill(sandbox, turret, SIGN_SHOT_DEAD, NOBODY);
        turret->position = affine_point(&body, turret_defs[i].place);
        turret->velocity = carrier->velocity;
        turret->portal_normal = carrier->portal_normal;
        Vec3 toward = v3_toward(turret->position, swarm->prey.middle);
        turret->ahead = v3_turned(turret->ahead, v3_unit(v3_along(toward, turret->ahead, 0.01f)), TURRET_TURN * TICK_S);
        turret->up = v3_unit(v3_across(v3_along(carrier->up, carrier->ahead, 0.01f), turret->ahead));
        if (turret->hp > 0 && hostile_emerged_m(turret, turret->position) > 0 && v3_dot(turret->ahead, toward) > 0.95f)
            ploy_try(sandbox, turret, turret_defs[i].ploy);
        ploy_tick(sandbox, turret);
    }
}

void millipede_place(Sandbox *sandbox, Vec3 head, float yaw, float turn) {
    Swarm *swarm = swarm_of(sandbox);
    for (int slot = FIRST_SECTION; slot < MAX_HOSTILES; slot++) {
        HostileKind kind = slot < FIRST_TURRET ? MILLIPEDE_SECTION : MILLIPEDE_TURRET;
        Hostile *part = &swarm->hostiles[slot];
        *part = (Hostile){kind,
                          IS_CARRIED,
                          .hp = hostile_defs[kind].hp,
                          .up = SKYWARD,
                          v3_from_angles(yaw, 0),
                          .reload_s = sandbox_random(sandbox, 2, 5),
                          .unhit_s = 10,
                          .mate = NOBODY,
                          .stepping = slot % 2};
        snprintf(part->name, sizeof part->name, "%s%d", hostile_defs[kind].name,
                 1 + slot - (slot < FIRST_TURRET ? FIRST_SECTION : FIRST_TURRET));
    }
    trail_begin(sandbox, head, yaw, turn);
    armour_fit(&swarm->millipede);
    follow_trail(sandbox);
    turrets_tick(sandbox);
    for (Hostile *part = &swarm->hostiles[HEAD_SLOT]; part < swarm->hostiles + MAX_HOSTILES; part++) {
        part->previous = part->position;
        part->velocity = v3(0, 0, 0);
    }
    walk(sandbox);
}

void millipede_tick(Sandbox *sandbox) {
    Swarm *swarm = swarm_of(sandbox);
    Hostile *head = &swarm->hostiles[HEAD_SLOT];
    if (head->state == IS_SUMMONED) {
        millipede_arrive(sandbox, head->hold);
        return;
    }
    if (head->state == IS_ARRIVING && !hostile_is_due(head))
        return;
    head->state = IS_CRAWLING;
    if (swarm->millipede.phase == RAMPAGE_CRAWLING && millipede_cores(swarm) > 0) {
        trail_advance(sandbox, hostile_def(head)->speed_mps * (head->is_roused ? 0.5f : 1) * TICK_S);
        for (int joint = 0; joint < SECTIONS + 2; joint++)
            lift_clear(sandbox, joint);
        follow_trail(sandbox);
        walk(sandbox);
        bite(sandbox, head);
    } else {
        head_tick(sandbox);
    }
    if (head->state != IS_ABSENT)
        turrets_tick(sandbox);
}
