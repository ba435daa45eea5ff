// How a bot carries out the director's commands. Each has a place to be, something to do there, and an end.
#include "arena/bots/brain.h"

#include "arena/weapons/aim.h"
#include "arena/weapons/blades.h"

#define LURK_S 15.0f
#define RETRY_S 60.0f
#define PAUSE_S 8.0f
#define ARRIVED_M 1.2f

enum { REPAIRED_BLOCKS = 20, DESTROYED_BLOCKS = 80 };

bool task_is_on(const Bot *bot) {
    return bot->brain->task.is_given && bot->arena->world.tick >= bot->brain->task.start_tick;
}

Task task_to_man(const Bot *bot, const Work *bridge) {
    FrayCell middle = cell_along(bridge->from, work_way(bridge), work_length(bridge) / 2);
    middle.y++;
    return (Task){.kind = TASK_CAMP,
                  .work = *bridge,
                  .place = middle,
                  .watched = cell_floor(bot->arena->layout.bases[!bot->player->team].flag),
                  .lobs = true};
}

static void end(const Bot *bot, bool is_finished) {
    Task *task = &bot->brain->task, ended = *task;
    int now = bot->arena->world.tick;
    bot->director->finished[task->kind] += is_finished;
    if (!is_finished && task->planned != NOBODY)
        bot->director->rested_ticks[task->planned] = now + ticks_in(RETRY_S);
    bot->brain->free_tick = now + ticks_in(task->kind == TASK_REPAIR && !bot->brain->is_guard ? RETRY_S
                                           : is_finished                                      ? 0
                                                                                              : PAUSE_S);
    *task = (Task){0};
    if (!is_finished || ended.kind != TASK_BRIDGE)
        return;
    *task = task_to_man(bot, &ended.work);
    task->is_given = true;
    task->planned = ended.planned;
    task->deadline_tick = now + ticks_in(3 * LURK_S);
}

Slot bot_flower_slot(const Player *player) {
    Slot slot = 0;
    while (slot < SLOTS &&
           fixture_defs[weapon_defs[player->carried[slot]].attacks[ATTACK_FIRE].fixture].sort != SORT_FLOWER)
        slot++;
    return slot;
}

static bool has_planted(const Bot *bot) {
    FOR_EACH_FIXTURE (const Fixture, fixture, bot->arena) {
        if (fixture->owner == bot->player->id && fixture_defs[fixture->kind].sort == SORT_FLOWER &&
            v3_distance(fixture->position, cell_floor(bot->brain->task.place)) < 4)
            return true;
    }
    return false;
}

/// The nearest top of what is left of the enemy's zone, a few blocks in from wherever the bot is.
static bool find_zone_block(const Bot *bot, FrayCell *block) {
    const Footprint *footprint = &bot->arena->match.footprints[!bot->player->team];
    FrayZone zone = footprint->zone;
    int margin = weapon_is_for_sieges((WeaponId)bot->player->carried[SLOT_SECONDARY]) && bot->player->mp > 40 ? 4 : 0;
    float least = INFINITY;
    for (int z = zone.z0 + margin; z <= zone.z1 - margin; z++)
        for (int x = zone.x0 + margin; x <= zone.x1 - margin; x++) {
            Column left = footprint_column(footprint, x, z) & grid_column(bot_terrain(bot), x, z);
            FrayCell top = {x, column_height(left) - 1, z};
            float distance_m = v3_distance(cell_centre(top), mover_eye(&bot->player->mover));
            if (left && distance_m < least &&
                !cell_equal(cell_add(top, (FrayCell){0, 1, 0}), mover_cell(&bot->player->mover))) {
                least = distance_m;
                *block = top;
            }
        }
    return least < INFINITY;
}

static bool goal_to_destroy(const Bot *bot, Goal *goal) {
    Task *task = &bot->brain->task;
    uint32_t destroyed = bot->player->record.destroyed - task->blocks_before;
    bool is_there =
        task->is_for_zone ? find_zone_block(bot, &task->place) : fray_grid_is_solid(bot_terrain(bot), task->place);
    if (!is_there || destroyed >= DESTROYED_BLOCKS) {
        end(bot, destroyed > 0);
        return false;
    }
    FrayCell beside =
        cell_along(task->place, axis_toward(v3_sub(bot->player->mover.position, cell_floor(task->place))), 1);
    beside.y = layout_floor(&bot->arena->layout, bot_terrain(bot), beside.x, beside.z);
    bool is_far = task->is_for_zone && bot_distance_m(bot, cell_floor(beside)) > 12;
    *goal = is_far ? (Goal){.base = !bot->player->team} : (Goal){NOBODY, .cell = beside};
    return true;
}

/// It goes to the mouth first, and then straight on.
static bool goal_to_tunnel(const Bot *bot, Goal *goal) {
    Task *task = &bot->brain->task;
    FrayCell way = work_way(&task->work);
    if (!work_next_face(bot_terrain(bot), &task->work, &task->place)) {
        end(bot, bot->player->record.destroyed > task->blocks_before);
        return false;
    }
    bool is_at_face = bot_distance_m(bot, cell_floor(task->place)) < 3;
    *goal = (Goal){NOBODY, cell_along(task->place, way, is_at_face ? 0 : -1), .bores = is_at_face};
    return true;
}

static bool goal_to_repair(const Bot *bot, Goal *goal) {
    Task *task = &bot->brain->task;
    uint32_t placed = bot->player->record.placed - task->blocks_before;
    *goal = (Goal){NOBODY, .cell = mover_cell(&bot->player->mover)};
    task->has_stroke = masonry_find_gap(bot, &task->stroke.from);
    if (placed < REPAIRED_BLOCKS && (task->has_stroke || masonry_find_hole(bot, &goal->cell)))
        return true;
    end(bot, placed > 0);
    return false;
}

bool task_goal(const Bot *bot, Goal *goal) {
    Task *task = &bot->brain->task;
    if (task_is_on(bot) && bot->arena->world.tick > task->deadline_tick)
        end(bot, task->kind == TASK_REPAIR && bot->player->record.placed > task->blocks_before);
    if (!task_is_on(bot))
        return false;
    switch (task->kind) {
    case TASK_RAMP:
    case TASK_BRIDGE:
        if (work_is_done(bot_terrain(bot), &task->work)) {
            end(bot, bot->player->record.placed > task->blocks_before);
            return false;
        }
        *goal = (Goal){NOBODY, .cell = masonry_stand(bot)};
        return task->has_stroke;
    case TASK_TUNNEL:
        return goal_to_tunnel(bot, goal);
    case TASK_REPAIR:
        return goal_to_repair(bot, goal);
    case TASK_DESTROY:
        return goal_to_destroy(bot, goal);
    default:
        if (bot_distance_m(bot, cell_floor(task->place)) < 2 && mover_cell(&bot->player->mover).y < task->place.y &&
            task->kind == TASK_AMBUSH)
            task->place = mover_cell(&bot->player->mover); // A ladle makes a deeper pit than was asked for.
        *goal = (Goal){NOBODY, .cell = task->place};
        if (task->kind == TASK_AMBUSH && bot->player->class == CLASS_GARDENER ? has_planted(bot)
                                                                              : task->waited_ticks > ticks_in(LURK_S))
            end(bot, true);
        return task_is_on(bot);
    }
}

/// A fresh press, for what must be released between uses.
static unsigned press(const Bot *bot, unsigned button) {
    return bot->player->hands.spent_buttons & button ? 0 : button;
}

static Vec3 at_ground(float yaw) {
    return v3_from_angles(yaw, -35 * DEGREES);
}

/// A crater at home would only be in its own team's way.
static bool is_in_their_half(const Bot *bot) {
    const Base *bases = bot->arena->layout.bases;
    int team = bot->player->team;
    return bot_distance_m(bot, cell_floor(bases[!team].flag)) <
           0.7f * bot_distance_m(bot, cell_floor(bases[team].flag));
}

static void destroy(const Bot *bot, Intent *intent) {
    const Player *self = bot->player;
    WeaponId weapon = (WeaponId)self->carried[SLOT_SECONDARY];
    const AttackDef *attack = &weapon_defs[weapon].attacks[ATTACK_FIRE];
    Vec3 eye = mover_eye(&self->mover), target = cell_centre(bot->brain->task.place), look = v3_toward(eye, target);
    FrayHit hit;
    bool meets = fray_scene_trace(bot->arena->world.scene, eye, look, v3_distance(eye, target), &hit);
    float distance_m = v3_distance(eye, target);
    bool is_clear = meets && v3_distance(hit.point, target) < 4;
    bool is_in_range = weapon == WEAPON_NUKE_TOTEM ? distance_m < 3.5f && is_in_their_half(bot)
                       : weapon == WEAPON_BREACHER ? is_clear && distance_m < 9
                                                   : is_clear && hit.distance_m > 4 && distance_m < 32;
    if (weapon_is_for_sieges(weapon) && self->mp >= attack->mp &&
        (is_in_range || hands_are_doing(&self->hands, attack->effect))) {
        look = weapon == WEAPON_NUKE_TOTEM ? at_ground(v3_yaw(look) + floorf((float)self->life_ticks * TICK_S) * PI / 2)
                                           : look;
        *intent = (Intent){
            .look = look, .buttons_on_target = press(bot, BUTTON_FIRE), .slot = SLOT_SECONDARY, .is_working = true};
    } else if (meets && hit.distance_m < 1.2f + DIG_REACH_M && is_clear) {
        *intent = (Intent){.look = look, .buttons_on_target = BUTTON_FIRE, .slot = SLOT_MELEE, .is_working = true};
    }
}

/// A Wrecker keeps its Sparkburst charged, a Kunoichi hides, and a Gardener plants.
static void lie_in_wait(const Bot *bot, Intent *intent) {
    const Player *self = bot->player;
    Slot veil = self->carried[SLOT_PRIMARY] == WEAPON_INVISIBILITY ? SLOT_PRIMARY : SLOT_PREFAB_B;
    bool can_hide = (veil == SLOT_PRIMARY || self->carried[veil] == WEAPON_HENGE) && !self->guise.is_invisible &&
                    !self->guise.disguise.is_on;
    intent->buttons = BUTTON_CROUCH;
    if (self->class == CLASS_WRECKER) {
        intent->slot = SLOT_PRIMARY;
        intent->buttons |= self->hands.is_charging || self->hands.slot != SLOT_PRIMARY ? 0 : press(bot, BUTTON_ALT);
    } else if (self->class == CLASS_GARDENER && bot_flower_slot(self) < SLOTS) {
        *intent =
            (Intent){.look = at_ground(v3_yaw(intent->look) + floorf((float)bot->brain->task.waited_ticks * TICK_S)),
                     .buttons_on_target = press(bot, BUTTON_FIRE),
                     .slot = bot_flower_slot(self),
                     .is_working = true};
    } else if (can_hide) {
        intent->slot = veil;
        intent->buttons |= self->hands.slot == (int)veil ? press(bot, BUTTON_FIRE) : 0;
    }
}

bool task_act(const Bot *bot, float enemy_m, Intent *intent) {
    Task *task = &bot->brain->task;
    const Player *self = bot->player;
    bool is_under_fire = self->last_attacker != NOBODY && bot->arena->world.tick - self->last_hurt_tick < TICK_HZ;
    if (!task_is_on(bot) || bot->brain->in_haste)
        return false;
    if (task->kind == TASK_CAMP || task->kind == TASK_AMBUSH) {
        if (bot_distance_m(bot, cell_floor(task->place)) > ARRIVED_M || intent->is_working)
            return false;
        task->waited_ticks++;
        intent->look = v3_toward(mover_eye(&self->mover), v3_above(task->watched, 1));
        bool is_sprung = task->kind == TASK_CAMP || is_under_fire || enemy_m < 5.5f;
        if (!is_sprung)
            lie_in_wait(bot, intent);
        return !is_sprung;
    }
    if (enemy_m < (task->kind == TASK_DESTROY ? 3 : is_under_fire ? INFINITY : 14))
        return false;
    if (task->kind == TASK_DESTROY)
        destroy(bot, intent);
    else if (task->kind == TASK_REPAIR && task->has_stroke)
        masonry_click(bot, task->stroke.from, intent);
    else if (task->kind == TASK_RAMP || task->kind == TASK_BRIDGE)
        masonry_lay(bot, intent);
    return intent->is_working;
}
