// The benchmarks of a running match.
#include "cli/bench.h"

#include "arena/fixtures/planting.h"
#include "arena/maps/works.h"

enum { PLANTS = 40, MATCH_TICKS = 18 * 60 * TICK_HZ, WARM_UP_TICKS = 30 * TICK_HZ, FRAMES = 30 * TICK_HZ };
enum { MODE_TICKS = 5 * 60 * TICK_HZ, FULL_FLOOD = 50000, ISLANDS = 15 };

bool bench_start_match(const Bench *bench, Host *host) {
    host->workers = 0;
    host->rules.score_limit = 100000;
    return host_start(host, &(MatchRequest){bench->map, bench_scaled(bench, MAX_BOTS), MODE_CTF, 1}, bench->error);
}

static void keep_planted(const Bench *bench, Arena *arena) {
    FrayRandom random = {(uint64_t)arena->world.tick};
    int plants = 0;
    FOR_EACH_FIXTURE (const Fixture, fixture, arena)
        plants += fixture_is_plant(fixture);
    FOR_EACH_PLAYER (const Player, player, arena) {
        FixtureKind kind = (FixtureKind)fray_random_int(&random, FIRST_PLANT, FIXTURE_KINDS - 1);
        FrayCell cell = cell_at(v3_along(player->mover.position, fray_random_direction(&random), 12));
        cell.y = fray_grid_height(world_terrain(&arena->world), cell.x, cell.z);
        Site site = planting_survey(arena, kind, cell, FRAY_SIDE_UP);
        if (player->class == CLASS_GARDENER && plants < bench_scaled(bench, PLANTS) && site.is_fit)
            plants += planting_set(arena, kind, player->id, site) != NULL;
    }
}

bool bench_tick_match(const Bench *bench, Host *host) {
    if (host->arena->world.tick % TICK_HZ == 0)
        keep_planted(bench, host->arena);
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

/// Up to five minutes of a mode. The fortress is always generated, and is holed at once so that all of it floods.
static bool time_mode(Bench *bench, ModeId mode, double *samples, double *worst_p99_ms) {
    Host host;
    host_init(&host);
    host.workers = 0;
    host.rules.score_limit = 100000;
    bool passed = host_start(
        &host, &(MatchRequest){mode == MODE_FORT ? "generated" : bench->map, bench_scaled(bench, MAX_BOTS), mode, 1},
        bench->error);
    double total = 0;
    int ticks = 0;
    if (passed && mode == MODE_FORT)
        world_edit(&host.arena->world, &(FrayEdit){FRAY_EDIT_CLEAR, {255, 20, 255}, {256, 40, 256}, .owner = NOBODY});
    for (; passed && ticks < MODE_TICKS && !host.arena->match.is_over; ticks++) {
        double begun = fray_thread_clock_s();
        passed = bench_tick_match(bench, &host);
        total += samples[ticks] = fray_thread_clock_s() - begun;
    }
    passed = passed &&
             (host.arena->match.frags > 0 || fray_fail(bench->error, "nobody fought in %s", mode_defs[mode].name)) &&
             (mode != MODE_FORT || fray_grid_block_count(host.arena->liquid.cells) > FULL_FLOOD ||
              fray_fail(bench->error, "the fortress did not flood"));
    if (passed) {
        bench->ms = fmax(bench->ms, total * 1000 / ticks);
        *worst_p99_ms = fmax(*worst_p99_ms, bench_percentile_ms(samples, ticks, 0.99));
        cJSON_AddNumberToObject(bench->extras, mode_defs[mode].name, total * 1000 / ticks);
    }
    host_free(&host);
    return passed;
}

bool bench_modes(Bench *bench) {
    double *samples = fray_allocate(MODE_TICKS, sizeof *samples, bench->error), p99_ms = 0;
    bool passed = samples;
    bench->ms = 0;
    for (ModeId mode = 0; passed && mode < MODE_COUNT; mode++)
        passed = time_mode(bench, mode, samples, &p99_ms);
    cJSON_AddNumberToObject(bench->extras, "p99_ms", p99_ms);
    cJSON_AddNumberToObject(bench->extras, "peak_mib", (double)fray_peak_memory_bytes() / (1 << 20));
    free(samples);
    return passed;
}

bool bench_island(Bench *bench) {
    double samples[ISLANDS];
    for (int seed = 0; seed < ISLANDS; seed++) {
        FrayMap map;
        Plan plan;
        double begun = fray_thread_clock_s();
        if (!island_generate((uint32_t)seed, &map, &plan, bench->error))
            return false;
        samples[seed] = fray_thread_clock_s() - begun;
        bool is_whole =
            plan.route_count >= 3 && plan.work_count > 0 && grid_can_stand(map.grid, plan.routes[0].points[0]);
        fray_map_free(&map);
        if (!is_whole)
            return fray_fail(bench->error, "seed %d made no plan, or no base", seed);
    }
    bench->ms = bench_percentile_ms(samples, ISLANDS, 0.5);
    cJSON_AddNumberToObject(bench->extras, "worst_ms", bench_percentile_ms(samples, ISLANDS, 1));
    return true;
}

/// All that the client does for a frame but call GL: effects, particles, meshing, posing, culling and the HUD.
static bool time_frames(Bench *bench, Client *client, double *samples) {
    static const Input no_input;
    Host *host = client->host;
    size_t fewest_draws = SIZE_MAX;
    for (int tick = 0; tick < WARM_UP_TICKS + FRAMES; tick++) {
        if (tick % TICK_HZ == 0)
            keep_planted(bench, host->arena);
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

static bool watch_match(Bench *bench, Client *client, double *samples) {
    if (!bench_start_match(bench, client->host) || !client_open_stage(client, bench->error))
        return false;
    client->stage->subject = 0;
    return time_frames(bench, client, samples) && bench_sum_up(bench, samples, FRAMES);
}

bool bench_frame(Bench *bench) {
    return bench_in_a_client(bench, FRAMES, watch_match);
}
