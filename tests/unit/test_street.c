// The street, and what is seen and heard of it, short of the graphics driver.
#include "solids.h"

#include "client/client.h"

static Client client;

static Host *watching(const char *script) {
    Host *host = host_running("%s", script);
    client_init(&client, host);
    client.audio = audio_open(AUDIO_MEMORY, sound_recipes, SOUNDS, &error);
    host_run(host, "camera player\ntick 2");
    return host;
}

static void stop_watching(Host *host) {
    client_free(&client);
    host_end(host);
}

static const FraySolid *solid_towards(const Host *host, Vec3 from, Vec3 to) {
    FrayHit hit;
    assert_true(fray_scene_trace(host->sandbox->world.scene, from, v3_toward(from, to), 100, &hit));
    return fray_scene_solid(host->sandbox->world.scene, hit.solid);
}

// FRAC-13
TEST(the_street_has_what_it_should_and_all_of_it_stands) {
    for (int seed = 0; seed < rounds(3, 40); seed++) {
        Host *host = host_running("sandbox street seed=%d\ntick 10", seed);
        FrayTally tally = check_tally(host->sandbox->world.scene);
        assert_true(tally.shards == 0 && tally.falling == 0 && tally.dust_m3 < 1e-6);
        assert_int_equal(solid_towards(host, v3(0, 1.5f, -9.6f), v3(-9, 1.5f, -9.6f))->material, FRAY_STONE);
        assert_int_equal(solid_towards(host, v3(0, 1.5f, -8.1f), v3(-9, 1.5f, -8.1f))->material, FRAY_GLASS);
        assert_true(solid_towards(host, v3(-11, 1.5f, -9), v3(-11, 1.5f, -20))->centre.z > -14.5f); // A room's wall.
        assert_int_equal(solid_towards(host, v3(0, 0.8f, -36.2f), v3(-9, 0.8f, -36.2f))->material, FRAY_WOOD);
        assert_int_equal(solid_towards(host, v3(0, 0.5f, -4.2f), v3(9, 0.5f, -4.2f))->material, FRAY_WOOD); // A crate.
        assert_int_equal(solid_towards(host, v3(1, 22, 0), v3(1, 22, -48))->material, FRAY_STONE);
        assert_int_equal(solid_towards(host, v3(0, 11, -35), v3(9, 11, -35))->material, FRAY_METAL);
        host_end(host);
    }
}

static size_t drawn_vertices(int first, int end) {
    size_t count = 0;
    for (int i = first; i < end; i++)
        count += client.view->solids->batches[i].vertices.count - client.view->solids->batches[i].unused;
    return count;
}

static size_t visible_vertices(const FrayScene *scene) {
    FraySolidMesh mesh = {0};
    size_t count = 0;
    EACH_PIECE (piece, scene) {
        assert_ok(fray_scene_piece_mesh(scene, piece->id, &mesh, &error));
        for (size_t i = 0; i < mesh.triangles.count; i++)
            count += mesh.triangles.items[i].is_hidden ? 0 : 3;
    }
    fray_solid_mesh_free(&mesh);
    return count;
}

static int draw_calls(Host *host) {
    host_run(host, "input player fire=0\nplace player 0 0 0\naim player 0 1.65 -9\ntick 1\nscreenshot %s 320 180",
             scratch("street.png").text);
    return host->draw_calls;
}

// FRAC-11
TEST(rubble_is_baked_into_the_tiles_and_adds_almost_no_draw_calls) {
    Host *host = watching("sandbox street");
    FrayRandom random = {1};
    int clean = draw_calls(host), rockets = rounds(16, 200);
    for (int i = 0; i < rockets; i++) {
        float z = fray_random_float(&random, -38, -5), y = fray_random_float(&random, 1, 6);
        host_run(host, "place player 0 0 %g\naim player %d %g %g\ninput player fire=1\ntick 36", z, i % 2 ? 7 : -7, y,
                 z + fray_random_float(&random, -5, 5));
        assert_true(i != 8 || drawn_vertices(MOVING_BATCH, MOVING_BATCH + 1) > 0);
    }
    host_run(host, "input player fire=0\ntick 1500");
    FrayTally tally = check_tally(host->sandbox->world.scene);
    assert_true(tally.shards > 15 * rockets && tally.moving == 0 &&
                drawn_vertices(MOVING_BATCH, MOVING_BATCH + 1) == 0);
    assert_int_equal(drawn_vertices(0, BATCHES), visible_vertices(host->sandbox->world.scene));
    int ruined = draw_calls(host);
    print_message("draw calls: %d clean, %d after %d rockets\n", clean, ruined, rockets);
    assert_true(ruined * 2 <= clean * 3);
    stop_watching(host);
}

/// Those of the glass's vertices whose place in the picture of cracks is near some paint.
static int cracked_vertices(bool moving) {
    const SolidView *view = client.view->solids;
    const Image *image = &view->cracks.image;
    int count = 0;
    for (size_t i = 0; i < view->batches[GLASS_BATCH].vertices.count; i++) {
        const SolidVertex *vertex = &view->batches[GLASS_BATCH].vertices.items[i];
        int x = vertex->crack[0] * image->side / UINT16_MAX, y = vertex->crack[1] * image->side / UINT16_MAX, paint = 0;
        for (int near = 0; x > 9 && y > 9 && near < 19 * 19; near++)
            paint += image->pixels[(y - 9 + near / 19) * image->side + x - 9 + near % 19];
        count += paint > 0 && (vertex->pose != 0) == moving;
    }
    return count;
}

// FRAC-GLASS-1, FRAC-GLASS-2
TEST(a_round_paints_cracks_on_its_own_pane_and_the_shards_show_them) {
    Host *host = watching(
        "sandbox flat\nsolid box glass -1 0 -4.02 1 3 -4\nsolid box glass 3 0 -4.02 5 3 -4\nhold player rifle");
    assert_int_equal(cracked_vertices(false), 0);
    host_run(host, "aim player 0 2 -4\ninput player fire=1\ntick 1\ninput player fire=0\ntick 20");
    const SolidBatch *glass = &client.view->solids->batches[GLASS_BATCH];
    for (size_t i = 0; i < glass->vertices.count; i++)
        assert_true(glass->vertices.items[i].point.x < 2 || glass->vertices.items[i].crack[0] == 0);
    assert_true(cracked_vertices(false) > 0);
    host_run(host, "input player fire=1\ntick 20");
    assert_true(cracked_vertices(false) == 0 && cracked_vertices(true) > 0);
    stop_watching(host);
}

static int particles_of(SpriteShape shape, Colour colour) {
    const Particles *particles = &client.view->particles;
    int count = 0;
    for (int i = 0; i < particles->count; i++)
        count += particles->items[i].spray->shape == shape && (!colour || particles->items[i].colour == colour);
    return count;
}

// FRAC-STONE, FRAC-METAL, FRAC-GLASS-1: dust and grit, sparks, and slivers.
TEST(each_material_is_seen_and_heard_to_break) {
    static const struct {
        const char *material;
        SpriteShape shapes[2];
    } rows[] = {{"stone", {SPRITE_DUST, SPRITE_CRUMB}},
                {"wood", {SPRITE_PUFF, SPRITE_CRUMB}},
                {"metal", {SPRITE_GLEAM, SPRITE_GLEAM}},
                {"glass", {SPRITE_SHARD, SPRITE_SHARD}}};
    static int16_t pairs[SAMPLE_HZ];
    for (int i = 0; i < COUNT_OF(rows); i++) {
        Host *host = watching("sandbox flat");
        host_run(host, "solid box %s -2 0 -6.05 2 3 -6", rows[i].material);
        blast(host->sandbox->world.scene, v3(0, 1.5f, -6), 1); // With no explosion to see or hear.
        assert_ok(host_flush(host, &error));
        assert_true(particles_of(rows[i].shapes[0], 0) > 0 && particles_of(rows[i].shapes[1], 0) > 0);
        for (int half_second = 0; half_second < 2; half_second++) { // It breaks, and then the pieces land.
            int peak = 0;
            audio_render(client.audio, pairs, SAMPLE_HZ / 2);
            for (int s = 0; s < SAMPLE_HZ; s++)
                peak = max_int(peak, abs(pairs[s]));
            assert_true(peak > 300);
            audio_stop(client.audio, 0);
            host_run(host, "tick 90");
        }
        stop_watching(host);
    }
}

TEST(the_same_shots_give_the_same_street_watched_or_not_with_any_workers) {
    const char *shots = "aim player 6.6 2 -10\ninput player fire=1 forward=0.3\ntick 130\nhold player rifle\ntick 60";
    Host *seen = watching("set workers 3\nsandbox street seed=4"),
         *unseen = host_running("set workers 0\nsandbox street seed=4\ntick 2");
    uint64_t before = sandbox_hash(seen->sandbox);
    host_run(seen, "%s", shots);
    host_run(unseen, "%s", shots);
    assert_true(sandbox_hash(seen->sandbox) == sandbox_hash(unseen->sandbox) && sandbox_hash(seen->sandbox) != before);
    host_run(seen, "arena flat bots=0\ntick 1\nsandbox flat\ntick 1");
    assert_true(client.sandbox_stage && !client.stage);
    host_end(unseen);
    stop_watching(seen);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_street_has_what_it_should_and_all_of_it_stands),
        cmocka_unit_test(rubble_is_baked_into_the_tiles_and_adds_almost_no_draw_calls),
        cmocka_unit_test(a_round_paints_cracks_on_its_own_pane_and_the_shards_show_them),
        cmocka_unit_test(each_material_is_seen_and_heard_to_break),
        cmocka_unit_test(the_same_shots_give_the_same_street_watched_or_not_with_any_workers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
