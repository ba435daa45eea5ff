// The subcommands of `fray`.
#pragma once

#include "cli/arguments.h"

#include <cJSON.h>

/// Prints one line of JSON, and deletes it.
void cli_print_json(cJSON *object);

/// Prints each to stderr.
extern const FrayNotes cli_warnings;

Status cli_gear(char **words, FrayError *error);
Status cli_menu(const Arguments *arguments, FrayError *error);
Status cli_play(const Arguments *arguments, FrayError *error);
Status cli_run(const Arguments *arguments, FrayError *error);
Status cli_info(const Arguments *arguments, FrayError *error);
Status cli_convert(const Arguments *arguments, FrayError *error);
Status cli_bench(const Arguments *arguments, FrayError *error);
Status cli_workshop(const Arguments *arguments, FrayError *error);
Status cli_replay(const Arguments *arguments, FrayError *error);
