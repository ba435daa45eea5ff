#include "server/public/throttle.h"

#include <ctype.h>
#include <sodium.h>

enum { MOST_DEBTS = 8192 };

static const struct {
    int burst, period_s;
} limits[LIMITS] = {
    [LIMIT_SIGN_UPS] = {5, 600}, [LIMIT_LOGINS] = {20, 10},  [LIMIT_TOKENS] = {60, 1},
    [LIMIT_MAILS] = {3, 3600},   [LIMIT_GUESSES] = {10, 60},
};

static uint64_t key_of(Limit limit, const char *who) {
    uint8_t text[256] = {(uint8_t)limit}, hash[crypto_generichash_BYTES_MIN];
    uint64_t key = 0;
    for (size_t i = 0; who[i] && i + 1 < sizeof text; i++)
        text[i + 1] = (uint8_t)tolower((unsigned char)who[i]);
    crypto_generichash(hash, sizeof hash, text, sizeof text, NULL, 0);
    for (size_t i = 0; i < sizeof key; i++)
        key = key << 8 | hash[i];
    return key;
}

/// A newcomer takes the place of whoever owes least, if that is nothing or there is no more room.
static Debt *debt_of(Throttle *throttle, uint64_t key, int64_t now_s) {
    Debt *least = NULL;
    FOR_EACH (Debt, debt, throttle->debts) {
        if (debt->key == key)
            return debt;
        least = !least || debt->paid_s < least->paid_s ? debt : least;
    }
    if (!(least && least->paid_s <= now_s) && throttle->debts.count < MOST_DEBTS &&
        fray_list_push(&throttle->debts, (Debt){0}))
        least = &throttle->debts.items[throttle->debts.count - 1];
    if (least)
        *least = (Debt){key, now_s};
    return least;
}

bool throttle_allows(Throttle *throttle, Limit limit, const char *who, int64_t now_s) {
    Debt *debt = debt_of(throttle, key_of(limit, who), now_s);
    if (!debt || debt->paid_s - now_s > (int64_t)(limits[limit].burst - 1) * limits[limit].period_s)
        return false;
    debt->paid_s = (debt->paid_s > now_s ? debt->paid_s : now_s) + limits[limit].period_s;
    return true;
}

void throttle_refund(Throttle *throttle, Limit limit, const char *who) {
    uint64_t key = key_of(limit, who);
    FOR_EACH (Debt, debt, throttle->debts)
        debt->paid_s -= debt->key == key ? limits[limit].period_s : 0;
}
