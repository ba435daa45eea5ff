#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void fray_error_set(FrayError *error, const char *format, ...) {
    if (!error)
        return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}

void fray_error_prefix(FrayError *error, const char *format, ...) {
    if (!error)
        return;
    FrayError place;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(place.message, sizeof place.message, format, arguments);
    va_end(arguments);
    FrayError cause = *error;
    fray_error_set(error, "%s: %s", place.message, cause.message);
}

void fray_note(const FrayNotes *notes, const char *format, ...) {
    FrayError note;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(note.message, sizeof note.message, format, arguments);
    va_end(arguments);
    if (notes && notes->take)
        notes->take(notes->context, note.message);
}

void fray_note_at(void *context, const char *sentence) {
    const FrayNotePlace *at = context;
    fray_note(at->notes, "%s: %s", at->place, sentence);
}
