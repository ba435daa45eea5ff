// Plays a score's notes, and mixes them with an echo and a hall.
#include "audio/track.h"

#include "base/maths.h"

#include <string.h>

#define KNEE 0.7f     ///< Louder than this is squeezed,
#define CEILING 0.96f ///< and never reaches this.
#define FADE_S 1.5f
#define DRIFT_SHARE (TAU * 25 / SAMPLE_HZ)
#define HUM 1e-12f ///< Keeps what dies away from becoming denormal, which is slow.

enum { MAX_TONES = 64, HALL_LINES = 8, HALL_FRAMES = 4096, ECHO_FRAMES = 32768 };

/// Primes, so that their echoes seldom fall together.
static const int hall_delays[HALL_LINES] = {887, 1201, 1559, 1877, 2273, 2689, 3163, 3733};

struct Band {
    const Score *score;
    Notes notes;
    size_t next_note;
    int at, frames;
    Tone tones[MAX_TONES];
    int tone_count;
    float hall[HALL_FRAMES][HALL_LINES], damped[HALL_LINES];
    float echoes[ECHO_FRAMES][2], dulled;
    float drift[2]; ///< What is too low to hear, and would only use up headroom.
};

typedef struct Mix {
    float left[BLOCK], right[BLOCK], to_echo[BLOCK], to_hall[BLOCK];
} Mix;

Band *band_create(const Score *score, int *frames, FrayError *error) {
    Band *band = FRAY_NEW(Band, error);
    if (!band || !score_write_out(score, &band->notes, &band->frames, error)) {
        band_destroy(band);
        return NULL;
    }
    band->score = score;
    *frames = band->frames -= band->frames % BLOCK;
    return band;
}

void band_destroy(Band *band) {
    if (band)
        free(band->notes.items);
    free(band);
}

static void mix_tones(Band *band, Mix *mix) {
    for (; band->next_note < band->notes.count && band->notes.items[band->next_note].start < band->at + BLOCK;
         band->next_note++)
        if (band->tone_count < MAX_TONES)
            band->tones[band->tone_count++] = (Tone){.note = band->notes.items[band->next_note]};
    for (int t = band->tone_count - 1; t >= 0; t--) {
        Tone *tone = &band->tones[t];
        float out[BLOCK], left = sqrtf(1 - tone->note.pan), right = sqrtf(1 + tone->note.pan);
        float echo = tone->note.echo, wetness = tone_wetness(tone);
        bool lasts = tone_play(tone, out);
        for (int i = 0; i < BLOCK; i++) {
            mix->left[i] += left * out[i];
            mix->right[i] += right * out[i];
            mix->to_echo[i] += echo * out[i];
            mix->to_hall[i] += wetness * out[i];
        }
        if (!lasts && t != --band->tone_count)
            *tone = band->tones[band->tone_count];
    }
}

/// Three quarters of a beat late, or a whole one if the beat swings, from one side and then the other.
static void add_echo(Band *band, Mix *mix) {
    float beats = band->score->swing > 0 ? 1 : 0.75f;
    int delay = min_int((int)(beats * 60 / band->score->beats_a_minute * SAMPLE_HZ), ECHO_FRAMES - 1);
    for (int i = 0; i < BLOCK; i++) {
        const float *heard = band->echoes[(unsigned)(band->at + i - delay) % ECHO_FRAMES];
        float *sent = band->echoes[(unsigned)(band->at + i) % ECHO_FRAMES];
        band->dulled = lerp(band->dulled, mix->to_echo[i] + 0.5f * heard[1] + HUM, 0.35f);
        sent[0] = band->dulled;
        sent[1] = 0.7f * heard[0];
        mix->left[i] += heard[0];
        mix->right[i] += heard[1];
    }
}

/// Delay lines that feed one another through a Householder reflection, which loses nothing and favours none.
static void add_hall(Band *band, Mix *mix) {
    float wet = band->score->hall * 0.25f, lasting = 0.7f + 0.2f * band->score->hall, damped[HALL_LINES];
    memcpy(damped, band->damped, sizeof damped);
    for (int i = 0; i < BLOCK; i++) {
        unsigned at = (unsigned)(band->at + i);
        float sum = 0;
        for (int line = 0; line < HALL_LINES; line++) {
            damped[line] =
                lerp(damped[line], band->hall[(at - (unsigned)hall_delays[line]) % HALL_FRAMES][line], 0.55f);
            sum += damped[line];
        }
        float shared = mix->to_hall[i] + HUM - lasting * sum * 2 / HALL_LINES;
        for (int line = 0; line < HALL_LINES; line++)
            band->hall[at % HALL_FRAMES][line] = lasting * damped[(line + 3) % HALL_LINES] + shared;
        mix->left[i] += wet * (damped[0] - damped[2] + damped[5] - damped[7]);
        mix->right[i] += wet * (damped[1] - damped[3] + damped[4] - damped[6]);
    }
    memcpy(band->damped, damped, sizeof damped);
}

static int16_t limited(float sample) {
    float over = fabsf(sample) - KNEE;
    if (over > 0)
        sample = copysignf(KNEE + over / (1 + over / (CEILING - KNEE)), sample);
    return (int16_t)(sample * INT16_MAX);
}

void band_play(Band *band, int16_t *pairs, int frames) {
    for (int end = band->at + frames; band->at < end; band->at += BLOCK) {
        Mix mix = {0};
        float fade = smoothstep(0, FADE_S * SAMPLE_HZ, (float)(band->frames - band->at - BLOCK));
        mix_tones(band, &mix);
        add_echo(band, &mix);
        add_hall(band, &mix);
        for (int i = 0; i < BLOCK; i++) {
            band->drift[0] = lerp(band->drift[0], mix.left[i] + HUM, DRIFT_SHARE);
            band->drift[1] = lerp(band->drift[1], mix.right[i] + HUM, DRIFT_SHARE);
            *pairs++ = limited(fade * (mix.left[i] - band->drift[0]));
            *pairs++ = limited(fade * (mix.right[i] - band->drift[1]));
        }
    }
}
