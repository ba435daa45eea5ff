// A piece's mesh.
#include "solid/solids.h"

void fray_solid_mesh_free(FraySolidMesh *mesh) {
    fray_list_free(&mesh->points);
    fray_list_free(&mesh->triangles);
}

static bool add_lump(FraySolidMesh *mesh, const Lump *lump, Point origin) {
    if (!fray_list_reserve(&mesh->points, lump->corner_count) ||
        !fray_list_reserve(&mesh->triangles, 2 * lump->corner_count - 4))
        return false;
    uint32_t base = (uint32_t)mesh->points.count;
    for (int i = 0; i < lump->corner_count; i++)
        mesh->points.items[mesh->points.count++] = point_to_v3(point_sub(lump->corners[i].point, origin));
    for (int f = 0; f < lump->face_count; f++) {
        const LumpFace *face = &lump->faces[f];
        for (int b = corner_after(&lump->corners[face->corner], f), c;
             (c = corner_after(&lump->corners[b], f)) != face->corner; b = c)
            mesh->triangles.items[mesh->triangles.count++] =
                (FrayTriangle){{base + face->corner, base + (uint32_t)b, base + (uint32_t)c},
                               point_to_v3(face->plane.normal),
                               lump->solid,
                               face->is_fresh,
                               face->is_hidden};
    }
    return true;
}

bool fray_piece_mesh(const Piece *piece, FraySolidMesh *mesh) {
    mesh->points.count = mesh->triangles.count = 0;
    for (size_t i = 0; i < piece->lumps.count; i++)
        if (!add_lump(mesh, piece->lumps.items[i], point_of(piece->info.origin)))
            return false;
    return true;
}
