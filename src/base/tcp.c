#include "base/tcp.h"

#include <errno.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum { MOST_UNSENT = 4096 };

static bool set_option(int socket, int level, int name, int value) {
    return setsockopt(socket, level, name, &value, sizeof value) == 0;
}

static bool prepare(int socket) {
    return socket >= 0 && fcntl(socket, F_SETFL, O_NONBLOCK) == 0 && fcntl(socket, F_SETFD, FD_CLOEXEC) == 0;
}

int fray_tcp_listen(uint32_t address, int port, FrayError *error) {
    struct sockaddr_in own = {.sin_family = AF_INET, .sin_port = htons((uint16_t)port), .sin_addr.s_addr = address};
    int listener = socket(AF_INET, SOCK_STREAM, 0);
    // Without reuse, a server could not restart until its last connections had been forgotten.
    if (prepare(listener) && set_option(listener, SOL_SOCKET, SO_REUSEADDR, 1) &&
        bind(listener, (struct sockaddr *)&own, sizeof own) == 0 && listen(listener, SOMAXCONN) == 0)
        return listener;
    fray_error_set(error, "%s", strerror(errno));
    fray_tcp_close(listener);
    return -1;
}

int fray_tcp_accept(int listener, uint32_t *address, int *port) {
    struct sockaddr_in from = {0};
    int caller = accept(listener, (struct sockaddr *)&from, &(socklen_t){sizeof from});
    if (!prepare(caller)) {
        fray_tcp_close(caller);
        return -1;
    }
    set_option(caller, IPPROTO_TCP, TCP_NODELAY, 1);
    *address = from.sin_addr.s_addr;
    *port = ntohs(from.sin_port);
    return caller;
}

void fray_tcp_keep_shallow(int socket) {
    set_option(socket, IPPROTO_TCP, TCP_NOTSENT_LOWAT, MOST_UNSENT);
}

void fray_tcp_close(int socket) {
    if (socket >= 0)
        close(socket);
}
