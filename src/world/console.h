// The console: the same commands in the game, on a server and in scripts. Rooms add their own tables to it.
#pragma once

#include "base/maths.h"
#include "fray/voxel.h"
#include "world/settings.h"

#include <cJSON.h>

enum { CONSOLE_MAX_LINE = 4096, CONSOLE_MAX_WORDS = 24, CONSOLE_MAX_TABLES = 24, CONSOLE_MAX_SCRIPT = 64 << 20 };

typedef struct Console Console;

/// One command being run. `words` are its arguments, without its name.
typedef struct Call {
    char **words;
    int count;
    cJSON *answer; ///< A query fills this empty object.
    FrayError *error;
} Call;

typedef struct ConsoleCommand {
    const char *name, *usage, *help;
    int least, most; ///< Arguments.
    bool (*run)(void *context, Call *call);
} ConsoleCommand;

typedef struct ConsoleTable {
    const ConsoleCommand *commands;
    int count;
    void *context;
    bool (*applies)(void *context); ///< NULL for always. Of tables that apply and share a name, the first answers.
} ConsoleTable;

struct Console {
    ConsoleTable tables[CONSOLE_MAX_TABLES];
    int table_count;
    Settings settings[CONSOLE_MAX_TABLES];
    int settings_count;
    void (*print)(void *context, const char *line); ///< Takes each query's answer.
    void *print_context;
    cJSON *last_answer;
    bool quit;
};

/// Starts with `set`, `help`, `expect` and `quit`, and prints to standard output.
void console_init(Console *console);
void console_free(Console *console);
void console_add_table(Console *console, ConsoleTable table);
void console_add_commands(Console *console, const ConsoleCommand *commands, int count, void *context);
void console_add_settings(Console *console, Settings settings);

bool console_run_line(Console *console, const char *line, FrayError *error);

/// Runs lines until one fails or quits. The error starts with `name:line`.
bool console_run_text(Console *console, const char *text, const char *name, FrayError *error);

/// As console_run_text, for a file or, with "-", for standard input as it arrives.
bool console_run_file(Console *console, const char *path, FrayError *error);

/// Splits `KEY=VALUE` in place, and finds KEY among `keys`.
bool call_option(Call *call, int word, const char *const *keys, int key_count, int *key, const char **value);

/// Three numbers, from word `first`.
bool call_point(Call *call, int first, Vec3 *point);
bool call_cell(Call *call, int first, FrayCell *cell);

void answer_number(cJSON *answer, const char *name, double number);
void answer_point(cJSON *answer, const char *name, Vec3 point);

/// The `expect` command.
bool console_expect(void *context, Call *call);
