// The lie of the land: terraces of cake round a tiered centrepiece, with three lanes kept gentle enough to run.
#include "arena/maps/island.h"

#include "arena/maps/baker.h"

#include <stdio.h>

enum {
    SIDE = FRAY_MAP_SIDE,
    GROUND = 13, ///< The height of the lowest terrace.
    TERRACE = 6,
    BASE_X = 124, ///< From the middle.
    BASE_ZONE = 32,
    TIERS = 3,
    TIER_HEIGHT = 8,
    MAX_PLACED = 128,
    MAX_CAVE_STEPS = 70,
};

#define MIDDLE ((float)(SIDE - 1) / 2)
#define CENTRE_RADIUS 34.0f
#define PAVING ((Flavour){.finish = FRAY_FINISH_WAFER, .colour = 0xd29a5c})
#define TIER_STEP 10.5f

typedef struct Island {
    Baker baker;
    uint32_t seed;
    float lane_bow; ///< How far the side lanes swing out.
    struct {
        FrayCell foot;
        int radius;
    } placed[MAX_PLACED];
    int placed_count;
} Island;

typedef struct Ground {
    int height; ///< In blocks; 1 is the bare sea bed.
    Flavour top;
} Ground;

/// Noise that is the same at a point and at its opposite. x and z are from the middle.
static float fair_noise(const Island *island, uint32_t layer, float x, float z, float size) {
    uint32_t seed = island->seed * 16 + layer;
    return (fray_noise_layers(seed, x / size + 40.3f, z / size + 40.7f, 2) +
            fray_noise_layers(seed, 40.3f - x / size, 40.7f - z / size, 2)) *
           0.9f;
}

static float lane_distance(const Island *island, float x, float z) {
    float along = clamp(x / BASE_X, -1, 1), beyond = fabsf(x) - fabsf(along) * BASE_X;
    float bow = island->lane_bow * cosf(along * PI / 2), wiggle = 5 * sinf(along * TAU);
    float slope = island->lane_bow * PI / 2 / BASE_X * sinf(along * PI / 2);
    float side = fabsf(fabsf(z - wiggle) - bow) / sqrtf(1 + slope * slope);
    return min_float(fabsf(z - wiggle * smoothstep(0.3f, 0.6f, fabsf(along))), side) + beyond;
}

static float base_distance(float x, float z) {
    return max_float(fabsf(fabsf(x) - BASE_X), fabsf(z));
}

/// How far inland a point is, in blocks; below zero is sea.
static float inland(const Island *island, float x, float z) {
    float oval = (1 - hypotf(x / 178, z / 122)) * 130;
    float coast = oval + 26 * fair_noise(island, 0, x, z, 52);
    float islets = 60 * fair_noise(island, 1, x, z, 36) - 19 - fabsf(oval + 52) * 0.55f;
    float kept = max_float(13 - lane_distance(island, x, z), 33 - base_distance(x, z));
    return max_float(max_float(coast, islets), kept);
}

static Flavour icing(uint32_t colour) {
    return (Flavour){.finish = FRAY_FINISH_ICING, .colour = colour};
}

/// The centrepiece, with a ramp winding up each tier from both sides.
static Ground centrepiece(float x, float z, float radius) {
    static const uint32_t colours[TIERS] = {ICING_STRAWBERRY, ICING_VANILLA, ICING_STRAWBERRY};
    int tier = min_int((int)((CENTRE_RADIUS - radius) / TIER_STEP), TIERS - 1);
    float rim = CENTRE_RADIUS - (float)tier * TIER_STEP, inside = rim - radius;
    float arc = fmodf(atan2f(z, x) + TAU - 0.45f + 1.1f * (float)tier, PI) * (rim - 2);
    int foot = GROUND + tier * TIER_HEIGHT;
    if (inside < 4 && arc < 2 * TIER_HEIGHT)
        return (Ground){foot + (int)(arc / 2) + 1, PAVING};
    if (inside < 1.3f && fmodf(arc, 4) < 2.4f)
        return (Ground){foot + TIER_HEIGHT + 1, {.finish = FRAY_FINISH_GLAZE, .colour = 0xfff8ec}};
    return (Ground){foot + TIER_HEIGHT, icing(colours[tier])};
}

static Ground ground_at(const Island *island, float x, float z) {
    static const uint32_t terraces[] = {ICING_VANILLA, ICING_STRAWBERRY, 0x9fe6c4, 0xfff6e6, 0x7a4428};
    float radius = hypotf(x, z);
    if (radius < CENTRE_RADIUS)
        return centrepiece(x, z, radius);
    float shore = inland(island, x, z);
    if (shore < -9)
        return (Ground){.height = 1};
    float lane = lane_distance(island, x, z);
    float open = smoothstep(25, 50, base_distance(x, z)) * smoothstep(0, 22, radius - CENTRE_RADIUS - 4);
    float hills = max_float(2.9f * fair_noise(island, 2, x, z, 58) + 0.85f, 0) * open;
    hills = min_float(hills * lerp(0.35f, 1, smoothstep(3, 24, lane)), COUNT_OF(terraces) - 0.6f);
    // A terrace ends in a cliff where it is steep, and in a slope elsewhere.
    float steep = smoothstep(-0.25f, 0, fair_noise(island, 3, x, z, 30)) * smoothstep(5, 10, lane);
    float rise = floorf(hills) + smoothstep(0.5f * steep, 1.01f - 0.5f * steep, hills - floorf(hills));
    float height = GROUND + rise * TERRACE;
    // So does the coast, where the slopes are the way out of the sea.
    float beach = smoothstep(0.05f, 0.25f, fair_noise(island, 4, x, z, 24)) * smoothstep(8, 16, lane);
    float sand = lerp(4.2f, 1.2f, saturate(-shore / lerp(3.5f, 9, beach)));
    float bank = 4.2f + max_float(shore, 0) * lerp(30, 0.7f, beach);
    if (shore < 0 || bank < min_float(height, 7))
        return (Ground){(int)(shore < 0 ? sand : bank), {.finish = FRAY_FINISH_SPONGE, .colour = 0xf2cf8a}};
    height = min_float(height, bank);
    if (lane < 2.2f && base_distance(x, z) > 7)
        return (Ground){round_int(height), PAVING};
    return (Ground){round_int(height), icing(terraces[round_int(rise)])};
}

static void lay_ground(Island *island) {
    for (int z = 0; z < SIDE; z++)
        for (int x = 0; x < SIDE / 2; x++) {
            Ground ground = ground_at(island, (float)x - MIDDLE, (float)z - MIDDLE);
            FrayCell top = {x, ground.height - 1, z};
            if (top.y < 1)
                continue;
            bake_box(&island->baker, (FrayCell){x, 1, z}, top, (Flavour){0});
            bake_box(&island->baker, top, top, ground.top);
        }
}

/// Hangs a lamp from whatever roof is over a cave.
static void hang_lamp(Baker *baker, FrayCell in_cave, uint32_t colour) {
    Column roof = grid_column(baker->grid, in_cave.x, in_cave.z) & column_span(in_cave.y, FRAY_GRID_HEIGHT);
    in_cave.y = roof ? column_lowest(roof) : 0;
    bake_box(baker, in_cave, in_cave, (Flavour){.finish = FRAY_FINISH_GLOW, .colour = colour});
}

/// The middle lane runs through the centrepiece, by way of a domed hall.
static void hollow_centrepiece(Baker *baker) {
    const int middle = SIDE / 2, reach = (int)CENTRE_RADIUS + 1;
    bake_cylinder(baker, (FrayCell){middle, GROUND - 1, middle}, CENTRE_RADIUS, 1, PAVING);
    for (int y = 0; y < 11; y++)
        bake_cylinder(baker, (FrayCell){middle, GROUND + y, middle}, 15 * sqrtf(1 - (float)(y * y) / 125), 1, AIR);
    for (int half = 1; half <= 3; half++) {
        int top = GROUND + 6 - half;
        bake_box(baker, (FrayCell){middle - reach, GROUND, middle - half}, (FrayCell){middle, top, middle + half - 1},
                 AIR);
        bake_box(baker, (FrayCell){middle - half, GROUND, middle - reach}, (FrayCell){middle + half - 1, top, middle},
                 AIR);
    }
    for (int along = 5; along < reach - 4; along += 7) {
        hang_lamp(baker, (FrayCell){middle - along, GROUND, middle}, 0xffd27a);
        hang_lamp(baker, (FrayCell){middle, GROUND, middle - along}, 0xffd27a);
    }
    bake_cylinder(baker, (FrayCell){middle - 6, GROUND, middle - 6}, 1.5f, 10, (Flavour){0});
    bake_cylinder(baker, (FrayCell){middle - 6, GROUND, middle + 6}, 1.5f, 10, (Flavour){0});
}

static void bore_outward(Baker *baker, Vec3 at, float heading) {
    uint32_t seed = fray_random_bits(&baker->random);
    FrayCell lamps[MAX_CAVE_STEPS];
    int steps = 0;
    for (; steps < MAX_CAVE_STEPS; steps++) {
        Vec3 ahead = v3_from_angles(heading + 0.8f * fray_noise(seed, (float)steps / 14, 0), 0);
        Vec3 face = v3_along(at, ahead, 4);
        lamps[steps] = (FrayCell){(int)at.x, GROUND + 1, (int)at.z};
        bake_ellipsoid(baker, at, v3(3.1f, 2.5f, 3.1f), AIR);
        if (fray_grid_height(baker->grid, (int)face.x, (int)face.z) <= GROUND)
            break;
        at = v3_add(at, ahead);
    }
    for (int step = 4; step < steps; step += 9)
        hang_lamp(baker, lamps[step], 0x8ff0ff);
}

/// Bores a winding cave through a hill, at the level of the land around it.
static void bore_cave(Island *island) {
    Baker *baker = &island->baker;
    for (int attempt = 0; attempt < 200; attempt++) {
        Vec3 heart = {.x = fray_random_float(&baker->random, 90, MIDDLE), .y = GROUND + 1.6f};
        heart.z = fray_random_float(&baker->random, 140, SIDE - 140);
        if (fray_grid_height(baker->grid, (int)heart.x, (int)heart.z) < GROUND + 2 * TERRACE ||
            hypotf(heart.x - MIDDLE, heart.z - MIDDLE) < CENTRE_RADIUS + 10)
            continue;
        float heading = fray_random_float(&baker->random, 0, TAU);
        bore_outward(baker, heart, heading);
        bore_outward(baker, heart, heading + PI);
        return;
    }
}

static bool has_room(const Island *island, const Prop *prop, FrayCell foot) {
    float x = (float)foot.x - MIDDLE, z = (float)foot.z - MIDDLE, radius = (float)prop->radius;
    if (foot.y < GROUND - 2 || lane_distance(island, x, z) < radius + 3 || base_distance(x, z) < radius + 26 ||
        hypotf(x, z) < CENTRE_RADIUS + radius + 4)
        return false;
    for (int i = 0; i < island->placed_count; i++)
        if (v3_distance(cell_as_vector(foot), cell_as_vector(island->placed[i].foot)) <
            radius + (float)island->placed[i].radius + 3)
            return false;
    for (int v = -prop->radius; v <= prop->radius; v++)
        for (int u = -prop->radius; u <= prop->radius; u++)
            if (abs(fray_grid_height(island->baker.grid, foot.x + u, foot.z + v) - foot.y) > prop->roughness)
                return false;
    return true;
}

static FrayCell on_ground(const Island *island, int x, int z) {
    return (FrayCell){x, fray_grid_height(island->baker.grid, x, z), z};
}

static void claim(Island *island, FrayCell foot, int radius) {
    island->placed[island->placed_count].foot = foot;
    island->placed[island->placed_count++].radius = radius;
}

static void scatter(Island *island, const Prop *prop) {
    for (int attempt = 0, left = prop->count; attempt < 600 && left > 0 && island->placed_count < MAX_PLACED;
         attempt++) {
        int x = fray_random_int(&island->baker.random, 16, SIDE / 2 - prop->radius - 4);
        FrayCell foot = on_ground(island, x, fray_random_int(&island->baker.random, 60, SIDE - 60));
        if (!has_room(island, prop, foot))
            continue;
        prop->bake(&island->baker, foot);
        claim(island, foot, prop->radius);
        left--;
    }
}

static void decorate(Island *island, FrayCell flag) {
    Baker *baker = &island->baker;
    const int middle = SIDE / 2;
    for (int i = 0; i < 3; i++) {
        Vec3 toward = v3_from_angles((float)i * PI / 3 + 0.3f, 0);
        bake_candle(baker, on_ground(island, middle + round_int(toward.x * 6), middle + round_int(toward.z * 6)));
    }
    bake_strawberry(baker, on_ground(island, middle - 20, middle + 19));
    bake_base(baker, flag);
    for (int side = -1; side <= 1; side += 2) {
        FrayCell foot = on_ground(island, flag.x + 37, flag.z + side * 13);
        bake_watchtower(baker, foot);
        claim(island, foot, 10);
    }
    for (int kind = 0; kind < PROP_KINDS; kind++)
        scatter(island, &props[kind]);
}

static void describe(Island *island, FrayCell flag, FrayMapInfo *info) {
    static const char *const flavours[] = {"Marzipan", "Buttercream", "Praline", "Raspberry", "Toffee", "Meringue",
                                           "Nougat",   "Vanilla",     "Trifle",  "Sherbet",   "Fondant"};
    static const char *const places[] = {"Isle", "Heights", "Bluffs", "Cay", "Downs", "Reach", "Rock"};
    *info = (FrayMapInfo){.author = "Fray", .toxic_sea = true};
    snprintf(info->name, sizeof info->name, "%s %s", flavours[island->seed % COUNT_OF(flavours)],
             places[island->seed % COUNT_OF(places)]);
    snprintf(info->description, sizeof info->description, "Generated from seed %u.", island->seed);
    FrayZone zone = {flag.x - BASE_ZONE / 2, flag.z - BASE_ZONE / 2, flag.x + BASE_ZONE / 2 - 1,
                     flag.z + BASE_ZONE / 2 - 1};
    const int last = SIDE - 1;
    info->teams[0] = (FrayMapTeam){true, true, zone, flag};
    info->teams[1] = (FrayMapTeam){true,
                                   true,
                                   {last - zone.x1, last - zone.z1, last - zone.x0, last - zone.z0},
                                   {last - flag.x, flag.y, last - flag.z}};
}

bool island_generate(uint32_t seed, FrayMap *map, FrayError *error) {
    *map = (FrayMap){.grid = fray_grid_create_flat(SIDE, SIDE, 0, error)};
    if (!map->grid)
        return false;
    Island island = {.baker = {.grid = map->grid, .random = {seed}, .error = error}, .seed = seed};
    island.lane_bow = fray_random_float(&island.baker.random, 58, 76);
    const FrayCell flag = {SIDE / 2 - BASE_X, GROUND, SIDE / 2};
    lay_ground(&island);
    hollow_centrepiece(&island.baker);
    for (int cave = 0; cave < 3; cave++)
        bore_cave(&island);
    decorate(&island, flag);
    describe(&island, flag, &map->info);
    if (island.baker.failed)
        fray_map_free(map);
    return map->grid;
}
