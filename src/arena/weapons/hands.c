// Triggers: from buttons to the moment when an attack goes off.
#include "arena/arena.h"

#include "arena/weapons/blades.h"
#include "arena/weapons/building.h"

#define STEERING_AGILITY 0.5f

/// What an effect does when its attack begins, which may refuse, and when it goes off.
static const struct {
    bool (*begin)(Arena *arena, Player *player);
    void (*go_off)(Arena *arena, Player *player, const AttackDef *attack);
} effects[] = {
    [EFFECT_SHOOT] = {NULL, shots_fire},
    [EFFECT_STRIKE] = {NULL, blade_strike},
    [EFFECT_SPIN] = {NULL, blade_spin},
    [EFFECT_CHOP] = {NULL, blade_chop},
    [EFFECT_LINE] = {building_begin_line, building_lay_line},
    [EFFECT_PREFAB] = {building_begin_prefab, building_raise_prefab},
};

static unsigned button_of(AttackSlot slot) {
    return slot == ATTACK_FIRE ? BUTTON_FIRE : BUTTON_ALT;
}

void hands_take(Player *player, WeaponId weapon) {
    Hands *hands = &player->hands;
    hands->weapon = weapon;
    hands->attack = ATTACK_FIRE;
    hands->switch_ticks = 0;
    hands->is_charging = hands->is_steering = false;
}

float hands_charge(const Hands *hands) {
    int needed = ticks_in(hands_attack(hands)->charge_s);
    return hands->is_charging && needed ? saturate((float)hands->charge_ticks / (float)needed) : 0;
}

void hands_hindrance(const Player *player, float *speed, float *agility) {
    const Hands *hands = &player->hands;
    *speed = hands->is_charging ? 1 - hands_attack(hands)->speed_loss : 1;
    *agility = hands->is_charging ? 1 - hands_attack(hands)->agility_loss : 1;
    *agility *= hands->is_steering ? STEERING_AGILITY : 1;
    if (player->mover.stance == STANCE_PRONE && (hands->is_charging || hands->is_steering))
        *speed = 0;
}

/// STANCE-3 and STANCE-5.
static bool are_busy(const Mover *mover) {
    return mover->stance == STANCE_CLIMB || mover->stance == STANCE_ROLL || mover->stance == STANCE_KIP ||
           (mover->stance == STANCE_SUPINE && v3_length(v3_level(mover->velocity)) > 0.05f);
}

bool hands_are_draining(const Player *player) {
    return hands_attack(&player->hands)->trigger == TRIGGER_STREAM && hands_charge(&player->hands) >= 1;
}

static bool can_pay(const Arena *arena, const Player *player, const AttackDef *attack) {
    return player->mp + 0.001f >= attack_cost(attack, arena->rules->mana_damage);
}

static void pay(const Arena *arena, Player *player, const AttackDef *attack) {
    player->mp = max_float(player->mp - attack_cost(attack, arena->rules->mana_damage), 0);
}

Event hands_attack_event(const Arena *arena, const Player *player) {
    const Hands *hands = &player->hands;
    int id = player_id(arena, player);
    return (Event){EVENT_ATTACK,
                   (int)hands->weapon,
                   id,
                   NOBODY,
                   mover_eye(&player->mover),
                   player_aim(player),
                   (float)hands->attack,
                   hands->stacks,
                   (hands->clock + 61 * id) & UINT8_MAX};
}

static void go_off(Arena *arena, Player *player, const AttackDef *attack) {
    Hands *hands = &player->hands;
    if (attack->trigger != TRIGGER_STACK)
        pay(arena, player, attack);
    hands->is_charging = attack->trigger == TRIGGER_STREAM;
    hands->attack_tick = arena->world.tick;
    hands->ready_ticks[hands->weapon] = hands->clock + ticks_in(attack->cooldown_s);
    hands->frozen_ticks = ticks_in(attack->freeze_s);
    world_emit(&arena->world, hands_attack_event(arena, player));
    effects[attack->effect].go_off(arena, player, attack);
    // A launch ends in an air cut, for those who carry a blade that has one.
    WeaponId melee = (WeaponId)player->loadout.weapons[SLOT_MELEE];
    if (attack->launch_mps > 0 && weapon_defs[melee].attacks[ATTACK_AIR_ALT].trigger != TRIGGER_NONE) {
        hands_take(player, melee);
        hands->spent_buttons = player->command.buttons;
    }
}

static void run_dry(Arena *arena, Player *player, AttackSlot slot) {
    player->hands.is_charging = false;
    player->hands.spent_buttons |= button_of(slot);
    arena_emit(arena, player, EVENT_DENIED, DENIED_MANA, 0);
}

static void stack(Arena *arena, Player *player, const AttackDef *attack, bool held, bool charged) {
    Hands *hands = &player->hands;
    if (charged) {
        pay(arena, player, attack);
        hands->stacks++;
        hands->charge_ticks = 0;
    }
    if (hands->stacks > 0 && (!held || hands->stacks == attack->count || !can_pay(arena, player, attack)))
        go_off(arena, player, attack);
    else if (charged)
        arena_emit(arena, player, EVENT_CHARGE, (int)hands->weapon, (float)hands->attack);
}

static void charge(Arena *arena, Player *player) {
    Hands *hands = &player->hands;
    const AttackDef *attack = hands_attack(hands);
    bool held = player->command.buttons & button_of(hands->attack);
    bool charged = ++hands->charge_ticks >= ticks_in(attack->charge_s);
    bool fires = charged;
    switch (attack->trigger) {
    case TRIGGER_STACK:
        stack(arena, player, attack, held, charged);
        return;
    case TRIGGER_SUSTAIN:
        hands->is_charging = held;
        break;
    case TRIGGER_STREAM:
        hands->is_charging = held;
        fires = held && charged && hands->clock >= hands->ready_ticks[hands->weapon];
        break;
    case TRIGGER_LANDING:
        fires = charged && player->mover.grounded;
        break;
    case TRIGGER_RELEASE:
        fires = !held;
        break;
    default:
        break;
    }
    if (fires && can_pay(arena, player, attack))
        go_off(arena, player, attack);
    else if (fires)
        run_dry(arena, player, hands->attack);
}

static void begin(Arena *arena, Player *player) {
    Hands *hands = &player->hands;
    const AttackDef *attacks = weapon_defs[hands->weapon].attacks;
    unsigned buttons = player->command.buttons & ~hands->spent_buttons;
    AttackSlot slot = buttons & BUTTON_FIRE ? ATTACK_FIRE : ATTACK_ALT;
    if (slot == ATTACK_ALT && !player->mover.grounded && attacks[ATTACK_AIR_ALT].trigger != TRIGGER_NONE)
        slot = ATTACK_AIR_ALT;
    const AttackDef *attack = &attacks[slot];
    if (!(buttons & button_of(slot)) || attack->trigger == TRIGGER_NONE ||
        hands->clock < hands->ready_ticks[hands->weapon])
        return;
    if (!can_pay(arena, player, attack)) {
        run_dry(arena, player, slot);
        return;
    }
    bool (*check)(Arena *, Player *) = effects[attack->effect].begin;
    bool allowed = !check || check(arena, player);
    if (!allowed || attack->effect == EFFECT_PREFAB) // One press, one prefab.
        hands->spent_buttons |= button_of(slot);
    if (!allowed)
        return;
    hands->is_charging = true;
    hands->attack = slot;
    hands->charge_ticks = hands->stacks = 0;
    arena_emit(arena, player, EVENT_CHARGE, (int)hands->weapon, (float)slot);
}

static bool can_cancel(const Hands *hands) {
    Trigger trigger = hands_attack(hands)->trigger;
    return !hands->is_charging || trigger == TRIGGER_SUSTAIN || trigger == TRIGGER_STREAM || trigger == TRIGGER_RELEASE;
}

void hands_tick(Arena *arena, Player *player) {
    Hands *hands = &player->hands;
    hands->clock++;
    hands->spent_buttons &= player->command.buttons;
    hands->is_steering &= (player->command.buttons & BUTTON_ALT) != 0;
    hands->charge_ticks *= hands->is_charging;
    if (hands->frozen_ticks > 0) {
        hands->frozen_ticks--;
        return;
    }
    if (player->command.slot != hands->slot && can_cancel(hands)) {
        hands->slot = player->command.slot;
        WeaponId wanted = (WeaponId)player->loadout.weapons[hands->slot];
        if (wanted != hands->weapon) {
            hands_take(player, wanted);
            hands->switch_ticks = ticks_in(SWITCH_S);
            arena_emit(arena, player, EVENT_SWITCH, (int)wanted, 0);
        }
    }
    bool is_busy = are_busy(&player->mover);
    hands->is_charging &= !is_busy;
    if (hands->is_charging)
        charge(arena, player);
    if (hands->switch_ticks > 0)
        hands->switch_ticks -= player->mover.stance != STANCE_PRONE || hands->clock % 2;
    else if (!is_busy && !hands->is_charging && !hands->is_steering && hands->frozen_ticks == 0)
        begin(arena, player);
}
