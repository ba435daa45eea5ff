// Any bytes as the chunks of a MagicaVoxel file, and what loads as a creature and as a file again.
#include "formats/codecs.h"

#include "base/memory.h"
#include "fray/creature.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    // A header that promised the wrong length would stop nearly every input.
    size_t skipped = fray_vox_is_one(data, size) && size >= 20 ? 20 : 0;
    FrayBytes file = {0}, again = {0};
    FrayVox vox, copy;
    fray_bytes_append(&file, "VOX \x96\0\0\0MAIN\0\0\0\0", 16);
    fray_bytes_append_le(&file, size - skipped, 4);
    fray_bytes_append(&file, data + skipped, size - skipped);
    if (fray_vox_read(data, size, &vox, NULL))
        fray_vox_free(&vox);
    if (fray_vox_read(file.items, file.count, &vox, NULL) && vox.voxels.count < 100000) {
        if (!fray_vox_encode(&vox, &again, NULL) || !fray_vox_read(again.items, again.count, &copy, NULL) ||
            copy.voxels.count != vox.voxels.count)
            abort();
        fray_vox_free(&copy);
        if (vox.size.x + vox.size.y + vox.size.z < 100)
            fray_creature_destroy(fray_creature_from_vox(&vox, &(FrayImportDef){.gait = (FrayGait)(size % 3)}, NULL));
    }
    fray_vox_free(&vox);
    fray_bytes_free(&file);
    fray_bytes_free(&again);
    return 0;
}
