// Any text as console commands to a running match. Commands that would touch files or run long are stood in for.
#include "server/host.h"

#include <string.h>

static bool do_nothing(void *context, Call *call) {
    (void)context;
    (void)call;
    return true;
}

static bool tick_briefly(void *context, Call *call) {
    for (int tick = 0; tick < 12; tick++)
        host_tick(context, call->error);
    return true;
}

static void print_nothing(void *context, const char *line) {
    (void)context;
    (void)line;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const ConsoleCommand stand_ins[] = {
        {"arena", "", "", 0, 9, do_nothing},  {"sandbox", "", "", 0, 9, do_nothing},
        {"save", "", "", 0, 9, do_nothing},   {"export", "", "", 0, 9, do_nothing},
        {"record", "", "", 0, 9, do_nothing}, {"connect", "", "", 0, 9, do_nothing},
        {"listen", "", "", 0, 9, do_nothing}, {"replay", "", "", 0, 9, do_nothing},
        {"stats", "", "", 0, 9, do_nothing},  {"tick", "", "", 0, 9, tick_briefly}};
    static Host host;
    static int runs;
    FrayError error;
    if (runs++ % 200 == 0) {
        host_free(&host);
        host_init(&host);
        Console *console = &host.console;
        memmove(console->tables + 1, console->tables, (size_t)console->table_count++ * sizeof *console->tables);
        console->tables[0] = (ConsoleTable){stand_ins, COUNT_OF(stand_ins), &host, NULL};
        console->print = print_nothing;
        if (runs % 400 == 1)
            host_start(&host, &(MatchRequest){.map = "flat"}, &error);
        else
            host_start_sandbox(&host, SANDBOX_FLAT, 1, &error);
    }
    char *text = fray_text_decode(data, size, NULL), *rest = NULL;
    for (char *line = text ? strtok_r(text, "\n", &rest) : NULL; line; line = strtok_r(NULL, "\n", &rest))
        console_run_line(&host.console, line, &error);
    free(text);
    return 0;
}
