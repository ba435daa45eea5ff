#include "arena/weapons/aim.h"

#define STEERING_RATE (180 * DEGREES)
#define STEERING_SIGHT_M 400.0f
#define REPLICA_GRACE_M 6.0f
#define PUSH_MPS_PER_POINT 0.05f
#define STAGGERING_SPLASH 25.0f
#define SPIRAL_TWIST_PER_M 0.45f

/// Shots cannot meet anything further than this outside the map, and end unseen.
#define MARGIN_M 60.0f

static Vec3 launch_direction(Vec3 aim) {
    return v3_from_angles(v3_yaw(aim), 45 * DEGREES);
}

void shots_launch(Arena *arena, const Event *volley) {
    const AttackDef *attack = &weapon_defs[volley->what].attacks[(int)volley->amount];
    const ShotDef *def = &shot_defs[attack->shot];
    FrayRandom *random = &(FrayRandom){(uint64_t)volley->seed};
    Vec3 eye = volley->position;
    Vec3 aim = attack->launch_mps > 0 ? v3_scale(launch_direction(volley->direction), -1) : volley->direction;
    int count = attack->trigger == TRIGGER_STACK ? volley->count : max_int(attack->count, 1);
    for (int i = 0; attack->effect == EFFECT_SHOOT && i < count && arena->shot_count < MAX_SHOTS; i++) {
        Shot *shot = &arena->shots[arena->shot_count++];
        *shot = (Shot){.kind = attack->shot,
                       .owner = volley->actor,
                       .weapon = (WeaponId)volley->what,
                       .position = eye,
                       .previous_position = eye,
                       .direction = aim,
                       .range_m = attack->range_m,
                       .rewind_ticks = arena->players[volley->actor].rewind_ticks,
                       .steered = attack->steered};
        shot->speed_mps = def->speed_mps * (1 + attack->speed_variation * fray_random_float(random, -1, 1));
        shot->to_players = def->to_players + def->variation * fray_random_float(random, -1, 1);
        if (attack->spiral_m > 0) {
            // The first flies true, and the rest fill the spiral out to its rim.
            float share = count > 1 ? (float)i / (float)(count - 1) : 0;
            shot->spiral = (Spiral){eye, aim, share * attack->spiral_m / 2,
                                    share * tanf(attack->cone_deg * DEGREES / 2), 2.4f * (float)i};
        } else if (attack->cone_deg > 0) {
            shot->direction = fray_random_in_cone(random, aim, attack->cone_deg * DEGREES);
        }
    }
}

void shots_fire(Arena *arena, Player *player, const AttackDef *attack) {
    Event volley = hands_attack_event(arena, player);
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

/// Blocks that still stand after a burst shelter whoever is wholly behind them.
static bool is_exposed(const Arena *arena, Vec3 centre, Box box, Vec3 nearest) {
    Vec3 middle = v3_lerp(box.low, box.high, 0.5f);
    return world_is_in_sight(&arena->world, centre, v3_lerp(nearest, middle, 0.3f)) ||
           world_is_in_sight(&arena->world, centre, v3(middle.x, box.high.y - 0.2f, middle.z));
}

void splash_burst(Arena *arena, const Splash *splash) {
    world_damage(&arena->world, &(FrayDamage){.shape = FRAY_DAMAGE_BALL,
                                              .from = splash->centre,
                                              .radius_m = splash->radius_m,
                                              .strength = splash->to_blocks,
                                              .fades = !splash->even_on_blocks,
                                              .owner = splash->owner});
    FOR_EACH_PLAYER (Player, player, arena) {
        int id = player_id(arena, player);
        Box box = player_box(player, id == splash->owner ? 0 : splash->rewind_ticks);
        Vec3 nearest = box_nearest(box, splash->centre);
        float share = id == splash->struck ? 1 : 1 - v3_distance(nearest, splash->centre) / splash->radius_m;
        if (share <= 0 || !player_can_be_harmed(arena, player, splash->owner) ||
            (id != splash->struck && !is_exposed(arena, splash->centre, box, nearest)))
            continue;
        float amount = splash->to_players * share * (id == splash->owner ? splash->self_share : 1);
        Vec3 away = v3_toward(splash->centre, mover_chest(&player->mover));
        mover_push(&player->mover, v3_scale(away, amount * PUSH_MPS_PER_POINT));
        if (amount >= STAGGERING_SPLASH && player->invulnerable_ticks == 0 && player->mover.stance != STANCE_TUMBLE)
            mover_stagger(&player->mover);
        player_harm(arena, player, (Harm){amount, splash->owner, splash->cause, nearest, .direction = away});
    }
}

static void burst(Arena *arena, const Shot *shot, Vec3 centre, int struck) {
    const ShotDef *def = &shot_defs[shot->kind];
    splash_burst(arena, &(Splash){centre, def->splash_m, shot->to_players, def->to_blocks, def->self_share,
                                  def->even_on_blocks, shot->owner, (int)shot->weapon, struck, shot->rewind_ticks});
}

/// A replica is told where a shot really burst. Where a spark ends, it may see for itself.
static bool is_shown_here(const Arena *arena, const Shot *shot) {
    return !arena->is_replica || shot_defs[shot->kind].splash_m == 0;
}

static void land(Arena *arena, const Shot *shot, const Contact *contact) {
    const FrayHit *hit = &contact->hit;
    if (is_shown_here(arena, shot))
        world_emit(&arena->world, (Event){EVENT_IMPACT, (int)shot->kind, shot->owner, contact->player, hit->point,
                                          hit->normal, .amount = 0});
    if (arena->is_replica)
        return;
    if (shot_defs[shot->kind].splash_m > 0)
        burst(arena, shot, v3_along(hit->point, hit->normal, 0.005f), contact->player);
    else if (contact->player != NOBODY)
        player_harm(arena, &arena->players[contact->player],
                    (Harm){shot->to_players, shot->owner, (int)shot->weapon, hit->point, .direction = shot->direction});
    else
        world_damage(&arena->world, &(FrayDamage){.shape = FRAY_DAMAGE_RAY,
                                                  .from = shot->position,
                                                  .to = v3_along(hit->point, shot->direction, 0.1f),
                                                  .strength = shot_defs[shot->kind].to_blocks,
                                                  .owner = shot->owner});
}

/// WPN-2.
static void steer(Arena *arena, Shot *shot) {
    const Player *owner = &arena->players[shot->owner];
    // A replica sees its owner a little late, and so must wait for them to begin.
    shot->steered = owner->hands.is_steering || (arena->is_replica && shot->flown_m < REPLICA_GRACE_M);
    if (!shot->steered)
        return;
    Probe aim = aim_of(arena, owner, STEERING_SIGHT_M);
    Contact target = aim_probe(arena, aim);
    Vec3 wanted = target.met ? v3_toward(shot->position, target.hit.point) : aim.direction;
    float along = v3_dot(wanted, shot->direction);
    float turn = min_float(acosf(clamp(along, -1, 1)), STEERING_RATE * TICK_S);
    Vec3 aside = v3_unit(v3_along(wanted, shot->direction, -along));
    shot->direction = v3_unit(v3_along(v3_scale(shot->direction, cosf(turn)), aside, sinf(turn)));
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
    if (shot->steered)
        steer(arena, shot);
    float step_m = min_float(shot->speed_mps * TICK_S, shot->range_m - shot->flown_m);
    shot->flown_m += step_m;
    if (shot->spiral.radius_m > 0) {
        Vec3 next = spiral_point(&shot->spiral, shot->flown_m);
        shot->direction = v3_toward(shot->position, next);
        step_m = v3_distance(shot->position, next);
    }
    Contact contact = aim_probe(
        arena, (Probe){shot->position, shot->direction, step_m, def->radius_m, shot->owner, shot->rewind_ticks});
    if (contact.met) {
        land(arena, shot, &contact);
        return false;
    }
    shot->previous_position = shot->position;
    shot->position = contact.hit.point;
    if (shot->flown_m < shot->range_m - 0.001f)
        return shot->steered ? shot->position.y > 0 : !is_far_outside(shot->position);
    if (!is_shown_here(arena, shot))
        return false;
    world_emit(&arena->world, (Event){EVENT_FIZZLE, (int)shot->kind, shot->owner, NOBODY, shot->position,
                                      shot->direction, .amount = 0});
    if (def->firework)
        burst(arena, shot, shot->position, NOBODY);
    return false;
}

void shots_tick(Arena *arena) {
    bool steering[MAX_PLAYERS] = {false};
    int kept = 0;
    for (Shot *shot = arena->shots; shot < arena->shots + arena->shot_count; shot++)
        if (fly(arena, shot)) {
            steering[shot->owner] |= shot->steered;
            arena->shots[kept++] = *shot;
        }
    arena->shot_count = kept;
    FOR_EACH_PLAYER (Player, player, arena)
        player->hands.is_steering &= steering[player_id(arena, player)];
}
