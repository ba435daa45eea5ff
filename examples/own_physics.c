// Breaks a wall and moves the shards with physics of its own: each flies until it meets the ground. No Bullet.
// A real engine would make a body for each piece that fray_scene_changes lists, from fray_scene_piece_colliders.
// cc own_physics.c $(pkg-config --cflags --libs fray)
#include <fray/scene.h>

#include <stdio.h>

static bool move_pieces(FrayScene *scene, float seconds, FrayError *error) {
    for (const FrayPiece *piece = NULL; (piece = fray_scene_next_piece(scene, piece));) {
        FrayMotion motion = piece->motion;
        if (motion.resting)
            continue;
        FrayVec3 *at = &motion.pose.position, *velocity = &motion.velocity;
        velocity->y -= 9.81f * seconds;
        *at = (FrayVec3){at->x + velocity->x * seconds, at->y + velocity->y * seconds, at->z + velocity->z * seconds};
        if (velocity->y < 0 && at->y < piece->radius_m / 2)
            motion = (FrayMotion){.pose = motion.pose, .resting = true};
        if (!fray_scene_move_piece(scene, piece->id, &motion, error))
            return false;
    }
    return true;
}

int main(void) {
    FrayError error;
    FraySolidDef wall = {.shape = fray_shape_box((FrayVec3){-4, 0, 0}, (FrayVec3){4, 4, 0.4f}), .material = FRAY_STONE};
    FrayDamage blast = {.shape = FRAY_DAMAGE_BALL, .from = {0, 2, 0.4f}, .radius_m = 1, .strength = 100};
    FrayScene *scene = fray_scene_create(NULL, &error);
    bool worked = scene && fray_scene_add_solid(scene, &wall, &error) && fray_scene_damage(scene, &blast, NULL, &error);
    for (int tick = 0; worked && tick < 240; tick++) {
        worked = fray_scene_step(scene, &error) && move_pieces(scene, 1 / 60.0f, &error);
        fray_scene_forget_changes(scene);
    }
    if (worked)
        printf("%d shards, of which %d still move.\n", fray_scene_tally(scene).shards, fray_scene_tally(scene).moving);
    else
        fprintf(stderr, "%s\n", error.message);
    fray_scene_destroy(scene);
    return !worked;
}
