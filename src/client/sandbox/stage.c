// The stage's clock, its camera, and the gun in the pilot's hands.
#include "client/sandbox/stage.h"

#include "base/pose.h"

#include <string.h>

enum { STREETS_SIDE = 32 };

#define STRIDE_M 2.1f
#define SHOULDER_M 2.8f
#define HANGAR_FOV (48 * DEGREES)
#define ORBIT_FOV (38 * DEGREES)

SandboxStage *sandbox_stage_create(const Sandbox *sandbox, Audio *audio, FrayError *error) {
    SandboxStage *stage = FRAY_NEW(SandboxStage, error);
    if (!stage)
        return NULL;
    const Command *command = &sandbox->pilot.command;
    *stage = (SandboxStage){sandbox,
                            view_create(sandbox->world.scene, error),
                            audio,
                            .blend = 1,
                            .muzzle = {0.3f, -0.2f, -1},
                            .yaw = command->yaw,
                            .pitch = command->pitch,
                            .gull_s = 3,
                            .followed_mech = sandbox_mech(sandbox) ? sandbox->fight.player : NOBODY,
                            .player = sandbox->fight.player,
                            .zoom_m = NEAREST_ZOOM_M,
                            .boom_m = NEAREST_ZOOM_M,
                            .speed = 1,
                            .is_orbiting = !sandbox_has_pilot(sandbox) && !sandbox_mech(sandbox),
                            .orbit = ORBIT_START,
                            .standing_share = -1};
    if (stage->view && (sandbox_models_build(stage) || fray_fail_memory(error)) &&
        image_init(&stage->streets, STREETS_SIDE, 4, error)) {
        for (int z = 0; z <= CITY_BLOCKS; z++)
            memcpy(stage->streets.pixels + (size_t)z * STREETS_SIDE * 4, sandbox->city.blocks[z],
                   sizeof *sandbox->city.blocks);
        return stage;
    }
    sandbox_stage_destroy(stage);
    return NULL;
}

void sandbox_stage_destroy(SandboxStage *stage) {
    if (!stage)
        return;
    for (int gun = 0; gun < GUNS; gun++)
        mesh_free(&stage->guns[gun]);
    mesh_free(&stage->rocket);
    image_free(&stage->streets);
    townscape_destroy(stage->townscape);
    menagerie_destroy(stage->menagerie);
    troupe_destroy(stage->troupe);
    view_destroy(stage->view);
    free(stage);
}

/// True when a timer runs out.
static bool count_down(float *timer_s, float seconds) {
    bool was_running = *timer_s > 0;
    *timer_s = max_float(*timer_s - seconds, 0);
    return was_running && *timer_s == 0;
}

/// The frame's pilot, if that is who is followed; or NULL.
static const Mech *followed_pilot(const SandboxStage *stage) {
    const Mech *mech = stage->followed_mech == NOBODY ? NULL : &stage->sandbox->fight.mechs[stage->followed_mech];
    return mech && mech->form == FORM_PILOT ? mech : NULL;
}

static const Command *command_on_foot(const SandboxStage *stage) {
    return followed_pilot(stage) ? &followed_pilot(stage)->command : &stage->sandbox->pilot.command;
}

bool sandbox_stage_is_in_first_person(const SandboxStage *stage) {
    return !stage->is_camera_fixed && !stage->is_orbiting &&
           (stage->followed_mech == NOBODY || (followed_pilot(stage) && followed_pilot(stage)->ap > 0 &&
                                               !stage->is_over_the_shoulder && stage->showing == 0));
}

/// How far back the camera is wanted.
static float boom_wanted_m(const SandboxStage *stage, const Mech *mech) {
    return mech->form != FORM_PILOT                  ? mech_form(mech)->boom_m * stage->zoom_m / NEAREST_ZOOM_M
           : sandbox_stage_is_in_first_person(stage) ? 0
                                                     : SHOULDER_M;
}

static void walk(SandboxStage *stage, float seconds) {
    const FrayWalker *walker = followed_pilot(stage) ? &followed_pilot(stage)->walker : &stage->sandbox->pilot.walker;
    float speed_mps = walker->grounded ? v3_length(v3_level(walker->velocity)) : 0, before = stage->stride;
    stage->pace = ease(stage->pace, speed_mps / PILOT_RUN_MPS, 9, seconds);
    stage->stride = fmodf(stage->stride + PI * speed_mps * seconds / STRIDE_M, TAU);
    if ((before < PI) != (stage->stride < PI) && !stage->is_camera_fixed)
        audio_play(stage->audio, (Cue){SOUND_BOOT, .gain = 0.7f,
                                       .pitch = fray_random_float(&stage->view->particles.random, 0.85f, 1.1f)});
}

/// It is drawn in at once by what is behind the frame, and let out slowly.
static void swing_boom(SandboxStage *stage, float seconds) {
    const Mech *mech = &stage->sandbox->fight.mechs[stage->followed_mech];
    Vec3 sight = mech_sight(mech, mech->walker.feet, mech->command.yaw, mech->command.pitch),
         back = v3_scale(command_aim(&mech->command), -1);
    FrayHit hit;
    float wanted_m = boom_wanted_m(stage, mech), margin_m = mech->form == FORM_PILOT ? 0.4f : 1.5f,
          room_m = back.y < 0 ? min_float(wanted_m, (sight.y - 0.8f * margin_m) / -back.y) : wanted_m;
    if (fray_scene_trace_cover(stage->sandbox->world.scene, sight, back, room_m + margin_m, &hit) &&
        hit.distance_m > 0 && !(hit.structure && hit.structure->standing == FRAY_FLIMSY))
        room_m = max_float(hit.distance_m - margin_m, 0);
    stage->boom_m =
        min_float(ease(stage->boom_m, wanted_m, 5, seconds), room_m < wanted_m || wanted_m == 0 ? room_m : INFINITY);
}

/// Over the shoulder; or, in the hangar, from in front with the frame to the right of the menus.
static Camera mech_camera(const SandboxStage *stage, const Mech *mech) {
    float yaw = mech->command.yaw, pitch = mech->command.pitch, showing = smoothstep(0, 1, stage->showing);
    Vec3 feet = troupe_feet(stage, mech);
    feet.y = stage->troupe && mech->sunk_s == 0 && mech->form == FORM_FRAME
                 ? stage->troupe->mechs[stage->followed_mech].pose.level_m
                 : max_float(feet.y, 0);
    Vec3 sight = v3_along(mech_sight(mech, feet, yaw, pitch), v3_right_of(yaw),
                          mech->form == FORM_PILOT ? 0.22f * stage->boom_m : 0),
         head = v3_above(feet, min_float(mech_form(mech)->height_m, sight.y - feet.y + 0.01f));
    FrayHit hit;
    if (fray_scene_trace_cover(stage->sandbox->world.scene, head, v3_toward(head, sight), v3_distance(head, sight) + 1,
                               &hit) &&
        hit.distance_m > 0 && hit.structure &&
        hit.structure->standing != FRAY_FLIMSY) // A wall at its shoulder must not come between.
        sight = v3_along(head, v3_toward(head, sight), max_float(hit.distance_m - 1, 0));
    yaw += showing * (PI - 0.55f);
    pitch = lerp(pitch, 0.09f, showing);
    float size = mech->form == FORM_PILOT ? 0.18f : mech->form == FORM_CAR ? 0.4f : 1;
    Vec3 shown = v3_above(feet, mech->form == FORM_FRAME ? 6.8f : max_float(4 * size, 1.1f));
    sight = v3_lerp(sight, v3_along(shown, v3_right_of(yaw), -4.2f * size), showing);
    return (Camera){v3_along(sight, v3_from_angles(yaw, pitch), -lerp(stage->boom_m, 20 * size, showing)), .yaw = yaw,
                    pitch};
}

void sandbox_stage_advance(SandboxStage *stage, float seconds) {
    const Fight *fight = &stage->sandbox->fight;
    stage->followed_mech = stage->followed_mech == stage->player ? fight->player : stage->followed_mech;
    stage->followed_mech = stage->followed_mech < fight->mech_count ? stage->followed_mech : fight->player;
    stage->hinted_s = stage->player != fight->player || stage->sandbox->insertion.stage == INSERTION_OPENING
                          ? stage->age_s
                          : stage->hinted_s;
    stage->player = fight->player;
    const Command *command = command_on_foot(stage);
    FrayRandom *random = &stage->view->particles.random;
    view_advance(stage->view, seconds);
    walk(stage, seconds);
    troupe_advance(stage, seconds);
    menagerie_advance(stage, seconds);
    townscape_advance(stage, seconds);
    if (stage->followed_mech != NOBODY)
        swing_boom(stage, seconds);
    count_down(&stage->rumble_s, seconds);
    const FrayFigure *followed = fray_scene_figure(stage->sandbox->world.scene, stage->followed, NULL);
    if (followed) {
        Vec3 half, middle = critter_middle(&stage->sandbox->critters.items[(uint32_t)followed->id], &half);
        stage->orbit.centre = v3_lerp(pose_to_world(followed->pose, middle), stage->orbit.centre, expf(-8 * seconds));
    }
    stage->age_s += seconds;
    stage->yaw = command->yaw - ease(wrap_angle(command->yaw - stage->yaw), 0, 14, seconds);
    stage->pitch = ease(stage->pitch, command->pitch, 14, seconds);
    stage->step_lag_m = ease(stage->step_lag_m, 0, 14, seconds);
    stage->recoil = ease(stage->recoil, 0, 11, seconds);
    stage->lowered = ease(stage->lowered, 0, 12, seconds);
    stage->squash = ease(stage->squash, 0, 8, seconds);
    stage->shake = ease(stage->shake, 0, 4, seconds);
    stage->demolished =
        ease(stage->demolished, stage->standing_share < 0 ? 0 : (float)(1 - stage->standing_share), 5, seconds);
    count_down(&stage->flash_s, seconds);
    if (count_down(&stage->reload_s, seconds))
        audio_play(stage->audio, (Cue){.sound = SOUND_RELOAD});
    Camera ear = sandbox_stage_camera(stage, (Lens){0});
    if (count_down(&stage->gull_s, seconds)) {
        Vec3 gull = v3_along(ear.position, fray_random_in_cone(random, v3(0, 0.6f, -0.8f), 1.5f), 30);
        audio_play(stage->audio, (Cue){SOUND_GULL, &gull, .pitch = fray_random_float(random, 0.85f, 1.15f)});
        stage->gull_s = fray_random_float(random, 5, 16);
    }
    audio_listen(stage->audio, ear.position, ear.yaw, ear.pitch);
}

Camera sandbox_stage_camera(const SandboxStage *stage, Lens lens) {
    const Pilot *pilot = &stage->sandbox->pilot;
    Camera camera = {
        v3_above(v3_lerp(pilot->previous_feet, pilot->walker.feet, stage->blend), PILOT_EYE_M - stage->step_lag_m),
        .yaw = pilot->command.yaw, pilot->command.pitch};
    if (stage->is_camera_fixed) {
        camera = stage->fixed_camera;
    } else if (stage->is_orbiting) {
        camera = orbit_camera(&stage->orbit);
        lens.fov = ORBIT_FOV;
    } else if (stage->followed_mech != NOBODY) {
        camera =
            camera_shaken(flight_camera(stage, mech_camera(stage, &stage->sandbox->fight.mechs[stage->followed_mech])),
                          lens.shakes ? stage->shake * 0.6f * (1 - stage->showing) : 0, stage->view->time_s);
        lens.fov = lerp(
            lens.fov *
                (1 + (stage->troupe && lens.shakes ? 0.1f * stage->troupe->mechs[stage->followed_mech].pose.dash : 0)),
            HANGAR_FOV, stage->showing);
    } else if (lens.shakes) {
        camera = camera_shaken(camera, stage->shake, stage->view->time_s);
        camera.position.y -= 0.14f * stage->squash;
        camera.pitch += 0.12f * stage->recoil * gun_looks[pilot->gun].kick_m;
    }
    camera.fov = lens.fov;
    camera.is_small = followed_pilot(stage) && !stage->is_camera_fixed;
    return camera;
}

Vec3 sandbox_stage_focus(const SandboxStage *stage) {
    Camera camera = sandbox_stage_camera(stage, (Lens){0});
    return v3_level(stage->is_orbiting ? stage->orbit.centre
                                       : v3_along(camera.position, v3_from_angles(camera.yaw, 0), 3));
}

const Land *sandbox_stage_land(const SandboxStage *stage) {
#define LATE_AFTERNOON                                                                                                 \
    .sun_yaw_deg = 143, .sun_pitch_deg = 29, .sunlight = {1.45f, 1.05f, 0.64f}, .haze_density = 0.0008f,               \
    .indoor_light = 0.15f, .middle = {0, 5, -25}, .fill = 0.4f,                                                        \
    .overview_corner = {-SOLIDS_OVERVIEW_M / 2, 0, -SOLIDS_OVERVIEW_M / 2}, .overview_m = SOLIDS_OVERVIEW_M
    static const Land lands[SANDBOX_MAPS] = {
        [SANDBOX_CITY] = {GROUND_CITY,
                          122,
                          25,
                          {1.75f, 1.24f, 0.74f},
                          0.00062f,
                          1,
                          85,
                          .radius_m = 760,
                          .overview_m = 1,
                          .fill = 0.5f},
        [SANDBOX_STREET] = {GROUND_STREET, LATE_AFTERNOON, .near_shadow_m = 30, .radius_m = 75},
        [SANDBOX_FIELD] = {GROUND_FIELD, LATE_AFTERNOON, .near_shadow_m = 5, .radius_m = 75},
        [SANDBOX_FLAT] = {GROUND_PAVED, LATE_AFTERNOON, .near_shadow_m = 22, .radius_m = 75}};
    // What is looked at from high above bare ground is large, and needs wider shadows.
    static const Land wide_flat = {GROUND_PAVED, LATE_AFTERNOON, .near_shadow_m = 140, .radius_m = 200};
#undef LATE_AFTERNOON
    bool is_wide = stage->sandbox->map == SANDBOX_FLAT && sandbox_stage_camera(stage, (Lens){0}).position.y > 12;
    return is_wide ? &wide_flat : &lands[stage->sandbox->map];
}

Vec3 sandbox_rocket_position(const SandboxStage *stage, const Rocket *rocket, float blend) {
    float age_s = max_float((float)rocket->age_ticks + blend - 1, 0) * TICK_S;
    Vec3 direction = v3_unit(rocket->velocity);
    FrayMatrix heading = affine_facing(rocket->position, v3_yaw(direction), v3_pitch(direction), 0);
    Vec3 aside = affine_direction(&heading, v3(stage->muzzle.x, stage->muzzle.y, 0));
    return v3_along(v3_along(rocket->position, rocket->velocity, (blend - 1) * TICK_S), aside, expf(-5 * age_s));
}

static void draw_gun(SandboxStage *stage, Frame *frame) {
    const Command *command = command_on_foot(stage);
    GunId gun = followed_pilot(stage) ? GUN_RIFLE : stage->sandbox->pilot.gun;
    const GunLook *look = &gun_looks[gun];
    float effort = min_float(stage->pace, 1.5f), kick_m = stage->recoil * look->kick_m;
    Vec3 sway =
        v3(clamp(wrap_angle(command->yaw - stage->yaw), -0.3f, 0.3f) * 0.08f + 0.008f * cosf(stage->stride) * effort,
           clamp(stage->pitch - command->pitch, -0.3f, 0.3f) * 0.08f - 0.009f * fabsf(cosf(stage->stride)) * effort +
               0.0015f * sinf(stage->view->time_s * 2) - 0.03f * stage->squash - 0.25f * stage->lowered,
           kick_m);
    FrayMatrix local =
        affine_facing(v3_add(look->grip, sway), 0.07f, 0.03f + 0.8f * kick_m - 0.6f * stage->lowered, 0.03f);
    FrayMatrix held = affine_mul(frame->eye, local);
    frame_add_mesh(frame, &stage->guns[gun], &held, 1, 1, (Look){.in_hands = true});
    stage->muzzle = camera_from_hands((Camera){.fov = frame->camera.fov}, affine_point(&local, look->muzzle));
    if (stage->flash_s == 0)
        return;
    Vec3 muzzle = affine_point(&frame->eye, stage->muzzle);
    float size_m = 0.16f + 2 * look->kick_m;
    frame_add_sprite(frame, (Sprite){muzzle, size_m, .colour = 0xffff9030, SPRITE_GLEAM});
    frame_add_sprite(
        frame, (Sprite){muzzle, size_m * 1.3f, .turn = (float)stage->sandbox->world.tick, 0xffffe0a0, SPRITE_STAR});
    frame_add_lamp(frame, muzzle, 6, 0xffc070, 1.2f);
}

/// They blink faster once lit.
static void draw_charges(const Sandbox *sandbox, Frame *frame) {
    for (const Charge *charge = sandbox->charges; charge < sandbox->charges + sandbox->charge_count; charge++) {
        float size_m = 0.3f + 0.011f * v3_distance(charge->position, frame->camera.position),
              beat = fmodf(frame->time_s * (charge->fuse_s < 0 ? 1.2f : 8), 1);
        Vec3 at = v3_along(charge->position, v3_toward(charge->position, frame->camera.position), 2 * size_m);
        frame_add_sprite(frame, (Sprite){at, 0.8f * size_m, .turn = 0.7f, 0xff282420, SPRITE_CRUMB});
        frame_add_sprite(frame, (Sprite){at, size_m, .colour = 0xffff2010, SPRITE_GLEAM});
        frame_add_sprite(
            frame, (Sprite){at, size_m * (0.8f + 1.2f * beat), .colour = with_alpha(0xff4020, 1 - beat), SPRITE_RING});
    }
}

void sandbox_stage_draw(SandboxStage *stage, Frame *frame, bool has_outlines) {
    const Sandbox *sandbox = stage->sandbox;
    frame->atmosphere = (Atmosphere){0xd0daec, 0x2f6f88, .sea_level_m = 0};
    frame->streets = &stage->streets;
    view_draw(stage->view, frame, stage->blend);
    for (const Rocket *rocket = sandbox->rockets; rocket < sandbox->rockets + sandbox->rocket_count; rocket++) {
        Vec3 at = sandbox_rocket_position(stage, rocket, stage->blend), direction = v3_unit(rocket->velocity);
        FrayMatrix pose = affine_facing(at, v3_yaw(direction), v3_pitch(direction), (float)rocket->age_ticks);
        frame_add_mesh(frame, &stage->rocket, &pose, 1, 0.5f, (Look){0});
        frame_add_sprite(frame, (Sprite){v3_along(at, direction, -0.3f), 0.2f, v3_scale(direction, -0.9f),
                                         .colour = 0xffff9a30, SPRITE_GLEAM});
        frame_add_lamp(frame, at, 6, 0xffa850, 1.4f);
    }
    troupe_draw(stage, frame, has_outlines);
    townscape_draw(stage, frame);
    menagerie_draw(stage, frame);
    draw_charges(sandbox, frame);
    if (sandbox_stage_is_in_first_person(stage))
        draw_gun(stage, frame);
}
