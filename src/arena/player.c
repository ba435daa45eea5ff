#include "arena/arena.h"

#include "arena/spawn.h"

#define CRYSTAL_SPEED 1.35f
#define SANDALS_SPRINT 2.5f
#define DRAGGING_SPEED 0.3f
#define SOARING_RESERVE_MP 3.0f ///< To begin an air sprint, so that an empty pool does not make it stutter.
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
    *player = (Player){id, .is_present = true, .team = team, .control = control, .last_attacker = NOBODY};
    fray_text_copy(player->name, sizeof player->name, name);
    player->next_loadout = class_default_loadout(player->class);
    return player;
}

void player_let_go(Arena *arena, Player *player) {
    int id = player->id;
    flags_drop(arena, player);
    shots_forget(arena, id);
    fixtures_forget(arena, id);
    FOR_EACH_PLAYER (Player, other, arena) {
        other->last_attacker = other->last_attacker == id ? NOBODY : other->last_attacker;
        other->poisoner = other->poisoner == id ? NOBODY : other->poisoner;
        if (other->tether.ally == id)
            tether_untie(arena, other, NULL);
    }
}

void player_leave(Arena *arena, Player *player) {
    player_let_go(arena, player);
    player->life = LIFE_GHOST;
    player->is_present = false;
}

bool player_swims(const Arena *arena, const Player *player) {
    return liquid_has(&arena->liquid, cell_at(mover_chest(&player->mover)));
}

void player_change_life(Player *player, Life life) {
    player->life = life;
    player->life_ticks = 0;
    player->hands.is_charging = player->hands.is_steering = false;
    player->guise = (Guise){0};
    player->poison_ticks = player->airlift_ticks = player->totems = player->exposure = 0;
}

Tumbler player_tumbler(const Arena *arena, Player *player) {
    return (Tumbler){&player->tumble, &player->mover, &arena->bodies->of[player->class], world_terrain(&arena->world)};
}

/// Health and blocks keep their shares.
static void take_class(Player *player, ClassId class) {
    player->hp *= class_defs[class].max_hp / player_def(player)->max_hp;
    player->blocks =
        (int)((int64_t)player->blocks * class_defs[class].block_pool / class_defs[player->class].block_pool);
    player->class = class;
}

static void carry(Player *player, Slot slot, WeaponId weapon) {
    if ((int)weapon != player->carried[slot] && (int)slot == player->hands.slot) {
        player->hands.slot = weapon_defs[weapon].perk ? SLOT_PRIMARY : (int)slot;
        hands_take(player, weapon_defs[weapon].perk ? (WeaponId)player->carried[SLOT_PRIMARY] : weapon);
    }
    player->carried[slot] = (int)weapon;
    player->perks |= weapon_defs[weapon].perk;
}

static void arm_monster(Player *monster) {
    monster->class = CLASS_HELLION;
    monster->dyes = (Dyes){.colours = {0x82974e, 0x6c8440, 0x3c7030, 0xb4c070}};
    monster->perks = 0;
    for (Slot slot = 0; slot < SLOTS; slot++)
        carry(monster, slot,
              slot == SLOT_PRIMARY && monster->strain == STRAIN_BOSS ? monster->boss_weapon : WEAPON_CLAWS);
}

void player_take_loadout(Arena *arena, Player *player) {
    if (player->strain) {
        arm_monster(player);
        return;
    }
    if (!mover_is_ragdoll(&player->mover) && (int)player->class != player->next_loadout.class) {
        take_class(player, (ClassId)player->next_loadout.class);
        tether_untie(arena, player, NULL);
        player->guise = (Guise){0};
        player->hands.skin = SKIN_OWN;
    }
    player->dyes = outfit_balance(&player->next_loadout.outfit, player->team);
    player->perks = 0;
    for (Slot slot = 0; slot < SLOTS; slot++)
        carry(player, slot, loadout_weapon(&player->next_loadout, player->class, slot));
    player->guise.is_invisible &= player->carried[SLOT_PRIMARY] == WEAPON_INVISIBILITY;
}

/// CLS-3.
static void swap_prefabs(Player *player) {
    for (Slot slot = 0; slot < SLOTS && !player->hands.is_charging; slot++) {
        WeaponId wanted = loadout_weapon(&player->next_loadout, player->class, slot);
        if (weapon_defs[wanted].prefab.box_count && weapon_defs[player->carried[slot]].prefab.box_count)
            carry(player, slot, wanted);
    }
}

void player_move_to(Player *player, Vec3 feet) {
    player->mover = (Mover){.position = feet, .peak_m = feet.y};
    player->previous_position = feet;
    player->view_offset = v3(0, 0, 0);
    player->trail.count = 0;
}

void player_place(Arena *arena, Player *player, Vec3 feet) {
    int teleport_ticks = player->hands.ready_ticks[WEAPON_TELEPORT] - player->hands.clock - player->life_ticks;
    player_move_to(player, feet);
    player_take_loadout(arena, player);
    player_change_life(player, LIFE_ALIVE);
    player->lives++;
    player->kick_ticks = player->last_knock = 0;
    player->tether = (Tether){0};
    player->hp = player_max_hp(player);
    player->mp = player_max_mp(player);
    player->blocks = player_def(player)->block_pool;
    player->last_attacker = NOBODY;
    int slot = weapon_defs[player->carried[player->command.slot]].perk ? SLOT_PRIMARY : player->command.slot;
    // The press that led through the portal is not an attack.
    player->hands = (Hands){.slot = slot,
                            .weapon = (WeaponId)player->carried[slot],
                            .ready_ticks[WEAPON_TELEPORT] = max_int(teleport_ticks, 0),
                            .spent_buttons = player->command.buttons};
    arena_emit(arena, player, EVENT_SPAWN, 0, 0);
}

static void fall(Arena *arena, Player *player, float damage) {
    if (!player_swims(arena, player))
        player_knock(arena, player, (Harm){damage, NOBODY, .cause = CAUSE_FALL});
}

/// FLY-3.
static bool recovers(const Arena *arena, Player *player) {
    const FrayGrid *terrain = world_terrain(&arena->world);
    Vec3 hips = player->mover.position;
    if (!player_def(player)->has_wings || !player_is_alive(player) || is_laden(arena, player) ||
        !player_pressed(player, BUTTON_JUMP) || !mover_has_wing_room(terrain, v3_above(hips, 1)) ||
        !body_fits(terrain, v3_above(hips, -1.5f), BODY_STANDING_M + 1.5f))
        return false;
    mover_dive(&player->mover);
    return true;
}

static void tumble(Arena *arena, Player *player) {
    if (recovers(arena, player))
        return;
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

static Lift lift_of(const Arena *arena, const Player *player) {
    if (is_laden(arena, player) || player_swims(arena, player))
        return (Lift){0};
    float speed = player->perks & PERK_CRYSTAL ? CRYSTAL_SPEED : 1;
    bool can_soar =
        !hands_are_pinned(&player->hands) &&
        (player->airlift_ticks > 0 || player->mp > (player->mover.flight == FLIGHT_SOAR ? 0 : SOARING_RESERVE_MP));
    if (player_def(player)->has_wings || player->airlift_ticks > 0)
        return (Lift){0.5f * speed, can_soar ? 3 * speed : 0, 1, .needs_room = true};
    return (Lift){(player->perks & PERK_LEVITATION) && player->mp > 0 ? 0.5f : 0, .agility = 0.15f};
}

static void move(Arena *arena, Player *player, float hindrance) {
    const ClassDef *class = player_def(player);
    Mover *mover = &player->mover;
    bool is_shod = player->perks & PERK_SANDALS;
    Pace pace = {player_jog(player),
                 is_shod ? SANDALS_SPRINT : class->sprint,
                 .lift = lift_of(arena, player),
                 class->has_wings,
                 is_shod,
                 player->tether.tow,
                 player_swims(arena, player)};
    Command command = player->command;
    hands_hindrance(player, &pace.speed, &pace.agility);
    if (pace.speed == 0 && mover_is_upright(mover))
        command.buttons &= ~(unsigned)BUTTON_JUMP;
    pace.speed *= hindrance * (drags_bomb(arena, player) ? DRAGGING_SPEED : 1);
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
    const AttackDef *attack = hands_attack(&player->hands);
    Effect power = player->hands.is_charging ? attack->effect : EFFECT_SHOOT;
    bool is_braced = outcome.was_braced || power == EFFECT_SPIN || power == EFFECT_CHOP ||
                     (power == EFFECT_RUSH && attack->least_speed > 0);
    fall(arena, player, impact_damage(outcome.impact_mps, is_braced ? BRACED_MPS : HARMLESS_MPS));
    if (player_is_alive(player) &&
        (outcome.trips || (power == EFFECT_SPIN &&
                           v3_length(v3_level(mover->velocity)) > 1.01f * max_float(class->jog, 1) * FULL_SPEED_MPS)))
        player_tumble(arena, player);
}

static void try_to_kick(Arena *arena, Player *player) {
    player->kick_ticks -= player->kick_ticks > 0;
    if (!(player->command.buttons & BUTTON_KICK) || player->kick_ticks > 0 || !mover_is_upright(&player->mover) ||
        player->hands.frozen_ticks > 0 || player->strain)
        return;
    player->kick_ticks = ticks_in(KICK_COOLDOWN_S);
    player_kick(arena, player);
}

static void live(Arena *arena, Player *player) {
    if (player->invulnerable_ticks > 0 && !arena->is_replica)
        player_take_loadout(arena, player);
    else if (player_def(player)->swaps_prefabs && !arena->is_replica)
        swap_prefabs(player);
    hands_restrain(&player->hands, &player->command, TICK_S);
    if (hands_attack(&player->hands)->turn_deg_s > 0) {
        player->hands.yaw = player->command.yaw;
        player->hands.pitch = player->command.pitch;
    }
    float hindrance = plants_hinder(arena, player);
    if (player->mover.stance == STANCE_TUMBLE)
        tumble(arena, player);
    else
        move(arena, player, hindrance);
    if (!player_is_alive(player))
        return;
    try_to_kick(arena, player);
    hands_tick(arena, player);
    vitals_tick(arena, player);
    if (player_is_alive(player))
        guise_tick(arena, player);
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
