// A bot's reflexes with all that is not a weapon: it plants, mends, hides and flies when the moment suggests it.
#include "arena/bots/brain.h"

#include "arena/fixtures/planting.h"
#include "arena/weapons/aim.h"

#define PATIENT_M 9.0f
#define PLANTING_M 2.4f
#define CASTING_S 2.0f ///< Beyond its charge, after which it gives up.
#define PAUSE_S 2.5f
#define TAKE_OFF_MP 80.0f
#define LANDING_MP 35.0f
#define FLIGHT_WORTH_M 35.0f
#define CRUISE_M 5.0f

/// The nearest ally in sight who is worth following. The wounded seem nearer.
static const Player *find_patient(const Bot *bot) {
    const Player *self = bot->player, *best = NULL;
    float least = INFINITY;
    FOR_EACH_PLAYER (const Player, other, bot->arena) {
        float distance_m = v3_distance(other->mover.position, self->mover.position);
        float rank = distance_m * other->hp / player_max_hp(other);
        if (other->team == self->team && other->class != self->class && player_is_alive(other) &&
            distance_m < PATIENT_M && rank < least &&
            aim_can_see(bot->arena, mover_eye(&self->mover), mover_chest(&other->mover))) {
            least = rank;
            best = other;
        }
    }
    return best;
}

static bool is_hurt(const Player *player) {
    return player->hp < player_max_hp(player) * 0.5f;
}

/// Whether an attack suits the moment, and which way to look for it.
static bool suits(const Bot *bot, const AttackDef *attack, float enemy_m, Vec3 *look) {
    const Player *self = bot->player, *patient = &bot->arena->players[self->tether.ally];
    bool is_under_fire = self->last_attacker != NOBODY && bot->arena->world.tick - self->last_hurt_tick < TICK_HZ;
    switch (attack->effect) {
    case EFFECT_ATTACH:
        *look = v3_from_angles(self->command.yaw, -atan2f(mover_eye(&(Mover){0}).y, PLANTING_M));
        return attack->fixture != FIXTURE_NUKE_TOTEM && self->mover.grounded && enemy_m > 8 &&
               (enemy_m < 30 || v3_distance(self->mover.position, bot->arena->match.flags[self->team].drop.position) <
                                    10 * (float)bot->brain->is_guard);
    case EFFECT_TETHER:
        patient = self->tether.is_tied || enemy_m < 6 ? NULL : find_patient(bot);
        *look = patient ? v3_toward(mover_eye(&self->mover), mover_chest(&patient->mover)) : *look;
        return patient;
    case EFFECT_BOOST:
        return self->tether.boosts == 0 && self->mp > 20 &&
               (is_hurt(self) || (self->tether.is_tied && is_hurt(patient)));
    case EFFECT_AIRLIFT: // Other bots would not know what to do with it.
        return self->tether.is_tied && patient->control != CONTROL_BOT;
    case EFFECT_SHIELD:
        return self->mover.flight == FLIGHT_HOVER && enemy_m < 40 && (is_under_fire || self->hands.is_charging);
    case EFFECT_VEIL:
        return !self->guise.is_invisible && self->mp > 30 && enemy_m > 8 && enemy_m < 40;
    case EFFECT_DISGUISE:
        return !self->guise.disguise.is_on && enemy_m == INFINITY;
    case EFFECT_TELEPORT:
        return is_under_fire && self->hp < player_max_hp(self) * 0.3f;
    default:
        return false;
    }
}

static bool is_at_hand(const Bot *bot, Slot slot, float enemy_m, Vec3 *look) {
    const Player *self = bot->player;
    const AttackDef *attack = &weapon_defs[self->carried[slot]].attacks[ATTACK_FIRE];
    return attack->trigger != TRIGGER_NONE && self->hands.clock >= self->hands.ready_ticks[self->carried[slot]] &&
           self->mp >= attack_cost(attack, bot->arena->rules->mana_damage) && suits(bot, attack, enemy_m, look);
}

void bot_cast(const Bot *bot, Intent *intent) {
    Brain *brain = bot->brain;
    const Player *self = bot->player;
    int now = bot->arena->world.tick;
    const Mover *enemy = brain->enemy == NOBODY ? NULL : &bot->arena->players[brain->enemy].mover;
    float enemy_m = enemy ? v3_distance(enemy->position, self->mover.position) : INFINITY;
    Vec3 look = enemy ? v3_toward(mover_eye(&self->mover), mover_chest(enemy)) : v3(0, 0, 0);
    if (brain->in_haste || intent->is_working || (brain->casting_ticks == 0 && now < brain->spell_tick)) {
        brain->casting_ticks = 0;
        return;
    }
    for (Slot slot = 0; slot < SLOTS && brain->casting_ticks == 0; slot++)
        if (is_at_hand(bot, slot, enemy_m, &(Vec3){0})) {
            brain->spell = slot;
            brain->casting_ticks =
                ticks_in(CASTING_S + 2 * weapon_defs[self->carried[slot]].attacks[ATTACK_FIRE].charge_s);
        }
    bool has_cast = self->hands.slot == (int)brain->spell && self->hands.attack_tick == now - 1;
    if (brain->casting_ticks == 0 || --brain->casting_ticks == 0 || has_cast ||
        !is_at_hand(bot, brain->spell, enemy_m, &look)) {
        brain->casting_ticks = 0;
        brain->spell_tick = now + ticks_in(fray_random_float(&bot->arena->world.random, 0.2f, PAUSE_S));
        return;
    }
    const AttackDef *attack = &weapon_defs[self->carried[brain->spell]].attacks[ATTACK_FIRE];
    bool is_ready = self->hands.slot == (int)brain->spell && !(self->hands.spent_buttons & BUTTON_FIRE);
    intent->slot = brain->spell;
    intent->look = look;
    intent->buttons &= ~(unsigned)(BUTTON_FIRE | BUTTON_SPRINT);
    intent->buttons_on_target = is_ready ? BUTTON_FIRE : 0;
    intent->buttons |= is_ready && self->hands.is_charging ? BUTTON_FIRE : 0;
    if (attack->effect == EFFECT_ATTACH)
        intent->move = v3(0, 0, 0);
}

static float ground_m(const Bot *bot, Vec3 point) {
    FrayCell cell = cell_at(point);
    return (float)fray_grid_height(world_terrain(&bot->arena->world), cell.x, cell.z) * FRAY_BLOCK_M;
}

/// It flies far when it has the mana, and to keep up with whoever tows it. It comes down anywhere but in the sea.
void bot_fly(const Bot *bot, Intent *intent) {
    const Player *self = bot->player;
    const Mover *mover = &self->mover;
    Vec3 target = goal_point(bot->arena, bot->brain->goal);
    Vec3 way = v3_unit(v3_level(v3_sub(target, mover->position)));
    float distance_m = v3_length(v3_level(v3_sub(target, mover->position))), below_m = ground_m(bot, mover->position);
    bool is_worth_it =
        player_def(self)->has_wings && !is_laden(bot->arena, self) && !bot->arena->layout.roof_y &&
        !self->tether.is_tied && bot->brain->casting_ticks == 0 &&
        (mover->flight ? self->mp > LANDING_MP && distance_m > 14
                       : self->mp > TAKE_OFF_MP && distance_m > FLIGHT_WORTH_M && below_m < mover->position.y + 0.1f);
    if (!mover->flight) {
        bool recovers = mover->stance == STANCE_TUMBLE && player_def(self)->has_wings;
        if ((is_worth_it && !intent->is_working && mover->stance == STANCE_STAND) || recovers)
            intent->buttons =
                (intent->buttons & ~(unsigned)BUTTON_JUMP) | (self->old_buttons & BUTTON_JUMP ? 0 : BUTTON_JUMP);
        else if (!mover->grounded && !mover->held_jump &&
                 (player_def(self)->has_wings || self->perks & PERK_LEVITATION))
            intent->buttons &= ~(unsigned)BUTTON_JUMP;
        return;
    }
    float floor_m = below_m;
    for (int step = 1; step <= 5; step++)
        floor_m = max_float(floor_m, ground_m(bot, v3_along(mover->position, way, 3.0f * (float)step)));
    float rise_m = floor_m + CRUISE_M - mover->position.y;
    bool is_towed = v3_length(self->tether.tow) > 0, is_over_sea = is_in_sea(v3(0, below_m, 0));
    intent->move = way;
    intent->buttons &= ~(unsigned)(BUTTON_JUMP | BUTTON_CROUCH | BUTTON_SPRINT);
    bot->brain->wants_path = true;
    if (mover->flight == FLIGHT_DIVE) {
        intent->move = v3(0, 0, 0);
        intent->buttons |= BUTTON_JUMP;
    } else if (is_worth_it && rise_m < CRUISE_M * 0.6f) {
        *intent = (Intent){.look = v3_unit(v3_above(way, clamp(rise_m / 8, -0.3f, 0.6f))),
                           .buttons = BUTTON_SPRINT,
                           .slot = intent->slot};
        intent->move = v3_from_angles(self->command.yaw, 0);
    } else if (is_worth_it) {
        intent->buttons |= BUTTON_JUMP;
    } else if (!is_over_sea && !is_towed && !hands_are_doing(&self->hands, EFFECT_SHIELD)) {
        intent->buttons |= self->old_buttons & BUTTON_CROUCH && player_def(self)->has_wings ? 0 : BUTTON_CROUCH;
    }
}
