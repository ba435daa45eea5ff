#include "audio/score.h"

#include "base/random.h"

#include <string.h>

#define RING_OUT_S 2.5f
#define STRUM_S 0.011f

enum { DEGREES_AN_OCTAVE = 7 };

static const char ladder[] = "ABCDEFG1234567abcdefg";

static const int scales[SCALES][DEGREES_AN_OCTAVE] = {
    [MAJOR] = {0, 2, 4, 5, 7, 9, 11},  [MINOR] = {0, 2, 3, 5, 7, 8, 10},          [MIXOLYDIAN] = {0, 2, 4, 5, 7, 9, 10},
    [LYDIAN] = {0, 2, 4, 6, 7, 9, 11}, [HARMONIC_MINOR] = {0, 2, 3, 5, 7, 8, 11},
};

/// One line of one passage, being written out.
typedef struct Copyist {
    const Score *score;
    Notes *notes;
    FrayRandom random;
    Passage passage;
    Role role;
    float start_beats;
} Copyist;

static float seconds_at(const Score *score, float beats) {
    float within = beats - floorf(beats);
    return (beats + score->swing * (1 - fabsf(2 * within - 1))) * 60 / score->beats_a_minute;
}

/// `degree` is 0 for the key's note, and no lower than two octaves below it.
static float pitch_hz(const Copyist *copyist, int degree) {
    const Score *score = copyist->score;
    int rung = degree + 2 * DEGREES_AN_OCTAVE;
    int pitch = score->key + copyist->passage.semitones + scales[score->scale][rung % DEGREES_AN_OCTAVE] +
                12 * (rung / DEGREES_AN_OCTAVE - 2 + score->seats[copyist->role].octave);
    return 440 * exp2f((float)(pitch - 69) / 12);
}

/// Its notes are folded into one octave, so that they move little from chord to chord.
static bool add_chord(Copyist *copyist, Note note, int root) {
    int count = copyist->score->has_sevenths ? 4 : 3;
    for (int i = 0; i < count; i++) {
        Note part = note;
        part.hz = pitch_hz(copyist, (root + 2 * i + 2 * DEGREES_AN_OCTAVE + 2) % DEGREES_AN_OCTAVE - 2);
        part.start += (int)((float)i * STRUM_S * SAMPLE_HZ);
        part.pan = clamp(note.pan + (float)(2 * i - count + 1) / (float)count * 0.7f, -1, 1);
        if (!fray_list_push(copyist->notes, part))
            return false;
    }
    return true;
}

static bool add_step(Copyist *copyist, char letter, float beats, float length_beats, int root, FrayError *error) {
    const Seat *seat = &copyist->score->seats[copyist->role];
    float start_s = seconds_at(copyist->score, beats), accent = beats == floorf(beats) ? 1 : 0.82f;
    Note note = {.instrument = seat->instrument,
                 .start = (int)(start_s * SAMPLE_HZ),
                 .held_s = 0.93f * (seconds_at(copyist->score, beats + length_beats) - start_s),
                 .gain = seat->gain * accent * fray_random_float(&copyist->random, 0.9f, 1),
                 .pan = seat->pan,
                 .echo = seat->echo};
    const char *letters = copyist->role >= DRUMS ? drum_letters : ladder, *found = strchr(letters, letter);
    if (letter == '*' && copyist->role < DRUMS)
        return add_chord(copyist, note, root) || fray_fail_memory(error);
    if (!found)
        return fray_fail(error, "'%c' is not one of %s", letter, letters);
    if (copyist->role >= DRUMS)
        note.instrument = (InstrumentId)(FIRST_DRUM + (found - letters));
    else
        note.hz = pitch_hz(copyist, (int)(found - letters) - DEGREES_AN_OCTAVE + (copyist->role > ECHO ? root : 0));
    return fray_list_push(copyist->notes, note) || fray_fail_memory(error);
}

static bool add_line(Copyist *copyist, const char *line, const char *chords, FrayError *error) {
    size_t steps = strcspn(line, " "), size = strlen(line) + 1;
    float step_beats = (float)copyist->score->beats_a_bar / (float)steps;
    if (size % (steps + 1) != 0)
        return fray_fail(error, "the bars of \"%s\" differ in length", line);
    for (size_t bar = 0; chords[bar]; bar++) {
        int root = (chords[bar] - '1' + 2) % DEGREES_AN_OCTAVE - 2; // The sixth and seventh lie below the key's note.
        for (size_t step = 0; step < steps; step++) {
            const char *at = line + (bar * (steps + 1) + step) % size;
            size_t length = 1;
            if (*at == '.' || *at == '-')
                continue;
            for (const char *next = at + 1; *next == '-' || *next == ' '; next++)
                length += *next == '-';
            if (!add_step(copyist, *at, copyist->start_beats + (float)(bar * steps + step) * step_beats,
                          (float)length * step_beats, root, error))
                return false;
        }
    }
    return true;
}

static int compare_starts(const void *a, const void *b) {
    return ((const Note *)a)->start - ((const Note *)b)->start;
}

bool score_write_out(const Score *score, Notes *notes, int *frames, FrayError *error) {
    Copyist copyist = {.score = score, .notes = notes};
    for (const Passage *passage = score->form; passage < score->form + MAX_PASSAGES && passage->roles; passage++) {
        const Section *section = &score->sections[passage->section];
        const char *lines[ROLES] = {section->melody, section->melody, section->pad,    section->riff,
                                    section->bass,   section->drums,  section->cymbals};
        copyist.passage = *passage;
        for (copyist.role = 0; copyist.role < ROLES; copyist.role++)
            if (passage->roles >> copyist.role & 1 && lines[copyist.role] &&
                !add_line(&copyist, lines[copyist.role], section->chords, error))
                return fray_fail_at(error, "%s, section %d", score->title, passage->section + 1);
        copyist.start_beats += (float)strlen(section->chords) * (float)score->beats_a_bar;
    }
    if (notes->count > 0)
        qsort(notes->items, notes->count, sizeof(Note), compare_starts);
    *frames = (int)((seconds_at(score, copyist.start_beats) + RING_OUT_S) * SAMPLE_HZ);
    return true;
}
