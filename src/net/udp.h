// Links over UDP, through ENet.
#pragma once

#include "net/link.h"

/// With port 0 the system chooses one.
Link *udp_listen(const char *bind_address, int port, FrayError *error);

/// The IPv4 address that it listens on, in network order.
uint32_t udp_own_address(const Link *link);
