// The field, and what is seen and heard of creatures, short of the graphics driver.
#include "creatures.h"

#include "client/client.h"

static Client client;

static Host *watching(const char *script) {
    Host *host = host_running("%s", script);
    client_init(&client, host);
    client.audio = audio_open(AUDIO_MEMORY, sound_recipes, SOUNDS, &error);
    assert_ok(client_open_stage(&client, &error));
    return host;
}

static void stop_watching(Host *host) {
    client_free(&client);
    host_end(host);
}

static void compose(void) {
    static const Input no_input;
    client_compose(&client, 1280, 720, &no_input);
}

// CRE-13
TEST(eight_rats_in_four_coats_wander_turn_sniff_and_idle_on_their_patch) {
    for (int seed = 0; seed < rounds(2, 30); seed++) {
        Host *host = host_running("sandbox field seed=%d\nstats\nexpect creatures == 8", seed);
        const Critters *critters = &host->sandbox->critters;
        unsigned states[8] = {0};
        for (int tick = 0; tick < 90 * TICK_HZ; tick++) {
            assert_ok(host_tick(host, &error));
            for (int i = 0; i < 8; i++) {
                states[i] |= 1u << critters->items[i].state;
                assert_true(v3_length(critters->items[i].figure->pose.position) < 3);
            }
        }
        for (int i = 0; i < 8; i++) {
            assert_int_equal(states[i], 1 << CRITTER_IDLE | 1 << CRITTER_SNIFF | 1 << CRITTER_WALK | 1 << CRITTER_TURN);
            for (int j = 0; j < 8; j++)
                assert_int_equal(fray_creature_info(critters->items[i].figure->creature)->variant ==
                                     fray_creature_info(critters->items[j].figure->creature)->variant,
                                 i % 4 == j % 4);
        }
        assert_true(fray_scene_tally(host->sandbox->world.scene).shards == 0 && !sandbox_has_pilot(host->sandbox));
        host_end(host);
    }
}

// CRE-7
TEST(skins_are_shared_and_meshed_again_only_for_a_wound) {
    Host *host = watching("sandbox field\nspawn rat still 0 0 0");
    const FigureView *view = client.view->figures;
    host_run(host, "camera 0 6 6 0 0 0");
    for (int frame = 0; frame < 30; frame++) {
        host_run(host, "tick 1");
        compose();
    }
    assert_true(view->meshings == 4 && view->crowd.bones.count == 9 * 16);
    host_run(host, "tap 0 1 0.05 0 0 0.05");
    for (int frame = 0; frame < 30; frame++) {
        host_run(host, "tick 1");
        compose();
    }
    assert_int_equal(view->meshings, 5);
    stop_watching(host);
}

// CRE-12, CRE-2
TEST(a_hit_is_heard_and_its_drops_stain_the_ground_as_the_gore_setting_says) {
    static const char *const gores[] = {"stuffing", "blood", "off"};
    static int16_t pairs[SAMPLE_HZ];
    for (int gore = 0; gore < COUNT_OF(gores); gore++) {
        Host *host = watching("sandbox flat\nspawn rat r 0 0 -2");
        const Spatter *spatter = &client.view->spatter;
        host_run(host, "set gore %s\ntick 1\ntap 0 1 -1.95 0 0 -1.95", gores[gore]);
        int peak = 0;
        audio_render(client.audio, pairs, SAMPLE_HZ / 2);
        for (int i = 0; i < SAMPLE_HZ; i++)
            peak = max_int(peak, abs(pairs[i]));
        assert_true(peak > 1000 && (spatter->droplet_count > 0) == (gore != FRAY_GORE_OFF) &&
                    spatter->stain_count == 0);
        host_run(host, "tick 120");
        assert_int_equal(spatter->stain_count, spatter->droplet_count);
        assert_int_equal((spatter->stains[0].colour >> 16 & 255) > 4 * (spatter->stains[0].colour >> 8 & 255),
                         gore == FRAY_GORE_BLOOD);
        stop_watching(host);
    }
}

// CITY-PPL-6
TEST(a_droplet_stains_a_wall_until_the_wall_goes) {
    static const Stuff stuff = {.weight = 1};
    Host *host = watching("sandbox flat\nsolid box stone -5 0 -10.4 5 5 -10");
    Spatter *spatter = &client.view->spatter;
    const Stain *stain = spatter->stains;
    spatter_throw(spatter, (Droplet){v3(0, 3, -9), v3(0, 0, -10), 0.1f, 0.2f, 0xffffffff, &stuff});
    host_run(host, "tick 60");
    assert_true(stain->radius_m > 0 && fabsf(stain->point.z + 10) < 0.01f && stain->normal.z > 0.99f);
    host_run(host, "blast 0 3 -10 1.2\ntick 60");
    assert_true(stain->radius_m == 0);
    stop_watching(host);
}

// CRE-16
TEST(the_overlay_counts_bakes_and_cache_hits) {
    Host *host = watching("sandbox field");
    compose();
    size_t plain = client.frame.quads.count;
    host_run(host, "set perf on\nset baked_poses on");
    for (int frame = 0; frame < 600; frame++) {
        host_run(host, "tick 1");
        compose();
    }
    FrayCacheStats stats = fray_pose_cache_stats(client.view->figures->cache);
    assert_true(client.frame.quads.count > plain + 50 && stats.bakes > 50 && stats.hits > 50);
    assert_true(client.view->figures->crowd.faces.count < 200000);
    stop_watching(host);
}

TEST(gibs_and_creatures_are_capped) {
    Host *host = host_running("sandbox flat");
    for (int i = 0; i < 300; i++)
        host_run(host, "spawn rat r%d %d 0 -9\nblast %d 0.1 -9.2 0.5", i, 2 * i, 2 * i);
    host_run(host, "stats\nexpect gibs > 256\ntick 300\nstats\nexpect gibs == 256");
    assert_refused(critters_add_rats(host->sandbox, FRAY_MAX_FIGURES, &error), "at most 4096");
    host_run(host, "blast 0 0.1 1 3\ntick 2");
    host_end(host);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(eight_rats_in_four_coats_wander_turn_sniff_and_idle_on_their_patch),
        cmocka_unit_test(skins_are_shared_and_meshed_again_only_for_a_wound),
        cmocka_unit_test(a_hit_is_heard_and_its_drops_stain_the_ground_as_the_gore_setting_says),
        cmocka_unit_test(a_droplet_stains_a_wall_until_the_wall_goes),
        cmocka_unit_test(the_overlay_counts_bakes_and_cache_hits),
        cmocka_unit_test(gibs_and_creatures_are_capped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
