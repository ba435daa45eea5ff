// What passes between the account service and the game servers, and how each is proved genuine.
#pragma once

#include "server/replica/login.h"
#include "server/service/registry.h"

#include <sodium.h>

enum { TICKET_LIFE_S = 60, CLOCK_SLACK_S = 5 * MINUTE_S, DEEDS_A_REPORT = 6, MOST_PRESENT = 32 };
enum { SEALED_SIZE = 8192, TOKEN_SIZE = SESSION_SIZE };

/// Fills it with random hexadecimal digits.
void random_hex(char *out, size_t size);

/// HOST or HOST:PORT, in lower case, with no scheme, path or usual port: so two ways to write one address are equal.
SettingText plain_address(const char *address);

/// The service's word that a player may join one server, on one connection.
typedef struct Ticket {
    Pass pass;
    char server[SETTING_LONG_TEXT_SIZE]; ///< The plain address that the player dialled.
    char nonce[NONCE_SIZE];
    int64_t expires_s;
} Ticket;

bool ticket_sign(Ticket ticket, const uint8_t secret_key[crypto_sign_SECRETKEYBYTES], char out[TICKET_SIZE]);

/// Checks all but the address.
bool ticket_open(const char *text, const uint8_t public_key[crypto_sign_PUBLICKEYBYTES], const char *nonce,
                 int64_t now_s, Ticket *ticket, FrayError *error);

/// What a game server tells the service every few seconds.
typedef struct Report {
    char id[NONCE_SIZE], server_id[NONCE_SIZE];
    int64_t sent_s;
    bool is_stopping;
    ListedServer server;
    int present_count, deed_count;
    char present[MOST_PRESENT][SETTING_TEXT_SIZE];
    Deed deeds[DEEDS_A_REPORT];
} Report;

/// The answer, once its deeds are stored.
typedef struct Ruling {
    char report_id[NONCE_SIZE];
    bool is_unknown[DEEDS_A_REPORT]; ///< The deed's account does not exist.
    int outcast_count;
    struct Outcast {
        char name[SETTING_TEXT_SIZE];
        Sentence why;
    } outcasts[MOST_PRESENT];
} Ruling;

typedef struct FleetKey {
    uint8_t bytes[crypto_auth_KEYBYTES];
} FleetKey;

FleetKey fleet_key(const char *secret);

typedef struct Sealed {
    char text[SEALED_SIZE];
} Sealed;

Sealed report_seal(Report *report, const FleetKey *key);
Sealed ruling_seal(Ruling *ruling, const FleetKey *key);
bool report_open(const char *text, const FleetKey *key, int64_t now_s, Report *report, FrayError *error);
bool ruling_open(const char *text, const FleetKey *key, const Report *report, Ruling *ruling, FrayError *error);
