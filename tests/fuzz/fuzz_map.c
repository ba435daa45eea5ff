// Any bytes as a map file: the wrappers, a .fray's header, and a .vxl's first columns.
#include "fray/formats.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    FrayMap map;
    if (fray_map_decode(data, size, "fuzz", &map, NULL))
        fray_map_free(&map);
    return 0;
}
