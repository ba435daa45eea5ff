#include "arena/weapons/aim.h"

#include <string.h>

#define FLICKER_S 0.6f
#define LEAST_DRAIN_S 1.0f
#define MIMIC_S 1.5f
#define MIMIC_COOLDOWN_S 12.0f
#define MIMIC_PLAY_M 0.17f ///< From the middle of the block.
#define DISGUISE_HP 45.0f
#define UNMASKED_COOLDOWN_S 18.0f
#define MODEL_CONE (8 * DEGREES)
#define MODEL_SIGHT_M 120.0f
#define BUMP_M 0.35f
#define CLANK_M 1.3f

/// It names nobody, since it is heard by all.
static void sound(Arena *arena, const Player *player, Veiling veiling) {
    if (!arena->is_replica)
        world_emit(&arena->world,
                   (Event){EVENT_VEIL, (int)veiling, NOBODY, NOBODY, .position = mover_chest(&player->mover)});
}

static void unveil(Arena *arena, Player *player, Veiling how) {
    if (player->guise.is_invisible)
        sound(arena, player, how);
    player->guise.is_invisible = false;
    player->guise.drain_ticks = 0;
}

void guise_veil(Arena *arena, Player *player, const AttackDef *attack) {
    (void)attack;
    if (player->guise.is_invisible) {
        unveil(arena, player, VEIL_OFF);
    } else if (player->mp >= 1 || hands_deny(arena, player, DENIED_MANA)) {
        player->guise.is_invisible = true;
        sound(arena, player, VEIL_ON);
    }
}

/// One of a team at random, and of a class if it has any; or NULL.
static const Player *pick_model(Arena *arena, int team, ClassId class) {
    const Player *model = NULL;
    float best = 0;
    FOR_EACH_PLAYER (const Player, other, arena) {
        float rank = fray_random_float(&arena->world.random, 0.1f, 1) + (float)(other->class == class);
        if (other->team == team && !other->strain && rank > best) {
            best = rank;
            model = other;
        }
    }
    return model;
}

void guise_disguise(Arena *arena, Player *player, const AttackDef *attack) {
    (void)attack;
    if (arena->is_replica)
        return;
    int theirs = !player->team;
    const Player *aped =
        player->hands.attack == ATTACK_ALT ? player : aim_pick(arena, player, MODEL_SIGHT_M, MODEL_CONE, false);
    aped = aped && aped->strain ? NULL : aped;
    bool is_bluff = aped && aped->team == player->team;
    const Player *model = aped && !is_bluff ? aped : pick_model(arena, theirs, is_bluff ? CLASS_KUNOICHI : CLASS_COUNT);
    Disguise *disguise = &player->guise.disguise;
    *disguise = (Disguise){true, model && !is_bluff ? model->class : CLASS_KUNOICHI, model ? model->id : player->id,
                           model ? model->dyes : outfit_balance(&plain_outfit, theirs), .is_bluff = is_bluff};
    disguise->aped = is_bluff ? aped->class : disguise->class;
    disguise->dyes.pattern = is_bluff ? aped->dyes.pattern : disguise->dyes.pattern;
    sound(arena, player, VEIL_SHOUT);
}

void guise_unmask(Arena *arena, Player *player) {
    if (!player->guise.disguise.is_on)
        return;
    player->guise.disguise = (Disguise){0};
    player->hands.ready_ticks[WEAPON_HENGE] = player->hands.clock + ticks_in(UNMASKED_COOLDOWN_S);
    sound(arena, player, VEIL_BROKEN);
}

void guise_note_action(Arena *arena, Player *player, bool is_violent) {
    Guise *guise = &player->guise;
    if (guise->is_invisible)
        guise->drain_ticks = ticks_in(LEAST_DRAIN_S);
    if (!is_violent)
        return;
    unveil(arena, player, VEIL_TORN);
    guise->still_ticks = 0;
    guise->is_mimicking = false;
    if (player->perks & PERK_MIMICRY)
        player->hands.ready_ticks[WEAPON_MIMICRY] = player->hands.clock + ticks_in(MIMIC_COOLDOWN_S);
}

void guise_note_wound(Arena *arena, Player *player, float damage) {
    Guise *guise = &player->guise;
    guise->flicker_ticks = guise->is_invisible ? ticks_in(FLICKER_S) : 0;
    guise->disguise.damage += guise->disguise.is_on ? damage : 0;
    if (guise->disguise.damage >= DISGUISE_HP)
        guise_unmask(arena, player);
}

static void stay_veiled(Arena *arena, Player *player) {
    Guise *guise = &player->guise;
    Vec3 chest = mover_chest(&player->mover);
    guise->drain_ticks -= guise->drain_ticks > 0;
    if (v3_length(player->mover.velocity) > 0.1f)
        guise->drain_ticks = ticks_in(LEAST_DRAIN_S);
    FOR_EACH_PLAYER (const Player, other, arena)
        if (other->team != player->team && other->life != LIFE_GHOST &&
            v3_distance(box_nearest(player_box(other, 0), chest), chest) < BUMP_M)
            guise->flicker_ticks = ticks_in(FLICKER_S);
    if (player->mp <= 0 || is_laden(arena, player))
        unveil(arena, player, VEIL_OFF);
}

static void mimic(const Arena *arena, Player *player) {
    const Mover *mover = &player->mover;
    Vec3 off = v3_sub(mover->position, cell_floor(mover_cell(mover)));
    bool is_still = (player->perks & PERK_MIMICRY) && mover->stance == STANCE_CROUCH && mover->grounded &&
                    v3_length(mover->velocity) < 0.05f && max_float(fabsf(off.x), fabsf(off.z)) <= MIMIC_PLAY_M &&
                    player->hands.clock >= player->hands.ready_ticks[WEAPON_MIMICRY] && !is_laden(arena, player);
    player->guise.still_ticks = is_still ? min_int(player->guise.still_ticks + 1, ticks_in(MIMIC_S)) : 0;
    player->guise.is_mimicking = player->guise.still_ticks == ticks_in(MIMIC_S);
}

/// CLS-4 and SPC-SANDALS. Iron is heard even from one who cannot be seen, from about where they are.
static void tread(Arena *arena, Player *player) {
    const Mover *mover = &player->mover;
    bool is_shod = player->perks & PERK_SANDALS;
    float speed_mps = mover->grounded && mover_is_upright(mover) ? v3_length(v3_level(mover->velocity)) : 0;
    player->guise.treads_softly =
        player_def(player)->is_silent && !is_shod && mover->stagger_ticks == 0 &&
        (!player->guise.disguise.is_on || player->guise.disguise.is_bluff || mover->sprinting);
    if (is_shod && !arena->is_replica && speed_mps > 0.5f &&
        player->life_ticks % ticks_in(CLANK_M / (mover->sprinting ? 6.5f : 3.6f)) == 0) {
        Vec3 near = v3(2 * roundf(mover->position.x / 2), mover->position.y, 2 * roundf(mover->position.z / 2));
        world_emit(&arena->world, (Event){EVENT_CLANK, mover->sprinting, NOBODY, NOBODY, .position = near});
    }
}

void guise_tick(Arena *arena, Player *player) {
    player->guise.flicker_ticks -= player->guise.flicker_ticks > 0;
    if (player->guise.is_invisible)
        stay_veiled(arena, player);
    if (is_laden(arena, player))
        guise_unmask(arena, player);
    mimic(arena, player);
    tread(arena, player);
}

static bool is_rival(const Player *player, int team) {
    return team == NOBODY || team == !player->team;
}

bool guise_hides_from(const Player *player, int team) {
    const Guise *guise = &player->guise;
    return guise->is_withheld || (guise->is_invisible && is_rival(player, team) && guise->flicker_ticks == 0 &&
                                  player->poison_ticks == 0 && (team == NOBODY || !(player->exposure >> team & 1)));
}

bool guise_is_plain_to(const Player *player, int team) {
    return !guise_hides_from(player, team) && !player->guise.is_mimicking &&
           !(player->guise.disguise.is_on && team != NOBODY);
}

/// All but the attacks themselves are the model's.
static void impersonate(const Arena *arena, const Player *player, Player *mask) {
    const Disguise *disguise = &player->guise.disguise;
    const Player *model = &arena->players[disguise->model];
    bool is_attacking =
        attack_is_violent(hands_attack(&player->hands)) &&
        (player->hands.is_charging || player->hands.clock < player->hands.ready_ticks[player->hands.weapon]);
    memcpy(mask->name, model->name, sizeof mask->name);
    mask->team = !player->team;
    mask->class = disguise->class;
    mask->control = model->control;
    mask->dyes = disguise->dyes;
    mask->hp = player->hp / player_max_hp(player) * class_defs[disguise->class].max_hp;
    mask->blocks = class_defs[disguise->class].block_pool;
    mask->perks = mask->totems = 0;
    if (!is_attacking)
        mask->hands = (Hands){.weapon = class_defs[disguise->class].usual[SLOT_PRIMARY]};
}

const Player *guise_seen(const Arena *arena, const Player *player, int team, Player *mask) {
    const Disguise *disguise = &player->guise.disguise;
    bool is_hidden = !arena->is_replica && guise_hides_from(player, team);
    if (!is_hidden && (!disguise->is_on || arena->is_replica))
        return player;
    if (is_hidden) {
        *mask = (Player){.id = player->id,
                         .is_present = true,
                         .team = player->team,
                         .control = player->control,
                         .class = player->class,
                         .dyes = player->dyes,
                         .life = player->life,
                         .lives = player->lives,
                         .ping_ms = player->ping_ms,
                         .record = player->record,
                         .guise.is_withheld = true};
        memcpy(mask->name, player->name, sizeof mask->name);
        return mask;
    }
    *mask = *player;
    mask->guise.wig = !is_rival(player, team) || disguise->is_bluff ? (int)disguise->aped + 1 : 0;
    mask->dyes.pattern = disguise->dyes.pattern;
    if (is_rival(player, team)) {
        impersonate(arena, player, mask);
        mask->guise.disguise = (Disguise){0};
    }
    return mask;
}

bool guise_hides_event(const Arena *arena, const Event *event, int team) {
    const Player *actor = event->actor == NOBODY ? NULL : &arena->players[event->actor];
    if (!actor || arena->is_replica || !is_rival(actor, team))
        return false;
    bool is_of_hands = event->kind == EVENT_CHARGE || event->kind == EVENT_ATTACK;
    bool is_own_doing = is_of_hands || event->kind == EVENT_SWITCH || event->kind == EVENT_JUMP ||
                        event->kind == EVENT_LAND || event->kind == EVENT_BOUNCE || event->kind == EVENT_BUMP ||
                        event->kind == EVENT_PICKUP;
    if (guise_hides_from(actor, team))
        return is_own_doing;
    return actor->guise.disguise.is_on &&
           (event->kind == EVENT_SWITCH ||
            (is_of_hands && !attack_is_violent(&weapon_defs[event->what].attacks[(int)event->amount])));
}
