#include "arena/arena.h"

#include "arena/spawn.h"

#define OVERHEAL_DECAY_HPS 1.0f
#define SEA_BITE_S 0.5f
#define SEA_HPS 10.0f
#define BLAME_S 10.0f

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

Box player_box(const Player *player, int ticks_ago) {
    const Trail *trail = &player->trail;
    if (ticks_ago == 0 || trail->count == 0)
        return mover_hit_box(&player->mover);
    return trail->boxes[max_int(trail->count - 1 - min_int(ticks_ago, TRAIL_TICKS - 1), 0) % TRAIL_TICKS];
}

static void change_life(Player *player, Life life) {
    player->life = life;
    player->life_ticks = 0;
}

static void take_loadout(Player *player) {
    for (Slot slot = 0; slot < SLOTS; slot++) {
        int weapon = class_step_option(player->class, slot, player->next_loadout.weapons[slot], 0);
        if (weapon != player->loadout.weapons[slot] && (int)slot == player->hands.slot)
            hands_take(player, (WeaponId)weapon);
        player->loadout.weapons[slot] = weapon;
    }
}

void player_place(Arena *arena, Player *player, Vec3 feet) {
    take_loadout(player);
    change_life(player, LIFE_ALIVE);
    player->lives++;
    player->mover = (Mover){.position = feet};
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

bool player_can_be_harmed(const Arena *arena, const Player *player, int attacker) {
    return player_is_alive(player) && (attacker == NOBODY || attacker == player_id(arena, player) ||
                                       arena->players[attacker].team != player->team);
}

void player_harm(Arena *arena, Player *player, Harm harm) {
    if (arena->is_replica)
        return;
    int id = player_id(arena, player);
    if (player->invulnerable_ticks > 0 || arena->match.is_over)
        harm.amount = 0;
    world_emit(&arena->world, (Event){EVENT_HURT, harm.cause, harm.attacker, id, harm.position, harm.direction,
                                      .amount = harm.amount});
    if (harm.amount <= 0)
        return;
    // Whoever drove a player into the sea gets the frag.
    if (harm.attacker != NOBODY || arena->world.tick - player->last_hurt_tick > ticks_in(BLAME_S)) {
        player->last_attacker = harm.attacker;
        player->last_hurt_tick = arena->world.tick;
    }
    player->last_cause = harm.cause;
    player->hp = max_float(player->hp - harm.amount, 0);
    if (player->hp == 0) {
        change_life(player, LIFE_LIMP);
        player->hands.is_charging = player->hands.is_steering = false;
    }
}

static void unravel(Arena *arena, Player *player) {
    change_life(player, LIFE_GHOST);
    world_emit(&arena->world, (Event){EVENT_FRAG, player->last_cause, player->last_attacker, player_id(arena, player),
                                      player->mover.position, player->mover.velocity, .amount = 0});
    match_count_frag(arena, player, player->last_attacker);
}

static void move(Arena *arena, Player *player, const Command *command, float speed, float agility) {
    const ClassDef *class = &class_defs[player->class];
    MoveOutcome outcome = move_tick(&player->mover, command, (Pace){class->jog, class->sprint, speed, agility},
                                    world_terrain(&arena->world));
    player->view_offset.y = clamp(player->view_offset.y - outcome.stepped_m, -FRAY_BLOCK_M * 1.5f, FRAY_BLOCK_M * 1.5f);
    if (outcome.jumped)
        arena_emit(arena, player, EVENT_JUMP, 0, 0);
    if (outcome.bounced)
        arena_emit(arena, player, EVENT_BOUNCE, 0, 0);
    if (outcome.landing_mps > 2)
        arena_emit(arena, player, EVENT_LAND, 0, outcome.landing_mps);
}

static void live(Arena *arena, Player *player) {
    if (player->invulnerable_ticks > 0)
        take_loadout(player);
    Command command = player->command;
    float speed, agility;
    hands_hindrance(player, &speed, &agility);
    if (player->hands.frozen_ticks > 0)
        command = (Command){.buttons = command.buttons & BUTTON_CROUCH};
    move(arena, player, &command, speed, agility);
    hands_tick(arena, player);
    if (!hands_are_draining(player))
        player->mp = min_float(player->mp + MAX_MP / arena->rules->mana_regen_s * TICK_S, MAX_MP);
    if (player->hp > player_max_hp(player))
        player->hp = max_float(player->hp - OVERHEAL_DECAY_HPS * TICK_S, player_max_hp(player));
    if (arena->map.toxic_sea && is_in_sea(player->mover.position) && player->life_ticks % ticks_in(SEA_BITE_S) == 0)
        player_harm(arena, player, (Harm){SEA_HPS * SEA_BITE_S, NOBODY, CAUSE_SEA, player->mover.position, {0, 1, 0}});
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
    else if (player->life_ticks < ticks_in(LIMP_S))
        move(arena, player, &(Command){0}, 1, 0.3f);
    else
        unravel(arena, player);
    player->old_buttons = player->command.buttons;
}
