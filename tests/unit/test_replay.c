#include "support.h"

#include "server/replica/playback.h"

static uint64_t terrain_hash(const Host *host) {
    return fray_grid_hash(world_terrain(&host->arena->world));
}

TEST(a_recording_shows_the_match_at_any_moment_in_any_order) {
    FrayPath path = scratch("match.replay");
    Host *host = host_running("arena generated bots=16\ntick 600\nrecord %s", path.text);
    uint64_t hashes[4];
    Vec3 places[4];
    for (int i = 0; i < 4; i++) {
        host_run(host, i == 2 ? "arena flat bots=4 mode=tdm\nblast 50 6 50 9\ntick 1198" : "tick 1200");
        hashes[i] = terrain_hash(host);
        places[i] = player_named(host->arena, "Purl")->mover.position;
    }
    host_end(host);
    host = host_running("replay %s", path.text);
    const int order[] = {1, 0, 3, 2}, rounds_at[] = {601, 1201, 1800, 2400};
    for (int i = 0; i < 4; i++) {
        assert_ok(playback_seek(host->playback, rounds_at[order[i]], &error));
        assert_true(terrain_hash(host) == hashes[order[i]]);
        assert_true(v3_distance(player_named(host->arena, "Purl")->mover.position, places[order[i]]) < 0.05f);
    }
    host_run(host, "seek 0\ntick 2400");
    assert_true(terrain_hash(host) == hashes[1]);
    host_run(host, "tick 3000\nnet\nexpect repairs == 0\nexpect checks > 1000");
    assert_true(playback_has_ended(host->playback) && terrain_hash(host) == hashes[3]);
    host_end(host);
}

static Host *playing(const FrayBytes *file, size_t size, bool *opened) {
    FrayPath path = scratch("changed.replay");
    assert_ok(fray_file_write(path.text, file->items, size, &error));
    Host *host = host_running("# nothing yet");
    *opened = host_play_back(host, path.text, &error);
    return host;
}

TEST(one_of_version_1_plays_whole_and_one_cut_short_plays_what_it_has) {
    FrayBytes file;
    bool opened;
    assert_ok(fray_file_read("tests/samples/replay-v1.replay", 1 << 20, &file, &error));
    Host *host = playing(&file, file.count, &opened);
    host_run(host,
             "tick 2000\nstats\nexpect terrain_hash == f0571f1f253f4a4a\nexpect frags == 9\nnet\nexpect repairs == 0");
    host_end(host);

    host = playing(&file, file.count * 3 / 4 + 1, &opened);
    assert_ok(opened);
    host_run(host, "tick 2000\nstats\nexpect tick > 1900\nexpect tick < 2600\nnet\nexpect repairs == 0");
    assert_true(host->playback->is_cut_short);
    host_end(host);

    host_end(playing(&file, 3000, &opened));
    assert_refused(opened, "it is cut off before its map is whole");
    file.items[file.count / 2] ^= 1;
    host_end(playing(&file, file.count, &opened));
    assert_refused(opened, "is damaged");
    file.items[8] = 2;
    host_end(playing(&file, file.count, &opened));
    assert_refused(opened, "format version 2");
    fray_bytes_free(&file);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_recording_shows_the_match_at_any_moment_in_any_order),
        cmocka_unit_test(one_of_version_1_plays_whole_and_one_cut_short_plays_what_it_has),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
