// Where a bot goes.
#include "arena/bots/brain.h"

#define NEAR_M 20.0f   ///< Within this, it makes straight for a thing.
#define DETOUR_M 14.0f ///< How far it goes out of its way for an item.
#define ALARM_M 55.0f  ///< How far it comes for a flag.

#define WAVE_S 40.0f

enum { STROLL_TRIES = 12 };

static Goal to_base(int team) {
    return (Goal){.base = team};
}

static Goal to_point(Vec3 point) {
    return (Goal){NOBODY, cell_at(v3_above(point, 0.01f))};
}

static float distance_to(const Bot *bot, Vec3 point) {
    return v3_distance(bot->player->mover.position, point);
}

/// Picks a place within `spread` blocks of `around` that is not far off the way between the bases.
static void choose_stroll(const Bot *bot, FrayRandom *random, Vec3 around, int spread, float seconds) {
    World *world = &bot->arena->world;
    FrayCell centre = cell_at(around);
    int direct = atlas_cost(bot->atlas, 0, bot->arena->layout.bases[1].flag);
    bot->brain->stroll_ticks = 0;
    for (int attempt = 0; attempt < STROLL_TRIES && bot->brain->stroll_ticks == 0; attempt++) {
        FrayCell at = {.x = clamp_int(centre.x + fray_random_int(random, -spread, spread), 0, FRAY_MAP_SIDE - 1)};
        at.z = clamp_int(centre.z + fray_random_int(random, -spread, spread), 0, FRAY_MAP_SIDE - 1);
        at.y = layout_floor(world_terrain(world), at.x, at.z);
        bool is_handy = atlas_cost(bot->atlas, 0, at) + atlas_cost(bot->atlas, 1, at) < direct * 17 / 10;
        if (at.y > 1 && is_handy && abs(at.y - centre.y) <= spread / 4) {
            bot->brain->stroll = at;
            bot->brain->stroll_ticks = ticks_in(seconds);
        }
    }
}

static Vec3 home_of(const Bot *bot, int team) {
    return cell_floor(bot->arena->layout.bases[team].flag);
}

void bot_start_life(const Bot *bot) {
    Brain *brain = bot->brain;
    int team = bot->player->team;
    *brain = (Brain){.is_guard = brain->is_guard,
                     .lives = bot->player->lives,
                     .goal = to_base(!team),
                     .wants_path = true,
                     .enemy = NOBODY,
                     .weed = NOBODY,
                     .strafe = 1};
    // Those who set out at about the same time take the same way across, and so arrive together.
    int wave = bot->arena->world.tick / ticks_in(WAVE_S);
    FrayRandom shared = {(uint64_t)bot->arena->seed << 32 | (uint32_t)(wave * TEAMS + team)};
    if (!brain->is_guard)
        choose_stroll(bot, &shared, v3_lerp(home_of(bot, team), home_of(bot, !team), 0.5f), 75, 22);
}

/// Follows the atlas from afar, and its own eyes from near.
static Goal to_flag_spot(const Bot *bot, int team, Vec3 point) {
    FrayCell at = mover_cell(&bot->player->mover);
    return atlas_cost(bot->atlas, team, at) < 8 * COST_STEP || distance_to(bot, point) < 2 ? to_point(point)
                                                                                           : to_base(team);
}

/// Past half time and not ahead, a team throws everyone forward.
static bool is_desperate(const Bot *bot) {
    const Match *match = &bot->arena->match;
    return match_ticks_left(bot->arena) < bot->arena->world.tick &&
           match->score[bot->player->team] <= match->score[!bot->player->team];
}

/// From how far it makes for the flag, past any enemy. One who is too frail to win a duel sets off sooner.
static float dash_m(const Bot *bot) {
    bool is_frail = !bot->brain->is_guard && player_max_hp(bot->player) < 100;
    return is_frail && is_desperate(bot) ? INFINITY : is_frail || is_desperate(bot) ? ALARM_M : NEAR_M;
}

static bool flag_goal(const Bot *bot, Goal *goal) {
    int team = bot->player->team;
    const Flag *ours = &bot->arena->match.flags[team], *theirs = &bot->arena->match.flags[!team];
    float to_ours = distance_to(bot, ours->drop.position), to_theirs = distance_to(bot, theirs->drop.position);
    bool carrying = carries_flag(bot->arena, bot->player);
    bot->brain->in_haste = true;
    if (ours->state == FLAG_DROPPED && to_ours < (carrying ? NEAR_M : ALARM_M))
        *goal = to_point(ours->drop.position);
    else if (carrying)
        *goal = to_flag_spot(bot, team, ours->state == FLAG_HOME ? ours->drop.position : home_of(bot, team));
    else if (theirs->state == FLAG_DROPPED && to_theirs < ALARM_M)
        *goal = to_point(theirs->drop.position);
    else if (theirs->state == FLAG_HOME && to_theirs < dash_m(bot))
        *goal = to_flag_spot(bot, !team, theirs->drop.position);
    else
        bot->brain->in_haste = false;
    if (bot->brain->in_haste)
        return true;
    // From afar they go by their usual ways, or in a stand-off both teams would meet in the middle for ever.
    if (ours->state == FLAG_CARRIED && to_ours < ALARM_M)
        *goal = to_point(ours->drop.position);
    else if (theirs->state == FLAG_CARRIED && ours->state != FLAG_CARRIED && to_theirs < NEAR_M)
        *goal = to_theirs > 5 ? to_point(theirs->drop.position) : to_base(team);
    else
        return false;
    return true;
}

static bool item_goal(const Bot *bot, Goal *goal) {
    const Player *player = bot->player;
    const bool needs[ITEM_KINDS] = {[ITEM_MANA] = player->mp < 40,
                                    [ITEM_MENDING] = player->hp < player_max_hp(player) / 2,
                                    [ITEM_BLOCKS] = player->blocks < 100};
    for (const Item *item = bot->arena->items; item < bot->arena->items + ITEM_SPOTS; item++)
        if (needs[item->kind] && item->wait_ticks == 0 && item->drop.fall_mps == 0 &&
            distance_to(bot, item->drop.position) < DETOUR_M) {
            *goal = to_point(item->drop.position);
            return true;
        }
    return false;
}

static Goal wander(const Bot *bot) {
    Brain *brain = bot->brain;
    int team = bot->player->team;
    bool has_flags = mode_defs[bot->arena->match.mode].has_flags;
    if (bot->player->tether.is_tied)
        return to_point(bot->arena->players[bot->player->tether.ally].mover.position);
    if ((!has_flags || bot->player->guise.is_invisible) && brain->enemy != NOBODY)
        return to_point(bot->arena->players[brain->enemy].mover.position);
    bool guards = has_flags && brain->is_guard && !is_desperate(bot);
    if (guards && distance_to(bot, home_of(bot, team)) > 2 * NEAR_M)
        return to_base(team);
    if (!guards && distance_to(bot, cell_floor(brain->stroll)) < 8)
        brain->stroll_ticks = 0;
    if (brain->stroll_ticks <= 0 && guards)
        choose_stroll(bot, &bot->arena->world.random, v3_lerp(home_of(bot, team), home_of(bot, !team), 0.08f), 20, 9);
    else if (brain->stroll_ticks <= 0 && !has_flags && distance_to(bot, home_of(bot, !team)) < 2 * NEAR_M)
        choose_stroll(bot, &bot->arena->world.random, v3_lerp(home_of(bot, team), home_of(bot, !team), 0.5f), 50, 15);
    return brain->stroll_ticks > 0 ? (Goal){NOBODY, brain->stroll} : to_base(guards ? team : !team);
}

void bot_choose_goal(const Bot *bot) {
    Brain *brain = bot->brain;
    Goal goal;
    if (!(mode_defs[bot->arena->match.mode].has_flags && flag_goal(bot, &goal)) && !item_goal(bot, &goal))
        goal = wander(bot);
    // A goal that moves is worth a new path only once it has moved far for its distance.
    float moved_m = v3_distance(cell_floor(goal.cell), cell_floor(brain->goal.cell));
    if (goal.base != brain->goal.base || moved_m > distance_to(bot, cell_floor(goal.cell)) / 4) {
        brain->goal = goal;
        brain->wants_path = true;
    }
}
