// Which standing lumps still have a path to the ground.
// A search goes lowest first and stops at the ground, so it costs by the height of a cut, and not by what stands.
#include "solid/batch.h"

/// A pane shatters once less than this share of its hold is left.
#define LEAST_HOLD 0.6f

typedef struct Search {
    Solids *solids;
    uint64_t grounded, visiting; ///< Marks.
    Lumps frontier;              ///< A heap, with the lowest on top.
    Lumps visited;
    Lumps panes; ///< Lumps of panes whose hold has changed.
} Search;

static bool visit(Search *search, Lump *lump) {
    Lumps *heap = &search->frontier;
    if (!solids_got(search->solids, fray_list_reserve(heap, 1) && fray_list_push(&search->visited, lump)))
        return false;
    lump->mark = search->visiting;
    size_t at = heap->count++;
    for (; at > 0 && heap->items[(at - 1) / 2]->box.low.y > lump->box.low.y; at = (at - 1) / 2)
        heap->items[at] = heap->items[(at - 1) / 2];
    heap->items[at] = lump;
    return true;
}

static Lump *take_lowest(Lumps *heap) {
    Lump *lowest = heap->items[0], *last = heap->items[--heap->count];
    size_t at = 0;
    for (size_t child; (child = 2 * at + 1) < heap->count; at = child) {
        child += child + 1 < heap->count && heap->items[child + 1]->box.low.y < heap->items[child]->box.low.y;
        if (heap->items[child]->box.low.y >= last->box.low.y)
            break;
        heap->items[at] = heap->items[child];
    }
    heap->items[at] = last;
    return lowest;
}

static bool is_on_ground(const Solids *solids, const Lump *lump) {
    return lump->box.low.y <= TOUCHING_M ||
           (solids->has_footing && solids->has_footing(solids->footing_context, lump->box));
}

/// With no memory to search in, things stay up.
static bool reaches_ground(Search *search, Lump *start) {
    bool through_panes = solids_is_pane(search->solids, start);
    search->frontier.count = search->visited.count = 0;
    search->visiting = ++search->solids->mark;
    bool found = !visit(search, start);
    while (!found && search->frontier.count) {
        const Lump *lump = take_lowest(&search->frontier);
        found = is_on_ground(search->solids, lump);
        for (size_t i = 0; !found && i < lump->joints.count; i++) {
            Lump *other = lump->joints.items[i].other;
            if (other->mark != search->visiting && (through_panes || !solids_is_pane(search->solids, other)))
                found = other->mark == search->grounded || !visit(search, other);
        }
    }
    for (size_t i = 0; found && i < search->visited.count; i++)
        search->visited.items[i]->mark = search->grounded;
    return found;
}

/// Takes what was visited out of its cells, and off the panes that it held.
static void detach(Search *search, Lumps *loose) {
    if (!solids_got(search->solids, fray_list_reserve(loose, search->visited.count)))
        return;
    for (size_t i = 0; i < search->visited.count; i++) {
        Lump *lump = loose->items[loose->count++] = search->visited.items[i];
        fray_solids_extract(search->solids, lump);
        for (size_t j = lump->joints.count; j-- > 0;) {
            Lump *other = lump->joints.items[j].other;
            if (other->mark == search->visiting)
                continue;
            fray_lump_part(lump, j);
            fray_solids_review_faces(search->solids, other);
            solids_got(search->solids, fray_list_push(&search->panes, other));
        }
    }
}

typedef struct Hold {
    uint32_t pane;
    float area_m2;
} Hold;

static void add_hold(void *context, Piece *cell) {
    Hold *hold = context;
    for (size_t i = 0; i < cell->lumps.count; i++) {
        const Lump *lump = cell->lumps.items[i];
        for (size_t j = 0; lump->solid == hold->pane && j < lump->joints.count; j++)
            hold->area_m2 += lump->joints.items[j].other->solid == hold->pane ? 0 : lump->joints.items[j].area_m2;
    }
}

static void check_pane(Search *search, Lump *lump) {
    Solid *pane = &search->solids->solids.items[lump->solid];
    if (pane->is_shattered)
        return;
    Hold hold = {lump->solid, 0};
    fray_solids_visit_cells(search->solids, pane->box, add_hold, &hold);
    pane->held_m2 = max_float(pane->held_m2, hold.area_m2);
    if (hold.area_m2 < LEAST_HOLD * pane->held_m2 || (lump->mark != search->grounded && !reaches_ground(search, lump)))
        fray_solids_shatter(search->solids, lump->solid, pane->info.centre, v3(0, 0, 0), 0);
}

void fray_solids_find_loose(Solids *solids, const Lumps *seeds, Lumps *loose) {
    Search search = {solids, .grounded = ++solids->mark};
    for (size_t i = 0; i < seeds->count; i++) {
        Lump *seed = seeds->items[i];
        if (!seed->piece || solids->pieces.items[seed->piece].info.kind != FRAY_PIECE_STANDING)
            continue;
        if (solids_is_pane(solids, seed))
            solids_got(solids, fray_list_push(&search.panes, seed));
        else if (seed->mark != search.grounded && !reaches_ground(&search, seed))
            detach(&search, loose);
    }
    for (size_t i = 0; i < search.panes.count; i++)
        check_pane(&search, search.panes.items[i]);
    free(search.frontier.items);
    free(search.visited.items);
    free(search.panes.items);
}
