// The benchmarks of creatures.
#include "cli/bench.h"

#include "base/pose.h"

#include <string.h>

enum { BAKES = 1000, RATS = 1000, RATS_ACROSS = 40, FRAMES = 600, RAT_RESOLUTION = 38 };

bool bench_bake(Bench *bench) {
    FrayCreatureDef def = {.resolution = round_int(RAT_RESOLUTION * cbrtf(bench->scale))};
    FrayCreature *rat = fray_creature_generate(&def, bench->error);
    if (!rat)
        return false;
    const FrayCreatureInfo *info = fray_creature_info(rat);
    const FrayClip *walk = &info->rig->clips[fray_rig_find_clip(info->rig, "walk")];
    FrayBake bake = {0};
    double samples[BAKES];
    bool passed = true;
    for (int i = 0; passed && i < BAKES; i++) {
        FrayPosture posture;
        FrayMatrix matrices[FRAY_CREATURE_MAX_BONES];
        double begun = fray_thread_clock_s();
        fray_clip_sample(walk, 0.013f * (float)i, &posture);
        fray_skeleton_matrices(&info->rig->skeleton, &posture,
                               (FrayPose){.rotation = quat_about(v3(0, 0.37f * (float)i, 0))}, matrices);
        passed = fray_creature_bake(rat, matrices, FRAY_GORE_BLOOD, &bake, bench->error);
        samples[i] = fray_thread_clock_s() - begun;
        passed = passed && (is_within((float)bake.count / (float)info->voxel_count, 0.9f, 1.3f) ||
                            fray_fail(bench->error, "a bake has %zu voxels", bake.count));
    }
    if (passed) {
        bench->ms = bench_percentile_ms(samples, BAKES, 0.5);
        cJSON_AddNumberToObject(bench->extras, "voxels", (double)info->voxel_count);
    }
    fray_bake_free(&bake);
    fray_creature_destroy(rat);
    return passed;
}

/// Each is shot from above, at a place of its own.
static bool add_wounded_rats(Bench *bench, Host *host) {
    FrayRandom random = {1};
    int across = bench_scaled_side(bench, RATS_ACROSS);
    for (int i = 0; i < bench_scaled(bench, RATS); i++) {
        int row = i / across;
        Vec3 feet = v3((float)(i % across) - (float)across / 2.0f, 0, -10 - 1.5f * (float)row);
        Critter *rat = critter_spawn_species(host->sandbox, FRAY_SPECIES_RAT, NULL, feet, bench->error);
        if (!rat)
            return false;
        sandbox_tap(
            host->sandbox,
            v3_add(feet, v3(fray_random_float(&random, -0.03f, 0.03f), 1, fray_random_float(&random, -0.1f, 0.12f))),
            v3(0, -1, 0));
        if (rat->figure->hits != 1)
            return fray_fail(bench->error, "rat %d was not wounded", i);
    }
    return host_flush(host, bench->error);
}

/// Every rat is drawn with a skin of its own, and with the bones that it has now.
static bool check_frame(Bench *bench, const Client *client) {
    const FigureView *view = client->view->figures;
    size_t bone = 0;
    for (const FrayFigure *figure = NULL; (figure = fray_scene_next_figure(view->scene, figure));) {
        FrayMatrix matrices[FRAY_CREATURE_MAX_BONES], drawn;
        int count = fray_creature_info(figure->creature)->rig->skeleton.count;
        fray_figure_matrices(figure, matrices);
        bone += (size_t)count;
        if (bone > view->crowd.bones.count)
            return fray_fail(bench->error, "a rat was not drawn");
        memcpy(&drawn, &view->crowd.bones.items[bone - 1], sizeof drawn);
        if (v3_distance(drawn.origin, matrices[count - 1].origin) + v3_distance(drawn.x, matrices[count - 1].x) > 1e-3f)
            return fray_fail(bench->error, "a rat showed a stale pose");
    }
    return (int)view->meshings >= bench_scaled(bench, RATS) || fray_fail(bench->error, "wounded rats share skins");
}

/// The rats' thinking and moving, and all that the client does but call GL.
static bool time_crowd(Bench *bench, Client *client, double *samples) {
    static const Input no_input;
    float size = sqrtf(bench->scale);
    client->show->fix_camera(client, v3(0, 30 * size, 20 * size - 10), v3(0, 0, -10 - 14 * size));
    for (int frame = 0; frame < FRAMES; frame++) {
        double begun = fray_thread_clock_s();
        if (!host_tick(client->host, bench->error))
            return false;
        client_compose(client, 1920, 1080, &no_input);
        samples[frame] = fray_thread_clock_s() - begun;
        if (!check_frame(bench, client))
            return false;
    }
    cJSON_AddNumberToObject(bench->extras, "faces", (double)client->view->figures->crowd.faces.count);
    bench->ms = bench_percentile_ms(samples, FRAMES, 0.5);
    return true;
}

static bool watch_crowd(Bench *bench, Client *client, double *samples) {
    return host_start_sandbox(client->host, SANDBOX_FLAT, 1, bench->error) && add_wounded_rats(bench, client->host) &&
           client_open_stage(client, bench->error) && time_crowd(bench, client, samples);
}

bool bench_crowd(Bench *bench) {
    return bench_in_a_client(bench, FRAMES, watch_crowd);
}
