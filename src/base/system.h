// Clocks and facts about the machine. The simulation uses none of them.
#pragma once

#include "base/file.h"

/// Seconds on a clock that never goes back.
double fray_clock_s(void);

/// Seconds since 1970, by the machine's own calendar.
int64_t fray_calendar_s(void);

/// Seconds of processor time that this thread has used.
double fray_thread_clock_s(void);

void fray_sleep_s(double seconds);

/// Not in a browser, where nothing arrives until the program returns.
bool fray_may_wait(void);

int fray_core_count(void);

/// The most memory that this process has held at once.
size_t fray_peak_memory_bytes(void);

/// A number from 0 to 999,999 that differs from run to run.
int fray_fresh_seed(void);

bool fray_stderr_is_terminal(void);

/// Where this program's file is, with links followed.
bool fray_program_path(FrayPath *path);

typedef struct FrayWord {
    char text[48];
} FrayWord;

/// Local time, as 2026-01-31 23:59:59.
FrayWord fray_date_and_time(void);

/// The same for a mail's header, as Sat, 31 Jan 2026 23:59:59 +0000.
FrayWord fray_mail_date(void);

/// This machine's IPv4 address on its local network; 127.0.0.1 if it has none.
FrayWord fray_local_address(void);
