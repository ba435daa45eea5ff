#include "support.h"

#include "base/lines.h"
#include "base/system.h"
#include "client/options.h"

#include <signal.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { NOBODY_USER = 65534 };

/// One running copy of the game.
typedef struct Copy {
    Options options, saved;
} Copy;

static Copy started(const char *path) {
    Copy copy = {0};
    settings_reset(options_settings(&copy.options));
    assert_ok(settings_load(options_settings(&copy.options), path, &error));
    copy.saved = copy.options;
    return copy;
}

static bool save(Copy *copy, const char *path) {
    return settings_save(options_settings(&copy->options), &copy->saved, path, &error);
}

static int status_of(pid_t child) {
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    return status;
}

TEST(every_default_is_valid) {
    Options options;
    ArenaRules rules;
    const Settings groups[] = {options_settings(&options), arena_rules_settings(&rules)};
    for (const Settings *group = groups; group < groups + COUNT_OF(groups); group++)
        for (const SettingDef *def = group->defs; def < group->defs + group->count; def++)
            assert_ok(settings_set(*group, def, def->initial, &error));
}

TEST(settings_of_version_1_open_whole_and_save_as_they_were) {
    Copy copy = started("tests/samples/settings-v1.ini");
    assert_string_equal(copy.options.name, "Zoë #1");
    assert_true(copy.options.fov == 90 && copy.options.invert_look && copy.options.graphics == GRAPHICS_LOW);
    assert_int_equal(copy.options.loadout.weapons[CLASS_HELLION][SLOT_SECONDARY], WEAPON_SKULL_STORM);
    assert_int_equal(copy.options.keys[ACTION_JUMP], KEY_MOUSE_4);
    assert_int_equal(copy.options.pad_keys[ACTION_JUMP], KEY_PAD_LEFT_BUMPER);
    FrayPath path = scratch("new/folder/settings.ini");
    settings_reset(options_settings(&copy.saved));
    assert_ok(save(&copy, path.text));
    Copy again = started(path.text);
    assert_memory_equal(&again.options, &copy.options, sizeof(Options));
}

TEST(a_bad_line_is_named_and_spoils_no_other) {
    FrayPath path = scratch_file(
        "typed.ini", "\xef\xbb\xbf[Fray]\r\n  FOV=75 # wide\r\nvolume = loud\r\nnonsense\r\n\tShake : No\r\n");
    Options options;
    settings_reset(options_settings(&options));
    assert_refused(settings_load(options_settings(&options), path.text, &error),
                   "typed.ini: line 3: volume must be a number");
    assert_true(options.fov == 75 && options.volume == 0.8f && !options.shake);
}

TEST(quotes_keep_what_would_be_a_comment) {
    static const char *const cases[][2] = {{"a = \"x ; y #z\" # say \"so\"", "x ; y #z"},
                                           {"a = 'tis it's", "'tis it's"},
                                           {"a = # none", ""},
                                           {"a = #ff8800 ; orange", "#ff8800"},
                                           {"\xc2\xa0"
                                            "a\xc2\xa0=\xc2\xa0x y\xc2\xa0",
                                            "x y"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        FrayEntry entry;
        assert_ok(fray_entry_parse(cases[i][0], strlen(cases[i][0]), &entry, &error));
        assert_string_equal(entry.name, "a");
        assert_string_equal(entry.value, cases[i][1]);
    }
    FrayPath path = scratch("quoted.ini");
    Copy copy = started(path.text);
    fray_text_copy(copy.options.name, sizeof copy.options.name, "\"Purl\" #2 ;)");
    assert_ok(save(&copy, path.text));
    copy = started(path.text);
    assert_string_equal(copy.options.name, "\"Purl\" #2 ;)");
}

TEST(saving_keeps_comments_and_a_later_version_s_settings) {
    FrayPath path = scratch_file("kept.ini", "# Mine.\nfov = 70\nhoverboard = on\n");
    Copy copy = started(path.text);
    copy.options.fov = 80;
    assert_ok(save(&copy, path.text));
    char *text = fray_text_load(path.text, 999, &error);
    assert_string_equal(text, "# Mine.\nhoverboard = on\nfov = 80\n");
    free(text);
}

TEST(two_running_copies_keep_each_other_s_changes) {
    FrayPath path = scratch("shared.ini");
    Copy copy = started(path.text);
    pid_t child = fork();
    bool saved = true;
    for (int action = child == 0; action < ACTIONS; action += 2) {
        copy.options.keys[action] = KEY_KEYPAD_5;
        saved = saved && save(&copy, path.text);
    }
    if (child == 0)
        _exit(!saved);
    assert_int_equal(status_of(child), 0);
    copy = started(path.text);
    for (int action = 0; action < ACTIONS; action++)
        assert_int_equal(copy.options.keys[action], KEY_KEYPAD_5);
}

TEST(a_kill_during_saving_leaves_the_old_settings_or_the_new) {
    FrayPath path = scratch_file("killed.ini", "name = Purl\nfov = 61\nsensitivity = 1\n");
    for (int round = 0; round < 40; round++) {
        Copy copy = started(path.text);
        assert_string_equal(copy.options.name, "Purl");
        assert_true(copy.options.fov == 60 + copy.options.sensitivity);
        pid_t child = fork();
        for (int i = 0; child == 0 && i < 100000; i++) {
            copy.options.sensitivity = (float)(1 + i % 5);
            copy.options.fov = 60 + copy.options.sensitivity;
            save(&copy, path.text);
        }
        if (child == 0)
            _exit(0);
        fray_sleep_s(0.002 + 0.0003 * round);
        kill(child, SIGKILL);
        assert_true(WIFSIGNALED(status_of(child)));
    }
}

TEST(a_read_only_folder_is_explained_and_nothing_is_lost) {
    FrayPath top = scratch(""), folder = scratch("locked");
    assert_ok(fray_folder_create(folder.text, &error));
    FrayPath path = scratch_file("locked/settings.ini", "fov = 70\n");
    Copy copy = started(path.text);
    copy.options.fov = 80;
    assert_int_equal(chmod(top.text, 0755) | chmod(path.text, 0644) | chmod(folder.text, 0555), 0);
    pid_t child = fork();
    if (child == 0) { // Root may write anywhere, so the saving is done as someone else.
        bool is_bound = geteuid() != 0 || setuid(NOBODY_USER) == 0;
        _exit(!(is_bound && !save(&copy, path.text) && strstr(error.message, "Permission denied") &&
                copy.options.fov == 80));
    }
    assert_int_equal(status_of(child), 0);
    assert_true(started(path.text).options.fov == 70);
    chmod(folder.text, 0755);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_default_is_valid),
        cmocka_unit_test(settings_of_version_1_open_whole_and_save_as_they_were),
        cmocka_unit_test(a_bad_line_is_named_and_spoils_no_other),
        cmocka_unit_test(quotes_keep_what_would_be_a_comment),
        cmocka_unit_test(saving_keeps_comments_and_a_later_version_s_settings),
        cmocka_unit_test(two_running_copies_keep_each_other_s_changes),
        cmocka_unit_test(a_kill_during_saving_leaves_the_old_settings_or_the_new),
        cmocka_unit_test(a_read_only_folder_is_explained_and_nothing_is_lost),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
