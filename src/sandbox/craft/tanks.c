// How an ally's tank finds its way through the streets (ALLY-3 and 4).
#include "sandbox/craft/craft.h"

#define TANK_MPS 12.0f
#define LANE_M 3.2f
#define ESCORT_M 70.0f
#define APART_M 13.0f
#define PATIENCE_S 2.0f

static Vec3 quarry_of(const Sandbox *sandbox, const Mech *tank) {
    const Swarm *swarm = &sandbox->fight.swarm;
    Vec3 best = sandbox_player(sandbox)->walker.feet;
    float least_m = INFINITY;
    for (const Hostile *hostile = swarm->hostiles; hostile <= swarm->hostiles + HEAD_SLOT; hostile++)
        if (hostile_is_here(hostile) && level_distance(hostile->position, tank->walker.feet) < least_m) {
            least_m = level_distance(hostile->position, tank->walker.feet);
            best = hostile->position;
        }
    return best;
}

static void choose_road(Sandbox *sandbox, Mech *tank) {
    Orders *orders = &tank->orders;
    Vec3 quarry = quarry_of(sandbox, tank);
    Compass best = orders->way;
    float least = INFINITY;
    for (Compass way = 0; way < COMPASS_POINTS; way++) {
        int next = junction_beyond(orders->junction, way);
        if (next == NO_JUNCTION)
            continue;
        float cost = level_distance(junction_middle(next), quarry) + sandbox_random(sandbox, 0, 40) +
                     (way == (orders->way + 2) % COMPASS_POINTS ? 150.0f : 0) +
                     (sandbox->fight.shut_roads[orders->junction] >> way & 1 ? 1e4f : 0);
        best = cost < least ? way : best;
        least = min_float(least, cost);
    }
    orders->way = best;
    orders->junction = junction_beyond(orders->junction, best);
}

/// All tanks then know that the block is shut, from either end.
static void turn_back(Sandbox *sandbox, Orders *orders) {
    Compass back = (orders->way + 2) % COMPASS_POINTS;
    int behind = junction_beyond(orders->junction, back);
    orders->stage_s = 0;
    if (behind == NO_JUNCTION)
        return;
    sandbox->fight.shut_roads[behind] |= (uint8_t)(1 << orders->way);
    sandbox->fight.shut_roads[orders->junction] |= (uint8_t)(1 << back);
    orders->junction = behind;
    orders->way = back;
}

/// Of two that face each other, the later in the list gives way. Returns the one that it must wait for, or NULL.
static const Mech *in_its_way(const Fight *fight, const Mech *tank) {
    Vec3 ahead = v3_from_angles(tank->heading, 0);
    for (const Mech *other = fight->mechs; other < fight->mechs + fight->mech_count; other++) {
        Vec3 off = v3_sub(other->walker.feet, tank->walker.feet);
        if (other != tank && !other->is_stowed && off.y < 3 && is_within(v3_dot(off, ahead), 0.01f, APART_M) &&
            v3_length(v3_across(off, ahead)) < 4.5f &&
            (!other->orders.is_ally || other->ap == 0 || other < tank ||
             v3_dot(v3_from_angles(other->heading, 0), ahead) > 0.7f))
            return other;
    }
    return NULL;
}

void tank_think(Sandbox *sandbox, Mech *tank) {
    Orders *orders = &tank->orders;
    Vec3 feet = tank->walker.feet, along = compass_way(orders->way), right = compass_right(orders->way);
    tank->command.forward = tank->command.right = 0;
    if (tank->ap == 0)
        return;
    const Mech *other = in_its_way(&sandbox->fight, tank);
    bool escorts =
        sandbox->fight.swarm.count == 0 && level_distance(feet, sandbox_player(sandbox)->walker.feet) < ESCORT_M;
    if (ally_engage(sandbox, tank) || escorts || (other && other->ap > 0)) {
        orders->stage_s = 0;
        return;
    }
    Vec3 to = v3_sub(v3_along(junction_middle(orders->junction), right, LANE_M), feet);
    if (v3_dot(to, along) < 4) {
        choose_road(sandbox, tank);
        return;
    }
    float off = wrap_angle(v3_yaw(v3_along(v3_scale(right, v3_dot(to, right)), along, 10)) - tank->heading);
    bool is_blocked = other || !sandbox_is_clear(sandbox, v3_above(feet, 1.6f),
                                                 v3_along(v3_above(feet, 1.6f), v3_from_angles(tank->heading, 0), 7));
    tank->command.right = clamp(-3 * off, -1, 1);
    tank->command.forward = is_blocked ? 0 : TANK_MPS / mech_form(tank)->speed_mps * saturate(1.6f - 2 * fabsf(off));
    orders->stage_s = fabsf(off) > 0.3f || v3_length(tank->walker.velocity) > 1.5f ? 0 : orders->stage_s;
    if (orders->stage_s > PATIENCE_S)
        turn_back(sandbox, orders);
}
