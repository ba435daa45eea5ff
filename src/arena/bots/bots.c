#include "arena/bots/bots.h"

#include "arena/bots/brain.h"
#include "arena/spawn.h"

#define TURN_RATE (600 * DEGREES)
#define ON_TARGET (4 * DEGREES)
#define PROGRESS_M 1.5f

enum {
    THINK_TICKS = 12,
    STUCK_TICKS = 3 * TICK_HZ,
    FAILURE_TICKS = 10 * TICK_HZ,
    ATLAS_PERIOD_TICKS = 30 * TICK_HZ,
    ATLAS_BUILD_TICKS = 5 * TICK_HZ, ///< A new atlas lands after just this long, however soon it is done.
};

struct Bots {
    Brain brains[MAX_PLAYERS];
    Director director;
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
    if (arena->plan.route_count == 0 && !survey_plan(arena, arena->bots->atlas, error)) {
        bots_destroy(arena);
        return false;
    }
    for (int team = 0; team < TEAMS; team++)
        arena->bots->director.scent.routes[team] =
            fray_random_int(&arena->world.random, 0, arena->plan.route_count - 1);
    return true;
}

const Director *bots_director(const Arena *arena) {
    return arena->bots ? &arena->bots->director : NULL;
}

const Task *bots_task(const Arena *arena, const Player *bot) {
    return &arena->bots->brains[bot->id].task;
}

void bots_note_frag(Arena *arena, const Player *victim, int attacker) {
    Bots *bots = arena->bots;
    if (bots && arena_team_of(arena, attacker) == !victim->team)
        scent_note_frag(&bots->director.scent, &arena->players[attacker], victim);
    if (bots && victim->control == CONTROL_BOT)
        scent_note_failure(&bots->director.scent, arena, victim->team, bots->brains[victim->id].route);
}

Player *bots_enlist(Arena *arena, const char *name, int team, FrayError *error) {
    Player *player = arena->bots || wake(arena, error) ? player_join(arena, name, team, CONTROL_BOT, error) : NULL;
    if (player)
        arena->bots->brains[player->id] = (Brain){0};
    return player;
}

Player *bots_add(Arena *arena, FrayError *error) {
    static const char *const names[MAX_BOTS] = {
        "Purl",   "Bobble",  "Tassel", "Mohair",  "Argyle",  "Skein", "Cable",  "Fleece", "Angora", "Tweed",  "Bobbin",
        "Garter", "Merino",  "Pompom", "Thimble", "Worsted", "Aran",  "Lint",   "Ravel",  "Alpaca", "Stitch", "Fuzz",
        "Darn",   "Crochet", "Needle", "Spindle", "Selvage", "Twill", "Boucle", "Picot",  "Chunky", "Frog"};
    static const ClassId line_up[] = {CLASS_HELLION,  CLASS_WRECKER, CLASS_KUNOICHI, CLASS_HELLION,
                                      CLASS_GARDENER, CLASS_MENDER,  CLASS_WRECKER,  CLASS_GARDENER};

    int sizes[TEAMS] = {0}, count = 0, name = 0;
    FOR_EACH_PLAYER (const Player, player, arena) {
        sizes[player->team]++;
        count += player->control == CONTROL_BOT && !player->strain;
    }
    if (count == MAX_BOTS) {
        fray_fail(error, "a match holds at most %d bots", MAX_BOTS);
        return NULL;
    }
    while (name < MAX_BOTS && player_named(arena, names[name]))
        name++;
    int team = mode_defs[arena->match.mode].has_horde ? SURVIVORS : sizes[1] < sizes[0];
    Player *player = bots_enlist(arena, name < MAX_BOTS ? names[name] : "Odd sock", team, error);
    if (!player)
        return NULL;
    arena->bots->brains[player->id].is_guard = sizes[team] % 5 == 4;
    player->next_loadout = class_default_loadout(line_up[sizes[team] % COUNT_OF(line_up)]);
    player->next_loadout.outfit = outfit_at_random(&arena->world.random);
    player->command.yaw = spawn_facing(arena, team);
    if (team_can_spawn(arena, team))
        spawn_through(arena, player, sizes[team] % PORTALS);
    else
        player->lives = 1;
    return player;
}

/// The first prefab slot is for cover, and no weapon is traded.
static bool is_for_reflexes(Slot slot, WeaponId id) {
    const WeaponDef *weapon = &weapon_defs[id];
    const AttackDef *attack = &weapon->attacks[ATTACK_FIRE];
    if (weapon->prefab.box_count > 0)
        return slot == SLOT_PREFAB_A;
    return slot != SLOT_PREFAB_A && !weapon_is_for_sieges(id) && attack->shot != SHOT_MARKER;
}

static void choose_loadout(Player *player, FrayRandom *random) {
    Loadout *loadout = &player->next_loadout;
    for (Slot slot = 0; slot < SLOTS; slot++)
        for (int weapon = 0, seen = 0; weapon < WEAPON_COUNT; weapon++)
            if (class_may_carry((ClassId)loadout->class, slot, weapon) && is_for_reflexes(slot, (WeaponId)weapon) &&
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
    if (bot_is_directed(bot))
        director_equip(bot);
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

/// A bot is stuck while it has somewhere to be, and neither gets anywhere, nor changes a block, nor fights.
static void note_progress(const Bot *bot) {
    Brain *brain = bot->brain;
    const Player *player = bot->player;
    uint32_t blocks = player->record.placed + player->record.destroyed;
    bool is_fighting = (brain->enemy != NOBODY || brain->weed != NOBODY || bot->arena->match.mode == MODE_FORT) &&
                       player->hands.attack_tick == bot->arena->world.tick - 1;
    is_fighting |= hands_are_doing(&player->hands, EFFECT_SHOOT) && brain->task.kind == TASK_DESTROY;
    bot->director->alive_ticks++;
    if (bot_distance_m(bot, brain->anchor) > PROGRESS_M || blocks != brain->blocks_moved || is_fighting ||
        bot_distance_m(bot, goal_point(bot->arena, brain->goal)) < 2 * PROGRESS_M) {
        brain->anchor = player->mover.position;
        brain->blocks_moved = blocks;
        brain->stuck_ticks = 0;
        return;
    }
    brain->stuck_ticks++;
    bot->director->stuck_ticks += brain->stuck_ticks == STUCK_TICKS ? STUCK_TICKS : brain->stuck_ticks > STUCK_TICKS;
    if (brain->stuck_ticks % FAILURE_TICKS != 0)
        return;
    scent_note_failure(&bot->director->scent, bot->arena, player->team, brain->route);
    brain->route = (brain->route + 1) % bot->arena->plan.route_count;
    brain->task.deadline_tick = brain->stroll_ticks = 0;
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
        int enemy = bot->brain->enemy;
        if (!task_act(bot, enemy == NOBODY ? INFINITY : bot_distance_m(bot, bot->arena->players[enemy].mover.position),
                      &intent)) {
            bot_fight(bot, &intent);
            bot_cast(bot, &intent);
        }
        bot_wriggle(bot, &intent);
        bot_keep_footing(bot, &intent);
        bot_fly(bot, &intent);
        note_progress(bot);
    }
    obey(&intent, &bot->player->command);
}

static void find_one_path(Arena *arena) {
    Bots *bots = arena->bots;
    for (int tried = 0; tried < arena->player_count; tried++) {
        bots->path_turn = (bots->path_turn + 1) % arena->player_count;
        const Player *player = &arena->players[bots->path_turn];
        Brain *brain = &bots->brains[bots->path_turn];
        if (player->control != CONTROL_BOT || !brain->wants_path || !player_is_alive(player) ||
            !(player->mover.grounded || player_swims(arena, player)))
            continue;
        finder_search(bots->finder, arena, bots->atlas, player, brain->goal, brain->impatience, &brain->path);
        brain->impatience = brain->path.count > 1 ? 0 : brain->impatience + 1;
        brain->next = 1;
        brain->ticks_on_step = 0;
        brain->wants_path = false;
        return;
    }
}

/// BOT-2: whoever is next has the whole turn.
static void direct_one(Arena *arena) {
    Bots *bots = arena->bots;
    for (int tried = 0; tried < arena->player_count; tried++) {
        int id = bots->director.turn = (bots->director.turn + 1) % arena->player_count;
        Bot bot = {arena, bots->atlas, &arena->players[id], &bots->brains[id], &bots->director};
        if (bot.player->control == CONTROL_BOT && player_is_alive(bot.player) && bot_is_directed(&bot) &&
            bot.brain->lives == bot.player->lives) {
            director_think(&bot, bots->brains);
            return;
        }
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
    if (arena->world.tick % TICK_HZ == 0)
        scent_spread(&bots->director.scent, arena);
    if (arena->world.tick % (TICK_HZ / skill_defs[arena->rules->bot_skill].turns) == 0 && !arena->match.is_over)
        direct_one(arena);
    find_one_path(arena);
    FOR_EACH_PLAYER (Player, player, arena) {
        Bot bot = {arena, bots->atlas, player, &bots->brains[player->id], &bots->director};
        if (player->control == CONTROL_BOT)
            (player_is_alive(player) ? think : wait_as_ghost)(&bot);
    }
}
