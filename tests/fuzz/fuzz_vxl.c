// Any bytes as a .vxl's first column, with sound ones after it. What loads must come back the same from a round trip.
#include "formats/codecs.h"
#include "voxel/grid.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const uint8_t empty_column[4] = {0, 64, 63, 0};
    FrayBytes file = {0}, written = {0};
    fray_bytes_append(&file, data, size < 64 ? size & ~3u : 64);
    for (int column = 1; column < FRAY_MAP_SIDE * FRAY_MAP_SIDE; column++)
        fray_bytes_append(&file, empty_column, sizeof empty_column);
    FrayGrid *grid = fray_vxl_decode(file.items, file.count, NULL);
    FrayGrid *again =
        grid && fray_vxl_encode(grid, &written, NULL) ? fray_vxl_decode(written.items, written.count, NULL) : NULL;
    if (grid && (!again || grid_column(again, 0, 0) != grid_column(grid, 0, 0)))
        abort();
    fray_grid_destroy(grid);
    fray_grid_destroy(again);
    fray_bytes_free(&file);
    fray_bytes_free(&written);
    return 0;
}
