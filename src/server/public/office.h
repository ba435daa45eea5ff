// A server's accounts: kept here in a file, or by another server that many share. All of it runs in ticks, and hands
// whatever would wait to a worker.
#pragma once

#include "base/worker.h"
#include "server/public/accounts.h"
#include "server/public/throttle.h"
#include "server/service/service.h"

/// Gives the service its registry, if there is a file or the settings name an account service. `machine` is this
/// server's address when no `public_address` is set.
bool office_open(Service *service, const char *path, const char *machine, FrayError *error);

// The rest is shared between the office's own files.

typedef struct Listing {
    char id[NONCE_SIZE];
    ListedServer server;
    int64_t heard_s;
} Listing;

typedef struct Office {
    Registry registry;
    Service *service;
    char machine[48], id[NONCE_SIZE];
    char url[SETTING_LONG_TEXT_SIZE]; ///< Of the account service, as players reach it. Workers read it.
    uint8_t public_key[crypto_sign_PUBLICKEYBYTES];
    FleetKey fleet_key;
    bool has_fleet, is_stopping;
    FrayWorker clerk; ///< It alone touches the accounts, or calls the service that keeps them.

    FRAY_LIST(Deed) deeds; ///< Not yet stored.
    bool is_reporting, is_out_of_touch;
    long report_tick;

    // Only where the accounts are kept.
    Accounts *accounts;
    Throttle throttle;
    FRAY_LIST(Listing) listings;
    Postbox postbox;
    FrayWorker postman;
    atomic_bool cancels_mail;
    bool is_mailing;
    long mail_tick;
} Office;

SettingText office_address(const Office *office);

// reports.c
void reports_file(Registry *registry, Deed deed);
void reports_tend(Office *office);

/// Stores what is left, and takes the server off the list. It waits.
void reports_finish(Office *office);
void listings_note(Office *office, const Report *report);

/// For `free`; or NULL.
char *listings_json(const Office *office);

// desk.c
bool desk_answer(Registry *registry, const HttpRequest *request);

// post.c
void post_tend(Office *office);

// pages.c
typedef enum Page {
    PAGE_SIGN_UP,
    PAGE_MAILED,
    PAGE_LOGGED,
    PAGE_CONFIRM,
    PAGE_WELCOME,
    PAGE_SORRY,
    PAGE_RESET,
    PAGE_RESET_MAILED,
    PAGE_RESET_LOGGED,
    PAGE_PASSWORD,
    PAGE_PASSWORD_SET
} Page;

/// What goes into a page's gaps, as text. Any may be NULL.
typedef struct Fillings {
    const char *server, *complaint, *name, *address, *token;
} Fillings;

/// With a zero after it.
bool page_write(FrayBytes *out, Page page, Fillings fillings);
