// Solids as a Wavefront OBJ file.
#include "scene/state.h"

#include "base/file.h"

#include <stdio.h>
#include <string.h>

static bool append(FrayBytes *text, const char *line) {
    return fray_bytes_append(text, line, strlen(line));
}

/// In whole numbers, since the caller's locale may write a comma for the point.
static bool append_metres(FrayBytes *text, double metres) {
    char word[40];
    long long tenths_of_microns = llround(fabs(metres) * 1e7);
    snprintf(word, sizeof word, " %s%lld.%07lld", metres < 0 && tenths_of_microns ? "-" : "",
             tenths_of_microns / 10000000, tenths_of_microns % 10000000);
    return append(text, word);
}

static bool append_piece(FrayBytes *text, const FrayPiece *piece, const FraySolidMesh *mesh, int number, size_t base) {
    static const char *const kinds[] = {"standing", "falling", "shard"};
    char line[80];
    snprintf(line, sizeof line, "o %s_%d\n", kinds[piece->kind], number);
    bool fits = append(text, line);
    for (size_t i = 0; fits && i < mesh->points.count; i++) {
        Point point = point_along(point_of(piece->motion.pose.position),
                                  point_of(quat_rotate(piece->motion.pose.rotation, mesh->points.items[i])), 1);
        fits = append(text, "v") && append_metres(text, point.x) && append_metres(text, point.y) &&
               append_metres(text, point.z) && append(text, "\n");
    }
    for (size_t i = 0; fits && i < mesh->triangles.count; i++) {
        const uint32_t *corners = mesh->triangles.items[i].corners;
        snprintf(line, sizeof line, "f %zu %zu %zu\n", base + corners[0], base + corners[1], base + corners[2]);
        fits = append(text, line);
    }
    return fits;
}

bool fray_scene_save_obj(const FrayScene *scene, const char *path, FrayError *error) {
    FrayBytes text = {0};
    FraySolidMesh mesh = {0};
    int counts[FRAY_PIECE_SHARD + 1] = {0};
    size_t base = 1;
    bool fits = append(&text, "# Fray solids, in metres, with y up\n");
    for (const FrayPiece *piece = NULL; fits && (piece = fray_scene_next_piece(scene, piece));
         base += mesh.points.count)
        fits = fray_scene_piece_mesh(scene, piece->id, &mesh, NULL) &&
               append_piece(&text, piece, &mesh, counts[piece->kind]++, base);
    bool saved =
        fits ? fray_file_write(path, text.items, text.count, error) : fray_fail(error, "%s: out of memory", path);
    fray_solid_mesh_free(&mesh);
    fray_bytes_free(&text);
    return saved;
}
