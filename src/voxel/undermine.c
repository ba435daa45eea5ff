// The search goes by whole vertical runs, lowest first, and stops at the first that reaches the ground. It marks a run
// as seen by lifting it out of the masks: a group that turns out to be held is put back, and one that is not is
// already gone.
//
// A search that outruns its budget moves to a snapshot and goes on over later edits, so that no tick stalls.
#include "voxel/undermine.h"

#include <string.h>

enum {
    RUNS_AT_ONCE = 150000, ///< About 4 ms.
    RUNS_A_STEP = 60000,
    RUNS_IN_CACHE = 8000,
    LOOK_AHEAD = 16, ///< How many runs before its turn each is fetched from memory.
    MARKS_A_STEP = 400000,
    RUNS_WHILE_BUSY = 4000, ///< For edits made during a slow fall, which often hit the very thing that is falling.
};

/// Blocks beside a cut, which may have lost their support.
typedef struct Suspect {
    Column cells;
    int index;
} Suspect;

/// It is packed because a long search mostly waits for memory.
typedef struct __attribute__((packed, aligned(4))) Run {
    Column cells;
    int index;
} Run;

typedef FRAY_LIST(Suspect) Suspects;
typedef FRAY_LIST(uint32_t) Bucket; ///< A stack of places in the list of runs.

typedef struct Search {
    Column *columns; ///< The grid's own, or a snapshot.
    Suspects suspects;
    size_t next_suspect;
    FRAY_LIST(Run) runs; ///< Those lifted out. Before `group_start` they are known to fall.
    size_t group_start;
    Bucket buckets[FRAY_GRID_HEIGHT]; ///< Runs whose neighbours are still to be seen, by their lowest cell.
    int waiting, lowest;              ///< How many those are, and a height that none is below.
    Column *held; ///< Blocks that this search has found to be held, so that no group is searched twice.
    FRAY_LIST(int) held_columns;
    bool is_starved; ///< A run was lifted that found no room in its bucket.
    int budget;      ///< A run costs 1 to lift, and 1 to look round.
    int owner;
} Search;

struct Undermining {
    Search quick, slow;
    bool is_found;         ///< The slow search is over, and its snapshot is now to hold just what falls.
    size_t marked, landed; ///< How many of its runs are in that, and how many columns have been taken out of the grid.
    Suspects deferred;     ///< What has to wait for the slow search.
    int deferred_owner;
};

typedef enum Outcome { FINISHED, HELD, OVER_BUDGET, OUT_OF_MEMORY } Outcome;

Undermining *fray_undermining_create(void) {
    return FRAY_NEW(Undermining, NULL);
}

static void free_search(Search *search) {
    free(search->suspects.items);
    free(search->runs.items);
    for (int y = 0; y < FRAY_GRID_HEIGHT; y++)
        free(search->buckets[y].items);
    free(search->held);
    free(search->held_columns.items);
    *search = (Search){0};
}

static void end_slow_search(Undermining *undermining) {
    free(undermining->slow.columns);
    free_search(&undermining->slow);
    undermining->is_found = false;
    undermining->marked = undermining->landed = 0;
}

void fray_undermining_destroy(Undermining *undermining) {
    if (!undermining)
        return;
    free_search(&undermining->quick);
    end_slow_search(undermining);
    free(undermining->deferred.items);
    free(undermining);
}

bool fray_grid_is_settled(const FrayGrid *grid) {
    return !grid->undermining->slow.columns && grid->undermining->deferred.count == 0;
}

static inline bool suspect(FrayGrid *grid, int index, Column cells) {
    Column column = grid->columns[index];
    cells &= column & ~column_rooted(column);
    return !cells || fray_list_push(&grid->undermining->quick.suspects, (Suspect){cells, index});
}

bool fray_undermining_note_cut(FrayGrid *grid, int index, Column cells) {
    return suspect(grid, index, cells << 1 | cells >> 1) && suspect(grid, index - 1, cells) &&
           suspect(grid, index + 1, cells) && suspect(grid, index - grid->stride, cells) &&
           suspect(grid, index + grid->stride, cells);
}

bool fray_undermining_note_added(FrayGrid *grid, int index, Column cells) {
    return fray_grid_is_settled(grid) || fray_list_push(&grid->undermining->deferred, (Suspect){cells, index});
}

/// Lifts out the run that holds the lowest of `cells`, and returns it. The list must have room.
static inline Column lift(Search *search, int index, Column cells) {
    Column column = search->columns[index];
    int bottom = column_height(~column & ((cells & -cells) - 1));
    Column run = column_first_run(column >> bottom << bottom);
    search->columns[index] = column ^ run;
    if (fray_list_push(&search->buckets[bottom], (uint32_t)search->runs.count))
        search->waiting++;
    else
        search->is_starved = true;
    search->runs.items[search->runs.count++] = (Run){run, index};
    search->lowest = min_int(search->lowest, bottom);
    search->budget--;
    return run;
}

static void empty_buckets(Search *search) {
    for (Bucket *bucket = search->buckets + search->lowest; search->waiting; bucket++) {
        search->waiting -= (int)bucket->count;
        bucket->count = 0;
    }
    search->is_starved = false;
}

static inline Column known_held(const Search *search, int index) {
    return column_rooted(search->columns[index]) | (search->held_columns.count ? search->held[index] : 0);
}

/// Grows the current group until it meets the ground or has no more neighbours.
static Outcome flood(Search *search, int stride) {
    const int steps[4] = {-1, 1, -stride, stride};
    while (search->waiting) {
        if (search->budget-- <= 0)
            return OVER_BUDGET;
        if (!fray_list_reserve(&search->runs, 4 * FRAY_GRID_HEIGHT / 2))
            return OUT_OF_MEMORY;
        while (!search->buckets[search->lowest].count)
            search->lowest++;
        Bucket *bucket = &search->buckets[search->lowest];
        Run run = search->runs.items[bucket->items[--bucket->count]];
        search->waiting--;
        if (bucket->count >= LOOK_AHEAD && search->runs.count > RUNS_IN_CACHE) {
            const Column *soon =
                search->columns + search->runs.items[bucket->items[bucket->count - LOOK_AHEAD / 2]].index;
            __builtin_prefetch(search->runs.items + bucket->items[bucket->count - LOOK_AHEAD]);
            __builtin_prefetch(soon - stride);
            __builtin_prefetch(soon);
            __builtin_prefetch(soon + stride);
        }
#pragma GCC unroll 4
        for (int i = 0; i < 4; i++) {
            int index = run.index + steps[i];
            Column touching = search->columns[index] & run.cells;
            if (touching && (touching & known_held(search, index)))
                return HELD;
            while (touching)
                touching &= ~lift(search, index, touching);
        }
    }
    return search->is_starved ? OUT_OF_MEMORY : FINISHED;
}

static void put_back(const Search *search, size_t first, Column *columns) {
    for (size_t i = first; i < search->runs.count; i++)
        columns[search->runs.items[i].index] |= search->runs.items[i].cells;
}

static bool remember_held(Search *search, const FrayGrid *grid) {
    if (!search->held)
        search->held = calloc(grid_column_count(grid), sizeof *search->held);
    if (!search->held || !fray_list_reserve(&search->held_columns, search->runs.count - search->group_start))
        return false;
    put_back(search, search->group_start, search->held);
    for (size_t i = search->group_start; i < search->runs.count; i++)
        search->held_columns.items[search->held_columns.count++] = search->runs.items[i].index;
    return true;
}

/// Passes over the suspects that are decided, and returns the next one's blocks that are not.
static Column next_open(Search *search) {
    for (; search->next_suspect < search->suspects.count; search->next_suspect++) {
        const Suspect *next = &search->suspects.items[search->next_suspect];
        Column open = next->cells & search->columns[next->index] & ~known_held(search, next->index);
        if (open)
            return open;
    }
    return 0;
}

/// Puts the current group back. Only if another search is to come is it worth remembering.
static bool hold_group(Search *search, const FrayGrid *grid) {
    if (next_open(search) && !remember_held(search, grid))
        return false;
    put_back(search, search->group_start, search->columns);
    search->runs.count = search->group_start;
    empty_buckets(search);
    return true;
}

/// Decides the group of each suspect in turn. After OVER_BUDGET it can be called again.
static Outcome search_suspects(Search *search, const FrayGrid *grid) {
    for (;;) {
        Outcome outcome = flood(search, grid->stride);
        if (outcome == HELD && !hold_group(search, grid))
            return OUT_OF_MEMORY;
        if (outcome > HELD)
            return outcome;
        search->group_start = search->runs.count;
        Column open = next_open(search);
        if (!open)
            return FINISHED;
        if (!fray_list_reserve(&search->runs, 1))
            return OUT_OF_MEMORY;
        lift(search, search->suspects.items[search->next_suspect].index, open);
    }
}

static void reset(Search *search) {
    for (size_t i = 0; i < search->held_columns.count; i++)
        search->held[search->held_columns.items[i]] = 0;
    search->held_columns.count = search->suspects.count = search->runs.count = 0;
    search->next_suspect = search->group_start = 0;
    empty_buckets(search);
}

/// Removes runs with no rubble, tidying each column once however many runs it loses.
static void discard(FrayGrid *grid, const Run *runs, const Run *end, bool stale) {
    for (const Run *run = runs; run < end; run++) {
        grid->block_count -= (size_t)column_count(stale ? run->cells & grid->columns[run->index] : run->cells);
        grid->columns[run->index] &= ~run->cells;
        grid->shelves[run->index].untidy = true;
    }
    for (const Run *run = runs; run < end; run++)
        if (grid->shelves[run->index].untidy) {
            FrayCell at = grid_place(grid, run->index);
            fray_grid_tidy(grid, run->index);
            fray_grid_touch(grid, at.x, at.z, at.x, at.z);
        }
}

/// Takes runs out of the grid for good. Those found in a snapshot are stale: they may have lost blocks since.
static void land(FrayGrid *grid, const Run *runs, size_t count, bool stale, FrayEditResult *result,
                 FrayRubble *rubble) {
    FrayCell low = {grid->size_x, 0, grid->size_z}, high = {-1, 0, -1};
    size_t before = grid->block_count;
    const Run *run = runs;
    for (; run < runs + count && rubble_has_room(rubble); run++) {
        for (Column cells = stale ? run->cells & grid->columns[run->index] : run->cells; cells;) {
            Column part = column_first_run(cells);
            fray_grid_take(grid, run->index, part, true, rubble);
            cells ^= part;
        }
        low = cell_min(low, grid_place(grid, run->index));
        high = cell_max(high, grid_place(grid, run->index));
    }
    fray_grid_touch(grid, low.x, low.z, high.x, high.z);
    discard(grid, run, runs + count, stale);
    result->fallen += (uint32_t)(before - grid->block_count);
}

static bool move_suspects(Suspects *from, Suspects *to) {
    if (!fray_list_reserve(to, from->count))
        return false;
    for (size_t i = 0; i < from->count; i++)
        to->items[to->count++] = from->items[i];
    from->count = 0;
    return true;
}

/// Hands the quick search over to later steps, and gives the grid its lifted runs back.
static bool postpone(FrayGrid *grid) {
    Undermining *undermining = grid->undermining;
    Search *quick = &undermining->quick;
    size_t size = grid_column_count(grid) * sizeof(Column);
    Column *snapshot = undermining->slow.columns ? NULL : malloc(size);
    if (snapshot)
        memcpy(snapshot, grid->columns, size);
    put_back(quick, 0, grid->columns);
    if (!snapshot) {
        undermining->deferred_owner = quick->owner;
        return undermining->slow.columns && move_suspects(&quick->suspects, &undermining->deferred);
    }
    undermining->slow = *quick;
    undermining->slow.columns = snapshot;
    undermining->deferred_owner = quick->owner;
    *quick = (Search){0};
    return true;
}

bool fray_undermine(FrayGrid *grid, FrayEditResult *result, FrayRubble *rubble) {
    Search *search = &grid->undermining->quick;
    if (search->suspects.count == 0)
        return true;
    search->columns = grid->columns;
    search->owner = result->owner;
    search->budget = 2 * (grid->undermining->slow.columns ? RUNS_WHILE_BUSY : RUNS_AT_ONCE);
    Outcome outcome = search_suspects(search, grid);
    bool succeeded = outcome == FINISHED;
    if (outcome == OVER_BUDGET)
        succeeded = postpone(grid);
    else if (outcome == OUT_OF_MEMORY)
        put_back(search, 0, grid->columns);
    else if (search->runs.count)
        land(grid, search->runs.items, search->runs.count, false, result, rubble);
    reset(search);
    return succeeded;
}

/// A column loses all its runs in one step, or its records would be gone through again for each.
static void land_some(FrayGrid *grid, FrayEditResult *result, FrayRubble *rubble) {
    Undermining *undermining = grid->undermining;
    Search *slow = &undermining->slow;
    if (undermining->marked < slow->runs.count) {
        for (int i = 0; i < MARKS_A_STEP && undermining->marked < slow->runs.count; i++) {
            const Run *run = &slow->runs.items[undermining->marked++];
            slow->columns[run->index] |= run->cells;
        }
        return;
    }
    size_t count = 0; // The list has done its job, and has room: runs can only have merged.
    for (; count < RUNS_A_STEP && undermining->landed < grid_column_count(grid); undermining->landed++)
        for (Column left = slow->columns[undermining->landed]; left; left ^= column_first_run(left))
            slow->runs.items[count++] = (Run){column_first_run(left), (int)undermining->landed};
    if (count)
        land(grid, slow->runs.items, count, true, result, rubble);
    if (undermining->landed == grid_column_count(grid))
        end_slow_search(undermining);
}

bool fray_undermine_more(FrayGrid *grid, FrayEditResult *result, FrayRubble *rubble) {
    Undermining *undermining = grid->undermining;
    Search *slow = &undermining->slow;
    if (!slow->columns) {
        result->owner = undermining->deferred_owner;
        return move_suspects(&undermining->deferred, &undermining->quick.suspects) &&
               fray_undermine(grid, result, rubble);
    }
    result->owner = slow->owner;
    if (undermining->is_found) {
        land_some(grid, result, rubble);
        return true;
    }
    slow->budget = 2 * RUNS_A_STEP;
    Outcome outcome = search_suspects(slow, grid);
    undermining->is_found = outcome == FINISHED;
    if (undermining->is_found)
        memset(slow->columns, 0, grid_column_count(grid) * sizeof(Column));
    if (outcome != OUT_OF_MEMORY)
        return true;
    put_back(slow, slow->group_start, slow->columns); // Its group starts again at the next step.
    slow->runs.count = slow->group_start;
    empty_buckets(slow);
    return false;
}
