#include "server/feed/recording.h"

#include "base/file.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <xxhash.h>

enum { ROUNDS_A_KEYFRAME = 300, ROUNDS_A_FLUSH = 30 };

struct Recorder {
    FILE *file;
    FrayPath path;
    Feed feed;
    int rounds;
    size_t size;
};

static void write_le(FILE *file, uint32_t value) {
    fwrite((uint8_t[]){(uint8_t)value, (uint8_t)(value >> 8), (uint8_t)(value >> 16), (uint8_t)(value >> 24)}, 1, 4,
           file);
}

static void write_record(void *context, Lane lane, const FrayBytes *message) {
    (void)lane;
    Recorder *recorder = context;
    write_le(recorder->file, (uint32_t)message->count);
    write_le(recorder->file, XXH32(message->items, message->count, 0));
    fwrite(message->items, 1, message->count, recorder->file);
    recorder->size += 8 + message->count;
}

Recorder *recorder_open(const char *path, FrayError *error) {
    Recorder *recorder = FRAY_NEW(Recorder, error);
    if (!recorder)
        return NULL;
    recorder->file = fopen(path, "wb");
    if (!recorder->file) {
        fray_fail(error, "%s: cannot be written: %s", path, strerror(errno));
        free(recorder);
        return NULL;
    }
    fray_path_format(&recorder->path, "%s", path);
    recorder->feed.send = write_record;
    recorder->feed.context = recorder;
    recorder->feed.viewer = NOBODY;
    fputs(REPLAY_MAGIC, recorder->file);
    write_le(recorder->file, REPLAY_VERSION);
    return recorder;
}

bool recorder_write(Recorder *recorder, Bulletin *bulletin, FrayError *error) {
    feed_send(&recorder->feed, bulletin, NULL);
    recorder->feed.acknowledged = (recorder->rounds + 1) % ROUNDS_A_KEYFRAME ? bulletin->arena->world.tick : 0;
    if (recorder->rounds++ % ROUNDS_A_FLUSH == 0)
        fflush(recorder->file);
    if (recorder->size > REPLAY_MAX_BYTES - (64 << 20))
        return fray_fail(error, "%s: the recording has stopped, near the limit of 1 GiB", recorder->path.text);
    return !ferror(recorder->file) ||
           fray_fail(error, "%s: the recording has stopped: %s", recorder->path.text, strerror(errno));
}

void recorder_chat(Recorder *recorder, Bulletin *bulletin, Chat chat) {
    Codec message = wire_begin(&bulletin->message, MESSAGE_CHAT);
    wire_chat(&message, &chat);
    feed_post(&recorder->feed, LANE_ORDERED, &message);
}

void recorder_close(Recorder *recorder, Bulletin *bulletin) {
    if (!recorder)
        return;
    for (int chunk = 0; bulletin && recorder->feed.is_live && chunk < CHUNKS; chunk++)
        feed_check(&recorder->feed, bulletin, chunk);
    fclose(recorder->file);
    free(recorder);
}
