// The benchmarks of a running match.
#include "cli/bench.h"

#include "arena/fixtures/planting.h"
#include "client/client.h"

enum { PLANTS = 40, MATCH_TICKS = 18 * 60 * TICK_HZ, WARM_UP_TICKS = 30 * TICK_HZ, FRAMES = 30 * TICK_HZ };

bool bench_start_match(const Bench *bench, Host *host) {
    host->workers = 0;
    host->rules.score_limit = 100000;
    return host_start(host, &(MatchRequest){bench->map, MAX_BOTS, MODE_CTF, 1}, bench->error);
}

static void keep_planted(Arena *arena) {
    FrayRandom random = {(uint64_t)arena->world.tick};
    int plants = 0;
    FOR_EACH_FIXTURE (const Fixture, fixture, arena)
        plants += fixture_is_plant(fixture);
    FOR_EACH_PLAYER (const Player, player, arena) {
        FixtureKind kind = (FixtureKind)fray_random_int(&random, FIRST_PLANT, FIXTURE_KINDS - 1);
        FrayCell cell = cell_at(v3_along(player->mover.position, fray_random_direction(&random), 12));
        cell.y = fray_grid_height(world_terrain(&arena->world), cell.x, cell.z);
        Site site = planting_survey(arena, kind, cell, FRAY_SIDE_UP);
        if (player->class == CLASS_GARDENER && plants < PLANTS && site.is_fit)
            plants += planting_set(arena, kind, player->id, site) != NULL;
    }
}

bool bench_tick_match(const Bench *bench, Host *host) {
    if (host->arena->world.tick % TICK_HZ == 0)
        keep_planted(host->arena);
    return host_tick(host, bench->error);
}

static bool check_match(const Bench *bench, const Arena *arena) {
    const Match *match = &arena->match;
    size_t blocks = fray_grid_block_count(world_terrain(&arena->world));
    if (blocks + match->blocks_destroyed != bench->blocks + match->blocks_placed)
        return fray_fail(bench->error, "the blocks placed and destroyed do not add up");
    return (match->is_over && match->frags > 0) || fray_fail(bench->error, "the bots did not play a match out");
}

bool bench_match(Bench *bench) {
    Host host;
    host_init(&host);
    double *samples = fray_allocate(MATCH_TICKS, sizeof *samples, bench->error), total = 0;
    bool passed = samples && bench_start_match(bench, &host);
    for (int tick = 0; passed && tick < MATCH_TICKS; tick++) {
        double begun = fray_thread_clock_s();
        passed = bench_tick_match(bench, &host);
        total += samples[tick] = fray_thread_clock_s() - begun;
    }
    passed = passed && check_match(bench, host.arena);
    if (passed) {
        bench->ms = total * 1000 / MATCH_TICKS;
        cJSON_AddNumberToObject(bench->extras, "p99_ms", bench_percentile_ms(samples, MATCH_TICKS, 0.99));
        cJSON_AddNumberToObject(bench->extras, "worst_ms", bench_percentile_ms(samples, MATCH_TICKS, 1));
        cJSON_AddNumberToObject(bench->extras, "peak_mib", (double)fray_peak_memory_bytes() / (1 << 20));
        cJSON_AddNumberToObject(bench->extras, "frags", host.arena->match.frags);
    }
    free(samples);
    host_free(&host);
    return passed;
}

/// All that the client does for a frame but call GL: effects, particles, meshing, posing, culling and the HUD.
static bool time_frames(Bench *bench, Client *client, double *samples) {
    static const Input no_input;
    Host *host = client->host;
    size_t fewest_draws = SIZE_MAX;
    for (int tick = 0; tick < WARM_UP_TICKS + FRAMES; tick++) {
        if (tick % TICK_HZ == 0)
            keep_planted(host->arena);
        arena_tick(host->arena);
        double begun = fray_thread_clock_s();
        if (!host_flush(host, bench->error))
            return false;
        client_compose(client, 1920, 1080, &no_input);
        samples[max_int(tick - WARM_UP_TICKS, 0)] = fray_thread_clock_s() - begun;
        fewest_draws = client->frame.faces.count < fewest_draws ? client->frame.faces.count : fewest_draws;
    }
    return (fewest_draws > 0 && client->frame.quads.count > 0) || fray_fail(bench->error, "a frame was empty");
}

bool bench_frame(Bench *bench) {
    Host host;
    host_init(&host);
    Client *client = FRAY_NEW(Client, bench->error);
    double samples[FRAMES];
    if (client)
        client_init(client, &host);
    bool passed = client && bench_start_match(bench, &host) && client_open_stage(client, bench->error);
    if (passed) {
        client->stage->subject = 0;
        passed = time_frames(bench, client, samples);
    }
    if (passed) {
        bench->ms = bench_percentile_ms(samples, FRAMES, 0.5);
        cJSON_AddNumberToObject(bench->extras, "p99_ms", bench_percentile_ms(samples, FRAMES, 0.99));
    }
    if (client)
        client_free(client);
    free(client);
    host_free(&host);
    return passed;
}
