// The pilot's guns, and rockets in flight.
#include "sandbox/town/life.h"

#define SWAP_S 0.25f
#define RANGE_M 400.0f
#define ROCKET_LIFE_S 6.0f
#define THROW_MPS 9.0f
#define THROW_RADII 3.0f

enum { SPALLS = 3 };

const GunDef gun_defs[GUNS] = {
    [GUN_ROCKET_LAUNCHER] = {"rocket-launcher", "Rocket launcher", .cooldown_s = 0.6f, .strength = 100, .speed_mps = 55,
                             .blast_m = 1.25f},
    [GUN_RIFLE] = {"rifle", "Rifle", .cooldown_s = 0.12f, .strength = 10, .spread_deg = 1.1f},
};

/// How far a ray goes before it meets the ground or leaves the scene.
static float open_reach_m(Vec3 from, Vec3 direction, float reach_m) {
    float room_m = FRAY_SCENE_MAX_M - 1 - max_float(max_float(fabsf(from.x), fabsf(from.z)), from.y) - 2;
    return max_float(min_float(direction.y < 0 ? min_float(reach_m, from.y / -direction.y) : reach_m, room_m), 0);
}

static float fire_round(World *world, const GunDef *gun, Vec3 from, Vec3 direction) {
    Vec3 to = v3_along(from, direction, open_reach_m(from, direction, RANGE_M));
    float reach_m = world_damage(world, &(FrayDamage){FRAY_DAMAGE_RAY, from, to, .strength = gun->strength}).reach_m;
    if (v3_along(from, direction, reach_m).y < 1e-3f)
        world_emit(world, (Event){SANDBOX_GROUND_HIT, .position = v3_level(to), {0, 1, 0}});
    return reach_m;
}

void sandbox_tap(Sandbox *sandbox, Vec3 from, Vec3 direction) {
    fire_round(&sandbox->world, &gun_defs[GUN_RIFLE], from, direction);
    critters_take_hurts(sandbox);
}

void guns_tick(Sandbox *sandbox, Pilot *pilot) {
    World *world = &sandbox->world;
    pilot->busy_ticks = max_int(pilot->busy_ticks - 1, 0);
    pilot->heat = saturate(pilot->heat - 1.2f * TICK_S);
    if (pilot->command.slot % GUNS != (int)pilot->gun) {
        pilot->gun = (GunId)(pilot->command.slot % GUNS);
        pilot->busy_ticks = ticks_in(SWAP_S);
        world_emit(world, (Event){SANDBOX_SWAPPED, (int)pilot->gun, .position = pilot_eye(pilot)});
    }
    const GunDef *gun = &gun_defs[pilot->gun];
    if (pilot->busy_ticks > 0 || !(pilot->command.buttons & BUTTON_FIRE))
        return;
    Event fired = {
        SANDBOX_FIRED, (int)pilot->gun, .position = pilot_eye(pilot),
        fray_random_in_cone(&world->random, command_aim(&pilot->command), gun->spread_deg * pilot->heat * DEGREES)};
    if (gun->speed_mps == 0)
        fired.amount = fire_round(world, gun, fired.position, fired.direction);
    else if (sandbox->rocket_count < MAX_ROCKETS)
        sandbox->rockets[sandbox->rocket_count++] =
            (Rocket){fired.position, v3_scale(fired.direction, gun->speed_mps), 0};
    pilot->busy_ticks = ticks_in(gun->cooldown_s);
    pilot->heat = saturate(pilot->heat + 0.25f);
    world_emit(world, fired);
}

static void blast(World *world, Vec3 centre, float radius_m, bool crushes) {
    world_damage(world, &(FrayDamage){.from = centre,
                                      .radius_m = radius_m,
                                      .strength = gun_defs[GUN_ROCKET_LAUNCHER].strength,
                                      .crushes = crushes});
}

void sandbox_explode(Sandbox *sandbox, Vec3 centre, float radius_m, Vec3 normal) {
    World *world = &sandbox->world;
    FrayWalker *walker = &sandbox->pilot.walker;
    blast(world, centre, radius_m, v3_length(normal) > 0);
    town_take_damage(sandbox, &(FrayDamage){.from = centre, .radius_m = radius_m});
    for (int i = 0; i < SPALLS && v3_length(normal) > 0; i++) {
        Vec3 out = v3_around(normal, TAU * ((float)i + fray_random_float(&world->random, 0, 0.8f)) / SPALLS);
        blast(world, v3_along(centre, out, 0.9f * radius_m), radius_m * fray_random_float(&world->random, 0.3f, 0.55f),
              false);
    }
    world_emit(world, (Event){SANDBOX_BLAST, .position = centre, normal, radius_m});
    critters_take_hurts(sandbox);
    swarm_take_blast(sandbox, centre, radius_m);
    Vec3 chest = v3_above(walker->feet, walker->height_m / 2);
    float share = saturate(1.5f * (1 - v3_distance(centre, chest) / (THROW_RADII * min_float(radius_m, 2))));
    walker->velocity = v3_along(walker->velocity, v3_toward(centre, chest), THROW_MPS * share);
}

/// A rocket passes through shards in flight, or each would set off the next in the pilot's face.
static bool find_target(const FrayScene *scene, Vec3 from, Vec3 direction, float *reach_m, Vec3 *normal) {
    FrayHit hit;
    for (float gone_m = 0;
         fray_scene_trace(scene, v3_along(from, direction, gone_m), direction, *reach_m - gone_m, &hit);) {
        const FrayPiece *piece = fray_scene_piece(scene, hit.piece, NULL);
        gone_m += hit.distance_m;
        if (!piece || piece->kind != FRAY_PIECE_SHARD || piece->motion.resting) {
            *reach_m = gone_m;
            *normal = hit.normal;
            return true;
        }
        gone_m += 0.05f;
    }
    return false;
}

/// False once it is spent.
static bool fly(Sandbox *sandbox, Rocket *rocket) {
    Vec3 direction = v3_unit(rocket->velocity), normal = {0, 1, 0};
    float stride_m = v3_length(rocket->velocity) * TICK_S,
          reach_m = open_reach_m(rocket->position, direction, stride_m);
    bool hits = find_target(sandbox->world.scene, rocket->position, direction, &reach_m, &normal);
    rocket->position = v3_along(rocket->position, direction, reach_m);
    if (hits || reach_m < stride_m)
        sandbox_explode(sandbox, rocket->position, gun_defs[GUN_ROCKET_LAUNCHER].blast_m, normal);
    return !hits && reach_m >= stride_m && ++rocket->age_ticks < ticks_in(ROCKET_LIFE_S);
}

void rockets_tick(Sandbox *sandbox) {
    int left = 0;
    for (int i = 0; i < sandbox->rocket_count; i++)
        if (fly(sandbox, &sandbox->rockets[i]))
            sandbox->rockets[left++] = sandbox->rockets[i];
    sandbox->rocket_count = left;
}
