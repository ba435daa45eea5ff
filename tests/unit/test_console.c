#include "support.h"

TEST(words_split_at_spaces_but_not_in_quotes) {
    Host *host = host_running(
        "  ARENA flat Bots=0 # a comment\n\n\tspawn hellion \"Mr O'Purl\" 9 6 9\nspawn hellion 'a#\"b' 9 6 9");
    assert_non_null(player_named(host->arena, "mr o'purl"));
    assert_non_null(player_named(host->arena, "a#\"b"));
    host_end(host);
}

TEST(a_bad_command_says_why_and_changes_nothing) {
    static const char *const cases[][2] = {
        {"dance", "no command \"dance\""},
        {"tick", "usage: tick N"},
        {"tick -1", "N must be a whole number"},
        {"get \"a", "a quote is never closed"},
        {"get b", "nobody named \"b\""},
        {"arena flat mode=chess", "mode must be ctf, tdm, koth"},
        {"arena flat bots=33", "from 0 to 32"},
        {"arena flat 5", "KEY=VALUE"},
        {"fill 0 0 0 512 1 1 air", "X must be a whole number from 0 to 511"},
        {"fill 0 0 0 1 1 1 jam", "must be map, placed, air or stalk"},
        {"blast 1 1 1 0", "RADIUS must be from"},
        {"blast nan 1 1 1", "X must be a number"},
        {"spawn hellion a 9 6 9", "already someone named"},
        {"spawn hellion b -9 6 9", "outside the map"},
        {"spawn hellion b 9 6 9 team=2", "team must be"},
        {"input a forward=1 fire=2", "fire must be"},
        {"hold a spoon", "not \"spoon\": the nearest are tea-spoon"},
        {"save map.txt", "must end in .fray"},
        {"set colour red", "no setting \"colour\""},
    };
    Host *host = host_running("arena flat bots=0\nspawn hellion a 9 6 9");
    uint64_t hash = arena_hash(host->arena);
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_refused(console_run_line(&host->console, cases[i][0], &error), cases[i][1]);
    assert_true(arena_hash(host->arena) == hash && host->arena->players[0].command.forward == 0);
    char long_line[2 * CONSOLE_MAX_LINE] = "";
    memset(long_line, 'x', sizeof long_line - 1);
    assert_refused(console_run_line(&host->console, long_line, &error), "at most 4095 bytes");
    assert_refused(console_run_text(&host->console, "\n# two\nstats 1", "s.txt", &error), "s.txt:3: usage: stats");
    host_end(host);
}

TEST(expect_fails_when_it_should) {
    static const char *const false_claims[] = {"hp == 149",    "hp != 150",  "hp < 150",      "hp > 150",
                                               "hp <= 149",    "hp >= 151",  "hp == 149 0.5", "alive == false",
                                               "alive < true", "pos.y == 9", "hp == many",    "status != normal"};
    Host *host = host_running("arena flat bots=0\nspawn hellion a 9 6 9\nget a\nexpect hp == 149 1\nexpect pos.1 <= 6");
    for (int i = 0; i < COUNT_OF(false_claims); i++) {
        char line[64];
        snprintf(line, sizeof line, "expect %s", false_claims[i]);
        assert_refused(console_run_line(&host->console, line, &error), ", but it is ");
    }
    assert_refused(console_run_line(&host->console, "expect h == 150", &error), "no field \"h\"");
    host_end(host);
}

// SV-1, SV-2, SV-3, SV-4, SV-5, SV-6: defaults and ranges. Scenes show what they do.
TEST(server_variables_have_their_defaults_and_ranges) {
    static const struct {
        const char *name;
        int initial, low, high;
    } variables[] = {{"mana_regen_s", 90, 30, 120}, {"mana_damage", 500, 300, 1500}, {"max_lag_comp_ms", 500, 0, 1000},
                     {"match_minutes", 18, 5, 60},  {"respawn_s", 10, 0, 30},        {"team_size", 8, 1, 16}};
    Host *host = host_running("# nothing yet");
    for (int i = 0; i < COUNT_OF(variables); i++) {
        const char *name = variables[i].name;
        host_run(host, "set %s\nexpect %s == %d", name, name, variables[i].initial);
        for (int end = 0; end < 2; end++) {
            char line[64];
            host_run(host, "set %s %d", name, end ? variables[i].high : variables[i].low);
            snprintf(line, sizeof line, "set %s %d", name, end ? variables[i].high + 1 : variables[i].low - 1);
            assert_refused(console_run_line(&host->console, line, &error), name);
        }
    }
    host_end(host);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(words_split_at_spaces_but_not_in_quotes),
        cmocka_unit_test(a_bad_command_says_why_and_changes_nothing),
        cmocka_unit_test(expect_fails_when_it_should),
        cmocka_unit_test(server_variables_have_their_defaults_and_ranges),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
