// A piece of music, made ready a slice at a time: played from a score, or decoded from an Ogg Vorbis file.
#pragma once

#include "audio/score.h"

enum { MAX_SONG_BYTES = 32 << 20, MAX_SONG_MINUTES = 8 };

typedef struct Band Band;

typedef struct Track {
    int16_t *pairs; ///< Left and right.
    int hz;
    int frames, ready_frames;
    Band *band; ///< This, or the next two.
    FrayBytes file;
    struct stb_vorbis *decoder;
} Track;

/// A track that these refuse needs no freeing.
bool track_open_score(Track *track, const Score *score, FrayError *error);
bool track_open_song(Track *track, const char *path, FrayError *error);
void track_free(Track *track);

/// Readies about a twentieth of a second more, which takes well under a millisecond. False if the file is damaged.
bool track_work(Track *track, FrayError *error);

static inline bool track_is_ready(const Track *track) {
    return track->pairs && track->ready_frames == track->frames;
}

/// For a track's own use. `frames` is a whole number of blocks.
Band *band_create(const Score *score, int *frames, FrayError *error);
void band_destroy(Band *band);
void band_play(Band *band, int16_t *pairs, int frames);
