// Benchmarks of Port Meridian: making it, drawing it, bringing its tallest tower down, and fighting in it.
#include "cli/bench.h"

#include "sandbox/monsters/swarm.h"

enum { BUILDS = 5, WALK_TICKS = 1200, MOST_TICKS = MOST_SCALE * WALK_TICKS };

static void compose(Client *client) {
    static const Input no_input;
    client_compose(client, 1920, 1080, &no_input);
}

static bool enter_city(Bench *bench, Client *client) {
    if (!host_start_sandbox(client->host, SANDBOX_CITY, 1, bench->error) || !client_open_stage(client, bench->error))
        return false;
    compose(client);
    return true;
}

static bool build_cities(Bench *bench, Client *client, double *samples) {
    for (int i = 0; i < BUILDS; i++) {
        double begun = fray_thread_clock_s();
        if (!enter_city(bench, client))
            return false;
        samples[i] = fray_thread_clock_s() - begun;
    }
    bench->ms = bench_percentile_ms(samples, BUILDS, 0.5);
    cJSON_AddNumberToObject(bench->extras, "peak_mib", (double)fray_peak_memory_bytes() / (1 << 20));
    return fray_structures_at(fray_scene_structures(client->host->sandbox->world.scene), 5000) ||
           fray_fail(bench->error, "the city is too small");
}

static bool walk_and_fire(Bench *bench, Client *client, double *samples) {
    if (!enter_city(bench, client))
        return false;
    Mech *mech = sandbox_mech(client->host->sandbox);
    int ticks = bench_scaled(bench, WALK_TICKS);
    for (int tick = 0; tick < ticks; tick++) {
        mech->command =
            (Command){1, .yaw = (float)tick / 200, 0.2f, BUTTON_FIRE | BUTTON_CANNON | (tick % 2 ? BUTTON_SALVO : 0)};
        sandbox_tick(client->host->sandbox);
        double begun = fray_thread_clock_s();
        host_show_news(client->host);
        compose(client);
        samples[tick] = fray_thread_clock_s() - begun;
    }
    bench_sum_up(bench, samples, ticks);
    return fray_structures_next_part(fray_scene_structures(client->host->sandbox->world.scene), NULL) ||
           fray_fail(bench->error, "nothing broke");
}

static bool is_still(const FrayStructures *structures) {
    for (const FrayStructurePart *part = NULL; (part = fray_structures_next_part(structures, part));)
        if (!part->motion.resting)
            return false;
    return true;
}

/// After the first, which is given, the tallest that are no wider than the pattern of holes.
static void find_towers(const FrayStructures *structures, const FrayStructure **towers, int count) {
    const FrayStructure *structure;
    for (uint32_t number = 0; (structure = fray_structures_at(structures, number)); number++) {
        if (structure == towers[0] || structure->standing != FRAY_BREAKABLE ||
            max_float(structure->volumes->size.x, structure->volumes->size.z) > 44)
            continue;
        for (int i = 1; i < count && structure; i++)
            if (!towers[i] || structure->height_m > towers[i]->height_m) {
                const FrayStructure *lower = towers[i];
                towers[i] = structure;
                structure = lower;
            }
    }
}

/// A heavy missile's hole goes into each one's foot five times a second, from the east, until it gives way. Returns
/// whether any still stands.
static bool shell_towers(Sandbox *sandbox, const FrayStructure **towers, int count, int tick) {
    int hit = tick / 12, row = hit / 7 % 7;
    bool any_stands = false;
    for (int i = 0; i < count && towers[i]; i++) {
        Vec3 at = v3_add(towers[i]->volumes->base, v3(22 - 7 * (float)row, 8, 7 * (float)(hit % 7 - 3)));
        any_stands |= towers[i]->standing_share > 0.5f;
        if (tick % 12 == 0 && towers[i]->standing_share > 0.5f)
            shot_carve(sandbox, at, at, arm_defs[ARM_HEAVY_MISSILES].hole_m);
    }
    return any_stands;
}

static bool fell_towers(Bench *bench, Client *client, double *samples) {
    if (!enter_city(bench, client))
        return false;
    Sandbox *sandbox = client->host->sandbox;
    const FrayStructures *structures = fray_scene_structures(sandbox->world.scene);
    const FrayStructure *towers[MOST_SCALE] = {sandbox_landmark(sandbox, "spiral")};
    int count = bench_scaled(bench, 1), ticks = 0;
    find_towers(structures, towers, count);
    for (; ticks < MOST_TICKS; ticks++) {
        double begun = fray_thread_clock_s();
        if (!shell_towers(sandbox, towers, count, ticks) && is_still(structures))
            break;
        sandbox_tick(sandbox);
        host_show_news(client->host);
        compose(client);
        samples[ticks] = fray_thread_clock_s() - begun;
    }
    bench->ms = bench_percentile_ms(samples, ticks, 0.99);
    cJSON_AddNumberToObject(bench->extras, "median_ms", bench_percentile_ms(samples, ticks, 0.5));
    cJSON_AddNumberToObject(bench->extras, "worst_ms", bench_percentile_ms(samples, ticks, 1));
    cJSON_AddNumberToObject(bench->extras, "ticks", ticks);
    return (ticks < MOST_TICKS && !sandbox->world.failed) ||
           fray_fail(bench->error, "a tower did not fall and lie still");
}

/// What has died is put back, some way off.
static void refill(const Bench *bench, Sandbox *sandbox) {
    for (bool has_added = true; has_added;) {
        has_added = false;
        for (HostileKind kind = 0; kind < MILLIPEDE; kind++) {
            Family family = hostile_defs[kind].family;
            if (family_count(&sandbox->fight.swarm, family) >= bench_scaled(bench, family_defs[family].cap))
                continue;
            Vec3 spot = v3_along(sandbox_mech(sandbox)->walker.feet, v3_right_of(sandbox_random(sandbox, 0, TAU)), 200);
            has_added |= hostile_spawn(sandbox, kind, NULL, footing_from_the_sky(sandbox, spot).point, NULL) != NULL;
        }
    }
}

/// The caps are filled, and kept so. The frame walks, fires, and is mended.
static bool fight_the_swarm(Bench *bench, Client *client, double *samples) {
    enum { ARRIVAL_TICKS = 10 * TICK_HZ, TICKS = 30 * TICK_HZ };
    if (!enter_city(bench, client))
        return false;
    Sandbox *sandbox = client->host->sandbox;
    Mech *mech = sandbox_mech(sandbox);
    double *frames = samples + TICKS;
    for (HostileKind kind = 0; kind < SUMMONABLE; kind++)
        summon(sandbox, kind, bench_scaled(bench, (const int[]){13, 19, 125, 1}[hostile_defs[kind].family]), NULL);
    for (int tick = -ARRIVAL_TICKS; tick < TICKS; tick++) {
        refill(bench, sandbox);
        mech->ap = frame_defs[mech->build.frame].ap;
        mech->command = (Command){1, .yaw = (float)tick / 200, 0.1f, BUTTON_FIRE | BUTTON_CANNON};
        double begun = fray_thread_clock_s();
        sandbox_tick(sandbox);
        double ticked = fray_thread_clock_s();
        host_show_news(client->host);
        compose(client);
        samples[max_int(tick, 0)] = ticked - begun;
        frames[max_int(tick, 0)] = fray_thread_clock_s() - ticked;
    }
    bench_sum_up(bench, samples, TICKS);
    cJSON_AddNumberToObject(bench->extras, "frame_ms", bench_percentile_ms(frames, TICKS, 0.5));
    return (mech->kills > 0 && !sandbox->world.failed) || fray_fail(bench->error, "there was no fight");
}

bool bench_swarm(Bench *bench) {
    return bench_in_a_client(bench, MOST_TICKS, fight_the_swarm);
}

bool bench_city(Bench *bench) {
    return bench_in_a_client(bench, MOST_TICKS, build_cities);
}

bool bench_mech(Bench *bench) {
    return bench_in_a_client(bench, MOST_TICKS, walk_and_fire);
}

bool bench_collapse(Bench *bench) {
    return bench_in_a_client(bench, MOST_TICKS, fell_towers);
}
