// The server's side of Agones, through the REST API of its sidecar.
#pragma once

#include "server/host.h"

typedef struct Agones Agones;

/// `port` is what AGONES_SDK_HTTP_PORT holds. The host must be serving, and outlast it.
Agones *agones_open(Host *host, const char *port, FrayError *error);

/// After each tick, so that health is reported only while ticks run. It never waits.
void agones_tend(Agones *agones);

/// Reports the shutdown. It takes NULL.
void agones_close(Agones *agones);

/// The address at which players reach a GameServer, from its JSON.
bool agones_read_address(const char *json, SettingText *address);
