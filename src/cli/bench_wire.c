// The benchmarks of serving: 32 clients, each seeing the match through one of 32 bots.
#include "cli/bench.h"

#include "server/feed/feed.h"

enum {
    MATCH_TICKS = 18 * 60 * TICK_HZ,
    ROUND_TRIP_TICKS = 12,
    WRAPPING_BYTES = 28 + 4 + 6 + 8 + 8, ///< Of a round's packet: IP and UDP, ENet's header, two commands, an answer.
};

typedef struct Audience {
    Host host;
    Bulletin bulletin;
    Feed feeds[MAX_BOTS];
    int count;
    size_t messages;
    bool failed;
} Audience;

static void count_message(void *context, Lane lane, const FrayBytes *message) {
    (void)lane;
    ((Audience *)context)->messages += message->count > 0;
}

static void gather(void *context) {
    Audience *audience = context;
    audience->failed |= !bulletin_gather(&audience->bulletin, false, NULL);
}

static void send_round(Audience *audience) {
    bulletin_open_round(&audience->bulletin);
    for (Feed *feed = audience->feeds; feed < audience->feeds + audience->count; feed++) {
        feed_send(feed, &audience->bulletin, NULL);
        feed->acknowledged = max_int(audience->host.arena->world.tick - ROUND_TRIP_TICKS, 0);
    }
    bulletin_close_round(&audience->bulletin);
}

static bool serve_match(Bench *bench, Audience *audience) {
    Host *host = &audience->host;
    if (!bench_start_match(bench, host))
        return false;
    host->observer = (Observer){.news = gather, .context = audience};
    bulletin_begin_match(&audience->bulletin, host->arena);
    for (int i = 0; i < audience->count; i++)
        audience->feeds[i] = (Feed){count_message, audience, .viewer = i};
    send_round(audience);
    double begun = fray_thread_clock_s(), bytes = 0;
    for (int i = 0; i < audience->count; i++)
        audience->feeds[i].bytes = 0;
    for (int tick = 1; tick <= MATCH_TICKS; tick++) {
        if (!bench_tick_match(bench, host))
            return false;
        if (tick % TICKS_A_SNAPSHOT == 0)
            send_round(audience);
    }
    bench->ms = (fray_thread_clock_s() - begun) * 1000 / MATCH_TICKS;
    for (int i = 0; i < audience->count; i++)
        bytes += (double)audience->feeds[i].bytes / audience->count;
    bench->kb_per_s = (bytes / MATCH_TICKS + (double)WRAPPING_BYTES / TICKS_A_SNAPSHOT) * TICK_HZ / 1000;
    cJSON_AddNumberToObject(bench->extras, "kb_per_s", bench->kb_per_s);
    cJSON_AddNumberToObject(bench->extras, "map_kb", (double)audience->feeds[0].map_bytes / 1000);
    return (!audience->failed && audience->messages >= (size_t)audience->count * MATCH_TICKS) ||
           fray_fail(bench->error, "some clients were not sent their news and snapshots");
}

bool bench_server(Bench *bench) {
    Audience *audience = FRAY_NEW(Audience, bench->error);
    if (!audience)
        return false;
    audience->count = bench_scaled(bench, MAX_BOTS);
    host_init(&audience->host);
    bool passed = serve_match(bench, audience);
    bulletin_free(&audience->bulletin);
    host_free(&audience->host);
    free(audience);
    return passed;
}
