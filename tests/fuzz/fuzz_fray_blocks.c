// The blocks of a .fray, which random bytes would never reach through its checksum. What loads must be safe to use.
#include "base/memory.h"
#include "formats/codecs.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    FrayBytes blocks = {0};
    fray_bytes_append(&blocks, (uint8_t[]){2, 0, 1, 0}, size > 0 && data[0] % 8 ? 4 : 0); // Mostly 2 by 1.
    if (size > 0)
        fray_bytes_append(&blocks, data + 1, size - 1);
    FrayGrid *grid = fray_native_decode_blocks(blocks.items, blocks.count, NULL);
    FrayMesher *mesher = grid ? fray_mesher_create(NULL) : NULL;
    if (mesher) {
        FrayEdit blast = {FRAY_EDIT_DAMAGE, {8, 200, 8}, {8, 900, 8}, .radius = 20, .strength = 90};
        fray_mesh_chunk(mesher, grid, 0, 0, 0, &(FrayChunkMesh){0}, NULL);
        fray_grid_apply(grid, &blast, &(FrayEditResult){0}, NULL, NULL);
    }
    fray_mesher_destroy(mesher);
    fray_grid_destroy(grid);
    fray_bytes_free(&blocks);
    return 0;
}
