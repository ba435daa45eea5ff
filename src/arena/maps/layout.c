#include "arena/maps/layout.h"

enum {
    SIDE = FRAY_MAP_SIDE,
    ZONE = ZONE_SIDE,
    SITE_STEP = 16,
    SITES_ACROSS = (SIDE - ZONE) / SITE_STEP + 1,
    SITES = SITES_ACROSS * SITES_ACROSS,
    BEST_DISTANCE = 250, ///< Between bases, in blocks: 25 s at a sprint.
    WET = 1,             ///< The floor of the sea.
};

/// A place where a base could be.
typedef struct Site {
    int x, z, floor_y, region;
    float level; ///< The share of it that is dry and near its middle's height.
} Site;

typedef struct Survey {
    const FrayMap *map;
    uint8_t floors[SIDE * SIDE];
    int regions[SIDE * SIDE]; ///< Columns that can be walked between share one. 0 is none.
    int queue[SIDE * SIDE];
    Site sites[SITES];
} Survey;

int layout_floor(const Layout *layout, const FrayGrid *terrain, int x, int z) {
    Column column = solid_column(terrain, x, z);
    int top = column_height(column);
    if (top != FRAY_VXL_HEIGHT && top != FRAY_GRID_HEIGHT && top != layout->roof_y)
        return top;
    Column rooms = column << 1 & ~(column | column >> 1 | column >> 2) & column_span_clipped(WET + 1, top);
    return rooms ? column_lowest(rooms) : top;
}

static bool is_walkable(const Survey *survey, int at) {
    return survey->floors[at] > WET || !survey->map->info.toxic_sea;
}

static void fill_region(Survey *survey, int start) {
    int tail = 0;
    survey->queue[tail++] = start;
    survey->regions[start] = start + 1;
    for (int head = 0; head < tail; head++) {
        int at = survey->queue[head], x = at % SIDE, z = at / SIDE;
        const int around[4] = {at - (x > 0), at + (x < SIDE - 1), at - (z > 0) * SIDE, at + (z < SIDE - 1) * SIDE};
        for (int i = 0; i < 4; i++) {
            int next = around[i];
            if (!survey->regions[next] && is_walkable(survey, next) &&
                abs(survey->floors[next] - survey->floors[at]) <= 2) {
                survey->regions[next] = start + 1;
                survey->queue[tail++] = next;
            }
        }
    }
}

static Site rate_site(const Survey *survey, int x, int z) {
    Site site = {x, z, survey->floors[z * SIDE + x], survey->regions[z * SIDE + x], 0};
    for (int v = max_int(z - ZONE / 2, 0); v < min_int(z + ZONE / 2, SIDE); v += 2)
        for (int u = max_int(x - ZONE / 2, 0); u < min_int(x + ZONE / 2, SIDE); u += 2) {
            int floor = survey->floors[v * SIDE + u];
            if (floor > WET && survey->regions[v * SIDE + u] == site.region)
                site.level += max_float(1 - (float)abs(floor - site.floor_y) / 5, 0) * 4 / (ZONE * ZONE);
        }
    return site;
}

static void survey_sites(Survey *survey) {
    for (int at = 0; at < SIDE * SIDE; at++)
        if (!survey->regions[at] && is_walkable(survey, at))
            fill_region(survey, at);
    for (int i = 0; i < SITES; i++)
        survey->sites[i] =
            rate_site(survey, ZONE / 2 + i % SITES_ACROSS * SITE_STEP, ZONE / 2 + i / SITES_ACROSS * SITE_STEP);
}

/// Dry and level count most, then being within reach, then distance, equal height, and facing across the middle.
static float rate_pair(const Site *a, const Site *b) {
    float apart = v3_length(v3((float)(a->x - b->x), 0, (float)(a->z - b->z)));
    float off_centre = v3_length(v3((float)(a->x + b->x - SIDE), 0, (float)(a->z + b->z - SIDE))) / 2;
    float spacing = min_float(apart / BEST_DISTANCE, BEST_DISTANCE / max_float(apart, 1));
    return (min_float(a->level, b->level) + 0.001f) * (a->region == b->region ? 1 : 0.15f) * spacing * spacing /
           (1 + (float)abs(a->floor_y - b->floor_y) / 16) / (1 + off_centre / 100);
}

static void choose_zones(Survey *survey, Layout *layout) {
    const Site *candidates[FRAY_MAP_TEAMS], *best[FRAY_MAP_TEAMS];
    Site given[FRAY_MAP_TEAMS];
    int counts[FRAY_MAP_TEAMS];
    survey_sites(survey);
    for (int team = 0; team < FRAY_MAP_TEAMS; team++) {
        const FrayMapTeam *own = &survey->map->info.teams[team];
        given[team] = own->has_spawn
                          ? rate_site(survey, (own->spawn.x0 + own->spawn.x1) / 2, (own->spawn.z0 + own->spawn.z1) / 2)
                          : rate_site(survey, own->flag.x, own->flag.z);
        given[team].level = 1;
        bool is_given = own->has_spawn || own->has_flag;
        best[team] = candidates[team] = is_given ? &given[team] : survey->sites;
        counts[team] = is_given ? 1 : SITES;
    }
    float most = -1;
    for (const Site *a = candidates[0]; a < candidates[0] + counts[0]; a++)
        for (const Site *b = candidates[1]; b < candidates[1] + counts[1]; b++) {
            float rating = rate_pair(a, b);
            if (rating > most) {
                most = rating;
                best[0] = a;
                best[1] = b;
            }
        }
    for (int team = 0; team < FRAY_MAP_TEAMS; team++) {
        int x = clamp_int(best[team]->x - ZONE / 2, 0, SIDE - ZONE);
        int z = clamp_int(best[team]->z - ZONE / 2, 0, SIDE - ZONE);
        layout->bases[team].zone = (FrayZone){x, z, x + ZONE - 1, z + ZONE - 1};
    }
}

static int commonest_floor(const Survey *survey, FrayZone zone) {
    int counts[FRAY_GRID_HEIGHT + 1] = {0}, best = WET;
    for (int z = zone.z0; z <= zone.z1; z++)
        for (int x = zone.x0; x <= zone.x1; x++)
            counts[survey->floors[z * SIDE + x]]++;
    counts[WET] = 0;
    for (int y = WET + 1; y <= FRAY_GRID_HEIGHT; y++)
        best = counts[y] > counts[best] ? y : best;
    return best;
}

/// The column of a zone that is nearest to `wanted`, counting height heavily and the sea more so.
static FrayCell nearest_floor(const Survey *survey, FrayZone zone, FrayCell wanted) {
    FrayCell best = wanted;
    int least = INT32_MAX;
    for (int z = max_int(zone.z0, 0); z <= min_int(zone.z1, SIDE - 1); z++)
        for (int x = max_int(zone.x0, 0); x <= min_int(zone.x1, SIDE - 1); x++) {
            int y = survey->floors[z * SIDE + x];
            int fault = abs(x - wanted.x) + abs(z - wanted.z) + 3 * abs(y - wanted.y) + (y == WET ? 1000 : 0);
            if (fault < least) {
                least = fault;
                best = (FrayCell){x, y, z};
            }
        }
    return best;
}

static void settle_base(const Survey *survey, const FrayMapTeam *given, Base *base) {
    FrayZone zone = base->zone = given->has_spawn ? given->spawn : base->zone;
    base->floor_y = commonest_floor(survey, zone);
    if (!given->has_flag) {
        FrayCell middle = {(zone.x0 + zone.x1) / 2, base->floor_y, (zone.z0 + zone.z1) / 2};
        base->flag = nearest_floor(survey, zone, middle);
        return;
    }
    base->flag = given->flag;
    if (base->flag.y < 0)
        base->flag.y = survey->floors[base->flag.z * SIDE + base->flag.x];
    base->flag.y = max_int(base->flag.y, WET);
    while (fray_grid_is_solid(survey->map->grid, base->flag))
        base->flag.y++;
}

/// One of each kind on each side, in the same places for both.
static void place_items(const Survey *survey, Layout *layout) {
    static const struct {
        float along, aside;
    } places[ITEM_KINDS] = {
        [ITEM_MANA] = {0.3f, 0.1f}, [ITEM_MENDING] = {0.25f, -0.12f}, [ITEM_BLOCKS] = {0.1f, 0.04f}};
    for (int spot = 0; spot < ITEM_SPOTS; spot++) {
        int team = spot / ITEM_KINDS;
        Vec3 home = cell_centre(layout->bases[team].flag), away = cell_centre(layout->bases[!team].flag);
        Vec3 aside = v3_cross(v3_sub(away, home), V3_UP);
        FrayCell at = cell_at(
            v3_along(v3_lerp(home, away, places[spot % ITEM_KINDS].along), aside, places[spot % ITEM_KINDS].aside));
        at = (FrayCell){clamp_int(at.x, 0, SIDE - 1), at.y, clamp_int(at.z, 0, SIDE - 1)};
        layout->item_spots[spot] =
            nearest_floor(survey, (FrayZone){at.x - ZONE, at.z - ZONE, at.x + ZONE, at.z + ZONE}, at);
    }
}

bool layout_find(const FrayMap *map, Layout *layout, FrayError *error) {
    Survey *survey = FRAY_NEW(Survey, error);
    if (!survey)
        return false;
    survey->map = map;
    for (int at = 0; at < SIDE * SIDE; at++)
        survey->floors[at] = (uint8_t)layout_floor(layout, map->grid, at % SIDE, at / SIDE);
    if (!map->info.teams[0].has_spawn || !map->info.teams[1].has_spawn)
        choose_zones(survey, layout);
    for (int team = 0; team < FRAY_MAP_TEAMS; team++)
        settle_base(survey, &map->info.teams[team], &layout->bases[team]);
    place_items(survey, layout);
    free(survey);
    return true;
}
