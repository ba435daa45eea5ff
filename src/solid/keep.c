// Saving and loading solids: see docs/formats.md. They must have been flushed, so that no cut waits.
#include "solid/solids.h"

#include <string.h>

#define MOST_M 2100.0
#define LONGEST_LUMP_M (1.8 * FRAY_SOLID_CELL_M)

enum { MOST_ITEMS = 1 << 22 };

static void keep_point(Archive *archive, Point *point, double limit) {
    KEEP_REAL(archive, point->x, -limit, limit);
    KEEP_REAL(archive, point->y, -limit, limit);
    KEEP_REAL(archive, point->z, -limit, limit);
}

static void keep_material(Archive *archive, FrayMaterialDef *material) {
    KEEP_INT(archive, material->fracture, 0, FRAY_FRACTURE_PANE);
    KEEP_REAL(archive, material->density_kg_m3, 1, 1e5);
    KEEP_REAL(archive, material->reach, 0.05, 4);
    KEEP_REAL(archive, material->shard_m, 0.02, 100);
    KEEP_REAL(archive, material->bounce, 0, 1);
}

static void keep_solid(Archive *archive, const Solids *solids, Solid *solid) {
    FraySolid *info = &solid->info;
    KEEP_INT(archive, info->material, 0, solids->material_count - 1);
    KEEP_INT(archive, info->fracture, 0, FRAY_FRACTURE_PANE);
    KEEP_BITS(archive, info->paint);
    fray_keep_vector(archive, &info->centre, KEEP_LIMIT);
    fray_keep_vector(archive, &info->grain, 1.01f);
    fray_keep_vector(archive, &info->normal, 1.01f);
    KEEP_REAL(archive, info->radius_m, 0, MOST_M);
    KEEP_INT(archive, info->puncture_count, 0, FRAY_MAX_PUNCTURES);
    for (int i = 0; i < info->puncture_count; i++)
        fray_keep_vector(archive, &info->punctures[i], KEEP_LIMIT);
    keep_point(archive, &solid->box.low, MOST_M);
    keep_point(archive, &solid->box.high, MOST_M);
    KEEP_FLOATS(archive, 1e9f, &solid->strain, &solid->held_m2);
    KEEP_BOOL(archive, solid->is_shattered);
}

/// Whether each edge is run both ways, and each face is one loop of them.
static bool is_closed(const Polytope *polytope) {
    int sizes[MAX_FACES] = {0};
    const Corner *corners = polytope->corners;
    for (int i = 0; i < 3 * polytope->corner_count; i++) {
        const Corner *corner = &corners[i / 3];
        if (corner->next[i % 3] >= polytope->corner_count || corner->face[i % 3] >= polytope->face_count ||
            corner->next[i % 3] == corner->next[(i + 1) % 3] || corner->face[i % 3] == corner->face[(i + 1) % 3])
            return false;
        sizes[corner->face[i % 3]]++;
    }
    for (int i = 0; i < 3 * polytope->corner_count; i++) {
        int face = corners[i / 3].face[i % 3], at = i / 3, steps = 0;
        const Corner *next = &corners[corners[at].next[i % 3]];
        const uint8_t *back = memchr(next->next, at, 3);
        if (!back || next->face[(back - next->next + 2) % 3] != face)
            return false;
        while (++steps <= sizes[face] && (at = corner_after(&corners[at], face)) != i / 3) {
        }
        if (steps != sizes[face] || steps < 3)
            return false;
    }
    return true;
}

/// Returns the lump that it wrote or made, or NULL.
static Lump *keep_lump(Archive *archive, const Solids *solids, Lump *lump) {
    Polytope shape = {0};
    Aabb box = EMPTY_AABB;
    if (lump)
        fray_lump_thaw(lump, &shape);
    int64_t solid =
        fray_keep_int(archive, lump ? lump->solid : 0, 0, (int64_t)solids->solids.count - 1, "a lump's solid");
    KEEP_INT(archive, shape.corner_count, 4, MAX_CORNERS);
    shape.face_count = shape.corner_count / 2 + 2;
    for (Corner *corner = shape.corners; corner < shape.corners + shape.corner_count; corner++) {
        keep_point(archive, &corner->point, MOST_M);
        fray_keep_bytes(archive, corner->next, sizeof corner->next);
        fray_keep_bytes(archive, corner->face, sizeof corner->face);
        box = aabb_with(box, corner->point);
    }
    for (Face *face = shape.faces; face < shape.faces + shape.face_count; face++) {
        keep_point(archive, &face->plane.normal, 1.01);
        KEEP_REAL(archive, face->plane.offset, -2 * MOST_M, 2 * MOST_M);
        KEEP_BOOL(archive, face->is_fresh);
        fray_archive_require(archive, fabs(point_length(face->plane.normal) - 1) < 0.01, "a lump's face");
    }
    if (lump || !fray_archive_require(archive, is_closed(&shape) && point_length(aabb_size(box)) < LONGEST_LUMP_M,
                                      "a lump's shape"))
        return lump;
    lump = fray_lump_create(&shape, (uint32_t)solid);
    fray_archive_got(archive, lump);
    return lump;
}

/// Each lump names the earlier ones that it is joined to. While they are written, their marks hold their numbers.
static void keep_joints(Archive *archive, Solids *solids, const Lumps *all, size_t first_of_piece, bool stands) {
    Lump *lump = all->items[all->count - 1];
    size_t count = 0, joint = 0;
    lump->mark = solids->mark + all->count;
    for (size_t i = 0; i < lump->joints.count; i++)
        count += lump->joints.items[i].other->mark > solids->mark;
    count = fray_keep_count(archive, count, all->count - 1, 4);
    for (size_t i = 0; i < count; i++) {
        while (archive->out && lump->joints.items[joint].other->mark <= solids->mark)
            joint++;
        int64_t number = archive->out ? (int64_t)(lump->joints.items[joint++].other->mark - solids->mark) - 1 : 0;
        Lump *other = all->items[fray_keep_int(archive, number, stands ? 0 : (int64_t)first_of_piece,
                                               (int64_t)all->count - 2, "a joint")];
        if (archive_is_loading(archive) &&
            fray_archive_require(archive,
                                 !other->piece || solids->pieces.items[other->piece].info.kind == FRAY_PIECE_STANDING,
                                 "a joint"))
            fray_archive_got(archive, fray_lump_join(lump, other));
    }
}

static void keep_piece(Archive *archive, Solids *solids, Piece *piece, Lumps *all) {
    FrayPiece *info = &piece->info;
    size_t first = all->count;
    KEEP_INT(archive, info->kind, 0, FRAY_PIECE_SHARD);
    fray_keep_motion(archive, &info->motion);
    fray_keep_vector(archive, &info->origin, KEEP_LIMIT);
    size_t count = fray_keep_count(archive, piece->lumps.count, MOST_ITEMS, 200);
    fray_archive_require(archive, count > 0, "a piece has no lumps");
    fray_archive_got(archive, fray_list_reserve(all, count));
    for (size_t i = 0; i < count && !archive->has_failed; i++)
        if ((all->items[all->count] = keep_lump(archive, solids, archive->out ? piece->lumps.items[i] : NULL))) {
            all->count++;
            keep_joints(archive, solids, all, first, info->kind == FRAY_PIECE_STANDING);
        }
    if (archive->out)
        return;
    if (archive->has_failed || info->kind == FRAY_PIECE_STANDING) { // The scene frees them, whatever happens.
        for (size_t i = first; i < all->count; i++)
            fray_solids_insert(solids, 0, all->items[i]);
    } else if ((piece = fray_solids_set_loose(solids, all->items + first, count, info->kind, info))) {
        fray_solids_move(solids, piece, &info->motion);
    }
    fray_archive_got(archive, !solids->is_starved);
}

void fray_solids_keep(Archive *archive, Solids *solids) {
    KEEP_INT(archive, solids->material_count, FRAY_BUILT_IN_MATERIALS, FRAY_MAX_MATERIALS);
    for (int i = 0; i < solids->material_count; i++)
        keep_material(archive, &solids->materials[i]);
    size_t count = fray_keep_count(archive, solids->solids.count, MOST_ITEMS, 100);
    for (size_t i = 0;
         i < count && fray_archive_got(archive, archive->out || fray_list_push(&solids->solids, (Solid){0})); i++)
        keep_solid(archive, solids, &solids->solids.items[i]);
    KEEP_REAL(archive, solids->built_m3, -1, 1e12);
    KEEP_REAL(archive, solids->dust_m3, -1, 1e12);
    Lumps all = {0};
    Piece *piece = solids->pieces.items;
    count = fray_keep_count(archive,
                            (size_t)solids->counts[FRAY_PIECE_STANDING] + (size_t)solids->counts[FRAY_PIECE_FALLING] +
                                (size_t)solids->counts[FRAY_PIECE_SHARD],
                            MOST_ITEMS, 200);
    for (size_t i = 0; i < count && !archive->has_failed; i++) {
        while (archive->out && !(++piece)->info.id) {
        }
        keep_piece(archive, solids, archive->out ? piece : &(Piece){0}, &all);
    }
    solids->mark += all.count;
    for (size_t i = 0; archive_is_loading(archive) && i < all.count; i++)
        fray_solids_review_faces(solids, all.items[i]);
    fray_solids_measure(solids);
    free(all.items);
}
