// How often each caller may do each thing: a burst, and then one each period.
#pragma once

#include "base/memory.h"

typedef enum Limit {
    LIMIT_SIGN_UPS, ///< By network address, as are the next two.
    LIMIT_LOGINS,
    LIMIT_TOKENS,
    LIMIT_MAILS,   ///< By mailbox.
    LIMIT_GUESSES, ///< By account.
    LIMITS
} Limit;

typedef struct Debt {
    uint64_t key;
    int64_t paid_s; ///< When the whole burst is back.
} Debt;

/// All zero is empty.
typedef struct Throttle {
    FRAY_LIST(Debt) debts;
} Throttle;

/// `who` is taken in any letter case.
bool throttle_allows(Throttle *throttle, Limit limit, const char *who, int64_t now_s);

/// Takes back the last that was allowed.
void throttle_refund(Throttle *throttle, Limit limit, const char *who);
