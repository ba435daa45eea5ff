// Where a bot goes: away from a blast, then to what cannot wait, an item, its task, and at last the mode's goal.
#include "arena/bots/brain.h"

#define DETOUR_M 14.0f ///< How far it goes out of its way for an item.
#define DANGER_M 9.0f

enum { STROLL_TRIES = 12, WANDER_BLOCKS = 130 };

Goal bot_stroll(const Bot *bot, Vec3 around, int spread) {
    Brain *brain = bot->brain;
    FrayRandom *random = &bot->arena->world.random;
    FrayCell centre = cell_at(around);
    if (max_int(abs(brain->stroll.x - centre.x), abs(brain->stroll.z - centre.z)) > 2 * spread)
        brain->stroll_ticks = 0;
    for (int attempt = 0; attempt < STROLL_TRIES && brain->stroll_ticks <= 0; attempt++) {
        FrayCell at = {.x = clamp_int(centre.x + fray_random_int(random, -spread, spread), 0, FRAY_MAP_SIDE - 1)};
        at.z = clamp_int(centre.z + fray_random_int(random, -spread, spread), 0, FRAY_MAP_SIDE - 1);
        at.y = layout_floor(&bot->arena->layout, bot_terrain(bot), at.x, at.z);
        if (at.y > 1 && abs(at.y - centre.y) <= max_int(spread / 4, 3)) {
            brain->stroll = at;
            brain->stroll_ticks = ticks_in(4 + (float)spread / 6);
        }
    }
    return brain->stroll_ticks > 0 ? (Goal){NOBODY, .cell = brain->stroll} : goal_at(around);
}

void bot_start_life(const Bot *bot) {
    Brain *brain = bot->brain;
    int team = bot->player->team;
    *brain = (Brain){.is_guard = brain->is_guard,
                     .lives = bot->player->lives,
                     .route = bot->director->scent.routes[team],
                     .goal = {.base = !team},
                     .wants_path = true,
                     .enemy = NOBODY,
                     .weed = NOBODY,
                     .strafe = 1};
}

static bool flees(const Bot *bot, Vec3 danger, Goal *goal) {
    if (bot->player->strain || bot_distance_m(bot, danger) > DANGER_M)
        return false;
    Vec3 away = v3_unit(
        v3_level(v3_sub(v3_along(bot->player->mover.position, command_aim(&bot->player->command), -0.1f), danger)));
    *goal = goal_at(v3_along(danger, away, 2 * DANGER_M));
    bot->brain->in_haste = true;
    return true;
}

static bool danger_goal(const Bot *bot, Goal *goal) {
    FOR_EACH_FIXTURE (const Fixture, fixture, bot->arena) {
        if (fixture->kind == FIXTURE_NUKE_TOTEM && flees(bot, fixture->position, goal))
            return true;
    }
    for (const Bomb *bomb = bot->arena->match.bombs; bomb < bot->arena->match.bombs + BOMBS; bomb++)
        if (bomb->state != BOMB_AWAY && bomb->ticks_left < 4 * TICK_HZ && flees(bot, bomb->drop.position, goal))
            return true;
    return false;
}

static bool item_goal(const Bot *bot, Goal *goal) {
    const Player *player = bot->player;
    const bool needs[ITEM_KINDS] = {[ITEM_MANA] = player->mp < 40,
                                    [ITEM_MENDING] = player->hp < player_max_hp(player) / 2,
                                    [ITEM_BLOCKS] = player->blocks < 100};
    for (const Item *item = bot->arena->items; item < bot->arena->items + ITEM_SPOTS; item++)
        if (needs[item->kind] && item->wait_ticks == 0 && item->drop.fall_mps == 0 &&
            bot_distance_m(bot, item->drop.position) < DETOUR_M) {
            *goal = goal_at(item->drop.position);
            return true;
        }
    return false;
}

/// BOT-1: with no director, it wanders anywhere between the bases.
static Goal usual_goal(const Bot *bot) {
    const Arena *arena = bot->arena;
    const Base *bases = arena->layout.bases;
    const Brain *brain = bot->brain;
    if (bot->player->tether.is_tied)
        return goal_at(arena->players[bot->player->tether.ally].mover.position);
    if (brain->enemy != NOBODY &&
        ((arena->match.mode == MODE_TDM && !bot_is_directed(bot)) || bot->player->guise.is_invisible))
        return goal_at(arena->players[brain->enemy].mover.position);
    if (bot_is_directed(bot))
        return objective_goal(bot);
    return bot_stroll(bot, v3_lerp(cell_floor(bases[0].flag), cell_floor(bases[1].flag), 0.5f), WANDER_BLOCKS);
}

void bot_choose_goal(const Bot *bot) {
    Brain *brain = bot->brain;
    Goal goal;
    brain->in_haste = false;
    if (!danger_goal(bot, &goal) && !objective_is_urgent(bot, &goal) && !task_goal(bot, &goal) &&
        !item_goal(bot, &goal))
        goal = usual_goal(bot);
    // A goal that moves is worth a new path only once it has moved far for its distance.
    float moved_m = v3_distance(cell_floor(goal.cell), cell_floor(brain->goal.cell));
    if (goal.base != brain->goal.base || goal.bores != brain->goal.bores ||
        moved_m > bot_distance_m(bot, cell_floor(goal.cell)) / 4) {
        brain->goal = goal;
        brain->wants_path = true;
    }
}
