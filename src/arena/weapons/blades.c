#include "arena/weapons/blades.h"

#include "arena/weapons/aim.h"

#define BLADE_RADIUS_M 0.15f
#define CHOP_HIGHEST_AIM (30 * DEGREES)
#define CHOP_SECTOR (60 * DEGREES)
#define THREAD_SIGHT_M 2.0f
#define THREAD_SECTOR (140 * DEGREES)
#define THREAD_M 0.08f
#define RUSH_REACH_M 0.75f
#define RUN_OUT_S 2.0f

static void wound(Arena *arena, Player *player, Player *target, const AttackDef *attack, Harm harm) {
    float hp = target->hp;
    harm.amount = attack->to_players;
    harm.attacker = player->id;
    harm.cause = (int)player->hands.weapon;
    if (arena->is_replica)
        return;
    hands_break_guard(arena, target);
    if (attack->stuns && player_is_hit_in_head(target, harm.position, player->rewind_ticks))
        player_knock(arena, target, (Harm){1, player->id, .cause = harm.cause});
    player_harm(arena, target, harm);
    if (attack->drain > 0 && target->hp < hp) {
        player_heal(player, attack->drain * attack->to_players, 0);
        player_gain_mana(player, attack->drain * attack->to_players);
    }
}

bool blade_finds_thread(const Player *player, const Player *victim, Vec3 *thread) {
    FrayBox box = player_box(victim, player->rewind_ticks);
    FrayRandom random = {(uint64_t)victim->id << 32 | (uint32_t)victim->lives};
    Vec3 middle = box_middle(box), back = v3_from_angles(victim->command.yaw + PI, 0);
    Vec3 toward = v3_level(v3_sub(player->mover.position, middle));
    *thread = v3_along(v3_along(middle, back, 0.3f), v3_right_of(victim->command.yaw),
                       fray_random_float(&random, -0.16f, 0.16f));
    thread->y += fray_random_float(&random, 0, 0.22f) * (box.high.y - box.low.y);
    return victim->team != player->team && player_is_alive(victim) && v3_length(toward) <= THREAD_SIGHT_M &&
           fabsf(player->mover.position.y - box.low.y) <= THREAD_SIGHT_M &&
           v3_dot(v3_unit(toward), back) >= cosf(THREAD_SECTOR / 2);
}

static bool cuts_thread(const Player *player, const Player *victim, const Probe *probe) {
    Vec3 thread;
    return blade_finds_thread(player, victim, &thread) &&
           v3_distance(nearest_on_line(probe->origin, v3_along(probe->origin, probe->direction, 3), thread), thread) <=
               THREAD_M;
}

/// Cuts are squared to the grid, so that one on the edge of a block does not take its neighbour too.
static void cut(Arena *arena, const Player *player, FrayCell cell, float height_m, float strength) {
    fixtures_chip(arena, cell, strength, player->id, true);
    world_damage(&arena->world, &(FrayDamage){.shape = FRAY_DAMAGE_CAPSULE,
                                              .from = v3_above(cell_centre(cell), -height_m),
                                              .to = v3_above(cell_centre(cell), height_m),
                                              .radius_m = BLADE_RADIUS_M,
                                              .strength = strength,
                                              .owner = player->id});
}

/// Its chance comes from the swing itself, so that a client can predict it.
static void scoop(Arena *arena, const Player *player, FrayCell middle, const AttackDef *attack) {
    FrayRandom random = {(uint64_t)player->hands.clock};
    FrayBlock block;
    CellBox cube = {cell_sub(middle, (FrayCell){1, 1, 1}), cell_add(middle, (FrayCell){1, 1, 1})};
    FOR_EACH_CELL (cell, cube) {
        float strength =
            fray_random_float(&random, attack->to_neighbours, (attack->is_messy ? 3 : 2) * attack->to_neighbours);
        if ((attack->is_messy || !cell_equal(cell, middle)) &&
            fray_grid_block(world_terrain(&arena->world), cell, &block) && block.kind != FRAY_BLOCK_ROOT)
            cut(arena, player, cell, 0, strength);
    }
}

static void dig(Arena *arena, const Player *player, const AttackDef *attack, const Probe *probe) {
    FrayHit hit;
    FrayBlock block = {0};
    if (!fray_scene_trace(arena->world.scene, probe->origin, probe->direction, attack->range_m + DIG_REACH_M, &hit))
        return;
    world_emit(&arena->world, (Event){EVENT_STRIKE, (int)player->hands.weapon, player->id, NOBODY, hit.point,
                                      .direction = hit.normal});
    FrayCell cell = cell_at(v3_along(hit.point, hit.normal, -0.01f));
    fray_grid_block(world_terrain(&arena->world), cell, &block);
    bool is_hard =
        attack->to_hard_blocks > 0 && (float)(fray_block_durability(block.kind) - block.damage) > attack->to_blocks;
    if (!attack->is_messy)
        cut(arena, player, cell, attack->cut_m, is_hard ? attack->to_hard_blocks : attack->to_blocks);
    if (attack->to_neighbours > 0)
        scoop(arena, player, cell, attack);
}

void blade_strike(Arena *arena, Player *player, const AttackDef *attack) {
    Probe probe = aim_of(player, attack->range_m);
    probe.radius_m = BLADE_RADIUS_M;
    Contact contact = aim_probe(arena, probe);
    Player *target = &arena->players[max_int(contact.player, 0)];
    if (contact.player != NOBODY)
        wound(arena, player, target, attack,
              (Harm){.position = v3_along(contact.hit.point, probe.direction, BLADE_RADIUS_M),
                     probe.direction,
                     .is_fatal = attack->backstabs && cuts_thread(player, target, &probe)});
    else if (contact.fixture != NOBODY)
        fixture_harm(arena, &arena->fixtures[contact.fixture], attack->to_players, player->id, contact.hit.point);
    else
        dig(arena, player, attack, &probe);
}

/// A fan of piercing rays, a block apart at the rim, from `first` turning `arc` towards `second`.
/// Each player is cut once, if a ray gets as far as them.
static void sweep(Arena *arena, Player *player, const AttackDef *attack, Vec3 first, Vec3 second, float arc) {
    bool is_cut[MAX_PLAYERS] = {false}, is_pruned[MAX_FIXTURES] = {false};
    int rays = (int)ceilf(arc * attack->range_m / FRAY_BLOCK_M);
    for (int ray = 0; ray < rays; ray++) {
        float angle = arc * ((float)ray + 0.5f) / (float)rays;
        Probe probe = {mover_chest(&player->mover), v3_along(v3_scale(first, cosf(angle)), second, sinf(angle)),
                       .radius_m = BLADE_RADIUS_M};
        probe.reach_m =
            world_damage(&arena->world, &(FrayDamage){.shape = FRAY_DAMAGE_RAY,
                                                      .from = probe.origin,
                                                      .to = v3_along(probe.origin, probe.direction, attack->range_m),
                                                      .strength = attack->to_blocks,
                                                      .pierces = true,
                                                      .owner = player->id})
                .reach_m;
        fixtures_chip(arena, cell_at(v3_along(probe.origin, probe.direction, probe.reach_m + 0.01f)), attack->to_blocks,
                      player->id, false);
        FOR_EACH_PLAYER (Player, target, arena) {
            if (is_cut[target->id] || target == player || !player_can_be_harmed(arena, target, player->id) ||
                aim_distance_to_box(player_box(target, player->rewind_ticks), &probe) > probe.reach_m)
                continue;
            is_cut[target->id] = true;
            wound(arena, player, target, attack, (Harm){.position = mover_chest(&target->mover), probe.direction});
        }
        FOR_EACH_FIXTURE (Fixture, fixture, arena) {
            bool *done = &is_pruned[fixture - arena->fixtures];
            if (*done || !fixture_can_be_hit(arena, fixture, player->id) ||
                aim_distance_to_box(fixture_box(fixture), &probe) > probe.reach_m)
                continue;
            *done = true;
            fixture_harm(arena, fixture, attack->to_players, player->id, box_middle(fixture_box(fixture)));
        }
    }
}

void blade_spin(Arena *arena, Player *player, const AttackDef *attack) {
    float yaw = player->command.yaw;
    sweep(arena, player, attack, v3_from_angles(yaw, 0), v3_right_of(yaw), TAU);
}

void blade_chop(Arena *arena, Player *player, const AttackDef *attack) {
    float yaw = player->command.yaw, arc = attack->cone_deg * DEGREES;
    Vec3 heading = v3_level(player->mover.velocity);
    if (v3_length(heading) > 1)
        yaw = v3_yaw(heading) + clamp(wrap_angle(yaw - v3_yaw(heading)), -CHOP_SECTOR / 2, CHOP_SECTOR / 2);
    float top = min_float(player->command.pitch, CHOP_HIGHEST_AIM) + arc / 2;
    sweep(arena, player, attack, v3_from_angles(yaw, top), v3_from_angles(yaw, top - PI / 2), arc);
    player->mover.velocity = v3(0, 0, 0);
}

bool blade_begin_rush(Arena *arena, Player *player, const AttackDef *attack) {
    Mover *mover = &player->mover;
    if (attack->least_speed > 0 && (!mover->sprinting || (player->perks & PERK_SANDALS) ||
                                    v3_length(v3_level(mover->velocity)) < attack->least_speed * FULL_SPEED_MPS))
        return hands_deny(arena, player, DENIED_SPRINT);
    if (!mover_is_upright(mover))
        return false;
    Vec3 way = mover->flight ? player_look(player) : v3_from_angles(player->command.yaw, 0);
    mover->velocity = v3_above(v3_scale(way, attack->rush * FULL_SPEED_MPS), mover->flight ? 0 : mover->velocity.y);
    mover->run_out_ticks = ticks_in(attack->charge_s + RUN_OUT_S);
    player->hands.target = NOBODY;
    return true;
}

bool blade_rushes_on(Arena *arena, Player *player, const AttackDef *attack) {
    (void)attack;
    Vec3 chest = mover_chest(&player->mover),
         ahead = v3_along(chest, v3_unit(player->mover.velocity), RUSH_REACH_M / 2);
    FOR_EACH_PLAYER (const Player, target, arena) {
        Vec3 point = box_nearest(player_box(target, player->rewind_ticks), ahead);
        if (target != player && player_can_be_harmed(arena, target, player->id) &&
            v3_distance(point, ahead) < RUSH_REACH_M / 2 && world_is_in_sight(&arena->world, chest, point))
            player->hands.target = target->id;
    }
    return player->hands.target == NOBODY && mover_is_upright(&player->mover);
}

/// One that takes a run-up cannot be stopped if it misses.
void blade_end_rush(Arena *arena, Player *player, const AttackDef *attack) {
    Mover *mover = &player->mover;
    Vec3 way = v3_unit(mover->velocity);
    if (player->hands.target != NOBODY) {
        Player *target = &arena->players[player->hands.target];
        mover->velocity = v3(0, 0, 0);
        wound(arena, player, target, attack, (Harm){.position = mover_chest(&target->mover), way});
        return;
    }
    player->hands.frozen_ticks = 0;
    if (mover->stance == STANCE_TUMBLE)
        return;
    if (attack->least_speed > 0)
        mover_stagger(mover);
    else
        mover->velocity = v3_limited(mover->velocity, FULL_SPEED_MPS);
    dig(arena, player, attack, &(Probe){mover_eye(mover), .direction = player_look(player)});
}
