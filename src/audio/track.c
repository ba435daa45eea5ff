#include "audio/track.h"

#include "base/file.h"
#include "base/maths.h"

#define STB_VORBIS_HEADER_ONLY
#include <stb_vorbis.h>

enum { SLICE_FRAMES = 32 * BLOCK, LOWEST_HZ = 8000, HIGHEST_HZ = 48000 };

static bool make_room(Track *track, FrayError *error) {
    track->pairs = malloc((size_t)track->frames * 2 * sizeof(int16_t));
    return track->pairs || fray_fail_memory(error);
}

bool track_open_score(Track *track, const Score *score, FrayError *error) {
    *track = (Track){.hz = SAMPLE_HZ};
    if ((track->band = band_create(score, &track->frames, error)) && make_room(track, error))
        return true;
    track_free(track);
    return false;
}

static bool open_decoder(Track *track, FrayError *error) {
    if (track->file.count > 0)
        track->decoder = stb_vorbis_open_memory(track->file.items, (int)track->file.count, NULL, NULL);
    if (!track->decoder)
        return fray_fail(error, "it is not Ogg Vorbis, or its start is damaged");
    unsigned hz = stb_vorbis_get_info(track->decoder).sample_rate;
    unsigned frames = stb_vorbis_stream_length_in_samples(track->decoder);
    if (hz < LOWEST_HZ || hz > HIGHEST_HZ)
        return fray_fail(error, "it is sampled at %u Hz, and music may be from %d to %d", hz, LOWEST_HZ, HIGHEST_HZ);
    if (frames < hz)
        return fray_fail(error, "it is cut off, or less than a second long");
    if (frames > hz * 60 * MAX_SONG_MINUTES)
        return fray_fail(error, "it is more than %d minutes long", MAX_SONG_MINUTES);
    track->hz = (int)hz;
    track->frames = (int)frames;
    return true;
}

bool track_open_song(Track *track, const char *path, FrayError *error) {
    *track = (Track){0};
    if (!fray_file_read(path, MAX_SONG_BYTES, &track->file, error))
        return false;
    if (open_decoder(track, error) && make_room(track, error))
        return true;
    track_free(track);
    return fray_fail_at(error, "%s", path);
}

void track_free(Track *track) {
    band_destroy(track->band);
    stb_vorbis_close(track->decoder);
    free(track->file.items);
    free(track->pairs);
    *track = (Track){0};
}

bool track_work(Track *track, FrayError *error) {
    int count = min_int(track->frames - track->ready_frames, SLICE_FRAMES);
    int16_t *pairs = track->pairs + 2 * (size_t)track->ready_frames;
    if (count == 0)
        return true;
    if (track->band)
        band_play(track->band, pairs, count);
    else
        count = stb_vorbis_get_samples_short_interleaved(track->decoder, 2, pairs, 2 * count);
    track->ready_frames += count;
    // A stream that was cut from a longer one ends a little before it says.
    if (count == 0 && track->frames - track->ready_frames < track->hz / 2)
        track->frames = track->ready_frames;
    return count > 0 || track_is_ready(track) ||
           fray_fail(error, "it is damaged %d s in", track->ready_frames / track->hz);
}
