// The server variables (SV). A host may change them during a match.
#pragma once

#include "arena/maps/island.h"
#include "world/settings.h"

typedef enum Skill { SKILL_EASY, SKILL_NORMAL, SKILL_HARD, SKILLS } Skill;

typedef struct SkillDef {
    const char *name, *title;
    float reaction_s, aim_error_deg;
    int turns; ///< The director's, each second.
} SkillDef;

extern const SkillDef skill_defs[SKILLS];

typedef struct ArenaRules {
    float mana_regen_s, mana_damage;
    int max_lag_comp_ms;
    float match_minutes, respawn_s;
    int team_size;
    int mode;        ///< A ModeId, for the next match.
    int seed;        ///< For the next match.
    int score_limit; ///< 0 for the mode's own.
    int bot_skill;
    int director; ///< A bit for each team whose bots it commands.
} ArenaRules;

Settings arena_rules_settings(ArenaRules *rules);
