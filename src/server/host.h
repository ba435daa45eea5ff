// Runs the current game: its server variables, its jobs, and the console that controls it.
#pragma once

#include "arena/arena.h"
#include "world/console.h"

/// Whoever shows the game. It is told of each new match, and of events and terrain changes before they are dropped.
typedef struct Observer {
    void (*match_began)(void *context);
    void (*news)(void *context);
    void *context;
} Observer;

typedef struct MatchRequest {
    const char *map;
    int bots; ///< Below zero, as many as fill both teams to `team_size`.
    ModeId mode;
    int seed;
} MatchRequest;

typedef struct Host {
    Console console;
    ArenaRules rules;
    int workers; ///< For the next match.
    FrayJobs *jobs;
    Arena *arena;           ///< NULL until a match has begun.
    const char *human_name; ///< If set, each match gets a human player, as player 0.
    const Loadout *human_loadout;
    Observer observer;
    int draw_calls; ///< Of the last screenshot, for `stats`.
} Host;

/// The host must then stay where it is.
void host_init(Host *host);
void host_free(Host *host);

/// On failure the match that was running goes on.
bool host_start(Host *host, const MatchRequest *request, FrayError *error);

bool host_tick(Host *host, FrayError *error);

/// Completes the effects of a console command, and shows them to the observer.
bool host_flush(Host *host, FrayError *error);

/// For commands: NULL, with the error worded, if there is no match or no such player.
Arena *host_arena(Host *host, FrayError *error);
Player *host_player(Host *host, const char *name, FrayError *error);

void host_add_commands(Host *host);
void host_add_queries(Host *host);
