#include "arena/arena.h"

#include "arena/spawn.h"

#define OVERHEAL_DECAY_HPS 1.0f
#define SEA_BITE_S 0.5f
#define SEA_HPS 10.0f
#define LONGEST_SMOOTHING_M (1.5f * FRAY_BLOCK_M)
/// The speeds into a surface that do no harm (DMG-3 to DMG-5).
#define HARMLESS_MPS 6.0f
#define BRACED_MPS 12.0f
#define TUMBLING_MPS 3.0f

Player *player_named(Arena *arena, const char *name) {
    FOR_EACH_PLAYER (Player, player, arena)
        if (fray_text_equal(player->name, name))
            return player;
    return NULL;
}

Player *player_join(Arena *arena, const char *name, int team, Control control, FrayError *error) {
    int id = 0;
    while (id < arena->player_count && arena->players[id].is_present)
        id++;
    if (id == MAX_PLAYERS) {
        fray_fail(error, "a match holds at most %d players", MAX_PLAYERS);
        return NULL;
    }
    if (player_named(arena, name)) {
        fray_fail(error, "there is already someone named \"%s\"", name);
        return NULL;
    }
    arena->player_count = max_int(arena->player_count, id + 1);
    Player *player = &arena->players[id];
    *player = (Player){.is_present = true, .team = team, .control = control, .last_attacker = NOBODY};
    fray_text_copy(player->name, sizeof player->name, name);
    player->next_loadout = player->loadout = class_default_loadout(player->class);
    return player;
}

void player_leave(Arena *arena, Player *player) {
    int id = player_id(arena, player);
    flags_drop(arena, player);
    shots_forget(arena, id);
    FOR_EACH_PLAYER (Player, other, arena)
        other->last_attacker = other->last_attacker == id ? NOBODY : other->last_attacker;
    player->life = LIFE_GHOST;
    player->is_present = false;
}

void player_change_life(Player *player, Life life) {
    player->life = life;
    player->life_ticks = 0;
    player->hands.is_charging = player->hands.is_steering = false;
}

Tumbler player_tumbler(const Arena *arena, Player *player) {
    return (Tumbler){&player->tumble, &player->mover, &arena->bodies->of[player->class], world_terrain(&arena->world)};
}

/// Health and blocks keep their shares.
static void take_class(Player *player, ClassId class) {
    player->hp *= class_defs[class].max_hp / player_max_hp(player);
    player->blocks =
        (int)((int64_t)player->blocks * class_defs[class].block_pool / class_defs[player->class].block_pool);
    player->class = class;
}

static void take_loadout(Player *player) {
    if (!mover_is_ragdoll(&player->mover))
        take_class(player, (ClassId)player->next_loadout.class);
    player->dyes = outfit_balance(&player->next_loadout.outfit, player->team);
    for (Slot slot = 0; slot < SLOTS; slot++) {
        int weapon = class_step_option(player->class, slot, player->next_loadout.weapons[slot], 0);
        if (weapon != player->loadout.weapons[slot] && (int)slot == player->hands.slot)
            hands_take(player, (WeaponId)weapon);
        player->loadout.weapons[slot] = weapon;
    }
}

void player_place(Arena *arena, Player *player, Vec3 feet) {
    player->mover = (Mover){.position = feet, .peak_m = feet.y};
    take_loadout(player);
    player_change_life(player, LIFE_ALIVE);
    player->lives++;
    player->kick_ticks = player->last_knock = 0;
    player->previous_position = feet;
    player->view_offset = v3(0, 0, 0);
    player->trail.count = 0;
    player->hp = player_max_hp(player);
    player->mp = MAX_MP;
    player->blocks = class_defs[player->class].block_pool;
    player->last_attacker = NOBODY;
    // The press that led through the portal is not an attack.
    player->hands = (Hands){.slot = player->command.slot,
                            .weapon = (WeaponId)player->loadout.weapons[player->command.slot],
                            .spent_buttons = player->command.buttons};
    arena_emit(arena, player, EVENT_SPAWN, 0, 0);
}

static void fall(Arena *arena, Player *player, float damage) {
    player_knock(arena, player, (Harm){damage, NOBODY, .cause = CAUSE_FALL});
}

static void tumble(Arena *arena, Player *player) {
    const Command *command = &player->command;
    Vec3 wish = v3_along(v3_scale(v3_from_angles(command->yaw, 0), command->forward), v3_right_of(command->yaw),
                         command->right);
    Vec3 before = player->mover.position;
    float speed_mps = v3_length(player->mover.velocity);
    TumbleOutcome outcome = tumble_tick(player_tumbler(arena, player), player->life == LIFE_LIMP, v3_limited(wish, 1));
    if (player->mover.stance != STANCE_TUMBLE)
        player->view_offset = v3_sub(before, player->mover.position);
    if (outcome.impact_mps > 1.5f && speed_mps - v3_length(player->mover.velocity) > 0.35f)
        arena_emit(arena, player, EVENT_BUMP, 0, outcome.impact_mps);
    fall(arena, player,
         max_float(impact_damage(outcome.impact_mps, TUMBLING_MPS),
                   3 * impact_damage(outcome.head_impact_mps, TUMBLING_MPS)));
}

static void move(Arena *arena, Player *player) {
    const ClassDef *class = &class_defs[player->class];
    Mover *mover = &player->mover;
    Pace pace = {class->jog, .sprint = class->sprint};
    Command command = player->command;
    hands_hindrance(player, &pace.speed, &pace.agility);
    if (player->hands.frozen_ticks > 0)
        command = (Command){.yaw = command.yaw, .buttons = command.buttons & (BUTTON_CROUCH | BUTTON_PRONE)};
    MoveOutcome outcome = move_tick(mover, &command, pace, world_terrain(&arena->world));
    player->view_offset = v3_limited(v3_sub(player->view_offset, outcome.stepped), LONGEST_SMOOTHING_M);
    if (outcome.jumped)
        arena_emit(arena, player, EVENT_JUMP, 0, 0);
    if (outcome.bounced)
        arena_emit(arena, player, EVENT_BOUNCE, 0, 0);
    if (outcome.landing_mps > 2)
        arena_emit(arena, player, EVENT_LAND, 0, outcome.landing_mps);
    if (mover->stance == STANCE_KIP) {
        tumble_follow_kip(player_tumbler(arena, player));
        outcome.trips |= player_barge(arena, player);
    }
    Effect power = player->hands.is_charging ? hands_attack(&player->hands)->effect : EFFECT_SHOOT;
    bool is_braced = outcome.was_braced || power == EFFECT_SPIN || power == EFFECT_CHOP;
    fall(arena, player, impact_damage(outcome.impact_mps, is_braced ? BRACED_MPS : HARMLESS_MPS));
    if (player_is_alive(player) &&
        (outcome.trips || (power == EFFECT_SPIN &&
                           v3_length(v3_level(mover->velocity)) > 1.01f * max_float(class->jog, 1) * FULL_SPEED_MPS)))
        player_tumble(arena, player);
}

static void try_to_kick(Arena *arena, Player *player) {
    player->kick_ticks -= player->kick_ticks > 0;
    if (!(player->command.buttons & BUTTON_KICK) || player->kick_ticks > 0 || !mover_is_upright(&player->mover) ||
        player->hands.frozen_ticks > 0)
        return;
    player->kick_ticks = ticks_in(KICK_COOLDOWN_S);
    player_kick(arena, player);
}

static void live(Arena *arena, Player *player) {
    if (player->invulnerable_ticks > 0 && !arena->is_replica)
        take_loadout(player);
    (player->mover.stance == STANCE_TUMBLE ? tumble : move)(arena, player);
    if (!player_is_alive(player))
        return;
    try_to_kick(arena, player);
    hands_tick(arena, player);
    if (!hands_are_draining(player))
        player->mp = min_float(player->mp + MAX_MP / arena->rules->mana_regen_s * TICK_S, MAX_MP);
    if (player->hp > player_max_hp(player))
        player->hp = max_float(player->hp - OVERHEAL_DECAY_HPS * TICK_S, player_max_hp(player));
    if (arena->map.toxic_sea && is_in_sea(player->mover.position) && player->life_ticks % ticks_in(SEA_BITE_S) == 0)
        player_harm(arena, player,
                    (Harm){SEA_HPS * SEA_BITE_S, NOBODY, CAUSE_SEA, player->mover.position, .direction = {0, 1, 0}});
    player->invulnerable_ticks -= player->invulnerable_ticks > 0;
}

void player_ease_view(Player *player) {
    player->previous_position = v3_add(player->mover.position, player->view_offset);
    player->view_offset = v3_scale(player->view_offset, 0.8f);
}

void player_tick(Arena *arena, Player *player) {
    player_ease_view(player);
    player->life_ticks++;
    if (player->life == LIFE_ALIVE)
        live(arena, player);
    else if (player->life == LIFE_GHOST)
        spawn_wait(arena, player);
    else if (player->life_ticks < ticks_in(LIMP_S) || arena->is_replica) // Only the server may end a life.
        tumble(arena, player);
    else
        player_unravel(arena, player);
    player->old_buttons = player->command.buttons;
}
