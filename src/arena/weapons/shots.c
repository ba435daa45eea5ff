// Launching shots, and their flight.
#include "arena/weapons/landings.h"

#include "arena/spells/shield.h"

#define STEERING_RATE (180 * DEGREES)
#define STEERING_SIGHT_M 400.0f
#define HOMING_RADIUS_M 2.2f ///< Of the tightest curve that a flower's shot can fly.
#define REPLICA_GRACE_M 6.0f
#define SPIRAL_TWIST_PER_M 0.45f
#define GUST_DEFLECTION_MPS 16.0f
#define PUSHER_DEFLECTION_MPS 30.0f

/// Shots cannot meet anything further than this outside the map, and end unseen.
#define MARGIN_M 60.0f

static Vec3 launch_direction(Vec3 aim) {
    return v3_from_angles(v3_yaw(aim), 45 * DEGREES);
}

Shot *shots_add(Arena *arena, ShotKind kind, int owner, WeaponId weapon, Vec3 position, Vec3 direction, float range_m) {
    if (arena->shot_count == MAX_SHOTS)
        return NULL;
    Shot *shot = &arena->shots[arena->shot_count++];
    *shot = (Shot){kind,
                   owner,
                   weapon,
                   position,
                   position,
                   direction,
                   shot_defs[kind].speed_mps,
                   .range_m = range_m,
                   .to_players = shot_defs[kind].to_players,
                   .power = 1,
                   .quarry = NOBODY};
    return shot;
}

/// Of an attack that is drawn: how far it was charged, and how wide it spreads for haste or strain.
static float drawn_power(const AttackDef *attack, const Event *volley, float *cone_deg) {
    *cone_deg = attack->cone_deg;
    if (attack->haste_loss == 0)
        return 1;
    float held_s = (float)(volley->count * TICKS_A_DRAW) * TICK_S;
    float haste = 1 - saturate((float)(volley->count * TICKS_A_DRAW) / (float)ticks_in(attack->charge_s));
    *cone_deg += attack->haste_deg * haste +
                 attack->strain_deg * saturate((held_s - attack->charge_s) / (STRAIN_S - attack->charge_s));
    return 1 - attack->haste_loss * haste;
}

void shots_launch(Arena *arena, const Event *volley) {
    const AttackDef *attack = &weapon_defs[volley->what].attacks[(int)volley->amount];
    FrayRandom *random = &(FrayRandom){(uint64_t)volley->seed};
    Vec3 eye = volley->position;
    Vec3 aim = attack->launch_mps > 0 ? v3_scale(launch_direction(volley->direction), -1) : volley->direction;
    int count = attack->trigger == TRIGGER_STACK ? volley->count : max_int(attack->count, 1);
    float cone_deg, power = drawn_power(attack, volley, &cone_deg);
    for (int i = 0; attack->trigger != TRIGGER_NONE && attack->effect == EFFECT_SHOOT && i < count; i++) {
        Shot *shot = shots_add(arena, attack->shot, volley->actor, (WeaponId)volley->what, eye, aim, attack->range_m);
        if (!shot)
            return;
        shot->rewind_ticks = arena->players[volley->actor].rewind_ticks;
        shot->steered = attack->steered;
        shot->falls = attack->arc_m > 0;
        shot->is_from_hand = true;
        shot->power = power;
        shot->speed_mps = attack_speed_mps(attack) * (1 + attack->speed_variation * fray_random_float(random, -1, 1));
        shot->to_players =
            power * (shot->to_players + shot_defs[shot->kind].variation * fray_random_float(random, -1, 1));
        if (attack->range_variation_m > 0)
            shot->range_m -= fray_random_float(random, 0, attack->range_variation_m);
        if (attack->spiral_m > 0) {
            // The first flies true, and the rest fill the spiral out to its rim.
            float share = count > 1 ? (float)i / (float)(count - 1) : 0;
            shot->spiral =
                (Spiral){eye, aim, share * attack->spiral_m / 2, share * tanf(cone_deg * DEGREES / 2), 2.4f * (float)i};
        } else if (cone_deg > 0) {
            shot->direction = fray_random_in_cone(random, aim, cone_deg * DEGREES);
        }
    }
}

void shots_fire(Arena *arena, Player *player, const AttackDef *attack) {
    Event volley = hands_attack_event(player);
    shots_launch(arena, &volley);
    if (attack->launch_mps > 0)
        mover_push(&player->mover, v3_scale(launch_direction(volley.direction), attack->launch_mps));
    player->hands.is_steering = attack->steered;
}

void shots_forget(Arena *arena, int owner) {
    int kept = 0;
    for (const Shot *shot = arena->shots; shot < arena->shots + arena->shot_count; shot++)
        if (shot->owner != owner)
            arena->shots[kept++] = *shot;
    arena->shot_count = kept;
}

/// WPN-2.
static void steer(Arena *arena, Shot *shot) {
    const Player *owner = &arena->players[shot->owner];
    // A replica sees its owner a little late, and so must wait for them to begin.
    shot->steered = owner->hands.is_steering || (arena->is_replica && shot->flown_m < REPLICA_GRACE_M);
    if (!shot->steered)
        return;
    Probe aim = aim_of(owner, STEERING_SIGHT_M);
    Contact target = aim_probe(arena, aim);
    shot->direction =
        v3_turned(shot->direction, target.met ? v3_toward(shot->position, target.hit.point) : aim.direction,
                  STEERING_RATE * TICK_S);
}

/// PLANT-3.
static void home(const Arena *arena, Shot *shot) {
    const Player *quarry = &arena->players[shot->quarry];
    if (!player_is_alive(quarry) || guise_hides_from(quarry, arena_team_of(arena, shot->owner)))
        shot->quarry = NOBODY;
    else
        shot->direction = v3_turned(shot->direction, v3_toward(shot->position, mover_chest(&quarry->mover)),
                                    shot->speed_mps * TICK_S / HOMING_RADIUS_M);
}

static void add_velocity(Shot *shot, Vec3 change) {
    Vec3 velocity = v3_along(change, shot->direction, shot->speed_mps);
    shot->speed_mps = max_float(v3_length(velocity), 0.01f);
    shot->direction = v3_length(velocity) > 0.01f ? v3_unit(velocity) : v3(0, -1, 0);
}

/// WPN-AIRBLAST: it blows aside any shot but a spark, and is turned by it.
static void deflect_others(Arena *arena, Shot *air) {
    float strength_mps = air->power * (air->kind == SHOT_PUSHER ? PUSHER_DEFLECTION_MPS : GUST_DEFLECTION_MPS);
    for (Shot *shot = arena->shots; shot < arena->shots + arena->shot_count; shot++) {
        if (shot->kind == SHOT_SPARK || shot_defs[shot->kind].landing == LANDING_SHOVE ||
            v3_distance(shot->position, air->position) > shot_radius_m(air) + shot_radius_m(shot) + 0.4f)
            continue;
        Vec3 away = v3_unit(v3_add(air->direction, v3_toward(air->position, shot->position)));
        float speed_mps = shot->speed_mps;
        air->direction = v3_turned(air->direction, shot->direction, 10 * DEGREES);
        add_velocity(shot, v3_scale(away, strength_mps));
        shot->speed_mps = speed_mps;
        shot->spiral.radius_m = 0;
        shot->quarry = NOBODY;
    }
}

static Vec3 spiral_point(const Spiral *spiral, float along_m) {
    float radius_m = spiral->radius_m * tanhf(along_m * spiral->opening / spiral->radius_m);
    Vec3 outward = v3_around(spiral->axis, spiral->phase + along_m * SPIRAL_TWIST_PER_M);
    return v3_along(v3_along(spiral->origin, spiral->axis, along_m), outward, radius_m);
}

static bool is_far_outside(Vec3 point) {
    const float half = FRAY_MAP_SIDE * FRAY_BLOCK_M / 2;
    return max_float(fabsf(point.x - half), fabsf(point.z - half)) > half + MARGIN_M || point.y < 0;
}

/// Returns whether the shot flies on.
static bool fly(Arena *arena, Shot *shot) {
    const ShotDef *def = &shot_defs[shot->kind];
    const Vec3 half_a_fall = {0, shot->falls ? -GRAVITY_MPS2 * TICK_S / 2 : 0, 0};
    if (shot->steered)
        steer(arena, shot);
    if (shot->quarry != NOBODY)
        home(arena, shot);
    if (shot->falls)
        add_velocity(shot, half_a_fall);
    float step_m = min_float(shot->speed_mps * TICK_S, shot->range_m - shot->flown_m);
    shot->flown_m += step_m;
    if (shot->spiral.radius_m > 0) {
        Vec3 next = spiral_point(&shot->spiral, shot->flown_m);
        shot->direction = v3_toward(shot->position, next);
        step_m = v3_distance(shot->position, next);
    }
    Contact contact = aim_probe(arena, (Probe){shot->position, shot->direction, step_m, shot_radius_m(shot),
                                               shot->owner, shot->rewind_ticks, .is_shot = true, shot->meets_owner,
                                               .passes_fixtures = def->landing >= LANDING_POISON});
    if (contact.met && (!contact.is_shield || def->is_siege)) {
        shot_land(arena, shot, &contact);
        return false;
    }
    shot->previous_position = shot->position;
    shot->position = contact.hit.point;
    if (shot->falls)
        add_velocity(shot, half_a_fall);
    if (contact.is_shield)
        shield_reflect(arena, &arena->players[contact.player], shot);
    if (shot->flown_m < shot->range_m - 0.001f)
        return shot->steered ? shot->position.y > 0 : !is_far_outside(shot->position);
    shot_fizzle(arena, shot);
    return false;
}

void shots_tick(Arena *arena) {
    bool steering[MAX_PLAYERS] = {false};
    int kept = 0;
    for (Shot *shot = arena->shots; shot < arena->shots + arena->shot_count; shot++)
        if (shot_defs[shot->kind].landing == LANDING_SHOVE)
            deflect_others(arena, shot);
    for (Shot *shot = arena->shots; shot < arena->shots + arena->shot_count; shot++)
        if (fly(arena, shot)) {
            if (shot->steered)
                steering[shot->owner] = true;
            arena->shots[kept++] = *shot;
        }
    arena->shot_count = kept;
    FOR_EACH_PLAYER (Player, player, arena)
        player->hands.is_steering &= steering[player->id];
}
