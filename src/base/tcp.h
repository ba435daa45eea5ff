// TCP sockets that never block. Addresses are IPv4, in network order.
#pragma once

#include "base/error.h"

/// A listening socket, or -1.
int fray_tcp_listen(uint32_t address, int port, FrayError *error);

/// The next caller's socket, or -1 if none waits.
int fray_tcp_accept(int listener, uint32_t *address, int *port);

/// Lets little wait unsent in the system, so that the sender soon learns of a peer that is backed up.
void fray_tcp_keep_shallow(int socket);

void fray_tcp_close(int socket);
