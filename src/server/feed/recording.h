// Replays: what a spectator would have been sent, in a file. See docs/formats.md.
#pragma once

#include "server/feed/feed.h"

#define REPLAY_MAGIC "FRAYPLAY"

enum { REPLAY_HEADER_BYTES = 12, REPLAY_MAX_BYTES = 1 << 30 };

typedef struct Recorder Recorder;

Recorder *recorder_open(const char *path, FrayError *error);

/// Writes a round. False once the file cannot be written; what it holds so far still plays.
bool recorder_write(Recorder *recorder, Bulletin *bulletin, FrayError *error);

void recorder_chat(Recorder *recorder, Bulletin *bulletin, Chat chat);

/// Ends with the hash of every chunk. The bulletin must have nothing unsent.
void recorder_close(Recorder *recorder, Bulletin *bulletin);
