// Any text as the Workshop's autosave, whose entries are then read as clips and written again.
#include "base/text.h"
#include "workshop/editor/desk.h"
#include "workshop/editor/reel.h"

static void exercise(const cJSON *clip) {
    static const FraySkeleton skeleton = {{{.name = "Hips", .parent = -1}, {.name = "Head"}}, 2};
    static Reel reel;
    FrayPosture posture;
    if (!reel_read(&reel, clip, &skeleton, NULL))
        return;
    reel_sample(&reel, skeleton.count, 0.3f, &posture);
    reel_set(&reel, reel_key_at(&reel, 0.3f), &posture, skeleton.count);
    cJSON *written = cJSON_CreateObject();
    reel_write(&reel, &skeleton, written);
    cJSON_Delete(written);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = fray_text_decode(data, size, NULL);
    cJSON *files = text ? desk_read_kept(text, NULL) : NULL, *whole = text && !files ? cJSON_Parse(text) : NULL;
    const cJSON *entries = files ? files : cJSON_GetObjectItem(whole, "clips");
    for (const cJSON *entry = entries ? entries->child : NULL; entry; entry = entry->next)
        exercise(entry);
    cJSON_Delete(files);
    cJSON_Delete(whole);
    free(text);
    return 0;
}
