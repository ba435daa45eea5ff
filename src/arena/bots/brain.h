// One bot's mind, shared by the files that decide where it goes, how it gets there and how it fights.
#pragma once

#include "arena/bots/director.h"
#include "arena/bots/path.h"

typedef struct Brain {
    bool is_guard;
    int lives; ///< The player's, when the brain last started afresh.

    int route;
    int detour_tick;              ///< Until which it follows the atlas instead.
    bool has_crossed, has_lurked; ///< In this life.
    int rally_tick;               ///< When it stops waiting for others to go in with; 0 before it has begun to.
    Task task;
    int free_tick; ///< Before which it is given no other.

    Vec3 anchor; ///< Where it last got anywhere,
    int stuck_ticks;
    uint32_t blocks_moved; ///< and what it had built and broken by then.

    Goal goal;
    FrayCell stroll; ///< A place chosen at random, to pass through or linger at.
    int stroll_ticks;
    bool in_haste; ///< Will not stop to fight.

    Path path;
    int next; ///< In the path.
    int ticks_on_step, impatience;
    bool wants_path;

    int enemy, enemy_ticks; ///< Who is in sight, and for how long.
    Vec3 enemy_velocity;    ///< As last noticed, so a dodge works.
    int weed;               ///< A hostile plant in sight, or NOBODY.
    Vec3 aim_error;
    float strafe;
    int wall_tick; ///< When it may next raise a prefab.
    Slot spell;    ///< That it is casting from, for this long more.
    int casting_ticks;
    int spell_tick; ///< When it next thinks of one.
} Brain;

/// What a bot wants this tick. bots.c turns it into a command, at a human's speed of turning.
typedef struct Intent {
    Vec3 move; ///< Level; at most 1 long.
    Vec3 look; ///< Zero to look the way it moves.
    unsigned buttons;
    unsigned buttons_on_target; ///< Pressed only once it looks where it wants to.
    Slot slot;
    bool is_working; ///< Digging or building.
} Intent;

/// A bot's view of its own affairs.
typedef struct Bot {
    Arena *arena;
    const Atlas *atlas;
    Player *player;
    Brain *brain;
    Director *director;
} Bot;

static inline const FrayGrid *bot_terrain(const Bot *bot) {
    return world_terrain(&bot->arena->world);
}

static inline float bot_distance_m(const Bot *bot, Vec3 point) {
    return v3_distance(bot->player->mover.position, point);
}

static inline bool bot_is_directed(const Bot *bot) {
    return team_is_directed(bot->arena, bot->player->team);
}

/// CMD-5 keeps these for orders to demolish.
static inline bool weapon_is_for_sieges(WeaponId weapon) {
    const AttackDef *attack = &weapon_defs[weapon].attacks[ATTACK_FIRE];
    return attack->fixture == FIXTURE_NUKE_TOTEM || (attack_is_violent(attack) && shot_defs[attack->shot].is_siege);
}

// The director: director.c and survey.c.
void director_think(const Bot *bot, const Brain *brains);

/// For a ghost's next life: some are to carry siege weapons.
void director_equip(const Bot *bot);
bool survey_plan(Arena *arena, const Atlas *atlas, FrayError *error);

// Its commands: tasks.c and masonry.c.
bool task_is_on(const Bot *bot);

/// Ends a task that is over. False if there is then none.
bool task_goal(const Bot *bot, Goal *goal);

/// Returns whether the task has all of the bot's attention.
bool task_act(const Bot *bot, float enemy_m, Intent *intent);
Task task_to_man(const Bot *bot, const Work *bridge);

/// SLOTS if they carry none.
Slot bot_flower_slot(const Player *player);
FrayCell masonry_stand(const Bot *bot);
void masonry_lay(const Bot *bot, Intent *intent);

/// In its own zone: a place beside the nearest hole, and a missing block that it can reach now.
bool masonry_find_hole(const Bot *bot, FrayCell *stand);
bool masonry_find_gap(const Bot *bot, FrayCell *gap);
void masonry_click(const Bot *bot, FrayCell cell, Intent *intent);

// Goals: goals.c and objectives.c.
void bot_start_life(const Bot *bot);
void bot_choose_goal(const Bot *bot);

/// Now and then, another place within `spread` blocks.
Goal bot_stroll(const Bot *bot, Vec3 around, int spread);
/// After a third of a match of flags or hearts, a team that is not ahead throws everyone forward.
bool team_is_desperate(const Bot *bot);
bool objective_is_urgent(const Bot *bot, Goal *goal);
Goal objective_goal(const Bot *bot);

// Reflexes: travel.c, fight.c and spells.c.
/// Goes to the middle of a cell and stops there. Returns whether it has arrived.
bool bot_stand_in(const Bot *bot, FrayCell cell, Intent *intent);
void bot_follow_path(const Bot *bot, Intent *intent);
void bot_wriggle(const Bot *bot, Intent *intent);
void bot_keep_footing(const Bot *bot, Intent *intent);
void bot_look_for_enemy(const Bot *bot);
void bot_fight(const Bot *bot, Intent *intent);
void bot_cast(const Bot *bot, Intent *intent);
void bot_fly(const Bot *bot, Intent *intent);
