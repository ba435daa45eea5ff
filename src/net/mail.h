// Sending a plain-text mail by SMTP. It waits, so it is for a worker.
#pragma once

#include "base/memory.h"

#include <stdatomic.h>

enum { MAIL_ADDRESS_SIZE = 255 };

typedef struct Postbox {
    char url[128]; ///< smtp://HOST:PORT or smtps://HOST:PORT.
    char from[128], user[128], password[128];
} Postbox;

typedef struct Letter {
    char to[MAIL_ADDRESS_SIZE];
    const char *subject;
    char text[1024]; ///< ASCII, with \n.
} Letter;

typedef enum Mailing { MAILING_DONE, MAILING_DELAYED, MAILING_REFUSED } Mailing;

/// Only the plainest form passes, so that an address can never end a header or a command and begin another.
bool mail_is_address(const char *text);

/// With a user, it insists on TLS. It gives up soon after `*is_cancelled` is set.
Mailing mail_send(const Postbox *postbox, const Letter *letter, atomic_bool *is_cancelled, FrayError *error);
