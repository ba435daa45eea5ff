// Signals and standard input, for a program with no window.
#pragma once

#include "fray/base.h"

/// From now on SIGTERM and SIGINT only ask for a stop, and a closed pipe or terminal does not end the process.
void process_catch_signals(void);
bool process_is_asked_to_stop(void);

typedef struct LineReader {
    char text[4097];
    size_t length;
    bool has_ended;
} LineReader;

/// The next whole line of standard input, if one has come. It never waits. A line too long for `text` is cut there.
const char *process_poll_line(LineReader *reader);
