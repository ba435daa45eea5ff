// How a bot fights: it sees, waits a moment, and uses whatever it can pay for at that range.
#include "arena/bots/brain.h"

#include "arena/weapons/aim.h"

#define SIGHT_M 42.0f
#define HEARING_M 10.0f
#define SIEGE_M 14.0f
#define WEEDING_M 30.0f
#define BRAWL_M 7.0f
#define WALL_PAUSE_S 40.0f

/// A shambler is stupid on purpose.
static const SkillDef *skill_of(const Bot *bot) {
    return &skill_defs[bot->player->strain == STRAIN_SHAMBLER ? SKILL_EASY : bot->arena->rules->bot_skill];
}

static bool notices(const Bot *bot, const Player *other) {
    const Player *self = bot->player;
    Vec3 eye = mover_eye(&self->mover), offset = v3_sub(mover_chest(&other->mover), eye);
    int id = other->id;
    bool is_known = id == bot->brain->enemy || id == self->last_attacker ||
                    (v3_length(offset) < HEARING_M && !other->guise.treads_softly);
    return (is_known || v3_dot(v3_unit(offset), command_aim(&self->command)) > 0.2f) &&
           guise_is_plain_to(other, self->team) && aim_can_see(bot->arena, eye, mover_chest(&other->mover));
}

/// The nearest plant that would shoot at it.
static int find_weed(const Bot *bot) {
    Vec3 eye = mover_eye(&bot->player->mover);
    int best = NOBODY;
    float least_m = WEEDING_M;
    FOR_EACH_FIXTURE (const Fixture, plant, bot->arena) {
        float distance_m = v3_distance(plant->position, eye), sight_m = fixture_defs[plant->kind].sight_m;
        if (plant->team != bot->player->team && distance_m < min_float(least_m, 1.7f * sight_m) &&
            aim_can_see(bot->arena, eye, plant_head(plant))) {
            least_m = distance_m;
            best = (int)(plant - bot->arena->fixtures);
        }
    }
    return best;
}

void bot_look_for_enemy(const Bot *bot) {
    Brain *brain = bot->brain;
    FrayRandom *random = &bot->arena->world.random;
    int best = NOBODY;
    float least = INFINITY;
    FOR_EACH_PLAYER (const Player, other, bot->arena) {
        if (other->team == bot->player->team || !player_is_alive(other) || other->invulnerable_ticks > TICK_HZ)
            continue;
        int id = other->id;
        float distance = v3_distance(other->mover.position, bot->player->mover.position);
        float rank = distance * (is_laden(bot->arena, other) ? 0.3f : 1) * (id == brain->enemy ? 0.6f : 1);
        if (distance < SIGHT_M && rank < least && notices(bot, other)) {
            least = rank;
            best = id;
        }
    }
    brain->enemy_ticks = best == brain->enemy ? brain->enemy_ticks : 0;
    brain->enemy = best;
    brain->weed = find_weed(bot);
    if (best != NOBODY)
        brain->enemy_velocity = v3_level(bot->arena->players[best].mover.velocity);
    brain->aim_error = v3_scale(fray_random_direction(random), skill_of(bot)->aim_error_deg * DEGREES);
    brain->strafe *= fray_random_chance(random, brain->in_haste ? 0.7f : 0.2f) ? -1 : 1;
}

static const AttackDef *attack_in(const Player *player, Slot slot) {
    return &weapon_defs[player->carried[slot]].attacks[ATTACK_FIRE];
}

/// Slow shots are for nearer targets, and none is for where its own splash would reach.
static bool suits(const Bot *bot, Slot slot, float distance_m) {
    const AttackDef *attack = attack_in(bot->player, slot);
    const ShotDef *shot = &shot_defs[attack->shot];
    float cost = attack_cost(attack, bot->arena->rules->mana_damage);
    float reserve = bot->player->hands.slot == (int)slot && bot->player->hands.is_charging ? 0 : 15;
    return attack_is_violent(attack) && (!shot->is_siege || bot->player->strain) &&
           bot->player->mp >= max_float(cost, reserve) && distance_m > 2 * shot->splash_m &&
           distance_m < min_float(attack->range_m, attack_speed_mps(attack)) * 0.9f;
}

static Slot choose_slot(const Bot *bot, float distance_m) {
    const Hands *hands = &bot->player->hands;
    if (hands_are_doing(hands, EFFECT_SHOOT) && hands->slot <= SLOT_SECONDARY && distance_m > 2 &&
        hands->charge_ticks < 5 * TICK_HZ)
        return (Slot)hands->slot;
    // Each favours one of its two weapons for a life.
    Slot first = (bot->player->lives + bot->player->id) % 2 ? SLOT_PRIMARY : SLOT_SECONDARY;
    for (Slot slot = 0; bot->brain->task.lobs && slot <= SLOT_SECONDARY; slot++)
        first = shot_defs[attack_in(bot->player, slot)->shot].splash_m > 0 ? slot : first;
    Slot second = first == SLOT_PRIMARY ? SLOT_SECONDARY : SLOT_PRIMARY;
    if (distance_m < 2.5f || bot->player->guise.is_invisible)
        return SLOT_MELEE;
    return suits(bot, first, distance_m) ? first : suits(bot, second, distance_m) ? second : SLOT_MELEE;
}

static bool is_safe_step(const Bot *bot, Vec3 direction) {
    FrayCell ahead = cell_at(v3_along(v3_above(bot->player->mover.position, 0.01f), direction, 1.1f));
    Column ground = grid_column(world_terrain(&bot->arena->world), ahead.x, ahead.z);
    return ground & column_span_clipped(max_int(ahead.y - 3, 1), ahead.y + 1);
}

static void shoot(const Bot *bot, Vec3 target, Slot slot, float distance_m, Intent *intent) {
    const AttackDef *attack = attack_in(bot->player, slot);
    const Hands *hands = &bot->player->hands;
    Vec3 eye = mover_eye(&bot->player->mover);
    Vec3 aim = attack->arc_m > 0 ? aim_lob(eye, target, attack_speed_mps(attack)) : v3_toward(eye, target);
    bool waits_for_release = attack->trigger == TRIGGER_HOLD || attack->trigger == TRIGGER_RELEASE;
    bool has_enough =
        hands->is_charging && (attack->trigger == TRIGGER_STACK
                                   ? hands->stacks >= 2
                                   : waits_for_release && hands_charge(hands) >= (attack->pays_by_charge ? 0.4f : 1));
    Vec3 aside = v3_scale(v3_right_of(v3_yaw(aim)), bot->brain->strafe);
    Vec3 move = intent->is_working ? v3(0, 0, 0) : intent->move;
    if (!bot->brain->in_haste && distance_m < 16 && !bot->brain->task.waited_ticks &&
        !is_laden(bot->arena, bot->player))
        move = is_safe_step(bot, aside) ? aside : v3(0, 0, 0);
    *intent = (Intent){.move = move, .look = v3_unit(v3_add(aim, bot->brain->aim_error)), .slot = slot};
    *(bot->player->hands.is_charging ? &intent->buttons : &intent->buttons_on_target) = has_enough ? 0 : BUTTON_FIRE;
}

/// Ahead of them, and at their feet with what bursts.
static Vec3 lead(const Bot *bot, const Player *enemy, Slot slot, float distance_m) {
    const AttackDef *attack = attack_in(bot->player, slot);
    Vec3 target =
        shot_defs[attack->shot].splash_m > 0 ? v3_above(enemy->mover.position, 0.3f) : mover_chest(&enemy->mover);
    return v3_along(target, bot->brain->enemy_velocity, distance_m / attack_speed_mps(attack));
}

/// It shoots a plant from where it stands, or else cuts it down if it is near. Returns whether it does either.
static bool weed(const Bot *bot, const Player *enemy, Intent *intent) {
    const Fixture *plant = &bot->arena->fixtures[max_int(bot->brain->weed, 0)];
    Vec3 eye = mover_eye(&bot->player->mover), head = plant_head(plant), toward = v3_unit(v3_level(v3_sub(head, eye)));
    float distance_m = v3_distance(eye, head);
    if (bot->brain->weed == NOBODY || !fixture_is_plant(plant) || carries_flag(bot->arena, bot->player) ||
        !guise_is_plain_to(bot->player, plant->team) ||
        (enemy && v3_distance(enemy->mover.position, eye) < distance_m / 2))
        return false;
    Slot slot = choose_slot(bot, distance_m);
    if (slot != SLOT_MELEE && shot_defs[attack_in(bot->player, slot)->shot].landing <= LANDING_BURST) {
        intent->move = v3(0, 0, 0);
        shoot(bot, head, slot, INFINITY, intent);
        intent->look = v3_unit(v3_along(intent->look, bot->brain->aim_error, -0.7f)); // It keeps still to be aimed at.
    } else if (distance_m < BRAWL_M && is_safe_step(bot, toward)) {
        *intent = (Intent){distance_m > 1.4f ? toward : v3(0, 0, 0), v3_toward(eye, head), BUTTON_SPRINT,
                           distance_m < 2 ? BUTTON_FIRE : 0, .slot = SLOT_MELEE};
    } else {
        return false;
    }
    return true;
}

/// The same for the enemy's heart.
static bool besiege(const Bot *bot, const Player *enemy, Intent *intent) {
    int team = !bot->player->team;
    if (bot->arena->match.hearts[team].hp <= 0 || bot->brain->in_haste ||
        (enemy && bot_distance_m(bot, enemy->mover.position) < 4))
        return false;
    FrayBox box = box_of_cells(heart_box(bot->arena, team));
    Vec3 eye = mover_eye(&bot->player->mover), face = box_nearest(box, eye), aim = v3_lerp(face, box_middle(box), 0.3f);
    float distance_m = v3_distance(eye, face);
    if (distance_m > SIEGE_M || !world_is_in_sight(&bot->arena->world, eye, v3_lerp(face, eye, 0.05f)))
        return false;
    Slot slot = choose_slot(bot, distance_m);
    if (slot != SLOT_MELEE && shot_defs[attack_in(bot->player, slot)->shot].to_blocks >= 10)
        shoot(bot, aim, slot, INFINITY, intent);
    else if (distance_m < BRAWL_M)
        *intent = (Intent){distance_m > 1 ? v3_unit(v3_level(v3_sub(face, eye))) : v3(0, 0, 0),
                           v3_toward(eye, aim),
                           0,
                           distance_m < 2 ? BUTTON_FIRE : 0,
                           SLOT_MELEE,
                           .is_working = true};
    else
        return false;
    return true;
}

static void brawl(const Bot *bot, const Player *enemy, float distance_m, Intent *intent) {
    Vec3 aim = v3_toward(mover_eye(&bot->player->mover), mover_chest(&enemy->mover)), toward = v3_unit(v3_level(aim));
    *intent = (Intent){.move = distance_m > 1.1f && is_safe_step(bot, toward) ? toward : v3(0, 0, 0),
                       .look = v3_unit(v3_add(aim, bot->brain->aim_error)),
                       .buttons = distance_m > 2 ? BUTTON_SPRINT : 0,
                       .slot = SLOT_MELEE};
    if (distance_m < attack_in(bot->player, SLOT_MELEE)->range_m + 0.5f)
        intent->buttons_on_target = BUTTON_FIRE;
    const AttackDef *rush = &weapon_defs[bot->player->carried[SLOT_MELEE]].attacks[ATTACK_ALT];
    if (rush->effect == EFFECT_RUSH && intent->buttons_on_target == 0 && bot->player->mp >= rush->mp &&
        distance_m < rush->rush * FULL_SPEED_MPS * rush->charge_s && is_safe_step(bot, toward) &&
        v3_length(bot->player->mover.velocity) >= rush->least_speed * FULL_SPEED_MPS)
        intent->buttons_on_target = BUTTON_ALT;
    if (distance_m < 1.3f &&
        fray_random_chance(&bot->arena->world.random, enemy->mover.stagger_ticks > 0 ? 0.1f : 0.02f))
        intent->buttons_on_target |= BUTTON_KICK;
}

/// Under fire that it cannot answer, it puts up a wall.
static void take_cover(const Bot *bot, const Player *enemy, Intent *intent) {
    const Player *self = bot->player;
    int now = bot->arena->world.tick;
    if (self->hands.slot == SLOT_PREFAB_A && self->hands.is_charging)
        bot->brain->wall_tick = now + ticks_in(WALL_PAUSE_S);
    if (self->carried[SLOT_PREFAB_A] != WEAPON_WALL && self->carried[SLOT_PREFAB_A] != WEAPON_BATTLEMENT)
        return;
    if (now < bot->brain->wall_tick || self->last_attacker == NOBODY || now - self->last_hurt_tick > TICK_HZ)
        return;
    float yaw = v3_yaw(v3_sub(enemy->mover.position, self->mover.position));
    *intent =
        (Intent){.look = v3_from_angles(yaw, -35 * DEGREES), .buttons_on_target = BUTTON_FIRE, .slot = SLOT_PREFAB_A};
}

/// Running from fire, it swerves as far as a sprint allows.
static void weave(const Bot *bot, Intent *intent) {
    Vec3 swerved = v3_from_angles(v3_yaw(intent->move) + bot->brain->strafe * 22 * DEGREES, 0);
    if (!(intent->buttons & BUTTON_SPRINT) || !is_safe_step(bot, swerved))
        return;
    intent->look = intent->move;
    intent->move = swerved;
}

void bot_fight(const Bot *bot, Intent *intent) {
    Brain *brain = bot->brain;
    const Player *enemy = brain->enemy == NOBODY ? NULL : &bot->arena->players[brain->enemy];
    if (!intent->is_working && intent->slot > SLOT_MELEE && brain->ticks_on_step > TICK_HZ / 2)
        intent->slot = SLOT_PRIMARY;
    if (besiege(bot, enemy, intent) || weed(bot, enemy, intent) || !enemy || !player_is_alive(enemy) ||
        ++brain->enemy_ticks < ticks_in(skill_of(bot)->reaction_s))
        return;
    bool is_moving = v3_length(v3_level(bot->player->mover.velocity)) > 1 || intent->is_working;
    if (brain->in_haste && is_moving) {
        weave(bot, intent);
        return;
    }
    float distance_m = v3_distance(enemy->mover.position, bot->player->mover.position);
    Slot slot = choose_slot(bot, distance_m);
    bool is_level = fabsf(enemy->mover.position.y - bot->player->mover.position.y) < 1.5f;
    if (slot != SLOT_MELEE)
        shoot(bot, lead(bot, enemy, slot, distance_m), slot, distance_m, intent);
    else if (distance_m < (brain->in_haste ? 2 : BRAWL_M) && is_level)
        brawl(bot, enemy, distance_m, intent);
    else if (!brain->in_haste)
        take_cover(bot, enemy, intent);
}
