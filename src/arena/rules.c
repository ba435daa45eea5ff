#include "arena/rules.h"

#include "arena/modes/mode.h"

#define RULE(field, ...)                                                                                               \
    { #field, offsetof(ArenaRules, field), __VA_ARGS__ }

static const SettingDef defs[] = {
    RULE(mana_regen_s, "90", SETTING_FLOAT, .low = 30, 120),
    RULE(mana_damage, "500", SETTING_FLOAT, .low = 300, 1500),
    RULE(max_lag_comp_ms, "500", SETTING_INT, .low = 0, 1000),
    RULE(match_minutes, "18", SETTING_FLOAT, .low = 5, 60),
    RULE(respawn_s, "10", SETTING_FLOAT, .low = 0, 30),
    RULE(team_size, "8", SETTING_INT, .low = 1, 16),
    RULE(mode, "ctf", SETTING_CHOICE, .choices = NAMES_OF(mode_defs)),
    RULE(seed, "1", SETTING_INT, .low = 0, MAX_SEED),
    RULE(score_limit, "0", SETTING_INT, .low = 0, 100000),
};

Settings arena_rules_settings(ArenaRules *rules) {
    return (Settings){defs, COUNT_OF(defs), rules};
}
