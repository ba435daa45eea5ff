// Packs of lifters that fly in, each set a tank down, and leave (ALLY-1, 2, 6 and 7).
#include "sandbox/craft/craft.h"

#include <stdio.h>

#define PACK_EVERY_S 60.0f
#define ENTRY_M 1000.0f
#define SPLIT_M 300.0f
#define CRUISE_MPS 70.0f
#define DESCENT_MPS 34.0f
#define UNLOAD_S 1.5f
#define LOW_M 70.0f
#define WRECK_S 30.0f
#define SIGHT_M 175.0f

enum { MOST_TANKS = 16, MOST_LIFTERS = 12, MOST_LIGHT_TANKS = 10, MOST_LIGHT_LIFTERS = 8, SPOT_TRIES = 60 };

static int count_allies(const Fight *fight, FormId form) {
    int count = 0;
    for (const Mech *mech = fight->mechs; mech < fight->mechs + fight->mech_count; mech++)
        count += mech->orders.is_ally && mech->form == form && mech->ap > 0;
    return count;
}

int fight_allies(const Fight *fight) {
    return count_allies(fight, FORM_BASTION) + count_allies(fight, FORM_KESTREL);
}

static Mech *enlist(Sandbox *sandbox, FormId form, Vec3 feet) {
    char name[NAME_SIZE];
    Build build = {.arms = {ARM_ALLY_GUNS}};
    snprintf(name, sizeof name, "%s%d", form == FORM_BASTION ? "tank" : "lifter", sandbox->fight.allies_sent + 1);
    Mech *ally = mech_enlist(sandbox, name, form, build, feet, NULL);
    if (ally) {
        ally->orders = (Orders){true, .mate = NOBODY};
        ally->ap = mech_full_ap(ally);
    }
    return ally;
}

static bool is_a_landing(const Sandbox *sandbox, Vec3 spot) {
    const Fight *fight = &sandbox->fight;
    for (const Mech *other = fight->mechs; other < fight->mechs + fight->mech_count; other++)
        if (other->orders.is_ally &&
            level_distance(other->form == FORM_KESTREL ? other->orders.spot : other->walker.feet, spot) < 25)
            return false;
    for (int i = 0; i < 9; i++)
        if (footing_from_the_sky(sandbox, v3_along(spot, v3_right_of(TAU / 8 * (float)i), i < 8 ? 9 : 0)).point.y > 0)
            return false;
    return is_within(level_distance(spot, sandbox_player(sandbox)->walker.feet), 40, 260);
}

/// A crossing, or the middle of a block's side.
static bool choose_landing(Sandbox *sandbox, Orders *orders) {
    for (int i = 0; i < SPOT_TRIES; i++) {
        int junction =
            junction_nearest(v3_along(sandbox_player(sandbox)->walker.feet,
                                      v3_right_of(sandbox_random(sandbox, 0, TAU)), sandbox_random(sandbox, 0, 280)));
        Compass way = (Compass)fray_random_int(&sandbox->world.random, 0, COMPASS_POINTS - 1);
        int next = junction_beyond(junction, way);
        Vec3 spot = next == NO_JUNCTION ? v3(0, 0, 0)
                                        : v3_lerp(junction_middle(junction), junction_middle(next), i % 2 ? 0.5f : 0);
        if (next != NO_JUNCTION && is_a_landing(sandbox, spot)) {
            *orders = (Orders){true, .spot = spot, .junction = next, way};
            return true;
        }
    }
    return false;
}

static void note_height(void *highest_m, const FrayStructure *structure) {
    *(float *)highest_m = max_float(*(float *)highest_m, structure->height_m);
}

/// Above every roof of a box that holds the whole way.
static float cruise_height_m(const Sandbox *sandbox, Vec3 from, Vec3 to) {
    float highest_m = 0;
    fray_structures_visit(fray_scene_structures(sandbox->world.scene),
                          (FrayBox){{min_float(from.x, to.x) - SPLIT_M, 0, min_float(from.z, to.z) - SPLIT_M},
                                    {max_float(from.x, to.x) + SPLIT_M, 1000, max_float(from.z, to.z) + SPLIT_M}},
                          note_height, &highest_m);
    return highest_m + SLING_M + 15;
}

int allies_send_pack(Sandbox *sandbox, int count) {
    Fight *fight = &sandbox->fight;
    float luck = sandbox_random(sandbox, 0, 1);
    Compass way = luck < 0.7f ? NORTH : luck < 0.85f ? WEST : EAST;
    Vec3 goal = v3_level(sandbox_in_town(sandbox, sandbox_player(sandbox)->walker.feet)),
         entry = v3_along(goal, compass_way(way), -ENTRY_M);
    entry = v3(clamp(entry.x, -1750, 1750), cruise_height_m(sandbox, entry, goal), entry.z);
    count = min_int(
        count, min_int((sandbox->is_light ? MOST_LIGHT_TANKS : MOST_TANKS) - count_allies(fight, FORM_BASTION),
                       (sandbox->is_light ? MOST_LIGHT_LIFTERS : MOST_LIFTERS) - count_allies(fight, FORM_KESTREL)));
    for (int i = 0; i < count; i++) {
        float rank = (float)(i + i % 2) / 2;
        Vec3 at = v3_along(v3_along(entry, compass_way(way), -26 * rank), compass_right(way),
                           24 * rank * (i % 2 ? 1.0f : -1.0f));
        Orders orders;
        Mech *lifter = choose_landing(sandbox, &orders) ? enlist(sandbox, FORM_KESTREL, at) : NULL,
             *tank = lifter ? enlist(sandbox, FORM_BASTION, v3_above(at, -SLING_M)) : NULL;
        if (lifter && !tank)
            mech_discharge(lifter);
        if (!tank)
            return i;
        fight->allies_sent++;
        lifter->orders = tank->orders = orders;
        lifter->orders.mate = (int)(tank - fight->mechs);
        lifter->orders.cruise_m = at.y;
        lifter->heading = v3_yaw(compass_way(way));
        lifter->walker.velocity = v3_scale(compass_way(way), CRUISE_MPS);
        tank->orders.mate = (int)(lifter - fight->mechs);
        tank->orders.stage = ALLY_SLUNG;
    }
    return max_int(count, 0);
}

bool ally_engage(Sandbox *sandbox, Mech *ally) {
    const Fight *fight = &sandbox->fight;
    Vec3 guns = v3_above(ally->walker.feet, mech_form(ally)->muzzles[HAND_RIGHT].y);
    Target target;
    if (is_its_turn(sandbox, ally - fight->mechs, 20)) {
        float least_m = SIGHT_M;
        ally->lock = NOBODY;
        for (int id = FIRST_HOSTILE, looks = 0; fight->swarm.count && id < MAX_TARGETS && looks < 12; id++)
            if (target_get(fight, id, &target) && v3_distance(target.middle, guns) < least_m && ++looks &&
                sandbox_is_clear(sandbox, guns, target.middle)) {
                least_m = v3_distance(target.middle, guns);
                ally->lock = id;
            }
    }
    bool has_target = target_get(fight, ally->lock, &target);
    Vec3 way = has_target ? v3_sub(target.middle, guns) : v3_from_angles(ally->heading, 0);
    float off = wrap_angle(v3_yaw(way) - ally->command.yaw);
    ally->command.yaw = wrap_angle(ally->command.yaw + clamp(off, -3 * TICK_S, 3 * TICK_S));
    ally->command.pitch = ease(ally->command.pitch, v3_pitch(way), 6, TICK_S);
    ally->command.buttons = has_target && fabsf(off) < 0.15f ? BUTTON_FIRE : 0;
    return has_target;
}

static void go_on(Orders *orders, AllyStage stage) {
    orders->stage = stage;
    orders->stage_s = 0;
}

/// The velocity that it wants.
static Vec3 lifter_think(Mech *lifter, Mech *tank) {
    Orders *orders = &lifter->orders;
    Vec3 feet = lifter->walker.feet, across = v3_level(v3_sub(orders->spot, feet)),
         over = v3_limited(v3_scale(across, 0.8f), CRUISE_MPS);
    if (orders->stage == ALLY_IN_FORMATION && v3_dot(across, v3_from_angles(lifter->heading, 0)) < SPLIT_M / 2)
        go_on(orders, ALLY_SPLIT);
    else if (orders->stage == ALLY_SPLIT && v3_length(across) < 2)
        go_on(orders, ALLY_DESCENDING);
    else if (orders->stage == ALLY_DESCENDING && feet.y < SLING_M + 0.3f)
        go_on(orders, ALLY_UNLOADING);
    else if (orders->stage < ALLY_CLIMBING &&
             (!tank || (orders->stage == ALLY_UNLOADING && orders->stage_s > UNLOAD_S)))
        go_on(orders, ALLY_CLIMBING);
    else if (orders->stage == ALLY_CLIMBING && feet.y > orders->cruise_m)
        go_on(orders, ALLY_LEAVING);
    float yaw = orders->stage == ALLY_IN_FORMATION ? lifter->heading
                : orders->stage >= ALLY_CLIMBING   ? (feet.y > orders->cruise_m - 40 ? PI : lifter->heading)
                : v3_length(across) > 30           ? v3_yaw(across)
                                                   : v3_yaw(compass_way(orders->way));
    lifter->heading =
        wrap_angle(lifter->heading + clamp(wrap_angle(yaw - lifter->heading), -1.2f * TICK_S, 1.2f * TICK_S));
    return orders->stage == ALLY_IN_FORMATION || orders->stage == ALLY_LEAVING
               ? v3_scale(v3_from_angles(lifter->heading, 0), CRUISE_MPS)
           : orders->stage == ALLY_SPLIT    ? over
           : orders->stage == ALLY_CLIMBING ? v3(0, DESCENT_MPS, 0)
                                            : v3_above(over, max_float(0.8f * (SLING_M - feet.y), -DESCENT_MPS));
}

static void lifter_tick(Sandbox *sandbox, Mech *lifter) {
    Orders *orders = &lifter->orders;
    Mech *tank = orders->mate == NOBODY ? NULL : &sandbox->fight.mechs[orders->mate];
    FrayWalker *walker = &lifter->walker;
    if (lifter->ap > 0) {
        walker->velocity = v3_lerp(walker->velocity, lifter_think(lifter, tank), 3 * TICK_S);
        walker->feet = v3_along(walker->feet, walker->velocity, TICK_S);
        walker->feet.y = max_float(walker->feet.y, SLING_M);
        if (walker->feet.y < LOW_M && ally_engage(sandbox, lifter) && fmodf(orders->stage_s, 1.6f) > 0.6f)
            lifter->command.buttons = 0;
        lifter->command.buttons *= walker->feet.y < LOW_M;
    }
    if (tank && lifter->ap == 0)
        target_hurt(sandbox, orders->mate, tank->ap, walker->feet, NOBODY);
    if (tank && (tank->ap == 0 || orders->stage >= ALLY_CLIMBING)) {
        go_on(&tank->orders, ALLY_DRIVING);
        orders->mate = tank->orders.mate = NOBODY;
    } else if (tank) {
        tank->walker.feet = v3_above(walker->feet, -SLING_M);
        tank->walker.velocity = walker->velocity;
        tank->command.yaw = tank->heading = lifter->heading;
    }
    if (orders->stage == ALLY_LEAVING && (orders->stage_s > 14 || v3_length(walker->feet) > 1800))
        mech_discharge(lifter);
}

void allies_tick(Sandbox *sandbox) {
    Fight *fight = &sandbox->fight;
    if (!insertion_holds_frame(&sandbox->insertion) && (fight->allies_due_s -= TICK_S) < 0) {
        allies_send_pack(sandbox, fray_random_int(&sandbox->world.random, 3, 10));
        fight->allies_due_s = PACK_EVERY_S * sandbox_random(sandbox, 0.9f, 1.1f);
    }
    for (Mech *ally = fight->mechs; ally < fight->mechs + fight->mech_count; ally++) {
        if (!ally->orders.is_ally)
            continue;
        ally->orders.stage_s += TICK_S;
        if (ally->form == FORM_KESTREL)
            lifter_tick(sandbox, ally);
        else if (ally->orders.stage == ALLY_DRIVING)
            tank_think(sandbox, ally);
        if (ally->ap == 0 && ally->unhit_s > WRECK_S)
            mech_discharge(ally);
    }
}
