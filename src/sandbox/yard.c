#include "sandbox/yard.h"

#include "base/error.h"
#include "sandbox/maps/street.h"

#include <stdio.h>

enum { PROBES = 7, BEARINGS = 5, RANKS = 12 };

static void build_shop(Mason mason) {
    build_house(mason_at(mason, v3(0, 0, 3), 0), &(House){3,
                                                          2,
                                                          {FRAY_STONE, FRAY_PATTERN_PLASTER, 0xecc878},
                                                          .roof = 0xb05a38,
                                                          .joinery = 0x2f6a5c,
                                                          .has_shop = true});
}

static void build_cabin(Mason mason) {
    build_wooden_house(mason_at(mason, v3(0, 0, 3), 0), 0x7fa8c0);
}

static void build_wall(Mason mason) {
    mason_box(mason, (Stuff){FRAY_STONE, FRAY_PATTERN_ASHLAR, 0xcdb890}, v3(-4, 0, -0.35f), v3(4, 4, 0.35f));
}

static void build_crates(Mason mason) {
    for (int row = 0; row < 3; row++)
        for (int i = 0; i < 3 - row; i++)
            build_crate(mason_at(mason, v3(1.3f * ((float)i + (float)row / 2 - 1), 1.1f * (float)row, 0), 0), 1.1f);
}

/// With no `build`, it is a structure, which carries its own weight.
static const struct Design {
    const char *title;
    Vec3 size;
    FrayFabric fabric;
    void (*build)(Mason mason);
} designs[YARD_DESIGNS] = {
    {"Office tower", {18, 64, 18}, .fabric = FRAY_FABRIC_CONCRETE},
    {"Glass tower", {16, 96, 16}, .fabric = FRAY_FABRIC_GLASS},
    {"Brick flats", {16, 24, 12}, .fabric = FRAY_FABRIC_BRICK},
    {"Stone spire", {8, 48, 8}, .fabric = FRAY_FABRIC_STONE},
    {"Chimney", {5, 26, 5}, .build = build_chimney},
    {"Water tower", {6, 14, 6}, .build = build_water_tower},
    {"Shop", {10, 9, 10}, .build = build_shop},
    {"Wooden house", {10, 7, 10}, .build = build_cabin},
    {"Stone wall", {8, 4, 1}, .build = build_wall},
    {"Crates", {4, 3, 2}, .build = build_crates},
};

const char *yard_title(int design) {
    return designs[design].title;
}

/// Low rubble does not count.
static bool is_free(const Sandbox *sandbox, Vec3 middle, float side_m) {
    for (int i = 0; i < PROBES * PROBES; i++) {
        int column = i % PROBES, row = i / PROBES;
        Vec3 at =
            v3_along(middle, v3((float)column / (PROBES - 1) - 0.5f, 0, (float)row / (PROBES - 1) - 0.5f), side_m);
        Strike strike;
        if (shot_trace(sandbox, v3_above(at, 300), v3(0, -1, 0), 299, 0, &strike))
            return false;
    }
    return true;
}

/// Far enough off to be seen whole: straight ahead, or else to either side, and then further away. One that neither
/// hides nor is hidden by what stands comes first.
static bool find_plot(const Sandbox *sandbox, Vec3 feet, float yaw, Vec3 size, Vec3 *plot, FrayError *error) {
    float side_m = max_float(size.x, size.z) + 3;
    for (int i = 0; i < BEARINGS * (1 + RANKS); i++) {
        int rank = i / BEARINGS, step = (i % BEARINGS + 1) / 2, aside = i % BEARINGS % 2 ? -step : step;
        Vec3 way = v3_from_angles(yaw + 18 * DEGREES * (float)aside, 0);
        Strike strike;
        *plot = v3_along(feet, way, 1.6f * size.y + side_m * (float)max_int(rank, 1));
        if ((rank > 0 || !shot_trace(sandbox, v3_above(feet, 2), way, 300, 0, &strike)) &&
            is_free(sandbox, *plot, side_m))
            return true;
    }
    return fray_fail(error, "There is no free ground that way. Turn round, or knock something down.");
}

bool yard_build(Sandbox *sandbox, int design, Vec3 eye, float yaw, FrayError *error) {
    const struct Design *def = &designs[design];
    Site site = {sandbox->world.scene, &sandbox->world.random, error, false};
    Vec3 plot;
    char name[NAME_SIZE];
    if (!find_plot(sandbox, v3_level(eye), yaw, def->size, &plot, error))
        return false;
    snprintf(name, sizeof name, "tower%zu", sandbox->landmarks.count + 1);
    if (!def->build)
        return sandbox_erect(sandbox, name, (Erection){plot, def->size, .fabric = def->fabric}, error);
    def->build(mason_at((Mason){&site, {.rotation = NO_ROTATION}}, plot, yaw));
    return !site.has_failed;
}
