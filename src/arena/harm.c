#include "arena/harm.h"

#include "arena/arena.h"

#define BLAME_S 10.0f
#define MOST_SHARED 0.85f
#define KICK_REACH_M 1.2f
#define KICK_CONE (100 * DEGREES)
#define KICK_MPS 4.0f

enum { TUMBLING_DAMAGE = 66, KICK_DAMAGE = 30 };

bool player_can_be_harmed(const Arena *arena, const Player *player, int attacker) {
    return player->life != LIFE_GHOST && (attacker == player->id || arena_team_of(arena, attacker) != player->team ||
                                          (player->hands.is_charging && hands_attack(&player->hands)->drops_guard));
}

/// Whoever drove a player off a cliff or into the sea gets the frag. One who is limp has been fragged already.
static void blame(const Arena *arena, Player *player, const Harm *harm) {
    if (player->life == LIFE_LIMP)
        return;
    if (harm->attacker != NOBODY || arena->world.tick - player->last_hurt_tick > ticks_in(BLAME_S)) {
        player->last_attacker = harm->attacker;
        player->last_hurt_tick = arena->world.tick;
    }
    player->last_cause = harm->cause;
}

void player_tumble(const Arena *arena, Player *player) {
    if (player->strain) { // A plant has no ragdoll.
        mover_stagger(&player->mover);
        return;
    }
    Vec3 before = player->mover.position;
    tumble_begin(player_tumbler(arena, player), player->command.yaw);
    player->previous_position = v3_add(player->previous_position, v3_sub(player->mover.position, before));
}

void player_unravel(Arena *arena, Player *player) {
    player_change_life(player, LIFE_GHOST);
    player->hp = 0;
    world_emit(&arena->world, (Event){EVENT_FRAG, player->last_cause, player->last_attacker, player->id,
                                      player->mover.position, player->mover.velocity, .amount = 0});
    match_count_frag(arena, player, player->last_attacker);
}

void player_knock(Arena *arena, Player *player, Harm harm) {
    int damage = round_int(harm.amount);
    if (damage < 1)
        return;
    player->last_knock = damage;
    blame(arena, player, &harm);
    guise_note_wound(arena, player, 0);
    if ((float)damage > player_def(player)->max_hp && !arena->is_replica && !arena->match.is_over)
        player_unravel(arena, player);
    else if (damage >= TUMBLING_DAMAGE)
        player_tumble(arena, player);
    else if (player->mover.stance != STANCE_TUMBLE)
        mover_stagger(&player->mover);
}

static void wound(Arena *arena, Player *player, Harm harm) {
    if (player->invulnerable_ticks > 0 || arena->match.is_over)
        harm.amount = 0;
    world_emit(&arena->world, (Event){EVENT_HURT, harm.cause, harm.attacker, player->id, harm.position, harm.direction,
                                      .amount = harm.amount});
    if (harm.amount <= 0)
        return;
    if (player->life == LIFE_LIMP) {
        player_knock(arena, player, harm);
        return;
    }
    blame(arena, player, &harm);
    player->hp = max_float(player->hp - harm.amount, 0);
    guise_note_wound(arena, player, harm.amount);
    // Neither a thread nor an arrow is enough for a boss.
    bool is_fatal = harm.is_fatal || (harm.is_arrow && player_is_hit_in_head(player, harm.position, harm.rewind_ticks));
    if ((is_fatal && player->strain != STRAIN_BOSS) || (player->strain && player->hp == 0)) {
        player_unravel(arena, player);
    } else if (player->hp == 0) {
        player_change_life(player, LIFE_LIMP);
        player_tumble(arena, player);
    }
}

void player_harm(Arena *arena, Player *player, Harm harm) {
    if (arena->is_replica || player->life == LIFE_GHOST)
        return;
    Player *sharer = player_is_alive(player) && player->invulnerable_ticks == 0 ? tether_sharer(arena, player) : NULL;
    if (sharer) {
        float passed = harm.amount * min_float(sharer->hp / (sharer->hp + player->hp), MOST_SHARED);
        harm.amount -= passed;
        wound(arena, sharer,
              (Harm){passed, harm.attacker, harm.cause, mover_chest(&sharer->mover), .direction = harm.direction});
        arena_emit(arena, sharer, EVENT_SHARE, 0, 0);
    }
    wound(arena, player, harm);
    if (!harm.is_indirect && player_is_alive(player) && arena_team_of(arena, harm.attacker) == !player->team)
        guise_unmask(arena, &arena->players[harm.attacker]);
}

static void land_kick(Arena *arena, const Player *kicker, Player *target, Vec3 way) {
    Mover *mover = &target->mover;
    bool is_unsteady = mover->stagger_ticks > 0 || !mover->grounded; // A climber is not on the ground either.
    Harm harm = {KICK_DAMAGE, kicker->id, CAUSE_KICK, mover_chest(mover), .direction = way};
    world_emit(&arena->world, (Event){EVENT_KICKED, 0, harm.attacker, target->id, harm.position, way, .amount = 0});
    mover_push(mover, v3_scale(way, KICK_MPS));
    guise_unmask(arena, &arena->players[kicker->id]);
    player_knock(arena, target, harm);
    if (is_unsteady)
        player_tumble(arena, target);
}

static bool can_be_kicked(const Arena *arena, const Player *kicker, const Player *target) {
    return !arena->is_replica && target != kicker && player_can_be_harmed(arena, target, kicker->id);
}

void player_kick(Arena *arena, Player *player) {
    Vec3 hip = v3_above(player->mover.position, mover_height(&player->mover) * 0.4f);
    Vec3 way = v3_from_angles(player->command.yaw, 0);
    Player *nearest = NULL;
    float least_m = KICK_REACH_M;
    guise_note_action(arena, player, true);
    arena_emit(arena, player, EVENT_KICK, 0, 0);
    FOR_EACH_PLAYER (Player, target, arena) {
        if (!can_be_kicked(arena, player, target))
            continue;
        FrayBox box = player_box(target, player->rewind_ticks);
        Vec3 point = box_nearest(box, hip), toward = v3_level(v3_sub(v3_lerp(box.low, box.high, 0.5f), hip));
        if (v3_distance(point, hip) <= least_m &&
            v3_dot(toward, way) >= v3_length(toward) * cosf(KICK_CONE / 2) - BODY_RADIUS_M &&
            world_is_in_sight(&arena->world, hip, point)) {
            least_m = v3_distance(point, hip);
            nearest = target;
        }
    }
    if (nearest)
        land_kick(arena, player, nearest, way);
}

bool player_barge(Arena *arena, Player *player) {
    Vec3 chest = mover_chest(&player->mover);
    FOR_EACH_PLAYER (Player, target, arena)
        if (can_be_kicked(arena, player, target) &&
            v3_distance(box_nearest(player_box(target, player->rewind_ticks), chest), chest) < 2 * BODY_RADIUS_M) {
            land_kick(arena, player, target, v3_from_angles(player->mover.heading + PI, 0));
            return true;
        }
    return false;
}
