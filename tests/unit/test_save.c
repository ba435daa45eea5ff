// Saved games come back whole, and bad ones change nothing.
#include "support.h"

#include "sandbox/save.h"

static void assert_same_file(const char *first, const char *second) {
    FrayBytes a, b;
    assert_ok(fray_file_read(first, 1 << 28, &a, &error) && fray_file_read(second, 1 << 28, &b, &error));
    assert_int_equal(a.count, b.count);
    assert_memory_equal(a.items, b.items, a.count);
    fray_bytes_free(&a);
    fray_bytes_free(&b);
}

// STR-15
TEST(a_tower_saved_as_it_falls_lands_just_as_it_would_have) {
    FrayPath path = scratch("falling.save"), again = scratch("again.save");
    Host *host = host_running("sandbox city\npractice player\ncut -130 0 -180 -100 20 -130\ncharge 0 9 0 40 9 -78\n"
                              "input player salvo=1\ntick 1\ninput player salvo=0\ntick 200\nquicksave \"%s\"",
                              path.text);
    Host *other = host_running("quickload \"%s\"\nquicksave \"%s\"", path.text, again.text);
    assert_same_file(path.text, again.text);
    host_run(host, "structures\nexpect moving > 0\ndetonate\ntick 400");
    host_run(other, "detonate\ntick 400");
    assert_true(sandbox_hash(host->sandbox) == sandbox_hash(other->sandbox));
    host_end(host);
    host_end(other);
}

static size_t count_triangles(const FrayScene *scene) {
    FraySolidMesh mesh = {0};
    size_t count = 0;
    for (const FrayPiece *piece = NULL; (piece = fray_scene_next_piece(scene, piece)); count += mesh.triangles.count)
        assert_ok(fray_scene_piece_mesh(scene, piece->id, &mesh, &error));
    fray_solid_mesh_free(&mesh);
    return count;
}

TEST(a_ruined_street_keeps_its_matter_and_its_joints) {
    FrayPath path = scratch("street.save");
    Host *host =
        host_running("sandbox street\nblast 9 2 -10 3\nblast -9 2 -20 3\ntick 40\nquicksave \"%s\"", path.text);
    Host *other = host_running("quickload \"%s\"", path.text);
    FrayTally before = fray_scene_tally(host->sandbox->world.scene),
              after = fray_scene_tally(other->sandbox->world.scene);
    assert_true(before.shards > 0 && after.shards == before.shards && after.cells == before.cells &&
                after.moving == before.moving);
    assert_true(fabs(after.standing_m3 - before.standing_m3) + fabs(after.shards_m3 - before.shards_m3) < 1e-6);
    assert_int_equal(count_triangles(other->sandbox->world.scene), count_triangles(host->sandbox->world.scene));
    host_run(other, "blast 9 5 -10 0.3\ntick 600");
    assert_true(fray_scene_tally(other->sandbox->world.scene).standing_m3 > before.standing_m3 - 5);
    host_end(host);
    host_end(other);
}

TEST(creatures_keep_their_wounds_and_their_minds) {
    FrayPath path = scratch("field.save");
    Host *host =
        host_running("sandbox field\ntick 100\nsever rat1 tail bit\ntick 10\nquicksave \"%s\"\ntick 300", path.text);
    Host *other = host_running("quickload \"%s\"\ntick 300", path.text);
    assert_int_equal(other->sandbox->critters.end, 9);
    for (int i = 0; i < 9; i++) {
        const FrayFigure *own = host->sandbox->critters.items[i].figure,
                         *twin = other->sandbox->critters.items[i].figure;
        assert_int_equal(fray_creature_info(own->creature)->voxel_count,
                         fray_creature_info(twin->creature)->voxel_count);
        assert_true(v3_distance(own->pose.position, twin->pose.position) < 1e-3f);
    }
    host_end(host);
    host_end(other);
}

TEST(a_save_of_version_1_opens) {
    Host *host = host_running(
        "quickload tests/samples/game-v1.save\nget hut\nexpect hp < 100\nexpect hp > 20\n"
        "get a\nexpect hp == 1350\nexpect frame == obsidian\nget rat\nexpect alive == true\n"
        "solids\nexpect shards > 0\nstructures\nexpect moving == 1\ndetonate\ntick 9\nget hut\nexpect hp == 0");
    host_end(host);
}

TEST(a_bad_save_is_refused_and_the_game_goes_on) {
    FrayBytes bytes;
    FrayPath path = scratch("bad.save");
    Host *host = host_running("sandbox flat\ntick 7");
    assert_refused(host_quickload(host, scratch_file("text.save", "a shopping list, and no game at all").text, &error),
                   "text.save: this is not a saved game");
    assert_ok(fray_file_read("tests/samples/game-v1.save", 1 << 20, &bytes, &error));
    assert_ok(fray_file_write(path.text, bytes.items, bytes.count / 2, &error));
    assert_refused(host_quickload(host, path.text, &error), "cut off");
    bytes.items[8] = 9;
    assert_ok(fray_file_write(path.text, bytes.items, bytes.count, &error));
    assert_refused(host_quickload(host, path.text, &error), "version 9");
    assert_refused(sandbox_decode(bytes.items, 100, NULL, &error), "damaged at its byte 4");
    assert_refused(host_quicksave(host, scratch("no/such.save").text, &error), "such.save");
    assert_int_equal(host->sandbox->world.tick, 7);
    fray_bytes_free(&bytes);
    host_end(host);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tower_saved_as_it_falls_lands_just_as_it_would_have),
        cmocka_unit_test(a_ruined_street_keeps_its_matter_and_its_joints),
        cmocka_unit_test(creatures_keep_their_wounds_and_their_minds),
        cmocka_unit_test(a_save_of_version_1_opens),
        cmocka_unit_test(a_bad_save_is_refused_and_the_game_goes_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
