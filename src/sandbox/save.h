// Saved games: see docs/formats.md for the layout. Every released version must stay readable.
#pragma once

#include "sandbox/sandbox.h"

/// It first completes whatever breaking is under way.
bool sandbox_save(Sandbox *sandbox, const char *path, FrayError *error);
Sandbox *sandbox_load(const char *path, FrayJobs *jobs, FrayError *error);

/// The unpacked game of a save.
Sandbox *sandbox_decode(const uint8_t *data, size_t size, FrayJobs *jobs, FrayError *error);
