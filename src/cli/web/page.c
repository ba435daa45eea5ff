// Where the program differs in a page.
#include "cli/cli.h"

#include "client/client.h"

#include <string.h>

Status cli_gear(char **words, FrayError *error) {
    (void)words;
    fray_fail(error, "`fray gear` needs the installed game");
    return STATUS_BAD_USAGE;
}

static void keep_answer(void *context, const char *line) {
    char **answer = context;
    free(*answer);
    *answer = strdup(line);
}

/// The page's `fray.run`. Returns a query's JSON, nothing for a command, or "!" and the cause of a failure. The text
/// lasts until the next call.
const char *page_run_line(Client *client, const char *line) {
    static char *answer;
    Console *console = &client->host->console;
    void (*print)(void *, const char *) = console->print;
    void *print_context = console->print_context;
    FrayError error, marked;
    keep_answer(&answer, "");
    console->print = keep_answer;
    console->print_context = &answer;
    if (!console_run_line(console, line, &error)) {
        fray_error_set(&marked, "!%s", error.message);
        keep_answer(&answer, marked.message);
    }
    console->print = print;
    console->print_context = print_context;
    return answer ? answer : "!out of memory";
}

/// A page may be closed with no warning, so it calls this when it is hidden, and when the game stops. Returns why the
/// game failed, or nothing.
const char *page_settle(Client *client) {
    client_save_options(client);
    return client->has_failed ? client->failure.message : "";
}
