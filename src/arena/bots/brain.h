// One bot's mind, shared by the files that decide where it goes, how it gets there and how it fights.
#pragma once

#include "arena/bots/path.h"

typedef struct Brain {
    bool is_guard;
    int lives; ///< The player's, when the brain last started afresh.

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
} Bot;

void bot_start_life(const Bot *bot);
void bot_choose_goal(const Bot *bot);
void bot_follow_path(const Bot *bot, Intent *intent);
void bot_keep_footing(const Bot *bot, Intent *intent);
void bot_look_for_enemy(const Bot *bot);
void bot_fight(const Bot *bot, Intent *intent);
void bot_cast(const Bot *bot, Intent *intent);
void bot_fly(const Bot *bot, Intent *intent);
