// The town's tick, its census, and the bouncing of loose things.
#include "sandbox/town/life.h"

#include <string.h>

#define CENSUS_M 16.0f
#define OUT_OF_SIGHT_M 650.0f
#define TOO_NEAR_M 70.0f
#define BOUNCE 0.3f
#define STILL_MPS 1.2f

enum { RATS_A_PARK = 4, SUPPORT_TICKS = 20 };

void town_stir(Sandbox *sandbox, Stir stir, Vec3 position, Vec3 velocity, float amount) {
    world_emit(&sandbox->world, (Event){SANDBOX_STIR, (int)stir, NOBODY, NOBODY, position, velocity, .amount = amount});
}

bool town_is_unseen(const Sandbox *sandbox, Vec3 point) {
    const Mech *player = sandbox_player(sandbox);
    Vec3 eye = v3_above(player->walker.feet, mech_form(player)->height_m);
    float distance_m = v3_distance(eye, point);
    return distance_m > OUT_OF_SIGHT_M ||
           (distance_m > TOO_NEAR_M && (v3_dot(v3_toward(eye, point), v3_from_angles(player->command.yaw, 0)) < -0.1f ||
                                        !sandbox_is_clear(sandbox, eye, v3_above(point, 2))));
}

Loose *town_body(Town *town, int thing) {
    return thing < FIRST_PERSON  ? &town->cars[thing].body
           : thing < FIRST_PIECE ? &town->people[thing - FIRST_PERSON].body
                                 : &town->furniture[thing - FIRST_PIECE].body;
}

bool town_has(const Town *town, int thing) {
    return thing < FIRST_PERSON  ? town->cars[thing].state != CAR_GONE
           : thing < FIRST_PIECE ? town->people[thing - FIRST_PERSON].state != PERSON_GONE
                                 : town->furniture[thing - FIRST_PIECE].is_there;
}

static uint16_t *census_head(Whereabouts *census, int x, int z) {
    return &census->heads[(unsigned)z % CENSUS_SIDE * CENSUS_SIDE + (unsigned)x % CENSUS_SIDE];
}

void town_take_census(Town *town) {
    memset(town->census.heads, 0, sizeof town->census.heads);
    for (int thing = 0; thing < TOWN_THINGS; thing++) {
        if (!town_has(town, thing))
            continue;
        Loose *body = town_body(town, thing);
        uint16_t *head =
            census_head(&town->census, floor_int(body->position.x / CENSUS_M), floor_int(body->position.z / CENSUS_M));
        town->census.next[thing] = *head;
        *head = (uint16_t)(thing + 1);
        body->previous = body->position;
    }
}

void town_visit(Sandbox *sandbox, Vec3 point, float radius_m, TownVisitor *visit, void *context) {
    Town *town = sandbox->town;
    radius_m = min_float(radius_m, CENSUS_M * (CENSUS_SIDE / 2.0f - 1));
    for (int z = floor_int((point.z - radius_m) / CENSUS_M); town && z <= floor_int((point.z + radius_m) / CENSUS_M);
         z++)
        for (int x = floor_int((point.x - radius_m) / CENSUS_M); x <= floor_int((point.x + radius_m) / CENSUS_M); x++)
            for (int link = *census_head(&town->census, x, z); link; link = town->census.next[link - 1]) {
                Vec3 off = v3_level(v3_sub(town_body(town, link - 1)->position, point));
                if (v3_dot(off, off) < radius_m * radius_m)
                    visit(sandbox, link - 1, context);
            }
}

void loose_place(Loose *body, Vec3 position, float yaw) {
    *body = (Loose){position, position, .rotation = quat_about(v3(0, yaw, 0))};
}

void loose_throw(Town *town, Loose *body, Vec3 velocity) {
    body->velocity = velocity;
    body->spin = v3_scale(fray_random_direction(&town->random), min_float(0.4f * v3_length(velocity), 7));
    body->is_loose = true;
}

/// It comes down on whichever of its sides is most nearly underneath.
static void settle(Loose *body) {
    Vec3 up = quat_rotate(quat_inverse(body->rotation), SKYWARD), side = v3_axis(v3_longest_axis(up));
    side = quat_rotate(body->rotation, v3_scale(side, copysignf(1, v3_dot(side, up))));
    body->spin = v3_scale(v3_cross(side, SKYWARD), 9);
    body->is_loose = side.y < 0.995f;
    body->velocity = v3(0, 0, 0);
}

float loose_tick(Sandbox *sandbox, Loose *body, int thing, float radius_m) {
    Vec3 middle = v3_above(body->position, radius_m);
    Foothold met;
    if (!body->is_loose) {
        if (body->position.y > 0 && is_its_turn(sandbox, thing, SUPPORT_TICKS) &&
            !footing_find(sandbox, middle, v3(0, -1, 0), radius_m + 0.3f, &met))
            loose_throw(sandbox->town, body, v3_scale(v3_level(fray_random_direction(&sandbox->town->random)), 2));
        return 0;
    }
    body->velocity.y -= GRAVITY_MPS2 * 1.5f * TICK_S;
    body->rotation = quat_unit(quat_mul(quat_about(v3_scale(body->spin, TICK_S)), body->rotation));
    float speed_mps = v3_length(body->velocity), struck_mps = 0;
    if (footing_find(sandbox, middle, v3_unit(body->velocity), speed_mps * TICK_S + radius_m, &met) &&
        met.normal.y < 0.7f) {
        struck_mps = -v3_dot(body->velocity, met.normal);
        body->velocity =
            met.distance_m > 0 ? v3_along(body->velocity, met.normal, (1 + BOUNCE) * struck_mps) : v3(0, 0, 0);
        body->is_loose = met.distance_m > 0;
    }
    Vec3 to = v3_along(body->position, body->velocity, TICK_S);
    if (body->velocity.y < 0 && footing_find(sandbox, v3(to.x, middle.y, to.z), v3(0, -1, 0), middle.y - to.y, &met)) {
        to.y = met.distance_m > 0 ? met.point.y : body->position.y;
        struck_mps = -body->velocity.y;
        body->velocity = v3(0.6f * body->velocity.x, BOUNCE * struck_mps, 0.6f * body->velocity.z);
        body->spin = v3_scale(body->spin, 0.6f);
        if (v3_length(body->velocity) < STILL_MPS)
            settle(body);
    }
    body->position =
        v3(clamp(to.x, -FRAY_SCENE_MAX_M, FRAY_SCENE_MAX_M), to.y, clamp(to.z, -FRAY_SCENE_MAX_M, FRAY_SCENE_MAX_M));
    return struck_mps;
}

/// In the parks beside the plaza.
static bool add_rats(Sandbox *sandbox, FrayError *error) {
    for (int i = 0; i < 3 * RATS_A_PARK; i++) {
        int park = i / RATS_A_PARK;
        Vec3 feet = {-PITCH_X_M * (park < 2 ? 1.0f : 2.0f) + town_random(sandbox->town, -4, 4), 0,
                     (park > 0 ? PITCH_Z_M : 0) + town_random(sandbox->town, -4, 4)};
        if (!critter_spawn_species(sandbox, FRAY_SPECIES_RAT, NULL, feet, error))
            return false;
    }
    return true;
}

bool town_populate(Sandbox *sandbox, FrayError *error) {
    sandbox->town->random.state = fray_scramble((uint64_t)sandbox->seed + 1);
    cars_populate(sandbox);
    people_populate(sandbox);
    trains_tick(sandbox);
    town_take_census(sandbox->town);
    return add_rats(sandbox, error);
}

void town_take_shocks(Sandbox *sandbox) {
    Town *town = sandbox->town;
    FrayStructureChanges changes = fray_structures_changes(fray_scene_structures(sandbox->world.scene));
    for (; town->shocks_taken < changes.shock_count; town->shocks_taken++) {
        FrayShock shock = changes.shocks[town->shocks_taken];
        if (shock.kind == FRAY_SHOCK_CARVED)
            rooms_furnish(sandbox, &shock);
        if (shock.kind == FRAY_SHOCK_FAILED && shock.radius_m > 3)
            town_frighten(sandbox, shock.point, 150);
    }
}

void town_tick(Sandbox *sandbox) {
    Town *town = sandbox->town;
    cars_tick(sandbox);
    people_tick(sandbox);
    furniture_tick(sandbox);
    trains_tick(sandbox);
    town_suffer(sandbox);
    town_take_shocks(sandbox);
    for (BurningTree *tree = town->burning; tree < town->burning + MAX_BURNING_TREES; tree++)
        tree->left_s = max_float(tree->left_s - TICK_S, 0);
}
