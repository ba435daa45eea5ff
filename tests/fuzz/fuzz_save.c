// Any bytes as an unpacked saved game; and as changes to the sample's, which is too long to be guessed.
#include "base/file.h"
#include "base/reader.h"
#include "formats/codecs.h"
#include "sandbox/save.h"

#include <string.h>

enum { HEAD_BYTES = 12, CHECKSUM_BYTES = 8, MOST_CHANGES = 4 };

static void play(const uint8_t *data, size_t size) {
    Sandbox *sandbox = sandbox_decode(data, size, NULL, NULL);
    if (sandbox)
        charges_fire(sandbox, false);
    for (int tick = 0; sandbox && tick < 8; tick++)
        sandbox_tick(sandbox);
    sandbox_destroy(sandbox);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static FrayBytes file, game;
    if (!game.count &&
        !(fray_file_read("tests/samples/game-v2.save", 1 << 20, &file, NULL) &&
          fray_unpack(file.items + HEAD_BYTES, file.count - HEAD_BYTES - CHECKSUM_BYTES, 1 << 24, &game, NULL)))
        abort();
    play(data, size);
    uint8_t *changed = malloc(game.count);
    if (!changed)
        abort();
    memcpy(changed, game.items, game.count);
    for (size_t at = 0; at + 5 <= size && at / 5 < MOST_CHANGES; at += 5)
        changed[fray_load_le32(data + at) % game.count] = data[at + 4];
    play(changed, game.count);
    free(changed);
    return 0;
}
