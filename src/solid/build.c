// Building: unions and differences of shapes, diced into cells.
#include "solid/solids.h"

#define LEAST_SIZE_M 0.002

bool fray_solids_add_material(Solids *solids, const FrayMaterialDef *def, int *material, FrayError *error) {
    const struct {
        const char *name;
        float value, low, high;
    } fields[] = {{"fracture", (float)def->fracture, 0, FRAY_FRACTURE_PANE},
                  {"density_kg_m3", def->density_kg_m3, 1, 30000},
                  {"reach", def->reach, 0.05f, 4},
                  {"shard_m", def->shard_m, 0.02f, 10},
                  {"bounce", def->bounce, 0, 1}};
    for (int i = 0; i < COUNT_OF(fields); i++)
        if (!is_within(fields[i].value, fields[i].low, fields[i].high))
            return fray_fail(error, "a material's %s is %g: it must be from %g to %g", fields[i].name, fields[i].value,
                             fields[i].low, fields[i].high);
    if (solids->material_count == FRAY_MAX_MATERIALS)
        return fray_fail(error, "a scene has at most %d materials", FRAY_MAX_MATERIALS);
    *material = solids->material_count++;
    solids->materials[*material] = *def;
    return true;
}

static bool read_planes(const FrayShape *shape, Cutter *cutter, FrayError *error) {
    if (shape->fault)
        return fray_fail(error, "%s", shape->fault);
    if (shape->count < 4 || shape->count > FRAY_MAX_PLANES)
        return fray_fail(error, "a shape has %d planes: it needs from 4 to %d", shape->count, FRAY_MAX_PLANES);
    *cutter = (Cutter){.count = shape->count};
    for (int i = 0; i < shape->count; i++) {
        Point normal = point_of(shape->planes[i].normal);
        double length = point_length(normal);
        if (!isfinite(length) || !isfinite(shape->planes[i].offset) || length < 1e-9)
            return fray_fail(error, "plane %d of a shape has no direction, or is not finite", i);
        cutter->planes[i] = (Plane){point_scale(normal, 1 / length), shape->planes[i].offset / length};
    }
    return true;
}

static double thickness_m(const Lump *lump) {
    double thinnest = INFINITY;
    for (int f = 0; f < lump->face_count; f++) {
        double depth = 0;
        for (int c = 0; c < lump->corner_count; c++)
            depth = max_double(depth, -plane_distance(lump->faces[f].plane, lump->corners[c].point));
        thinnest = min_double(thinnest, depth);
    }
    return thinnest;
}

/// The shape as one lump, or NULL with the reason.
static Lump *read_shape(const FrayShape *shape, Cutter *cutter, FrayError *error) {
    if (!read_planes(shape, cutter, error))
        return NULL;
    Polytope polytope;
    bool is_empty = false, is_present[MAX_FACES], is_unbounded = false;
    fray_polytope_box(&polytope, aabb_grown((Aabb){0}, FRAY_SCENE_MAX_M + 0.001));
    for (int i = 0; i < cutter->count; i++)
        is_empty |= fray_polytope_clip(&polytope, (Face){cutter->planes[i], false}, NULL) == SIDE_OUTSIDE;
    fray_polytope_find_faces(&polytope, is_present);
    for (int face = 0; face < 6; face++)
        is_unbounded |= is_present[face];
    Lump *lump = fray_lump_create(&polytope, 0);
    if (!lump)
        fray_fail_memory(error);
    else if (is_empty || is_unbounded || thickness_m(lump) < LEAST_SIZE_M - THINNEST_M)
        fray_fail(error, "a shape must be at least %g mm thick, and lie within %g m of the origin on each axis",
                  LEAST_SIZE_M * 1000, FRAY_SCENE_MAX_M);
    else
        return lump;
    fray_lump_destroy(lump);
    return NULL;
}

/// A grain of zero becomes the longest edge.
static Solid describe(const Solids *solids, const FraySolidDef *def, const Lump *whole) {
    Solid solid = {
        {.material = def->material, solids->materials[def->material].fracture, def->paint, point_to_v3(whole->centre)},
        .box = whole->box};
    Point longest = {0};
    float largest_m2 = 0;
    for (const Corner *corner = whole->corners; corner < whole->corners + whole->corner_count; corner++) {
        solid.info.radius_m =
            max_float(solid.info.radius_m, (float)point_length(point_sub(corner->point, whole->centre)));
        for (int slot = 0; slot < 3; slot++) {
            Point edge = point_sub(whole->corners[corner->next[slot]].point, corner->point);
            longest = point_dot(edge, edge) > point_dot(longest, longest) * 1.0001 ? edge : longest;
        }
    }
    for (const LumpFace *face = whole->faces; face < whole->faces + whole->face_count; face++)
        if (face->area_m2 > largest_m2) {
            largest_m2 = face->area_m2;
            solid.info.normal = point_to_v3(face->plane.normal);
        }
    solid.info.grain = point_to_v3(point_unit(v3_length(def->grain) > 1e-6f ? point_of(def->grain) : longest));
    return solid;
}

/// Cuts a polytope at the cell borders of one axis, and its slabs at those of the next. False if out of memory.
// NOLINTNEXTLINE(misc-no-recursion): three deep
static bool dice(Polytope *rest, int axis, uint32_t solid, Lumps *lumps) {
    if (axis == 3)
        return fray_list_reserve(lumps, 1) && (lumps->items[lumps->count++] = fray_lump_create(rest, solid));
    double low = INFINITY, high = -INFINITY;
    for (int i = 0; i < rest->corner_count; i++) {
        low = min_double(low, point_axis(rest->corners[i].point, axis));
        high = max_double(high, point_axis(rest->corners[i].point, axis));
    }
    Polytope slab;
    for (int border = (int)floor(high / FRAY_SOLID_CELL_M); (double)border * FRAY_SOLID_CELL_M > low; border--) {
        Face cut = {{{axis == 0, axis == 1, axis == 2}, (double)border * FRAY_SOLID_CELL_M}, true};
        if (fray_polytope_clip(rest, cut, &slab) == SIDE_BOTH && !dice(&slab, axis + 1, solid, lumps))
            return false;
    }
    return dice(rest, axis + 1, solid, lumps);
}

typedef struct Search {
    Solids *solids;
    Aabb box;
    Lumps found;
} Search;

static void find_in_cell(void *context, Piece *cell) {
    Search *search = context;
    for (size_t i = 0; i < cell->lumps.count; i++)
        if (aabb_overlaps(cell->lumps.items[i]->box, search->box))
            solids_got(search->solids, fray_list_push(&search->found, cell->lumps.items[i]));
}

/// The standing lumps that reach a box. The caller frees the list.
static Lumps lumps_at(Solids *solids, Aabb box) {
    Search search = {solids, .box = aabb_grown(box, TOUCHING_M)};
    fray_solids_visit_cells(solids, box, find_in_cell, &search);
    return search.found;
}

static void place(Solids *solids, Lump *lump) {
    Lumps near = lumps_at(solids, lump->box);
    solids->built_m3 += lump->volume_m3;
    if (fray_solids_insert(solids, 0, lump)) {
        for (size_t i = 0; i < near.count; i++) {
            solids_got(solids, fray_lump_join(lump, near.items[i]));
            fray_solids_review_faces(solids, near.items[i]);
        }
        fray_solids_review_faces(solids, lump);
    }
    free(near.items);
}

/// What is carved away was never built, as far as the tally goes.
static void carve(Solids *solids, const Cutter *cutter, Aabb box) {
    Lumps near = lumps_at(solids, box), left = {0};
    for (size_t i = 0; i < near.count; i++) {
        Lump *lump = near.items[i], *inside;
        Carving carving = fray_lump_carve(lump, cutter, &left, &inside);
        if (!solids_got(solids, carving != CARVING_NO_MEMORY) || carving == CARVING_MISSED)
            continue;
        solids->built_m3 -= lump->volume_m3;
        fray_solids_extract(solids, lump);
        while (lump->joints.count) {
            Lump *neighbour = lump->joints.items[0].other;
            fray_lump_part(lump, 0);
            fray_solids_review_faces(solids, neighbour);
        }
        fray_lump_destroy(lump);
        fray_lump_destroy(inside);
    }
    for (size_t i = 0; i < left.count; i++)
        place(solids, left.items[i]);
    free(near.items);
    free(left.items);
    solids->is_unproven = true;
}

bool fray_solids_carve(Solids *solids, const FrayShape *shape, FrayError *error) {
    Cutter cutter;
    Lump *whole = read_shape(shape, &cutter, error);
    if (!whole)
        return false;
    carve(solids, &cutter, whole->box);
    fray_solids_measure(solids);
    fray_lump_destroy(whole);
    return true;
}

static bool check_room(const Solids *solids, Aabb box, FrayError *error) {
    box = aabb_grown(box, -THINNEST_M);
    CellKey low = fray_cell_at(box.low), high = fray_cell_at(box.high);
    double cells = (double)(high.x - low.x + 1) * (high.y - low.y + 1) * (high.z - low.z + 1);
    return cells + solids->counts[FRAY_PIECE_STANDING] <= FRAY_MAX_SOLID_CELLS ||
           fray_fail(error, "a solid that spans %.0f cells of %g m is too large: a scene holds %d, and has %d", cells,
                     FRAY_SOLID_CELL_M, FRAY_MAX_SOLID_CELLS, solids->counts[FRAY_PIECE_STANDING]);
}

bool fray_solids_add(Solids *solids, const FraySolidDef *def, FrayError *error) {
    if (def->material < 0 || def->material >= solids->material_count)
        return fray_fail(error, "there is no material %d", def->material);
    if (!isfinite(v3_length(def->grain)))
        return fray_fail(error, "a solid's grain is not finite");
    Cutter cutter;
    Lump *whole = read_shape(&def->shape, &cutter, error);
    if (!whole)
        return false;
    Polytope polytope;
    Lumps lumps = {0};
    fray_lump_thaw(whole, &polytope);
    bool fits =
        check_room(solids, whole->box, error) && ((dice(&polytope, 0, (uint32_t)solids->solids.count, &lumps) &&
                                                   fray_list_push(&solids->solids, describe(solids, def, whole))) ||
                                                  fray_fail_memory(error));
    if (fits) {
        carve(solids, &cutter, whole->box); // Where solids overlap, the later one stays.
        for (size_t i = 0; i < lumps.count; i++)
            place(solids, lumps.items[i]);
        lumps.count = 0;
        fray_solids_measure(solids);
    }
    fray_lumps_destroy(&lumps);
    fray_lump_destroy(whole);
    return fits;
}
