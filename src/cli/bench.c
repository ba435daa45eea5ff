// `fray bench`: the baseline, and the table of benchmarks with their targets.
#include "cli/bench.h"

#include "arena/maps/island.h"
#include "formats/codecs.h"

#include <math.h>
#include <stdio.h>

#define WIRE_KB_PER_S 12.0
#define LEAST_SCALE 0.1f
#define FREE LEAST_SCALE, MOST_SCALE
#define CAPPED LEAST_SCALE, 1 ///< The game allows no more than the usual size.

typedef struct Benchmark {
    const char *name;
    double divisor; ///< The target is B over this; with 0, it is WIRE_KB_PER_S.
    bool (*run)(Bench *bench);
    float least_scale, most_scale;
} Benchmark;

static const Benchmark benchmarks[] = {
    {"load", 3, bench_load, CAPPED},
    {"dig", 100000, bench_dig, CAPPED},
    {"tower", 400, bench_tower, FREE},
    {"arch", 900, bench_arch, FREE},
    {"lattice", 2, bench_lattice, FREE},
    {"mesh", 1.7, bench_mesh, CAPPED},
    {"match", 30, bench_match, CAPPED},
    {"server", 8, bench_server, CAPPED},
    {"wire", 0, bench_server, CAPPED},
    {"frame", 3, bench_frame, CAPPED},
    {"fracture", 30, bench_fracture, FREE},
    {"bites", 30, bench_bites, FREE},
    {"street", 3, bench_street, CAPPED},
    {"bake", 80, bench_bake, 0.25f, 4.8f},
    {"crowd", 12, bench_crowd, LEAST_SCALE, 4},
    {"ragdoll", 20, bench_ragdoll, CAPPED},
    {"throng", 3, bench_throng, CAPPED},
    {"gear", 1.0 / 60, bench_gear, FREE},
    {"city", 1.0 / 150, bench_city, 1, 1},
    {"collapse", 1, bench_collapse, 1, MOST_SCALE},
    {"mech", 3, bench_mech, FREE},
    {"swarm", 2, bench_swarm, CAPPED},
    {"modes", 30, bench_modes, CAPPED},
    {"island", 1.0 / 35, bench_island, 1, 1},
};

enum { SIDE = 64, HEIGHT = 32, COLUMNS = SIDE * SIDE, CELLS = COLUMNS * HEIGHT, FILLS = 64, BASELINE_RUNS = 1000 };

typedef struct Flood {
    uint8_t unvisited[CELLS];
    uint32_t queue[CELLS];
} Flood;

static inline uint32_t visit(Flood *flood, uint32_t cell, uint32_t tail) {
    if (flood->unvisited[cell]) {
        flood->unvisited[cell] = 0;
        flood->queue[tail++] = cell;
    }
    return tail;
}

static uint32_t fill(Flood *flood) {
    uint32_t tail = 0;
    for (uint32_t column = 0; column < COLUMNS; column++)
        tail = visit(flood, column * HEIGHT, tail);
    for (uint32_t head = 0; head < tail; head++) {
        uint32_t at = flood->queue[head], up = at % HEIGHT, x = at / HEIGHT % SIDE, z = at / HEIGHT / SIDE;
        if (up > 0)
            tail = visit(flood, at - 1, tail);
        if (up < HEIGHT - 1)
            tail = visit(flood, at + 1, tail);
        if (x > 0)
            tail = visit(flood, at - HEIGHT, tail);
        if (x < SIDE - 1)
            tail = visit(flood, at + HEIGHT, tail);
        if (z > 0)
            tail = visit(flood, at - HEIGHT * SIDE, tail);
        if (z < SIDE - 1)
            tail = visit(flood, at + HEIGHT * SIDE, tail);
    }
    return tail;
}

/// B: plain flood fills through 3.8 million blocks in all. NaN if a fill goes wrong.
static double baseline_ms(Flood *flood) {
    double best = INFINITY;
    for (int run = 0; run < BASELINE_RUNS; run++) {
        uint32_t blocks = 0;
        for (uint32_t column = 0; column < COLUMNS; column++)
            for (uint32_t up = 0; up < 7 + (column % SIDE / 4 * 5 + column / SIDE / 4 * 3) % 16; up++, blocks++)
                flood->unvisited[column * HEIGHT + up] = 1;
        double start = fray_thread_clock_s();
        if (fill(flood) != blocks)
            return NAN;
        best = fmin(best, fray_thread_clock_s() - start);
    }
    return best * 1000 * FILLS;
}

static int compare_samples(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double bench_percentile_ms(double *samples, int count, double share) {
    qsort(samples, (size_t)count, sizeof *samples, compare_samples);
    return samples[(int)(share * (count - 1))] * 1000;
}

bool bench_sum_up(Bench *bench, double *samples, int count) {
    bench->ms = bench_percentile_ms(samples, count, 0.5);
    cJSON_AddNumberToObject(bench->extras, "p99_ms", bench_percentile_ms(samples, count, 0.99));
    return true;
}

bool bench_in_a_client(Bench *bench, int most_samples, bool (*trial)(Bench *bench, Client *client, double *samples)) {
    Host host;
    host_init(&host);
    host.workers = 0;
    Client *client = FRAY_NEW(Client, bench->error);
    double *samples = client ? fray_allocate((size_t)most_samples, sizeof *samples, bench->error) : NULL;
    if (client)
        client_init(client, &host);
    bool passed = samples && trial(bench, client, samples);
    if (client)
        client_free(client);
    free(client);
    free(samples);
    host_free(&host);
    return passed;
}

static bool open_map(Bench *bench, const char *path) {
    FrayMap map;
    bench->map = path ? path : "generated";
    if (!path)
        fprintf(stderr, "No --map was given, so the map is a generated one.\n");
    if (!(path ? fray_map_load(path, &map, bench->error) : island_generate(1, &map, &(Plan){0}, bench->error)))
        return false;
    bench->blocks = fray_grid_block_count(map.grid);
    bool encoded = fray_vxl_encode(map.grid, &bench->vxl, bench->error) || fray_fail_at(bench->error, "%s", bench->map);
    fray_map_free(&map);
    return encoded;
}

/// Such as B/30 or 60 B.
static FrayWord share_of_b(double divisor) {
    FrayWord word;
    snprintf(word.text, sizeof word.text,
             divisor < 1    ? "%.3g B"
             : divisor < 10 ? "B/%.1f"
                            : "B/%.0f",
             divisor < 1 ? 1 / divisor : divisor);
    return word;
}

static bool meets_target(const Benchmark *benchmark, const Bench *bench, double b_ms) {
    return benchmark->divisor > 0 ? bench->ms <= b_ms / benchmark->divisor : bench->kb_per_s <= WIRE_KB_PER_S;
}

/// Here and in JSON, only the usual size has a target.
static void print_line(const Benchmark *benchmark, const Bench *bench, double b_ms) {
    bool is_timed = benchmark->divisor > 0;
    if (is_timed)
        printf("%-8s %10.5f ms  %-10s ", benchmark->name, bench->ms, share_of_b(b_ms / bench->ms).text);
    else
        printf("%-8s %10.2f kB/s           ", benchmark->name, bench->kb_per_s);
    const char *verdict = meets_target(benchmark, bench, b_ms) ? "met" : "MISSED";
    if (bench->scale != 1)
        printf("scale %-17g", bench->scale);
    else if (is_timed)
        printf("target %-9s %-6s", share_of_b(benchmark->divisor).text, verdict);
    else
        printf("target %g kB/s   %s", WIRE_KB_PER_S, verdict);
    if (is_timed)
        printf(" B %.1f ms", b_ms);
    for (const cJSON *extra = bench->extras->child; is_timed && extra; extra = extra->next)
        printf(", %s %.6g", extra->string, extra->valuedouble);
    puts("");
}

static void print_json(const Benchmark *benchmark, const Bench *bench, double b_ms) {
    bool is_timed = benchmark->divisor > 0;
    cJSON *line = cJSON_CreateObject();
    cJSON_AddStringToObject(line, "name", benchmark->name);
    cJSON_AddNumberToObject(line, "ms", bench->ms);
    cJSON_AddNumberToObject(line, "b_ms", b_ms);
    cJSON_AddNumberToObject(line, "scale", round(bench->scale * 1e4) / 1e4);
    if (bench->scale == 1) {
        cJSON_AddNumberToObject(line, is_timed ? "target_ms" : "target_kb_per_s",
                                is_timed ? b_ms / benchmark->divisor : WIRE_KB_PER_S);
        cJSON_AddBoolToObject(line, "met", meets_target(benchmark, bench, b_ms));
    }
    cJSON_AddStringToObject(line, "map", bench->map);
    for (const cJSON *extra = bench->extras->child; extra; extra = extra->next)
        cJSON_AddNumberToObject(line, extra->string, extra->valuedouble);
    cli_print_json(line);
}

Status cli_bench(const Arguments *arguments, FrayError *error) {
    bool wanted[COUNT_OF(benchmarks)] = {false};
    for (int i = 0, index; i < arguments->count; i++) {
        if (!fray_parse_choice(arguments->words[i], "NAME", NAMES_OF(benchmarks), &index, error))
            return STATUS_BAD_USAGE;
        wanted[index] = true;
    }
    const char *scale_text = arguments_flag(arguments, "--scale");
    float scale = 1;
    if (scale_text && !fray_parse_float(scale_text, "--scale", LEAST_SCALE, MOST_SCALE, &scale, error))
        return STATUS_BAD_USAGE;
    Bench bench = {.error = error};
    Flood *flood = FRAY_NEW(Flood, error);
    bool passed = flood && open_map(&bench, arguments_flag(arguments, "--map"));
    for (int i = 0; passed && i < COUNT_OF(benchmarks); i++) {
        if (arguments->count > 0 && !wanted[i])
            continue;
        bench.scale = clamp(scale, benchmarks[i].least_scale, benchmarks[i].most_scale);
        if (bench.scale != scale)
            fprintf(stderr, "%s has no size %s than %g, so it runs at that.\n", benchmarks[i].name,
                    bench.scale < scale ? "larger" : "smaller", bench.scale);
        double before_ms = baseline_ms(flood);
        bench.extras = cJSON_CreateObject();
        passed = (bench.extras || fray_fail_memory(error)) &&
                 (benchmarks[i].run(&bench) || fray_fail_at(error, "%s", benchmarks[i].name));
        if (passed)
            (arguments_flag(arguments, "--json") ? print_json : print_line)(&benchmarks[i], &bench,
                                                                            (before_ms + baseline_ms(flood)) / 2);
        fflush(stdout);
        cJSON_Delete(bench.extras);
    }
    free(flood);
    fray_bytes_free(&bench.vxl);
    return status_of(passed);
}
