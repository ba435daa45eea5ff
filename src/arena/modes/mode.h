// The match's clock and score (MODE-1), and the modes that add to them.
#pragma once

#include "arena/items.h"

enum { TEAMS = 2, WINNER_DRAW = TEAMS, OBJECTIVE_SCORE = 3 };

typedef enum ModeId { MODE_CTF, MODE_TDM, MODE_COUNT } ModeId;

typedef struct ModeDef {
    const char *name, *title, *goal;
    int score_limit;
    bool frags_score; ///< A frag is a point for the team.
    bool has_flags;
} ModeDef;

extern const ModeDef mode_defs[MODE_COUNT];

typedef struct TeamDef {
    const char *title;
    uint32_t colour;
} TeamDef;

extern const TeamDef team_defs[TEAMS];

typedef enum FlagState { FLAG_HOME, FLAG_CARRIED, FLAG_DROPPED } FlagState;

typedef struct Flag {
    FlagState state;
    int carrier;
    int return_ticks; ///< Until a dropped flag goes home.
    Drop drop;
} Flag;

typedef struct Match {
    ModeId mode;
    int score[TEAMS];
    int frags;
    uint32_t blocks_placed, blocks_destroyed;
    bool is_over;
    int winner; ///< A team or WINNER_DRAW, once it is over.
    int end_tick;
    Flag flags[TEAMS];
} Match;

void match_start(Arena *arena, ModeId mode);
void match_tick(Arena *arena);
void match_count_frag(Arena *arena, Player *victim, int attacker);
int match_score_limit(const Arena *arena);
int match_ticks_left(const Arena *arena);

void flags_start(Arena *arena);
void flags_tick(Arena *arena);

/// Drops the flag that a player carries, if they do.
void flags_drop(Arena *arena, const Player *carrier);
bool carries_flag(const Arena *arena, const Player *player);
