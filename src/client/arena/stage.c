// The stage's clock, and the order of its drawing.
#include "client/arena/stage.h"

#include <string.h>

#define SUN_M 520.0f
#define SEA_LEVEL_M (1.8f * FRAY_BLOCK_M)
#define INSIDE_M 0.75f ///< A camera this near to the subject's eye would see their inside.

enum { CUTAWAY_BLOCKS = 4, TOXIC_GREEN = 0x7ee00f };

static const Land island = {GROUND_SEA,
                            .sun_yaw_deg = 152,
                            .sun_pitch_deg = 41,
                            .sunlight = {1.06f, 0.88f, 0.62f},
                            .haze_density = 0.0013f,
                            .indoor_light = 0.45f,
                            .near_shadow_m = 30,
                            .middle = {153.6f, 20, 153.6f},
                            .radius_m = 215,
                            .overview_m = FRAY_GRID_MAX_SIDE * FRAY_BLOCK_M};

Stage *stage_create(const Arena *arena, Models *models, Armoury *armoury, Audio *audio, FrayError *error) {
    Stage *stage = FRAY_NEW(Stage, error);
    View *view = stage ? view_create(arena->world.scene, error) : NULL;
    if (!view) {
        free(stage);
        return NULL;
    }
    stage->arena = arena;
    stage->view = view;
    stage->models = models;
    stage->armoury = armoury;
    stage->audio = audio;
    stage->subject = NOBODY;
    stage->blend = 1;
    view->ceiling_y = arena->layout.roof_y ? arena->layout.bases[0].flag.y + CUTAWAY_BLOCKS : 0;
    view->time_s = CLOCK_START_S;
    for (ClassId class = 0; class < CLASS_COUNT; class ++)
        stage->dolls[class].doll = arena->bodies->of[class].doll;
    return stage;
}

void stage_destroy(Stage *stage) {
    if (!stage)
        return;
    for (ClassId class = 0; class < CLASS_COUNT; class ++)
        doll_mesh_free(&stage->dolls[class]);
    for (Dress *dress = stage->dresses; dress < stage->dresses + MAX_PLAYERS; dress++) {
        palette_free(&dress->wings.palette);
        palette_free(&dress->palette);
    }
    for (int id = 0; id < MAX_PLAYERS; id++)
        faces_free(&stage->columns[id]);
    for (int chunk = 0; chunk < MAX_CHUNKS; chunk++)
        faces_free(&stage->flood[chunk]);
    herd_free(&stage->herd);
    image_free(&stage->chronicle.first_overview);
    view_destroy(stage->view);
    free(stage);
}

Vec3 stage_feet(const Stage *stage, const Player *player) {
    return v3_lerp(player->previous_position, v3_add(player->mover.position, player->view_offset), stage->blend);
}

/// No disguise lasts through a frag, or begins with a life.
void stage_look_again(Stage *stage) {
    const Arena *arena = stage->arena;
    stage->team = stage->subject == NOBODY ? TEAMS : arena->players[stage->subject].team;
    stage->seen_count = 0;
    FOR_EACH_PLAYER (const Player, player, arena) {
        Identity *listing = &stage->listed[player->id];
        if (!arena->is_replica || !*listing->name || listing->lives != player->lives || !player_is_alive(player) ||
            (listing->team == player->team && player->life_ticks < TICK_HZ / 4)) {
            *listing = (Identity){.team = player->team, player->lives};
            memcpy(listing->name, player->name, sizeof listing->name);
        }
        const Player *seen = guise_seen(arena, player, stage->team, &stage->masks[player->id]);
        if (seen->guise.is_withheld)
            stage->actors[player->id] = (Actor){0};
        else if (seen->life != LIFE_GHOST)
            stage->seen[stage->seen_count++] = seen;
    }
}

void stage_advance(Stage *stage, float seconds) {
    view_advance(stage->view, seconds);
    stage_look_again(stage);
    FOR_EACH_SEEN (player, stage) {
        spells_advance(stage, player, seconds);
        mitten_advance(stage, player, seconds);
    }
    garden_advance(stage, seconds);
    herd_advance(stage, seconds);
    effects_advance(stage, seconds);
    litter_advance(&stage->litter, world_terrain(&stage->arena->world), seconds);
    float pace =
        stage->subject == NOBODY ? 0 : v3_length(v3_level(stage->arena->players[stage->subject].mover.velocity));
    stage->sprint = ease(stage->sprint, saturate(pace / FULL_SPEED_MPS - 1.1f), 5, seconds);
    stage->shake = ease(stage->shake, 0, 5, seconds);
    stage->hurt = ease(stage->hurt, 0, 3, seconds);
    Camera ear = stage_camera(stage, (Lens){.is_steady = true});
    stage->viewpoint = ear.position;
    audio_listen(stage->audio, ear.position, ear.yaw, ear.pitch);
}

/// A picture may be wanted before any time has passed for one who has just come, or changed class.
static void pose_newcomers(Stage *stage) {
    stage_look_again(stage);
    garden_advance(stage, 0);
    FOR_EACH_SEEN (player, stage) {
        if (stage_actor(stage, player)->body != &stage->arena->bodies->of[player->class])
            mitten_advance(stage, player, 0);
    }
    herd_advance(stage, 0);
}

/// Inside a fortress the air is warm and close, and the sea is not seen; inside the liquid, little is.
static void begin_frame(Stage *stage, Frame *frame, int width, int height, Camera camera) {
    const Arena *arena = stage->arena;
    const Liquid *liquid = &arena->liquid;
    bool is_under = liquid_has(liquid, cell_at(camera.position));
    float surface_m = liquid->cells ? (float)liquid_surface(liquid) * FRAY_BLOCK_M : 0;
    Atmosphere air = {arena->map.has_haze ? arena->map.haze : 0xc6e4ff, arena->map.toxic_sea ? TOXIC_GREEN : 0x2a9ed0,
                      .sea_level_m = liquid->cells && camera.position.y >= surface_m ? surface_m : SEA_LEVEL_M};
    stage->land = island;
    if (camera.position.y < surface_m) {
        stage->land.haze_density = is_under ? 0.11f : 0.012f;
        stage->land.indoor_light = 0.75f;
        stage->land.sunlight = v3(0, 0, 0);
        air.haze = is_under ? 0x4c9a14 : 0x5a3428;
    }
    frame_begin(frame, width, height, camera, &stage->land);
    if (stage->hides_shadows)
        frame_hide_shadows(frame);
    frame->atmosphere = air;
    frame->edge_tint = is_under ? with_alpha(0x2c7a10, 0.8f) : 0;
}

/// SUN-1.
static void draw_suns(const Stage *stage, Frame *frame) {
    for (int team = 0; team < TEAMS; team++) {
        Vec3 point = v3_along(frame->camera.position, team_sun(stage->arena, team), SUN_M);
        frame_add_sprite(frame, (Sprite){point, 0.05f * SUN_M, .turn = (float)team, team_light(team), SPRITE_PUFF});
        frame_add_sprite(frame, (Sprite){point, 0.11f * SUN_M, .colour = team_colour(team)});
        frame_add_sprite(
            frame, (Sprite){point, 0.13f * SUN_M, .turn = 0.05f * stage->view->time_s, team_light(team), SPRITE_STAR});
    }
}

void stage_draw(Stage *stage, Frame *frame, int width, int height, Lens lens) {
    const Arena *arena = stage->arena;
    stage->bakes = frame->quality == QUALITY_POTATO;
    for (int class = 0; stage->bakes && class < CLASS_COUNT; class ++) // Now, and not when one first comes into view.
        doll_mesh_bake(&stage->dolls[class]);
    pose_newcomers(stage);
    begin_frame(stage, frame, width, height, stage_camera(stage, lens));
    const Actor *own = &stage->actors[max_int(stage->subject, 0)];
    stage->shows_subject = lens.is_steady && own->tumbling > 0.1f &&
                           v3_distance(frame->camera.position, v3_above(own->feet, own->eye_m)) > INSIDE_M;

    view_draw(stage->view, frame, stage->blend);
    chronicle_frame(stage, frame);
    FOR_EACH_SEEN (player, stage) {
        if (!player->strain && !(player->guise.is_mimicking && stage_is_rival(stage, player)))
            mitten_draw(stage, frame, player);
        spells_draw(stage, frame, player);
    }
    mitten_draw_remnants(stage, frame);
    litter_draw(&stage->litter, frame);
    props_draw(stage, frame);
    shots_draw(stage, frame);
    garden_draw(stage, frame);
    herd_draw(stage, frame);
    objectives_draw(stage, frame);
    if (!arena->layout.roof_y)
        draw_suns(stage, frame);
    if (stage->subject == NOBODY)
        return;
    const Player *subject = &arena->players[stage->subject];
    if (player_is_alive(subject) && !stage->shows_subject && !stage->hides_hands)
        own_hands_draw(stage, frame, subject);
    // Under a roof, a faint lamp keeps tunnels readable.
    FrayCell eye = cell_at(frame->camera.position);
    float cover = (float)(fray_grid_height(world_terrain(&arena->world), eye.x, eye.z) - eye.y);
    frame_add_lamp(frame, frame->camera.position, 7, 0xffe8c8, 0.5f * saturate(cover / 5));
    float weakness = player_is_alive(subject) ? saturate(1 - 3.3f * subject->hp / player_max_hp(subject)) : 0;
    float pain = min_float(stage->hurt, 0.75f) + 0.35f * weakness;
    if (pain > 0.05f)
        frame->edge_tint = with_alpha(subject->poison_ticks > 0 ? 0x70b010 : 0xe01838, pain);
    frame->pallor = subject->guise.is_invisible ? 0.35f : 0;
    if (subject->life == LIFE_GHOST) {
        frame->pallor = 0.55f;
        frame->edge_tint = with_alpha(colour_mix(team_colour(subject->team), 0x241426, 0.6f), 0.9f);
    }
}
