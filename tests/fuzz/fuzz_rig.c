// Any text as a rig file, for a block that is then posed and cut.
#include "base/pose.h"
#include "base/text.h"
#include "fray/creature.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    FrayVoxel voxels[4 * 4 * 6];
    for (int i = 0; i < COUNT_OF(voxels); i++)
        voxels[i] = (FrayVoxel){(uint16_t)(i % 4), (uint16_t)(i / 4 % 4), (uint16_t)(i / 16), 0x808080};
    char *text = fray_text_decode(data, size, NULL);
    FrayVox vox = {{4, 4, 6}, {voxels, COUNT_OF(voxels), 0}};
    FrayCreature *creature = text ? fray_creature_from_vox(&vox, &(FrayImportDef){.rig_json = text}, NULL) : NULL;
    FrayPoseCache *cache = creature ? fray_pose_cache_create(0, FRAY_GORE_OFF, NULL) : NULL;
    if (cache) {
        fray_pose_cache_get(cache, creature, (FrayMoment){(int)(size % 7), 0.3f, 1}, NULL);
        fray_creature_destroy(fray_creature_sever(creature, 1, NULL));
    }
    fray_pose_cache_destroy(cache);
    fray_creature_destroy(creature);
    free(text);
    return 0;
}
