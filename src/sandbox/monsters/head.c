// The millipede's head on its own: it tears off, hunts, and dies at length (MIL-9 to 11).
#include "sandbox/monsters/swarm.h"

#define TEARING_S 3.0f
#define FLEEING_S 4.0f
#define SPINNING_S 3.5f
#define BLOWS_EVERY_S 0.35f
#define HUNT_MPS 30.0f
#define FLEE_MPS 60.0f
#define TUNNEL_MPS 95.0f
#define HUNT_M 110.0f
#define TUNNEL_M 11.0f
#define SEARCH_M 260.0f
#define LONGEST_TUNNELLING_S 45.0f

static void begin(Millipede *millipede, Rampage phase) {
    millipede->phase = phase;
    millipede->phase_s = 0;
}

static void fly(Hostile *head, Vec3 wanted, float rate, Vec3 facing) {
    head->velocity = v3_lerp(head->velocity, wanted, rate * TICK_S);
    head->position = v3_along(head->position, head->velocity, TICK_S);
    head->position =
        v3(clamp(head->position.x, -1900, 1900), clamp(head->position.y, 7, 900), clamp(head->position.z, -1900, 1900));
    head->hold = head->position;
    head->ahead = v3_turned(head->ahead, v3_unit(v3_along(v3_unit(facing), head->up, 0.01f)), 1.2f * rate * TICK_S);
    head->up = v3_unit(v3_across(v3_along(head->up, SKYWARD, 0.1f), head->ahead));
}

/// It keeps above whatever it is about to meet.
static Vec3 over_the_roofs(const Sandbox *sandbox, const Hostile *head, Vec3 goal, float speed_mps) {
    Vec3 way = v3_unit(v3_level(v3_sub(goal, head->position)));
    float roof_m = 0;
    for (int i = 0; i < 4; i++)
        roof_m = max_float(roof_m, footing_from_the_sky(sandbox, v3_along(head->position, way, 16 * (float)i)).point.y);
    goal.y = max_float(goal.y, roof_m + 18);
    Vec3 to = v3_sub(goal, head->position);
    return v3_limited(roof_m + 8 > head->position.y ? v3(0, to.y, 0) : to, speed_mps);
}

static void hunt(Sandbox *sandbox, Hostile *head) {
    const Prey *prey = &swarm_of(sandbox)->prey;
    bool sees = sandbox_is_clear(sandbox, head->position, prey->middle);
    Vec3 goal = v3_along(v3_above(prey->feet, 55), v3_from_angles(v3_yaw(v3_sub(head->position, prey->feet)) + 0.3f, 0),
                         sees ? HUNT_M : HUNT_M / 4);
    fly(head, over_the_roofs(sandbox, head, goal, HUNT_MPS * (head->assault.ploy ? 0.3f : 1)), 1.5f,
        v3_sub(head->assault.ploy ? head->assault.mark : prey->middle, head->position));
    if (v3_dot(head->ahead, v3_toward(head->position, prey->middle)) > 0.9f)
        ploy_try(sandbox, head, hostile_def(head)->ploy);
    ploy_tick(sandbox, head);
}

typedef struct Search {
    const Millipede *millipede;
    const Hostile *head;
    const FrayStructure *best;
    float least;
} Search;

static void consider(void *context, const FrayStructure *structure) {
    Search *search = context;
    for (int i = 0; i < search->millipede->tunnelled_count; i++)
        if (search->millipede->tunnelled[i] == structure->number)
            return;
    Vec3 to = v3_level(v3_sub(structure->volumes->base, search->head->position));
    float cost = v3_length(to) * (2 - v3_dot(v3_unit(to), search->head->ahead));
    if (structure->standing == FRAY_BREAKABLE && structure->height_m > 18 && structure->volumes->size.x > 8 &&
        cost < search->least) {
        search->best = structure;
        search->least = cost;
    }
}

static bool choose_building(Sandbox *sandbox, Hostile *head) {
    Millipede *millipede = &swarm_of(sandbox)->millipede;
    Search search = {millipede, head, .least = INFINITY};
    Vec3 reach = {SEARCH_M, 1000, SEARCH_M};
    fray_structures_visit(fray_scene_structures(sandbox->world.scene),
                          (FrayBox){v3_sub(head->position, reach), v3_add(head->position, reach)}, consider, &search);
    if (!search.best || millipede->tunnelled_count >= millipede->tunnels_wanted)
        return false;
    millipede->tunnelled[millipede->tunnelled_count++] = search.best->number;
    head->goal =
        v3_above(v3_level(search.best->volumes->base), clamp(head->position.y + sandbox_random(sandbox, -12, 12), 10,
                                                             min_float(search.best->height_m - 8, 60)));
    return true;
}

static void tunnel(Sandbox *sandbox, Hostile *head) {
    Millipede *millipede = &swarm_of(sandbox)->millipede;
    if (millipede->phase_s > LONGEST_TUNNELLING_S ||
        (v3_distance(head->position, head->goal) < TUNNEL_M && !choose_building(sandbox, head))) {
        begin(millipede, RAMPAGE_SPINNING);
        return;
    }
    fly(head, v3_scale(v3_toward(head->position, head->goal), TUNNEL_MPS), 7, head->velocity);
    Vec3 ahead = v3_along(head->position, head->velocity, 5 * TICK_S);
    if (hostile_thinks(sandbox, head, 4) &&
        v3_length(
            fray_structures_way_out(fray_scene_structures(sandbox->world.scene), ahead, TUNNEL_M / 2 + 1, false)) > 0) {
        shot_carve(sandbox, head->position, ahead, TUNNEL_M);
        hostile_signal(sandbox, head, SIGN_GNAWED, ahead, 0);
    }
}

static void blow_sections(Sandbox *sandbox) {
    Swarm *swarm = swarm_of(sandbox);
    int blown = (int)(swarm->millipede.phase_s / BLOWS_EVERY_S) - 2;
    for (int i = 0; i <= min_int(blown, SECTIONS - 1); i++) {
        Hostile *section = &swarm->hostiles[FIRST_SECTION + i];
        if (section->state == IS_ABSENT)
            continue;
        hostile_signal(sandbox, section, SIGN_SECTION_BLOWN, section->position, 0);
        shot_carve(sandbox, section->position, v3_above(section->position, -8), 16);
        hostile_remove(sandbox, section);
    }
    for (int slot = MAX_HOSTILES; blown >= SECTIONS && slot-- > HEAD_SLOT;)
        hostile_remove(sandbox, &swarm->hostiles[slot]);
}

static void tear_off(Sandbox *sandbox, Hostile *head) {
    Swarm *swarm = swarm_of(sandbox);
    begin(&swarm->millipede, RAMPAGE_TEARING);
    head->portal_normal = v3(0, 0, 0);
    head->is_roused = false;
    hostile_signal(sandbox, head, SIGN_HEAD_TORN, v3_along(head->position, head->ahead, -HEAD_M / 2), 0);
    for (int i = 0; i < SECTIONS; i++)
        swarm->hostiles[FIRST_SECTION + i].velocity = v3(0, 0, 0);
}

void head_tick(Sandbox *sandbox) {
    Swarm *swarm = swarm_of(sandbox);
    Millipede *millipede = &swarm->millipede;
    Hostile *head = &swarm->hostiles[HEAD_SLOT];
    Vec3 away = v3_unit(v3_level(v3_sub(head->position, swarm->prey.feet)));
    millipede->phase_s += TICK_S;
    if (head->hp <= 0 && millipede->phase < RAMPAGE_TUNNELLING) {
        begin(millipede, RAMPAGE_TUNNELLING);
        millipede->tunnels_wanted = fray_random_int(&sandbox->world.random, 20, MOST_TUNNELLED);
        head->goal = head->position;
    }
    switch (millipede->phase) {
    case RAMPAGE_CRAWLING:
        tear_off(sandbox, head);
        break;
    case RAMPAGE_TEARING:
        fly(head, v3_along(v3(0, 28, 0), head->ahead, 12), 1, v3_above(v3_level(head->ahead), 0.7f));
        if (millipede->phase_s > TEARING_S)
            begin(millipede, RAMPAGE_FLEEING);
        break;
    case RAMPAGE_FLEEING:
        fly(head, over_the_roofs(sandbox, head, v3_along(head->position, away, 100), FLEE_MPS), 1.5f, head->velocity);
        if (millipede->phase_s > FLEEING_S)
            begin(millipede, RAMPAGE_HUNTING);
        break;
    case RAMPAGE_HUNTING:
        hunt(sandbox, head);
        break;
    case RAMPAGE_TUNNELLING:
        tunnel(sandbox, head);
        break;
    case RAMPAGE_SPINNING:
        fly(head, v3(0, 50, 0), 2.5f, v3_along(SKYWARD, away, 0.2f));
        millipede->roll += 2.5f * millipede->phase_s * millipede->phase_s * TICK_S;
        if (millipede->phase_s < SPINNING_S)
            break;
        hostile_signal(sandbox, head, SIGN_HEAD_BLOWN, head->position, 0);
        begin(millipede, RAMPAGE_BLOWING);
        break;
    default:
        blow_sections(sandbox);
    }
}
