// Triggers: from buttons to the moment when an attack goes off.
#include "arena/arena.h"

#include "arena/fixtures/planting.h"
#include "arena/monsters.h"
#include "arena/spawn.h"
#include "arena/spells/shield.h"
#include "arena/weapons/blades.h"
#include "arena/weapons/building.h"

#define STEERING_AGILITY 0.5f

/// What an effect does when its attack begins, which may refuse; whether it can go on; and what it does at last.
static const struct {
    bool (*begin)(Arena *arena, Player *player, const AttackDef *attack);
    bool (*goes_on)(Arena *arena, Player *player, const AttackDef *attack);
    void (*go_off)(Arena *arena, Player *player, const AttackDef *attack);
} effects[EFFECTS] = {
    [EFFECT_SHOOT] = {NULL, NULL, shots_fire},
    [EFFECT_STRIKE] = {NULL, NULL, blade_strike},
    [EFFECT_SPIN] = {NULL, NULL, blade_spin},
    [EFFECT_CHOP] = {NULL, NULL, blade_chop},
    [EFFECT_RUSH] = {blade_begin_rush, blade_rushes_on, blade_end_rush},
    [EFFECT_LINE] = {building_begin_line, NULL, building_lay_line},
    [EFFECT_PREFAB] = {building_begin_prefab, NULL, building_raise_prefab},
    [EFFECT_RESKIN] = {building_can_reskin, NULL, building_reskin},
    [EFFECT_UNMARK] = {NULL, NULL, building_unmark},
    [EFFECT_ATTACH] = {planting_begin, planting_goes_on, planting_finish},
    [EFFECT_WATER] = {NULL, NULL, plants_water},
    [EFFECT_TETHER] = {tether_begin, tether_goes_on, tether_tie},
    [EFFECT_UNTETHER] = {NULL, NULL, tether_untie},
    [EFFECT_BOOST] = {tether_can_boost, NULL, tether_boost},
    [EFFECT_AIRLIFT] = {tether_can_airlift, tether_can_airlift, tether_airlift},
    [EFFECT_SHIELD] = {shield_begin, shield_holds, NULL},
    [EFFECT_VEIL] = {NULL, NULL, guise_veil},
    [EFFECT_DISGUISE] = {NULL, NULL, guise_disguise},
    [EFFECT_TELEPORT] = {spawn_can_teleport, spawn_can_teleport, spawn_teleport},
    [EFFECT_SPROUT] = {NULL, NULL, monster_sprout},
};

static unsigned button_of(AttackSlot slot) {
    return slot == ATTACK_FIRE || slot == ATTACK_MARKED_FIRE ? BUTTON_FIRE : BUTTON_ALT;
}

void hands_take(Player *player, WeaponId weapon) {
    Hands *hands = &player->hands;
    player->perks |= weapon_defs[weapon].perk;
    if (weapon_defs[weapon].perk)
        return;
    hands->weapon = weapon;
    hands->attack = ATTACK_FIRE;
    hands->switch_ticks = 0;
    hands->is_charging = hands->is_steering = hands->has_marker = false;
}

float hands_charge(const Hands *hands) {
    int needed = ticks_in(hands_attack(hands)->charge_s);
    return hands->is_charging && needed ? saturate((float)hands->charge_ticks / (float)needed) : 0;
}

static bool is_cooling(const Hands *hands) {
    return hands->clock < hands->ready_ticks[hands->weapon];
}

static bool is_under_way(const Hands *hands) {
    return hands->is_charging || (hands_attack(hands)->follows_through && is_cooling(hands));
}

bool hands_are_pinned(const Hands *hands) {
    return hands_attack(hands)->trigger == TRIGGER_GUARD && (hands->is_charging || is_cooling(hands));
}

void hands_hindrance(const Player *player, float *speed, float *agility) {
    const Hands *hands = &player->hands;
    *speed = is_under_way(hands) ? 1 - hands_attack(hands)->speed_loss : 1;
    *agility = is_under_way(hands) ? 1 - hands_attack(hands)->agility_loss : 1;
    *agility *= hands->is_steering ? STEERING_AGILITY : hands_are_doing(hands, EFFECT_RUSH) ? 0 : 1;
    if (player->mover.stance == STANCE_PRONE && (hands->is_charging || hands->is_steering))
        *speed = 0;
}

void hands_restrain(const Hands *hands, Command *command, float seconds) {
    const AttackDef *attack = hands_attack(hands);
    float most = (attack->sector_deg / 2 + attack->turn_deg_s * seconds) * DEGREES;
    if (most == 0 || !is_under_way(hands))
        return;
    command->yaw = wrap_angle(hands->yaw + clamp(wrap_angle(command->yaw - hands->yaw), -most, most));
    command->pitch = hands->pitch + clamp(command->pitch - hands->pitch, -most, most);
}

/// STANCE-3 and STANCE-5.
static bool are_busy(const Mover *mover) {
    return mover->stance == STANCE_CLIMB || mover->stance == STANCE_ROLL || mover->stance == STANCE_KIP ||
           (mover->stance == STANCE_SUPINE && v3_length(v3_level(mover->velocity)) > 0.05f);
}

bool hands_are_draining(const Player *player) {
    const Hands *hands = &player->hands;
    const AttackDef *attack = hands_attack(hands);
    bool is_charged = hands->charge_ticks >= ticks_in(attack->charge_s);
    return hands->is_charging &&
           (attack->trigger == TRIGGER_STREAM ? is_charged : attack->pays_by_charge && !is_charged);
}

static float cost_of(const Arena *arena, const Player *player, const AttackDef *attack) {
    return attack_cost(attack, arena->rules->mana_damage) * (attack->pays_by_charge ? hands_charge(&player->hands) : 1);
}

static bool can_pay(const Arena *arena, const Player *player, const AttackDef *attack) {
    return player->mp + 0.001f >= cost_of(arena, player, attack);
}

static void pay(const Arena *arena, Player *player, const AttackDef *attack) {
    player->mp = max_float(player->mp - cost_of(arena, player, attack), 0);
}

Event hands_attack_event(const Player *player) {
    const Hands *hands = &player->hands;
    const AttackDef *attack = hands_attack(hands);
    int id = player->id;
    return (Event){EVENT_ATTACK,
                   (int)hands->weapon,
                   id,
                   NOBODY,
                   mover_eye(&player->mover),
                   attack->ignores_sway ? player_look(player) : player_aim(player),
                   (float)hands->attack,
                   attack->haste_loss > 0 ? min_int(hands->charge_ticks / TICKS_A_DRAW, UINT8_MAX) : hands->stacks,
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
    if (attack->once || attack->trigger == TRIGGER_PRIME)
        hands->spent_buttons |= player->command.buttons & (BUTTON_FIRE | BUTTON_ALT);
    guise_note_action(arena, player, attack_is_violent(attack));
    world_emit(&arena->world, hands_attack_event(player));
    if (effects[attack->effect].go_off)
        effects[attack->effect].go_off(arena, player, attack);
    // A launch ends in an air cut, for those who carry a blade that has one.
    WeaponId melee = (WeaponId)player->carried[SLOT_MELEE];
    if (attack->launch_mps > 0 && weapon_defs[melee].attacks[ATTACK_AIR_ALT].trigger != TRIGGER_NONE) {
        hands_take(player, melee);
        hands->spent_buttons = player->command.buttons;
    }
}

static void give_up(Player *player) {
    player->hands.is_charging = false;
    player->hands.spent_buttons |= player->command.buttons & (BUTTON_FIRE | BUTTON_ALT);
}

void hands_break_guard(Arena *arena, Player *player) {
    if (player->hands.is_charging && hands_attack(&player->hands)->trigger == TRIGGER_GUARD)
        go_off(arena, player, hands_attack(&player->hands));
}

bool hands_deny(Arena *arena, const Player *player, Denial denial) {
    arena_emit(arena, player, EVENT_DENIED, (int)denial, 0);
    return false;
}

static void run_dry(Arena *arena, Player *player) {
    give_up(player);
    hands_deny(arena, player, DENIED_MANA);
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

/// Whether a charging attack goes off now. It may also stop charging.
static bool is_triggered(Arena *arena, Player *player, const AttackDef *attack, bool charged, bool goes_on) {
    Hands *hands = &player->hands;
    bool held = player->command.buttons & button_of(hands->attack);
    switch (attack->trigger) {
    case TRIGGER_STACK:
        stack(arena, player, attack, held, charged);
        return false;
    case TRIGGER_SUSTAIN:
        hands->is_charging = held && goes_on;
        return charged && goes_on;
    case TRIGGER_STREAM:
        hands->is_charging = held;
        return held && charged && !is_cooling(hands);
    case TRIGGER_LANDING:
        return charged && player->mover.grounded;
    case TRIGGER_RELEASE:
        return !held;
    case TRIGGER_HOLD:
        return charged && !held;
    case TRIGGER_PRIME:
        return charged && (player->command.buttons & BUTTON_FIRE);
    case TRIGGER_CONTACT:
        return charged || !goes_on;
    case TRIGGER_GUARD:
        return !held || !goes_on;
    default:
        hands->is_charging = goes_on;
        return charged && goes_on;
    }
}

static void charge(Arena *arena, Player *player) {
    Hands *hands = &player->hands;
    const AttackDef *attack = hands_attack(hands);
    bool charged = ++hands->charge_ticks >= ticks_in(attack->charge_s);
    hands->charge_ticks -= attack->pays_by_charge && !can_pay(arena, player, attack);
    if (attack->alt_cancels && player_pressed(player, BUTTON_ALT) && (charged || attack->trigger == TRIGGER_RELEASE)) {
        give_up(player);
        arena_emit(arena, player, EVENT_SWITCH, (int)hands->weapon, 0);
        return;
    }
    bool goes_on = !effects[attack->effect].goes_on || effects[attack->effect].goes_on(arena, player, attack);
    if (!is_triggered(arena, player, attack, charged, goes_on))
        return;
    if (can_pay(arena, player, attack))
        go_off(arena, player, attack);
    else
        run_dry(arena, player);
}

static AttackSlot attack_asked_for(const Player *player, unsigned buttons) {
    const AttackDef *attacks = weapon_defs[player->hands.weapon].attacks;
    if (buttons & BUTTON_FIRE)
        return player->hands.has_marker ? ATTACK_MARKED_FIRE : ATTACK_FIRE;
    return !player->mover.grounded && attacks[ATTACK_AIR_ALT].trigger != TRIGGER_NONE ? ATTACK_AIR_ALT : ATTACK_ALT;
}

static void begin(Arena *arena, Player *player) {
    Hands *hands = &player->hands;
    unsigned buttons = player->command.buttons & ~hands->spent_buttons;
    AttackSlot slot = attack_asked_for(player, buttons);
    const AttackDef *attack = &weapon_defs[hands->weapon].attacks[slot];
    if (!(buttons & button_of(slot)) || attack->trigger == TRIGGER_NONE || is_cooling(hands))
        return;
    if (!can_pay(arena, player, attack)) {
        run_dry(arena, player);
        return;
    }
    if (effects[attack->effect].begin && !effects[attack->effect].begin(arena, player, attack)) {
        // One who holds out a tether waits for an ally to come by.
        hands->spent_buttons |= attack->trigger == TRIGGER_SUSTAIN ? 0 : button_of(slot);
        return;
    }
    hands->is_charging = true;
    hands->attack = slot;
    hands->charge_ticks = hands->stacks = 0;
    hands->yaw = player->command.yaw;
    hands->pitch = player->command.pitch;
    guise_note_action(arena, player, attack_is_violent(attack) && attack->effect != EFFECT_SHOOT);
    arena_emit(arena, player, EVENT_CHARGE, (int)hands->weapon, (float)slot);
}

static bool can_switch(const Hands *hands) {
    Trigger trigger = hands_attack(hands)->trigger;
    return !hands_are_pinned(hands) &&
           (!is_under_way(hands) || trigger == TRIGGER_SUSTAIN || trigger == TRIGGER_STREAM ||
            trigger == TRIGGER_RELEASE || trigger == TRIGGER_HOLD || trigger == TRIGGER_PRIME);
}

static void switch_slot(Arena *arena, Player *player) {
    Hands *hands = &player->hands;
    WeaponId wanted = (WeaponId)player->carried[player->command.slot];
    if (player->command.slot == hands->slot || weapon_defs[wanted].perk || !can_switch(hands))
        return;
    hands->slot = player->command.slot;
    if (wanted == hands->weapon)
        return;
    hands_take(player, wanted);
    hands->switch_ticks = ticks_in(SWITCH_S);
    arena_emit(arena, player, EVENT_SWITCH, (int)wanted, 0);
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
    switch_slot(arena, player);
    bool is_busy = are_busy(&player->mover);
    hands->is_charging &= !is_busy;
    if (hands->is_charging)
        charge(arena, player);
    if (hands->switch_ticks > 0)
        hands->switch_ticks -= player->mover.stance != STANCE_PRONE || hands->clock % 2;
    else if (!is_busy && !hands->is_charging && !hands->is_steering && hands->frozen_ticks == 0)
        begin(arena, player);
}
