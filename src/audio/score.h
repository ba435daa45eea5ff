// Music written as tables, and the band that plays it.
#pragma once

#include "audio/instruments.h"

/// The melody is played by both of the first two.
typedef enum Role { LEAD, ECHO, PAD, RIFF, BASS, DRUMS, CYMBALS, ROLES } Role;

/// A line is bars with a space between, and repeats to the end of its section. A bar's steps share its time equally.
/// In a step, `.` is a rest and `-` holds the last note.
/// - `1` to `7` are the scale, `A` to `G` the same an octave down, and `a` to `g` an octave up. The melody counts them
///   from the key's note, and the other lines from the chord's root. `*` is the whole chord.
/// - Drums and cymbals are the letters of drum_letters.
typedef struct Section {
    const char *chords; ///< A degree of the scale for each bar.
    const char *melody, *pad, *riff, *bass, *drums, *cymbals;
} Section;

typedef struct Seat {
    InstrumentId instrument;
    int octave; ///< From that of the key's note.
    float gain;
    float pan; ///< From -1, on the left, to 1.
    float echo;
} Seat;

typedef struct Passage {
    int section;
    unsigned roles; ///< A bit for each that plays. None ends the piece.
    int semitones;  ///< A change of key.
} Passage;

typedef enum Scale { MAJOR, MINOR, MIXOLYDIAN, LYDIAN, HARMONIC_MINOR, SCALES } Scale;

enum { MAX_SECTIONS = 4, MAX_PASSAGES = 10 };

typedef struct Score {
    const char *title;
    int key; ///< As in MIDI, where 60 is middle C.
    Scale scale;
    float beats_a_minute;
    int beats_a_bar;
    float swing; ///< How late the second half of a beat comes, as a share of the beat.
    float hall;  ///< How much of the room is heard.
    bool has_sevenths;
    Seat seats[ROLES];
    Section sections[MAX_SECTIONS];
    Passage form[MAX_PASSAGES];
} Score;

typedef FRAY_LIST(Note) Notes;

/// Lists every note, in the order that they begin, and gives the length of the piece with its last echoes.
bool score_write_out(const Score *score, Notes *notes, int *frames, FrayError *error);
