#include "platform/process.h"

#include <poll.h>
#include <signal.h>
#include <unistd.h>

static volatile sig_atomic_t is_asked_to_stop;

static void ask_to_stop(int signal_number) {
    (void)signal_number;
    is_asked_to_stop = 1;
}

void process_catch_signals(void) {
    struct sigaction action = {.sa_handler = ask_to_stop};
    sigaction(SIGTERM, &action, NULL);
    sigaction(SIGINT, &action, NULL);
    signal(SIGPIPE, SIG_IGN);
    signal(SIGTTIN, SIG_IGN); // In the background, reading the terminal then fails instead of stopping the server.
}

bool process_is_asked_to_stop(void) {
    return is_asked_to_stop;
}

const char *process_poll_line(LineReader *reader) {
    for (size_t taken = 0; !reader->has_ended && taken < sizeof reader->text; taken++) {
        char next = '\n';
        if (poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, 0) <= 0)
            break;
        reader->has_ended = read(STDIN_FILENO, &next, 1) != 1;
        if (next == '\n') {
            reader->text[reader->length] = '\0';
            reader->length = 0;
            return reader->text;
        }
        if (reader->length + 1 < sizeof reader->text)
            reader->text[reader->length++] = next;
    }
    return NULL;
}
