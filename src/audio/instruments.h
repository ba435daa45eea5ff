// The instruments of the music, and the sound of one note.
#pragma once

#include "audio/synth.h"

typedef enum InstrumentId {
    MUSIC_BOX,
    MARIMBA,
    ELECTRIC_PIANO,
    STEEL_PAN,
    FLUTE,
    ORGAN,
    GUITAR,
    HARP,
    STRINGS,
    BRASS,
    REED,
    CHIP,
    SAW_LEAD,
    SAW_PLUCK,
    ROUND_BASS,
    SLAP_BASS,
    SAW_BASS,
    FIRST_DRUM,
    KICK = FIRST_DRUM,
    SNARE,
    CLAP,
    RIM,
    LOW_TOM,
    HIGH_TOM,
    HAT,
    OPEN_HAT,
    SHAKER,
    CRASH,
    INSTRUMENTS
} InstrumentId;

/// One for each drum, in order.
extern const char drum_letters[];

typedef struct Note {
    InstrumentId instrument;
    int start; ///< In frames.
    float hz, held_s;
    float gain, pan;
    float echo;
} Note;

/// Loudness and tone are worked out once for this many frames.
enum { BLOCK = 64, LONGEST_STRING = 1024 };

/// A note as it sounds. It begins as zero, but for the note.
typedef struct Tone {
    Note note;
    int age; ///< In frames.
    float level;
    float phases[2];
    float low, band; ///< A state-variable filter.
    uint32_t noise;
    int place; ///< Along the string.
    float string[LONGEST_STRING];
} Tone;

/// Gives its next block. False once it has died away.
bool tone_play(Tone *tone, float out[BLOCK]);

/// How much of it is sent to the hall. Low sounds would muddy that.
float tone_wetness(const Tone *tone);
