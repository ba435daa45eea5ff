// Blasts a hole in a stone wall with a window, and writes the wall and its shards to an OBJ file.
// cc blast_wall.c $(pkg-config --cflags --libs fray)
#include <fray/scene.h>

#include <stdio.h>

static bool blast_wall(FrayScene *scene, const char *path, FrayError *error) {
    FraySolidDef wall = {.shape = fray_shape_box((FrayVec3){-4, 0, 0}, (FrayVec3){4, 4, 0.4f}), .material = FRAY_STONE};
    FrayShape window = fray_shape_box((FrayVec3){1, 1, -1}, (FrayVec3){2.5f, 3, 1});
    FrayDamage blast = {.shape = FRAY_DAMAGE_BALL, .from = {-1, 2, 0.4f}, .radius_m = 1, .strength = 100};
    if (!fray_scene_add_solid(scene, &wall, error) || !fray_scene_carve(scene, &window, error) ||
        !fray_scene_damage(scene, &blast, NULL, error) || !fray_scene_flush(scene, error) ||
        !fray_scene_save_obj(scene, path, error))
        return false;

    FrayTally tally = fray_scene_tally(scene);
    printf("Of %.2f cubic metres, %.2f stand and %.2f are in %d shards. Wrote %s.\n", tally.built_m3, tally.standing_m3,
           tally.shards_m3, tally.shards, path);
    return true;
}

int main(int count, char **arguments) {
    FrayError error;
    FrayScene *scene = fray_scene_create(NULL, &error);
    bool worked = scene && blast_wall(scene, count > 1 ? arguments[1] : "wall.obj", &error);
    if (!worked)
        fprintf(stderr, "%s\n", error.message);
    fray_scene_destroy(scene);
    return !worked;
}
