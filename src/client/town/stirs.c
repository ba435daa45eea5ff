// The town's fires and noises, and the crafts' engines.
#include "client/sandbox/stage.h"

#include "sandbox/craft/craft.h"

#define FIRE_SEEN_M 350.0f
#define TRAFFIC_HEARD_M 45.0f

enum { ENGINE_TICKS = 15 };

// clang-format off
static const Spray tongue = {SPRITE_FIRE, 2, 2.5f, 70, .life_s = 0.75f, .radius_m = 0.85f, .growth = 0.25f, .weight = -0.8f, .trail_s = 0.15f};
static const Spray embers = {SPRITE_GLEAM, 2, 3, 110, .life_s = 0.7f, .radius_m = 0.3f, .weight = -0.7f, .trail_s = 0.22f, .opacity = 0.7f};
static const Spray smoke = {SPRITE_DUST, 1, 2, 30, .life_s = 2.4f, .radius_m = 0.9f, .growth = 3.5f, .weight = -0.25f, .opacity = 0.55f};
static const Spray shards = {SPRITE_CRUMB, 10, 7, .life_s = 0.9f, .radius_m = 0.14f, .growth = 1, .weight = 1.5f};
static const Spray sparks = {SPRITE_GLEAM, 24, 14, .life_s = 0.8f, .radius_m = 0.12f, .weight = 1, .trail_s = 0.05f};
// clang-format on

void townscape_on_stir(SandboxStage *stage, const Event *event) {
    static const Sound sounds[STIRS] = {[STIR_CAR_FLATTENED] = SOUND_METAL_BREAK,
                                        [STIR_HORN] = SOUND_CAR_HORN,
                                        [STIR_KNOCK] = SOUND_WOOD_KNOCK,
                                        [STIR_TRAIN_HORN] = SOUND_TRAIN_HORN,
                                        [STIR_DERAILED] = SOUND_SQUEAL};
    Particles *particles = &stage->view->particles;
    if (!townscape_of(stage))
        return;
    if (sounds[event->what])
        sandbox_stage_play(stage, event->what == STIR_KNOCK && event->amount > 1 ? SOUND_CLATTER : sounds[event->what],
                           &event->position, 1, event->what == STIR_CAR_FLATTENED ? 0.7f : 1);
    if (event->what == STIR_DEATH)
        gore_on_death(stage, event);
    else if (event->what == STIR_CAR_LIT)
        sandbox_stage_blast(stage, v3_above(event->position, 1), SKYWARD, 1.5f);
    else if (event->what == STIR_CAR_FLATTENED)
        particles_spray(particles, &shards, v3_above(event->position, 0.7f), SKYWARD, 0xb8d0e0, 1);
    else if (event->what == STIR_DERAILED && event->amount > 1)
        particles_spray(particles, &sparks, event->position, SKYWARD, 0xffc060, 1.5f);
}

static void burn(SandboxStage *stage, Vec3 point, float size, ptrdiff_t number) {
    Particles *particles = &stage->view->particles;
    if (!is_its_turn(stage->sandbox, number, 5) || particles->count > MAX_PARTICLES * 3 / 4 ||
        v3_distance(point, sandbox_stage_camera(stage, (Lens){0}).position) > FIRE_SEEN_M)
        return;
    particles_spray(particles, &tongue, v3_along(point, fray_random_direction(&particles->random), 0.8f * size),
                    SKYWARD, 0xff7018, size);
    particles_spray(particles, &embers, point, SKYWARD, 0xffb030, size);
    if (is_its_turn(stage->sandbox, number, 15))
        particles_spray(particles, &smoke, v3_above(point, size), SKYWARD, 0x2c2826, size);
}

static void burn_trees(SandboxStage *stage, const Town *town) {
    const FrayStructures *structures = fray_scene_structures(stage->sandbox->world.scene);
    for (int i = 0; i < MAX_BURNING_TREES; i++)
        for (const FrayStructurePart *part = NULL; town->burning[i].left_s > 0 && is_its_turn(stage->sandbox, i, 5) &&
                                                   (part = fray_structures_next_part(structures, part));)
            if (part->structure->number == town->burning[i].structure)
                burn(stage,
                     v3_along(part->motion.pose.position, fray_random_direction(&stage->view->particles.random),
                              0.4f * part->radius_m),
                     2.2f, i);
}

static void observe_town(SandboxStage *stage, const Town *town) {
    const Sandbox *sandbox = stage->sandbox;
    Vec3 ear = sandbox_stage_camera(stage, (Lens){0}).position;
    for (const Car *car = town->cars; car < town->cars + MAX_CARS; car++)
        if (car->state == CAR_BURNING)
            burn(stage, v3_above(car->body.position, 1.1f), 1.2f, car - town->cars);
        else if (car->speed_mps > 3 && is_its_turn(sandbox, 7 * (car - town->cars), 40) &&
                 v3_distance(car->body.position, ear) < TRAFFIC_HEARD_M)
            sandbox_stage_play(stage, SOUND_TYRES, &car->body.position, 1, 0.7f + car->speed_mps / 30);
    burn_trees(stage, town);
    for (const Train *train = town->trains; train < town->trains + MAX_TRAINS; train++)
        if (train->state != TRAIN_GONE && train->speed_mps > 2 && sandbox->world.tick % 32 == 0)
            sandbox_stage_play(stage, SOUND_RAILS,
                               (const Vec3[]){nearest_on_line(coach_pose(train, 0, 0).position,
                                                              coach_pose(train, COACHES - 1, 0).position, ear)},
                               train->speed_mps / 18, 0.6f + train->speed_mps / 40);
    if (sandbox->insertion.stage != INSERTION_NONE && sandbox->world.tick % ENGINE_TICKS == 0)
        sandbox_stage_play(stage, SOUND_THRUST,
                           (const Vec3[]){insertion_at(&sandbox->insertion, sandbox->insertion.time_s).feet}, 1, 0.65f);
}

void townscape_observe(SandboxStage *stage) {
    static const Sound engines[FORMS] = {[FORM_KESTREL] = SOUND_THRUST,
                                         [FORM_HORNET] = SOUND_ROTOR,
                                         [FORM_BASTION] = SOUND_ENGINE,
                                         [FORM_CAR] = SOUND_ENGINE};
    const Sandbox *sandbox = stage->sandbox;
    if (!stage->townscape || stage->observed_tick == sandbox->world.tick)
        return;
    if (sandbox->town)
        observe_town(stage, sandbox->town);
    for (int i = 0; i < sandbox->fight.mech_count; i++) {
        const Mech *craft = &sandbox->fight.mechs[i];
        float speed_mps = v3_length(craft->walker.velocity);
        if (!engines[craft->form] || craft->is_stowed)
            continue;
        if (craft->ap == 0 && craft->unhit_s < 30)
            burn(stage, v3_above(craft->walker.feet, craft->walker.radius_m + 0.5f),
                 0.6f + 0.6f * craft->walker.radius_m, i);
        if (craft->ap > 0 && (speed_mps > 1 || i == stage->followed_mech) && is_its_turn(sandbox, i, ENGINE_TICKS))
            sandbox_stage_play(
                stage, engines[craft->form], &craft->walker.feet, i == stage->followed_mech ? 0.7f : 0.4f,
                craft->form == FORM_CAR ? 1.2f + speed_mps / 22
                                        : 0.8f + speed_mps / (craft->form == FORM_BASTION ? 45.0f : 220.0f));
    }
}
