// Where each mode wants a bot to be, and the route that it takes there.
#include "arena/bots/brain.h"

#define NEAR_M 20.0f  ///< Within this, it makes straight for a thing.
#define ALARM_M 55.0f ///< How far it comes for a flag or a bomb.
#define WAYPOINT_BLOCKS 7.0f
#define RALLY_M 48.0f ///< From the enemy's base, just out of their sight.
#define RALLY_S 25.0f
#define CORNERED_M 6.0f ///< An enemy this near cannot be run past.
#define DETOUR_S 6.0f
#define BATTLE_S 150.0f

static Goal to_base(int team) {
    return (Goal){.base = team};
}

static Vec3 home_of(const Bot *bot, int team) {
    return cell_floor(bot->arena->layout.bases[team].flag);
}

/// Towards a waypoint that is high above: up a planned ramp if one stands, and otherwise by the atlas.
static Goal up_to(const Bot *bot, FrayCell point, int base) {
    const Plan *plan = &bot->arena->plan;
    FrayCell at = mover_cell(&bot->player->mover);
    for (const Work *ramp = plan->works; ramp < plan->works + plan->work_count; ramp++) {
        FrayCell way = work_way(ramp), foot = cell_along(ramp->from, way, -1);
        if (ramp->kind != WORK_RAMP || at.y < ramp->from.y || at.y > ramp->to.y ||
            bot_distance_m(bot, cell_floor(foot)) > NEAR_M ||
            !cell_equal(way, axis_toward(cell_as_vector(cell_sub(point, at)))) || !work_is_done(bot_terrain(bot), ramp))
            continue;
        bool is_on_it = at.y > foot.y || bot_distance_m(bot, cell_floor(foot)) < 1.5f;
        return (Goal){NOBODY, .cell = is_on_it ? cell_add(cell_along(ramp->to, way, 2), (FrayCell){0, 1, 0}) : foot};
    }
    bot->brain->detour_tick = bot->arena->world.tick + ticks_in(DETOUR_S);
    return to_base(base);
}

/// BOT-4: the next waypoint of a route, on the way to a point.
static Goal along_route(const Bot *bot, int route, Vec3 target) {
    const Plan *plan = &bot->arena->plan;
    Vec3 at = v3_scale(bot->player->mover.position, 1 / FRAY_BLOCK_M);
    Waypost here = plan_nearest(plan, route, at), there = plan_nearest(plan, route, v3_scale(target, 1 / FRAY_BLOCK_M));
    int step = there.leg > here.leg ? 1 : -1, next = here.leg + (step > 0), last = there.leg + (step < 0);
    const FrayCell *points = plan->routes[route].points;
    if (here.leg == there.leg || bot_distance_m(bot, target) < NEAR_M)
        return goal_at(target);
    if (bot->arena->world.tick < bot->brain->detour_tick)
        return to_base(step > 0);
    bool is_reached = v3_length(v3_level(v3_sub(cell_as_vector(points[next]), at))) < WAYPOINT_BLOCKS;
    if (is_reached && next == last)
        return goal_at(target);
    FrayCell point = points[next + step * is_reached];
    return (float)point.y > at.y + 3.5f ? up_to(bot, point, step > 0) : (Goal){NOBODY, .cell = point};
}

static Goal by_nearest_route(const Bot *bot, Vec3 target) {
    return along_route(bot, plan_nearest(&bot->arena->plan, -1, v3_scale(target, 1 / FRAY_BLOCK_M)).route, target);
}

/// One by one they would only be picked off, so they wait a while for half the team.
static bool rallies(const Bot *bot, float left_m) {
    Brain *brain = bot->brain;
    int now = bot->arena->world.tick, size = 0, ready = 0;
    if (left_m > RALLY_M || (brain->rally_tick && now > brain->rally_tick))
        return false;
    FOR_EACH_PLAYER (const Player, ally, bot->arena) {
        size += ally->team == bot->player->team;
        ready += ally->team == bot->player->team && player_is_alive(ally) &&
                 v3_distance(ally->mover.position, home_of(bot, !ally->team)) < RALLY_M + 6;
    }
    brain->rally_tick = 2 * ready >= size ? now : brain->rally_tick ? brain->rally_tick : now + ticks_in(RALLY_S);
    return now < brain->rally_tick;
}

/// Every frag on the way only puts a fresh defender beside the goal, so a desperate team runs past whom it can.
static bool runs_past(const Bot *bot) {
    int enemy = bot->brain->enemy;
    return team_is_desperate(bot) && enemy != NOBODY &&
           bot_distance_m(bot, bot->arena->players[enemy].mover.position) > CORNERED_M;
}

/// By its own route, and by the atlas for the last stretch. Once there, it roams.
static Goal advance(const Bot *bot) {
    int enemy = !bot->player->team;
    float left_m = bot_distance_m(bot, home_of(bot, enemy));
    bot->brain->has_crossed |= left_m < NEAR_M;
    bot->brain->in_haste = left_m > NEAR_M && runs_past(bot);
    if (rallies(bot, left_m))
        return goal_at(bot->player->mover.position);
    if (bot->brain->has_crossed && !mode_defs[bot->arena->match.mode].has_flags)
        return bot_stroll(bot, home_of(bot, enemy), 24);
    return left_m < 1.5f * NEAR_M || bot->brain->has_crossed ? to_base(enemy)
                                                             : along_route(bot, bot->brain->route, home_of(bot, enemy));
}

static Goal guard(const Bot *bot, int spread) {
    int team = bot->player->team;
    Vec3 post =
        v3_lerp(home_of(bot, team), home_of(bot, !team), mode_defs[bot->arena->match.mode].has_horde ? 0 : 0.08f);
    return bot_distance_m(bot, post) > 2 * NEAR_M ? to_base(team) : bot_stroll(bot, post, spread);
}

/// Follows the atlas from afar, and its own eyes from near.
static Goal to_flag_spot(const Bot *bot, int team, Vec3 point) {
    FrayCell at = mover_cell(&bot->player->mover);
    return atlas_cost(bot->atlas, team, at) < 8 * COST_STEP || bot_distance_m(bot, point) < 2 ? goal_at(point)
                                                                                              : to_base(team);
}

bool team_is_desperate(const Bot *bot) {
    const Match *match = &bot->arena->match;
    return (mode_defs[match->mode].has_flags || match->mode == MODE_FORT) &&
           match_ticks_left(bot->arena) / 2 < bot->arena->world.tick &&
           match->score[bot->player->team] <= match->score[!bot->player->team];
}

/// From how far it makes for the flag, past any enemy. One who is too frail to win a duel sets off sooner.
static float dash_m(const Bot *bot) {
    bool is_frail = !bot->brain->is_guard && player_max_hp(bot->player) < 100;
    return bot_is_directed(bot) && (is_frail || team_is_desperate(bot)) ? 1.6f * NEAR_M : NEAR_M;
}

static bool flag_goal(const Bot *bot, Goal *goal) {
    int team = bot->player->team;
    const Flag *ours = &bot->arena->match.flags[team], *theirs = &bot->arena->match.flags[!team];
    float to_ours = bot_distance_m(bot, ours->drop.position), to_theirs = bot_distance_m(bot, theirs->drop.position);
    float alarm_m = bot_is_directed(bot) ? ALARM_M : NEAR_M;
    bool carrying = carries_flag(bot->arena, bot->player);
    bot->brain->in_haste = true;
    if (ours->state == FLAG_DROPPED && to_ours < (carrying ? NEAR_M : alarm_m))
        *goal = goal_at(ours->drop.position);
    else if (carrying)
        *goal = to_flag_spot(bot, team, ours->state == FLAG_HOME ? ours->drop.position : home_of(bot, team));
    else if (theirs->state == FLAG_DROPPED && to_theirs < alarm_m)
        *goal = goal_at(theirs->drop.position);
    else if (theirs->state == FLAG_HOME && to_theirs < dash_m(bot) && !task_is_on(bot))
        *goal = to_flag_spot(bot, !team, theirs->drop.position);
    else
        bot->brain->in_haste = false;
    if (bot->brain->in_haste)
        return true;
    // From afar they go by their usual ways, or in a stand-off both teams would meet in the middle for ever.
    if (ours->state == FLAG_CARRIED && to_ours < alarm_m)
        *goal = goal_at(ours->drop.position);
    else if (theirs->state == FLAG_CARRIED && ours->state != FLAG_CARRIED && to_theirs < NEAR_M)
        *goal = to_theirs > 5 ? goal_at(theirs->drop.position) : to_base(team);
    else
        return false;
    return true;
}

static const Bomb *nearest_bomb(const Bot *bot, BombState state, float reach_m) {
    const Bomb *best = NULL;
    for (const Bomb *bomb = bot->arena->match.bombs; bomb < bot->arena->match.bombs + BOMBS; bomb++)
        if (bomb->state == state && bot_distance_m(bot, bomb->drop.position) < reach_m) {
            reach_m = bot_distance_m(bot, bomb->drop.position);
            best = bomb;
        }
    return best;
}

/// A monster smells the nearest survivor from anywhere, unless they are hidden.
static Goal hunt(const Bot *bot) {
    const Player *prey = NULL;
    float least = INFINITY;
    FOR_EACH_PLAYER (const Player, other, bot->arena) {
        float rank =
            bot_distance_m(bot, other->mover.position) + (guise_is_plain_to(other, bot->player->team) ? 0 : 1000);
        if (other->team != bot->player->team && player_is_alive(other) && rank < least) {
            least = rank;
            prey = other;
        }
    }
    int theirs = !bot->player->team;
    if (!prey || (least > NEAR_M && bot_distance_m(bot, home_of(bot, theirs)) > NEAR_M &&
                  v3_distance(prey->mover.position, home_of(bot, theirs)) < NEAR_M))
        return to_base(theirs);
    return goal_at(prey->mover.position);
}

bool objective_is_urgent(const Bot *bot, Goal *goal) {
    const Bomb *loose = bot->player->team == ATTACKERS ? nearest_bomb(bot, BOMB_LYING, NEAR_M) : NULL;
    if (mode_defs[bot->arena->match.mode].has_flags)
        return flag_goal(bot, goal);
    bot->brain->in_haste = drags_bomb(bot->arena, bot->player);
    if (bot->brain->in_haste)
        *goal = to_base(DEFENDERS);
    else if (loose)
        *goal = goal_at(loose->drop.position);
    else if (bot->player->strain)
        *goal = hunt(bot);
    else
        return false;
    return true;
}

static Goal for_bombs(const Bot *bot) {
    const Bomb *loose = nearest_bomb(bot, BOMB_LYING, INFINITY), *dragged = nearest_bomb(bot, BOMB_DRAGGED, INFINITY);
    if (bot->player->team == DEFENDERS)
        return dragged && v3_distance(dragged->drop.position, home_of(bot, DEFENDERS)) < 1.5f * NEAR_M
                   ? goal_at(dragged->drop.position)
                   : guard(bot, 20);
    if (loose && (!dragged || bot->player->id % 4 == 0))
        return by_nearest_route(bot, loose->drop.position);
    if (!dragged)
        return by_nearest_route(bot, v3_lerp(home_of(bot, ATTACKERS), home_of(bot, DEFENDERS), 0.6f));
    return by_nearest_route(
        bot, v3_along(dragged->drop.position, v3_toward(dragged->drop.position, home_of(bot, DEFENDERS)), 6));
}

/// The whole team holds the middle of one route. Both teams are given the same, and it changes now and then.
static Goal to_battle(const Bot *bot) {
    const Plan *plan = &bot->arena->plan;
    int route = (bot->arena->world.tick / ticks_in(BATTLE_S) + bot->arena->seed % MAX_ROUTES) % plan->route_count;
    const FrayCell *middle = &plan->routes[route].points[LEGS / 2];
    Vec3 field = v3_lerp(cell_floor(middle[0]), cell_floor(middle[1]), 0.5f);
    return bot_distance_m(bot, field) < NEAR_M ? bot_stroll(bot, field, 16) : along_route(bot, route, field);
}

Goal objective_goal(const Bot *bot) {
    const Match *match = &bot->arena->match;
    int team = bot->player->team;
    Vec3 hill = match->hill.next.y > 0 && bot->player->id % 4 < 2 ? match->hill.next : match->hill.position;
    switch (match->mode) {
    case MODE_KOTH:
        return bot_distance_m(bot, hill) < 2 * HILL_RADIUS_M ? bot_stroll(bot, hill, 4) : by_nearest_route(bot, hill);
    case MODE_TDM:
        return to_battle(bot);
    case MODE_AD:
        return for_bombs(bot);
    case MODE_ZOMBIE:
    case MODE_TD:
        return guard(bot, 10);
    case MODE_FORT:
        if (!team_can_spawn(bot->arena, !team))
            return hunt(bot);
        if (bot_distance_m(bot, home_of(bot, !team)) < NEAR_M)
            return goal_at(home_of(bot, !team));
        if (bot->player->id / TEAMS % 3 == 0 && !team_is_desperate(bot))
            return guard(bot, 12);
        break;
    default:
        break;
    }
    return bot->brain->is_guard && !team_is_desperate(bot) ? guard(bot, 20) : advance(bot);
}
