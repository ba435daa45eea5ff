// Builds a tower of blocks on one thin leg, and shoots the leg.
// cc undermine.c $(pkg-config --cflags --libs fray)
#include <fray/scene.h>

#include <stdio.h>

static bool undermine(FrayScene *scene, FrayError *error) {
    FrayEdit leg = {.op = FRAY_EDIT_FILL, .from = {20, 1, 20}, .to = {20, 5, 20}, .block = {.colour = 0xc08040}};
    FrayEdit tower = {.op = FRAY_EDIT_FILL, .from = {16, 6, 16}, .to = {25, 45, 25}, .block = {.colour = 0xf0e0d0}};
    if (!fray_scene_edit(scene, &leg, NULL, error) || !fray_scene_edit(scene, &tower, NULL, error))
        return false;

    // Edits count in blocks, and damage in metres.
    float y = 3.5f * FRAY_BLOCK_M, z = 20.5f * FRAY_BLOCK_M;
    FrayDamage shot = {.shape = FRAY_DAMAGE_RAY, .from = {0, y, z}, .to = {30, y, z}, .strength = 100};
    FrayDamageResult result;
    if (!fray_scene_damage(scene, &shot, &result, error))
        return false;
    printf("The shot went %.1f m and brought down %u blocks.\n", result.reach_m, result.blocks_destroyed);
    return true;
}

int main(void) {
    FrayError error;
    FrayGrid *terrain = fray_grid_create_flat(64, 64, 0, &error);
    FrayScene *scene = terrain ? fray_scene_create(&(FraySceneDef){.terrain = terrain}, &error) : NULL;
    bool worked = scene && undermine(scene, &error);
    if (!worked)
        fprintf(stderr, "%s\n", error.message);
    fray_scene_destroy(scene);
    return !worked;
}
