// The seam between a server and its accounts. What stands behind it, in server/public/, is not built for browsers.
#pragma once

#include "net/request.h"
#include "server/wire/wire.h"

#define FOR_ANY_ORIGIN "Access-Control-Allow-Origin: *\r\n"

enum { MINUTE_S = 60, HOUR_S = 60 * MINUTE_S, BAN_S = 23 * HOUR_S };

typedef enum RouteId {
    ROUTE_SERVER,
    ROUTE_HEALTH,
    ROUTE_METRICS,
    ROUTE_SIGN_UP_PAGE,
    ROUTE_SIGN_UP,
    ROUTE_CONFIRM_PAGE,
    ROUTE_CONFIRM,
    ROUTE_RESET_PAGE,
    ROUTE_RESET,
    ROUTE_PASSWORD_PAGE,
    ROUTE_PASSWORD,
    ROUTE_LOG_IN,
    ROUTE_LOG_OUT,
    ROUTE_TICKET,
    ROUTE_SERVERS,
    ROUTE_REPORT,
    ROUTES
} RouteId;

/// What a good ticket says of its bearer. Times are the calendar's.
typedef struct Pass {
    char name[SETTING_TEXT_SIZE];
    int64_t plays_from_s, voted_out_s;
    bool has_played;
} Pass;

/// These numbers are stored.
typedef enum DeedKind { DEED_PLAYED, DEED_KICKED, DEED_VOTED_OUT, DEED_BANNED, DEED_UNBANNED, DEED_KINDS } DeedKind;

/// Something that the account service must remember.
typedef struct Deed {
    DeedKind kind;
    char name[SETTING_TEXT_SIZE], reason[REASON_SIZE];
    int64_t at_s, until_s;
    char id[NONCE_SIZE]; ///< The registry's own, so that one which is sent twice counts once.
} Deed;

typedef struct Registry Registry;

/// None of these waits, except `close`.
struct Registry {
    Challenge (*challenge)(Registry *registry);
    bool (*check)(Registry *registry, const char *ticket, const char *nonce, const char *peer_address, Pass *pass,
                  FrayError *error);
    void (*file)(Registry *registry, Deed deed);                    ///< It is kept until it has been stored.
    bool (*answer)(Registry *registry, const HttpRequest *request); ///< False if the accounts are kept elsewhere.
    void (*tend)(Registry *registry);
    void (*close)(Registry *registry);
};

typedef struct Sentence {
    char text[CHAT_SIZE];
} Sentence;

/// What a banned player is shown.
Sentence ban_sentence(int64_t left_s, const char *reason);
