// Makes a rat, wounds it, cuts its tail off, and walks it across a voxel volume.
// cc rat.c $(pkg-config --cflags --libs fray)
#include <fray/creature.h>

#include <stdio.h>
#include <string.h>

enum { SIDE = 96 };

static uint32_t world[SIDE * SIDE * SIDE], before[SIDE * SIDE * SIDE];

static bool walk(const FrayCreature *rat, FrayError *error) {
    FrayPoseCache *cache = fray_pose_cache_create(8 << 20, FRAY_GORE_BLOOD, error);
    FrayStamper *stamper = cache ? fray_stamper_create(world, (FrayCell){SIDE, SIDE, SIDE}, error) : NULL;
    FrayCrowdMember member = {.creature = rat, .moment.clip = fray_rig_find_clip(fray_creature_info(rat)->rig, "walk")};
    bool worked = stamper;
    for (int frame = 0; worked && frame < 60; frame++) {
        member.moment.time_s = (float)frame / 60;
        member.at = (FrayCell){SIDE / 2, 1, 60 - frame / 2};
        worked = fray_crowd_stamp(cache, stamper, &member, 1, error); // Now draw `world`.
    }
    if ((worked = worked && fray_stamper_lift(stamper, &member.stamp, error)))
        printf("60 frames took %d bakes. The volume is as it was: %s.\n", (int)fray_pose_cache_stats(cache).bakes,
               memcmp(world, before, sizeof world) == 0 ? "yes" : "no");
    fray_stamper_destroy(stamper);
    fray_pose_cache_destroy(cache);
    return worked;
}

int main(void) {
    FrayError error;
    FrayVox vox = {0};
    FrayCreature *rat = fray_creature_generate(&(FrayCreatureDef){.species = FRAY_SPECIES_RAT}, &error), *tail = NULL;
    bool worked = rat && fray_creature_wound(rat, (FrayVec3){0, 0.16f, 0.07f}, 2.2f, NULL, &error) &&
                  (tail = fray_creature_sever(rat, fray_skeleton_find(&fray_creature_info(rat)->rig->skeleton, "tail"),
                                              &error)) &&
                  fray_creature_to_vox(tail, FRAY_GORE_BLOOD, &vox, &error) &&
                  fray_vox_save("tail.vox", &vox, &error) && walk(rat, &error);
    if (!worked)
        fprintf(stderr, "%s\n", error.message);
    fray_vox_free(&vox);
    fray_creature_destroy(tail);
    fray_creature_destroy(rat);
    return !worked;
}
