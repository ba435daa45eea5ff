// A server's figures, for Prometheus.
#pragma once

#include "server/host.h"

typedef enum Count {
    COUNT_VOTES,
    COUNT_KICKS,
    COUNT_BANS,
    COUNT_SIGN_UPS,
    COUNT_LOGINS,
    COUNT_THROTTLED,
    COUNT_BAD_TICKETS,
    COUNT_MAIL_FAULTS,
    COUNT_STORE_FAULTS,
    COUNT_DEEDS_WAITING,
    COUNTS
} Count;

enum { TICK_BUCKETS = 9 };

typedef struct Metrics {
    long counts[COUNTS];
    long ticks[TICK_BUCKETS];
    double ticked_s;
} Metrics;

void metrics_note_tick(Metrics *metrics, double seconds);

/// In the text format, version 0.0.4.
bool metrics_write(const Service *service, FrayBytes *out);
