// Cuts ever deeper into the foot of a tower, until it can no longer carry itself. It needs no Bullet.
// cc fell_tower.c $(pkg-config --cflags --libs fray)
#include <fray/scene.h>

#include <stdio.h>

static bool fell(FrayScene *scene, FrayError *error) {
    FrayStructures *structures = fray_scene_structures(scene);
    FrayVolume shaft = {.size = {24, 108, 24}, .fabric = FRAY_FABRIC_CONCRETE, .interior = FRAY_ROOMS_AND_CORE};
    const FrayStructure *tower =
        fray_structures_add(structures, &(FrayStructureDef){.volumes = &shaft, .volume_count = 1}, error);
    if (!tower)
        return false;
    for (int depth_m = 2; tower->standing_share > 0.5f && depth_m <= 24; depth_m += 2) {
        FrayBox notch = {{12 - (float)depth_m, 0, -20}, {20, 3.6f, 20}};
        if (!fray_structures_cut(structures, notch, error) || !fray_scene_flush(scene, error))
            return false;
        if (tower->standing_share > 0.5f)
            printf("Cut %d m in, it is at %.0f%% of its strength.\n", depth_m, 100 * tower->utilisation);
    }
    for (int step = 0; step < 20 * 60; step++) {
        if (!fray_scene_step(scene, error))
            return false;
        fray_scene_forget_changes(scene); // A game would draw them first.
    }
    printf("It fell %s the cut, and lies %.0f m off.\n", tower->fallen_centre.x > 12 ? "towards" : "away from",
           tower->fallen_centre.x);
    return true;
}

int main(void) {
    FrayError error;
    FrayScene *scene = fray_scene_create(NULL, &error);
    bool worked = scene && fell(scene, &error);
    if (!worked)
        fprintf(stderr, "%s\n", error.message);
    fray_scene_destroy(scene);
    return !worked;
}
