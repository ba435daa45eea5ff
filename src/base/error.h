#pragma once

#include "fray/base.h"

#define FRAY_PRINTF(format_at, first_at) __attribute__((format(printf, format_at, first_at)))

void fray_error_set(FrayError *error, const char *format, ...) FRAY_PRINTF(2, 3);
void fray_error_prefix(FrayError *error, const char *format, ...) FRAY_PRINTF(2, 3);

void fray_note(const FrayNotes *notes, const char *format, ...) FRAY_PRINTF(2, 3);

typedef struct FrayNotePlace {
    const char *place;
    const FrayNotes *notes;
} FrayNotePlace;

/// For a FrayNotes whose context is one of those: it passes each note on, with the place in front.
void fray_note_at(void *context, const char *sentence);

/// Words an error and is false, for `return fray_fail(...)`. A macro, so that analysers see the false.
#define fray_fail(...) (fray_error_set(__VA_ARGS__), fray_false())

/// Puts the place in front of an error that a callee worded, and is false.
#define fray_fail_at(...) (fray_error_prefix(__VA_ARGS__), fray_false())

#define fray_fail_memory(error) fray_fail(error, "out of memory")

static inline bool fray_false(void) {
    return false;
}
