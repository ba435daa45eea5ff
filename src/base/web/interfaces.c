// A page has no network interfaces, and Emscripten's own answer would bring in its whole emulation of sockets.
#include <ifaddrs.h>

int getifaddrs(struct ifaddrs **first) { // NOLINT(readability-inconsistent-declaration-parameter-name)
    (void)first;
    return -1;
}

void freeifaddrs(struct ifaddrs *first) { // NOLINT(readability-inconsistent-declaration-parameter-name)
    (void)first;
}
