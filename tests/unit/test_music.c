// The scores, the player's songs, and the order and loudness that they are heard in.
#include "support.h"

#include "client/music/jukebox.h"
#include "client/sounds.h"

#define TONE "tests/samples/tone.ogg" ///< 4 s at 440 Hz and half of full scale: mono, sampled at 8 kHz.

static Jukebox jukebox;
static Audio *audio;
static FrayError notice;

static void take_note(void *context, const char *sentence) {
    fray_error_set(context, "%s", sentence);
}

static int open_jukebox(void **state) {
    (void)state;
    *notice.message = '\0';
    jukebox_init(&jukebox, 1, (FrayNotes){take_note, &notice});
    assert_ok(audio = audio_open(AUDIO_MEMORY, sound_recipes, SOUNDS, &error));
    return 0;
}

static int close_jukebox(void **state) {
    (void)state;
    jukebox_free(&jukebox);
    audio_close(audio);
    return 0;
}

/// A frame of at most a second. Gives the peak of its second half, as a share of the most.
static float listen_for(MusicLevel level, float seconds) {
    static int16_t pairs[2 * SAMPLE_HZ];
    int frames = (int)(seconds * SAMPLE_HZ), peak = 0;
    jukebox_advance(&jukebox, audio, level, seconds);
    audio_render(audio, pairs, frames);
    for (int i = frames; i < 2 * frames; i++)
        peak = max_int(peak, abs(pairs[i]));
    return (float)peak / INT16_MAX;
}

static void start_next(MusicLevel level) {
    while (!jukebox_ready_next(&jukebox, 0)) {
    }
    jukebox_advance(&jukebox, audio, level, 0);
}

static int crossings(const Track *track, int from, int to) {
    int count = 0;
    for (size_t i = (size_t)from; i < (size_t)to; i++)
        count += track->pairs[2 * i] < 0 && track->pairs[2 * i + 2] >= 0;
    return count;
}

TEST(every_score_lasts_a_minute_or_two_and_is_loud_in_stereo_without_clipping) {
    for (const Score *score = music_scores; score < music_scores + SCORES; score++) {
        Track track;
        double middle = 0, side = 0;
        assert_ok(track_open_score(&track, score, &error));
        assert_in_range(track.frames, 60 * SAMPLE_HZ, 120 * SAMPLE_HZ);
        while (!track_is_ready(&track) && track.ready_frames < rounds(16, 120) * SAMPLE_HZ)
            assert_ok(track_work(&track, &error));
        for (const int16_t *pair = track.pairs; pair < track.pairs + 2 * (size_t)track.ready_frames; pair += 2) {
            assert_true(abs(pair[0]) < 30000 && abs(pair[1]) < 30000);
            middle += pow((pair[0] + pair[1]) / 2.0, 2);
            side += pow((pair[0] - pair[1]) / 2.0, 2);
        }
        assert_in_range((int)sqrt(middle / track.ready_frames), 1500, 7000);
        assert_true(side > middle / 500 && side < middle);
        track_free(&track);
    }
}

TEST(a_note_is_in_tune_and_a_slip_in_a_score_is_named) {
    Score score = {"Test",
                   57,
                   MAJOR,
                   60,
                   2,
                   .seats = {{ROUND_BASS, 0, 0.3f, 0, 0}},
                   .sections = {{"11", .melody = "1- 5-"}},
                   .form = {{0, 1 << LEAD, 0}}};
    Track track;
    assert_ok(track_open_score(&track, &score, &error));
    while (!track_is_ready(&track))
        assert_ok(track_work(&track, &error));
    assert_in_range(crossings(&track, SAMPLE_HZ / 2, 3 * SAMPLE_HZ / 2), 219, 221);
    assert_in_range(crossings(&track, 5 * SAMPLE_HZ / 2, 7 * SAMPLE_HZ / 2), 329, 331);
    track_free(&track);
    score.sections[0].melody = "1- 5";
    assert_refused(track_open_score(&track, &score, &error), "Test, section 1: the bars of \"1- 5\" differ");
    score.sections[0].melody = "19";
    assert_refused(track_open_score(&track, &score, &error), "'9' is not one of");
}

// PRES-3
TEST(the_theme_is_followed_by_all_the_rest_in_a_new_order_each_time) {
    int orders[2][SCORES];
    assert_ok(jukebox_add(&jukebox, TONE, false, &error) && jukebox_add(&jukebox, TONE, false, &error));
    for (int round = 0; round < 2; round++) {
        unsigned heard = 1u << jukebox_choose(&jukebox);
        assert_int_equal(heard, 1 << THEME);
        for (int i = 0; i < SCORES; i++)
            heard |= 1u << (orders[round][i] = jukebox_choose(&jukebox));
        assert_int_equal(heard, (2 << SCORES) - 1);
    }
    assert_memory_not_equal(orders[0], orders[1], sizeof orders[0]);
}

TEST(a_bad_song_is_named_and_skipped_and_a_cut_one_never_crashes) {
    FrayBytes file;
    FrayPath path = scratch("cut.ogg");
    Track track;
    assert_ok(fray_file_read(TONE, MAX_SONG_BYTES, &file, &error));
    for (size_t size = 0; size < file.count; size += 97) {
        assert_ok(fray_file_write(path.text, file.items, size, &error));
        bool is_well = track_open_song(&track, path.text, &error);
        while (is_well && !track_is_ready(&track))
            is_well = track_work(&track, &error);
        assert_true(!is_well || track.frames < 4 * track.hz);
        track_free(&track);
    }
    free(file.items);
    assert_ok(jukebox_add(&jukebox, TONE, true, &error) &&
              jukebox_add(&jukebox, scratch_file("bad.ogg", "no music").text, true, &error));
    start_next(MUSIC_FULL);
    assert_non_null(strstr(notice.message, "bad.ogg: it is not Ogg Vorbis"));
    assert_int_equal(jukebox.playing, SCORES);
    for (int i = 0; i < 3 * SCORES; i++)
        assert_int_not_equal(jukebox_choose(&jukebox), SCORES + 1);
}

// PRES-4
TEST(music_eases_behind_the_game_and_pauses_where_it_is) {
    assert_ok(jukebox_add(&jukebox, TONE, true, &error));
    start_next(MUSIC_FULL);
    float full = listen_for(MUSIC_FULL, 0.5f);
    assert_float_equal(full, 0.4, 0.05);
    assert_float_equal(listen_for(MUSIC_BEHIND, 0.5f) / full, 0.775, 0.03);
    assert_float_equal(listen_for(MUSIC_BEHIND, 0.5f) / full, 0.55, 0.03);
    assert_true(listen_for(MUSIC_PAUSED, 1) < 0.001f);
    assert_float_equal(audio_music_s(audio), 1.5, 0.05);
    assert_float_equal(listen_for(MUSIC_BEHIND, 0.5f) / full, 0.55, 0.03);
}

TEST(frames_a_second_apart_leave_no_gap_and_the_next_track_is_readied_from_30_s) {
    start_next(MUSIC_FULL);
    assert_ok(jukebox.playing == THEME && jukebox_add(&jukebox, TONE, true, &error));
    for (int second = 0; second < 33; second++) {
        assert_true(listen_for(MUSIC_FULL, 1) > 0.05f);
        assert_true(second == 30 || (jukebox.coming >= 0) == (second > 30));
    }
    for (int second = 0; second < 100 && jukebox.playing == THEME; second++)
        listen_for(MUSIC_FULL, 1);
    assert_int_equal(jukebox.playing, SCORES);
}

// PRES-5
TEST(music_and_effects_are_mixed_together_each_with_its_own_gain) {
    assert_ok(jukebox_add(&jukebox, TONE, true, &error));
    start_next(MUSIC_FULL);
    float music = listen_for(MUSIC_FULL, 0.2f);
    audio_play(audio, (Cue){.sound = SOUND_CRASH});
    assert_true(listen_for(MUSIC_FULL, 0.2f) > music + 0.1f);
    assert_true(listen_for(MUSIC_PAUSED, 0.2f) > 0.05f);
    audio_stop(audio, 0);
    audio_set_volume(audio, 0.5f);
    assert_float_equal(listen_for(MUSIC_FULL, 0.5f) / music, 0.25, 0.03);
}

#define WITH_JUKEBOX(test) cmocka_unit_test_setup_teardown(test, open_jukebox, close_jukebox)

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_score_lasts_a_minute_or_two_and_is_loud_in_stereo_without_clipping),
        cmocka_unit_test(a_note_is_in_tune_and_a_slip_in_a_score_is_named),
        WITH_JUKEBOX(the_theme_is_followed_by_all_the_rest_in_a_new_order_each_time),
        WITH_JUKEBOX(a_bad_song_is_named_and_skipped_and_a_cut_one_never_crashes),
        WITH_JUKEBOX(music_eases_behind_the_game_and_pauses_where_it_is),
        WITH_JUKEBOX(frames_a_second_apart_leave_no_gap_and_the_next_track_is_readied_from_30_s),
        WITH_JUKEBOX(music_and_effects_are_mixed_together_each_with_its_own_gain),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
