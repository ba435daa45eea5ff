// Every shot, break and fall answers with particles and a sound.
#include "client/sandbox/stage.h"

#define TRACER_MPS 260.0f
#define LOUD_CRASH_KG 1500

enum { TRAIL_PUFFS = 3, KNOCKS_A_TICK = 3 };

// clang-format off
static const Spray core = {SPRITE_GLEAM, 1, .life_s = 0.17f, .radius_m = 1.1f, .growth = 1.8f};
static const Spray flames = {SPRITE_FIRE, 7, 7, .life_s = 0.32f, .radius_m = 0.3f, .growth = 1.9f, .weight = -0.2f, .drag = 7};
static const Spray fire = {SPRITE_FIRE, 10, 8, 200, .life_s = 0.46f, .radius_m = 0.33f, .growth = 2.1f, .weight = -0.5f, .drag = 6};
static const Spray smoke = {SPRITE_DUST, 10, 5.5f, 130, .life_s = 1.6f, .radius_m = 0.26f, .growth = 3.6f, .weight = -0.5f, .drag = 2.6f, .opacity = 0.85f};
static const Spray embers = {SPRITE_GLEAM, 18, 14, .life_s = 0.6f, .radius_m = 0.03f, .weight = 0.7f, .drag = 1.2f, .trail_s = 0.04f};
static const Spray trail = {SPRITE_PUFF, 1, 0.35f, .life_s = 0.9f, .radius_m = 0.09f, .growth = 4, .weight = -0.03f, .opacity = 0.24f};
static const Spray tracer = {SPRITE_GLEAM, 1, TRACER_MPS, 0.001f, .life_s = 1, .radius_m = 0.016f, .growth = 1, .trail_s = 0.011f};
static const Spray scuff = {SPRITE_PUFF, 3, 2, 50, .life_s = 0.6f, .radius_m = 0.05f, .growth = 4, .drag = 4, .opacity = 0.45f};
// clang-format on

typedef struct Voices {
    Sound breaks, knocks;
} Voices;

static Voices voices_of(const FraySolid *solid) {
    static const Voices voices[] = {[FRAY_FRACTURE_LUMPS] = {SOUND_STONE_BREAK, SOUND_STONE_KNOCK},
                                    [FRAY_FRACTURE_SPLINTERS] = {SOUND_WOOD_BREAK, SOUND_WOOD_KNOCK},
                                    [FRAY_FRACTURE_PLATES] = {SOUND_METAL_BREAK, SOUND_METAL_KNOCK},
                                    [FRAY_FRACTURE_PANE] = {SOUND_GLASS_BREAK, SOUND_GLASS_KNOCK}};
    return solid->paint >> 24 == FRAY_PATTERN_LEAVES ? (Voices){SOUND_LEAVES, SOUND_LEAVES} : voices[solid->fracture];
}

void sandbox_stage_play(SandboxStage *stage, Sound sound, const Vec3 *position, float gain, float pitch) {
    audio_play(stage->audio, (Cue){(int)sound, position, gain,
                                   pitch * fray_random_float(&stage->view->particles.random, 0.92f, 1.08f), 0});
}

void sandbox_stage_shake(SandboxStage *stage, Vec3 position, float strength, float reach_m) {
    Vec3 feet = stage->followed_mech == NOBODY ? stage->sandbox->pilot.walker.feet
                                               : stage->sandbox->fight.mechs[stage->followed_mech].walker.feet;
    stage->shake = min_float(stage->shake + strength * saturate(1 - v3_distance(position, feet) / reach_m), 1.5f);
}

static void on_fired(SandboxStage *stage, const Event *event) {
    Particles *particles = &stage->view->particles;
    const GunDef *gun = &gun_defs[event->what];
    sandbox_stage_play(stage, gun_looks[event->what].sound, NULL, 0.7f, 1);
    stage->recoil = 1;
    stage->flash_s = 0.045f;
    stage->reload_s = gun->speed_mps > 0 ? gun->cooldown_s - 0.15f : 0;
    if (event->amount < 5 || particles->count == MAX_PARTICLES)
        return;
    FrayMatrix eye = affine_facing(event->position, v3_yaw(event->direction), v3_pitch(event->direction), 0);
    Vec3 muzzle = affine_point(&eye, stage->muzzle);
    Vec3 heading = v3_toward(muzzle, v3_along(event->position, event->direction, event->amount));
    particles_spray(particles, &tracer, muzzle, heading, 0xffc870, 1);
    particles->items[particles->count - 1].ageing = TRACER_MPS / event->amount;
}

void sandbox_stage_blast(SandboxStage *stage, Vec3 position, Vec3 out, float radius_m) {
    Particles *particles = &stage->view->particles;
    float scale = clamp(radius_m, 0.05f, 7);
    Vec3 heart = v3_along(position, out, 0.75f * radius_m);
    particles_spray(particles, &smoke, v3_above(heart, 0.4f * scale), v3_unit(v3_above(out, 1.6f)), 0x6c645e, scale);
    particles_spray(particles, &fire, heart, out, 0xff7414, scale);
    particles_spray(particles, &flames, heart, out, 0xffa428, scale);
    particles_spray(particles, &core, heart, out, 0xffc860, scale);
    particles_spray(particles, &embers, heart, out, 0xffa040, sqrtf(scale));
    particles_flash(particles, (Flash){v3_along(heart, out, radius_m), 10 * scale, 4, 0xffb060});
    solid_view_scorch(stage->view->solids, position, 2.1f * radius_m);
    sandbox_stage_play(stage, radius_m > 1.6f ? SOUND_DETONATION : SOUND_BLAST, &position,
                       radius_m > 1.6f ? saturate(radius_m / 4) : 1, radius_m > 1.6f ? 1.7f - 0.13f * scale : 1);
    sandbox_stage_shake(stage, position, min_float(0.9f * scale, 1.2f), 26 * scale);
}

static void on_knock(SandboxStage *stage, const Event *event, int *heard) {
    const FraySolid *solid = fray_scene_solid(stage->sandbox->world.scene, (uint32_t)event->what);
    float mass_kg = (float)event->count + 0.5f, force = saturate(event->amount / 8);
    debris_knock(&stage->view->particles, event->position, event->amount, mass_kg, solid);
    if (event->count > LOUD_CRASH_KG) {
        sandbox_stage_play(stage, SOUND_CRASH, &event->position, force, 0.9f);
        sandbox_stage_shake(stage, event->position, force * min_float(mass_kg / 20000, 1.5f), 70);
    } else if (++*heard <= KNOCKS_A_TICK) {
        sandbox_stage_play(stage, voices_of(solid).knocks, &event->position, force,
                           clamp(1.5f - 0.13f * logf(mass_kg + 1), 0.6f, 1.5f));
    }
}

static void on_event(SandboxStage *stage, const Event *event, int *knocks) {
    switch ((SandboxEventKind)event->kind) {
    case SANDBOX_FIRED:
        on_fired(stage, event);
        break;
    case SANDBOX_SWAPPED:
        stage->lowered = 1;
        stage->reload_s = 0.1f;
        break;
    case SANDBOX_BLAST:
        sandbox_stage_blast(stage, event->position, event->direction, event->amount);
        break;
    case SANDBOX_GROUND_HIT:
        particles_spray(&stage->view->particles, &scuff, event->position, V3_UP, 0xb8ac98, 1);
        solid_view_mark(stage->view->solids, event->position, V3_UP);
        sandbox_stage_play(stage, SOUND_STONE_KNOCK, &event->position, 0.5f, 1.5f);
        break;
    case SANDBOX_GIB_LANDED:
        sandbox_stage_play(stage, SOUND_PLOP, &event->position, saturate(event->amount / 3), 1);
        break;
    case SANDBOX_JUMPED:
        sandbox_stage_play(stage, SOUND_BOOT, NULL, 1, 0.8f);
        break;
    case SANDBOX_LANDED:
        stage->squash = saturate(event->amount / 10);
        sandbox_stage_play(stage, SOUND_LAND, NULL, 0.2f + 0.6f * stage->squash, 1);
        break;
    case SANDBOX_SIGN:
        menagerie_on_sign(stage, event);
        break;
    case SANDBOX_STIR:
        townscape_on_stir(stage, event);
        break;
    case SANDBOX_KNOCK:
        on_knock(stage, event, knocks);
        break;
    case SANDBOX_CHARGE_STUCK:
        sandbox_stage_play(stage, SOUND_LOCK, NULL, 0.8f, 0.6f);
        break;
    default:
        troupe_on_event(stage, event);
        break;
    }
}

/// A blast through many planks is one sound.
static void sound_breaks(SandboxStage *stage, FrayChanges changes) {
    bool is_heard[SOUNDS] = {[SOUND_NONE] = true};
    for (size_t i = 0; i < changes.break_count; i++) {
        const FrayBreak *event = &changes.breaks[i];
        Voices voices = voices_of(fray_scene_solid(stage->sandbox->world.scene, event->solid));
        const Sound sounds[] = {[FRAY_BREAK_BLAST] = voices.breaks,
                                [FRAY_BREAK_BITE] = voices.knocks,
                                [FRAY_BREAK_CRACK] = SOUND_GLASS_CRACK,
                                [FRAY_BREAK_SHATTER] = voices.breaks,
                                [FRAY_BREAK_LOOSE] = event->volume_m3 > 2 ? SOUND_CREAK : SOUND_NONE,
                                [FRAY_BREAK_CRUMB] = event->volume_m3 > 0 ? SOUND_NONE : voices.knocks};
        if (!is_heard[sounds[event->kind]])
            sandbox_stage_play(stage, sounds[event->kind], &event->point, 1,
                               event->kind == FRAY_BREAK_BITE    ? 1.4f
                               : event->kind == FRAY_BREAK_LOOSE ? 0.6f
                                                                 : 1);
        is_heard[sounds[event->kind]] = true;
    }
}

/// A creature's voice is lower the larger it is.
static void sound_hurts(SandboxStage *stage, FrayChanges changes) {
    for (size_t i = 0; i < changes.hurt_count && i < KNOCKS_A_TICK; i++) {
        const FrayHurt *hurt = &changes.hurts[i];
        const FrayFigure *figure = fray_scene_figure(stage->sandbox->world.scene, hurt->figure, NULL);
        sandbox_stage_play(stage, hurt->gib ? SOUND_TEAR : SOUND_PLOP, &hurt->point, 1, 1);
        if (!figure || !(figure->is_alive || hurt->killed))
            continue;
        const FrayCreatureInfo *info = fray_creature_info(figure->creature);
        float height_m = info->voxel_m * (float)max_int(info->high.y + 1, 1);
        sandbox_stage_play(stage, SOUND_SQUEAK, &hurt->point, 1,
                           clamp(powf(0.18f / height_m, 0.9f), 0.14f, 1.3f) * (hurt->killed ? 0.8f : 1));
    }
}

/// A collapse is hundreds of shocks, and is heard as a few long rumbles.
static void sound_shocks(SandboxStage *stage) {
    FrayStructureChanges changes = fray_structures_changes(fray_scene_structures(stage->sandbox->world.scene));
    for (const FrayShock *shock = changes.shocks; changes.shocks && shock < changes.shocks + changes.shock_count;
         shock++) {
        bool is_heavy = shock->kind == FRAY_SHOCK_FAILED || (shock->kind == FRAY_SHOCK_CRUSHED && stage->rumble_s == 0);
        float force = saturate(0.2f + shock->radius_m / 14);
        if (shock->kind == FRAY_SHOCK_GROAN || (shock->kind == FRAY_SHOCK_FAILED && shock->radius_m > 3))
            sandbox_stage_play(stage, SOUND_GROAN, &shock->point, 1, clamp(18 / (shock->radius_m + 6), 0.7f, 1.5f));
        if (shock->kind == FRAY_SHOCK_SUNK)
            sandbox_stage_play(stage, SOUND_SURGE, &shock->point, 1, 0.7f);
        if (!is_heavy)
            continue;
        sandbox_stage_play(stage, shock->radius_m > 3 ? SOUND_COLLAPSE : SOUND_SMASH, &shock->point, force,
                           1.3f - 0.4f * force);
        sandbox_stage_shake(stage, shock->point, 0.6f * force * force, 400 * force);
        stage->rumble_s = 0.25f;
    }
}

static int count_levelled(const FrayStructures *structures) {
    int count = 0;
    const FrayStructure *structure;
    for (uint32_t number = 0; (structure = fray_structures_at(structures, number)); number++)
        count += structure->standing == FRAY_BREAKABLE && structure->standing_share < 0.4f;
    return count;
}

void sandbox_stage_observe(SandboxStage *stage) {
    const Sandbox *sandbox = stage->sandbox;
    const Pilot *pilot = &sandbox->pilot;
    FrayChanges changes = fray_scene_changes(sandbox->world.scene);
    int knocks = 0;
    view_observe(stage->view);
    sound_breaks(stage, changes);
    sound_hurts(stage, changes);
    sound_shocks(stage);
    troupe_observe(stage);
    menagerie_observe(stage);
    townscape_observe(stage);
    stage->observed_tick = sandbox->world.tick;
    if (sandbox->world.tick % (TICK_HZ / 2) == 0)
        stage->levelled = count_levelled(fray_scene_structures(sandbox->world.scene));
    for (int i = 0; i < sandbox->world.event_count; i++)
        on_event(stage, &sandbox->world.events[i], &knocks);
    for (const Rocket *rocket = sandbox->rockets; rocket < sandbox->rockets + sandbox->rocket_count; rocket++)
        for (int i = 0; rocket->age_ticks > 2 && i < TRAIL_PUFFS; i++)
            particles_spray(&stage->view->particles, &trail,
                            sandbox_rocket_position(stage, rocket, -(float)i / TRAIL_PUFFS), V3_UP, 0xe8e0d8, 1);
    if (pilot->walker.grounded)
        stage->step_lag_m = clamp(stage->step_lag_m + pilot->walker.feet.y - pilot->previous_feet.y, -0.5f, 0.5f);
    if (changes.piece_count > 0 || stage->standing_share < 0) {
        FrayTally tally = fray_scene_tally(sandbox->world.scene);
        stage->standing_share = tally.built_m3 > 0 ? tally.standing_m3 / tally.built_m3 : 1;
    }
}
