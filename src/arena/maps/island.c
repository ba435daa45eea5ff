// The lie of the land: terraces of cake round a tiered centrepiece, eased down to meet the routes.
#include "arena/maps/island.h"

#include "arena/maps/baker.h"

enum {
    SIDE = FRAY_MAP_SIDE,
    GROUND = ISLAND_GROUND, ///< The height of the lowest terrace.
    TERRACE = 6,
    TERRACES = 5,
    TIERS = 3,
    TIER_HEIGHT = 8,
    MAX_PLACED = 144,
    MAX_CAVE_STEPS = 70,
    WILD_MARGIN_X = 100, ///< Wild plants keep this far from the map's edges,
    WILD_MARGIN_Z = 120,
    WILD_CLEARANCE = 14, ///< and this far from the routes.
};

#define MIDDLE ((float)(SIDE - 1) / 2)
#define CENTRE_RADIUS 34.0f
#define TIER_STEP 10.5f

/// The icing of each terrace, from the lowest up.
static const uint32_t palettes[][TERRACES] = {
    {ICING_VANILLA, ICING_STRAWBERRY, 0x9fe6c4, 0xfff6e6, 0x7a4428},
    {0xc4f0d4, ICING_VANILLA, 0x7a4428, 0x9fe6c4, 0xfff6e6},
    {0xfff0a8, 0xfff6e6, 0xffc070, ICING_STRAWBERRY, 0xfff6e6},
    {0xffc8da, 0xfff6e6, 0xe8507a, ICING_VANILLA, 0x7a4428},
    {0x9a6240, ICING_VANILLA, 0x6a3a22, 0xfff6e6, 0xe8507a},
    {0xf4f0ff, 0xa8dcff, ICING_STRAWBERRY, 0xfff6e6, 0xa8dcff},
};

typedef struct Island {
    Baker baker;
    uint32_t seed;
    Plan *plan;
    Landforms marks;
    const uint32_t *icings;
    float base_x;                   ///< From the middle.
    float breadth, relief, dryness; ///< Of the land as a whole.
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

/// x and z are from the middle, as in all that follows.
static Waypost nearest_lane(const Island *island, float x, float z) {
    return plan_nearest(island->plan, -1, v3(x + MIDDLE, 0, z + MIDDLE));
}

static float base_distance(const Island *island, float x, float z) {
    return max_float(fabsf(fabsf(x) - island->base_x), fabsf(z));
}

/// From a landmark, or from its opposite.
static Vec3 offset_from(FrayCell mark, float x, float z) {
    float side = z * ((float)mark.z - MIDDLE) > 0 ? 1 : -1;
    return v3(side * x + MIDDLE - (float)mark.x, 0, side * z + MIDDLE - (float)mark.z);
}

/// From the level ground that bridges and ramps are made on.
static float yard_distance(const Island *island, float x, float z) {
    const Work *bridge = &island->plan->works[island->plan->work_count - 2];
    float side = x < 0 ? 1 : -1, along = side * z + MIDDLE;
    float beyond = max_float((float)bridge->to.z - along, along - (float)(bridge->from.z + DECK_APPROACH));
    Vec3 mesa = offset_from(island->marks.mesa, x, z), ridge = offset_from(island->marks.ridge, x, z);
    return min_float(hypotf(side * x + MIDDLE - (float)bridge->from.x, max_float(beyond, 0)),
                     min_float(hypotf(max_float(fabsf(mesa.x) - LEDGE_HALF - 8, 0), max_float(fabsf(mesa.z) - 8, 0)),
                               hypotf(ridge.x, max_float(fabsf(ridge.z) - 14, 0)) - RIDGE_HALF));
}

/// How far inland a point is, in blocks; below zero is sea.
static float inland(const Island *island, float x, float z, float lane) {
    float oval = (1 - hypotf(x / (island->base_x + 50), z / island->breadth)) * 130;
    float lagoons = 70 * (fair_noise(island, 5, x, z, 46) + island->dryness);
    float coast = min_float(oval + 26 * fair_noise(island, 0, x, z, 52), lagoons);
    float islets = 60 * fair_noise(island, 1, x, z, 36) - 19 - fabsf(oval + 52) * 0.55f;
    float kept = max_float(max_float(13 - lane, CENTRE_RADIUS + 8 - hypotf(x, z)), 33 - base_distance(island, x, z));
    return max_float(max_float(coast, islets), kept);
}

static Flavour icing(uint32_t colour) {
    return (Flavour){.finish = FRAY_FINISH_ICING, .colour = colour};
}

/// The centrepiece, with a ramp winding up each tier from both sides.
static Ground centrepiece(const Island *island, float x, float z, float radius) {
    int tier = min_int((int)((CENTRE_RADIUS - radius) / TIER_STEP), TIERS - 1);
    float rim = CENTRE_RADIUS - (float)tier * TIER_STEP, inside = rim - radius;
    float arc = fmodf(atan2f(z, x) + TAU - 0.45f + 1.1f * (float)tier, PI) * (rim - 2);
    int foot = GROUND + tier * TIER_HEIGHT;
    if (inside < 4 && arc < 2 * TIER_HEIGHT)
        return (Ground){foot + (int)(arc / 2) + 1, PAVING};
    if (inside < 1.3f && fmodf(arc, 4) < 2.4f)
        return (Ground){foot + TIER_HEIGHT + 1, {.finish = FRAY_FINISH_GLAZE, .colour = 0xfff8ec}};
    return (Ground){foot + TIER_HEIGHT, icing(island->icings[1 - tier % 2])};
}

/// The ridge that bars each flank, and the mesa that it climbs over. The height is 0 away from them.
static Ground landmark(const Island *island, float x, float z) {
    Vec3 mesa = offset_from(island->marks.mesa, x, z), ridge = offset_from(island->marks.ridge, x, z);
    // Their ends are square where the ramps meet them, and rounded beside.
    float round = max_float(fabsf(mesa.z) - 3, 0), crest = hypotf(ridge.x, max_float(fabsf(ridge.z) - 13, 0));
    if (hypotf(mesa.x, round) < MESA_HALF + 0.5f)
        return (Ground){GROUND + MESA_RISE, icing(island->icings[2])};
    if (hypotf(max_float(fabsf(mesa.x) - LEDGE_HALF + 11, 0), round) < 11.5f)
        return (Ground){GROUND + LEDGE_RISE, icing(island->icings[1])};
    if (crest < RIDGE_HALF + 0.5f) // A Swiss roll.
        return (Ground){GROUND + 6 + round_int(sqrtf(powf(RIDGE_HALF + 0.5f, 2) - crest * crest)),
                        {.finish = FRAY_FINISH_GLAZE, .colour = floor_int(ridge.z / 2) % 3 ? 0x6a3a22 : 0xfff8ec}};
    return (Ground){0};
}

static Ground ground_at(const Island *island, float x, float z) {
    float radius = hypotf(x, z);
    Ground mark = radius < CENTRE_RADIUS ? centrepiece(island, x, z, radius) : landmark(island, x, z);
    if (mark.height > 0)
        return mark;
    Waypost post = nearest_lane(island, x, z);
    float yard = yard_distance(island, x, z), base = base_distance(island, x, z), lane = min_float(post.aside, yard);
    float shore = inland(island, x, z, lane);
    if (shore < -9)
        return (Ground){.height = 1};
    float open = smoothstep(25, 50, base) * smoothstep(0, 22, radius - CENTRE_RADIUS - 4);
    float hills = max_float(island->relief * fair_noise(island, 2, x, z, 58) + 1.1f, 0) * open;
    hills = min_float(hills * smoothstep(4, 20, lane), TERRACES - 0.6f);
    // A terrace ends in a cliff where it is steep, and in a slope elsewhere.
    float steep = smoothstep(-0.25f, 0, fair_noise(island, 3, x, z, 30)) * smoothstep(5, 10, lane);
    float rise = floorf(hills) + smoothstep(0.5f * steep, 1.01f - 0.5f * steep, hills - floorf(hills));
    float swell =
        (post.point.y - GROUND) * smoothstep(14, 4, post.aside) * smoothstep(3, 14, yard) * smoothstep(24, 34, base);
    float height = GROUND + rise * TERRACE + swell;
    // So does the coast, where the slopes are the way out of the sea.
    float beach = smoothstep(0.05f, 0.25f, fair_noise(island, 4, x, z, 24)) * smoothstep(8, 16, lane);
    float sand = lerp(4.2f, 1.2f, saturate(-shore / lerp(3.5f, 9, beach)));
    float bank = 4.2f + max_float(shore, 0) * lerp(30, 0.7f, beach);
    if (shore < 0 || bank < min_float(height, 7))
        return (Ground){(int)(shore < 0 ? sand : bank), {.finish = FRAY_FINISH_SPONGE, .colour = 0xf2cf8a}};
    height = min_float(height, bank);
    if (post.aside < 2.2f && base > 7)
        return (Ground){round_int(height), PAVING};
    return (Ground){round_int(height), icing(island->icings[round_int(rise)])};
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
        bake_lamp(baker, (FrayCell){middle - along, GROUND, middle}, 0xffd27a);
        bake_lamp(baker, (FrayCell){middle, GROUND, middle - along}, 0xffd27a);
    }
    bake_cylinder(baker, (FrayCell){middle - 6, GROUND, middle - 6}, 1.5f, 10, (Flavour){0});
    bake_cylinder(baker, (FrayCell){middle - 6, GROUND, middle + 6}, 1.5f, 10, (Flavour){0});
}

/// The level distance to the nearest route or yard.
static float clearance(const Island *island, Vec3 point) {
    float x = point.x - MIDDLE, z = point.z - MIDDLE;
    return min_float(nearest_lane(island, x, z).aside, yard_distance(island, x, z));
}

static void bore_outward(Island *island, Vec3 at, float heading) {
    Baker *baker = &island->baker;
    uint32_t seed = fray_random_bits(&baker->random);
    FrayCell lamps[MAX_CAVE_STEPS];
    int steps = 0;
    for (; steps < MAX_CAVE_STEPS; steps++) {
        Vec3 ahead = v3_from_angles(heading + 0.8f * fray_noise(seed, (float)steps / 14, 0), 0);
        Vec3 face = v3_along(at, ahead, 4);
        lamps[steps] = (FrayCell){(int)at.x, GROUND + 1, (int)at.z};
        bake_ellipsoid(baker, at, v3(3.1f, 2.5f, 3.1f), AIR);
        if (fray_grid_height(baker->grid, (int)face.x, (int)face.z) <= GROUND || clearance(island, face) < 6)
            break;
        at = v3_add(at, ahead);
    }
    for (int step = 4; step < steps; step += 9)
        bake_lamp(baker, lamps[step], 0x8ff0ff);
}

/// Bores a winding cave through a hill, at the level of the land around it.
static void bore_cave(Island *island) {
    Baker *baker = &island->baker;
    for (int attempt = 0; attempt < 200; attempt++) {
        Vec3 heart = {.x = fray_random_float(&baker->random, 90, MIDDLE), .y = GROUND + 1.6f};
        heart.z = fray_random_float(&baker->random, 140, SIDE - 140);
        if (fray_grid_height(baker->grid, (int)heart.x, (int)heart.z) < GROUND + 2 * TERRACE ||
            hypotf(heart.x - MIDDLE, heart.z - MIDDLE) < CENTRE_RADIUS + 10 || clearance(island, heart) < 12)
            continue;
        float heading = fray_random_float(&baker->random, 0, TAU);
        bore_outward(island, heart, heading);
        bore_outward(island, heart, heading + PI);
        return;
    }
}

static bool has_room(const Island *island, const Prop *prop, FrayCell foot) {
    float x = (float)foot.x - MIDDLE, z = (float)foot.z - MIDDLE, radius = (float)prop->radius;
    if (foot.y < GROUND - 2 || clearance(island, cell_as_vector(foot)) < radius + 5 ||
        base_distance(island, x, z) < radius + 26 || hypotf(x, z) < CENTRE_RADIUS + radius + 4)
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

static void sow_pair(Plan *plan, FrayCell foot) {
    plan->wild_plants[plan->wild_count++] = foot;
    plan->wild_plants[plan->wild_count++] = plan_turned(foot);
}

/// For an island too narrow or too rough for a proper plot. There is always dry land beside the routes.
static FrayCell best_poor_plot(const Island *island) {
    static const Prop plot = {.radius = 1, .roughness = 1};
    FrayCell best = {0};
    float least = INFINITY;
    for (int z = WILD_MARGIN_Z; z <= SIDE - WILD_MARGIN_Z && least > 1; z += 3)
        for (int x = WILD_MARGIN_X; x <= SIDE / 2 - 8; x += 3) {
            FrayCell foot = on_ground(island, x, z);
            if (!has_room(island, &plot, foot))
                continue;
            float fault = fabsf(clearance(island, cell_as_vector(foot)) - (WILD_CLEARANCE + 1));
            if (fault < least) {
                least = fault;
                best = foot;
            }
        }
    return best;
}

/// They keep back from the routes, to catch those who stray.
static void sow_wild_plants(Island *island) {
    static const Prop plot = {.radius = 3};
    Plan *plan = island->plan;
    for (int attempt = 0; attempt < 400 && plan->wild_count < MAX_WILD_PLANTS; attempt++) {
        int x = fray_random_int(&island->baker.random, WILD_MARGIN_X, SIDE / 2 - 8);
        FrayCell foot =
            on_ground(island, x, fray_random_int(&island->baker.random, WILD_MARGIN_Z, SIDE - WILD_MARGIN_Z));
        if (!has_room(island, &plot, foot) || clearance(island, cell_as_vector(foot)) < WILD_CLEARANCE ||
            island->placed_count == MAX_PLACED)
            continue;
        claim(island, foot, plot.radius);
        sow_pair(plan, foot);
    }
    FrayCell last_resort = plan->wild_count == 0 ? best_poor_plot(island) : (FrayCell){0};
    if (last_resort.y > 0)
        sow_pair(plan, last_resort);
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

bool island_generate(uint32_t seed, FrayMap *map, Plan *plan, FrayError *error) {
    static const char *const places[] = {"Isle", "Heights", "Bluffs", "Cay", "Downs", "Reach", "Rock"};
    *map = (FrayMap){.grid = fray_grid_create_flat(SIDE, SIDE, 0, error)};
    if (!map->grid)
        return false;
    Island island = {.baker = {.grid = map->grid, .random = {seed}, .error = error}, .seed = seed, .plan = plan};
    island.marks = plan_island(plan, &island.baker.random);
    const FrayCell flag = plan->routes[0].points[0];
    island.icings = palettes[(seed + COUNT_OF(palettes) - 1) % COUNT_OF(palettes)];
    island.base_x = MIDDLE - (float)flag.x;
    island.breadth = fray_random_float(&island.baker.random, 78, 150);
    island.relief = fray_random_float(&island.baker.random, 2, 4.5f);
    island.dryness = (float[]){-0.25f, 0.9f, 0.1f}[seed % 3] + fray_random_float(&island.baker.random, -0.1f, 0.1f);
    lay_ground(&island);
    hollow_centrepiece(&island.baker);
    for (int cave = 0; cave < 3; cave++)
        bore_cave(&island);
    decorate(&island, flag);
    sow_wild_plants(&island);
    return baker_finish(&island.baker, seed, flag, places[seed % COUNT_OF(places)], map);
}
