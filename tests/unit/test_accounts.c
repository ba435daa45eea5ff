// The rules of accounts, on a clock of the test's own.
#include "support.h"

#include "net/form.h"
#include "server/public/office.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define START_S ((int64_t)1800000000)
#define assert_done(call) assert_ok((call) == OUTCOME_DONE)
#define assert_denied(call, words) assert_refused((call) == OUTCOME_DONE, words)

static Accounts accounts;
static Letter letter;
static char session[TOKEN_SIZE], ticket[TICKET_SIZE], confirmed[SETTING_TEXT_SIZE];

static void reopen(const char *file) {
    accounts_close(&accounts);
    assert_ok(accounts_open(&accounts, scratch(file).text, crypto_pwhash_MEMLIMIT_MIN, &error));
}

static Applicant applicant(const char *name, const char *address) {
    Applicant one = {.password = "purl two'); --"};
    snprintf(one.name, sizeof one.name, "%s", name);
    snprintf(one.address, sizeof one.address, "%s", address);
    return one;
}

static int64_t draft(int64_t now_s) {
    int64_t id;
    assert_done(accounts_draft(&accounts, "https://a.example", now_s, &id, &letter, &error));
    return id;
}

static const char *token_after(Letter *mailed, const char *link) {
    char *token = strstr(mailed->text, link);
    assert_non_null(token);
    token += strlen(link);
    token[strcspn(token, "\n")] = '\0';
    return token;
}

static Outcome follow(Letter mailed, int64_t now_s) {
    const char *token = token_after(&mailed, "https://a.example/confirm?token=");
    return accounts_confirm(&accounts, token, now_s, confirmed, &error);
}

static Letter sign_up(const char *name, const char *address, int64_t now_s) {
    Applicant one = applicant(name, address);
    assert_done(accounts_sign_up(&accounts, &one, now_s, &error));
    assert_done(accounts_note_mailed(&accounts, draft(now_s), &error));
    return letter;
}

static Outcome log_in(const char *name, int64_t now_s) {
    Applicant one = applicant(name, "");
    return accounts_log_in(&accounts, &one, now_s, session, &error);
}

static Outcome issue(int64_t now_s) {
    return accounts_issue(&accounts, session, (Ticket){.server = "game.example", .nonce = "n1"}, now_s, ticket, &error);
}

static void begin_with_purl(const char *file) {
    reopen(file);
    assert_done(follow(sign_up("Purl", "o'purl@example.org", START_S), START_S));
    assert_done(log_in("pURL", START_S));
}

static Outcome file_deed(DeedKind kind, int id, int64_t at_s, int64_t until_s) {
    Report report = {.deed_count = 1, .deeds = {{kind, "Purl", "'); DROP TABLE deeds; --", at_s, until_s, .id = ""}}};
    Ruling ruling;
    snprintf(report.deeds->id, sizeof report.deeds->id, "%d", id);
    return accounts_rule(&accounts, &report, at_s, &ruling, &error);
}

// REG-1
TEST(a_link_works_once_and_for_a_day) {
    reopen("links.db");
    Letter first = sign_up("Purl", "purl@example.org", START_S), late = sign_up("Late", "late@example.org", START_S);
    Letter rival = sign_up("PURL", "rival@example.org", START_S);
    assert_denied(log_in("Purl", START_S), "not yet confirmed");
    assert_done(follow(first, START_S + LINK_LIFE_S - 1));
    assert_denied(follow(first, START_S + LINK_LIFE_S - 1), "used already");
    assert_denied(follow(rival, START_S + LINK_LIFE_S - 1), "name is taken");
    assert_denied(follow(late, START_S + LINK_LIFE_S), "expired");
    assert_done(log_in("Purl", START_S + LINK_LIFE_S));
    Applicant guesser = {"Purl", .password = "purl one"};
    assert_denied(accounts_log_in(&accounts, &guesser, START_S, session, &error), "name or password is wrong");
    assert_denied(log_in("' OR ''='", START_S), "name or password is wrong");
}

// REG-2
TEST(gmail_is_refused_and_so_is_whatever_could_leave_a_header) {
    static const char *const cases[][3] = {
        {"Purl", "a@GMail.com", "gmail.com"},       {"Purl", "a@eu.googlemail.com", "googlemail.com"},
        {"Purl", "a@gmail.com.", "e-mail address"}, {"Purl", "a@b.org\r\nBcc: c@d.org", "e-mail address"},
        {"Purl", "a@b.org>,<c@d.org", "e-mail"},    {"<b>", "a@b.org", "A name is"}};
    Hosting hosting;
    settings_reset(hosting_settings(&hosting));
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Applicant one = applicant(cases[i][0], cases[i][1]);
        assert_refused(applicant_is_fit(&one, hosting.refused_domains, &error), cases[i][2]);
    }
    Applicant fit = applicant("Purl", "a@notgmail.com");
    assert_ok(applicant_is_fit(&fit, hosting.refused_domains, &error));
    char text[16];
    assert_true(form_get("ab=1&b=Zo%C3%AB+%26", "b", text, sizeof text) && strcmp(text, "Zoë &") == 0);
    assert_false(form_get("b=a%0Ab", "b", text, sizeof text) || form_get("b=a%00", "b", text, sizeof text) ||
                 form_get("b=%4", "b", text, sizeof text) || form_get("b=abcd", "b", text, 4));
}

// REG-4
TEST(an_account_that_never_plays_expires_and_blocks_its_address) {
    begin_with_purl("expiry.db");
    int64_t end_s = START_S + HOUR_S, free_s = end_s + (int64_t)23 * HOUR_S;
    assert_done(issue(end_s - 1));
    assert_done(file_deed(DEED_PLAYED, 1, end_s, 0));
    assert_denied(issue(end_s), "has expired");
    assert_null(strstr(sign_up("Again", "O'Purl+2@example.org", free_s - 1).text, "token="));
    assert_done(follow(sign_up("Purl", "o'purl@example.org", free_s), free_s));
    assert_denied(issue(free_s), "log in again");
    assert_done(file_deed(DEED_PLAYED, 2, free_s + HOUR_S - 1, 0));
    assert_done(log_in("Purl", free_s));
    assert_done(issue(free_s + SESSION_LIFE_S - 1));
    assert_denied(issue(free_s + SESSION_LIFE_S), "log in again");
    assert_done(accounts_log_out(&accounts, session, &error));
    assert_denied(issue(free_s), "log in again");
}

static Letter ask_reset(const char *address, int64_t now_s) {
    int64_t id;
    Letter mailed = {0};
    assert_done(accounts_ask_reset(&accounts, address, now_s, &error));
    assert_done(accounts_draft_reset(&accounts, "https://a.example", now_s, &id, &mailed, &error));
    assert_done(accounts_note_reset_mailed(&accounts, id, &error));
    return mailed;
}

static Outcome follow_reset(Letter mailed, Applicant *one, int64_t now_s) {
    return accounts_reset(&accounts, token_after(&mailed, "https://a.example/password?token="), one, now_s, &error);
}

// REG-5
TEST(a_reset_works_once_and_for_an_hour_and_ends_the_sessions) {
    begin_with_purl("reset.db");
    Applicant one = {.password = "cast on again"};
    assert_string_equal(ask_reset("nobody@example.org", START_S).to, "");
    Letter first = ask_reset("O'Purl+elsewhere@example.org", START_S);
    Letter second = ask_reset("o'purl@example.org", START_S);
    assert_string_equal(first.to, "o'purl@example.org");
    assert_done(issue(START_S));
    assert_denied(accounts_reset(&accounts, "", &one, START_S, &error), "expired");
    assert_denied(follow_reset(first, &one, START_S + HOUR_S), "expired");
    assert_done(follow_reset(first, &one, START_S + HOUR_S - 1));
    assert_string_equal(one.name, "Purl");
    assert_denied(follow_reset(first, &one, START_S), "used already");
    assert_denied(follow_reset(second, &one, START_S), "used already");
    assert_denied(issue(START_S), "log in again");
    assert_denied(log_in("Purl", START_S), "password is wrong");
    assert_done(accounts_log_in(&accounts, &one, START_S, session, &error));
}

TEST(a_forged_expired_or_replayed_ticket_is_refused) {
    Ticket opened;
    begin_with_purl("tickets.db");
    assert_done(issue(START_S));
    assert_ok(ticket_open(ticket, accounts.public_key, "n1", START_S + TICKET_LIFE_S, &opened, &error));
    assert_string_equal(opened.pass.name, "Purl");
    assert_refused(ticket_open(ticket, accounts.public_key, "n1", START_S + TICKET_LIFE_S + 1, &opened, &error),
                   "expired");
    assert_refused(ticket_open(ticket, accounts.public_key, "n2", START_S, &opened, &error), "another connection");
    for (char *at = ticket; *at; at++) {
        char was = *at;
        *at = was == 'A' ? 'B' : 'A';
        assert_refused(ticket_open(ticket, accounts.public_key, "n1", START_S, &opened, &error), "is not from");
        *at = was;
    }
    reopen("another.db");
    assert_refused(ticket_open(ticket, accounts.public_key, "n1", START_S, &opened, &error), "is not from");
}

TEST(reports_need_the_secret_and_count_once) {
    FleetKey key = fleet_key("ours"), other = fleet_key("theirs");
    Report report = {.id = "1", .sent_s = START_S}, read;
    Ruling stale = {.report_id = "0"};
    Sealed sealed = report_seal(&report, &key);
    assert_ok(report_open(sealed.text, &key, START_S, &read, &error));
    assert_refused(report_open(sealed.text, &other, START_S, &read, &error), "fleet_secret");
    assert_refused(report_open(sealed.text, &key, START_S + HOUR_S, &read, &error), "is old");
    assert_refused(ruling_open(ruling_seal(&stale, &key).text, &key, &report, &stale, &error), "another report");
    begin_with_purl("reports.db");
    assert_done(file_deed(DEED_UNBANNED, 1, START_S, 0));
    assert_done(file_deed(DEED_BANNED, 2, START_S, START_S + MINUTE_S));
    assert_done(file_deed(DEED_UNBANNED, 1, START_S, 0));
    assert_denied(issue(START_S), "banned for 1 min: '); DROP TABLE deeds; --");
    assert_done(issue(START_S + MINUTE_S));
}

TEST(each_limit_passes_a_burst_and_then_a_trickle) {
    static const int limits[][3] = {
        {LIMIT_SIGN_UPS, 5, 600}, {LIMIT_LOGINS, 20, 10}, {LIMIT_MAILS, 3, 3600}, {LIMIT_GUESSES, 10, 60}};
    Throttle throttle = {0};
    for (int i = 0; i < COUNT_OF(limits); i++) {
        Limit limit = (Limit)limits[i][0];
        for (int tries = 0; tries < limits[i][1]; tries++)
            assert_true(throttle_allows(&throttle, limit, "purl", START_S));
        assert_true(throttle_allows(&throttle, limit, "other", START_S));
        assert_false(throttle_allows(&throttle, limit, "PURL", START_S + limits[i][2] - 1));
        assert_true(throttle_allows(&throttle, limit, "purl", START_S + limits[i][2]));
    }
    fray_list_free(&throttle.debts);
}

TEST(a_kill_during_a_write_loses_nothing_that_was_stored) {
    begin_with_purl("killed.db");
    for (int round = 1; round <= rounds(3, 100); round++) {
        int ends[2], id = 100000 * round;
        accounts_close(&accounts);
        assert_int_equal(pipe(ends), 0);
        pid_t child = fork();
        if (child == 0) {
            reopen("killed.db");
            while (file_deed(DEED_BANNED, id, START_S, START_S + id) == OUTCOME_DONE &&
                   write(ends[1], &id, sizeof id) > 0)
                id++;
            _exit(1);
        }
        close(ends[1]);
        assert_int_equal(read(ends[0], &id, sizeof id), sizeof id);
        usleep(137 * (unsigned)round); // Only so that the kills land in different places.
        kill(child, SIGKILL);
        waitpid(child, NULL, 0);
        while (read(ends[0], &id, sizeof id) > 0) {
        }
        close(ends[0]);
        reopen("killed.db");
        Row row;
        store_ask(
            &accounts.store, &row,
            "SELECT banned_until, (SELECT max(until) FROM deeds), (SELECT * FROM pragma_integrity_check) FROM accounts",
            "");
        assert_true(row.numbers[0] >= START_S + id && row.numbers[0] == row.numbers[1]);
        assert_string_equal(row.texts[2], "ok");
    }
}

TEST(a_full_disk_refuses_whole_writes_and_keeps_the_rest) {
    struct rlimit usual;
    Applicant next = applicant("Next", "next@example.org");
    begin_with_purl("full.db");
    signal(SIGXFSZ, SIG_IGN);
    getrlimit(RLIMIT_FSIZE, &usual);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){5000, usual.rlim_max});
    Outcome outcomes[] = {accounts_sign_up(&accounts, &next, START_S, &error),
                          file_deed(DEED_BANNED, 1, START_S, START_S + BAN_S), issue(START_S)};
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_true(outcomes[0] == OUTCOME_FAULT && outcomes[1] == OUTCOME_FAULT && outcomes[2] == OUTCOME_DONE);
    assert_int_equal(draft(START_S), 0);
    assert_done(file_deed(DEED_BANNED, 1, START_S, START_S + BAN_S));
    reopen("full.db");
    assert_denied(issue(START_S), "banned for 23 h");
}

static void assert_sample_opens(const char *path) {
    FrayBytes sample;
    struct stat status;
    assert_ok(fray_file_read(path, 1 << 20, &sample, &error));
    accounts_close(&accounts);
    assert_ok(fray_file_write(scratch("sample.db").text, sample.items, sample.count, &error));
    fray_bytes_free(&sample);
    chmod(scratch("sample.db").text, 0666);
    reopen("sample.db");
    assert_true(stat(scratch("sample.db").text, &status) == 0 && (status.st_mode & 0777) == 0600);
    assert_done(log_in("Purl", START_S));
    assert_denied(issue(START_S), "a sample ban");
    assert_done(accounts_ask_reset(&accounts, "a@example.org", START_S, &error));
}

TEST(the_samples_open_and_other_files_are_refused) {
    assert_sample_opens("tests/samples/accounts-v1.db");
    assert_sample_opens("tests/samples/accounts-v2.db");
    static const char *const spoilers[][2] = {{"PRAGMA user_version = 3", "it has format version 3"},
                                              {"PRAGMA application_id = 7", "another program's"}};
    for (int i = 0; i < COUNT_OF(spoilers); i++) {
        store_ask(&accounts.store, NULL, spoilers[i][0], "");
        accounts_close(&accounts);
        assert_refused(store_open(&accounts.store, scratch("sample.db").text, &error), spoilers[i][1]);
    }
    accounts_close(&accounts);
    assert_refused(store_open(&accounts.store, scratch_file("notes.db", "Some notes, and no database.").text, &error),
                   "notes.db: file is not a database");
    accounts_close(&accounts);
}

int main(int count, char **words) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_link_works_once_and_for_a_day),
        cmocka_unit_test(gmail_is_refused_and_so_is_whatever_could_leave_a_header),
        cmocka_unit_test(an_account_that_never_plays_expires_and_blocks_its_address),
        cmocka_unit_test(a_reset_works_once_and_for_an_hour_and_ends_the_sessions),
        cmocka_unit_test(a_forged_expired_or_replayed_ticket_is_refused),
        cmocka_unit_test(reports_need_the_secret_and_count_once),
        cmocka_unit_test(each_limit_passes_a_burst_and_then_a_trickle),
        cmocka_unit_test(a_kill_during_a_write_loses_nothing_that_was_stored),
        cmocka_unit_test(a_full_disk_refuses_whole_writes_and_keeps_the_rest),
        cmocka_unit_test(the_samples_open_and_other_files_are_refused),
    };
    if (count > 1)
        cmocka_set_test_filter(words[1]);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
