// Any bytes as a .vxl's first column, with sound ones after it. What loads must come back the same from a round trip.
#include "formats/codecs.h"
#include "voxel/grid.h"

#include <string.h>

enum { MOST_BYTES = 512, SOUND_BYTES = 4 * (FRAY_MAP_SIDE * FRAY_MAP_SIDE - 1) };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static uint8_t file[MOST_BYTES + SOUND_BYTES];
    uint8_t *sound = file + MOST_BYTES;
    if (!sound[1])
        for (int i = 0; i < SOUND_BYTES; i += 4)
            memcpy(sound + i, (uint8_t[]){0, 64, 63, 0}, 4);
    size = size < MOST_BYTES ? size & ~3u : MOST_BYTES;
    memcpy(sound - size, data, size);
    FrayBytes written = {0};
    FrayGrid *grid = fray_vxl_decode(sound - size, size + SOUND_BYTES, NULL);
    FrayGrid *again =
        grid && fray_vxl_encode(grid, &written, NULL) ? fray_vxl_decode(written.items, written.count, NULL) : NULL;
    if (grid && (!again || grid_column(again, 0, 0) != grid_column(grid, 0, 0)))
        abort();
    fray_grid_destroy(grid);
    fray_grid_destroy(again);
    fray_bytes_free(&written);
    return 0;
}
