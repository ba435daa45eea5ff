// Command lines, for both programs.
#pragma once

#include "base/text.h"

typedef enum Status { STATUS_DONE, STATUS_BAD_INPUT, STATUS_BAD_USAGE } Status;

enum { MAX_FLAGS = 24, MAX_WORDS = 4096 };

typedef struct Arguments {
    const char *words[MAX_WORDS];
    int count;
    const char *const *flag_names;
    const char *flags[MAX_FLAGS]; ///< By their place in `flag_names`; NULL if not given.
} Arguments;

typedef struct Subcommand {
    const char *name, *usage, *summary, *details;
    int least, most;
    const char *flags[MAX_FLAGS]; ///< One that takes a value ends in '='.
    Status (*run)(const Arguments *arguments, FrayError *error);
} Subcommand;

/// The value of a flag, such as "--map"; NULL if it was not given.
const char *arguments_flag(const Arguments *arguments, const char *name);

bool asks_for_help(const char *word);

/// Checks the words and runs the command, or prints its help. `prefix` goes before its name in messages.
Status subcommand_run(const Subcommand *command, const char *prefix, char **words, FrayError *error);

/// Prints the error, if there was one, and gives the exit status.
int report_status(Status status, const FrayError *error);

static inline Status status_of(bool succeeded) {
    return succeeded ? STATUS_DONE : STATUS_BAD_INPUT;
}
