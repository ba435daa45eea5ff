// The subcommands of `fray`, and the arguments that they share.
#pragma once

#include "base/text.h"

#include <cJSON.h>

typedef enum Status { STATUS_DONE, STATUS_BAD_INPUT, STATUS_BAD_USAGE } Status;

enum { MAX_FLAGS = 8, MAX_WORDS = 32 };

typedef struct Arguments {
    const char *words[MAX_WORDS];
    int count;
    const char *const *flag_names;
    const char *flags[MAX_FLAGS]; ///< By their place in `flag_names`; NULL if not given.
} Arguments;

/// The value of a flag, such as "--map"; NULL if it was not given.
const char *arguments_flag(const Arguments *arguments, const char *name);

/// Prints one line of JSON, and deletes it.
void cli_print_json(cJSON *object);

static inline Status status_of(bool succeeded) {
    return succeeded ? STATUS_DONE : STATUS_BAD_INPUT;
}

Status cli_menu(const Arguments *arguments, FrayError *error);
Status cli_play(const Arguments *arguments, FrayError *error);
Status cli_run(const Arguments *arguments, FrayError *error);
Status cli_info(const Arguments *arguments, FrayError *error);
Status cli_convert(const Arguments *arguments, FrayError *error);
Status cli_bench(const Arguments *arguments, FrayError *error);
