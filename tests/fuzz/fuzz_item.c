// Any text as an item and as a body's sockets, with the one then baked for the other.
#include "base/text.h"
#include "fray/gear.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static FrayModel *wings;
    wings = wings ? wings : fray_wings_generate(FRAY_WINGS_DRAGONFLY, NULL);
    char *text = fray_text_decode(data, size, NULL);
    FrayItem item;
    bool is_item = text && fray_item_parse(text, &item, NULL, NULL);
    FrayWearer *wearer =
        text ? fray_wearer_create(fray_model_copy(wings, NULL), "mender", is_item ? NULL : text, NULL) : NULL;
    if (wearer && is_item)
        fray_model_destroy(fray_gear_bake(&item, wings, wearer, item.slot, NULL, NULL));
    fray_wearer_destroy(wearer);
    free(text);
    return 0;
}
