#include "arena/bots/bots.h"

#include "arena/bots/brain.h"
#include "arena/spawn.h"

#define TURN_RATE (600 * DEGREES)
#define ON_TARGET (4 * DEGREES)

enum {
    THINK_TICKS = 12,
    ATLAS_PERIOD_TICKS = 30 * TICK_HZ,
    ATLAS_BUILD_TICKS = 5 * TICK_HZ, ///< A new atlas lands after just this long, however soon it is done.
};

struct Bots {
    Brain brains[MAX_PLAYERS];
    Finder *finder;
    Atlas *atlas, *next_atlas;
    int path_turn; ///< One bot a tick may look for a path.
};

void bots_destroy(Arena *arena) {
    Bots *bots = arena->bots;
    if (!bots)
        return;
    if (bots->next_atlas)
        fray_jobs_finish(fray_scene_jobs(arena->world.scene), atlas_job(bots->next_atlas));
    atlas_destroy(bots->next_atlas);
    atlas_destroy(bots->atlas);
    free(bots->finder);
    free(bots);
    arena->bots = NULL;
}

static bool order_atlas(Arena *arena, FrayError *error) {
    arena->bots->next_atlas = atlas_begin(arena, error);
    if (arena->bots->next_atlas)
        fray_jobs_submit(fray_scene_jobs(arena->world.scene), atlas_job(arena->bots->next_atlas));
    return arena->bots->next_atlas;
}

static void land_atlas(Arena *arena) {
    Bots *bots = arena->bots;
    fray_jobs_finish(fray_scene_jobs(arena->world.scene), atlas_job(bots->next_atlas));
    atlas_destroy(bots->atlas);
    bots->atlas = bots->next_atlas;
    bots->next_atlas = NULL;
}

static bool is_atlas_due(const Bots *bots, int tick) {
    return bots->next_atlas && tick % ATLAS_PERIOD_TICKS == ATLAS_BUILD_TICKS;
}

bool bots_are_ready(const Arena *arena) {
    if (!arena->bots || !is_atlas_due(arena->bots, arena->world.tick + 1))
        return true;
    FrayJobs *jobs = fray_scene_jobs(arena->world.scene);
    fray_jobs_pump(jobs);
    return fray_jobs_is_done(jobs, atlas_job(arena->bots->next_atlas));
}

static bool wake(Arena *arena, FrayError *error) {
    arena->bots = FRAY_NEW(Bots, error);
    if (!arena->bots || !(arena->bots->finder = finder_create(error)) || !order_atlas(arena, error)) {
        bots_destroy(arena);
        return false;
    }
    land_atlas(arena);
    return true;
}

Player *bots_add(Arena *arena, FrayError *error) {
    static const char *const names[MAX_BOTS] = {
        "Purl",   "Bobble",  "Tassel", "Mohair",  "Argyle",  "Skein", "Cable",  "Fleece", "Angora", "Tweed",  "Bobbin",
        "Garter", "Merino",  "Pompom", "Thimble", "Worsted", "Aran",  "Lint",   "Ravel",  "Alpaca", "Stitch", "Fuzz",
        "Darn",   "Crochet", "Needle", "Spindle", "Selvage", "Twill", "Boucle", "Picot",  "Chunky", "Frog"};
    static const ClassId line_up[] = {CLASS_HELLION,  CLASS_WRECKER, CLASS_KUNOICHI, CLASS_HELLION,
                                      CLASS_GARDENER, CLASS_MENDER,  CLASS_WRECKER,  CLASS_GARDENER};
    if (!arena->bots && !wake(arena, error))
        return NULL;
    Bots *bots = arena->bots;
    int sizes[TEAMS] = {0}, count = 0, name = 0;
    FOR_EACH_PLAYER (const Player, player, arena) {
        sizes[player->team]++;
        count += player->control == CONTROL_BOT;
    }
    if (count == MAX_BOTS) {
        fray_fail(error, "a match holds at most %d bots", MAX_BOTS);
        return NULL;
    }
    while (name < MAX_BOTS && player_named(arena, names[name]))
        name++;
    int team = sizes[1] < sizes[0];
    Player *player = player_join(arena, name < MAX_BOTS ? names[name] : "Odd sock", team, CONTROL_BOT, error);
    if (!player)
        return NULL;
    bots->brains[player->id] = (Brain){.is_guard = sizes[team] % 5 == 4};
    player->next_loadout = class_default_loadout(line_up[sizes[team] % COUNT_OF(line_up)]);
    player->next_loadout.outfit = outfit_at_random(&arena->world.random);
    player->command.yaw = spawn_facing(arena, team);
    spawn_through(arena, player, sizes[team] % PORTALS);
    return player;
}

/// CMD-5 keeps siege weapons for orders to demolish. The first prefab slot is for cover, and no weapon is traded.
static bool is_for_reflexes(Slot slot, const WeaponDef *weapon) {
    const AttackDef *attack = &weapon->attacks[ATTACK_FIRE];
    if (weapon->prefab.box_count > 0)
        return slot == SLOT_PREFAB_A;
    return slot != SLOT_PREFAB_A && attack->fixture != FIXTURE_NUKE_TOTEM &&
           !(attack_is_violent(attack) && (shot_defs[attack->shot].is_siege || attack->shot == SHOT_MARKER));
}

static void choose_loadout(Player *player, FrayRandom *random) {
    Loadout *loadout = &player->next_loadout;
    for (Slot slot = 0; slot < SLOTS; slot++)
        for (int weapon = 0, seen = 0; weapon < WEAPON_COUNT; weapon++)
            if (class_may_carry((ClassId)loadout->class, slot, weapon) && is_for_reflexes(slot, &weapon_defs[weapon]) &&
                fray_random_int(random, 0, seen++) == 0)
                loadout->weapons[loadout->class][slot] = weapon;
    if (class_may_carry((ClassId)loadout->class, SLOT_PREFAB_A, WEAPON_WALL))
        loadout->weapons[loadout->class][SLOT_PREFAB_A] =
            fray_random_chance(random, 0.5f) ? WEAPON_WALL : WEAPON_BATTLEMENT;
}

static void wait_as_ghost(const Bot *bot) {
    Player *player = bot->player;
    FrayRandom *random = &bot->arena->world.random;
    player->command = (Command){.yaw = spawn_facing(bot->arena, player->team)};
    if (player->life != LIFE_GHOST || spawn_ticks_left(bot->arena, player) > 0)
        return;
    choose_loadout(player, random);
    player->command.portal = fray_random_int(random, 0, PORTALS - 1);
    player->command.buttons = BUTTON_JUMP;
}

static void obey(const Intent *intent, Command *command) {
    Vec3 look = v3_length(intent->look) > 0 ? intent->look : intent->move;
    float yaw_gap = 0, pitch_gap = -command->pitch;
    if (v3_length(look) > 0) {
        yaw_gap = v3_length(v3_level(look)) > 0.01f ? wrap_angle(v3_yaw(look) - command->yaw) : 0;
        pitch_gap = v3_pitch(look) - command->pitch;
    }
    // Casual glances are slower than aiming.
    float share = v3_length(intent->look) > 0 ? 1 : 0.25f, most = TURN_RATE * TICK_S;
    command->yaw = wrap_angle(command->yaw + clamp(yaw_gap * share, -most, most));
    command->pitch += clamp(pitch_gap * share, -most, most);
    command->forward = v3_dot(intent->move, v3_from_angles(command->yaw, 0));
    command->right = v3_dot(intent->move, v3_right_of(command->yaw));
    bool on_target = max_float(fabsf(yaw_gap), fabsf(pitch_gap)) < most + ON_TARGET;
    command->buttons = intent->buttons | (on_target ? intent->buttons_on_target : 0);
    command->slot = (int)intent->slot;
}

static void think(const Bot *bot) {
    if (bot->brain->lives != bot->player->lives)
        bot_start_life(bot);
    if ((bot->arena->world.tick + bot->player->id) % THINK_TICKS == 0) {
        bot_look_for_enemy(bot);
        bot_choose_goal(bot);
    }
    Intent intent = {.slot = (Slot)bot->player->command.slot};
    if (bot->arena->match.is_over) {
        intent.buttons = bot->arena->match.winner == bot->player->team ? 0 : BUTTON_CROUCH;
    } else {
        bot_follow_path(bot, &intent);
        bot_fight(bot, &intent);
        bot_cast(bot, &intent);
        bot_keep_footing(bot, &intent);
        bot_fly(bot, &intent);
    }
    obey(&intent, &bot->player->command);
}

static void find_one_path(Arena *arena) {
    Bots *bots = arena->bots;
    for (int tried = 0; tried < arena->player_count; tried++) {
        bots->path_turn = (bots->path_turn + 1) % arena->player_count;
        const Player *player = &arena->players[bots->path_turn];
        Brain *brain = &bots->brains[bots->path_turn];
        if (player->control != CONTROL_BOT || !brain->wants_path || !player_is_alive(player) || !player->mover.grounded)
            continue;
        finder_search(bots->finder, arena, bots->atlas, player, brain->goal, brain->impatience, &brain->path);
        brain->impatience = brain->path.count > 1 ? 0 : brain->impatience + 1;
        brain->next = 1;
        brain->ticks_on_step = 0;
        brain->wants_path = false;
        return;
    }
}

void bots_tick(Arena *arena) {
    Bots *bots = arena->bots;
    if (!bots)
        return;
    if (is_atlas_due(bots, arena->world.tick))
        land_atlas(arena);
    if (arena->world.tick % ATLAS_PERIOD_TICKS == 0)
        arena->world.failed |= !order_atlas(arena, &arena->world.failure);
    find_one_path(arena);
    FOR_EACH_PLAYER (Player, player, arena) {
        Bot bot = {arena, bots->atlas, player, &bots->brains[player->id]};
        if (player->control == CONTROL_BOT)
            (player_is_alive(player) ? think : wait_as_ghost)(&bot);
    }
}
