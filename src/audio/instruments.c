#include "audio/instruments.h"

#include "base/maths.h"

#define SILENT 0.004f
#define VIBRATO_HZ 5.3f

typedef struct Instrument Instrument;

/// `brightness` falls from 1 as the note ages.
typedef void Source(Tone *tone, const Instrument *instrument, float hz, float brightness, float out[BLOCK]);

struct Instrument {
    Source *source;
    float gain;
    float attack_s, decay_s, sustain, release_s;
    float dulling_s;    ///< How long its brightness lasts.
    float bright, dull; ///< FM: the depth. Saws and squares: the cutoff, in harmonics. Drums: the pitch in Hz.
    float ratio;        ///< Of the second oscillator's pitch to the first's.
    float vibrato, wetness;
    float noise, noise_hz; ///< Of a drum.
};

/// Of an angle in turns, from -4 upward. It is true to a thousandth, and several times as fast as sinf.
static inline float sine(float turns) {
    float x = 2 * (turns + 4 - (float)(int)(turns + 4)) - 1, arch = 4 * x * (fabsf(x) - 1);
    return arch + 0.225f * arch * (fabsf(arch) - 1);
}

static inline float wrapped(float turns) {
    return turns - (float)(int)turns;
}

/// A sawtooth whose drop is rounded over two frames, or its high harmonics would fold back as noise.
static inline float saw(float turns, float frames_a_turn) {
    float after = 1 - turns * frames_a_turn, before = 1 - (1 - turns) * frames_a_turn;
    after += fabsf(after); // Twice what is above zero, with no branch to stop the loop being vectorised.
    before += fabsf(before);
    return 2 * turns - 1 + 0.25f * (after * after - before * before);
}

static inline float white_noise(Tone *tone) {
    tone->noise = tone->noise * 1664525u + 1013904223u;
    return (float)(tone->noise >> 8) / (1 << 23) - 1;
}

/// Keeps what is below a pitch, or what is round it. It is stable at any pitch.
static void filter(Tone *tone, float hz, bool keeps_band, float samples[BLOCK]) {
    float g = tanf(PI * min_float(hz, 15000) / SAMPLE_HZ), a = 1 / (1 + g * (g + 1.1f)), b = g * a, c = g * b;
    float low = tone->low, band = tone->band;
    for (int i = 0; i < BLOCK; i++) {
        float next_band = ((2 * a - 1) * band + 2 * b * samples[i]) - 2 * b * low;
        float next_low = ((1 - 2 * c) * low + 2 * c * samples[i]) + 2 * b * band;
        samples[i] = 0.5f * (keeps_band ? band + next_band : low + next_low);
        band = next_band;
        low = next_low;
    }
    tone->low = low;
    tone->band = band;
}

static void move_on(Tone *tone, float step, float other_step) {
    tone->phases[0] = wrapped(tone->phases[0] + BLOCK * step);
    tone->phases[1] = wrapped(tone->phases[1] + BLOCK * other_step);
}

static void fm(Tone *tone, const Instrument *instrument, float hz, float brightness, float out[BLOCK]) {
    float step = hz / SAMPLE_HZ, other = step * instrument->ratio, first = tone->phases[0], second = tone->phases[1];
    float depth = lerp(instrument->dull, instrument->bright, brightness) / TAU;
    for (int i = 0; i < BLOCK; i++)
        out[i] = sine(first + (float)i * step + depth * sine(second + (float)i * other));
    move_on(tone, step, other);
}

/// The second saw is added, or to make a square, taken away.
static void two_saws(Tone *tone, float step, float other, float sign, float out[BLOCK]) {
    float first = tone->phases[0], second = tone->phases[1] + 0.4f, frames_a_turn = 1 / step;
    for (int i = 0; i < BLOCK; i++)
        out[i] = saw(wrapped(first + (float)i * step), frames_a_turn) +
                 sign * saw(wrapped(second + (float)i * other), frames_a_turn);
    move_on(tone, step, other);
}

static void saws(Tone *tone, const Instrument *instrument, float hz, float brightness, float out[BLOCK]) {
    two_saws(tone, hz / SAMPLE_HZ, hz * instrument->ratio / SAMPLE_HZ, 1, out);
    filter(tone, hz * lerp(instrument->dull, instrument->bright, brightness), false, out);
}

static void square(Tone *tone, const Instrument *instrument, float hz, float brightness, float out[BLOCK]) {
    two_saws(tone, hz / SAMPLE_HZ, hz / SAMPLE_HZ, -1, out);
    filter(tone, hz * lerp(instrument->dull, instrument->bright, brightness), false, out);
}

/// Karplus and Strong's: a burst of noise goes round a loop, and is smoothed each time. An all-pass filter tunes it.
static void string(Tone *tone, const Instrument *instrument, float hz, float brightness, float out[BLOCK]) {
    (void)brightness;
    float period = clamp(SAMPLE_HZ / hz - 0.5f, 4, LONGEST_STRING), smoothed = 0;
    int length = (int)(period - 0.2f);
    float spare = period - (float)length, tuning = (1 - spare) / (1 + spare);
    for (int i = 0; tone->age == 0 && i < length; i++) {
        smoothed = lerp(smoothed, white_noise(tone), 0.5f);
        tone->string[i] = 0.6f * sine((float)i / (float)length) +
                          instrument->bright * (0.5f * smoothed + 0.3f * sine(2 * (float)i / (float)length));
    }
    for (int i = 0; i < BLOCK; i++) {
        out[i] = tone->string[tone->place];
        float mean = 0.5f * (out[i] + tone->phases[0]);
        tone->low = tuning * (mean - tone->low) + tone->band;
        tone->band = mean;
        tone->phases[0] = out[i];
        tone->string[tone->place] = tone->low;
        tone->place = tone->place + 1 < length ? tone->place + 1 : 0;
    }
}

static void drum(Tone *tone, const Instrument *instrument, float hz, float brightness, float out[BLOCK]) {
    (void)hz;
    float step = lerp(instrument->dull, instrument->bright, brightness) / SAMPLE_HZ, skin = step > 0 ? 1 : 0;
    for (int i = 0; i < BLOCK; i++)
        out[i] = white_noise(tone);
    filter(tone, instrument->noise_hz, true, out);
    for (int i = 0; i < BLOCK; i++)
        out[i] = instrument->noise * out[i] + skin * sine(tone->phases[0] + (float)i * step);
    move_on(tone, step, 0);
}

const char drum_letters[] = "kscrtThozx";

// Source, gain; attack, decay, sustain, release; dulling, bright, dull, ratio; vibrato, wetness; noise and its pitch.
// clang-format off
static const Instrument instruments[INSTRUMENTS] = {
    [MUSIC_BOX] =      {fm,     1.00f, 0.001f, 0.60f, 0,     0.45f, 0.10f, 1.3f, 0.12f, 5,      0,      1,     0, 0},
    [MARIMBA] =        {fm,     1.30f, 0.001f, 0.22f, 0,     0.16f, 0.03f, 1.8f, 0.08f, 3,      0,      0.7f,  0, 0},
    [ELECTRIC_PIANO] = {fm,     0.90f, 0.002f, 1.00f, 0,     0.09f, 0.30f, 2.0f, 0.6f,  1,      0,      0.8f,  0, 0},
    [STEEL_PAN] =      {fm,     1.10f, 0.005f, 0.36f, 0,     0.22f, 0.12f, 1.9f, 0.5f,  2.01f,  0,      0.9f,  0, 0},
    [FLUTE] =          {fm,     0.80f, 0.035f, 0.40f, 0.8f,  0.07f, 0.06f, 1.2f, 0.55f, 1,      0.006f, 1,     0, 0},
    [ORGAN] =          {fm,     0.70f, 0.005f, 0.10f, 0.8f,  0.03f, 0.04f, 1.7f, 1.0f,  3,      0.003f, 0.7f,  0, 0},
    [GUITAR] =         {string, 1.50f, 0.001f, 0.70f, 0,     0.08f, 1,     1.6f, 0,     0,      0,      0.6f,  0, 0},
    [HARP] =           {string, 1.50f, 0.002f, 0.80f, 0,     0.40f, 1,     0.7f, 0,     0,      0,      1,     0, 0},
    [STRINGS] =        {saws,   0.70f, 0.220f, 1.00f, 0.9f,  0.22f, 0.50f, 4,    7,     1.006f, 0.002f, 1.2f,  0, 0},
    [BRASS] =          {saws,   0.80f, 0.025f, 0.30f, 0.75f, 0.06f, 0.18f, 9,    4,     1.003f, 0.004f, 0.9f,  0, 0},
    [REED] =           {square, 0.70f, 0.020f, 0.30f, 0.8f,  0.05f, 0.10f, 7,    4.5f,  1,      0.005f, 0.8f,  0, 0},
    [CHIP] =           {square, 0.65f, 0.002f, 0.15f, 0.6f,  0.03f, 0.15f, 16,   8,     1,      0.007f, 0.5f,  0, 0},
    [SAW_LEAD] =       {saws,   0.75f, 0.008f, 0.40f, 0.75f, 0.08f, 0.30f, 10,   5,     1.007f, 0.006f, 0.9f,  0, 0},
    [SAW_PLUCK] =      {saws,   1.10f, 0.002f, 0.18f, 0,     0.07f, 0.06f, 14,   2,     1.005f, 0,      0.7f,  0, 0},
    [ROUND_BASS] =     {fm,     1.00f, 0.004f, 0.50f, 0.35f, 0.04f, 0.12f, 1.9f, 0.9f,  1,      0,      0.05f, 0, 0},
    [SLAP_BASS] =      {fm,     1.00f, 0.002f, 0.25f, 0.4f,  0.02f, 0.05f, 5,    1.3f,  1,      0,      0.05f, 0, 0},
    [SAW_BASS] =       {square, 0.85f, 0.003f, 0.25f, 0.6f,  0.02f, 0.07f, 18,   4,     1,      0,      0.05f, 0, 0},
    [KICK] =           {drum,   1.30f, 0.001f, 0.085f, 0,    0,     0.02f, 190,  50,    0,      0,      0.03f, 0.05f, 2200},
    [SNARE] =          {drum,   0.50f, 0.001f, 0.055f, 0,    0,     0.02f, 260,  180,   0,      0,      0.8f,  4,     3000},
    [CLAP] =           {drum,   0.60f, 0.006f, 0.050f, 0,    0,     1,     0,    0,     0,      0,      1.2f,  6,     1400},
    [RIM] =            {drum,   0.50f, 0.001f, 0.014f, 0,    0,     0.01f, 900,  780,   0,      0,      1,     2,     2400},
    [LOW_TOM] =        {drum,   0.85f, 0.001f, 0.140f, 0,    0,     0.06f, 140,  85,    0,      0,      0.7f,  0.8f,  600},
    [HIGH_TOM] =       {drum,   0.70f, 0.001f, 0.100f, 0,    0,     0.05f, 230,  150,   0,      0,      0.7f,  0.8f,  900},
    [HAT] =            {drum,   1.00f, 0.001f, 0.018f, 0,    0,     1,     0,    0,     0,      0,      0.3f,  2,     10000},
    [OPEN_HAT] =       {drum,   0.75f, 0.001f, 0.090f, 0,    0,     1,     0,    0,     0,      0,      0.4f,  2,     9500},
    [SHAKER] =         {drum,   0.70f, 0.012f, 0.025f, 0,    0,     1,     0,    0,     0,      0,      0.4f,  2,     7000},
    [CRASH] =          {drum,   0.90f, 0.002f, 0.500f, 0,    0,     1,     0,    0,     0,      0,      0.9f,  2,     6500},
};
// clang-format on

static float envelope(const Instrument *instrument, float age_s, float held_s) {
    float level = lerp(instrument->sustain, 1, expf(-max_float(age_s - instrument->attack_s, 0) / instrument->decay_s));
    if (instrument->release_s > 0 && age_s > held_s)
        level *= expf((held_s - age_s) / instrument->release_s);
    return level * min_float(age_s / instrument->attack_s, 1);
}

bool tone_play(Tone *tone, float out[BLOCK]) {
    const Note *note = &tone->note;
    const Instrument *instrument = &instruments[note->instrument];
    float age_s = (float)tone->age / SAMPLE_HZ, from = tone->level, gain = note->gain * instrument->gain;
    float vibrato = instrument->vibrato * smoothstep(0.12f, 0.45f, age_s) * sine(VIBRATO_HZ * age_s);
    tone->noise += tone->age == 0 ? (uint32_t)note->start * 2654435761u : 0;
    instrument->source(tone, instrument, note->hz * (1 + vibrato), expf(-age_s / instrument->dulling_s), out);
    tone->age += BLOCK;
    tone->level = envelope(instrument, (float)tone->age / SAMPLE_HZ, note->held_s);
    float rise = (tone->level - from) / BLOCK;
    for (int i = 0; i < BLOCK; i++)
        out[i] *= gain * (from + rise * (float)i);
    return tone->level > SILENT || rise > 0;
}

float tone_wetness(const Tone *tone) {
    return instruments[tone->note.instrument].wetness;
}
