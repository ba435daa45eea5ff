// The island's buildings and sweets.
#include "arena/maps/baker.h"

#define GLAZE(rgb) ((Flavour){.finish = FRAY_FINISH_GLAZE, .colour = (rgb)})
#define WAFER(rgb) ((Flavour){.finish = FRAY_FINISH_WAFER, .colour = (rgb)})
#define GLOW(rgb) ((Flavour){.finish = FRAY_FINISH_GLOW, .colour = (rgb)})
#define CREAM GLAZE(0xfff8ec)
#define CHOCOLATE GLAZE(0x5a2f1c)
#define BISCUIT WAFER(0xeab968)
#define DARK_WAFER WAFER(0x74422a)
#define GINGERBREAD WAFER(0xb8703a)
#define TEAM_GLAZE ((Flavour){.finish = FRAY_FINISH_GLAZE, .by_team = true})

/// How far below its foot a prop starts, to meet uneven ground.
enum { FOOTING = 4 };

static Flavour any_sweet(Baker *baker) {
    static const uint32_t colours[] = {0xff4f87, 0x35c4f0, 0xffd23c, 0x4fd98a, 0xf2403f};
    return GLAZE(colours[fray_random_int(&baker->random, 0, COUNT_OF(colours) - 1)]);
}

/// A box, by its corners' offsets from `foot`.
static void box(Baker *baker, FrayCell foot, FrayCell from, FrayCell to, Flavour flavour) {
    bake_box(baker, cell_add(foot, from), cell_add(foot, to), flavour);
}

static void block(Baker *baker, FrayCell foot, FrayCell at, Flavour flavour) {
    box(baker, foot, at, at, flavour);
}

static FrayCell raised(FrayCell cell, int by) {
    return (FrayCell){cell.x, cell.y + by, cell.z};
}

void bake_strawberry(Baker *baker, FrayCell foot) {
    const Flavour berry = {.finish = FRAY_FINISH_BERRY, .colour = 0xe8192f}, leaf = GLAZE(0x3fae3c);
    float radius = fray_random_float(&baker->random, 3.2f, 4.6f);
    int height = round_int(radius * 2.2f);
    bake_cylinder(baker, raised(foot, -FOOTING), radius + 0.6f, FOOTING + 1, CREAM);
    for (int y = 1; y <= height; y++) {
        float share = (float)y / ((float)height + 0.4f);
        bake_cylinder(baker, raised(foot, y), radius * sinf(PI * powf(share, 1.45f) * 0.88f + 0.2f), 1, berry);
    }
    int reach = (int)(radius * 0.8f);
    box(baker, foot, (FrayCell){-reach, height + 1, 0}, (FrayCell){reach, height + 1, 0}, leaf);
    box(baker, foot, (FrayCell){0, height + 1, -reach}, (FrayCell){0, height + 1, reach}, leaf);
    box(baker, foot, (FrayCell){-1, height + 1, -1}, (FrayCell){1, height + 1, 1}, leaf);
    box(baker, foot, (FrayCell){0, height + 1, 0}, (FrayCell){0, height + 3, 0}, leaf);
}

void bake_candle(Baker *baker, FrayCell foot) {
    Flavour stripe = any_sweet(baker);
    int height = fray_random_int(&baker->random, 11, 16);
    for (int y = -FOOTING; y < height; y++)
        for (int i = 0; i < 9; i++) {
            static const int winding[9] = {0, 1, 2, 7, 0, 3, 6, 5, 4};
            block(baker, foot, (FrayCell){i % 3 - 1, y, i / 3 - 1}, (y + winding[i]) & 2 ? stripe : CREAM);
        }
    block(baker, foot, (FrayCell){0, height, 0}, CHOCOLATE);
    bake_cylinder(baker, raised(foot, height + 1), 1.2f, 2, GLOW(0xffa927));
    box(baker, foot, (FrayCell){0, height + 3, 0}, (FrayCell){0, height + 4, 0}, GLOW(0xffd84a));
}

static void bake_lollipop(Baker *baker, FrayCell foot) {
    Flavour sweet = any_sweet(baker);
    int stick = fray_random_int(&baker->random, 11, 16), radius = fray_random_int(&baker->random, 4, 6);
    int along_x = fray_random_int(&baker->random, 0, 1);
    box(baker, foot, (FrayCell){0, -FOOTING, 0}, (FrayCell){0, stick, 0}, CREAM);
    for (int v = -radius; v <= radius; v++)
        for (int u = -radius; u <= radius; u++) {
            float distance = sqrtf((float)(u * u + v * v));
            float swirl = distance / 3.6f + atan2f((float)v, (float)u) / TAU;
            FrayCell at = {along_x ? u : 0, stick + v, along_x ? 0 : u};
            if (distance <= (float)radius + 0.4f)
                box(baker, foot, at, cell_add(at, (FrayCell){!along_x, 0, along_x}),
                    swirl - floorf(swirl) < 0.6f ? sweet : CREAM);
        }
}

static void bake_gumdrop(Baker *baker, FrayCell foot) {
    Flavour sweet = any_sweet(baker);
    float radius = fray_random_float(&baker->random, 2.2f, 3.2f);
    bake_ellipsoid(baker, cell_as_vector(raised(foot, -1)), v3(radius, radius * 1.5f, radius), sweet);
}

static void bake_cream_swirl(Baker *baker, FrayCell foot) {
    bake_cylinder(baker, raised(foot, -FOOTING), 3.5f, FOOTING, CREAM);
    for (int y = 0; y < 5; y++) {
        Vec3 centre = v3_along(cell_as_vector(raised(foot, y)), v3_from_angles((float)y * 2.1f, 0), 0.5f);
        float radius = 4.4f - (float)y * 0.7f;
        bake_ellipsoid(baker, centre, v3(radius, 1.1f, radius), CREAM);
    }
    bake_ellipsoid(baker, cell_as_vector(raised(foot, 6)), v3(1.7f, 1.7f, 1.7f), GLAZE(0xc8102e));
    box(baker, foot, (FrayCell){0, 8, 0}, (FrayCell){0, 9, 0}, GLAZE(0x4c8f2f));
}

/// Stands on edge, half sunk, so that its hole is a gate.
static void bake_doughnut(Baker *baker, FrayCell foot) {
    const Flavour dough = {.finish = FRAY_FINISH_SPONGE, .colour = 0xe0a252};
    Flavour icing = any_sweet(baker);
    for (int x = -3; x <= 3; x++)
        for (int y = -8; y <= 11; y++)
            for (int z = -11; z <= 11; z++) {
                float outward = sqrtf((float)(y * y + z * z)) - 7.5f;
                bool iced = (float)x < 0.8f * sinf((float)(y + 2 * z) * 0.5f);
                bool sprinkle = iced && fray_random_chance(&baker->random, 0.07f);
                if (outward * outward + (float)(x * x) <= 11)
                    block(baker, foot, (FrayCell){x, y + 3, z}, sprinkle ? CREAM : iced ? icing : dough);
            }
}

static void bake_chocolate_bar(Baker *baker, FrayCell foot) {
    int half = fray_random_int(&baker->random, 2, 4), height = fray_random_int(&baker->random, 1, 3);
    box(baker, foot, (FrayCell){0, -FOOTING, -half}, (FrayCell){1, height, half}, DARK_WAFER);
    box(baker, foot, (FrayCell){0, height + 1, -half}, (FrayCell){1, height + 1, half - 3}, DARK_WAFER);
}

static void bake_house(Baker *baker, FrayCell foot) {
    enum { HALF_X = 7, HALF_Z = 5, EAVES = 7 };
    Flavour tiles = any_sweet(baker);
    box(baker, foot, (FrayCell){-HALF_X, -FOOTING, -HALF_Z}, (FrayCell){HALF_X, EAVES, HALF_Z}, GINGERBREAD);
    box(baker, foot, (FrayCell){1 - HALF_X, -1, 1 - HALF_Z}, (FrayCell){HALF_X - 1, -1, HALF_Z - 1}, BISCUIT);
    for (int rise = 0; rise <= HALF_Z + 1; rise++) {
        int half = HALF_Z + 1 - rise, y = EAVES + rise;
        box(baker, foot, (FrayCell){-HALF_X, y, -half}, (FrayCell){HALF_X, y, half}, GINGERBREAD);
        for (int z = -half; z <= half; z += max_int(2 * half, 1)) {
            box(baker, foot, (FrayCell){-HALF_X - 1, y, z}, (FrayCell){HALF_X + 1, y + 1, z}, CREAM);
            box(baker, foot, (FrayCell){-HALF_X, y, z}, (FrayCell){HALF_X, y + 1, z}, rise % 2 ? tiles : CREAM);
        }
    }
    box(baker, foot, (FrayCell){3, EAVES, 2}, (FrayCell){4, EAVES + 9, 3}, CHOCOLATE);
    box(baker, foot, (FrayCell){1 - HALF_X, 0, 1 - HALF_Z}, (FrayCell){HALF_X - 1, EAVES - 1, HALF_Z - 1}, AIR);
    block(baker, foot, (FrayCell){0, EAVES - 1, 0}, GLOW(0xffd27a));
    for (int side = -1; side <= 1; side += 2) {
        int x = side * HALF_X, z = side * HALF_Z;
        for (int y = 0; y < EAVES; y++) {
            block(baker, foot, (FrayCell){x, y, z}, y % 2 ? GLAZE(0xe8283c) : CREAM);
            block(baker, foot, (FrayCell){x, y, -z}, y % 2 ? GLAZE(0xe8283c) : CREAM);
        }
        box(baker, foot, (FrayCell){x, 0, -2}, (FrayCell){x, 4, 2}, CREAM);
        box(baker, foot, (FrayCell){x, 0, -1}, (FrayCell){x, 3, 1}, AIR);
        block(baker, foot, (FrayCell){x, EAVES + 1, 0}, GLOW(0xffd27a));
        for (int window = -3; window <= 3; window += 6) {
            box(baker, foot, (FrayCell){window - 2, 1, z}, (FrayCell){window + 2, 4, z}, CREAM);
            box(baker, foot, (FrayCell){window - 1, 2, z}, (FrayCell){window + 1, 3, z}, AIR);
        }
    }
}

/// A tall wafer on one slim stem, made to be felled.
static void bake_cake_stand(Baker *baker, FrayCell foot) {
    Flavour icing = any_sweet(baker);
    icing.finish = FRAY_FINISH_ICING;
    box(baker, foot, (FrayCell){0, -FOOTING, 0}, (FrayCell){1, 6, 1}, BISCUIT);
    int y = 7;
    for (int tier = 0; tier < 3; tier++, y += 6) {
        float radius = 6.4f - 1.5f * (float)tier;
        bake_cylinder(baker, raised(foot, y), radius + 1, 1, CREAM);
        bake_cylinder(baker, raised(foot, y + 1), radius, 4, (Flavour){0});
        bake_cylinder(baker, raised(foot, y + 5), radius, 1, icing);
    }
    bake_ellipsoid(baker, cell_as_vector(raised(foot, y + 1)), v3(1.7f, 1.7f, 1.7f), GLAZE(0xc8102e));
}

/// A deck on four legs, with steps up one side.
void bake_watchtower(Baker *baker, FrayCell foot) {
    enum { HALF = 3, DECK = 8 };
    for (int corner = 0; corner < 4; corner++) {
        int x = corner % 2 ? HALF : -HALF, z = corner / 2 ? HALF : -HALF;
        box(baker, foot, (FrayCell){x, -FOOTING, z}, (FrayCell){x, DECK + 5, z}, GINGERBREAD);
    }
    box(baker, foot, (FrayCell){-HALF - 1, DECK, -HALF - 1}, (FrayCell){HALF + 1, DECK + 1, HALF + 1}, BISCUIT);
    box(baker, foot, (FrayCell){1 - HALF, DECK + 1, 1 - HALF}, (FrayCell){HALF - 1, DECK + 1, HALF - 1}, AIR);
    box(baker, foot, (FrayCell){-HALF - 1, DECK + 1, -1}, (FrayCell){-HALF, DECK + 1, 1}, AIR);
    for (int rise = 0; rise <= HALF + 1; rise++) {
        int half = HALF + 1 - rise;
        box(baker, foot, (FrayCell){-half, DECK + 6 + rise, -half}, (FrayCell){half, DECK + 6 + rise, half},
            rise % 2 ? CREAM : TEAM_GLAZE);
    }
    // The steps hang from the deck and stop short of the ground, so that the legs alone hold the tower up.
    for (int step = 1; step < DECK; step++)
        box(baker, foot, (FrayCell){-HALF - step, DECK - step, -1}, (FrayCell){-HALF - 1 - step, DECK - step, 1},
            BISCUIT);
}

void bake_dais(Baker *baker, FrayCell flag) {
    for (int ring = 0; ring < 4; ring++)
        bake_cylinder(baker, raised(flag, -1), 6.5f - 1.6f * (float)ring, 1, ring % 2 ? CREAM : TEAM_GLAZE);
}

void bake_base(Baker *baker, FrayCell flag) {
    enum { WALL = 21 };
    bake_dais(baker, flag);
    // Corners of a low fort, with wide gates between.
    for (int corner = 0; corner < 4; corner++) {
        int x = corner % 2 ? 1 : -1, z = corner / 2 ? 1 : -1;
        for (int along = 8; along <= WALL; along++) {
            FrayCell tops[2] = {{x * WALL, 2 + along % 2, z * along}, {x * along, 2 + along % 2, z * WALL}};
            for (int i = 0; i < 2; i++) {
                box(baker, flag, (FrayCell){tops[i].x, -FOOTING, tops[i].z}, tops[i], DARK_WAFER);
                block(baker, flag, tops[i], along % 2 ? TEAM_GLAZE : CREAM);
            }
        }
        FrayCell turret = cell_add(flag, (FrayCell){x * WALL, -FOOTING, z * WALL});
        bake_cylinder(baker, turret, 2.5f, FOOTING + 8, DARK_WAFER);
        for (int rise = 0; rise < 7; rise++)
            bake_cylinder(baker, raised(turret, FOOTING + 8 + rise), 3.6f - 0.55f * (float)rise, 1,
                          rise % 2 ? CREAM : TEAM_GLAZE);
    }
}

const Prop props[PROP_KINDS] = {
    {bake_house, 10, 2, 4},     {bake_doughnut, 9, 3, 2},       {bake_cake_stand, 5, 3, 2},
    {bake_strawberry, 5, 3, 9}, {bake_cream_swirl, 5, 3, 6},    {bake_lollipop, 3, 3, 12},
    {bake_candle, 3, 3, 5},     {bake_chocolate_bar, 4, 2, 12}, {bake_gumdrop, 3, 1, 18},
};
