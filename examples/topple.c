// Cuts through the foot of a column, and lets Bullet bring it down.
// cc topple.c $(pkg-config --cflags --libs fray-dynamics)
#include <fray/dynamics.h>

#include <stdio.h>

static bool topple(FrayScene *scene, FrayDynamics *dynamics, FrayError *error) {
    FraySolidDef column = {.shape = fray_shape_cylinder((FrayVec3){0, 0, 0}, (FrayVec3){0, 12, 0}, 0.6f, 0.45f, 12)};
    FrayDamage blast = {.shape = FRAY_DAMAGE_BALL, .from = {0.3f, 1.5f, 0}, .radius_m = 1.1f, .strength = 100};
    if (!fray_scene_add_solid(scene, &column, error) || !fray_scene_damage(scene, &blast, NULL, error))
        return false;
    for (int tick = 0; tick < 15 * 60; tick++) {
        if (!fray_scene_step(scene, error) || !fray_dynamics_step(dynamics, 1 / 60.0f, error))
            return false;
        fray_scene_forget_changes(scene); // A renderer would read them first.
    }
    for (const FrayPiece *piece = NULL; (piece = fray_scene_next_piece(scene, piece));)
        if (piece->kind == FRAY_PIECE_FALLING)
            printf("%.1f tonnes lie at x = %.1f m, y = %.1f m.\n", piece->mass_kg / 1000, piece->motion.pose.position.x,
                   piece->motion.pose.position.y);
    return true;
}

int main(void) {
    FrayError error;
    FrayScene *scene = fray_scene_create(NULL, &error);
    FrayDynamics *dynamics = scene ? fray_dynamics_create(&(FrayDynamicsDef){.scene = scene}, &error) : NULL;
    bool worked = dynamics && topple(scene, dynamics, &error);
    if (!worked)
        fprintf(stderr, "%s\n", error.message);
    fray_dynamics_destroy(dynamics);
    fray_scene_destroy(scene);
    return !worked;
}
