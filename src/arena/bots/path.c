// Weighted A*. It stops at a horizon, since the terrain will have changed by the time a bot gets further.
#include "arena/bots/path.h"

enum {
    MAX_NODES = 4096,
    TABLE_SIZE = 2 * MAX_NODES,
    MAX_EXPANSIONS = 900,
    MOST_MOVES = 32,
    HORIZON = 30 * COST_STEP,
};

typedef struct Node {
    FrayCell cell;
    int spent, left; ///< The cost so far, and the estimate from here.
    int parent;
    bool closed;
} Node;

struct Finder {
    Node nodes[MAX_NODES];
    int node_count;
    struct {
        uint32_t search;
        int node;
    } table[TABLE_SIZE];
    uint32_t search;              ///< Table entries from earlier searches count as empty.
    uint64_t heap[2 * MAX_NODES]; ///< Priority, then node.
    int heap_count;

    const FrayGrid *terrain;
    const Atlas *atlas;
    Goal goal;
    int greed; ///< In quarters: the weight of the estimate.
    int sea_cost, dig_cost;
    bool can_build;
};

Finder *finder_create(FrayError *error) {
    return FRAY_NEW(Finder, error);
}

static void heap_push(Finder *finder, uint64_t entry) {
    int at = finder->heap_count++;
    for (; at > 0 && finder->heap[(at - 1) / 2] > entry; at = (at - 1) / 2)
        finder->heap[at] = finder->heap[(at - 1) / 2];
    finder->heap[at] = entry;
}

static int heap_pop(Finder *finder) {
    uint64_t top = finder->heap[0], last = finder->heap[--finder->heap_count];
    int at = 0;
    for (int child; (child = 2 * at + 1) < finder->heap_count; at = child) {
        child += child + 1 < finder->heap_count && finder->heap[child + 1] < finder->heap[child];
        if (finder->heap[child] >= last)
            break;
        finder->heap[at] = finder->heap[child];
    }
    finder->heap[at] = last;
    return (int)(top & UINT32_MAX);
}

static int estimate(const Finder *finder, FrayCell cell) {
    if (finder->goal.base != NOBODY)
        return atlas_cost(finder->atlas, finder->goal.base, cell);
    FrayCell goal = finder->goal.cell;
    Vec3 level = v3((float)(goal.x - cell.x), 0, (float)(goal.z - cell.z));
    return (int)(v3_length(level) * COST_STEP) + abs(goal.y - cell.y) * COST_STEP;
}

static void offer(Finder *finder, int parent, FrayCell cell, int cost) {
    uint32_t slot = ((uint32_t)(cell.x | cell.z << 9 | cell.y << 18) * 2654435761u >> 16) % TABLE_SIZE;
    while (finder->table[slot].search == finder->search &&
           !cell_equal(finder->nodes[finder->table[slot].node].cell, cell))
        slot = (slot + 1) % TABLE_SIZE;
    if (finder->table[slot].search != finder->search) {
        finder->table[slot].search = finder->search;
        finder->table[slot].node = finder->node_count;
        finder->nodes[finder->node_count++] = (Node){.cell = cell, .spent = INT32_MAX, .left = estimate(finder, cell)};
    }
    int index = finder->table[slot].node;
    Node *node = &finder->nodes[index];
    int spent = parent < 0 ? 0 : finder->nodes[parent].spent + cost + (cell.y == 1 ? finder->sea_cost : 0);
    if (node->closed || spent >= node->spent)
        return;
    node->spent = spent;
    node->parent = parent;
    heap_push(finder, (uint64_t)(spent + node->left * finder->greed / 4) << 32 | (uint32_t)index);
}

void path_clearance(FrayCell from, FrayCell to, Column *here, Column *there) {
    int top = max_int(from.y, to.y) + 3;
    if (from.x == to.x && from.z == to.z) { // Straight up needs room to jump; straight down, the floor gone.
        *here = to.y > from.y ? column_span_clipped(to.y, top + 1) : column_span_clipped(to.y, from.y);
        *there = 0;
        return;
    }
    *here = to.y > from.y ? column_span_clipped(from.y + 3, top) : 0;
    *there = column_span_clipped(to.y, top);
}

static int digs_for(const Finder *finder, FrayCell from, FrayCell to) {
    Column here, there;
    path_clearance(from, to, &here, &there);
    return column_count(here & solid_column(finder->terrain, from.x, from.z)) +
           column_count(there & solid_column(finder->terrain, to.x, to.z));
}

static void offer_side(Finder *finder, int parent, FrayCell from, int x, int z) {
    if (!grid_contains(finder->terrain, x, z))
        return;
    Column column = solid_column(finder->terrain, x, z);
    for (int y = max_int(from.y - 1, 1); y <= min_int(from.y + 2, FRAY_GRID_HEIGHT); y++) {
        FrayCell to = {x, y, z};
        if (!column_has(column, y - 1))
            continue;
        int digs = digs_for(finder, from, to);
        if (y < from.y + 2 || digs == 0)
            offer(finder, parent, to, COST_STEP + digs * finder->dig_cost + (y == from.y + 2 ? COST_JUMP : 0));
    }
    if (column_has(column, from.y - 1))
        return;
    FrayCell level = {x, from.y, z};
    int digs = digs_for(finder, from, level);
    int floor = column_height(column & column_span_clipped(0, from.y));
    if (digs == 0 && floor < from.y - 1)
        offer(finder, parent, (FrayCell){x, floor, z}, COST_STEP + (from.y - floor) * COST_FALL);
    if (finder->can_build)
        offer(finder, parent, level, COST_STEP + COST_BRIDGE + digs * finder->dig_cost);
}

/// Only across open ground, with a floor under both corners.
static void offer_diagonal(Finder *finder, int parent, FrayCell from, int x, int z) {
    Column a = solid_column(finder->terrain, x, from.z), b = solid_column(finder->terrain, from.x, z);
    Column column = solid_column(finder->terrain, x, z);
    Column near_floor = column_span_clipped(from.y - 2, from.y);
    if (!(a & near_floor) || !(b & near_floor))
        return;
    for (int y = max_int(from.y - 1, 1); y <= from.y + 1; y++) {
        FrayCell to = {x, y, z};
        int top = max_int(y, from.y);
        if (column_has(column, y - 1) && !((a | b) & column_span_clipped(top, top + 3)) &&
            grid_contains(finder->terrain, x, z) && digs_for(finder, from, to) == 0)
            offer(finder, parent, to, COST_DIAGONAL);
    }
}

static void expand(Finder *finder, int index) {
    FrayCell at = finder->nodes[index].cell, up = {at.x, at.y + 1, at.z}, down = {at.x, at.y - 1, at.z};
    for (int side = -1; side <= 1; side += 2) {
        offer_side(finder, index, at, at.x + side, at.z);
        offer_side(finder, index, at, at.x, at.z + side);
        offer_diagonal(finder, index, at, at.x + side, at.z - 1);
        offer_diagonal(finder, index, at, at.x + side, at.z + 1);
    }
    Column column = solid_column(finder->terrain, at.x, at.z);
    if (finder->can_build && up.y <= FRAY_GRID_HEIGHT)
        offer(finder, index, up, COST_CLIMB + min_int(digs_for(finder, at, up), 2) * finder->dig_cost);
    if (down.y > 0 && column_has(column, down.y) && column_has(column, down.y - 1))
        offer(finder, index, down, finder->dig_cost + COST_STEP);
}

static void trace_back(const Finder *finder, int end, Path *path) {
    int length = 0;
    for (int at = end; at >= 0; at = finder->nodes[at].parent)
        length++;
    path->count = min_int(length, MAX_PATH);
    for (int at = end; at >= 0; at = finder->nodes[at].parent)
        if (--length < MAX_PATH)
            path->cells[length] = finder->nodes[at].cell;
}

void finder_search(Finder *finder, const Arena *arena, const Atlas *atlas, const Player *player, Goal goal,
                   int impatience, Path *path) {
    finder->search++;
    finder->node_count = finder->heap_count = 0;
    finder->terrain = world_terrain(&arena->world);
    finder->atlas = atlas;
    finder->goal = goal;
    finder->greed = 6 << 2 * min_int(impatience, 2);
    finder->sea_cost = arena->map.toxic_sea && !player->strain ? COST_TOXIC_SEA : COST_SEA;
    finder->can_build = player->blocks > 0 || player->strain;
    // Some blades hardly scratch a block.
    const AttackDef *blade = &weapon_defs[player->carried[SLOT_MELEE]].attacks[ATTACK_FIRE];
    finder->dig_cost = goal.bores ? 1 : COST_DIG * (blade->to_blocks + blade->to_neighbours < 50 ? 30 : 1);
    offer(finder, -1, mover_cell(&player->mover), 0);
    int best = 0, enough = max_int(finder->nodes[0].left - HORIZON, 0);
    for (int expansions = 0; expansions < MAX_EXPANSIONS && finder->heap_count > 0;) {
        int index = heap_pop(finder);
        Node *node = &finder->nodes[index];
        if (node->closed)
            continue;
        node->closed = true;
        best = node->left < finder->nodes[best].left ? index : best;
        if (node->left <= enough || finder->node_count + MOST_MOVES > MAX_NODES ||
            finder->heap_count + MOST_MOVES > COUNT_OF(finder->heap))
            break;
        expand(finder, index);
        expansions++;
    }
    trace_back(finder, best, path);
}
