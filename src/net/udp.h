// Links over UDP, through ENet.
#pragma once

#include "net/link.h"

/// With port 0 the system chooses one.
Link *udp_listen(const char *bind_address, int port, FrayError *error);
