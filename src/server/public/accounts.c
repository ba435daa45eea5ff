// Accounts once they exist: sessions, tickets, bans and expiry.
#include "server/public/accounts.h"

#include <string.h>

Digest digest_of(const char *token) {
    Digest digest;
    uint8_t bytes[crypto_generichash_BYTES];
    crypto_generichash(bytes, sizeof bytes, (const uint8_t *)token, strlen(token), NULL, 0);
    sodium_bin2hex(digest.text, sizeof digest.text, bytes, sizeof bytes);
    return digest;
}

bool accounts_hash(const Accounts *accounts, const char *password, char hash[crypto_pwhash_STRBYTES],
                   FrayError *error) {
    return crypto_pwhash_str_alg(hash, password, strlen(password), crypto_pwhash_argon2id_OPSLIMIT_INTERACTIVE,
                                 accounts->hash_bytes, crypto_pwhash_ALG_ARGON2ID13) == 0 ||
           fray_fail_memory(error);
}

Outcome accounts_conclude(Accounts *accounts, Outcome outcome, FrayError *error) {
    return store_commit(&accounts->store, error) ? outcome : OUTCOME_FAULT;
}

bool accounts_open(Accounts *accounts, const char *path, size_t hash_bytes, FrayError *error) {
    Store *store = &accounts->store;
    uint8_t seed[crypto_sign_SEEDBYTES];
    char fresh[2 * sizeof seed + 1];
    size_t size = 0;
    Row row;
    *accounts = (Accounts){.hash_bytes = hash_bytes};
    if (!(sodium_init() >= 0 || fray_fail(error, "libsodium could not start")) || !store_open(store, path, error))
        return false;
    random_hex(fresh, sizeof fresh);
    store_begin(store);
    if (!store_ask(store, &row, "SELECT seed FROM keys", ""))
        store_ask(store, &row, "INSERT INTO keys VALUES (?) RETURNING seed", "t", fresh);
    if (!store_commit(store, error))
        return false;
    if (sodium_hex2bin(seed, sizeof seed, row.texts[0], strlen(row.texts[0]), NULL, &size, NULL) != 0 ||
        size != sizeof seed)
        return fray_fail(error, "%s: the seed in the table \"keys\" is not %zu hexadecimal digits", path,
                         2 * sizeof seed);
    crypto_sign_seed_keypair(accounts->public_key, accounts->secret_key, seed);
    random_hex(fresh, sizeof fresh);
    return accounts_hash(accounts, fresh, accounts->decoy_hash, error);
}

void accounts_close(Accounts *accounts) {
    store_close(&accounts->store);
    sodium_memzero(accounts->secret_key, sizeof accounts->secret_key);
}

typedef struct Standing {
    Pass pass;
    Sentence bar; ///< Why they may not join; empty if they may.
} Standing;

static bool find_standing(Store *store, const char *name, int64_t now_s, Standing *standing) {
    enum { NAME, CONFIRMED, PLAYED, VOTED_OUT, BANNED_UNTIL, REASON };
    Row row;
    bool exists = store_ask(store, &row,
                            "SELECT name, confirmed, played, voted_out, banned_until, ban_reason FROM accounts"
                            " WHERE name = ?",
                            "t", name);
    *standing =
        (Standing){.pass = {"", row.numbers[CONFIRMED] + WATCHING_S, row.numbers[VOTED_OUT], row.numbers[PLAYED]}};
    fray_text_copy(standing->pass.name, sizeof standing->pass.name, row.texts[NAME]);
    if (!exists)
        standing->bar = (Sentence){"this account no longer exists"};
    else if (now_s < row.numbers[BANNED_UNTIL])
        standing->bar = ban_sentence(row.numbers[BANNED_UNTIL] - now_s, row.texts[REASON]);
    else if (!row.numbers[PLAYED] && now_s >= row.numbers[CONFIRMED] + PROBATION_S)
        standing->bar = (Sentence){"this account has expired, as it joined no team in its first hour. Its address can "
                                   "sign up again 23 hours after that"};
    return exists;
}

Outcome accounts_log_in(Accounts *accounts, Applicant *applicant, int64_t now_s, char session[TOKEN_SIZE],
                        FrayError *error) {
    Store *store = &accounts->store;
    Row row;
    store_begin(store);
    bool exists =
        store_ask(store, &row, "SELECT name, password_hash FROM accounts WHERE name = ?", "t", applicant->name);
    // A name that is unknown takes as long as a password that is wrong.
    const char *hash = exists ? row.texts[1] : accounts->decoy_hash;
    if (crypto_pwhash_str_verify(hash, applicant->password, strlen(applicant->password)) != 0 || !exists)
        return accounts_conclude(
            accounts,
            refusal(OUTCOME_UNKNOWN, error, "the name or password is wrong, or the account is not yet confirmed"),
            error);
    fray_text_copy(applicant->name, sizeof applicant->name, row.texts[0]);
    random_hex(session, TOKEN_SIZE);
    store_ask(store, NULL, "DELETE FROM sessions WHERE expires <= ?", "n", now_s);
    store_ask(store, NULL, "INSERT INTO sessions VALUES (?, ?, ?)", "ttn", digest_of(session).text, applicant->name,
              now_s + SESSION_LIFE_S);
    return accounts_conclude(accounts, OUTCOME_DONE, error);
}

Outcome accounts_log_out(Accounts *accounts, const char *session, FrayError *error) {
    store_begin(&accounts->store);
    store_ask(&accounts->store, NULL, "DELETE FROM sessions WHERE token_hash = ?", "t", digest_of(session).text);
    return accounts_conclude(accounts, OUTCOME_DONE, error);
}

static Outcome issue(Accounts *accounts, const char *session, Ticket ticket, int64_t now_s, char out[TICKET_SIZE],
                     FrayError *error) {
    Row row;
    Standing standing;
    if (!store_ask(&accounts->store, &row, "SELECT name FROM sessions WHERE token_hash = ? AND expires > ?", "tn",
                   digest_of(session).text, now_s))
        return refusal(OUTCOME_UNKNOWN, error, "your session is over: log in again");
    find_standing(&accounts->store, row.texts[0], now_s, &standing);
    if (*standing.bar.text)
        return refusal(OUTCOME_FORBIDDEN, error, "%s", standing.bar.text);
    ticket.pass = standing.pass;
    ticket.expires_s = now_s + TICKET_LIFE_S;
    return ticket_sign(ticket, accounts->secret_key, out) ? OUTCOME_DONE
                                                          : refusal(OUTCOME_FAULT, error, "out of memory");
}

Outcome accounts_issue(Accounts *accounts, const char *session, Ticket ticket, int64_t now_s, char out[TICKET_SIZE],
                       FrayError *error) {
    store_begin(&accounts->store);
    return accounts_conclude(accounts, issue(accounts, session, ticket, now_s, out, error), error);
}

/// A deed goes by when it was done, so an outage that delays it costs nobody their account.
static void record(Store *store, const Deed *deed, const char *server) {
    if (!store_ask(store, NULL, "INSERT OR IGNORE INTO deeds VALUES (?, ?, ?, ?, ?, ?, ?) RETURNING 1", "tnttnnt",
                   deed->id, (int64_t)deed->kind, deed->name, deed->reason, deed->at_s,
                   deed->kind == DEED_BANNED ? deed->until_s : 0, server))
        return;
    if (deed->kind == DEED_PLAYED)
        store_ask(store, NULL, "UPDATE accounts SET played = ? WHERE name = ? AND played = 0 AND confirmed > ?", "ntn",
                  deed->at_s, deed->name, deed->at_s - PROBATION_S);
    if (deed->kind == DEED_VOTED_OUT)
        store_ask(store, NULL, "UPDATE accounts SET voted_out = ? WHERE name = ?", "nt", deed->at_s, deed->name);
    if (deed->kind == DEED_BANNED) // One server's ban never cuts another's short.
        store_ask(store, NULL,
                  "UPDATE accounts SET banned_until = ?1, ban_reason = ?2 WHERE name = ?3 AND banned_until < ?1", "ntt",
                  deed->until_s, deed->reason, deed->name);
    if (deed->kind == DEED_UNBANNED)
        store_ask(store, NULL, "UPDATE accounts SET banned_until = 0, ban_reason = '', voted_out = 0 WHERE name = ?",
                  "t", deed->name);
}

Outcome accounts_rule(Accounts *accounts, const Report *report, int64_t now_s, Ruling *ruling, FrayError *error) {
    Store *store = &accounts->store;
    Standing standing;
    *ruling = (Ruling){0};
    memcpy(ruling->report_id, report->id, sizeof ruling->report_id);
    store_begin(store);
    for (int i = 0; i < report->deed_count; i++) {
        ruling->is_unknown[i] = !find_standing(store, report->deeds[i].name, now_s, &standing);
        if (!ruling->is_unknown[i])
            record(store, &report->deeds[i], report->server.address);
    }
    for (int i = 0; i < report->present_count; i++) {
        find_standing(store, report->present[i], now_s, &standing);
        if (!*standing.bar.text)
            continue;
        struct Outcast *outcast = &ruling->outcasts[ruling->outcast_count++];
        memcpy(outcast->name, report->present[i], sizeof outcast->name);
        outcast->why = standing.bar;
    }
    return accounts_conclude(accounts, OUTCOME_DONE, error);
}
