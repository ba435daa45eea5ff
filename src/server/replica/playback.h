// Playing a recording.
#pragma once

#include "base/file.h"
#include "server/replica/replica.h"

/// Its time is counted in rounds, one for each snapshot, over all the matches that it holds.
struct Playback {
    FrayPath path;
    FrayBytes file;
    size_t end; ///< Of the last whole record.
    bool is_cut_short;
    int rounds;

    Replica *replica;
    size_t at;
    int round;
    bool is_seeking; ///< Nothing is to be shown or heard.
};

/// Reads and checks a file, and gives the host its first match.
Playback *playback_open(Host *host, const char *path, FrayError *error);
void playback_close(Playback *playback);

/// At the end it stands still.
bool playback_tick(Playback *playback, FrayError *error);
bool playback_seek(Playback *playback, int round, FrayError *error);

static inline bool playback_has_ended(const Playback *playback) {
    return playback->at == playback->end;
}
