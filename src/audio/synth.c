#include "audio/synth.h"

#include "base/random.h"

#define CLICK_GUARD_S 0.003f

typedef struct Oscillator {
    FrayRandom noise;
    float phase;
    float low, band; ///< A state-variable filter.
} Oscillator;

static float oscillate(Oscillator *oscillator, Wave wave, float hz, float age) {
    oscillator->phase = fmodf(oscillator->phase + TAU * hz / SAMPLE_HZ, 100 * TAU);
    float phase = oscillator->phase;
    if (wave == WAVE_SINE)
        return sinf(phase);
    if (wave == WAVE_BELL)
        return 0.7f * sinf(phase) + 0.3f * sinf(2 * phase) * expf(-5 * age) +
               0.2f * sinf(4.2f * phase) * expf(-12 * age);
    if (wave == WAVE_BUZZ)
        return 0.55f *
               (sinf(phase) + sinf(2 * phase) / 2 + sinf(3 * phase) / 3 + sinf(4 * phase) / 5 + sinf(5 * phase) / 8);
    float cutoff = min_float(TAU * hz / SAMPLE_HZ, 1), damping = wave == WAVE_HISS ? 0.5f : 1.2f;
    oscillator->low += cutoff * oscillator->band;
    oscillator->band +=
        cutoff * (fray_random_float(&oscillator->noise, -1, 1) - oscillator->low - damping * oscillator->band);
    // A narrow filter passes little of the noise, so make that up.
    return (wave == WAVE_HISS ? oscillator->band : oscillator->low) * sqrtf(damping / cutoff);
}

static float envelope(const Voice *voice, float age) {
    float seconds = age * voice->length_s;
    float fall = age > voice->swell ? (age - voice->swell) / (1 - voice->swell) : 0;
    float level = age < voice->swell ? smoothstep(0, voice->swell, age) : (1 - fall) * expf(-2.5f * fall);
    float wobble = 0.65f + 0.35f * cosf(TAU * voice->wobble_hz * seconds);
    return level * wobble * saturate(min_float(seconds, voice->length_s - seconds) / CLICK_GUARD_S);
}

bool synth_render(const Recipe *recipe, Samples *samples) {
    int length = 1;
    for (const Voice *voice = recipe->voices; voice < recipe->voices + MAX_VOICES; voice++)
        length = max_int(length, (int)((voice->start_s + voice->length_s) * SAMPLE_HZ) + 1);
    samples->count = 0;
    if (!fray_list_reserve(samples, length))
        return false;
    Oscillator oscillators[MAX_VOICES] = {0};
    for (int i = 0; i < MAX_VOICES; i++)
        oscillators[i].noise.state = (uint64_t)i;
    for (int at = 0; at < length; at++) {
        float sum = 0;
        for (int i = 0; i < MAX_VOICES && recipe->voices[i].gain > 0; i++) {
            const Voice *voice = &recipe->voices[i];
            float age = ((float)at / SAMPLE_HZ - voice->start_s) / voice->length_s;
            if (age >= 0 && age < 1)
                sum += voice->gain * envelope(voice, age) *
                       oscillate(&oscillators[i], voice->wave,
                                 voice->from_hz * powf(voice->to_hz / voice->from_hz, age), age);
        }
        samples->items[samples->count++] = (int16_t)(tanhf(sum) * 30000);
    }
    return true;
}
