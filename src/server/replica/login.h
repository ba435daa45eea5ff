// A player's dealings with an account service: logging in, tickets, and the list of live servers. Nothing here waits.
// The password and the session go only to the service that the player named, whatever a game's server asks for.
#pragma once

#include "base/json.h"
#include "net/fetch.h"
#include "server/wire/wire.h"

enum { PASSWORD_SIZE = 128, SESSION_SIZE = 65, MOST_LISTED = 256 };

typedef struct ListedServer {
    char name[SETTING_TEXT_SIZE], address[SETTING_LONG_TEXT_SIZE], map[SETTING_TEXT_SIZE], mode[SETTING_TEXT_SIZE];
    int players, max_players;
} ListedServer;

cJSON *listed_server_json(const ListedServer *server);

/// All zero is logged out.
typedef struct Login {
    char url[SETTING_LONG_TEXT_SIZE], name[SETTING_TEXT_SIZE];
    char session[SESSION_SIZE];              ///< Empty unless logged in. It is never saved.
    char wanted_url[SETTING_LONG_TEXT_SIZE]; ///< Named by a server that turned us away, for the menu to offer.
    Fetch *entering, *leaving, *listing;
    FrayError failure, list_failure;
    FRAY_LIST(ListedServer) servers;
} Login;

/// `url` is the service's; with no scheme it is https.
bool login_begin(Login *login, const char *url, const char *name, const char *password, FrayError *error);
void login_end(Login *login);
bool login_list_servers(Login *login, const char *url, FrayError *error);
void login_poll(Login *login);
void login_free(Login *login);

/// For the server at `address`, as the player gave it.
Fetch *login_ask_for_ticket(Login *login, const Challenge *challenge, const char *address, FrayError *error);
bool login_read_ticket(Login *login, Fetched fetched, char ticket[TICKET_SIZE], FrayError *error);
bool login_read_servers(Login *login, Fetched fetched, FrayError *error);
