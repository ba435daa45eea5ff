// The rules of accounts, over the store. These hash and write, so they are for a worker. Each is given the time.
#pragma once

#include "server/public/papers.h"
#include "server/public/store.h"

enum {
    WATCHING_S = 20 * MINUTE_S, ///< REG-3.
    PROBATION_S = HOUR_S,       ///< REG-4.
    LINK_LIFE_S = 24 * HOUR_S,
    RESET_LIFE_S = HOUR_S, ///< REG-5.
    SESSION_LIFE_S = 24 * HOUR_S,
    MAIL_RETRY_S = MINUTE_S,
    SHORTEST_PASSWORD = 8,
};

/// As HTTP's statuses. With any but the first, the error is worded: for the player, or with the last for the host.
typedef enum Outcome {
    OUTCOME_DONE = 200,
    OUTCOME_INVALID = 400,
    OUTCOME_UNKNOWN = 401,
    OUTCOME_FORBIDDEN = 403,
    OUTCOME_TOO_FAST = 429,
    OUTCOME_FAULT = 503,
} Outcome;

typedef struct Accounts {
    Store store;
    uint8_t public_key[crypto_sign_PUBLICKEYBYTES], secret_key[crypto_sign_SECRETKEYBYTES];
    char decoy_hash[crypto_pwhash_STRBYTES];
    size_t hash_bytes; ///< The memory that a new password's hash takes.
} Accounts;

/// Close them even if this fails.
bool accounts_open(Accounts *accounts, const char *path, size_t hash_bytes, FrayError *error);
void accounts_close(Accounts *accounts);

typedef struct Applicant {
    char name[SETTING_TEXT_SIZE], address[MAIL_ADDRESS_SIZE], password[PASSWORD_SIZE];
} Applicant;

/// Of its form alone, so it is quick. The domains are parted by spaces or commas.
bool applicant_is_fit(const Applicant *applicant, const char *refused_domains, FrayError *error);
bool applicant_has_address(const Applicant *applicant, FrayError *error);
bool applicant_has_password(const Applicant *applicant, FrayError *error);

typedef struct Mailbox {
    char text[MAIL_ADDRESS_SIZE];
} Mailbox;

/// In lower case and with no +tag, so that one person's many spellings are one.
Mailbox mailbox_of(const char *address);

/// It does the same whether or not the address is known. Only the mail says which.
Outcome accounts_sign_up(Accounts *accounts, const Applicant *applicant, int64_t now_s, FrayError *error);

/// The next letter that is due, with a new link under `url`. `*id` is 0 if there is none.
Outcome accounts_draft(Accounts *accounts, const char *url, int64_t now_s, int64_t *id, Letter *letter,
                       FrayError *error);

/// Until this is called, a letter comes due again and again.
Outcome accounts_note_mailed(Accounts *accounts, int64_t id, FrayError *error);

Outcome accounts_confirm(Accounts *accounts, const char *token, int64_t now_s, char name[SETTING_TEXT_SIZE],
                         FrayError *error);

/// It does the same whether or not the address is known. A letter is drafted only if it is.
Outcome accounts_ask_reset(Accounts *accounts, const char *address, int64_t now_s, FrayError *error);
Outcome accounts_draft_reset(Accounts *accounts, const char *url, int64_t now_s, int64_t *id, Letter *letter,
                             FrayError *error);
Outcome accounts_note_reset_mailed(Accounts *accounts, int64_t id, FrayError *error);

/// Gives the link's account the applicant's password, and the applicant its name. Its sessions end.
Outcome accounts_reset(Accounts *accounts, const char *token, Applicant *applicant, int64_t now_s, FrayError *error);

/// The name is put into the account's own letter case.
Outcome accounts_log_in(Accounts *accounts, Applicant *applicant, int64_t now_s, char session[TOKEN_SIZE],
                        FrayError *error);
Outcome accounts_log_out(Accounts *accounts, const char *session, FrayError *error);

/// `ticket` comes with its server and nonce.
Outcome accounts_issue(Accounts *accounts, const char *session, Ticket ticket, int64_t now_s, char out[TICKET_SIZE],
                       FrayError *error);
Outcome accounts_rule(Accounts *accounts, const Report *report, int64_t now_s, Ruling *ruling, FrayError *error);

// Shared between the accounts' own files.
typedef struct Digest {
    char text[2 * crypto_generichash_BYTES + 1];
} Digest;

/// Only this is stored of a token, so a copy of the file holds none that works.
Digest digest_of(const char *token);
bool accounts_hash(const Accounts *accounts, const char *password, char hash[crypto_pwhash_STRBYTES], FrayError *error);

/// Commits. A fault of the store takes the place of the outcome.
Outcome accounts_conclude(Accounts *accounts, Outcome outcome, FrayError *error);

/// Words the error, for `return refusal(...)`.
#define refusal(outcome, ...) (fray_error_set(__VA_ARGS__), (outcome))
