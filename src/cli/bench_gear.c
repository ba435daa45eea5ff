// The benchmark of gear: reading, fitting and writing a heavy mesh, all in memory.
#include "cli/bench.h"

#include "base/box.h"
#include "fray/gear/fit.h"

enum { ROUND = 500, ALONG = 300, RUNS = 5, TEXTURE_SIDE = 1024 };

static size_t index_count(int along) {
    return (size_t)6 * ROUND * (size_t)along;
}

static bool add_texture(FrayModel *model, FrayError *error) {
    FrayPicture picture;
    FrayBytes png = {0};
    if (!fray_picture_create(TEXTURE_SIDE, TEXTURE_SIDE, &picture, error))
        return false;
    for (int i = 0; i < 4 * TEXTURE_SIDE * TEXTURE_SIDE; i++)
        picture.pixels[i] = (uint8_t)(i % 4 == 3 ? 255 : i / 4 % TEXTURE_SIDE / (1 + i % 4) + i / 4 / TEXTURE_SIDE / 3);
    bool is_added =
        fray_picture_encode(&picture, &png, error) && (fray_list_push(&model->images, png) || fray_fail_memory(error));
    fray_picture_free(&picture);
    if (!is_added)
        fray_bytes_free(&png);
    return is_added;
}

/// A slanting, ribbed club, as a file.
static bool make_club(int along, FrayBytes *glb, FrayError *error) {
    const int corners[6] = {0, ROUND + 1, 1, 1, ROUND + 1, ROUND + 2};
    Vec3 axis = v3_unit(v3(1, 2, 3));
    FrayModel *model = FRAY_NEW(FrayModel, error);
    bool has_room =
        model && fray_list_push(&model->nodes, (FrayNode){"Root", -1, .scale = {1, 1, 1}, NO_ROTATION}) &&
        fray_list_push(&model->joints, (FrayJoint){0, NO_CHANGE, true}) &&
        fray_list_push(&model->parts, (FrayModelPart){.index_count = index_count(along), {.images = {0, -1, -1}}});
    for (int i = 0; has_room && i < (ROUND + 1) * (along + 1); i++) {
        int row = i / (ROUND + 1), column = i % (ROUND + 1);
        float u = (float)column / ROUND, v = (float)row / (float)along;
        Vec3 out = v3_around(axis, u * TAU);
        has_room = fray_list_push(&model->vertices,
                                  (FrayModelVertex){v3_along(v3_scale(axis, 40 * v), out, 2 + v + 0.2f * sinf(90 * v)),
                                                    out,
                                                    u,
                                                    v,
                                                    {1},
                                                    .colour = {255, 255, 255, 255}});
        for (int corner = 0; corner < 6 && row < along && column < ROUND; corner++)
            has_room = has_room && fray_list_push(&model->indices, (uint32_t)(i + corners[corner]));
    }
    bool is_made =
        (has_room || fray_fail_memory(error)) && add_texture(model, error) && fray_glb_encode(model, glb, error);
    fray_model_destroy(model);
    return is_made;
}

static bool time_fit(int along, const FrayBytes *source, double *seconds, FrayError *error) {
    const FrayFitDef def = {"RightHand", .pca_axis = 1, .size_m = 0.9f};
    FrayBytes glb = {0};
    double begun = fray_thread_clock_s();
    FrayModel *model = fray_gltf_decode(source->items, source->count, NULL, NULL, error);
    bool passed = model && fray_gear_fit(model, &def, NULL, NULL, error) && fray_glb_encode(model, &glb, error);
    *seconds = fray_thread_clock_s() - begun;
    Vec3 size = passed ? box_size(fray_model_box(model, NULL)) : v3(0, 0, 0);
    passed = passed && ((model->indices.count == index_count(along) && fabsf(size.x - 0.9f) < 1e-3f && size.y < 0.2f &&
                         fray_gear_verify(glb.items, glb.count, FRAY_GEAR_RIGID, NULL) == 0) ||
                        fray_fail(error, "the club did not come out as a piece that can be shipped"));
    fray_model_destroy(model);
    fray_bytes_free(&glb);
    return passed;
}

bool bench_gear(Bench *bench) {
    FrayBytes source = {0};
    double samples[RUNS];
    int along = bench_scaled(bench, ALONG);
    bool passed = make_club(along, &source, bench->error);
    for (int run = 0; passed && run < RUNS; run++)
        passed = time_fit(along, &source, &samples[run], bench->error);
    if (passed)
        bench->ms = bench_percentile_ms(samples, RUNS, 0.5);
    fray_bytes_free(&source);
    return passed;
}
