// Plays the theme, then all the rest shuffled, and so on, readying each track while the last one plays.
#pragma once

#include "audio/audio.h"
#include "base/file.h"
#include "base/random.h"
#include "client/music/scores.h"

enum { MAX_SONGS = 200, MAX_TUNES = SCORES + MAX_SONGS };

typedef enum MusicLevel { MUSIC_PAUSED, MUSIC_BEHIND, MUSIC_FULL } MusicLevel;

typedef struct Song {
    FrayPath path;
    bool is_bad;
} Song;

/// A tune is a place among the scores, and past them among the songs.
typedef struct Jukebox {
    FRAY_LIST(Song) songs;
    int queue[MAX_TUNES]; ///< The rest of this shuffle, from its end.
    int queued;
    FrayRandom random;
    FrayNotes notes;
    Track next;
    int playing, coming; ///< -1 for none.
    float length_s;      ///< Of what is playing.
    float loudness;      ///< 0 until it first plays.
} Jukebox;

/// The notes hear of songs that will not play.
void jukebox_init(Jukebox *jukebox, int seed, FrayNotes notes);
void jukebox_free(Jukebox *jukebox);

/// An .ogg file, which is not read until its turn. With `is_next`, that comes after what is already being readied.
bool jukebox_add(Jukebox *jukebox, const char *path, bool is_next, FrayError *error);

/// Moves on down the list, and gives the tune.
int jukebox_choose(Jukebox *jukebox);

/// Works on the next track for about this long, and at least one slice. True if it is ready.
bool jukebox_ready_next(Jukebox *jukebox, double budget_s);

/// Call it each frame.
void jukebox_advance(Jukebox *jukebox, Audio *audio, MusicLevel level, float seconds);
