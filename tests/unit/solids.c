#include "solids.h"

#include "solid/point.h"

#include <xxhash.h>

FrayScene *empty_scene(void) {
    FrayScene *scene = fray_scene_create(&(FraySceneDef){0}, &error);
    assert_ok(scene);
    return scene;
}

void add_box(FrayScene *scene, int material, Vec3 low, Vec3 high) {
    assert_ok(fray_scene_add_solid(scene, &(FraySolidDef){fray_shape_box(low, high), .material = material}, &error));
}

void blast(FrayScene *scene, Vec3 centre, float radius_m) {
    assert_ok(
        fray_scene_damage(scene, &(FrayDamage){.from = centre, .radius_m = radius_m, .strength = 100}, NULL, &error));
    assert_ok(fray_scene_flush(scene, &error));
}

void shoot(FrayScene *scene, Vec3 from, Vec3 to) {
    assert_ok(fray_scene_damage(scene, &(FrayDamage){FRAY_DAMAGE_RAY, from, to, .strength = 10}, NULL, &error));
    assert_ok(fray_scene_flush(scene, &error));
}

void run_ticks(FrayScene *scene, FrayDynamics *dynamics, int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        assert_ok(fray_scene_step(scene, &error));
        assert_ok(!dynamics ||
                  (fray_dynamics_step(dynamics, TICK_S, &error) && fray_dynamics_observe(dynamics, &error)));
        fray_scene_forget_changes(scene);
    }
}

static int compare_edges(const void *a, const void *b) {
    return (*(const uint64_t *)a > *(const uint64_t *)b) - (*(const uint64_t *)a < *(const uint64_t *)b);
}

static Point corner_of(const FraySolidMesh *mesh, size_t triangle, int corner) {
    return point_of(mesh->points.items[mesh->triangles.items[triangle].corners[corner]]);
}

void check_closed(const FrayScene *scene, const FrayPiece *piece) {
    FraySolidMesh mesh = {0};
    assert_ok(fray_scene_piece_mesh(scene, piece->id, &mesh, &error));
    size_t count = 3 * mesh.triangles.count;
    uint64_t *edges = fray_allocate(2 * count, sizeof *edges, &error), *reversed = edges + count;
    assert_ok(edges);
    double volume_m3 = 0, area_m2 = 0;
    for (size_t i = 0; i < mesh.triangles.count; i++) {
        const uint32_t *corners = mesh.triangles.items[i].corners;
        for (int c = 0; c < 3; c++) {
            edges[3 * i + c] = (uint64_t)corners[c] << 32 | corners[(c + 1) % 3];
            reversed[3 * i + c] = (uint64_t)corners[(c + 1) % 3] << 32 | corners[c];
        }
        Point a = corner_of(&mesh, i, 0),
              cross = point_cross(point_sub(corner_of(&mesh, i, 1), a), point_sub(corner_of(&mesh, i, 2), a));
        assert_true(point_dot(cross, point_of(mesh.triangles.items[i].normal)) > -1e-5 * (1 + piece->radius_m));
        volume_m3 += point_dot(a, cross) / 6;
        area_m2 += point_length(cross) / 2;
    }
    qsort(edges, count, sizeof *edges, compare_edges);
    qsort(reversed, count, sizeof *edges, compare_edges);
    for (size_t i = 0; i < count; i++)
        assert_true(edges[i] == reversed[i] && (i == 0 || edges[i] != edges[i - 1]));
    assert_true(count >= 12 && piece->volume_m3 > 0);
    assert_true(fabs(volume_m3 - piece->volume_m3) <= 2e-7 * area_m2 * (1 + piece->radius_m));
    free(edges);
    fray_solid_mesh_free(&mesh);
}

FrayTally check_tally(const FrayScene *scene) {
    FrayTally tally = fray_scene_tally(scene);
    assert_true(fabs(tally.standing_m3 + tally.falling_m3 + tally.shards_m3 + tally.dust_m3 - tally.built_m3) <=
                1e-8 * (1 + tally.built_m3));
    assert_true(tally.dust_m3 > -1e-4);
    return tally;
}

bool is_inside(const FrayScene *scene, FrayPieceKind kind, Vec3 point) {
    FraySolidMesh mesh = {0};
    double angle = 0;
    EACH_PIECE (piece, scene) {
        if (piece->kind != kind || v3_distance(point, piece->motion.pose.position) > piece->radius_m)
            continue;
        assert_ok(fray_scene_piece_mesh(scene, piece->id, &mesh, &error));
        Point own = point_of(pose_to_local(piece->motion.pose, point));
        for (size_t i = 0; i < mesh.triangles.count; i++) {
            Point a = point_unit(point_sub(corner_of(&mesh, i, 0), own)),
                  b = point_unit(point_sub(corner_of(&mesh, i, 1), own)),
                  c = point_unit(point_sub(corner_of(&mesh, i, 2), own));
            angle +=
                2 * atan2(point_dot(a, point_cross(b, c)), 1 + point_dot(a, b) + point_dot(b, c) + point_dot(c, a));
        }
    }
    fray_solid_mesh_free(&mesh);
    return angle > TAU;
}

int count_breaks(const FrayScene *scene, FrayBreakKind kind) {
    FrayChanges changes = fray_scene_changes(scene);
    int count = 0;
    for (size_t i = 0; i < changes.break_count; i++)
        count += changes.breaks[i].kind == kind;
    return count;
}

uint64_t solids_hash(const FrayScene *scene) {
    FraySolidMesh mesh = {0};
    uint64_t hash = 0;
    EACH_PIECE (piece, scene) {
        assert_ok(fray_scene_piece_mesh(scene, piece->id, &mesh, &error));
        hash = XXH64(mesh.points.items, mesh.points.count * sizeof(Vec3), hash + piece->id);
        hash = XXH64(&piece->motion, offsetof(FrayMotion, resting), hash);
    }
    fray_solid_mesh_free(&mesh);
    return hash;
}
