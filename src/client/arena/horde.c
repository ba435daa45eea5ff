#include "client/arena/effects.h"

#include "base/pose.h"

#define HEIGHT_M 1.85f
#define CUTTING_S 7.0f
#define SAP 0xb8e04c

static const Spray sap = {SPRITE_CRUMB, 8, 3.5f, 120, .life_s = 0.7f, .radius_m = 0.05f, .weight = 1};
static const Spray leaves = {SPRITE_PUFF, 9, 3, .life_s = 1.1f, .radius_m = 0.09f, .weight = 0.25f, .drag = 2.5f};

void herd_free(Herd *herd) {
    figure_view_destroy(herd->view);
    fray_scene_destroy(herd->scene);
    for (int i = 0; i < STRAINS * FRAY_COATS; i++)
        fray_creature_destroy(herd->variants[i / FRAY_COATS][i % FRAY_COATS]);
}

static FrayFigure *figure_of(const Herd *herd, FrayFigureId id) {
    return id ? fray_scene_figure(herd->scene, id, NULL) : NULL;
}

/// With no memory, a monster goes undrawn.
static FrayFigure *sprout(Stage *stage, const Player *player) {
    Herd *herd = &stage->herd;
    int coat = player->strain == STRAIN_SHAMBLER ? 0 : player->strain == STRAIN_BOSS ? 3 : 1 + player->id % 2;
    FrayCreature **variant = &herd->variants[player->strain][coat];
    if (!herd->scene)
        herd->scene = fray_scene_create(&(FraySceneDef){0}, NULL);
    if (herd->scene && !herd->view)
        herd->view = figure_view_create(herd->scene, NULL);
    if (!*variant)
        *variant = fray_creature_generate(&(FrayCreatureDef){FRAY_SPECIES_PLANT_MONSTER,
                                                             HEIGHT_M * (player->strain == STRAIN_BOSS ? BOSS_SIZE : 1),
                                                             coat, .seed = (uint32_t)coat},
                                          NULL);
    FrayFigure *figure =
        herd->view && *variant
            ? fray_scene_add_figure(herd->scene, *variant, (FrayPose){player->mover.position, NO_ROTATION}, NULL)
            : NULL;
    herd->sprouts[player->id] = (struct Sprout){figure ? figure->id : 0, .lives = player->lives};
    return figure;
}

static void let_fall(Stage *stage, const FrayFigure *figure, Vec3 velocity, float spin) {
    Herd *herd = &stage->herd;
    Cutting *cutting = &herd->cuttings[herd->cutting_count++ % MOST_CUTTINGS];
    if (cutting->id)
        fray_scene_remove_figure(herd->scene, cutting->id, NULL);
    *cutting =
        (Cutting){figure->id, velocity, .spin = v3_scale(fray_random_direction(&stage->view->particles.random), spin)};
}

static void sever(Stage *stage, const FrayFigure *figure, const char *bone) {
    const FrayFigure *gib = fray_scene_sever(stage->herd.scene, figure->id, bone, NULL);
    Vec3 wound = v3_above(figure->pose.position, 1.1f);
    if (!gib)
        return;
    let_fall(stage, gib, v3_above(v3_scale(v3_level(fray_random_direction(&stage->view->particles.random)), 3), 3.5f),
             6);
    stage_spray(stage, &sap, wound, V3_UP, SAP, 1.3f);
    stage_play(stage, SOUND_SNAP, NOBODY, wound, 1, 0);
}

void herd_on_hurt(Stage *stage, const Event *event) {
    stage_spray(stage, &sap, event->position, v3_scale(event->direction, -1), SAP, 0.8f);
    stage_play(stage, SOUND_SPLAT, event->target, event->position, 0.6f, 0);
}

void herd_on_frag(Stage *stage, const Event *event) {
    FrayFigure *figure = figure_of(&stage->herd, stage->herd.sprouts[event->target].id);
    stage_spray(stage, &leaves, v3_above(event->position, 1), V3_UP, 0x5c9a38, 1.4f);
    stage_play(stage, SOUND_WITHER, event->target, event->position, 1, 0);
    if (!figure)
        return;
    sever(stage, figure, "Head");
    fray_animator_play(&figure->animator, fray_rig_find_clip(fray_creature_info(figure->creature)->rig, "die"), 0.1f);
    let_fall(stage, figure, v3_level(event->direction), 0);
    stage->herd.sprouts[event->target].id = 0;
}

/// Arms go as health does, the forearms first.
static void shed_limbs(Stage *stage, const Player *player, const FrayFigure *figure) {
    static const char *const limbs[2][3] = {{"LeftForeArm", "LeftArm", "RightForeArm"},
                                            {"RightForeArm", "RightArm", "LeftForeArm"}};
    int *lost = &stage->herd.sprouts[player->id].limbs_lost;
    while (*lost < COUNT_OF(*limbs) && player->hp < player_max_hp(player) * (0.75f - 0.25f * (float)*lost))
        sever(stage, figure, limbs[player->id % 2][(*lost)++]);
}

static void animate(Stage *stage, const Player *player, FrayFigure *figure, float seconds) {
    const FrayRig *rig = fray_creature_info(figure->creature)->rig;
    const Mover *mover = &player->mover;
    float speed_mps = v3_length(v3_level(stage_actor(stage, player)->velocity));
    bool attacks = player->hands.is_charging ||
                   (player->hands.attack_tick && stage->arena->world.tick - player->hands.attack_tick < TICK_HZ / 2);
    int clip = fray_rig_find_clip(rig, mover_is_lying(mover) || is_in_sea(mover->position) ? "crawl"
                                       : attacks                                           ? "attack"
                                       : mover->stagger_ticks > 0                          ? "limp"
                                       : speed_mps > 3.2f                                  ? "run"
                                       : speed_mps > 0.4f                                  ? "walk"
                                                                                           : "idle");
    float pace_mps = rig->clips[clip].speed_mps;
    fray_animator_play(&figure->animator, clip, 0.15f);
    fray_animator_advance(&figure->animator, rig,
                          seconds * (pace_mps > 0 ? clamp(speed_mps / pace_mps, 0.4f, 1.8f) : 1));
    figure->pose = (FrayPose){v3_above(stage_feet(stage, player), is_in_sea(mover->position) ? 0.3f : 0),
                              quat_about(v3(0, stage_actor(stage, player)->yaw, 0))};
    if (fray_random_chance(&stage->view->particles.random, seconds / 6))
        stage_play(stage, SOUND_SNARL, player->id, mover->position, 0.7f, 0);
}

/// It turns about its own middle, and at last sinks into the cake.
static void fall(Stage *stage, Cutting *cutting, FrayFigure *figure, float seconds) {
    const FrayCreatureInfo *info = fray_creature_info(figure->creature);
    Vec3 middle =
        figure->is_gib ? v3_scale(cell_as_vector(cell_add(info->low, info->high)), info->voxel_m / 2) : v3(0, 0.12f, 0);
    Vec3 at = pose_to_world(figure->pose, middle), next = v3_along(at, cutting->velocity, seconds);
    cutting->velocity.y -= GRAVITY_MPS2 * seconds;
    if (cutting->age_s > CUTTING_S - 1.5f) {
        next = v3_above(at, -0.5f * seconds);
    } else if (next.y < 0.8f ||
               fray_grid_is_solid(world_terrain(&stage->arena->world), cell_at(v3_above(next, -0.1f)))) {
        next = at;
        cutting->velocity = v3_scale(v3_level(cutting->velocity), 0.3f);
        cutting->spin = v3(0, 0, 0);
    }
    figure->pose.rotation = quat_unit(quat_mul(quat_about(v3_scale(cutting->spin, seconds)), figure->pose.rotation));
    figure->pose.position = v3_sub(next, quat_rotate(figure->pose.rotation, middle));
    fray_animator_advance(&figure->animator, info->rig, seconds);
}

void herd_advance(Stage *stage, float seconds) {
    Herd *herd = &stage->herd;
    for (int id = 0; id < MAX_PLAYERS; id++) {
        const Player *player = &stage->arena->players[id];
        struct Sprout *own = &herd->sprouts[id];
        bool shows = player->is_present && player->strain && player_is_alive(player) && id != stage->subject;
        if (own->id && (!shows || own->lives != player->lives)) {
            fray_scene_remove_figure(herd->scene, own->id, NULL);
            *own = (struct Sprout){0};
        }
        // A replica hears of a frag a moment before it shows the ghost.
        bool is_fragged = !own->id && own->lives == player->lives && player->life_ticks > TICK_HZ;
        FrayFigure *figure = !shows || is_fragged ? NULL : own->id ? figure_of(herd, own->id) : sprout(stage, player);
        if (figure) {
            animate(stage, player, figure, seconds);
            shed_limbs(stage, player, figure);
        }
    }
    for (Cutting *cutting = herd->cuttings; cutting < herd->cuttings + MOST_CUTTINGS; cutting++) {
        FrayFigure *figure = figure_of(herd, cutting->id);
        cutting->age_s += seconds;
        if (figure && cutting->age_s < CUTTING_S)
            fall(stage, cutting, figure, seconds);
        else if (figure)
            fray_scene_remove_figure(herd->scene, cutting->id, NULL);
    }
}

void herd_draw(Stage *stage, Frame *frame) {
    Herd *herd = &stage->herd;
    if (!herd->view)
        return;
    fray_scene_forget_changes(herd->scene);
    figure_view_observe(herd->view);
    figure_view_draw(herd->view, frame, 1);
}
