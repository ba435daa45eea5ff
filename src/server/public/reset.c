// A forgotten password (REG-5). Every request is stored alike, so neither the page nor its timing tells whether an
// address has an account.
#include "server/public/accounts.h"

#include <stdio.h>
#include <string.h>

Outcome accounts_ask_reset(Accounts *accounts, const char *address, int64_t now_s, FrayError *error) {
    Store *store = &accounts->store;
    store_begin(store);
    store_ask(store, NULL, "DELETE FROM resets WHERE expires <= ?", "n", now_s);
    store_ask(store, NULL, "INSERT INTO resets (mailbox, expires, mail_due) VALUES (?, ?, ?)", "tnn",
              mailbox_of(address).text, now_s + RESET_LIFE_S, now_s);
    return accounts_conclude(accounts, OUTCOME_DONE, error);
}

Outcome accounts_draft_reset(Accounts *accounts, const char *url, int64_t now_s, int64_t *id, Letter *letter,
                             FrayError *error) {
    enum { ID, NAME, ADDRESS };
    Store *store = &accounts->store;
    Row row;
    store_begin(store);
    if (store_ask(store, &row,
                  "SELECT id, name, address FROM resets JOIN accounts USING (mailbox)"
                  " WHERE mail_due <= ?1 AND expires > ?1 ORDER BY mail_due LIMIT 1",
                  "n", now_s)) {
        char token[TOKEN_SIZE];
        random_hex(token, sizeof token);
        store_ask(store, NULL, "UPDATE resets SET token_hash = ?, mail_due = ? WHERE id = ?", "tnn",
                  digest_of(token).text, now_s + MAIL_RETRY_S, row.numbers[ID]);
        memcpy(letter->to, row.texts[ADDRESS], sizeof letter->to);
        letter->subject = "A new password for Fray";
        snprintf(letter->text, sizeof letter->text,
                 "To choose a new password for the account %.31s, open this within an hour:\n\n"
                 "%s/password?token=%s\n\nIf you did not ask, there is nothing to do: your password stays as it is.\n",
                 row.texts[NAME], url, token);
    }
    Outcome outcome = accounts_conclude(accounts, OUTCOME_DONE, error);
    *id = outcome == OUTCOME_DONE ? row.numbers[ID] : 0;
    return outcome;
}

Outcome accounts_note_reset_mailed(Accounts *accounts, int64_t id, FrayError *error) {
    store_begin(&accounts->store);
    store_ask(&accounts->store, NULL, "UPDATE resets SET mail_due = NULL WHERE id = ?", "n", id);
    return accounts_conclude(accounts, OUTCOME_DONE, error);
}

static Outcome reset(Accounts *accounts, const char *token, Applicant *applicant, int64_t now_s, FrayError *error) {
    enum { NAME, MAILBOX };
    Store *store = &accounts->store;
    Row row;
    char hash[crypto_pwhash_STRBYTES];
    if (!store_ask(
            store, &row,
            "SELECT name, mailbox FROM resets JOIN accounts USING (mailbox) WHERE token_hash = ? AND expires > ?", "tn",
            digest_of(token).text, now_s))
        return refusal(OUTCOME_UNKNOWN, error, "This link has been used already, or it has expired.");
    if (!accounts_hash(accounts, applicant->password, hash, error))
        return OUTCOME_FAULT;
    store_ask(store, NULL, "UPDATE accounts SET password_hash = ? WHERE name = ?", "tt", hash, row.texts[NAME]);
    store_ask(store, NULL, "DELETE FROM sessions WHERE name = ?", "t", row.texts[NAME]);
    store_ask(store, NULL, "DELETE FROM resets WHERE mailbox = ?", "t", row.texts[MAILBOX]);
    fray_text_copy(applicant->name, sizeof applicant->name, row.texts[NAME]);
    return OUTCOME_DONE;
}

Outcome accounts_reset(Accounts *accounts, const char *token, Applicant *applicant, int64_t now_s, FrayError *error) {
    store_begin(&accounts->store);
    return accounts_conclude(accounts, reset(accounts, token, applicant, now_s, error), error);
}
