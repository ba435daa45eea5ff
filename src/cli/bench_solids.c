// The benchmarks of solids.
#include "cli/bench.h"

enum { BLASTS = 100, ENDS = 10, RUNS = 5, ROUNDS = 500, LAST_ROUNDS = 50 };
enum { ROCKETS = 200, TICKS_A_ROCKET = 36 };

/// 40 by 12 m at a scale of 1, with three windows.
static FrayScene *build_wall(float scale, FrayError *error) {
    FrayScene *scene = fray_scene_create(&(FraySceneDef){0}, error);
    bool built =
        scene &&
        fray_scene_add_solid(
            scene, &(FraySolidDef){.shape = fray_shape_box(v3(0, 0, 0), v3(40 * scale, 12 * scale, 0.4f))}, error);
    for (int i = 1; built && i <= 3; i++) {
        Vec3 middle = v3(10 * (float)i * scale, 5 * scale, 0), half = v3(1.1f, 1.4f, 1);
        FrayShape window = fray_shape_box(v3_sub(middle, half), v3_add(middle, half));
        built = fray_scene_carve(scene, &window, error);
    }
    if (built && fray_scene_step(scene, error) && fray_scene_flush(scene, error))
        return scene;
    fray_scene_destroy(scene);
    return NULL;
}

/// The cut, its shards, the search for support, and the news.
static bool time_damage(FrayScene *scene, FrayDamage damage, double *seconds, FrayError *error) {
    fray_scene_forget_changes(scene);
    double begun = fray_thread_clock_s();
    bool done = fray_scene_damage(scene, &damage, NULL, error) && fray_scene_flush(scene, error);
    *seconds = fray_thread_clock_s() - begun;
    return done;
}

static bool adds_up(FrayTally tally) {
    return fabs(tally.standing_m3 + tally.falling_m3 + tally.shards_m3 + tally.dust_m3 - tally.built_m3) < 1e-6;
}

/// Keeps the least time that each blast has taken.
static bool blast_wall(Bench *bench, float scale, double *samples) {
    FrayScene *scene = build_wall(scale, bench->error);
    FrayRandom random = {1};
    bool passed = scene;
    int blasts = bench_scaled(bench, BLASTS);
    for (int i = 0; passed && i < blasts; i++) {
        float x = fray_random_float(&random, 0, 40 * scale), y = fray_random_float(&random, 0, 12 * scale);
        double seconds;
        passed = time_damage(scene, (FrayDamage){.from = {x, y, 0.4f}, .radius_m = 0.8f, .strength = 100}, &seconds,
                             bench->error);
        samples[i] = samples[i] > 0 ? fmin(samples[i], seconds) : seconds;
    }
    FrayTally tally = passed ? fray_scene_tally(scene) : (FrayTally){0};
    fray_scene_destroy(scene);
    bool is_swept = tally.shards > FRAY_MAX_SHARDS / 2; // Past the cap, the smallest turn to dust.
    return passed && ((adds_up(tally) && tally.shards > min_int(5 * blasts, FRAY_MAX_SHARDS / 2) &&
                       (is_swept || tally.dust_m3 < 0.02 * tally.shards_m3)) ||
                      fray_fail(bench->error, "the wall did not break into shards that add up"));
}

bool bench_fracture(Bench *bench) {
    double samples[MOST_SCALE * BLASTS] = {0}, large[BLASTS] = {0};
    int blasts = bench_scaled(bench, BLASTS);
    for (int run = 0; run < RUNS; run++)
        if (!blast_wall(bench, sqrtf(bench->scale), samples) ||
            (bench->scale == 1 && !blast_wall(bench, sqrtf(10), large)))
            return false;
    cJSON_AddNumberToObject(bench->extras, "first_ten_ms", bench_percentile_ms(samples, ENDS, 0.5));
    cJSON_AddNumberToObject(bench->extras, "last_ten_ms", bench_percentile_ms(samples + blasts - ENDS, ENDS, 0.5));
    if (bench->scale == 1)
        cJSON_AddNumberToObject(bench->extras, "large_wall_ms", bench_percentile_ms(large, BLASTS, 0.5));
    bench->ms = bench_percentile_ms(samples, blasts, 0.5);
    return true;
}

bool bench_bites(Bench *bench) {
    double samples[MOST_SCALE * ROUNDS];
    FrayScene *scene = build_wall(1, bench->error);
    FrayRandom random = {1};
    bool passed = scene;
    int bitten = 0, rounds = bench_scaled(bench, ROUNDS);
    for (int i = 0; passed && i < rounds; i++) {
        float x = fray_random_float(&random, 4.1f, 5.9f), y = fray_random_float(&random, 2.1f, 3.9f);
        passed = time_damage(scene, (FrayDamage){FRAY_DAMAGE_RAY, {x, y, 10}, {x, y, -1}, .strength = 10}, &samples[i],
                             bench->error);
        FrayChanges changes = fray_scene_changes(scene);
        passed = passed && (changes.break_count > 0 || fray_fail(bench->error, "round %d left no trace", i));
        bitten += passed && changes.breaks[0].volume_m3 > 0;
    }
    passed = passed &&
             ((bitten > 0 && adds_up(fray_scene_tally(scene))) || fray_fail(bench->error, "the bites do not add up"));
    fray_scene_destroy(scene);
    if (!passed)
        return false;
    bench->ms = bench_percentile_ms(samples + rounds - LAST_ROUNDS, LAST_ROUNDS, 0.5);
    cJSON_AddNumberToObject(bench->extras, "first_fifty_ms", bench_percentile_ms(samples, LAST_ROUNDS, 0.5));
    cJSON_AddNumberToObject(bench->extras, "bitten", bitten);
    return true;
}

/// A rocket as often as the launcher allows, from the road at a random place in the houses.
static bool shell_street(Bench *bench, Client *client, int count, double *ticks, double *frames) {
    static const Input no_input;
    Sandbox *sandbox = client->host->sandbox;
    Pilot *pilot = &sandbox->pilot;
    FrayRandom random = {1};
    pilot->command.buttons = BUTTON_FIRE;
    for (int tick = 0; tick < count; tick++) {
        if (tick % TICKS_A_ROCKET == 0) {
            pilot->walker.feet = v3(0, 0, fray_random_float(&random, -38, -5));
            pilot->command.yaw = (tick / TICKS_A_ROCKET % 2 ? PI : -PI) / 2 + fray_random_float(&random, -0.7f, 0.7f);
            pilot->command.pitch = fray_random_float(&random, -0.1f, 0.55f);
        }
        double begun = fray_thread_clock_s();
        sandbox_tick(sandbox);
        ticks[tick] = fray_thread_clock_s() - begun;
        host_show_news(client->host);
        client_compose(client, 1920, 1080, &no_input);
        frames[tick] = fray_thread_clock_s() - begun - ticks[tick];
    }
    FrayTally tally = fray_scene_tally(sandbox->world.scene);
    cJSON_AddNumberToObject(bench->extras, "shards", tally.shards);
    return (!sandbox->world.failed && adds_up(tally) && tally.shards > count / TICKS_A_ROCKET) ||
           fray_fail(bench->error, "the street did not break as it should");
}

static int street_ticks(const Bench *bench) {
    return bench_scaled(bench, ROCKETS) * TICKS_A_ROCKET;
}

static bool watch_street(Bench *bench, Client *client, double *ticks) {
    int count = street_ticks(bench);
    if (!host_start_sandbox(client->host, SANDBOX_STREET, 1, bench->error) ||
        !client_open_stage(client, bench->error) || !shell_street(bench, client, count, ticks, ticks + count) ||
        !bench_sum_up(bench, ticks + count, count))
        return false;
    cJSON_AddNumberToObject(bench->extras, "tick_ms", bench_percentile_ms(ticks, count, 0.5));
    cJSON_AddNumberToObject(bench->extras, "tick_p99_ms", bench_percentile_ms(ticks, count, 0.99));
    cJSON_AddNumberToObject(bench->extras, "tick_worst_ms", bench_percentile_ms(ticks, count, 1));
    return true;
}

bool bench_street(Bench *bench) {
    return bench_in_a_client(bench, 2 * street_ticks(bench), watch_street);
}
