#include "base/system.h"

#include "base/random.h"

#include <arpa/inet.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

static double read_clock_s(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

double fray_clock_s(void) {
    return read_clock_s(CLOCK_MONOTONIC);
}

double fray_thread_clock_s(void) {
#ifdef __EMSCRIPTEN__
    return fray_clock_s(); // A page is not told.
#else
    return read_clock_s(CLOCK_THREAD_CPUTIME_ID);
#endif
}

void fray_sleep_s(double seconds) {
    if (seconds > 0)
        nanosleep(&(struct timespec){(time_t)seconds, (long)(fmod(seconds, 1) * 1e9)}, NULL);
}

bool fray_may_wait(void) {
#ifdef __EMSCRIPTEN__
    return false;
#else
    return true;
#endif
}

int fray_core_count(void) {
    return max_int((int)sysconf(_SC_NPROCESSORS_ONLN), 1);
}

size_t fray_peak_memory_bytes(void) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return (size_t)usage.ru_maxrss * 1024;
}

int fray_fresh_seed(void) {
    return (int)(fray_scramble((uint64_t)(read_clock_s(CLOCK_REALTIME) * 1e6)) % 1000000);
}

bool fray_stderr_is_terminal(void) {
    return isatty(STDERR_FILENO);
}

bool fray_program_path(FrayPath *path) {
    *path = (FrayPath){""};
    return readlink("/proc/self/exe", path->text, sizeof path->text - 1) > 0;
}

int64_t fray_calendar_s(void) {
    return time(NULL);
}

FrayWord fray_mail_date(void) {
    FrayWord date = {""};
    struct tm parts;
    if (gmtime_r(&(time_t){time(NULL)}, &parts))
        strftime(date.text, sizeof date.text, "%a, %d %b %Y %H:%M:%S +0000", &parts);
    return date;
}

FrayWord fray_date_and_time(void) {
    FrayWord word = {""};
    struct tm parts;
    if (localtime_r(&(time_t){time(NULL)}, &parts))
        strftime(word.text, sizeof word.text, "%Y-%m-%d %H:%M:%S", &parts);
    return word;
}

FrayWord fray_local_address(void) {
    FrayWord word = {"127.0.0.1"};
    struct ifaddrs *first;
    if (getifaddrs(&first) != 0)
        return word;
    for (const struct ifaddrs *next = first; next; next = next->ifa_next)
        if (next->ifa_addr && next->ifa_addr->sa_family == AF_INET &&
            (next->ifa_flags & (IFF_UP | IFF_LOOPBACK)) == IFF_UP) {
            inet_ntop(AF_INET, &((const struct sockaddr_in *)next->ifa_addr)->sin_addr, word.text, sizeof word.text);
            break;
        }
    freeifaddrs(first);
    return word;
}
