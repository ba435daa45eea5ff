#include "client/music/jukebox.h"

#include "base/system.h"

#include <string.h>

#define BEHIND_SHARE 0.55f
#define EASING_S 1.0f
#define FULL_GAIN 0.8f ///< Leaves the effects room.
#define READYING_FROM_S 30.0f
#define SLICE_S 0.002
#define SLOW_FRAME_SHARE 0.04 ///< Where frames are few, 2 ms of each would not finish a track in time.
#define LONGEST_SLICE_S 0.02

void jukebox_init(Jukebox *jukebox, int seed, FrayNotes notes) {
    *jukebox = (Jukebox){.random = {(uint64_t)seed}, .notes = notes, .playing = -1, .coming = -1};
}

void jukebox_free(Jukebox *jukebox) {
    track_free(&jukebox->next);
    fray_list_free(&jukebox->songs);
}

bool jukebox_add(Jukebox *jukebox, const char *path, bool is_next, FrayError *error) {
    Song song = {0};
    size_t at = 0;
    while (at < jukebox->songs.count && strcmp(jukebox->songs.items[at].path.text, path) != 0)
        at++;
    if (at == MAX_SONGS)
        return fray_fail(error, "%s: the list is full, with %d songs", path, MAX_SONGS);
    if (at == jukebox->songs.count &&
        !(fray_path_format(&song.path, "%s", path) && fray_list_push(&jukebox->songs, song)))
        return fray_fail_memory(error);
    jukebox->songs.items[at].is_bad = false;
    if (!is_next)
        return true;
    int tune = SCORES + (int)at, kept = 0;
    for (int i = 0; i < jukebox->queued; i++)
        if (jukebox->queue[i] != tune)
            jukebox->queue[kept++] = jukebox->queue[i];
    jukebox->queue[kept] = tune;
    jukebox->queued = kept + 1;
    return true;
}

int jukebox_choose(Jukebox *jukebox) {
    if (jukebox->queued > 0)
        return jukebox->queue[--jukebox->queued];
    for (int tune = THEME + 1; tune < SCORES + (int)jukebox->songs.count; tune++) {
        if (tune >= SCORES && jukebox->songs.items[tune - SCORES].is_bad)
            continue;
        int at = fray_random_int(&jukebox->random, 0, jukebox->queued);
        jukebox->queue[jukebox->queued++] = jukebox->queue[at];
        jukebox->queue[at] = tune;
    }
    return THEME;
}

static bool work(Jukebox *jukebox, FrayError *error) {
    if (jukebox->coming < 0)
        jukebox->coming = jukebox_choose(jukebox);
    int tune = jukebox->coming;
    const char *name = tune < SCORES ? music_scores[tune].title : jukebox->songs.items[tune - SCORES].path.text;
    if (jukebox->next.pairs)
        return track_work(&jukebox->next, error) || fray_fail_at(error, "%s", name);
    return tune < SCORES ? track_open_score(&jukebox->next, &music_scores[tune], error)
                         : track_open_song(&jukebox->next, name, error);
}

static void forget_next(Jukebox *jukebox) {
    track_free(&jukebox->next);
    jukebox->coming = -1;
}

bool jukebox_ready_next(Jukebox *jukebox, double budget_s) {
    double until_s = fray_clock_s() + budget_s;
    FrayError error;
    while (!track_is_ready(&jukebox->next)) {
        if (!work(jukebox, &error)) {
            fray_note(&jukebox->notes, "A track is skipped. %s", error.message);
            if (jukebox->coming >= SCORES)
                jukebox->songs.items[jukebox->coming - SCORES].is_bad = true;
            forget_next(jukebox);
        }
        if (fray_clock_s() >= until_s)
            break;
    }
    return track_is_ready(&jukebox->next);
}

void jukebox_advance(Jukebox *jukebox, Audio *audio, MusicLevel level, float seconds) {
    if (!audio || level == MUSIC_PAUSED) {
        audio_set_music_gain(audio, 0);
        return;
    }
    float wanted = level == MUSIC_FULL ? 1 : BEHIND_SHARE, most = seconds * (1 - BEHIND_SHARE) / EASING_S;
    jukebox->loudness =
        jukebox->loudness > 0 ? clamp(wanted, jukebox->loudness - most, jukebox->loudness + most) : wanted;
    audio_set_music_gain(audio, FULL_GAIN * jukebox->loudness);
    float at_s = audio_music_s(audio);
    if (at_s >= 0 && at_s < min_float(READYING_FROM_S, jukebox->length_s / 2))
        return;
    if (jukebox_ready_next(jukebox, fmin(fmax(SLICE_S, SLOW_FRAME_SHARE * seconds), LONGEST_SLICE_S)) && at_s < 0) {
        audio_play_music(audio, &jukebox->next);
        jukebox->playing = jukebox->coming;
        jukebox->length_s = (float)jukebox->next.frames / (float)jukebox->next.hz;
        forget_next(jukebox);
    }
}
