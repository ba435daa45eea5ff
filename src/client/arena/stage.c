// The stage's clock and camera.
#include "client/arena/stage.h"

#define CLOCK_START_S 100 ///< So that a time left at zero is long ago.
#define SEA_LEVEL_M (1.8f * FRAY_BLOCK_M)
#define EYE_DROP_M (BODY_STANDING_M - BODY_CROUCHED_M)

Stage *stage_create(const Arena *arena, Models *models, Audio *audio, FrayError *error) {
    Stage *stage = FRAY_NEW(Stage, error);
    View *view = stage ? view_create(arena->world.scene, error) : NULL;
    if (!view) {
        free(stage);
        return NULL;
    }
    *stage = (Stage){.arena = arena, .view = view, .models = models, .audio = audio, .subject = NOBODY, .blend = 1};
    view->time_s = CLOCK_START_S;
    FOR_EACH_PLAYER (const Player, player, arena)
        stage->actors[player_id(arena, player)].yaw = player->command.yaw;
    return stage;
}

void stage_destroy(Stage *stage) {
    if (stage)
        view_destroy(stage->view);
    free(stage);
}

Vec3 stage_feet(const Stage *stage, const Player *player) {
    return v3_lerp(player->previous_position, v3_add(player->mover.position, player->view_offset), stage->blend);
}

void stage_advance(Stage *stage, float seconds) {
    view_advance(stage->view, seconds);
    FOR_EACH_PLAYER (const Player, player, stage->arena)
        mitten_advance(stage, player, seconds);
    effects_advance(stage, seconds);
    float pace =
        stage->subject == NOBODY ? 0 : v3_length(v3_level(stage->arena->players[stage->subject].mover.velocity));
    stage->sprint = ease(stage->sprint, saturate(pace / FULL_SPEED_MPS - 1.1f), 5, seconds);
    stage->shake = ease(stage->shake, 0, 5, seconds);
    stage->hurt = ease(stage->hurt, 0, 3, seconds);
    Camera ear = stage_camera(stage, (Lens){0});
    audio_listen(stage->audio, ear.position, ear.yaw, ear.pitch);
}

void stage_fix_camera(Stage *stage, Vec3 from, Vec3 to) {
    stage->subject = NOBODY;
    stage->is_camera_fixed = true;
    stage->fixed_camera = camera_looking(from, to);
}

static Camera circling(const Stage *stage) {
    const Base *bases = stage->arena->layout.bases;
    Vec3 middle = v3_lerp(cell_floor(bases[0].flag), cell_floor(bases[1].flag), 0.5f);
    float angle = 2.2f + 0.025f * (stage->view->time_s - CLOCK_START_S);
    Camera camera = camera_looking(v3_above(v3_along(middle, v3_from_angles(angle, 0), 52), 23), v3_above(middle, 8));
    camera.yaw += 0.28f; // The menu is on the left.
    return camera;
}

static Camera through_eyes(const Stage *stage, const Player *player, Lens lens) {
    const Actor *actor = &stage->actors[player_id(stage->arena, player)];
    Camera camera = {.yaw = player->command.yaw, .pitch = player->command.pitch};
    float eye_m = mover_eye(&(Mover){0}).y;
    if (player->life == LIFE_GHOST) {
        camera.position = v3_above(stage->arena->portals[player->team][player->command.portal], eye_m);
        return camera;
    }
    float slump = player->life == LIFE_LIMP ? saturate((float)player->life_ticks * TICK_S / LIMP_S) : 0;
    eye_m -= player->mover.crouched && !(player->command.buttons & BUTTON_CROUCH)
                 ? max_float(actor->crouch, 0.7f) * EYE_DROP_M
                 : actor->crouch * EYE_DROP_M;
    camera.position = v3_above(stage_feet(stage, player), lerp(eye_m, 0.35f, slump * slump));
    if (lens.shakes) {
        camera = camera_shaken(camera, stage->shake, stage->view->time_s);
        camera.position.y -= 0.12f * actor->squash;
        camera.pitch += 0.006f * actor->recoil;
        camera.roll += 0.6f * slump * slump;
    }
    return camera;
}

Camera stage_camera(const Stage *stage, Lens lens) {
    Camera camera = stage->subject != NOBODY ? through_eyes(stage, &stage->arena->players[stage->subject], lens)
                    : stage->is_camera_fixed ? stage->fixed_camera
                                             : circling(stage);
    camera.fov = lens.fov * (lens.shakes ? 1 + 0.05f * stage->sprint : 1);
    return camera;
}

void stage_draw(Stage *stage, Frame *frame) {
    const Arena *arena = stage->arena;
    frame->atmosphere = (Atmosphere){arena->map.has_haze ? arena->map.haze : 0xc6e4ff,
                                     arena->map.toxic_sea ? 0x7ee00f : 0x2a9ed0, SEA_LEVEL_M};
    view_draw(stage->view, frame, stage->blend);
    FOR_EACH_PLAYER (const Player, player, arena)
        if (player->life != LIFE_GHOST)
            mitten_draw(stage, frame, player);
    props_draw(stage, frame);
    if (stage->subject == NOBODY)
        return;
    const Player *subject = &arena->players[stage->subject];
    if (player_is_alive(subject))
        mitten_draw_own_hands(stage, frame, subject);
    // Under a roof, a faint lamp keeps tunnels readable.
    FrayCell eye = cell_at(frame->camera.position);
    float cover = (float)(fray_grid_height(world_terrain(&arena->world), eye.x, eye.z) - eye.y);
    frame_add_lamp(frame, frame->camera.position, 7, 0xffe8c8, 0.5f * saturate(cover / 5));
    float weakness = player_is_alive(subject) ? saturate(1 - 3.3f * subject->hp / player_max_hp(subject)) : 0;
    frame->edge_tint = with_alpha(0xe01838, min_float(stage->hurt, 0.75f) + 0.35f * weakness);
    if (subject->life == LIFE_GHOST) {
        frame->pallor = 0.55f;
        frame->edge_tint = with_alpha(colour_mix(team_colour(subject->team), 0x241426, 0.6f), 0.9f);
    }
}
