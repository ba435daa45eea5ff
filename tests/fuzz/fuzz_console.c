// Any text as console commands to a running match. Those that would write files, use the network or run long are
// stood in for.
#include "server/host.h"

#include <string.h>

static int ticks_left; ///< For this input.

static bool do_nothing(void *context, Call *call) {
    (void)context;
    (void)call;
    return true;
}

static bool tick_briefly(void *context, Call *call) {
    for (int tick = 0; tick < 4 && ticks_left > 0; tick++, ticks_left--)
        host_tick(context, call->error);
    return true;
}

static void print_nothing(void *context, const char *line) {
    (void)context;
    (void)line;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const barred[] = {"arena",     "sandbox",   "changemap", "save",   "export",
                                         "quicksave", "quickload", "record",    "replay", "connect",
                                         "listen",    "login",     "servers",   "stats",  "playout"};
    static ConsoleCommand stand_ins[1 + COUNT_OF(barred)] = {{"tick", "", "", 0, 9, tick_briefly}};
    static Host host;
    static int runs;
    FrayError error;
    if (runs++ % 200 == 0) {
        host_free(&host);
        host_init(&host);
        for (int i = 0; i < COUNT_OF(barred); i++)
            stand_ins[1 + i] = (ConsoleCommand){barred[i], "", "", 0, CONSOLE_MAX_WORDS, do_nothing};
        Console *console = &host.console;
        memmove(console->tables + 1, console->tables, (size_t)console->table_count++ * sizeof *console->tables);
        console->tables[0] = (ConsoleTable){stand_ins, COUNT_OF(stand_ins), &host, NULL};
        console->print = print_nothing;
        if (runs % 400 == 1)
            host_start(&host, &(MatchRequest){.map = "flat"}, &error);
        else
            host_start_sandbox(&host, SANDBOX_FLAT, 1, &error);
    }
    ticks_left = 12;
    char *text = fray_text_decode(data, size, NULL), *rest = NULL;
    for (char *line = text ? strtok_r(text, "\n", &rest) : NULL; line; line = strtok_r(NULL, "\n", &rest))
        console_run_line(&host.console, line, &error);
    free(text);
    return 0;
}
