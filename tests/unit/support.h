// What the unit tests share. They run from the repository's root.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/file.h"
#include "server/host.h"

#include <stdio.h>
#include <string.h>

#define REAL_MAPS "../shared/data/maps"

enum { SKIPPED = 77 };

/// The latest error of any call that was given `&error`.
extern FrayError error;

#define TEST(name) static void name(void **state __attribute__((unused)))

/// cmocka's assertions jump away when they fail, which analysers cannot see.
_Noreturn void fail_because(const char *file, int line, const char *reason);

#define assert_ok(call) ((call) ? (void)0 : fail_because(__FILE__, __LINE__, error.message))
#define assert_refused(call, words) check_refusal(!(call), words, __FILE__, __LINE__)

void check_refusal(bool refused, const char *words, const char *file, int line);

/// `quick` in `make test`, and `thorough` in `make soak`.
int rounds(int quick, int thorough);

/// A path in a folder that is removed at exit.
FrayPath scratch(const char *name);
FrayPath scratch_file(const char *name, const char *text);

/// A host that prints nothing, and has run some console commands.
Host *host_running(const char *format, ...) FRAY_PRINTF(1, 2);
void host_run(Host *host, const char *format, ...) FRAY_PRINTF(2, 3);
void host_end(Host *host);

/// Ticks until the match is over, and returns its hash.
uint64_t host_play_out(Host *host);

/// Blocks with no path of shared faces to layer 0, by a plain flood fill.
size_t count_floating(const FrayGrid *grid);
