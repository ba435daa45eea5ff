// The benchmarks of mittens: 32 who tumble, and 32 in view.
#include "cli/bench.h"

#include <stdio.h>

enum { MITTENS = 32, THROWS = 12, THROW_TICKS = 150, STEPS = 40, FRAMES = 20 * TICK_HZ };

static bool gather(const Bench *bench, Host *host) {
    host->workers = 0;
    if (!host_start(host, &(MatchRequest){"flat", 0, MODE_TDM, 1}, bench->error))
        return false;
    for (int i = 0; i < bench_scaled(bench, MITTENS); i++) {
        char name[16];
        snprintf(name, sizeof name, "%d", i);
        Player *player = player_join(host->arena, name, i % TEAMS, CONTROL_SCRIPT, bench->error);
        if (!player)
            return false;
        player->next_loadout.class = i % CLASS_COUNT;
    }
    return true;
}

static bool build_stairs(const Bench *bench, Host *host) {
    for (int step = 0; step < STEPS; step++) {
        FrayEdit edit = {FRAY_EDIT_FILL, {10, 10 + step, 10}, {60 - step, 10 + step, 120}, .owner = NOBODY};
        if (!fray_scene_edit(host->arena->world.scene, &edit, NULL, bench->error))
            return false;
    }
    return host_flush(host, bench->error);
}

/// Returns how many of its ticks had everyone tumbling, having noted their times.
static int time_throw(Arena *arena, int mittens, FrayRandom *random, double *samples) {
    int count = 0;
    FOR_EACH_PLAYER (Player, player, arena) {
        player_place(arena, player, cell_floor((FrayCell){21, 10 + STEPS, 15 + 3 * player->id}));
        mover_push(&player->mover, v3(fray_random_float(random, 3, 5), 1, fray_random_float(random, -1, 1)));
        player_tumble(arena, player);
    }
    for (int tick = 0; tick < THROW_TICKS; tick++) {
        double begun = fray_thread_clock_s();
        arena_tick(arena);
        samples[count] = fray_thread_clock_s() - begun;
        arena_forget_news(arena);
        int tumbling = 0;
        FOR_EACH_PLAYER (const Player, player, arena)
            tumbling += player->mover.stance == STANCE_TUMBLE &&
                        body_fits(world_terrain(&arena->world), v3_above(player->mover.position, 1), 0.1f);
        count += tumbling == mittens;
    }
    return count;
}

bool bench_ragdoll(Bench *bench) {
    Host host;
    host_init(&host);
    FrayRandom random = {1};
    double samples[THROWS * THROW_TICKS];
    int count = 0;
    bool passed = gather(bench, &host) && build_stairs(bench, &host);
    if (passed)
        host.arena->match.is_over = true; // So that no blow takes anyone out of the count.
    for (int i = 0; passed && i < THROWS; i++)
        count += time_throw(host.arena, bench_scaled(bench, MITTENS), &random, samples + count);
    passed = passed &&
             (count > THROWS * THROW_TICKS / 2 || fray_fail(bench->error, "they did not all keep tumbling")) &&
             bench_sum_up(bench, samples, count);
    host_free(&host);
    return passed;
}

/// Each runs in a small circle, from 4 to 14 m before the camera.
static bool time_throng(Bench *bench, Client *client, double *samples) {
    static const Input no_input;
    Arena *arena = client->host->arena;
    stage_fix_camera(client->stage, v3(60, 8, 64.5f), v3(60, 7, 50));
    FOR_EACH_PLAYER (Player, player, arena) {
        int id = player->id, row = id / 4;
        player_place(arena, player, v3(58.5f + 1.4f * (float)(id % 4), 6, 60 - 1.3f * (float)row));
    }
    for (int frame = 0; frame < FRAMES; frame++) {
        FOR_EACH_PLAYER (Player, player, arena)
            player->command = (Command){.forward = 1, .yaw = wrap_angle(0.08f * (float)frame)};
        arena_tick(arena);
        double begun = fray_thread_clock_s();
        if (!host_flush(client->host, bench->error))
            return false;
        client_compose(client, 1920, 1080, &no_input);
        samples[frame] = fray_thread_clock_s() - begun;
        int seen = 0;
        for (size_t i = 0; i < client->frame.dolls.draws.count; i++)
            seen += (client->frame.dolls.draws.items[i].passes & PASS_WORLD) != 0;
        if (seen != bench_scaled(bench, MITTENS))
            return fray_fail(bench->error, "only %d were in view", seen);
    }
    return true;
}

static bool watch_throng(Bench *bench, Client *client, double *samples) {
    return gather(bench, client->host) && client_open_stage(client, bench->error) &&
           time_throng(bench, client, samples) && bench_sum_up(bench, samples, FRAMES);
}

bool bench_throng(Bench *bench) {
    return bench_in_a_client(bench, FRAMES, watch_throng);
}
