// From the form to a confirmed account (REG-1, REG-2). A sign-up reserves neither its name nor its address, or trying
// the name again would tell whether the address had been free.
#include "server/public/accounts.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#define NAME_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_"
#define NAME_IS_TAKEN "That name is taken. Please sign up with another."

enum { SHORTEST_NAME = 3, LONGEST_NAME = 20 };

static bool is_under(const char *domain, const char *refused) {
    size_t extra = strlen(domain) - strlen(refused);
    return fray_text_ends_with(domain, refused) && (extra == 0 || domain[extra - 1] == '.');
}

bool applicant_has_address(const Applicant *applicant, FrayError *error) {
    return mail_is_address(applicant->address) || fray_fail(error, "That does not look like an e-mail address.");
}

bool applicant_has_password(const Applicant *applicant, FrayError *error) {
    return strlen(applicant->password) >= SHORTEST_PASSWORD ||
           fray_fail(error, "A password is %d to %d bytes long.", SHORTEST_PASSWORD, PASSWORD_SIZE - 1);
}

bool applicant_is_fit(const Applicant *applicant, const char *refused_domains, FrayError *error) {
    size_t length = strlen(applicant->name);
    if (length < SHORTEST_NAME || length > LONGEST_NAME || strspn(applicant->name, NAME_LETTERS) != length)
        return fray_fail(error, "A name is %d to %d letters from A to Z, digits, hyphens or underscores.",
                         SHORTEST_NAME, LONGEST_NAME);
    if (!applicant_has_address(applicant, error))
        return false;
    for (char refused[SETTING_LONG_TEXT_SIZE]; fray_text_next(&refused_domains, ", ", refused, sizeof refused);)
        if (*refused && is_under(strchr(applicant->address, '@') + 1, refused))
            return fray_fail(error, "Addresses at %s are not taken here. Please use another.", refused);
    return applicant_has_password(applicant, error);
}

Mailbox mailbox_of(const char *address) {
    Mailbox mailbox;
    snprintf(mailbox.text, sizeof mailbox.text, "%.*s%s", (int)strcspn(address, "+@"), address,
             address + strcspn(address, "@"));
    for (char *at = mailbox.text; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    return mailbox;
}

/// REG-4: an expired account stays until its address is no longer blocked, and a banned one until its ban is over.
static void sweep(Store *store, int64_t now_s) {
    store_ask(store, NULL, "DELETE FROM accounts WHERE played = 0 AND confirmed <= ? AND banned_until <= ?", "nn",
              now_s - PROBATION_S - BAN_S, now_s);
    store_ask(store, NULL, "DELETE FROM sign_ups WHERE expires <= ?", "n", now_s);
}

static bool has_name(Store *store, const char *name) {
    return store_ask(store, NULL, "SELECT 1 FROM accounts WHERE name = ?", "t", name);
}

Outcome accounts_sign_up(Accounts *accounts, const Applicant *applicant, int64_t now_s, FrayError *error) {
    Store *store = &accounts->store;
    char hash[crypto_pwhash_STRBYTES];
    if (!accounts_hash(accounts, applicant->password, hash, error))
        return OUTCOME_FAULT;
    store_begin(store);
    sweep(store, now_s);
    if (has_name(store, applicant->name))
        return accounts_conclude(accounts, refusal(OUTCOME_INVALID, error, NAME_IS_TAKEN), error);
    store_ask(
        store, NULL,
        "INSERT INTO sign_ups (name, address, mailbox, password_hash, expires, mail_due) VALUES (?, ?, ?, ?, ?, ?)",
        "ttttnn", applicant->name, applicant->address, mailbox_of(applicant->address).text, hash, now_s + LINK_LIFE_S,
        now_s);
    return accounts_conclude(accounts, OUTCOME_DONE, error);
}

static void word_letter(Store *store, const Row *sign_up, const char *url, Letter *letter) {
    enum { ID, NAME, ADDRESS, MAILBOX };
    Row holder;
    char token[TOKEN_SIZE];
    memcpy(letter->to, sign_up->texts[ADDRESS], sizeof letter->to);
    if (store_ask(store, &holder, "SELECT name FROM accounts WHERE mailbox = ?", "t", sign_up->texts[MAILBOX])) {
        letter->subject = "Your address is in use at Fray";
        snprintf(letter->text, sizeof letter->text,
                 "Someone asked for a new account at %s,\nbut this address belongs to the account %.31s.\n\n"
                 "If you have forgotten its password, go to %s/reset\n\n"
                 "If it expired because it never joined a team, the address is free\n"
                 "again 23 hours later. If you did not ask, there is nothing to do.\n",
                 url, holder.texts[0], url);
        return;
    }
    random_hex(token, sizeof token);
    store_ask(store, NULL, "UPDATE sign_ups SET token_hash = ? WHERE id = ?", "tn", digest_of(token).text,
              sign_up->numbers[ID]);
    letter->subject = "Confirm your Fray account";
    snprintf(letter->text, sizeof letter->text,
             "To confirm the account %.31s, open this within a day:\n\n%s/confirm?token=%s\n\n"
             "Do it when you have time to play. A new account watches for 20 minutes,\n"
             "and must then join a team before its first hour is up.\n\n"
             "If you did not ask for this account, there is nothing to do.\n",
             sign_up->texts[NAME], url, token);
}

Outcome accounts_draft(Accounts *accounts, const char *url, int64_t now_s, int64_t *id, Letter *letter,
                       FrayError *error) {
    Store *store = &accounts->store;
    Row sign_up;
    store_begin(store);
    if (store_ask(store, &sign_up,
                  "SELECT id, name, address, mailbox FROM sign_ups WHERE mail_due <= ?1 AND expires > ?1"
                  " ORDER BY mail_due LIMIT 1",
                  "n", now_s)) {
        store_ask(store, NULL, "UPDATE sign_ups SET mail_due = ? WHERE id = ?", "nn", now_s + MAIL_RETRY_S,
                  sign_up.numbers[0]);
        word_letter(store, &sign_up, url, letter);
    }
    Outcome outcome = accounts_conclude(accounts, OUTCOME_DONE, error);
    *id = outcome == OUTCOME_DONE ? sign_up.numbers[0] : 0;
    return outcome;
}

Outcome accounts_note_mailed(Accounts *accounts, int64_t id, FrayError *error) {
    store_begin(&accounts->store);
    store_ask(&accounts->store, NULL, "UPDATE sign_ups SET mail_due = NULL WHERE id = ?", "n", id);
    return accounts_conclude(accounts, OUTCOME_DONE, error);
}

static Outcome confirm(Store *store, const char *token, int64_t now_s, char name[SETTING_TEXT_SIZE], FrayError *error) {
    enum { ID, NAME, MAILBOX };
    Row row;
    sweep(store, now_s);
    if (!store_ask(store, &row, "SELECT id, name, mailbox FROM sign_ups WHERE token_hash = ?", "t",
                   digest_of(token).text))
        return refusal(OUTCOME_INVALID, error, "This link has been used already, or it has expired.");
    if (has_name(store, row.texts[NAME]))
        return refusal(OUTCOME_INVALID, error, NAME_IS_TAKEN);
    store_ask(store, NULL,
              "INSERT INTO accounts (name, address, mailbox, password_hash, confirmed)"
              " SELECT name, address, mailbox, password_hash, ? FROM sign_ups WHERE id = ?",
              "nn", now_s, row.numbers[ID]);
    store_ask(store, NULL, "DELETE FROM sign_ups WHERE mailbox = ?", "t", row.texts[MAILBOX]);
    fray_text_copy(name, SETTING_TEXT_SIZE, row.texts[NAME]);
    return OUTCOME_DONE;
}

Outcome accounts_confirm(Accounts *accounts, const char *token, int64_t now_s, char name[SETTING_TEXT_SIZE],
                         FrayError *error) {
    store_begin(&accounts->store);
    return accounts_conclude(accounts, confirm(&accounts->store, token, now_s, name, error), error);
}
