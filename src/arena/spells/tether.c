#include "arena/weapons/aim.h"

#define PICKING_CONE (24 * DEGREES)
#define MENDING 0.1f ///< Of max HP: each second, and as overheal.
#define BOOST 0.15f  ///< The same, for each stack.
#define BOOST_S 8.0f
#define BOOST_COOLDOWN_S 8.0f
#define CRYSTAL_HEALING 0.65f
#define AIRLIFT_S 16.0f
#define TOW_RATE 5.0f ///< Metres a second, for each metre of stretch.
#define SNAG_M 19.0f
#define CUT_S 0.75f

bool tether_begin(Arena *arena, Player *player, const AttackDef *attack) {
    (void)attack;
    const Player *ally = aim_pick(arena, player, TETHER_M, PICKING_CONE, true);
    player->hands.target = ally ? ally->id : NOBODY;
    return ally && !(player->tether.is_tied && player->tether.ally == ally->id);
}

bool tether_goes_on(Arena *arena, Player *player, const AttackDef *attack) {
    (void)attack;
    const Player *ally = &arena->players[max_int(player->hands.target, 0)];
    Vec3 eye = mover_eye(&player->mover), chest = box_middle(player_box(ally, player->rewind_ticks));
    return player->hands.target != NOBODY && player_is_alive(ally) && v3_distance(eye, chest) <= TETHER_M &&
           aim_can_see(arena, eye, v3_above(chest, 0.2f));
}

void tether_tie(Arena *arena, Player *player, const AttackDef *attack) {
    (void)attack;
    Tether *tether = &player->tether;
    tether->is_tied = true;
    tether->ally = player->hands.target;
    rope_lay(&tether->rope, mover_chest(&player->mover), mover_chest(&arena->players[tether->ally].mover));
}

static void end_boosts(Player *player) {
    if (player->tether.boosts > 0)
        player->hands.ready_ticks[WEAPON_BOOST] = player->hands.clock + ticks_in(BOOST_COOLDOWN_S);
    player->tether.boosts = 0;
}

void tether_untie(Arena *arena, Player *player, const AttackDef *attack) {
    (void)attack;
    if (!player->tether.is_tied)
        return;
    player->tether.is_tied = false;
    player->tether.tow = v3(0, 0, 0);
    end_boosts(player);
    if (!arena->is_replica)
        arena_emit(arena, player, EVENT_SNAP, 0, 0);
}

bool tether_can_boost(Arena *arena, Player *player, const AttackDef *attack) {
    (void)attack;
    return player->tether.boosts < MOST_BOOSTS && (player->mp >= 1 || hands_deny(arena, player, DENIED_MANA));
}

void tether_boost(Arena *arena, Player *player, const AttackDef *attack) {
    (void)arena, (void)attack;
    if (player->tether.boosts++ == 0)
        player->tether.boost_ticks = ticks_in(BOOST_S);
}

bool tether_can_airlift(Arena *arena, Player *player, const AttackDef *attack) {
    (void)attack;
    return player->tether.is_tied || hands_deny(arena, player, DENIED_TETHER);
}

void tether_airlift(Arena *arena, Player *player, const AttackDef *attack) {
    (void)attack;
    if (!arena->is_replica)
        arena->players[player->tether.ally].airlift_ticks = ticks_in(AIRLIFT_S);
}

Player *tether_sharer(Arena *arena, const Player *player) {
    FOR_EACH_PLAYER (Player, mender, arena) {
        if (!mender->tether.is_tied || !(mender->perks & PERK_SHARING))
            continue;
        Player *other = mender == player                    ? &arena->players[mender->tether.ally]
                        : mender->tether.ally == player->id ? mender
                                                            : NULL;
        if (other && player_is_alive(other))
            return other;
    }
    return NULL;
}

static void tow(Arena *arena, Player *mender, const Player *ally) {
    Tether *tether = &mender->tether;
    Vec3 *points = tether->rope.points;
    points[0] = mover_chest(&mender->mover);
    points[ROPE_POINTS - 1] = mover_chest(&ally->mover);
    float length_m = rope_tighten(&tether->rope, arena, mender);
    tether->tow = v3_scale(v3_toward(points[0], points[1]), TOW_RATE * max_float(length_m - TETHER_M, 0));
    if (length_m > SNAG_M || tether->rope.cut_ticks > ticks_in(CUT_S) || !player_is_alive(ally) ||
        ally->team != mender->team)
        tether_untie(arena, mender, NULL);
}

/// Returns whether that end is as overhealed as it can be.
static bool mend(Player *mender, Player *end) {
    const Tether *tether = &mender->tether;
    float share = (tether->is_tied ? MENDING : 0) + BOOST * (float)tether->boosts;
    bool is_crystal = mender->perks & PERK_CRYSTAL;
    float overheal = is_crystal ? 0 : share;
    float healed = player_heal(end, share * (is_crystal ? CRYSTAL_HEALING : 1) * player_max_hp(end) * TICK_S, overheal);
    end->overheal = max_float(end->overheal, overheal);
    if (tether->boosts == 0)
        player_gain_mana(mender, healed);
    return end->hp >= player_max_hp(end) * (1 + overheal) - 0.001f;
}

void tethers_tick(Arena *arena) {
    FOR_EACH_PLAYER (Player, player, arena)
        player->overheal = 0;
    FOR_EACH_PLAYER (Player, mender, arena) {
        Tether *tether = &mender->tether;
        if (!player_is_alive(mender)) {
            tether_untie(arena, mender, NULL);
            end_boosts(mender);
        }
        if (tether->is_tied)
            tow(arena, mender, &arena->players[tether->ally]);
        if (!tether->is_tied && tether->boosts == 0)
            continue;
        bool is_full = mend(mender, mender);
        is_full = (!tether->is_tied || mend(mender, &arena->players[tether->ally])) && is_full;
        if (tether->boosts > 0 && (is_full || --tether->boost_ticks <= 0 || mender->mp <= 0))
            end_boosts(mender);
    }
}
