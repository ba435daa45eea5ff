// Any bytes as an unpacked saved game; and as changes to the sample's and to a town's, which are too long to be
// guessed.
#include "base/file.h"
#include "base/reader.h"
#include "formats/codecs.h"
#include "sandbox/craft/craft.h"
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

/// A city with no buildings, which would take too long.
static Sandbox *empty_city(void) {
    Sandbox *sandbox = sandbox_create_empty(SANDBOX_CITY, 1, NULL, NULL);
    if (!sandbox || !sandbox_set_moving(sandbox, NULL) ||
        !mech_spawn(sandbox, "frame", build_of(FRAME_VANGUARD, 0), v3(0, 0, 0), NULL))
        abort();
    return sandbox;
}

static void make_town(FrayBytes *bytes) {
    Sandbox *sandbox = empty_city();
    cars_populate(sandbox);
    people_populate(sandbox);
    trains_tick(sandbox);
    memset(sandbox->town->cars + 20, 0, (MAX_CARS - 20) * sizeof(Car));
    memset(sandbox->town->people + 20, 0, (MAX_PEOPLE - 20) * sizeof(Person));
    town_keep(&(Archive){.out = bytes}, sandbox->town);
    sandbox_destroy(sandbox);
}

static void play_town(const uint8_t *data, size_t size) {
    Sandbox *sandbox = empty_city();
    Archive archive = {.in = fray_reader(data, size), .start = data};
    town_keep(&archive, sandbox->town);
    for (int tick = 0; !archive.has_failed && tick < 3; tick++)
        sandbox_tick(sandbox);
    sandbox_destroy(sandbox);
}

static void play_changed(const FrayBytes *whole, const uint8_t *data, size_t size,
                         void (*run)(const uint8_t *, size_t)) {
    uint8_t *changed = malloc(whole->count);
    if (!changed)
        abort();
    memcpy(changed, whole->items, whole->count);
    for (size_t at = 0; at + 5 <= size && at / 5 < MOST_CHANGES; at += 5)
        changed[fray_load_le32(data + at) % whole->count] = data[at + 4];
    run(changed, whole->count);
    free(changed);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static FrayBytes file, game, town;
    if (!game.count &&
        !(fray_file_read("tests/samples/game-v2.save", 1 << 20, &file, NULL) &&
          fray_unpack(file.items + HEAD_BYTES, file.count - HEAD_BYTES - CHECKSUM_BYTES, 1 << 24, &game, NULL)))
        abort();
    if (!town.count)
        make_town(&town);
    play(data, size);
    play_changed(size % 2 ? &town : &game, data, size, size % 2 ? play_town : play);
    return 0;
}
