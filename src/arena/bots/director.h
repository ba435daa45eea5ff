// The one mind behind all bots (BOT-2). It gives them routes and tasks, and leaves the rest to their reflexes.
#pragma once

#include "arena/bots/scent.h"
#include "arena/maps/works.h"

/// CMD-1 to CMD-7.
typedef enum TaskKind {
    TASK_RAMP,
    TASK_REPAIR,
    TASK_CAMP,
    TASK_TUNNEL,
    TASK_DESTROY,
    TASK_BRIDGE,
    TASK_AMBUSH,
    TASK_KINDS
} TaskKind;

extern const char *const task_names[TASK_KINDS];

typedef struct Task {
    bool is_given;
    TaskKind kind;
    int start_tick, deadline_tick; ///< It reaches the bot at the first.
    Work work;
    int planned;    ///< Its place among the plan's works, or NOBODY.
    FrayCell place; ///< To stand at, or to destroy.
    Vec3 watched;
    bool is_for_zone; ///< Any of the enemy's zone will do, to destroy.
    bool lobs;        ///< A camper prefers what bursts.
    int waited_ticks;
    uint32_t blocks_before; ///< That the bot had placed, or destroyed.
    Stroke stroke;          ///< That is being laid.
    bool has_stroke;
} Task;

typedef struct Director {
    Scent scent;
    int turn;
    int rested_ticks[MAX_WORKS]; ///< When a work that was given up is next tried.
    int finished[TASK_KINDS];
    int64_t alive_ticks, stuck_ticks; ///< Of all bots together.
} Director;

static inline bool team_is_directed(const Arena *arena, int team) {
    return arena->rules->director >> team & 1;
}
