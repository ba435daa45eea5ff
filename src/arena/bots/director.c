// What the director tells one bot, when that bot's turn comes.
#include "arena/bots/brain.h"

#define WORK_REACH_M 42.0f
#define HOME_REACH_M 30.0f
#define CAMP_REACH_M 30.0f
#define RAID_REACH_M 50.0f

enum { WORTH_REPAIR = 12, ITEM_CAGE = 3, OBSTACLE_LOOK = 8 };

const char *const task_names[TASK_KINDS] = {"ramp", "repair", "camp", "tunnel", "destroy", "bridge", "ambush"};

static const float allowed_s[TASK_KINDS] = {50, 35, 45, 70, 45, 110, 60};

/// What a bot's team is already doing.
typedef struct Roll {
    int size, busy;
    int doing[TASK_KINDS];
    bool is_taken[MAX_WORKS];
} Roll;

static Roll call_roll(const Bot *bot, const Brain *brains) {
    Roll roll = {0};
    FOR_EACH_PLAYER (const Player, other, bot->arena) {
        const Task *task = &brains[other->id].task;
        roll.size += other->team == bot->player->team;
        if (other->team != bot->player->team || other->control != CONTROL_BOT || !player_is_alive(other) ||
            !task->is_given)
            continue;
        roll.busy++;
        roll.doing[task->kind]++;
        if (task->planned != NOBODY)
            roll.is_taken[task->planned] = true;
    }
    return roll;
}

static bool is_placed(const Bot *bot, FrayCell cell) {
    FrayBlock block;
    return fray_grid_block(bot_terrain(bot), cell, &block) && block.kind == FRAY_BLOCK_PLACED;
}

static bool is_enemy_work(const Bot *bot, FrayCell cell) {
    FrayBlock block;
    return fray_grid_block(bot_terrain(bot), cell, &block) && block.kind == FRAY_BLOCK_PLACED &&
           block.colour == team_defs[!bot->player->team].colour;
}

static FrayCell heading_of(const Bot *bot) {
    return axis_toward(v3_sub(goal_point(bot->arena, bot->brain->goal), bot->player->mover.position));
}

static bool is_in_pit(const Bot *bot, FrayCell at) {
    for (int side = 0; side < 4; side++) {
        FrayCell way = axis_toward(v3_from_angles((float)side * PI / 2, 0));
        if (!fray_grid_trace(bot_terrain(bot), v3_above(cell_as_vector(at), 2.5f), cell_as_vector(way), 10,
                             &(FrayGridHit){0}))
            return false;
    }
    return true;
}

/// CMD-1, unplanned: over a wall that someone has built, or out of a pit.
static bool choose_way_up(const Bot *bot, Task *task) {
    FrayCell at = mover_cell(&bot->player->mover), way = heading_of(bot);
    task->kind = TASK_RAMP;
    return !player_def(bot->player)->lays_no_lines && bot->player->blocks > 30 &&
           work_fit(bot_terrain(bot), WORK_RAMP, at, way, &task->work) &&
           (is_placed(bot, cell_add(task->work.to, way)) || is_in_pit(bot, at));
}

static bool is_fit_for(const Player *player, WorkKind kind) {
    if (kind == WORK_TUNNEL)
        return player->carried[SLOT_MELEE] == WEAPON_LADLE || player->carried[SLOT_MELEE] == WEAPON_AXE;
    return !player_def(player)->lays_no_lines && player->blocks >= (kind == WORK_BRIDGE ? 160 : 40);
}

static bool is_behind(const Bot *bot, FrayCell cell) {
    Vec3 away = cell_floor(bot->arena->layout.bases[!bot->player->team].flag);
    return !bot->brain->is_guard && bot_distance_m(bot, away) < v3_distance(cell_floor(cell), away) - 6;
}

/// CMD-1, CMD-4 and CMD-6. A bridge that stands is for camping on.
static bool choose_work(const Bot *bot, const Roll *roll, Task *task) {
    static const TaskKind kinds[] = {[WORK_RAMP] = TASK_RAMP, [WORK_TUNNEL] = TASK_TUNNEL, [WORK_BRIDGE] = TASK_BRIDGE};
    const Plan *plan = &bot->arena->plan;
    for (int i = 0; i < plan->work_count; i++) {
        const Work *work = &plan->works[i];
        if (work->team != bot->player->team || roll->is_taken[i] ||
            bot->arena->world.tick < bot->director->rested_ticks[i] || !is_fit_for(bot->player, work->kind) ||
            bot_distance_m(bot, cell_floor(work->from)) > WORK_REACH_M || is_behind(bot, work->from) ||
            (work->is_upper && !work_is_done(bot_terrain(bot), work - 1)))
            continue;
        bool is_done = work_is_done(bot_terrain(bot), work);
        if (is_done && (work->kind != WORK_BRIDGE || roll->doing[TASK_CAMP] > 0 || !bot->brain->is_guard))
            continue;
        *task = is_done ? task_to_man(bot, work) : (Task){.kind = kinds[work->kind], .work = *work};
        task->planned = i;
        return true;
    }
    return false;
}

/// CMD-2. Works are mended by being given again.
static bool choose_repair(const Bot *bot, const Roll *roll, Task *task) {
    const Footprint *footprint = &bot->arena->match.footprints[bot->player->team];
    int missing = 0;
    task->kind = TASK_REPAIR;
    task->place = bot->arena->layout.bases[bot->player->team].flag;
    if (roll->doing[TASK_REPAIR] > (bot->arena->match.mode == MODE_DEMO ? roll->size / 8 : 0) ||
        bot->player->blocks < WORTH_REPAIR || bot_distance_m(bot, cell_floor(task->place)) > HOME_REACH_M)
        return false;
    for (int z = footprint->zone.z0; z <= footprint->zone.z1; z++)
        for (int x = footprint->zone.x0; x <= footprint->zone.x1; x++)
            missing += column_count(footprint_column(footprint, x, z) & ~grid_column(bot_terrain(bot), x, z));
    return missing >= WORTH_REPAIR;
}

/// An enemy's blocks: in the bot's way, round a healing item, or under a place that they frag from.
static bool find_enemy_work(const Bot *bot, FrayCell *found) {
    FrayCell at = mover_cell(&bot->player->mover);
    FragPair camp;
    for (int along = 1; along <= OBSTACLE_LOOK; along++)
        if (is_enemy_work(bot, *found = cell_along((FrayCell){at.x, at.y + 2, at.z}, heading_of(bot), along)))
            return true;
    for (const Item *item = bot->arena->items; item < bot->arena->items + ITEM_SPOTS; item++)
        for (int i = 0; item->kind == ITEM_MENDING && i < 4 * ITEM_CAGE; i++) {
            *found = cell_along(cell_at(v3_above(item->drop.position, 0.7f)),
                                axis_toward(v3_from_angles((float)i * PI / 2, 0)), 1 + i / 4);
            if (bot_distance_m(bot, item->drop.position) < RAID_REACH_M && is_enemy_work(bot, *found))
                return true;
        }
    if (!scent_find_camp(&bot->director->scent, !bot->player->team, bot->player->mover.position, RAID_REACH_M, &camp))
        return false;
    *found = cell_at(v3_above(camp.attacker, -0.1f));
    return is_enemy_work(bot, *found);
}

/// CMD-5. In a demolition match a good digger needs no other tool.
static bool choose_target(const Bot *bot, Task *task) {
    bool is_the_goal = bot->arena->match.mode == MODE_DEMO;
    const Player *player = bot->player;
    task->kind = TASK_DESTROY;
    if (!weapon_is_for_sieges((WeaponId)player->carried[SLOT_SECONDARY]) &&
        !(is_the_goal && is_fit_for(player, WORK_TUNNEL)))
        return false;
    if (find_enemy_work(bot, &task->place))
        return true;
    task->place = bot->arena->layout.bases[!player->team].flag;
    task->is_for_zone = true;
    // A flag at the bottom of a crater is slow to carry off.
    bool spares_zone =
        bot->arena->match.mode == MODE_AD || (mode_defs[bot->arena->match.mode].has_flags && team_is_desperate(bot));
    return !spares_zone && bot_distance_m(bot, cell_floor(task->place)) < (is_the_goal ? RAID_REACH_M : HOME_REACH_M);
}

/// CMD-7. It waits just off the way, where they will have passed it.
static bool choose_ambush(const Bot *bot, Task *task) {
    const Player *player = bot->player;
    FrayCell ends[2];
    task->kind = TASK_AMBUSH;
    if ((player->class != CLASS_WRECKER && player->class != CLASS_KUNOICHI && bot_flower_slot(player) == SLOTS) ||
        !scent_find_ambush(&bot->director->scent, &bot->arena->plan, player->team, player->mover.position, CAMP_REACH_M,
                           ends))
        return false;
    Vec3 way = v3_toward(cell_floor(ends[0]), cell_floor(ends[1]));
    task->watched = cell_floor(player->class == CLASS_WRECKER ? ends[0] : ends[1]);
    task->place = cell_at(v3_along(v3_along(cell_floor(ends[1]), way, -5), v3_right_of(v3_yaw(way)), 1.8f));
    task->place.y = layout_floor(&bot->arena->layout, bot_terrain(bot), task->place.x, task->place.z);
    if (!grid_can_stand(bot_terrain(bot), task->place) || abs(task->place.y - ends[1].y) > 3 || task->place.y < 4)
        return false;
    task->place.y -= player->class == CLASS_WRECKER;
    return true;
}

/// CMD-3.
static bool choose_camp(const Bot *bot, Task *task) {
    FragPair camp;
    if (!scent_find_camp(&bot->director->scent, bot->player->team, bot->player->mover.position, CAMP_REACH_M, &camp))
        return false;
    *task = (Task){.kind = TASK_CAMP, .planned = NOBODY, cell_at(v3_above(camp.attacker, 0.01f)), camp.victim};
    return grid_can_stand(bot_terrain(bot), task->place) && task->place.y > 1 && !is_behind(bot, task->place);
}

/// Most of a team is kept for the mode's own goal. Against a horde there is nothing to go out for.
static bool choose(const Bot *bot, const Roll *roll, Task *task) {
    bool sallies = !mode_defs[bot->arena->match.mode].has_horde;
    bool has_hands = roll->busy < max_int(roll->size / 4, 1) && !team_is_desperate(bot);
    if (choose_way_up(bot, task) || (has_hands && choose_repair(bot, roll, task)))
        return true;
    *task = (Task){.planned = NOBODY};
    if (sallies && choose_target(bot, task))
        return true;
    *task = (Task){.planned = NOBODY};
    if (!has_hands || (sallies && choose_work(bot, roll, task)))
        return has_hands;
    if (roll->doing[TASK_AMBUSH] + roll->doing[TASK_CAMP] > roll->size / 12 || bot->brain->has_lurked)
        return false;
    bot->brain->has_lurked = (sallies && choose_ambush(bot, task)) || choose_camp(bot, task);
    return bot->brain->has_lurked;
}

void director_think(const Bot *bot, const Brain *brains) {
    Brain *brain = bot->brain;
    int now = bot->arena->world.tick;
    if (brain->task.is_given || brain->in_haste || bot->player->strain || now < brain->free_tick ||
        !bot->player->mover.grounded || bot->player->tether.is_tied)
        return;
    Roll roll = call_roll(bot, brains);
    Task task = {.planned = NOBODY};
    if (!choose(bot, &roll, &task))
        return;
    task.is_given = true;
    task.start_tick = now + bot->arena->rules->max_lag_comp_ms * TICK_HZ / 1000;
    task.deadline_tick = task.start_tick + ticks_in(allowed_s[task.kind]);
    task.blocks_before = task.kind == TASK_DESTROY || task.kind == TASK_TUNNEL ? bot->player->record.destroyed
                                                                               : bot->player->record.placed;
    brain->task = task;
}

void director_equip(const Bot *bot) {
    Player *player = bot->player;
    Loadout *loadout = &player->next_loadout;
    FrayRandom *random = &bot->arena->world.random;
    ModeId mode = bot->arena->match.mode;
    bool is_wrecker = loadout->class == CLASS_WRECKER;
    float chance = mode == MODE_DEMO ? 1 : mode_defs[mode].has_horde || mode == MODE_AD ? 0 : is_wrecker ? 0.5f : 0.15f;
    if ((!is_wrecker && loadout->class != CLASS_HELLION) || !fray_random_chance(random, chance))
        return;
    loadout->weapons[loadout->class][SLOT_SECONDARY] = !is_wrecker                         ? WEAPON_SIEGEBREAKER
                                                       : fray_random_chance(random, 0.25f) ? WEAPON_BREACHER
                                                                                           : WEAPON_NUKE_TOTEM;
    loadout->weapons[loadout->class][SLOT_MELEE] = is_wrecker ? WEAPON_LADLE : WEAPON_AXE;
}
