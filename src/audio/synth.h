// Sounds made from recipes: a few voices, each a swept wave under an envelope.
#pragma once

#include "base/memory.h"

enum { SAMPLE_HZ = 44100, MAX_VOICES = 6 };

typedef enum Wave {
    WAVE_SINE,
    WAVE_BELL,   ///< A sine with overtones that die first.
    WAVE_BUZZ,   ///< A mellow sawtooth.
    WAVE_RUMBLE, ///< Noise below the pitch.
    WAVE_HISS,   ///< Noise round the pitch.
} Wave;

typedef struct Voice {
    Wave wave;
    float gain;
    float length_s;
    float from_hz, to_hz;
    float start_s;
    float swell;     ///< The share of its length spent growing. It then dies away.
    float wobble_hz; ///< Of its loudness.
} Voice;

typedef struct Recipe {
    float loud_m; ///< It is at full volume this near.
    Voice voices[MAX_VOICES];
} Recipe;

typedef FRAY_LIST(int16_t) Samples;

/// Mono, at SAMPLE_HZ. False if out of memory.
bool synth_render(const Recipe *recipe, Samples *samples);
