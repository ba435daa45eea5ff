// Where a match is seen from.
#include "client/arena/stage.h"

#include "base/affine.h"

#define PULL_BACK_M 3.1f
#define LENS_MARGIN_M 0.25f

void stage_fix_camera(Stage *stage, Vec3 from, Vec3 to) {
    stage->subject = NOBODY;
    stage->is_camera_fixed = true;
    stage->fixed_camera = camera_looking(from, to);
    stage->viewpoint = from;
}

static Camera circling(const Stage *stage) {
    const Base *bases = stage->arena->layout.bases;
    Vec3 middle = v3_lerp(cell_floor(bases[0].flag), cell_floor(bases[1].flag), 0.5f);
    float angle = 2.2f + 0.025f * (stage->view->time_s - CLOCK_START_S);
    Camera camera = camera_looking(v3_above(v3_along(middle, v3_from_angles(angle, 0), 52), 23), v3_above(middle, 8));
    if (stage->arena->layout.roof_y) // From inside its hall.
        camera = camera_looking(v3_above(v3_along(middle, v3_from_angles(angle, 0), 8), 4), v3_above(middle, 3));
    camera.yaw += 0.28f; // The menu is on the left.
    return camera;
}

/// As far from one point to another as leaves the lens clear of blocks.
static Vec3 short_of_blocks(const Stage *stage, Vec3 from, Vec3 to) {
    FrayGridHit hit;
    Vec3 way = v3_toward(from, to);
    if (v3_distance(from, to) < 1e-3f ||
        !fray_grid_trace(world_terrain(&stage->arena->world), v3_scale(from, 1 / FRAY_BLOCK_M), way,
                         (v3_distance(from, to) + LENS_MARGIN_M) / FRAY_BLOCK_M, &hit))
        return to;
    return v3_along(from, way, max_float(hit.distance * FRAY_BLOCK_M - LENS_MARGIN_M, 0));
}

/// The steady view of a tumble: from behind, level, and turned only by the player.
static Camera pulled_back(const Stage *stage, Camera camera, float share) {
    Vec3 behind = v3_along(v3_above(camera.position, 0.5f), v3_from_angles(camera.yaw, camera.pitch), -PULL_BACK_M);
    camera.position = short_of_blocks(stage, camera.position, v3_lerp(camera.position, behind, share));
    return camera;
}

static Camera in_head(const Actor *actor, Camera camera, float share) {
    const FrayRagBoneDef *def = &actor->body->doll->ragdoll.bones[BONE_HEAD];
    const FrayMatrix *head = &actor->puppet.bones[def->bone];
    FrayQuat own = quat_mul(quat_about(v3(0, camera.yaw, 0)), quat_about(v3(camera.pitch, 0, 0)));
    FrayQuat turn = quat_lerp(own, quat_from_axes(head->x, head->y, head->z), share);
    Vec3 ahead = quat_rotate(turn, v3(0, 0, -1)), right = quat_rotate(turn, v3(1, 0, 0)),
         level = v3_right_of(v3_yaw(ahead));
    return (Camera){v3_lerp(camera.position, affine_point(head, def->centre), share), v3_yaw(ahead), v3_pitch(ahead),
                    .roll = atan2f(v3_dot(right, v3_cross(level, ahead)), v3_dot(right, level))};
}

static Camera through_eyes(const Stage *stage, const Player *player, Lens lens) {
    const Actor *actor = stage_actor(stage, player);
    const StanceDef *stance = &stance_defs[player->mover.stance];
    Camera camera = {.yaw = player->command.yaw, .pitch = player->command.pitch};
    if (player->life == LIFE_GHOST || !actor->body) {
        camera.position =
            v3_above(stage->arena->portals[player->team][player->command.portal], mover_eye(&(Mover){0}).y);
        return camera;
    }
    Vec3 feet = stage_feet(stage, player);
    camera.pitch = clamp(camera.pitch, stance->lowest_aim, stance->highest_aim);
    camera.position = v3_above(feet, actor->eye_m);
    if (actor->eye_m > mover_height(&player->mover) - 0.1f) // It may have just ducked under something.
        camera.position = short_of_blocks(stage, v3_above(feet, mover_height(&player->mover) - 0.3f), camera.position);
    if (actor->tumbling > 0.002f)
        camera = lens.is_steady ? pulled_back(stage, camera, actor->tumbling) : in_head(actor, camera, actor->tumbling);
    if (lens.shakes) {
        camera = camera_shaken(camera, stage->shake, stage->view->time_s);
        camera.position.y -= 0.08f * actor->squash * actor->eye_m;
        camera.pitch += 0.006f * actor->recoil;
    }
    if (!lens.is_steady && player->mover.flight >= FLIGHT_SOAR)
        camera.roll -= 0.5f * v3_dot(player->mover.crown, v3_right_of(camera.yaw));
    if (!lens.is_steady)
        camera.roll += 0.09f * actor->stagger * sinf(stage->view->time_s * 7);
    return camera;
}

Camera stage_camera(const Stage *stage, Lens lens) {
    Camera camera = stage->subject != NOBODY ? through_eyes(stage, &stage->arena->players[stage->subject], lens)
                    : stage->is_camera_fixed ? stage->fixed_camera
                                             : circling(stage);
    camera.fov = lens.fov * (lens.shakes ? 1 + 0.05f * stage->sprint : 1);
    return camera;
}
