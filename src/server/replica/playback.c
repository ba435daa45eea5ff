#include "server/replica/playback.h"

#include "base/reader.h"
#include "server/feed/recording.h"

#include <string.h>
#include <xxhash.h>

enum { RECORD_HEADER_BYTES = 8 };

/// Finds the last whole record. Only the very end of a file may be broken, as a crash or a full disk leaves it.
static bool survey(Playback *playback, FrayError *error) {
    FrayReader reader = fray_reader(playback->file.items, playback->file.count);
    const uint8_t *magic = fray_read_bytes(&reader, strlen(REPLAY_MAGIC));
    uint32_t version = (uint32_t)fray_read_le(&reader, 4);
    if (reader.overran || memcmp(magic, REPLAY_MAGIC, strlen(REPLAY_MAGIC)) != 0)
        return fray_fail(error, "this is not a Fray replay");
    if (version != REPLAY_VERSION)
        return fray_fail(error, "this replay has format version %u; this Fray reads up to %d", version, REPLAY_VERSION);
    for (playback->end = REPLAY_HEADER_BYTES; fray_reader_left(&reader) > 0;) {
        size_t size = (size_t)fray_read_le(&reader, 4);
        uint32_t checksum = (uint32_t)fray_read_le(&reader, 4);
        const uint8_t *message = fray_read_bytes(&reader, size);
        playback->is_cut_short = reader.overran || size == 0;
        if (playback->is_cut_short)
            break;
        if (checksum != XXH32(message, size, 0))
            return fray_fail(error, "the record at byte %zu is damaged: its checksum does not match", playback->end);
        playback->rounds += *message == MESSAGE_SNAPSHOT;
        playback->end += RECORD_HEADER_BYTES + size;
    }
    return true;
}

static const uint8_t *next_message(const Playback *playback) {
    return playback->file.items + playback->at + RECORD_HEADER_BYTES;
}

/// Plays the next snapshot, and all that follows it up to the one after.
static bool play_round(Playback *playback, FrayError *error) {
    for (bool has_snapshot = false; !playback_has_ended(playback);) {
        bool is_snapshot = *next_message(playback) == MESSAGE_SNAPSHOT;
        if (has_snapshot && (is_snapshot || *next_message(playback) == MESSAGE_MATCH))
            break;
        size_t size = fray_load_le32(playback->file.items + playback->at);
        bool is_skipped = playback->is_seeking && *next_message(playback) == MESSAGE_CHAT;
        if (!is_skipped && !replica_receive(playback->replica, next_message(playback), size, error))
            return fray_fail_at(error, "%s: byte %zu", playback->path.text, playback->at);
        playback->at += RECORD_HEADER_BYTES + size;
        playback->round += is_snapshot;
        has_snapshot |= is_snapshot;
    }
    // A recording can be cut while a later map is arriving. The last whole match then stays on show.
    return true;
}

bool playback_seek(Playback *playback, int round, FrayError *error) {
    Replica *replica = playback->replica;
    if (round < playback->round || playback->at == 0) {
        playback->at = REPLAY_HEADER_BYTES;
        playback->round = 0;
    }
    bool played = true;
    playback->is_seeking = true;
    while (played && playback->round < max_int(round, 1) && !playback_has_ended(playback)) {
        played = play_round(playback, error);
        if (replica->arena) {
            arena_forget_news(replica->arena);
            replica->arena->shot_count = 0;
        }
    }
    playback->is_seeking = false;
    if (played && replica->is_live) {
        replica_reconcile(replica);
        replica_show(replica, (float)replica->newest_tick);
    }
    return played;
}

bool playback_tick(Playback *playback, FrayError *error) {
    Replica *replica = playback->replica;
    while (!playback_has_ended(playback) &&
           (!replica->is_live || (float)replica->newest_tick < replica->shown_tick + 1))
        if (!play_round(playback, error))
            return false;
    if (replica->is_live) {
        replica_reconcile(replica);
        replica_show(replica, min_float(replica->shown_tick + 1, (float)replica->newest_tick));
    }
    return true;
}

Playback *playback_open(Host *host, const char *path, FrayError *error) {
    Playback *playback = FRAY_NEW(Playback, error);
    if (!playback)
        return NULL;
    fray_path_format(&playback->path, "%s", path);
    bool opened = fray_file_read(path, REPLAY_MAX_BYTES, &playback->file, error) &&
                  (survey(playback, error) || fray_fail_at(error, "%s", path)) &&
                  (playback->replica = replica_create(host, error)) && playback_seek(playback, 0, error) &&
                  (playback->replica->is_live || fray_fail(error, "%s: it is cut off before its map is whole", path));
    if (opened)
        return playback;
    playback_close(playback);
    return NULL;
}

void playback_close(Playback *playback) {
    if (!playback)
        return;
    replica_destroy(playback->replica);
    fray_bytes_free(&playback->file);
    free(playback);
}
