// Dijkstra's algorithm with a ring of buckets, over the places where one can stand. Any place leads to any other in
// the next column, if only by digging or building, so a base is never out of reach.
#include "arena/bots/atlas.h"

#include <string.h>

enum {
    MAX_FLOORS = 4, ///< In one column: the lowest few, and the top.
    UNIT = 5,       ///< Costs are kept in these, to fit 16 bits.
    BUCKETS = 4096, ///< More than the dearest move.
    UNREACHED = UINT16_MAX,
    PLACES_A_SLICE = 8000,
};

typedef struct Place {
    uint16_t costs[TEAMS];
    uint8_t y;
    uint8_t roof; ///< The first block above, or 255.
} Place;

typedef struct Waiting {
    int column, place, next;
} Waiting;

struct Atlas {
    FrayJob job;
    int stride;
    size_t column_count;
    FrayCell goals[TEAMS];
    int sea_cost;
    Column *snapshot;
    uint32_t *first_places; ///< By column, and one more.
    Place *places;

    int columns_listed, team, cost;
    int buckets[BUCKETS]; ///< Lists in `waiting`, whose item 0 stands for none.
    FRAY_LIST(Waiting) waiting;
    int spare, waiting_count;
};

static Column floors_of(Column column) {
    column |= 1;
    return column << 1 & ~(column | column >> 1);
}

static int list_column(Column column, Place *places) {
    Column floors = floors_of(column);
    int count = 0;
    for (; floors && count < MAX_FLOORS; floors &= floors - 1, count++) {
        int y = count == MAX_FLOORS - 1 ? column_highest(floors) : column_lowest(floors);
        places[count] =
            (Place){{UNREACHED, UNREACHED}, (uint8_t)y, column >> y ? (uint8_t)(y + column_lowest(column >> y)) : 255};
    }
    if (count == 0) // Solid to the sky.
        places[count++] = (Place){{UNREACHED, UNREACHED}, FRAY_GRID_HEIGHT, 255};
    return count;
}

static bool is_border(const Atlas *atlas, int column) {
    int x = column % atlas->stride, z = column / atlas->stride;
    return x == 0 || z == 0 || x > FRAY_MAP_SIDE || z > FRAY_MAP_SIDE;
}

static void list_places(Atlas *atlas) {
    int end = min_int(atlas->columns_listed + 4 * PLACES_A_SLICE, (int)atlas->column_count);
    for (int column = atlas->columns_listed; column < end; column++) {
        uint32_t first = atlas->first_places[column];
        int count = is_border(atlas, column) ? 0 : list_column(atlas->snapshot[column], atlas->places + first);
        atlas->first_places[column + 1] = first + (uint32_t)count;
    }
    atlas->columns_listed = end;
}

static int move_cost(const Atlas *atlas, const Place *from, const Place *to) {
    int rise = to->y - from->y;
    int room = min_int(from->roof, to->roof) - max_int(from->y, to->y);
    int cost = COST_STEP * (room == 2 ? 2 : 1) + (to->y == 1 ? atlas->sea_cost : 0);
    if (room < 2)
        cost += 2 * COST_DIG + COST_CLIMB * abs(rise);
    else if (rise > 2)
        cost += COST_CLIMB * (rise - 1);
    else if (rise == 2)
        cost += COST_JUMP;
    else if (rise < -1)
        cost += COST_FALL * -rise;
    return cost / UNIT;
}

/// With no memory left, a place keeps its cost but does not pass it on.
static void reach(Atlas *atlas, int column, int place, int cost) {
    uint16_t *known = &atlas->places[place].costs[atlas->team];
    if (cost >= *known)
        return;
    *known = (uint16_t)cost;
    int slot = atlas->spare;
    if (slot)
        atlas->spare = atlas->waiting.items[slot].next;
    else if (fray_list_reserve(&atlas->waiting, 1))
        slot = (int)atlas->waiting.count++;
    else
        return;
    atlas->waiting.items[slot] = (Waiting){column, place, atlas->buckets[cost % BUCKETS]};
    atlas->buckets[cost % BUCKETS] = slot;
    atlas->waiting_count++;
}

static int column_of(const Atlas *atlas, FrayCell cell) {
    return (cell.z + 1) * atlas->stride + cell.x + 1;
}

static void start_at_goal(Atlas *atlas) {
    FrayCell goal = atlas->goals[atlas->team];
    int column = column_of(atlas, goal);
    atlas->cost = 0;
    for (uint32_t place = atlas->first_places[column]; place < atlas->first_places[column + 1]; place++)
        reach(atlas, column, (int)place, abs(atlas->places[place].y - goal.y) * COST_CLIMB / UNIT);
}

static void spread_once(Atlas *atlas) {
    while (!atlas->buckets[atlas->cost % BUCKETS])
        atlas->cost++;
    int slot = atlas->buckets[atlas->cost % BUCKETS];
    Waiting next = atlas->waiting.items[slot];
    atlas->buckets[atlas->cost % BUCKETS] = next.next;
    atlas->waiting.items[slot].next = atlas->spare;
    atlas->spare = slot;
    atlas->waiting_count--;
    Place here = atlas->places[next.place];
    if (here.costs[atlas->team] != atlas->cost)
        return;
    const int around[4] = {next.column - 1, next.column + 1, next.column - atlas->stride, next.column + atlas->stride};
    for (int i = 0; i < 4; i++)
        for (uint32_t from = atlas->first_places[around[i]]; from < atlas->first_places[around[i] + 1]; from++)
            if (atlas->places[from].costs[atlas->team] > atlas->cost)
                reach(atlas, around[i], (int)from, atlas->cost + move_cost(atlas, &atlas->places[from], &here));
}

static bool build_slice(void *state) {
    Atlas *atlas = state;
    if (atlas->columns_listed < (int)atlas->column_count) {
        list_places(atlas);
        return false;
    }
    if (atlas->waiting_count == 0)
        start_at_goal(atlas);
    for (int i = 0; i < PLACES_A_SLICE && atlas->waiting_count > 0; i++)
        spread_once(atlas);
    if (atlas->waiting_count > 0 || ++atlas->team < TEAMS)
        return false;
    free(atlas->snapshot);
    atlas->snapshot = NULL;
    fray_list_free(&atlas->waiting);
    return true;
}

Atlas *atlas_begin(const Arena *arena, FrayError *error) {
    const FrayGrid *terrain = world_terrain(&arena->world);
    Atlas *atlas = FRAY_NEW(Atlas, error);
    if (!atlas)
        return NULL;
    atlas->job = (FrayJob){.step = build_slice, .state = atlas};
    atlas->stride = terrain->stride;
    atlas->column_count = grid_column_count(terrain);
    atlas->sea_cost = arena->map.toxic_sea ? COST_TOXIC_SEA : COST_SEA;
    for (int team = 0; team < TEAMS; team++)
        atlas->goals[team] = arena->layout.bases[team].flag;
    atlas->snapshot = malloc(atlas->column_count * sizeof(Column));
    atlas->first_places = calloc(atlas->column_count + 1, sizeof *atlas->first_places);
    atlas->places = malloc(atlas->column_count * MAX_FLOORS * sizeof *atlas->places);
    if (!atlas->snapshot || !atlas->first_places || !atlas->places || !fray_list_push(&atlas->waiting, (Waiting){0})) {
        atlas_destroy(atlas);
        fray_fail_memory(error);
        return NULL;
    }
    memcpy(atlas->snapshot, terrain->columns, atlas->column_count * sizeof(Column));
    return atlas;
}

FrayJob *atlas_job(Atlas *atlas) {
    return &atlas->job;
}

void atlas_destroy(Atlas *atlas) {
    if (!atlas)
        return;
    free(atlas->snapshot);
    free(atlas->first_places);
    free(atlas->places);
    free(atlas->waiting.items);
    free(atlas);
}

int atlas_cost(const Atlas *atlas, int team, FrayCell from) {
    int column = column_of(atlas, from), least = INT32_MAX;
    for (uint32_t i = atlas->first_places[column]; i < atlas->first_places[column + 1]; i++) {
        const Place *place = &atlas->places[i];
        bool can_fall = from.y > place->y && from.y < place->roof;
        least =
            min_int(least, place->costs[team] * UNIT + abs(from.y - place->y) * (can_fall ? COST_FALL : COST_CLIMB));
    }
    return least;
}

/// Of equally good steps it takes the one that is most towards the goal, or it would cross a plain in an L.
bool atlas_descend(const Atlas *atlas, int team, FrayCell *at) {
    static const FrayCell sides[4] = {{-1, 0, 0}, {1, 0, 0}, {0, 0, -1}, {0, 0, 1}};
    const Place here = {.y = (uint8_t)at->y, .roof = 255};
    FrayCell from = *at;
    int left = atlas_cost(atlas, team, from) / UNIT;
    float least = INFINITY;
    for (int side = 0; side < 4; side++) {
        FrayCell next = cell_add(from, sides[side]);
        int column = column_of(atlas, next);
        float far = v3_length(cell_as_vector(cell_sub(next, atlas->goals[team])));
        for (uint32_t i = atlas->first_places[column]; i < atlas->first_places[column + 1]; i++) {
            const Place *place = &atlas->places[i];
            float rank = (float)(place->costs[team] + move_cost(atlas, &here, place)) + far / 10;
            if (place->costs[team] < left && rank < least) {
                least = rank;
                *at = (FrayCell){next.x, place->y, next.z};
            }
        }
    }
    return least < INFINITY;
}
