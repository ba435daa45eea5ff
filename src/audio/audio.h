// Sound in three dimensions. Every call but audio_open takes NULL for silence.
#pragma once

#include "audio/track.h"
#include "base/maths.h"

typedef struct Audio Audio;

typedef enum AudioOutput { AUDIO_SPEAKERS, AUDIO_MEMORY } AudioOutput;

/// Sounds are then known by their place among the recipes, which are borrowed. Each is rendered when first played.
Audio *audio_open(AudioOutput output, const Recipe *recipes, int count, FrayError *error);
void audio_close(Audio *audio);

/// Renders one more sound ahead of need. True if none was left.
bool audio_prepare(Audio *audio);

/// Of effects and music alike.
void audio_set_volume(Audio *audio, float volume);
void audio_listen(Audio *audio, Vec3 position, float yaw, float pitch);

typedef struct Cue {
    int sound;
    const Vec3 *position; ///< NULL for the listener's own head.
    float gain, pitch;    ///< 0 for 1.
    int tag;              ///< If not 0, for audio_stop.
} Cue;

/// With every channel busy, the faintest gives way.
void audio_play(Audio *audio, Cue cue);

/// Stops the sounds with a tag; with 0, all of them.
void audio_stop(Audio *audio, int tag);

/// Takes the place of any other. The mixer copies it whole, so no stall of the game can leave a gap in it.
void audio_play_music(Audio *audio, const Track *track);

/// At a gain of 0 it is paused.
void audio_set_music_gain(Audio *audio, float gain);

/// How far into the music it is; below 0 if there is none, or it has ended.
float audio_music_s(const Audio *audio);

/// For AUDIO_MEMORY, which a browser lacks: mixes the next `count` pairs of left and right.
void audio_render(Audio *audio, int16_t *pairs, int count);
