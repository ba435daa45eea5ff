#include "arena/rules.h"

#include "arena/modes/mode.h"

#define RULE(field, ...)                                                                                               \
    { #field, offsetof(ArenaRules, field), __VA_ARGS__ }

const SkillDef skill_defs[SKILLS] = {
    {"easy", "Easy", 0.7f, 7, 3},
    {"normal", "Normal", 0.3f, 3, 10},
    {"hard", "Hard", 0.18f, 1.5f, 20},
};

static const struct { const char *name; } directed[] = {{"none"}, {"orange"}, {"blueberry"}, {"both"}};

static bool take_seed(void *rules, const char *text, FrayError *error) {
    (void)error;
    ((ArenaRules *)rules)->seed = seed_of_text(text);
    return true;
}

static const SettingDef defs[] = {
    RULE(mana_regen_s, "90", SETTING_FLOAT, .low = 30, 120),
    RULE(mana_damage, "500", SETTING_FLOAT, .low = 300, 1500),
    RULE(max_lag_comp_ms, "500", SETTING_INT, .low = 0, 1000),
    RULE(match_minutes, "18", SETTING_FLOAT, .low = 5, 60),
    RULE(respawn_s, "10", SETTING_FLOAT, .low = 0, 30),
    RULE(team_size, "8", SETTING_INT, .low = 1, 16),
    RULE(mode, "ctf", SETTING_CHOICE, .choices = NAMES_OF(mode_defs)),
    RULE(seed, "1", SETTING_INT, .add = take_seed),
    RULE(bot_skill, "normal", SETTING_CHOICE, .choices = NAMES_OF(skill_defs)),
    RULE(director, "both", SETTING_CHOICE, .choices = NAMES_OF(directed)),
    RULE(score_limit, "0", SETTING_INT, .low = 0, 100000),
};

Settings arena_rules_settings(ArenaRules *rules) {
    return (Settings){defs, COUNT_OF(defs), rules};
}
