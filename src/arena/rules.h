// The server variables (SV). A host may change them during a match.
#pragma once

#include "world/settings.h"

typedef struct ArenaRules {
    float mana_regen_s, mana_damage;
    int max_lag_comp_ms;
    float match_minutes, respawn_s;
    int team_size;
    int mode;        ///< A ModeId, for the next match.
    int seed;        ///< For the next match.
    int score_limit; ///< 0 for the mode's own.
} ArenaRules;

enum { MAX_SEED = 1000000000 };

Settings arena_rules_settings(ArenaRules *rules);
