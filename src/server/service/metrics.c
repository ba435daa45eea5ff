#include "server/service/service.h"

#include "base/system.h"

#include <string.h>

/// The last bucket has no end.
static const double bucket_ends_s[TICK_BUCKETS - 1] = {0.00025, 0.0005, 0.001, 0.002, 0.004, 0.008, 0.0167, 0.1};

typedef struct Figure {
    const char *name, *help;
    double value;
} Figure;

void metrics_note_tick(Metrics *metrics, double seconds) {
    int bucket = 0;
    while (bucket < TICK_BUCKETS - 1 && seconds > bucket_ends_s[bucket])
        bucket++;
    metrics->ticks[bucket]++;
    metrics->ticked_s += seconds;
}

static bool write_ticks(const Metrics *metrics, FrayBytes *out) {
    long count = 0;
    bool is_whole = fray_bytes_print(out, "# HELP fray_tick_seconds How long ticks took.\n"
                                          "# TYPE fray_tick_seconds histogram\n");
    for (int i = 0; is_whole && i < TICK_BUCKETS - 1; i++) {
        count += metrics->ticks[i];
        is_whole = fray_bytes_print(out, "fray_tick_seconds_bucket{le=\"%g\"} %ld\n", bucket_ends_s[i], count);
    }
    count += metrics->ticks[TICK_BUCKETS - 1];
    return is_whole && fray_bytes_print(out,
                                        "fray_tick_seconds_bucket{le=\"+Inf\"} %ld\nfray_tick_seconds_sum %.6f\n"
                                        "fray_tick_seconds_count %ld\n",
                                        count, metrics->ticked_s, count);
}

bool metrics_write(const Service *service, FrayBytes *out) {
    const long *counts = service->metrics.counts;
    const Refusals *dropped = &service->refusals;
    int bots = 0;
    FOR_EACH_PLAYER (const Player, player, service->host->arena)
        bots += player->control == CONTROL_BOT;
    const Figure figures[] = {
        {"guests", "People connected, spectators included.", service_guest_count(service)},
        {"max_guests", "How many may be.", service->host->hosting.max_players},
        {"bots", "Bots in the match.", bots},
        {"peak_memory_bytes", "The most that the process has held.", (double)fray_peak_memory_bytes()},
        {"sent_bytes_total", "Sent to players.", (double)service->link->bytes_sent},
        {"dropped_messages_total", "Malformed, oversized or too fast.",
         (double)dropped->malformed + dropped->oversized + dropped->flooding},
        {"kick_votes_total", "Kick votes begun.", counts[COUNT_VOTES]},
        {"kicks_total", "By an admin or a vote.", counts[COUNT_KICKS]},
        {"bans_total", "Bans made here.", counts[COUNT_BANS]},
        {"sign_ups_total", "Sign-ups taken, whether or not confirmed.", counts[COUNT_SIGN_UPS]},
        {"logins_total", "Logins that succeeded.", counts[COUNT_LOGINS]},
        {"throttled_requests_total", "Account requests refused for coming too fast.", counts[COUNT_THROTTLED]},
        {"refused_tickets_total", "Forged, expired, replayed or for another server.", counts[COUNT_BAD_TICKETS]},
        {"mail_faults_total", "Attempts to send mail that failed.", counts[COUNT_MAIL_FAULTS]},
        {"account_faults_total", "Times that the database or the account service failed.", counts[COUNT_STORE_FAULTS]},
        {"unstored_deeds", "Bans and the like that wait to be stored.", counts[COUNT_DEEDS_WAITING]},
    };
    for (const Figure *figure = figures; figure < figures + COUNT_OF(figures); figure++)
        if (!fray_bytes_print(out, "# HELP fray_%s %s\n# TYPE fray_%s %s\nfray_%s %.0f\n", figure->name, figure->help,
                              figure->name, strstr(figure->name, "_total") ? "counter" : "gauge", figure->name,
                              figure->value))
            return false;
    return write_ticks(&service->metrics, out);
}
