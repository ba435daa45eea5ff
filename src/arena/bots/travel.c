// How a bot gets along its path: it digs what is in the way, lays what is missing, and otherwise runs.
#include "arena/bots/brain.h"

#include "arena/weapons/blades.h"

#define STRAY_M 2.5f

enum { WALK_PATIENCE = TICK_HZ * 3 / 2, WORK_PATIENCE = 9 * TICK_HZ, LOOK_AHEAD = 4 };
enum { WRIGGLE_PERIOD = 2 * TICK_HZ, WRIGGLE_TICKS = TICK_HZ * 2 / 3 };

static bool has_floor(const Bot *bot, FrayCell cell) {
    return column_has(solid_column(bot_terrain(bot), cell.x, cell.z), cell.y - 1);
}

/// Finds a block in the way of a move. Those nearest to eye level come first, since they hide the rest.
static bool find_obstacle(const Bot *bot, FrayCell from, FrayCell to, FrayCell *obstacle) {
    Column here, there;
    path_clearance(from, to, &here, &there);
    here &= grid_column(bot_terrain(bot), from.x, from.z);
    there &= grid_column(bot_terrain(bot), to.x, to.z);
    Column low = there & column_span_clipped(0, from.y + 3);
    if (here)
        *obstacle = (FrayCell){from.x, column_lowest(here), from.z};
    else if (there)
        *obstacle = (FrayCell){to.x, low ? column_highest(low) : column_lowest(there), to.z};
    return here || there;
}

static bool is_plain_run(const Bot *bot, int step) {
    FrayCell from = bot->brain->path.cells[step - 1], to = bot->brain->path.cells[step], obstacle;
    return abs(to.y - from.y) <= 1 && (to.x != from.x || to.z != from.z) && has_floor(bot, to) &&
           !find_obstacle(bot, from, to, &obstacle);
}

bool bot_stand_in(const Bot *bot, FrayCell cell, Intent *intent) {
    const Mover *mover = &bot->player->mover;
    Vec3 offset = v3_level(v3_sub(cell_floor(cell), mover->position));
    Vec3 push = v3_along(v3_scale(offset, 3), v3_level(mover->velocity), -0.1f);
    intent->move = v3_length(push) > 1 ? v3_unit(push) : push;
    return max_float(fabsf(offset.x), fabsf(offset.z)) < FRAY_BLOCK_M / 2 - BODY_RADIUS_M;
}

static void dig(const Bot *bot, FrayCell from, FrayCell obstacle, Intent *intent) {
    Vec3 eye = mover_eye(&bot->player->mover), target = cell_centre(obstacle);
    // An axe, a ladle or a claw cuts three high, so it takes the middle block of a doorway, and spares the floor.
    const AttackDef *blade = &weapon_defs[bot->player->carried[SLOT_MELEE]].attacks[ATTACK_FIRE];
    bool cuts_tall = blade->cut_m > 0 || blade->to_neighbours > 0;
    FrayCell middle = {obstacle.x, from.y + 1, obstacle.z};
    if (cuts_tall && obstacle.y == from.y + 2 && bot->brain->path.cells[bot->brain->next].y == from.y &&
        fray_grid_is_solid(bot_terrain(bot), middle))
        target = cell_centre(middle);
    // The near face, since the blocks around may hide the rest.
    Vec3 half = v3_scale(v3(1, 1, 1), FRAY_BLOCK_M * 0.4f);
    target = box_nearest((FrayBox){v3_sub(target, half), v3_add(target, half)}, eye);
    bot_stand_in(bot, from, intent);
    intent->slot = SLOT_MELEE;
    intent->look = v3_toward(eye, target);
    intent->buttons_on_target = v3_distance(eye, target) < 1 + DIG_REACH_M ? BUTTON_FIRE : 0;
}

/// A block is placed on release, so the button goes down for one tick.
static void click(const Bot *bot, Intent *intent) {
    intent->buttons_on_target = bot->player->command.buttons & BUTTON_FIRE ? 0 : BUTTON_FIRE;
}

static void bridge(const Bot *bot, FrayCell from, FrayCell to, Intent *intent) {
    intent->slot = SLOT_BLOCKS;
    intent->look = v3_toward(mover_eye(&bot->player->mover), v3_above(cell_floor(to), -0.1f * FRAY_BLOCK_M));
    if (bot_stand_in(bot, from, intent))
        click(bot, intent);
}

static void climb(const Bot *bot, FrayCell from, Intent *intent) {
    const Player *player = bot->player;
    intent->slot = SLOT_BLOCKS;
    intent->look = v3(0, -1, 0);
    if (bot_stand_in(bot, from, intent) && player->hands.weapon == WEAPON_BLOCK_TOOL && player->hands.switch_ticks == 0)
        intent->buttons = BUTTON_JUMP;
    if (mover_cell(&player->mover).y > from.y)
        click(bot, intent);
}

/// A monster bridges and climbs on its stalk.
static void sprout(const Bot *bot, FrayCell from, FrayCell to, Intent *intent) {
    intent->slot = SLOT_MELEE;
    intent->look = cell_as_vector(cell_sub(to, from));
    bot_stand_in(bot, from, intent);
    intent->buttons_on_target = cell_equal(mover_cell(&bot->player->mover), from) ? BUTTON_ALT : 0;
}

static void run(const Bot *bot, Intent *intent) {
    const Brain *brain = bot->brain;
    const Mover *mover = &bot->player->mover;
    FrayCell to = brain->path.cells[brain->next];
    if (!is_plain_run(bot, brain->next)) {
        bot_stand_in(bot, to, intent);
        if (to.y > mover_cell(mover).y + 1)
            intent->buttons = BUTTON_JUMP;
        return;
    }
    int clear = 1;
    while (clear < LOOK_AHEAD && brain->next + clear < brain->path.count && is_plain_run(bot, brain->next + clear))
        clear++;
    // Aiming a little past the next cell rounds the corners off, unless that has got it stuck.
    Vec3 target = cell_floor(to);
    if (clear > 1 && brain->ticks_on_step < TICK_HZ / 3)
        target = v3_lerp(target, cell_floor(brain->path.cells[brain->next + 1]), 0.45f);
    intent->move = v3_unit(v3_level(v3_sub(target, mover->position)));
    intent->buttons = clear >= 3 ? BUTTON_SPRINT : 0;
}

/// Skips to after the furthest cell nearby that the bot is in.
static void advance(const Bot *bot) {
    Brain *brain = bot->brain;
    const Mover *mover = &bot->player->mover;
    for (int step = min_int(brain->next + 2, brain->path.count - 1); step >= brain->next; step--) {
        Vec3 offset = v3_sub(mover->position, cell_floor(brain->path.cells[step]));
        bool plain = is_plain_run(bot, step);
        float within_m = plain ? 0.45f : FRAY_BLOCK_M / 2, rise_m = plain ? FRAY_BLOCK_M + 0.1f : 0.1f;
        if (max_float(fabsf(offset.x), fabsf(offset.z)) < within_m && fabsf(offset.y) < rise_m &&
            (mover->grounded || plain)) {
            brain->next = step + 1;
            brain->ticks_on_step = 0;
            return;
        }
    }
}

/// It braces for a hard landing, and gets up after a tumble.
void bot_keep_footing(const Bot *bot, Intent *intent) {
    const Mover *mover = &bot->player->mover;
    if (mover->lingers && mover_is_lying(mover))
        intent->buttons |= mover->is_face_up && bot->arena->world.tick % 2 ? BUTTON_JUMP : BUTTON_CROUCH;
    if (mover_is_upright(mover) && !mover->is_braced && mover->velocity.y < -5.5f) {
        intent->move = v3_scale(v3_unit(v3_level(mover->velocity)), -1);
        intent->buttons = mover->held_jump ? 0 : BUTTON_JUMP;
    }
    if (player_swims(bot->arena, bot->player)) { // Its paths are for walking, so it just swims for its goal.
        intent->look = v3_toward(mover->position, goal_point(bot->arena, bot->brain->goal));
        intent->move = v3_length(intent->move) > 0 ? intent->move : v3_level(intent->look);
    }
    if (mover->stance == STANCE_CLIMB)
        intent->move = v3_from_angles(mover->heading, 0);
    // The drop from a jump or a ledge would turn a stagger into a tumble.
    if (mover->stagger_ticks > 0)
        intent->buttons &= ~(unsigned)(BUTTON_SPRINT | BUTTON_JUMP);
}

/// When its path has got it nowhere for a while, it tries something else for a moment: any way out, and a jump.
void bot_wriggle(const Bot *bot, Intent *intent) {
    const Player *self = bot->player;
    int stuck = bot->brain->stuck_ticks, bout = stuck / WRIGGLE_PERIOD;
    if (self->tether.is_tied && (bout > 0 || bot->brain->in_haste)) {
        intent->slot = SLOT_PRIMARY;
        intent->buttons |= self->old_buttons & BUTTON_ALT ? 0 : BUTTON_ALT;
    }
    if (bout == 0 || stuck % WRIGGLE_PERIOD > WRIGGLE_TICKS || (intent->is_working && bout % 2))
        return;
    FrayRandom random = {(uint64_t)(bot->arena->world.tick - stuck % WRIGGLE_PERIOD) << 8 | (uint32_t)self->id};
    Vec3 way = cell_as_vector(axis_toward(fray_random_direction(&random)));
    *intent = (Intent){way, way, stuck % (WRIGGLE_TICKS / 2) == 0 ? BUTTON_JUMP : 0, .slot = intent->slot};
    bot->brain->wants_path = true;
}

void bot_follow_path(const Bot *bot, Intent *intent) {
    Brain *brain = bot->brain;
    const Mover *mover = &bot->player->mover;
    brain->stroll_ticks--;
    brain->ticks_on_step++;
    advance(bot);
    if (brain->next >= brain->path.count) {
        brain->wants_path |= brain->ticks_on_step > TICK_HZ / 4;
        if (brain->goal.base == NOBODY && v3_distance(cell_floor(brain->goal.cell), mover->position) < STRAY_M)
            bot_stand_in(bot, brain->goal.cell, intent);
        return;
    }
    FrayCell from = brain->path.cells[brain->next - 1], to = brain->path.cells[brain->next], obstacle;
    bool is_upright = from.x == to.x && from.z == to.z;
    intent->is_working = true;
    if (find_obstacle(bot, from, to, &obstacle)) {
        dig(bot, from, obstacle, intent);
    } else if (!has_floor(bot, to) && bot->player->strain && to.y >= from.y && (to.x == from.x || to.z == from.z)) {
        sprout(bot, from, to, intent);
    } else if (!has_floor(bot, to) && is_upright && to.y > from.y) {
        climb(bot, from, intent);
    } else if (!has_floor(bot, to) && to.y == from.y && (to.x == from.x || to.z == from.z)) {
        bridge(bot, from, to, intent);
    } else {
        intent->is_working = false;
        run(bot, intent);
    }
    Vec3 offset = v3_sub(mover->position, cell_floor(from));
    bool has_strayed = v3_length(v3_level(offset)) > STRAY_M ||
                       (mover->grounded && intent->is_working && fabsf(offset.y) > 1.5f * FRAY_BLOCK_M) ||
                       (intent->is_working && !has_floor(bot, from));
    bool is_stuck = brain->ticks_on_step > (intent->is_working ? WORK_PATIENCE : WALK_PATIENCE);
    bool is_nearly_done = brain->path.count > 2 * LOOK_AHEAD && brain->next + LOOK_AHEAD >= brain->path.count;
    brain->wants_path |= has_strayed || is_stuck || (is_nearly_done && !intent->is_working);
}
