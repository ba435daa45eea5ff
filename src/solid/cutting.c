// The job of a batch: each cut in turn is subtracted from the fragments, and what it took is broken into shards.
#include "solid/batch.h"

/// Carvings or shards, each of some 15 microseconds.
enum { WORK_A_SLICE = 64 };

/// A lump with more faces is halved, so that there is always room to cut it again.
enum { MOST_KEPT_FACES = 48 };

/// A large blast's matter breaks in patches of this side.
#define PATCH_M 4.0

static void crumble(Batch *batch, Fragment fragment) {
    batch->dust_m3 += fragment.lump->volume_m3;
    if (fragment.lump != batch->claims.items[fragment.claim].lump)
        fray_lump_destroy(fragment.lump);
}

static void file(Batch *batch, Fragments *list, Fragment fragment) {
    if (fray_list_push(list, fragment))
        return;
    batch->is_starved = true;
    crumble(batch, fragment);
}

static void keep(Batch *batch, Lump *lump, uint32_t claim) {
    Polytope near, far;
    Point size = aabb_size(lump->box);
    double longest = max_double(max_double(size.x, size.y), size.z);
    Point axis = point_unit((Point){size.x == longest, size.y == longest, size.z == longest});
    Lump *halves[2] = {NULL, NULL};
    if (lump->face_count > MOST_KEPT_FACES) {
        fray_lump_thaw(lump, &near);
        if (fray_polytope_clip(&near, (Face){plane_through(lump->centre, axis), true}, &far) == SIDE_BOTH) {
            halves[0] = fray_lump_create(&near, lump->solid);
            halves[1] = fray_lump_create(&far, lump->solid);
        }
    }
    bool is_halved = halves[0] && halves[1];
    for (int i = 0; i < 2; i++)
        if (is_halved)
            file(batch, &batch->kept, (Fragment){halves[i], .claim = claim});
        else
            fray_lump_destroy(halves[i]);
    if (is_halved)
        fray_lump_destroy(lump);
    else
        file(batch, &batch->kept, (Fragment){lump, .claim = claim});
}

/// The cutter is kept from one fragment to the next, while it serves.
typedef struct Tool {
    Cutter cutter;
    size_t cut;
    uint32_t source, solid;
} Tool;

static Carving carve(Batch *batch, Tool *tool, const Fragment *fragment, Lump **inside) {
    const Cut *cut = &batch->cuts.items[batch->cut];
    const Lump *lump = fragment->lump;
    uint32_t source = batch->claims.items[fragment->claim].source;
    bool is_small = lump->volume_m3 < CRUMB_M3 &&
                    fray_lump_distance(lump, piece_to_built(&batch->sources.items[source], cut->from)) < cut->radius_m;
    if (cut->kind == CUT_CHIP && !is_small)
        return CARVING_MISSED;
    if (cut->kind == CUT_SHATTER || cut->kind == CUT_CHIP) // With no planes, all of it is inside.
        return fray_lump_carve(lump, &(Cutter){0}, &batch->scratch, inside);
    if (!tool->cutter.count || tool->cut != batch->cut || tool->source != source || tool->solid != lump->solid) {
        fray_cut_shape(batch->solids, cut, &batch->sources.items[source], lump->solid, &tool->cutter);
        tool->cut = batch->cut;
        tool->source = source;
        tool->solid = lump->solid;
    }
    return fray_lump_carve(lump, &tool->cutter, &batch->scratch, inside);
}

/// Applies the current cut to the next fragment. False if that took no work.
static bool cut_next(Batch *batch, Tool *tool) {
    size_t place = batch->cursor++;
    Fragment fragment = batch->kept.items[place];
    Claim *claim = &batch->claims.items[fragment.claim];
    if (!fragment.lump || !fray_cut_may_reach(batch->solids, &batch->cuts.items[batch->cut],
                                              &batch->sources.items[claim->source], fragment.lump))
        return false;
    Lump *inside;
    batch->scratch.count = 0;
    Carving carving = carve(batch, tool, &fragment, &inside);
    batch->is_starved |= carving == CARVING_NO_MEMORY;
    if (carving != CARVING_DONE)
        return true;
    claim->is_cut = true;
    batch->kept.items[place].lump = NULL;
    if (fragment.lump != claim->lump)
        fray_lump_destroy(fragment.lump);
    for (size_t i = 0; i < batch->scratch.count; i++)
        keep(batch, batch->scratch.items[i], fragment.claim);
    file(batch, &batch->taken, (Fragment){inside, .claim = fragment.claim});
    return true;
}

static bool break_together(const Batch *batch, const Fragment *a, const Fragment *b) {
    const FrayMaterialDef *material = solids_material(batch->solids, a->lump->solid);
    if (batch->claims.items[a->claim].source != batch->claims.items[b->claim].source ||
        material != solids_material(batch->solids, b->lump->solid) ||
        (material->fracture == FRAY_FRACTURE_SPLINTERS && a->lump->solid != b->lump->solid))
        return false;
    const Cut *cut = &batch->cuts.items[batch->cut];
    if (cut->kind != CUT_BLAST || cut->radius_m + v3_distance(cut->from, cut->to) / 2 < PATCH_M)
        return true;
    CellKey first = fray_cell_at(point_scale(a->lump->centre, FRAY_SOLID_CELL_M / PATCH_M));
    CellKey second = fray_cell_at(point_scale(b->lump->centre, FRAY_SOLID_CELL_M / PATCH_M));
    return first.x == second.x && first.y == second.y && first.z == second.z;
}

/// Moves some of what was taken into a new crater. What of that does not end in a shard is dust.
static void open_crater(Batch *batch) {
    Fragment first = batch->taken.items[0];
    Crater crater = {(uint32_t)batch->cut, batch->claims.items[first.claim].source, first.lump->solid,
                     .first_site = (uint32_t)batch->sites.count};
    bool has_room = fray_list_reserve(&batch->breaking, batch->taken.count) && fray_list_reserve(&batch->craters, 1) &&
                    fray_list_reserve(&batch->sites, MAX_SITES);
    size_t left = 0;
    double largest_m3 = 0;
    for (size_t i = 0; i < batch->taken.count; i++) {
        Fragment fragment = batch->taken.items[i];
        if (!has_room) {
            crumble(batch, fragment);
        } else if (break_together(batch, &first, &fragment)) {
            batch->breaking.items[batch->breaking.count++] = fragment;
            crater.centre = point_along(crater.centre, fragment.lump->centre, fragment.lump->volume_m3);
            crater.volume_m3 += fragment.lump->volume_m3;
            crater.solid = fragment.lump->volume_m3 > largest_m3 ? fragment.lump->solid : crater.solid;
            largest_m3 = max_double(largest_m3, fragment.lump->volume_m3);
        } else {
            batch->taken.items[left++] = fragment;
        }
    }
    batch->taken.count = left;
    batch->is_starved |= !has_room;
    if (!has_room)
        return;
    crater.centre = point_scale(crater.centre, 1 / crater.volume_m3);
    batch->craters.items[batch->craters.count++] = crater;
    Point sites[MAX_SITES];
    int count = fray_batch_scatter(batch, sites);
    batch->craters.items[batch->craters.count - 1].site_count = (uint32_t)count;
    for (int i = 0; i < count; i++)
        batch->sites.items[batch->sites.count++] = (Site){sites[i], (uint32_t)batch->craters.count - 1};
}

/// The planes halfway to the crater's other sites, nearest first.
static int find_borders(const Batch *batch, uint32_t site, Plane *borders, double *distances) {
    Point own = batch->sites.items[site].point;
    const Crater *crater = &batch->craters.items[batch->sites.items[site].crater];
    int count = 0;
    for (uint32_t other = crater->first_site; other < crater->first_site + crater->site_count; other++) {
        if (other == site)
            continue;
        Point offset = point_sub(batch->sites.items[other].point, own);
        double distance = point_length(offset) / 2;
        int at = count++;
        for (; at > 0 && distances[at - 1] > distance; at--) {
            borders[at] = borders[at - 1];
            distances[at] = distances[at - 1];
        }
        borders[at] = plane_through(point_along(own, offset, 0.5), point_scale(offset, 0.5 / distance));
        distances[at] = distance;
    }
    return count;
}

static void make_shard(Batch *batch, uint32_t site) {
    Plane borders[MAX_SITES];
    double distances[MAX_SITES];
    int count = find_borders(batch, site, borders, distances);
    for (const Fragment *whole = batch->breaking.items; whole < batch->breaking.items + batch->breaking.count;
         whole++) {
        Polytope part;
        Side side = SIDE_INSIDE;
        fray_lump_thaw(whole->lump, &part);
        for (int i = 0; i < count && side != SIDE_OUTSIDE; i++)
            side = fray_polytope_clip(&part, (Face){borders[i], true}, NULL);
        if (side == SIDE_OUTSIDE)
            continue;
        Lump *lump = fray_lump_create(&part, whole->lump->solid);
        batch->is_starved |= !lump;
        if (!lump)
            continue;
        batch->dust_m3 -= lump->volume_m3;
        file(batch, &batch->shards, (Fragment){lump, .claim = whole->claim, .site = site + 1});
    }
}

bool fray_batch_work(void *state) {
    Batch *batch = state;
    Tool tool = {0};
    for (int work = 0; work < WORK_A_SLICE && batch->cut < batch->cuts.count;) {
        if (batch->cursor < batch->end) {
            work += cut_next(batch, &tool);
        } else if (batch->next_site < batch->sites.count) {
            make_shard(batch, batch->next_site++);
            work += 1 + (int)batch->breaking.count / 8;
        } else if (batch->breaking.count) {
            crumble(batch, batch->breaking.items[--batch->breaking.count]);
        } else if (batch->taken.count) {
            open_crater(batch);
            work++;
        } else {
            batch->cut++;
            batch->cursor = 0;
            batch->end = batch->kept.count;
        }
    }
    return batch->cut == batch->cuts.count;
}
