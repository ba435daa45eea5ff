// Benchmarks. Each runs the game's own code, and fails if its result is wrong. See docs/performance.md.
#pragma once

#include "base/system.h"
#include "cli/cli.h"
#include "client/client.h"

typedef struct Bench {
    const char *map; ///< A file, or "generated".
    FrayBytes vxl;   ///< The map, unpacked.
    size_t blocks;
    float scale; ///< Of its work, against the usual.
    double ms;   ///< The result.
    double kb_per_s;
    cJSON *extras; ///< Further figures.
    FrayError *error;
} Bench;

enum { MOST_SCALE = 10 };

static inline int bench_scaled(const Bench *bench, int usual) {
    return max_int(round_int((float)usual * bench->scale), 1);
}

/// For a side of something whose area is scaled.
static inline int bench_scaled_side(const Bench *bench, int usual) {
    return max_int(round_int((float)usual * sqrtf(bench->scale)), 1);
}

/// Sorts the samples, which are seconds, and gives the one at `share` of the way up, in milliseconds.
double bench_percentile_ms(double *samples, int count, double share);

/// Makes the samples' median the result, with their 99th percentile beside it. Returns true, to end a chain of steps.
bool bench_sum_up(Bench *bench, double *samples, int count);

/// Runs a trial with a client that has no window, a host that has no workers, and room for its samples.
bool bench_in_a_client(Bench *bench, int most_samples, bool (*trial)(Bench *bench, Client *client, double *samples));

bool bench_load(Bench *bench);
bool bench_dig(Bench *bench);
bool bench_tower(Bench *bench);
bool bench_arch(Bench *bench);
bool bench_lattice(Bench *bench);
bool bench_mesh(Bench *bench);
bool bench_match(Bench *bench);
bool bench_modes(Bench *bench);
bool bench_island(Bench *bench);
bool bench_frame(Bench *bench);
bool bench_server(Bench *bench);
bool bench_fracture(Bench *bench);
bool bench_bites(Bench *bench);
bool bench_street(Bench *bench);
bool bench_bake(Bench *bench);
bool bench_crowd(Bench *bench);
bool bench_ragdoll(Bench *bench);
bool bench_throng(Bench *bench);
bool bench_gear(Bench *bench);
bool bench_city(Bench *bench);
bool bench_mech(Bench *bench);
bool bench_collapse(Bench *bench);
bool bench_swarm(Bench *bench);

/// 32 bots, on one thread so that the jobs' work is counted, and with no score that could end it early.
bool bench_start_match(const Bench *bench, Host *host);

/// A tick of that match. Whenever it has fewer than 40 plants, a Gardener is given another near where they stand.
bool bench_tick_match(const Bench *bench, Host *host);
